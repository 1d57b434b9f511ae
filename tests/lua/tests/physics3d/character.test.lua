local corsac = require("corsac")
local support = require("tests.support.physics3d")
local test = require("corsac.test")

local expect, run = support.expect, support.run

local function standing(world, x, y, z, options)
  options = options or {}
  options.position = { x, y + 0.9, z }
  local hero = world:character(options)
  run(world, 0.1)
  return hero
end

local function feetOf(hero)
  local x, y, z = hero:position()
  return x, y - 0.9, z
end

local function block(world, x1, y1, z1, x2, y2, z2, options)
  options = options or {}
  options.type = options.type or "static"
  options.position, options.box = { (x1 + x2) / 2, (y1 + y2) / 2, (z1 + z2) / 2 }, { x2 - x1, y2 - y1, z2 - z1 }
  return world:body(options)
end

test.it("lands, walks and jumps", function()
  local world, floor = support.floored()
  local hero = standing(world, 0, 3, 0)
  test.truthy(not hero:isGrounded() and not hero:ground() and hero:airTime() > 0)
  run(world, 1)
  test.truthy(hero:ground() == floor and hero:airTime() == 0 and hero:touching()[1] == floor)
  hero:walk(3, -4)
  run(world, 1)
  expect({ 3, 0, -4 }, 1e-4, feetOf(hero))
  hero:jump(5)
  run(world, 0.5)
  expect({ 4.5, 1.25, -6 }, 1e-4, feetOf(hero))
  block(world, 0, 2, -20, 20, 3, -9)
  run(world, 0.8)
  hero:jump(9)
  run(world, 2 / 60)
  test.truthy(hero:isOnCeiling())
end)

test.it("crosses the seams of triangles and tiles at its full speed", function()
  local world = corsac.physics3d.new()
  world:body({ type = "static", mesh = support.grid(12, 0.5) })
  for x = -12, 0 do
    block(world, x, 0, 1, x + 1, 3, 2)
  end
  world:body({
    type = "static", mesh = support.grid(6, 0.5), position = { 7, 0, 1 }, angle = math.pi / 2, axis = { 1, 0, 0 },
  })
  local hero = standing(world, -11, 0, 0.7)
  hero:walk(4, 2)
  run(world, 5, function(step)
    expect({ -11 + step / 15, 0, 0.7 }, 4e-3, feetOf(hero))
    test.truthy(hero:isGrounded() and hero:isOnWall())
  end)
end)

test.it("walks up and down what is gentle enough, and not up what is steeper", function()
  for _, degrees in ipairs({ 20, 48, 52, 75 }) do
    local world, rise = corsac.physics3d.new(), math.tan(math.rad(degrees))
    world:body({ type = "static", mesh = support.grid(12, 1, function(x) return math.max(x, 0) * rise end) })
    local hero = standing(world, -2, 0, 0)
    hero:walk(4, 0.5)
    run(world, 2, function()
      test.truthy(hero:isGrounded(), degrees)
    end)
    test.near(hero:position(), degrees < 50 and 6 or -0.2, degrees < 50 and 1e-3 or 0.1, degrees)
    hero:walk(0, 0)
    local rested = { hero:position() }
    run(world, 1)
    expect(rested, 1e-3, hero:position())
    hero:walk(-9, 0)
    run(world, 1, function()
      test.truthy(hero:isGrounded(), degrees)
    end)
    hero:setPosition(3, 3 * rise + 3, 0)
    hero:walk(0, 0)
    run(world, 3)
    test.deepEqual(hero:position() < 0, degrees > 50)
  end
end)

test.it("climbs stairs at any pace, keeps to them going down, and stops at a higher ledge", function()
  for _, speed in ipairs({ 0.5, 3, 12 }) do
    local world, treads = support.floored(), {}
    for i = 1, 8 do
      treads[i] = { 0.28 * i, 0, -2, 9, 0.25 * i, 2 }
    end
    world:body({ type = "static", mesh = support.boxes(unpack(treads)) })
    block(world, 4, 2, -2, 9, 2.34, 2)
    local hero = standing(world, -0.5, 0, 0)
    local function staysGrounded()
      test.truthy(hero:isGrounded(), speed)
    end
    hero:walk(speed, 0)
    run(world, 6 / speed, staysGrounded)
    expect({ 3.7, 2, 0 }, 0.01, feetOf(hero))
    hero:walk(-speed, 0)
    run(world, 6 / speed, staysGrounded)
    test.near(select(2, feetOf(hero)), 0, 1e-3)
  end
end)

test.it("passes through nothing at any speed, and stops in a corner", function()
  local world = support.floored()
  block(world, 5, 0, -50, 5.01, 9, 50)
  block(world, -50, 0, 3, 50, 9, 3.01)
  local hero = standing(world, 0, 900, 0)
  hero:setVelocity(0, -5000, 0)
  run(world, 0.5)
  hero:walk(2000, 700)
  run(world, 0.5)
  expect({ 4.7, 0, 2.7 }, 5e-3, feetOf(hero))
end)

test.it("rides a platform, keeps its speed in a jump, and is pushed by a moving wall", function()
  local world = corsac.physics3d.new()
  local platform = block(world, -3, -1, -3, 3, 0, 3, { type = "kinematic" })
  local hero = standing(world, 2, 0, 0)
  for _, velocity in ipairs({ { 3, 0, 0 }, { 0, 6, 0 }, { -3, -6, 0 } }) do
    platform:setVelocity(velocity)
    run(world, 1, function()
      test.truthy(hero:ground() == platform)
    end)
  end
  expect({ 2, 0, 0 }, 1e-3, feetOf(hero))
  platform:setVelocity(0, 0, 0)
  platform:setAngularVelocity(0, math.pi / 2, 0)
  run(world, 1)
  expect({ 0, 0, -2 }, 1e-3, feetOf(hero))
  platform:setAngularVelocity(0, 0, 0)
  platform:setVelocity(5, 0, 0)
  run(world, 0.1)
  hero:jump(4)
  run(world, 1.9)
  expect({ 10, 0, -2 }, 0.1, feetOf(hero))

  world = support.floored()
  hero = standing(world, 0, 0, 0)
  block(world, -2, 0, -2, -1, 3, 2, { type = "kinematic", velocity = { 2, 0, 0 } })
  run(world, 2)
  expect({ 3.3, 0, 0 }, 0.01, feetOf(hero))
end)

test.it("jumps up through a one-way platform, and drops back", function()
  local world = support.floored()
  local ledge = block(world, -2, 1.8, -2, 2, 2, 2, { oneWay = true })
  local hero = standing(world, 0, 0, 0)
  test.falsy(hero:drop())
  hero:jump(7)
  run(world, 2)
  test.truthy(hero:ground() == ledge and hero:drop())
  run(world, 1)
  expect({ 0, 0, 0 }, 1e-3, feetOf(hero))
end)

test.it("pushes a crate that is light enough, stands on one, and is knocked back", function()
  for mass, moves in pairs({ [1] = true, [40] = true, [400] = false }) do
    local world = support.floored()
    local crate = world:body({ position = { 2, 0.5, 0 }, box = 1, mass = mass })
    local hero = standing(world, 0, 0, 0)
    hero:walk(2, 0)
    run(world, 4)
    test.near(crate:position(), moves and 8.5 or 2, moves and 0.5 or 0.01, mass)
    test.near(crate:position() - hero:position(), 0.8, 0.05, mass)
    test.near(select(2, crate:toWorld(0, 1, 0)), 1.5, 2e-3, mass)
    hero:walk(0, 0)
    run(world, 1)
    hero:setPosition(crate:position() + 0.3, 3, 0.3)
    run(world, 3)
    test.near(select(2, feetOf(hero)), 1, 0.01, mass)
  end
  local world = support.floored()
  local hero = standing(world, 0, 0, 0)
  local boulder = world:body({ position = { -3, 1, 0 }, velocity = { 8, 0, 0 }, sphere = 1, mass = 2000 })
  run(world, 0.6)
  test.truthy(boulder:velocity() > 3 and hero:position() > boulder:position() + 1.2)
end)

test.it("sets off sensors", function()
  local world = support.floored()
  local coin = world:body({ type = "static", position = { 2, 1, 0 }, sphere = 0.3, sensor = true })
  local hero = standing(world, 0, 0, 0)
  hero:walk(4, 0)
  run(world, 1, function()
    for _, contact in ipairs(world:contacts()) do
      if contact.a == coin and contact.b == hero then
        coin:destroy()
      end
    end
  end)
  test.truthy(coin:isDestroyed())
  test.near(hero:position(), 4, 1e-6)
end)

test.it("moves in a world that is never stepped", function()
  local world = support.floored()
  block(world, 2, 0, -9, 3, 3, 9)
  local hero = world:character({ position = { 0, 2, 0 } })
  expect({ 1.7, -1.1, 1 }, 1e-3, hero:move(5, -5, 1))
  test.truthy(hero:isGrounded() and hero:isOnWall())
end)
