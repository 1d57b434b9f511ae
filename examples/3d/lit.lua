-- Solids and a mesh under a low sun, three lamps and fog. Left and right turn the camera.

local corsac = require("corsac")

local game = { time = 0, angle = 0.26 }
local sky = { 0.1, 0.13, 0.26 }
local lampColors = { { 1, 0.35, 0.2 }, { 0.2, 1, 0.6 }, { 0.35, 0.55, 1 } }

-- A ring of radius 1 around the Z axis.
local function makeRing(assets, thickness)
  local vertices, indices, steps, sides = {}, {}, 64, 16
  for i = 0, steps * sides - 1 do
    local step, side = math.floor(i / sides), i % sides
    local around, across = 2 * math.pi * step / steps, 2 * math.pi * side / sides
    local x, y = math.cos(around), math.sin(around)
    local nx, ny, nz = x * math.cos(across), y * math.cos(across), math.sin(across)
    for _, value in ipairs({ x + thickness * nx, y + thickness * ny, thickness * nz, nx, ny, nz, 0, 0 }) do
      table.insert(vertices, value)
    end
    local beside = step * sides + (side + 1) % sides
    for _, index in ipairs({ i, i + sides, beside, beside, i + sides, beside + sides }) do
      table.insert(indices, index % (steps * sides))
    end
  end
  return assets:mesh(vertices, indices)
end

function game:start(assets)
  local pale, dark = "\175\185\195\255", "\135\145\160\255"
  self.tiles = assets:texture(2, 2, pale .. dark .. dark .. pale, { filter = "nearest" })
  self.glow = assets:texture(1, 1, "\255\255\255\255", { emission = 1.2 })
  self.ring = makeRing(assets, 0.08)
end

function game:update(dt, input)
  self.time = self.time + dt
  self.angle = self.angle + dt * (input:isHeld("left") and -1.5 or input:isHeld("right") and 1.5 or 0.05)
end

local function box(draw, x, y, z, width, height)
  draw:pushModel()
  draw:scale(width, height, width)
  draw:cube(x, y + height / 2, z)
  draw:popModel()
end

function game:draw(draw)
  draw:setClearColor(unpack(sky))
  local eye = { 12 * math.sin(self.angle), 4.6, 12 * math.cos(self.angle) }
  draw:setCamera({ position = eye, target = { 0, 1.7, 0 }, fov = 0.66 })

  local shadows = { distance = 30, cascades = 3, filter = 1, normalBias = 2 }
  local lights = { { dir = { -0.9, -0.42, -0.35 }, color = { 1.1, 0.85, 0.6 }, shadows = shadows } }
  draw:setTexture(self.glow)
  for i, color in ipairs(lampColors) do
    local turn = 0.6 * self.time + 2 * math.pi * i / 3
    local x, y, z = 3.6 * math.cos(turn), 1 + 0.3 * math.sin(2 * turn), 3.6 * math.sin(turn)
    lights[i + 1] = { pos = { x, y, z }, radius = 6, color = color }
    draw:setColor(unpack(color))
    draw:sphere(x, y, z, 0.16)
  end
  draw:setLighting({ ambient = { 0.16, 0.21, 0.34 }, lights = lights, fog = { color = sky, near = 10, far = 36 } })

  draw:setColor(1, 1, 1)
  draw:setTexture(self.tiles)
  draw:setTextureRect(0, 0, 40, 40)
  draw:plane(0, 0, 0, 100, 100)

  draw:clearTexture()
  draw:setColor(0.9, 0.86, 0.82)
  for step = 0, 2 do
    box(draw, 0, 0.25 * step, 0, 3.6 - step, 0.25)
  end
  for i = 1, 12 do
    local x, z = 7 * math.cos(i * math.pi / 6), 7 * math.sin(i * math.pi / 6)
    local height = math.max(2.2 - 0.35 * z, 0.25)
    box(draw, x, 0, z, 1, 0.25)
    box(draw, x, 0, z, 0.65, height)
    box(draw, x, height, z, 0.9, 0.2)
  end
  draw:sphere(0, 2.7, 0, 0.75, 48)

  draw:setColor(1, 0.75, 0.3)
  draw:pushModel()
  for i = 1, 3 do
    draw:rotate(0.4 * self.time + 0.6, i % 2, 1 - i % 2, 0.2)
    draw:mesh(self.ring, 0, 2.7, 0, 2 - 0.3 * i)
  end
  draw:popModel()

  draw:beginOverlay()
  draw:setColor(1, 1, 1, 0.8)
  draw:text("Left and right turn the camera", 16, select(2, draw:targetSize()) - 36)
end

corsac.run(game, { title = "Lit", msaa = 4 })
