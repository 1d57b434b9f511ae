local rigs = require("tests.support.rigs")
local shared = require("tests.support.shared")
local test = require("corsac.test")

local refuses = rigs.refuses

local function forAll(count, ...)
  local list, width = {}, select("#", ...)
  for i = 0, count * width - 1 do
    list[i + 1] = select(i % width + 1, ...)
  end
  return list
end

-- Squares that "right" moves by 2 along X, "up" by 2 along Y, and "far" by -100 along X, while "tilt" turns normals.
local function squares(nodes, clips, change)
  return rigs.model(nodes, clips, function(document, accessor)
    local mesh, targets = document.meshes[1], {}
    for i, offset in ipairs({ { 2, 0, 0 }, { 0, 2, 0 }, { -100, 0, 0 } }) do
      targets[i] = { POSITION = accessor("VEC3", forAll(4, unpack(offset))) }
    end
    targets[4] = { NORMAL = accessor("VEC3", forAll(4, 0.8, 0, -0.4)) }
    mesh.primitives[1].targets, mesh.extras = targets, { targetNames = { "right", "up", "far", "tilt" } }
    mesh.primitives[1].attributes.NORMAL = accessor("VEC3", forAll(4, 0, 0, 1))
    if change then
      change(document, accessor, mesh.primitives[1])
    end
  end)
end

-- The middle of the one square that is drawn.
local function expectAt(x, y, body)
  local red = rigs.render(type(body) == "function" and body or function(draw) draw:model(body) end)
  test.deepEqual({ red(x - 0.9, y - 0.9), red(x + 0.9, y + 0.9), red(x - 1.1, y), red(x, y + 1.1) }, { 255, 255, 0, 0 })
end

test.it("default weights, clips and the game's weights move a mesh, each over the last", function()
  local talk = { { 0, "weights", { 0, 0, 0, 0, -2, 2, 0, 0 } } }
  local model = squares({ { mesh = 0, weights = { 1, 0, 0, 0 } } }, { talk = talk })
  expectAt(2, 0, model)
  test.equal(model:bounds().max.x, 3)
  local pose = model:pose()
  pose:play("talk")
  pose:update(1)
  expectAt(-2, 2, pose)
  pose:setMorph("right", 0.5)
  pose:setMorph(2, -1)
  expectAt(1, -2, pose)
  test.equal(pose:triangles().positions[2], -3)
  pose:clearMorph("up")
  test.deepEqual({ pose:morph("right"), pose:morph("up") }, { 0.5, 1 })
  pose:clearMorph()
  pose:layer("more", { additive = true, weight = 0.5 }):play("talk")
  pose:update(0.5)
  test.equal(pose:morph("up"), 1.75)
end)

test.it("steps and splines move weights", function()
  local spline = { 9, 9, 9, 9, 1, 0, 0, 0, 3, 0, 0, 0, -2, 0, 0, 0, 5, 0, 0, 0, 9, 9, 9, 9 }
  local pose = squares({ { mesh = 0 } }, {
    step = { { 0, "weights", { 1, 0, 0, 0, 3, 0, 0, 0 }, interpolation = "STEP" } },
    curve = { { 0, "weights", spline, interpolation = "CUBICSPLINE" } },
  }):pose()
  for clip, weight in pairs({ step = 1, curve = 27 / 32 + 9 / 64 * 2 * 3 + 5 / 32 * 5 + 3 / 64 * 2 * 2 }) do
    pose:play(clip)
    pose:seek(0.5)
    test.near(pose:morph("right"), weight, 1e-6)
  end
end)

test.it("a name sets every mesh that has it, unless a node is given", function()
  local model = squares({ { name = "skin", mesh = 0 }, { name = "teeth", mesh = 0 }, { name = "bare" } })
  local pose = model:pose()
  test.deepEqual({ model:morphs(), model:morphs("bare") }, { { "right", "up", "far", "tilt" }, {} })
  pose:setMorph("up", 1)
  expectAt(0, 2, pose)
  pose:setMorph(2, 0.25, "teeth")
  test.deepEqual({ pose:morph("up", "skin"), pose:morph("up", "teeth") }, { 1, 0.25 })
  refuses('no morph target called "smile"; use "right"', pose.setMorph, pose, "smile", 1)
  refuses("no morph target 5; pass 1 to 4", pose.setMorph, pose, 5, 1, "skin")
  refuses('the node "bare" of', pose.setMorph, pose, "up", 1, "bare")
  refuses("weight is inf", pose.setMorph, pose, "up", math.huge)
end)

local function skinned(document, accessor, primitive)
  primitive.attributes.JOINTS_0 = accessor("VEC4", forAll(4, 0, 0, 0, 0), true)
  primitive.attributes.WEIGHTS_0 = accessor("VEC4", forAll(4, 1, 0, 0, 0))
  document.nodes[1].skin, document.skins = 0, { { joints = { 1 } } }
end

test.it("targets apply before the skin, bring a mesh into view, and are kept by fringes and batches", function()
  for _, change in ipairs({ false, skinned }) do
    local model = squares({ { name = "mesh", mesh = 0 }, { name = "joint" } }, nil, change)
    local pose = model:pose()
    pose:setRotation(change and "joint" or "mesh", math.pi / 2, 0, 0, 1)
    pose:setMorph("far", 1)
    expectAt(0, 0, function(draw) draw:model(pose, 0, 100, 0) end)
    test.near(pose:raycast({ 0, -100, 5 }, { 0, 0, -1 }).distance, 5, 1e-5)
    test.less(pose:bounds().min.y, -100.9)

    local batch = rigs.assets:batch()
    rigs.render(function(draw)
      draw:beginBatch(batch)
      draw:model(pose, 2, 100, 0)
      draw:endBatch()
    end)
    pose:clearMorph()
    expectAt(2, 0, function(draw)
      draw:model(pose, 50, 0, 0)
      draw:batch(batch)
    end)

    model:setFringes({ width = 0.8 })
    local _, still = rigs.render(function(draw) draw:model(pose) end)
    pose:setMorph("right", 1)
    test.truthy(still == select(2, rigs.render(function(draw) draw:model(pose, 0, -2, 0) end)))
  end
end)

test.it("a skin that its joints mirror keeps its front", function()
  local pose = squares({ { mesh = 0 }, { name = "joint" } }, nil, function(document, accessor, primitive)
    skinned(document, accessor, primitive)
    document.materials, primitive.material = { { doubleSided = false } }, 0
  end):pose()
  pose:setScale("joint", { -1, 1, 1 })
  pose:setMorph("far", 1)
  expectAt(2, 0, function(draw) draw:model(pose, -98, 0, 0) end)
end)

test.it("normals and shadows follow the targets", function()
  local pose = squares({ { mesh = 0 } }):pose()
  local wall = rigs.model({ { mesh = 0 } })
  local function lit(dir)
    return rigs.render(function(draw)
      draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = dir, shadows = { size = 256, distance = 20 } } } })
      draw:model(pose)
      draw:model(wall, 0, 0, -2, 4)
    end)
  end
  pose:setMorph("tilt", 1)
  test.near(lit({ 0, 0, -1 })(0, 0), 0.6 * 255, 3)
  pose:setMorph("up", 1)
  local red = lit({ -1, 0, -1 })
  test.equal(red(-2, 2), 0)
  test.greater(red(-2, 0), 150)
end)

test.it("each of many targets moves its own few vertices", function()
  local count = 50
  local pose = rigs.model({ { mesh = 0 } }, nil, function(document, accessor)
    -- Triangles out of sight, of which each target brings one to a place of its own.
    local positions, targets = {}, {}
    for i = 0, count - 1 do
      local offsets, offset = forAll(3 * count, 0, 0, 0), { i % 8 - 23.5, math.floor(i / 8) - 3.5, 0 }
      for k, number in ipairs({ 19.6, -0.3, 0, 20.4, -0.3, 0, 20, 0.5, 0 }) do
        positions[9 * i + k], offsets[9 * i + k] = number, offset[(k - 1) % 3 + 1]
      end
      targets[i + 1] = { POSITION = accessor("VEC3", offsets) }
    end
    document.meshes[1].primitives = { { attributes = { POSITION = accessor("VEC3", positions) }, targets = targets } }
  end):pose()
  for i = 0, count - 1 do
    pose:setMorph(i + 1, i % 3 == 0 and 0 or 1)
  end
  local red = rigs.render(function(draw) draw:model(pose) end)
  for i = 0, count - 1 do
    test.equal(red(i % 8 - 3.5, math.floor(i / 8) - 3.5), i % 3 == 0 and 0 or 255, i)
  end
end)

shared.it("the sample cube flattens and slants", function()
  local pose = rigs.assets:model(shared.path("gltf/AnimatedMorphCube/AnimatedMorphCube.gltf")):pose()
  local clip, seen = pose:model():clips()[1], {}
  pose:play(clip.name)
  for _ = 1, 40 do
    pose:update(clip.duration / 40)
    seen[1], seen[2] = math.max(seen[1] or 0, pose:morph(1)), math.max(seen[2] or 0, pose:morph(2))
    local red = rigs.render(function(draw)
      draw:rotate(math.pi / 2)
      draw:model(pose, 0, 0, 0, 3)
    end)
    for y = -3.375, 3.5, 0.75 do
      local hit = pose:raycast({ -5, y / 3, 2.125 / 3 }, { 1, 0, 0 })
      test.equal(red(2.125, y - 0.01) > 0, hit ~= nil)
    end
  end
  rigs.near(seen, { 1, 1 }, 0.05)
end)
