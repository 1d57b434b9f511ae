-- One copy of a model, with a clock of its own.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local mat4 = require("corsac.math.mat4")
local native = require("corsac.internal.native")
local vec3 = require("corsac.math.vec3")

local C = native.declare("math", "window", "draw", "model")
local number, object = check.number, check.object

local out = ffi.new("double[6]")

---A box whose sides lie along the axes.
---@class corsac.Bounds
---@field min corsac.Vec3
---@field max corsac.Vec3

---@class corsac.ClipOptions
---@field loop? boolean true unless given; otherwise the clip stops on its last frame
---@field speed? number 1 unless given; negative plays it backwards, from its end
---@field fade? number seconds over which it takes over from what the pose shows now
---@field restart? boolean start again even if this clip is playing

---The state of one animated copy of a model, from `model:pose`. `draw:model` draws it.
---@class corsac.Pose
---@field _pose ffi.cdata*
---@field _owner corsac.Model
local Pose = { _kind = "pose" }
Pose.__index = Pose

local clipOptions = check.options({ "loop", "speed", "fade", "restart" })

---Starts a clip. For the clip that is already playing it only sets `loop` and `speed`, so it can be called every frame.
---A finished clip starts again.
---@param clip string
---@param options? corsac.ClipOptions
function Pose:play(clip, options)
  local call = "pose:play"
  local pose = object(self, "_pose", call, "self")
  check.string(clip, call, "clip")
  local given = clipOptions(options, call)
  local loop = check.boolean(given.loop, call, "loop", true)
  local restart = check.boolean(given.restart, call, "restart", false)
  local speed, fade = number(given.speed, call, "speed", 1), number(given.fade, call, "fade", 0)
  native.check(C.corsac_pose_play(pose, clip, #clip, loop, speed, fade, restart))
end

---Returns to rest.
---@param fade? number seconds
function Pose:stop(fade)
  native.check(C.corsac_pose_stop(object(self, "_pose", "pose:stop", "self"), number(fade, "pose:stop", "fade", 0)))
end

---Advances clips and fades. Fades ignore `speed`.
---@param dt number seconds
function Pose:update(dt)
  native.check(C.corsac_pose_update(object(self, "_pose", "pose:update", "self"), number(dt, "pose:update", "dt")))
end

---Moves to a time in the current clip. It wraps if the clip loops, and is clamped if not.
---@param time number seconds
function Pose:seek(time)
  native.check(C.corsac_pose_seek(object(self, "_pose", "pose:seek", "self"), number(time, "pose:seek", "time")))
end

---Changes the current clip's speed. A negative one plays it backwards.
---@param speed number
function Pose:setSpeed(speed)
  local call = "pose:setSpeed"
  native.check(C.corsac_pose_set_speed(object(self, "_pose", call, "self"), number(speed, call, "speed")))
end

---What it is playing.
---@return string? name of the current clip; nil at rest
function Pose:clip()
  native.check(C.corsac_pose_clip(object(self, "_pose", "pose:clip", "self")))
  local name = native.result()
  return name ~= "" and name or nil
end

---How far it has played.
---@return number seconds into the current clip
function Pose:time()
  native.check(C.corsac_pose_time(object(self, "_pose", "pose:time", "self"), out))
  return out[0]
end

---The current clip's speed.
---@return number
function Pose:speed()
  native.check(C.corsac_pose_speed(object(self, "_pose", "pose:speed", "self"), out))
  return out[0]
end

---Whether a clip that does not loop has reached its end.
---@return boolean
function Pose:finished()
  native.check(C.corsac_pose_finished(object(self, "_pose", "pose:finished", "self"), out))
  return out[0] ~= 0
end

---Where a node or joint is now, in the model's coordinates.
---@param node string
---@return number x, number y, number z
function Pose:position(node)
  local pose = object(self, "_pose", "pose:position", "self")
  check.string(node, "pose:position", "node")
  native.check(C.corsac_pose_position(pose, node, #node, out))
  return out[0], out[1], out[2]
end

---How a node or joint is turned now, as `draw:rotate` takes it.
---@param node string
---@return number angle, number x, number y, number z
function Pose:rotation(node)
  local pose = object(self, "_pose", "pose:rotation", "self")
  check.string(node, "pose:rotation", "node")
  native.check(C.corsac_pose_rotation(pose, node, #node, out))
  return out[0], out[1], out[2], out[3]
end

---From the coordinates of a node or joint to the model's.
---@param node string
---@return corsac.Mat4
function Pose:matrix(node)
  local pose, matrix = object(self, "_pose", "pose:matrix", "self"), mat4.identity()
  check.string(node, "pose:matrix", "node")
  native.check(C.corsac_pose_matrix(pose, node, #node, matrix))
  return matrix
end

---A box that holds the model in this pose. It may be larger than needed.
---@return corsac.Bounds
function Pose:bounds()
  native.check(C.corsac_pose_bounds(object(self, "_pose", "pose:bounds", "self"), out))
  return { min = vec3.new(out[0], out[1], out[2]), max = vec3.new(out[3], out[4], out[5]) }
end

---The model that it poses.
---@return corsac.Model
function Pose:model()
  object(self, "_pose", "pose:model", "self")
  return self._owner
end

return Pose
