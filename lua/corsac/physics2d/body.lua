-- A rigid body.

local ffi = require("ffi")
local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

local Doubles = ffi.typeof("const double*")

---@alias corsac.physics2d.BodyType "static"|"kinematic"|"dynamic"

---A body may have one form of its own, and any number more in `shapes`.
---@class corsac.physics2d.BodyOptions: corsac.physics2d.Form
---@field type? corsac.physics2d.BodyType "dynamic" by default
---@field position? corsac.Vec2Like
---@field angle? number
---@field velocity? corsac.Vec2Like
---@field angularVelocity? number
---@field shapes? corsac.physics2d.ShapeOptions[]
---@field mass? number in kilograms, in place of what the densities give
---@field damping? number the rate at which its speed dies away, in each second
---@field angularDamping? number likewise for its spin
---@field gravityScale? number 1 by default
---@field fixedRotation? boolean nothing turns it
---@field continuous? boolean it cannot pass through dynamic bodies either, however fast it is
---@field sleep? boolean false keeps it awake
---@field awake? boolean false starts it asleep
---@field enabled? boolean false starts it disabled

---A body is always this same table, and its world keeps it until it is destroyed. A game may put its own fields in it.
---@class corsac.physics2d.Body
---@field package _owner corsac.physics2d.World
---@field package _shown any
---@field _parts table<integer, corsac.physics2d.Shape>
---@cpp class physics2d::Body <corsac/physics2d.hpp>
---@cpp key _body2d
---@cpp bytes 1200
local Body = { _kind = "body" }
Body.__index = Body

---@return number
---@cpp = reinterpret_cast<std::uintptr_t>(physics2d::shownPlacement(self))
function Body:_address() end

---Its world calls this once.
function Body:_bind()
  self._shown = ffi.cast(Doubles, Body._address(self))
  return self
end

---Games read every body in every frame, so its x, y and angle come straight from C++'s memory. A NaN there means that
---it was destroyed.
---@param body any
---@return any
local function shownOf(body)
  local shown = type(body) == "table" and body._shown
  return shown and shown[0] == shown[0] and shown
end

---A number that no other body or joint of its world ever has.
---@return integer
function Body:id() end

---Where its origin is.
---@return number x, number y
function Body:position()
  local shown = shownOf(self)
  if shown then
    return shown[0], shown[1]
  end
  local x, y = native.forward(self)
  return x, y
end

---Puts it there at once, whatever is in the way.
---@param x number
---@param y number
---@overload fun(self, position: corsac.Vec2Like)
---@cpp = self.setPosition({x, y})
function Body:setPosition(x, y) end

---How far it has turned, from +X towards +Y. It counts whole turns.
---@return number
function Body:angle()
  local shown = shownOf(self)
  if shown then
    return shown[2]
  end
  return (native.forward(self))
end

---Turns it at once.
---@param angle number
function Body:setAngle(angle) end

---Has a kinematic body travel there during the next steps that `step` takes, carrying what stands on it.
---@param x number
---@param y number
---@param angle? number
---@overload fun(self, position: corsac.Vec2Like, angle?: number)
---@cpp = self.moveTo({x, y}, angle)
function Body:moveTo(x, y, angle) end

---Where a point of the body is in the world.
---@param x number
---@param y number
---@return number x, number y
---@overload fun(self, point: corsac.Vec2Like): number, number
---@cpp = self.toWorld({x, y})
function Body:toWorld(x, y) end

---Where a point of the world is in the body.
---@param x number
---@param y number
---@return number x, number y
---@overload fun(self, point: corsac.Vec2Like): number, number
---@cpp = self.toLocal({x, y})
function Body:toLocal(x, y) end

---The upright box around its shapes.
---@return number minX, number minY, number maxX, number maxY
---@cpp results min.x min.y max.x max.y
function Body:bounds() end

---That of its centre of mass.
---@return number x, number y
function Body:velocity() end

---Changes its velocity, and wakes it.
---@param x number
---@param y number
---@overload fun(self, velocity: corsac.Vec2Like)
---@cpp = self.setVelocity({x, y})
function Body:setVelocity(x, y) end

---In radians a second.
---@return number
function Body:angularVelocity() end

---Changes how fast it turns.
---@param speed number
function Body:setAngularVelocity(speed) end

---The velocity of the part of it that is at a point of the world.
---@param x number
---@param y number
---@return number x, number y
---@overload fun(self, point: corsac.Vec2Like): number, number
---@cpp = self.velocityAt({x, y})
function Body:velocityAt(x, y) end

---Pushes its centre of mass during the next call of `step`.
---@param x number
---@param y number
---@overload fun(self, force: corsac.Vec2Like)
---@cpp = self.applyForce({x, y})
function Body:applyForce(x, y) end

---Likewise, at a point of the world.
---@param x number
---@param y number
---@param atX number
---@param atY number
---@overload fun(self, force: corsac.Vec2Like, point: corsac.Vec2Like)
---@cpp = self.applyForceAt({x, y}, {atX, atY})
function Body:applyForceAt(x, y, atX, atY) end

---Twists it during the next call of `step`.
---@param torque number
function Body:applyTorque(torque) end

---Changes its momentum at once.
---@param x number
---@param y number
---@overload fun(self, impulse: corsac.Vec2Like)
---@cpp = self.applyImpulse({x, y})
function Body:applyImpulse(x, y) end

---Likewise, at a point of the world.
---@param x number
---@param y number
---@param atX number
---@param atY number
---@overload fun(self, impulse: corsac.Vec2Like, point: corsac.Vec2Like)
---@cpp = self.applyImpulseAt({x, y}, {atX, atY})
function Body:applyImpulseAt(x, y, atX, atY) end

---Changes its angular momentum at once.
---@param impulse number
function Body:applyAngularImpulse(impulse) end

---In kilograms. It is 0 unless the body is dynamic or a character.
---@return number
function Body:mass() end

---Keeps the centre of mass, and scales the inertia.
---@param mass number
function Body:setMass(mass) end

---In the world.
---@return number x, number y
function Body:centerOfMass() end

---Its mass, its centre of mass in its own frame, and its inertia about that.
---@return number mass, number x, number y, number inertia
---@cpp results mass center.x center.y inertia
function Body:massData() end

---Sets those, whatever its shapes are.
---@param mass number
---@param x number
---@param y number
---@param inertia number with 0, nothing turns it
---@cpp = self.setMassData({mass, {x, y}, inertia})
function Body:setMassData(mass, x, y, inertia) end

---Returns to the mass that its shapes' densities give.
function Body:resetMass() end

---Its option `type`. A character is kinematic.
---@return corsac.physics2d.BodyType
function Body:type() end

---Makes it static, kinematic or dynamic.
---@param type corsac.physics2d.BodyType
function Body:setType(type) end

---Its option `damping`.
---@return number
function Body:damping() end

---Its option `angularDamping`.
---@return number
function Body:angularDamping() end

---Changes the rates at which its speeds die away.
---@param damping number
---@param angularDamping? number
function Body:setDamping(damping, angularDamping) end

---Its option `gravityScale`.
---@return number
function Body:gravityScale() end

---Changes its share of the world's gravity.
---@param scale number
function Body:setGravityScale(scale) end

---Its option `fixedRotation`.
---@return boolean
function Body:hasFixedRotation() end

---Stops it turning, or lets it.
---@param fixed boolean
function Body:setFixedRotation(fixed) end

---Its option `continuous`.
---@return boolean
function Body:isContinuous() end

---Changes that option.
---@param continuous boolean
function Body:setContinuous(continuous) end

---Its option `sleep`.
---@return boolean
function Body:maySleep() end

---Lets it fall asleep when it is at rest, or keeps it awake.
---@param sleep boolean
function Body:setSleep(sleep) end

---A body that sleeps costs almost nothing, and wakes when it is touched.
---@return boolean
function Body:isAwake() end

---Wakes it, or stops it and puts it to sleep.
---@param awake boolean
function Body:setAwake(awake) end

---Its option `enabled`.
---@return boolean
function Body:isEnabled() end

---A disabled body stays where it is, touches nothing and is in no query.
---@param enabled boolean
function Body:setEnabled(enabled) end

---Changes that of all its shapes.
---@param friction number
function Body:setFriction(friction) end

---Changes that of all its shapes.
---@param bounce number
function Body:setBounce(bounce) end

---Its option `layer`.
---@return string
function Body:layer() end

---Moves all its shapes to that layer.
---@param layer string
function Body:setLayer(layer) end

---@param body corsac.physics2d.Body
---@param shape any
---@return corsac.physics2d.Shape
local function kept(body, shape)
  local parts, number = rawget(body, "_parts") or {}, shape:number()
  body._parts, parts[number], shape._holder = parts, parts[number] or shape, body
  return parts[number]
end

---Gives it another shape, and works out its mass again.
---@param options corsac.physics2d.ShapeOptions
---@return corsac.physics2d.Shape
function Body:addShape(options)
  return (kept(self, native.forward(self, options)))
end

---The shape that contacts and hits give that number for.
---@param number? integer 1 by default
---@return corsac.physics2d.Shape
function Body:shape(number)
  return (kept(self, native.forward(self, number)))
end

---@return integer[]
---@cpp calls physics2d::lua::shapeNumbers <script/adapters/physics2d.hpp>
---@cpp name "body:shapes"
function Body:_shapes() end

---Its shapes, in order of their numbers.
---@return corsac.physics2d.Shape[]
function Body:shapes()
  local shapes = {}
  for i, number in ipairs(Body._shapes(self)) do
    shapes[i] = Body.shape(self, number)
  end
  return shapes
end

---@return integer[]
---@cpp = physics2d::lua::idsOf(self.joints())
function Body:_joints() end

---The joints that hold it.
---@return corsac.physics2d.Joint[]
function Body:joints()
  local ids = Body._joints(self)
  return (physics.objects(self._owner, ids))
end

---@return integer[]
---@cpp = physics2d::lua::idsOf(self.touching())
function Body:_touching() end

---The bodies that it touched in the last step, in order of creation. For a sensor, they are those inside it.
---@return corsac.physics2d.Body[]
function Body:touching()
  local ids = Body._touching(self)
  return (physics.objects(self._owner, ids))
end

---Where to draw it: between its last two steps.
---@return number x, number y
function Body:drawPosition() end

---Likewise.
---@return number
function Body:drawAngle() end

---Draws a sprite there. With no scale, the image is stretched over the box around the body's shapes.
---@param draw corsac.Draw
---@param image corsac.Image
---@param scaleX? number as in `draw:sprite`
---@param scaleY? number `scaleX` by default
function Body:draw(draw, image, scaleX, scaleY) end

---Moves and turns the 2D transform there.
---@param draw corsac.Draw
function Body:place(draw) end

---Takes it out of its world, with its joints. A second call does nothing, and most others are errors.
function Body:destroy()
  native.forward(self)
  physics.sweep(self._owner)
end

---Whether it was destroyed, or its world released.
---@return boolean
function Body:isDestroyed() end

return Body
