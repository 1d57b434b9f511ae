-- The native calls of love.physics. src/compat/love/physics/engine.hpp describes them.

---@alias love.physics.WorldValue "gravity"|"sleeping-allowed"|"body-count"|"joint-count"|"contact-count"|"origin"
---|"listening"

---@alias love.physics.Listing "bodies"|"joints"|"contacts"|"body-fixtures"|"body-joints"|"body-contacts"

---@alias love.physics.ContactValue "positions"|"normal"|"friction"|"restitution"|"enabled"|"touching"|"tangent-speed"
---|"children"
---|"usual-friction"
---|"usual-restitution"

---@alias love.physics.BodyValue "position"|"angle"|"linear-velocity"|"angular-velocity"|"world-center"|"local-center"
---|"mass"
---|"inertia"
---|"angular-damping"
---|"linear-damping"
---|"gravity-scale"
---|"type"
---|"bullet"
---|"active"
---|"awake"
---|"sleeping-allowed"
---|"fixed-rotation"
---|"world-point"
---|"world-vector"
---|"local-point"
---|"local-vector"
---|"linear-velocity-from-world-point"
---|"linear-velocity-from-local-point"

---@alias love.physics.Push "force"|"impulse"|"force-at"|"impulse-at"|"torque"|"angular-impulse"

---@alias love.physics.ShapeKind "circle"|"rectangle"|"polygon"|"edge"|"chain"|"loop"

---@alias love.physics.ShapeValue "radius"|"point"|"child-count"|"previous-vertex"|"next-vertex"|"convex"|"mass"

---@alias love.physics.FixtureValue "friction"|"restitution"|"density"|"sensor"|"filter"|"mass"|"bounds"

---@alias love.physics.JointKind "distance"|"mouse"|"revolute"|"prismatic"|"pulley"|"gear"|"friction"|"weld"|"wheel"
---|"rope"
---|"motor"

---@alias love.physics.JointValue "anchors"|"reaction-force"|"reaction-torque"|"length"|"max-length"|"frequency"
---|"damping-ratio"
---|"max-force"
---|"max-torque"
---|"ratio"
---|"linear-offset"
---|"angular-offset"
---|"correction-factor"
---|"target"
---|"position"
---|"speed"
---|"motor-enabled"
---|"motor-speed"
---|"max-motor"
---|"motor"
---|"limits-enabled"
---|"limits"
---|"axis"
---|"reference-angle"
---|"ground-anchors"
---|"length-a"
---|"length-b"

---@class love.physics.NativeWorld
---@cpp class love::physics::World <love/physics/engine.hpp>
local NativeWorld = { _kind = "world" }
NativeWorld.__index = NativeWorld

---@param gravityX number
---@param gravityY number
---@param sleeps boolean
---@return love.physics.NativeWorld
function NativeWorld.new(gravityX, gravityY, sleeps) end

---@return number
function NativeWorld:address() end

function NativeWorld:release() end

---@class love.physics.NativeShape
---@cpp class love::physics::Shape <love/physics/engine.hpp>
local NativeShape = { _kind = "shape" }
NativeShape.__index = NativeShape

---@param kind love.physics.ShapeKind
---@param numbers number[]
---@return love.physics.NativeShape
function NativeShape.new(kind, numbers) end

---@param shape number
---@param child integer
---@return love.physics.NativeShape
---@cpp = love::physics::Shape::copy(shape, child)
function NativeShape.copy(shape, child) end

---@return number
function NativeShape:address() end

---@class love.physics.engine
---@cpp namespace love::physics <love/physics/engine.hpp>
local engine = { World = NativeWorld, Shape = NativeShape }

---@param length number
function engine.setMeter(length) end

---@return number
function engine.meter() end

---@return number
function engine.listed() end

---@param world number
---@param which love.physics.WorldValue
---@return number a, number b
function engine.worldValue(world, which) end

---@param world number
---@param which love.physics.WorldValue
---@param a number
---@param b number
function engine.setWorldValue(world, which, a, b) end

---@param world number
---@param body number
---@param which love.physics.Listing
---@return integer
function engine.list(world, body, which) end

---@param world number
---@param left number
---@param top number
---@param right number
---@param bottom number
---@return integer
function engine.queryBox(world, left, top, right, bottom) end

---@param world number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param clips boolean
---@return integer
function engine.castRay(world, x1, y1, x2, y2, clips) end

---@param world number
---@param slot integer
---@return number
function engine.contactSerial(world, slot) end

---@param world number
---@param slot integer
---@param which love.physics.ContactValue
---@return number a, number b, number c, number d, number e
function engine.contactValue(world, slot, which) end

---@param world number
---@param slot integer
---@param which love.physics.ContactValue
---@param value number
function engine.setContactValue(world, slot, which, value) end

---@param world number
---@param id integer
---@param x number
---@param y number
---@param type integer
---@return number
function engine.newBody(world, id, x, y, type) end

---@param body number
function engine.destroyBody(body) end

---@param body number
---@param which love.physics.BodyValue
---@param x number
---@param y number
---@return number a, number b
function engine.bodyValue(body, which, x, y) end

---@param body number
---@param which love.physics.BodyValue
---@param a number
---@param b number
function engine.setBodyValue(body, which, a, b) end

---@param body number
---@param x number
---@param y number
---@param mass number
---@param inertia number
function engine.setMassData(body, x, y, mass, inertia) end

---@param body number
function engine.resetMassData(body) end

---@param body number
---@param other number
---@return boolean
function engine.areTouching(body, other) end

---@param body number
---@param kind love.physics.Push
---@param x number
---@param y number
---@param atX number
---@param atY number
---@param wakes boolean
function engine.push(body, kind, x, y, atX, atY, wakes) end

---@param shape number
---@param which love.physics.ShapeValue
---@param density number
---@return number a, number b, number c, number d, number e
function engine.shapeValue(shape, which, density) end

---@param shape number
---@param which love.physics.ShapeValue
---@param a number
---@param b number
function engine.setShapeValue(shape, which, a, b) end

---@param shape number
---@return integer
function engine.listPoints(shape) end

---@param shape number
---@param body number
---@param x number
---@param y number
---@param angle number
---@param pointX number
---@param pointY number
---@return boolean
function engine.containsPoint(shape, body, x, y, angle, pointX, pointY) end

---@param shape number
---@param body number
---@param x number
---@param y number
---@param angle number
---@param child integer
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param maxFraction number
---@return number a, number b, number c, number d, number e
function engine.castAtShape(shape, body, x, y, angle, child, x1, y1, x2, y2, maxFraction) end

---@param shape number
---@param x number
---@param y number
---@param angle number
---@param child integer
---@return number a, number b, number c, number d, number e
function engine.boundsOfShape(shape, x, y, angle, child) end

---@param body number
---@param shape number
---@param id integer
---@param density number
---@return number
function engine.newFixture(body, shape, id, density) end

---@param fixture number
function engine.destroyFixture(fixture) end

---@param fixture number
---@return number
function engine.shapeOf(fixture) end

---@param fixture number
---@param which love.physics.FixtureValue
---@param child integer
---@return number a, number b, number c, number d, number e
function engine.fixtureValue(fixture, which, child) end

---@param fixture number
---@param which love.physics.FixtureValue
---@param a number
---@param b number
---@param c number
function engine.setFixtureValue(fixture, which, a, b, c) end

---@param fixture number
---@param other number
---@return number a, number b, number c, number d, number e
function engine.distanceBetween(fixture, other) end

---@param world number
---@param id integer
---@param kind love.physics.JointKind
---@param first number
---@param second number
---@param collides boolean
---@param numbers number[]
---@return number
function engine.newJoint(world, id, kind, first, second, collides, numbers) end

---@param joint number
function engine.destroyJoint(joint) end

---@param joint number
---@param which love.physics.JointValue
---@param rate number
---@return number a, number b, number c, number d, number e
function engine.jointValue(joint, which, rate) end

---@param joint number
---@param which love.physics.JointValue
---@param a number
---@param b number
function engine.setJointValue(joint, which, a, b) end

return engine
