-- Ink outlines. One view draws colours, normals and depth into three canvases, and a shader finds the edges in them.

local corsac = require("corsac")

local Game = { time = 0 }

function Game:start(assets)
  self.assets = assets
  self.withNormals = assets:shader("normals.glsl", { opaque = true })
  self.ink = assets:shader("ink.glsl")
end

function Game:fit(width, height)
  if self.colors and self.colors.width == width and self.colors.height == height then
    return
  end
  self.colors = self.assets:canvas(width, height)
  self.normals = self.assets:canvas(width, height, { format = "rgba16f" })
  self.depth = self.assets:canvas(width, height, { format = "depth" })
  self.ink:set("normals", self.normals)
  self.ink:set("depth", self.depth)
end

function Game:update(dt)
  self.time = self.time + dt
end

function Game:draw(draw)
  local width, height = draw:viewSize()
  self:fit(width, height)

  draw:beginView({ canvases = { self.colors, self.normals }, depth = self.depth, clear = { 0.96, 0.92, 0.84 } })
  local angle = 0.5 + 0.2 * self.time
  draw:setCamera({ position = { 11 * math.sin(angle), 5, 11 * math.cos(angle) }, target = { 0, -1, 0 }, fov = 0.6 })
  draw:setLighting({
    ambient = { 0.62, 0.6, 0.7 },
    lights = { { dir = { 0.6, -1, -0.5 }, color = { 0.5, 0.46, 0.34 }, shadows = { distance = 25 } } },
  })
  draw:setShader(self.withNormals)
  draw:setColor(0.72, 0.84, 0.66)
  draw:plane(0, -1, 0, 8, 8)
  for i = 1, 6 do
    local x, z, size = 2.7 * math.cos(i * math.pi / 3), 2.7 * math.sin(i * math.pi / 3), 0.8 + 0.14 * i
    draw:setColor(0.95, 0.5 + 0.07 * i, 0.45)
    draw:cube(x, size / 2 - 1, z, size)
  end
  draw:setColor(0.55, 0.75, 0.95)
  draw:sphere(0, 0.7 + 0.4 * math.sin(2 * self.time), 0, 1.2, 48)
  draw:endView()

  draw:setColor(1, 1, 1)
  draw:setShader(self.ink)
  draw:sprite(self.colors, width / 2, height / 2)
  draw:clearShader()
end

corsac.run(Game, { title = "Outlines" })
