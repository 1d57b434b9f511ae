local coverage = require("tests.support.coverage")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it, pi, abs = test.it, math.pi, math.abs
local draw, assets = picture.newDraw(48)

-- A pixel that holds a sharp corner is covered less exactly than one on an edge.
local atCorners = 0.27

local function drawn(method, ...)
  local arguments = { ... }
  return picture.render(draw, function()
    draw[method](draw, unpack(arguments))
  end)
end

local function hypot(x, y)
  return math.sqrt(x * x + y * y)
end

local function ring(centerX, centerY, inner, outer)
  return function(x, y)
    local distance = hypot(x - centerX, y - centerY)
    return distance >= inner and distance <= outer
  end
end

local function rounded(left, bottom, width, height, radius)
  return function(x, y)
    local nearestX = math.max(left + radius, math.min(x, left + width - radius))
    local nearestY = math.max(bottom + radius, math.min(y, bottom + height - radius))
    return hypot(x - nearestX, y - nearestY) <= radius
  end
end

local function without(shape, hole)
  return function(x, y)
    return shape(x, y) and not hole(x, y)
  end
end

local function slice(from, to, inner, outer)
  local band = ring(24, 24, inner, outer)
  return function(x, y)
    return band(x, y) and (math.atan2(y - 24, x - 24) - from) % (2 * pi) <= to - from
  end
end

it("fills a circle", function()
  for _, radius in ipairs({ 4, 9.3, 22 }) do
    coverage.expect(drawn("circle", 24.3, 23.6, radius), ring(24.3, 23.6, 0, radius), pi * radius ^ 2)
  end
end)

it("fades a dot with its area, wherever it lies", function()
  for _, radius in ipairs({ 0.2, 0.35, 0.5, 0.75, 1, 1.5 }) do
    for _, at in ipairs({ { 20, 20 }, { 20.5, 20.5 }, { 20.25, 20.6 } }) do
      local area = pi * radius ^ 2
      local note = ("radius %g at %g, %g"):format(radius, at[1], at[2])
      test.near(coverage.area(drawn("circle", at[1], at[2], radius)), area, 0.1 * area, note)
    end
  end
end)

it("centres a circle's outline on its edge", function()
  for _, width in ipairs({ 0.4, 1, 7 }) do
    local shape = ring(24, 24.4, 16 - width / 2, 16 + width / 2)
    coverage.expect(drawn("circle", 24, 24.4, 16, { outline = width }), shape, 2 * pi * 16 * width, 0.15)
  end
  coverage.expect(drawn("circle", 24, 24, 3, { outline = 20 }), ring(24, 24, 0, 13), pi * 169)
end)

it("fills an ellipse", function()
  for _, radii in ipairs({ { 21, 9 }, { 4, 20 } }) do
    local a, b = unpack(radii)
    coverage.expect(drawn("ellipse", 24.2, 24, a, b), function(x, y)
      return hypot((x - 24.2) / a, (y - 24) / b) <= 1
    end, pi * a * b, 0.2)
  end
end)

it("outlines an ellipse with an even width", function()
  local a, b, edge = 19, 8, {}
  for i = 0, 90 do
    edge[i] = { a * math.cos(i * pi / 180), b * math.sin(i * pi / 180) }
  end
  local perimeter = pi * (3 * (a + b) - math.sqrt((3 * a + b) * (a + 3 * b)))
  coverage.expect(drawn("ellipse", 24, 24, a, b, { outline = 4 }), function(x, y)
    x, y = abs(x - 24), abs(y - 24)
    for i = 0, (abs(hypot(x / a, y / b) - 1) < 0.3 and 90 or -1) do
      if hypot(x - edge[i][1], y - edge[i][2]) <= 2 then
        return true
      end
    end
  end, 4 * perimeter)
end)

it("fills an arc as a slice, from +X towards +Y", function()
  for _, angles in ipairs({ { 0, pi / 2 }, { 1, 1.3 }, { -2, 1 }, { 2, 6 }, { 0.3, 6.4 }, { 100, 102 } }) do
    local from, to = unpack(angles)
    local shape = drawn("arc", 24, 24, 20, from, to)
    coverage.expect(shape, slice(from, to, 0, 20), 200 * (to - from), atCorners, from .. " to " .. to)
    test.equal(drawn("arc", 24, 24, 20, to, from):differences(shape), 0, "the angles may come in either order")
  end
end)

it("outlines an arc as a part of a ring", function()
  for _, angles in ipairs({ { 0.5, 2 }, { -1, 4.5 } }) do
    local from, to = unpack(angles)
    local shape = drawn("arc", 24, 24, 17, from, to, { outline = 6 })
    coverage.expect(shape, slice(from, to, 14, 20), 17 * 6 * (to - from), atCorners)
  end
end)

it("draws an arc of a whole turn or more as a circle", function()
  test.equal(drawn("arc", 24, 24, 20, 1, 1 + 2 * pi):differences(drawn("circle", 24, 24, 20)), 0)
  local outlined = { outline = 3 }
  test.equal(drawn("arc", 24, 24, 20, 0, 9, outlined):differences(drawn("circle", 24, 24, 20, outlined)), 0)
end)

it("fills a rounded rect, whose radius stops at half the shorter side", function()
  local shape = drawn("roundedRect", 4.5, 10.25, 38, 26, 8)
  coverage.expect(shape, rounded(4.5, 10.25, 38, 26, 8), 38 * 26 - (4 - pi) * 64)
  coverage.expect(drawn("roundedRect", 4, 10, 40, 20, 99), rounded(4, 10, 40, 20, 10), 400 + pi * 100)
  test.equal(drawn("roundedRect", 42.5, 36.25, -38, -26, 8):differences(shape), 0)
end)

it("outlines a rounded rect", function()
  local even = without(rounded(4, 8, 40, 30, 10), rounded(8, 12, 32, 22, 6))
  coverage.expect(drawn("roundedRect", 6, 10, 36, 26, 8, { outline = 4 }), even, 4 * (60 + 16 * pi))
  local sharpInside = without(rounded(4, 6, 40, 34, 5), rounded(12, 14, 24, 18, 0))
  coverage.expect(drawn("roundedRect", 8, 10, 32, 26, 1, { outline = 8 }), sharpInside)
end)

it("smooths a rect that has options, and outlines it with square corners", function()
  coverage.expect(drawn("rect", 5.25, 7.5, 30.5, 20, {}), rounded(5.25, 7.5, 30.5, 20, 0), 610, 0.03)
  local frame = without(rounded(4.5, 6.5, 33, 23, 0), rounded(7.5, 9.5, 27, 17, 0))
  coverage.expect(drawn("rect", 6, 8, 30, 20, { outline = 3 }), frame, 300, 0.03)
  coverage.expect(drawn("rect", 6.5, 8.5, 30, 20, { outline = 1 }), without(rounded(6, 8, 31, 21, 0),
    rounded(7, 9, 29, 19, 0)), 100, 0)
end)

it("draws a line that stops at its ends, one unit wide unless told", function()
  for _, width in ipairs({ 0.3, 1, 6 }) do
    coverage.expect(drawn("line", 6, 9, 38, 33, width), function(x, y)
      local along, aside = 0.8 * (x - 6) + 0.6 * (y - 9), 0.8 * (y - 9) - 0.6 * (x - 6)
      return along >= 0 and along <= 40 and abs(aside) <= width / 2
    end, 40 * width, 0.15)
  end
  coverage.expect(drawn("line", 4, 10.5, 40, 10.5), rounded(4, 10, 36, 1, 0), 36, 0)
end)

it("keeps edges one pixel wide under any transform", function()
  local shapes = {
    { "circle", { 0, 0, 2 }, ring(0, 0, 0, 2), 4 * pi },
    { "circle", { 0, 0, 2, { outline = 0.5 } }, ring(0, 0, 1.75, 2.25), 2 * pi },
    { "roundedRect", { -2, -1, 4, 2, 0.8 }, rounded(-2, -1, 4, 2, 0.8), 8 - (4 - pi) * 0.64 },
    { "line", { -2, 0, 2, 0, 1 }, rounded(-2, -0.5, 4, 1, 0), 4 },
  }
  local sine, cosine = math.sin(0.5), math.cos(0.5)
  for _, shape in ipairs(shapes) do
    local method, arguments, inside, area = unpack(shape)
    local result = picture.render(draw, function()
      draw:translate2D(24, 24)
      draw:rotate2D(0.5)
      draw:scale2D(-9, 5)
      draw[method](draw, unpack(arguments))
    end)
    coverage.expect(result, function(x, y)
      x, y = x - 24, y - 24
      return inside((cosine * x + sine * y) / -9, (cosine * y - sine * x) / 5)
    end, 45 * area, 0.15, method)
  end
end)

it("keeps the edge of a huge circle smooth and in place", function()
  coverage.expect(drawn("circle", 24 - 6000, 24 - 8000, 10000), ring(24 - 6000, 24 - 8000, 0, 10000))
end)

it("has the same edges with MSAA", function()
  local function scene(target)
    target:circle(14, 14, 9.5)
    target:line(4, 30, 40, 44, 2)
    target:roundedRect(28.5, 4.5, 15, 20, 4, { outline = 2 })
  end
  test.equal(picture.render(picture.newDraw(48, 48, 4), scene):differences(picture.render(draw, scene), 2), 0)
end)

it("draws nothing for a shape with no area", function()
  picture.render(draw, function()
    draw:circle(20, 20, 0)
    draw:ellipse(20, 20, 9, 0)
    draw:arc(20, 20, 9, 1, 1)
    draw:line(20, 20, 20, 20, 5)
    draw:line(0, 0, 40, 40, 0)
    draw:roundedRect(5, 5, 0, 20, 3)
    draw:scale2D(0, 1)
    draw:circle(20, 20, 9)
  end):expectAll({ 0, 0, 0 })
end)

it("stretches the selected texture upright over each shape's bounds", function()
  local quarters = picture.texture(assets, 2, 2, function(x, y)
    return 255 * x, 255 * y, 255
  end, { filter = "nearest" })
  local diamond = { 24, 4, 44, 24, 24, 44, 4, 24 }
  for _, shape in ipairs({
    { "circle", 24, 24, 20 },
    { "circle", 24, 24, 11, { outline = 9 } },
    { "ellipse", 24, 24, 20, 16 },
    { "arc", 24, 24, 20, 0.1, 6.2 },
    { "roundedRect", 4, 4, 40, 40, 6 },
    { "line", 4, 24, 44, 24, 30 },
    { "polygon", diamond },
    { "polygon", diamond, { outline = 12 } },
    { "polyline", { 4, 24, 44, 24 }, { width = 30 } },
  }) do
    for _, yDown in ipairs({ false, true }) do
      local result = picture.render(draw, function()
        draw:setOrtho({ yDown = yDown })
        draw:setTexture(quarters)
        draw[shape[1]](draw, unpack(shape, 2))
      end)
      result:expect(16, 31, { 0, 0, 255 }, 0, shape[1])
      result:expect(31, 31, { 255, 0, 255 }, 0, shape[1])
      result:expect(16, 16, { 0, 255, 255 }, 0, shape[1])
    end
  end
end)

it("keeps the smooth edge of a textured polygon", function()
  local white = assets:texture(1, 1, "\255\255\255\255")
  local textured = picture.render(draw, function()
    draw:setTexture(white)
    draw:polygon({ 4, 4, 44, 14, 20, 40 })
  end)
  test.equal(textured:differences(drawn("polygon", { 4, 4, 44, 14, 20, 40 }), 1), 0)
end)

it("refuses bad input, says why, and draws none of it", function()
  picture.render(draw, function()
    for _, case in ipairs({
      { "radius is -1", "circle", 9, 9, -1 },
      { "radius", "circle", 9, 9 },
      { "x is", "circle", 0 / 0, 9, 5 },
      { "radius is", "circle", 9, 9, math.huge },
      { "outline is -2", "circle", 9, 9, 5, { outline = -2 } },
      { "outlined", "circle", 9, 9, 5, { outlined = true } },
      { "pass a number", "circle", 9, 9, 5, { outline = true } },
      { "pass a table", "circle", 9, 9, 5, "line" },
      { "radiusY is -3", "ellipse", 9, 9, 5, -3 },
      { "to is", "arc", 9, 9, 5, 0, math.huge },
      { "radius is -5", "arc", 9, 9, -5, 0, 1 },
      { "radius is -1", "roundedRect", 0, 0, 9, 9, -1 },
      { "height is", "rect", 0, 0, 9, 0 / 0, {} },
      { "width is -1", "line", 0, 0, 9, 9, -1 },
      { "y2", "line", 0, 0, 9 },
    }) do
      local message = test.errors(function() draw[case[2]](draw, unpack(case, 3)) end)
      test.includes(message, "draw:" .. case[2])
      test.includes(message, case[1])
    end
  end):expectAll({ 0, 0, 0 })
end)
