local command = require("tests.support.command")
local ffi = require("ffi")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(32, 32)
local black, red, green, white = { 0, 0, 0 }, { 255, 0, 0 }, { 0, 255, 0 }, { 255, 255, 255 }
local indices = { 0, 1, 2, 0, 2, 3 }
local position = { name = "position", components = 2 }

local function load(source, options)
  return assets:material(command.folder({ ["game.glsl"] = source }) .. "/game.glsl", options)
end

-- From -1 to 1, facing +z, with the same numbers after each position.
local function corners(more)
  local vertices = {}
  for _, corner in ipairs({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }) do
    for _, value in ipairs({ corner[1], corner[2], unpack(more) }) do
      table.insert(vertices, value)
    end
  end
  return vertices
end

local function square(attribute, values)
  return assets:mesh(corners(values or {}), indices, { position, attribute })
end

local function render(material, body, lighting)
  return picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 5 }, target = { 0, 0, 0 }, orthoHeight = 4 })
    if lighting then
      draw:setLighting(lighting)
    end
    draw:setMaterial(material)
    body()
  end)
end

local function fails(body, text)
  test.includes(test.errors(body), text)
end

test.afterEach(function()
  draw:clearMaterial()
  draw:clearShader()
end)

test.it("reads an attribute of each type", function()
  for _, case in ipairs({
    { "float", "vec2", 1e6, -3 }, { "half", "vec2", 1000.5, -0.25 }, { "unorm8", "vec2", 0.2, 1 },
    { "snorm8", "vec2", -1, 1 }, { "unorm16", "vec2", 0.3, 0 }, { "snorm16", "vec2", -0.3, 1 },
    { "uint8", "uvec2", 255, 1 }, { "int8", "ivec2", -128, 127 }, { "uint16", "uvec2", 65535, 2 },
    { "int16", "ivec2", -32768, 7 }, { "uint32", "uvec2", 2 ^ 24, 3 }, { "int32", "ivec2", -2 ^ 24, 5 },
  }) do
    local material = load("attribute " .. case[2] .. [[ own; uniform vec2 wanted;
      void vertex(inout Vertex v) { v.color.rb = step(1e-4, abs(vec2(own) - wanted)); }]])
    material:set("wanted", case[3], case[4])
    local mesh = square({ name = "own", components = 2, type = case[1] }, { case[3], case[4] })
    render(material, function() draw:mesh(mesh) end):expect(16, 16, green, 0, case[1])
  end
end)

test.it("draws meshes of several formats with the standard surface, in one call for each format", function()
  local colored = square({ name = "color", components = 3 }, { 1, 0, 0 })
  local clear = square({ name = "color", components = 4, type = "unorm8" }, { 0, 1, 0, 0.4 })
  local function solid(x, y)
    draw:mesh(colored, x, y, 0, 0.5)
  end
  local shown = render(nil, function()
    solid(-1, -1)
    solid(1, 1)
    draw:cube(1, -1, 0, 1)
    draw:mesh(clear, 1, 1, 1, 0.5)
  end)
  shown:expect(8, 8, red)
  shown:expect(24, 8, white)
  shown:expect(24, 24, { 153, 102, 0 }, 1)
  shown:expect(8, 24, black)
  test.equal(draw:stats().drawCalls, 3)
end)

test.it("lights a format's normals and textures its uvs", function()
  local format = { position, { name = "normal", components = 4, type = "snorm8" }, { name = "uv", components = 2 } }
  local mesh = assets:mesh(corners({ 1, 0, 0, 0, 1.75, 0.5 }), indices, format)
  local texture = picture.texture(assets, 2, 1, function(x)
    return 255 - 255 * x, 255 * x, 0
  end, { filter = "nearest" })
  for x, color in pairs({ [-1] = green, [1] = black }) do
    render(nil, function()
      draw:setTexture(texture)
      draw:mesh(mesh)
    end, { ambient = { 0, 0, 0 }, lights = { { dir = { x, 0, 0 } } } }):expect(16, 16, color)
  end
end)

test.it("keeps a mesh's format through updates and copies", function()
  local mesh = square({ name = "color", components = 3 }, { 1, 0, 0 })
  test.match(mesh, { stride = 5, attributeCount = 2, vertexCount = 4 })
  local copy = mesh:copy()
  copy:update(corners({ 0, 1, 0 }), indices)
  render(nil, function() draw:mesh(copy) end):expect(16, 16, green)
  render(nil, function() draw:mesh(mesh) end):expect(16, 16, red)
  mesh:updateFromData(copy.vertices, 4, ffi.new("int32_t[6]", indices), 6)
  render(nil, function() draw:mesh(mesh) end):expect(16, 16, green)
  fails(function() mesh:update({}, {}, 8) end, "keeps the format")
  fails(function() mesh:setFringes() end, "a format of its own")
end)

test.it("switches features for what is drawn next", function()
  local material = load("void surface(inout Surface s) { s.color.rgb = vec3(hot, cold, 0.0); }",
    { features = { hot = true, cold = false } })
  local copy, mesh = material:copy(), square()
  local shown = render(material, function()
    draw:mesh(mesh, -1, 0, 0, 0.5)
    material:setFeature("hot", false)
    material:setFeature("cold", true)
    draw:mesh(mesh, 1, 0, 0, 0.5)
    draw:setMaterial(copy)
    draw:cube(0, 1.5, 0, 0.5)
  end)
  shown:expect(8, 16, red)
  shown:expect(24, 16, green)
  shown:expect(16, 28, red)
  fails(function() material:setFeature("warm", true) end, 'no feature "warm"; it has cold, hot')
  fails(function() load("", { features = { ["a;b"] = true } }) end, "a feature cannot be called 'a;b'")
  for _, name in ipairs({ "flat", "smooth", "surface", "highp" }) do
    fails(function() load("", { features = { a = true, [name] = true, z = true } }) end, ("called '%s'"):format(name))
  end
end)

test.it("has render state of its own, which later shapes do not take over", function()
  local mesh = square()
  local function amongCubes(options, z, flip)
    return render(nil, function()
      draw:cube(0, 0, -3, 1)
      draw:setMaterial(load("", options))
      draw:setColor(1, 0, 0)
      draw:mesh(mesh, 0, 0, z, flip or 1, 1, 1)
      draw:clearMaterial()
      draw:setColor(0, 1, 0)
      draw:cube(0.5, 0, -1, 0.5)
      draw:cube(-0.5, 0, -9, 0.5)
    end)
  end
  amongCubes({}, 0):expect(20, 16, red)
  amongCubes({ depthWrite = false }, 0):expect(20, 16, green)
  amongCubes({ depthWrite = false }, -4):expect(15, 16, white)
  local over = amongCubes({ depthTest = false }, -4)
  over:expect(15, 16, red)
  over:expect(12, 16, red)
  amongCubes({ cull = "front" }, 0):expect(15, 16, white)
  amongCubes({ cull = "back" }, 0):expect(15, 16, red)
  amongCubes({ cull = "back" }, 0, -1):expect(15, 16, red)
end)

test.it("casts no shadow if it says so", function()
  for _, casts in ipairs({ true, false }) do
    render(load("", { castsShadows = casts }), function()
      draw:cube(0, 0, 0, 1)
    end, { lights = { { dir = { 0, -1, -1 }, shadows = { cascades = 1, size = 64 } } } })
    test.equal(draw:stats().shadowTriangles, casts and 12 or 0)
  end
end)

test.it("leaves 2D shapes to the shader", function()
  local source = "void surface(inout Surface s) { s.color.rgb = vec3(%s); }"
  local shown = render(load(source:format("1, 0, 0")), function()
    draw:setShader(assets:shader(command.folder({ ["a.glsl"] = source:format("0, 1, 0") }) .. "/a.glsl"))
    draw:cube(-1, 0, 0, 1)
    draw:rect(0.5, -0.5, 1, 1)
  end)
  shown:expect(8, 16, red)
  shown:expect(24, 16, green)
end)

test.it("says what is wrong with a format or its vertices", function()
  for _, case in ipairs({
    { "no attribute called 'position'", { { name = "at", components = 2 } }, {} },
    { "two attributes called 'position'", { position, position }, {} },
    { "has 5 components", { position, { name = "a", components = 5 } }, {} },
    { "3 of half", { position, { name = "a", components = 3, type = "half" } }, {} },
    { "is read as floats", { { name = "position", components = 2, type = "int16" } }, {} },
    { "are not whole vertices", { position, { name = "a" } }, {} },
    { "'a' of vertex 0 (counting from 0) holds 256", { position, { name = "a", type = "uint8" } }, { 256 } },
    { "pass whole numbers", { position, { name = "a", type = "int8" } }, { 0.5 } },
    { "its type is float", { position, { name = "a" } }, { 0 / 0 } },
  }) do
    fails(function() assets:mesh(corners(case[3]), indices, case[2]) end, case[1])
  end
  fails(function() assets:mesh(corners({}), { 0, 1, 4 }, { position }) end, "not one of the mesh's 4 vertices")
end)

test.it("says what is wrong with a material's attributes", function()
  fails(function()
    load("attribute float a;\nvoid surface(inout Surface s) { s.color.r = a; }")
  end, "game.glsl:2: a is an attribute, which only vertex can read")
  fails(function() load("void post(inout Post p) {}") end, "which a material never runs")
  fails(function() load("attribute mat2 a;") end, "a cannot be an attribute")
  fails(function() load("attribute float a, b, c, d, e, f, g, h, i, j, k, l, m;") end, "limit of 12 attributes")
  fails(function()
    assets:shader(command.folder({ ["a.glsl"] = "attribute float a;" }) .. "/a.glsl")
  end, "load the file with assets:material")

  local material = load("attribute vec2 a;")
  fails(function() draw:setShader(material) end, "pass it to setMaterial")
  render(material, function()
    fails(function() draw:mesh(square()) end, "reads the attribute 'a', which this mesh lacks")
    fails(function() draw:line3D(0, 0, 0, 1, 1, 1) end, "call clearMaterial")
    fails(function() draw:mesh(square({ name = "a" }, { 1 })) end, "as vec2, and this mesh has 1 of float")
  end):expectAll(black)
end)
