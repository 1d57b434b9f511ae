-- A mirrored ball. Six views draw its surroundings into a cube canvas, and the floor's marble is a volume texture.

local corsac = require("corsac")

local Game = { time = 0 }

-- Where the camera of each face looks, and its up.
local faces = {
  { { 1, 0, 0 }, { 0, 1, 0 } },
  { { -1, 0, 0 }, { 0, 1, 0 } },
  { { 0, 1, 0 }, { 0, 0, 1 } },
  { { 0, -1, 0 }, { 0, 0, -1 } },
  { { 0, 0, -1 }, { 0, 1, 0 } },
  { { 0, 0, 1 }, { 0, 1, 0 } },
}
local sky = { 0.55, 0.72, 0.9 }

function Game:start(assets)
  self.surroundings = assets:canvas(128, 128, { kind = "cube", mipmaps = true })
  self.mirror = assets:shader("mirror.glsl", { opaque = true })
  self.mirror:set("surroundings", self.surroundings)

  local random = corsac.math.Random.new(1)
  local noise = corsac.bitmap.new(16, 16 * 16, nil, "r16f"):map(function()
    return random:number(), 0, 0
  end)
  self.marble = assets:shader("marble.glsl", { opaque = true })
  self.marble:set("noise", noise:toTexture(assets, { kind = "volume", wrap = "repeat" }))
end

function Game:update(dt)
  self.time = self.time + dt
end

function Game:drawWorld(draw)
  local sun = { dir = { 0.5, -1, -0.4 }, color = { 0.5, 0.48, 0.4 } }
  draw:setLighting({ ambient = { 0.55, 0.55, 0.6 }, lights = { sun } })
  draw:setColor(1, 1, 1)
  draw:setShader(self.marble)
  draw:cube(0, -6.5, 0, 10)
  draw:clearShader()
  for i = 1, 5 do
    local angle = 0.4 * self.time + i * 2 * math.pi / 5
    draw:setColor(1.1 - 0.2 * i, 0.3 + 0.1 * i, 0.2 * i)
    draw:cube(3.2 * math.cos(angle), -1, 3.2 * math.sin(angle))
  end
end

function Game:draw(draw)
  for index, face in ipairs(faces) do
    draw:beginView({ canvas = self.surroundings:slice(index - 1), clear = sky })
    draw:setCamera({ position = { 0, 0, 0 }, target = face[1], up = face[2], fov = math.pi / 2 })
    self:drawWorld(draw)
  end
  draw:endView()

  draw:setClearColor(sky)
  draw:setCamera({ position = { 4, 2.5, 8 }, target = { 0, -0.7, 0 }, fov = 0.7 })
  self:drawWorld(draw)
  draw:setShader(self.mirror)
  draw:sphere(0, 0, 0, 1.5, 48)
  draw:clearShader()
end

corsac.run(Game, { title = "A cube canvas" })
