-- A meadow whose vertices have attributes of their own, which a material reads. Space stops the wind.

local corsac = require("corsac")

local Game = { time = 0, windy = true }

local format = {
  { name = "position", components = 3 },
  { name = "color", components = 4, type = "unorm8" },
  { name = "bend", type = "half" },
  { name = "phase", type = "unorm8" },
}

local function meadow(assets, blades)
  local random, vertices, indices = corsac.math.Random.new(3), {}, {}
  for blade = 0, blades - 1 do
    local angle, away, phase = random:number(0, 2 * math.pi), 4 * math.sqrt(random:number()), random:number()
    local x, z, height = away * math.cos(angle), away * math.sin(angle), random:number(0.7, 1.5)
    for _, corner in ipairs({ { -0.06, 0 }, { 0.06, 0 }, { -0.045, 0.6 }, { 0.045, 0.6 }, { 0, 1 } }) do
      local side, bend = corner[1], corner[2]
      for _, value in ipairs({ x + side, bend * height, z, 0.4 + 0.4 * phase, 0.75, 0.25, 1, bend, phase }) do
        table.insert(vertices, value)
      end
    end
    for _, corner in ipairs({ 0, 1, 2, 2, 1, 3, 2, 3, 4 }) do
      table.insert(indices, 5 * blade + corner)
    end
  end
  return assets:mesh(vertices, indices, format)
end

function Game:start(assets)
  self.meadow = meadow(assets, 700)
  self.grass = assets:material("grass.glsl", { features = { windy = true }, reach = 1 })
end

function Game:update(dt, input)
  self.time = self.time + dt
  self.windy = self.windy ~= input:wasPressed("space")
end

function Game:draw(draw)
  draw:setClearColor(0.7, 0.82, 0.95)
  draw:setCamera({ position = { 0, 4.5, 9 }, target = { 0, 0.3, 0 }, fov = 0.7 })
  draw:setLighting({
    ambient = { 0.5, 0.52, 0.6 },
    lights = { { dir = { 0.8, -0.6, 0.3 }, color = { 1, 0.9, 0.7 }, shadows = { distance = 20 } } },
  })
  draw:setColor(0.8, 0.68, 0.5)
  draw:plane(0, 0, 0, 30, 16)
  draw:setColor(0.9, 0.9, 0.9)
  draw:sphere(-2.5, 1.8, 0, 1)

  draw:setColor(1, 1, 1)
  self.grass:set("time", self.time)
  self.grass:setFeature("windy", self.windy)
  draw:setMaterial(self.grass)
  draw:mesh(self.meadow)
  draw:clearMaterial()
end

corsac.run(Game, { title = "Materials", msaa = 4 })
