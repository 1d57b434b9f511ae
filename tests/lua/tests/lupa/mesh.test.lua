-- Meshes: their fields, updates, precision, tiles and room in the arena.

local ffi = require("ffi")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("lde-test")

-- Any other game is refused a tile over 126, and rows that do not divide the height.
require("lupa")

local black, white, red, green, blue = solids.black, solids.white, solids.red, solids.green, solids.blue
local box, quad, quadIndices = solids.box, solids.quad, solids.quadIndices
local draw, assets = picture.newDraw()

local function render(body)
  return picture.render(draw, body)
end

local function shown(mesh)
  return render(function() draw:mesh(mesh) end)
end

local function thirds(width, height, colors, options)
  return picture.texture(assets, width, height, function(x, y)
    local color = colors[math.floor(3 * y / height) + 1]
    return unpack(type(color) == "function" and color(x, y) or color)
  end, options)
end

local tileColors = { [0] = red, green, blue, { 0, 255, 255 }, { 255, 0, 255 }, solids.yellow }
thirds(16, 48, { red, green, blue }, { rows = 3 })
thirds(10, 30, { unpack(tileColors, 3) }, { rows = 2 })
thirds(4, 12, { { 40, 80, 120 }, { 255, 255, 255, 100 }, white }, { emission = 1, cutout = true })
thirds(16, 48, { black, function(x, y) return { 17 * x, 17 * (y - 16), 0 } end, white }, { rows = 3 })

test.it("a mesh copies its lists, and has counts, a stride and FFI arrays", function()
  local vertices, indices = quad(1, 2, 3, 4), { 0, 1, 2, 0, 2, 3 }
  local mesh = assets:mesh(vertices, indices)
  vertices[1], indices[2] = 50, 0
  test.match(mesh, { vertexCount = 4, indexCount = 6, stride = 8 })
  test.deepEqual({ mesh.vertices[0], mesh.vertices[8], mesh.vertices[31], mesh.indices[1] }, { 1, 4, 0, 1 })
  shown(mesh):expectAll(box(1, 2, 4, 6))
end)

test.it("a list of the wrong length is refused in lupa's words, and so are other strides", function()
  test.errors(function() assets:mesh({ 1, 2, 3 }) end, "lupa: mesh vertices must be 8 floats each; got 3")
  test.errors(function() assets:mesh(quad(0, 0, 1, 1), {}, 9) end, "lupa: mesh vertices must be 9 floats each; got 32")
  test.includes(test.errors(function() assets:mesh({ 1, 2, 3 }, {}, 3) end), "pass 8, or 9")
end)

test.it("update replaces the geometry, forgets the stride, and with {} empties the mesh", function()
  local mesh = solids.quadMesh(assets, 0, 0, 8, 8, { tile = 1 })
  shown(mesh):expectAll(box(0, 0, 8, 8, green))
  test.errors(
    function() mesh:update(quad(0, 0, 4, 4, { tile = 0 }), quadIndices) end,
    "lupa: mesh vertices must be 8 floats each; got 36"
  )
  shown(mesh):expectAll(box(0, 0, 8, 8, green), 0, "a failed update changes nothing")
  mesh:update(quad(10, 20, 30, 40), quadIndices)
  test.deepEqual({ mesh.stride, mesh.vertices[0] }, { 8, 10 })
  shown(mesh):expectAll(box(10, 20, 40, 60))
  mesh:update({})
  test.match(mesh, { vertexCount = 0, indexCount = 0 })
  shown(mesh):expectAll(black)
  test.equal(draw.instanceCount, 0)
end)

test.it("updateFromData copies from arrays and pointers", function()
  local mesh = assets:mesh({})
  local floats, ints = ffi.new("float[64]", quad(2, 2, 4, 4)), ffi.new("int32_t[9]", quadIndices)
  mesh:updateFromData(floats, 4, ints, 6)
  ffi.fill(floats, 256)
  shown(mesh):expectAll(box(2, 2, 6, 6))
  floats = ffi.new("float[36]", quad(0, 0, 3, 3, { tile = 2 }))
  mesh:updateFromData(ffi.cast("float*", floats), 4, ffi.cast("int32_t*", ints), 6, 9)
  test.match(mesh, { vertexCount = 4, indexCount = 6, stride = 9 })
  shown(mesh):expectAll(box(0, 0, 3, 3, blue))
  mesh:updateFromData(nil, 0, nil, 0)
  shown(mesh):expectAll(black)
end)

test.it("what was drawn before an update or a release keeps its geometry", function()
  local mesh = solids.quadMesh(assets, 0, 0, 8, 8)
  shown(mesh)
  render(function()
    draw:mesh(mesh)
    mesh:update(quad(8, 0, 8, 8), quadIndices)
    draw:mesh(mesh)
    draw:releaseMesh(mesh)
    mesh:update(quad(16, 0, 8, 8), quadIndices)
    draw:mesh(mesh)
    mesh:release()
  end):expectAll(box(0, 0, 24, 8))
end)

test.it("indices have 32 bits", function()
  local count = 70000
  local floats = ffi.new("float[?]", 8 * count)
  ffi.copy(floats + 8 * (count - 4), ffi.new("float[32]", quad(1, 1, 5, 5)), 128)
  local ints = ffi.new("int32_t[6]", count - 4, count - 3, count - 2, count - 4, count - 2, count - 1)
  local mesh = assets:mesh({})
  mesh:updateFromData(floats, count, ints, 6)
  shown(mesh):expectAll(box(1, 1, 6, 6))
end)

test.it("positions are steps of a power of two from the centre, so whole numbers stay whole far away", function()
  -- lupa's step is 1000 / 32767, which is two pixels here; about the centre it is 1/64, which is one.
  local wide = solids.quadMesh(assets, 10 / 64, 0, 1000, 1)
  render(function() draw:mesh(wide, 0, 0, 0, 64) end):expectAll(box(10, 0, 64, 64))
  local far = solids.quadMesh(assets, 100001, 100002, 3, 4)
  render(function() draw:mesh(far, -100000, -100000) end):expectAll(box(1, 2, 4, 6))
end)

test.it("a tile names a layer and a third of it, whatever the rows, selected texture and texture rect", function()
  local selected = solids.quarters(assets, 8, { emission = -1 })
  for tile = 0, 5 do
    for _, size in ipairs({ 64, 5, 1 }) do
      render(function()
        draw:setTexture(selected)
        draw:setTextureRect(0, 0, 0.1, 0.1)
        draw:mesh(solids.quadMesh(assets, 0, 0, size, size, { tile = tile + 0.5, uv = { 0, 0, 3, 3 } }))
      end):expectAll(box(0, 0, size, size, tileColors[tile]), 0, "tile " .. tile)
    end
  end
end)

test.it("a negative tile uses the selected texture, beside tiles in one mesh, and all are tinted", function()
  local vertices = quad(0, 0, 8, 8, { tile = -1 })
  for _, value in ipairs(quad(8, 0, 8, 8, { tile = 5 })) do
    table.insert(vertices, value)
  end
  local mesh = assets:mesh(vertices, { 0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7 }, 9)
  local shot = render(function()
    draw:setColor(0.2, 0.4, 0.6)
    draw:mesh(mesh)
    draw:setTexture(solids.quarters(assets, 8))
    draw:setTextureRect(0.5, 0, 1, 0.5)
    draw:mesh(mesh, 0, 8)
  end)
  shot:expect(4, 4, { 51, 102, 153 })
  shot:expect(4, 12, { 0, 102, 0 })
  shot:expect(12, 4, { 51, 102, 0 })
  shot:expect(12, 12, { 51, 102, 0 })
end)

test.it("a tile has its layer's emission and cutout", function()
  shown(solids.quadMesh(assets, 0, 0, 64, 64, { tile = 6 })):expectAll({ 80, 160, 240 }, 1)
  shown(solids.quadMesh(assets, 0, 0, 64, 64, { tile = 7 })):expectAll(black)
end)

test.it("the fraction of a tile's uv spans its band, less half a texel at each end", function()
  -- The band's texels run from 0 to 255 on both axes, so the colour is the fraction itself.
  shown(solids.quadMesh(assets, 0, 0, 64, 64, { tile = 10, uv = { -1, 5, 1, 7 } })):expectAll(function(x, y)
    return { 255 * ((x + 0.5) / 32 % 1), 255 * ((63.5 - y) / 32 % 1), 0 }
  end, 2)
end)

test.it("tiles may name a large texture, whose thirds stay apart", function()
  local fresh, own = picture.newDraw(64)
  for _, size in ipairs({ { 520, 3 }, { 600, 300 }, { 256, 768 }, { 1024, 1539 } }) do
    local third = size[1] * size[2] / 3
    local pixels = ("\255\0\0\255"):rep(third) .. ("\0\255\0\255"):rep(third) .. ("\0\0\255\255"):rep(third)
    local layer = own:texture(size[1], size[2], pixels, { rows = 3 }).layer
    for band = 0, 2 do
      local mesh = solids.quadMesh(own, 0, 0, 64, 64, { tile = 3 * layer + band, uv = { 0, -0.1, 1, 0.1 } })
      picture.render(fresh, function() fresh:mesh(mesh) end):expectAll(tileColors[band], 0, table.concat(size, "x"))
    end
  end
  fresh:release()
end)

test.it("a large texture keeps every texel as a tile, beside others and after an update", function()
  local fresh, own = picture.newDraw(16)
  local function stripes(x, y)
    return x % 2 * 255, y % 2 * 255, 0
  end
  local function expectTexels(texture, color)
    local uv = { 0, 0, 16 / texture.width, 48 / texture.height }
    local mesh = solids.quadMesh(own, 0, 0, 16, 16, { tile = 3 * texture.layer + 1, uv = uv })
    picture.render(fresh, function() fresh:mesh(mesh) end):expectAll(function(x, y)
      return { color(x, 15 - y) }
    end)
  end
  local first = picture.texture(own, 1030, 48, stripes, { filter = "nearest" })
  expectTexels(first, stripes)
  local second = picture.texture(own, 16, 1200, stripes, { filter = "nearest" })
  expectTexels(second, stripes)
  expectTexels(first, stripes)
  first:update(("\0\0\255\255"):rep(16 * 48), 0, 0, 16, 48)
  expectTexels(first, function() return 0, 0, 255 end)
  fresh:release()
end)

test.it("tiles are capped at 126, and may name a texture that is made later in the frame", function()
  local fresh, own = picture.newDraw(8)
  picture.render(fresh, function()
    fresh:mesh(solids.quadMesh(own, 0, 0, 8, 8, { tile = 500 }))
    for _ = 1, 42 do
      solids.plain(own, red)
    end
    own:texture(1, 3, "\0\255\0\255" .. ("\255\0\0\255"):rep(2))
  end):expectAll(green)
end)

test.it("a mesh takes room when first drawn, 16 bytes a vertex, and gives it back on releaseMesh", function()
  local fresh, own = picture.newDraw(8)
  local mesh = solids.quadMesh(own, 0, 0, 4, 4)
  local function frame()
    picture.render(fresh, function() fresh:mesh(mesh) end):expectAll(box(0, 0, 4, 4))
    return fresh:stats()
  end
  test.equal(fresh:stats().meshBytes, 0)
  test.equal(frame().meshBytes, 4 * 16 + 6 * 4)
  fresh:releaseMesh(mesh)
  test.equal(fresh:stats().meshBytes, 0)
  test.equal(frame().meshBytes, 4 * 16 + 6 * 4)
  fresh:reserveMeshSpace(40 * 2 ^ 20, 8 * 2 ^ 20)
  test.greaterEqual(frame().meshArenaBytes, 48 * 2 ^ 20)
  fresh:release()
end)

test.it("a full arena grows, and what it held still draws", function()
  local small, large = solids.quadMesh(assets, 0, 0, 4, 4), assets:mesh({})
  shown(small)
  local before, count = draw:stats().meshArenaBytes, 1100000
  large:updateFromData(ffi.new("float[?]", 8 * count), count, ffi.new("int32_t[3]"), 3)
  shown(large)
  test.greater(draw:stats().meshArenaBytes, before)
  shown(small):expectAll(box(0, 0, 4, 4))
end)

test.it("from inside a closed room made of meshes of unlike sizes, no sky shows where they meet", function()
  -- A tube in four lengths, of which the first and the last close in a point.
  local cuts, section, chunks = { -1, 0, 3.25, 15, 90 }, { { 0, 0 }, { 13, 0 }, { 13, 11.5 }, { 0, 11.5 } }, {}
  for i = 1, #cuts - 1 do
    local vertices, indices = {}, {}
    for side = 0, 3 do
      for _, corner in ipairs({ { i, side }, { i + 1, side }, { i + 1, side + 1 }, { i, side + 1 } }) do
        local at = (corner[1] == 1 or corner[1] == #cuts) and { 6, 6 } or section[corner[2] % 4 + 1]
        for _, value in ipairs({ cuts[corner[1]], at[1], at[2], 0, 1, 0, 0, 0 }) do
          table.insert(vertices, value)
        end
      end
      for _, index in ipairs(quadIndices) do
        table.insert(indices, 4 * side + index)
      end
    end
    chunks[i] = assets:mesh(vertices, indices)
  end
  for i = 1, 40 do
    render(function()
      local target = { cuts[2 + i % 3], 13 * (i * 0.37 % 1), 11.5 * (i % 2) }
      draw:setCamera({ position = { 4.3, 6.1, 7.7 }, target = target, fov = i % 4 < 2 and 1 or 0.01 })
      for _, chunk in ipairs(chunks) do
        draw:mesh(chunk)
      end
    end):expectAll(white)
  end
end)
