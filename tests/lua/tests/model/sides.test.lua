-- Which sides of a model's faces are drawn, and how each is lit.

local command = require("tests.support.command")
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(32, 32)
local lit, dark, absent = { 255, 255, 255 }, { 0, 0, 0 }, { 0, 0, 255 }

-- From the side z of the origin, over blue, with a light from the side `lightZ` or else from behind the camera.
local function view(z, body, lightZ)
  return picture.render(draw, function()
    draw:setClearColor(0, 0, 1)
    draw:setCamera({ position = { 0, 0, 10 * z }, orthoHeight = 8 })
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { 0, 0, -(lightZ or z) } } } })
    body()
  end)
end

-- A square that faces +Z. With `skinned`, `node` is its joint.
local function square(material, node, skinned)
  return assets:model(gltf.write(function(accessor)
    local primitive = gltf.square(accessor)
    primitive.material = 0
    node = node or { name = "square" }
    local document = { nodes = { node }, meshes = { { primitives = { primitive } } }, materials = { material } }
    if skinned then
      primitive.attributes.JOINTS_0 = accessor("VEC4", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, true)
      primitive.attributes.WEIGHTS_0 = accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
      document.nodes[2], document.skins = { mesh = 0, skin = 0 }, { { joints = { 0 } } }
    else
      node.mesh = 0
    end
    return document
  end))
end

-- Each draws a square that faces +Z.
local placings = {
  ["as it is"] = function(material)
    local model = square(material)
    return function()
      draw:model(model)
    end
  end,
  ["under a mirrored node"] = function(material)
    local model = square(material, { scale = { -1, 1, 1 } })
    return function()
      draw:model(model)
    end
  end,
  ["on a mirrored joint"] = function(material)
    local model = square(material, { scale = { 1, -1, 1 } }, true)
    return function()
      draw:model(model)
    end
  end,
  ["mirrored by the game"] = function(material)
    local model = square(material)
    return function()
      draw:scale(-1, 1, 1)
      draw:model(model)
    end
  end,
  ["mirrored twice"] = function(material)
    local model = square(material, { scale = { -1, 1, 1 } })
    return function()
      draw:scale(1, -1, 1)
      draw:model(model)
    end
  end,
}

for name, place in pairs(placings) do
  test.it("a single-sided face has no back, " .. name, function()
    local body = place({ doubleSided = false })
    view(1, body):expect(16, 16, lit)
    view(-1, body):expect(16, 16, absent)
  end)

  test.it("each side of a double-sided face is lit from that side, " .. name, function()
    local body = place({ doubleSided = true })
    for _, z in ipairs({ 1, -1 }) do
      view(z, body):expect(16, 16, lit)
      view(z, body, -z):expect(16, 16, dark)
    end
  end)
end

test.it("sides are told apart in a mirrored picture", function()
  local mat4 = require("corsac.math").mat4
  for _, case in ipairs({ { false, 1, lit }, { false, -1, absent }, { true, 1, lit }, { true, -1, lit } }) do
    local model, z = square({ doubleSided = case[1] }), case[2]
    view(z, function()
      local eye = mat4.lookAt({ 0, 0, 10 * z }, { 0, 0, 0 }, { 0, 1, 0 })
      draw:setViewProjection(mat4.scale(-1, 1, 1) * mat4.ortho(-4, 4, -4, 4, 1, 20) * eye)
      draw:model(model)
    end):expect(16, 16, case[3])
  end
end)

test.it("single-sided and double-sided models share a frame", function()
  local single, double = square({ doubleSided = false }), square({ doubleSided = true })
  local seen = view(-1, function()
    draw:model(single, 0, 2.5, 0)
    draw:model(double)
    draw:model(single, 0, -2.5, 0)
    draw:cube(2.5, 0, 0)
  end)
  seen:expect(16, 26, absent)
  seen:expect(16, 16, lit)
  seen:expect(16, 6, absent)
  seen:expect(6, 16, lit)
end)

test.it("the game's own culling decides for a model too", function()
  local model = square({ doubleSided = false })
  local function body()
    draw:setCull("front")
    draw:model(model)
    draw:setCull("none")
  end
  view(1, body):expect(16, 16, absent)
  view(-1, body, 1):expect(16, 16, lit)
end)

-- A tilted square whose sides are given by `faces`, and to its right a plain one.
local function twinned(faces)
  local corners = "v -1 -1 0.013\nv 1 -1 0.02\nv 1 1 -0.01\nv -1 1 -0.017\n"
  return command.folder({
    ["m.obj"] = "mtllib m.mtl\n" .. corners:rep(2) .. "v 2 -1 0\nv 4 -1 0\nv 3 2 0\nvn 0 0 1\nvn 0 0 -1\n" .. faces
      .. "\nusemtl white\nf 9 10 11\n",
    ["m.mtl"] = "newmtl white\nKd 1 1 1\nnewmtl back\nKd 1 1 1\n",
  }) .. "/m.obj"
end

for name, faces in pairs({
  ["with the same corners"] = "f 1//1 2//1 3//1 4//1\nf 4//2 3//2 2//2 1//2",
  ["with corners and a material of their own"] = "f 1//1 2//1 3//1 4//1\nusemtl back\nf 8//2 7//2 6//2 5//2",
  ["cut along different diagonals"] = "f 1 2 3\nf 1 3 4\nf 4 2 1\nf 4 3 2",
  ["in one smoothing group"] = "s 1\nf 1 2 3 4\nf 4 3 2 1",
}) do
  test.it("twin faces of an OBJ each show their own side, " .. name, function()
    local path = twinned(faces)
    for _, load in ipairs({ "model", "obj" }) do
      for _, z in ipairs({ 1, -1 }) do
        local seen = view(z, function()
          draw[load == "obj" and "mesh" or "model"](draw, assets[load](assets, path), 0, 0, 0)
        end)
        seen:expectAll(function(x, y)
          return math.abs(x - 15.5) < 4 and math.abs(y - 15.5) < 4 and lit or nil
        end, 1, load)
        test.equal(select(3, seen:at(16 + 12 * z, 16)) == select(1, seen:at(16 + 12 * z, 16)), true, "the plain face")
      end
    end
  end)
end

test.it("the back of an OBJ's face is lit from behind, unless its winding contradicts its normals", function()
  local function model(face)
    local text = "v -2 -2 0\nv 2 -2 0\nv 0 2 0\nvn 0 0 1\n" .. face
    local loaded = assets:model(command.folder({ ["m.obj"] = text }) .. "/m.obj")
    return function()
      draw:model(loaded)
    end
  end
  view(-1, model("f 1//1 2//1 3//1")):expect(16, 16, lit)
  view(1, model("f 3//1 2//1 1//1")):expect(16, 16, lit)
end)

-- A box whose faces look outwards, or inwards if `size` is negative.
local function box(accessor, size, material)
  local cube, positions = assets:cube():triangles(), {}
  for _, index in ipairs(cube.indices) do
    for axis = 1, 3 do
      table.insert(positions, size * cube.positions[3 * index + axis])
    end
  end
  return { attributes = { POSITION = accessor("VEC3", positions) }, material = material }
end

local function boxes(inner, outer)
  return assets:model(gltf.write(function(accessor)
    return {
      nodes = { { mesh = 0 } },
      meshes = { { primitives = { box(accessor, inner, 0), box(accessor, -outer, 1) } } },
      materials = { { doubleSided = true }, { pbrMetallicRoughness = { baseColorFactor = { 1, 0, 0, 1 } } } },
    }
  end))
end

for kind, light in pairs({
  sun = { dir = { 0, 0, -1 }, shadows = { size = 256, distance = 20 } },
  lamp = { pos = { 0, 0, 6 }, radius = 10000, shadows = { size = 256, clearance = 0.1 } },
}) do
  local function under(body)
    return view(1, function()
      draw:setLighting({ ambient = dark, lights = { light } })
      body()
    end)
  end

  test.it("a toon outline does not shade its model under a " .. kind, function()
    local model = boxes(2, 3)
    for _, mirror in ipairs({ 1, -1 }) do
      local seen = under(function()
        draw:scale(mirror, 1, 1)
        draw:model(model)
        draw:cube(0, 0, -8, 8)
      end)
      seen:expect(16, 16, lit, 2)
      test.equal(select(2, seen:at(21, 16)), 0, "the outline")
    end
  end)

  test.it("a room and a single-sided sheet cast shadows from behind under a " .. kind, function()
    under(function() draw:model(boxes(1, 6)) end):expect(16, 16, dark)
    under(function()
      draw:model(square({ doubleSided = false }, { rotation = { 0, 1, 0, 0 } }))
      draw:cube(0, 0, -8, 8)
    end):expect(16, 16, dark)
  end)
end
