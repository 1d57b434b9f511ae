local command = require("tests.support.command")
local mat4 = require("corsac.math").mat4
local picture = require("tests.support.picture")
local test = require("corsac.test")
local vec3 = require("corsac.math").vec3

local draw, assets = picture.newDraw(32, 32)

local function load(source, options)
  return assets:shader(command.folder({ ["game.glsl"] = source }) .. "/game.glsl", options)
end

local function render(shader, body)
  return picture.render(draw, function()
    draw:setShader(shader)
    body()
  end)
end

local function fill()
  draw:rect(0, 0, 32, 32)
end

local function flat(width, r, g, b, a, options)
  return picture.texture(assets, width, width, function()
    return r, g, b, a
  end, options)
end

local function failure(body)
  local ok, message = pcall(body)
  test.falsy(ok)
  return message
end

test.afterEach(function()
  draw:clearShader()
end)

local plain = load("uniform vec4 color; void surface(inout Surface s) { s.color = color; }")

test.it("a value holds from the point at which it is set, and across frames", function()
  local shown = render(plain, function()
    plain:set("color", 1, 0, 0, 1)
    draw:rect(0, 0, 8, 32)
    plain:set("color", { 0, 1, 0, 1 })
    draw:rect(8, 0, 8, 32)
    draw:clearShader()
    plain:set("color", { 0, 0, 1, 0.5 })
    draw:rect(16, 0, 8, 32)
    draw:setShader(plain)
    draw:rect(24, 0, 8, 32)
  end)
  shown:expect(4, 4, { 255, 0, 0 })
  shown:expect(12, 4, { 0, 255, 0 })
  shown:expect(20, 4, { 255, 255, 255 })
  shown:expect(28, 4, { 0, 0, 128 }, 1)
  picture.frame(draw, fill):expectAll({ 0, 0, 128 }, 1)
end)

test.it("shapes, sprites and text under one shader are one draw call, whatever is set to the value it had", function()
  local image = flat(4, 255, 0, 0)
  render(plain, function()
    for i = 1, 20 do
      plain:set("color", 1, 1, 1, 1)
      draw:circle(i, i, 3)
      draw:sprite(image, i, 9)
      draw:text("a", i, 20)
    end
  end)
  test.equal(draw:stats().drawCalls, 1)
end)

test.it("every kind of uniform arrives, and starts at zero", function()
  local shader = load([[
    struct Lamp { vec3 at; float power; };
    uniform float f, never; uniform int i; uniform uint u; uniform bool b; uniform vec2 v2; uniform ivec3 i3;
    uniform mat2 m2; uniform mat3 m3; uniform mat4 m4; uniform float list[3]; uniform vec3 points[2];
    uniform Lamp lamps[2]; uniform float unread;
    void surface(inout Surface s) {
      bool right[12] = bool[](f == 0.25, never == 0.0, i == -7, u == 4000000000U, b, v2 == vec2(1, 2),
          i3 == ivec3(3, 4, 5), m2[1] == vec2(3, 4), m3[2] == vec3(7, 8, 9) && m4[3].xyz == vec3(0, 0, 6),
          list[1] == 2.0 && list[2] == 0.0, points[1] == vec3(4, 5, 6), lamps[1].power == 9.0);
      s.color = right[int(s.pixel.x) % 12] ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
    }]])
  local matrix = mat4.identity()
  matrix.m[14] = 6
  for name, value in pairs({
    f = 0.25, i = -7, u = 4000000000, b = true, v2 = { x = 1, y = 2 }, i3 = { 3, 4, 5 }, m2 = { 1, 2, 3, 4 },
    m3 = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 } }, m4 = matrix, list = { 1, 2 }, unread = 1,
    points = { { 1, 2, 3 }, { x = 4, y = 5, z = 6 } }, ["lamps[1].power"] = 9,
  }) do
    shader:set(name, value)
  end
  render(shader, fill):expectAll({ 0, 255, 0 })
  test.truthy(shader:has("unread"))
  test.falsy(shader:has("lamps"))
end)

test.it("arrays in arrays of structs, and every form of a vector, arrive", function()
  local shader = load([[
    struct Wave { float speed; vec2 steps[2]; sampler2D map; bool on; };
    uniform float first; uniform vec3 floats; uniform int long_; uniform Wave waves[3];
    uniform vec2 grid[2][2]; uniform vec4 named;
    void surface(inout Surface s) {
      bool right[6] = bool[](floats == vec3(1, 2, 3), long_ == 7, waves[2].steps[1] == vec2(3, 4), waves[1].on,
          grid[1][1] == vec2(7, 8), named == vec4(1, 2, 3, 4));
      s.color = right[int(s.pixel.x) % 6] ? texture(waves[2].map, s.uv) : vec4(1, 0, 0, 1);
    }]])
  for name, value in pairs({
    floats = vec3.new(1, 2, 3), long_ = 7LL, ["waves[2].steps"] = { 1, 2, 3, 4 }, ["waves[1].on"] = true,
    ["waves[2].map"] = flat(1, 0, 255, 0), ["grid[1]"] = { 5, 6, 7, 8 }, named = { x = 1, y = 2, z = 3, w = 4 },
  }) do
    shader:set(name, value)
  end
  render(shader, fill):expectAll({ 0, 255, 0 })
  test.includes(test.errors(function() shader:set("named", 1, 2, 3, 4, 5) end), "as one list")
end)

test.it("a translucent canvas and text, read in any way, look as they do with no shader", function()
  local canvas = assets:canvas(32, 32)
  local shader = load([[
    precision mediump float;
    uniform lowp sampler2D map; uniform int way;
    void surface(inout Surface s) {
      if (way == 1) s.color = texture(map, s.uv);
      if (way == 2) s.color = textureGrad(s.image, s.uv, dFdxFine(s.uv), dFdyCoarse(s.uv));
      if (way == 3) s.color = textureOffset(s.image, s.uv - vec2(2, 0) / vec2(textureSize(s.image, 0)), ivec2(2, 0));
      if (way == 4) s.color = texture(s.image, s.uv, -1.0);
    }]])
  shader:set("map", canvas)
  local function scene(with, way)
    shader:set("way", way)
    return render(nil, function()
      draw:beginView({ canvas = canvas, clear = { 1, 0.5, 0, 0.5 } })
      draw:endView()
      draw:setShader(with)
      draw:sprite(canvas, 16, 16)
      draw:setShader(way > 1 and with or nil)
      draw:text("Wg", 2, 4)
    end)
  end
  local expected = scene(nil, 0)
  expected:expect(31, 31, { 128, 64, 0 }, 1)
  for way = 1, 4 do
    test.equal(scene(shader, way):differences(expected, 1), 0, "way " .. way)
  end
end)

test.it("a neighbouring texel is read as sharply along the edges of triangles as inside them", function()
  local dot = picture.texture(assets, 16, 16, function(x, y)
    return x == 4 and y == 7 and 255 or 0, 0, 0
  end, { filter = "nearest" })
  local shader = load([[void surface(inout Surface s) {
    s.color = texture(s.image, s.uv + vec2(1, 0) / vec2(textureSize(s.image, 0)));
  }]])
  local function expect(body)
    local shown = render(shader, body)
    test.equal(shown:count(function(r) return r == 255 end), 4)
    test.equal(shown:count(function(r) return r > 0 end), 4)
  end
  expect(function()
    draw:sprite(dot, 16, 16, 0, 2)
  end)
  expect(function()
    draw:setCamera({ position = { 0, 0, 9 }, orthoHeight = 1 })
    draw:setTexture(dot)
    draw:cube(0, 0, 0, 1)
  end)
end)

test.it("surface starts from texel times tint, and can read the selected image elsewhere", function()
  local sheet = picture.texture(assets, 4, 2, function(x)
    return x == 2 and 200 or 0, x == 3 and 100 or 0, x < 2 and 255 or 0
  end, { filter = "nearest" })
  local shader = load([[void surface(inout Surface s) {
    if (s.position.y > 16.0) s.color = texture(s.image, vec2(1.0 - s.uv.x, s.uv.y)) * s.tint;
  }]])
  local shown = render(shader, function()
    draw:setColor(0.5, 1, 1)
    draw:sprite(sheet:region(2, 0, 2, 2), 16, 16, 0, 16)
  end)
  shown:expect(4, 4, { 100, 0, 0 }, 1)
  shown:expect(28, 4, { 0, 100, 0 })
  shown:expect(4, 28, { 0, 100, 0 })
  shown:expect(28, 28, { 100, 0, 0 }, 1)
end)

test.it("textures of any size, and canvases, are read with plain alpha and their own wrap", function()
  local shader = load([[
    uniform sampler2D maps[3], stripes, unset;
    vec4 middle(sampler2D map) { return texture(map, vec2(0.5)); }
    void surface(inout Surface s) {
      s.color = vec4(middle(maps[0]).r, middle(maps[1]).g, middle(maps[2]).b, 1) * middle(unset);
      if (s.pixel.y < 8.0) s.color = texture(stripes, vec2(s.uv.x * 2.0, 0.5));
      if (s.pixel.y < 4.0) s.color = texelFetch(stripes, textureSize(stripes, 0) - 1, 0);
    }]])
  local canvas = assets:canvas(4, 4)
  shader:set("maps[0]", flat(2, 200, 0, 0, 128))
  shader:set("maps[1]", flat(1100, 0, 150, 0))
  shader:set("maps[2]", canvas)
  shader:set("stripes", picture.texture(assets, 2, 1, function(x)
    return 255 * x, 0, 9
  end, { filter = "nearest", wrap = "repeat" }))
  local shown = render(shader, function()
    draw:beginView({ canvas = canvas, clear = { 0, 0, 0.4 } })
    draw:endView()
    fill()
  end)
  shown:expect(9, 9, { 200, 150, 102 }, 1)
  for x, red in pairs({ [4] = 0, [12] = 255, [20] = 0, [28] = 255 }) do
    shown:expect(x, 26, { red, 0, 9 })
  end
  shown:expect(1, 30, { 255, 0, 9 })
  test.match(failure(function()
    render(shader, function()
      draw:beginView({ canvas = canvas })
      fill()
    end)
  end), "reads the 4x4 canvas, which this view draws into")
end)

test.it("vertex moves 2D shapes, and hands data to surface", function()
  local shader = load([[
    void vertex(inout Vertex v) { v.position.x += 16.0; v.data.r = v.local.y; }
    void surface(inout Surface s) { s.color.rgb = s.data.rrr; }]])
  render(shader, function()
    draw:rect(0, 0, 16, 32)
  end):expectAll(function(x, y)
    local grey = x < 16 and 0 or 255 * (math.floor(y) + 0.5) / 32
    return { grey, grey, grey }
  end, 1)
end)

-- A cube over a floor, lit from above and one side, and seen from above.
local function yard(shader, x, far)
  far = far or 0
  return render(nil, function()
    draw:setCamera({ position = { far, 10, 0 }, target = { far, 0, 0 }, up = { 0, 0, -1 }, orthoHeight = 8 })
    draw:setLighting({
      ambient = { 0.2, 0.2, 0.2 },
      lights = { { dir = { 0, -1, 1 }, shadows = { distance = 20, cascades = 1, size = 256 } } },
      fog = { color = { 0, 0, 1 }, near = 0, far = 30 },
    })
    draw:plane(far, 0, 0, 8, 8)
    draw:setShader(shader)
    if x then
      draw:cube(far + x, 2, -1, 1.5)
    end
  end)
end

test.it("a moved mesh is lit, fogged and casts as if it stood there, far from the origin too", function()
  local source = "void vertex(inout Vertex v) { v.position.x -= 100.0; }"
  local expected = yard(nil, 0)
  test.greater(expected:differences(yard(nil)), 60)
  test.equal(yard(load(source), 100):differences(expected, 1), 0)
  test.equal(yard(load(source, { reach = 100 }), 100, 1e6):differences(yard(nil, 0, 1e6), 1), 0)
  yard(load(source, { reach = 1 }), 100)
  test.equal(draw:stats().visibleInstances, 1, "the reach is what culling allows for")
end)

test.it("what surface discards casts no shadow, and its normal and emission are used", function()
  local unseen = load("void surface(inout Surface s) { if (fwidth(s.uv.x) >= 0.0) discard; }")
  test.equal(yard(unseen, 0):differences(yard()), 0)
  local glowing = load("void surface(inout Surface s) { s.normal = vec3(0, -5, 0); s.emission = vec3(0.5, 0, 0); }")
  local fog = ((10 - 2.75) ^ 2 + 1) / 30 ^ 2
  yard(glowing, 0):expect(16, 20, { 255 * 0.7 * (1 - fog), 51 * (1 - fog), 51 * (1 - fog) + 255 * fog }, 2)
end)

test.it("solids keep their order if surface may blend, and are grouped if it is opaque", function()
  local source = "void surface(inout Surface s) { s.color.a *= s.tint.r > 0.5 ? 0.5 : 1.0; }"
  local function stack()
    draw:setCamera({ position = { 0, 0, 9 }, orthoHeight = 1 })
    draw:setColor(0, 0, 1)
    draw:cube(9, 0, -4, 2)
    draw:cube(0, 0, -4, 2)
    draw:setColor(0, 1, 0)
    draw:sphere(0, 0, -1, 1)
    draw:setColor(1, 0, 0)
    draw:cube(0, 0, 3, 2)
  end
  local _, green = render(load(source), stack):at(16, 16)
  test.greater(green, 60, "the sphere shows through the cube drawn after it")
  render(load(source, { opaque = true }), stack)
  test.equal(draw:stats().drawCalls, 1)
end)

test.it("a game may use the engine's own names, includes, a byte-order mark and CRLF", function()
  local odd = command.windows and "é 'x'" or 'é "x"'
  local folder = command.folder({
    [odd .. "/game.glsl"] = '\239\187\191#include "lib/a.glsl"\r\nuniform float view, distance, paints;\r\n'
      .. "struct Light { float uses; }; const float atlas = 0.5;\r\n#define USES 1\r\n"
      .. "void surface(inout Surface s) { s.color = vec4(view, fetch(Light(atlas).uses), distance, USES); }",
    [odd .. "/lib/a.glsl"] = '#include "b.glsl"\n#include "../lib/b.glsl"\n',
    [odd .. "/lib/b.glsl"] = "\239\187\191#pragma once\nfloat fetch(float x) { return x * 0.4; }",
  })
  local shader = assets:shader(folder .. "/" .. odd .. "/game.glsl")
  shader:set("view", 1)
  render(shader, fill):expectAll({ 255, 51, 0 })
  test.equal(assets:shader(folder .. "/" .. odd .. "/game.glsl"), shader)
end)

test.it("a fault in a shader names its file and line", function()
  local body = "\nvoid surface(inout Surface s) {}"
  for source, expected in pairs({
    ["void surface(inout Surface s) {\n\n  s.color = oops;\n}"] = "game.glsl:3: 'oops' : undeclared identifier",
    ['\n#include "bad.glsl"' .. body] = "bad.glsl:2: 'nope' : undeclared identifier",
    ['#include "good.glsl"\n\nfloat x = nope;' .. body] = "game.glsl:3: 'nope'",
    ['\n#include "none.glsl"' .. body] = "game.glsl:2: ",
    ['#include "game.glsl"' .. body] = "too many includes",
    ["\nvoid surface(inout vec4 c) {}"] = "game.glsl:2: surface has other parameters; write void surface(",
    ["\nuniform float speed = 2.0;" .. body] = "game.glsl:2: a uniform cannot have an initial value",
    ["layout(binding = 0) uniform samplerCube sky;" .. body] = "sky cannot be given a value",
    ["layout(location = 30) in vec2 mine;" .. body] = "mine cannot be given a value",
    ["uniform vec4 big[2000];" .. body] = "its uniforms take 32000 bytes, over the limit of 16384",
    ["uniform sampler2D many[9];" .. body] = "game.glsl:1: many[8] is over the limit of 8 textures",
    ["uniform vec4 vast[268435457];" .. body] = "its uniforms take 4294967312 bytes",
    ["layout(std430) uniform float list[3];" .. body] = "game.glsl:1: list has a layout",
    ["float lost(float x); void surface(inout Surface s) { s.color.r = lost(1.0); }"] = "(body) found: lost",
    ["uniform float list[];" .. body] = "game.glsl:1: list has no length",
    ["layout(binding = 0) uniform atomic_uint count;" .. body] = "cannot be given a value",
    ["\nlayout(push_constant) uniform Mine { float x; };" .. body] = "game.glsl:2: Mine cannot be given a value",
    ["void main() {}"] = "; define void vertex(inout Vertex v)",
    ["void surface(inout Surface s) { s.color = gl_FragCoord; }"] = "; use s.pixel",
    ["\255\254v\0"] = "game.glsl:1: '?' : unexpected token; save the file as UTF-8",
    ["uniform double d; void surface(inout Surface s) { s.color.r = float(d * d); }"] = "use 32-bit numbers",
    ["float f(float x) { return f(x); } void surface(inout Surface s) { s.color.r = f(1.0); }"] = "Recursion",
    ["// nothing"] = "it has nothing for the engine to call",
    [""] = "it has nothing for the engine to call",
    [("/"):rep(300000)] = "is over 256 KiB",
  }) do
    local folder = command.folder({ ["game.glsl"] = source, ["bad.glsl"] = "\nint i=nope;", ["good.glsl"] = "int j;" })
    local message = failure(function()
      assets:shader(folder .. "/game.glsl")
    end)
    test.truthy(message:find(expected, 1, true), message)
    test.truthy(message:find("shader.test.lua:%d+: assets:shader: '?" .. folder:gsub("%p", "%%%0")), message)
  end
  test.errors(function()
    assets:shader("none.glsl")
  end, "lupa: cannot open shader 'none.glsl'")
end)

test.it("a wrong value is refused and changes nothing", function()
  local shader = load([[uniform vec3 rgb; uniform int count; uniform sampler2D map;
    void surface(inout Surface s) { s.color.rgb = rgb * texture(map, s.uv).rgb; }]])
  shader:set("rgb", 0, 1, 0)
  local _, otherAssets = picture.newDraw(4, 4)
  local cyclic = {}
  cyclic[1] = cyclic
  for _, case in ipairs({
    { "rbg", 1, 'has no uniform "rbg"; it has count, map, rgb' },
    { "rgb", { 1, 1 }, "rgb has the type vec3, and the value has 2 numbers; pass 3" },
    { "rgb", { 1, 1, 0 / 0 }, "pass finite numbers" },
    { "count", 1.5, "count has the type int, and the value holds 1.5; pass whole numbers" },
    { "rgb", flat(1, 0, 0, 0), "pass numbers, not a texture" },
    { "map", 1, "map is a sampler2D; pass a texture" },
    { "map", otherAssets:canvas(1, 1), "belongs to another Draw" },
    { "rgb", "red", 'the value is the string "red"' },
    { "rgb", cyclic, "a part of the value is a table" },
  }) do
    local message = failure(function()
      shader:set(case[1], case[2])
    end)
    test.truthy(message:find(case[3], 1, true), message)
  end
  render(shader, fill):expectAll({ 0, 255, 0 })

  local map = flat(1, 0, 100, 0)
  shader:set("map", map)
  render(shader, function()
    fill()
    map:release()
    shader:release()
  end):expectAll({ 0, 100, 0 })
  test.match(failure(function()
    picture.frame(draw, fill)
  end), "is selected, but was released")
  test.match(failure(function()
    draw:setShader(shader)
  end), "was released; load it again")
end)

test.it("many reads of several canvases agree with the engine's own, on the seams of a repeat too", function()
  local first, second = assets:canvas(4, 4, { wrap = "repeat" }), assets:canvas(4, 4, { wrap = "repeat" })
  local reads = ("texture(first, uv) + texture(second, uv) + "):rep(6)
  local shader = load(([[
    uniform sampler2D first, second;
    void surface(inout Surface s) { vec2 uv = 2.0 * s.uv - 0.5; s.color = (%s vec4(0.0)) / 12.0; }
  ]]):format(reads))
  shader:set("first", first)
  shader:set("second", second)
  local direct = picture.render(draw, function()
    draw:clearShader()
    for _, canvas in ipairs({ first, second }) do
      draw:beginView({ canvas = canvas, clear = { 0, 0, 1 } })
      draw:rect(0, 0, 1, 1)
      draw:endView()
    end
    draw:setTexture(first)
    draw:setTextureRect(-0.5, -0.5, 1.5, 1.5)
    fill()
  end)
  direct:expect(7, 7, { 36, 36, 255 }, 2)
  test.equal(render(shader, fill):differences(direct, 1), 0)
end)
