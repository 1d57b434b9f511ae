-- Two shaders: water whose vertices ride on waves, and statues that burn away. Both keep their light, fog and shadows.

local corsac = require("corsac")

local Game = { time = 0 }
local haze = { 0.98, 0.8, 0.66 }

local function grid(assets, cells)
  local vertices, indices = {}, {}
  for i = 0, (cells + 1) ^ 2 - 1 do
    local column, row = i % (cells + 1), math.floor(i / (cells + 1))
    for _, value in ipairs({ column / cells - 0.5, 0, row / cells - 0.5, 0, 1, 0, 0, 0 }) do
      table.insert(vertices, value)
    end
    if column < cells and row < cells then
      for _, corner in ipairs({ 0, cells + 1, 1, 1, cells + 1, cells + 2 }) do
        table.insert(indices, i + corner)
      end
    end
  end
  return assets:mesh(vertices, indices)
end

local function clouds(assets, size)
  local noise, pixels = corsac.math.Noise.new({ seed = 7, octaves = 3 }), {}
  for i = 0, size * size - 1 do
    local value = 128 + 170 * noise:at(i % size / 14, math.floor(i / size) / 14)
    pixels[i + 1] = string.char(math.min(math.max(math.floor(value), 0), 255), 0, 0, 255)
  end
  return assets:texture(size, size, table.concat(pixels), { wrap = "mirror" })
end

function Game:start(assets)
  self.sea = grid(assets, 120)
  self.water = assets:shader("water.glsl", { reach = 0.5, opaque = true })
  self.water:set("sky", haze)
  self.burn = assets:shader("burn.glsl")
  self.burn:set("pattern", clouds(assets, 64))
end

function Game:update(dt)
  self.time = self.time + dt
end

function Game:draw(draw)
  draw:setClearColor(unpack(haze))
  draw:setCamera({ position = { 0, 4, 10 }, target = { 0, 1.4, 0 }, fov = 0.75 })
  draw:setLighting({
    ambient = { 0.42, 0.42, 0.55 },
    lights = { { dir = { 0.7, -0.8, -0.45 }, color = { 0.9, 0.72, 0.5 }, shadows = { distance = 30 } } },
    fog = { color = haze, near = 8, far = 34 },
  })

  self.water:set("time", self.time)
  draw:setShader(self.water)
  draw:mesh(self.sea, 0, 0, -10, 56, 1, 36)

  draw:clearShader()
  draw:setColor(0.85, 0.78, 0.7)
  for i = -1, 1 do
    draw:cube(3.4 * i, 0.2, 0, 1.5)
  end

  draw:setShader(self.burn)
  draw:setColor(0.9, 0.9, 0.95)
  for i = -1, 1 do
    self.burn:set("gone", 0.36 + 0.24 * math.sin(self.time + 1.1 * i))
    draw:sphere(3.4 * i, 2.1, 0, 1.15, 48)
  end
  draw:clearShader()
end

corsac.run(Game, { title = "Shaders", msaa = 4 })
