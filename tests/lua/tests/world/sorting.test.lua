local gltf = require("tests.support.gltf")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local draw, assets = picture.newDraw(16)
local front, behind = { position = { 0, 0, 10 }, orthoHeight = 2 }, { position = { 0, 0, -10 }, orthoHeight = 2 }
local pane = assets:mesh(world.rectangle(-1, -1, 1, 1))

local function render(camera, sorts, body)
  return picture.render(draw, function()
    draw:setCamera(camera)
    draw:setSorting(sorts)
    body()
  end)
end

local function drawPane(z, r, g, b, a)
  draw:setColor(r, g, b, a)
  draw:mesh(pane, 0, 0, z)
  draw:setColor(1, 1, 1)
end

test.it("a view that sorts blends from back to front after the opaque shapes, in any order and batches", function()
  local shader = assets:shaderFromString("uniform vec4 paint; void surface(inout Surface s) { s.color = paint; }")
  local function panes()
    drawPane(2, 1, 0, 0, 0.5)
    draw:setShader(shader)
    for _, values in ipairs({ { 3, { 0, 0, 0, 0.5 } }, { -5, { 1, 1, 1, 1 } }, { 1, { 0, 1, 0, 0.5 } } }) do
      shader:set("paint", values[2])
      draw:mesh(pane, 0, 0, values[1])
    end
    draw:clearShader()
    drawPane(0, 0, 0, 1, 1)
  end
  render(front, true, panes):expectAll({ 64, 32, 32 }, 1)
  render(behind, true, panes):expectAll({ 255, 255, 255 })
  render(front, false, panes):expectAll({ 64, 0, 0 }, 1)
end)

test.it("shapes at one depth keep their order, and clips and masks hold", function()
  render(front, true, function()
    draw:setClip(0, 0, 8, 16)
    drawPane(1, 1, 0, 0, 0.5)
    draw:clearClip()
    drawPane(1, 0, 1, 0, 0.5)
    draw:beginMask()
    draw:mesh(pane, 0, 1, 0)
    draw:endMask()
    drawPane(0, 0, 0, 1, 0.5)
    draw:clearMask()
  end):expectAll(function(x, y)
    local blue = y >= 8 and 64 or 0
    return x < 8 and { 64, 128, blue / 2 } or { 0, 128, blue }
  end, 1)
end)

test.it("the back of a translucent box is drawn before its front, however thin or mirrored it is", function()
  local cube, camera = assets:cube(), { position = { 1e6 + 1.5, 1, 2 }, target = { 1e6, 0, 0 } }
  for _, size in ipairs({ { 2, 2, 0.04 }, { -1.5, 1, 1 } }) do
    local function box(culls)
      draw:setLighting({ lights = { { dir = { -1, -2, -3 } } } })
      draw:setColor(1, 1, 1, 0.6)
      for _, cull in ipairs(culls) do
        draw:setCull(cull)
        draw:mesh(cube, 1e6, 0, 0, unpack(size))
      end
      draw:setCull("none")
    end
    local inOrder = render(camera, false, function() box({ "front", "back" }) end)
    test.equal(render(camera, true, function() box({ "none" }) end):differences(inOrder), 0)
  end
end)

local function blended(r, g, b, a)
  return { alphaMode = "BLEND", doubleSided = true, pbrMetallicRoughness = { baseColorFactor = { r, g, b, a } } }
end

local glass = assets:model(gltf.write(function(accessor)
  local near, far = gltf.square(accessor, 1), gltf.square(accessor, -1)
  near.material, far.material = 0, 1
  return {
    materials = { blended(1, 0, 0, 0.5), blended(0, 1, 0, 0.5) },
    meshes = { { primitives = { near, far } } },
    nodes = { { mesh = 0 } },
    scenes = { { nodes = { 0 } } },
  }
end))

test.it("a model's blended parts are always sorted, by the camera that the view ends with", function()
  render(front, false, function() draw:model(glass) end):expectAll({ 128, 64, 0 }, 1)
  render(front, false, function()
    draw:model(glass)
    draw:setCamera(behind)
  end):expectAll({ 64, 128, 0 }, 1)
end)

test.it("they show what is opaque behind them but drawn later, and keep their place among other blending", function()
  render(front, false, function()
    draw:model(glass)
    drawPane(-2, 0, 0, 1, 1)
  end):expectAll({ 128, 64, 64 }, 1)
  render(front, false, function()
    drawPane(-2, 0, 0, 1, 0.5)
    draw:model(glass)
    drawPane(2, 0, 0, 0, 0.5)
  end):expectAll({ 64, 32, 16 }, 1)
end)

-- One blended mesh of two squares, with the nearer first. Each shows one texel. `padding` adds empty triangles.
local function layers(nearTexel, farTexel, padding)
  return assets:model(gltf.write(function(accessor)
    local points, uvs = {}, {}
    for i, z in ipairs({ 1, 0 }) do
      for _, corner in ipairs({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, -1 }, { 1, 1 }, { -1, 1 } }) do
        points[#points + 1], points[#points + 2], points[#points + 3] = corner[1], corner[2], z
        uvs[#uvs + 1], uvs[#uvs + 2] = i / 2 - 0.25, 0.5
      end
    end
    for _ = 1, 3 * (padding or 0) do
      points[#points + 1], points[#points + 2], points[#points + 3], uvs[#uvs + 1], uvs[#uvs + 2] = 0, 0, 0, 0, 0
    end
    local material = blended(1, 1, 1, 1)
    material.pbrMetallicRoughness.baseColorTexture = { index = 0 }
    local attributes = { POSITION = accessor("VEC3", points), TEXCOORD_0 = accessor("VEC2", uvs) }
    return {
      images = { { uri = "t.png" } },
      samplers = { { magFilter = 9728 } },
      textures = { { source = 0, sampler = 0 } },
      materials = { material },
      meshes = { { primitives = { { material = 0, attributes = attributes } } } },
      nodes = { { mesh = 0 } },
      scenes = { { nodes = { 0 } } },
    }
  end, { ["t.png"] = corsac.png.encode(2, 1, nearTexel .. farTexel) }))
end

test.it("clear texels hide nothing, faint ones little, and opaque ones all that is behind them", function()
  local green = "\0\255\0\255"
  for nearTexel, color in pairs({
    ["\0\0\0\0"] = { 0, 255, 0 },
    ["\255\0\0\32"] = { 32, 223, 0 },
    ["\255\0\0\255"] = { 255, 0, 0 },
  }) do
    -- With too many triangles to sort, too.
    for _, padding in ipairs({ 0, 33000 }) do
      local model = layers(nearTexel, green, padding)
      render(front, false, function() draw:model(model) end):expectAll(color, 1)
    end
  end
end)

test.it("the triangles of a blended mesh are sorted, however it is turned", function()
  local model = layers("\255\0\0\128", "\0\255\0\128")
  render(front, false, function()
    draw:model(model, -1, 0, 0)
    draw:rotate(math.pi)
    draw:model(model, 1, 0, 0)
  end):expectAll(function(x)
    return x < 8 and { 128, 64, 0 } or { 64, 128, 0 }
  end, 1)
end)

test.it("clear texels hide nothing in a retained batch, and cast no shadow", function()
  local model, batch = layers("\0\0\0\0", "\0\255\0\255"), assets:batch()
  draw:beginBatch(batch)
  draw:model(model)
  draw:endBatch()
  render(front, false, function() draw:batch(batch) end):expectAll({ 0, 255, 0 })
  render(front, false, function()
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { 0, 0, -1 }, shadows = { distance = 16 } } } })
    draw:model(model)
  end):expectAll({ 0, 255, 0 })
end)
