local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it, new = test.it, corsac.mist.new
local draw = picture.newDraw(48)
local black = { 0, 0, 0 }

local function render(mist, camera, body, target)
  return picture.render(target or draw, function(into)
    into:setCamera(camera)
    into:mist(mist)
    if body then
      body(into)
    end
  end)
end

local function brightness(shown, accepts)
  local sum = 0
  local count = shown:count(function(r, _, _, _, x, y)
    local counts = not accepts or accepts(x, y)
    sum = sum + (counts and r or 0)
    return counts
  end)
  return sum / count
end

local function patch()
  return new({ area = { -12, -12, 24, 24 }, size = 40, spacing = 4, cover = 1, color = { 1, 1, 1, 0.1 } })
end

local above = { position = { 0, 90, 0 }, orthoHeight = 200 }

it("fades as the camera nears, and at the camera is not drawn at all", function()
  local mist = patch()
  local function from(distance)
    return render(mist, { position = { 0, 2, distance }, target = { 0, 2, -1 } })
  end
  local far, near = from(120):at(24, 24), from(36):at(24, 24)
  test.greater(far, 100)
  test.greater(near, 0)
  test.less(near, far / 2)
  from(0):expectAll(black)
  test.match(draw:stats(), { visibleEffects = 0, drawCalls = 0 })
end)

it("fades where it meets a solid, with and without MSAA and masks", function()
  for _, case in ipairs({ { draw }, { (picture.newDraw(48, 48, 4)) }, { draw, masks = true } }) do
    local mist, last = new({ area = { -12, -1, 24, 2 }, size = 40, spacing = 2, cover = 1 }), -1
    for _, gap in ipairs({ -2, 2, 4, 20 }) do
      local shown = render(mist, { position = { 0, 2, 120 }, target = { 0, 2, 0 }, fov = 0.5 }, function(into)
        into:setColor(0, 0, 0)
        into:cube(0, 0, -gap - 100, 200)
        into:beginOverlay()
        if case.masks then
          into:beginMask()
          into:rect(0, 0, 4, 4)
          into:endMask()
        end
        into:setColor(0, 1, 0)
        into:rect(0, 0, 4, 4)
      end, case[1])
      local now = shown:at(24, 24)
      test.truthy(gap < 0 and now == 0 or gap > 0 and now > last + 10, ("%d at a gap of %d"):format(now, gap))
      shown:expect(2, 2, { 0, 255, 0 })
      last = now
    end
  end
end)

it("is drawn into a canvas as into the window, in one call with other effects", function()
  local mist, camera = patch(), { position = { 0, 20, 100 } }
  local function scene(into)
    into:setColor(0, 0.4, 0)
    into:plane(0, 0, 0, 500, 500)
    into:billboard(0, 30, 0, 10)
  end
  local direct = render(mist, camera, scene)
  test.equal(draw:stats().drawCalls, 2)
  local canvas = corsac.assets.new(draw):canvas(48, 48)
  picture.render(draw, function()
    draw:beginView({ canvas = canvas, clear = black })
    draw:setCamera(camera)
    draw:mist(mist)
    scene(draw)
  end)
  test.equal(picture.of(canvas:readPixels()):differences(direct), 0)
end)

it("lies on the ground, given as a number, a function or an object", function()
  local object = { level = 30 }
  function object:heightAt()
    return self.level
  end
  for _, ground in ipairs({ 30, function() return 30 end, object }) do
    local mist = new({ ground = ground, cover = 1, distance = 100 })
    local shown = render(mist, { position = { 0, 32, 0 }, target = { 0, 32, -1 }, orthoHeight = 48 })
    test.greater(brightness(shown, function(_, y) return math.abs(y - 23.5) < 2 end), 100)
    test.equal(brightness(shown, function(_, y) return math.abs(y - 23.5) > 14 end), 0)
  end
end)

it("keeps off ground that is missing or above its ceiling", function()
  for _, options in ipairs({
    { ground = function(x) return x < 0 and 0 or nil end },
    { ground = function(x) return x < 0 and 0 or 20 end, ceiling = 15 },
  }) do
    options.cover = 1
    local shown = render(new(options), above)
    test.greater(brightness(shown, function(x) return x < 18 end), 40)
    test.equal(brightness(shown, function(x) return x > 28 end), 0)
  end
end)

it("asks for each height once, until it is refreshed", function()
  local asked = 0
  local mist = new({ distance = 60, ground = function() asked = asked + 1 return 0 end })
  render(mist, above)
  local first = asked
  test.greater(first, 90)
  for _ = 1, 3 do
    mist:update(30)
    render(mist, above)
  end
  test.equal(asked, first)
  mist:refresh()
  render(mist, above)
  test.equal(asked, 2 * first)
end)

it("drifts with the wind, follows its seed, and thins with less cover", function()
  local mist = new({ wind = { 0, 0 } })
  local before = render(mist, above)
  test.equal(render(new(), above):differences(before), 0)
  test.greater(render(new({ seed = 1 }), above):differences(before, 8), 500)
  test.less(brightness(render(new({ cover = 0.3 }), above)), brightness(before) / 2)
  mist:setWind(5000, 0)
  mist:update(0.01)
  test.greater(render(mist, above):differences(before, 8), 500)
  local followed = render(mist, { position = { 50, 90, 0 }, target = { 50, 0, 0 }, orthoHeight = 200 })
  test.equal(followed:differences(before, 2), 0)
end)

it("takes its colour from the fog and light", function()
  local mist = patch()
  local r, g, b = render(mist, above, function()
    draw:setLighting({ ambient = { 0, 0, 1 }, fog = { color = { 1, 0, 0 }, far = 1000 } })
  end):at(24, 24)
  test.truthy(r > b and b > 10 and g == 0)
  mist:setColor(0, 1, 0, 0.1)
  r, g, b = render(mist, above):at(24, 24)
  test.truthy(g > 50 and r + b == 0)
end)

it("refuses bad options, heights and views", function()
  for text, options in pairs({
    ["size is 0"] = { size = 0 },
    ["cover is 2"] = { cover = 2 },
    ["space the sprites further apart"] = { spacing = 0.01 },
    ['ground is the string "hills"'] = { ground = "hills" },
    ["ground is NaN"] = { ground = 0 / 0 },
    ["area[3] is nil"] = { area = { 0, 0 } },
    ["the area's width is -1"] = { area = { 0, 0, -1, 1 } },
    ['no option "density"'] = { density = 1 },
  }) do
    test.includes(test.errors(function() new(options) end), text)
  end
  for text, body in pairs({
    ["call setCamera first"] = function() picture.render(draw, function() draw:mist(new()) end) end,
    ["a height of the ground is inf"] = function() render(new({ ground = function() return 1 / 0 end }), above) end,
    ["a height of the ground is a table"] = function() render(new({ ground = function() return {} end }), above) end,
    ["no map"] = function() render(new({ ground = function() error("no map") end }), above) end,
    ["dt is -1"] = function() new():update(-1) end,
    ["pass a mist"] = function() draw:mist(nil) end,
  }) do
    test.includes(test.errors(body), text)
  end
  render(new(), { position = { 1e17, 0, -1e17 } })
end)
