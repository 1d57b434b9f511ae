-- Small models whose poses can be worked out on paper.

local corsac = require("corsac")
local gltf = require("tests.support.gltf")
local test = require("corsac.test")

local rigs = {}

rigs.draw = corsac.draw.new(nil, { headless = true, width = 32, height = 32 })
rigs.assets = corsac.assets.new(rigs.draw)

-- A quaternion's numbers.
function rigs.turn(angle, x, y, z)
  local sine = math.sin(angle / 2)
  return x * sine, y * sine, z * sine, math.cos(angle / 2)
end

local shapes = { translation = "VEC3", rotation = "VEC4", scale = "VEC3", weights = "SCALAR" }

-- `clips` maps a name to a list of { node, path, values, times = { 0, 2 }, interpolation = }.
function rigs.animations(accessor, clips)
  local animations = {}
  for name, channels in pairs(clips) do
    local clip = { name = name, samplers = {}, channels = {} }
    for i, channel in ipairs(channels) do
      local node, path, values = unpack(channel)
      local input, output = accessor("SCALAR", channel.times or { 0, 2 }), accessor(shapes[path], values)
      clip.samplers[i] = { input = input, output = output, interpolation = channel.interpolation }
      clip.channels[i] = { sampler = i - 1, target = { node = node, path = path } }
    end
    table.insert(animations, clip)
  end
  return animations[1] and animations or nil
end

-- Mesh 0 is a square. `change` may add to the document.
function rigs.path(nodes, clips, change)
  return gltf.write(function(accessor)
    local document = { nodes = nodes, meshes = { { primitives = { gltf.square(accessor) } } } }
    document.animations = rigs.animations(accessor, clips or {})
    if change then
      change(document, accessor)
    end
    return document
  end)
end

function rigs.model(nodes, clips, change)
  return rigs.assets:model(rigs.path(nodes, clips, change))
end

-- Nodes 0 to 3 are "body", "arm", "elbow" and "hand", which lie along X, one apart from the arm on.
function rigs.arm(clips, body)
  body = body or {}
  body.name, body.mesh, body.children = "body", 0, { 1 }
  return rigs.model({
    body,
    { name = "arm", children = { 2 } },
    { name = "elbow", translation = { 1, 0, 0 }, children = { 3 } },
    { name = "hand", translation = { 1, 0, 0 } },
  }, clips)
end

function rigs.figure()
  return rigs.assets:model("../../examples/3d/poses/figure.glb"):copy()
end

function rigs.near(actual, expected, tolerance)
  for i, key in ipairs({ "x", "y", "z", "w" }) do
    if expected[i] then
      test.near(actual[i] or actual[key], expected[i], tolerance or 1e-5, key)
    end
  end
end

function rigs.at(pose, node, expected, tolerance)
  rigs.near({ pose:position(node) }, expected, tolerance)
end

function rigs.refuses(expected, method, ...)
  local arguments, count = { ... }, select("#", ...)
  test.includes(test.errors(function() method(unpack(arguments, 1, count)) end), expected)
end

-- Looks down -Z at 8 units about `middle`. Gives a function from x, y to the red there, and the pixels.
function rigs.render(body, middle)
  local draw, x, y, z = rigs.draw, unpack(middle or { 0, 0, 0 })
  draw:beginFrame()
  draw:setClearColor(0, 0, 0)
  draw:setCamera({ position = { x, y, z + 10 }, target = { x, y, z }, orthoHeight = 8, far = 30 })
  draw:clearLighting()
  draw:resetModel()
  draw:setColor(1, 1, 1)
  body(draw)
  draw:endFrame()
  local _, _, pixels = draw:capturePixels()
  return function(u, v)
    return pixels:byte(4 * (math.floor((4 - v) * 4) * 32 + math.floor((u + 4) * 4)) + 1)
  end, pixels
end

return rigs
