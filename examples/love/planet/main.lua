-- A game for LÖVE that flies over Corsac's terrain, and draws its instruments with love.graphics.
-- Left and right steer, and Escape quits.

local corsac = require("corsac")

local land = corsac.terrain.new({ seed = 7, radius = 1500 })
local x, z, heading = 0, 0, 0.4

function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  end
end

function love.update(dt)
  local turn = (love.keyboard.isDown("left") and 1 or 0) - (love.keyboard.isDown("right") and 1 or 0)
  heading = heading + turn * dt
  x, z = x + 20 * dt * math.sin(heading), z + 20 * dt * math.cos(heading)
  land:update(dt)
end

local function drawWorld(draw)
  local ahead = { x + 100 * math.sin(heading), 70, z + 100 * math.cos(heading) }
  draw:setSky(9, { distance = 512 })
  draw:setCamera({ position = { x, 110, z }, target = ahead })
  land:draw(draw)
end

function love.draw()
  corsac.love.draw(drawWorld)
  love.graphics.translate(40, love.graphics.getHeight() - 40)
  love.graphics.setColor(0, 0, 0, 0.5)
  love.graphics.circle("fill", 0, 0, 28)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(("%d°"):format(-math.deg(heading) % 360), 36, -7)
  love.graphics.rotate(heading)
  love.graphics.polygon("fill", 0, -24, 7, 8, -7, 8)
end
