local corsac = require("corsac")
local flat = require("tests.support.terrain").flat
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local draw, assets = picture.newDraw(96)
local origin = { 0, 0, 0 }

test.it("a light along any axis, up and down included, casts its shadow straight ahead", function()
  for axis = 1, 3 do
    for _, sign in ipairs({ 1, -1 }) do
      local dir, aside = { 0, 0, 0 }, { 0, 0, 0 }
      dir[axis], aside[axis % 3 + 1] = sign, 1
      local wall, caster = world.plus(origin, dir, 4), world.plus(origin, dir, -5)
      -- The camera is between the two, so it sees the shadow and not its caster.
      local shown = picture.render(draw, function()
        draw:setCamera({ position = world.plus(origin, dir, -2), target = wall, up = aside, orthoHeight = 6 })
        draw:setLighting({ ambient = origin, lights = { { dir = dir, shadows = { distance = 8, size = 256 } } } })
        draw:cube(wall[1], wall[2], wall[3], 8)
        draw:cube(caster[1], caster[2], caster[3], 2)
      end)
      shown:expectAll(function(x, y)
        local reach = math.max(math.abs(x - 47.5), math.abs(y - 47.5))
        return reach < 13 and origin or reach > 19 and { 255, 255, 255 } or nil
      end, 1, table.concat(dir, ", "))
    end
  end
end)

test.it("shadow edges stay put in the world as the camera turns", function()
  local shadows = { distance = 24, cascades = 1, size = 64 }
  local wide = picture.newDraw(256)
  -- How much of each of three lines on the ground is lit, which places the edge to a fraction of a pixel.
  local function edges(yaw)
    local camera = { position = { 0, 5, 6 }, target = { 6 * math.sin(yaw), 0, 6 - 6 * math.cos(yaw) }, fov = 0.9 }
    local shown = picture.render(wide, function()
      wide:setCamera(camera)
      wide:setLighting({ ambient = origin, lights = { { dir = { 0.05, -1, 0.02 }, shadows = shadows } } })
      wide:plane(0, 0, 0, 60, 60)
      wide:rotate(0.3)
      wide:mesh(assets:cube(), -11, 12, 0, 20, 0.5, 20)
    end)
    local found = {}
    for line = 1, 3 do
      local lit = 0
      for x = -1.8, 1.8, 0.01 do
        local px, py = wide:project(x, 0, 0.6 * (line - 2))
        lit = lit + shown:at(px, py) / 255 * 0.01
      end
      test.truthy(lit > 0.6 and lit < 3, "the edge crosses the line")
      found[line] = lit
    end
    return found
  end
  -- A texel is over half a unit wide, so a map that slid with the camera would move the edge by tenths.
  local first = edges(0)
  for step = 1, 8 do
    for line, lit in ipairs(edges(0.017 * (step - 4.5))) do
      test.near(lit, first[line], 0.02, ("step %d, line %d"):format(step, line))
    end
  end
  wide:release()
end)

-- A closed solid with no plane of symmetry, as triangles that wind outwards, each with a flat normal.
local function wedge(scaleX)
  local corners = { { -0.3, -0.5, 0 }, { 0.4, -0.4, 0.1 }, { 0.1, 0.6, -0.1 }, { -0.1, -0.1, 0.7 } }
  local positions, normals = {}, {}
  for _, face in ipairs({ { 1, 3, 2 }, { 1, 2, 4 }, { 2, 3, 4 }, { 3, 1, 4 } }) do
    local points = {}
    for i, corner in ipairs(face) do
      points[scaleX < 0 and 4 - i or i] = corsac.math.Vec3.from(corners[corner]) * { scaleX, 1, 1 }
    end
    local normal = (points[2] - points[1]):cross(points[3] - points[1]):normalized()
    for _, point in ipairs(points) do
      for _, name in ipairs({ "x", "y", "z" }) do
        table.insert(positions, point[name])
        table.insert(normals, normal[name])
      end
    end
  end
  return positions, normals
end

local function wedgeModel(bakedX, nodeX)
  return assets:model(gltf.write(function(accessor)
    local positions, normals = wedge(bakedX)
    local attributes = { POSITION = accessor("VEC3", positions), NORMAL = accessor("VEC3", normals) }
    return {
      nodes = { { mesh = 0, scale = { nodeX, 1, 1 } } },
      meshes = { { primitives = { { attributes = attributes } } } },
    }
  end))
end

test.it("a stretched or mirrored model or node looks as one with that baked in, beside a plain copy", function()
  local plain = wedgeModel(1, 1)
  local function beside(model, scaleX)
    return picture.render(draw, function()
      draw:setCamera({ position = { 0.4, 0.3, 3.5 } })
      draw:setLighting({ lights = { { dir = { -0.5, -0.3, -0.8 } } } })
      draw:model(plain, 0, 1, 0)
      draw:scale(scaleX, 1, 1)
      draw:model(model, 0, -0.7, 0)
    end)
  end
  for _, scale in ipairs({ 4, -1 }) do
    local baked = beside(wedgeModel(scale, 1), 1)
    test.greater(baked:differences(beside(plain, 1), 3), 60)
    test.lessEqual(beside(plain, scale):differences(baked, 3), 2, "the model matrix")
    test.lessEqual(beside(wedgeModel(1, scale), 1):differences(baked, 3), 2, "the node")
  end
  test.lessEqual(beside(wedgeModel(1, -1), -1):differences(beside(plain, 1), 3), 2, "two mirrors")
end)

-- Looks around from random points near `centre`, under a magenta sky.
local function expectNoSky(centre, reach, body)
  local wide, random = picture.newDraw(192), corsac.math.Random.new(4)
  local function jitter(from, size)
    return world.plus(from, { random:number(-1, 1), random:number(-1, 1), random:number(-1, 1) }, size)
  end
  for view = 1, 30 do
    local eye = jitter(centre, reach)
    local shown = picture.render(wide, function()
      wide:setClearColor(1, 0, 1)
      wide:setCamera({ position = eye, target = jitter(eye, 1), fov = 1.6, near = 0.05 })
      body(wide)
    end)
    test.falsy(shown.rgba:find("\255\0\255\255", 1, true), "view " .. view)
  end
  wide:release()
end

test.it("no sky shows inside a hollow voxel model, whose walls have plain areas beside specks and bumps", function()
  local side, random = 16, corsac.math.Random.new(2)
  local sheet = picture.pixels(side * side, side, function(column, z)
    local x, y = column % side, math.floor(column / side)
    local depth = math.min(x, y, z, side - 1 - x, side - 1 - y, side - 1 - z)
    local speck = random:number() < 0.08
    return 9, speck and 60 or 9, 9, (depth == 0 or depth == 1 and speck) and 255 or 0
  end)
  local room = corsac.voxel.fromSheet(side * side, side, sheet, { glow = { { 9 / 255, 60 / 255, 9 / 255 } } })
  expectNoSky({ 0, side / 2, 0 }, 4, function(wide)
    room:draw(wide)
  end)
end)

test.it("no sky shows inside a room of terrain at the corner where four chunks meet", function()
  local land, random = flat({ radius = 300 }), corsac.math.Random.new(3)
  for x = -6, 5 do
    for z = -6, 5 do
      local floor = random:number() < 0.15 and -11.5 or -12
      land:setBlock(x, z, { { top = floor }, { bottom = -2, top = 0 } })
    end
  end
  expectNoSky({ 0, -7, 0 }, 3.5, function(wide)
    land:draw(wide)
  end)
end)
