-- Column-major matrices of floats. Each `xInto(dst, ...)` overwrites `dst` where `x(...)` makes a new matrix.

local Vec3 = require("corsac.math.vec3")
local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("math")
local number, vector = check.number, check.vector

---A 4 by 4 matrix, from `corsac.math.mat4`.
---@class corsac.Mat4
---@field m table<integer, number> the elements 0 to 15, column by column
---@operator mul(corsac.Mat4): corsac.Mat4

---Makes and combines matrices. Each `...Into` overwrites `dst`, and so allocates nothing.
---@class corsac.math.mat4
local mat4 = {}

---@type any
local Mat4 = ffi.typeof("corsac_mat4")
mat4._type = Mat4
local out = ffi.new("double[3]")

---@param value any
---@param call string
---@param name string
---@return corsac.Mat4
local function matrix(value, call, name)
  if not check.isInstance(Mat4, value) then
    check.wrong(value, call, name, "a matrix, such as mat4.identity() makes")
  end
  return value
end

---@param key any
---@return integer
local function position(key)
  if type(key) ~= "number" or not (key >= 0 and key <= 15) then
    check.wrong(key, "mat4", "the index", "0 to 15, as in matrix.m[12]")
  end
  return key --[[@as integer]]
end

-- `.m` is the matrix itself. An array field would be a bare reference, which does not keep its struct alive.
ffi.metatype(Mat4, {
  __index = function(self, key)
    if key == "m" then
      return self
    end
    -- Checked first, since the type itself comes here too and has no `elements`.
    local at = position(key)
    return self.elements[at]
  end,
  __newindex = function(self, key, value)
    if key ~= "m" then
      self.elements[position(key)] = number(value, "mat4", "the element")
    elseif type(value) == "table" and #value == 16 then
      self.elements = value
    else
      ffi.copy(self, matrix(value, "mat4", "m"), ffi.sizeof(self) --[[@as integer]])
    end
  end,
  __mul = function(a, b)
    return mat4.mul(a, b)
  end,
  __tostring = function(self)
    local elements = {}
    for i = 0, 15 do
      elements[i + 1] = ("%g"):format(self.elements[i])
    end
    return "mat4(" .. table.concat(elements, ", ") .. ")"
  end,
})

---A matrix that changes nothing.
---@return corsac.Mat4
function mat4.identity()
  local result = Mat4()
  local elements = result.elements
  elements[0], elements[5], elements[10], elements[15] = 1, 1, 1, 1
  return result
end

---`ortho`, written into `dst`.
---@param dst corsac.Mat4
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return corsac.Mat4 dst
function mat4.orthoInto(dst, left, right, bottom, top, near, far)
  local call = "mat4.ortho"
  left, right = number(left, call, "left"), number(right, call, "right")
  bottom, top = number(bottom, call, "bottom"), number(top, call, "top")
  near, far = number(near, call, "near"), number(far, call, "far")
  native.check(C.corsac_mat4_ortho(matrix(dst, call, "dst"), left, right, bottom, top, near, far))
  return dst
end

---Looks along -Z, with depth 0 at `near` and 1 at `far`.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return corsac.Mat4
function mat4.ortho(left, right, bottom, top, near, far)
  return mat4.orthoInto(Mat4(), left, right, bottom, top, near, far)
end

---`perspective`, written into `dst`.
---@param dst corsac.Mat4
---@param fovY number
---@param aspect number
---@param near number
---@param far number
---@return corsac.Mat4 dst
function mat4.perspectiveInto(dst, fovY, aspect, near, far)
  local call = "mat4.perspective"
  fovY, aspect = number(fovY, call, "fovY"), number(aspect, call, "aspect")
  near, far = number(near, call, "near"), number(far, call, "far")
  native.check(C.corsac_mat4_perspective(matrix(dst, call, "dst"), fovY, aspect, near, far))
  return dst
end

---Looks along -Z, with depth 0 at `near` and 1 at `far`. `fovY` is in radians, and `far` may be infinite.
---@param fovY number
---@param aspect number
---@param near number
---@param far number
---@return corsac.Mat4
function mat4.perspective(fovY, aspect, near, far)
  return mat4.perspectiveInto(Mat4(), fovY, aspect, near, far)
end

---`lookAt`, written into `dst`.
---@param dst corsac.Mat4
---@param eye corsac.Vec3Like
---@param center corsac.Vec3Like
---@param up? corsac.Vec3Like
---@return corsac.Mat4 dst
function mat4.lookAtInto(dst, eye, center, up)
  local call = "mat4.lookAt"
  local ex, ey, ez = Vec3._read(eye, call, "eye")
  local cx, cy, cz = Vec3._read(center, call, "center")
  local ux, uy, uz = vector(up, call, "up", 0, 1, 0)
  native.check(C.corsac_mat4_look_at(matrix(dst, call, "dst"), ex, ey, ez, cx, cy, cz, ux, uy, uz))
  return dst
end

---Always orthonormal: looks along -Z if `eye` equals `center`, and picks another up if `up` is along the view.
---@param eye corsac.Vec3Like
---@param center corsac.Vec3Like
---@param up? corsac.Vec3Like +Y if left out
---@return corsac.Mat4
function mat4.lookAt(eye, center, up)
  return mat4.lookAtInto(Mat4(), eye, center, up)
end

---`translate`, written into `dst`.
---@param dst corsac.Mat4
---@param x number
---@param y number
---@param z number
---@return corsac.Mat4 dst
---@overload fun(dst: corsac.Mat4, offset: corsac.Vec): corsac.Mat4
function mat4.translateInto(dst, x, y, z)
  local call = "mat4.translate"
  x, y, z = number(x, call, "x"), number(y, call, "y"), number(z, call, "z")
  native.check(C.corsac_mat4_translate(matrix(dst, call, "dst"), x, y, z))
  return dst
end

---A matrix that moves points.
---@param x number
---@param y number
---@param z number
---@return corsac.Mat4
---@overload fun(offset: corsac.Vec): corsac.Mat4
function mat4.translate(x, y, z)
  return mat4.translateInto(Mat4(), x, y, z)
end

---`rotate`, written into `dst`.
---@param dst corsac.Mat4
---@param angle number
---@param x number
---@param y number
---@param z number
---@return corsac.Mat4 dst
---@overload fun(dst: corsac.Mat4, angle: number, axis: corsac.Vec): corsac.Mat4
function mat4.rotateInto(dst, angle, x, y, z)
  local call = "mat4.rotate"
  angle, x = number(angle, call, "angle"), number(x, call, "x")
  y, z = number(y, call, "y"), number(z, call, "z")
  native.check(C.corsac_mat4_rotate(matrix(dst, call, "dst"), angle, x, y, z))
  return dst
end

---Turns by `angle` radians, counter-clockwise as seen from the tip of the axis `x, y, z`.
---@param angle number
---@param x number
---@param y number
---@param z number
---@return corsac.Mat4
---@overload fun(angle: number, axis: corsac.Vec): corsac.Mat4
function mat4.rotate(angle, x, y, z)
  return mat4.rotateInto(Mat4(), angle, x, y, z)
end

---`scale`, written into `dst`.
---@param dst corsac.Mat4
---@param x number
---@param y number
---@param z number
---@return corsac.Mat4 dst
---@overload fun(dst: corsac.Mat4, scale: corsac.Vec): corsac.Mat4
function mat4.scaleInto(dst, x, y, z)
  local call = "mat4.scale"
  x, y, z = number(x, call, "x"), number(y, call, "y"), number(z, call, "z")
  native.check(C.corsac_mat4_scale(matrix(dst, call, "dst"), x, y, z))
  return dst
end

---A matrix that scales along the axes.
---@param x number
---@param y number
---@param z number
---@return corsac.Mat4
---@overload fun(scale: corsac.Vec): corsac.Mat4
function mat4.scale(x, y, z)
  return mat4.scaleInto(Mat4(), x, y, z)
end

---`dst` may be `a` or `b`. Returns nothing.
---@param dst corsac.Mat4
---@param a corsac.Mat4
---@param b corsac.Mat4
function mat4.mulInto(dst, a, b)
  local call = "mat4.mul"
  C.corsac_mat4_mul(matrix(dst, call, "dst"), matrix(a, call, "a"), matrix(b, call, "b"))
end

---Transforms by `b`, then by `a`.
---@param a corsac.Mat4
---@param b corsac.Mat4
---@return corsac.Mat4
function mat4.mul(a, b)
  local result = Mat4()
  mat4.mulInto(result, a, b)
  return result
end

---`inverse`, written into `dst`.
---@param dst corsac.Mat4
---@param m corsac.Mat4
---@return corsac.Mat4 dst
function mat4.inverseInto(dst, m)
  native.check(C.corsac_mat4_inverse(matrix(dst, "mat4.inverse", "dst"), matrix(m, "mat4.inverse", "the matrix")))
  return dst
end

---The matrix that undoes `m`. It is an error if there is none.
---@param m corsac.Mat4
---@return corsac.Mat4
function mat4.inverse(m)
  return mat4.inverseInto(Mat4(), m)
end

---Includes the division by w.
---@param m corsac.Mat4
---@param point corsac.Vec3Like
---@return corsac.Vec3
function mat4.transformPoint(m, point)
  local call = "mat4.transformPoint"
  local x, y, z = Vec3._read(point, call, "point")
  C.corsac_mat4_transform_point(matrix(m, call, "the matrix"), x, y, z, out)
  return Vec3.new(out[0], out[1], out[2])
end

---Leaves out the translation.
---@param m corsac.Mat4
---@param direction corsac.Vec3Like
---@return corsac.Vec3
function mat4.transformDirection(m, direction)
  local call = "mat4.transformDirection"
  local x, y, z = Vec3._read(direction, call, "direction")
  C.corsac_mat4_transform_direction(matrix(m, call, "the matrix"), x, y, z, out)
  return Vec3.new(out[0], out[1], out[2])
end

return mat4
