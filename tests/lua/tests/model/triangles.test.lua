local corsac = require("corsac")
local gltf = require("tests.support.gltf")
local test = require("corsac.test")

local assets = corsac.assets.new(corsac.draw.new(nil, { headless = true, width = 8, height = 8 }))

local function squares()
  return assets:model(gltf.write(function(accessor)
    local slide = { input = accessor("SCALAR", { 0, 1 }), output = accessor("VEC3", { 4000, 0, 0, 4000, 8, 0 }) }
    return {
      nodes = {
        { name = "far", mesh = 0, translation = { 4000, 0, 0 }, children = { 2 } },
        { name = "mirrored", mesh = 0, scale = { -1, 1, 1 } },
        { name = "small", mesh = 0, scale = { 2 ^ -20, 1, 1 } },
      },
      meshes = { { primitives = { gltf.square(accessor) } } },
      animations = {
        {
          name = "slide",
          samplers = { slide },
          channels = { { sampler = 0, target = { node = 0, path = "translation" } } },
        },
      },
    }
  end))
end

-- Twice the area that faces +Z.
local function facing(triangles)
  local p, indices, sum = triangles.positions, triangles.indices, 0
  for i = 1, #indices, 3 do
    local a, b, c = 3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]
    sum = sum + (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1])
  end
  return sum
end

test.it("a model gives the triangles of all its nodes, or of one and those below it", function()
  local model = squares()
  test.equal(#model:triangles().indices, 18)
  test.equal(#model:triangles("far").indices, 12)
  test.equal(#model:triangles(2).indices, 6)
  test.equal(model:triangles("small").positions[1], 4000 - 2 ^ -20)
  test.equal(facing(model:triangles("mirrored")), 8)
  test.includes(test.errors(function() model:triangles(4) end), "has no node 4; pass 1 to 3")
  test.includes(test.errors(function() model:triangles("near") end), 'no node called "near"')
end)

test.it("skinned triangles keep their front, whether the file or the game mirrors their joint", function()
  local pose = assets:model(gltf.write(function(accessor)
    local square = gltf.square(accessor)
    square.attributes.JOINTS_0 = accessor("VEC4", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, true)
    square.attributes.WEIGHTS_0 = accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
    local nodes = { { name = "joint", scale = { -1, 1, 1 } }, { mesh = 0, skin = 0 } }
    return { nodes = nodes, meshes = { { primitives = { square } } }, skins = { { joints = { 0 } } } }
  end)):pose()
  test.equal(facing(pose:triangles()), 8)
  pose:setScale("joint", { 1, -1, 1 })
  test.equal(facing(pose:triangles()), 8)
end)

test.it("a pose gives its triangles where they are now", function()
  local pose = squares():pose()
  pose:play("slide")
  pose:update(0.5)
  test.equal(pose:triangles("far").positions[2], 3)
end)

test.it("a mesh gives its triangles without its fringes, whatever its format", function()
  local mesh = assets:mesh({ 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0 }, { 0, 1, 2 })
  mesh:setFringes()
  local expected = { positions = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }, indices = { 0, 1, 2 } }
  test.deepEqual(mesh:triangles(), expected)
  local format = { { name = "heat" }, { name = "position", components = 2 } }
  test.deepEqual(assets:mesh({ 9, 0, 0, 9, 1, 0, 9, 0, 1 }, { 0, 1, 2 }, format):triangles(), expected)
end)
