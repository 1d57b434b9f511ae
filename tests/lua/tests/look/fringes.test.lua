local command = require("tests.support.command")
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local it = test.it
local draw, assets = picture.newDraw(64)
local black = { 0, 0, 0 }
local front = { position = { 0, 0, 10 }, orthoHeight = 4 }

local render = picture.withCamera(draw)

local function shown(mesh, camera)
  return render(camera or front, function() draw:mesh(mesh) end)
end

local function area(image)
  return image:count(function(r, g, b) return r + g + b > 0 end)
end

-- It covers pixels 16 to 47.
local function square(options)
  local mesh = assets:mesh(world.rectangle(-1, -1, 1, 1))
  if options then
    mesh:setFringes(options)
  end
  return mesh
end

it("changes the silhouette, and has the very colour of its lit face", function()
  local function lit(mesh)
    return render(front, function()
      local palette = { middle = black, zenith = black, farAway = black, farSun = black, glow = black }
      draw:setSky(11, { distance = 1e6, palette = palette, clouds = 0 })
      draw:setColor(0.9, 0.6, 0.3)
      draw:mesh(mesh)
    end)
  end
  local plain, fringed = lit(square()), lit(square({ width = 0.5 }))
  local face, lengths, kinds = { plain:at(32, 32) }, {}, 0
  test.greater(face[1], 100)
  fringed:expectAll(function(x, y)
    local outside = math.max(math.abs(x - 31.5), math.abs(y - 31.5)) - 16
    return (outside < 1 or outside < 8 and fringed:at(x, y) > 2) and face or black
  end, 1)
  for column = 16, 47 do
    local length = fringed:count(function(r, _, _, _, x, y) return x == column and y > 47 and r > 2 end)
    kinds, lengths[length] = kinds + (lengths[length] and 0 or 1), true
  end
  test.greaterEqual(kinds, 4, "the profile is irregular")
  test.greater(fringed:differences(plain, 2), 350)
end)

it("takes the colours and texture of its edge, whichever is set first", function()
  local colors = { 1, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1, 0, 0, 1 }
  local early, late = square(), square({ width = 0.5 })
  early:setColors(colors)
  early:setFringes({ width = 0.5 })
  late:setColors(colors)
  shown(early):expect(15, 32, { 255, 0, 0 })
  shown(early):expect(48, 32, { 0, 255, 0 })
  test.equal(shown(late):differences(shown(early)), 0)
  local halves = picture.texture(assets, 2, 1, function(x) return 255 * x, 0, 255 end, { filter = "nearest" })
  local textured = render(front, function()
    draw:setTexture(halves)
    draw:mesh(square({ width = 0.5 }))
  end)
  textured:expect(15, 32, { 0, 0, 255 })
  textured:expect(48, 32, { 255, 0, 255 })
end)

it("has a range of indices of its own, after the mesh's", function()
  local mesh = square({ width = 0.5 })
  test.match(mesh, { vertexCount = 4, indexCount = 6, fringeIndexCount = 24 })
  local faces = render(front, function() draw:meshRange(mesh, 0, mesh.indexCount) end)
  local fringes = render(front, function() draw:meshRange(mesh, mesh.indexCount, mesh.fringeIndexCount) end)
  test.equal(faces:differences(shown(square())), 0)
  fringes:expect(32, 32, black)
  test.equal(area(faces) + area(fringes), area(shown(mesh)))
end)

it("goes on outer and sharp edges, once in a hollow, and not on smooth ones", function()
  local function edges(mesh, angle)
    mesh:setFringes({ angle = angle })
    return mesh.fringeIndexCount / 6
  end
  test.equal(edges(assets:cube()), 24)
  test.equal(edges(assets:cube(), 0), 24)
  test.equal(edges(assets:cube(), 1.6), 0)
  test.equal(edges(assets:sphere(24)), 0)
  test.greater(edges(assets:sphere(24), 0), 400)
  for fold, count in pairs({ [-1] = 6, [1] = 5, [0.1] = 4 }) do
    local vertices = {
      0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, fold, 0, 0, 1, 0, 0, 0, -1, fold, 0, 0, 1, 0, 0, 0,
    }
    test.equal(edges(assets:mesh(vertices, { 0, 1, 2, 1, 0, 3, 0, 0, 1 })), count)
  end
  test.equal(edges(assets:mesh({})), 0)
end)

it("paints a floor's edge over the wall that rises from it", function()
  local vertices, indices = world.rectangle(-1, 0, 1, 1)
  for _, value in ipairs({ -1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }) do
    table.insert(vertices, value)
  end
  local mesh = assets:mesh(vertices, { 4, 5, 6, unpack(indices) })
  mesh:setFringes({ width = 0.5 })
  local lit = render({ position = { 0, 5, 10 }, orthoHeight = 4 }, function()
    draw:setLighting({ ambient = { 0, 0, 1 }, lights = { { dir = { 0, -1, 0 }, color = { 1, 0, 0 } } } })
    draw:mesh(mesh)
  end)
  test.greater(lit:count(function(r, _, _, _, x, y) return r == 255 and y > 32 and math.abs(x - 32) < 15 end), 40)
  test.equal(lit:count(function(r, _, b, _, x, y) return r < b and y < 32 and math.abs(x - 32) < 12 end), 0)
end)

it("has one fringe on a ridge, from the face that is turned more to the camera", function()
  local cube = assets:cube()
  cube:setFringes({ width = 0.3 })
  for _, case in ipairs({ { { 3, 0, 6 }, 0 }, { { 6, 0, 3 }, 255 }, { { 5, 0, 5 }, 255 } }) do
    local ridge
    local lit = render({ position = case[1], orthoHeight = 2 }, function()
      draw:setLighting({ ambient = { 0, 0, 1 }, lights = { { dir = { -1, 0, 0 }, color = { 1, 0, 0 } } } })
      draw:mesh(cube)
      ridge = draw:project(0.5, 0, 0.5)
    end)
    local crossed = { [0] = 0, [255] = 0 }
    for y = 20, 43 do
      for x = 20, 43 do
        local red = lit:at(x, y)
        crossed[red] = crossed[red] + ((red == 255) == (x + 0.5 < ridge) and 1 or 0)
      end
    end
    test.greater(crossed[case[2]], 40)
    test.equal(crossed[255 - case[2]], 0)
  end
end)

it("shows none of a hidden face's colour, and casts no shadow", function()
  local cube = assets:cube()
  cube:setFringes({ width = 0.3 })
  local lit = render({ position = { 3, 4, 5 }, orthoHeight = 3 }, function()
    draw:setLighting({ ambient = { 0, 0, 1 }, lights = { { dir = { 1, 1, 1 }, color = { 1, 0, 0 } } } })
    draw:mesh(cube)
  end)
  test.equal(lit:count(function(r) return r > 0 end), 0)
  local function shadow(mesh)
    return render({ position = { 0, 3, 0 }, orthoHeight = 3 }, function()
      draw:setLighting({ lights = { { dir = { 0, -1, 0 }, shadows = { cascades = 1, distance = 4, size = 128 } } } })
      draw:plane(0, 0, 0, 9, 9)
      draw:mesh(mesh, 0, 5, 0)
    end)
  end
  test.less(shadow(cube):at(32, 32), 60)
  test.equal(shadow(cube):differences(shadow(assets:cube())), 0)
end)

it("shrinks away by its distance, scales with the mesh, and is not culled with its face", function()
  local mesh, last = square({ width = 0.5, distance = 100 }), math.huge
  for _, distance in ipairs({ 50, 75, 85, 100 }) do
    local now = area(shown(mesh, { position = { 0, 0, distance }, orthoHeight = 4 }))
    test.less(now, last)
    last = now
  end
  test.equal(last, 32 * 32)
  local large = render({ position = { 0, 0, 10 }, orthoHeight = 16 }, function() draw:mesh(mesh, 0, 0, 0, 4) end)
  test.equal(large:differences(shown(mesh)), 0)
  test.greater(area(render(front, function() draw:mesh(mesh, 3.05, 0, 0) end)), 20)
end)

it("works under a game's shader", function()
  local mesh, path = square({ width = 0.5 }), os.tmpname()
  command.write(path, "void vertex(inout Vertex v) { v.position.x += 0.25; }")
  local shader = assets:shader(path)
  os.remove(path)
  local moved = render(front, function()
    draw:setShader(shader)
    draw:mesh(mesh, -0.25, 0, 0)
    draw:clearShader()
  end)
  test.equal(moved:differences(shown(mesh)), 0)
end)

for _, skinned in ipairs({ false, true }) do
  it(("goes on a model in the model's units, whose %s is scaled"):format(skinned and "joint" or "node"), function()
    local model = assets:model(gltf.write(function(accessor)
      local attributes = { POSITION = accessor("VEC3", { -4, -4, 0, 4, -4, 0, 4, 4, 0, -4, -4, 0, 4, 4, 0, -4, 4, 0 }) }
      local joints, weights = {}, {}
      for i = 1, 24 do
        joints[i], weights[i] = 0, i % 4 == 1 and 1 or 0
      end
      if skinned then
        attributes.JOINTS_0, attributes.WEIGHTS_0 = accessor("VEC4", joints, true), accessor("VEC4", weights)
      end
      return {
        meshes = { { primitives = { { attributes = attributes } } } },
        nodes = { { mesh = 0, scale = { 0.25, 0.25, 0.25 }, skin = skinned and 0 or nil } },
        skins = skinned and { { joints = { 0 } } } or nil,
      }
    end))
    local function drawn()
      return render(front, function() draw:model(model:pose()) end)
    end
    model:setFringes({ width = 0.5 })
    test.near(area(drawn()), area(shown(square({ width = 0.5 }))), 8)
    test.includes(test.errors(function() model:setFringes({ width = -1 }) end), "model:setFringes: width is -1")
    local copy, fringed = model:copy(), drawn()
    model:clearFringes()
    test.equal(area(drawn()), 32 * 32)
    model:release()
    test.includes(test.errors(function() model:copy() end), "model:copy")
    test.equal(render(front, function() draw:model(copy:pose()) end):differences(fringed), 0, "a copy is its own")
  end)
end

it("is replaced, cleared and dropped, and what was drawn keeps what it had", function()
  local mesh, plain = square({ width = 0.2 }), shown(square())
  mesh:setFringes({ width = 0.5 })
  local wide = shown(square({ width = 0.5 }))
  test.greater(shown(square({ width = 0.5, seed = 1 })):differences(wide), 50)
  test.equal(render(front, function()
    draw:mesh(mesh)
    mesh:clearFringes()
  end):differences(wide), 0)
  test.equal(shown(mesh):differences(plain), 0)
  mesh:setFringes()
  mesh:update(world.rectangle(-1, -1, 1, 1))
  test.equal(mesh.fringeIndexCount, 0)
  test.equal(shown(mesh):differences(plain), 0)
end)

it("refuses bad options, and keeps the fringes it had", function()
  local mesh = square({})
  for text, options in pairs({
    ["width is 0"] = { width = 0 },
    ["width is nan"] = { width = math.abs(0 / 0) },
    ["stroke is -1"] = { stroke = -1 },
    ["angle is 30; pass an angle in radians"] = { angle = 30 },
    ["distance is 0"] = { distance = 0 },
    ['no option "size"'] = { size = 1 },
  }) do
    test.includes(test.errors(function() mesh:setFringes(options) end), text)
  end
  test.equal(shown(mesh):differences(shown(square({}))), 0)
  mesh:release()
  test.includes(test.errors(function() mesh:setFringes() end), "the mesh was released")
end)
