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
---@field sync? boolean start as far through it as the last clip was, so that a walk and a run keep in step
---@field fadeOut? number a clip that does not loop gives way to what is under it over this many seconds before its end

---@class corsac.AimOptions
---@field axis? corsac.Vec what points at the target, in the node's own axes; by default what faces +Z at rest
---@field hinge? corsac.Vec the node turns only about this axis of its own
---@field limit? number the most that it turns from where the clips leave it, in radians
---@field weight? number 0 to 1, and 1 by default
---@field fade? number seconds over which the weight changes

---@class corsac.ReachOptions
---@field pole? corsac.Vec a point that the elbow or knee bends towards; without it, as the clips bend it
---@field middle? string the elbow or knee; the tip's parent by default
---@field root? string the shoulder or hip; the middle's parent by default
---@field keepRotation? boolean the tip stays turned as the clips leave it, as a foot should
---@field weight? number 0 to 1, and 1 by default
---@field fade? number seconds over which the weight changes

---What is left out stays as the clips have it.
---@class corsac.PinOptions
---@field position? corsac.Vec
---@field angle? number
---@field axis? corsac.Vec of the angle; +Y by default
---@field weight? number 0 to 1, and 1 by default
---@field fade? number seconds over which the weight changes

---Where a thing sits on its node, in the node's axes and the model's units.
---@class corsac.AttachOptions
---@field offset? corsac.Vec
---@field angle? number
---@field axis? corsac.Vec of the angle; +Y by default
---@field scale? number 1 by default

---@class corsac.RootMotionOptions
---@field vertical? boolean take its rise and fall too, as for a climb
---@field turn? boolean take its turning about the model's Y axis too

---@class corsac.AnimationEvent
---@field name string
---@field clip string
---@field layer? string nil for the pose's own clip
---@field time number in the clip

---The state of one animated copy of a model, from `model:pose`. `draw:model` draws it. The points that it takes and
---gives are in the model's coordinates, or after `place` in the world's.
---@class corsac.Pose
---@field _pose ffi.cdata*
---@field _owner corsac.Model
---@field _layers? table<string, corsac.PoseLayer>
---@cpp class Pose <corsac/pose.hpp>
---@cpp include <script/adapters/models.hpp>
---@cpp bytes 2048 + 128.0 * script::nodeCount(self)
local Pose = { _kind = "pose" }
Pose.__index = Pose

---Starts a clip. For the clip that is already playing it only sets `loop`, `speed` and `fadeOut`, so it can be called
---every frame. A finished clip starts again.
---@param clip string
---@param options? corsac.ClipOptions
function Pose:play(clip, options) end

---Returns to rest. Layers go on.
---@param fade? number seconds
function Pose:stop(fade) end

---Advances clips and fades, in every layer. Fades ignore `speed`.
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

---@param name string
---@return corsac.PoseLayer
---@cpp calls layer
---@cpp name "pose:layer"
function Pose:_findLayer(name) end

---@param name string
---@param options corsac.LayerOptions
---@cpp calls layer
---@cpp name "pose:layer"
function Pose:_setLayer(name, options) end

---The layer of that name, which is added on top if it is new.
---@param name string
---@param options? corsac.LayerOptions these replace the options that it had
---@return corsac.PoseLayer
function Pose:layer(name, options)
  check.object(self, "_pose", "pose:layer", "self")
  if type(options) ~= "nil" then
    self:_setLayer(name, options)
  end
  local layers = self._layers or {}
  local layer = layers[name] or self:_findLayer(name)
  self._layers, layers[name] = layers, layer
  return layer
end

---Those of `model:setEvents` that the last update passed, in order.
---@return corsac.AnimationEvent[]
function Pose:events() end

---Whether the last update passed an event of that name.
---@param event string
---@return boolean
function Pose:fired(event) end

---Keeps a node from travelling, and gives the way that it would have gone as `rootMotion`.
---@param node corsac.Node
---@param options? corsac.RootMotionOptions
function Pose:setRootMotion(node, options) end

---Lets the node travel again.
function Pose:clearRootMotion() end

---What to add to the character's position and heading, for the last update.
---@return number x, number y, number z, number angle
---@cpp results offset.x offset.y offset.z angle
function Pose:rootMotion() end

---Moves a node along its own axes, in its parent's units, from where the clips leave it.
---@param node corsac.Node
---@param x number
---@param y number
---@param z number
---@overload fun(self, node: corsac.Node, offset: corsac.Vec)
function Pose:setOffset(node, x, y, z) end

---Turns a node about an axis of its own, from where the clips leave it.
---@param node corsac.Node
---@param angle number radians
---@param x? number 0 by default
---@param y? number 1 by default
---@param z? number 0 by default
---@overload fun(self, node: corsac.Node, angle: number, axis: corsac.Vec)
function Pose:setRotation(node, angle, x, y, z) end

---Multiplies the scale of a node.
---@param node corsac.Node
---@param x number
---@param y? number `x` by default
---@param z? number `x` by default
---@overload fun(self, node: corsac.Node, scale: corsac.Scale)
---@cpp calls script::setScale <script/adapters/models.hpp>
function Pose:setScale(node, x, y, z) end

---Undoes `setOffset`, `setRotation` and `setScale`.
---@param node corsac.Node
function Pose:clearNode(node) end

---Leaves out what a node and those below it draw.
---@param node corsac.Node
---@param hidden? boolean true by default
function Pose:hide(node, hidden) end

---Undoes `hide`.
---@param node corsac.Node
function Pose:show(node) end

---Whether a node or one above it is hidden.
---@param node corsac.Node
---@return boolean
function Pose:isHidden(node) end

---Turns a node to face a point, until `clearAim`.
---@param node corsac.Node
---@param target corsac.Vec
---@param options? corsac.AimOptions
function Pose:aim(node, target, options) end

---Ends `aim`.
---@param node corsac.Node
---@param fade? number seconds
function Pose:clearAim(node, fade) end

---Bends the two joints above a hand or a foot so that it comes to a point, or as near as it can, until `clearReach`.
---@param node corsac.Node
---@param target corsac.Vec
---@param options? corsac.ReachOptions
function Pose:reach(node, target, options) end

---Ends `reach`.
---@param node corsac.Node
---@param fade? number seconds
function Pose:clearReach(node, fade) end

---Holds a node where `position` and `rotation` would then find it, as for a ragdoll, until `clearPin`.
---@param node corsac.Node
---@param options corsac.PinOptions
function Pose:pin(node, options) end

---Ends `pin`.
---@param node corsac.Node
---@param fade? number seconds
function Pose:clearPin(node, fade) end

---Replaces the weight of a morph target, in every mesh that has it or in one node's.
---@param morph corsac.Morph
---@param weight number usually 0 to 1
---@param node? corsac.Node
function Pose:setMorph(morph, weight, node) end

---Gives a morph target back to the clips, or with no name all of them.
---@param morph? corsac.Morph
---@param node? corsac.Node
function Pose:clearMorph(morph, node) end

---The weight that a morph target has now.
---@param morph corsac.Morph
---@param node? corsac.Node
---@return number
function Pose:morph(morph, node) end

---@param node corsac.Node
---@param thing corsac.Model
---@param options? corsac.AttachOptions
---@cpp calls script::attachModel <script/adapters/models.hpp>
---@cpp name "pose:attach"
function Pose:_attachModel(node, thing, options) end

---@param node corsac.Node
---@param thing corsac.Pose
---@param options? corsac.AttachOptions
---@cpp calls script::attachPose <script/adapters/models.hpp>
---@cpp name "pose:attach"
function Pose:_attachPose(node, thing, options) end

---@param node corsac.Node
---@param thing corsac.Mesh
---@param options? corsac.AttachOptions
---@cpp calls script::attachMesh <script/adapters/models.hpp>
---@cpp name "pose:attach"
function Pose:_attachMesh(node, thing, options) end

---Draws a thing on a node whenever this pose is drawn. Attaching it there again replaces its options.
---@param node corsac.Node
---@param thing corsac.Model|corsac.Pose|corsac.Mesh
---@param options? corsac.AttachOptions
function Pose:attach(node, thing, options)
  local given = type(thing) == "table" and thing or {} --[[@as any]]
  if given._pose then
    Pose._attachPose(self, node, given, options)
  elseif given._model then
    Pose._attachModel(self, node, given, options)
  elseif given._mesh then
    Pose._attachMesh(self, node, given, options)
  else
    check.object(self, "_pose", "pose:attach", "self")
    check.wrong(thing, "pose:attach", "thing", "a model, a pose or a mesh")
  end
end

---Takes off everything that is attached to a node.
---@param node corsac.Node
function Pose:detach(node) end

---Puts the pose in the world. It is drawn there, and takes and gives the world's points.
---@param x number
---@param y number
---@param z number
---@param angle? number 0 by default
---@param scale? number 1 by default
---@param axis? corsac.Vec of the angle; +Y by default
---@overload fun(self, position: corsac.Vec, angle?: number, scale?: number, axis?: corsac.Vec)
function Pose:place(x, y, z, angle, scale, axis) end

---Where a node or joint is now.
---@param node corsac.Node
---@return number x, number y, number z
function Pose:position(node) end

---How a node or joint is turned now, as `draw:rotate` takes it.
---@param node corsac.Node
---@return number angle, number x, number y, number z
---@cpp results angle axis.x axis.y axis.z
function Pose:rotation(node) end

---From the coordinates of a node or joint to those of the pose's points. It holds floats, unlike `position`.
---@param node corsac.Node
---@return corsac.Mat4
function Pose:matrix(node) end

---A box that holds the model in this pose. It may be larger than needed.
---@return corsac.Bounds
function Pose:bounds() end

---As for a model, where their nodes are now, but for hidden ones. It includes the lights of what is attached.
---@param options? corsac.ModelLightOptions
---@return corsac.ModelLight[]
function Pose:lights(options) end

---As for a model, where their nodes are now.
---@return corsac.ModelCamera[]
function Pose:cameras() end

---As `model:triangles`, but in this pose and without its hidden nodes.
---@param node? corsac.Node
---@return corsac.Triangles
---@cpp calls script::poseTriangles <script/adapters/models.hpp>
function Pose:triangles(node) end

---As `model:raycast`, but in this pose and without its hidden nodes.
---@param origin corsac.Vec
---@param direction corsac.Vec
---@param distance? number no limit by default
---@return corsac.ModelHit?
function Pose:raycast(origin, direction, distance) end

---The model that it poses.
---@return corsac.Model
function Pose:model()
  check.object(self, "_pose", "pose:model", "self")
  return self._owner
end

return Pose
