local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(48)
local white = 683 * math.pi -- candela or lux
local down = { -math.sqrt(0.5), 0, 0, math.sqrt(0.5) }

-- An arm at 0, 2, 0 carries a spot light and a camera that both look down. Its clip slides it 4 units along X.
local model = assets:model(gltf.write(function(accessor)
  local function lit(index)
    return { KHR_lights_punctual = { light = index } }
  end
  local square = gltf.square(accessor)
  return {
    extensionsUsed = { "KHR_lights_punctual" },
    extensions = { KHR_lights_punctual = { lights = {
      { type = "spot", intensity = 2 * white, range = 50, spot = { innerConeAngle = 0.3, outerConeAngle = 0.4 } },
      { type = "point", intensity = white, color = { 1, 0.2140, 0 } },
      { type = "directional", intensity = 0.2140 * white },
    } } },
    cameras = {
      { type = "perspective", perspective = { yfov = 0.7, znear = 0.5, zfar = 30 } },
      { type = "orthographic", orthographic = { xmag = 3, ymag = 3, znear = 0, zfar = 40 } },
    },
    meshes = { { primitives = { square } } },
    nodes = {
      { name = "arm", translation = { 0, 2, 0 }, children = { 1, 2 } },
      { name = "torch", rotation = down, scale = { 3, 3, 3 }, extensions = lit(0) },
      { name = "eye", rotation = down, camera = 0 },
      { name = "bulb", translation = { 100, 1, 0 }, extensions = lit(1) },
      { name = "sun", rotation = down, extensions = lit(2) },
      { name = "map", translation = { 0, 9, 0 }, rotation = down, camera = 1 },
      { mesh = 0 },
    },
    scenes = { { nodes = { 0, 3, 4, 5, 6 } } },
    animations = { {
      name = "slide",
      samplers = { { input = accessor("SCALAR", { 0, 1 }), output = accessor("VEC3", { 0, 2, 0, 4, 2, 0 }) } },
      channels = { { sampler = 0, target = { node = 0, path = "translation" } } },
    } },
  }
end))

local function expectNear(actual, expected)
  for i, value in ipairs(expected) do
    test.near(actual[i], value, 1e-3)
  end
end

local function named(list)
  local byName = {}
  for _, item in ipairs(list) do
    byName[item.name] = item
  end
  return byName
end

local function halfway()
  local pose = model:pose()
  pose:play("slide")
  pose:seek(0.5)
  return pose
end

test.it("a model lists its lights and cameras, and a pose moves them", function()
  local lights, cameras = named(model:lights()), named(model:cameras())
  expectNear(lights.torch.pos, { 0, 2, 0 })
  expectNear(lights.torch.dir, { 0, -1, 0 })
  expectNear(lights.torch.color, { 2, 2, 2 })
  expectNear({ lights.torch.radius, lights.torch.angle, lights.torch.softness }, { 50, 0.4, 0.25 })
  expectNear(lights.bulb.color, { 1, 0.5, 0 })
  expectNear(lights.sun.color, { 0.5, 0.5, 0.5 })
  test.deepEqual({ lights.bulb.dir, lights.sun.pos, lights.bulb.angle, lights.bulb.shadows }, {})
  test.equal(named(model:lights({ radius = 7 })).bulb.radius, 7)
  expectNear(named(model:lights({ intensity = 3 })).torch.color, { 6, 6, 6 })
  expectNear(cameras.eye.target, { 0, 1, 0 })
  expectNear(cameras.eye.up, { 0, 0, -1 })
  expectNear({ cameras.eye.fov, cameras.eye.near, cameras.eye.far, cameras.map.orthoHeight }, { 0.7, 0.5, 30, 6 })

  local pose = halfway()
  expectNear(named(pose:lights()).torch.pos, { 2, 2, 0 })
  expectNear(named(pose:cameras()).eye.position, { 2, 2, 0 })
end)

test.it("a pose's lights follow its place and what is attached, and go out with a hidden node", function()
  local pose = model:pose()
  pose:place(1e6, 0, 0)
  expectNear(named(pose:lights()).torch.pos, { 1e6, 2, 0 })
  pose:hide("arm")
  test.equal(named(pose:lights()).torch, nil)
  pose:attach("bulb", model)
  expectNear(named(pose:lights()).torch.pos, { 1e6 + 100, 3, 0 })
end)

local function render(body)
  return picture.render(draw, function()
    draw:setLighting({ ambient = { 0, 0, 0 } })
    body()
  end)
end

test.it("one call adds a pose's lamps and one sets its camera, wherever and however large it is drawn", function()
  local pose = halfway()
  local shown = render(function()
    draw:setModelCamera(pose, "map")
    draw:modelLights(pose, 0, 0, 0, 1, { radius = 1 })
    draw:plane(0, 0, 0, 20, 20)
  end)
  -- 2 at a distance of 2, in a cone of 0.4 radians, at 8 pixels a unit.
  shown:expect(40, 24, { 127, 127, 127 }, 2)
  shown:expect(32, 24, { 0, 0, 0 })
  test.equal(shown:differences(render(function()
    draw:rotate(1)
    draw:setModelCamera(pose, "map", { 1e5, 3, 0 }, 10)
    draw:modelLights(pose, { 1e5, 3, 0 }, 10, { radius = 1, shadows = true })
    draw:plane(1e5, 3, 0, 200, 200)
  end), 1), 0)
  test.equal(shown:differences(render(function()
    draw:setCamera(named(pose:cameras()).map)
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { named(pose:lights()).torch } })
    draw:plane(0, 0, 0, 20, 20)
  end)), 0)
end)

test.it("the first camera is the default, and a wrong name or option is an error", function()
  render(function()
    expectNear(draw:setModelCamera(model).position, model:cameras()[1].position)
    test.includes(test.errors(function() draw:setModelCamera(model, "lens") end), 'use "map", "eye"')
    test.includes(test.errors(function() draw:setModelCamera(model, nil, 0, 0, 0, 0) end), "scaled to nothing")
    test.includes(test.errors(function() draw:modelLights("lamp.glb") end), "a model or a pose")
    test.includes(test.errors(function() model:lights({ intensity = -1 }) end), "intensity")
  end)
end)
