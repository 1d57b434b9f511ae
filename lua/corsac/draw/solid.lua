-- The methods of `draw` for the model stack, solids and meshes.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local ffi = require("ffi")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")

local C = engine.C
local number, object, ok = check.number, check.object, native.check

---One factor for every axis, or a vector of one for each, in which a missing component is 1.
---@alias corsac.Scale number|corsac.Vec

---One copy of a mesh for `draw:instances`.
---@class corsac.Instance
---@field x number with y and z, its position
---@field y number
---@field z number
---@field sx number with sy and sz, its scale
---@field sy number
---@field sz number
---@field qx number with qy, qz and qw, a rotation as a quaternion of any length
---@field qy number
---@field qz number
---@field qw number
---@field r integer with g, b and a, from 0 to 255
---@field g integer
---@field b integer
---@field a integer
---@field angle number a further rotation in radians, as by `draw:rotate` after the quaternion's
---@field ax number with ay and az, its axis
---@field ay number
---@field az number

---@class corsac.Draw
local Draw = {}

local Instance, Instances = ffi.typeof("corsac_instance"), ffi.typeof("corsac_instance[?]")
local InstancePointer = ffi.typeof("const corsac_instance*")
local instanceBytes = ffi.sizeof(Instance) --[[@as integer]]
local maxInstances = 2 ^ 22

---Saves the model matrix for `popModel`. It lasts across frames.
function Draw:pushModel()
  ok(C.corsac_draw_push_model(object(self, "_draw", "draw:pushModel", "self")))
end

---Restores the model matrix that `pushModel` saved. A surplus pop is ignored.
function Draw:popModel()
  C.corsac_draw_pop_model(object(self, "_draw", "draw:popModel", "self"))
end

---Empties the model stack and returns to the identity.
function Draw:resetModel()
  C.corsac_draw_reset_model(object(self, "_draw", "draw:resetModel", "self"))
end

---Moves the 3D shapes that follow. The latest transform acts on a vertex first.
---@param x number
---@param y number
---@param z number
---@overload fun(self, offset: corsac.Vec)
function Draw:translate(x, y, z)
  local call = "draw:translate"
  x, y, z = number(x, call, "x"), number(y, call, "y"), number(z, call, "z")
  ok(C.corsac_draw_translate(object(self, "_draw", call, "self"), x, y, z))
end

---Scales the 3D shapes that follow. Normals stay right under uneven and negative scale.
---@param x number
---@param y? number `x` by default
---@param z? number `x` by default
---@overload fun(self, scale: corsac.Scale)
function Draw:scale(x, y, z)
  local call = "draw:scale"
  x = number(x, call, "x")
  y, z = number(y, call, "y", x), number(z, call, "z", x)
  ok(C.corsac_draw_scale(object(self, "_draw", call, "self"), x, y, z))
end

---Turns about an axis, or with none about +Y.
---@param angle number in radians
---@param x? number
---@param y? number
---@param z? number
---@overload fun(self, angle: number, axis: corsac.Vec)
function Draw:rotate(angle, x, y, z)
  local call = "draw:rotate"
  y = number(y, call, "y", (x or z) and 0 or 1)
  angle, x, z = number(angle, call, "angle"), number(x, call, "x", 0), number(z, call, "z", 0)
  ok(C.corsac_draw_rotate(object(self, "_draw", call, "self"), angle, x, y, z))
end

---Slants the 3D shapes that follow: each vertex moves along X by `xy` times its y and `xz` times its z, and so on.
---@param xy number
---@param xz? number 0 by default, as are the rest
---@param yx? number
---@param yz? number
---@param zx? number
---@param zy? number
function Draw:shear(xy, xz, yx, yz, zx, zy) end

---Multiplies the model matrix by one that is not a projection, which then acts on a vertex first.
---@param matrix corsac.Mat4
function Draw:transform(matrix)
  local call = "draw:transform"
  ok(C.corsac_draw_transform(object(self, "_draw", call, "self"), engine.matrix(matrix, call)))
end

---Replaces the model matrix with one that is not a projection.
---@param matrix corsac.Mat4
function Draw:setModelMatrix(matrix)
  local call = "draw:setModelMatrix"
  ok(C.corsac_draw_set_model_matrix(object(self, "_draw", call, "self"), engine.matrix(matrix, call)))
end

---The model matrix, in a new matrix.
---@return corsac.Mat4
function Draw:modelMatrix() end

---Draws a cube centred on the point. `size` is its edge.
---@param x number
---@param y number
---@param z number
---@param size? number 1 by default
---@overload fun(self, position: corsac.Vec, size?: number)
function Draw:cube(x, y, z, size)
  local call = "draw:cube"
  x, y, z, size = number(x, call, "x"), number(y, call, "y"), number(z, call, "z"), number(size, call, "size", 1)
  ok(C.corsac_draw_cube(object(self, "_draw", call, "self"), x, y, z, size))
end

---Draws a sphere with 3 to 1024 segments around, half as many rings, and smooth normals.
---@param x number
---@param y number
---@param z number
---@param radius? number 1 by default
---@param segments? integer 24 by default
---@overload fun(self, position: corsac.Vec, radius?: number, segments?: integer)
function Draw:sphere(x, y, z, radius, segments)
  local call = "draw:sphere"
  x, y, z = number(x, call, "x"), number(y, call, "y"), number(z, call, "z")
  radius, segments = number(radius, call, "radius", 1), check.floor(segments, call, "segments", 24)
  ok(C.corsac_draw_sphere(object(self, "_draw", call, "self"), x, y, z, radius, segments))
end

---Centred in XZ, facing +Y.
---@param x number
---@param y number
---@param z number
---@param width? number 1 by default
---@param depth? number 1 by default
---@overload fun(self, position: corsac.Vec, width?: number, depth?: number)
function Draw:plane(x, y, z, width, depth)
  local call = "draw:plane"
  x, y, z = number(x, call, "x"), number(y, call, "y"), number(z, call, "z")
  width, depth = number(width, call, "width", 1), number(depth, call, "depth", 1)
  ok(C.corsac_draw_plane(object(self, "_draw", call, "self"), x, y, z, width, depth))
end

---Draws a mesh, scaled, then transformed by the model matrix, then moved to `x`, `y`, `z`.
---@param mesh corsac.Mesh
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param sx? number 1 by default
---@param sy? number `sx` by default
---@param sz? number `sx` by default
---@overload fun(self, mesh: corsac.Mesh, position: corsac.Vec, scale?: corsac.Scale)
function Draw:mesh(mesh, x, y, z, sx, sy, sz)
  local call = "draw:mesh"
  local draw, source = object(self, "_draw", call, "self"), object(mesh, "_mesh", call, "mesh")
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  sx = number(sx, call, "sx", 1)
  sy, sz = number(sy, call, "sy", sx), number(sz, call, "sz", sx)
  ok(C.corsac_draw_mesh(draw, source, x, y, z, sx, sy, sz))
end

---Draws `count` of the mesh's indices, starting at `first`, which counts from 0.
---@param mesh corsac.Mesh
---@param first integer
---@param count integer
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param sx? number 1 by default
---@param sy? number `sx` by default
---@param sz? number `sx` by default
---@overload fun(self, mesh: corsac.Mesh, first: integer, count: integer, position: corsac.Vec, scale?: corsac.Scale)
function Draw:meshRange(mesh, first, count, x, y, z, sx, sy, sz)
  local call = "draw:meshRange"
  local draw, source = object(self, "_draw", call, "self"), object(mesh, "_mesh", call, "mesh")
  first, count = check.integer(first, call, "first"), check.integer(count, call, "count")
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  sx = number(sx, call, "sx", 1)
  sy, sz = number(sy, call, "sy", sx), number(sz, call, "sz", sx)
  ok(C.corsac_draw_mesh_range(draw, source, first, count, x, y, z, sx, sy, sz))
end

---@param count any
---@param call string
---@return integer
local function instanceCount(count, call)
  count = check.integer(count, call, "count")
  if count < 0 or count > maxInstances then
    check.wrong(count, call, "count", "0 to " .. maxInstances)
  end
  return count
end

---Makes an FFI array for `draw:instances`, counted from 0. Each is white, at the origin, unturned and of scale 1.
---@param count integer
---@return table<integer, corsac.Instance>
function Draw:newInstances(count)
  local call = "draw:newInstances"
  object(self, "_draw", call, "self")
  count = instanceCount(count, call)
  ---@type any
  local array = ffi.new(Instances, count)
  local plain = ffi.new(Instance, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 255, 255, 255, 255, 0, 0, 1, 0)
  for i = 0, count - 1 do
    array[i] = plain
  end
  return array
end

---Draws a copy of the mesh for each of the first `count` instances, as `draw:mesh` would.
---@param mesh corsac.Mesh
---@param instances table<integer, corsac.Instance> an FFI array of `corsac_instance`, or a pointer into one
---@param count integer
---@param x? number added to every position
---@param y? number
---@param z? number
---@overload fun(self, mesh: corsac.Mesh, instances: table<integer,corsac.Instance>, count: integer, offset: corsac.Vec)
function Draw:instances(mesh, instances, count, x, y, z)
  local call = "draw:instances"
  local draw, source = object(self, "_draw", call, "self"), object(mesh, "_mesh", call, "mesh")
  count = instanceCount(count, call)
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  local bytes = count * instanceBytes
  -- The general check allocates unless it is compiled.
  local array = instances --[[@as any]]
  if not check.isInstance(Instances, array) or ffi.sizeof(array) < bytes then
    memory.array(instances, InstancePointer, call, "instances", "draw:newInstances makes")
    memory.bytes(instances, bytes, call, "instances")
  end
  ok(C.corsac_draw_instances(draw, source, instances, count, x, y, z))
end

---Frees the mesh's room on the GPU. The mesh stays drawable.
---@param mesh corsac.Mesh
function Draw:releaseMesh(mesh) end

---Keeps the mesh arena at least this large.
---@param vertexBytes? number 0 by default
---@param indexBytes? number 0 by default
function Draw:reserveMeshSpace(vertexBytes, indexBytes)
  local call = "draw:reserveMeshSpace"
  vertexBytes, indexBytes = number(vertexBytes, call, "vertexBytes", 0), number(indexBytes, call, "indexBytes", 0)
  ok(C.corsac_draw_reserve_mesh_space(object(self, "_draw", call, "self"), vertexBytes, indexBytes))
end

return Draw
