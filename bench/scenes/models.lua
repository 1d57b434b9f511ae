-- Skinned models in the sun. The model is a tentacle of 1,000 triangles and 20 joints, all of them animated, with four
-- weights on each vertex.

local glb = require("harness.glb")

local append = glb.append

local joints, rings, sides, keys, length = 20, 26, 20, 31, 3
local boneLength = length / joints

local function addPrimitive(accessor)
  local positions, normals, bones, weights, indices = {}, {}, {}, {}, {}
  for ring = 0, rings - 1 do
    local along = ring / (rings - 1)
    local radius, first = 0.4 - 0.38 * along, math.floor(along * (joints - 4))
    for side = 0, sides - 1 do
      local x, z = math.cos(2 * math.pi * side / sides), math.sin(2 * math.pi * side / sides)
      append(positions, x * radius, along * length, z * radius)
      append(normals, x, 0, z)
      append(bones, first, first + 1, first + 2, first + 3)
      append(weights, 0.125, 0.375, 0.375, 0.125)
      if ring > 0 then
        local here, beside = ring * sides + side, ring * sides + (side + 1) % sides
        append(indices, here - sides, here, beside, here - sides, beside, beside - sides)
      end
    end
  end
  local attributes = { POSITION = accessor("VEC3", positions), NORMAL = accessor("VEC3", normals) }
  attributes.JOINTS_0, attributes.WEIGHTS_0 = accessor("VEC4", bones, "uint16_t"), accessor("VEC4", weights)
  return { attributes = attributes, indices = accessor("SCALAR", indices, "uint16_t") }
end

local function addClip(accessor)
  local times, samplers, channels = {}, {}, {}
  for key = 1, keys do
    times[key] = (key - 1) / (keys - 1)
  end
  local input = accessor("SCALAR", times)
  for joint = 1, joints do
    local turns = {}
    for _, time in ipairs(times) do
      local half = 0.08 * math.sin(2 * math.pi * time - joint / 3)
      append(turns, 0, 0, math.sin(half), math.cos(half))
    end
    samplers[joint] = { input = input, output = accessor("VEC4", turns) }
    channels[joint] = { sampler = joint - 1, target = { node = joint, path = "rotation" } }
  end
  return { name = "sway", samplers = samplers, channels = channels }
end

local function tentacle(accessor)
  local nodes, skeleton, inverseBinds = { { mesh = 0, skin = 0 } }, {}, {}
  for joint = 1, joints do
    local children = joint < joints and { joint + 1 } or nil
    append(nodes, { translation = { 0, joint > 1 and boneLength or 0, 0 }, children = children })
    append(skeleton, joint)
    append(inverseBinds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, (1 - joint) * boneLength, 0, 1)
  end
  return {
    nodes = nodes,
    meshes = { { primitives = { addPrimitive(accessor) } } },
    animations = { addClip(accessor) },
    skins = { { joints = skeleton, inverseBindMatrices = accessor("MAT4", inverseBinds) } },
  }
end

local scene = {
  name = "models",
  title = "500 skinned models of 1,000 triangles and 20 joints, each in its own pose, with shadows",
  count = 500,
  size = { 1920, 1080 },
  fps = 200,
}

function scene.corsac(job, draw, assets)
  local model = glb.load(assets, job, tentacle)
  local poses = {}
  for i = 1, job.count do
    poses[i] = model:pose()
    poses[i]:play("sway", { speed = 0.5 + math.random() })
    poses[i]:seek(math.random())
  end
  -- The camera frames the crowd, whatever its size.
  local columns = math.ceil(math.sqrt(1.25 * job.count))
  local rows, zoom = math.ceil(job.count / columns), columns / 25
  draw:setCamera({ position = { 0, 30 * zoom, 44 * zoom }, target = { 0, 0, 5 * zoom } })
  draw:setLighting({
    ambient = { 0.35, 0.35, 0.4 },
    lights = { { dir = { 0.6, -0.6, -0.4 }, color = { 0.8, 0.75, 0.65 }, shadows = true } },
  })
  return function()
    draw:setColor(0.45, 0.55, 0.4)
    draw:plane(0, 0, 0, 400, 400)
    draw:setColor(0.9, 0.5, 0.6)
    for i, pose in ipairs(poses) do
      pose:update(1 / 60)
      draw:model(pose, (i % columns - (columns - 1) / 2) * 2.2, 0, (math.floor((i - 1) / columns) - rows / 2) * 2.2)
    end
  end
end

return { scene }
