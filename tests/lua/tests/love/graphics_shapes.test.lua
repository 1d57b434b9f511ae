local both = require("tests.support.both")
local start = require("tests.support.love_pictures")

both.test("shapes cover the pixels that they do in LÖVE", start .. [[
pictures("rectangles", function()
  g.rectangle("fill", 2, 2, 10, 6)
  g.rectangle("fill", 14.5, 2.5, 10, 6)
  g.setColor(1, 0.5, 0.25, 0.6)
  g.rectangle("fill", 40, 12, -10, -6)
  g.rectangle("line", 4, 14, 20, 10)
  g.rectangle("line", 30.5, 14.5, 20, 10)
  g.rectangle("fill", 4, 30, 24, 14, 5)
  g.rectangle("line", 32, 30, 24, 14, 30, 4, 8)
end)

pictures("circles, ellipses and arcs", function()
  g.setColor(1, 1, 0, 0.7)
  g.circle("fill", 8.2, 8.1, 3)
  g.circle("fill", 22.3, 9.1, 8, 5)
  g.circle("line", 40, 9, 7)
  g.ellipse("fill", 56.1, 9.2, 4, 8)
  g.circle("fill", 5, 20, 3, 2)
  for i, kind in ipairs({ "pie", "open", "closed" }) do
    g.arc("fill", kind, 20 * i - 10.2, 24.3, 8, 0.3, 3.6)
    g.arc("line", kind, 20 * i - 10, 40, 7, 0, -4, 6)
  end
  g.arc("line", 60, 30, 3, 0, 7)
end)

for _, style in ipairs({ "smooth", "rough" }) do
  for _, join in ipairs({ "miter", "bevel", "none" }) do
    pictures(style .. " lines, joined by " .. join, function()
      g.setLineStyle(style)
      g.setLineJoin(join)
      g.line(2, 2, 30, 2)
      g.line(2, 5, 2, 40)
      g.rectangle("line", 50, 36, 10, 8)
      g.setColor(0, 1, 1, 0.5)
      g.setLineWidth(4)
      g.line(8, 10, 20, 22, 28, 8, 40, 9, 52, 10.2, 58, 20)
      g.polygon("line", { 10, 30, 30, 28, 24, 42 })
      g.scale(3, 2)
      g.setLineWidth(0.7)
      g.line({ 12, 14, 15, 20, 16, 13 })
    end, { levels = 4 })
  end
end

pictures("polygons, which are fans", function()
  g.setColor(1, 1, 1, 0.5)
  g.polygon("fill", 2, 2, 20, 4, 8, 18)
  g.polygon("fill", 24, 2, 44, 2, 34, 8, 44, 20, 24, 20)
  g.polygon("fill", { 4, 24, 20, 22, 30, 30, 26, 44, 12, 46, 2, 36 })
end)

pictures("points", function()
  g.points(2, 2, 4.5, 2.5, 7.2, 2.9)
  g.setPointSize(3)
  g.points({ 10, 10, 20.5, 10.5 })
  g.setPointSize(4)
  g.scale(2)
  g.setColor(1, 1, 0.5)
  g.points({ { 5, 12, 1, 0, 1 }, { 10.25, 12.25, 0, 1, 1, 0.5 }, { 15, 12 } })
end)

pictures("transforms", function()
  g.translate(30, 20)
  g.push()
  g.rotate(0.4)
  g.shear(0.3, -0.1)
  g.rectangle("fill", 0, 0, 12, 8)
  g.pop()
  g.applyTransform(love.math.newTransform(-15, 5, 1, 2, 1.5))
  g.circle("line", 0, 0, 4)
  g.replaceTransform(love.math.newTransform():setMatrix(1, 0, 0, 3, 0, 1, 0, 3, 0, 0, 1, 2, 0, 0, 0, 1))
  g.translate(1, 1)
  g.rectangle("fill", 0, 0, 6, 6)
  g.origin()
  g.rectangle("fill", 50, 40, 6, 6)
end)

picture("numbers that are not finite draw nothing, and do no harm", function()
  for _, bad in ipairs({ 0 / 0, math.huge, -math.huge }) do
    g.circle("fill", bad, bad, 4)
    g.line(bad, bad, bad, bad)
    g.points(bad, bad)
  end
  g.line(3, 3, 3, 3)
  g.setColor(255, 128, -3, 255)
  g.rectangle("fill", 10, 10, 10, 10)
end)

picture("more shapes than one call holds", function()
  for i = 0, 20000 do
    g.setColor(i % 7 / 7, i % 11 / 11, i / 20000)
    g.rectangle("fill", i % 64, math.floor(i / 64) % 48, 1, 1)
  end
end)

case("errors", function()
  return fails(g.rectangle, "filled", 0, 0, 1, 1), fails(g.circle, "fill", 0, 0), fails(g.line, 1, 2, 3),
    fails(g.line, { 1, 2 }), fails(g.line, "a"), fails(g.polygon, "fill", 1, 2, 3, 4), fails(g.points, 1),
    fails(g.arc, "fill", "round", 0, 0, 1, 0, 1), fails(g.rectangle, "fill", "1", "2", 3, 4)
end)
]], { window = { 64, 48 } })
