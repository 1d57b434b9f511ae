local corsac = require("corsac")
local picture = require("tests.support.picture")
local post = require("tests.support.post")
local test = require("corsac.test")

local it, render = test.it, post.render
local draw, assets = picture.newDraw(64)
local smooth, smoothAssets = picture.newDraw(64, 64, 4)

-- A backdrop whose colour says where each pixel was read from.
local function ruler(from)
  return picture.texture(from, 64, 64, function(x, y) return 4 * x, 4 * (63 - y), 0 end)
end
local rulers = { [draw] = ruler(assets), [smooth] = ruler(smoothAssets) }

-- How far from itself a pixel was read.
local function step(shot, x, y)
  local r, g = shot:at(x, y)
  return r / 4 - x, g / 4 - y
end

local function flat(options, body)
  return render(draw, options, function()
    draw:sprite(rulers[draw], 32, 32)
    body()
  end)
end

-- The same backdrop at z = 0, where a unit is a pixel.
local function solid(to, body)
  return render(to, {}, function()
    to:setCamera({ position = { 32, 32, 100 }, target = { 32, 32, 0 }, fov = 2 * math.atan(0.32) })
    to:sprite(rulers[to], 32, 32)
    body()
  end)
end

local plain = flat(nil, function() end)

local function expectWave(shot, centerX, centerY, radius, width, strength)
  shot:expectAll(function(x, y)
    local dx, dy = x + 0.5 - centerX, y + 0.5 - centerY
    local distance = math.sqrt(dx * dx + dy * dy)
    local push = strength * width / 2 * math.max(1 - ((distance - radius) / (width / 2)) ^ 2, 0) ^ 2 / distance
    return { 4 * (x - dx * push), 4 * (y - dy * push), 0 }
  end, 2)
end

it("pushes the picture outwards with a shock wave, by its formula", function()
  expectWave(flat({}, function() draw:shockWave(28, 36, 0, 14, 16) end), 28, 36, 14, 16, 0.5)
  expectWave(flat({}, function() draw:shockWave(32, 32, 0, 14, 16, -0.3) end), 32, 32, 14, 16, -0.3)
  expectWave(solid(draw, function() draw:shockWave(32, 32, 50, 7, 8) end), 32, 32, 14, 16, 0.5)
end)

it("adds distortions up, scales them by the view's option, and follows the 2D transform", function()
  expectWave(flat({ distortion = 0.5 }, function()
    draw:shockWave(32, 32, 0, 14, 16, 0.4)
    draw:translate2D(32, 32)
    draw:scale2D(2)
    draw:shockWave(0, 0, 0, 7, 8, 0.6)
  end), 32, 32, 14, 16, 0.5)
  test.equal(flat({ distortion = 0 }, function() draw:shockWave(32, 32, 0, 14, 16) end):differences(plain), 0)
  expectWave(render(draw, {}, function()
    draw:setOrtho({ yDown = true })
    draw:sprite(rulers[draw], 32, 32)
    draw:shockWave(28, 28, 0, 14, 16)
  end), 28, 36, 14, 16, 0.5)
end)

it("needs no setPost, lasts one frame, and costs nothing out of sight", function()
  expectWave(flat(nil, function() draw:shockWave(32, 32, 0, 14, 16) end), 32, 32, 14, 16, 0.5)
  picture.render(draw, function() draw:sprite(rulers[draw], 32, 32) end)
  test.equal(draw:stats().drawCalls, 1)
  local shot = flat({}, function()
    draw:shockWave(500, 32, 0, 14, 16)
    draw:shockWave(32, 32, 0, 14, 0)
    draw:heatHaze(32, 32, 0, 0, 1)
  end)
  test.equal(shot:differences(plain), 0)
  test.equal(draw:stats().drawCalls, 2)
end)

it("leaves alone the solids in front of it, with MSAA too, and the overlay", function()
  for _, to in ipairs({ draw, smooth }) do
    local function scene(strength)
      return solid(to, function()
        to:setTexture(rulers[to])
        to:cube(27, 32, 75, 10)
        to:clearTexture()
        to:shockWave(32, 32, 50, 7, 8, strength)
        to:beginOverlay()
        to:text("Hi", 36, 6)
      end)
    end
    local still, bent = scene(0), scene(0.5)
    bent:expectAll(function(x, y)
      local _, _, blue = still:at(x, y)
      return (x < 30 or blue == 255) and { still:at(x, y) } or nil
    end, 1)
    test.near(step(bent, 45, 32), -4, 0.6)
  end
end)

it("ripples inside a heat haze, and only there, as time passes", function()
  local function haze(time) return flat({}, function() draw:heatHaze(32, 32, 0, 48, time, 1) end) end
  local first = haze(0)
  test.greater(first:differences(plain, 1), 200)
  test.equal(first:differences(plain, 8), 0)
  first:expectAll(function(x, y) return (x - 31.5) ^ 2 + (y - 31.5) ^ 2 > 26 ^ 2 and { plain:at(x, y) } or nil end)
  test.greater(haze(0.2):differences(first, 1), 200)
  test.equal(haze(2e6 * math.pi):differences(first, 1), 0)
end)

it("turns billboards, beams and particles into lenses, as strong as their alpha", function()
  local disc = assets:softDisc()
  local function lens(alpha, body)
    return flat({}, function()
      draw:beginDistortion()
      draw:setColor(0, 0, 1, alpha)
      body()
      draw:endDistortion()
    end)
  end
  local function billboard() draw:billboard(32, 32, 0, 48) end
  local function particle(isFlat)
    local emitter = corsac.emitter.new({ flat = isFlat, size = 48 })
    emitter:burst(1, 32, 32, 0)
    return function() draw:emitter(emitter) end
  end
  local function textured()
    draw:setTexture(disc)
    billboard()
  end
  for _, body in ipairs({ billboard, textured, particle(false), particle(true) }) do
    -- A tenth of the half width, times the slope of (1 - r^2)^3.
    lens(1, body):expectAll(function(x, y)
      local u, v = (x - 31.5) / 24, (y - 31.5) / 24
      local push = 2.4 * 6 * math.max(1 - u * u - v * v, 0) ^ 2
      return { 4 * (x - push * u), 4 * (y - push * v), 0 }
    end, 2)
  end
  test.near(step(lens(0.5, billboard), 42, 32), step(lens(1, billboard), 42, 32) / 2, 0.3)
  local along, across = step(lens(1, function() draw:beam(0, 32, 0, 64, 32, 0, 48) end), 20, 42)
  test.near(along, 0, 0.3)
  test.near(across, -4.1, 0.4)
end)

it("shows effects again after endDistortion, or once the view has ended", function()
  for _, ending in ipairs({ draw.endDistortion, draw.beginView }) do
    flat(nil, function()
      draw:beginDistortion()
      ending(draw)
      draw:billboard(32, 32, 0, 8)
    end):expect(32, 32, { 255, 255, 255 })
  end
end)

it("refuses bad input", function()
  local function refuses(text, method, ...)
    local arguments = { ... }
    test.includes(test.errors(function() draw[method](draw, unpack(arguments)) end), "draw:" .. method .. ": " .. text)
  end
  local shot = flat(nil, function()
    refuses("radius is -1; pass 0 or more", "shockWave", 0, 0, 0, -1, 1)
    refuses("width is nil", "shockWave", 0, 0, 0, 1)
    refuses("y is NaN", "shockWave", 0, 0 / 0, 0, 1, 1)
    refuses("strength is 1000", "shockWave", 0, 0, 0, 1, 1, 1000)
    refuses("time is inf", "heatHaze", 0, 0, 0, 1, math.huge)
    refuses("size is -2", "heatHaze", 0, 0, 0, -2, 0)
    refuses("distortion is -1", "setPost", { distortion = -1 })
    refuses("no distortion has begun", "endDistortion")
    draw:beginDistortion()
    refuses("distortion has already begun", "beginDistortion")
    draw:beginOverlay()
    refuses("the overlay is 2D", "heatHaze", 0, 0, 0, 1, 0)
    refuses("the overlay is 2D", "beginDistortion")
  end)
  test.equal(shot:differences(plain), 0)
end)
