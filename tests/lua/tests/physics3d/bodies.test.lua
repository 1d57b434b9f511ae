local corsac = require("corsac")
local picture = require("tests.support.picture")
local support = require("tests.support.physics3d")
local test = require("corsac.test")

local expect, run = support.expect, support.run

local function heightOf(body)
  return (select(2, body:position()))
end

test.it("rests every shape on every kind of floor", function()
  local floors = {
    { position = { 0, -1, 0 }, box = { 40, 2, 40 } },
    { position = { 0, -1, 0 }, hull = support.corners(40, 2, 40) },
    { position = { 0, -1, 0 }, cylinder = { 20, 2 } },
    { mesh = support.grid(12, 0.75) },
    { mesh = support.grid(1000, 2000) },
  }
  for _, floor in ipairs(floors) do
    local world = corsac.physics3d.new()
    floor.type = "static"
    world:body(floor)
    local lying = { 0, 0, 1 }
    local forms = {
      { box = 1 }, { sphere = 0.5 }, { hull = support.corners(1, 1, 1) }, { cylinder = { 0.7, 1 } },
      { capsule = { 0.5, 2 }, angle = math.pi / 2, axis = lying },
      { mesh = support.boxes({ -0.5, -0.5, -0.5, 1, 0.5, 1 }) },
    }
    local bodies = {}
    for i, form in ipairs(forms) do
      bodies[i] = world:body({
        position = { 3 * i - 10, 2, 0.1 }, angle = 0.2, axis = { 1, 3, 1 }, shapes = { form }, angularDamping = 2,
      })
    end
    run(world, 6)
    for i, body in ipairs(bodies) do
      test.near(heightOf(body), 0.5, 3e-3, "shape " .. i)
      test.falsy(body:isAwake(), "shape " .. i)
    end
  end
end)

test.it("slides and rolls over the seams of triangles and of tiles without a bump", function()
  for _, isTiled in ipairs({ false, true }) do
    local world = corsac.physics3d.new()
    if isTiled then
      for x = -12, 12 do
        for z = -12, 12 do
          world:body({ type = "static", position = { x, -0.5, z }, box = 1 })
        end
      end
    else
      world:body({ type = "static", mesh = support.grid(12, 0.5) })
    end
    local bodies = {}
    local forms = { { box = 1 }, { sphere = 0.5 }, { hull = support.corners(1, 1, 1) }, { cylinder = { 0.5, 1 } } }
    for i, form in ipairs(forms) do
      bodies[i] = world:body({
        position = { -10, 0.5, 3 * i - 11 }, velocity = { 7, 0, 1 }, friction = 0, shapes = { form },
      })
    end
    run(world, 2.5, function()
      for _, body in ipairs(bodies) do
        expect({ 7, 0, 1 }, 0.01, body:velocity())
      end
    end)
  end
end)

test.it("keeps the hollow of a dynamic mesh", function()
  local world = support.floored()
  local cup = support.boxes({ -1, 0, -1, 1, 0.2, 1 }, { -1, 0.2, -1, -0.8, 2, 1 }, { 0.8, 0.2, -1, 1, 2, 1 },
    { -0.8, 0.2, -1, 0.8, 2, -0.8 }, { -0.8, 0.2, 0.8, 0.8, 2, 1 })
  local holder = world:body({ position = { 0, 1, 0 }, mesh = cup })
  local ball = world:body({ position = { 0, 5, 0 }, sphere = 0.4 })
  run(world, 4)
  test.near(heightOf(holder), 0, 0.01)
  test.near(heightOf(ball), 0.6, 0.1)
end)

test.it("makes shapes of meshes and voxel models", function()
  local world = support.floored()
  local _, assets = picture.newDraw(4)
  local mesh = assets:cube()
  expect({ -1, -1.5, -2, 1, 1.5, 2 }, 1e-6, world:body({ hull = mesh, scale = { 2, 3, 4 } }):bounds())
  -- Two layers of two voxels, with one of the upper ones left out.
  local solid, empty = "\255\255\255\255", "\0\0\0\0"
  local step = corsac.voxel.fromSheet(4, 1, solid:rep(3) .. empty, { layers = 2 })
  local body = world:body({ position = { 9, 1, 0 }, mesh = step, scale = 0.5 })
  test.near(body:mass(), 3 / 8, 1e-9)
  local function topAt(x)
    return (select(3, world:raycast(x, 9, 0, x, 0, 0)))
  end
  test.near(topAt(8.75) + topAt(9.25), 3.5, 1e-9)
end)

test.it("carries and pushes with a kinematic body", function()
  local world = corsac.physics3d.new()
  local lift = world:body({ type = "kinematic", box = { 4, 1, 4 } })
  local crate = world:body({ position = { 0, 1, 0 }, box = 1 })
  run(world, 1)
  test.falsy(crate:isAwake())
  run(world, 4, function(step)
    lift:moveTo(2 - 2 * math.cos(step / 240 * math.pi), 1 - math.cos(step / 240 * math.pi), 0)
    lift:turnTo((1 - math.cos(step / 240 * math.pi)) / 2)
  end)
  run(world, 1)
  expect({ 4, 2, 0 }, 1e-9, lift:position())
  expect({ 0, math.sin(0.5), 0, math.cos(0.5) }, 1e-7, lift:quaternion())
  expect({ 4, 3, 0 }, 0.02, crate:position())
  test.falsy(lift:isAwake())
end)

test.it("wakes what has lost its support", function()
  local changes = {
    function(floor) floor:destroy() end,
    function(floor) floor:setPosition(0, -50, 0) end,
    function(floor) floor:setEnabled(false) end,
    function(floor) floor:setType("dynamic") end,
    function(floor) floor:setLayer("ghost") end,
    function(_, world) world:setCollides("default", "crates", false) end,
  }
  for i, change in ipairs(changes) do
    local world, floor = support.floored()
    world:body({ position = { 0, 0.5, 0 }, box = 1, layer = "crates", ignores = "ghost" })
    local top = world:body({ position = { 0, 1.5, 0 }, box = 1, layer = "crates", ignores = "ghost" })
    run(world, 2)
    test.falsy(top:isAwake())
    change(floor, world)
    run(world, 1)
    test.near(heightOf(top), -3.6, 0.2, "change " .. i)
  end
end)

test.it("lands on a one-way platform only from above", function()
  local world = support.floored()
  world:body({ type = "static", position = { 0, 2, 0 }, box = { 4, 0.2, 4 }, oneWay = true })
  local crate = world:body({ position = { 0, 0.5, 0 }, velocity = { 0, 9, 0 }, box = 1 })
  run(world, 3)
  test.near(heightOf(crate), 2.6, 0.01)
end)

test.it("lists the beginning and the end of a contact once", function()
  local world, floor = support.floored()
  local ball = world:body({ position = { 1, 2.3, 0 }, sphere = 0.5, mass = 2 })
  local seen = {}
  local function note()
    for _, contact in ipairs(world:contacts()) do
      table.insert(seen, contact)
    end
  end
  run(world, 3, note)
  test.deepEqual(#seen, 1)
  local contact = seen[1]
  test.truthy(contact.phase == "begin" and contact.a == ball and contact.b == floor and not contact.sensor)
  expect({ 1, 0, 0, 0, -1, 0 }, 1e-6, contact.x, contact.y, contact.z, contact.nx, contact.ny, contact.nz)
  test.near(contact.speed, 6, 0.2)
  test.near(contact.impulse, 12, 2.5)
  test.truthy(floor:touching()[1] == ball)
  ball.name = "ball"
  ball:destroy()
  run(world, 1, note)
  test.truthy(#seen == 2 and seen[2].phase == "end" and seen[2].a.name == "ball" and seen[2].a:isDestroyed())
end)

test.it("reports what enters a sensor, and stops nothing", function()
  local world = support.weightless()
  local gate = world:body({
    type = "static", shapes = { { box = 1, offset = { 0, 9, 0 } }, { sphere = 1, sensor = true } },
  })
  for _, kind in ipairs({ "dynamic", "kinematic" }) do
    local body = world:body({ type = kind, position = { -3, 0, 0 }, velocity = { 3, 0, 0 }, box = 1 })
    local seen = {}
    run(world, 2, function(step)
      for _, contact in ipairs(world:contacts()) do
        test.truthy(contact.a == gate and contact.b == body and contact.sensor and contact.shapeA == 2)
        seen[contact.phase] = step / 60
      end
      test.truthy(step ~= 60 or gate:touching()[1] == body)
    end)
    expect({ 0.5, 1.5, 3 }, 0.04, seen.begin, seen["end"], body:position())
    body:destroy()
  end
end)

test.it("draws between the last two steps", function()
  local world = support.weightless()
  local body = world:body({ position = { 2e6, 0, 0 }, velocity = { 60, 0, 0 }, sphere = 9 })
  world:step(2.25 / 60)
  test.near(body:position(), 2e6 + 2, 1e-6)
  test.near(body:drawPosition(), 2e6 + 1.25, 1e-6)
  world:body({ type = "static", box = 1 })
  local instances, count, x = world:instances()
  test.deepEqual(count, 1)
  test.near(x + instances[0].x, 2e6 + 1.25, 1e-4)
  body:setPosition(5, 50, 0)
  test.near(body:drawPosition(), 5, 0)
end)

test.it("reads bodies and casts rays without making garbage", function()
  local world = support.floored()
  local body, filter = world:body({ box = 1 }), { layers = "default" }
  local function read()
    for _ = 1, 2000 do
      body:position()
      body:drawQuaternion()
      body:velocity()
      world:raycast(0, 9, 0, 0, -9, 0, filter)
    end
  end
  read()
  read()
  collectgarbage("stop")
  local before = collectgarbage("count")
  read()
  local made = collectgarbage("count") - before
  collectgarbage("restart")
  test.near(made, 0, 16)
end)

test.it("leaves a body that was made asleep until something disturbs it", function()
  local world = support.floored()
  local leaning = world:body({ position = { 0, 0.69, 0 }, box = 1, angle = 0.6, axis = { 0, 0, 1 }, awake = false })
  run(world, 1)
  test.near(heightOf(leaning), 0.69, 0)
  world:body({ position = { 0, 3, 0 }, sphere = 0.2 })
  run(world, 3)
  test.near(heightOf(leaning), 0.5, 2e-3)
end)
