-- Wheels under a body.

local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---@class corsac.physics3d.Wheel
---@field position corsac.Vec of its hub in the body, when the vehicle stands on level ground
---@field radius? number 0.35 by default
---@field steers? boolean by default, those in the front half do
---@field drives? boolean true by default
---@cpp noun wheel

---The body's front faces -Z.
---@class corsac.physics3d.VehicleOptions
---@field body corsac.physics3d.Body a dynamic one
---@field wheels corsac.physics3d.Wheel[]
---@field travel? number how far a wheel can rise; 0.2 by default
---@field frequency? number of the suspension; 1.5 hertz by default
---@field damping? number at 1 the suspension does not overshoot; 0.5 by default
---@field grip? number the tyres' friction on ground with the default friction; 1.2 by default
---@field acceleration? number at full throttle; 6 by default
---@field braking? number at full brake; 12 by default
---@field topSpeed? number 30 by default, and half of that in reverse
---@field maxSteer? number 0.6 radians by default

---Wheels with springs and tyres. A game may put its own fields in it.
---@class corsac.physics3d.Vehicle
---@field _owner corsac.physics3d.World
---@cpp class physics3d::Vehicle <corsac/physics3d/vehicle.hpp>
---@cpp key _vehicle
local Vehicle = { _kind = "vehicle" }
Vehicle.__index = Vehicle

---A number that nothing else in its world ever has.
---@return integer
function Vehicle:id() end

---@return integer
---@cpp = self.body().id()
function Vehicle:_body() end

---What the wheels are under.
---@return corsac.physics3d.Body
function Vehicle:body()
  local id = Vehicle._body(self)
  return self._owner._objects[id]
end

---Sets the controls until the next call.
---@param throttle number from -1 in reverse to 1
---@param steer? number from -1 on the left to 1
---@param brake? number from 0 to 1
function Vehicle:drive(throttle, steer, brake) end

---How fast it goes forwards. It is negative in reverse.
---@return number
function Vehicle:speed() end

---How many it has.
---@return integer
function Vehicle:wheelCount() end

---The state of one wheel.
---@param index integer from 1
---@return number x, number y, number z of its hub, as it is drawn
---@return boolean grounded
---@return number compression how far it has risen
---@return number slip the speed at which its tyre skids sideways
---@cpp results position.x position.y position.z
function Vehicle:wheel(index) end

---Moves and turns the model matrix to a wheel, whose axle is X.
---@param draw corsac.Draw
---@param index integer from 1
function Vehicle:placeWheel(draw, index) end

---Draws something at each wheel. On the left it is turned round, so that its +X side faces outwards.
---@param draw corsac.Draw
---@param thing? corsac.Mesh|corsac.Model a plain cylinder by default
---@param scale? number|corsac.Vec of that thing
---@cpp calls physics3d::lua::drawWheels <script/adapters/physics3d.hpp>
function Vehicle:drawWheels(draw, thing, scale) end

---Takes the wheels off, and leaves the body. A second call does nothing, and most others are errors.
function Vehicle:destroy()
  native.forward(self)
  physics.sweep(self._owner)
end

---Whether it or its body was destroyed.
---@return boolean
function Vehicle:isDestroyed() end

return Vehicle
