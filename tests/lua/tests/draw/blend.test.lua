local coverage = require("tests.support.coverage")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(16)

local under, over, alpha = { 0.2, 0.4, 0.8 }, { 0.4, 0.2, 0.6 }, 0.6
local formulas = {
  alpha = function(source, target) return source * alpha + target * (1 - alpha) end,
  premultiplied = function(source, target) return source + target * (1 - alpha) end,
  add = function(source, target) return source * alpha + target end,
  multiply = function(source, target) return target * (source * alpha + 1 - alpha) end,
  replace = function(source) return source end,
  subtract = function(source, target) return target - source * alpha end,
  screen = function(source, target) return target + source * alpha * (1 - target) end,
  lighten = function(source, target) return math.max(source, target) * alpha + target * (1 - alpha) end,
  darken = function(source, target) return math.min(source, target) * alpha + target * (1 - alpha) end,
}

-- Where a shape covers this `share` of the pixel.
local function blended(mode, share)
  local color = { [4] = 255 }
  for i = 1, 3 do
    color[i] = 255 * math.max(0, math.min(1, under[i] + share * (formulas[mode](over[i], under[i]) - under[i])))
  end
  return color
end

local function render(mode, body)
  return picture.render(draw, function()
    draw:setClearColor(unpack(under))
    draw:setBlend(mode)
    draw:setColor(over[1], over[2], over[3], alpha)
    body()
  end)
end

local modes = { "alpha", "premultiplied", "add", "multiply", "replace", "subtract", "screen", "lighten", "darken" }

for _, mode in ipairs(modes) do
  it(mode .. " follows its formula in 3D", function()
    render(mode, function()
      draw:setCamera({ position = { 0, 3, 0 } })
      draw:plane(0, 0, 0, 9, 9)
    end):expect(8, 8, blended(mode, 1), 2)
  end)

  it(mode .. " follows its formula for shapes, sprites and text", function()
    local translucent = assets:texture(1, 1, string.char(102, 51, 153, 153))
    for name, body in pairs({
      rect = function() draw:rect(0, 0, 16, 16) end,
      circle = function() draw:circle(8, 8, 6) end,
      polygon = function() draw:polygon({ 0, 0, 16, 2, 8, 16 }) end,
      text = function() draw:text("█", 8, 8, { align = "center", valign = "middle" }) end,
      sprite = function()
        draw:setColor(1, 1, 1)
        draw:sprite(translucent, 8, 8, 0, 8)
      end,
    }) do
      render(mode, body):expect(8, 8, blended(mode, 1), 2, name)
    end
  end)

  it(mode .. " changes nothing outside a shape", function()
    render(mode, function() draw:circle(8, 8, 7) end):expect(1, 1, blended(mode, 0), 1)
  end)

  if mode ~= "replace" then
    it(mode .. " fades at smooth edges and along thin lines", function()
      local result = render(mode, function()
        draw:rect(0, 0, 16, 2.5, {})
        draw:line(0, 5.5, 16, 5.5, 0.25)
        draw:polyline({ 0, 8.5, 16, 8.5 }, { width = 0.25 })
        draw:polygon({ 0, 11.5, 16, 11.5, 16, 16, 0, 16 })
      end)
      local share = { [2] = 0.5, [5] = 0.25, [8] = 0.25, [11] = 0.5 }
      for y, covered in pairs(share) do
        -- Adding saturates only after the share is taken.
        result:expect(8, y, { unpack(blended(mode, covered), 1, 2) }, 2)
      end
    end)

    it(mode .. " keeps the smooth edges and the gaps of text", function()
      local function letter()
        draw:text("o", 1, -8, { size = 24 })
      end
      local shape = picture.render(draw, letter)
      test.greater(coverage.area(shape), 20)
      render(mode, letter):expectAll(function(x, y)
        return { unpack(blended(mode, shape:at(x, y) / 255), 1, 2) }
      end, 3)
    end)
  end
end

it("replace takes the pixels that a smooth shape mostly covers", function()
  for name, body in pairs({
    circle = function() draw:circle(8, 8, 6.3) end,
    polygon = function() draw:polygon({ 1, 1, 15, 3, 7, 15 }) end,
    polyline = function() draw:polyline({ 1, 1, 14, 4, 7, 14 }, { width = 3 }) end,
  }) do
    local shape = picture.render(draw, body)
    render("replace", body):expectAll(function(x, y)
      local share = shape:at(x, y) / 255
      return math.abs(share - 0.5) > 0.02 and blended("replace", share > 0.5 and 1 or 0) or nil
    end, 2, name)
  end
end)

it("a texture marked premultiplied needs no change of blend", function()
  local image = assets:texture(1, 1, string.char(61, 31, 92, 153), { premultiplied = true })
  for _, mode in ipairs({ "alpha", "premultiplied" }) do
    render(mode, function()
      draw:setColor(1, 1, 1)
      draw:sprite(image, 8, 8, 0, 16)
    end):expectAll(blended("alpha", 1), 2, mode)
  end
end)

it("keeps the order of shapes across changes of blend", function()
  picture.render(draw, function()
    for _, step in ipairs({ { "replace", 0.4 }, { "add", 0.4 }, { "multiply", 0.5 }, { "add", 0.2 } }) do
      draw:setBlend(step[1])
      draw:setColor(step[2], 0, 0)
      draw:rect(0, 0, 16, 16)
    end
  end):expectAll({ 153, 0, 0 }, 1)
end)

it("lasts across frames, and past a name that is refused", function()
  render("add", function()
    test.includes(test.errors(function() draw:setBlend("additive") end), '"add"')
    test.includes(test.errors(function() draw:setBlend(2) end), "draw:setBlend")
  end)
  picture.frame(draw, function() draw:rect(0, 0, 16, 16) end):expectAll(blended("add", 1), 2)
end)
