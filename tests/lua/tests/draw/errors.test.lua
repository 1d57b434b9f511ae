-- Bad input to `draw` and `assets`: each is an error at the game's line, with a remedy, and changes nothing.

local command = require("tests.support.command")
local corsac = require("corsac")
local ffi = require("ffi")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local draw, assets = picture.newDraw(16)
local quad, indices = solids.quad(0, 0, 8, 8), solids.quadIndices
local mesh, texture = assets:mesh(quad, indices), solids.plain(assets, solids.white)
local nan = 0 / 0

-- `body` must be one line long.
local function refuses(body, text)
  local passed, message = pcall(body)
  test.falsy(passed, text)
  test.includes(message, ("errors.test.lua:%d: "):format(debug.getinfo(body, "S").linedefined))
  test.includes(message, text)
  test.includes(message, "; ", "the remedy")
end

-- Runs `body` in the middle of a frame, which must come out as it would without it.
local function harmless(body)
  picture.render(draw, function()
    draw:setColor(0, 1, 0)
    draw:setTexture(texture)
    draw:translate(8, 0, 0)
    draw:rect(0, 0, 8, 8)
    body()
    draw:mesh(mesh)
  end):expectAll(solids.box(0, 0, 16, 8, solids.green))
  test.deepEqual({ draw.instanceCount, draw.drawRecordCount }, { 2, 2 })
end

test.it("every number of every call is checked for its type and for being finite", function()
  local calls = {
    setColor = { "r", "g", "b", "a" },
    setClearColor = { "r", "g", "b", "a" },
    setTextureRect = { "u0", "v0", "u1", "v1" },
    rect = { "x", "y", "width", "height" },
    cube = { "x", "y", "z", "size" },
    sphere = { "x", "y", "z", "radius", "segments" },
    plane = { "x", "y", "z", "width", "depth" },
    mesh = { "mesh", "x", "y", "z", "sx", "sy", "sz" },
    translate = { "x", "y", "z" },
    scale = { "x", "y", "z" },
    rotate = { "angle", "x", "y", "z" },
    reserveMeshSpace = { "vertexBytes", "indexBytes" },
  }
  harmless(function()
    for method, names in pairs(calls) do
      for i, name in ipairs(names) do
        for _, bad in ipairs({ nan, math.huge, -1e39, "1", {}, true, print, ffi.new("float[1]") }) do
          local arguments = { names[1] == "mesh" and mesh or 3, 3, 3, 3, 3, 3, 3 }
          arguments[i] = bad
          refuses(function() draw[method](draw, unpack(arguments, 1, #names)) end, ("%s: %s is "):format(method, name))
        end
      end
    end
  end)
end)

test.it("a missing argument, a dot for a colon and the wrong kind of object are named", function()
  harmless(function()
    refuses(function() draw:rect(1, 2, 3) end, "draw:rect: height is nil")
    refuses(function() draw.rect(1, 2, 3, 4) end, "call it with a colon")
    refuses(function() draw.setColor(1, 1, 1) end, "call it with a colon")
    refuses(function() draw.cube(1, 1, 1) end, "call it with a colon")
    refuses(function() draw.translate(1, 1, 1) end, "call it with a colon")
    refuses(function() draw.setTexture(texture) end, "call it with a colon")
    refuses(function() assets.image("a.png") end, "call it with a colon")
    refuses(function() assets.sphere(8) end, "call it with a colon")
    refuses(function() draw:mesh(texture) end, "mesh is a texture; pass a mesh")
    refuses(function() draw:setTexture(mesh) end, "texture is a mesh; pass an image")
    refuses(function() draw:setTexture("hero.png") end, 'the string "hero.png"')
    refuses(function() draw:setTexture(1000) end, "there is no layer 1000")
    refuses(function() draw:setViewProjection({}) end, "pass a matrix")
    refuses(function() corsac.assets.new() end, "draw is nil")
    refuses(function() draw:instances(mesh, draw:newInstances(2), 3) end, "120 bytes but 180 are needed")
    refuses(function() draw:instances(mesh, ffi.typeof(draw:newInstances(2)), 1) end, "an FFI array")
  end)
end)

test.it("a camera or a light that cannot work is refused", function()
  harmless(function()
    refuses(function() draw:setCamera() end, "camera is nil")
    refuses(function() draw:setCamera({ position = { 0, nan, 0 } }) end, "position is NaN")
    refuses(function() draw:setCamera({ position = 5 }) end, "pass a vector")
    refuses(function() draw:setCamera({ position = {}, fov = 60 }) end, "radians")
    refuses(function() draw:setCamera({ position = {}, near = 0 }) end, "near is 0")
    refuses(function() draw:setCamera({ position = {}, near = 5, far = 5 }) end, "make far the greater")
    refuses(function() draw:setLighting({ ambient = { nan } }) end, "ambient is NaN")
    refuses(function() draw:setLighting({ lights = { { dir = { 0, 0, 0 } } } }) end, "no length")
    refuses(function() draw:setLighting({ lights = { { pos = {}, radius = nan } } }) end, "radius is NaN")
    refuses(function() draw:setLighting({ fog = { far = math.huge } }) end, "fog.far is inf")
    local matrix = corsac.math.mat4.identity()
    matrix.m[5] = nan
    refuses(function() draw:setViewProjection(matrix) end, "is NaN")
  end)
end)

test.it("a bad mesh is refused, whether it is made or updated", function()
  local function with(at, value, stride)
    local vertices = solids.quad(0, 0, 1, 1, { tile = stride == 9 and 0 or nil })
    vertices[at] = value
    return vertices, indices, stride
  end
  harmless(function()
    for _, make in ipairs({ function(...) return assets:mesh(...) end, function(...) return mesh:update(...) end }) do
      refuses(function() make(quad, { 0, 1, 4 }) end, "index 4 (entry 2, counting from 0) is not one of the mesh's 4")
      refuses(function() make(quad, { 0, -1, 2, 0, 1, 2 }) end, "index -1")
      refuses(function() make(quad, { 0, 1.5, 2 }) end, "indices[2] is 1.5")
      refuses(function() make(quad, { 0, 1 }) end, "three for each triangle")
      refuses(function() make(with(10, nan)) end, "y of vertex 1 (counting from 0) is NaN")
      refuses(function() make(with(32, -math.huge)) end, "v of vertex 3")
      refuses(function() make(with(4, nan)) end, "nx of vertex 0")
      refuses(function() make(with(18, nan, 9)) end, "tile of vertex 1")
      refuses(function() make(with(3, "0")) end, "vertices[3]")
      refuses(function() make() end, "vertices is nil")
    end
    local floats, ints = ffi.new("float[32]", quad), ffi.new("int32_t[6]", indices)
    refuses(function() mesh:updateFromData(floats, 5, ints, 6) end, "128 bytes but 160 are needed")
    refuses(function() mesh:updateFromData(floats, 3, ints, 6) end, "index 3")
    refuses(function() mesh:updateFromData(floats, -1, ints, 6) end, "0 or more")
    refuses(function() mesh:updateFromData(ffi.new("double[32]"), 4, ints, 6) end, "float[?]")
    refuses(function() mesh:updateFromData(floats, 4, ffi.new("uint16_t[12]"), 6) end, "int32_t[?]")
    refuses(function() mesh:updateFromData(ffi.cast("float*", 0), 4, ints, 6) end, "null pointer")
    refuses(function() draw:sphere(0, 0, 0, 1, 1e6) end, "pass 3 to 1024")
    refuses(function() draw:reserveMeshSpace(1e12) end, "reserve less")
  end)
end)

test.it("a bad texture is refused, and takes no layer", function()
  local pixels, most, before = ("\0"):rep(64), draw.maxTextureWidth, solids.plain(assets, solids.red).layer
  harmless(function()
    for _, make in ipairs({ assets.texture, draw.addTexture }) do
      local owner = make == assets.texture and assets or draw
      refuses(function() make(owner, 0, 4, pixels) end, "the size is 0x4")
      refuses(function() make(owner, 1, most + 1, pixels) end, "this device's limit is " .. most)
      refuses(function() make(owner, 2.5, 4, pixels) end, "whole number")
      refuses(function() make(owner, 4, 5, pixels) end, "64 bytes but 80 are needed")
      refuses(function() make(owner, 4, 4, { 1, 2, 3 }) end, "pixels is a table")
      refuses(function() make(owner, 4, 4, pixels, { filter = "nearset" }) end, '"linear" or "nearest"')
      refuses(function() make(owner, 4, 4, pixels, { wrap = true }) end, '"mirror"')
      refuses(function() make(owner, 4, 4, pixels, { rows = 0 }) end, "rows is 0")
      refuses(function() make(owner, 4, 4, pixels, { emission = nan }) end, "emission is NaN")
    end
    refuses(function() texture:update("short") end, "5 bytes but 64 are needed")
    refuses(function() texture:update(pixels, 2, 2, 3, 1) end, "not a part of the 4x4 image")
    refuses(function() texture:update(pixels, -1, 0, 1, 1) end, "not a part of the 4x4 image")
  end)
  test.equal(solids.plain(assets, solids.red).layer, before + 1)
end)

test.it("what was released, or belongs to another Draw, is refused", function()
  local other, own = picture.newDraw(4)
  local foreign, gone = solids.plain(own, solids.red), assets:mesh(quad, indices)
  gone:release()
  gone:release()
  harmless(function()
    refuses(function() draw:setTexture(foreign) end, "belongs to another Draw")
    other:release()
    refuses(function() other:rect(0, 0, 1, 1) end, "was released")
    refuses(function() own:texture(1, 1, "rgba") end, "Draw")
    refuses(function() foreign:update(("\0"):rep(64)) end, "is gone")
    refuses(function() draw:mesh(gone) end, "the mesh was released")
    refuses(function() gone:update(quad, indices) end, "the mesh was released")
    refuses(function() return gone.vertices end, "the mesh was released")
    refuses(function() corsac.draw.new(nil, { headless = true, width = 0 }) end, "the size is 0x600")
  end)
end)

test.it("transforms that pile up past what a float holds are refused at the shape", function()
  picture.render(draw, function()
    for _ = 1, 5 do
      draw:scale(1e10)
    end
    refuses(function() draw:cube(0, 0, 0) end, "popModel or resetModel")
  end):expectAll(solids.black)
end)

test.it("the line is right in a compiled loop too", function()
  picture.render(draw, function()
    refuses(function() for i = 1000, 0, -1 do draw:rect(0 / i, 0, 1, 1) end end, "x is NaN")
  end):expectAll(solids.box(0, 0, 1, 1))
end)

test.it("with no Vulkan device a game says what to install", function()
  local game = command.folder({ ["main.lua"] = "\nrequire('corsac').run({})" })
  local absent = game .. "/absent.json"
  local result = command.run({ game, "--headless" }, { env = { VK_DRIVER_FILES = absent, VK_ICD_FILENAMES = absent } })
  test.equal(result.status, 1)
  test.match(result.stderr, "main.lua:2: no Vulkan driver was found; install")
end)
