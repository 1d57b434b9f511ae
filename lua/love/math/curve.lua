-- BezierCurve. Its state has `count` control points in `floats`.

local arguments = require("love.internal.arguments")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local points = require("love.math.points")
local sharing = require("love.internal.sharing")

local C = native.declare("love_math")
local number, raise = arguments.number, arguments.raise
local Floats = ffi.typeof("float[?]")
local pair = Floats(2)

local BezierCurve = objects.class("BezierCurve")

---@param floats any
---@param count integer
---@return userdata
local function curveOf(floats, count)
  return objects.new(BezierCurve, { floats = floats, count = count })
end

---@param curve any
---@param call string
---@param least? integer how many points it must have
---@param problem? string if it has fewer
---@return any floats, integer count, table state
local function pointsOf(curve, call, least, problem)
  local state = objects.check(curve, "BezierCurve", 0, call)
  if least and state.count < least then
    raise(problem or "Invalid Bezier curve: Not enough control points.")
  end
  return state.floats, state.count, state
end

---Indices wrap round, and both 0 and 1 are the first.
---@return integer index from 0
local function indexOf(value, position, call, default)
  local index = arguments.integer(value, position, call, default)
  return index > 0 and index - 1 or index
end

---@return integer
function BezierCurve:getDegree()
  return select(2, pointsOf(self, "getDegree")) - 1
end

---@return integer
function BezierCurve:getControlPointCount()
  return (select(2, pointsOf(self, "getControlPointCount")))
end

---@return userdata
function BezierCurve:getDerivative()
  local floats, count = pointsOf(self, "getDerivative", 2, "Cannot derive a curve of degree < 1.")
  local slopes = Floats(2 * (count - 1))
  for i = 0, 2 * count - 3 do
    slopes[i] = floats[i + 2] - floats[i]
    slopes[i] = slopes[i] * (count - 1)
  end
  return curveOf(slopes, count - 1)
end

---@param index integer
---@return number x, number y
function BezierCurve:getControlPoint(index)
  local floats, count = pointsOf(self, "getControlPoint", 1, "Curve contains no control points.")
  local at = 2 * (indexOf(index, 1, "getControlPoint") % count)
  return floats[at], floats[at + 1]
end

---@param index integer
---@param x number
---@param y number
function BezierCurve:setControlPoint(index, x, y)
  local call = "setControlPoint"
  local floats, count = pointsOf(self, call, 1, "Curve contains no control points.")
  local at = 2 * (indexOf(index, 1, call) % count)
  floats[at], floats[at + 1] = number(x, 2, call), number(y, 3, call)
end

---@param x number
---@param y number
---@param index? integer
function BezierCurve:insertControlPoint(x, y, index)
  local call = "insertControlPoint"
  local floats, count, state = pointsOf(self, call)
  x, y, index = number(x, 1, call), number(y, 2, call), indexOf(index, 3, call, -1)
  local at = count == 0 and 0 or 2 * (index > 0 and (index - 1) % count + 1 or index % count)
  local longer = Floats(2 * count + 2)
  ffi.copy(longer, floats, 4 * at)
  ffi.copy(longer + at + 2, floats + at, 4 * (2 * count - at))
  longer[at], longer[at + 1], state.floats, state.count = x, y, longer, count + 1
end

---@param index integer
function BezierCurve:removeControlPoint(index)
  local floats, count, state = pointsOf(self, "removeControlPoint", 1, "No control points to remove.")
  for i = 2 * (indexOf(index, 1, "removeControlPoint") % count), 2 * count - 3 do
    floats[i] = floats[i + 2]
  end
  state.count = count - 1
end

---Multiplies the points, as complex numbers about (x, y), and then moves them.
local function move(curve, call, real, imaginary, x, y, dx, dy)
  local floats, count = pointsOf(curve, call)
  for i = 0, 2 * count - 1, 2 do
    local u, v = floats[i] - x, floats[i + 1] - y
    floats[i], floats[i + 1] = real * u - imaginary * v + x + dx, imaginary * u + real * v + y + dy
  end
end

---@param x number
---@param y number
function BezierCurve:translate(x, y)
  move(self, "translate", 1, 0, 0, 0, number(x, 1, "translate"), number(y, 2, "translate"))
end

---@param angle number
---@param x? number
---@param y? number
function BezierCurve:rotate(angle, x, y)
  angle = number(angle, 1, "rotate")
  move(self, "rotate", math.cos(angle), math.sin(angle), number(x, 2, "rotate", 0), number(y, 3, "rotate", 0), 0, 0)
end

---@param factor number
---@param x? number
---@param y? number
function BezierCurve:scale(factor, x, y)
  move(self, "scale", number(factor, 1, "scale"), 0, number(x, 2, "scale", 0), number(y, 3, "scale", 0), 0, 0)
end

---@param t number
---@return number x, number y
function BezierCurve:evaluate(t)
  t = number(t, 1, "evaluate")
  if t < 0 or t > 1 then
    raise("Invalid evaluation parameter: must be between 0 and 1")
  end
  local floats, count = pointsOf(self, "evaluate", 2)
  C.corsac_love_curve_point(floats, count, t, pair)
  return pair[0], pair[1]
end

---@param from number
---@param to number
---@return userdata
function BezierCurve:getSegment(from, to)
  local floats, count = pointsOf(self, "getSegment", 1)
  from, to = number(from, 1, "getSegment"), number(to, 2, "getSegment")
  if from < 0 or to > 1 then
    raise("Invalid segment parameters: must be between 0 and 1")
  elseif to <= from then
    raise("Invalid segment parameters: t1 must be smaller than t2")
  end
  local part = Floats(2 * count)
  native.check(C.corsac_love_curve_part(floats, count, from, to))
  ffi.copy(part, points.result(), 8 * count)
  return curveOf(part, count)
end

local function halved(curve, call, depth, position)
  local floats, count = pointsOf(curve, call, 2)
  native.check(C.corsac_love_curve_halve(floats, count, arguments.integer(depth, position, call, 5)))
  return points.result()
end

---@param depth? integer
---@return number[]
function BezierCurve:render(depth)
  local floats, count = halved(self, "render", depth, 1)
  return points.list(floats, 0, count)
end

---If `to` comes first it gives the whole curve, as in LÖVE.
---@param from number
---@param to number
---@param depth? integer
---@return number[]
function BezierCurve:renderSegment(from, to, depth)
  from, to = number(from, 1, "renderSegment"), number(to, 2, "renderSegment")
  local floats, count = halved(self, "renderSegment", depth, 3)
  if from < to then
    local first, last = math.max(math.floor(from * count), 0), math.min(math.floor(to * count + 0.5), count)
    return first < last and points.list(floats, first, last - first) or {}
  end
  return points.list(floats, 0, from == to and 0 or count)
end

---love.math.newBezierCurve.
---@return userdata
local function new(...)
  return curveOf(points.read("newBezierCurve", ...))
end

sharing.register("BezierCurve", "love.math", function(state)
  return points.list(state.floats, 0, state.count)
end, new)

return new
