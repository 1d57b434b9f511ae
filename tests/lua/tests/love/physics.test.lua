local both = require("tests.support.both")
local test = require("corsac.test")

local helpers = [=[
  local p = love.physics
  local function add(world, x, y, kind, shape, density)
    local body = p.newBody(world, x, y, kind)
    local fixture = p.newFixture(body, shape or p.newRectangleShape(20, 14), density)
    fixture:setUserData(world:getBodyCount())
    return body, fixture
  end
  local function run(world, steps)
    for _ = 1, steps do world:update(1 / 60) end
    local results = {}
    for i, body in ipairs(world:getBodies()) do results[i] = { body:isAwake(), body:getTransform() } end
    return results
  end
  -- Calls each method whose name starts with "get", "is" or "are".
  local function readings(object, ...)
    local results = {}
    for name, method in pairs(getmetatable(object)) do
      results[name] = (name:find("^get") or name:find("^is") or name:find("^are")) and { pcall(method, object,
        ...) } or true
      results[name] = results[name] == true or results[name][1] and results[name]
    end
    results.__gc, results.__eq = nil, nil
    return results
  end
]=]

both.test("chaotic scenes are the same, bit for bit", helpers .. [=[
  local function rain(world, count)
    local g = love.math.newRandomGenerator(count)
    for i = 1, count do
      local shape = i % 3 == 0 and p.newCircleShape(g:random(5, 12))
        or i % 3 == 1 and p.newPolygonShape(-9, -5, 8, -7, g:random(9, 14), 6, 0, 11, -7, 4) or nil
      local body, fixture = add(world, g:random(40, 260), -g:random(400), "dynamic", shape, i % 7 * 0.5)
      fixture:setRestitution(i % 4 * 0.2)
      fixture:setSensor(i == 5)
      body:setBullet(i % 10 == 0)
      body:setLinearVelocity(g:random(-90, 90), g:random(600))
    end
  end
  case("a pile, with its events", function()
    local world, log = p.newWorld(0, 300), {}
    add(world, 150, 300, "static", p.newRectangleShape(600, 20))
    add(world, 150, 200, "kinematic", p.newRectangleShape(90, 8)):setAngularVelocity(2)
    rain(world, 60)
    local function note(name)
      return function(a, b, contact, ...)
        if #log < 900 then log[#log + 1] = { name, a:getUserData(), b:getUserData(), { contact:getPositions() },
          ... } end
      end
    end
    world:setCallbacks(note("begin"), note("end"), note("pre"), note("post"))
    run(world, 150)
    world:getBodies()[7]:destroy()
    world:getBodies()[9]:setPosition(100, 250)
    rain(world, 8)
    local results, found = run(world, 350), {}
    world:queryBoundingBox(0, 200, 200, 300, function(fixture) table.insert(found,
      fixture:getUserData()) return true end)
    world:rayCast(-200, 283, 500, 280, function(fixture, ...)
      table.insert(found, { fixture:getUserData(), ... })
      return fixture:getUserData() % 2 == 0 and -1 or select(5, ...)
    end)
    for _, answer in ipairs({ 0, 1, 0.5, false }) do
      world:rayCast(500, 281, -200, 284, function(fixture, _, _, _, _, fraction)
        world:rayCast(0, 0, 10, 400, function(_, _, _, _, _, inner) return inner end)
        table.insert(found, fixture:getUserData())
        return answer or fraction
      end)
    end
    return log, results, found, world:getContactCount()
  end)
  case("chains and edges", function()
    local world = p.newWorld(0, 400)
    add(world, 0, 0, "static", p.newChainShape(false, 0, 100, 20, 250, 100, 280, 150, 260, 200, 280, 290, 270, 310, 90))
    add(world, 0, 0, "static", p.newChainShape(true, 100, 100, 150, 130, 200, 100, 150, 80))
    add(world, 0, 0, "static", p.newEdgeShape(120, 190, 40, 170))
    rain(world, 30)
    return run(world, 400)
  end)
]=], { tolerance = 0 })

both.test("love.physics", helpers .. [=[
  case("a body and a fixture", function()
    p.setMeter(64)
    local world = p.newWorld(1, 2, false)
    local body, fixture = add(world, 10, 20, "dynamic", p.newRectangleShape(3, 4, 30, 20, 0.2), 2)
    body:applyForce(5, 6) body:applyForce(1, 2, 3, 4) body:applyLinearImpulse(1, 2, false) body:applyTorque(90)
    body:applyAngularImpulse(3) body:setLinearDamping(0.5) body:setGravityScale(2) body:setX(7) body:setMass(0.4)
    fixture:setCategory(2, 16) fixture:setMask({ 3, 4 }) fixture:setGroupIndex(-2) fixture:setFriction("0.5")
    world:update(0.1, 4, 2)
    local results = { readings(world), readings(body, 1, 2), readings(fixture), fixture:testPoint(12, 25),
      { fixture:rayCast(-50, 20, 50, 25, 1) }, { body:getWorldPoints(fixture:getShape():getPoints()) },
      { p.getDistance(fixture, select(2, add(world, 90, 0))) }, p.getMeter() }
    p.setMeter(30)
    return results
  end)
  case("shapes", function()
    local results, edge = {}, p.newEdgeShape(0, -5, 3, 9)
    edge:setNextVertex(4, 20)
    local loop = p.newChainShape(true, { 0, -9, 10, 0, 0, 10 })
    for i, shape in ipairs({ p.newCircleShape(1, 2, 9), p.newPolygonShape(9, 9, -9, 9, 0, 0, 0, -9), edge, loop,
      p.newChainShape(false, 0, -9, 1, 9), loop:getChildEdge(2) }) do
      results[i] = { readings(shape, 1), { shape:computeMass(2) }, { shape:computeAABB(1, 2, 3) },
        shape:testPoint(0, 0, 1, 1, 1), { shape:rayCast(-30, 1, 30, 2, 1, 0, 0, 0.1) } }
    end
    return results, fails(p.newPolygonShape, 0, 0, 1, 1), fails(p.newCircleShape, 1, 2),
      (pcall(p.newChainShape, true, 0, 0)),
      (pcall(p.newPolygonShape, 0, 0, 10, 0, 20, 0)), (pcall(p.newChainShape, false, 0, 0, 0, 0)),
      fails(loop.getPoint, loop, 9)
  end)
  for name, join in pairs({
    rod = function(a, b) return p.newDistanceJoint(a, b, 0, 0, 55, 12) end,
    spring = function(a, b) local j = p.newDistanceJoint(a, b, 0, 0, 55,
    12) j:setFrequency(2) j:setLength(30) return j end,
    mouse = function(_, b) local j = p.newMouseJoint(b, 52, 10) j:setTarget(90, -20) return j end,
    hinge = function(a, b)
      local j = p.newRevoluteJoint(a, b, 20, 5)
      j:setMotorEnabled(true) j:setMotorSpeed(2) j:setMaxMotorTorque(900)
      return j
    end,
    limited = function(a, b)
      local j = p.newRevoluteJoint(a, b, 20, 5, 20, 5, true, 0.1)
      j:setLimitsEnabled(true) j:setUpperLimit(0.5) j:setLowerLimit(-1)
      return j
    end,
    slider = function(a, b) local j = p.newPrismaticJoint(a, b, 50, 10, 0.6, 0.8) j:setLimits(-5, 200) return j end,
    pulley = function(a, b) a:setType("dynamic") return p.newPulleyJoint(a, b, 0, -200, 50, -200, 0, 0, 50, 10,
    1.5) end,
    friction = function(a, b) local j = p.newFrictionJoint(a, b, 50,
    10) j:setMaxForce(20) j:setMaxTorque(5) return j end,
    weld = function(a, b) local j = p.newWeldJoint(a, b, 20, 0) j:setFrequency(3) j:setDampingRatio(0.2) return j end,
    wheel = function(a, b) local j = p.newWheelJoint(a, b, 50, 10, 0,
    1) j:setMotorEnabled(true) j:setMotorSpeed(3) return j end,
    rope = function(a, b) return p.newRopeJoint(a, b, 0, 0, 50, 10, 70) end,
    motor = function(a, b) local j = p.newMotorJoint(a, b, 0.5) j:setLinearOffset(60,
    0) j:setMaxForce(500) return j end,
    gear = function(a, b, world)
      local c = add(world, -60, 0, "dynamic")
      return p.newGearJoint(p.newRevoluteJoint(a, b, 40, 10), p.newRevoluteJoint(a, c, -60, 0), 2)
    end,
  }) do
    joins = joins or {}
    table.insert(joins, { name, join })
  end
  table.sort(joins, function(a, b) return a[1] < b[1] end)
  for _, entry in ipairs(joins) do
    case(entry[1], function()
      local world = p.newWorld(0, 300)
      local joint = entry[2](add(world, 0, 0), add(world, 50, 10, "dynamic"), world)
      return run(world, 60), readings(joint, 60)
    end, { tolerance = 1e-4 })
  end
  case("changes in a step", function()
    local world, log, kept = p.newWorld(0, 300), {}
    local ground = add(world, 0, 30)
    local first, second, third = add(world, 0, 15, "dynamic"), add(world, 0, 44, "dynamic"),
      add(world, 5, 30, "dynamic")
    local joint = p.newRopeJoint(first, second, 0, 0, 0, 0, 500)
    world:setContactFilter(function(a, b) return a:getBody() ~= third and b:getBody() ~= third end)
    world:setCallbacks(function(_, _, contact)
      first:destroy()
      kept = kept or contact
      table.insert(log, { world:isLocked(), first:isDestroyed(), fails(first.setPosition, first, 0, 0),
        fails(p.newBody, world),
        readings(contact) })
    end, function(a, b, contact)
      table.insert(log, { a:getUserData(), b:getUserData(), contact:isTouching(), world:isLocked() })
    end)
    run(world, 20)
    second:setActive(false)
    local fixture = ground:getFixtures()[1]
    ground:release()
    local results = { log, joint:isDestroyed(), kept:isDestroyed(), fails(first.getX, first), fixture:getBody():getY() }
    world:destroy()
    return results, fixture:isDestroyed(), fails(world.update, world, 1)
  end)
  case("an error in a callback", function()
    local world, raised = p.newWorld(), {}
    add(world, 0, 0) add(world, 1, 1, "dynamic")
    world:setCallbacks(function() error(raised) end)
    return select(2, pcall(world.update, world, 0.1)) == raised
  end)
]=])

test.it("a gear is idle while a body of one of its joints is not active", function()
  local physics = require("love.physics")
  local world, bodies = physics.newWorld(0, 0), {}
  for i = 1, 4 do
    bodies[i] = physics.newBody(world, 100 * i, 0, "dynamic")
    physics.newFixture(bodies[i], physics.newCircleShape(10))
  end
  local first, second = physics.newRevoluteJoint(bodies[1], bodies[2], 200, 0),
    physics.newRevoluteJoint(bodies[3], bodies[4], 400, 0)
  physics.newGearJoint(first, second, 2)
  bodies[1]:setActive(false)
  bodies[2]:setAngularVelocity(3)
  world:update(1 / 60)
  test.deepEqual({ bodies[2]:getAngularVelocity(), bodies[4]:getAngularVelocity() }, { 3, 0 })
end)
