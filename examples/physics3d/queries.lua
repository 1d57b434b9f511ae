-- Collision alone, in a world that is never stepped: a fan of rays, a swept ball, and what a sphere overlaps.

local corsac = require("corsac")

local game = { time = 0 }
local world = corsac.physics3d.new()

function game.start()
  for i = 1, 14 do
    local distance = 4 + i % 3 * 1.5
    local form = i % 2 == 0 and { box = { 1.4, 2, 1 }, angle = i } or { cylinder = { 0.6, 2 } }
    world:body({ type = "static", position = { distance * math.cos(i), 1, distance * math.sin(i) }, shapes = { form } })
  end
end

function game:update(dt)
  self.time = self.time + dt
end

function game:draw(draw)
  draw:setSky("noon")
  draw:setCamera({ position = { 0, 15, 13 }, target = { 0, 0, 0.5 }, fov = 0.8 })
  draw:setColor(0.3, 0.34, 0.4)
  draw:plane(0, 0, 0, 40, 40)

  local x, z = 10 * math.cos(self.time / 2), 10 * math.sin(self.time / 2)
  local fraction = select(8, world:shapecast({ sphere = 0.6 }, 0, 1, 0, x, 1, z)) or 1
  draw:setColor(0.4, 0.9, 0.5)
  draw:sphere(x * fraction, 1, z * fraction, 0.6)

  local lit = {}
  for _, body in ipairs(world:overlap({ sphere = 2.5 }, x * fraction, 1, z * fraction)) do
    lit[body] = true
  end
  for _, body in ipairs(world:bodies()) do
    draw:setColor(lit[body] and { 0.4, 0.9, 0.5 } or { 0.8, 0.78, 0.72 })
    body:draw(draw)
  end

  draw:setColor(1, 0.5, 0.3)
  for i = 1, 60 do
    local toX, toZ = 12 * math.cos(i * math.pi / 30), 12 * math.sin(i * math.pi / 30)
    local _, hitX, _, hitZ = world:raycast(0, 0.5, 0, toX, 0.5, toZ)
    draw:line3D(0, 0.5, 0, hitX or toX, 0.5, hitZ or toZ)
  end
end

corsac.run(game)
