-- The types that cross to C++ by code of their own, and the memory that results come back in. Only generated wrappers
-- use it. src/runtime/script/generator/shapes.lua lists the types.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local lazy = require("corsac.internal.wire.lazy")

local number, type = check.number, type
local Cells = ffi.typeof("double[?]")

---Red, green, blue and alpha, from 0 to 1. Alpha is 1 if it is left out.
---@alias corsac.Color number[]

---Red, green and blue, from 0 to 1.
---@alias corsac.Rgb number[]

---The x, y, width and height of a rectangle.
---@alias corsac.Rect number[]

---@alias corsac.Size2 number|corsac.Vec2Like a width and a height, or one number for both

---@alias corsac.Interval number|number[] one number, or two between which each particle gets its own

---Values along a line from 0 to 1: evenly spaced, or at the places in `at`. A single value stands for itself.
---@alias corsac.ColorRamp number[]|number[][]|{ at: number[] }
---@alias corsac.NumberRamp number|number[]|{ at: number[] }

local values = {}

---Where C++ writes results that hold no list. The generator knows its size.
---@type any
values.out = ffi.new("double[32]")

---Checks for a whole number that a double holds exactly.
---@param value any
---@param call string
---@param name string
---@param default? integer
---@return integer
function values.wide(value, call, name, default)
  local whole = number(value, call, name, default)
  if whole ~= math.floor(whole) or math.abs(whole) > 2 ^ 53 then
    check.wrong(value, call, name, "a whole number of a size up to 2^53")
  end
  return whole --[[@as integer]]
end

---The checks of the types that have code of their own. Each adds its value to the message.
---@type table<string, fun(m: any, value: any, call: any)>
local put = {}
values.put = put

local absent = require("corsac.internal.wire.quick").absent

function put.vector(m, value, call)
  if type(value) == "nil" then
    check.wrong(value, call, m, "a vector such as {1, 2, 3}")
  end
  local x, y, z = check.vector(value, call, m, absent, absent, absent)
  m:number(x)
  m:number(y)
  m:number(z)
end

function put.color(m, value, call)
  local r, g, b, a = check.color(value, call, m)
  m:number(r)
  m:number(g)
  m:number(b)
  m:number(a)
end

local function putSide(m, value, call, side)
  m:number(type(value) == "number" and value or number(value, call, ("the %s's %s"):format(m, side)))
end

function put.rect(m, value, call)
  check.table(value, call, m)
  putSide(m, value[1] or value.x, call, "x")
  putSide(m, value[2] or value.y, call, "y")
  putSide(m, value[3] or value.width, call, "width")
  putSide(m, value[4] or value.height, call, "height")
end

function put.mat4(m, value, call)
  if not check.isInstance(lazy["corsac.math.mat4"]._type, value) then
    check.wrong(value, call, m, "a matrix, such as mat4.identity() makes")
  end
  m:pointer(value)
end

local function putNumber(m, value, call)
  m:number(number(value, call, m))
end

local function putList(m, list, call, putItem, count)
  for i = 1, m:beginList(list, nil, count) do
    putItem(m, m:item(list, i), call)
  end
  m:endList()
end

function put.size(m, value, call)
  put.vector(m, type(value) == "number" and { value, value } or value, call)
end

local function putPoint(m, point, call)
  if not check.isVector(point) then
    check.wrong(point, call, m, "a point such as {1, 2} or {x = 1, y = 2}")
  end
  local x, y = check.vector(point, call, m, absent, absent, absent)
  if x == absent or y == absent then
    check.wrong(point, call, m, "a point with both an x and a y")
  end
  m:number(x)
  m:number(y)
end

function put.points(m, list, call)
  if type(check.list(list, call, m)[1]) ~= "number" then
    return putList(m, list, call, putPoint)
  elseif #list % 2 ~= 0 then
    errors.raise(("%s: %s has %d numbers; pass an x and a y for each point"):format(tostring(call), tostring(m), #list))
  end
  m:number(#list / 2)
  putList(m, list, call, putNumber, #list)
end

function put.interval(m, value, call)
  if type(value) ~= "table" then
    putNumber(m, value, call)
    putNumber(m, value, call)
  elseif #value > 2 then
    check.wrong(value, call, m, "one number, or two between which each particle gets its own")
  else
    putList(m, value, call, putNumber, 2)
  end
end

local rampFields, none = check.openOptions({ "at" }), {}

local function putRamp(m, ramp, call, putItem)
  rampFields(check.list(ramp, call, m, nil, "{ first, last }"), call)
  putList(m, ramp, call, putItem)
  m:_descend(true)
  m[m.depth] = "at"
  putList(m, check.list(ramp.at, call, m, none, "{ 0, 0.2, 1 }"), call, putNumber)
  m:endList()
end

function put.colorRamp(m, ramp, call)
  putRamp(m, type(check.table(ramp, call, m)[1]) == "number" and { ramp } or ramp, call, put.color)
end

function put.numberRamp(m, ramp, call)
  putRamp(m, type(ramp) == "table" and ramp or { number(ramp, call, m) }, call, putNumber)
end

---Each builds a result from the cells that start at `at`.
---@type table<string, fun(cells: any, at: integer, text: string): any>
local get = {}
values.get = get

function get.text(cells, at, text)
  return cells[at + 1] == #text and text or text:sub(cells[at] + 1, cells[at] + cells[at + 1])
end

function get.vector(cells, at)
  return { cells[at], cells[at + 1], cells[at + 2] }
end

function get.four(cells, at)
  return { cells[at], cells[at + 1], cells[at + 2], cells[at + 3] }
end

function get.vec2(cells, at)
  return (lazy["corsac.math.vec2"].new(cells[at], cells[at + 1]))
end

function get.vec3(cells, at)
  return (lazy["corsac.math.vec3"].new(cells[at], cells[at + 1], cells[at + 2]))
end

function get.mat4(cells, at)
  local matrix = lazy["corsac.math.mat4"].identity()
  for i = 0, 15 do
    matrix.elements[i] = cells[at + i]
  end
  return matrix
end

---The results of the last call, if they did not go to `out`.
---@return any cells, string text
function values.grown()
  local start, text = values.out[0], native.result()
  local cells = ffi.new(Cells, (#text - start) / 8)
  ffi.copy(cells, ffi.cast("const char*", text) + start, #text - start)
  return cells, text
end

return values
