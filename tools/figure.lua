-- Writes the models of examples/3d/poses, which the benchmark and the tests use too. Run it with
-- `build/corsac run tools/figure.lua`.
--
-- The figure is a wooden mannequin with the skeleton of a usual game character: 52 joints with fingers, all keyed 30
-- times a second in every clip. It faces +Z, and its left is +X.

package.path = "../bench/?.lua;" .. package.path
local glb = require("harness.glb")

local append, sin, cos, pi = glb.append, math.sin, math.cos, math.pi

local function newSurface()
  return { positions = {}, normals = {}, joints = {}, indices = {} }
end

local function addVertex(surface, position, normal, joint)
  append(surface.positions, unpack(position))
  append(surface.normals, unpack(normal))
  append(surface.joints, joint or 0, 0, 0, 0)
  return #surface.positions / 3 - 1
end

-- An ellipsoid whose upper and lower halves are `length` apart.
local function addPill(surface, joint, top, length, radii, sides)
  local rings, first = sides / 2 + 1, #surface.positions / 3
  for ring = 0, rings do
    local isLower = ring > rings / 2
    local down = pi * (isLower and ring - 1 or ring) / (rings - 1)
    for side = 0, sides - 1 do
      local around = 2 * pi * side / sides
      local x, y, z = sin(down) * cos(around), cos(down), sin(down) * sin(around)
      local at = { top[1] + x * radii[1], top[2] + y * radii[2] - (isLower and length or 0), top[3] + z * radii[3] }
      local here, beside = addVertex(surface, at, { x, y, z }, joint), first + ring * sides + (side + 1) % sides
      if ring > 1 and (length > 0 or ring ~= (rings + 1) / 2) then
        append(surface.indices, here - sides, beside - sides, beside)
      end
      if ring > 0 and ring < rings and (length > 0 or ring ~= (rings + 1) / 2) then
        append(surface.indices, here - sides, beside, here)
      end
    end
  end
end

local function addBox(surface, low, high)
  for axis = 1, 3 do
    for sign = -1, 1, 2 do
      local u, v, normal, last = axis % 3 + 1, (axis + 1) % 3 + 1, { 0, 0, 0 }, nil
      normal[axis] = sign
      for corner = 0, 3 do
        local at = { 0, 0, 0 }
        at[axis], at[u] = (sign > 0 and high or low)[axis], ((corner % 2 == 1) == (sign > 0) and high or low)[u]
        at[v] = (corner > 1 and high or low)[v]
        last = addVertex(surface, at, normal)
      end
      append(surface.indices, last - 3, last - 2, last, last - 3, last, last - 1)
    end
  end
end

local function primitiveOf(accessor, surface, material, isSkinned)
  local attributes = { POSITION = accessor("VEC3", surface.positions), NORMAL = accessor("VEC3", surface.normals) }
  if isSkinned then
    local weights = {}
    for i = 1, #surface.joints do
      weights[i] = i % 4 == 1 and 1 or 0
    end
    attributes.JOINTS_0, attributes.WEIGHTS_0 = accessor("VEC4", surface.joints, "uint8_t"), accessor("VEC4", weights)
  end
  return { attributes = attributes, indices = accessor("SCALAR", surface.indices, "uint16_t"), material = material }
end

local function materialOf(name, r, g, b)
  local values = { baseColorFactor = { r, g, b, 1 }, metallicFactor = 0, roughnessFactor = 0.7 }
  return { name = name, pbrMetallicRoughness = values }
end

-- The skeleton and the body

local nodes, places, indexOf, body = {}, {}, {}, newSurface()

local function joint(name, parent, offset, length, radii, sides, shift)
  local from, index = places[indexOf[parent]] or { 0, 0, 0 }, #nodes
  nodes[index + 1], indexOf[name] = { name = name, translation = offset }, index
  places[index] = { from[1] + offset[1], from[2] + offset[2], from[3] + offset[3] }
  if parent then
    nodes[indexOf[parent] + 1].children = append(nodes[indexOf[parent] + 1].children or {}, index)
  end
  if radii then
    local x, y, z = unpack(places[index])
    shift = shift or { 0, 0 }
    addPill(body, index, { x, y + shift[1], z + shift[2] }, length, radii, sides)
  end
end

joint("root", nil, { 0, 0, 0 })
joint("hips", "root", { 0, 0.94, 0 }, 0, { 0.17, 0.11, 0.11 }, 12)
joint("spine", "hips", { 0, 0.1, 0 }, 0.08, { 0.11, 0.08, 0.09 }, 8, { 0.08, 0 })
joint("chest", "spine", { 0, 0.16, 0 }, 0.08, { 0.19, 0.12, 0.12 }, 12, { 0.16, 0 })
joint("neck", "chest", { 0, 0.27, 0 }, 0.06, { 0.045, 0.04, 0.045 }, 8, { 0.06, 0 })
joint("head", "neck", { 0, 0.07, 0 }, 0, { 0.15, 0.16, 0.15 }, 16, { 0.14, 0 })
for _, side in ipairs({ { ".L", 1 }, { ".R", -1 } }) do
  local s, x = unpack(side)
  joint("shoulder" .. s, "chest", { 0.08 * x, 0.2, 0 })
  joint("arm" .. s, "shoulder" .. s, { 0.15 * x, 0, 0 }, 0.24, { 0.052, 0.052, 0.052 }, 8)
  joint("forearm" .. s, "arm" .. s, { 0, -0.29, 0 }, 0.22, { 0.043, 0.043, 0.043 }, 8)
  joint("hand" .. s, "forearm" .. s, { 0, -0.26, 0 }, 0, { 0.022, 0.055, 0.048 }, 8, { -0.04, 0 })
  for i, finger in ipairs({ "little", "ring", "middle", "index", "thumb" }) do
    local parent, offset = "hand" .. s, { 0, i == 5 and -0.03 or -0.08, 0.021 * i - 0.052 }
    for bone = 1, 3 do
      joint(finger .. bone .. s, parent, offset, 0.018, { 0.011, 0.011, 0.011 }, 4)
      parent, offset = finger .. bone .. s, { 0, -0.025, 0 }
    end
  end
  joint("thigh" .. s, "hips", { 0.1 * x, -0.05, 0 }, 0.35, { 0.075, 0.07, 0.075 }, 8)
  joint("shin" .. s, "thigh" .. s, { 0, -0.42, 0 }, 0.36, { 0.056, 0.056, 0.056 }, 8)
  joint("foot" .. s, "shin" .. s, { 0, -0.41, 0 }, 0, { 0.055, 0.045, 0.1 }, 8, { -0.015, 0.03 })
  joint("toe" .. s, "foot" .. s, { 0, -0.03, 0.1 }, 0, { 0.05, 0.03, 0.055 }, 8)
end
local jointCount = #nodes

-- The face has two eyes, which "blink" closes, and a row of beads for a mouth, which "smile" bends.
local function facePrimitive(accessor)
  local face, blink, smile, eyeLevel = newSurface(), {}, {}, 1.71
  for x = -0.055, 0.06, 0.11 do
    addPill(face, indexOf.head, { x, eyeLevel, 0.13 }, 0, { 0.018, 0.028, 0.015 }, 8)
  end
  for bead = -4, 4 do
    addPill(face, indexOf.head, { 0.012 * bead, 1.62, 0.137 - 0.0005 * bead ^ 2 }, 0, { 0.012, 0.009, 0.01 }, 4)
  end
  for i = 1, #face.positions, 3 do
    local x, y = face.positions[i], face.positions[i + 1]
    local isEye = y > 1.66
    append(blink, 0, isEye and 0.85 * (eyeLevel - y) or 0, 0)
    append(smile, isEye and 0 or 0.25 * x, isEye and 0 or 12 * x ^ 2 - 0.008, 0)
  end
  local primitive = primitiveOf(accessor, face, 1, true)
  primitive.targets = { { POSITION = accessor("VEC3", blink) }, { POSITION = accessor("VEC3", smile) } }
  return primitive
end

-- Clips. Each gives a joint's turns about X, Y and Z at a phase, for the side `x`.

local function idle(name, phase, x)
  local breath = sin(phase)
  if name == "arm" then
    return 0.03 * breath, 0, 0.1 * x
  elseif name == "forearm" or name == "thigh" or name == "foot" then
    return -0.14 - 0.02 * breath, 0, 0
  elseif name == "shin" then
    return 0.28 + 0.04 * breath, 0, 0
  elseif name:find("%d") then
    return 0, 0, (-0.3 + 0.05 * breath) * x
  end
  return name == "root" and 0 or 0.012 * breath, 0, 0
end

local function walk(name, phase, x)
  local swing, lift = sin(phase) * x, math.max(cos(phase) * x, 0)
  if name == "thigh" then
    return -0.42 * swing - 0.12 - 0.22 * lift, 0, 0
  elseif name == "shin" then
    return 0.16 + 0.9 * lift ^ 2, 0, 0
  elseif name == "foot" then
    return 0.25 * swing - 0.04 - 0.3 * lift, 0, 0
  elseif name == "arm" or name == "forearm" then
    return name == "arm" and 0.45 * swing or -0.35 + 0.2 * swing, 0, name == "arm" and 0.1 * x or 0
  elseif name == "hips" or name == "chest" then
    return 0.02, (name == "hips" and -0.08 or 0.16) * sin(phase), 0
  end
  return idle(name, phase, x)
end

local function wave(name, phase, x)
  if x > 0 and (name == "arm" or name == "forearm") then
    return 0, 0, name == "arm" and 1.9 or 0.9 + 0.45 * sin(2 * phase)
  elseif x > 0 and (name == "hand" or name:find("%d")) then
    return 0, name == "hand" and 1.4 or 0, 0.05 * sin(2 * phase)
  end
  return idle(name, phase, x)
end

-- About Y, then X, then Z.
local function quaternion(a, b, c)
  local sx, cx, sy, cy, sz, cz = sin(a / 2), cos(a / 2), sin(b / 2), cos(b / 2), sin(c / 2), cos(c / 2)
  local x, y, z, w = sx * cy, cx * sy, sx * sy, cx * cy
  return cz * x - sz * y, cz * y + sz * x, cz * z + sz * w, cz * w - sz * z
end

local function clipOf(accessor, name, seconds, turnsOf, moves)
  local clip, times = { name = name, samplers = {}, channels = {} }, {}
  for key = 0, 30 * seconds do
    times[key + 1] = key / 30
  end
  local input = accessor("SCALAR", times)
  local function channel(node, path, valueAt)
    local values = {}
    for _, time in ipairs(times) do
      append(values, valueAt(2 * pi * time / seconds))
    end
    append(clip.channels, { sampler = #clip.samplers, target = { node = node, path = path } })
    append(clip.samplers, { input = input, output = accessor(path == "rotation" and "VEC4" or "VEC3", values) })
  end
  for node = 0, jointCount - 1 do
    local base, side = nodes[node + 1].name:match("^(%w+)%.?(%u?)")
    channel(node, "rotation", function(phase)
      return quaternion(turnsOf(base, phase, side == "L" and 1 or -1))
    end)
    if moves[base] then
      channel(node, "translation", moves[base])
    end
  end
  return clip
end

glb.write("../examples/3d/poses/figure.glb", function(accessor)
  local joints, inverseBinds = {}, {}
  for index = 0, jointCount - 1 do
    local x, y, z = unpack(places[index])
    append(joints, index)
    append(inverseBinds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)
  end
  local standing = { hips = function(phase) return 0, 0.932 - 0.003 * sin(phase), 0 end }
  local walking = {
    root = function(phase) return 0, 0, 1.35 * phase / (2 * pi) end,
    hips = function(phase) return 0, 0.905 + 0.028 * cos(2 * phase), 0 end,
  }
  return {
    nodes = append(nodes, { name = "body", mesh = 0, skin = 0 }, { name = "face", mesh = 1, skin = 0 }),
    meshes = {
      { primitives = { primitiveOf(accessor, body, 0, true) } },
      { primitives = { facePrimitive(accessor) }, extras = { targetNames = { "blink", "smile" } } },
    },
    materials = { materialOf("wood", 0.8, 0.55, 0.3), materialOf("paint", 0.03, 0.02, 0.02) },
    skins = { { joints = joints, inverseBindMatrices = accessor("MAT4", inverseBinds) } },
    animations = {
      clipOf(accessor, "idle", 2, idle, standing),
      clipOf(accessor, "walk", 1, walk, walking),
      clipOf(accessor, "wave", 1, wave, standing),
    },
  }
end)

-- A chest, whose lid has its origin at the hinge.
glb.write("../examples/3d/poses/chest.glb", function(accessor)
  local box, lid, gold = newSurface(), newSurface(), newSurface()
  addBox(box, { -0.45, 0, -0.3 }, { 0.45, 0.4, 0.3 })
  addBox(lid, { -0.47, 0, 0 }, { 0.47, 0.16, 0.62 })
  addPill(gold, nil, { 0, 0, 0 }, 0, { 0.38, 0.12, 0.24 }, 12)
  return {
    nodes = {
      { name = "box", mesh = 0, children = { 1, 2 } },
      { name = "lid", mesh = 1, translation = { 0, 0.4, -0.3 } },
      { name = "gold", mesh = 2, translation = { 0, 0.4, 0 } },
    },
    meshes = {
      { primitives = { primitiveOf(accessor, box, 0) } },
      { primitives = { primitiveOf(accessor, lid, 0) } },
      { primitives = { primitiveOf(accessor, gold, 1) } },
    },
    materials = { materialOf("oak", 0.25, 0.1, 0.04), materialOf("gold", 1, 0.7, 0.1) },
  }
end)
