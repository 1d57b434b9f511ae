local picture = require("tests.support.picture")
local test = require("corsac.test")

local it, pi = test.it, math.pi
local draw, assets = picture.newDraw(32)

local function expectBox(result, left, bottom, right, top)
  result:expectAll(function(x, y)
    return { x >= left and x < right and y >= bottom and y < top and 255 or 0 }
  end)
end

it("applies the latest transform to a shape first", function()
  expectBox(picture.render(draw, function()
    draw:translate2D(10, 4)
    draw:scale2D(2, 3)
    draw:rect(1, 1, 4, 2)
  end), 12, 7, 20, 13)
  expectBox(picture.render(draw, function()
    draw:scale2D(2)
    draw:translate2D(10, 4)
    draw:rect(1, 1, 4, 2)
  end), 22, 10, 30, 14)
end)

it("turns from +X towards +Y, whichever way y runs", function()
  local function turned(yDown)
    return picture.render(draw, function()
      draw:setOrtho({ yDown = yDown })
      draw:translate2D(16, 16)
      draw:rotate2D(pi / 2)
      draw:rect(0, 0, 10, 2)
    end)
  end
  expectBox(turned(false), 14, 16, 16, 26)
  expectBox(turned(true), 14, 6, 16, 16)
end)

it("moves every kind of shape alike", function()
  local image = picture.texture(assets, 6, 6, function(x, y) return 50 * x, 50 * y, 255 end)
  for _, shape in ipairs({
    { "rect", 2, 3, 12, 7 },
    { "rect", 2, 3, 12, 7, { outline = 2 } },
    { "roundedRect", 2, 3, 20, 12, 4 },
    { "circle", 9, 12, 7 },
    { "ellipse", 12, 9, 9, 4, { outline = 2 } },
    { "arc", 12, 12, 10, 0.3, 2 },
    { "line", 2, 3, 22, 12, 3 },
    { "polyline", { 2, 3, 20, 9, 8, 20 }, { width = 3 } },
    { "polygon", { 2, 3, 20, 9, 8, 20 } },
    { "triangles", { { 2.2, 3.1 }, { 20.3, 9.4 }, { 8.1, 20.2 } } },
    { "sprite", image, 9, 12, 0, 2 },
    { "nineSlice", image, 2, 3, 20, 12, 2 },
  }) do
    local function body()
      draw[shape[1]](draw, unpack(shape, 2))
    end
    local plain = picture.render(draw, body)
    test.greater(plain:count(function(_, _, b) return b > 0 end), 40, shape[1])
    picture.render(draw, function()
      draw:translate2D(32, 0)
      draw:rotate2D(pi / 2)
      body()
    end):expectAll(function(x, y) return { plain:at(y, 31 - x) } end, 3, shape[1])
  end
end)

it("restores with pop2D and reset2D", function()
  local result = picture.render(draw, function()
    draw:translate2D(4, 0)
    draw:push2D()
    draw:translate2D(0, 8)
    draw:push2D()
    draw:scale2D(9)
    draw:pop2D()
    draw:rect(0, 0, 1, 1)
    draw:pop2D()
    draw:rect(0, 0, 1, 1)
    draw:reset2D()
    draw:rect(0, 0, 1, 1)
  end)
  result:expectAll(function(x, y)
    return { (x == 4 and (y == 8 or y == 0) or x + y == 0) and 255 or 0 }
  end)
end)

it("starts each frame, view and overlay with none, and keeps the main view's across another", function()
  local result = picture.render(draw, function()
    draw:push2D()
    draw:translate2D(20, 20)
    draw:beginView()
    draw:rect(1, 1, 1, 1)
    draw:scale2D(5)
    draw:endView()
    draw:rect(1, 1, 1, 1)
    draw:beginOverlay()
    draw:rect(3, 3, 1, 1)
    draw:translate2D(9, 9)
  end)
  result:expectAll(function(x, y)
    return { x == y and (x == 1 or x == 3 or x == 21) and 255 or 0 }
  end)
  expectBox(picture.render(draw, function() draw:rect(0, 0, 2, 2) end), 0, 0, 2, 2)
end)

it("is apart from the model stack", function()
  local function shapes()
    draw:rect(2, 2, 8, 8)
    draw:circle(20, 20, 5)
  end
  test.equal(picture.render(draw, function()
    draw:translate(5, 5, 0)
    shapes()
  end):differences(picture.render(draw, shapes)), 0)

  local function cube()
    draw:setCamera({ position = { 1, 2, 3 } })
    draw:cube(0, 0, 0)
  end
  test.equal(picture.render(draw, function()
    draw:translate2D(5, 5)
    cube()
  end):differences(picture.render(draw, cube)), 0)
end)

it("draws a world a billion units out as it does at the origin", function()
  local image = assets:texture(2, 1, "\255\0\0\255\0\0\255\255")
  local function world(far)
    return picture.render(draw, function()
      draw:scale2D(4)
      draw:translate2D(-far - 0.01, -far)
      draw:circle(far + 2.3, far + 2.4, 2)
      draw:line(far + 1, far + 7, far + 7, far + 5.5, 0.4)
      draw:polyline({ far + 1, far + 5, far + 4, far + 5.5 }, { width = 0.3 })
      draw:setTexture(image)
      draw:polygon({ far + 5, far + 1, far + 7.5, far + 1.2, far + 6, far + 4 })
    end)
  end
  test.equal(world(1e9):differences(world(0), 2), 0)
end)

it("refuses bad input, says why, and keeps the transform", function()
  expectBox(picture.render(draw, function()
    draw:translate2D(4, 4)
    test.includes(test.errors(function() draw:translate2D(1) end), "draw:translate2D: y")
    test.includes(test.errors(function() draw:rotate2D(0 / 0) end), "draw:rotate2D: angle")
    test.includes(test.errors(function() draw:scale2D(1, math.huge) end), "draw:scale2D: y")
    test.includes(test.errors(function() draw:pop2D() end), "draw:pop2D: nothing has been pushed")
    draw:push2D()
    test.includes(test.errors(function()
      for _ = 1, 100 do
        draw:scale2D(1e6)
      end
    end), "undo each transform")
    draw:pop2D()
    for _ = 1, 255 do
      draw:push2D()
    end
    test.includes(test.errors(function() draw:push2D() end), "give each push2D a pop2D")
    draw:rect(0, 0, 2, 2)
  end), 4, 4, 6, 6)
end)
