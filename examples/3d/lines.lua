-- A model viewer: a grid, a path and stars from lines and points, a room with its near walls culled, and glass in four
-- blends. Left and right turn the camera, and space shows the red channel alone.

local corsac = require("corsac")

local game = { time = 0, angle = 0.6, grid = {}, path = {}, stars = {} }
local blends = { "subtract", "screen", "lighten", "darken" }

function game:start()
  for i = -5, 5 do
    for _, point in ipairs({ { i, 0, -5 }, { i, 0, 5 }, { -5, 0, i }, { 5, 0, i } }) do
      table.insert(self.grid, point)
    end
  end
  for i = 0, 200 do
    local radius = 2.2 - i / 200
    table.insert(self.path, { radius * math.cos(i / 8), 0.2 + i / 55, radius * math.sin(i / 8) })
  end
  local random = corsac.math.Random.new(1)
  for i = 1, 80 do
    self.stars[i] = { random:number(-5, 5), random:number(3, 5), random:number(-5, 5) }
  end
end

function game:update(dt, input)
  self.time = self.time + dt
  self.angle = self.angle + dt * (input:isHeld("left") and -1.5 or input:isHeld("right") and 1.5 or 0)
  self.redOnly = input:isHeld("space")
end

function game:draw(draw)
  draw:setClearColor(0.05, 0.06, 0.1)
  draw:setCamera({ position = { 11 * math.sin(self.angle), 6, 11 * math.cos(self.angle) }, target = { 0, 1.4, 0 } })
  draw:setLighting({ ambient = { 0.5, 0.5, 0.55 }, lights = { { dir = { -1, -3, -2 }, color = { 0.6, 0.6, 0.5 } } } })
  draw:setColorMask(true, not self.redOnly, not self.redOnly)

  draw:setCull("front")
  draw:setColor(0.5, 0.55, 0.7)
  draw:pushModel()
  draw:scale(10, 5, 10)
  draw:cube(0, 2.5, 0)
  draw:popModel()

  draw:setCull("back")
  draw:setColor(0.95, 0.9, 0.85)
  draw:sphere(0, 1.8, 0, 1.1)
  draw:setColor(0.6, 0.7, 0.9)
  draw:lines3D(self.grid)
  draw:setColor(1, 0.7, 0.2)
  draw:polyline3D(self.path, 2)
  draw:setColor(1, 1, 1)
  draw:points3D(self.stars, 2)

  draw:setColor(0.9, 0.3, 0.15, 0.8)
  for i, blend in ipairs(blends) do
    draw:setBlend(blend)
    draw:sphere(2.4 * i - 6, 1.1 + 0.2 * math.sin(2 * self.time + i), 3.6, 0.8)
  end
  draw:setBlend()
end

corsac.run(game, { title = "Lines, culling and blends", msaa = 4 })
