local Assets = require("corsac.assets")
local Draw = require("corsac.draw")
local command = require("tests.support.command")
local gltf = require("tests.support.gltf")
local png = require("corsac.png")
local shared = require("tests.support.shared")
local test = require("corsac.test")

local size = 32
local draw = Draw.new(nil, { headless = true, width = size, height = size })
local assets = Assets.new(draw)

-- Looks down -Z at x and y from -4 to 4, over blue. Gives a function that checks the colour at a point, and the pixels.
local function render(body)
  draw:beginFrame()
  draw:setClearColor(0, 0, 1)
  draw:setCamera({ position = { 0, 0, 10 }, orthoHeight = 8, far = 30 })
  draw:clearLighting()
  draw:resetModel()
  draw:setColor(1, 1, 1)
  body()
  draw:endFrame()
  local _, _, pixels = draw:capturePixels()
  return function(x, y, expected)
    local at = 4 * (math.floor((4 - y) * size / 8) * size + math.floor((x + 4) * size / 8))
    for i = 1, 3 do
      test.near(pixels:byte(at + i), expected[i], 3, ("channel %d at %g, %g"):format(i, x, y))
    end
  end, pixels
end

local white, blue, red, green = { 255, 255, 255 }, { 0, 0, 255 }, { 255, 0, 0 }, { 0, 255, 0 }

-- Red and green, above white of alpha 0 and 0.6.
local quarters = png.encode(2, 2, "\255\0\0\255\0\255\0\255\255\255\255\0\255\255\255\153")

local function square(material, change)
  return assets:model(gltf.write(function(accessor)
    local document = {
      nodes = { { mesh = 0 } },
      meshes = { { primitives = { gltf.square(accessor) } } },
      materials = { material },
      textures = { { source = 0, sampler = 0 } },
      samplers = { { magFilter = 9728 } },
      images = { { uri = "quarters.png" } },
    }
    document.meshes[1].primitives[1].material = 0
    if change then
      change(document, accessor, document.meshes[1].primitives[1].attributes)
    end
    return document
  end, { ["quarters.png"] = quarters }))
end

local function textured(material, extensions)
  material.pbrMetallicRoughness = { baseColorTexture = { index = 0, extensions = extensions } }
  return square(material)
end

local function expectQuarters(model, colors, lighting)
  local expect = render(function()
    if lighting then
      draw:setLighting(lighting)
    end
    draw:model(model, 0, 0, 0, 4)
  end)
  for i, color in ipairs(colors) do
    expect(i % 2 == 1 and -2 or 2, i <= 2 and 2 or -2, color)
  end
end

test.it("alpha is ignored, cut or blended as the material says", function()
  expectQuarters(textured({}), { red, green, white, white })
  expectQuarters(textured({ alphaMode = "MASK" }), { red, green, blue, white })
  expectQuarters(textured({ alphaMode = "MASK", alphaCutoff = 0.7 }), { red, green, blue, blue })
  expectQuarters(textured({ alphaMode = "BLEND" }), { red, green, blue, { 153, 153, 255 } })
end)

test.it("a texture transform moves the texture", function()
  expectQuarters(textured({}, { KHR_texture_transform = { offset = { 0.5, 0.5 } } }), { white, white, green, red })
end)

test.it("linear colours and vertex colours look as authored, and the current colour tints", function()
  local material = { pbrMetallicRoughness = { baseColorFactor = { 0.214, 1, 1, 0 } } }
  local model = square(material, function(_, accessor, attributes)
    attributes.COLOR_0 = accessor("VEC4", { 1, 0.214, 1, 0, 1, 0.214, 1, 0, 1, 0.214, 1, 0, 1, 0.214, 1, 0 })
  end)
  local expect = render(function()
    draw:model(model, -2)
    draw:setColor(1, 0, 0, 0.5)
    draw:model(model, 2)
  end)
  expect(-2, 0, { 128, 128, 255 })
  expect(2, 0, { 64, 0, 128 })
end)

test.it("emissive and unlit materials show in the dark", function()
  local dark, black = { ambient = { 0, 0, 0 } }, { 0, 0, 0 }
  expectQuarters(textured({}), { black, black }, dark)
  expectQuarters(textured({ extensions = { KHR_materials_unlit = {} } }), { red, green }, dark)
  expectQuarters(square({ emissiveFactor = { 0.214, 0, 1 } }), { { 128, 0, 255 } }, dark)
  local glowing = square({ emissiveFactor = { 1, 0.214, 0 }, emissiveTexture = { index = 0 } })
  expectQuarters(glowing, { red, { 0, 128, 0 }, { 255, 128, 0 } }, dark)
end)

test.it("blended parts come after the opaque ones behind them", function()
  local glass = { alphaMode = "BLEND", pbrMetallicRoughness = { baseColorFactor = { 1, 0, 0, 0.5 } } }
  local model = square(glass, function(document, accessor)
    table.insert(document.meshes[1].primitives, gltf.square(accessor, -1))
  end)
  expectQuarters(model, { { 255, 128, 128 } })
end)

-- The normal (1, 0, 1) becomes (1/4, 0, 1) under a scale of (4, 1, 1), and (-1, 0, 1) in a mirror.
for _, skinned in ipairs({ false, true }) do
  test.it((skinned and "joints" or "nodes") .. " that stretch or mirror are lit as if that were baked in", function()
    local model = square({}, function(document, accessor, attributes)
      attributes.NORMAL = accessor("VEC3", { 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1 })
      document.nodes = {
        { mesh = 0, translation = { 0, 2.5, 0 } },
        { mesh = 0, scale = { 4, 1, 1 } },
        { mesh = 0, translation = { 0, -2.5, 0 }, scale = { -1, 1, 1 } },
      }
      if skinned then
        attributes.JOINTS_0 = accessor("VEC4", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, true)
        attributes.WEIGHTS_0 = accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
        document.skins = {}
        for i, node in ipairs(document.nodes) do
          node.skin, document.skins[i] = i - 1, { joints = { i - 1 } }
        end
      end
    end)
    local expect = render(function()
      draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { -0.6, 0, -0.8 } } } })
      draw:model(model)
    end)
    for y, x in pairs({ [2.5] = 1, [0] = 0.25, [-2.5] = -1 }) do
      local light = 255 * (0.6 * x + 0.8) / math.sqrt(x * x + 1)
      expect(0, y, { light, light, light })
    end
  end)
end

-- A square whose right edge follows the joint "hand", which the clip "reach" moves 4 units right in 2 seconds.
local function stretcher()
  return square({}, function(document, accessor, attributes)
    attributes.JOINTS_0 = accessor("VEC4", { 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0 }, true)
    attributes.WEIGHTS_0 = accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 })
    document.nodes = { { name = "body", mesh = 0, skin = 0, children = { 1 } }, { name = "hand" } }
    document.skins = { { joints = { 0, 1 } } }
    document.animations = {
      {
        name = "reach",
        samplers = { { input = accessor("SCALAR", { 0, 2 }), output = accessor("VEC3", { 0, 0, 0, 4, 0, 0 }) } },
        channels = { { sampler = 0, target = { node = 1, path = "translation" } } },
      },
    }
  end)
end

test.it("each draw shows its pose as it was at the call, even one that reaches in from outside the view", function()
  local model = stretcher()
  local first, second = model:pose(), model:pose()
  first:play("reach")
  first:update(0.5)
  second:play("reach", { loop = false, speed = 9 })
  second:update(1)
  local expect = render(function()
    draw:model(first, 0, 3)
    first:update(0.5)
    draw:model(first, 0, 0.5)
    draw:model(second, -7, -3)
  end)
  for y, edge in pairs({ [3] = 2, [0.5] = 3, [-3] = -2 }) do
    expect(edge - 0.2, y, white)
    expect(edge + 0.2, y, blue)
  end
end)

test.it("a pose casts its own shadow on a model", function()
  local pose, wall = stretcher():pose(), square({})
  pose:play("reach")
  pose:seek(1)
  local expect = render(function()
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { 0, -0.6, -0.8 }, shadows = { distance = 20 } } } })
    draw:model(wall, 0, 0, 0, 4)
    draw:model(pose, 0, 2, 4)
  end)
  expect(2.5, -1, { 0, 0, 0 })
  expect(3.6, -1, { 204, 204, 204 })
  expect(2.5, 2, { 204, 204, 204 })
end)

test.it("models and poses describe themselves", function()
  local model = stretcher()
  test.deepEqual(model:clips(), { { name = "reach", duration = 2 } })
  test.deepEqual(model:nodes(), { "body", "hand" })
  test.deepEqual({ model:triangleCount(), model:bounds().min.x, model:bounds().max.y }, { 2, -1, 1 })
  local pose = model:pose()
  test.equal(pose:model(), model)
  test.equal(pose:clip(), nil)
  pose:play("reach", { fade = 2, loop = false })
  pose:update(1)
  test.deepEqual({ pose:position("hand") }, { 1, 0, 0 })
  test.deepEqual({ pose:rotation("hand") }, { 0, 0, 1, 0 })
  test.deepEqual({ pose:matrix("hand").m[12], pose:bounds().max.x }, { 1, 2 })
  pose:setSpeed(-3)
  test.deepEqual({ pose:clip(), pose:time(), pose:speed(), pose:finished() }, { "reach", 1, -3, false })
  pose:update(1)
  test.truthy(pose:finished())
  pose:stop()
  test.equal(pose:clip(), nil)
end)

test.it("an OBJ's texture is upright, and its model is loaded once until released", function()
  local path = command.folder({
    ["a.OBJ"] = "mtllib a.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
      .. "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4",
    ["a.mtl"] = "newmtl m\nmap_Kd -clamp on maps\\a.png",
    ["maps/a.png"] = png.encode(1, 2, "\255\0\0\255\0\255\0\255"),
  }) .. "/a.OBJ"
  local model = assets:model(path)
  test.equal(assets:model(path), model)
  local expect = render(function()
    draw:model(model, 0, 0, 0, 4)
    model:release()
  end)
  expect(0, 3, red)
  expect(0, -3, green)
  test.notEqual(assets:model(path), model)
  test.equal(assets:model(path):triangleCount(), 2)
end)

test.it("misuse is an error that draws nothing", function()
  local model, released = textured({}), stretcher()
  local pose, orphan = stretcher():pose(), released:pose()
  released:release()
  local other = Draw.new(nil, { headless = true, width = 1, height = 1 })
  local expect = render(function()
    for message, body in pairs({
      ["cannot open model 'gone.glb'"] = function() assets:model("gone.glb") end,
      ["pass a model or a pose"] = function() draw:model({}) end,
      ["draw:model: y is"] = function() draw:model(model, 0, 0 / 0) end,
      ["was released"] = function() draw:model(released) end,
      ["draw:model: the model"] = function() draw:model(orphan) end,
      ["another Draw"] = function() other:model(model) end,
      ['use "reach"'] = function() pose:play("run") end,
      ['no option "fadeIn"'] = function() pose:play("reach", { fadeIn = 1 }) end,
      ["dt is nil"] = function() pose:update() end,
      ["with a colon"] = function() pose.update(1) end,
    }) do
      test.includes(test.errors(body), message)
    end
  end)
  expect(0, 0, blue)
end)

shared.it("a sample far from the origin draws as it does at the origin", function()
  local pose = assets:model(shared.path("gltf/Fox/Fox.gltf")):pose()
  pose:play("Run")
  pose:seek(0.3)
  local function at(x)
    return select(2, render(function()
      draw:setCamera({ position = { x + 8, 2, 0 }, target = { x, 2, 0 } })
      draw:model(pose, x, 0, 0, 0.05)
    end))
  end
  test.notEqual(at(0), select(2, render(function() end)))
  test.truthy(at(0) == at(2 ^ 20))
end)
