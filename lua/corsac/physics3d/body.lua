-- A rigid body.

local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---@alias corsac.physics3d.BodyType "static"|"kinematic"|"dynamic"

---A shape has exactly one of the first six. Sizes are full sizes.
---@class corsac.physics3d.Form
---@field box? number|corsac.Vec its width, height and depth
---@field sphere? number its radius
---@field capsule? number[] its radius, and its height with both ends
---@field cylinder? number[] its radius and its height
---@field hull? corsac.Mesh|corsac.Model|corsac.voxel.Model|corsac.Vec[] the convex shape around these
---@field mesh? corsac.Mesh|corsac.Model|corsac.Pose|corsac.voxel.Model|corsac.Triangles a shape of any form
---@field scale? number|corsac.Vec of a hull or a mesh
---@field offset? corsac.Vec in the body
---@field angle? number about `axis`
---@field axis? corsac.Vec 0, 1, 0 by default
---@field quaternion? number[] x, y, z, w of length 1, which follows `angle`
---@cpp count capsule=2 cylinder=2 quaternion=4
---@cpp wanted capsule cylinder "its radius and its height, such as { 0.5, 2 }"

---In `shapes`, what is left out of these is the body's.
---@class corsac.physics3d.ShapeOptions: corsac.physics3d.Form
---@field density? number mass in a cubic unit; 1 by default
---@field friction? number 0.5 by default; two shapes use the square root of the product of theirs
---@field bounce? number from 0 to 1; two shapes use the larger
---@field sensor? boolean it reports what overlaps it, and stops nothing
---@field oneWay? boolean it is solid only from above
---@field layer? string "default" by default
---@field ignores? string|string[] layers that it passes through

---A body may have one shape of its own, and any number more in `shapes`. Its `angle` and `quaternion` turn all of it.
---@class corsac.physics3d.BodyOptions: corsac.physics3d.ShapeOptions
---@field type? corsac.physics3d.BodyType "dynamic" by default
---@field position? corsac.Vec
---@field velocity? corsac.Vec
---@field angularVelocity? corsac.Vec
---@field shapes? corsac.physics3d.ShapeOptions[]
---@field mass? number in place of what the densities give
---@field damping? number the rate at which its speed dies away, in each second
---@field angularDamping? number likewise for its spin
---@field gravityScale? number 1 by default
---@field buoyancy? number the lift of a terrain's water on all of it, in multiples of its weight; 2 by default
---@field fixedRotation? boolean nothing turns it
---@field continuous? boolean it cannot pass through dynamic bodies either, however fast it is
---@field sleep? boolean false keeps it awake
---@field awake? boolean false starts it asleep
---@field enabled? boolean false starts it disabled

---A body is always this same table, and its world keeps it until it is destroyed. A game may put its own fields in it.
---@class corsac.physics3d.Body
---@field _owner corsac.physics3d.World
---@cpp class physics3d::Body <corsac/physics3d/body.hpp>
---@cpp key _body3d
---@cpp include <script/adapters/physics3d.hpp>
local Body = { _kind = "body" }
Body.__index = Body

---A number that nothing else in its world ever has.
---@return integer
function Body:id() end

---Where its origin is.
---@return number x, number y, number z
function Body:position() end

---Puts it there at once, whatever is in the way.
---@param x number
---@param y number
---@param z number
---@overload fun(self, position: corsac.Vec)
---@cpp = self.setPosition({x, y, z})
function Body:setPosition(x, y, z) end

---How it is turned, as a quaternion.
---@return number x, number y, number z, number w
function Body:quaternion() end

---Turns it at once, to a quaternion of length 1. An angle and an axis go to `setAngle`. A character stays upright.
---@param x number
---@param y number
---@param z number
---@param w number
---@cpp = self.setQuaternion({x, y, z, w})
function Body:setQuaternion(x, y, z, w) end

---Turns it at once, to an angle about an axis.
---@param angle number
---@param x? number with y and z, the axis; 0, 1, 0 by default
---@param y? number
---@param z? number
---@overload fun(self, angle: number, axis: corsac.Vec)
---@cpp = self.setAngle(angle, {x.value_or(0), y.value_or(x || z ? 0 : 1), z.value_or(0)})
function Body:setAngle(angle, x, y, z) end

---Has a kinematic body travel there during the next call of `step`, carrying what stands on it.
---@param x number
---@param y number
---@param z number
---@overload fun(self, position: corsac.Vec)
---@cpp = self.moveTo({x, y, z})
function Body:moveTo(x, y, z) end

---Likewise has it turn, by the shorter way.
---@param angle number
---@param x? number with y and z, the axis; 0, 1, 0 by default
---@param y? number
---@param z? number
---@overload fun(self, angle: number, axis: corsac.Vec)
---@cpp = self.turnTo(angle, {x.value_or(0), y.value_or(x || z ? 0 : 1), z.value_or(0)})
function Body:turnTo(angle, x, y, z) end

---Where a point of the body is in the world.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
---@overload fun(self, point: corsac.Vec): number, number, number
---@cpp = self.toWorld({x, y, z})
function Body:toWorld(x, y, z) end

---Where a point of the world is in the body.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
---@overload fun(self, point: corsac.Vec): number, number, number
---@cpp = self.toLocal({x, y, z})
function Body:toLocal(x, y, z) end

---A box along the axes that holds its shapes.
---@return number minX, number minY, number minZ, number maxX, number maxY, number maxZ
---@cpp results min.x min.y min.z max.x max.y max.z
function Body:bounds() end

---That of its centre of mass.
---@return number x, number y, number z
function Body:velocity() end

---Sets it. For a character these are the speeds of walking and of falling.
---@param x number
---@param y number
---@param z number
---@overload fun(self, velocity: corsac.Vec)
---@cpp = self.setVelocity({x, y, z})
function Body:setVelocity(x, y, z) end

---The axis that it turns about, times its speed in radians a second.
---@return number x, number y, number z
function Body:angularVelocity() end

---Sets that.
---@param x number
---@param y number
---@param z number
---@overload fun(self, velocity: corsac.Vec)
---@cpp = self.setAngularVelocity({x, y, z})
function Body:setAngularVelocity(x, y, z) end

---The velocity of the part of it that is at a point of the world.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
---@overload fun(self, point: corsac.Vec): number, number, number
---@cpp = self.velocityAt({x, y, z})
function Body:velocityAt(x, y, z) end

---Pushes its centre of mass for the next call of `step`.
---@param x number
---@param y number
---@param z number
---@overload fun(self, force: corsac.Vec)
---@cpp = self.applyForce({x, y, z})
function Body:applyForce(x, y, z) end

---Likewise at a point of the world.
---@param x number
---@param y number
---@param z number
---@param pointX number
---@param pointY number
---@param pointZ number
---@overload fun(self, force: corsac.Vec, point: corsac.Vec)
---@cpp = self.applyForceAt({x, y, z}, {pointX, pointY, pointZ})
function Body:applyForceAt(x, y, z, pointX, pointY, pointZ) end

---Twists it for the next call of `step`.
---@param x number
---@param y number
---@param z number
---@overload fun(self, torque: corsac.Vec)
---@cpp = self.applyTorque({x, y, z})
function Body:applyTorque(x, y, z) end

---Changes its velocity at once, by the impulse over its mass.
---@param x number
---@param y number
---@param z number
---@overload fun(self, impulse: corsac.Vec)
---@cpp = self.applyImpulse({x, y, z})
function Body:applyImpulse(x, y, z) end

---Likewise at a point of the world, which spins it too.
---@param x number
---@param y number
---@param z number
---@param pointX number
---@param pointY number
---@param pointZ number
---@overload fun(self, impulse: corsac.Vec, point: corsac.Vec)
---@cpp = self.applyImpulseAt({x, y, z}, {pointX, pointY, pointZ})
function Body:applyImpulseAt(x, y, z, pointX, pointY, pointZ) end

---Changes its spin at once.
---@param x number
---@param y number
---@param z number
---@overload fun(self, impulse: corsac.Vec)
---@cpp = self.applyAngularImpulse({x, y, z})
function Body:applyAngularImpulse(x, y, z) end

---It is 0 unless the body is dynamic or a character.
---@return number
function Body:mass() end

---Keeps the centre of mass, and scales the inertia.
---@param mass number
function Body:setMass(mass) end

---Where that is in the world.
---@return number x, number y, number z
function Body:centerOfMass() end

---What moves it. A character is kinematic.
---@return corsac.physics3d.BodyType
function Body:type() end

---Changes what moves it.
---@param type corsac.physics3d.BodyType
function Body:setType(type) end

---That of its first shape.
---@return string
function Body:layer() end

---Puts all of its shapes on a layer.
---@param layer string
function Body:setLayer(layer) end

---Sets that of all of its shapes.
---@param friction number
function Body:setFriction(friction) end

---Sets that of all of its shapes.
---@param bounce number from 0 to 1
function Body:setBounce(bounce) end

---Sets the rates at which its speed and its spin die away.
---@param linear number
---@param angular? number unchanged by default
function Body:setDamping(linear, angular) end

---Multiplies the world's gravity, for this body.
---@param scale number
function Body:setGravityScale(scale) end

---Stops anything from turning it, or lets it turn.
---@param fixed boolean
function Body:setFixedRotation(fixed) end

---Stops it from passing through dynamic bodies, however fast it is.
---@param continuous boolean
function Body:setContinuous(continuous) end

---Lets it fall asleep when it is at rest, or keeps it awake.
---@param sleep boolean
function Body:setSleep(sleep) end

---Its option `damping`.
---@return number
function Body:damping() end

---Its option `angularDamping`.
---@return number
function Body:angularDamping() end

---Its option `gravityScale`.
---@return number
function Body:gravityScale() end

---Its option `fixedRotation`.
---@return boolean
function Body:hasFixedRotation() end

---Its option `continuous`.
---@return boolean
function Body:isContinuous() end

---Its option `sleep`.
---@return boolean
function Body:maySleep() end

---A body that has come to rest sleeps, and costs nothing, until something disturbs it.
---@return boolean
function Body:isAwake() end

---Wakes it, or stops it and puts it to sleep.
---@param awake boolean
function Body:setAwake(awake) end

---Whether it takes part in its world.
---@return boolean
function Body:isEnabled() end

---A disabled body stays where it is, and nothing collides with it or finds it.
---@param enabled boolean
function Body:setEnabled(enabled) end

---The share of it that is under a terrain's water, from 0 to 1.
---@return number
function Body:submerged() end

---@return integer[]
---@cpp = physics3d::lua::idsOf(self.touching())
function Body:_touching() end

---What it touched in the last step, or for a sensor what was inside it, in order of creation.
---@return corsac.physics3d.Body[]
function Body:touching()
  local ids = Body._touching(self)
  return (physics.objects(self._owner, ids))
end

---Where to draw it, and to point a camera: between its last two steps.
---@return number x, number y, number z
function Body:drawPosition() end

---Likewise.
---@return number x, number y, number z, number w
function Body:drawQuaternion() end

---Draws something there.
---@param draw corsac.Draw
---@param thing? corsac.Mesh|corsac.Pose|corsac.voxel.Model|corsac.Model its own shapes by default
---@param scale? number|corsac.Vec of that thing
---@cpp calls physics3d::lua::drawBody <script/adapters/physics3d.hpp>
function Body:draw(draw, thing, scale) end

---Moves and turns the model matrix there.
---@param draw corsac.Draw
function Body:place(draw) end

---Takes it out of its world, with its joints and wheels. A second call does nothing, and most others are errors.
function Body:destroy()
  native.forward(self)
  physics.sweep(self._owner)
end

---Whether it was destroyed, or its world released.
---@return boolean
function Body:isDestroyed() end

return Body
