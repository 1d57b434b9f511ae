-- The clipboard, cursors, displays and fingers. Drop a picture on the window, or open one, to see it.

local corsac = require("corsac")

local system = corsac.system

local Game = { cursor = 1, touches = {} }

local cursors = { "arrow", "hand", "crosshair", "move", "wait" }

function Game:start(assets, input)
  self.assets, self.ui, self.display = assets, corsac.ui.new(input), system.displays()[1]
end

function Game:update(_, input)
  self.touches = input:touches()
end

function Game:draw(draw)
  draw:setOrtho({ width = 1280, height = 720 })
  draw:setClearColor(0.2, 0.18, 0.3)
  local ui, display = self.ui, self.display
  ui:beginMenu(draw, "Desktop", { anchor = "left" })
  ui:label(("%d × %d, in %s"):format(display.width, display.height, system.bestLocale({ "en", "de", "fr" })))
  self.cursor = ui:choice("Cursor", self.cursor, cursors)
  system.setCursor(cursors[self.cursor])
  if ui:button("Copy a greeting") then
    system.setClipboard("Hello from Corsac")
  end
  ui:endMenu()
  for _, touch in ipairs(self.touches) do
    draw:circle(touch.pointerX, touch.pointerY, 60, { outline = 6 })
  end
end

corsac.run(Game)
