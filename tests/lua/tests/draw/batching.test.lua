-- Clips, uniforms and large textures within one batch, and canvases drawn ahead of the window. Each picture is compared
-- with the same drawing made one draw call at a time.

local ffi = require("ffi")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(48)

local function nothing() end

-- Draws nothing that shows, in a batch of its own.
local function divider()
  draw:setColorMask(false, false, false, false)
  draw:rect(-1e4, -1e4, 1, 1)
  draw:clearColorMask()
end

-- `body(divide)` calls `divide` between its shapes. Gives the batched picture and its count of draw calls.
local function compare(body, tolerance)
  local function render(divide)
    return picture.render(draw, function()
      body(divide)
      draw:clearShader()
    end)
  end
  local apart = render(divider)
  local callsApart = draw:stats().drawCalls
  local together = render(nothing)
  local calls = draw:stats().drawCalls
  test.equal(together:differences(apart, tolerance or 0), 0)
  assert(calls < callsApart and together:count(function(r, g, b)
    return r + g + b > 0
  end) > 50)
  return together, calls
end

-- Too wide for the atlas.
local function sheet(seed, options)
  return picture.texture(assets, 516 + seed, 16, function(x, y)
    return (x * 37 + seed * 50) % 256, y * 16, seed * 12 % 256, 155 + x % 2 * 100
  end, options)
end

local sheets = {}
for i = 1, 20 do
  sheets[i] = sheet(i, { filter = i % 3 == 0 and "nearest" or "linear" })
end
local small = picture.texture(assets, 8, 8, function(x, y)
  return x * 32, y * 32, 200
end)

it("sixteen large textures share a draw call with each other and with the atlas", function()
  for _, case in ipairs({ { 2, 1 }, { 3, 1 }, { 16, 1 }, { 20, 3 } }) do
    local _, calls = compare(function(divide)
      for i = 0, 39 do
        local x, y = 4 + i % 7 * 6.5, 4 + math.floor(i / 7) * 8
        draw:sprite(sheets[i % case[1] + 1]:region(i * 4, 0, 12, 12), x, y, i % 2 * 0.4, 1 - i % 4 * 0.2, 0.8)
        divide()
        draw:sprite(small, x, y, 0, 0.3)
      end
    end)
    test.equal(calls, case[2])
  end
end)

it("so do those that repeat, mirror or are shown on triangles, and a game's shader reads the right one", function()
  local textures = { sheet(1, { wrap = "repeat" }), sheet(2, { wrap = "mirror" }), sheet(3), small }
  local shader = assets:shaderFromString([[
    uniform sampler2D other;
    void surface(inout Surface s) { s.color = texture(s.image, s.uv.yx) * 0.7 + texture(other, s.uv) * 0.3; }
  ]])
  shader:set("other", sheets[5])
  for _, shaded in ipairs({ false, true }) do
    local _, calls = compare(function(divide)
      if shaded then
        draw:setShader(shader)
      end
      for i = 0, 7 do
        draw:setTexture(textures[i % 4 + 1])
        draw:setTextureRect(0.99, -0.5, 1.01, 1.5)
        draw:rect(i * 6, 0, 6, 24)
        divide()
        draw:triangles({ { i * 6, 24, 0, 0 }, { i * 6 + 6, 24, 1, 0 }, { i * 6, 48, 0, 1 } })
        divide()
      end
    end, 2)
    test.equal(calls, 1)
  end
end)

it("a large texture repeats as a small one does", function()
  local function color(x, y)
    return x % 4 * 80, y * 80, (x + y) % 2 * 255
  end
  for _, wrap in ipairs({ "auto", "repeat", "mirror", "clamp" }) do
    for _, filter in ipairs({ "linear", "nearest" }) do
      local function shown(width)
        local texture = picture.texture(assets, width, 4, color, { wrap = wrap, filter = filter })
        return picture.render(draw, function()
          draw:setTexture(texture)
          draw:setTextureRect(-3.1 / width, -0.8, 3.3 / width, 2.1)
          draw:rect(0, 0, 48, 48)
        end)
      end
      test.equal(shown(1024):differences(shown(4), 2), 0, wrap .. " " .. filter)
    end
  end
end)

it("a small pattern follows its updates, and repeats in 2D as it does in 3D", function()
  local pattern = picture.texture(assets, 3, 5, function(x, y)
    return x * 120, y * 60, 0
  end)
  local function shown(camera)
    return picture.render(draw, function()
      if camera then
        draw:setCamera({ position = { 24, 24, 9 }, target = { 24, 24, 0 }, orthoHeight = 48 })
      end
      draw:setTexture(pattern)
      draw:setTextureRect(-0.4, 0.3, 3, 4)
      draw:rect(0, 0, 24, 48)
      pattern:update("\0\0\255\255", 1, 1, 1, 1)
      draw:rect(24, 0, 24, 48)
      pattern:update("\120\60\0\255", 1, 1, 1, 1)
    end)
  end
  local flat = shown(false)
  test.equal(flat:differences(shown(true), 2), 0)
  local function blueIn(half)
    return flat:count(function(_, _, b, _, x)
      return b > 0 and math.floor(x / 24) == half
    end)
  end
  assert(blueIn(0) == 0 and blueIn(1) > 0)
end)

it("a sprite of over 256 by 256 units shares no draw call with another large texture", function()
  picture.render(draw, function()
    draw:sprite(sheets[1], 0, 0, 0, 1, 10)
    draw:sprite(small, 0, 0)
    draw:sprite(sheets[2], 0, 0)
    draw:sprite(sheets[3], 0, 0)
  end)
  test.equal(draw:stats().drawCalls, 2)
end)

it("clips end no batch, and cut every kind of shape to the same pixels", function()
  local image = sheets[1]:region(0, 0, 16, 16)
  local shapes = {
    function(x, y)
      draw:rect(x - 2.3, y - 2.3, 10.1, 20)
    end,
    function(x, y)
      draw:rect(x - 3e7, y - 3e7, 6e7, 6e7)
    end,
    function(x, y)
      draw:circle(x + 2, y + 2, 7)
    end,
    function(x, y)
      draw:sprite(image, x + 3, y + 3, 0, -1, 1)
    end,
    function(x, y)
      draw:sprite(image, x + 3, y + 3, 0.5)
    end,
    function(x, y)
      draw:line(x - 9, y - 7, x + 20, y + 20, 3)
    end,
    function(x, y)
      draw:polygon({ x - 5, y - 4, x + 15, y + 1, x + 3, y + 14 })
    end,
    function(x, y)
      draw:text("Wg", x - 2, y - 2)
    end,
  }
  for _, ortho in ipairs({ {}, { width = 60, height = 50, yDown = true } }) do
    local _, calls = compare(function(divide)
      draw:setOrtho(ortho)
      for i = 0, 15 do
        local x, y = i % 4 * 13 - 2.4, math.floor(i / 4) * 13 - 1.6
        draw:setClip(x, y, i == 15 and 0 or 9.3, 8.7)
        draw:setColor(1, i / 15, 0.5, 0.8)
        shapes[i % #shapes + 1](x, y)
        divide()
        draw:clearClip()
        draw:rect(x + 10, y + 10, 2, 2)
        divide()
      end
    end, 2)
    test.equal(calls, 1)
  end
end)

it("they keep or drop all of a pixel's samples", function()
  local smooth = picture.newDraw(16, 16, 4)
  picture.render(smooth, function()
    smooth:setClip(1.4, 1.6, 5, 5)
    smooth:rect(-1, -1, 20, 20)
    smooth:setClip(9, 2, 5, 5)
    smooth:line(-20, -20, 40, 40, 40)
  end):expectAll(function(x, y)
    return { y >= 2 and y < 7 and x % 8 >= 1 and x % 8 < 6 and 255 or 0 }
  end)
end)

it("they cut shapes under a 3D camera too", function()
  local _, calls = compare(function(divide)
    draw:setCamera({ position = { 1, -3, 6 } })
    for i = 0, 2 do
      draw:setClip(i * 16, 8, 12, 30)
      draw:setColor(1, i / 2, 0)
      draw:rect(-3, -2, 6, 4)
      divide()
    end
  end)
  test.equal(calls, 1)
end)

it("uniforms of every kind differ within a draw call", function()
  local shader = assets:shaderFromString([[
    struct Lamp { vec3 color; float power; };
    uniform float flash;
    uniform mat4 turn;
    uniform bool dim;
    uniform int pick;
    uniform vec2 shifts[3];
    uniform Lamp lamps[2];
    uniform sampler2D map;
    float twice = 2.0 * flash;
    void vertex(inout Vertex v) { v.position.xy += shifts[pick] + twice; }
    void surface(inout Surface s) {
      s.color.rgb = (turn * texture(map, s.uv)).rgb * (dim ? 0.2 : 0.5) + lamps[1].color * twice;
    }
  ]])
  local mat4 = require("corsac.math").mat4
  shader:set("map", small)
  shader:set("shifts", { { 0, 0 }, { 1, 0 }, { 0, 2 } })
  local _, calls = compare(function(divide)
    draw:setShader(shader)
    for i = 0, 24 do
      shader:set("flash", i / 50)
      shader:set("turn", mat4.translate(i / 25, 0, 0))
      shader:set("dim", i % 2 == 0)
      shader:set("pick", i % 3)
      shader:set("lamps[1].color", 0, i % 5 / 5, 0.3)
      draw:setClip(0, 0, 48 - i % 2 * 20, 48)
      draw:rect(i % 5 * 9, math.floor(i / 5) * 9, 7, 7)
      divide()
    end
  end)
  test.equal(calls, 1)
end)

it("a uniform that moves a texture's uv leaves its mip level alone", function()
  local shader = assets:shaderFromString([[
    uniform float zoom;
    void surface(inout Surface s) { s.color = texture(s.image, s.uv * zoom); }
  ]])
  compare(function(divide)
    draw:setShader(shader)
    for i = 0, 8 do
      shader:set("zoom", 0.2 + i / 10)
      draw:sprite(sheets[1]:region(0, 0, 16, 16), 8.3 + i % 3 * 16, 8.3 + math.floor(i / 3) * 16, 0.3, 0.7)
      divide()
    end
  end)
end)

it("values that overflow a uniform block go on in another draw call", function()
  local shader = assets:shaderFromString([[
    uniform vec4 unused[255];
    uniform float shade;
    void surface(inout Surface s) { s.color.r = shade + unused[3].x; }
  ]])
  local shown, calls = compare(function(divide)
    draw:setShader(shader)
    for i = 0, 47 do
      shader:set("shade", i * 5 / 255)
      draw:rect(i, 0, 1, 24)
      draw:rect(i, 24, 1, 24)
      divide()
    end
  end)
  assert(calls >= 3 and calls <= 12)
  shown:expectAll(function(x)
    return { x * 5, 255, 255 }
  end)
end)

it("copies of a shader share a draw call, even if it is cleared between them", function()
  local first = assets:shaderFromString([[
    uniform float shade;
    uniform sampler2D map;
    void surface(inout Surface s) { s.color.rgb = shade * texture(map, s.uv).rgb; }
  ]])
  local second = first:copy()
  first:set("shade", 0.5)
  second:set("shade", 1)
  second:set("map", small)
  first:set("map", small:region(4, 4, 4, 4))
  local _, calls = compare(function(divide)
    for i = 0, 5 do
      draw:setShader(i % 2 == 0 and first or second)
      draw:rect(i * 8, 0, 8, 48)
      draw:clearShader()
      divide()
    end
  end)
  test.equal(calls, 1)
end)

it("each shape's own uniforms shape its shadow", function()
  local shader = assets:shaderFromString("uniform float lift; void vertex(inout Vertex v) { v.position.z += lift; }")
  compare(function(divide)
    draw:setCamera({ position = { 0, 0, 12 } })
    draw:setLighting({ lights = { { dir = { 0.5, 0.3, -1 }, shadows = { size = 128 } } } })
    draw:setShader(shader)
    for i, lift in ipairs({ 0, 1, 3 }) do
      shader:set("lift", lift)
      draw:setClip(0, 0, 48, 50 - 4 * i)
      local side = i == 1 and 12 or 2
      draw:rect(i == 1 and -6 or 3 * i - 9, -side / 2, side, side)
      divide()
    end
  end)
end)

it("each mesh has its own uniforms within a draw call, in its shadow too, and past the end of a block", function()
  for _, padding in ipairs({ 1, 1000 }) do
    local shader = assets:shaderFromString(([[
      uniform vec4 padding[%d];
      uniform float lift;
      uniform vec3 shade;
      void vertex(inout Vertex v) { v.position.z += lift; }
      void surface(inout Surface s) { s.color.rgb = shade + padding[0].x; }
    ]]):format(padding), { reach = 3, opaque = true })
    local _, calls = compare(function(divide)
      draw:setCamera({ position = { 0, 0, 12 } })
      draw:setLighting({ lights = { { dir = { 0.5, 0.3, -1 }, shadows = { size = 128, cascades = 1 } } } })
      draw:cube(0, 0, -8, 14)
      draw:setShader(shader)
      for i = 0, 8 do
        shader:set("lift", i % 4)
        shader:set("shade", i / 8, 1 - i / 8, 0.5)
        -- One is out of sight, and the meshes alternate, so the instances are culled and regrouped.
        draw[i % 2 == 0 and "cube" or "sphere"](draw, i == 4 and 900 or i % 3 * 3 - 3, math.floor(i / 3) * 3 - 3, 0, 1)
        divide()
      end
    end)
    assert(padding > 1 or calls == 4, calls)
  end
end)

it("a canvas shows what it held at that point of the frame, though views are drawn ahead of the window", function()
  local canvases = {}
  for i = 1, 3 do
    canvases[i] = assets:canvas(8, 8)
  end
  local reader = assets:shaderFromString([[
    uniform sampler2D map;
    void surface(inout Surface s) { s.color = texture(map, s.uv); }
  ]])
  reader:set("map", canvases[3])
  local stamp = assets:texture(1, 1, ffi.new("uint8_t[4]", 0, 0, 255, 255))
  local function fill(canvas, shade)
    draw:beginView({ canvas = canvas, clear = { shade / 255, 0, 0, 1 } })
    draw:endView()
  end
  picture.render(draw, function()
    fill(canvases[2], 20)
    fill(canvases[3], 30)
  end)
  local shown = picture.render(draw, function()
    draw:sprite(canvases[2], 4, 4)
    draw:setShader(reader)
    draw:rect(8, 0, 8, 8)
    draw:clearShader()
    for round = 1, 2 do
      for i, canvas in ipairs(canvases) do
        fill(canvas, 100 * round + i)
        draw:sprite(canvas, 8 * i - 4, 8 * round + 4)
      end
    end
    draw:sprite(stamp, 4, 28, 0, 8)
    stamp:update(ffi.new("uint8_t[4]", 0, 255, 0, 255))
    local late = assets:canvas(8, 8)
    draw:beginView({ canvas = late })
    draw:sprite(stamp, 4, 4, 0, 8)
    draw:endView()
    draw:sprite(late, 12, 28)
  end)
  shown:expect(4, 4, { 20, 0, 0 })
  shown:expect(12, 4, { 30, 0, 0 })
  for round = 1, 2 do
    for i = 1, 3 do
      shown:expect(8 * i - 4, 8 * round + 4, { 100 * round + i, 0, 0 })
    end
  end
  shown:expect(4, 28, { 0, 0, 255 })
  shown:expect(12, 28, { 0, 255, 0 })
end)

it("translucent shapes accumulate under lighten and darken as if each were a batch", function()
  for mode, gray in pairs({ lighten = 0.2, darken = 0.8 }) do
    for _, camera in ipairs({ false, { position = { 24, 24, 50 }, target = { 24, 24, 0 } } }) do
      local shown = compare(function(divide)
        draw:setClearColor(gray, gray, gray)
        draw:setBlend(mode)
        if camera then
          draw:setCamera(camera)
        end
        for i = 0, 11 do
          local x, y = 8 + i % 4 * 10, 12 + math.floor(i / 4) * 11
          draw:setColor(1 - gray, i / 11, 1 - i / 11, i == 7 and 1 or 0.5)
          if camera then
            draw:cube(x, y, i - 12, 13)
          elseif i % 3 == 0 then
            draw:circle(x, y, 8)
          elseif i % 3 == 1 then
            draw:rect(x - 7, y - 7, 14, 14)
          else
            draw:polygon({ x - 9, y - 8, x + 9, y - 5, x + 4, y + 9, x - 6, y + 7 })
          end
          divide()
        end
        draw:setColor(1 - gray, 0, 0, 0.5)
        for _ = 1, camera and 0 or 3 do
          draw:rect(0, 0, 2, 2)
          divide()
        end
      end, 1)
      if not camera then
        shown:expect(0, 0, { 255 * (1 - gray + (2 * gray - 1) / 8) }, 1, mode)
      end
    end
  end
end)

it("shapes that only touch share one copy of the target, while the memory for quads grows under them", function()
  local to = picture.newDraw(48)
  local shown = picture.render(to, function()
    to:setBlend("lighten")
    to:setColor(1, 1, 1, 0.4)
    for i = 0, 35 do
      to:rect(i % 6 * 8, math.floor(i / 6) * 8, 8, 8)
      for _ = 1, i == 17 and 40000 or 0 do
        to:rect(-9, -9, 1, 1)
      end
    end
  end)
  shown:expectAll({ 102, 102, 102 }, 1)
  assert(to:stats().drawCalls <= 2)
end)
