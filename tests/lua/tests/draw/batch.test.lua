-- Retained batches of 2D drawing, against the same drawing done directly.

local corsac = require("corsac")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(64)

local image = picture.texture(assets, 8, 8, function(x, y) return 30 * x, 30 * y, 255, 255 - 10 * x end)
local large, larger = solids.quarters(assets, 600), solids.quarters(assets, 620)
local red, green, black = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 0 }

local function recorded(body, options)
  local batch = assets:batch(options)
  draw:beginBatch(batch)
  body()
  draw:endBatch()
  return batch
end

local function render(body)
  return picture.render(draw, function()
    draw:clearShader()
    body()
  end)
end

-- Draws `body` directly and as a batch, each after `before`. `strays` pixels on edges may differ by more than rounding.
local function expectSame(before, body, note, strays, yDown)
  local batch = recorded(body, { yDown = yDown or false })
  local function shown(what)
    return render(function()
      draw:setOrtho({ yDown = yDown })
      before()
      what()
    end)
  end
  local direct, kept = shown(body), shown(function() draw:batch(batch) end)
  test.greater(direct:count(function(r, g, b) return r + g + b > 0 end), 8, note)
  local differences = kept:differences(direct, 3)
  if differences > (strays or 0) then
    error(("%s: %d pixels differ"):format(note, differences), 2)
  end
end

local drawings = {
  shapes = function()
    draw:rect(2, 3, 12, 7)
    draw:setColor(1, 0.5, 0, 0.6)
    draw:circle(12, 12, 7)
    draw:roundedRect(20, 2, 18, 12, 4, { outline = 2 })
    draw:ellipse(28, 26, 9, 4, { outline = 1 })
    draw:arc(10, 28, 8, 0.3, 2)
    draw:line(2, 38, 38, 32, 2)
  end,
  images = function()
    draw:sprite(image, 8, 8)
    draw:sprite(image:region(2, 1, 5, 6):setOrigin(0, 1), 20, 6, 0.5, 2)
    draw:sprite(large, 8, 26, 0, 0.02)
    draw:sprite(larger, 16, 30, 0, 0.02)
    draw:sprite(large:region(296, 296, 8, 8), 20, 32)
    draw:nineSlice(image, 26, 22, 14, 16, 2)
    draw:setTexture(image)
    draw:setTextureRect(0, 0, 2, 2)
    draw:roundedRect(26, 2, 12, 12, 3)
    draw:triangles({ 0, 14, 0, 0, 1, 1, 0, 1, 12, 14, 1, 0, 1, 1, 1, 1, 6, 20, 0, 1, 0, 1, 1, 1 })
  end,
  paths = function()
    draw:polyline({ 2, 3, 20, 9, 8, 20 }, { width = 3, join = "round" })
    draw:setColor(0, 1, 1, 0.7)
    draw:polygon({ 22, 3, 38, 9, 28, 20 })
    draw:polygon({ 2, 22, 20, 22, 20, 38, 17, 38, 17, 25, 5, 25, 5, 38, 2, 38 })
    draw:setTexture(image)
    draw:polygon({ 22, 23, 38, 29, 28, 38 })
  end,
  text = function()
    draw:text("Fox", 2.25, 3)
    draw:rect(0, 10, 30, 2)
    draw:setColor(1, 1, 0)
    draw:text("two\nlines", 4, 20, { size = 8 })
  end,
  blends = function()
    draw:setColor(0.2, 0.4, 0.6)
    draw:rect(0, 0, 40, 20)
    for i, blend in ipairs({ "add", "multiply", "premultiplied", "lighten", "replace", "alpha" }) do
      draw:setBlend(blend)
      draw:setColor(0.5, 0.25, 0.5, 0.75)
      draw:rect(6 * i - 4, 10, 5, 20)
    end
    draw:setColorMask(true, false, false)
    draw:rect(0, 4, 40, 4)
    draw:clearColorMask()
  end,
  ["a mask"] = function()
    draw:beginMask()
    draw:circle(20, 20, 12)
    draw:endMask()
    draw:rect(0, 16, 40, 20)
    draw:clearMask()
    draw:rect(0, 0, 6, 6)
  end,
}

local function transform(x, y, angle, scaleX, scaleY)
  return function()
    draw:translate2D(x, y)
    draw:rotate2D(angle or 0)
    draw:scale2D(scaleX or 1, scaleY or scaleX or 1)
  end
end

for name, body in pairs(drawings) do
  it("draws " .. name .. " as they are drawn directly, under any transform", function()
    for _, yDown in ipairs({ false, true }) do
      expectSame(function() end, body, "as it is", 0, yDown)
      expectSame(transform(7.375, 9.25), body, "moved", 0, yDown)
      expectSame(transform(-30, -20, 0, 3.25), body, "enlarged", 2, yDown)
      expectSame(transform(10, 10, 0, 0.5), body, "shrunken", 2, yDown)
      expectSame(transform(30, 2, 0.7, 1.1), body, "turned", 4, yDown)
      expectSame(transform(60, 4, 0, -1.25, 1.5), body, "mirrored and stretched", 4, yDown)
    end
  end)
end

for _, blend in ipairs({ "lighten", "darken" }) do
  local function overGrey(place)
    return function()
      draw:setClearColor(0.5, 0.5, 0.5)
      place()
    end
  end

  it("blends translucent shapes with each other under " .. blend, function()
    local function pile()
      for i = 0, 2 do
        draw:setColor(1, 0, i / 2, 0.4)
        draw:rect(2 + 2 * i, 2, 12, 10)
        draw:sprite(i == 1 and large or larger, 26 + 2 * i, 8, 0, 0.02)
        draw:polyline({ 2, 16 + i, 20, 18, 36, 16 + i }, { width = 4 })
        draw:text("Fox", 4 + i, 22)
      end
    end
    local function blended()
      draw:setBlend(blend)
      pile()
    end
    local places = { moved = transform(7, 9), enlarged = transform(-9, -5, 0, 2), turned = transform(30, 2, 0.7) }
    for name, place in pairs(places) do
      expectSame(overGrey(place), blended, "recorded with it, " .. name, 2)
      expectSame(overGrey(function()
        place()
        draw:setBlend(blend)
      end), pile, "drawn under it, " .. name, 2)
    end
  end)

  it("blends opaque shapes with each other under " .. blend .. " and a translucent colour", function()
    local batch = recorded(function()
      draw:setColor(1, 0, 0)
      draw:rect(0, 0, 20, 8)
      draw:rect(10, 0, 20, 8)
    end)
    -- The GPU has it before any frame asks for that blend.
    render(function() draw:batch(batch) end)
    local result = render(overGrey(function()
      draw:setBlend(blend)
      draw:setColor(1, 1, 1, 0.5)
      draw:batch(batch)
    end))
    result:expect(5, 4, blend == "lighten" and { 191, 128, 128 } or { 128, 64, 64 }, 2)
    result:expect(15, 4, blend == "lighten" and { 223, 128, 128 } or { 128, 32, 32 }, 2)
  end)
end

it("draws shapes that lie apart in one call under lighten", function()
  local batch = recorded(function()
    draw:setBlend("lighten")
    draw:setColor(1, 1, 1, 0.5)
    for i = 0, 63 do
      draw:rect(i % 8 * 8, math.floor(i / 8) * 8, 8, 8)
    end
  end)
  render(function() draw:batch(batch) end):expectAll({ 128, 128, 128 }, 1)
  test.equal(draw:stats().drawCalls, 1)
end)

it("draws 2D shapes and text under a 3D camera, lit and far from the origin", function()
  -- Shapes that overlap would fight for their depth.
  local function apart()
    draw:circle(8, 8, 7)
    draw:sprite(image, 28, 8, 0.3, 1.5)
    draw:text("Fox", 2, 18)
    draw:polyline({ 30, 18, 38, 28, 30, 38 }, { width = 3 })
  end
  for name, body in pairs({ apart = apart, paths = drawings.paths }) do
    expectSame(function()
      draw:setCamera({ position = { 1050, 10, 45 }, target = { 1020, 20, 0 } })
      draw:setLighting({ lights = { { pos = { 1010, 20, 10 }, radius = 60 } } })
      draw:translate2D(1000, 0)
    end, body, name, 6)
  end
end)

it("fits text to the pixels of a virtual resolution, and to several sizes in one frame", function()
  expectSame(function() draw:setOrtho({ width = 4, height = 4 }) end, function()
    draw:text("Fox", 0.2, 1, { size = 1.5 })
    draw:text("small", 0.2, 3, { size = 0.2 })
  end, "in large units")
  local function label()
    draw:text("ab", 0, 0, { size = 8 })
  end
  local batch = recorded(label, { yDown = false })
  local function thrice(what)
    return render(function()
      for i = 1, 3 do
        draw:push2D()
        transform(2, 12 * i - 12, 0, i)()
        what()
        draw:pop2D()
      end
    end)
  end
  for _ = 1, 3 do
    test.equal(thrice(function() draw:batch(batch) end):differences(thrice(label), 1), 0)
  end
end)

it("keeps its glyphs when the glyph cache and the atlas have changed", function()
  local batch = recorded(drawings.text, { yDown = false })
  local before = render(function() draw:batch(batch) end)
  local held = {}
  for size = 200, 500, 12 do
    render(function()
      draw:text("ABCDEFGHMW", 1000, 0, { size = size })
      held[size] = size % 5 == 0 and assets:texture(500, 500, ("rgba"):rep(250000)) or nil
    end)
  end
  test.equal(render(function() draw:batch(batch) end):differences(before), 0)
  test.truthy(next(held))
end)

it("is tinted, clipped, masked and blended by the state that it is drawn in", function()
  local function plain()
    draw:rect(2, 2, 30, 30)
    draw:circle(44, 38, 10)
    draw:sprite(image, 50, 10)
  end
  local function background()
    draw:setColor(0.2, 0.4, 0.6)
    draw:rect(0, 0, 64, 34)
    draw:setColor(1, 0.5, 0.25, 0.5)
  end
  expectSame(background, plain, "tinted")
  expectSame(function() draw:setClip(10, 10, 30, 30) end, plain, "clipped")
  expectSame(function()
    draw:beginMask()
    draw:circle(30, 30, 14)
    draw:endMask()
  end, plain, "masked")
  for _, blend in ipairs({ "add", "multiply", "premultiplied", "screen", "darken" }) do
    expectSame(function()
      background()
      draw:setBlend(blend)
    end, plain, blend)
  end
  local batch = recorded(function()
    draw:setColor(1, 0.5, 0)
    draw:rect(0, 0, 8, 8)
  end)
  render(function()
    draw:setColor(0.5, 1, 1)
    draw:batch(batch, 8, 8)
  end):expect(10, 10, { 128, 128, 0 })
end)

it("keeps a clip of its own inside the current one, and leaves the state as it was", function()
  local batch = recorded(function()
    draw:setClip(2, 2, 10, 10)
    draw:setBlend("replace")
    draw:rect(-100, -100, 200, 200)
  end)
  render(function()
    draw:setClip(0, 0, 20, 64)
    draw:scale2D(2)
    draw:batch(batch, 1, 0)
    draw:rect(0, 20, 32, 2)
  end):expectAll(function(x, y)
    return { x < 20 and (x >= 6 and y >= 4 and y < 24 or y >= 40 and y < 44) and 255 or 0 }
  end)
end)

it("keeps the uniforms that a shader had, and otherwise takes the current shader as it is now", function()
  local shader = assets:shaderFromString([[
    uniform float amount;
    void vertex(inout Vertex v) { v.position.y += 40.0; }
    void surface(inout Surface s) { s.color.rgb = vec3(amount, s.position.x / 64.0, s.uv.y); }
  ]])
  expectSame(transform(8, -40, 0, 2), function()
    draw:setShader(shader)
    for i = 1, 4 do
      shader:set("amount", i / 4)
      draw:rect(5 * i, 2, 4, 8)
    end
    shader:set("amount", 0)
    draw:clearShader()
    draw:rect(0, 32, 20, 4)
  end, "inside")
  expectSame(function()
    shader:set("amount", 0.75)
    draw:setShader(shader)
    draw:translate2D(8, -40)
  end, function() draw:rect(0, 2, 30, 8) end, "outside")
end)

it("draws paths under the replace blend, and under a shader that moves their corners", function()
  local shader = assets:shaderFromString("void vertex(inout Vertex v) { v.position.x += v.position.y / 2.0; }")
  local function body()
    draw:polyline({ 2, 3, 20, 9, 8, 20 }, { width = 3 })
    draw:polygon({ 22, 3, 38, 9, 28, 20 })
  end
  expectSame(function() draw:setBlend("replace") end, body, "replaced")
  expectSame(function() draw:setShader(shader) end, body, "slanted")
end)

it("draws more large textures than one call can bind, between shapes that are drawn directly", function()
  local sheets = {}
  for i = 1, 19 do
    sheets[i] = picture.texture(assets, 520, 1, function() return 13 * i, 255 - 13 * i, 0 end)
  end
  local function body()
    for i = 0, 59 do
      draw:sprite(sheets[i * 7 % 19 + 1], i % 8 * 6 + 4, math.floor(i / 8) * 6 + 4, 0, 1 / 65, 8)
    end
  end
  local batch = recorded(body, { yDown = false })
  local function between(what)
    return render(function()
      draw:sprite(large, 50, 50, 0, 0.04)
      draw:setClip(2, 2, 60, 60)
      what()
      draw:clearClip()
      draw:sprite(larger, 4, 4, 0, 0.02)
    end)
  end
  local kept = between(function() draw:batch(batch) end)
  test.less(draw:stats().drawCalls, 8)
  test.equal(kept:differences(between(body), 1), 0)
end)

it("records an emitter's particles and a canvas", function()
  local canvas = assets:canvas(8, 8)
  local emitter = corsac.emitter.new({ flat = true, position = { 40, 40 }, extent = 10, size = 6, blend = "add" })
  emitter:burst(20)
  expectSame(function()
    draw:beginView({ canvas = canvas, clear = { 0, 1, 0, 0.5 } })
    draw:endView()
  end, function()
    draw:sprite(canvas, 10, 10)
    draw:emitter(emitter)
  end, "both")
end)

local function square(batch, part, x, color)
  draw:beginBatch(batch, part)
  draw:setColor(color)
  draw:rect(x, 0, 8, 8)
  draw:endBatch()
end

it("draws parts in rising order, and replaces and clears each by itself", function()
  local batch = assets:batch()
  local function shown()
    return render(function() draw:batch(batch) end)
  end
  shown():expectAll(black)
  square(batch, 7, 4, { 0, 1, 0 })
  square(batch, -2, 0, { 1, 0, 0 })
  test.deepEqual({ batch:has(7), batch:has(-2), batch:has(1) }, { true, true, false })
  shown():expectAll(function(x, y) return y < 8 and (x < 4 and red or x < 12 and green) or black end)
  square(batch, 7, 40, { 0, 1, 0 })
  shown():expectAll(function(x, y) return y < 8 and (x < 8 and red or x >= 40 and x < 48 and green) or black end)
  batch:clear(-2)
  shown():expectAll(function(x, y) return y < 8 and x >= 40 and x < 48 and green or black end)
  batch:clear()
  test.falsy(batch:has(7))
  shown():expectAll(black)
end)

it("shows what it held when it was drawn, though it changes or is released later in the frame", function()
  local batch = assets:batch()
  square(batch, 1, 0, { 1, 0, 0 })
  render(function() draw:batch(batch) end)
  render(function()
    draw:setColor(1, 1, 0)
    draw:translate2D(0, 8)
    draw:batch(batch)
    square(batch, 1, 0, { 0, 1, 1 })
    draw:batch(batch, 8, 0)
    batch:release()
    draw:rect(16, 0, 8, 8)
  end):expectAll(function(x, y)
    return y >= 8 and y < 16 and (x < 8 and red or x < 16 and green or x < 24 and { 255, 255, 0 }) or black
  end)
end)

it("is drawn by a later frame if the first was dropped", function()
  local batch = assets:batch()
  square(batch, 1, 0, { 1, 0, 0 })
  draw:beginFrame()
  draw:batch(batch)
  render(function() draw:batch(batch) end):expect(4, 4, red)
end)

it("shows a texture as it is when the batch is drawn", function()
  local texture = assets:texture(1, 1, "\255\0\0\255")
  local function body()
    draw:sprite(texture, 4, 4, 0, 8)
  end
  local batch = recorded(body, { yDown = false })
  local result = render(function()
    draw:rect(0, 0, 64, 64)
    draw:batch(batch)
    recorded(body)
    texture:update("\0\255\0\128")
    draw:batch(batch, 8, 0)
  end)
  result:expect(4, 4, red)
  result:expect(12, 4, { 127, 255, 127 }, 1)
end)

local function tiles(left, bottom, side)
  for y = bottom, bottom + side - 1 do
    for x = left, left + side - 1 do
      draw:setColor(x % 5 / 4, y % 3 / 2, (x + y) % 2)
      draw:rect(4 * x, 4 * y, 4, 4)
    end
  end
end

it("draws only the chunks in sight, by the view's last setting, in one call", function()
  local whole, parts = recorded(function() tiles(0, 0, 256) end), assets:batch()
  for part = 0, 255 do
    draw:beginBatch(parts, part)
    tiles(part % 16 * 16, math.floor(part / 16) * 16, 16)
    draw:endBatch()
  end
  for _, batch in ipairs({ whole, parts }) do
    for _, place in ipairs({ { 0, 0 }, { -501, -333 }, { -1000, -1000 }, { 30, -700 } }) do
      local function shown(what)
        return render(function()
          draw:translate2D(unpack(place))
          what()
          draw:setOrtho({ width = 128, height = 128 })
        end)
      end
      local kept, stats = shown(function() draw:batch(batch) end), draw:stats()
      test.truthy(stats.drawCalls <= 2 and stats.triangles > 0 and stats.triangles < 5000, stats.triangles)
      test.equal(kept:differences(shown(function()
        for y = 0, 255 do
          for x = math.max(math.floor(-place[1] / 4), 0), math.min(math.floor(-place[1] / 4) + 33, 255) do
            tiles(x, y, 1)
          end
        end
      end)), 0)
    end
    render(function()
      draw:setClip(8, 8, 8, 8)
      draw:scale2D(1 / 4)
      draw:batch(batch)
    end):expectAll(function(x, y) return (x < 8 or x >= 16 or y < 8 or y >= 16) and black or nil end)
    test.less(draw:stats().triangles, 2500)
    render(function() draw:batch(batch, 70, 0) end)
    test.equal(draw:stats().drawCalls, 0)
    render(function()
      draw:scale2D(1 / 16)
      draw:batch(batch)
    end)
    test.equal(draw:stats().triangles, 2 * 256 * 256)
  end
end)

it("is named by the profiler as the cause of its draw calls", function()
  local batch = recorded(function() draw:rect(0, 0, 4, 4) end)
  draw:setProfiling(true)
  render(function()
    draw:rect(0, 0, 4, 4)
    draw:batch(batch)
    draw:rect(0, 0, 4, 4)
  end)
  draw:finish()
  test.deepEqual(draw:profile().breaks, { { reason = "retained batch", count = 2 } })
  draw:setProfiling(false)
end)

it("is exact millions of units from its origin", function()
  expectSame(function()
    draw:scale2D(1.75)
    draw:translate2D(-8000000.3, -4000000.2)
  end, function() tiles(2000000, 1000000, 12) end, "far away")
end)

it("gives its memory back", function()
  local function memory()
    for _ = 1, 3 do
      render(function() end)
    end
    draw:finish()
    return draw:stats().gpuMemoryBytes
  end
  local batch, most = assets:batch(), nil
  for round = 1, 12 do
    draw:beginBatch(batch)
    for _ = 1, 100000 do
      draw:rect(-10, 0, 1, 1)
    end
    draw:endBatch()
    render(function() draw:batch(batch) end)
    most = round == 3 and memory() or most
  end
  test.truthy(memory() <= most)
end)

it("refuses to draw pictures upside down, unless the transform mirrors them back", function()
  local function body()
    draw:sprite(image, 8, 8)
    draw:text("F", 20, 2)
  end
  local batch = recorded(body, { yDown = true })
  render(function()
    test.includes(test.errors(function() draw:batch(batch) end), "pass yDown = false to assets:batch")
  end)
  local mirrored = render(function()
    transform(0, 64, 0, 1, -1)()
    draw:batch(batch)
  end)
  test.equal(mirrored:differences(render(function()
    draw:setOrtho({ yDown = true })
    body()
  end), 1), 0)
end)

it("names what was released, and what is misused", function()
  local function refused(expected, body)
    render(function() test.includes(test.errors(body), expected) end)
  end
  local texture, font, canvas = assets:texture(2, 2, ("rgba"):rep(4)), assets:font(11), assets:canvas(4, 4)
  local shader = assets:shaderFromString("void surface(inout Surface s) {}")
  for expected, case in pairs({
    ["shows the 2x2 texture, which was released"] = { texture, function() draw:sprite(texture, 0, 0) end },
    ["a font that was released"] = { font, function() draw:setFont(font) draw:text("a", 0, 0) end },
    ["the shader '(string)', which was released"] = { shader, function()
      draw:setShader(shader)
      draw:rect(0, 0, 1, 1)
    end },
  }) do
    local batch = recorded(case[2], { yDown = false })
    case[1]:release()
    refused(expected, function() draw:batch(batch) end)
    batch:clear(1)
    render(function() draw:batch(batch) draw:text("a", 0, 0) end)
  end

  local batch = recorded(function() draw:sprite(canvas, 0, 0) end, { yDown = false })
  refused("cannot be drawn into itself", function()
    draw:beginView({ canvas = canvas })
    draw:batch(batch)
  end)
  refused("a view has only one", function()
    local masked = recorded(drawings["a mask"])
    draw:beginMask()
    draw:endMask()
    draw:batch(masked)
  end)
  refused("x is NaN", function() draw:batch(batch, 0 / 0) end)
  refused("no batch is being recorded", function() draw:endBatch() end)
  refused("belongs to another Draw", function() draw:batch(select(2, picture.newDraw(1)):batch()) end)
  batch:release()
  refused("draw:batch: the batch was released", function() draw:batch(batch) end)
  refused("draw:beginBatch: the batch was released", function() draw:beginBatch(batch) end)
end)

it("refuses what a batch cannot hold, and goes on recording", function()
  local other = assets:batch()
  local batch = recorded(function()
    for name, arguments in pairs({
      setCamera = { { position = { 0, 0, 1 } } }, setOrtho = {}, beginView = {}, beginOverlay = {}, batch = { other },
      setLighting = { {} }, pointLight = { 0, 0, 0, 1 }, billboard = { 0, 0, 0 }, setPost = { {} },
      setClearColor = { 0, 0, 0 }, emitter = { corsac.emitter.new() }, endShadowCasters = {},
    }) do
      local message = test.errors(function() draw[name](draw, unpack(arguments)) end)
      test.includes(message, name .. ": a batch is being recorded")
    end
    test.includes(test.errors(function() draw:beginBatch(other) end), "call endBatch first")
    draw:rect(0, 0, draw:viewSize())
  end)
  render(function() draw:batch(batch) end):expectAll({ 255, 255, 255 })
end)

it("keeps a part whose new recording is never ended, and says so", function()
  local batch = assets:batch()
  square(batch, 1, 0, { 1, 0, 0 })
  for _, name in ipairs({ "beginFrame", "endFrame" }) do
    draw:beginBatch(batch)
    draw:rect(0, 0, 64, 64)
    test.includes(test.errors(function() draw[name](draw) end), name .. ": beginBatch has no endBatch")
  end
  draw:beginBatch(batch)
  draw:beginMask()
  test.includes(test.errors(function() draw:endBatch() end), "beginMask has no endMask")
  render(function() draw:batch(batch) end):expectAll(solids.box(0, 0, 8, 8, red))
end)
