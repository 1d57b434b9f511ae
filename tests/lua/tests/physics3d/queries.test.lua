-- No world here is ever stepped.

local corsac = require("corsac")
local support = require("tests.support.physics3d")
local test = require("corsac.test")

local expect = support.expect

local function scene()
  local world = corsac.physics3d.new()
  return world, {
    floor = world:body({ type = "static", mesh = support.grid(20, 2), layer = "level" }),
    box = world:body({ position = { 0, 1, 0 }, box = 2 }),
    ball = world:body({ position = { 5, 1, 0 }, sphere = 1, layer = "balls" }),
    sensor = world:body({ type = "static", position = { -4, 1, 0 }, box = 1, sensor = true }),
  }
end

test.it("finds where a ray meets each kind of shape", function()
  local slant = math.sqrt(0.75)
  local cases = {
    { { box = 2 }, { -1, 0.5, 0, -1, 0, 0 } },
    { { hull = support.corners(2, 2, 2) }, { -1, 0.5, 0, -1, 0, 0 } },
    { { mesh = support.boxes({ -1, -1, -1, 1, 1, 1 }) }, { -1, 0.5, 0, -1, 0, 0 } },
    { { sphere = 1 }, { -slant, 0.5, 0, -slant, 0.5, 0 } },
    { { capsule = { 1, 4 } }, { -1, 0.5, 0, -1, 0, 0 } },
    { { cylinder = { 1, 2 } }, { -1, 0.5, 0, -1, 0, 0 } },
  }
  for _, case in ipairs(cases) do
    local world = corsac.physics3d.new()
    local body = world:body({ type = "static", shapes = { case[1] } })
    test.truthy(world:raycast(-5, 0.5, 0, 5, 0.5, 0) == body)
    expect(case[2], 1e-4, select(2, world:raycast({ -5, 0.5, 0 }, { 5, 0.5, 0 })))
    test.falsy(world:raycast(-5, 0.5, 0, -1.1, 0.5, 0))
    test.falsy(world:raycast(-5, 0.5, 1.01, 5, 0.5, 1.01))
    test.deepEqual(world:raycast(0, 0, 0, 5, 0, 0) == body, case[1].mesh ~= nil)
  end
end)

test.it("lets no ray through the edges of triangles", function()
  local world, bodies = scene()
  for x = 10, 18, 0.5 do
    test.truthy(world:raycast(x, 3, x, x, -3, x) == bodies.floor)
    test.truthy(world:raycast(x + 1, 3, 0.7, x - 1, -3, -0.7) == bodies.floor)
  end
end)

test.it("filters by layer, body, type and sensor", function()
  local world, bodies = scene()
  local function first(filter)
    return (world:raycast(-9, 1, 0, 9, 1, 0, filter))
  end
  test.truthy(first() == bodies.box and first({ sensors = true }) == bodies.sensor)
  test.truthy(first({ layers = "balls" }) == bodies.ball and first({ ignores = { "default" } }) == bodies.ball)
  test.truthy(first({ except = bodies.box }) == bodies.ball and not first({ except = { bodies.box, bodies.ball } }))
  test.falsy(first({ type = "static" }))
  local hits = world:raycastAll(9, 1, 0, -9, 1, 0)
  test.truthy(#hits == 2 and hits[1].body == bodies.ball and hits[2].body == bodies.box)
  expect({ 3, 8 }, 1e-6, hits[1].distance, hits[2].distance)
  bodies.box:setPosition(0, 30, 0)
  test.truthy(first() == bodies.ball and world:raycast(-9, 30, 0, 9, 30, 0) == bodies.box)
end)

test.it("casts a shape", function()
  local world, bodies = scene()
  test.truthy(world:shapecast({ sphere = 0.5 }, -9, 1, 0, 1, 1, 0) == bodies.box)
  expect({ -1, 1, 0, -1, 0, 0, 0.75 }, 1e-4, select(2, world:shapecast({ sphere = 0.5 }, -9, 1, 0, 1, 1, 0)))
  local diamond = { box = 1, angle = math.pi / 4, axis = { 0, 0, 1 } }
  test.near(select(8, world:shapecast(diamond, 12, 10, 0, 12, 0, 0)), 1 - math.sqrt(0.5) / 10, 1e-4)
  test.near(select(8, world:shapecast({ sphere = 0.5 }, 1.2, 1, 0, 0, 1, 0)), 0, 0)
  test.falsy(world:shapecast({ sphere = 0.5 }, 1.2, 1, 0, 3, 1, 0))
end)

test.it("finds overlaps and nearest points", function()
  local world, bodies = scene()
  local found = world:overlap({ box = { 6, 1, 1 } }, 2.5, 1, 0)
  test.truthy(#found == 2 and found[1] == bodies.box and found[2] == bodies.ball)
  test.deepEqual(#world:overlap({ sphere = 0.3 }, 4.05, 1.95, 0), 0)
  test.truthy(world:overlapPoint(0.9, 1.9, 0)[1] == bodies.box and #world:overlapPoint(1.1, 1, 0) == 0)
  test.truthy(world:nearest(2, 3, 0, 10) == bodies.box)
  expect({ 1, 2, 0, math.sqrt(0.5), math.sqrt(0.5), 0, math.sqrt(2) }, 1e-6,
    select(2, world:nearest(2, 3, 0, math.huge)))
  test.near(select(8, world:nearest(0, 1, 0, 1)), 0, 0)
  test.falsy(world:nearest(0, 50, 0, 10))
end)

test.it("agrees with itself on random pairs of shapes", function()
  local random = corsac.math.Random.new(5)
  local forms = {
    function() return { box = { 1, 2, 0.5 } } end,
    function() return { capsule = { 0.3, 2 } } end,
    function() return { cylinder = { 0.6, 1 } } end,
    function() return { hull = { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { -1, -1, -1 } } } end,
  }
  local function turned()
    local form = forms[random:integer(1, #forms)]()
    form.angle, form.axis = random:number(0, 6), { random:number(-1, 1), random:number(-1, 1), 1 }
    return form
  end
  for _ = 1, 300 do
    local world, moving = corsac.physics3d.new(), turned()
    world:body({ type = "static", shapes = { turned() } })
    local x, y, z = 4, random:number(-3, 3), random:number(-3, 3)
    local left = 1 - select(8, world:shapecast(moving, x, y, z, 0, 0, 0))
    test.deepEqual(#world:overlap(moving, x * (left + 0.001), y * (left + 0.001), z * (left + 0.001)), 0)
    test.deepEqual(#world:overlap(moving, x * (left - 0.001), y * (left - 0.001), z * (left - 0.001)), 1)
  end
end)
