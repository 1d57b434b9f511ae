local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it, new = test.it, corsac.emitter.new
local draw, assets = picture.newDraw(64)
local black, white = { 0, 0, 0 }, { 255, 255, 255 }

local function solid(r, g, b)
  return picture.texture(assets, 1, 1, function() return r, g, b end)
end

local square = solid(255, 255, 255)

-- A unit is a pixel, with the origin in the middle, for flat emitters and for others seen from the front or from above.
local function render(emitter, how, before)
  return picture.render(draw, function()
    if how == "flat" then
      draw:translate2D(32, 32)
    else
      draw:setCamera({ position = how == "above" and { 0, 100, 0 } or { 0, 0, 100 }, orthoHeight = 64 })
    end
    if before then
      before()
    end
    draw:emitter(emitter)
  end)
end

local function box(left, bottom, right, top)
  return function(x, y)
    return x - 32 >= left and x - 32 < right and y - 32 >= bottom and y - 32 < top and white or black
  end
end

-- Runs for a flat emitter and for one in 3D.
local function both(name, body)
  for _, how in ipairs({ "flat", "front" }) do
    it(("%s (%s)"):format(name, how == "flat" and "2D" or "3D"), function()
      body(function(options)
        options.flat, options.images = how == "flat", options.images or square
        return new(options)
      end, function(emitter, before) return render(emitter, how, before) end)
    end)
  end
end

it("starts particles at its rate, whatever the step, and ends them on time", function()
  for _, steps in ipairs({ 1, 7, 240 }) do
    local emitter = new({ rate = 50, life = 3 })
    for _ = 1, steps do
      emitter:update(2 / steps)
    end
    test.equal(emitter:count(), 100)
    emitter:setRate(0)
    emitter:update(2.01)
    test.equal(emitter:count(), 50)
    emitter:update(1)
    test.equal(emitter:count(), 0)
  end
end)

it("keeps to its capacity, however much is asked for", function()
  local emitter = new({ capacity = 100, rate = 1e9, life = 1e9 })
  emitter:update(1e6)
  emitter:burst(2 ^ 31 - 1)
  test.equal(emitter:count(), 100)
  emitter:clear()
  emitter:burst(7)
  test.equal(emitter:count(), 7)
end)

both("follows gravity and drag exactly, at any frame rate", function(make, show)
  for _, steps in ipairs({ 1, 50 }) do
    local thrown = make({ velocity = { 10, 20, 0 }, gravity = { 0, -30, 0 }, life = 9, size = 4 })
    local dragged = make({
      direction = { 1, 0, 0 }, spread = 0, speed = 40 * math.log(2), drag = math.log(2), life = 9, size = 4,
    })
    for _, emitter in ipairs({ thrown, dragged }) do
      emitter:burst(1)
      for _ = 1, steps do
        emitter:update(2 / steps)
      end
    end
    show(thrown):expectAll(box(18, -22, 22, -18))
    show(dragged):expectAll(box(28, -2, 32, 2))
  end
end)

both("changes colour, size and image over a particle's life", function(make, show)
  local emitter = make({
    life = 4, size = { 0, 16, 16, at = { 0, 0.5, 1 } }, scale = 2, color = { { 1, 1, 1 }, { 1, 1, 1, 0 } },
    images = { solid(255, 0, 0), solid(0, 255, 0) },
  })
  emitter:burst(1)
  emitter:update(1)
  local young = show(emitter)
  young:expect(32, 32, { 191, 0, 0 }, 1)
  test.equal(young:count(function(r) return r > 0 end), 16 * 16)
  emitter:update(2)
  local old = show(emitter, function() draw:setColor(1, 0.5, 1) end)
  old:expect(32, 32, { 0, 32, 0 }, 1)
  test.equal(old:count(function(_, g) return g > 0 end), 32 * 32)
end)

both("adds light, spins, and stretches along its path", function(make, show)
  local glow = make({ blend = "add", color = { 0.2, 0.2, 0.2 }, size = 4 })
  glow:burst(3)
  show(glow):expect(32, 32, { 153, 153, 153 })
  local spinning = make({ size = 20, spin = math.pi / 2 })
  spinning:burst(1)
  spinning:update(0.5)
  show(spinning):expect(44, 32, white)
  show(spinning):expect(41, 41, black)
  local spark = make({ size = 2, velocity = { 0, 20, 0 }, stretch = 0.5 })
  spark:burst(1, 5, 0, 0)
  show(spark):expectAll(box(4, -11, 6, 1))
end)

both("gives the same particles for the same seed", function(make, show)
  local function shown(seed)
    local emitter = make({ seed = seed, rate = 200, speed = { 5, 30 }, life = { 0.5, 2 }, scale = { 1, 3 } })
    for _ = 1, 30 do
      emitter:update(0.05)
    end
    return show(emitter)
  end
  test.equal(shown(1):differences(shown(1)), 0)
  test.greater(shown(1):differences(shown(2)), 200)
end)

both("keeps within its spread", function(make, show)
  local emitter = make({ direction = { 1, 0, 0 }, spread = math.pi / 6, speed = { 10, 30 }, life = 2 })
  emitter:burst(3000)
  emitter:update(1)
  local shown = show(emitter)
  shown:expectAll(function(x, y)
    return math.abs(y - 31.5) > (x - 31.5) * math.tan(math.pi / 6) + 1 and black or nil
  end)
  test.greater(shown:count(function(r) return r > 0 end), 350)
end)

both("lays a trail along moveTo, and none along setPosition", function(make, show)
  local emitter = make({ rate = 40, life = 9, size = 2, position = { -20, 0, 0 } })
  emitter:moveTo(20, 0, 0)
  emitter:update(1)
  emitter:setPosition(0, 20, 0)
  emitter:update(1)
  show(emitter):expectAll(function(x, y)
    return box(-20, -1, 21, 1)(x, y) == white and white or box(-1, 19, 1, 21)(x, y)
  end)
end)

it("fills each spawn shape", function()
  local function reach(shape, how)
    local emitter = new({ shape = shape, extent = 20, flat = how == "flat", images = square })
    emitter:burst(12000)
    local nearest, furthest = math.huge, 0
    local count = render(emitter, how):count(function(r, _, _, _, x, y)
      local distance = math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2)
      nearest, furthest = math.min(nearest, r > 0 and distance or 99), math.max(furthest, r > 0 and distance or 0)
      return r > 0
    end)
    return nearest, furthest, count
  end
  for _, case in ipairs({
    { "box", "front", 0, 28 }, { "sphere", "front", 0, 20 }, { "shell", "above", 0, 20 }, { "disc", "above", 0, 20 },
    { "ring", "above", 20, 20 }, { "ring", "flat", 20, 20 }, { "sphere", "flat", 0, 20 },
  }) do
    local nearest, furthest = reach(case[1], case[2])
    test.near(nearest, case[3], 1, case[1])
    test.near(furthest, case[4], 1, case[1])
  end
  test.lessEqual(select(3, reach("disc", "front")), 42)
end)

it("is a soft disc unless it has images, and takes the view's light if it is lit", function()
  local emitter = new({ size = 32, lit = true })
  emitter:burst(1)
  local shown = render(emitter, "front", function()
    draw:setLighting({ ambient = { 0.2, 0, 0 }, lights = { { dir = { 0, -1, 0 }, color = { 0, 0.8, 0 } } } })
  end)
  shown:expect(32, 32, { 51, 102, 0 }, 2)
  shown:expect(40, 32, { 19, 37, 0 }, 3)
  shown:expect(46, 46, black)
end)

it("fades a soft particle where it meets a solid", function()
  local emitter = new({ size = 8, soft = 4, images = square })
  for i, z in ipairs({ 1, 2, 4 }) do
    emitter:burst(1, 16 * i - 32, 0, z)
  end
  local shown = render(emitter, "front", function()
    draw:setColor(0, 0, 0)
    draw:cube(0, 0, -32, 64)
    draw:setColor(1, 1, 1)
  end)
  for i, value in ipairs({ 40, 128, 255 }) do
    shown:expect(16 * i, 32, { value, value, value }, 1)
  end
end)

it("draws flat particles in order with other shapes, in the overlay too, and many in one call", function()
  local emitter = new({ flat = true, size = 8, images = square })
  emitter:burst(1)
  local shown = picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 5 } })
    draw:beginOverlay()
    draw:setBlend("add")
    draw:emitter(emitter, 20, 20)
    draw:setBlend("alpha")
    draw:setColor(1, 0, 0)
    draw:rect(20, 0, 44, 64)
  end)
  shown:expect(18, 20, white)
  shown:expect(22, 20, { 255, 0, 0 })
  local many = new({ extent = 20, size = 0.5, life = { 0.1, 9 } })
  many:burst(30000)
  many:update(0.5)
  render(many, "front")
  test.less(many:count(), 29000)
  test.match(draw:stats(), { drawCalls = 1, visibleEffects = many:count() })
end)

it("refuses bad options and calls", function()
  local gone = solid(0, 0, 0)
  gone:release()
  for text, options in pairs({
    ['no option "lifetime"'] = { lifetime = 1 },
    ["rate is -1"] = { rate = -1 },
    ["life is 0"] = { life = 0 },
    ["life is 2 to 1; pass the lower number first"] = { life = { 2, 1 } },
    ["speed[2] is nil"] = { speed = { 1 } },
    ["capacity is 0"] = { capacity = 0 },
    ["capacity is 9999999"] = { capacity = 9999999 },
    ["gravity is inf"] = { gravity = { 0, 1 / 0, 0 } },
    ["spread is 45; pass an angle in radians"] = { spread = 45 },
    ["size is -1"] = { size = { 1, -1 } },
    ["color has no values"] = { color = {} },
    ['"box", "sphere"'] = { shape = "cone" },
    ['"alpha", "premultiplied" or "add"'] = { blend = "multiply" },
    ["images[1] is 3"] = { images = { 3 } },
    ["was released"] = { images = gone },
    ["seed is 0.5"] = { seed = 0.5 },
  }) do
    test.includes(test.errors(function() new(options) end), text)
  end
  local emitter = new({ rate = 1 })
  local foreign = new({ images = select(2, picture.newDraw(8)):softDisc() })
  for text, body in pairs({
    ["dt is -1"] = function() emitter:update(-1) end,
    ["count is -2"] = function() emitter:burst(-2) end,
    ["y is nil"] = function() emitter:burst(1, 2) end,
    ["x is NaN"] = function() emitter:setPosition(0 / 0, 0, 0) end,
    ["emitter:setGravity"] = function() emitter:setGravity(1e30, 0, 0) end,
    ["call it with a colon"] = function() emitter.update(1) end,
    ["pass an emitter"] = function() draw:emitter({}) end,
    ["belongs to another Draw"] = function() render(foreign) end,
    ["the overlay is 2D"] = function() render(emitter, "front", function() draw:beginOverlay() end) end,
  }) do
    test.includes(test.errors(body), text)
  end
  emitter:release()
  emitter:release()
  test.includes(test.errors(function() render(emitter) end), "draw:emitter: the emitter was released")
end)
