-- Meshes, materials, nodes and clips, from `assets:model`.

local Pose = require("corsac.model.pose")
local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")
local vec3 = require("corsac.math.vec3")

local C = native.declare("math", "window", "draw", "model")
local object = check.object

local out = ffi.new("double[6]")

---@class corsac.AnimationClip
---@field name string "clip1" and so on where the file gives none
---@field duration number seconds

---The meshes, materials and animations of a glTF or OBJ file, from `assets:model`.
---@class corsac.Model
---@field _model ffi.cdata*
local Model = { _kind = "model" }
Model.__index = Model

---Of its vertices when no clip plays, in its own units.
---@return corsac.Bounds
function Model:bounds()
  native.check(C.corsac_model_bounds(object(self, "_model", "model:bounds", "self"), out))
  return { min = vec3.new(out[0], out[1], out[2]), max = vec3.new(out[3], out[4], out[5]) }
end

---Its animations. One with no name is called "clip1", and so on.
---@return corsac.AnimationClip[]
function Model:clips()
  local model, clips = object(self, "_model", "model:clips", "self"), {}
  native.check(C.corsac_model_clip_count(model, out))
  for i = 1, out[0] do
    native.check(C.corsac_model_clip(model, i - 1, out))
    clips[i] = { name = native.result(), duration = out[0] }
  end
  return clips
end

---The names of its nodes and joints, parents first.
---@return string[]
function Model:nodes()
  local model, names = object(self, "_model", "model:nodes", "self"), {}
  native.check(C.corsac_model_node_count(model, out))
  for i = 1, out[0] do
    native.check(C.corsac_model_node(model, i - 1))
    names[i] = native.result()
  end
  return names
end

---How many triangles one copy draws.
---@return integer
function Model:triangleCount()
  native.check(C.corsac_model_triangle_count(object(self, "_model", "model:triangleCount", "self"), out))
  return out[0]
end

---As for a mesh, with the width in the model's units. Every pose shows them.
---@param options? corsac.FringeOptions
function Model:setFringes(options)
  local call = "model:setFringes"
  native.check(C.corsac_model_set_fringes(object(self, "_model", call, "self"), read.fringes(options, call)))
end

---Removes the brush strokes of `setFringes`.
function Model:clearFringes()
  native.check(C.corsac_model_clear_fringes(object(self, "_model", "model:clearFringes", "self")))
end

-- A typical pose: five transforms for each of some 30 nodes.
local poseBytes = 8192

---A new pose, at rest.
---@return corsac.Pose
function Model:pose()
  local pose = native.own(C.corsac_model_pose(object(self, "_model", "model:pose", "self")), C.corsac_pose_free)
  native.charge(poseBytes)
  return setmetatable({ _pose = pose, _owner = self }, Pose)
end

---Frees its meshes and textures now. Any later use of it or of its poses is an error.
function Model:release()
  C.corsac_model_release(object(self, "_model", "model:release", "self"))
end

return Model
