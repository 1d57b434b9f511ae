local corsac = require("corsac")
local support = require("tests.support.physics2d")
local test = require("corsac.test")

local run, x, y = support.run, support.x, support.y

-- Each test runs in metres and in pixels. It gets a world, its `meter`, and a maker of boxes of 1 kg.
local function inBothUnits(name, gravity, body)
  test.it(name, function()
    for _, m in ipairs({ 1, 50 }) do
      local world = corsac.physics2d.new({ meter = m, gravity = { 0, -gravity * m } })
      body(world, m, function(atX, atY)
        return world:body({ box = m, position = { atX * m, atY * m } })
      end)
    end
  end)
end

inBothUnits("a motor drives a hinge to its limit", 0, function(world, m, box)
  local door = box(0, 0)
  local hinge = world:joint({ type = "hinge", a = door, motor = { speed = 1, force = 50 * m * m }, limits = { -1, 2 } })
  run(world, 1)
  test.near(door:angle(), 1, 1e-6)
  test.near(hinge:speed(), 1, 1e-6)
  run(world, 2)
  test.near(hinge:position(), 2, 0.04)
  test.near(hinge:motorForce() / m / m, 50, 1e-6)
end)

inBothUnits("a slider lifts what its motor is strong enough for", 10, function(world, m, box)
  local slider = world:joint({ type = "slider", a = box(0, 0), axis = { 0, 2 }, motor = { speed = m } })
  run(world, 2)
  test.near(slider:position() / m, 2, 1e-6)
  slider:setMotor(m, 5 * m)
  slider:setLimits(-m, 9 * m)
  run(world, 3)
  test.near(slider:position() / m, -1, 0.01)
end)

inBothUnits("a spring sags by gravity over its frequency squared, whatever the mass", 10, function(world, m, box)
  local weight = box(0, -2)
  local spring = world:joint({ type = "spring", a = weight, anchorB = { 0, 0 }, frequency = 1, damping = 1 })
  weight:setMass(7)
  run(world, 4)
  test.near(spring:position() / m, 2 + 10 / (2 * math.pi) ^ 2, 0.002)
  test.near(spring:force() / m, 70, 0.5)
end)

inBothUnits("a rope is slack until its length, and a distance joint never is", 10, function(world, m, box)
  local hung, held = box(0, -1), box(5, 1)
  local rope = world:joint({ type = "rope", a = hung, anchorB = { 0, 0 }, length = 3 * m })
  world:joint({ type = "distance", a = held, anchorB = { 5 * m, 0 } })
  run(world, 2)
  test.near(y(hung) / m, -3, 0.01)
  test.near(y(held) / m, 1, 0.01)
  rope:setLength(4 * m)
  run(world, 2)
  test.near(y(hung) / m, -4, 0.01)
end)

inBothUnits("a joint breaks under more than its breakForce", 10, function(world, m, box)
  local strong = world:joint({ type = "fixed", a = box(0, 0), breakForce = 11 * m })
  local weak = world:joint({ type = "fixed", a = box(5, 0), breakForce = 9 * m })
  test.equal(weak:force(), 0)
  world:step(1 / 60)
  test.truthy(#world:brokenJoints() == 1 and world:brokenJoints()[1] == weak and weak:isDestroyed())
  run(world, 1)
  test.truthy(#world:brokenJoints() == 0 and world:joints()[1] == strong)
end)

inBothUnits("a pulley keeps its rope's length", 10, function(world, m, box)
  local a, b = box(-2, 0), box(2, 0)
  world:joint({ type = "pulley", a = a, b = b, pulleys = { -2 * m, 9 * m, 2 * m, 9 * m }, ratio = 2 })
  run(world, 1)
  test.less(y(a) / m, -1)
  test.near(y(a) + 2 * y(b), 0, 0.01 * m)
end)

inBothUnits("a gear couples a hinge to a slider, and goes with either", 0, function(world, m, box)
  local wheel, rack = box(0, 0), box(0, 3)
  local hinge = world:joint({ type = "hinge", a = wheel, motor = { speed = 1, force = 100 * m * m } })
  local slider = world:joint({ type = "slider", a = rack })
  local gear = world:joint({ type = "gear", joints = { hinge, slider }, ratio = 2 / m })
  run(world, 2)
  test.near(wheel:angle(), 2, 0.05)
  test.near(x(rack) / m, -wheel:angle() / 2, 1e-6)
  gear:setRatio(-2 / m)
  run(world, 2)
  test.near(x(rack) / m, 0, 0.05)
  test.includes(test.errors(function() rack:setType("static") end), "destroy the gear first")
  rack:destroy()
  test.truthy(gear:isDestroyed() and slider:isDestroyed() and not hinge:isDestroyed())
end)

inBothUnits("mouse and motor joints reach their targets, and friction stops a body", 0, function(world, m, box)
  local dragged, steered, rubbed = box(0, 0), box(0, 9), box(0, -9)
  world:joint({ type = "mouse", a = dragged }):setTarget(3 * m, 0)
  world:joint({ type = "motor", a = steered }):setTarget({ 4 * m, 9 * m }, 1)
  world:joint({ type = "friction", a = rubbed, maxForce = 2 * m })
  rubbed:setVelocity(4 * m, 0)
  run(world, 3)
  test.near(x(dragged) / m, 3, 0.01)
  test.near(x(steered) / m, 4, 0.01)
  test.near(steered:angle(), 1, 0.01)
  test.near(x(rubbed) / m, 4, 0.05)
end)

test.it("a car drives at the speed of its wheels", function()
  local world = support.floored()
  local car = world:body({ box = { 3, 0.5 }, position = { 0, 1 } })
  for side = -1, 1, 2 do
    local wheel = world:body({ circle = 0.5, position = { side, 0.5 }, friction = 1 })
    world:joint({ type = "wheel", a = wheel, b = car, motor = { speed = -8, force = 3 } })
  end
  run(world, 5)
  test.near(car:velocity(), 4, 0.03)
end)

test.it("bodies collide again once their joint is gone", function()
  local world = support.weightless()
  local joint = world:joint({ type = "fixed", a = world:body({ box = 1 }), b = world:body({ circle = 0.6 }) })
  test.equal(#run(world, 2), 0)
  joint:destroy()
  test.equal(run(world, 0.1)[1].phase, "begin")
end)

test.it("a bad joint is an error, and leaves none behind", function()
  local world, floor = support.floored()
  local a, stranger = world:body({ box = 1 }), support.weightless():body()
  for message, options in pairs({
    ["another world"] = { type = "hinge", a = a, b = stranger },
    ["the same body"] = { type = "hinge", a = a, b = a },
    ["it has no body"] = { type = "hinge" },
    ["a rope joint has no motor"] = { type = "rope", a = a, b = floor, motor = { speed = 1 } },
    ["needs another end"] = { type = "spring", a = a },
    ["the lower first"] = { type = "hinge", a = a, limits = { 1, -1 } },
    ["axis has no length"] = { type = "slider", a = a, axis = { 0, 0 } },
    ["ratio is 0"] = { type = "pulley", a = a, b = floor, pulleys = { 0, 1, 1, 1 }, ratio = 0 },
  }) do
    test.includes(test.errors(function() world:joint(options) end), message)
  end
  test.deepEqual({ #world:joints(), #a:joints() }, { 0, 0 })
end)
