local corsac = require("corsac")
local support = require("tests.support.physics3d")
local test = require("corsac.test")

local nan = 0 / 0

local function refuses(call, words)
  test.includes(test.errors(call), words)
end

test.it("refuses a bad shape, and makes nothing", function()
  local world = corsac.physics3d.new({ layers = { "player" } })
  local cases = {
    { { box = { 1, 0, 1 } }, "the box's height is 0" },
    { { box = { 1, 1 } }, "the box's depth is 0" },
    { { sphere = nan }, "the sphere's radius is nan" },
    { { capsule = { 1, 1 } }, "the height includes both ends" },
    { { box = 1, sphere = 1 }, "list any others in `shapes`" },
    { { shapes = { { friction = 1 } } }, "a shape has none of" },
    { { hull = { { 0, 0, 0 }, { 1, 0, 1 }, { 0, 1, 0 }, { 1, 1, 1 } } }, "enclose no space" },
    { { mesh = { positions = { 0, 0, 0 }, indices = { 0, 0, 1 } } }, "has the index 1 and 1 vertices" },
    { { mesh = { positions = { 0, 0, 0 }, indices = { 0, 0, 0 } } }, "no triangle with an area" },
    { { box = 1, scale = 2 }, "only a hull or a mesh has a scale" },
    { { box = 1, position = { nan, 0, 0 } }, "position is nan, 0, 0" },
    { { box = 1, quaternion = { 0, 0, 0, 0 } }, "pass a quaternion" },
    { { box = 1, quaternion = { 0.5, 0, 1, 0 } }, "give an angle and its axis to setAngle" },
    { { box = 1, mass = 0 }, "mass is 0" },
    { { box = 1, layer = "playre" }, "player" },
    { { box = 1, type = "static", velocity = { 1, 0, 0 } }, "kinematic" },
    { { bxo = 1 }, "box" },
  }
  for _, case in ipairs(cases) do
    refuses(function() world:body(case[1]) end, case[2])
  end
  test.deepEqual(world:bodyCount(), 0)
end)

test.it("refuses what is destroyed, released or of another world", function()
  local world, other = corsac.physics3d.new(), corsac.physics3d.new()
  local a, b, stranger = world:body({ box = 1 }), world:body({ box = 1 }), other:body({ box = 1 })
  refuses(function() world:joint({ type = "hinge", a = a, b = stranger }) end, "b is in another world")
  refuses(function() world:joint({ type = "hinge", a = a, b = a }) end, "the same body")
  refuses(function() world:joint({ type = "fixed", a = a, motor = {} }) end, "a fixed joint has no motor")
  refuses(function() a:moveTo(1, 2, 3) end, "only a kinematic body")
  local joint = world:joint({ type = "hinge", a = a, b = b })
  b:destroy()
  b:destroy()
  test.includes(select(2, pcall(function() b:position() end)), "misuse.test.lua")
  refuses(function() joint:position() end, "was destroyed")
  world:release()
  refuses(function() world:step(1) end, "the world was released")
  test.truthy(a:isDestroyed())
end)

test.it("bounds a huge step, and refuses a bad one", function()
  local world = corsac.physics3d.new({ maxSteps = 4 })
  refuses(function() world:step(nan) end, "dt is")
  refuses(function() world:step(-1) end, "dt is")
  test.deepEqual(world:step(1e300), 4)
end)

test.it("stays finite under the most extreme values that it takes", function()
  local world = support.floored()
  local bodies = {}
  for i, mass in ipairs({ 1e-12, 1, 1e12, 1e-12, 1e12 }) do
    bodies[i] = world:body({
      position = { 0, 0.4 * i, 0 }, box = i > 3 and { 1e-3, 50, 1e-3 } or 1, mass = mass, bounce = 1,
    })
    local kind = i % 2 == 0 and "fixed" or "hinge"
    world:joint({ type = kind, a = bodies[i], b = bodies[i - 1], anchorB = { 1e9, 0, 0 }, collide = true })
  end
  support.run(world, 2, function(step)
    bodies[step % 5 + 1]:applyForceAt(1e18, -1e18, 0, 1e9, 1e9, 1e9)
    for _, body in ipairs(bodies) do
      test.truthy(support.length(body:position()) < 1e10 and support.length(body:velocity()) <= 1.001e5)
    end
  end)
end)

test.it("lets go of destroyed bodies", function()
  local world, kept = support.floored(), setmetatable({}, { __mode = "k" })
  for _ = 1, 200 do
    local body = world:body({ position = { 0, 0.5, 0 }, box = 1 })
    kept[body] = true
    world:step(1 / 60)
    body:destroy()
  end
  support.run(world, 0.1)
  collectgarbage()
  collectgarbage()
  test.falsy(next(kept))
end)
