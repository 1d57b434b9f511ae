-- Every widget, in one menu. Use the mouse, the keyboard or a gamepad.

local corsac = require("corsac")

local Game = { size = 0.6, sides = 6, spins = true, color = 1, place = 2, angle = 0, name = "" }

local colorNames, colors = { "Amber", "Mint", "Rose" }, { { 1, 0.71, 0.29 }, { 0.4, 0.9, 0.7 }, { 1, 0.5, 0.6 } }
local places = { "Meadow", "Harbour", "Caves", "Summit", "Ruins", "Clouds" }

function Game:start(_, input)
  self.ui = corsac.ui.new(input)
end

function Game:update(dt)
  self.angle = self.angle + (self.spins and dt or 0)
end

function Game:drawMenus(draw)
  local ui = self.ui
  ui:setTheme({ accent = colors[self.color] })
  ui:beginMenu(draw, "Workshop", { anchor = "left" })
  self.name = ui:field("Name", self.name, { placeholder = "Type one", maxLength = 24 })
  self.size = ui:slider("Size", self.size)
  self.sides = ui:slider("Sides", self.sides, { min = 3, max = 12, step = 1 })
  self.spins = ui:toggle("Spin", self.spins)
  self.color = ui:choice("Colour", self.color, colorNames)
  ui:heading("Place")
  self.place = ui:list(self.place, places, { height = 150 })
  if ui:button("Quit") or ui:back() then
    self.asking = true
  end
  ui:endMenu()

  if self.asking then
    ui:beginMenu(draw, "Leave the workshop?", { modal = true })
    ui:label("Nothing here is saved.", { align = "center" })
    ui:space()
    ui:beginRow()
    if ui:button("Leave") then
      self.quit()
    end
    if ui:button("Stay", { focus = true }) or ui:back() then
      self.asking = false
    end
    ui:endRow()
    ui:endMenu()
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 1280, height = 720 })
  draw:setClearColor(0.13, 0.2, 0.3)
  local points, radius = {}, 60 + 200 * self.size
  for i = 1, self.sides do
    local angle = self.angle + i / self.sides * 2 * math.pi
    points[2 * i - 1], points[2 * i] = 900 + radius * math.cos(angle), 380 + radius * math.sin(angle)
  end
  draw:setColor(unpack(colors[self.color]))
  draw:polygon(points)
  draw:text(places[self.place], 900, 50, { size = 36, align = "center" })
  draw:text(self.name, 900, 660, { size = 36, align = "center" })
  self:drawMenus(draw)
end

corsac.run(Game)
