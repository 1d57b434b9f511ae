local Vec3 = require("corsac").math.Vec3
local rigs = require("tests.support.rigs")
local test = require("corsac.test")

local refuses = rigs.refuses

-- The distance to the nearest of the triangles, by trying each one's plane and edges.
local function nearest(triangles, origin, direction)
  local p, indices, best = triangles.positions, triangles.indices, nil
  local function corner(i)
    return Vec3.new(p[3 * indices[i] + 1], p[3 * indices[i] + 2], p[3 * indices[i] + 3]) - origin
  end
  for i = 1, #indices, 3 do
    local a, b, c = corner(i), corner(i + 1), corner(i + 2)
    local u, v, w = a:cross(b):dot(direction), b:cross(c):dot(direction), c:cross(a):dot(direction)
    local normal = (b - a):cross(c - a)
    local distance = a:dot(normal) / direction:dot(normal)
    if u * v > 0 and v * w > 0 and distance >= 0 then
      best = math.min(best or distance, distance)
    end
  end
  return best
end

local function compare(subject, rays)
  local triangles, box, hits = subject:triangles(), subject:bounds(), 0
  local function inBox(spread)
    local shares = Vec3.new(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5)
    return (box.min + box.max) / 2 + (box.max - box.min) * shares * spread
  end
  for i = 1, rays do
    local origin = inBox(({ 1, 5, 1000 })[i % 3 + 1])
    local direction = (inBox(0.6) - origin):normalized()
    local hit, expected = subject:raycast(origin, direction), nearest(triangles, origin, direction)
    test.equal(hit ~= nil, expected ~= nil, i)
    if hit then
      hits = hits + 1
      test.near(hit.distance, expected, 1e-4, i)
    end
  end
  test.greater(hits, rays / 8)
end

test.it("a hit has its distance, position, normal and node, from either side", function()
  local model = rigs.model({
    { name = "front", mesh = 0, translation = { 0, 0, 1 } },
    { name = "slope", mesh = 0, scale = { -4, 2, 0 }, rotation = { rigs.turn(math.pi / 4, 0, 1, 0) } },
  })
  local hit = model:raycast({ 0.5, 0, 5 }, { 0, 0, -9 })
  test.deepEqual({ hit.distance, hit.node, hit.position.z, hit.normal.z, hit.joint }, { 4, "front", 1, 1 })
  hit = model:raycast({ 2, 1.5, -5 }, { 0, 0, 1 })
  test.equal(hit.node, "slope")
  rigs.near(hit.position, { 2, 1.5, -2 })
  rigs.near(hit.normal, { -math.sqrt(0.5), 0, -math.sqrt(0.5) })
  test.falsy(model:raycast({ 0.5, 0, 5 }, { 0, 0, -1 }, 3.9))
  test.falsy(model:raycast({ 0.5, 0, 5 }, { 0, 0, 1 }, math.huge))
  test.equal(model:raycast({ 1, 1, 1e9 }, { 0, 0, -1 }).distance, 1e9 - 1)
  refuses("direction has no length", model.raycast, model, { 0, 0, 0 }, { 0, 0, 0 })
  refuses("distance is -1", model.raycast, model, { 0, 0, 0 }, { 0, 0, 1 }, -1)
  refuses("origin", model.raycast, model, { 0 / 0, 0, 0 }, { 0, 0, 1 })
end)

test.it("rays find what a search of every triangle finds, on a skinned and morphed figure", function()
  math.randomseed(3)
  local pose = rigs.figure():pose()
  compare(pose:model(), 30)
  pose:play("walk")
  pose:layer("arm"):play("wave")
  pose:setMorph("smile", 6)
  pose:place(1e6, 0, 3, 1, 2)
  for _ = 1, 2 do
    pose:update(0.3)
    compare(pose, 30)
  end
  local head = Vec3.new(pose:position("head"))
  test.match(pose:raycast(head + Vec3.new(0, 3, 0), { 0, -1, 0 }), { node = "body", joint = "head" })
end)

test.it("no ray slips through a large mesh, and its copies follow their nodes", function()
  math.randomseed(4)
  local side, positions = 70, {}
  for cell = 0, side * side - 1 do
    for _, corner in ipairs({ { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }) do
      local x, z = cell % side + corner[1], math.floor(cell / side) + corner[2]
      table.move({ x, (x * 7 + z * 3) % 5, z }, 1, 3, #positions + 1, positions)
    end
  end
  local pose = rigs.model({ { name = "a", mesh = 0 }, { name = "b", mesh = 0 } }, nil, function(document, accessor)
    document.meshes[1].primitives = { { attributes = { POSITION = accessor("VEC3", positions) } } }
  end):pose()
  pose:model():prepareRays()
  for x = 0, side, 0.5 do
    for z = 0, side, 3.5 do
      test.truthy(pose:raycast({ x, 9, z }, { 0, -1, 0 }))
    end
  end
  pose:setRotation("b", 1, 1, 0, 1)
  pose:setScale("b", { 1, -3, 0.5 })
  compare(pose, 12)
end)
