-- Lines and points in 3D.

local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(32)
local black, white, red, green = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }
local ahead = { position = { 0, 0, 0 }, target = { 0, 0, -1 }, fov = math.pi / 2 }
-- A unit is a pixel, and the origin is at the bottom left.
local flat = { position = { 16, 16, 50 }, target = { 16, 16, 0 }, orthoHeight = 32 }

local render = picture.withCamera(draw)

local function box(left, bottom, right, top)
  return function(x, y) return x >= left and x < right and y >= bottom and y < top and white or black end
end

it("a line has its width in pixels at any distance, with square ends", function()
  for _, z in ipairs({ 0.5, 8, 900 }) do
    render(ahead, function() draw:line3D(-z / 2, 0, -z, z / 2, 0, -z, 4) end):expectAll(box(6, 14, 26, 18))
    render(ahead, function() draw:line3D(0, z / 2, -z, 0, -z / 2, -z, 2) end):expectAll(box(15, 7, 17, 25))
    render(ahead, function() draw:point3D(z / 2, 0, -z, 6) end):expectAll(box(21, 13, 27, 19))
  end
end)

it("a line of one pixel has no gaps, and a thinner one is fainter", function()
  local slanted = render(flat, function() draw:line3D(0, 3, 0, 32, 22, 0) end)
  for column = 0, 31 do
    test.greater(slanted:count(function(r, _, _, _, x) return x == column and r == 255 end), 0)
  end
  render(flat, function() draw:line3D(0, 8.5, 0, 32, 8.5, 0, 0.25) end):expect(9, 8, { 64, 64, 64 }, 1)
  render(flat, function() draw:line3D(0, 8.5, 0, 32, 8.5, 0, 0) end):expectAll(black)
end)

it("a line that passes behind the camera keeps its width, and one wholly behind does not show", function()
  render(ahead, function() draw:line3D(0, -1, 50, 0, -1, -4, 2) end):expectAll(box(15, 0, 17, 13))
  render(ahead, function() draw:line3D(0, -1, -4, 0, -1, 50, 2) end):expectAll(box(15, 0, 17, 13))
  render(ahead, function() draw:line3D(-1, 0, 2, 1, 0, 3, 8) end):expectAll(black)
end)

it("a point whose middle is off the picture shows its edge", function()
  render(flat, function() draw:point3D(-2, 16, 0, 8) end):expectAll(box(0, 12, 2, 20))
end)

it("the nearer of two lines wins in either order, and a line shows on the surface that it lies on", function()
  for _, z in ipairs({ -9, 9 }) do
    render(flat, function()
      draw:setColor(1, 0, 0)
      draw:line3D(0, 16, 0, 32, 16, 0, 2)
      draw:setColor(0, 1, 0)
      draw:line3D(16, 0, z, 16, 32, z, 2)
    end):expect(16, 16, z > 0 and green or red)
  end
  render({ position = { 0, 6, 6 } }, function()
    draw:line3D(-9, 0, 0, 9, 0, 0, 2)
    draw:setColor(1, 0, 0)
    draw:plane(0, 0, 0, 100, 100)
  end):expectAll(function(_, y) return (y == 15 or y == 16) and white or red end)
end)

it("lists draw what single calls do, under the whole model matrix", function()
  local single = render(flat, function()
    draw:line3D(6, 4, 0, 26, 4, 0, 2)
    draw:line3D(26, 4, 0, 26, 24, 0, 2)
    draw:point3D(10, 20, 0, 4)
    draw:point3D(16, 14, 0, 4)
  end)
  single:expect(26, 20, white)
  local vec3 = corsac.math.vec3.new
  for _, body in ipairs({
    function() draw:lines3D({ 0, 0, 0, 10, 0, 0, 10, 0, 0, 10, 10, 0 }, 2) end,
    function() draw:polyline3D({ { 0, 0, 0 }, { x = 10, y = 0, z = 0 }, vec3(10, 10, 0) }, 2) end,
  }) do
    test.equal(single:differences(render(flat, function()
      draw:translate(6, 4, 0)
      draw:scale(2)
      body()
      draw:points3D({ 2, 8, 0, 5, 5, 0 }, 4)
    end)), 0)
  end
end)

it("they are fogged, and take no light, texture or shadow", function()
  local blue = assets:texture(1, 1, "\0\0\255\255")
  local shown = render(ahead, function()
    draw:setTexture(blue)
    draw:setLighting({
      ambient = { 0, 0, 0 },
      lights = { { dir = { 0, -1, 0 }, shadows = { size = 16 } } },
      fog = { color = { 1, 0, 0 }, near = 10, far = 20 },
    })
    draw:point3D(-2, 0, -4, 4)
    draw:point3D(20, 0, -40, 4)
  end)
  shown:expect(8, 16, white)
  shown:expect(24, 16, red)
  test.equal(draw:stats().shadowInstances, 0)
end)

it("they work in 2D views, in canvases, under a clip and far from the origin", function()
  picture.render(draw, function()
    draw:setClip(0, 0, 10, 32)
    draw:line3D(4, 8, 0, 20, 8, 0, 2)
  end):expectAll(box(3, 7, 10, 9))
  local canvas = assets:canvas(8, 8)
  picture.render(draw, function()
    draw:beginView({ canvas = canvas, clear = { 0, 0, 0, 1 } })
    draw:setCamera({ position = { 1e7, 0, 0 }, target = { 1e7, 0, -1 }, fov = math.pi / 2 })
    draw:point3D(1e7 + 0.25, 0.25, -0.5, 2)
  end)
  picture.of(canvas:readPixels()):expectAll(box(5, 5, 7, 7))
end)

it("thousands of them, of any colour and width, are one draw call", function()
  render(flat, function()
    for i = 1, 5000 do
      draw:setColor(i % 2, 1, 1)
      draw:line3D(i % 32, 0, 0, i % 31, 32, -1, 1 + i % 3)
      draw:point3D(i % 32, 9, 1)
    end
  end)
  test.match(draw:stats(), { drawCalls = 1, visibleInstances = 10000 })
end)

it("bad input is refused, and draws nothing", function()
  render(flat, function()
    local function refuses(text, method, ...)
      test.includes(select(2, pcall(draw[method], draw, ...)), text)
    end
    refuses("draw:line3D: z2 is NaN", "line3D", 0, 0, 0, 9, 9, 0 / 0)
    refuses("draw:point3D: size is -1", "point3D", 9, 9, 0, -1)
    refuses("draw:lines3D: there are 3 points", "lines3D", { 0, 0, 0, 9, 9, 0, 9, 0, 0 })
    refuses("draw:polyline3D: points has 4 numbers", "polyline3D", { 0, 0, 9, 9 })
    refuses("draw:points3D: points[2]", "points3D", { { 9, 9, 0 }, { 9, 9 } })
    refuses("draw:points3D: point 1 (counting from 0)", "points3D", { 9, 9, 0, math.huge, 0, 0 }, 4)
    draw:lines3D({})
    draw:polyline3D({ 9, 9, 0 }, 4)
  end):expectAll(black)
end)
