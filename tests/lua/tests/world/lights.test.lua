local Random = require("corsac.math").Random
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local width, height = 96, 64
local draw = picture.newDraw(width, height)
local floor, up = { { 0, 0, 0, 400, 400 } }, { 0, 1, 0 }
local above = { position = { 0, 10, 0 }, up = { 0, 0, -1 }, orthoHeight = 16 }

local function scatter(count, seed)
  local random, lights = Random.new(seed), {}
  for i = 1, count do
    lights[i] = {
      pos = { random:number(-30, 30), random:number(-0.5, 2.5), random:number(-50, 10) },
      radius = i % 100 == 0 and 30 or random:number(1, 4),
      color = { random:integer(0, 255) / 255, random:integer(0, 255) / 255, random:integer(0, 255) / 255 },
    }
  end
  return lights
end

local function addAll(lights)
  for _, light in ipairs(lights) do
    draw:setColor(unpack(light.color))
    draw:pointLight(light.pos[1], light.pos[2], light.pos[3], light.radius)
  end
  draw:setColor(1, 1, 1)
end

local function colorAt(point, lights, ambient)
  local color = { ambient, ambient, ambient }
  for _, light in ipairs(lights) do
    if math.abs(light.pos[1] - point[1]) < light.radius and math.abs(light.pos[3] - point[3]) < light.radius then
      color = world.plus(color, light.color, world.pointLight(light.pos, light.radius, point, up))
    end
  end
  return { 255 * math.min(color[1], 1), 255 * math.min(color[2], 1), 255 * math.min(color[3], 1) }
end

local cameras = {
  ["from above"] = { position = { 0, 30, 5 }, target = { 0, 0, -16 } },
  ["from among them"] = { position = { 2, 1.5, -8 }, target = { -2, -2.5, -14 }, fov = 1.1 },
  ["orthographically"] = { position = { 20, 30, 10 }, target = { 0, 0, -20 }, orthoHeight = 36 },
  ["with a negative near plane"] = { position = { 0, 0, -20 }, target = { 1, -2, -22 }, orthoHeight = 30, near = -60 },
}
for name, camera in pairs(cameras) do
  test.it("1,024 point lights follow the formula, seen " .. name, function()
    local lights = scatter(1024, #name)
    local shown = picture.render(draw, function()
      draw:setCamera(camera)
      draw:setLighting({ ambient = { 0.04, 0.04, 0.04 } })
      world.drawPlates(draw, floor)
      addAll(lights)
    end)
    shown:expectAll(function(x, y)
      local point = world.seen(floor, camera, width, height, x, y)
      return point and colorAt(point, lights, 0.04)
    end, 2)
    test.greater(shown:count(function(r) return r > 40 and r < 255 end), width * height / 4)
  end)
end

test.it("point lights belong to their view, wherever its viewport is", function()
  local camera, viewports = cameras["from above"], { { -13, 5, 50, 70 }, { 41, 3, 53, 58 } }
  local lights = { scatter(1024, 1), scatter(300, 2) }
  local shown = picture.render(draw, function()
    draw:setCamera(camera)
    draw:setLighting({ ambient = { 0, 0, 0 } })
    addAll(scatter(50, 3))
    for i, viewport in ipairs(viewports) do
      draw:beginView({ viewport = viewport })
      addAll(lights[i])
      world.drawPlates(draw, floor)
    end
  end)
  for i, viewport in ipairs(viewports) do
    local left, bottom, across, down = unpack(viewport)
    shown:expectAll(function(x, y)
      local inside = x >= left and x < left + across and y >= bottom and y < bottom + down
      return inside and colorAt(world.seen(floor, camera, across, down, x - left, y - bottom), lights[i], 0) or nil
    end, 2)
  end
end)

test.it("setLighting's eight lights, point lights and the surface's colour combine, and fog covers them all", function()
  local eight, more, camera = scatter(7, 4), scatter(200, 5), cameras["from above"]
  for _, light in ipairs(eight) do
    light.radius, light.pos[2] = 16, 4
    table.insert(more, light)
  end
  eight[8] = { dir = { 3, -4, 0 }, color = { 0.25, 0.25, 0.25 } }
  local fog, paint = { 0.2, 0.4, 1 }, { 1, 0.6, 0.8 }
  for near, given in pairs({ [20] = false, [35] = true }) do
    picture.render(draw, function()
      draw:setCamera(camera)
      draw:setLighting({ lights = eight, fog = { color = fog, far = 60, near = given and near or nil } })
      addAll({ unpack(more, 1, 200) })
      draw:setColor(unpack(paint))
      world.drawPlates(draw, floor)
    end):expectAll(function(x, y)
      local point = world.seen(floor, camera, width, height, x, y)
      local color, offset = colorAt(point, more, 0.2 + 0.25 * 0.8), world.plus(point, camera.position, -1)
      local amount = math.min(math.max((math.sqrt(world.dot(offset, offset)) - near) / (60 - near), 0), 1) ^ 2
      for i = 1, 3 do
        if color[i] == 255 then
          return nil
        end
        color[i] = color[i] * paint[i] * (1 - amount) + 255 * fog[i] * amount
      end
      return color
    end, 2)
  end
end)

local function lamp(body)
  return picture.render(draw, function()
    draw:setCamera(above)
    draw:setLighting({ ambient = { 0, 0, 0 } })
    world.drawPlates(draw, floor)
    body()
  end)
end

test.it("intensity and alpha scale a point light, which lasts one frame and skips the overlay", function()
  local shown = lamp(function()
    draw:setColor(1, 0.4, 0, 0.6)
    draw:pointLight(0.125, 2, -0.125, 4, 5)
    draw:beginOverlay()
    draw:setColor(0.2, 0.2, 0.2)
    draw:rect(50, 32, 1, 1)
  end)
  shown:expect(48, 32, { 191, 77, 0 }, 1)
  shown:expect(50, 32, { 51, 51, 51 })
  lamp(function() end):expectAll({ 0, 0, 0 })
end)

test.it("a light of no radius, or one behind the surface, adds nothing", function()
  lamp(function()
    draw:pointLight(0.125, 1, -0.125, 0)
    draw:pointLight(0.125, -1, -0.125, 5)
  end):expectAll({ 0, 0, 0 })
end)

test.it("a bad point light, or the 1,025th, is an error that adds nothing", function()
  lamp(function()
    test.includes(test.errors(function() draw:pointLight(0, 1, 0) end), "radius")
    test.includes(test.errors(function() draw:pointLight(0, 1, 0, -4) end), "radius")
    test.includes(test.errors(function() draw:pointLight(0, 1, 0, 4, -1) end), "intensity")
    test.includes(test.errors(function() draw:pointLight(0, 1 / 0, 0, 4) end), "y is")
    for _ = 1, 1024 do
      draw:pointLight(0, 100, 0, 1)
    end
    test.includes(test.errors(function() draw:pointLight(0, 1, 0, 4) end), "at most 1024 point lights")
  end):expectAll({ 0, 0, 0 })
end)
