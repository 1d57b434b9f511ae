-- Shears and whole matrices, on the 2D stack and on the model stack.

local corsac = require("corsac")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local it, mat4 = test.it, corsac.math.mat4
local draw, assets = picture.newDraw(32)
local square = solids.quadMesh(assets, 0, 0, 8, 8)

local function expectElements(matrix, wanted)
  for i = 0, 15 do
    test.near(matrix.m[i], wanted.m[i], 1e-5, "element " .. i)
  end
end

-- The square from 0 to 8, moved to 4, 4 after the shear x + kx * y, y + ky * x. Pixels near its edges do not count.
local function expectSheared(result, kx, ky)
  result:expectAll(function(x, y)
    x, y = x + 0.5 - 4, y + 0.5 - 4
    local u, v = (x - kx * y) / (1 - kx * ky), (y - ky * x) / (1 - kx * ky)
    local inside = math.min(u, 8 - u, v, 8 - v)
    return math.abs(inside) > 0.05 and { inside > 0 and 255 or 0 } or nil
  end)
end

it("shears rects and sprites, even straight after others with no transform", function()
  local white = picture.texture(assets, 8, 8, function() return 255, 255, 255 end)
  white:setOrigin(0, 8)
  for _, shape in ipairs({
    function(x) draw:rect(x, 0, 8, 8) end,
    function(x) draw:sprite(white, x, 0) end,
  }) do
    for _, by in ipairs({ { 1.5 }, { 0, 1.5 }, { 0.5, 0.25 } }) do
      expectSheared(picture.render(draw, function()
        for _ = 1, 3 do
          shape(-20)
        end
        draw:translate2D(4, 4)
        draw:shear2D(by[1], by[2])
        shape(0)
      end), by[1], by[2] or 0)
    end
  end
end)

it("keeps the area of a sheared circle, and its edge smooth", function()
  local result, sum = picture.render(draw, function()
    draw:translate2D(16, 16)
    draw:shear2D(1)
    draw:circle(0, 0, 8)
  end), 0
  local partial = result:count(function(r)
    sum = sum + r / 255
    return r > 0 and r < 255
  end)
  test.near(sum, math.pi * 64, 3)
  test.greater(partial, 30)
  result:expect(22, 22, { 255 })
  result:expect(10, 20, { 0 })
end)

it("shears meshes along each axis by each other", function()
  for _, by in ipairs({ { 1.5, 0 }, { 0.5, 0.25 } }) do
    expectSheared(picture.render(draw, function()
      draw:shear(by[1], 0, by[2])
      draw:mesh(square, 4, 4, 0)
    end), by[1], by[2])
  end
  draw:resetModel()
  draw:shear(2, 3, 5, 7, 11, 13)
  local moved = mat4.transformPoint(draw:modelMatrix(), { 1, 10, 100 })
  test.deepEqual({ moved.x, moved.y, moved.z }, { 321, 715, 241 })
end)

it("lights a sheared face by its new normal", function()
  local result = picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 40 }, orthoHeight = 32 })
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { 0, 0, -1 } } } })
    draw:shear(0, 0, 0, 0, 0.75) -- the normal becomes -0.6, 0, 0.8
    draw:mesh(square)
  end)
  result:expect(20, 20, { 204, 204, 204 }, 2)
end)

it("applies a matrix as the calls that it was made from", function()
  local matrix = mat4.translate(3, 1, 0) * mat4.rotate(0.5, 0, 0, 1) * mat4.scale(2, 0.5, 1)
  local wanted = mat4.translate(5, 6, 0) * mat4.rotate(0.25, 0, 0, 1) * matrix
  local flat = picture.render(draw, function()
    draw:translate2D(5, 6)
    draw:rotate2D(0.25)
    draw:transform2D(matrix)
    expectElements(draw:matrix2D(), wanted)
    draw:rect(0, 0, 8, 8)
  end)
  local solid = picture.render(draw, function()
    draw:translate(5, 6, 0)
    draw:rotate(0.25, 0, 0, 1)
    draw:transform(matrix)
    expectElements(draw:modelMatrix(), wanted)
    draw:mesh(square)
  end)
  test.near(flat:count(function(r) return r > 0 end), 64, 4)
  test.lessEqual(flat:differences(solid), 1)
end)

for _, stack in ipairs({
  { "2D", draw.push2D, draw.pop2D, draw.transform2D, draw.setMatrix2D, draw.matrix2D },
  { "model", draw.pushModel, draw.popModel, draw.transform, draw.setModelMatrix, draw.modelMatrix },
}) do
  local name, push, pop, apply, set, get = unpack(stack)

  it(("replaces only the top of the %s stack"):format(name), function()
    picture.render(draw, function()
      set(draw, mat4.translate(1, 2, 0))
      push(draw)
      draw:rotate(1)
      set(draw, mat4.scale(2, 3, 1))
      draw:translate(1, 1, 0)
      draw:translate2D(1, 1)
      expectElements(get(draw), mat4.scale(2, 3, 1) * mat4.translate(1, 1, 0))
      pop(draw)
      expectElements(get(draw), mat4.translate(1, 2, 0))
    end)
  end)

  it(("refuses a bad matrix, and leaves the %s stack as it was"):format(name), function()
    local broken = mat4.identity()
    broken.m[5] = 0 / 0
    picture.render(draw, function()
      set(draw, mat4.scale(1e10, 2, 1))
      for _, call in ipairs({ apply, set }) do
        test.includes(test.errors(function() call(draw, { 1, 0, 0 }) end), "such as mat4.identity()")
        test.includes(test.errors(function() call(draw, broken) end), "is NaN")
        test.includes(test.errors(function() call(draw, mat4.perspective(1, 1, 1, 10)) end), "last row is 0, 0, -1, 0")
      end
      test.includes(test.errors(function() apply(draw, mat4.scale(1e10, 1, 1)) end), "takes it past")
      test.includes(test.errors(function() draw:shear2D(0, 1 / 0) end), "draw:shear2D: y is inf")
      test.includes(test.errors(function() draw:shear(0, 0, 0, 0 / 0) end), "draw:shear: yz is NaN")
      expectElements(get(draw), mat4.scale(1e10, 2, 1))
    end)
  end)
end
