local corsac = require("corsac")
local ink = require("tests.support.ink")
local test = require("corsac.test")

local it, draw, assets = test.it, ink.draw, ink.assets

local function drawn(method, ...)
  local arguments = { ... }
  return ink.of(function()
    draw[method](draw, unpack(arguments))
  end)
end

it("strokes with each cap", function()
  local line = { 20, 30, 70, 30 }
  test.match(drawn("polyline", line, { width = 10 }), { left = 20, right = 70, top = 25, bottom = 35, total = 500 })
  test.match(drawn("polyline", line, { width = 10, cap = "square" }), { left = 15, right = 75, total = 600 })
  test.near(drawn("polyline", line, { width = 10, cap = "round" }).total, 500 + 25 * math.pi, 3)
end)

it("strokes with each join, evenly when translucent", function()
  for join, corner in pairs({ miter = 64, bevel = 32, round = 16 * math.pi }) do
    local picture = ink.of(function()
      draw:setColor(1, 1, 1, 0.4)
      draw:polyline({ 10, 15, 60, 15, 60, 55 }, { width = 16, join = join })
    end)
    test.near(picture.total / 0.4, 90 * 16 - 64 + corner, 4, join)
    test.falsy(picture.bytes:find("[\104-\254]"), "nothing is drawn twice")
  end
end)

it("has a fringe of one pixel at any scale, and fades when thinner", function()
  local plain = drawn("polyline", { 8, 8, 88, 48 }, { width = 4 })
  local scaled = ink.of(function()
    draw:scale2D(8)
    draw:polyline({ 1, 1, 11, 6 }, { width = 0.5 })
  end)
  test.greater(plain.partial, 100)
  test.truthy(plain.bytes == scaled.bytes)
  test.near(drawn("polyline", { 8, 8.5, 88, 8.5 }, { width = 0.25 }):at(40, 8), 64, 1)
end)

it("fills a concave polygon of either winding, given in any form", function()
  local flat = drawn("polygon", { 10, 10, 80, 10, 40, 30, 80, 50, 10, 50 })
  test.near(flat.total, 2000, 5)
  test.equal(flat:at(20, 30), 255)
  test.equal(flat:at(60, 30), 0)
  local middle = corsac.math.Vec2.new(40, 30)
  local listed = drawn("polygon", { { 10, 50 }, { x = 80, y = 50 }, middle, { 80, 10 }, { 10, 10 } })
  test.near(listed.total, flat.total, 0.5)
end)

it("outlines a polygon", function()
  local picture = drawn("polygon", { 10, 10, 50, 10, 50, 50, 10, 50 }, { outline = 4 })
  test.match(picture, { left = 8, right = 52, total = 640 })
end)

it("draws nothing for too few points", function()
  test.equal(drawn("polygon", { 1, 1, 50, 50 }).total + drawn("polyline", {}).total + drawn("triangles", {}).total, 0)
  test.equal(drawn("triangles", { { 0, 0 }, { 9, 0 }, { 0, 9 } }, {}).total, 0)
end)

it("blends the colours of a triangle's vertices", function()
  local corners = { { 0, 0, 0, 0, 1, 0, 0 }, { 96, 0, 0, 0, 0, 1, 0 }, { x = 0, y = 64, r = 0, g = 0 } }
  local picture = drawn("triangles", corners)
  local r, g, b = picture:at(47, 0)
  test.near(r, 127, 3)
  test.near(g, 127, 3)
  test.near(b, 0, 3)
  test.greater(select(3, picture:at(0, 60)), 230)
end)

it("textures indexed triangles", function()
  local texture = assets:texture(2, 1, "\255\0\0\255\0\255\0\255", { filter = "nearest" })
  local picture = ink.of(function()
    draw:setTexture(texture)
    draw:triangles({
      0, 0, 0, 0, 1, 1, 1, 1,
      40, 0, 1, 0, 1, 1, 1, 1,
      40, 20, 1, 1, 1, 1, 1, 1,
      0, 20, 0, 1, 1, 1, 1, 1,
    }, { 0, 1, 2, 0, 2, 3 })
  end)
  test.equal(picture.total, 800)
  test.deepEqual({ picture:at(5, 15) }, { 255, 0, 0 })
  test.deepEqual({ picture:at(35, 5) }, { 0, 255, 0 })
end)

-- Red grows with the column, and green with the row.
local pixels = {}
for i = 0, 8 do
  pixels[i + 1] = string.char(i % 3 * 100, math.floor(i / 3) * 100, 255, 255)
end
local panel = assets:texture(3, 3, table.concat(pixels))

it("stretches only the middle of a nine-slice, upright in either view", function()
  local down = drawn("nineSlice", panel, 10, 12, 60, 40, 1, 4)
  for x, red in pairs({ [10] = 0, [13] = 0, [14] = 100, [65] = 100, [66] = 200, [69] = 200 }) do
    for y, green in pairs({ [12] = 0, [15] = 0, [16] = 100, [47] = 100, [48] = 200, [51] = 200 }) do
      test.deepEqual({ down:at(x, y) }, { red, green, 255 })
    end
  end
  local up = ink.of(function()
    draw:nineSlice(panel, 10, 12, 60, 40, { left = 1, top = 1, right = 1, bottom = 1 }, 4)
  end, {})
  test.truthy(up.bytes == down.bytes)
end)

it("shrinks a nine-slice's borders to fit", function()
  local picture = drawn("nineSlice", panel, 10, 10, 4, 30, 1, 8)
  test.match(picture, { left = 10, right = 14, total = 120 })
  test.equal(picture:at(12, 20), 200)
end)

it("refuses bad input, says why, and draws none of it", function()
  local triangle = { { 0, 0 }, { 50, 0 }, { 0, 50 } }
  local picture = ink.of(function()
    for _, case in ipairs({
      { "points is nil", "polyline" },
      { "has 3 numbers", "polygon", { 1, 2, 3 } },
      { "points[2] is true", "polyline", { 1, true } },
      { "points[2] is a table", "polygon", { { 1, 2 }, { 3 } } },
      { "y is inf", "polyline", { 0, 0, 50, 50, 9, math.huge } },
      { "width is -1", "polyline", triangle, { width = -1 } },
      { '"miter", "bevel" or "round"', "polygon", triangle, { join = "mitre" } },
      { "there are 2 vertices", "triangles", { { 0, 0 }, { 1, 1 } } },
      { "indices[3] is 3", "triangles", triangle, { 1, 2, 3 } },
      { "vertices[2] is 4", "triangles", { { 0, 0 }, 4 } },
      { "leave a middle in the 3x3 image", "nineSlice", panel, 0, 0, 9, 9, 2 },
      { "pass an image", "nineSlice", {}, 0, 0, 9, 9, 1 },
    }) do
      test.includes(select(2, pcall(draw[case[2]], draw, unpack(case, 3))), case[1])
    end
  end)
  test.equal(picture.total, 0)
end)

it("draws all of a path that outgrows the room for shapes, under a transform too", function()
  local points, options = {}, { width = 10, cap = "square" }
  for i = 0, 5000 do
    points[2 * i + 1], points[2 * i + 2] = 10 + i / 100, 20
  end
  test.match(drawn("polyline", points, options), { left = 5, right = 65, top = 15, bottom = 25 })
  local turned = ink.of(function()
    draw:translate2D(70, -5)
    draw:rotate2D(math.pi / 2)
    draw:polyline(points, options)
  end)
  test.match(turned, { left = 45, right = 55, top = 0, bottom = 60 })
  test.near(turned.total, 600, 2)
end)

it("refuses a path that the transform takes too far, after other shapes too", function()
  ink.of(function()
    draw:polygon({ 0, 0, 9, 0, 0, 9 })
    draw:scale2D(1e10)
    draw:polygon({ 0, 0, 2e7, 0, 0, 2e7 })
    test.includes(select(2, pcall(draw.polygon, draw, { 0, 0, 1e9, 0, 0, 1e9 })), "the 2D transform takes")
    test.includes(select(2, pcall(draw.polyline, draw, { 0, 0, 1, 0, 1e9, 0 })), "the 2D transform takes")
  end)
end)
