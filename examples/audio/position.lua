-- A looping hum, placed in the world, circles the listener.

local corsac = require("corsac")

local Vec2, audio = corsac.math.Vec2, corsac.audio
local near, far = 60, 260

local Game = { time = 0, ear = Vec2.new(400, 225), bee = Vec2.new(560, 225) }

function Game:start(assets)
  -- Whole numbers of cycles, so that the end meets the start.
  local samples = {}
  for i = 1, 44100 do
    local turn = corsac.math.tau * i / 44100
    samples[i] = 0.4 * math.sin(180 * turn + 2 * math.sin(180 * turn)) * (0.8 + 0.2 * math.sin(14 * turn))
  end
  self.hum = assets:sound(samples):play({ loop = true, position = self.bee, minDistance = near, maxDistance = far })
  audio.setListener({ position = self.ear })
end

function Game:update(dt, input)
  if input:wasPressed("space") and self.hum:isPaused() then
    self.hum:resume()
  elseif input:wasPressed("space") then
    self.hum:pause()
  end
  if input:isMouseHeld("left") then
    self.ear = Vec2.new(input:pointer())
  end
  self.time = self.time + (self.hum:isPaused() and 0 or dt)
  self.bee = Vec2.fromAngle(self.time) * { 160, 70 } + { 400, 225 }
  self.hum:setPosition(self.bee)
  audio.setListener({ position = self.ear })
end

function Game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.07, 0.08, 0.12)
  draw:setColor(1, 0.75, 0.25, 0.08)
  draw:circle(self.bee.x, self.bee.y, far)
  draw:setColor(1, 0.75, 0.25, 0.2)
  draw:circle(self.bee.x, self.bee.y, near)
  draw:setColor(1, 0.75, 0.25)
  draw:circle(self.bee.x, self.bee.y, 9)
  draw:setColor(0.9, 0.92, 1)
  draw:circle(self.ear.x, self.ear.y, 14)
  draw:arc(self.ear.x, self.ear.y, 19, 0, math.pi, { outline = 3 })
  draw:roundedRect(self.ear.x - 23, self.ear.y - 9, 7, 16, 3)
  draw:roundedRect(self.ear.x + 16, self.ear.y - 9, 7, 16, 3)
  draw:text("Drag to move the listener. Space pauses the hum.", 20, 16, { size = 18 })
end

corsac.run(Game)
