-- Coloured lights with soft shadows. The warm one follows the mouse, and the wheel changes the size of its source.

local corsac = require("corsac")

local pillars = {
  { 120, 70, 160, 70, 160, 110, 120, 110 }, { 470, 250, 520, 240, 505, 295 },
  { 400, 60, 500, 60, 500, 130, 484, 130, 484, 76, 400, 76 }, { 110, 240, 190, 280, 184, 292, 104, 252 },
}
local lights = corsac.lights2d.new({ ambient = { 0.1, 0.11, 0.18 }, haze = 0.12 })
lights:addWalls(pillars)

local Game = { time = 0, x = 250, y = 190, size = 10 }

function Game:update(dt, input)
  self.time = self.time + dt
  if input:mouseMotion() ~= 0 then self.x, self.y = input:pointer() end
  self.size = corsac.math.clamp(self.size + select(2, input:mouseScroll()), 0, 40)
end

function Game:draw(draw)
  draw:setOrtho({ width = 640, height = 360 })
  for i = 0, 32 * 18 - 1 do
    local shade = 0.62 + 0.04 * math.sin(i * i)
    draw:setColor(shade, shade, shade)
    draw:rect(i % 32 * 20, math.floor(i / 32) * 20, 20, 20)
  end
  draw:setColor(0.95, 0.9, 0.85)
  for _, points in ipairs(pillars) do draw:polygon(points) end
  for i = 1, 5 do
    local angle = 0.3 * self.time + i * 2 * math.pi / 5
    local x, y = 340 + 55 * math.cos(angle), 190 + 55 * math.sin(angle)
    draw:circle(x, y, 9)
    lights:circle(x, y, 9)
  end

  lights:point(self.x, self.y, 330, { color = { 1, 0.68, 0.35 }, intensity = 1.8, size = self.size })
  lights:point(445, 110, 260, { color = { 0.2, 0.65, 1 }, intensity = 2.5 })
  lights:cone(610, 330, 520, 3.65 + 0.3 * math.sin(self.time), 0.35,
    { color = { 1, 0.3, 0.6 }, intensity = 3, size = 5 })
  lights:draw(draw)
  draw:circle(self.x, self.y, 3)
end

corsac.run(Game, { width = 1280, height = 720 })
