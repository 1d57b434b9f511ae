-- What becomes of a physical view's light on the way to its target.

local physical = require("tests.support.physical")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(16)
local square, black = physical.square(assets), { 0, 0, 0 }

local function scene(to, material, lighting)
  to:setCamera(physical.front)
  to:setLighting(lighting or { physical = true, ambient = black })
  to:setMaterial(material)
  to:mesh(square)
  to:clearMaterial()
end

local function render(body)
  return picture.render(draw, function()
    draw:clearPost()
    body()
  end)
end

local function glowing(color, strength)
  return { color = black, metallic = 1, emission = color, emissionStrength = strength }
end

it("keeps bright orange orange, in either kind of shading", function()
  for _, strength in ipairs({ 1, 4, 20 }) do
    local r, g, b = render(function() scene(draw, glowing({ 1, 0.5, 0 }, strength)) end):at(8, 8)
    test.greater(r, 235)
    test.near((g - b) / (r - b), 0.5, 0.03)
    test.less(b, 70)
    render(function()
      scene(draw, glowing({ 1, 0.5, 0 }, strength), { ambient = black })
    end):expect(8, 8, { 255, 128, 0 }, 1)
  end
end)

it("shows dim light as it is, and never clips bright light flat", function()
  render(function() scene(draw, glowing({ 0.1, 0.5, 0.8 })) end):expect(8, 8, { 25.5, 127.5, 204 }, 1)
  local last = 0
  for _, strength in ipairs({ 0.7, 1, 1.4, 2 }) do
    local red = render(function() scene(draw, glowing({ 1, 1, 1 }, strength)) end):at(8, 8)
    test.greater(red, last)
    last = red
  end
end)

it("shows the background, the fog, the sky and what is unlit in the colours given, at any exposure", function()
  for _, color in ipairs({ { 255, 255, 255 }, { 250, 140, 20 }, { 3, 40, 230 } }) do
    local given = { color[1] / 255, color[2] / 255, color[3] / 255 }
    local function with(lighting)
      lighting.physical, lighting.exposure = true, 3
      return lighting
    end
    render(function()
      draw:setClearColor(given)
      draw:setLighting(with({}))
    end):expectAll(color)
    render(function() scene(draw, { color = given, unlit = true }, with({})) end):expectAll(color)
    render(function() scene(draw, nil, with({ fog = { color = given, far = 1 } })) end):expectAll(color)
    render(function()
      draw:setCamera(physical.front)
      draw:setLighting(with({ fog = { color = given }, sky = { middle = given, zenith = given } }))
    end):expectAll(color, 1)
    render(function()
      draw:setCamera(physical.front)
      draw:setLighting(with({}))
      draw:setColor(given)
      draw:billboard(0, 0, 0, 3)
    end):expectAll(color)
  end
end)

it("leaves 2D over and under it exact, and other views plain", function()
  local shown = render(function()
    draw:setColor(250 / 255, 240 / 255, 10 / 255)
    draw:rect(0, 0, 16, 16)
    draw:setColor(1, 1, 1)
    draw:beginView({ viewport = { 0, 0, 8, 16 } })
    draw:setCamera(physical.front)
    draw:setLighting({ physical = true, ambient = { 0.5, 0.5, 0.5 }, exposure = 1 })
    draw:cube(0, 0, 0, 0.5)
    draw:beginOverlay()
    draw:setColor(1, 254 / 255, 1 / 255)
    draw:rect(0, 0, 2, 2)
    draw:beginView({ viewport = { 8, 0, 8, 16 } })
    draw:setCamera(physical.front)
    draw:setLighting({ ambient = { 0.5, 0.5, 0.5 } })
    draw:setColor(1, 1, 1)
    draw:cube(0, 0, 0, 0.5)
  end)
  shown:expect(4, 14, { 250, 240, 10 })
  shown:expect(1, 1, { 255, 254, 1 })
  shown:expect(4, 8, physical.pixel(2 * physical.linear(0.5)), 1)
  shown:expect(12, 8, { 128, 128, 128 }, 1)
end)

it("blends in linear light, and resolves samples so", function()
  render(function() scene(draw, { color = { 0.8, 0.8, 0.8, 0.5 }, unlit = true }) end)
    :expect(8, 8, physical.pixel(physical.linear(0.8) / 2), 1)
  render(function()
    draw:setPost({ msaa = 4 })
    draw:translate(1 + 1 / 16, 0, 0)
    scene(draw, { color = { 0.8, 0.8, 0.8 }, unlit = true })
  end):expect(8, 8, physical.pixel(physical.linear(0.8) / 2), 1)
end)

it("keeps the edge of something very bright smooth", function()
  render(function()
    draw:setPost({ msaa = 4 })
    draw:translate(1 + 1 / 16, 0, 0)
    scene(draw, glowing({ 1, 1, 1 }, 100))
  end):expect(8, 8, physical.pixel(0.5), 1)
end)

it("works with the options of setPost", function()
  local function posted(post, material)
    return render(function()
      draw:setPost(post)
      scene(draw, material or glowing({ 0.4, 0.2, 0.1 }))
    end)
  end
  local linear = physical.linear
  posted({}):expect(8, 8, { 102, 51, 25.5 }, 1)
  posted({ scale = 0.5 }):expect(8, 8, { 102, 51, 25.5 }, 1)
  posted({ exposure = 1 }):expect(8, 8, physical.pixel(2 * linear(0.4), 2 * linear(0.2), 2 * linear(0.1)), 1)
  posted({ toneMap = "none" }, glowing({ 1, 0.5, 0 }, 10)):expect(8, 8, { 255, 255, 0 })
  local function glowAround(strength)
    return (render(function()
      draw:setPost({ bloom = true })
      draw:scale(0.25, 0.25, 1)
      scene(draw, glowing({ 1, 0.5, 0 }, strength))
    end):at(12, 8))
  end
  test.equal(glowAround(0.5), 0)
  test.greater(glowAround(20), glowAround(2) + 5)
end)

it("draws into canvases, with their transparency, and with a depth canvas", function()
  local canvas, depth = assets:canvas(16, 16), assets:canvas(16, 16, { format = "depth" })
  for _, withDepth in ipairs({ false, true }) do
    render(function()
      draw:beginView({ canvas = canvas, depth = withDepth and depth or nil, clear = { 0, 0, 0, 0 } })
      draw:translate(1, 0, 0)
      scene(draw, glowing({ 0.4, 0.2, 0.1 }, 2))
    end)
    local shown, linear = picture.of(canvas:readPixels()), physical.linear
    shown:expect(12, 8, physical.pixel(2 * linear(0.4), 2 * linear(0.2), 2 * linear(0.1)), 1)
    test.equal(select(4, shown:at(12, 8)), 255)
    shown:expect(2, 8, { 0, 0, 0, 0 })
  end
end)

it("goes back to plain shading when the lighting does", function()
  render(function() scene(draw, nil) end)
  render(function() scene(draw, nil, { ambient = { 1, 1, 1 } }) end):expectAll({ 255, 255, 255 })
end)

it("refuses an exposure that is out of range", function()
  physical.refuses(function() draw:setLighting({ physical = true, exposure = 0 / 0 }) end, "exposure is")
  physical.refuses(function() draw:setLighting({ physical = true, exposure = 100 }) end, "pass -32 to 32 stops")
end)
