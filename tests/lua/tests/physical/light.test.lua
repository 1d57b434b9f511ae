-- How a physical view lights surfaces, against values that are computed here.

local corsac = require("corsac")
local physical = require("tests.support.physical")
local picture = require("tests.support.picture")
local terrain = require("tests.support.terrain")
local test = require("corsac.test")

local it, linear, lightAt = test.it, physical.linear, physical.lightAt
local size, middle, black = 32, 16, { 0, 0, 0 }
local draw, assets = picture.newDraw(size)
local square = physical.square(assets)

local function render(lighting, material, body)
  lighting.physical, lighting.ambient = true, lighting.ambient or black
  return picture.render(draw, function()
    draw:setCamera(physical.front)
    draw:setLighting(lighting)
    draw:setMaterial(material)
    if body then
      body()
    else
      draw:mesh(square)
    end
  end)
end

local function ball()
  draw:sphere(0, 0, 0, 1, 96)
end

local function brightest(shown)
  local most, place = -1, nil
  shown:count(function(r, _, _, _, x, y)
    if r > most then
      most, place = r, { x, y }
    end
  end)
  return place, most
end

it("loses under 5% in a white furnace, at every roughness and metalness, from any kind of surroundings", function()
  local grey = physical.displayed(0.5)
  local all = { grey, grey, grey }
  local sky = { middle = all, zenith = all, glow = black }
  local panorama = physical.panorama(assets, 8, function() return 0.5, 0.5, 0.5 end)
  for name, lighting in pairs({
    ambient = { ambient = all },
    panorama = { environment = panorama },
    sky = { ambient = all, sky = sky, fog = { color = all } },
    map = { ambientMap = corsac.sky.lightMap({ up = all }) },
  }) do
    for metallic = 0, 1, 0.5 do
      for roughness = 0, 1, 0.25 do
        -- Three steps of a byte are 3.6% here.
        render(lighting, { metallic = metallic, roughness = roughness }, ball):expectAll(function(x, y)
          return (x - 15.5) ^ 2 + (y - 15.5) ^ 2 < 15 ^ 2 and physical.pixel(0.5) or nil
        end, 3, ("%s, metallic %g, roughness %g"):format(name, metallic, roughness))
      end
    end
  end
end)

it("reflects all of a sun's light from a rough white metal, and no more from a white non-metal", function()
  -- The surface is seen straight on, so by reciprocity the sum over the suns of a hemisphere is its albedo.
  for _, material in ipairs({ { metallic = 1, roughness = 1 }, { metallic = 1, roughness = 0.7 },
    { roughness = 1 } }) do
    local sum, steps = 0, 16
    for step = 1, steps do
      local angle = (step - 0.5) / steps * math.pi / 2
      local lighting = { exposure = -3, lights = { { dir = { math.sin(angle), 0, -math.cos(angle) } } } }
      sum = sum + 8 * lightAt(render(lighting, material), middle, middle) * math.sin(angle) * math.pi / steps
    end
    test.near(sum, 1, 0.04)
  end
end)

it("gives a highlight the height that GGX does, in the colour of a metal", function()
  local color, roughness = { 1, 0.8, 0.4 }, 0.3
  local shown = render({ exposure = -6, lights = { { dir = { 0, 0, -1 } } } },
    { color = color, metallic = 1, roughness = roughness })
  local peak = 1 / (4 * roughness ^ 4) / 64
  shown:expect(middle, middle, physical.pixel(peak, peak * linear(0.8), peak * linear(0.4)), 2)
end)

it("puts a highlight where the mirror direction says, for a sun and for lamps", function()
  local normal = { (22.5 - middle) / middle, (11.5 - middle) / middle }
  normal[3] = math.sqrt(1 - normal[1] ^ 2 - normal[2] ^ 2)
  local x, y, z = 2 * normal[3] * normal[1], 2 * normal[3] * normal[2], 2 * normal[3] ^ 2 - 1
  local lamp = { normal[1] + 3 * x, normal[2] + 3 * y, normal[3] + 3 * z }
  local shiny = { metallic = 1, roughness = 0.3 }
  test.deepEqual((brightest(render({ exposure = -6, lights = { { dir = { -x, -y, -z } } } }, shiny, ball))), { 22, 11 })
  test.deepEqual((brightest(render({ exposure = -6, lights = { { pos = lamp, radius = 50 } } }, shiny, ball))),
    { 22, 11 })
  test.deepEqual((brightest(render({ exposure = -6 }, shiny, function()
    ball()
    draw:pointLight(lamp, 50)
  end))), { 22, 11 })
end)

it("takes a lamp's intensity as a factor on its linear light", function()
  local function under(intensity)
    return (lightAt(render({}, { roughness = 1 }, function()
      draw:mesh(square)
      draw:setColor(0.5, 0.5, 0.5)
      draw:pointLight(0, 0, 10, 1e6, intensity)
    end), middle, middle))
  end
  test.near(under(0.25), 0.25 * linear(0.5), 0.003)
  test.near(under(3), 3 * linear(0.5), 0.03)
end)

it("multiplies colours, textures and lights as linear light, and adds lights so", function()
  local texture = picture.texture(assets, 2, 2, function() return 200, 128, 64 end)
  local function lit(lighting)
    return render(lighting, { metallic = 1, roughness = 0 }, function()
      draw:setTexture(texture)
      draw:setColor(0.6, 0.6, 0.6)
      draw:mesh(square)
    end)
  end
  local light = linear(0.6) * linear(0.8)
  local wanted = physical.pixel(light * linear(200 / 255), light * linear(128 / 255), light * linear(64 / 255))
  lit({ ambient = { 0.8, 0.8, 0.8 } }):expect(middle, middle, wanted, 1.5)

  local function under(lights, exposure)
    return (lightAt(render({ lights = lights, exposure = exposure },
      { color = { 0.4, 0.4, 0.4 }, roughness = 1 }), middle, middle))
  end
  local sun = { dir = { 0, 0, -1 } }
  local one = under({ sun })
  test.near(one, linear(0.4), 0.012)
  test.near(under({ sun, sun }) / one, 2, 0.05)
  test.near(under({ { dir = sun.dir, color = { 3, 3, 3 } } }) / one, 3, 0.08)
  test.near(under({ sun }, 2) / one, 4, 0.1)
  test.near(under({ { dir = { math.sqrt(3), 0, -1 } } }) / one, 0.5, 0.03)
end)

it("filters an enlarged texture in linear light", function()
  local ramp = picture.texture(assets, 2, 1, function(x) return 255 * x, 255 * x, 255 * x end)
  local shown = render({}, { colorMap = ramp, unlit = true })
  for _, x in ipairs({ 10, 15, 18 }) do
    shown:expect(x, middle, physical.pixel((x + 0.5 - 8) / 16), 2)
  end
end)

it("mixes the colours of vertices in linear light", function()
  local ramp = physical.square(assets)
  ramp:setColors("\0\0\0\255\204\204\204\255\204\204\204\255\0\0\0\255")
  render({}, { unlit = true }, function() draw:mesh(ramp) end)
    :expect(7, middle, physical.pixel(linear(0.8) * 7.5 / size), 1)
end)

it("keeps the highlight of a small mirror ball from flickering as it moves", function()
  local least, most = math.huge, 0
  for step = 0, 5 do
    local shown =
      render({ lights = { { dir = { 0, 0, -1 } } }, exposure = -6 }, { metallic = 1, roughness = 0 }, function()
      draw:sphere(step / 6 / middle, step / 9 / middle, 0, 0.4, 64)
    end)
    local sum = 0
    shown:count(function(r) sum = sum + linear(r / 255) end)
    least, most = math.min(least, sum), math.max(most, sum)
  end
  test.greater(least, 0.3 * most)
  test.greater(least, 0.1)
end)

it("takes its light from the sky, which mirrors show, and follows the hour", function()
  local function mirrored(hour)
    return picture.render(draw, function()
      draw:setCamera(physical.front)
      local lighting = corsac.sky.lighting(hour, { physical = true, clouds = 0, distance = 1e6 })
      lighting.lights[1].color, lighting.sky.glow = black, black
      draw:setLighting(lighting)
      draw:setMaterial({ metallic = 1, roughness = 0 })
      ball()
    end)
  end
  for _, hour in ipairs({ 22, 12, 22 }) do
    -- Here the ball faces halfway up, and so mirrors the zenith.
    local zenith = corsac.sky.palette(hour).zenith
    mirrored(hour):expect(middle, 27, { 255 * zenith[1], 255 * zenith[2], 255 * zenith[3] }, 12, "hour " .. hour)
  end
end)

it("lights terrain, and keeps its brightness near that of plain shading", function()
  local land = terrain.flat()
  local function shown(isPhysical)
    return picture.render(draw, function()
      draw:clearMaterial()
      draw:setCamera({ position = { 0, 30, 0.1 }, target = { 0, 0, 0 } })
      draw:setSky(12, { physical = isPhysical })
      land:draw(draw)
    end)
  end
  land:wait(0, 0)
  local plain = { shown(false):at(middle, middle) }
  test.greater(plain[2], 60)
  shown(true):expect(middle, middle, plain, 25)
end)

it("lights a voxel model as a plain shape of its colour, and leaves its glowing voxels as they are", function()
  local lighting = { lights = { { dir = { 0.3, 0, -1 }, color = { 0.8, 0.8, 0.8 } } } }
  local function seen(body)
    return render(lighting, {}, function()
      draw:clearMaterial()
      body()
    end)
  end
  local plain = seen(function()
    draw:setColor(200 / 255, 100 / 255, 50 / 255)
    draw:cube(0, 0, 0, 4)
  end)
  local function voxel(options)
    local model = corsac.voxel.fromSheet(1, 1, "\200\100\50\255", options)
    return seen(function()
      draw:scale(4, 4, 4)
      model:draw(draw, 0, 0, 0)
    end)
  end
  voxel():expect(middle, middle, { plain:at(middle, middle) }, 1)
  voxel({ glow = { { 200 / 255, 100 / 255, 50 / 255 } } }):expect(middle, middle, { 200, 100, 50 }, 1)
end)
