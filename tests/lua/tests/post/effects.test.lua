local picture = require("tests.support.picture")
local post = require("tests.support.post")
local test = require("corsac.test")

local it, render = test.it, post.render
local draw, assets = picture.newDraw(96)

local function lamp(brightness)
  return function()
    draw:setLighting({ ambient = { brightness, brightness / 2, 0 } })
    draw:rect(44, 44, 8, 8)
  end
end

local function glow(bloom, scale)
  return render(draw, { hdr = true, toneMap = "none", bloom = bloom, scale = scale }, lamp(8))
end

it("adds the light above the threshold, times the intensity", function()
  for _, radius in ipairs({ 0, 0.6, 1 }) do
    local shot = render(draw, { bloom = { intensity = 0.5, threshold = 0.2, radius = radius } }, function()
      draw:setClearColor(0.6, 0.4, 0)
    end)
    shot:expectAll({ 255 * (0.6 + 0.5 * 0.4), 255 * (0.4 + 0.5 * 0.4 * 0.4 / 0.6), 0 }, 1)
  end
end)

it("spreads nothing below the threshold", function()
  test.equal(render(draw, { bloom = 5 }, lamp(0.8)):differences(render(draw, nil, lamp(0.8))), 0)
end)

it("makes a glow that is centred, keeps its hue, and fades with distance", function()
  local shot = glow(true)
  local last = math.huge
  for distance = 5, 17, 3 do
    local r, g, b = shot:at(48 + distance, 48)
    test.less(r, last)
    test.near(g, r / 2, 1)
    test.equal(b, 0)
    for _, at in ipairs({ { 47 - distance, 48 }, { 48, 48 + distance }, { 48, 47 - distance } }) do
      shot:expect(at[1], at[2], { r, g, b }, 2)
    end
    last = r
  end
  test.greater(shot:at(48 + 8, 48), 20)
  shot:expect(2, 2, { 0, 0, 0 })
end)

it("widens the glow with the radius, and keeps its width at another scale", function()
  test.greater(glow({ radius = 1 }):at(62, 48), 3 * glow({ radius = 0 }):at(62, 48) + 5)
  glow({ radius = 1 }, 2):expect(62, 48, { glow({ radius = 1 }):at(62, 48) }, 4)
end)

it("glows in a picture of any shape, down to one pixel", function()
  for _, size in ipairs({ { 1, 1 }, { 96, 1 }, { 3, 37 } }) do
    local options = { width = size[1], height = size[2], bloom = { threshold = 0, intensity = 1 } }
    render(draw, options, function() draw:setClearColor(0.2, 0.2, 0.2) end):expect(48, 48, { 102, 102, 102 }, 1)
  end
end)

it("keeps one viewport's glow out of the next", function()
  local shot = render(draw, { hdr = true, bloom = 2 }, function()
    draw:beginView({ viewport = draw:split(1, 2) })
    draw:setLighting({ ambient = { 9, 9, 9 } })
    draw:rect(40, 0, 16, 8)
    draw:beginView({ viewport = draw:split(2, 2) })
  end)
  test.greater(shot:at(36, 50), 100)
  shot:expectAll(function(_, y) return y < 48 and { 0, 0, 0 } or nil end)
end)

local colors = { { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 77 }, { 0, 135, 81 }, { 41, 173, 255 }, { 255, 163, 0 } }
local palette = {}
for i, color in ipairs(colors) do
  palette[i] = { color[1] / 255, color[2] / 255, color[3] / 255 }
end
local blackAndWhite = { palette[1], palette[2] }

it("takes the palette's nearest colour without dithering", function()
  local check = post.chart(picture.newDraw(32))
  check({ palette = palette, dither = false }, function(r, g, b)
    local best, least = nil, math.huge
    for _, color in ipairs(palette) do
      local distance = 2 * (r - color[1]) ^ 2 + 4 * (g - color[2]) ^ 2 + 3 * (b - color[3]) ^ 2
      if distance < least then
        best, least = color, distance
      end
    end
    return unpack(best)
  end)
end)

it("dithers a grey to the same share of white", function()
  for sixteenths = 0, 16, 1 do
    local grey = sixteenths / 16
    local shot = render(draw, { palette = blackAndWhite }, function() draw:setClearColor(grey, grey, grey) end)
    local whites = shot:count(function(r, _, _, _, x, y) return x < 4 and y < 4 and r == 255 end)
    test.near(whites, sixteenths, 0)
  end
  local half = render(draw, { palette = blackAndWhite }, function() draw:setClearColor(0.5, 0.5, 0.5) end)
  half:expectAll(function(x, y) return (x + y) % 2 == 0 and { half:at(0, 0) } or { half:at(1, 0) } end)
  local weak = { palette = blackAndWhite, dither = 0.5 }
  render(draw, weak, function() draw:setClearColor(0.2, 0.2, 0.2) end):expectAll(colors[1])
end)

it("leaves the palette's own colours flat, among 256 too", function()
  local greys = {}
  for i = 0, 255 do
    greys[i + 1] = { i / 255, i / 255, i / 255 }
  end
  render(draw, { palette = greys, scale = 0.1 }, function() draw:setClearColor(1, 1, 1) end):expectAll(colors[2])
  render(draw, { palette = palette }, function()
    for i, color in ipairs(palette) do
      draw:setColor(unpack(color))
      draw:rect(16 * (i - 1), 0, 16, 96)
    end
  end):expectAll(function(x) return colors[math.floor(x / 16) + 1] end)
end)

it("shows only the palette's colours, in the scene's own pixels, after every other effect", function()
  local rainbow = picture.texture(assets, 96, 96, function(x, y) return x * 2.6, y * 2.6, (x + y) % 96 * 2.6 end)
  local options = { width = 32, height = 32, filter = "nearest", palette = palette, bloom = 1, vignette = 0.7 }
  local shot = render(draw, options, function() draw:sprite(rainbow, 48, 48) end)
  shot:expectAll(function(x, y) return { shot:at(x - x % 3, y - y % 3) } end)
  local total = 0
  for _, color in ipairs(colors) do
    local count = shot:count(function(r, g, b) return r == color[1] and g == color[2] and b == color[3] end)
    test.greater(count, 0)
    total = total + count
  end
  test.equal(total, 96 * 96)
end)
