local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local it = test.it
local draw, assets = picture.newDraw(64)
local radius = 100
local black, white = { 0, 0, 0 }, { 255, 255, 255 }

local function render(camera, body, curved)
  return picture.render(draw, function()
    draw:setCamera(camera)
    if curved == false then
      draw:clearCurvature()
    else
      draw:setCurvature(radius)
    end
    body()
  end)
end

local function ground(x, z, reach)
  for column = -reach, reach, 2 do
    for row = -reach, reach, 2 do
      draw:plane(x + column, 0, z + row, 2, 2)
    end
  end
end

it("lowers meshes, quads and effects by the square of their distance", function()
  local x = 1e6
  local camera = { position = { x, 0, 0 }, target = { x, 0, -1 }, orthoHeight = 64 }
  local function things(drop)
    draw:billboard(x + 20, -drop(20, 60), -60, 4)
    draw:beam(x - 20, -drop(20, 20), -20, x, -drop(0, 60), -60, 3)
  end
  local bent = render(camera, function() things(function() return 0 end) end)
  local lowered = render(camera, function() things(function(a, b) return (a * a + b * b) / (2 * radius) end) end, false)
  bent:expect(52, 12, white)
  test.equal(bent:differences(lowered), 0)
  local solids = render({ position = { 0, 0, 60 }, orthoHeight = 64 }, function()
    draw:cube(-20, 0, 0, 2)
    draw:rect(19, -1, 2, 2)
  end)
  solids:expect(12, 12, white)
  solids:expect(52, 12, white)
  solids:expectAll(function(_, y) return y > 14 and black or nil end)
end)

it("has a horizon where the formula puts it", function()
  local shown = render({ position = { 0, 8, 0 }, target = { 0, 8, -1 }, fov = math.pi / 2 }, function()
    ground(0, -40, 40)
  end)
  local horizon = 32 - 32 * math.sqrt(2 * 8 / radius)
  shown:expect(32, horizon - 1, white)
  shown:expect(32, horizon + 1, black)
end)

it("culls by where things show", function()
  local camera = { position = { 0, 0, 0 }, target = { 0, 0, -1 }, fov = 0.5 }
  render(camera, function()
    draw:cube(0, 50, -100, 4)
    draw:billboard(10, 50, -100, 4)
  end):expect(32, 32, white)
  test.match(draw:stats(), { visibleInstances = 1, visibleEffects = 1 })
  render(camera, function()
    draw:cube(0, 0, -100, 4)
    draw:billboard(10, 0, -100, 4)
  end)
  test.match(draw:stats(), { visibleInstances = 0, visibleEffects = 0 })
  -- Its middle is in sight, though its corners are not.
  local vertices, indices = world.rectangle(-300, -1, 0, 1)
  render(camera, function() draw:mesh(assets:mesh(vertices, indices), 0, 0, -10) end)
  test.equal(draw:stats().visibleInstances, 1)
end)

it("projects a point to where it shows, and picks it there", function()
  for _, camera in ipairs({ { position = { 5, 20, 30 } }, { position = { 5, 20, 30 }, orthoHeight = 70 } }) do
    local point, x, y, ray = { -12, 3, -25 }, nil, nil, nil
    local shown = render(camera, function()
      draw:billboard(point[1], point[2], point[3], 3)
      x, y = draw:project(unpack(point))
      ray = { draw:pickRay(x, y) }
    end)
    shown:expect(x, y, white)
    local distance = (point[3] - ray[3]) / ray[6]
    test.near(ray[1] + ray[4] * distance, point[1], 1e-6)
    test.near(ray[2] + ray[5] * distance + ray[7] * distance ^ 2, point[2], 1e-6)
    test.near(ray[4] ^ 2 + ray[5] ^ 2 + ray[6] ^ 2, 1)
  end
end)

it("keeps shadows and point lights on their spots of ground", function()
  local camera = { position = { 0, 30, 0 }, target = { 0, -18, -60 }, fov = 0.35 }
  local shadow, beside, lamp
  local shown = render(camera, function()
    local shadows = { distance = 90, cascades = 2, size = 512 }
    draw:setLighting({ ambient = black, lights = { { dir = { 1, -1, 0 }, color = { 1, 0, 0 }, shadows = shadows } } })
    ground(0, -60, 16)
    draw:plane(-26, 20, -55, 6, 8)
    draw:setColor(0, 1, 0)
    draw:pointLight(6, 2, -55, 8)
    shadow, beside, lamp = { draw:project(-6, 0, -55) }, { draw:project(-6, 0, -65) }, { draw:project(6, 0, -55) }
  end)
  shown:expect(shadow[1], shadow[2], black)
  shown:expect(beside[1], beside[2], { 180, 0, 0 }, 1)
  shown:expect(lamp[1], lamp[2], { 180, 255 * 0.75 ^ 2, 0 }, 14)
end)

it("leaves 2D and the overlay alone, and refuses a bad radius", function()
  picture.render(draw, function()
    draw:setCurvature(1)
    draw:rect(0, 0, 64, 32)
    draw:beginOverlay()
    draw:rect(0, 32, 64, 32)
  end):expectAll(white)
  for _, bad in ipairs({ 0, -5, 0 / 0, 1 / 0 }) do
    test.includes(test.errors(function() draw:setCurvature(bad) end), "draw:setCurvature: radius is")
  end
end)
