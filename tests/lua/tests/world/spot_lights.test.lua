local command = require("tests.support.command")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local width, height = 96, 64
local draw = picture.newDraw(width, height)
local floor, up, black = { { 0, 0, 0, 400, 400 } }, { 0, 1, 0 }, { 0, 0, 0 }
local camera = { position = { 1, 14, 6 } }

local function angleFromAxis(light, point)
  return math.acos(math.min(world.dot(world.unit(light.dir), world.unit(world.plus(point, light.pos, -1))), 1))
end

local function coneShare(light, point)
  local function chord(angle)
    return 2 * math.sin(angle / 2)
  end
  local outer, inner = chord(light.angle), chord(light.angle * (1 - (light.softness or 0.2)))
  local t = math.min(math.max((outer - chord(angleFromAxis(light, point))) / math.max(outer - inner, 1e-9), 0), 1)
  return t * t * (3 - 2 * t)
end

local function render(lights, body, through)
  return picture.render(draw, function()
    draw:setCamera(through or camera)
    draw:setLighting({ ambient = black, lights = lights })
    world.drawPlates(draw, floor)
    return body and body()
  end)
end

local function expectGrey(shown, shareAt, through)
  shown:expectAll(function(x, y)
    local share = shareAt(world.seen(floor, through or camera, width, height, x, y))
    return share and world.plus(black, { 255, 255, 255 }, math.min(share, 1))
  end, 2)
  test.greater(shown:count(function(r) return r > 20 end), 20)
end

local cones = {
  ["straight down"] = { pos = { 0, 6, 0 }, dir = { 0, -1, 0 }, radius = 40, angle = 0.6 },
  ["at a slant"] = { pos = { -8, 3, 2 }, dir = { 6, -2, -1 }, radius = 30, angle = 0.3, softness = 0.7 },
  ["wider than a half"] = { pos = { 0, 2, 0 }, dir = { 1, 0.5, 0 }, radius = 12, angle = 1.9, softness = 1 },
  ["narrow and far"] = { pos = { 0, 2000, 0 }, dir = { 0, -1, 0 }, radius = 1e5, angle = 0.002, softness = 0.5 },
}
for name, light in pairs(cones) do
  test.it("a spot light follows the formula, whichever way it is made: " .. name, function()
    local listed = render({ light })
    expectGrey(listed, function(point)
      return coneShare(light, point) * world.pointLight(light.pos, light.radius, point, up)
    end)
    test.equal(listed:differences(render({}, function()
      draw:spotLight(light.pos, light.dir, light.radius, light.angle, 1, { softness = light.softness })
    end)), 0)
  end)
end

test.it("a cone with no softness ends at its angle", function()
  local light = { pos = { -3, 5, 0 }, dir = { 1, -2, 0 }, radius = 60, angle = 0.5, softness = 0 }
  expectGrey(render({ light }), function(point)
    local beyond = angleFromAxis(light, point) - light.angle
    return math.abs(beyond) > 1e-3 and (beyond > 0 and 0 or world.pointLight(light.pos, 60, point, up)) or nil
  end)
end)

test.it("spot lights, point lights and a sun add up", function()
  local spot, point = cones["straight down"], { pos = { 4, 1, 0 }, radius = 5 }
  local shown = render({ { dir = { 0, -1, 0 }, color = { 0.1, 0.1, 0.1 } }, point }, function()
    draw:pointLight(-4, 1, 0, 5)
    draw:spotLight(0, 6, 0, 0, -3, 0, spot.radius, spot.angle, 0.5)
  end)
  expectGrey(shown, function(at)
    return 0.1 + world.pointLight(point.pos, 5, at, up) + world.pointLight({ -4, 1, 0 }, 5, at, up)
      + 0.5 * coneShare(spot, at) * world.pointLight(spot.pos, spot.radius, at, up)
  end)
end)

test.it("with inverseSquare, light falls with the square of the distance, and ends at the radius", function()
  local light = { pos = { 0, 2, 0 }, radius = 9, color = { 3, 3, 3 }, inverseSquare = true }
  expectGrey(render({ light }), function(point)
    local way = world.plus(light.pos, point, -1)
    local squared = world.dot(way, way)
    return 3 * math.max(1 - (squared / 81) ^ 2, 0) ^ 2 / squared * world.unit(way)[2]
  end)
end)

test.it("a spot light behind the camera lights what is in front", function()
  local low = { position = { 0, 3, 0 }, target = { 0, -1, -4 } }
  local light = { pos = { 0, 4, 3 }, dir = { 0, -4, -7 }, radius = 25, angle = 0.25 }
  expectGrey(render({ light }, nil, low), function(point)
    return coneShare(light, point) * world.pointLight(light.pos, light.radius, point, up)
  end, low)
end)

test.it("a bad cone is an error that adds nothing", function()
  render({}, function()
    test.includes(test.errors(function() draw:spotLight(0, 1, 0, 0, -1, 0, 9, 30) end), "in radians")
    test.includes(test.errors(function() draw:spotLight(0, 1, 0, 0, -1, 0, 9, 0 / 0) end), "angle")
    test.includes(test.errors(function() draw:spotLight(0, 1, 0, 0, 0, 0, 9, 1) end), "direction has no length")
    test.includes(test.errors(function() draw:spotLight(0, 1, 0, 0, -1, 0, 9) end), "angle")
    test.includes(test.errors(function() draw:spotLight(0, 1, 0, 0, -1, 0, 9, 1, 1, { softness = 2 }) end), "softness")
    test.includes(test.errors(function() draw:pointLight(0, 1, 0, 9, 1, { shadow = true }) end), "shadows")
    test.includes(test.errors(function() draw:pointLight(0, 1, 0, 9, 1, { shadows = { size = 2 } }) end), "size is 2")
    local light = { pos = { 0, 1, 0 }, dir = { 0, -1, 0 }, angle = -1 }
    test.includes(test.errors(function() draw:setLighting({ lights = { light } }) end), "angle is -1")
    draw:spotLight(0, 1, 0, 0, -1, 0, 9, 0, 1, { shadows = true })
    draw:spotLight(0, 1, 0, 0, -1, 0, 0, 1, 1, { shadows = true })
  end):expectAll(black)
end)

local function corner(module, light)
  local result = command.run({ "run", command.folder({ ["main.lua"] = ([[
require("%s")
local draw = require("corsac").draw.new(nil, { headless = true, width = 8, height = 8 })
draw:beginFrame()
draw:setCamera({ position = { 0, 9, 1 } })
draw:setLighting({ ambient = { 0, 0, 0 }, lights = { %s } })
draw:plane(0, 0, 0, 99, 99)
draw:endFrame()
print((select(3, draw:capturePixels()):byte(1)))
]]):format(module, light) }) })
  return tonumber(result.stdout), result.stderr
end

test.it("in a lupa game any light with a dir stays a sun, and so does one with no pos in any game", function()
  local spot = "{ pos = { 0, 2, 0 }, dir = { 0, -1, 0 }, radius = 9, angle = 0.3 }"
  test.equal((corner("corsac", spot)), 0)
  local red, warnings = corner("lupa", spot)
  test.equal(red, 255)
  test.includes(warnings, "draw:spotLight")
  red, warnings = corner("corsac", "{ dir = { 0, -1, 0 }, angle = 40 }")
  test.equal(red, 255)
  test.includes(warnings, "needs a pos, a dir and an angle")
end)
