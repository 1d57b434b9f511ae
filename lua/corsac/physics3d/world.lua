-- A world: making things in it, stepping it, asking about it and drawing it.

local ffi = require("ffi")
local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---Which bodies a call is about.
---@class corsac.physics3d.Filter
---@field layers? string|string[] only these
---@field ignores? string|string[] not these layers
---@field except? corsac.physics3d.Body|corsac.physics3d.Body[]
---@field type? corsac.physics3d.BodyType
---@field sensors? boolean a query finds sensors too

---@class corsac.physics3d.TerrainOptions
---@field friction? number 0.5 by default
---@field bounce? number
---@field layer? string
---@field ignores? string|string[]
---@field waterDrag? number the damping of a body that is all under water; 2 by default

---@class corsac.physics3d.HitDetails
---@field x number
---@field y number
---@field z number
---@field nx number the normal, out of the body
---@field ny number
---@field nz number
---@field fraction number of the way
---@field distance number
---@field shape integer its number in the body

---@class corsac.physics3d.internal.HitRow: corsac.physics3d.HitDetails
---@field body integer

---@class corsac.physics3d.Hit: corsac.physics3d.HitDetails
---@field body corsac.physics3d.Body

---@class corsac.physics3d.ContactDetails
---@field phase "begin"|"end"
---@field shapeA integer its number in `a`
---@field shapeB integer
---@field sensor boolean
---@field x number
---@field y number
---@field z number
---@field nx number the normal, from `a` to `b`
---@field ny number
---@field nz number
---@field impulse number that pushed them apart in that step
---@field speed number at which they were closing

---@class corsac.physics3d.internal.ContactRow: corsac.physics3d.ContactDetails
---@field a integer
---@field b integer

---Two shapes began to touch, or parted. If one is a sensor or a character, it is `a`.
---@class corsac.physics3d.Contact: corsac.physics3d.ContactDetails
---@field a corsac.physics3d.Body
---@field b corsac.physics3d.Body

---It keeps its bodies and joints until they are destroyed.
---@class corsac.physics3d.World
---@field _objects table<integer, any>
---@field package _placed? any
---@field package _room integer
---@cpp class physics3d::World <corsac/physics3d/world.hpp>
---@cpp key _world3d
---@cpp bytes 256 << 10
---@cpp include <script/adapters/physics3d.hpp>
local World = { _kind = "world" }
World.__index = World

---@return integer
function World:_takeForgotten() end

---Makes a body.
---@param options? corsac.physics3d.BodyOptions
---@return corsac.physics3d.Body
function World:body(options)
  return (physics.keep(self, native.forward(self, options)))
end

---Makes a character.
---@param options? corsac.physics3d.CharacterOptions
---@return corsac.physics3d.Character
function World:character(options)
  return (physics.keep(self, native.forward(self, options)))
end

---Makes a joint.
---@param options corsac.physics3d.JointOptions
---@return corsac.physics3d.Joint
function World:joint(options)
  return (physics.keep(self, native.forward(self, options)))
end

---Puts wheels under a body.
---@param options corsac.physics3d.VehicleOptions
---@return corsac.physics3d.Vehicle
function World:vehicle(options)
  return (physics.keep(self, native.forward(self, options)))
end

---Makes a static body that is the whole terrain, with its solid objects and its water. It follows the terrain's edits.
---@param terrain corsac.Terrain
---@param options? corsac.physics3d.TerrainOptions
---@return corsac.physics3d.Body
function World:terrain(terrain, options)
  return (physics.keep(self, native.forward(self, terrain, options)))
end

---Adds `dt` to the time owed, and takes the whole fixed steps that this makes.
---@param dt number seconds
---@return integer steps
function World:step(dt)
  local steps = native.forward(self, dt)
  physics.sweep(self)
  return steps
end

---The seconds that have been simulated.
---@return number
function World:time() end

---Where between their last two steps bodies are drawn, from 0 to 1.
---@return number
function World:interpolation() end

---@return corsac.physics3d.internal.ContactRow[]
---@cpp calls physics3d::lua::contacts <script/adapters/physics3d.hpp>
function World:_contacts() end

---What began or ceased to touch in the last call of `step`, in order. It is safe to destroy things while reading it.
---@return corsac.physics3d.Contact[]
function World:contacts()
  return (physics.inFields(self, physics.inFields(self, World._contacts(self), "a"), "b"))
end

---@return integer[]
---@cpp = physics3d::lua::idsOf(self.brokenJoints())
function World:_brokenJoints() end

---The joints that broke in the last call of `step`.
---@return corsac.physics3d.Joint[]
function World:brokenJoints()
  return (physics.objects(self, World._brokenJoints(self)))
end

---In units a second squared.
---@return number x, number y, number z
function World:gravity() end

---Changes the gravity, and wakes every body.
---@param x number
---@param y number
---@param z number
---@overload fun(self, gravity: corsac.Vec)
---@cpp = self.setGravity({x, y, z})
function World:setGravity(x, y, z) end

---Lets bodies at rest fall asleep, or keeps them all awake.
---@param sleep boolean
function World:setSleep(sleep) end

---Whether the shapes of those layers collide.
---@param layerA string
---@param layerB string
---@return boolean
function World:collides(layerA, layerB) end

---Has the shapes of those layers collide, or pass through each other.
---@param layerA string
---@param layerB string
---@param collides boolean
function World:setCollides(layerA, layerB, collides) end

---@param filter? corsac.physics3d.Filter
---@return integer[]
---@cpp calls physics3d::lua::bodies <script/adapters/physics3d.hpp>
function World:_bodies(filter) end

---Its bodies in order of creation, with sensors and disabled ones.
---@param filter? corsac.physics3d.Filter
---@return corsac.physics3d.Body[]
function World:bodies(filter)
  return (physics.objects(self, World._bodies(self, filter)))
end

---How many it has.
---@return integer
function World:bodyCount() end

---@return integer[]
---@cpp = physics3d::lua::idsOf(self.joints())
function World:_joints() end

---Its joints in order of creation.
---@return corsac.physics3d.Joint[]
function World:joints()
  return (physics.objects(self, World._joints(self)))
end

local function found(world, id, x, y, z, nx, ny, nz, amount, shape)
  if id == 0 then
    return nil, nil, nil, nil, nil, nil, nil, nil, nil
  end
  return world._objects[id], x, y, z, nx, ny, nz, amount, shape
end

---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param filter? corsac.physics3d.Filter
---@return integer body, number x, number y, number z, number nx, number ny, number nz, number fraction
---@return integer shape
---@cpp calls physics3d::lua::raycast <script/adapters/physics3d.hpp>
function World:_raycast(x1, y1, z1, x2, y2, z2, filter) end

---The first hit of a ray from one point to another. It does not hit a convex shape that it starts inside.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param filter? corsac.physics3d.Filter
---@return corsac.physics3d.Body? body nil for a miss, as the rest are
---@return number? x, number? y, number? z, number? nx, number? ny, number? nz, number? fraction, integer? shape
---@overload fun(self, from: corsac.Vec, to: corsac.Vec, filter?: corsac.physics3d.Filter)
function World:raycast(x1, y1, z1, x2, y2, z2, filter)
  return found(self, World._raycast(self, x1, y1, z1, x2, y2, z2, filter))
end

---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param filter? corsac.physics3d.Filter
---@return corsac.physics3d.internal.HitRow[]
---@cpp calls physics3d::lua::raycastAll <script/adapters/physics3d.hpp>
function World:_raycastAll(x1, y1, z1, x2, y2, z2, filter) end

---The first hit on each shape, nearest first.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param filter? corsac.physics3d.Filter
---@return corsac.physics3d.Hit[]
---@overload fun(self, from: corsac.Vec, to: corsac.Vec, filter?: corsac.physics3d.Filter)
function World:raycastAll(x1, y1, z1, x2, y2, z2, filter)
  return (physics.inFields(self, World._raycastAll(self, x1, y1, z1, x2, y2, z2, filter), "body"))
end

---@param shape corsac.physics3d.Form
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param filter? corsac.physics3d.Filter
---@return integer body, number x, number y, number z, number nx, number ny, number nz, number fraction
---@return integer shape
---@cpp calls physics3d::lua::shapecast <script/adapters/physics3d.hpp>
function World:_shapecast(shape, x1, y1, z1, x2, y2, z2, filter) end

---What a shape first meets as it slides. What it overlaps at the start is a hit at 0, unless it is moving out.
---@param shape corsac.physics3d.Form
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param filter? corsac.physics3d.Filter
---@return corsac.physics3d.Body? body nil for a miss, as the rest are
---@return number? x, number? y, number? z, number? nx, number? ny, number? nz, number? fraction, integer? shape
---@overload fun(self, shape: corsac.physics3d.Form, from: corsac.Vec, to: corsac.Vec, filter?: corsac.physics3d.Filter)
function World:shapecast(shape, x1, y1, z1, x2, y2, z2, filter)
  return found(self, World._shapecast(self, shape, x1, y1, z1, x2, y2, z2, filter))
end

---@param shape corsac.physics3d.Form
---@param x number
---@param y number
---@param z number
---@param filter? corsac.physics3d.Filter
---@return integer[]
---@cpp calls physics3d::lua::overlap <script/adapters/physics3d.hpp>
function World:_overlap(shape, x, y, z, filter) end

---The bodies that a shape at that place overlaps, in order of creation.
---@param shape corsac.physics3d.Form
---@param x number
---@param y number
---@param z number
---@param filter? corsac.physics3d.Filter
---@return corsac.physics3d.Body[]
---@overload fun(self, shape: corsac.physics3d.Form, position: corsac.Vec, filter?: corsac.physics3d.Filter)
function World:overlap(shape, x, y, z, filter)
  return (physics.objects(self, World._overlap(self, shape, x, y, z, filter)))
end

---@param x number
---@param y number
---@param z number
---@param filter? corsac.physics3d.Filter
---@return integer[]
---@cpp calls physics3d::lua::overlapPoint <script/adapters/physics3d.hpp>
function World:_overlapPoint(x, y, z, filter) end

---The bodies that a point is inside, in order of creation.
---@param x number
---@param y number
---@param z number
---@param filter? corsac.physics3d.Filter
---@return corsac.physics3d.Body[]
---@overload fun(self, point: corsac.Vec, filter?: corsac.physics3d.Filter)
function World:overlapPoint(x, y, z, filter)
  return (physics.objects(self, World._overlapPoint(self, x, y, z, filter)))
end

---@param x number
---@param y number
---@param z number
---@param maxDistance number
---@param filter? corsac.physics3d.Filter
---@return integer body, number x, number y, number z, number nx, number ny, number nz, number distance
---@return integer shape
---@cpp calls physics3d::lua::nearest <script/adapters/physics3d.hpp>
function World:_nearest(x, y, z, maxDistance, filter) end

---The nearest point of any shape within a distance. Inside a shape, that is the point itself.
---@param x number
---@param y number
---@param z number
---@param maxDistance number
---@param filter? corsac.physics3d.Filter
---@return corsac.physics3d.Body? body nil for a miss, as the rest are
---@return number? x, number? y, number? z, number? nx, number? ny, number? nz, number? distance, integer? shape
---@overload fun(self, point: corsac.Vec, maxDistance: number, filter?: corsac.physics3d.Filter)
function World:nearest(x, y, z, maxDistance, filter)
  return found(self, World._nearest(self, x, y, z, maxDistance, filter))
end

---Outlines every shape, joint, wheel and contact, for debugging.
---@param draw corsac.Draw
function World:draw(draw) end

---Draws something at each body that is not static, or at each of the filter's `type`.
---@param draw corsac.Draw
---@param thing corsac.Mesh|corsac.Model
---@param filter? corsac.physics3d.Filter
---@cpp calls physics3d::lua::drawBodies <script/adapters/physics3d.hpp>
function World:drawBodies(draw, thing, filter) end

---@param array string|ffi.cdata*
---@param filter? corsac.physics3d.Filter
---@return integer count, number x, number y, number z
---@cpp calls physics3d::lua::place <script/adapters/physics3d.hpp>
---@cpp results count origin.x origin.y origin.z
---@cpp size array = ffi.sizeof(array)
---@cpp name "world:instances"
function World:_place(array, filter) end

---The placements of those same bodies, as in `draw:instances(mesh, world:instances(filter))`. The array is the world's,
---and the next call writes over it.
---@param filter? corsac.physics3d.Filter
---@return table<integer, corsac.Instance> instances
---@return integer count
---@return number x, number y, number z what their positions are relative to
function World:instances(filter)
  local count = World.bodyCount(self)
  if not self._placed or self._room < count then
    native.declare("math", "draw")
    self._placed, self._room = ffi.new("corsac_instance[?]", 2 * count + 1), 2 * count + 1
  end
  return self._placed, World._place(self, self._placed, filter)
end

---Destroys everything in it now, and not when it is collected. Any later use is an error.
function World:release()
  native.forward(self)
  self._objects, self._placed = {}, nil
end

return World
