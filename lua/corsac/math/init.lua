-- Numbers, angles, vectors, matrices, random numbers and noise. Angles are in radians.

local Random = require("corsac.math.random")
local check = require("corsac.internal.check")
local ffi = require("ffi")

local number = check.number

---Helpers for numbers and angles. Angles are in radians, and turn from +X towards +Y.
---@class corsac.math
---@field Vec2 corsac.Vec2 2D vectors
---@field Vec3 corsac.Vec3 3D vectors
---@field mat4 corsac.math.mat4 matrices
---@field Random corsac.Random seeded random numbers
---@field Noise corsac.Noise gradient noise
---@field freshSeed fun(): integer a seed that differs from run to run
---@field tau number 2 pi
local M = {
  Vec2 = require("corsac.math.vec2"),
  Vec3 = require("corsac.math.vec3"),
  Random = Random,
  Noise = require("corsac.math.noise"),
  mat4 = require("corsac.math.mat4"),
  vec3 = {},
  freshSeed = Random._freshSeed,
  tau = 2 * math.pi,
}

---@type any
local FloatVector = ffi.typeof("struct { float x, y, z; }")
M.vec3._type = FloatVector

---lupa's vector: three floats, with no operators. `Vec3` is the one to calculate with.
---@param x? number 0 if left out
---@param y? number 0 if left out
---@param z? number 0 if left out
---@return {x: number, y: number, z: number}
function M.vec3.new(x, y, z)
  return FloatVector(number(x, "vec3.new", "x", 0), number(y, "vec3.new", "y", 0), number(z, "vec3.new", "z", 0))
end

---`x`, kept between `low` and `high`.
---@param x number
---@param low number
---@param high number
---@return number
function M.clamp(x, low, high)
  x, low, high = number(x, "clamp", "x"), number(low, "clamp", "low"), number(high, "clamp", "high")
  return x < low and low or x > high and high or x
end

----1, 0 or 1.
---@param x number
---@return number
function M.sign(x)
  x = number(x, "sign", "x")
  return x > 0 and 1 or x < 0 and -1 or 0
end

---Exactly `a` at 0 and `b` at 1. `t` is not clamped.
---@param a number
---@param b number
---@param t number
---@return number
function M.lerp(a, b, t)
  a, b, t = number(a, "lerp", "a"), number(b, "lerp", "b"), number(t, "lerp", "t")
  return t == 1 and b or a + (b - a) * t
end

---The `t` at which `lerp` gives `x`, or 0 if `a` equals `b`.
---@param a number
---@param b number
---@param x number
---@return number
function M.inverseLerp(a, b, x)
  a, b, x = number(a, "inverseLerp", "a"), number(b, "inverseLerp", "b"), number(x, "inverseLerp", "x")
  return a == b and 0 or (x - a) / (b - a)
end

---Carries `x` from one range to another. It is not clamped.
---@param x number
---@param fromA number
---@param fromB number
---@param toA number
---@param toB number
---@return number
function M.remap(x, fromA, fromB, toA, toB)
  x, fromA, fromB = number(x, "remap", "x"), number(fromA, "remap", "fromA"), number(fromB, "remap", "fromB")
  toA, toB = number(toA, "remap", "toA"), number(toB, "remap", "toB")
  return M.lerp(toA, toB, M.inverseLerp(fromA, fromB, x))
end

---Eases from 0 at `a` to 1 at `b`.
---@param a number
---@param b number
---@param x number
---@return number
function M.smoothstep(a, b, x)
  a, b, x = number(a, "smoothstep", "a"), number(b, "smoothstep", "b"), number(x, "smoothstep", "x")
  if a == b then
    return x < a and 0 or 1
  end
  local t = M.clamp((x - a) / (b - a), 0, 1)
  return t * t * (3 - 2 * t)
end

---Moves by at most `step`, and never past the target.
---@param x number
---@param target number
---@param step number
---@return number
function M.moveTowards(x, target, step)
  x, target = number(x, "moveTowards", "x"), number(target, "moveTowards", "target")
  step = number(step, "moveTowards", "step")
  return M.clamp(target, x - step, x + step)
end

---Closes in on the target along the same curve at any frame rate. The gap shrinks by a factor of e in 1 / `rate` s.
---@param x number
---@param target number
---@param rate number
---@param dt number
---@return number
function M.damp(x, target, rate, dt)
  x, target = number(x, "damp", "x"), number(target, "damp", "target")
  rate, dt = number(rate, "damp", "rate"), number(dt, "damp", "dt")
  return M.lerp(x, target, 1 - math.exp(-rate * dt))
end

---Brings `x` to `low` or above and below `high`, by adding a multiple of their difference.
---@param x number
---@param low number
---@param high number
---@return number
function M.wrap(x, low, high)
  x, low, high = number(x, "wrap", "x"), number(low, "wrap", "low"), number(high, "wrap", "high")
  if low == high then
    return low
  end
  local wrapped = x - math.floor((x - low) / (high - low)) * (high - low)
  return (wrapped >= high or wrapped < low) and low or wrapped
end

---The same direction, from -pi to just under pi.
---@param angle number
---@return number
function M.wrapAngle(angle)
  angle = number(angle, "wrapAngle", "angle")
  return M.wrap(angle, -math.pi, math.pi)
end

---The shorter turn from one angle to the other.
---@param from number
---@param to number
---@return number
function M.angleDifference(from, to)
  from, to = number(from, "angleDifference", "from"), number(to, "angleDifference", "to")
  return M.wrapAngle(to - from)
end

---Turns the shorter way.
---@param from number
---@param to number
---@param t number
---@return number
function M.lerpAngle(from, to, t)
  from, to, t = number(from, "lerpAngle", "from"), number(to, "lerpAngle", "to"), number(t, "lerpAngle", "t")
  return from + M.angleDifference(from, to) * t
end

return M
