-- A world: making things in it, stepping it, asking about it and drawing it.

local ffi = require("ffi")
local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---Which bodies a call is about.
---@class corsac.physics2d.Filter
---@field layers? string|string[] only these
---@field ignores? string|string[] not these layers
---@field except? corsac.physics2d.Body|corsac.physics2d.Body[]
---@field type? corsac.physics2d.BodyType
---@field sensors? boolean a query finds sensors too

---It has exactly one of the first four.
---@class corsac.physics2d.QueryShape
---@field box? corsac.Size2
---@field circle? number
---@field capsule? number[]
---@field polygon? corsac.Points
---@field angle? number
---@cpp count capsule=2

---@class corsac.physics2d.internal.Hit
---@field x number
---@field y number
---@field nx number the normal, out of the body
---@field ny number
---@field fraction number of the way
---@field distance number
---@field shape integer its number in the body

---@class corsac.physics2d.internal.HitRow: corsac.physics2d.internal.Hit
---@field body integer

---@class corsac.physics2d.Hit: corsac.physics2d.internal.Hit
---@field body corsac.physics2d.Body

---@class corsac.physics2d.internal.Contact
---@field phase "begin"|"end"
---@field shapeA integer its number in `a`
---@field shapeB integer
---@field sensor boolean
---@field x number this and the rest are 0 in a contact that ends
---@field y number
---@field nx number the normal, from `a` to `b`
---@field ny number
---@field impulse number that pushed them apart in that step
---@field speed number at which they were closing

---@class corsac.physics2d.internal.ContactRow: corsac.physics2d.internal.Contact
---@field a integer
---@field b integer

---Two shapes began to touch, or parted. If one is a sensor or a character, it is `a`.
---@class corsac.physics2d.Contact: corsac.physics2d.internal.Contact
---@field a corsac.physics2d.Body
---@field b corsac.physics2d.Body

---It keeps its bodies and joints until they are destroyed.
---@class corsac.physics2d.World
---@field _objects table<integer, any>
---@field package _placed? any
---@field package _room integer
---@cpp class physics2d::World <corsac/physics2d.hpp>
---@cpp key _world2d
---@cpp bytes 256 << 10
local World = { _kind = "world" }
World.__index = World

---@return integer
---@cpp = physics2d::idsIn(self).takeForgotten()
function World:_takeForgotten() end

---Makes a body.
---@param options? corsac.physics2d.BodyOptions
---@return corsac.physics2d.Body
function World:body(options)
  return (physics.keep(self, native.forward(self, options):_bind()))
end

---Makes a character.
---@param options? corsac.physics2d.CharacterOptions
---@return corsac.physics2d.Character
function World:character(options)
  return (physics.keep(self, native.forward(self, options):_bind()))
end

---Makes a joint.
---@param options corsac.physics2d.JointOptions
---@return corsac.physics2d.Joint
function World:joint(options)
  return (physics.keep(self, native.forward(self, options)))
end

---Adds `dt` to the time owed, and takes the whole fixed steps that this makes.
---@param dt number seconds
---@return integer steps
function World:step(dt)
  local steps = native.forward(self, dt)
  physics.sweep(self)
  return steps
end

---Takes one step of exactly `dt`, apart from that clock.
---@param dt number from 0 to 1
---@param velocityIterations? integer
---@param positionIterations? integer
function World:stepOnce(dt, velocityIterations, positionIterations)
  native.forward(self, dt, velocityIterations, positionIterations)
  physics.sweep(self)
end

---The seconds that have been simulated.
---@return number
function World:time() end

---Where between their last two steps bodies are drawn, from 0 to 1.
---@return number
function World:interpolation() end

---@return corsac.physics2d.internal.ContactRow[]
---@cpp calls physics2d::lua::contacts <script/adapters/physics2d.hpp>
function World:_contacts() end

---What began or ceased to touch in the last call of `step`, in order. It is safe to destroy things while reading it.
---@return corsac.physics2d.Contact[]
function World:contacts()
  return (physics.inFields(self, physics.inFields(self, World._contacts(self), "a"), "b"))
end

---@return integer[]
---@cpp = physics2d::lua::idsOf(self.brokenJoints())
function World:_brokenJoints() end

---The joints that broke in the last call of `step`.
---@return corsac.physics2d.Joint[]
function World:brokenJoints()
  return (physics.objects(self, World._brokenJoints(self)))
end

---In its units a second squared.
---@return number x, number y
function World:gravity() end

---Changes the gravity, and wakes every body.
---@param x number
---@param y number
---@overload fun(self, gravity: corsac.Vec2Like)
---@cpp = self.setGravity({x, y})
function World:setGravity(x, y) end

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

---@param filter? corsac.physics2d.Filter
---@return integer[]
---@cpp calls physics2d::lua::bodies <script/adapters/physics2d.hpp>
function World:_bodies(filter) end

---Its bodies in order of creation, with sensors and disabled ones.
---@param filter? corsac.physics2d.Filter
---@return corsac.physics2d.Body[]
function World:bodies(filter)
  return (physics.objects(self, World._bodies(self, filter)))
end

---How many it has.
---@return integer
function World:bodyCount() end

---@return integer[]
---@cpp = physics2d::lua::idsOf(self.joints())
function World:_joints() end

---Its joints in order of creation.
---@return corsac.physics2d.Joint[]
function World:joints()
  return (physics.objects(self, World._joints(self)))
end

local function found(world, id, x, y, nx, ny, amount, shape)
  if id == 0 then
    return nil, nil, nil, nil, nil, nil, nil
  end
  return world._objects[id], x, y, nx, ny, amount, shape
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? corsac.physics2d.Filter
---@return integer body, number x, number y, number nx, number ny, number fraction, integer shape
---@cpp calls physics2d::lua::raycast <script/adapters/physics2d.hpp>
function World:_raycast(x1, y1, x2, y2, filter) end

---The first hit of a ray from one point to another. It does not hit a shape that it starts inside.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? corsac.physics2d.Filter
---@return corsac.physics2d.Body? body nil for a miss, as the rest are
---@return number? x, number? y, number? nx, number? ny, number? fraction, integer? shape
---@overload fun(self, from: corsac.Vec2Like, to: corsac.Vec2Like, filter?: corsac.physics2d.Filter)
function World:raycast(x1, y1, x2, y2, filter)
  return found(self, World._raycast(self, x1, y1, x2, y2, filter))
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? corsac.physics2d.Filter
---@return corsac.physics2d.internal.HitRow[]
---@cpp calls physics2d::lua::raycastAll <script/adapters/physics2d.hpp>
function World:_raycastAll(x1, y1, x2, y2, filter) end

---The first hit on each shape, nearest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? corsac.physics2d.Filter
---@return corsac.physics2d.Hit[]
---@overload fun(self, from: corsac.Vec2Like, to: corsac.Vec2Like, filter?: corsac.physics2d.Filter)
function World:raycastAll(x1, y1, x2, y2, filter)
  return (physics.inFields(self, World._raycastAll(self, x1, y1, x2, y2, filter), "body"))
end

---@param shape corsac.physics2d.QueryShape
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? corsac.physics2d.Filter
---@return integer body, number x, number y, number nx, number ny, number fraction, integer shape
---@cpp calls physics2d::lua::shapecast <script/adapters/physics2d.hpp>
function World:_shapecast(shape, x1, y1, x2, y2, filter) end

---What a shape first meets as it slides. One that it overlaps at the start is a hit at 0.
---@param shape corsac.physics2d.QueryShape
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? corsac.physics2d.Filter
---@return corsac.physics2d.Body? body nil for a miss, as the rest are
---@return number? x, number? y, number? nx, number? ny, number? fraction, integer? shape
---@overload fun(self, shape: corsac.physics2d.QueryShape, from: corsac.Vec2Like, to: corsac.Vec2Like, filter?: table)
function World:shapecast(shape, x1, y1, x2, y2, filter)
  return found(self, World._shapecast(self, shape, x1, y1, x2, y2, filter))
end

---@param shape corsac.physics2d.QueryShape
---@param x number
---@param y number
---@param filter? corsac.physics2d.Filter
---@return integer[]
---@cpp calls physics2d::lua::overlap <script/adapters/physics2d.hpp>
function World:_overlap(shape, x, y, filter) end

---The bodies that a shape at that place overlaps, in order of creation.
---@param shape corsac.physics2d.QueryShape
---@param x number
---@param y number
---@param filter? corsac.physics2d.Filter
---@return corsac.physics2d.Body[]
---@overload fun(self, shape: corsac.physics2d.QueryShape, position: corsac.Vec2Like, filter?: corsac.physics2d.Filter)
function World:overlap(shape, x, y, filter)
  return (physics.objects(self, World._overlap(self, shape, x, y, filter)))
end

---@param x number
---@param y number
---@param filter? corsac.physics2d.Filter
---@return integer[]
---@cpp calls physics2d::lua::overlapPoint <script/adapters/physics2d.hpp>
function World:_overlapPoint(x, y, filter) end

---The bodies that cover a point, in order of creation.
---@param x number
---@param y number
---@param filter? corsac.physics2d.Filter
---@return corsac.physics2d.Body[]
---@overload fun(self, point: corsac.Vec2Like, filter?: corsac.physics2d.Filter)
function World:overlapPoint(x, y, filter)
  return (physics.objects(self, World._overlapPoint(self, x, y, filter)))
end

---@param x number
---@param y number
---@param maxDistance number
---@param filter? corsac.physics2d.Filter
---@return integer body, number x, number y, number nx, number ny, number distance, integer shape
---@cpp calls physics2d::lua::nearest <script/adapters/physics2d.hpp>
function World:_nearest(x, y, maxDistance, filter) end

---The nearest point of any surface. Its distance is negative if the point given is inside.
---@param x number
---@param y number
---@param maxDistance number
---@param filter? corsac.physics2d.Filter
---@return corsac.physics2d.Body? body nil for a miss, as the rest are
---@return number? x, number? y, number? nx, number? ny, number? distance, integer? shape
---@overload fun(self, point: corsac.Vec2Like, maxDistance: number, filter?: corsac.physics2d.Filter)
function World:nearest(x, y, maxDistance, filter)
  return found(self, World._nearest(self, x, y, maxDistance, filter))
end

---Draws every shape and joint, for debugging.
---@param draw corsac.Draw
function World:draw(draw) end

---Calls `body:draw` for each enabled body that passes. Static ones are left out, unless the filter names that type.
---@param draw corsac.Draw
---@param image corsac.Image
---@param filter? corsac.physics2d.Filter
---@param scale? number
function World:drawBodies(draw, image, filter, scale) end

---@param array string|ffi.cdata*
---@param filter? corsac.physics2d.Filter
---@return integer count, number x, number y
---@cpp calls physics2d::lua::place <script/adapters/physics2d.hpp>
---@cpp results count origin.x origin.y
---@cpp size array = ffi.sizeof(array)
---@cpp name "world:instances"
function World:_place(array, filter) end

---The placements of those same bodies, as in `draw:instances(mesh, world:instances(filter))`. The array is the world's,
---and the next call writes over it.
---@param filter? corsac.physics2d.Filter
---@return table<integer, corsac.Instance> instances
---@return integer count
---@return number x, number y, number z what their positions are relative to
function World:instances(filter)
  local room = 2 * World.bodyCount(self)
  if not self._placed or self._room < room / 2 then
    native.declare("math", "draw")
    local plain = ffi.new("corsac_instance", { sx = 1, sy = 1, sz = 1, qw = 1, r = 255, g = 255, b = 255, a = 255 })
    self._placed, self._room = ffi.new("corsac_instance[?]", room + 1, plain), room + 1
  end
  local count, x, y = World._place(self, self._placed, filter)
  return self._placed, count, x, y, 0
end

---Destroys everything in it now, and not when it is collected. Any later use is an error.
function World:release()
  native.forward(self)
  self._objects, self._placed = {}, nil
end

return World
