local picture = require("tests.support.picture")
local post = require("tests.support.post")
local test = require("corsac.test")

local it, each = test.it, post.each
local draw, assets = picture.newDraw(32)
local check = post.chart(draw, assets)

local function same(r, g, b) return r, g, b end
local function clamp(x) return math.min(math.max(x, 0), 1) end

local function saturated(amount, r, g, b)
  local luma = 0.2126 * r + 0.7152 * g + 0.0722 * b
  return luma + (r - luma) * amount, luma + (g - luma) * amount, luma + (b - luma) * amount
end

it("changes nothing with an identity grade", function()
  check({}, same, 1e-9)
  check({ exposure = 0, contrast = 1, saturation = 1, lift = 0, gamma = 1, gain = { 1, 1, 1 }, scale = 1 }, same, 1e-9)
  check({ bloom = 0, vignette = false, palette = false, lut = false, filter = "nearest" }, same, 1e-9)
  check({ hdr = true, toneMap = "none" }, same, 1e-9)
  check({ exposure = 1, gain = 0.5, bloom = { threshold = 1 } }, same, 1e-9)
end)

it("doubles the colour for each stop of exposure", function()
  check({ exposure = 1 }, each(function(c) return 2 * c end))
  check({ exposure = -1.5 }, each(function(c) return c * 2 ^ -1.5 end))
end)

it("turns contrast about middle grey", function()
  for _, contrast in ipairs({ 0, 0.5, 1.4, -1 }) do
    check({ contrast = contrast }, each(function(c) return 0.5 + (c - 0.5) * contrast end))
  end
end)

it("takes saturation from the luma", function()
  for _, saturation in ipairs({ 0, 0.4, 1.7 }) do
    check({ saturation = saturation }, function(r, g, b) return saturated(saturation, r, g, b) end)
  end
end)

it("moves black to the lift and white to the gain, and bends what lies between by gamma", function()
  local lift, gain, gamma = { 0.1, 0, -0.2 }, { 0.8, 1.3, 1 }, { 2.2, 1, 0.6 }
  check({ lift = lift }, each(function(c, i) return lift[i] + c * (1 - lift[i]) end))
  check({ gain = gain }, each(function(c, i) return c * gain[i] end))
  check({ gamma = gamma }, each(function(c, i) return c ^ (1 / gamma[i]) end))
  check({ gamma = 100 }, each(function(c) return c ^ 0.01 end))
end)

it("applies the controls in the documented order", function()
  local lift, gain = { 0.05, 0.1, 0.15 }, { 1.1, 1, 0.9 }
  local options = { exposure = 0.5, contrast = 0.8, saturation = 1.3, lift = lift, gain = gain, gamma = 0.9 }
  check(options, function(r, g, b)
    r, g, b = saturated(1.3, each(function(c) return 0.5 + (c * 2 ^ 0.5 - 0.5) * 0.8 end)(r, g, b))
    return each(function(c, i) return clamp(lift[i] + c * (gain[i] - lift[i])) ^ (1 / 0.9) end)(r, g, b)
  end)
end)

it("keeps light brighter than white only in the float buffer", function()
  check({ exposure = -2 }, each(function(c) return math.min(c, 1) / 4 end), 0.7, 4)
  check({ exposure = -2, hdr = true, toneMap = "none" }, each(function(c) return c / 4 end), 0.7, 4)
end)

it("keeps that light on translucent shapes too", function()
  post.render(draw, { exposure = -2, hdr = true }, function()
    draw:setLighting({ ambient = { 4, 4, 4 } })
    draw:setColor(1, 1, 1, 0.4)
    draw:rect(0, 0, 32, 32)
  end):expectAll({ 102, 102, 102 }, 1)
end)

it("tone maps by each curve, after exposure", function()
  local function soft(r, g, b)
    local spill = 0.05 * math.max(math.max(r, g, b) - 1, 0)
    return each(function(c)
      return c + spill < 0.8 and c + spill or 1 - 0.2 * math.exp((0.8 - c - spill) / 0.2)
    end)(r, g, b)
  end
  check({ hdr = true }, same, 0.7, 0.8)
  check({ hdr = true }, soft, 0.8, 5)
  check({ toneMap = "soft", exposure = 1 }, function(r, g, b) return soft(2 * r, 2 * g, 2 * b) end, 0.8, 5)
  check({ toneMap = "reinhard" }, each(function(c) return c / math.sqrt(1 + c * c) end), 0.8, 3)
  check({ toneMap = "filmic" }, each(function(c)
    local x = 0.72 * c * c
    return math.sqrt(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14))
  end), 0.8, 3)
end)

it("shows light too bright for the float buffer as white", function()
  for _, toneMap in ipairs({ "none", "soft", "reinhard", "filmic" }) do
    post.render(draw, { hdr = true, toneMap = toneMap, exposure = 16, bloom = 100 }, function()
      draw:setLighting({ ambient = { 1e9, 1e9, 1e9 } })
      draw:rect(0, 0, 32, 32)
    end):expectAll({ 255, 255, 255 }, 0, toneMap)
  end
end)

it("darkens towards the corners by the vignette's formula", function()
  local function vignette(intensity, radius, softness, color)
    return function(r, g, b, x, y)
      local distance = math.sqrt(((x + 0.5) / 16 - 1) ^ 2 + ((y + 0.5) / 16 - 1) ^ 2) / math.sqrt(2)
      local t = clamp((distance - radius) / softness)
      return each(function(c, i) return c + (color[i] - c) * intensity * t * t * (3 - 2 * t) end)(r, g, b)
    end
  end
  check({ vignette = true }, vignette(0.5, 0.4, 0.6, { 0, 0, 0 }))
  check({ vignette = 1 }, vignette(1, 0.4, 0.6, { 0, 0, 0 }))
  local hurt = { intensity = 0.8, radius = 0.2, softness = 0.3, color = { 1, 0, 0.2 } }
  check({ vignette = hurt }, vignette(0.8, 0.2, 0.3, hurt.color))
  check({ vignette = { radius = 0.5, softness = 0 } }, vignette(0.5, 0.5, 1e-9, { 0, 0, 0 }))
end)

it("refuses bad options, says why, and keeps the grade that it had", function()
  draw:setPost({ gain = 0.5 })
  local tooMany = {}
  for i = 1, 257 do
    tooMany[i] = { 0, 0, 0 }
  end
  for _, case in ipairs({
    { "warm", 'options is the string "warm"; pass a table' },
    { { exposer = 1 }, 'there is no option "exposer"; did you mean "exposure"?' },
    { { scale = 0 }, "scale is 0; pass more than 0" },
    { { scale = 50 }, "scale is 50; pass at most 2" },
    { { scale = 0.5, height = 90 }, "both a scale and a fixed size" },
    { { width = 0 }, "width is 0; pass 1 to 8192" },
    { { height = 1e6 }, "height is 1e+06; pass 1 to 8192" },
    { { height = 1.5 }, "height is 1.5; pass a whole number" },
    { { pixelPerfect = true }, "pixelPerfect needs a fixed size" },
    { { filter = "soft" }, 'pass "linear" or "nearest"' },
    { { toneMap = "aces" }, 'pass "none", "soft", "reinhard", "filmic" or "neutral"' },
    { { hdr = 1 }, "hdr is 1; pass true or false" },
    { { exposure = 0 / 0 }, "exposure is NaN" },
    { { contrast = math.huge }, "contrast is inf" },
    { { saturation = "1" }, "saturation is the string" },
    { { gamma = 0 }, "gamma is 0; pass 0.01 to 100" },
    { { gamma = false }, "gamma is false; pass a colour" },
    { { lift = { 0, 0 } }, "lift is nil; pass a number" },
    { { gain = { 1, 0 / 0, 1 } }, "gain is NaN" },
    { { lut = "warm.cube" }, "pass what assets:lut returns" },
    { { lut = assets:canvas(1, 1) }, "pass a lut" },
    { { lutIntensity = 2 }, "lutIntensity is 2; pass 0 to 1" },
    { { bloom = "yes" }, "pass true, an intensity or a table of options" },
    { { bloom = -1 }, "bloom.intensity is -1; pass 0 to 100" },
    { { bloom = { strength = 1 } }, 'bloom: there is no option "strength"; use intensity, threshold, radius' },
    { { bloom = { radius = 20 } }, "bloom.radius is 20; pass 0 to 1" },
    { { vignette = 2 }, "vignette.intensity is 2; pass 0 to 1" },
    { { palette = {} }, "pass a list of colours" },
    { { palette = { 0, 0, 0 } }, "palette[1] is 0; pass a colour" },
    { { palette = { { 255, 0, 77 } } }, "a channel of the palette is 255; pass 0 to 1" },
    { { palette = tooMany }, "the palette has 257 colours; pass at most 256" },
    { { dither = 3 }, "dither is 3; pass 0 to 1" },
  }) do
    local message = test.errors(function() draw:setPost(case[1]) end)
    test.includes(message, "draw:setPost: ")
    test.includes(message, case[2])
  end
  test.includes(test.errors(function() draw.setPost({}) end), "call it with a colon")
  picture.render(draw, function() draw:rect(0, 0, 32, 32) end):expectAll({ 127.5, 127.5, 127.5 }, 0.5)
end)
