-- A joint between two bodies, or between a body and the world.

local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---@alias corsac.physics2d.JointType "hinge"|"slider"|"fixed"|"spring"|"distance"|"rope"|"wheel"
---|"pulley"
---|"gear"
---|"mouse"
---|"motor"
---|"friction"

---@class corsac.physics2d.Motor
---@field speed number
---@field force? number the most force or torque that it may use; a great deal by default

---Points are in the world. An option that the type has no use for is an error.
---@class corsac.physics2d.JointOptions
---@field type corsac.physics2d.JointType
---@field a? corsac.physics2d.Body every type but a gear needs it
---@field b? corsac.physics2d.Body the world itself by default
---@field anchor? corsac.Vec2Like on `a`; its position by default
---@field anchorB? corsac.Vec2Like on `b`; by default its position for a joint with a length, and otherwise `anchor`
---@field axis? corsac.Vec2Like of a slider, {1, 0} by default, or of a wheel's suspension, {0, 1}
---@field angle? number of `a` less that of `b` where the joint's own angle is 0; by default, as it is now
---@field limits? number[] the lowest and the highest `position`
---@field motor? corsac.physics2d.Motor
---@field frequency? number of its spring, in hertz
---@field damping? number 0 swings for ever, and 1 just stops without swinging
---@field length? number by default, the distance between the anchors
---@field ratio? number of a pulley or a gear; 1 by default
---@field pulleys? corsac.Points the two points that a pulley's rope runs over, first that of `a`
---@field joints? corsac.physics2d.Joint[] the two hinges or sliders that a gear couples
---@field maxForce? number of a mouse, motor or friction joint
---@field maxTorque? number of a motor or friction joint
---@field correction? number the share of its error that a motor joint removes in a step; 0.3 by default
---@field collide? boolean whether its bodies collide; by default, only those of a pulley or a friction joint do
---@field breakForce? number it breaks in a step in which it bears more
---@field breakTorque? number likewise
---@cpp count limits=2

---Its angles, travel and speeds are those of its body `a` relative to `b`.
---@class corsac.physics2d.Joint
---@field package _owner any
---@cpp class physics2d::Joint <corsac/physics2d.hpp>
---@cpp key _joint2d
local Joint = { _kind = "joint" }
Joint.__index = Joint

---A number that no other body or joint of its world ever has.
---@return integer
function Joint:id() end

---Its option `type`.
---@return corsac.physics2d.JointType
function Joint:type() end

---@return integer first, integer second
---@cpp = std::pair(self.a().id(), self.b() ? self.b()->id() : 0)
function Joint:_bodies() end

---The bodies that it joins. `b` is nil if that is the world.
---@return corsac.physics2d.Body a, corsac.physics2d.Body? b
function Joint:bodies()
  local a, b = Joint._bodies(self)
  return self._owner._objects[a], self._owner._objects[b]
end

---Where in the world it holds each.
---@return number ax, number ay, number bx, number by
---@cpp results a.x a.y b.x b.y
function Joint:anchors() end

---The angle of a hinge or a fixed joint, the travel of a slider or a wheel, the length of a pulley's rope on the side
---of `a`, or else the distance between the anchors.
---@return number
function Joint:position() end

---The rate at which that changes. For a wheel, it is how fast the wheel turns.
---@return number
function Joint:speed() end

---The size of the force that held it together in its last step.
---@return number
function Joint:force() end

---Likewise for the torque.
---@return number
function Joint:torque() end

---That force, as it acted on `a`.
---@return number x, number y
function Joint:reactionForce() end

---That torque, with its sign.
---@return number
function Joint:reactionTorque() end

---The force or torque that its motor used in that step.
---@return number
function Joint:motorForce() end

---Drives a hinge, a slider or a wheel. A speed of 0 makes a brake.
---@param speed number
---@param force? number the most force or torque; by default, what it was
function Joint:setMotor(speed, force) end

---Lets it move freely.
function Joint:clearMotor() end

---Keeps its `position` in that range.
---@param low number
---@param high number
function Joint:setLimits(low, high) end

---Takes its limits away.
function Joint:clearLimits() end

---A frequency of 0 makes a fixed or distance joint rigid, and takes the spring of any other away.
---@param frequency number
---@param damping? number by default, what it was
function Joint:setSpring(frequency, damping) end

---Changes the length of a spring, a distance joint or a rope.
---@param length number
function Joint:setLength(length) end

---Changes a gear's ratio, from where its bodies are now.
---@param ratio number
function Joint:setRatio(ratio) end

---Sets where a mouse joint pulls to, or where in `b` a motor joint holds `a`.
---@param x number
---@param y number
---@param angle? number for a motor joint
---@overload fun(self, target: corsac.Vec2Like, angle?: number)
---@cpp = self.setTarget({x, y}, angle)
function Joint:setTarget(x, y, angle) end

---Changes the strength of a mouse, motor or friction joint.
---@param force number
---@param torque? number
function Joint:setMaxForce(force, torque) end

---Sets what breaks it. What is left out never does.
---@param force? number
---@param torque? number
function Joint:setBreak(force, torque) end

---Takes it out of its world, with any gears that use it. A second call does nothing.
function Joint:destroy()
  native.forward(self)
  physics.sweep(self._owner)
end

---True once it has broken, too.
---@return boolean
function Joint:isDestroyed() end

return Joint
