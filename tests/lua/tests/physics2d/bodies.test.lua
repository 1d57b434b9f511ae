local corsac = require("corsac")
local support = require("tests.support.physics2d")
local test = require("corsac.test")

local physics2d, run, x, y = corsac.physics2d, support.run, support.x, support.y

test.it("a crate comes to rest on the ground, and falls asleep", function()
  local world = support.floored()
  local crate = world:body({ position = { 0, 5 }, box = { 1, 1 } })
  run(world, 5)
  test.near(x(crate), 0, 1e-3)
  test.near(y(crate), 0.5, 0.02)
  test.falsy(crate:isAwake())
end)

test.it("free fall follows the sum of its steps, in metres and in pixels", function()
  for _, meter in ipairs({ 1, 32 }) do
    local world = physics2d.new({ meter = meter })
    local ball = world:body({ circle = meter / 2 })
    test.equal(world:step(2), 120)
    test.near(select(2, ball:velocity()) / meter, -19.62, 1e-9)
    test.near(y(ball) / meter, -9.81 * 120 * 121 / 2 / 3600, 1e-9)
    test.near(ball:mass(), math.pi / 4, 1e-12)
  end
end)

test.it("a pendulum has the period of its length", function()
  local world = physics2d.new({ gravity = { 0, -10 }, sleep = false })
  local bob = world:body({ position = { 2 * math.sin(0.1), -2 * math.cos(0.1) }, circle = 0.02 })
  world:joint({ type = "hinge", a = bob, anchor = { 0, 0 } })
  local crossings, last = {}, x(bob)
  run(world, 20, function(time)
    crossings[#crossings + 1], last = last > 0 and x(bob) <= 0 and time or nil, x(bob)
  end)
  test.near((crossings[#crossings] - crossings[1]) / (#crossings - 1), 2 * math.pi * math.sqrt(0.2), 0.01)
end)

test.it("a collision keeps momentum, and reports its impulse", function()
  local world = support.weightless()
  local light = world:body({ circle = 0.5, mass = 1, velocity = { 4, 0 }, bounce = 1 })
  local heavy = world:body({ circle = 0.5, mass = 3, position = { 3, 0 } })
  local contacts = run(world, 2)
  test.near(light:velocity(), -2, 1e-9)
  test.near(heavy:velocity(), 2, 1e-9)
  local hit = contacts[1]
  test.deepEqual({ #contacts, hit.phase, contacts[2].phase }, { 2, "begin", "end" })
  test.truthy(hit.a == light and hit.b == heavy)
  test.near(hit.impulse, 6, 1e-9)
  test.near(hit.speed, 4, 1e-9)
  test.near(hit.nx, 1, 1e-9)
  test.near(hit.x, 2.5, 0.05)
end)

test.it("a box starts to slide at the angle of its friction", function()
  local function slid(angle)
    local world = physics2d.new()
    world:body({ type = "static", box = { 100, 1 }, angle = angle })
    local box = world:body({ box = 1, angle = angle, position = { -1.015 * math.sin(angle), 1.015 * math.cos(angle) } })
    run(world, 3)
    return -box:velocity()
  end
  test.near(slid(math.atan(0.5) - 0.01), 0, 1e-6)
  test.less(0.2, slid(math.atan(0.5) + 0.01))
end)

test.it("a stack stands for a minute", function()
  local world, top = support.floored({ sleep = false }), nil
  for i = 0, 9 do
    top = world:body({ box = 1, position = { 0.01 * (i % 2), 0.515 + 1.015 * i } })
  end
  run(world, 60)
  test.near(x(top), 0, 0.1)
  test.near(y(top), 9.65, 0.05)
end)

test.it("a bullet keeps its speed, and stops at a thin wall", function()
  for _, type in ipairs({ "static", "dynamic" }) do
    local world = support.weightless()
    local wall = world:body({ type = type, box = { 0.02, 10 }, position = { 40, 0 }, mass = 1e4 })
    local bullet = world:body({ circle = 0.01, velocity = { 900, 0 }, continuous = type == "dynamic" })
    world:step(1 / 60)
    test.near(x(bullet), 15, 1e-9)
    test.truthy(run(world, 1)[1].a == wall)
    test.less(x(bullet), 40)
  end
end)

local function pile()
  local world, bodies = physics2d.new(), {}
  world:body({ type = "static", loop = { -6, 0, 6, 0, 6, 40, -6, 40 } })
  for i = 1, 30 do
    local position = { i % 5 * 2 - 4 + i / 64, 1 + i / 2 }
    bodies[i] = world:body({ position = position, [i % 2 == 0 and "box" or "circle"] = 0.45 })
  end
  return world, bodies
end

test.it("a run is the same each time, whatever the frame rate", function()
  local function trace(rate)
    local world, bodies = pile()
    for _ = 1, 3 * rate do
      world:step(1 / rate)
    end
    local numbers = {}
    for i, body in ipairs(bodies) do
      numbers[i] = ("%a %a %a"):format(x(body), y(body), body:angle())
    end
    return table.concat(numbers, " ")
  end
  test.equal(trace(144), trace(60))
  test.equal(trace(20), trace(60))
end)

test.it("bodies a million metres out behave as those at the origin of the same world", function()
  local world, crates = physics2d.new(), {}
  for i, out in ipairs({ 0, 1e6 }) do
    world:body({ type = "static", position = { out, out }, box = { 40, 1 }, angle = 0.1 })
    crates[i] = world:body({ position = { out, out + 3 }, box = 0.25, angle = 0.5, velocity = { 1, 0 } })
  end
  run(world, 4)
  test.near(x(crates[2]) - 1e6, x(crates[1]), 1e-5)
  test.near(y(crates[2]) - 1e6, y(crates[1]), 1e-5)
  test.near(crates[2]:angle(), crates[1]:angle(), 1e-5)
end)

test.it("a steady force gives the same motion at any frame rate", function()
  for _, rate in ipairs({ 20, 60, 144 }) do
    local world = support.weightless()
    local body = world:body({ box = 1, mass = 2 })
    for _ = 1, rate do
      body:applyForce(6, 0)
      world:step(1 / rate)
    end
    world:step(1)
    test.near(body:velocity(), 3, 1e-9)
  end
end)

test.it("drawing is between the last two steps, except after a teleport", function()
  local world = support.weightless()
  local body = world:body({ circle = 1, velocity = { 60, 0 } })
  world:step(1 / 60)
  test.near(body:drawPosition(), 1, 1e-9)
  world:step(1.25 / 60)
  test.near(body:drawPosition(), 1.25, 1e-9)
  body:setPosition({ 9, 9 })
  test.deepEqual({ body:drawPosition() }, { 9, 9 })
end)

test.it("a world that is stepped in fixedUpdate follows the loop's interpolation", function()
  local world, shown = support.weightless(), {}
  local body = world:body({ circle = 1, velocity = { 60, 0 } })
  test.game({
    fixedUpdate = function(_, dt) world:step(dt) end,
    draw = function() shown[#shown + 1] = body:drawPosition() end,
  }, { width = 4, height = 4, fixedStep = 1 / 20 }):step(8)
  test.near(shown[8] - shown[7], 1, 1e-6)
  test.near(shown[7] - shown[6], 1, 1e-6)
  test.near(shown[6] - shown[5], 1, 1e-6)
end)

test.it("mass comes from every form", function()
  local world = support.weightless()
  local corner = world:body({ polygon = { 0, 0, 0, 2, 1, 2, 1, 1, 2, 1, 2, 0 }, density = 2 })
  test.near(corner:mass(), 6, 1e-12)
  test.near(corner:centerOfMass(), 5 / 6, 1e-12)
  test.near(world:body({ capsule = { 0.5, 3 } }):mass(), 2 + math.pi / 4, 1e-12)
  test.near(world:body({ hull = { { 0, 0 }, { 2, 2 }, { 1, 1 }, { x = 2, y = 0 }, { 0, 2 } } }):mass(), 4, 1e-12)
  local pair = world:body({ box = 1, shapes = { { box = 1, offset = { 2, 0 } }, { circle = 9, sensor = true } } })
  test.deepEqual({ pair:massData() }, { 2, 1, 0, 2 + 1 / 3 })
  pair:shape(2):destroy()
  test.deepEqual({ pair:mass(), #pair:shapes(), pair:addShape({ box = 2 }):number(), pair:mass() }, { 1, 2, 4, 5 })
end)

test.it("a ball lies in the hollow of a concave polygon, and on a chain of either direction", function()
  for _, form in ipairs({
    { polygon = { -3, 3, 0, 0, 3, 3, 3, -1, -3, -1 } },
    { chain = { -3, 3, 0, 0, 3, 3 } }, { chain = { 3, 3, 0, 0, -3, 3 } },
  }) do
    local world = physics2d.new()
    form.type = "static"
    world:body(form)
    local ball = world:body({ circle = 0.5, position = { 0.2, 4 }, angularDamping = 5 })
    run(world, 5)
    test.near(y(ball), math.sqrt(0.5), 0.02)
  end
end)

test.it("a box slides over tiles and a chain's corners in one contact, and loses no speed", function()
  local points = {}
  for i = 0, 40 do
    points[#points + 1] = { i, 1 }
  end
  local tiles = physics2d.outlines({ rows = { ("#"):rep(20) }, polygons = { { 19.5, 0, 40, 0, 40, 1, 19.5, 1 } } })
  test.deepEqual({ #tiles, #tiles[1] }, { 1, 8 })
  for _, form in ipairs({ { chain = points }, { outlines = tiles } }) do
    local world = physics2d.new()
    form.type, form.friction = "static", 0
    world:body(form)
    local box = world:body({ box = 1, position = { 1, 1.515 }, velocity = { 10, 0 } })
    test.equal(#run(world, 3), 1)
    test.near(box:velocity(), 10, 1e-6)
  end
end)

test.it("outlines have holes, and keep tiles that meet at a corner apart", function()
  local loops = physics2d.outlines({ rows = { "###.", "#.#.", "###.", "...#" }, tileSize = 2, origin = { 10, 0 } })
  test.equal(#loops, 3)
  local world = support.weightless()
  world:body({ type = "static", outlines = loops })
  for _, case in ipairs({ { 11, 7, 1 }, { 13, 5, 0 }, { 17, 1, 1 }, { 11, 1, 0 }, { 17, 7, 0 } }) do
    test.equal(#world:overlapPoint(case[1], case[2]), case[3])
  end
end)

test.it("layers, ignores and groups let bodies pass, and a change wakes them", function()
  local world = support.floored()
  local ghost = world:body({ box = 1, position = { 0, 1 }, ignores = "default" })
  local crate = world:body({ box = 1, position = { 5, 1 }, layer = "crate", group = -1 })
  local twin = world:body({ box = 1, position = { 5, 3 }, group = -1 })
  run(world, 3)
  test.less(y(ghost), -5)
  test.near(y(twin), y(crate), 0.01)
  world:setCollides("crate", "default", false)
  run(world, 2)
  test.less(y(crate), -5)
end)

test.it("a sensor reports dynamic and kinematic bodies, and a destroyed body's contact ends", function()
  local world = support.weightless()
  local mover = world:body({ type = "kinematic", circle = 0.5, position = { -3, 0 }, velocity = { 3, 0 } })
  local zone = world:body({ type = "static", box = 2, sensor = true })
  mover.name = "mover"
  local entered = run(world, 1)[1]
  test.truthy(entered.sensor and entered.a == zone and entered.b == mover and zone:touching()[1] == mover)
  mover:destroy()
  mover:destroy()
  local left = run(world, 0.1)
  test.deepEqual({ #left, left[1].phase, left[1].b.name, left[1].b:isDestroyed() }, { 1, "end", "mover", true })
end)

test.it("a static shape that appears or moves wakes what it then overlaps", function()
  local world, floor = support.floored()
  local crate = world:body({ box = 1, position = { 0, 0.515 } })
  run(world, 2)
  local zone = world:body({ type = "static", circle = 1, position = { 9, 0 }, sensor = true })
  run(world, 2)
  zone:setPosition(0, 1)
  test.truthy(run(world, 2)[1].b == crate)
  floor:addShape({ box = 2, offset = { 0, 0.2 } })
  run(world, 2)
  test.near(y(crate), 0.715, 0.01)
end)

test.it("a world lets go of destroyed bodies, stepped or not", function()
  local world, seen = support.floored(), setmetatable({}, { __mode = "k" })
  for steps = 0, 3, 3 do
    for i = 1, 50 do
      seen[world:body({ circle = 0.4, position = { i, 0.4 } })] = true
    end
    run(world, steps / 60)
    for _, body in ipairs(world:bodies({ type = "dynamic" })) do
      body:destroy()
    end
    run(world, steps / 60)
    collectgarbage()
    test.equal(next(seen), nil)
  end
end)

test.it("a body rises through a one-way platform, and lands on it", function()
  local world = support.floored()
  world:body({ type = "static", box = { 4, 0.2 }, position = { 0, 3 }, oneWay = true })
  local body = world:body({ capsule = { 0.3, 1.5 }, position = { 0, 1 }, velocity = { 0, 9 }, fixedRotation = true })
  run(world, 3)
  test.near(y(body), 3.85, 0.02)
end)

test.it("moveTo carries a crate, and removing a floor wakes it", function()
  local world = physics2d.new()
  local lift = world:body({ type = "kinematic", box = { 4, 1 } })
  local crate = world:body({ box = 1, position = { 0, 1.015 } })
  run(world, 2, function(time) lift:moveTo(1 - math.cos(time * math.pi / 2), 0) end)
  run(world, 2)
  test.near(x(lift), 2, 1e-9)
  test.near(x(crate), 2, 0.01)
  lift:setType("static")
  run(world, 2)
  lift:setPosition(50, 0)
  run(world, 1)
  test.less(y(crate), -3)
end)

test.it("reading a body and casting a ray allocate nothing", function()
  local world, floor = support.floored()
  local filter = { ignores = "ghost" }
  local function read()
    for _ = 1, 2000 do
      floor:position()
      floor:angle()
      floor:velocity()
      world:raycast(0, 5, 0, -5, filter)
    end
  end
  for _ = 1, 5 do
    read()
  end
  collectgarbage("stop")
  local before = collectgarbage("count")
  read()
  local grown = collectgarbage("count") - before
  collectgarbage("restart")
  test.less(grown, 16)
end)

test.it("bad input is an error that changes nothing", function()
  local world, floor = support.floored({ layers = { "enemy" } })
  for message, options in pairs({
    ["position is nan, 0"] = { position = { 0 / 0, 0 } },
    ["the box's height is 0"] = { box = { 1, 0 } },
    ["crosses itself at 1, 1"] = { polygon = { 0, 0, 2, 2, 2, 0, 0, 2 } },
    ["crosses itself at one of its corners"] = { polygon = { 0, 0, 1, 1, 4, 3, 4, -1, 1, 1, 0, 3 } },
    ["has no area"] = { polygon = { 0, 0, 1, 1, 2, 2 } },
    ["has 5 numbers"] = { chain = { 0, 0, 1, 1, 2 } },
    ["spread them out"] = { chain = { 0, 0, 0, 0.001 } },
    ["one shape has 2 forms"] = { box = 1, circle = 1 },
    ["shapes[2]: the circle's radius is -1"] = { shapes = { { box = 1 }, { circle = -1 } } },
    ["the height includes both ends"] = { capsule = { 1, 1 } },
    ['did you mean "enemy"'] = { layer = "enemey" },
  }) do
    test.includes(test.errors(function() world:body(options) end), message)
  end
  test.equal(world:bodyCount(), 1)
  test.includes(test.errors(function() world:step(-1) end), "dt is -1")
  test.includes(test.errors(function() floor:moveTo(1, 1) end), "not kinematic")
  floor:destroy()
  test.includes(test.errors(function() floor:position() end), "the body was destroyed")
  local left = world:body()
  world:release()
  test.truthy(left:isDestroyed())
  test.includes(test.errors(function() world:step(1) end), "the world was released")
end)
