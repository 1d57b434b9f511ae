-- Float canvases, depth canvases, and several canvases as one target.

local command = require("tests.support.command")
local mat4 = require("corsac.math").mat4
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(8)

local function load(source)
  return assets:shader(command.folder({ ["game.glsl"] = source }) .. "/game.glsl")
end

local function new(format, msaa)
  return assets:canvas(8, 8, { format = format, msaa = msaa })
end

local function fill()
  draw:rect(0, 0, 8, 8)
end

-- Draws one view in a frame of its own.
local function view(options, body)
  picture.render(draw, function()
    draw:clearShader()
    draw:beginView(options)
    if body then
      body()
    end
    draw:endView()
  end)
end

-- Pixels count from the bottom left.
local function expect(canvas, x, y, wanted, tolerance)
  local width, height, values = canvas:readFloats()
  test.equal(#values, 4 * width * height)
  for i, value in ipairs(wanted) do
    local found = values[4 * ((height - 1 - y) * width + x) + i]
    if found ~= found or math.abs(found - value) > (tolerance or 1e-4) then
      error(("channel %d at %d, %d is %g, not %g"):format(i, x, y, found, value), 2)
    end
  end
end

local function refuses(text, body)
  local ok, problem = pcall(body)
  assert(not ok and tostring(problem):find(text, 1, true), ("wanted %q, got %s"):format(text, tostring(problem)))
end

local paint = load("uniform vec4 value; void surface(inout Surface s) { s.color = value; }")
local double = load([[
  uniform sampler2D map;
  void surface(inout Surface s) { s.color.rgb = 2.0 * texture(map, s.uv).rgb; }
]])

local function fillWith(r, g, b, a)
  paint:set("value", r, g, b, a)
  draw:setShader(paint)
  fill()
  draw:clearShader()
end

local camera = { position = { 0.3, 0, 10.4 }, target = { 0.3, 0, 0 }, far = 50 }

-- A wall that faces the camera from that distance, and covers the left half of the picture or all of it.
local function wall(distance, half)
  draw:pushModel()
  draw:translate(half and -49.7 or 0, 0, 10.4 - distance - 0.5)
  draw:scale(100, 100, 1)
  draw:cube(0, 0, 0)
  draw:popModel()
end

for _, format in ipairs({ "rgba16f", "rgba32f" }) do
  for _, msaa in ipairs({ 1, 4 }) do
    it(("%s with %d samples keeps values outside 0..1"):format(format, msaa), function()
      local canvas, copy = new(format, msaa), new(format)
      test.equal(canvas.format, format)
      expect(canvas, 3, 3, { 0, 0, 0, 0 })
      view({ canvas = canvas, clear = { 4, -2, 0.5 } })
      expect(canvas, 3, 3, { 4, -2, 0.5, 1 })
      view({ canvas = canvas }, function() fillWith(8, -6, 100.5, 0.5) end)
      expect(canvas, 3, 3, { 6, -4, 50.5, 1 })
      view({ canvas = canvas }, function()
        draw:setBlend("add")
        fill()
        fillWith(0, -1, 0, 1)
      end)
      expect(canvas, 3, 3, { 7, -4, 51.5, 1 })

      view({ canvas = copy }, function() draw:sprite(canvas, 4, 4) end)
      expect(copy, 3, 3, { 7, -4, 51.5, 1 })
      view({ canvas = copy }, function()
        double:set("map", canvas)
        draw:setShader(double)
        fill()
      end)
      expect(copy, 3, 3, { 14, -8, 103, 1 })
      picture.of(copy:readPixels()):expectAll({ 255, 0, 255, 255 })
    end)
  end
end

it("reads every format as floats, top row first and not multiplied by alpha", function()
  local wanted = {
    rgba8 = { 1, 0, 0.4, 1 },
    rg16f = { 3, -2, 0, 1 },
    rg32f = { 3, -2, 0, 1 },
    r16f = { 3, 0, 0, 1 },
    r32f = { 3, 0, 0, 1 },
  }
  for format, values in pairs(wanted) do
    local canvas = new(format)
    view({ canvas = canvas, viewport = { 1, 6, 1, 1 }, clear = { 3, -2, 0.4 } })
    expect(canvas, 1, 6, values)
    expect(canvas, 1, 1, { 0, 0, 0 })
  end
  local canvas = new("rgba32f")
  view({ canvas = canvas }, function() fillWith(3, -2, 1e9, 0.25) end)
  expect(canvas, 0, 0, { 3, -2, 1e9, 0.25 })
end)

it("keeps light above 1, in mip levels too", function()
  local canvas = assets:canvas(8, 8, { format = "rgba16f", mipmaps = true })
  local small = assets:canvas(1, 1, { format = "r16f" })
  view({ canvas = canvas, clear = { 0, 0, 0 } }, function()
    draw:setCamera(camera)
    draw:setLighting({ ambient = { 6, 6, 6 }, fog = { near = 1e6, far = 2e6 } })
    wall(5, true)
  end)
  expect(canvas, 1, 4, { 6, 6, 6, 1 })
  view({ canvas = small }, function() draw:sprite(canvas, 0.5, 0.5, 0, 1 / 8) end)
  expect(small, 0, 0, { 3 }, 0.01)
end)

for _, msaa in ipairs({ 1, 4 }) do
  it(("a depth canvas with %d samples gives distances, and lasts across views and frames"):format(msaa), function()
    local color, depth, copy = new("rgba8", msaa), new("depth", msaa), new("r32f")
    view({ canvas = color, depth = depth, clear = { 0, 0, 0 } }, function()
      draw:setCamera(camera)
      wall(5, true)
    end)
    expect(depth, 1, 4, { 5, 0, 0, 1 })
    expect(depth, 6, 4, { 50 }, 0.01)
    view({ canvas = copy }, function()
      double:set("map", depth)
      draw:setShader(double)
      fill()
    end)
    expect(copy, 1, 4, { 10 }, 1e-3)

    local function redWall()
      draw:setCamera(camera)
      draw:setColor(1, 0, 0)
      wall(7)
    end
    view({ canvas = color, depth = depth }, redWall)
    expect(color, 1, 4, { 1, 1, 1 })
    expect(color, 6, 4, { 1, 0, 0 })
    expect(depth, 1, 4, { 5 })
    expect(depth, 6, 4, { 7 })

    view({ canvas = color, depth = depth, clear = { 0, 0, 1 }, clearDepth = false }, redWall)
    expect(color, 1, 4, { 0, 0, 1 })
    view({ canvas = color, depth = depth, clearDepth = true }, redWall)
    expect(color, 1, 4, { 1, 0, 0 })
    expect(depth, 1, 4, { 7 })
  end)
end

it("a depth canvas can be the only target, under any camera and in each viewport", function()
  local depth = new("depth")
  local from = mat4.lookAt({ 0, 0, 10.4 }, { 0, 0, 0 })
  local lenses = {
    function() draw:setCamera({ position = { 0, 0, 10.4 }, orthoHeight = 4, near = 2, far = 30 }) end,
    function() draw:setViewProjection(mat4.perspective(1, 1, 0.5, 90) * from) end,
    function() draw:setViewProjection(mat4.ortho(-1, 1, -1, 1, 2, 30) * from) end,
  }
  for i, lens in ipairs(lenses) do
    view({ depth = depth, viewport = { 2 * i, 0, 2, 8 }, clearDepth = true }, function()
      lens()
      wall(3 + i)
      draw:billboard(0, 0, 9)
    end)
  end
  expect(depth, 0, 4, { 1e18 }, 1e12)
  expect(depth, 2, 4, { 4 })
  expect(depth, 4, 4, { 5 })
  expect(depth, 6, 4, { 6 - 2 })
end)

it("a view that neither clears nor draws leaves a new depth canvas at the far distance", function()
  local function look()
    draw:setCamera(camera)
  end
  for _, msaa in ipairs({ 1, 4 }) do
    local depth = new("depth", msaa)
    view({ depth = depth, viewport = { 0, 0, 4, 8 } }, look)
    expect(depth, 1, 4, { 50 }, 0.01)
    expect(depth, 6, 4, { 1e18 }, 1e12)

    view({ depth = depth, viewport = { 0, 0, 4, 8 } }, function()
      look()
      wall(5)
    end)
    view({ canvas = new("rgba8", msaa), depth = depth }, function()
      draw:setCamera({ position = { 0, 0, 10 }, near = 1, far = 20 })
    end)
    expect(depth, 1, 4, { 5 })
    expect(depth, 6, 4, { 20 }, 0.01)
  end
end)

it("a view with a depth canvas takes a mask and an overlay", function()
  local color, depth = new("rgba8"), new("depth")
  view({ canvas = color, depth = depth, clear = { 0, 0, 0 } }, function()
    draw:setCamera(camera)
    draw:beginMask()
    wall(2, true)
    draw:endMask()
    wall(6)
    draw:beginOverlay()
    draw:rect(0, 0, 8, 1)
  end)
  expect(depth, 1, 0, { 6 })
  expect(depth, 6, 0, { 50 }, 0.01)
  expect(color, 6, 4, { 0, 0, 0 })
  expect(color, 6, 0, { 1, 1, 1 })
end)

local several = load([[
  uniform float alpha;
  void third(inout Surface s) { s.color3 = vec4(0.0, 1.0, 0.0, alpha); }
  void surface(inout Surface s) {
    s.color = vec4(1.0, 0.0, 0.0, 1.0);
    s.color2 = vec4(-3.0, 5.0, 0.0, alpha);
    third(s);
  }
]])

for _, msaa in ipairs({ 1, 4 }) do
  it(("a shader writes the canvases that it names, with %d samples"):format(msaa), function()
    local all = { new("rgba8", msaa), new("rgba16f", msaa), new("rgba8", msaa), new("r32f", msaa) }
    view({ canvases = all, clear = { 0, 0, 2 } }, function()
      draw:setShader(several)
      several:set("alpha", 1)
      draw:rect(0, 0, 4, 8)
      several:set("alpha", 0.5)
      draw:rect(4, 0, 2, 8)
      draw:clearShader()
      draw:rect(0, 0, 8, 2)
    end)
    expect(all[1], 1, 4, { 1, 0, 0, 1 })
    expect(all[2], 1, 4, { -3, 5, 0, 1 })
    expect(all[3], 1, 4, { 0, 1, 0, 1 })
    expect(all[4], 1, 4, { 0 })
    expect(all[2], 5, 4, { -1.5, 2.5, 1, 1 })
    expect(all[2], 7, 4, { 0, 0, 2, 1 })
    expect(all[3], 7, 4, { 0, 0, 1, 1 })
    -- The engine's own drawing changes only the first.
    expect(all[1], 1, 0, { 1, 1, 1, 1 })
    expect(all[2], 1, 0, { -3, 5, 0, 1 })
  end)
end

it("later canvases get no light, and a view without them ignores what is written for them", function()
  local first, second = new("rgba8"), new("rgba16f")
  local function scene()
    draw:setCamera(camera)
    draw:setLighting({ ambient = { 0.2, 0.2, 0.2 }, lights = { { dir = { 0, 0, 1 }, shadows = { size = 16 } } } })
    draw:setShader(several)
    several:set("alpha", 1)
    wall(5)
  end
  view({ canvases = { first, second } }, scene)
  expect(first, 4, 4, { 0.2, 0, 0 }, 0.01)
  expect(second, 4, 4, { -3, 5, 0 })
  view({ canvas = first, clear = { 0, 1, 0 } }, scene)
  expect(first, 4, 4, { 0.2, 0, 0 }, 0.01)
end)

it("only the first canvas can be lightened or darkened", function()
  local first, second, depth = new("rgba8"), new("rgba8"), new("depth")
  for blend, wanted in pairs({ lighten = { 1, 0.6, 0.6 }, darken = { 0.6, 0, 0 } }) do
    view({ canvases = { first, second }, clear = { 0.6, 0.6, 0.6 } }, function()
      draw:setBlend(blend)
      draw:setShader(several)
      refuses("writes color2, and only a view's first canvas can be lightened or darkened", fill)
      fillWith(1, 0, 0, 1)
    end)
    expect(first, 4, 4, wanted, 0.01)
    expect(second, 4, 4, { 0.6, 0.6, 0.6 }, 0.01)
    view({ canvas = first, depth = depth, clear = { 0.6, 0.6, 0.6 } }, function()
      draw:setBlend(blend)
      draw:setShader(several)
      fill()
    end)
    expect(first, 4, 4, wanted, 0.01)
  end
end)

it("the sky and mist draw beside a depth canvas, into the first canvas alone", function()
  local first, second, depth = new("rgba16f", 4), new("rgba8", 4), new("depth", 4)
  local mist = require("corsac").mist.new()
  view({ canvases = { first, second }, depth = depth, clear = { 1, 0, 0 } }, function()
    draw:setCamera(camera)
    draw:setSky("noon")
    wall(5, true)
    draw:mist(mist)
  end)
  assert(draw:stats().visibleEffects > 0)
  assert(select(3, picture.of(first:readPixels()):at(6, 7)) > 128)
  picture.of(second:readPixels()):expectAll({ 255, 0, 0, 255 })
  expect(depth, 1, 4, { 5 })
  expect(depth, 6, 4, { 50 }, 0.01)
end)

it("post-processing reads a float canvas's bright values, and subtracting goes below 0", function()
  local canvas = new("rgba16f")
  view({ canvas = canvas, clear = { 4, 2, 0.5 } }, function()
    draw:setBlend("subtract")
    fill()
  end)
  expect(canvas, 4, 4, { 3, 1, -0.5, 1 })
  local shown = picture.render(draw, function()
    draw:setPost({ hdr = true, toneMap = "reinhard" })
    draw:sprite(canvas, 4, 4)
  end)
  draw:clearPost()
  shown:expectAll({ 255 * 3 / math.sqrt(10), 255 / math.sqrt(2), 0 }, 1)
end)

it("refuses what cannot be drawn into together, and the frame goes on", function()
  local color, other, depth, gone = new("rgba8"), new("rgba16f"), new("depth"), new("depth")
  gone:release()
  local nine = {}
  for i = 1, 9 do
    nine[i] = new("rgba8")
  end
  refuses("canvases is a canvas; pass a list, in braces", function() draw:beginView({ canvases = color }) end)
  refuses('"rgba16f"', function() new("float") end)
  view({ canvases = { color, other }, depth = depth }, function()
    for text, options in pairs({
      ["canvases of 8x8 and of 4x8"] = { canvases = { color, assets:canvas(4, 8) } },
      ["canvases of 8x8 and of 8x2"] = { canvas = color, depth = assets:canvas(8, 2, { format = "depth" }) },
      ["an msaa of 1 and of 4"] = { canvas = color, depth = new("depth", 4) },
      ["canvases is empty"] = { canvases = {} },
      ["twice"] = { canvases = { color, other, color } },
      ["both canvas and canvases"] = { canvas = color, canvases = { other } },
      ["pass it as depth"] = { canvas = depth },
      ["holds colours"] = { canvas = color, depth = other },
      ["only a depth canvas keeps depth"] = { canvas = color, clearDepth = false },
      ["there are 9 canvases"] = { canvases = nine },
      ["was released"] = { canvas = color, depth = gone },
    }) do
      refuses(text, function() draw:beginView(options) end)
    end
    for _, canvas in ipairs({ color, other, depth }) do
      refuses("cannot be drawn into itself", function() draw:sprite(canvas, 0, 0) end)
      refuses("this frame draws into the canvas", function() canvas:readFloats() end)
      double:set("map", canvas)
      draw:setShader(double)
      refuses("which this view draws into", fill)
      draw:clearShader()
    end
    refuses("has no post-processing", function() draw:setPost({}) end)
    refuses("has no post-processing", function() draw:shockWave(0, 0, 0, 1, 1) end)
    refuses("has no post-processing", function() draw:beginDistortion() end)
    fill()
  end)
  expect(color, 4, 4, { 1, 1, 1, 1 })
end)

it("a depth canvas reads as further than anything where no view has been", function()
  for _, options in ipairs({ {}, { msaa = 4 }, { mipmaps = true } }) do
    options.format = "depth"
    local depth = assets:canvas(8, 8, options)
    local function distanceAt(x)
      return select(3, depth:readFloats())[4 * x + 1]
    end
    test.greater(distanceAt(0), 1e17)
    view({ depth = depth, viewport = { 0, 0, 4, 8 }, clearDepth = true }, function()
      draw:setCamera({ position = { 0, 0, 5 }, far = 50 })
    end)
    assert(math.abs(distanceAt(0) - 50) < 0.1)
    test.greater(distanceAt(7), 1e17)
  end
end)
