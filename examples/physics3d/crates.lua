-- A wall of crates, drawn in one call. Click to fire a ball at it.

local corsac = require("corsac")

local game = {}
local world = corsac.physics3d.new()
local eye = { 16, 9, 26 }

local function fire(x, y, z)
  local velocity = corsac.math.Vec3.new(x, y, z) * 60
  world:body({ position = eye, velocity = velocity, sphere = 1, mass = 60, continuous = true, layer = "balls" })
end

function game:start(assets)
  self.cube = assets:cube()
  self.ground = world:body({ type = "static", position = { 0, -1, 0 }, box = { 300, 2, 300 } })
  for row = 0, 13 do
    for column = 0, 19 - row do
      for z = 0, 2 do
        world:body({ position = { 1.1 * (column + row / 2) - 10, row + 0.5, 1.1 * z }, box = 1, layer = "crates" })
      end
    end
  end
  fire(-0.53, -0.1, -0.84)
end

function game:update(dt, input)
  self.click = input:wasMousePressed("left") and { input:pointer() }
  world:step(dt)
end

function game:draw(draw)
  draw:setSky(10)
  draw:setCamera({ position = eye, target = { 0, 5, 0 }, fov = 0.7 })
  if self.click then
    fire(select(4, draw:pickRay(unpack(self.click))))
  end
  draw:setColor(0.5, 0.58, 0.45)
  self.ground:draw(draw)
  draw:setColor(0.85, 0.62, 0.36)
  draw:instances(self.cube, world:instances({ layers = "crates" }))
  draw:setColor(0.25, 0.27, 0.32)
  for _, ball in ipairs(world:bodies({ layers = "balls" })) do
    ball:draw(draw)
  end
end

corsac.run(game)
