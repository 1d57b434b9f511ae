-- One copy of a model, with a clock of its own.

local check = require("corsac.internal.check")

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
---@cpp class Pose <corsac/model.hpp>
---@cpp bytes 8192 /* five transforms for each of some 30 nodes */
local Pose = { _kind = "pose" }
Pose.__index = Pose

---Starts a clip. For the clip that is already playing it only sets `loop` and `speed`, so it can be called every frame.
---A finished clip starts again.
---@param clip string
---@param options? corsac.ClipOptions
function Pose:play(clip, options) end

---Returns to rest.
---@param fade? number seconds
function Pose:stop(fade) end

---Advances clips and fades. Fades ignore `speed`.
---@param dt number seconds
function Pose:update(dt) end

---Moves to a time in the current clip. It wraps if the clip loops, and is clamped if not.
---@param time number seconds
function Pose:seek(time) end

---Changes the current clip's speed. A negative one plays it backwards.
---@param speed number
function Pose:setSpeed(speed) end

---What it is playing.
---@return string? name of the current clip; nil at rest
function Pose:clip() end

---How far it has played.
---@return number seconds into the current clip
function Pose:time() end

---The current clip's speed.
---@return number
function Pose:speed() end

---Whether a clip that does not loop has reached its end.
---@return boolean
function Pose:finished() end

---Where a node or joint is now, in the model's coordinates.
---@param node string
---@return number x, number y, number z
function Pose:position(node) end

---How a node or joint is turned now, as `draw:rotate` takes it.
---@param node string
---@return number angle, number x, number y, number z
---@cpp results angle axis.x axis.y axis.z
function Pose:rotation(node) end

---From the coordinates of a node or joint to the model's.
---@param node string
---@return corsac.Mat4
function Pose:matrix(node) end

---A box that holds the model in this pose. It may be larger than needed.
---@return corsac.Bounds
function Pose:bounds() end

---As `model:triangles`, in this pose.
---@param node? corsac.Node
---@return corsac.Triangles
---@cpp calls script::poseTriangles <script/adapters/models.hpp>
function Pose:triangles(node) end

---The model that it poses.
---@return corsac.Model
function Pose:model()
  check.object(self, "_pose", "pose:model", "self")
  return self._owner
end

return Pose
