-- A board of pins that is still there the next time.

local corsac = require("corsac")

local storage = corsac.storage
storage.setIdentity("corsac-example-board")

local Game = {}

function Game:start()
  self.board = storage.load("board") or { pins = { { x = 250, y = 180 }, { x = 380, y = 300 }, { x = 560, y = 220 } } }
end

function Game:update(_, input)
  if input:wasMousePressed("left") then
    local x, y = input:pointer()
    table.insert(self.board.pins, { x = x, y = y })
    storage.save("board", self.board)
  elseif input:wasPressed("backspace") then
    self.board = { pins = {} }
    storage.remove("board")
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.07, 0.08, 0.12)
  local pins = self.board.pins
  draw:setColor(0.3, 0.36, 0.55)
  for i = 2, #pins do
    draw:line(pins[i - 1].x, pins[i - 1].y, pins[i].x, pins[i].y, 2)
  end
  draw:setColor(1, 0.66, 0.26)
  for _, pin in ipairs(pins) do
    draw:circle(pin.x, pin.y, 8)
  end
  draw:setColor(0.9, 0.92, 1)
  draw:text("Click to add a pin, then quit and come back. Backspace starts again.", 20, 405, { size = 18 })
  draw:setColor(0.55, 0.6, 0.75)
  draw:text("Saves are in " .. storage.folder(), 20, 16, { size = 14 })
end

corsac.run(Game)
