local corsac = require("corsac")
local support = require("tests.support.physics3d")
local test = require("corsac.test")

local expect, run = support.expect, support.run

local function door(options)
  local world = corsac.physics3d.new({ gravity = { 0, -10, 0 } })
  local leaf = world:body({ position = { 0.5, 0, 0 }, box = { 1, 2, 0.1 }, mass = 30 })
  options.type, options.a, options.anchor = "hinge", leaf, { 0, 0, 0 }
  return world, leaf, world:joint(options)
end

test.it("drives a hinge through whole turns, and stops it at its limits", function()
  local world, leaf, hinge = door({ motor = { speed = 2 } })
  run(world, 5)
  expect({ 10, 2 }, 0.02, hinge:position(), hinge:speed())
  expect({ 0.5 * math.cos(10), 0, -0.5 * math.sin(10) }, 0.02, leaf:position())
  hinge:setLimits(9, 11)
  run(world, 2)
  test.near(hinge:position(), 11, 1e-3)
  hinge:clearMotor()
  leaf:applyAngularImpulse(0, -200, 0)
  run(world, 2)
  test.near(hinge:position(), 9, 0.02)
  test.near(hinge:force(), 300, 3)
end)

test.it("gives a motor no more than its torque", function()
  local world, _, hinge = door({ motor = { speed = 100, force = 5 } })
  run(world, 1)
  test.near(hinge:speed(), 5 / (30 * (1 / 3 + 0.01 / 12)), 0.01)
end)

test.it("closes a door with a spring", function()
  local world, leaf, hinge = door({ frequency = 1, damping = 1 })
  leaf:applyImpulseAt(0, 0, -60, 1, 0, 0)
  run(world, 0.2)
  test.truthy(hinge:position() > 0.25)
  run(world, 3)
  test.near(hinge:position(), 0, 0.01)
end)

test.it("keeps a slider on its line", function()
  local world = corsac.physics3d.new({ gravity = { 0, -10, 0 } })
  local cart = world:body({ box = 1, angularVelocity = { 3, 2, 1 } })
  local slider = world:joint({ type = "slider", a = cart, axis = { 3, 4, 0 }, limits = { -5, 1 } })
  run(world, 0.5)
  test.near(slider:speed(), -4, 1e-6)
  run(world, 2)
  expect({ -3, -4, 0 }, 1e-3, cart:position())
  expect({ 0, 0, 0, 1 }, 1e-3, cart:quaternion())
  slider:setMotor(3, 100)
  run(world, 3)
  test.near(slider:position(), 1, 1e-3)
end)

test.it("hangs a weight where its spring's frequency says", function()
  local world = corsac.physics3d.new({ gravity = { 0, -10, 0 } })
  local weight = world:body({ position = { 0, -2, 0 }, sphere = 0.2, mass = 7 })
  local spring = world:joint({ type = "spring", a = weight, anchorB = { 0, 0, 0 }, frequency = 1 })
  run(world, 6)
  test.near(spring:position(), 2 + 10 / (2 * math.pi) ^ 2, 0.01)
  spring:setLength(0)
  spring:setTarget(4, 4, 4)
  run(world, 6)
  expect({ 4, 3.75, 4 }, 0.02, weight:position())
end)

test.it("keeps a ball joint inside its cone", function()
  local world = corsac.physics3d.new()
  local pole = world:body({
    position = { 0, 1, 0 }, box = { 0.2, 2, 0.2 }, velocity = { 1, 0, 0.5 }, angularDamping = 1,
  })
  world:joint({ type = "ball", a = pole, anchor = { 0, 0, 0 }, swing = 0.5, limits = { -0.1, 0.1 } })
  run(world, 4)
  test.near(select(2, pole:position()), math.cos(0.5), 0.01)
end)

test.it("holds a long chain with a heavy end together", function()
  local world, last, joints = corsac.physics3d.new(), nil, {}
  for i = 1, 20 do
    local link = world:body({ position = { 0.5 * i - 0.25, 0, 0 }, box = { 0.5, 0.1, 0.1 }, mass = i == 20 and 5 or 1 })
    joints[i], last = world:joint({ type = "ball", a = link, b = last, anchor = { 0.5 * i - 0.5, 0, 0 } }), link
  end
  local widest = 0
  run(world, 15, function()
    for _, joint in ipairs(joints) do
      local x1, y1, z1, x2, y2, z2 = joint:anchors()
      widest = math.max(widest, support.length(x1 - x2, y1 - y2, z1 - z2))
    end
  end)
  test.near(widest, 0, 0.15)
end)

test.it("breaks under more than it can hold, and the bodies then collide", function()
  local world = corsac.physics3d.new({ gravity = { 0, -10, 0 } })
  local post = world:body({ type = "static", position = { 0, -1.5, 0 }, box = { 9, 2.2, 9 } })
  local weight = world:body({ box = 1, mass = 2 })
  local weld = world:joint({ type = "fixed", a = weight, b = post, breakForce = 30 })
  run(world, 1)
  expect({ 20, 0, 0 }, 1e-3, weld:force(), weight:position())
  test.deepEqual(#weight:touching(), 0)
  weight:setMass(4)
  world:step(1 / 60)
  test.truthy(world:brokenJoints()[1] == weld and weld:isDestroyed() and #world:joints() == 0)
  run(world, 1)
  expect({ 0, 0.1, 0 }, 3e-3, weight:position())
end)

local function car(world, y)
  local wheels = {}
  for i = 0, 3 do
    wheels[i + 1] = { position = { i % 2 * 1.8 - 0.9, -0.35, math.floor(i / 2) * 2.6 - 1.3 } }
  end
  local body = world:body({ position = { 0, y, 0 }, box = { 1.8, 0.6, 4 }, mass = 1200 })
  return world:vehicle({ body = body, wheels = wheels }), body
end

test.it("stands a vehicle at its ride height, drives it, turns it and stops it", function()
  local world = support.floored()
  local vehicle, body = car(world, 1.5)
  run(world, 4)
  expect({ 0, 0.7, 0 }, 0.02, body:position())
  test.truthy(select(4, vehicle:wheel(1)) and not body:isAwake())
  vehicle:drive(1)
  run(world, 2)
  test.near(vehicle:speed(), 12, 0.3)
  expect({ 0, 0.7, -12 }, 0.4, body:position())
  vehicle:drive(0.3, 1)
  run(world, 1.5, function()
    test.truthy(select(2, body:toWorld(0, 1, 0)) - select(2, body:position()) > 0.97)
  end)
  test.truthy(body:position() > 4)
  vehicle:drive(0, 0, 1)
  run(world, 3)
  test.near(support.length(body:velocity()), 0, 0.01)
  body:destroy()
  test.truthy(vehicle:isDestroyed())
end)

test.it("holds a braked vehicle on a slope", function()
  local world = support.floored({ gravity = { 2, -9, 3 }, sleep = false })
  local vehicle, body = car(world, 0.7)
  vehicle:drive(0, 0, 1)
  run(world, 3)
  local parked = { body:position() }
  run(world, 10)
  expect(parked, 0.005, body:position())
end)
