-- The vertex shader expands plain paths. Under a game's vertex function they are cut into triangles, which checks it.

local corsac = require("corsac")
local ffi = require("ffi")
local ink = require("tests.support.ink")
local test = require("corsac.test")

local it, draw = test.it, ink.draw

local white = ink.assets:texture(1, 1, "\255\255\255\255")
local cutting = ink.assets:shaderFromString("void vertex(inout Vertex v) {}")

-- Gives the largest difference between the two ways, in levels.
local function difference(body, ortho)
  local function picture(shader)
    return ink.of(function()
      draw:setColor(1, 1, 1, 0.5)
      if shader then
        draw:setShader(shader)
      end
      body()
      draw:clearShader()
    end, ortho)
  end
  local expanded, cut, largest = picture(), picture(cutting), 0
  test.greater(expanded.total, 0)
  for i = 1, #cut.bytes, 4 do
    largest = math.max(largest, math.abs(expanded.bytes:byte(i) - cut.bytes:byte(i)))
  end
  return largest
end

local function ring(count, radiusOf)
  local points = {}
  for i = 1, count do
    local angle, radius = 2 * math.pi * i / count + 0.3, radiusOf(i)
    points[i] = { radius * math.cos(angle), radius * math.sin(angle) }
  end
  return points
end

local transforms = {
  function() end,
  function()
    draw:rotate2D(1)
    draw:scale2D(-0.9, 0.9)
  end,
  function()
    draw:scale2D(1.2, 0.7)
  end,
}

-- Triangles fade over the same distance along both axes, so they are less exact under the last transform.
local function toleranceOf(transform)
  return transform == transforms[#transforms] and 32 or 8
end

it("strokes with no crack or overlap at any join, cap, width and transform", function()
  -- The zigzag's seams run through the centres of pixels.
  local zigzag = { -29.5, 15, -19.5, -15, -9.5, 15, 0.5, -15, 4.5, 15, 30, 15, 20, 0, 30, -15 }
  for _, transform in ipairs(transforms) do
    for _, options in ipairs({
      { width = 0.5 },
      { width = 3, cap = "square" },
      { width = 3, join = "bevel" },
      { width = 3, join = "round", cap = "round" },
    }) do
      test.less(difference(function()
        draw:translate2D(48, 32)
        transform()
        draw:polyline(zigzag, options)
      end), 16, options.join)
    end
  end
end)

it("covers all that lies within a round pen, however short the segments and sharp the turns", function()
  local Vec2, random = corsac.math.Vec2, corsac.math.Random.new(2)
  for round = 1, 12 do
    local points, step, width = { Vec2.new(48, 32) }, round % 4 * 3 + 1, 2 + round
    for i = 2, 12 do
      points[i] = points[i - 1] + Vec2.fromAngle(random:number(0, 7), random:number(0.1, step))
    end
    local picture = ink.of(function()
      draw:polyline(points, { width = width, join = "round", cap = "round" })
    end)
    for y = 0, 63 do
      for x = 0, 95 do
        local center, nearest = Vec2.new(x + 0.5, y + 0.5), math.huge
        for i = 2, #points do
          local along, offset = points[i] - points[i - 1], center - points[i - 1]
          local share = corsac.math.clamp(offset:dot(along) / along:lengthSquared(), 0, 1)
          nearest = math.min(nearest, offset:distance(along * share))
        end
        if math.abs(nearest - width / 2) > 0.65 then
          test.equal((picture:at(x, y)), nearest < width / 2 and 255 or 0, ("round %d at %d, %d"):format(round, x, y))
        end
      end
    end
  end
end)

it("closes a stroke, whether or not its last point repeats its first", function()
  for _, points in ipairs({ { 20, 10, 80, 15, 40, 55 }, { 20, 10, 80, 15, 80, 15, 40, 55, 20, 10 } }) do
    for _, join in ipairs({ "miter", "bevel", "round" }) do
      test.less(difference(function()
        draw:polygon(points, { outline = 7, join = join })
      end), 16, join)
    end
  end
end)

it("fills convex polygons and stars of any size", function()
  local random = corsac.math.Random.new(1)
  for count = 3, 14 do
    local size = count % 3 == 0 and 0.7 or 26
    local points = ring(count, function(i)
      return size * (count > 7 and count % 2 == 0 and 1 - i % 2 / 2 or random:number(0.7, 1))
    end)
    test.less(difference(function()
      draw:translate2D(48.3, 32.3)
      transforms[count % 2 + 1]()
      draw:polygon(points)
    end), 12, tostring(count))
  end
end)

it("fills shapes with one concave corner, of either winding", function()
  for index, points in ipairs({
    { -20, -20, -12, -20, -12, 12, 20, 12, 20, 20, -20, 20 },
    { -25, 15, 25, 15, 25, 11, -21, 11, -21, -15, -25, -15 },
    { -25, -10, 0, 0, 25, -10, 27, -4, 0, 8, -27, -4 },
  }) do
    for _, transform in ipairs(transforms) do
      test.less(difference(function()
        draw:translate2D(48.3, 32.3)
        transform()
        draw:polygon(points)
      end), toleranceOf(transform), tostring(index))
    end
  end
end)

it("fills a thin shape with finely rounded ends", function()
  for _, case in ipairs({ { 20, 3, 8 }, { 30, 3, 16 }, { 24, 1.6, 8 } }) do
    local reach, radius, steps = unpack(case)
    local points = {}
    for side = -1, 1, 2 do
      for step = 0, steps do
        local angle = math.pi * step / steps
        table.insert(points, { side * (reach + radius * math.sin(angle)), side * radius * math.cos(angle) })
      end
    end
    for _, transform in ipairs(transforms) do
      test.less(difference(function()
        draw:translate2D(48.3, 32.3)
        transform()
        draw:polygon(points)
      end), 12 + toleranceOf(transform), tostring(reach))
    end
  end
end)

it("stretches a texture over a path alike, from the atlas or not, and in a batch", function()
  local star = ring(10, function(i)
    return 28 - i % 2 * 14
  end)
  for _, side in ipairs({ 16, 1200 }) do
    local rows = {}
    for y = 1, side do
      local function half(level)
        return string.char(math.floor(level * y / side), 0, 0, 255):rep(side / 2)
      end
      rows[y] = half(255) .. half(120)
    end
    local texture = ink.assets:texture(side, side, table.concat(rows))
    local function paths()
      draw:setTexture(texture)
      draw:polygon(star)
      draw:polyline({ -40, -20, -30, 20, -28, -5 }, { width = 5, join = "round" })
    end
    for _, ortho in ipairs({ { yDown = true }, {} }) do
      for _, transform in ipairs(transforms) do
        test.less(difference(function()
          draw:translate2D(48.3, 32.3)
          transform()
          paths()
        end, ortho), toleranceOf(transform))
      end
      test.less(difference(function()
        local batch = ink.assets:batch()
        draw:beginBatch(batch)
        paths()
        draw:endBatch()
        draw:batch(batch, 48, 32)
      end, ortho), 8)
    end
  end
end)

it("fills a long thin bar evenly, and keeps edges between pixels sharp", function()
  test.less(difference(function()
    draw:polygon({ 5, 10, 90, 40, 89.5, 43, 4.5, 13 })
  end), 4)
  test.less(difference(function()
    draw:polygon({ 5, 10, 9, 8, 86, 38, 90, 43, 85, 44, 7, 14 })
  end), 4)
  local bar = ink.of(function()
    draw:polygon({ 5, 10, 82, 10, 82, 17, 5, 17 })
    draw:polyline({ 7, 30, 60, 30, 60, 51 }, { width = 4 })
  end)
  test.match(bar, { total = 77 * 7 + 74 * 4, partial = 0 })
end)

it("gives a needle or a sliver as much ink as it has area, and none past its tips", function()
  for _, case in ipairs({
    { 80 * 6 / 2, { 8, 20, 88, 30, 8, 26 } },
    { 40 * 0.6 / 2, { 8, 20, 48, 33, 8, 20.6 } },
    { 80 * 3 / 2, { 8, 20, 88, 40, 48, 33 } },
  }) do
    local picture = ink.of(function()
      draw:polygon(case[2])
    end)
    test.near(picture.total, case[1], 0.04 * case[1])
    test.greater(picture.left, 6)
    test.less(picture.right, 90)
  end
end)

it("leaves no seam with several samples to a pixel", function()
  local smooth = corsac.draw.new(nil, { headless = true, width = 64, height = 32, msaa = 4 })
  smooth:beginFrame()
  smooth:setOrtho({ yDown = true })
  smooth:setClearColor(0, 0, 0)
  smooth:setColor(1, 1, 1, 0.4)
  smooth:polyline({ 6, 26, 14, 8, 22, 26 }, { width = 6, join = "round" })
  smooth:polygon({ 36, 4, 58, 6, 62, 20, 48, 30, 33, 22 })
  smooth:endFrame()
  local pixels = select(3, smooth:capturePixels())
  for y = 7, 11 do
    test.equal(pixels:byte((y * 64 + 13) * 4 + 1), 102)
  end
  for x = 38, 57 do
    test.equal(pixels:byte((16 * 64 + x) * 4 + 1), 102)
  end
  test.falsy(pixels:find("[\103-\254]"), "nothing is drawn twice")
end)

it("draws paths in order with sprites and rects, in one call", function()
  local picture = ink.of(function()
    draw:setColor(1, 0, 0)
    draw:polyline({ 0, 10, 90, 10 }, { width = 10 })
    draw:setColor(0, 1, 0)
    draw:sprite(white, 20, 10, 0, 20)
    draw:setColor(0, 0, 1)
    draw:polygon({ 20, 0, 60, 0, 60, 20, 20, 20 })
    draw:setColor(1, 1, 0)
    draw:rect(50, 0, 20, 20)
  end)
  for x, color in pairs({ [5] = { 255, 0, 0 }, [15] = { 0, 255, 0 }, [25] = { 0, 0, 255 }, [55] = { 255, 255, 0 } }) do
    test.deepEqual({ picture:at(x, 10) }, color)
  end
  test.equal(draw:stats().drawCalls, 1)
end)

it("reads a list of points however it is stored", function()
  local backwards, named = {}, { __index = { x = 60, y = 10 } }
  for i, value in ipairs({ 50, 30, 10, 60, 10, 10 }) do
    backwards[7 - i] = value
  end
  local function total(points)
    return ink.of(function()
      draw:polygon(points)
    end).total
  end
  local expected = total({ 10, 10, 60, 10, 30, 50 })
  test.near(expected, 1000, 3)
  test.equal(total(backwards), expected)
  test.equal(total({ 10, 10, ffi.new("int64_t", 60), 10, 30, 50 }), expected)
  test.equal(total({ { 10, 10 }, setmetatable({ 1, 1 }, named), { 0, 50, x = 30 } }), expected)
  test.includes(select(2, pcall(draw.polyline, draw, { 0, 0, 9, 9, nil, nil, 20, 0 })), "points[5] is nil")
end)

it("draws what a list holds at each call, in a compiled loop too", function()
  local kept = { 0, 0, 0, 0 }
  local picture = ink.of(function()
    for i = 0, 1199 do
      local x, y = i % 40 * 2, math.floor(i / 40) * 2 + 0.5
      kept[1], kept[2], kept[3], kept[4] = x, y, x + 1, y
      draw:polyline(kept)
      draw:polyline({ x + 1, y + 1, x + 2, y + 1 })
    end
  end)
  test.match(picture, { total = 2400, partial = 0 })
end)
