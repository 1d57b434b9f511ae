local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local it, sky = test.it, corsac.sky
local size = 48
local draw, assets = picture.newDraw(size)
local none, presets = { 0, 0, 0 }, { "dawn", "noon", "dusk", "night" }

local function mix(a, b, share)
  return world.plus(world.plus(none, a, 1 - share), b, share)
end

local function looking(at, fov)
  return { position = none, target = at, fov = fov or 1.6 }
end

-- Black, and all around the camera at one distance.
local function shell(camera, lighting, distance)
  return picture.render(draw, function()
    draw:setCamera(camera)
    draw:setLighting(lighting)
    draw:setColor(0, 0, 0)
    draw:sphere(0, 0, 0, distance, 64)
  end)
end

local function empty(camera, set)
  return picture.render(draw, function()
    draw:setCamera(camera)
    set()
  end)
end

it("fogs by the formula, towards and away from the sun, near and far", function()
  local towards, away = { near = { 1, 0, 0 }, far = { 1, 1, 0 } }, { near = { 0, 0, 1 }, far = { 0, 1, 1 } }
  local toSun = world.unit({ 2, 1, -1 })
  for _, case in ipairs({ { 30, 1 }, { 30, 0.5 }, { 70 }, { 115 }, { 5, 1 } }) do
    local distance, curve = unpack(case)
    local fog = { near = 10, far = 110, towardsSun = towards, awayFromSun = away, curve = curve }
    for _, camera in ipairs({ looking(toSun), looking({ -2, -1, 1 }), looking({ 1, 0, 2 }) }) do
      local lighting = { lights = { { dir = { -2, -1, 1 } } }, fog = fog }
      shell(camera, lighting, distance):expectAll(function(x, y)
        local _, direction = world.ray(camera, size, size, x + 0.5, y + 0.5)
        local sunward = ((1 + world.dot(direction, toSun)) / 2) ^ 3
        local share = corsac.math.clamp((distance - 10) / 100, 0, 1)
        local color = mix(mix(away.near, towards.near, sunward), mix(away.far, towards.far, sunward), share)
        return world.plus(none, color, 255 * share ^ (curve or 2))
      end, 2)
    end
  end
end)

it("has lupa's fog as the case of four equal colours, which a pair that is left out takes", function()
  local color, camera = { 0.9, 0.5, 0.2 }, looking({ 0, 0, -1 })
  local lights = { { dir = { 1, -1, 1 } } }
  local plain = shell(camera, { lights = lights, fog = { color = color, far = 90 } }, 70)
  plain:expect(24, 24, world.plus(none, color, 255 * 4 / 9), 1)
  local fog = { color = color, far = 90, towardsSun = { near = color } }
  test.equal(shell(camera, { lights = lights, fog = fog }, 70):differences(plain, 1), 0)
end)

it("meets fully fogged land with no line, at every preset and all round", function()
  for _, preset in ipairs(presets) do
    local lighting = sky.lighting(preset, { distance = 100, shadows = false })
    for _, at in ipairs({ { 1, 0, 0.1 }, { -1, 0, 0.1 }, { 0, 0, -1 } }) do
      local camera = looking(at, 0.5)
      local open, land = empty(camera, function() draw:setLighting(lighting) end), shell(camera, lighting, 120)
      land:expectAll(function(x, y) return y < size / 2 and { open:at(x, y) } or nil end, 2, preset)
      test.greater(open:differences(empty(camera, function() end), 20), size * size / 2)
    end
  end
end)

it("hides a fully fogged mountain in the gradient", function()
  local lighting = sky.lighting("dusk", { distance = 100, clouds = 0, shadows = false })
  local camera = looking({ -0.3, 0.8, -1 }, 1)
  local open = empty(camera, function() draw:setLighting(lighting) end)
  test.equal(shell(camera, lighting, 120):differences(open, 2), 0)
  test.greater(open:at(24, 0) - open:at(24, 47), 50)
end)

it("shows the zenith, sun and moon in their places", function()
  local lighting = { sunDir = { 1, -1, 0 }, sky = { zenith = { 0, 0, 0.4 }, sun = { 1, 1, 0 }, moon = { 0, 1, 0 } } }
  lighting.sky.glow, lighting.sky.middle = none, none
  local function towards(at)
    return empty(looking(at, 0.16), function() draw:setLighting(lighting) end)
  end
  towards({ 0, 1, 0 }):expect(24, 24, { 0, 0, 102 }, 1)
  test.near(towards({ -1, 1, 0 }):count(function(r) return r > 127 end), math.pi * 11.5 ^ 2, 30)
  lighting.sunDir = { 1, 1, 0 }
  test.near(towards({ 1, 1, 0 }):count(function(_, g) return g > 170 end), math.pi * 11.3 ^ 2, 40)
  test.equal(towards({ -1, -1, 0 }):count(function(r) return r > 140 end), 0, "the sun has set")
end)

it("has stars only at night, and clouds that drift", function()
  local function above(time, options, fov)
    return empty(looking({ 0, 1, -1 }, fov or 0.25), function() draw:setSky(time, options) end)
  end
  local function specks(shown)
    return shown:count(function(_, g, _, _, x, y) return x > 0 and g - select(2, shown:at(x - 1, y)) > 12 end)
  end
  test.greater(specks(above("night", { clouds = 0 })), 3)
  test.equal(specks(above("noon", { clouds = 0 })), 0)
  local clear, cloudy = above("noon", { clouds = 0 }, 1.4), above("noon", { clouds = 0.8 }, 1.4)
  test.greater(above("noon", { clouds = 0.4 }, 1.4):differences(clear, 20), 0)
  test.greater(cloudy:differences(clear, 10), size * size / 3)
  test.greater(cloudy:differences(above("noon", { clouds = 0.8, drift = 60 }, 1.4), 10), 200)
end)

it("lies behind solids and glass, keeps to its view, and is absent in 2D", function()
  local canvas = assets:canvas(8, 8)
  local flat = { color = { 0, 0, 1 } }
  local lighting = { ambient = { 1, 1, 1 }, fog = flat, sky = { middle = flat.color, zenith = flat.color } }
  local shown = picture.render(draw, function()
    draw:setLighting(lighting)
    draw:beginView({ viewport = { 24, 0, 24, 48 } })
    draw:setCamera({ position = { 0, 0, 5 }, orthoHeight = 4 })
    draw:setColor(1, 0, 0, 0.5)
    draw:billboard(0, 1, 0, 1)
    draw:plane(0, -1, 0)
    draw:setColor(0, 1, 0)
    draw:cube(0, 0, 0, 0.5)
    draw:beginView({ canvas = canvas })
    draw:setCamera(looking({ 0, 0, -1 }))
    draw:setLighting(lighting)
  end)
  shown:expect(12, 24, none)
  shown:expect(26, 2, { 0, 0, 255 }, 1)
  shown:expect(36, 36, { 128, 0, 128 }, 1)
  shown:expect(36, 24, { 0, 255, 0 })
  picture.of(canvas:readPixels()):expectAll({ 0, 0, 255, 255 }, 1)
end)

it("lies behind all that blends, is clipped or is masked, whichever comes first", function()
  local function glass()
    draw:setColor(1, 0, 0, 0.5)
    draw:cube(-1, 0, -4)
  end
  local function inMask()
    draw:beginMask()
    draw:cube(0, 1, -4)
    draw:endMask()
    draw:cube(0, 1, -3)
    draw:clearMask()
  end
  local function clipped()
    draw:setClip(0, 0, 9, 9)
    draw:cube(-2, -2, -3)
    draw:clearClip()
  end
  local function multiplied()
    draw:setBlend("multiply")
    draw:cube(0, -1, -4)
    draw:setBlend("alpha")
  end
  for _, shape in ipairs({ glass, inMask, clipped, multiplied, function() end }) do
    local function shown(first)
      return empty(looking({ 0, 0, -1 }), function()
        draw:setSky("noon", { shadows = false })
        first()
        draw:setColor(0, 1, 0)
        draw:cube(1, 0, -4)
        shape()
        draw:setColor(0, 0, 1)
        draw:cube(2, 2, -4)
      end)
    end
    local skyFirst = shown(function()
      draw:setColor(0, 0, 0, 0)
      draw:cube(-3, 3, -4, 0.01)
    end)
    test.equal(shown(function() end):differences(skyFirst), 0)
  end
end)

local function garden(set)
  return empty({ position = { 0, 2, 6 } }, function()
    set()
    draw:plane(0, -1, 0, 50, 50)
    draw:sphere(0, 0, 0, 1)
  end)
end

it("sets in one call what sky.lighting gives", function()
  local options = { distance = 40, heading = 1, shadows = { size = 128, cascades = 1, distance = 12 } }
  for _, time in ipairs({ "dawn", 13, 23.5 }) do
    local direct = garden(function() draw:setSky(time, options) end)
    test.equal(draw.shadowSize, 128)
    test.equal(garden(function() draw:setLighting(sky.lighting(time, options)) end):differences(direct), 0)
  end
  draw:setSky("noon", { shadows = false })
  test.falsy(draw.shadowEnabled)
end)

it("goes round the day with no jump", function()
  local last
  for minute = 0, 24 * 60 do
    local lighting = sky.lighting(minute / 60)
    local light = lighting.lights[1]
    local now = { unpack(world.plus(none, light.dir, light.color[1])) }
    for _, list in ipairs({ lighting.sunDir, lighting.sky.zenith, lighting.fog.towardsSun.far, lighting.sky.stars }) do
      table.move(list, 1, 3, #now + 1, now)
    end
    for i = 1, last and #now or 0 do
      test.near(now[i], last[i], 0.06, minute)
    end
    test.lessEqual(light.dir[2], 1e-9, "light never comes from below")
    last = now
  end
  test.deepEqual(sky.palette(-2), sky.palette("night"))
  test.deepEqual(sky.palette(18.2).light, sky.palette("night").light)
  test.near(sky.lighting(6).sunDir[1], -1)
  test.near(sky.lighting(6, { heading = math.pi / 2 }).sunDir[3], 1)
end)

it("blends palettes, and takes a game's own colours", function()
  local blended = sky.blend(sky.palette("noon"), { zenith = { 1, 0, 0 } }, 0.5)
  test.near(blended.zenith[1], (1 + sky.palette("noon").zenith[1]) / 2)
  test.deepEqual(blended.middle, sky.palette("noon").middle)
  local lighting = sky.lighting("dusk", { palette = { farSun = { 0, 1, 0 } } })
  test.deepEqual(lighting.fog.towardsSun, { near = sky.palette("dusk").nearSun, far = { 0, 1, 0 } })
end)

it("refuses bad times, options, fog and skies, and keeps the lighting it had", function()
  local before = garden(function() draw:setSky("dusk", { shadows = false }) end)
  local after = garden(function()
    draw:setSky("dusk", { shadows = false })
    for text, body in pairs({
      ['no preset "twilight"; use "dawn"'] = function() draw:setSky("twilight") end,
      ["the time is nil"] = function() draw:setSky() end,
      ["hour is NaN"] = function() draw:setSky(0 / 0) end,
      ["distance is 0"] = function() draw:setSky(1, { distance = 0 }) end,
      ["clouds is 2"] = function() draw:setSky(1, { clouds = 2 }) end,
      ['no option "fog"'] = function() draw:setSky(1, { fog = 1 }) end,
      ['no option "zenit"'] = function() draw:setSky(1, { palette = { zenit = none } }) end,
      ["from.light is nil"] = function() sky.blend({}, {}, 0) end,
      ["fog.curve is 0"] = function() draw:setLighting({ fog = { curve = 0 } }) end,
      ["fog.towardsSun is 3"] = function() draw:setLighting({ fog = { towardsSun = 3 } }) end,
      ["fog.awayFromSun"] = function() draw:setLighting({ fog = { awayFromSun = { far = { 1 / 0, 0, 0 } } } }) end,
      ["sky.sunRadius is 4"] = function() draw:setLighting({ sky = { sunRadius = 4 } }) end,
      ['sky is the string "dusk"'] = function() draw:setLighting({ sky = "dusk" }) end,
    }) do
      test.includes(test.errors(body), text)
    end
  end)
  test.equal(after:differences(before), 0)
end)
