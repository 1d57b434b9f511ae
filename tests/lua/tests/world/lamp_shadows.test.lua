local corsac = require("corsac")
local picture = require("tests.support.picture")
local terrains = require("tests.support.terrain")
local test = require("corsac.test")
local world = require("tests.support.world")

local size = 96
local draw, assets = picture.newDraw(size)
local black = { 0, 0, 0 }
local above = { position = { 0, 12, 0 }, up = { 0, 0, -1 }, orthoHeight = 16 }
local floor = { 0, 0, 0, 60, 60 }
local plates =
  { floor, { 0.5, 2, 0.3, 1, 1.4 }, { -2, 1.5, -2, 1.5, 1 }, { 2.2, 2.4, -1.6, 1, 1 }, { 0, 1, 3.5, 3, 1 } }

local function render(camera, lights, body)
  return picture.render(draw, function()
    draw:setCamera(camera)
    draw:setLighting({ ambient = black, lights = lights })
    body()
  end)
end

local function without(light)
  return { pos = light.pos, dir = light.dir, radius = light.radius, angle = light.angle, color = light.color }
end

-- Whether the rays from around a point to a lamp are all stopped, or nil if only some are.
local function isHidden(point, lamp)
  local stopped = 0
  for corner = 0, 3 do
    local from = world.plus(point, { corner % 2 - 0.5, 0.01, math.floor(corner / 2) - 0.5 }, 0.7)
    local along = world.hit(plates, from, world.plus(lamp, from, -1))
    stopped = stopped + (along and along < 1 and 1 or 0)
  end
  if stopped % 4 == 0 then
    return stopped == 4
  end
end

local function expectShadows(shown, open, camera, lamp, left, width)
  local dark = 0
  shown:expectAll(function(x, y)
    local across = x - (left or 0)
    local inside = across >= 0 and across < (width or size)
    local point = inside and world.seen(plates, camera, width or size, size, across, y)
    local hidden = point and point[2] < 0.1 and isHidden(point, lamp)
    if not point or point[2] >= 0.1 or hidden == nil then
      return nil
    end
    dark = dark + (hidden and open:at(x, y) > 20 and 1 or 0)
    return hidden and black or { open:at(x, y) }
  end, 12)
  test.greater(dark, 30)
end

local function drawPlates()
  world.drawPlates(draw, plates)
end

local lamps = {
  ["a point light"] = { pos = { 0, 4, 0 }, radius = 30, shadows = true },
  ["a spot light"] = { pos = { -1, 6, 1 }, dir = { 0.2, -1, -0.1 }, radius = 30, angle = 0.9, shadows = true },
  ["a wide spot light"] = { pos = { 0, 4, 0 }, dir = { 1, -1, 0 }, radius = 30, angle = 1.5, shadows = true },
}
local cameras = { above, { position = { 5, 12, 6 } } }
for name, lamp in pairs(lamps) do
  test.it("the shadow of " .. name .. " falls where its ray does, whichever way it is made", function()
    for _, camera in ipairs(cameras) do
      local shown = render(camera, { lamp }, drawPlates)
      expectShadows(shown, render(camera, { without(lamp) }, drawPlates), camera, lamp.pos)
      test.equal(shown:differences(render(camera, {}, function()
        if lamp.dir then
          draw:spotLight(lamp.pos, lamp.dir, lamp.radius, lamp.angle, 1, { shadows = true })
        else
          draw:pointLight(lamp.pos, lamp.radius, 1, { shadows = true })
        end
        drawPlates()
      end)), 0)
    end
  end)
end

test.it("shadows fall alike in a physical view, whose pass for depth changes no pixel", function()
  local lamp, camera = lamps["a spot light"], cameras[2]
  local function physical(light, body)
    return picture.render(draw, function()
      draw:setCamera(camera)
      draw:setLighting({ physical = true, ambient = black, lights = { light } })
      body()
    end)
  end
  expectShadows(physical(lamp, drawPlates), physical(without(lamp), drawPlates), camera, lamp.pos)
  local function scene()
    drawPlates()
    draw:sphere(2, 1, 1, 1)
    draw:setColor(1, 0, 0, 0.5)
    draw:cube(1, 3, 2)
    draw:setColor(1, 1, 1)
    draw:cube(0, 1, 1)
  end
  test.equal(physical(without(lamp), scene):differences(physical(without(lamp), function()
    -- That pass ends at the first clipped shape.
    draw:setClip(0, 0, size, size)
    scene()
  end)), 0)
end)

test.it("a million units out, shadows are the same", function()
  local lamp, far = lamps["a point light"], { 1e6, -1e6, 1e6 }
  local camera = { position = world.plus(cameras[2].position, far, 1), target = far }
  local shown = render(camera, { { pos = world.plus(lamp.pos, far, 1), radius = 30, shadows = true } }, function()
    draw:translate(far)
    drawPlates()
  end)
  test.equal(shown:differences(render(cameras[2], { lamp }, drawPlates), 1), 0)
end)

test.it("the inside of a room and a ball have no acne and no seams, at any size of map", function()
  local function room()
    draw:cube(0, 0, 0, 10)
  end
  local function ball()
    draw:sphere(0, 0, 0, 2)
  end
  for _, mapSize in ipairs({ 128, 1024 }) do
    for _, pos in ipairs({ { 0, 0, 0 }, { 1, -4.8, -2 } }) do
      local lamp = { pos = pos, radius = 40, color = { 4, 4, 4 }, shadows = { size = mapSize } }
      local camera = { position = { 3, 3, 4.5 }, target = { -1, -2, -5 }, fov = 1.6 }
      -- Each face is turned to the inside.
      local function walls()
        for _, turn in ipairs({ { 0, 1, 0, 0 }, { math.pi / 2, 1, 0, 0 }, { -math.pi / 2, 0, 0, 1 } }) do
          draw:resetModel()
          draw:rotate(unpack(turn))
          draw:plane(turn[4] == 1 and -5 or 0, turn[1] == 0 and -5 or 0, turn[1] > 0 and -5 or 0, 10, 10)
        end
      end
      test.less(render(camera, { lamp }, walls):differences(render(camera, { without(lamp) }, walls), 24), 12)
    end
    local lamp = { pos = { 3, 3, 3 }, radius = 40, shadows = { size = mapSize } }
    local camera = { position = { 2, 1, 5 } }
    test.equal(render(camera, { lamp }, ball):differences(render(camera, { without(lamp) }, ball), 12), 0)
  end
  render(above, { { pos = { 0, 3, 0 }, radius = 40, shadows = true } }, function()
    draw:plane(0, -6, 0, 60, 60)
    room()
  end):expectAll(black, 0, "no light leaves a closed box")
end)

test.it("a shadow starts at the foot of a thin wall", function()
  local close = { position = { 0, 12, 0 }, up = { 0, 0, -1 }, orthoHeight = 2 }
  render(close, { { pos = { -4, 2, 0 }, radius = 16, color = { 4, 4, 4 }, shadows = true } }, function()
    draw:plane(unpack(floor))
    draw:rotate(math.pi / 2, 0, 0, 1)
    draw:plane(0, 0, 0, 2, 8)
  end):expectAll(function(x)
    return x > size / 2 and black or x < size / 2 - 1 and { 255, 255, 255 } or nil
  end, 50)
end)

local overhead = { pos = { 0, 4, 0 }, radius = 30, shadows = true }
-- Below all that casts in the tests that use it.
local low = { position = { 0, 1, 0 }, up = { 0, 0, -1 }, orthoHeight = 8 }

local function shadeOf(body, lamp)
  return render(low, { lamp or overhead }, function()
    draw:plane(unpack(floor))
    body()
  end)
end

test.it("a cut-out texture cuts holes in the shadow, and a caster out of sight still casts", function()
  local half = picture.texture(assets, 2, 1, function(x) return 255, 255, 255, 255 * x end, {
    filter = "nearest",
    cutout = true,
  })
  local shown = shadeOf(function()
    draw:setTexture(half)
    draw:plane(0, 2, 0, 2, 2)
  end)
  shown:expect(60, 48, black)
  test.greater((shown:at(36, 48)), 150)
end)

test.it("a retained batch and a voxel model cast", function()
  local batch = assets:batch()
  draw:beginBatch(batch)
  draw:cube(0, 2, 0, 1)
  draw:endBatch()
  shadeOf(function() draw:batch(batch) end):expect(48, 48, black)
  local block = corsac.voxel.fromSheet(2, 2, ("\255"):rep(16))
  shadeOf(function() block:draw(draw, 0, 2, 0, 0.5) end):expect(48, 48, black)
end)

test.it("a bulb within the clearance, added light and what follows endShadowCasters cast nothing", function()
  local open = shadeOf(function() end)
  test.equal(open:differences(shadeOf(function() draw:sphere(0, 4, 0, 0.09) end)), 0)
  shadeOf(function() draw:sphere(0, 4, 0, 0.3) end):expectAll(black)
  local roomy = { pos = overhead.pos, radius = 30, shadows = { clearance = 0.35 } }
  test.equal(open:differences(shadeOf(function() draw:sphere(0, 4, 0, 0.3) end, roomy)), 0)
  test.equal(open:differences(shadeOf(function()
    draw:setBlend("add")
    draw:cube(0, 2, 0)
    draw:setBlend()
    draw:endShadowCasters()
    draw:cube(0, 3, 0)
  end)), 0)
end)

test.it("a caster is drawn only into the maps that it can shade", function()
  shadeOf(function()
    for i = 1, 100 do
      draw:cube(100 + i, 2, 0)
    end
    draw:cube(0, 2, 0, 0.5)
  end, { pos = { 0, 4, 0 }, dir = { 0, -1, 0 }, radius = 30, angle = 0.7, shadows = true })
  test.equal(draw:stats().shadowInstances, 2)
  shadeOf(function() draw:cube(100, 2, 0) end, { pos = { 100, 4, 0 }, radius = 10, shadows = true })
  test.equal(draw:stats().shadowInstances, 0)
end)

test.it("each view of a split screen has its own lamps' shadows, beside a sun's", function()
  local places, half = { { -1, 4, 1 }, { 1, 5, -1 } }, size / 2
  local function split(shadows)
    return render(above, { { dir = { 0, -1, 0 }, color = black, shadows = { size = 16 } } }, function()
      for i, pos in ipairs(places) do
        draw:beginView({ viewport = { (i - 1) * half, 0, half, size } })
        draw:pointLight(pos, 30, 1, { shadows = shadows })
        drawPlates()
      end
    end)
  end
  local shown, open = split(true), split(false)
  for i, pos in ipairs(places) do
    expectShadows(shown, open, above, pos, (i - 1) * half, half)
  end
end)

local function crowd(camera, count)
  return render(camera, {}, function()
    draw:plane(0, 0, 0, 400, 400)
    for i = 0, count - 1 do
      local x, z = i % 10 * 4 - 18, math.floor(i / 10) * 4 - 18
      draw:pointLight(x, 1, z, 2.2, 4, { shadows = true })
      draw:plane(x + 0.3, 0.5, z, 0.5, 0.5)
    end
  end)
end

test.it("over the budget, the least important lamps lose their shadows gradually, and keep their light", function()
  local function at(x)
    return { position = { x, 12, 0 }, target = { x, 0, 0 }, up = { 0, 0, -1 }, orthoHeight = 40 }
  end
  local shown = crowd(at(0), 100)
  local function under(x, z, of)
    return (of or shown):at((x + 0.8 + 20) * size / 40, (20 - z) * size / 40)
  end
  test.less(under(2, 2), 10)
  test.greater(under(-18, -18), 60)

  -- The camera moves by whole pixels, so one lamp's shadow can be followed as it fades.
  local last, steps = nil, 0
  for pixels = 0, 24, 2 do
    local x = pixels * 40 / size
    local now = under(-6 - x, 2, crowd(at(x), 100))
    test.less(math.abs(now - (last or now)), 0.7 * under(-18, -18))
    steps, last = steps + (now ~= (last or now) and 1 or 0), now
  end
  test.greater(steps, 1)
end)

test.it("terrain takes and casts the shadows of lamps", function()
  local terrain = terrains.flat({
    generator = function(x)
      return x >= 2 and x < 4 and 16 or 10, "rock"
    end,
  })
  local camera = { position = { 0, 30, 0 }, target = { 0, 0, 0 }, up = { 0, 0, -1 }, orthoHeight = 16 }
  local lamp = { pos = { -3, 14, 0 }, radius = 60, shadows = true }
  local function land()
    terrain:draw(draw)
    draw:cube(-3, 12, 0, 1)
  end
  local open, shown = render(camera, { without(lamp) }, land), render(camera, { lamp }, land)
  for _, x in ipairs({ 24, 88 }) do
    test.greater(select(2, open:at(x, 48)), 12)
    shown:expect(x, 48, black, 2)
  end
  shown:expect(30, 80, { open:at(30, 80) }, 2)
  terrain:release()
end)
