local corsac = require("corsac")
local picture = require("tests.support.picture")
local support = require("tests.support.physics2d")
local test = require("corsac.test")

local function scene()
  local world = corsac.physics2d.new({ meter = 2 })
  return world,
    world:body({ type = "static", box = 2, position = { 5, 0 }, layer = "wall" }),
    world:body({ circle = 1, position = { 10, 0 }, shapes = { { box = 1, offset = { 3, 0 } } } }),
    world:body({ type = "static", box = 1, position = { 2, 0 }, sensor = true })
end

test.it("a ray finds the first body that its filter lets through, in a world that was never stepped", function()
  local world, wall, ball, zone = scene()
  test.deepEqual({ world:raycast(0, 0, 16, 0) }, { wall, 4, 0, -1, 0, 0.25, 1 })
  test.truthy(world:raycast({ 0, 0 }, { 16, 0 }, { sensors = true }) == zone)
  local filters = { { ignores = "wall" }, { layers = { "default" } }, { except = wall }, { type = "dynamic" } }
  for _, filter in ipairs(filters) do
    test.truthy(world:raycast(0, 0, 16, 0, filter) == ball)
  end
  test.truthy(world:raycast(5, 0, 16, 0) == ball)
  test.equal(world:raycast(0, 0, 0, 0), nil)
  local all = world:raycastAll(16, 0, 0, 0)
  test.deepEqual({ #all, all[1].shape, all[1].distance, all[2].shape, all[3].body == wall }, { 3, 2, 2.5, 1, true })
  wall:setPosition(5, 9)
  test.truthy(world:raycast(0, 0, 16, 0) == ball)
end)

test.it("the first hit is the nearest of all", function()
  local world, random = support.weightless(), corsac.math.Random.new(3)
  local function place()
    return 100 * random:number(0, 1)
  end
  for _ = 1, 300 do
    world:body({ box = { 2, 1 }, angle = place(), position = { place(), place() } })
  end
  for _ = 1, 200 do
    local x1, y1, x2, y2 = place(), place(), place(), place()
    test.truthy(world:raycast(x1, y1, x2, y2) == (world:raycastAll(x1, y1, x2, y2)[1] or {}).body)
  end
end)

test.it("a ray from inside a concave polygon does not hit the seams of its pieces", function()
  local world = support.weightless()
  world:body({ polygon = { 0, 0, 4, 0, 4, 1, 1, 1, 1, 4, 0, 4 } })
  test.equal(world:raycast(0.5, 3, 0.5, -3), nil)
  test.equal(select(3, world:raycast(2, 3, 2, -3)), 1)
end)

test.it("a round polygon of any number of points is covered by its pieces", function()
  for _, count in ipairs({ 8, 9, 17, 50, 1000 }) do
    local world, points = support.weightless(), {}
    for i = 1, count do
      points[i] = { 10 * math.cos(2 * math.pi * i / count), 10 * math.sin(2 * math.pi * i / count) }
    end
    world:body({ hull = points })
    for angle = 0.01, 2 * math.pi, 0.1 do
      local x, y, inner = math.cos(angle), math.sin(angle), 9.999 * math.cos(math.pi / count)
      test.equal(#world:overlapPoint(inner * x, inner * y), 1)
      test.equal(#world:overlapPoint(1.4 * angle * x, 1.4 * angle * y), 1)
      test.equal(#world:overlapPoint(10.001 * x, 10.001 * y), 0)
    end
  end
end)

test.it("a shape cast stops at the surface, and can slide on from there", function()
  local world, wall = scene()
  local body, x, y, nx, _, fraction = world:shapecast({ circle = 1 }, 0, 0.5, 10, 0.5)
  test.deepEqual({ body == wall, x, y, nx }, { true, 4, 0.5, -1 })
  test.near(fraction, 0.3, 1e-9)
  test.equal(world:shapecast({ circle = 1 }, 3, 0.5, 3, 9), nil)
  test.near(select(6, world:shapecast({ box = 2, angle = math.pi / 4 }, 0, 0, 10, 0)), (4 - math.sqrt(2)) / 10, 1e-9)
  test.equal(select(6, world:shapecast({ capsule = { 0.5, 3 } }, 5, 0, 0, 0)), 0)
end)

test.it("overlaps and nearest points use the true shapes", function()
  local world, wall, ball = scene()
  test.equal(#world:overlap({ circle = 1 }, 6.8, 1.8), 0)
  local both = world:overlap({ box = { 3.1, 1 } }, { 7.5, 0 })
  test.truthy(#both == 2 and both[1] == wall and both[2] == ball and world:overlapPoint(13, 0)[1] == ball)
  test.deepEqual({ world:nearest(5, 4, math.huge) }, { wall, 5, 1, 0, 1, 3, 1 })
  test.equal(select(6, world:nearest(5, 0.75, 0)), -0.25)
  test.equal(world:nearest(5, 4, 2.9), nil)
end)

test.it("sprites, instances and the debug view show bodies where they are", function()
  local draw, assets = picture.newDraw(32)
  local image = picture.texture(assets, 2, 2, function() return 255, 255, 255 end):setOrigin(0, 0)
  local world = corsac.physics2d.new({ meter = 8 })
  world:body({ type = "static", box = 4, position = { 28, 28 } })
  local body = world:body({ box = { 16, 4 }, offset = { 4, 0 }, position = { 8, 8 }, angle = math.pi / 2 })
  local function covered(x, y)
    return x >= 6 and x < 10 and y >= 4 and y < 20 and { 255, 255, 255 } or { 0, 0, 0 }
  end
  picture.render(draw, function() body:draw(draw, image) end):expectAll(covered, 2)
  picture.render(draw, function() world:drawBodies(draw, image) end):expectAll(covered, 2)
  picture.render(draw, function()
    draw:push2D()
    body:place(draw)
    draw:rect(-4, -2, 16, 4)
    draw:pop2D()
  end):expectAll(covered, 2)
  local debug = picture.render(draw, function()
    world:draw(draw)
    draw:rect(20, 0, 2, 2)
  end)
  test.truthy(debug:at(8, 12) > 30 and debug:at(28, 28) > 10)
  debug:expect(16, 12, { 0, 0, 0 })
  debug:expect(21, 1, { 255, 255, 255 })

  world:body({ circle = 1, position = { 11, 8 } })
  local instances, count, x, y = world:instances()
  test.deepEqual({ count, x, y, instances[1].x, instances[1].sx, instances[0].az }, { 2, 8, 8, 3, 1, 1 })
  test.near(instances[0].angle, math.pi / 2, 1e-6)
end)
