-- Textures and canvases of other formats and kinds than one 8-bit picture.

local Bitmap = require("corsac").bitmap
local command = require("tests.support.command")
local files = require("tests.support.texture_files")
local pack = require("corsac.data").pack
local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(8)
local floats = assets:canvas(8, 8, { format = "rgba32f" })

local function pathOf(bytes)
  return command.folder({ texture = bytes }) .. "/texture"
end

local function frame(body)
  return picture.render(draw, function()
    draw:clearShader()
    body()
  end)
end

local function expect(canvas, x, wanted, tolerance)
  local _, _, values = canvas:readFloats()
  for i, value in ipairs(wanted) do
    local found = values[4 * x + i]
    if found ~= found or math.abs(found - value) > (tolerance or 0.005) then
      error(("channel %d of pixel %d is %g, not %g"):format(i, x, found, value), 2)
    end
  end
end

-- A shader whose colour is an expression of its sampler `t`, and of `x`, which counts the pixels from 0.
local function reader(sampler, texture, expression)
  local text = "uniform %s t;\nvoid surface(inout Surface s) { float x = floor(s.pixel.x); s.color = vec4(%s, 1); }"
  local shader = assets:shaderFromString(text:format(sampler, expression))
  shader:set("t", texture)
  return shader
end

local function read(sampler, texture, expression)
  frame(function()
    draw:beginView({ canvas = floats, clear = { 0, 0, 0, 0 } })
    draw:setShader(reader(sampler, texture, expression))
    draw:rect(0, 0, 8, 8)
  end)
  return floats
end

local function fill(canvas, color)
  draw:beginView({ canvas = canvas, clear = color })
  draw:endView()
end

-- Blocks of one colour, given as 5:6:5.
local function bc1(color)
  return pack("<I2I2I4", color, 0, 0)
end

local function bc3(color, alpha)
  return string.char(alpha, 0, 0, 0, 0, 0, 0, 0) .. bc1(color)
end

local red, green, blue = 0xf800, 0x7e0, 0x1f

it("keeps each format in a bitmap", function()
  local formats = [[r8 rg8 rgba8 r16 rg16 rgba16 r16f rg16f rgba16f r32f rg32f rgba32f
    rgba4 rgb5a1 rgb565 rgb10a2 rg11b10f]]
  for format in formats:gmatch("%S+") do
    local inCpp, inLua = Bitmap.new(2, 1, { 0.31, 2.7, -0.2, 0.9 }, format), Bitmap.new(2, 1, nil, format)
    inLua:set(1, 0, 0.31, 2.7, -0.2, 0.9)
    inLua:flipX()
    test.equal(inLua.format, format)
    local wide, got = inLua:resized(4, 2, { nearest = true }):converted("rgba32f"), { inCpp:get(0, 0) }
    for channel, value in ipairs({ inLua:get(0, 0) }) do
      test.equal(value, got[channel], format)
      test.truthy(math.abs(select(channel, wide:get(1, 1)) - value) < 1e-6, format)
    end
    test.truthy(math.abs(got[1] - 0.31) < 0.03, format)
    test.equal(got[2] > 2, format:find("^rg.*f$") ~= nil, format)
  end
end)

it("mixes, resizes and encodes deep bitmaps", function()
  local bright = Bitmap.new(2, 2, { 4, 0, 0, 1 }, "rgba16f")
  bright:paste(Bitmap.new(1, 2, { 0, 0, 1, 0.5 }, "rgba32f"), 1, 0, { blend = true })
  test.equal(table.concat({ bright:get(1, 1) }, " "), "2 0 0.5 1")
  test.equal((bright:resized(1, 1):get(0, 0)), 3)
  test.equal(select(3, bright:cropped(0, 0, 1, 1):pixels()), "\255\0\0\255")
  local file = Bitmap.fromPixels(1, 1, pack("<I2", 12345), "r16"):encode()
  test.equal((Bitmap.decode(file, "r16"):get(0, 0)), 12345 / 65535)
  test.equal(Bitmap.decode(file).format, "rgba8")
  test.equal((Bitmap.decode(files.exr(1, { { 1 }, { 2 }, { 30 } })):get(0, 0)), 30)
  refuses("compressed as bc1", Bitmap.decode, files.dds(4, 4, "DXT1", bc1(red)))
  refuses("over 1 GiB", Bitmap.new, 16384, 16384, nil, "rgba32f")
  refuses("16 are needed", Bitmap.fromPixels, 1, 1, "abcd", "rgba32f")
end)

it("draws and updates a texture of floats", function()
  local texture = Bitmap.new(2, 1, { 8, -1, 0.5, 0.5 }, "rgba16f"):toTexture(assets, { filter = "nearest" })
  test.equal(texture.layer, -1)
  frame(function()
    draw:beginView({ canvas = floats, clear = { 0, 0, 0, 1 } })
    draw:sprite(texture, 1, 7.5)
    Bitmap.new(1, 1, { 0, 1, 0 }):copyTo(texture, 1, 0)
    draw:sprite(texture, 3, 7.5)
  end)
  expect(floats, 1, { 4, -0.5, 0.25 })
  expect(floats, 2, { 4, -0.5, 0.25 })
  expect(floats, 3, { 0, 1, 0 })
  expect(read("sampler2D", texture, "texelFetch(t, ivec2(0), 0).rgb"), 0, { 8, -1, 0.5 })
end)

it("reads each container", function()
  local solidEtc = "\255\0\0\0\0\0\0\0"
  for _, bytes in ipairs({
    files.dds(4, 4, "DXT1", bc1(red)),
    files.dds(4, 4, 77, bc3(red, 255)),
    files.dds(1, 1, { 24, 0xff0000, 0xff00, 0xff, 0 }, "\0\0\255"),
    files.ktx(4, 4, 0x83f1, { bc1(red) }),
    files.ktx(1, 2, { 0x1401, 0x1907, 0x8051 }, { "\255\0\0_\255\0\0_" }),
    files.ktx2(4, 4, 131, bc1(red)),
    files.ktx2(4, 4, 137, bc3(red, 255), { zstd = true }),
    files.pvr(4, 4, 7, bc1(red)),
    files.pkm(4, 4, 0, solidEtc),
    files.exr(1, { { 0 }, { 0 }, { 1 } }),
    "#?RADIANCE\n\n-Y 1 +X 1\n\128\0\0\129",
  }) do
    local texture = assets:image(pathOf(bytes))
    frame(function()
      draw:sprite(texture, 4, 4, 0, 8)
    end):expectAll({ 255, 0, 0 }, 2, bytes:sub(1, 8))
  end
end)

it("blends a compressed texture by its alpha, and gives a shader its texels as they are", function()
  local texture, large = assets:image(pathOf(files.dds(4, 4, "DXT5", bc3(red + blue, 64)))), assets:canvas(1, 1)
  local shader = assets:shaderFromString("void surface(inout Surface s) { s.color.b = 0.0; }")
  local shown = frame(function()
    draw:setClearColor(0, 1, 0)
    draw:sprite(large, 0, 0)
    draw:sprite(texture, 2, 2)
    draw:setShader(shader)
    draw:sprite(texture, 6, 2)
  end)
  shown:expect(1, 1, { 64, 191, 64 }, 1)
  shown:expect(6, 1, { 64, 191, 0 }, 1)
  frame(function()
    draw:setCamera({ position = { 0, 0, 2 }, target = { 0, 0, 0 } })
    draw:setTexture(texture)
    draw:setCull("back")
    draw:cube(0, 0, 0)
    draw:setCull("none")
  end):expect(4, 4, { 64, 0, 64 }, 1)
  expect(read("sampler2D", texture, "texture(t, vec2(0.5)).rab"), 0, { 1, 64 / 255, 1 })
  refuses("is compressed", texture.update, texture, ("\0"):rep(64))
end)

it("lights a normal map of two channels as one of three", function()
  local function lit(format)
    local map = Bitmap.new(1, 1, { 0.8, 0.5, 0.9 }, format):toTexture(assets)
    return frame(function()
      draw:setCamera({ position = { 0, 0, 2 }, target = { 0, 0, 0 } })
      draw:setLighting({ physical = true, ambient = { 0, 0, 0 }, lights = { { dir = { -1, 0, -1 } } } })
      draw:setMaterial(assets:material({ normalMap = map, roughness = 1 }))
      draw:cube(0, 0, 0)
      draw:clearMaterial()
    end)
  end
  local wanted = { lit("rgba8"):at(4, 4) }
  test.greater(wanted[1], 50)
  lit("rg8"):expect(4, 4, wanted, 3)
end)

it("uses a file's own mip levels and slices", function()
  local levels = pathOf(files.dds(4, 4, "DXT1", bc1(red) .. bc1(green) .. bc1(blue), { levels = 3 }))
  expect(read("sampler2D", assets:image(levels), "textureLod(t, vec2(0.5), x).rgb"), 1, { 0, 1, 0 })
  local first = assets:image(levels, { mipmaps = false })
  expect(read("sampler2D", first, "textureLod(t, vec2(0.5), x).rgb"), 1, { 1, 0, 0 })

  local faces = (bc1(red) .. bc1(green)):rep(5) .. bc1(blue) .. bc1(red + green)
  local cube = assets:image(pathOf(files.dds(4, 4, "DXT1", faces, { cube = true, levels = 2 })))
  test.equal(cube.kind .. cube.slices, "cube6")
  read("samplerCube", cube, "textureLod(t, vec3(0, 0, x < 1.0 ? 1 : -1), int(x > 1.0)).rgb")
  expect(floats, 0, { 1, 0, 0 })
  expect(floats, 1, { 0, 0, 1 })
  expect(floats, 2, { 1, 1, 0 })

  local loader = assets:loader()
  local load = loader:image(pathOf(files.ktx2(1, 1, 100, pack("<ff", 3, 5), { depth = 2 })))
  loader:wait()
  expect(read("sampler3D", load:get(), "texture(t, vec3(0.5)).rgb"), 0, { 4, 0, 0 })
end)

it("cuts a picture into slices", function()
  local column = Bitmap.new(2, 3):map(function(_, y)
    return y / 2, 1, 0, 0
  end)
  local array = assets:image(pathOf(column:encode()), { kind = "array", slices = 3 })
  test.equal(array.width .. array.height .. array.slices, "213")
  expect(read("sampler2DArray", array, "texture(t, vec3(0.5, 0.5, x)).rga"), 1, { 0.5, 1, 0 })
  Bitmap.new(2, 1, { 0, 0.2, 0, 1 }):copyTo(array, 0, 0, 2)
  expect(read("sampler2DArray", array, "textureLod(t, vec3(0.5, 0.5, x), 1).rga"), 2, { 0, 0.2, 1 })

  local cross = Bitmap.new(4, 3, nil, "rg32f"):map(function(x, y)
    return x, y, 0
  end)
  local cube = cross:toTexture(assets, { kind = "cube", filter = "nearest" })
  read("samplerCube", cube, "texture(t, vec3(1.0 - x, x, 0.1)).rgb")
  expect(floats, 0, { 2, 1 })
  expect(floats, 1, { 1, 0 })

  local list = { Bitmap.new(1, 1, { 1, 0, 0 }), Bitmap.new(1, 1, { 0, 1, 0 }) }
  local volume = assets:slicedTexture(list, { kind = "volume", wrap = "repeat" })
  expect(read("sampler3D", volume, "textureLod(t, vec3(1.25), 0.0).rgb"), 0, { 1, 0, 0 })
  test.equal(assets:slicedTexture(list).kind, "array")
end)

it("has eight textures of any kinds in a shader", function()
  local shader = assets:shaderFromString([[
    uniform sampler2D a, b, c, d, e, f; uniform sampler3D one, other;
    void vertex(inout Vertex v) { v.data = texture(one, vec3(0)); }
    void surface(inout Surface s) { s.color.rgb = vec3(s.data.r, texture(other, vec3(0)).g, texture(f, s.uv).b); }]])
  local canvases = {}
  for index, name in ipairs({ "a", "b", "c", "d", "e", "f" }) do
    canvases[index] = assets:canvas(1, 1)
    shader:set(name, canvases[index])
  end
  shader:set("one", assets:slicedTexture({ Bitmap.new(1, 1, { 1, 1, 1 }) }, { kind = "volume" }))
  local shown = frame(function()
    fill(canvases[6], { 0, 0, 1 })
    draw:setShader(shader)
    draw:sprite(canvases[1], 0.5, 0.5)
    draw:sprite(canvases[2], 0.5, 0.5)
    draw:rect(0, 0, 4, 8)
    shader:set("other", assets:slicedTexture({ Bitmap.new(1, 1, { 0, 1, 0 }) }, { kind = "volume" }))
    draw:rect(4, 0, 4, 8)
  end)
  shown:expect(1, 4, { 255, 0, 255 })
  shown:expect(5, 4, { 255, 255, 255 })
  local nine = "uniform sampler2D a[8]; uniform sampler3D v; void surface(inout Surface s) {}"
  refuses("over the limit of 8 textures", assets.shaderFromString, assets, nine)
end)

it("draws into the slices of a canvas, in order with what reads it", function()
  for kind, lookup in pairs({ array = "sampler2DArray", cube = "samplerCube", volume = "sampler3D" }) do
    local canvas = assets:canvas(2, 2, { kind = kind, slices = kind ~= "cube" and 2 or nil, msaa = 4 })
    local shader = reader(lookup, canvas, ("texture(t, vec3(%s)).rgb"):format(kind == "cube" and "-1, 0, 0" or 1))
    local shown = frame(function()
      for x, color in ipairs({ { 1, 0, 0 }, { 0, 1, 0 } }) do
        draw:setShader(shader)
        draw:rect(x - 1, 0, 1, 8)
        fill(canvas:slice(1), color)
      end
      fill(canvas:slice(0), { 0, 0, 1 })
      draw:rect(2, 0, 1, 8)
    end)
    shown:expect(0, 0, { 0, 0, 0 }, 0, kind)
    shown:expect(1, 0, { 255, 0, 0 }, 0, kind)
    shown:expect(2, 0, { 0, 255, 0 }, 0, kind)
    expect(canvas:slice(0), 0, { 0, 0, 1, 1 })
  end
end)

it("makes or lets the game draw a canvas's mip levels", function()
  local volume = assets:canvas(2, 2, { kind = "volume", slices = 2, mipmaps = true, format = "r16f" })
  local chain = assets:canvas(4, 4, { levels = 3, format = "rgba16f" })
  local doubled = reader("sampler2D", chain, "2.0 * textureLod(t, vec2(0.5), 1.0).rgb")
  frame(function()
    fill(volume:slice(0), { 2, 0, 0 })
    fill(volume:slice(1), { 6, 0, 0 })
    fill(chain:slice(0, 1), { 0, 3, 0 })
    fill(chain, { 1, 0, 0 })
    draw:beginView({ canvas = chain:slice(0, 2) })
    draw:setShader(doubled)
    draw:rect(0, 0, 1, 1)
  end)
  expect(read("sampler3D", volume, "textureLod(t, vec3(0), 1).rgb"), 0, { 4 })
  read("sampler2D", chain, "textureLod(t, vec2(0.5), x).rgb")
  expect(floats, 0, { 1, 0 })
  expect(floats, 1, { 0, 3 })
  expect(floats, 2, { 0, 6 })
end)

it("keeps dark values finely in an sRGB canvas", function()
  local canvas = assets:canvas(1, 1, { format = "srgba8" })
  frame(function()
    fill(canvas, { 0.001, 0.5, 1 })
  end)
  expect(canvas, 0, { 0.001 }, 0.0002)
  expect(read("sampler2D", canvas, "texture(t, vec2(0.5)).rgb * vec3(100, 1, 1)"), 0, { 0.1, 0.5, 1 }, 0.01)
end)

it("compares distances through shadow samplers", function()
  local flat = assets:canvas(2, 2, { format = "depth" })
  local array = assets:canvas(2, 2, { format = "depth", kind = "array", slices = 2 })
  local cube = assets:canvas(2, 2, { format = "depth", kind = "cube" })
  frame(function()
    for _, depth in ipairs({ flat, array:slice(1), cube:slice(1) }) do
      draw:beginView({ depth = depth, clearDepth = true })
      draw:setCamera({ position = { 0, 0, 5 }, target = { 0, 0, 0 }, fov = math.pi / 2 })
      draw:cube(-10, 0, -10, 20)
    end
  end)
  -- The left texels are 5 away. A quarter of the way to the right ones, each is read at the distances 4.5 and 5.5.
  for sampler, case in pairs({
    sampler2DShadow = { flat, "texture(t, vec3(0.375, 0.5, 4.5 + x))" },
    sampler2DArrayShadow = { array, "texture(t, vec4(0.375, 0.5, 1, 4.5 + x)) * texture(t, vec4(0, 0, 0, 1e6))" },
    samplerCubeShadow = { cube, "texture(t, vec4(-2, 0, -0.5, 4.5 + x))" },
  }) do
    read(sampler, case[1], "vec3(" .. case[2] .. ")")
    expect(floats, 0, { 1 })
    expect(floats, 1, { 0.25 })
  end
end)

it("refuses what cannot be done with slices", function()
  local cube, plain = assets:canvas(2, 2, { kind = "cube" }), assets:canvas(2, 2)
  local one, wide = Bitmap.new(1, 1), Bitmap.new(3, 2)
  refuses("give a cube six square ones", assets.canvas, assets, 2, 1, { kind = "cube" })
  refuses("give it the kind", assets.canvas, assets, 2, 2, { slices = 2 })
  refuses("there are 0 slices", assets.canvas, assets, 2, 2, { kind = "array", slices = 0 })
  refuses("pass 1 to 2 for this size", assets.canvas, assets, 2, 2, { levels = 3 })
  if draw:deviceName():find("llvmpipe") then
    refuses("takes 524288 MiB", assets.canvas, assets, 4096, 4096,
      { kind = "volume", slices = 2048, format = "rgba32f" })
  end
  refuses("both mipmaps", assets.canvas, assets, 2, 2, { levels = 2, mipmaps = true })
  refuses("index is 6", cube.slice, cube, 6)
  refuses("level is 1", plain.slice, plain, 0, 1)
  refuses("read one of them", cube.readPixels, cube)
  refuses("is a sampler3D", reader, "sampler3D", cube, "texture(t, vec3(0)).rgb")
  refuses("is for a samplerCube", reader, "sampler2D", cube, "texture(t, vec2(0)).rgb")
  refuses("cannot be given a value", reader, "isampler3D", cube, "vec3(texture(t, vec3(0)))")
  refuses("a column or a row of squares", wide.toTexture, wide, assets, { kind = "array" })
  refuses("is not a cube map", one.toTexture, one, assets, { kind = "cube" })
  refuses("one size and format", assets.slicedTexture, assets, { one, wide })
  refuses("slice is 1", one.copyTo, one, one:toTexture(assets), 0, 0, 1)
  refuses("cannot read the format astc4x4", assets.image, assets, pathOf(files.astc(4, 4, 4, 4, ("\0"):rep(16))))
  refuses("cut short", assets.image, assets, pathOf(files.dds(4096, 4096, "DXT1", bc1(red))))
  frame(function()
    refuses("from canvas:slice", draw.beginView, draw, { canvas = cube })
    refuses("only a shader can read", draw.sprite, draw, cube, 0, 0)
  end)
end)
