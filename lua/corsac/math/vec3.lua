-- No operator or method changes a vector: each makes a new one, which the JIT removes where it is only a step on the
-- way. Vectors are tables because FFI structs are slow in code that the JIT has not compiled.
--
-- Results are in brackets so that they are not tail calls. The JIT gives up on a loop that makes too many of those.

local check = require("corsac.internal.check")

local getmetatable, number, setmetatable, type = getmetatable, check.number, setmetatable, type

---@alias corsac.Vec3Like corsac.Vec3|{x: number, y: number, z: number}|number[]

---A vector of three doubles. No operator or method changes one, so any result can be kept.
---@class corsac.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(corsac.Vec3Like): corsac.Vec3
---@operator sub(corsac.Vec3Like): corsac.Vec3
---@operator mul(number|corsac.Vec3Like): corsac.Vec3
---@operator div(number|corsac.Vec3Like): corsac.Vec3
---@operator unm: corsac.Vec3
local Vec3 = { _kind = "Vec3" }
Vec3.__index = Vec3

---@param x number
---@param y number
---@param z number
---@return corsac.Vec3
local function make(x, y, z)
  return (setmetatable({ x = x, y = y, z = z }, Vec3))
end

---@param value any
---@param call string
---@param name string
---@return number x, number y, number z
local function read(value, call, name)
  if getmetatable(value) == Vec3 then
    return value.x, value.y, value.z
  elseif type(value) == "cdata" then
    return check.vector(value, call, name, 0, 0, 0)
  elseif type(value) ~= "table" or not (value.z or value[3]) then
    check.wrong(value, call, name, "a 3D vector, such as a Vec3 or {1, 2, 3}")
  end
  return number(value.x or value[1], call, name),
    number(value.y or value[2], call, name),
    number(value.z or value[3], call, name)
end
Vec3._read = read

---The vector that a method is called on, which may be a plain table, as in `Vec3.length(saved)`.
---@param self any
---@param call string
---@return corsac.Vec3
local function own(self, call)
  return getmetatable(self) == Vec3 and self or make(read(self, call, "self"))
end

---Makes a vector.
---@param x? number 0 if left out
---@param y? number 0 if left out
---@param z? number 0 if left out
---@return corsac.Vec3
function Vec3.new(x, y, z)
  return (make(number(x, "Vec3.new", "x", 0), number(y, "Vec3.new", "y", 0), number(z, "Vec3.new", "z", 0)))
end

---A new vector with the components of another, or of a plain table such as one from a save.
---@param vector corsac.Vec3Like
---@return corsac.Vec3
function Vec3.from(vector)
  return (make(read(vector, "Vec3.from", "vector")))
end

function Vec3.__add(a, b)
  local ax, ay, az = read(a, "Vec3 +", "the left side")
  local bx, by, bz = read(b, "Vec3 +", "the right side")
  return (make(ax + bx, ay + by, az + bz))
end

function Vec3.__sub(a, b)
  local ax, ay, az = read(a, "Vec3 -", "the left side")
  local bx, by, bz = read(b, "Vec3 -", "the right side")
  return (make(ax - bx, ay - by, az - bz))
end

function Vec3.__mul(a, b)
  if type(b) == "number" then
    return (make(a.x * b, a.y * b, a.z * b))
  elseif type(a) == "number" then
    return (make(a * b.x, a * b.y, a * b.z))
  end
  local ax, ay, az = read(a, "Vec3 *", "the left side")
  local bx, by, bz = read(b, "Vec3 *", "the right side")
  return (make(ax * bx, ay * by, az * bz))
end

function Vec3.__div(a, b)
  if type(b) == "number" then
    return (make(a.x / b, a.y / b, a.z / b))
  elseif type(a) == "number" then
    return (make(a / b.x, a / b.y, a / b.z))
  end
  local ax, ay, az = read(a, "Vec3 /", "the left side")
  local bx, by, bz = read(b, "Vec3 /", "the right side")
  return (make(ax / bx, ay / by, az / bz))
end

function Vec3.__unm(a)
  return (make(-a.x, -a.y, -a.z))
end

function Vec3.__eq(a, b)
  return getmetatable(b) == getmetatable(a) and a.x == b.x and a.y == b.y and a.z == b.z
end

function Vec3.__tostring(a)
  return ("(%s, %s, %s)"):format(a.x, a.y, a.z)
end

---A new vector with the same components.
---@return corsac.Vec3
function Vec3:copy()
  self = own(self, "Vec3:copy")
  return (make(self.x, self.y, self.z))
end

---Its components, to pass as arguments.
---@return number x, number y, number z
function Vec3:unpack()
  self = own(self, "Vec3:unpack")
  return self.x, self.y, self.z
end

---The dot product.
---@param other corsac.Vec3Like
---@return number
function Vec3:dot(other)
  self = own(self, "Vec3:dot")
  local x, y, z = read(other, "Vec3:dot", "other")
  return self.x * x + self.y * y + self.z * z
end

---The cross product, which is right-handed.
---@param other corsac.Vec3Like
---@return corsac.Vec3
function Vec3:cross(other)
  self = own(self, "Vec3:cross")
  local x, y, z = read(other, "Vec3:cross", "other")
  return (make(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x))
end

---The square of its length, which takes no square root.
---@return number
function Vec3:lengthSquared()
  self = own(self, "Vec3:lengthSquared")
  return self.x * self.x + self.y * self.y + self.z * self.z
end

---Its length.
---@return number
function Vec3:length()
  self = own(self, "Vec3:length")
  return (math.sqrt(self.x * self.x + self.y * self.y + self.z * self.z))
end

---The distance between two points.
---@param other corsac.Vec3Like
---@return number
function Vec3:distance(other)
  self = own(self, "Vec3:distance")
  local x, y, z = read(other, "Vec3:distance", "other")
  x, y, z = x - self.x, y - self.y, z - self.z
  return (math.sqrt(x * x + y * y + z * z))
end

---Of length 1, or zero if this is.
---@return corsac.Vec3
function Vec3:normalized()
  self = own(self, "Vec3:normalized")
  local length = self:length()
  return length == 0 and make(0, 0, 0) or self / length
end

---Shortened to `maxLength` if it is longer.
---@param maxLength number
---@return corsac.Vec3
function Vec3:limited(maxLength)
  self = own(self, "Vec3:limited")
  maxLength = number(maxLength, "Vec3:limited", "maxLength")
  local length = self:length()
  return length > maxLength and length > 0 and self * (maxLength / length) or self:copy()
end

---Bounced off a surface whose normal has length 1.
---@param normal corsac.Vec3Like
---@return corsac.Vec3
function Vec3:reflected(normal)
  self = own(self, "Vec3:reflected")
  local n = make(read(normal, "Vec3:reflected", "normal"))
  return self - n * (2 * self:dot(n))
end

---This at a `t` of 0, and `other` at 1. `t` is not clamped.
---@param other corsac.Vec3Like
---@param t number
---@return corsac.Vec3
function Vec3:lerp(other, t)
  self = own(self, "Vec3:lerp")
  local goal = make(read(other, "Vec3:lerp", "other"))
  return t == 1 and goal or self + (goal - self) * number(t, "Vec3:lerp", "t")
end

---Moved by at most `step`, and never past the target.
---@param target corsac.Vec3Like
---@param step number
---@return corsac.Vec3
function Vec3:moveTowards(target, step)
  self = own(self, "Vec3:moveTowards")
  local goal = make(read(target, "Vec3:moveTowards", "target"))
  step = number(step, "Vec3:moveTowards", "step")
  return self:distance(goal) <= step and goal or self + (goal - self):normalized() * step
end

---Turned counter-clockwise as seen from the axis's tip. A zero axis turns nothing.
---@param angle number radians
---@param axis corsac.Vec3Like
---@return corsac.Vec3
function Vec3:rotated(angle, axis)
  self = own(self, "Vec3:rotated")
  angle = number(angle, "Vec3:rotated", "angle")
  local k = make(read(axis, "Vec3:rotated", "axis")):normalized()
  local across = k:cross(self)
  return self + across * math.sin(angle) + k:cross(across) * (1 - math.cos(angle))
end

return Vec3
