-- The hero: a skinned fox in a cloak, with the clips idle, run and jump. It faces +Z, and its left is +X.

local Model = require("model")
local Surface = require("surface")
local append = require("harness.glb").append

local sin, cos, pi = math.sin, math.cos, math.pi
local model, joints, places = Model.new(), {}, {}

local function joint(name, parent, x, y, z)
  local from = places[parent] or { 0, 0, 0 }
  joints[name] = model:node({ name = name, translation = { x - from[1], y - from[2], z - from[3] } })
  places[name] = { x, y, z }
  if parent then
    local node = model.nodes[joints[parent] + 1]
    node.children = append(node.children or {}, joints[name])
  end
  return joints[name]
end

local fur, cream, dark = { 0.93, 0.52, 0.2 }, { 1, 0.94, 0.84 }, { 0.24, 0.15, 0.13 }
local cloth, trim, scarf = { 0.13, 0.42, 0.47 }, { 0.95, 0.76, 0.35 }, { 0.78, 0.16, 0.14 }
local body, gloss, metal = Surface.new("matte"), Surface.new("gloss"), Surface.new("metal")

local hips = joint("hips", nil, 0, 0.48, 0)
local chest = joint("chest", "hips", 0, 0.62, 0)
local head = joint("head", "chest", 0, 0.95, 0)
local cloak = joint("cloak", "chest", 0, 0.85, 0)
body:ball(0, 0.63, 0.02, { 0.17, 0.26, 0.16 }, cream, chest)
body:tube({
  { 0, 0.44, -0.06, 0.31, trim, cloak }, { 0, 0.48, -0.06, 0.3 }, { 0, 0.485, -0.06, 0.3, cloth },
  { 0, 0.66, -0.03, 0.25 }, { 0, 0.84, 0, 0.2, cloth, chest }, { 0, 0.93, 0, 0.1 },
}, { sides = 18, flutes = 0.1, axis = { 0, 1, 0 } })
body:ball(0, 0.91, 0, { 0.2, 0.07, 0.19 }, scarf, chest)
body:tube({
  { 0.05, 0.92, -0.14, 0.05, scarf, chest }, { 0.08, 0.84, -0.25, 0.07, scarf, cloak }, { 0.13, 0.68, -0.32, 0.08 },
  { 0.16, 0.58, -0.36, 0 },
}, { squash = { 1, 1, 0.3 } })

body:ball(0, 1.1, 0.01, { 0.21, 0.18, 0.19 }, fur, head)
body:tube({ { 0, 1.08, 0.1, 0.11, fur, head }, { 0, 1.06, 0.24, 0.065 }, { 0, 1.055, 0.34, 0.025 } })
body:tube({ { 0, 1.02, 0.06, 0.12, cream, head }, { 0, 1.025, 0.22, 0.06 }, { 0, 1.04, 0.33, 0.015 } })
gloss:ball(0, 1.06, 0.345, { 0.032, 0.026, 0.028 }, dark, head)

local root = joint("tail", "hips", 0, 0.42, -0.12)
local middle = joint("tail2", "tail", 0, 0.36, -0.42)
local tip = joint("tail3", "tail2", 0, 0.48, -0.68)
body:tube({
  { 0, 0.42, -0.1, 0.04, fur, root }, { 0, 0.36, -0.28, 0.08 }, { 0, 0.36, -0.44, 0.135, fur, middle },
  { 0, 0.43, -0.6, 0.155 }, { 0, 0.51, -0.7, 0.135, fur, tip }, { 0, 0.53, -0.72, 0.13, cream },
  { 0, 0.65, -0.79, 0.08 }, { 0, 0.78, -0.81, 0 },
})

for _, x in ipairs({ 1, -1 }) do
  local side = x > 0 and ".L" or ".R"
  local ear = joint("ear" .. side, "head", 0.11 * x, 1.2, 0)
  body:tube({
    { 0.1 * x, 1.17, -0.01, 0.08, fur, ear }, { 0.14 * x, 1.3, -0.02, 0.09 }, { 0.175 * x, 1.4, -0.02, 0.06 },
    { 0.185 * x, 1.43, -0.02, 0.05, dark }, { 0.215 * x, 1.53, -0.02, 0 },
  }, { squash = { 1, 1, 0.5 } })
  body:tube({ { 0.125 * x, 1.24, 0.02, 0.055, cream, ear }, { 0.18 * x, 1.42, 0.005, 0 } }, { squash = { 1, 1, 0.4 } })
  body:tube({ { 0.08 * x, 1.05, 0.06, 0.1, cream, head }, { 0.2 * x, 1.03, 0.03, 0.06 }, { 0.29 * x, 1, -0.01, 0 } })
  gloss:ball(0.095 * x, 1.135, 0.165, { 0.024, 0.036, 0.02 }, { 0.05, 0.04, 0.04 }, head)
  local leg = joint("leg" .. side, "hips", 0.09 * x, 0.46, 0)
  local shin = joint("shin" .. side, "leg" .. side, 0.09 * x, 0.25, 0.01)
  body:tube({
    { 0.09 * x, 0.5, 0, 0.09, fur, leg }, { 0.09 * x, 0.28, 0.01, 0.06 }, { 0.09 * x, 0.21, 0, 0.052, dark, shin },
    { 0.09 * x, 0.04, 0, 0.045 },
  })
  body:ball(0.09 * x, 0.045, 0.04, { 0.06, 0.048, 0.11 }, dark, shin)
  local arm = joint("arm" .. side, "chest", 0.16 * x, 0.83, 0)
  local hand = x > 0 and { 0.31, 0.54, 0.1 } or { -0.43, 0.84, 0.22 }
  body:tube({
    { 0.14 * x, 0.84, 0, 0.06, cloth, arm }, { 0.29 * x, 0.72, 0.04, 0.06 }, { hand[1], hand[2], hand[3], 0.035, fur },
  })
  body:ball(hand[1], hand[2], hand[3], { 0.055, 0.055, 0.055 }, dark, arm)
end

local holder = joints["arm.R"]
body:tube({ { -0.41, 0.62, 0.18, 0.016, { 0.45, 0.3, 0.18 }, holder }, { -0.48, 1.3, 0.3, 0.028 } })
metal:tube({ { -0.475, 1.25, 0.29, 0.03, trim, holder }, { -0.485, 1.34, 0.305, 0.065 }, { -0.49, 1.38, 0.31, 0.07 } })
joint("flame", "arm.R", -0.49, 1.43, 0.31)
local jointCount = #model.nodes
model:node({ name = "fox", mesh = model:mesh(body, gloss, metal), skin = 0 })

-- Each gives the pitch, yaw and roll of the joints that it turns, and the rise of the hips, at a phase of its loop.
local function idle(t)
  return {
    chest = { 0.03 * sin(t) }, head = { -0.03 * sin(t), 0.15 * sin(t) }, ["arm.R"] = { 0.05 * cos(t) },
    tail = { 0, 0.3 * sin(t) }, tail2 = { 0, 0.3 * sin(t - 1) }, tail3 = { 0, 0.3 * sin(t - 2) },
    ["ear.L"] = { 0, 0, -0.3 * sin(t / 2) ^ 40 },
  }, -0.008 * sin(t)
end

local function run(t)
  local ear = { -0.3 + 0.12 * sin(2 * t) }
  return {
    hips = { 0.12, 0.1 * sin(t) }, chest = { 0.1, -0.2 * sin(t) }, head = { -0.18, 0.1 * sin(t) },
    cloak = { 0.2 + 0.06 * sin(2 * t) }, ["ear.L"] = ear, ["ear.R"] = ear,
    ["leg.L"] = { 0.95 * sin(t) - 0.25 }, ["shin.L"] = { 0.7 - 0.7 * cos(t + 0.6) },
    ["leg.R"] = { -0.95 * sin(t) - 0.25 }, ["shin.R"] = { 0.7 + 0.7 * cos(t + 0.6) },
    ["arm.L"] = { -0.9 * sin(t) }, ["arm.R"] = { -0.15 + 0.1 * sin(t) },
    tail = { 0.1 * sin(2 * t), 0.2 * sin(t) }, tail2 = { -0.3, 0.25 * sin(t - 1) }, tail3 = { -0.4, 0.3 * sin(t - 2) },
  }, 0.01 - 0.035 * cos(2 * t)
end

local function jump(t)
  return {
    cloak = { 0.3 + 0.05 * sin(t) }, ["arm.L"] = { 0, 0, 1.1 }, ["arm.R"] = { -0.3 }, tail = { 0.3 },
    ["leg.L"] = { -1 }, ["shin.L"] = { 1.2 }, ["leg.R"] = { 0.4 }, ["shin.R"] = { 0.6 },
    ["ear.L"] = { -0.5 }, ["ear.R"] = { -0.5 },
  }, 0
end

local function clipOf(accessor, name, seconds, poseAt)
  local clip, times, rises, turns = { name = name, samplers = {}, channels = {} }, {}, {}, {}
  for key = 0, 24 do
    local pose, rise = poseAt(2 * pi * key / 24)
    append(times, seconds * key / 24)
    append(rises, 0, places.hips[2] + rise, 0)
    for node, turn in pairs(pose) do
      local rotation = Model.rotation(turn[1], turn[2] or 0, turn[3] or 0)
      turns[joints[node]] = append(turns[joints[node]] or {}, unpack(rotation))
    end
  end
  local input = accessor("SCALAR", times)
  local function channel(node, path, output)
    append(clip.channels, { sampler = #clip.samplers, target = { node = node, path = path } })
    append(clip.samplers, { input = input, output = output })
  end
  channel(hips, "translation", accessor("VEC3", rises))
  for node = 0, jointCount - 1 do
    if turns[node] then
      channel(node, "rotation", accessor("VEC4", turns[node]))
    end
  end
  return clip
end

function model.rig(document, accessor)
  local indices, inverseBinds = {}, {}
  for index = 0, jointCount - 1 do
    local x, y, z = unpack(places[model.nodes[index + 1].name])
    append(indices, index)
    append(inverseBinds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1)
  end
  document.skins = { { joints = indices, inverseBindMatrices = accessor("MAT4", inverseBinds) } }
  document.animations = {
    clipOf(accessor, "idle", 3, idle), clipOf(accessor, "run", 0.5, run), clipOf(accessor, "jump", 0.4, jump),
  }
end

return model
