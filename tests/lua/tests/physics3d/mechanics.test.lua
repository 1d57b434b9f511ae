-- Results that can be worked out on paper.

local corsac = require("corsac")
local support = require("tests.support.physics3d")
local test = require("corsac.test")

local expect, run = support.expect, support.run

test.it("rests a crate on the ground, and lets it sleep", function()
  local world = corsac.physics3d.new({ gravity = { 0, -10, 0 } })
  world:body({ type = "static", position = { 0, -1, 0 }, box = { 100, 2, 100 } })
  local crate = world:body({ position = { 0, 5, 0 }, box = { 1, 1, 1 } })
  run(world, 5)
  expect({ 0, 0.5, 0 }, 2e-3, crate:position())
  test.falsy(crate:isAwake())
end)

test.it("falls freely", function()
  local world = corsac.physics3d.new({ gravity = { 0, -10, 0 } })
  local ball, feather = world:body({ sphere = 1 }), world:body({ position = { 9, 0, 0 }, sphere = 1, damping = 5 })
  run(world, 2)
  expect({ 0, -20, 0 }, 1e-9, ball:velocity())
  -- Each step moves by the velocity at its end.
  expect({ 0, -20 - 1 / 6, 0 }, 1e-9, ball:position())
  expect({ 0, -2, 0 }, 0.1, feather:velocity())
end)

test.it("swings a pendulum with its period", function()
  for _, kind in ipairs({ "hinge", "ball", "distance", "rope" }) do
    local world = corsac.physics3d.new({ gravity = { 0, -10, 0 }, sleep = false })
    local bob = world:body({ position = { 2 * math.sin(0.1), -2 * math.cos(0.1), 0 }, sphere = 0.05 })
    local isRod = kind == "distance" or kind == "rope"
    local anchor = not isRod and { 0, 0, 0 } or nil
    world:joint({ type = kind, a = bob, anchor = anchor, anchorB = { 0, 0, 0 }, axis = { 0, 0, 1 } })
    local crossings, before, widest = {}, bob:position(), 0
    run(world, 15, function(step)
      local x = bob:position()
      if before > 0 and x <= 0 then
        table.insert(crossings, (step + x / (before - x)) / 60)
      end
      before, widest = x, step > 700 and math.max(widest, x) or 0
    end)
    test.near((crossings[5] - crossings[1]) / 4, 2 * math.pi * math.sqrt(0.2), 0.005, kind)
    test.near(widest, 0.2, 0.01, kind)
  end
end)

test.it("keeps momentum in a collision, and energy in an elastic one", function()
  for bounce, after in pairs({ [0] = { 1, 1 }, [1] = { -2, 2 } }) do
    local world = support.weightless()
    local light = world:body({
      position = { -3, 0, 0 }, velocity = { 4, 0, 0 }, sphere = 0.5, mass = 1, bounce = bounce,
    })
    local heavy = world:body({ sphere = 0.5, mass = 3 })
    run(world, 2)
    expect({ after[1], 0, 0 }, 1e-6, light:velocity())
    expect({ after[2], 0, 0 }, 1e-6, heavy:velocity())
  end
  local world = support.weightless()
  local a = world:body({ position = { -3, 0.3, 0.2 }, velocity = { 5, 0, 0 }, box = 1, angle = 0.4, mass = 2 })
  local b = world:body({ capsule = { 0.4, 2 }, mass = 5 })
  run(world, 2)
  local Vec3 = corsac.math.Vec3
  local total = Vec3.new(a:velocity()) * 2 + Vec3.new(b:velocity()) * 5
  expect({ 10, 0, 0 }, 1e-9, total.x, total.y, total.z)
  test.truthy(b:velocity() > 0.5)
end)

test.it("bounces to the height that its bounce gives", function()
  local world = support.floored()
  local ball = world:body({ position = { 0, 5.5, 0 }, sphere = 0.5, bounce = 0.8 })
  local highest = 0
  run(world, 2.4, function(step)
    highest = step > 70 and math.max(highest, (select(2, ball:position()))) or 0
  end)
  test.near(highest - 0.5, 5 * 0.64, 0.2)
end)

test.it("starts to slide at the angle that its friction gives, in any direction", function()
  local function slid(angle, heading)
    local g = {
      10 * math.sin(angle) * math.cos(heading), -10 * math.cos(angle), 10 * math.sin(angle) * math.sin(heading),
    }
    local world = support.floored({ gravity = g, sleep = false })
    local crate = world:body({ position = { 0, 0.25, 0 }, box = { 1, 0.5, 1 } })
    run(world, 3)
    local x, _, z = crate:position()
    return support.length(x, 0, z)
  end
  for _, heading in ipairs({ 0, 0.5, math.pi / 4, 2 }) do
    test.near(slid(math.atan(0.5) - 0.01, heading), 0, 0.003)
    local steeper = math.atan(0.5) + 0.02
    test.near(slid(steeper, heading), 45 * (math.sin(steeper) - 0.5 * math.cos(steeper)), 0.03)
  end
end)

test.it("rolls a ball and a cylinder at the speeds that their inertia gives", function()
  local world = support.floored({ gravity = { 2, -10, 0 } })
  local ball = world:body({ position = { 0, 0.5, 0 }, sphere = 0.5 })
  local drum = world:body({ position = { 0, 0.5, 5 }, cylinder = { 0.5, 1 }, angle = math.pi / 2, axis = { 1, 0, 0 } })
  run(world, 3)
  expect({ 6 * 5 / 7, 0, 0 }, 0.02, ball:velocity())
  expect({ 6 * 2 / 3, 0, 0 }, 0.02, drum:velocity())
end)

test.it("keeps a stack standing for a minute", function()
  for _, form in ipairs({ { box = 1 }, { hull = support.corners(1, 1, 1) }, { cylinder = { 0.5, 1 } } }) do
    local world, top = support.floored({ sleep = false }), nil
    for i = 1, 10 do
      top = world:body({ position = { 0.03 * (i % 3), i - 0.5, 0.02 * (i % 2) }, angle = 0.1 * i, shapes = { form } })
    end
    run(world, 60)
    expect({ 0.03, 9.5, 0 }, 0.03, top:position())
    test.near(support.length(top:velocity()), 0, 0.01, (next(form)))
  end
end)

test.it("stops a bullet at a thin wall", function()
  local walls = {
    { type = "static", box = { 0.01, 4, 4 } },
    { type = "kinematic", box = { 0.01, 4, 4 }, velocity = { -3, 0, 0 } },
    { type = "static", mesh = support.grid(2, 1), angle = math.pi / 2, axis = { 0, 0, 1 } },
    { box = { 0.01, 4, 4 }, mass = 1e4 },
  }
  for _, wall in ipairs(walls) do
    local forms = { { sphere = 0.02 }, { box = 0.1, angle = 1 }, { capsule = { 0.02, 0.4 }, offset = { 0, 0.2, 0 } } }
    for _, form in ipairs(forms) do
      local world = support.weightless()
      local target = world:body(wall)
      local bullet = world:body({
        position = { -20.3, 0.1, 0.2 }, velocity = { 900, 0, 0 }, shapes = { form }, continuous = not wall.type,
      })
      run(world, 0.5)
      test.truthy(bullet:centerOfMass() < target:position(), next(form))
    end
  end
end)

test.it("gives each shape its mass and inertia", function()
  local world = support.weightless()
  local forms = {
    { { box = { 1, 2, 3 } }, 6, 13 / 12 },
    { { hull = support.corners(1, 2, 3) }, 6, 13 / 12 },
    { { mesh = support.boxes({ 0, 0, 0, 1, 2, 3 }) }, 6, 13 / 12 },
    { { sphere = 2 }, 32 * math.pi / 3, 1.6 },
    { { cylinder = { 1, 2 } }, 2 * math.pi, 7 / 12 },
    { { capsule = { 1, 4 } }, 10 * math.pi / 3, 0.6 * 7 / 12 + 0.4 * (0.4 + 1 + 0.75) },
  }
  for _, form in ipairs(forms) do
    local body = world:body({ shapes = { form[1] }, density = 2 })
    test.near(body:mass(), 2 * form[2], 1e-6)
    body:applyAngularImpulse(body:mass(), 0, 0)
    expect({ 1 / form[3], 0, 0 }, 1e-6, body:angularVelocity())
  end
  local hammer = world:body({ shapes = { { box = 1 }, { box = 1, offset = { 4, 0, 0 }, density = 3 } } })
  expect({ 3, 0, 0 }, 1e-9, hammer:centerOfMass())
end)

test.it("gives a force the same effect at any frame rate", function()
  for _, rate in ipairs({ 30, 60, 144 }) do
    local world = support.weightless()
    local body = world:body({ sphere = 1, mass = 2 })
    for _ = 1, rate do
      body:applyForce(6, 0, 0)
      world:step(1 / rate)
    end
    run(world, 1)
    expect({ 3, 0, 0 }, 1e-6, body:velocity())
  end
end)

test.it("behaves a million units out as at the origin", function()
  local function play(at)
    local world = corsac.physics3d.new()
    world:body({ type = "static", position = { at, at, at }, mesh = support.grid(8, 1) })
    local bodies = {}
    local forms = { { box = 1 }, { sphere = 0.5 }, { hull = support.corners(1, 1, 1) }, { capsule = { 0.3, 1 } } }
    for i, form in ipairs(forms) do
      bodies[i] = world:body({
        position = { at + 2 * i - 5, at + 2, at + 0.3 }, velocity = { 0, 0, 1 }, shapes = { form },
      })
    end
    run(world, 1.2)
    return bodies
  end
  local here, there = play(0), play(1e6)
  for i, body in ipairs(here) do
    local x, y, z = body:position()
    expect({ x + 1e6, y + 1e6, z + 1e6 }, 1e-3, there[i]:position())
  end
end)

test.it("holds a heavy body on a light one, and a blow on a stack does not bounce", function()
  local world = support.floored()
  world:body({ position = { 0, 0.5, 0 }, box = 1 })
  local safe = world:body({ position = { 0.1, 1.6, 0 }, box = 1, mass = 100 })
  for i = 1, 3 do
    world:body({ position = { 9, i - 0.5, 0 }, box = 1 })
  end
  local dropped = world:body({ position = { 9, 9, 0 }, box = 1 })
  run(world, 5, function()
    test.truthy(select(2, dropped:velocity()) < 0.5)
  end)
  test.near(select(2, safe:position()), 1.5, 2e-3)
  expect({ 9, 3.5, 0 }, 0.1, dropped:position())
end)

test.it("stops a spinning crate as its friction says", function()
  local world = support.floored()
  local crate = world:body({ position = { 0, 0.5, 0 }, box = 1, angularVelocity = { 0, 15, 0 } })
  run(world, 0.5)
  -- It stands on its corners.
  expect({ 0, 15 - 0.5 * 5 * math.sqrt(0.5) * 6, 0 }, 0.05, crate:angularVelocity())
  expect({ 0, 0.5, 0 }, 2e-3, crate:position())
end)
