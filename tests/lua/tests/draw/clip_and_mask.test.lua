local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(32)

local function fill()
  draw:rect(-100, -100, 200, 200)
end

local function expectWhite(body, where)
  picture.render(draw, body):expectAll(function(x, y)
    local white = where(x, y)
    return white ~= nil and { white and 255 or 0 } or nil
  end)
end

local function box(left, bottom, right, top)
  return function(x, y)
    return x >= left and x < right and y >= bottom and y < top
  end
end

local everywhere, nowhere = box(0, 0, 32, 32), box(0, 0, 0, 0)

local function maskRect(x, y, width, height, options)
  draw:beginMask()
  draw:rect(x, y, width, height)
  draw:endMask(options)
end

it("clips later shapes to the latest rectangle, until clearClip", function()
  expectWhite(function()
    draw:rect(0, 0, 1, 1)
    draw:setClip(20, 20, 5, 5)
    draw:setClip(4, 6, 10, 12)
    fill()
    draw:clearClip()
    draw:rect(31, 31, 1, 1)
  end, function(x, y) return box(4, 6, 14, 18)(x, y) or x == y and x % 31 == 0 end)
end)

it("places a clip by the 2D transform of that moment, in the view's coordinates", function()
  expectWhite(function()
    draw:setOrtho({ width = 16, height = 8, yDown = true })
    draw:translate2D(2, 1)
    draw:scale2D(-2, 2)
    draw:setClip(-3, 0, 3, 1)
    draw:reset2D()
    fill()
  end, box(4, 18, 16, 22))
end)

it("clips to the upright box around a turned rectangle", function()
  expectWhite(function()
    draw:translate2D(16, 16)
    draw:rotate2D(math.atan2(3, 4))
    draw:setClip(-10, -5, 20, 10)
    fill()
  end, box(5, 6, 27, 26))
end)

it("takes a clip that is empty, off the target or huge", function()
  for _, case in ipairs({
    { nowhere, 4, 4, 0, 9 },
    { nowhere, 20, 20, -9, -9 },
    { nowhere, 50, -50, 9, 9 },
    { box(0, 0, 5, 32), -5, -5, 10, 99 },
    { everywhere, -1e12, -1e12, 2e12, 2e12 },
  }) do
    expectWhite(function()
      draw:setClip(unpack(case, 2))
      fill()
    end, case[1])
  end
end)

it("shows later shapes inside the mask's shapes, or outside them, and never those shapes", function()
  for _, invert in ipairs({ false, true }) do
    expectWhite(function()
      draw:beginMask()
      draw:circle(12, 12, 9)
      draw:polygon({ 18, 18, 30, 18, 30, 30, 18, 30 })
      draw:endMask({ invert = invert })
      fill()
    end, function(x, y)
      local outside = math.sqrt((x - 11.5) ^ 2 + (y - 11.5) ^ 2) - 9
      if math.abs(outside) > 0.05 then
        return (outside < 0 or box(18, 18, 30, 30)(x, y)) ~= invert
      end
    end)
  end
  expectWhite(function() maskRect(0, 0, 32, 32) end, nowhere)
end)

it("masks by where a sprite or text is at least half opaque, under any blend", function()
  local ramp = picture.texture(assets, 32, 1, function(x) return 0, 0, 0, 8 * x + 4 end)
  for _, blend in ipairs({ "alpha", "premultiplied", "add", "multiply", "replace" }) do
    expectWhite(function()
      draw:setBlend(blend)
      draw:beginMask()
      draw:sprite(ramp, 16, 16, 0, 1, 32)
      draw:endMask()
      draw:setBlend()
      fill()
    end, box(16, 0, 32, 32))
  end
  local function letter()
    draw:text("B", 4, -6, { size = 32 })
  end
  local shape = picture.render(draw, letter)
  expectWhite(function()
    draw:beginMask()
    letter()
    draw:endMask()
    fill()
  end, function(x, y) return shape:at(x, y) > 127 end)
end)

it("replaces a mask with the next, and ends it with clearMask", function()
  expectWhite(function()
    maskRect(0, 0, 16, 16)
    maskRect(8, 8, 16, 16)
    fill()
    draw:clearMask()
    draw:rect(0, 31, 32, 1)
  end, function(x, y) return box(8, 8, 24, 24)(x, y) or y == 31 end)
end)

it("hides everything behind an empty mask, and nothing if it is inverted", function()
  for _, invert in ipairs({ false, true }) do
    expectWhite(function()
      draw:beginMask()
      draw:endMask({ invert = invert })
      fill()
    end, invert and everywhere or nowhere)
  end
end)

it("clips and masks together", function()
  expectWhite(function()
    maskRect(0, 0, 16, 16)
    draw:setClip(8, 8, 20, 20)
    fill()
  end, box(8, 8, 16, 16))
end)

it("clips and masks a 3D scene", function()
  expectWhite(function()
    draw:setCamera({ position = { 0, 0, 5 }, orthoHeight = 32 })
    draw:beginMask()
    draw:cube(0, 0, -20, 16)
    draw:endMask()
    draw:setClip(0, 0, 16, 32)
    draw:cube(0, 0, -100, 64)
  end, box(8, 8, 16, 24))
end)

for name, limit in pairs({
  clip = function() draw:setClip(0, 0, 4, 4) end,
  mask = function() maskRect(0, 0, 4, 4) end,
}) do
  it("a " .. name .. " ends with the frame, and does not reach the overlay or another view", function()
    picture.render(draw, limit)
    expectWhite(fill, everywhere)
    for _, start in ipairs({ draw.beginOverlay, draw.beginView }) do
      expectWhite(function()
        limit()
        start(draw)
        fill()
      end, everywhere)
    end
    expectWhite(function()
      draw:beginView()
      limit()
      draw:endView()
      fill()
    end, everywhere)
  end)

  it("the main view's " .. name .. " outlasts a view on a canvas, which has its own", function()
    local canvas = assets:canvas(32, 32)
    expectWhite(function()
      limit()
      draw:beginView({ canvas = canvas })
      maskRect(2, 2, 20, 20)
      draw:setClip(1, 3, 30, 30)
      fill()
      draw:endView()
      draw:sprite(canvas, 16, 16)
    end, box(2, 3, 4, 4))
  end)
end

it("the main view's mask ends when another view on the window makes one", function()
  expectWhite(function()
    maskRect(0, 0, 4, 4)
    draw:beginView()
    maskRect(8, 8, 4, 4)
    draw:endView()
    fill()
  end, everywhere)
end)

it("a mask's straight edges are smooth with MSAA", function()
  local smooth = picture.newDraw(8, 8, 4)
  picture.render(smooth, function()
    smooth:beginMask()
    smooth:rect(0, 0, 4.5, 8)
    smooth:endMask()
    smooth:rect(0, 0, 8, 8)
  end):expectAll(function(x) return { x < 4 and 255 or x == 4 and 128 or 0 } end, 1)
end)

it("refuses misuse, and says why", function()
  expectWhite(function()
    test.includes(test.errors(function() draw:setClip(0, 0, 9) end), "draw:setClip: height")
    test.includes(test.errors(function() draw:setClip(0 / 0, 0, 9, 9) end), "draw:setClip: x")
    test.includes(test.errors(function() draw:endMask() end), "call beginMask first")
    draw:beginMask()
    draw:rect(0, 0, 8, 8)
    test.includes(test.errors(function() draw:beginMask() end), "call endMask first")
    test.includes(test.errors(function() draw:endMask({ inverted = true }) end), "inverted")
    draw:endMask()
    fill()
  end, box(0, 0, 8, 8))
  test.includes(test.errors(function() picture.render(draw, draw.beginMask) end), "beginMask has no endMask")
  expectWhite(fill, everywhere)
end)
