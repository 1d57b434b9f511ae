-- A Corsac game with a library that was written for LÖVE. Drag the dial to change how fast the cube turns.

love = require("love") -- luacheck: ignore (the library looks for this global)

local Dial = require("dial")
local corsac = require("corsac")

local game, dial, angle = {}, Dial.new(44, 44, 0.3), 0

function love.mousepressed(x, y)
  dial:mousepressed(x, y)
end

function game:update(dt)
  dial:update()
  angle = angle + 5 * dial.value * dt
end

function game:draw(draw)
  draw:setSky(10)
  draw:setCamera({ position = { 0, 1.5, 3 }, target = { 0, 0, 0 } })
  draw:pushModel()
  draw:rotate(angle, 0, 1, 0)
  draw:cube(0, 0, 0)
  draw:popModel()
  draw:beginOverlay()
  dial:draw()
end

corsac.run(game)
