local command = require("tests.support.command")
local physical = require("tests.support.physical")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local watch = require("tests.support.watch")

local it = test.it
local draw, assets = picture.newDraw(16)
local square = physical.square(assets)

-- Red ahead, green to the right, blue behind, and grey to the left.
local compass = physical.panorama(assets, 32, function(u)
  local quarter = math.floor(4 * u + 0.5) % 4
  return quarter == 2 and 0.5 or quarter == 1 and 0.25 or 0,
    quarter == 3 and 0.5 or quarter == 1 and 0.25 or 0,
    quarter == 0 and 0.5 or quarter == 1 and 0.25 or 0
end)
local red, green, blue = physical.pixel(0.5, 0, 0), physical.pixel(0, 0.5, 0), physical.pixel(0, 0, 0.5)

local function seen(environment, target, material, exposure)
  return picture.render(draw, function()
    draw:setCamera(material and physical.front or { position = { 0, 0, 0 }, target = target })
    draw:setLighting({ physical = true, environment = environment, exposure = exposure })
    draw:setMaterial(material)
    if material then
      draw:mesh(square)
    end
  end)
end

it("is the background, with its middle towards -Z, and can be turned, dimmed, blurred and hidden", function()
  test.deepEqual({ compass.width, compass.height }, { 32, 16 })
  seen(compass, { 0, 0, -1 }):expect(8, 8, red, 1)
  seen(compass, { 1, 0, 0 }):expect(8, 8, green, 1)
  seen(compass, { 0, 0, 1 }):expect(8, 8, blue, 1)
  -- As draw:rotate about +Y would, a quarter turn takes +X to -Z.
  seen({ panorama = compass, angle = math.pi / 2 }, { 0, 0, -1 }):expect(8, 8, green, 1)
  seen({ panorama = compass, intensity = 0.5 }, { 0, 0, -1 }):expect(8, 8, physical.pixel(0.25, 0, 0), 1)
  seen({ panorama = compass, background = false }, { 0, 0, -1 }):expectAll({ 0, 0, 0 })
  test.greater(select(2, seen({ panorama = compass, blur = 1 }, { 0, 0, -1 }):at(8, 8)), 50)
end)

it("shows in a mirror what lies behind the camera", function()
  local mirror = { metallic = 1, roughness = 0 }
  seen(compass, nil, mirror):expect(8, 8, blue, 2)
  seen({ panorama = compass, angle = -math.pi / 2 }, nil, mirror):expect(8, 8, green, 2)
end)

it("lights a matte surface by the cosine, with all the energy of a sun too bright for a half float", function()
  local width, brightness = 256, 2 ^ 18
  for _, place in ipairs({ { 0, 63 }, { 30, 40 } }) do
    local u, v = (place[1] + 0.5) / width, (place[2] + 0.5) / (width / 2)
    local sun = physical.panorama(assets, width, function(x, y)
      local light = x == u and y == v and brightness or 0
      return light, light, light
    end)
    local solidAngle = (2 * math.pi / width) ^ 2 * math.sin(math.pi * v)
    local wanted = brightness * solidAngle * math.sin(math.pi * v) * math.cos(2 * math.pi * u) / math.pi
    test.near(physical.lightAt(seen(sun, nil, { roughness = 1 }, -7), 8, 8) * 128 / wanted, 1, 0.12)
  end
end)

it("is loaded once, by assets or a loader, until it is released", function()
  local path = command.folder({ ["a.hdr"] = physical.radiance(4, 2, function() return 0, 0.5, 0 end) }) .. "/a.hdr"
  local loaded = assets:loader():panorama(path):get()
  test.equal(assets:panorama(path), loaded)
  seen(loaded, { 0, 0, -1 }):expectAll(green, 1)
  loaded:release()
  picture.frame(draw, function() end):expectAll(green, 1)
  physical.refuses(function() seen(loaded, { 0, 0, -1 }) end, "a.hdr' was released")
  seen(assets:panorama(path), { 0, 0, -1 }):expectAll(green, 1)
end)

it("names the file and the cause of a fault", function()
  local whole = physical.radiance(4, 2, function() return 1, 1, 1 end)
  for bytes, cause in pairs({
    [whole:sub(1, -3)] = "it ends in row 2 of 2",
    ["#?RADIANCE\n\n-Y 30000 +X 60000\n"] = "it is 60000x30000, over the limit of 16384x8192",
    ["\137PNG"] = 'it does not start with "#?RADIANCE"',
  }) do
    local path = command.folder({ ["bad.hdr"] = bytes }) .. "/bad.hdr"
    physical.refuses(function() assets:panorama(path) end, "bad.hdr: " .. cause)
    physical.refuses(function() assets:loader():panorama(path):wait() end, "bad.hdr: " .. cause)
  end
  physical.refuses(function() assets:panorama("absent.hdr") end, "absent.hdr")
  physical.refuses(function() draw:setLighting({ environment = compass }) end, "add physical = true")
  physical.refuses(function() draw:setLighting({ physical = true, environment = {} }) end, "panorama")
  physical.refuses(function() seen({ panorama = compass, blur = 2 }, { 0, 0, -1 }) end, "environment.blur is 2")
end)

it("reloads, and keeps the old picture if the new one is damaged", function()
  watch.play({
    ["a.hdr"] = physical.radiance(4, 2, function() return 0.5, 0, 0 end),
    ["b.hdr"] = physical.radiance(8, 4, function() return 0, 0, 0.5 end),
  }, function(driver, t)
    local panorama = driver.assets:panorama("a.hdr")
    t.equal(driver.picture(function(to)
      to:setCamera({ position = { 0, 0, 5 }, target = { 0, 0, 0 } })
      to:setLighting({ physical = true, environment = panorama })
    end)(8, 8), 0xbc0000)
    driver.save("a.hdr", driver.read("b.hdr"))
    t.deepEqual({ driver.picture()(8, 8), panorama.width }, { 0x0000bc, 8 })
    driver.saveBad("a.hdr", "#?RADIANCE\n", "gives no size")
    t.equal(panorama.width, 8)
  end)
end)
