-- Culling, grouping, draw:instances, ranges and vertex colours.

local Random = require("corsac.math").Random
local ffi = require("ffi")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local draw, assets = picture.newDraw(64)
local black, white, red, green = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }
-- A unit is a pixel, and the world's origin is the picture's.
local flat = { position = { 32, 32, 100 }, target = { 32, 32, 0 }, orthoHeight = 64 }

local render = picture.withCamera(draw)

test.it("an instance is culled just outside each plane of the frustum, and kept just inside", function()
  local camera = { position = { 0, 0, 0 }, target = { 0, 0, -1 }, fov = math.pi / 2, near = 2, far = 50 }
  -- A unit cube there touches the plane, and that way is out.
  for _, case in ipairs({
    { { 11, 0, -10 }, { 1, 0, 0 } },
    { { -11, 0, -10 }, { -1, 0, 0 } },
    { { 0, 11, -10 }, { 0, 1, 0 } },
    { { 0, -11, -10 }, { 0, -1, 0 } },
    { { 0, 0, -1.5 }, { 0, 0, 1 } },
    { { 0, 0, -50.5 }, { 0, 0, -1 } },
  }) do
    for step, visible in pairs({ [-0.05] = 1, [0.05] = 0 }) do
      render(camera, function() draw:cube(unpack(world.plus(case[1], case[2], step))) end)
      test.match(draw:stats(), { visibleInstances = visible, drawCalls = visible })
      test.equal(draw.instanceCount, 1)
    end
  end
end)

test.it("culling loses no pixel of turned, stretched, mirrored and off-centre meshes", function()
  local cube = assets:cube()
  local vertices, indices = {}, {}
  for i = 0, 8 * cube.vertexCount - 1 do
    vertices[i + 1] = cube.vertices[i] + (i % 8 == 0 and 3 or 0)
  end
  for i = 0, cube.indexCount - 1 do
    indices[i + 1] = cube.indices[i]
  end
  local mesh = assets:mesh(vertices, indices)
  local function scene(into)
    local random = Random.new(3)
    for _ = 1, 300 do
      into:resetModel()
      into:rotate(random:number(0, 6), random:normal(), random:normal(), random:normal())
      into:setColor(random:number(), random:number(), 1)
      into:mesh(mesh, 40 * random:normal(), 40 * random:normal(), 40 * random:normal(), 4 * random:normal(), 2, 1)
    end
  end
  local narrow = render({ position = { 0, 0, 300 }, orthoHeight = 32 }, function() scene(draw) end)
  test.less(draw:stats().visibleInstances, 100)
  local larger = picture.newDraw(512)
  local wide = picture.render(larger, function()
    larger:setCamera({ position = { 0, 0, 300 }, orthoHeight = 256 })
    scene(larger)
  end)
  test.lessEqual(narrow:count(function(_, _, b, _, x, y) return b ~= select(3, wide:at(x + 224, y + 224)) end), 2)
  test.greater(narrow:count(function(_, _, b) return b > 0 end), 400)
end)

test.it("each view culls for itself, by a mesh's bounds as they are now", function()
  local mesh = assets:mesh(world.rectangle(500, 0, 508, 8))
  local function shown()
    return render(flat, function()
      draw:mesh(mesh)
      draw:beginView()
      draw:setCamera({ position = { 1032, 32, 9 }, target = { 1032, 32, 0 }, orthoHeight = 64 })
      draw:mesh(mesh)
      draw:mesh(mesh, 1020, 20)
    end)
  end
  shown():expectAll(black)
  test.equal(draw:stats().visibleInstances, 0)
  mesh:update(world.rectangle(0, 0, 8, 8))
  test.equal(shown():count(function(r) return r > 0 end), 128)
  test.equal(draw:stats().visibleInstances, 2)
end)

test.it("4,096 opaque instances of 200 meshes and 8 textures, in any order, take a handful of draw calls", function()
  local random, meshes, textures, cells = Random.new(5), {}, {}, {}
  for i = 1, 200 do
    meshes[i] = i % 3 == 0 and assets:cube() or i % 3 == 1 and assets:sphere(8 + i % 5)
    meshes[i] = meshes[i] or assets:mesh(world.rectangle(-0.4, -0.4, 0.4, 0.4))
  end
  for i = 1, 8 do
    textures[i] = picture.texture(assets, 4, 4, function() return 255, 255, 30 * i end)
  end
  for i = 1, 4096 do
    cells[i] = i - 1
  end
  random:shuffle(cells)
  local function scene()
    for _, cell in ipairs(cells) do
      local x, y = cell % 64, math.floor(cell / 64)
      draw:setColor(x / 255, y / 255, 1)
      draw:setTexture(textures[cell % 7 + 1])
      draw:mesh(random:pick(meshes), x + 0.5, y + 0.5, 0, 0.5)
    end
  end
  render(flat, scene):expectAll(function(x, y)
    return { x, y, 30 * ((64 * y + x) % 7 + 1) }
  end, 1)
  test.equal(draw:stats().visibleInstances, 4096)
  test.lessEqual(draw:stats().drawCalls, 3)
  render(flat, function()
    draw:setLighting({ lights = { { dir = { 1, -1, -1 }, shadows = { size = 32 } } } })
    scene()
  end)
  test.lessEqual(draw:stats().drawCalls, 3 * 5)
end)

test.it("so do solids among opaque cards, planes, and meshes with large textures of their own", function()
  local random, card = Random.new(6), assets:mesh(world.rectangle(-0.4, -0.4, 0.4, 0.4))
  local leaves = picture.texture(assets, 4, 4, function() return 0, 255, 0 end)
  local large = {}
  for i = 1, 2 do
    large[i] = picture.texture(assets, 1030, 4, function() return 255, 0, 0 end)
  end
  render(flat, function()
    for _ = 1, 2000 do
      local x, y, z, kind = random:number(0, 64), random:number(0, 64), random:number(0, 9), random:integer(1, 5)
      draw:setTexture(kind == 3 and leaves or large[kind])
      if kind == 3 then
        draw:mesh(card, x, y, z)
      elseif kind == 4 then
        draw:plane(x, y, z)
      else
        draw:sphere(x, y, z, 0.5, 6)
      end
    end
  end)
  test.lessEqual(draw:stats().drawCalls, 8)
end)

test.it("grouping keeps blended shapes in order, and the later of two that coincide on top", function()
  local square, other = assets:mesh(world.rectangle(0, 0, 8, 8)), assets:mesh(world.rectangle(0, 0, 8, 8))
  local shown = render(flat, function()
    draw:setColor(1, 0, 0)
    draw:cube(4, 4, 0, 8)
    draw:setColor(0, 1, 0, 0.4)
    draw:sphere(4, 4, 20, 4)
    draw:sphere(20, 4, 20, 4)
    draw:setColor(1, 0, 0)
    draw:cube(20, 4, 0, 8)

    for i, mesh in ipairs({ square, other, square, other, square }) do
      draw:setColor(0, 0, i / 5)
      draw:mesh(mesh, 32, 0, 0)
    end
  end)
  test.truthy(select(2, shown:at(4, 4)) >= 102 and shown:at(4, 4) > 0, "the glass tints what was drawn behind it")
  test.equal(shown:at(20, 4), 0, "the glass hides what is drawn behind it later")
  shown:expect(36, 4, { 0, 0, 255 })
end)

test.it("a list that the workers share out gives the picture of the same shapes in short lists", function()
  local function mixed(length)
    local random = Random.new(9)
    return render(flat, function()
      for i = 1, 9000 do
        local x, y, kind = random:number(-20, 84), random:number(-20, 84), random:integer(1, 40)
        -- No two share a depth, and they do not come in its order.
        local z = i * 7919 % 9000 / 100
        draw:setColor(random:number(0, 1), random:number(0, 1), 1, kind == 1 and 0.5 or 1)
        draw:mesh(kind % 2 == 0 and assets:cube() or assets:sphere(4), x, y, z, 2, 2, 0.004)
        if i % length == 0 then
          draw:rect(-9, -9, 1, 1)
        end
      end
    end)
  end
  local long = mixed(9000)
  test.greater(long:count(function(_, _, b) return b > 0 end), 3000)
  test.equal(long:differences(mixed(100)), 0)
end)

test.it("copies that coincide keep their order through long runs of one mesh and stretches of several", function()
  local count, other = 12000, assets:sphere(4)
  for _, mesh in ipairs({ assets:cube(), assets:mesh(world.rectangle(-0.5, -0.5, 0.5, 0.5)) }) do
    local random, last, visible = Random.new(3), {}, 0
    local shown = render(flat, function()
      for i = 1, count do
        local x, y = random:integer(-8, 71), random:integer(0, 63)
        draw:setColor(i % 256 / 255, math.floor(i / 256) / 255, 1)
        draw:mesh(mesh, x + 0.5, y + 0.5, 0, 0.9)
        last[x .. " " .. y], visible = i, visible + (x >= 0 and x < 64 and 1 or 0)
        if i % 3500 == 100 then
          draw:mesh(other, 0, 0, 0, 0.01)
          visible = visible + 1
        end
      end
    end)
    shown:expectAll(function(x, y)
      local i = last[x .. " " .. y]
      return i and { i % 256, math.floor(i / 256), 255 } or black
    end)
    test.equal(draw:stats().visibleInstances, visible)
  end
end)

test.it("many solids cast the shadow that one does, even on what nearly touches their far side", function()
  for _, count in ipairs({ 1, 1000 }) do
    render(flat, function()
      local shadows = { cascades = 1, size = 128, normalBias = 0, bias = 0.01 }
      draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { 0, -0.6, -0.8 }, shadows = shadows } } })
      draw:rect(0, 0, 64, 64)
      for _ = 1, count do
        draw:cube(32, 40, 0, 30)
      end
    end):expect(32, 23, black, 0, count .. " cubes")
  end
end)

test.it("many solids look the same from inside, cut by the near plane, or mirrored", function()
  local function shown(count)
    return render({ position = { 0, 0, 0 }, target = { 0, 0, -1 }, near = 1 }, function()
      draw:setLighting({ lights = { { dir = { -1, -1, -1 } } } })
      draw:cube(0, 0, 0, 40)
      draw:sphere(0.5, 0.3, -1.1, 0.25)
      draw:mesh(assets:cube(), -2, -1, -6, -1, 1, 1)
      for _ = 1, count do
        draw:sphere(1, -1, -5, 0.5)
      end
    end)
  end
  local few = shown(1)
  test.equal(few:count(function(r) return r == 0 end), 0)
  test.equal(shown(30):differences(few), 0)
end)

test.it("draw:instances is draw:mesh for each, under the current colour and model matrix", function()
  local random, cube, count = Random.new(7), assets:cube(), 60
  local copies, turns = draw:newInstances(count), {}
  for i = 0, count - 1 do
    local copy, angle = copies[i], i % 4 == 0 and 0 or random:number(0, 6)
    local axis, length = world.unit({ random:normal(), random:normal(), random:normal() }), random:number(0.5, 3)
    copy.x, copy.y, copy.z = random:number(0, 50), random:number(0, 50), random:number(-20, 20)
    copy.sx, copy.sy, copy.sz = random:number(-8, 8), random:number(2, 8), random:number(2, 8)
    copy.qx, copy.qy, copy.qz = unpack(world.plus({ 0, 0, 0 }, axis, length * math.sin(angle / 2)))
    copy.qw = length * math.cos(angle / 2)
    copy.r, copy.g, copy.b, copy.a = random:integer(0, 255), random:integer(0, 255), 255, i % 9 == 0 and 128 or 255
    turns[i] = { angle, unpack(axis) }
    if i % 3 > 0 then
      copy.angle = i % 10 == 1 and 1e7 or random:number(-9, 9)
    end
    if i % 3 == 2 then
      local size = i % 5 == 0 and 1e-20 or 2
      copy.ax, copy.ay, copy.az = size * random:normal(), size * random:normal(), size * random:normal()
    end
  end
  local function shown(body)
    return render(flat, function()
      draw:setLighting({ lights = { { dir = { -1, -2, -3 } } } })
      draw:translate(2, 1, 0)
      draw:rotate(0.5, 1, 1, 0)
      body()
      test.deepEqual({ draw.instanceCount, draw.drawRecordCount }, { count, 1 })
    end)
  end
  local together = shown(function()
    draw:setColor(1, 1, 0.6)
    draw:instances(cube, copies, 20, 5, 6, 0)
    draw:instances(cube, copies + 20, count - 20, 5, 6, 0)
  end)
  local apart = shown(function()
    for i = 0, count - 1 do
      local copy = copies[i]
      draw:pushModel()
      draw:rotate(unpack(turns[i]))
      draw:rotate(copy.angle, copy.ax, copy.ay, copy.az)
      draw:setColor(copy.r / 255, copy.g / 255, 0.6, copy.a / 255)
      draw:mesh(cube, copy.x + 5, copy.y + 6, copy.z, copy.sx, copy.sy, copy.sz)
      draw:popModel()
    end
  end)
  test.lessEqual(together:differences(apart, 2), 2)
  test.greater(together:count(function(_, _, b) return b > 0 end), 800)
end)

test.it("a rotation shows the same whatever follows it, in a frame of few shapes or of many", function()
  local cube, random = assets:cube(), Random.new(2)
  local steps = {
    function() draw:scale(2) end,
    function() draw:scale(2, 1, 3) end,
    function() draw:translate(1, 2, 3) end,
    function() draw:rotate(1, 0, 0, 1) end,
    function() draw:pushModel() draw:translate(9, 9, 9) draw:popModel() end,
    function() end,
  }
  local function shown(count, afterRotate)
    random = Random.new(2)
    return render(flat, function()
      draw:setLighting({ lights = { { dir = { -1, -2, -3 } } } })
      for i = 1, count do
        draw:pushModel()
        draw:translate(i <= 48 and random:number(0, 64) or -99, random:number(0, 64), 0)
        draw:rotate(random:number(-9, 9), random:normal(), random:normal(), random:normal())
        afterRotate()
        steps[i % #steps + 1]()
        draw:mesh(cube, 0, 0, 0, 3, i % 4 == 0 and 5 or 3, 3)
        draw:popModel()
      end
    end)
  end
  for _, count in ipairs({ 48, 9000 }) do
    local atOnce = shown(count, function() draw:translate(0, 0, 0) end)
    test.lessEqual(shown(count, function() end):differences(atOnce, 2), 2)
    test.greater(atOnce:count(function(r) return r > 0 end), 500)
  end
end)

test.it("a mesh drawn again shows each change of texture, blend, range or shape since", function()
  local square = assets:mesh(world.rectangle(0, 0, 4, 4))
  local halves = picture.texture(assets, 2, 1, function(x) return 255 - 255 * x, 255 * x, 0 end, { filter = "nearest" })
  local shown = render(flat, function()
    draw:meshRange(square, 0, 3, 0, 8)
    draw:mesh(square, 0)
    draw:setTexture(halves)
    draw:setTextureRect(0, 0, 0.5, 1)
    draw:mesh(square, 8)
    draw:setTextureRect(0.5, 0, 1, 1)
    draw:mesh(square, 16)
    draw:setBlend("add")
    draw:mesh(square, 8)
    square:update(world.rectangle(0, 20, 4, 24))
    draw:mesh(square, 24)
  end)
  shown:expect(0, 3, white)
  shown:expect(3, 0, white)
  shown:expect(9, 1, { 255, 255, 0 })
  shown:expect(17, 1, green)
  shown:expect(25, 1, black)
  shown:expect(25, 21, green)
end)

test.it("100,000 instances are culled one by one, and drawn in one call", function()
  local copies, dot = draw:newInstances(100000), assets:mesh(world.rectangle(0.1, 0.1, 0.9, 0.9))
  for i = 0, 99999 do
    copies[i].x, copies[i].y, copies[i].r = i % 400 - 100, math.floor(i / 400) - 100, i % 251
  end
  render(flat, function() draw:instances(dot, copies, 100000) end):expectAll(function(x, y)
    return { (400 * (y + 100) + x + 100) % 251, 255, 255 }
  end)
  test.deepEqual({ draw:stats().visibleInstances, draw:stats().drawCalls }, { 4096, 1 })
end)

test.it("bad instances are an error that draws none of them", function()
  local cube, copies = assets:cube(), draw:newInstances(3)
  copies[2].sy = 0 / 0
  local many = draw:newInstances(20000)
  many[12345].angle, many[19999].x = 1 / 0, 0 / 0
  render(flat, function()
    for message, body in pairs({
      ["instance 2 (counting from 0): sy is NaN"] = function() draw:instances(cube, copies, 3, 9, 9) end,
      ["instance 12345 (counting from 0): angle is inf"] = function() draw:instances(cube, many, 20000) end,
      ["instances"] = function() draw:instances(cube, copies, 4) end,
      ["draw:newInstances"] = function() draw:instances(cube, ffi.new("float[99]"), 1) end,
      ["0 to 4194304"] = function() draw:instances(cube, copies, -1) end,
      ["mesh"] = function() draw:instances(copies, 1) end,
    }) do
      test.includes(test.errors(body), message)
    end
    draw:instances(cube, copies, 0)
    test.deepEqual({ draw.instanceCount, draw.drawRecordCount }, { 0, 0 })
  end):expectAll(black)
end)

-- 32 squares of two pixels, side by side.
local function strip()
  local vertices, indices = {}, {}
  for i = 0, 31 do
    local corners, order = world.rectangle(2 * i, 0, 2 * i + 2, 2)
    for _, value in ipairs(corners) do
      table.insert(vertices, value)
    end
    for _, index in ipairs(order) do
      table.insert(indices, 4 * i + index)
    end
  end
  return assets:mesh(vertices, indices)
end

test.it("meshRange draws just its indices, and many ranges share a draw call", function()
  local mesh = strip()
  render(flat, function()
    for row = 0, 31 do
      draw:meshRange(mesh, 6 * row, 6 * math.min(row % 4, 32 - row), 0, 2 * row, 0)
    end
  end):expectAll(function(x, y)
    local column, row = math.floor(x / 2), math.floor(y / 2)
    return column >= row and column < row + row % 4 and white or black
  end)
  test.equal(draw:stats().drawCalls, 1)
  for message, range in pairs({
    ["not among the mesh's 192"] = { 189, 6 },
    ["the first is 0"] = { -3, 3 },
    ["multiples of 3"] = { 1, 3 },
    ["count"] = { 0 },
  }) do
    test.includes(test.errors(function() draw:meshRange(mesh, unpack(range)) end), message)
  end
end)

test.it("vertex colours are interpolated, and multiply the tint and the texture", function()
  local mesh, plain = assets:mesh(world.rectangle(0, 0, 64, 32)), assets:mesh(world.rectangle(0, 32, 64, 64))
  mesh:setColors({ 0, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 0, 0, 1, 1 })
  render(flat, function()
    draw:setColor(1, 1, 0.6)
    draw:setTexture(picture.texture(assets, 1, 1, function() return 255, 255, 100 end))
    draw:mesh(mesh)
    draw:mesh(plain)
  end):expectAll(function(x, y)
    return y < 32 and { 255 * (x + 0.5) / 64, 255 * (31.5 - y) / 32, 60 } or { 255, 255, 60 }
  end, 1)
  test.equal(draw:stats().drawCalls, 1)
end)

test.it("vertex colours come as bytes too, blend by their alpha, and last until changed or updated", function()
  local mesh = assets:mesh(world.rectangle(0, 0, 8, 8))
  local shown = render(flat, function()
    for i, change in ipairs({
      function() mesh:setColors(("\255\0\0\255"):rep(4)) end,
      function() test.includes(test.errors(function() mesh:setColors({ 1, 1, 1 }) end), "for 4 vertices") end,
      function() mesh:setColors(ffi.new("uint8_t[16]", 102)) end,
      function() mesh:setColors(nil) end,
      function() mesh:setColors(("\0\255\0\255"):rep(4)) end,
      function() mesh:update(world.rectangle(0, 0, 8, 8)) end,
    }) do
      change()
      draw:mesh(mesh, 8 * i)
    end
  end)
  for i, color in ipairs({ red, red, { 41, 41, 41 }, white, green, white }) do
    shown:expect(8 * i + 4, 4, color, 1, "step " .. i)
  end
end)
