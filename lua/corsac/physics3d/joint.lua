-- A joint between two bodies, or a body and the world.

local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---@alias corsac.physics3d.JointType "hinge"|"slider"|"ball"|"fixed"|"spring"|"distance"|"rope"

---@class corsac.physics3d.Motor
---@field speed? number 0 by default, which acts as friction
---@field force? number the most force or torque that it uses; as much as it needs by default

---Angles, travel and speeds are those of `a` relative to `b`, and start at 0.
---@class corsac.physics3d.JointOptions
---@field type corsac.physics3d.JointType
---@field a corsac.physics3d.Body
---@field b? corsac.physics3d.Body the world by default
---@field anchor? corsac.Vec a point of the world; the position of `a` by default
---@field anchorB? corsac.Vec the other end; `anchor` by default, or for a spring, distance or rope the position of `b`
---@field axis? corsac.Vec 0, 1, 0 by default
---@field limits? number[] the least and the most angle, travel or length. A ball's are of its twist
---@field swing? number how far a ball's axis may lean
---@field motor? corsac.physics3d.Motor
---@field frequency? number in hertz, of a spring that pulls it back; 2 by default for a spring
---@field damping? number of that spring, which does not overshoot at 1; 0.5 by default
---@field length? number the distance between the anchors by default
---@field collide? boolean the two bodies collide with each other
---@field breakForce? number
---@field breakTorque? number
---@cpp count limits=2

---Its world keeps it until it breaks or is destroyed. A game may put its own fields in it.
---@class corsac.physics3d.Joint
---@field _owner corsac.physics3d.World
---@cpp class physics3d::Joint <corsac/physics3d/joint.hpp>
---@cpp key _joint3d
local Joint = { _kind = "joint" }
Joint.__index = Joint

---A number that nothing else in its world ever has.
---@return integer
function Joint:id() end

---What kind it is.
---@return corsac.physics3d.JointType
function Joint:type() end

---@return integer a, integer b
---@cpp calls physics3d::lua::joined <script/adapters/physics3d.hpp>
---@cpp results [0] [1]
function Joint:_bodies() end

---What it joins.
---@return corsac.physics3d.Body a
---@return corsac.physics3d.Body? b nil for the world
function Joint:bodies()
  local a, b = Joint._bodies(self)
  return self._owner._objects[a], self._owner._objects[b]
end

---Where its two ends are in the world.
---@return number x1, number y1, number z1, number x2, number y2, number z2
---@cpp results a.x a.y a.z b.x b.y b.z
function Joint:anchors() end

---Its angle, travel or length. A hinge counts whole turns.
---@return number
function Joint:position() end

---How fast that changes.
---@return number
function Joint:speed() end

---What it held the bodies with in the last step.
---@return number
function Joint:force() end

---Likewise.
---@return number
function Joint:torque() end

---Drives it at a speed.
---@param speed number
---@param force? number the most force or torque, which is unchanged by default
function Joint:setMotor(speed, force) end

---Lets it move freely.
function Joint:clearMotor() end

---Keeps its position within a range.
---@param low number
---@param high number
function Joint:setLimits(low, high) end

---Takes that range away.
function Joint:clearLimits() end

---Changes the spring that pulls it back.
---@param frequency number in hertz, or 0 for none
---@param damping? number unchanged by default
function Joint:setSpring(frequency, damping) end

---Changes that of a spring, a distance joint or a rope.
---@param length number
function Joint:setLength(length) end

---Moves the end on `b` to a point of the world, as for dragging a body on a spring.
---@param x number
---@param y number
---@param z number
---@overload fun(self, point: corsac.Vec)
---@cpp = self.setTarget({x, y, z})
function Joint:setTarget(x, y, z) end

---Has it break under more than these. What is left out never breaks it.
---@param force? number
---@param torque? number
function Joint:setBreak(force, torque) end

---Takes it out of its world. A second call does nothing, and most others are errors.
function Joint:destroy()
  native.forward(self)
  physics.sweep(self._owner)
end

---Whether it has broken or was destroyed, as it is with either of its bodies.
---@return boolean
function Joint:isDestroyed() end

return Joint
