-- Culling casters must lose no shadow. Each scene is drawn as many small instances, which are culled, and as one mesh
-- of the same triangles, which reaches every cascade and so is not.

local Random = require("corsac.math").Random
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local width, height = 48, 32
local draw, assets = picture.newDraw(width, height)

-- Corners on a grid that packing keeps exact, so that both ways rasterise alike.
local function snapped(value)
  return math.floor(value * 16) / 16
end

local function addPlate(vertices, indices, x, y, z, half)
  local first = #vertices / 8
  for _, corner in ipairs({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }) do
    for _, value in ipairs({ x + corner[1] * half, y, z + corner[2] * half, 0, 1, 0, 0, 0 }) do
      vertices[#vertices + 1] = value
    end
  end
  for _, index in ipairs({ 0, 1, 2, 0, 2, 3 }) do
    indices[#indices + 1] = first + index
  end
  return vertices, indices
end

local plate = assets:mesh(addPlate({}, {}, 0, 0, 0, 1))

local function newScene(random)
  local scene = {
    camera = {
      position = { random:number(-2, 2), random:number(2, 9), random:number(4, 12) },
      target = { random:number(-4, 4), 0, random:number(-4, 4) },
      up = { random:number(-1, 1), 1, 0 },
      fov = random:number(0.3, 1.8),
    },
    dir = { random:number(-1.5, 1.5), -1, random:number(-1.5, 1.5) },
    shadows = {
      size = random:integer(32, 128),
      distance = random:number(12, 40),
      cascades = random:integer(1, 4),
      split = random:number(0, 1),
      blend = random:number(0, 1),
      filter = random:number(0, 4),
      normalBias = random:number(0, 4),
    },
    curvature = random:integer(1, 4) == 1 and random:number(20, 100),
    plates = {},
  }
  if random:integer(1, 3) == 1 then
    scene.camera.orthoHeight, scene.camera.near = random:number(4, 20), random:number(-20, 1)
  end
  local vertices, indices = {}, {}
  for i = 1, 1500 do
    local rise = snapped(random:number(1, 16))
    local x, z = random:number(-24, 24) - rise * scene.dir[1], random:number(-28, 20) - rise * scene.dir[3]
    scene.plates[i] = { snapped(x), rise, snapped(z) }
    addPlate(vertices, indices, snapped(x), rise, snapped(z), 0.25)
  end
  scene.whole = assets:mesh(vertices, indices)
  return scene
end

local function render(scene, drawCasters)
  return picture.render(draw, function()
    draw:setCamera(scene.camera)
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = scene.dir, shadows = scene.shadows } } })
    draw:clearCurvature()
    if scene.curvature then
      draw:setCurvature(scene.curvature)
    end
    -- Clear casters show only by their shadows.
    for x = -32, 32, 8 do
      for z = -32, 32, 8 do
        draw:mesh(plate, x, 0, z, 4)
      end
    end
    draw:setColor(1, 1, 1, 0)
    drawCasters()
  end)
end

test.it("culling casters loses no shadow, for any camera, sun, curvature and options", function()
  local random, shaded, kept, offered = Random.new(11), 0, 0, 0
  for round = 1, 40 do
    local scene = newScene(random)
    local whole = render(scene, function() draw:mesh(scene.whole) end)
    local culled = render(scene, function()
      for _, at in ipairs(scene.plates) do
        draw:mesh(plate, at[1], at[2], at[3], 0.25)
      end
    end)
    test.equal(culled:differences(whole, 2), 0, "round " .. round)
    local full = -255 * world.unit(scene.dir)[2]
    shaded = shaded + whole:count(function(r) return r > 0 and r < full - 4 end)
    kept, offered = kept + draw:stats().shadowInstances, offered + #scene.plates * scene.shadows.cascades
  end
  test.greater(shaded, 40 * width * height / 4, "pixels in shadow")
  test.less(kept, offered / 2, "casters that were drawn")
end)

test.it("every pixel in sight has this frame's shadows, however the camera is turned", function()
  local own = picture.newDraw(48, 27)
  local sun = { dir = { 0.6, -1, 0.2 }, shadows = { size = 128, distance = 60 } }
  for turn = 0, 5 do
    for _, hasRoof in ipairs({ true, false }) do
      local seen = picture.render(own, function()
        own:setCamera({ position = { 0, 6, 0 }, target = { 4 * math.sin(turn), -turn, 4 * math.cos(turn) } })
        own:setLighting({ ambient = { 0, 0, 0 }, lights = { sun } })
        own:plane(0, 0, 0, 400, 400)
        if hasRoof then
          own:plane(0, 10, 0, 400, 400)
        end
      end)
      seen:expectAll(hasRoof and { 0, 0, 0 } or { 216, 216, 216 }, 1)
    end
  end
end)
