local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(64)
local black, white, red, green = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }

-- At the origin, one unit is 8 pixels.
local function camera(x, y, z, at)
  at = at or 0
  return { position = { at + x, y, z }, target = { at, 0, 0 }, fov = 2 * math.atan(0.4) }
end

local function render(body, eye)
  return picture.render(draw, function()
    draw:setCamera(eye or camera(0, 0, 10))
    body()
  end)
end

local function box(left, bottom, right, top)
  return function(x, y)
    return x >= left and x < right and y >= bottom and y < top and white or black
  end
end

local function solid(width, height, color, options)
  return picture.texture(assets, width, height, function() return unpack(color) end, options)
end

local quarters = picture.texture(assets, 2, 2, function(x, y) return 255 * x, 255 * y, 255 end, { filter = "nearest" })

it("turns a billboard to any camera", function()
  local cameras = { camera(0, 0, 10), camera(-10, 0, 0), camera(0, 10, 0), camera(6, -8, 0) }
  table.insert(cameras, { position = { 3, 4, 5 }, orthoHeight = 8 })
  for _, eye in ipairs(cameras) do
    render(function() draw:billboard(0, 0, 0, 2) end, eye):expectAll(box(24, 24, 40, 40))
  end
end)

it("faces a view that has a matrix of its own", function()
  local mat4 = require("corsac.math").mat4
  local view = mat4.lookAt({ x = 6, y = 0, z = 8 }, { x = 0, y = 0, z = 0 }, { x = 0, y = 1, z = 0 })
  render(function()
    draw:setViewProjection(mat4.mul(mat4.perspective(2 * math.atan(0.4), 1, 0.1, 100), view))
    draw:billboard(0, 0, 0, 2)
    draw:beam(0, 0, 0, 0, 3, 0, 2)
  end):expectAll(box(24, 24, 40, 56))
end)

it("shows a texture upright, in its own shape, and turned by the angle", function()
  for angle, topLeft in pairs({ [0] = { 0, 0, 255 }, [math.pi / 2] = { 255, 0, 255 } }) do
    render(function()
      draw:setTexture(quarters)
      draw:billboard(0, 0, 0, 4, angle)
    end):expect(20, 44, topLeft)
  end
  render(function()
    draw:setTexture(solid(8, 4, white))
    draw:billboard(0, 0, 0, 4)
  end):expectAll(box(16, 24, 48, 40))
end)

it("stretches a beam between its ends, and turns it about them to the camera", function()
  for _, eye in ipairs({ camera(0, 0, 10), camera(0, 6, 8), { position = { 0, 5, 1 }, orthoHeight = 8 } }) do
    render(function() draw:beam(-3, 0, 0, 2, 0, 0, 1) end, eye):expectAll(box(8, 28, 48, 36))
  end
  local textured = render(function()
    draw:setTexture(quarters)
    draw:beam(-3, 0, 0, 3, 0, 0, 2)
  end)
  textured:expect(12, 36, { 0, 0, 255 })
  textured:expect(52, 28, white)
end)

it("draws a beam that passes the camera, and nothing for one of no length or width", function()
  render(function() draw:beam(0, -1, 30, 0, -1, -30, 1) end):expect(32, 2, white)
  render(function()
    draw:beam(1, 1, 1, 1, 1, 1, 2)
    draw:beam(-1, 0, 0, 1, 0, 0, 0)
    draw:billboard(0, 0, 0, 0)
  end):expectAll(black)
end)

it("fades what is thinner than a pixel, and does not lose it", function()
  for _, y in ipairs({ 0.01, 0.04, 0.09 }) do
    local shown = render(function() draw:beam(-2, y, 0, 2, y, 0, 1 / 32) end)
    test.equal(shown:count(function(r) return math.abs(r - 64) <= 1 end), 32)
  end
end)

it("tests depth against solids drawn before or after, and writes none", function()
  local shown = render(function()
    draw:setColor(1, 0, 0)
    draw:billboard(0, 0, -2, 8)
    draw:setColor(0, 1, 0)
    draw:cube(0, 0, 0, 2)
    draw:setColor(0, 0, 1)
    draw:setBlend("add")
    draw:billboard(1, 0, 3, 2)
    draw:setColor(1, 0, 0)
    draw:billboard(1, 0, 2, 2)
  end)
  shown:expect(12, 32, red)
  shown:expect(28, 32, green)
  shown:expect(36, 32, white)
end)

it("blends from back to front in any order of calls, and by that order at one depth", function()
  local layers = { { 1, 0, 0, -30 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0.01 } }
  for _, order in ipairs({ { 1, 2, 3 }, { 3, 2, 1 }, { 2, 3, 1 } }) do
    render(function()
      for _, i in ipairs(order) do
        draw:setColor(layers[i][1], layers[i][2], layers[i][3], 0.5)
        draw:billboard(0, 0, layers[i][4], 2)
      end
    end):expect(32, 32, { 32, 64, 128 }, 1)
  end
  render(function()
    for i = 1, 300 do
      draw:setColor(i == 300 and 1 or 0, i == 300 and 0 or 1, 0)
      draw:billboard(0, 0, 0, 1)
    end
  end):expect(32, 32, red)
end)

it("sorts tens of thousands, among others that are out of sight", function()
  local random, nearest = require("corsac.math").Random.new(5), {}
  local shown = render(function()
    for i = 1, 50000 do
      local cell, z, shade = random:integer(0, 255), random:integer(-9000, 90) / 10, i % 256
      if i % 3 > 0 and (not nearest[cell] or z >= nearest[cell].z) then
        nearest[cell] = { z = z, shade = shade }
      end
      draw:setColor(shade / 255, 0, 0)
      draw:billboard(cell % 16 * 4 - 31.5, math.floor(cell / 16) * 4 - 31.5, i % 3 > 0 and z or 50, 1)
    end
  end, { position = { 0, 0, 10 }, orthoHeight = 64 })
  for cell = 0, 255 do
    shown:expect(cell % 16 * 4, math.floor(cell / 16) * 4, { nearest[cell].shade, 0, 0 })
  end
end)

it("dims added light that lies behind an alpha billboard", function()
  render(function()
    draw:setColor(0, 0, 0, 0.75)
    draw:billboard(0, 0, 1, 2)
    draw:setBlend("add")
    draw:setColor(1, 1, 1)
    draw:billboard(0, 0, 0, 2)
  end):expect(32, 32, { 64, 64, 64 }, 1)
end)

it("takes one draw call for any mix of small textures, blends and kinds", function()
  local textures = { assets:softDisc(), assets:softLine(), quarters, solid(16, 16, red) }
  render(function()
    for i = 1, 20000 do
      local x, y, z = i % 7 - 3, i % 5 - 2, -(i % 97)
      draw:setTexture(textures[i % 4 + 1])
      draw:setBlend(i % 3 == 0 and "add" or "alpha")
      if i % 5 == 0 then
        draw:beam(x, y, z, x + 0.1, y, z, 0.1)
      else
        draw:billboard(x, y, z, 0.1)
      end
    end
    draw:billboard(0, 0, 20, 1)
    draw:billboard(100, 0, 0, 1)
  end)
  test.match(draw:stats(), { drawCalls = 1, visibleEffects = 20000 })
end)

it("keeps the order of textures that are too large for the atlas", function()
  local reds, greens = solid(1100, 1, red), solid(1100, 1, green)
  local shown = render(function()
    for i, z in ipairs({ 0, 1, 2 }) do
      draw:setTexture(i == 2 and greens or reds)
      draw:beam(-6 + 2 * i, 0, z, 3, 0, z, 1)
    end
  end)
  shown:expect(6, 32, red)
  shown:expect(24, 32, green)
  shown:expect(40, 32, red)
  test.equal(draw:stats().drawCalls, 3)
end)

it("is fogged but not lit, and added light fades away in fog", function()
  local shown = render(function()
    draw:setLighting({ ambient = { 0, 0, 0 }, fog = { color = { 0, 0, 1 }, near = 0, far = 20 } })
    draw:setColor(1, 0, 0)
    draw:billboard(0, 0, 0, 1)
    draw:beam(0, -1, 10, 0, -1, -30, 0.5)
    draw:setBlend("add")
    draw:billboard(0, 2, 0, 1)
  end)
  shown:expect(32, 32, { 191, 0, 64 }, 1)
  shown:expect(32, 48, { 189, 0, 0 }, 1)
  local amount = ((80 / 8.5) ^ 2 + 1) / 400
  shown:expect(32, 23, { 255 * (1 - amount), 0, 255 * amount }, 2, "a beam's fog follows its length")
end)

it("keeps its place far from the origin, and moves with the model matrix's origin", function()
  render(function()
    draw:translate(1e9, 0, 0)
    draw:billboard(0.125, 0, 0, 2)
  end, camera(0, 0, 10, 1e9)):expectAll(box(25, 24, 41, 40))
end)

it("stays in its view, under that view's overlay and under later views", function()
  local canvas = assets:canvas(8, 8, { msaa = 4 })
  local shown = render(function()
    draw:setColor(1, 0, 0)
    draw:billboard(0, 0, 0, 20)
    draw:beginView({ canvas = canvas })
    draw:setCamera(camera(0, 0, 10))
    draw:setColor(0, 0, 1)
    draw:billboard(0, 0, 0, 20)
    draw:beginView({ viewport = { 32, 0, 32, 32 }, clear = { 0, 0, 0 } })
    draw:setColor(0, 1, 0)
    draw:billboard(0, 0, 0, 4)
    draw:endView()
    draw:beginOverlay()
    draw:setColor(1, 1, 1)
    draw:rect(0, 0, 8, 8)
  end)
  shown:expect(16, 48, red)
  shown:expect(48, 16, green)
  shown:expect(34, 2, black)
  shown:expect(4, 4, white)
  picture.of(canvas:readPixels()):expectAll({ 0, 0, 255, 255 })
  render(function() end):expectAll(black)
end)

it("refuses bad numbers, blends and places", function()
  local function refused(text, body)
    test.includes(test.errors(function() render(body) end), text)
  end
  refused("draw:billboard: y is NaN", function() draw:billboard(0, 0 / 0, 0) end)
  refused("draw:billboard: size is -1", function() draw:billboard(0, 0, 0, -1) end)
  refused("draw:billboard: z is nil", function() draw:billboard(0, 0) end)
  refused("draw:beam: x2 is inf", function() draw:beam(0, 0, 0, 1 / 0, 0, 0) end)
  refused("draw:beam: width is -2", function() draw:beam(0, 0, 0, 1, 0, 0, -2) end)
  refused("the overlay is 2D", function()
    draw:beginOverlay()
    draw:billboard(0, 0, 0)
  end)
  refused("effects have only three blends", function()
    draw:setBlend("multiply")
    draw:beam(0, 0, 0, 1, 0, 0)
  end)
  refused("was released", function()
    local disc = assets:softDisc()
    draw:setTexture(disc)
    disc:release()
    draw:billboard(0, 0, 0)
  end)
  render(function() draw:billboard(0, 0, 0, 2) end):expectAll(box(24, 24, 40, 40))
end)
