-- love.physics.

local arguments = require("love.internal.arguments")
local engine = require("love.physics.engine")
local fixtures = require("love.physics.fixture")
local shapes = require("love.physics.shape")

local physics = {
  newWorld = require("love.physics.world"),
  newBody = require("love.physics.body").new,
  newFixture = fixtures.new,
  getDistance = fixtures.distance,
}

for _, makers in ipairs({ shapes.makers, require("love.physics.joint").makers }) do
  for name, maker in pairs(makers) do
    physics[name] = maker
  end
end

---@param length number in pixels
function physics.setMeter(length)
  length = arguments.number(length, 1, "setMeter")
  if length < 1 then
    arguments.raise("Physics error: invalid meter")
  end
  engine.setMeter(length)
  shapes.meter = length
end

---@return integer
function physics.getMeter()
  return math.floor(engine.meter())
end

-- The meter outlives a Lua state, as when a game starts afresh.
if not package.loaded["corsac.internal.worker"] then
  physics.setMeter(30)
end

require("love").physics = physics
return physics
