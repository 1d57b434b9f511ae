-- The clipboard, cursors, displays and fingers. Drop a picture on the window, or open one, to see it.

local corsac = require("corsac")

local system = corsac.system

local Game = { cursor = 1, touches = {} }

local cursors = { "arrow", "hand", "crosshair", "move", "wait" }

function Game:start(assets, input)
  self.assets, self.ui, self.display = assets, corsac.ui.new(input), system.displays()[1]
end

function Game:show(file)
  if file then
    local loaded, result = pcall(self.assets.image, self.assets, file.path)
    self.picture, self.caption = loaded and result or nil, loaded and file.name or result
  end
end

function Game:update(_, input)
  self.touches = input:touches()
  self:show(corsac.files.dropped()[1])
end

function Game:draw(draw)
  draw:setOrtho({ width = 1280, height = 720 })
  draw:setClearColor(0.2, 0.18, 0.3)
  draw:setColor(1, 1, 1)
  if self.picture then
    draw:sprite(self.picture, 860, 380, 0, 560 / math.max(self.picture.width, self.picture.height))
  end
  draw:text(self.caption or "Drop a picture here", 480, 40, { size = 24, width = 760, align = "center" })

  local ui, display = self.ui, self.display
  ui:beginMenu(draw, "Desktop", { anchor = "left" })
  ui:label(("%d × %d at %g Hz"):format(display.width, display.height, display.refreshRate))
  self.cursor = ui:choice("Cursor", self.cursor, cursors)
  system.setCursor(cursors[self.cursor])
  if ui:button("Copy a greeting") then
    system.setClipboard("Hello from Corsac")
  end
  if ui:button("Open a picture") then
    self:show(corsac.files.openDialog({ filters = { { name = "Pictures", extensions = { "png", "jpg" } } } }))
  end
  ui:endMenu()
  for _, touch in ipairs(self.touches) do
    draw:circle(touch.pointerX, touch.pointerY, 60, { outline = 6 })
  end
end

corsac.run(Game)
