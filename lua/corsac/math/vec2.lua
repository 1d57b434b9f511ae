-- No operator or method changes a vector: each makes a new one, which the JIT removes where it is only a step on the
-- way. Vectors are tables because FFI structs are slow in code that the JIT has not compiled.
--
-- Results are in brackets so that they are not tail calls. The JIT gives up on a loop that makes too many of those.

local check = require("corsac.internal.check")

local getmetatable, number, setmetatable, type = getmetatable, check.number, setmetatable, type

---@alias corsac.Vec2Like corsac.Vec2|{x: number, y: number}|number[]

---A vector of two doubles. No operator or method changes one, so any result can be kept.
---@class corsac.Vec2
---@field x number
---@field y number
---@operator add(corsac.Vec2Like): corsac.Vec2
---@operator sub(corsac.Vec2Like): corsac.Vec2
---@operator mul(number|corsac.Vec2Like): corsac.Vec2
---@operator div(number|corsac.Vec2Like): corsac.Vec2
---@operator unm: corsac.Vec2
local Vec2 = { _kind = "Vec2" }
Vec2.__index = Vec2

---@param x number
---@param y number
---@return corsac.Vec2
local function make(x, y)
  return (setmetatable({ x = x, y = y }, Vec2))
end

---@param value any
---@param call string
---@param name string
---@return number x, number y
local function read(value, call, name)
  if getmetatable(value) == Vec2 then
    return value.x, value.y
  elseif type(value) ~= "table" or (value.z or value[3]) then
    check.wrong(value, call, name, "a 2D vector, such as a Vec2 or {1, 2}")
  end
  return number(value.x or value[1], call, name), number(value.y or value[2], call, name)
end

---The vector that a method is called on, which may be a plain table, as in `Vec2.length(saved)`.
---@param self any
---@param call string
---@return corsac.Vec2
local function own(self, call)
  return getmetatable(self) == Vec2 and self or make(read(self, call, "self"))
end

---Makes a vector.
---@param x? number 0 if left out
---@param y? number 0 if left out
---@return corsac.Vec2
function Vec2.new(x, y)
  return (make(number(x, "Vec2.new", "x", 0), number(y, "Vec2.new", "y", 0)))
end

---A new vector with the components of another, or of a plain table such as one from a save.
---@param vector corsac.Vec2Like
---@return corsac.Vec2
function Vec2.from(vector)
  return (make(read(vector, "Vec2.from", "vector")))
end

---Makes a vector that points at an angle.
---@param angle number radians from +X towards +Y
---@param length? number 1 if left out
---@return corsac.Vec2
function Vec2.fromAngle(angle, length)
  angle, length = number(angle, "Vec2.fromAngle", "angle"), number(length, "Vec2.fromAngle", "length", 1)
  return (make(math.cos(angle) * length, math.sin(angle) * length))
end

function Vec2.__add(a, b)
  local ax, ay = read(a, "Vec2 +", "the left side")
  local bx, by = read(b, "Vec2 +", "the right side")
  return (make(ax + bx, ay + by))
end

function Vec2.__sub(a, b)
  local ax, ay = read(a, "Vec2 -", "the left side")
  local bx, by = read(b, "Vec2 -", "the right side")
  return (make(ax - bx, ay - by))
end

function Vec2.__mul(a, b)
  if type(b) == "number" then
    return (make(a.x * b, a.y * b))
  elseif type(a) == "number" then
    return (make(a * b.x, a * b.y))
  end
  local ax, ay = read(a, "Vec2 *", "the left side")
  local bx, by = read(b, "Vec2 *", "the right side")
  return (make(ax * bx, ay * by))
end

function Vec2.__div(a, b)
  if type(b) == "number" then
    return (make(a.x / b, a.y / b))
  elseif type(a) == "number" then
    return (make(a / b.x, a / b.y))
  end
  local ax, ay = read(a, "Vec2 /", "the left side")
  local bx, by = read(b, "Vec2 /", "the right side")
  return (make(ax / bx, ay / by))
end

function Vec2.__unm(a)
  return (make(-a.x, -a.y))
end

function Vec2.__eq(a, b)
  return getmetatable(b) == getmetatable(a) and a.x == b.x and a.y == b.y
end

function Vec2.__tostring(a)
  return ("(%s, %s)"):format(a.x, a.y)
end

---A new vector with the same components.
---@return corsac.Vec2
function Vec2:copy()
  self = own(self, "Vec2:copy")
  return (make(self.x, self.y))
end

---Its components, to pass as arguments.
---@return number x, number y
function Vec2:unpack()
  self = own(self, "Vec2:unpack")
  return self.x, self.y
end

---The dot product.
---@param other corsac.Vec2Like
---@return number
function Vec2:dot(other)
  self = own(self, "Vec2:dot")
  local x, y = read(other, "Vec2:dot", "other")
  return self.x * x + self.y * y
end

---The z of the cross product: positive if `other` lies counter-clockwise of it, with y up.
---@param other corsac.Vec2Like
---@return number
function Vec2:cross(other)
  self = own(self, "Vec2:cross")
  local x, y = read(other, "Vec2:cross", "other")
  return self.x * y - self.y * x
end

---The square of its length, which takes no square root.
---@return number
function Vec2:lengthSquared()
  self = own(self, "Vec2:lengthSquared")
  return self.x * self.x + self.y * self.y
end

---Its length.
---@return number
function Vec2:length()
  self = own(self, "Vec2:length")
  return (math.sqrt(self.x * self.x + self.y * self.y))
end

---The distance between two points.
---@param other corsac.Vec2Like
---@return number
function Vec2:distance(other)
  self = own(self, "Vec2:distance")
  local x, y = read(other, "Vec2:distance", "other")
  x, y = x - self.x, y - self.y
  return (math.sqrt(x * x + y * y))
end

---Of length 1, or zero if this is.
---@return corsac.Vec2
function Vec2:normalized()
  self = own(self, "Vec2:normalized")
  local length = self:length()
  return length == 0 and make(0, 0) or self / length
end

---Shortened to `maxLength` if it is longer.
---@param maxLength number
---@return corsac.Vec2
function Vec2:limited(maxLength)
  self = own(self, "Vec2:limited")
  maxLength = number(maxLength, "Vec2:limited", "maxLength")
  local length = self:length()
  return length > maxLength and length > 0 and self * (maxLength / length) or self:copy()
end

---Bounced off a surface whose normal has length 1.
---@param normal corsac.Vec2Like
---@return corsac.Vec2
function Vec2:reflected(normal)
  self = own(self, "Vec2:reflected")
  local n = make(read(normal, "Vec2:reflected", "normal"))
  return self - n * (2 * self:dot(n))
end

---This at a `t` of 0, and `other` at 1. `t` is not clamped.
---@param other corsac.Vec2Like
---@param t number
---@return corsac.Vec2
function Vec2:lerp(other, t)
  self = own(self, "Vec2:lerp")
  local goal = make(read(other, "Vec2:lerp", "other"))
  return t == 1 and goal or self + (goal - self) * number(t, "Vec2:lerp", "t")
end

---Moved by at most `step`, and never past the target.
---@param target corsac.Vec2Like
---@param step number
---@return corsac.Vec2
function Vec2:moveTowards(target, step)
  self = own(self, "Vec2:moveTowards")
  local goal = make(read(target, "Vec2:moveTowards", "target"))
  step = number(step, "Vec2:moveTowards", "step")
  return self:distance(goal) <= step and goal or self + (goal - self):normalized() * step
end

---The way that it points.
---@return number radians from +X towards +Y
function Vec2:angle()
  self = own(self, "Vec2:angle")
  return (math.atan2(self.y, self.x))
end

---A quarter turn.
---@return corsac.Vec2
function Vec2:perpendicular()
  self = own(self, "Vec2:perpendicular")
  return (make(-self.y, self.x))
end

---A copy, turned about the origin.
---@param angle number radians from +X towards +Y
---@return corsac.Vec2
function Vec2:rotated(angle)
  self = own(self, "Vec2:rotated")
  angle = number(angle, "Vec2:rotated", "angle")
  local cos, sin = math.cos(angle), math.sin(angle)
  return (make(self.x * cos - self.y * sin, self.y * cos + self.x * sin))
end

return Vec2
