-- The lighting formula and fog, against the same formula worked out here.

local dot = require("tests.support.world").dot
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("lde-test")

-- Any other game is refused fog that has a near but no far.
require("lupa")

local draw, assets = picture.newDraw()

local function minus(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

local function length(a)
  return math.sqrt(dot(a, a))
end

-- `lighting` must leave nothing to a default.
local function shade(lighting, base, position, normal, eye)
  local color = {}
  for i = 1, 3 do
    local light = lighting.ambient[i]
    for _, each in ipairs(lighting.lights or {}) do
      local toLight = each.dir and minus({ 0, 0, 0 }, each.dir) or minus(each.pos, position)
      local k = each.dir and 1 or math.max(1 - length(toLight) / each.radius, 0) ^ 2
      light = light + each.color[i] * k * math.max(dot(normal, toLight) / length(normal) / length(toLight), 0)
    end
    local fog, t = lighting.fog, 0
    if fog then
      t = math.min(math.max((length(minus(position, eye)) - fog.near) / (fog.far - fog.near), 0), 1)
    end
    color[i] = 255 * math.min(light * base[i] * (1 - t * t) + (fog and fog.color[i] * t * t or 0), 1)
  end
  return color
end

local base, white = { 0.8, 0.6, 1 }, { 1, 1, 1 }
local wall = solids.quadMesh(assets, -2, -2, 4, 4)

-- Lights a wall that fills the view with `given`, as a rect and as a mesh, and expects what `meant` would do.
local function expectWall(given, meant)
  for name, shape in pairs({ rect = { -2, -2, 4, 4 }, mesh = { wall } }) do
    picture.render(draw, function()
      draw:setCamera(solids.frontCamera())
      draw:setLighting(given)
      draw:setColor(unpack(base))
      draw[name](draw, unpack(shape))
    end):expectAll(function(x, y)
      local position = { (x - 31.5) / 16, (y - 31.5) / 16, 0 }
      return (x + y) % 3 == 0 and shade(meant or given, base, position, { 0, 0, 1 }, { 0, 0, 2 }) or nil
    end, 1.5, name)
  end
end

test.it("ambient is 0.2 by default, part by part, and 1 once the lighting is cleared", function()
  expectWall({}, { ambient = { 0.2, 0.2, 0.2 } })
  expectWall({ ambient = { y = 1 } }, { ambient = { 0.2, 1, 0.2 } })
  expectWall({ ambient = { 0.5, r = 1, g = 1, b = 1 } }, { ambient = { 0.5, 0.2, 0.2 } })
  picture.frame(draw, function()
    draw:setLighting({ lights = { { dir = { 0, 0, -1 } } }, fog = { far = 1 } })
    draw:clearLighting()
    draw:mesh(wall)
  end):expectAll({ 204, 153, 255 })
end)

test.it("a directional light travels along its dir, of any length, is white by default, and has no specular", function()
  local ambient = { 0.1, 0, 0.2 }
  expectWall({ ambient = ambient, lights = { { dir = { 30, 0, -40 }, color = { 1, 0.5, 0.25 } } } })
  expectWall({ ambient = ambient, lights = { { dir = { 0, 1, 0.2 }, color = white } } })
  expectWall(
    { ambient = ambient, lights = { { dir = { y = 0.03, z = -0.01 }, pos = { 0, 0, 1 } } } },
    { ambient = ambient, lights = { { dir = { 0, 3, -1 }, color = white } } }
  )
end)

test.it("a point light fades with the square of the share of its radius, which is 16 by default", function()
  local ambient = { 0, 0, 0 }
  expectWall({ ambient = ambient, lights = { { pos = { 0.5, -0.3, 0.4 }, radius = 2, color = { 2, 1, 0.5 } } } })
  expectWall(
    { ambient = ambient, lights = { { pos = { 1, 0, 4 } } } },
    { ambient = ambient, lights = { { pos = { 1, 0, 4 }, radius = 16, color = white } } }
  )
end)

test.it("eight lights add up, and too much light is clipped", function()
  local lights = { { dir = { 1, 1, -1 }, color = { 0.1, 0.2, 0.3 } }, { dir = { -1, 0, -1 }, color = { 0.2, 0, 0 } } }
  for i = 1, 6 do
    lights[i + 2] = { pos = { 1.4 * math.cos(i), 1.4 * math.sin(i), 0.3 }, radius = i / 2, color = { i / 2, 1, 0.5 } }
  end
  expectWall({ ambient = { 0.05, 0.05, 0.05 }, lights = lights })
end)

test.it("fog covers the final colour by the square of the distance from the eye", function()
  local fog = { color = { 0.2, 0.9, 0.4 }, near = 2.2, far = 3 }
  expectWall({ ambient = { 0.2, 0.2, 0.2 }, lights = { { dir = { 0, 0, -1 }, color = { 0.7, 0.7, 0.7 } } }, fog = fog })
end)

test.it("fog is grey from a third of far by default, and off unless far is past near", function()
  local ambient = { 1, 0, 1 }
  local grey = { color = { 0.5, 0.5, 0.5 }, near = 3.2 / 3, far = 3.2 }
  expectWall({ ambient = ambient, fog = { far = 3.2 } }, { ambient = ambient, fog = grey })
  for _, fog in ipairs({ {}, { near = 1 }, { near = 1, far = 1 }, { near = 2, far = 1 } }) do
    expectWall({ ambient = ambient, fog = fog }, { ambient = ambient })
  end
end)

test.it("2D is lit too; fog is measured from the latest camera, at first the origin, and keeps alpha", function()
  local fresh = picture.newDraw()
  local lighting = {
    ambient = { 0.1, 0.1, 0.1 },
    lights = { { pos = { 20, 40, 10 }, radius = 50, color = white } },
    fog = { color = { 0, 0, 1 }, near = 10, far = 70 },
  }
  for _, eye in ipairs({ { 0, 0, 0 }, { 64, 10, 5 } }) do
    picture.render(fresh, function()
      if eye[1] ~= 0 then
        fresh:setCamera({ position = eye })
        fresh:setOrtho()
      end
      fresh:setLighting(lighting)
      fresh:setColor(1, 1, 1, 0.6)
      fresh:rect(0, 0, 64, 64)
    end):expectAll(function(x, y)
      local color = shade(lighting, white, { x + 0.5, y + 0.5, 0 }, { 0, 0, 1 }, eye)
      return { 0.6 * color[1], 0.6 * color[2], 0.6 * color[3], 255 }
    end, 1.5)
  end
end)

test.it("setLighting copies its values, and replaces all earlier ones", function()
  picture.render(draw, function()
    draw:setLighting({ lights = { { dir = { 0, 0, -1 } }, { dir = { 0, 0, -1 } } }, fog = { far = 1 } })
    local lighting = { ambient = { 0, 0, 0.2 }, lights = { { dir = { 0, 0, -1 }, color = { 0.4, 0, 0 } } } }
    draw:setLighting(lighting)
    lighting.ambient[2], lighting.lights[1].color[1] = 1, 1
    draw:rect(0, 0, 64, 64)
  end):expectAll({ 102, 0, 51 }, 1)
end)

test.it("refuses a ninth light and one with no place in lupa's words, and keeps the lighting", function()
  picture.render(draw, function()
    draw:setLighting({ ambient = { 0, 1, 0 } })
    local lights = {}
    for i = 1, 9 do
      lights[i] = { dir = { 0, 0, -1 } }
    end
    test.errors(function() draw:setLighting({ lights = lights }) end, "lupa: at most 8 lights in a frame, got 9")
    test.errors(
      function() draw:setLighting({ lights = { { radius = 3 } } }) end,
      "lupa: a light needs a dir, or a pos and a radius"
    )
    draw:rect(0, 0, 64, 64)
  end):expectAll(solids.green)
end)

-- Each channel shows one part of the normal, as 0.5 + 0.5 * part.
local compass = { ambient = { 0.5, 0.5, 0.5 }, lights = {} }
for axis = 1, 3 do
  for sign = -1, 1, 2 do
    local dir, color = { 0, 0, 0 }, { 0, 0, 0 }
    dir[axis], color[axis] = -sign, sign / 2
    table.insert(compass.lights, { dir = dir, color = color })
  end
end

local function normals(eye, body)
  return picture.render(draw, function()
    draw:setCamera({ position = eye, orthoHeight = 4 })
    draw:setLighting(compass)
    body()
  end)
end

local function colorOf(normal)
  return shade(compass, white, nil, normal)
end

test.it("cubes have flat normals, spheres smooth ones, and a back face is lit as its front is", function()
  for _, normal in ipairs({ { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 }, { 0, 0, 1 }, { 0, 0, -1 } }) do
    normals({ 9 * normal[1], 9 * normal[2], 9 * normal[3] }, function() draw:cube(0, 0, 0, 5) end)
      :expectAll(colorOf(normal), 1)
  end
  for _, y in ipairs({ 9, -9 }) do
    normals({ 0, y, 0 }, function() draw:plane(0, 0, 0, 5, 5) end):expectAll(colorOf({ 0, 1, 0 }), 1)
  end
  normals({ 0, 0, 9 }, function() draw:sphere(0, 0, 0, 2) end):expectAll(function(x, y)
    local nx, ny = (x - 31.5) / 32, (y - 31.5) / 32
    return nx ^ 2 + ny ^ 2 < 0.7 and colorOf({ nx, ny, math.sqrt(1 - nx ^ 2 - ny ^ 2) }) or nil
  end, 4)
end)

test.it("normals of any length turn with the model matrix", function()
  normals({ 0, 0, 9 }, function()
    draw:rotate(math.pi / 2, 0, 0, 1)
    draw:mesh(solids.quadMesh(assets, -2, -2, 4, 4, { normal = { 3, 0, 4 } }))
  end):expectAll(colorOf({ 0, 3, 4 }), 1.5)
end)

test.it("normals are right under uneven and mirrored scale, beside a plain copy", function()
  local slanted = solids.quadMesh(assets, -0.25, -0.25, 0.5, 0.5, { normal = { 0.6, 0, 0.8 } })
  local shot = normals({ 0, 0, 9 }, function()
    draw:mesh(slanted, 0, 1.5)
    draw:mesh(slanted, 0, 0.5, 0, 4, 1, 1)
    draw:mesh(slanted, 0, -0.5, 0, -1, 1, 1)
    draw:cube(-1.5, 0, 0, 0.5)
    draw:scale(-1, 1, 1)
    draw:sphere(0, -1.5, 0, 0.5, 64)
    draw:cube(1.5, 0, 0, 0.5)
  end)
  shot:expect(32, 56, colorOf({ 0.6, 0, 0.8 }), 1.5)
  shot:expect(32, 40, colorOf({ 0.6 / 4, 0, 0.8 }), 1.5)
  shot:expect(32, 24, colorOf({ -0.6, 0, 0.8 }), 1.5)
  shot:expect(8, 32, colorOf({ 0, 0, 1 }), 1)
  shot:expect(56, 32, colorOf({ 0, 0, 1 }), 1)
  shot:expect(36, 8, colorOf({ 4.5, 0.5, math.sqrt(64 - 4.5 ^ 2 - 0.25) }), 3)
end)

test.it("a mesh with no normals has ambient light alone, and a scale of 0 along a normal keeps it", function()
  local shot = normals({ 0, 0, 9 }, function()
    draw:mesh(solids.quadMesh(assets, -2, -2, 2, 4, { normal = { 0, 0, 0 } }))
    draw:mesh(wall, 1, 0, 0, 0.5, 1, 0)
  end)
  shot:expect(16, 32, { 127.5, 127.5, 127.5 }, 1)
  shot:expect(48, 32, colorOf({ 0, 0, 1 }), 1)
end)

test.it("shadows fit the camera as it was set, and its true direction when it has no target", function()
  local camera = { position = { 20, 10, 0 }, fov = 0.2 }
  local shot = picture.render(draw, function()
    draw:setCamera(camera)
    draw:setLighting({ ambient = { 0.2, 0.2, 0.2 }, lights = { { dir = { 0, -1, 0 }, shadows = { distance = 30 } } } })
    camera.position, camera.target = { 500, 0, 0 }, { 600, 0, 0 }
    draw:cube(0, 8, 0, 2)
    draw:plane(0, 0, 0, 40, 40)
  end)
  shot:expect(32, 32, { 51, 51, 51 }, 1)
  shot:expect(2, 32, solids.white)
end)
