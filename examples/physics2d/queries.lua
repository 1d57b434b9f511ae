-- A world that is never stepped, and only answers questions: a fan of rays from a lamp, a ball cast along a line, and
-- the nearest surface. The arrow keys move the lamp, which slides along what it meets.

local corsac = require("corsac")

local world = corsac.physics2d.new({ meter = 40, gravity = { 0, 0 } })
world:body({ type = "static", loop = { 10, 10, 950, 10, 950, 530, 10, 530 } })
for i = 1, 9 do
  local position = { 480 + 330 * math.cos(0.7 * i), 270 + 170 * math.sin(0.7 * i) }
  world:body({ type = "static", position = position, angle = i, [i % 3 == 0 and "circle" or "box"] = 30 + 3 * i })
end
local lamp = world:character({ position = { 480, 270 }, radius = 12, height = 24 })
local others = { except = lamp }

local Game = { time = 0 }

function Game:update(dt, input)
  local function axis(less, more)
    return (input:isHeld(more) and 1 or 0) - (input:isHeld(less) and 1 or 0)
  end
  self.time = self.time + dt
  lamp:move(300 * dt * axis("left", "right"), 300 * dt * axis("down", "up"))
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540 })
  draw:setClearColor(0.07, 0.08, 0.12)
  local x, y = lamp:position()
  draw:setColor(1, 0.85, 0.5, 0.25)
  for angle = 0.01, 2 * math.pi, 0.04 do
    local _, hitX, hitY = world:raycast(x, y, x + 1200 * math.cos(angle), y + 1200 * math.sin(angle), others)
    draw:line(x, y, hitX, hitY, 2)
  end
  local dx, dy = 1200 * math.cos(self.time), 1200 * math.sin(self.time)
  local _, _, _, _, _, share = world:shapecast({ circle = 11 }, x, y, x + dx, y + dy, others)
  local _, nearX, nearY = world:nearest(x, y, math.huge, others)
  draw:setColor(0.5, 0.8, 1)
  draw:circle(x + dx * share, y + dy * share, 11)
  draw:line(x, y, nearX, nearY, 3)
  world:draw(draw)
end

corsac.run(Game)
