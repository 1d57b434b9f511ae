-- Lists of points as arrays of floats.

local arguments = require("love.internal.arguments")
local ffi = require("ffi")
local newTable = require("table.new")

local C = ffi.C
local Floats, FloatPointer = ffi.typeof("float[?]"), ffi.typeof("const float*")

local points = {}

---Reads coordinates that are in a list, or are the arguments.
---@param call string
---@return any floats, integer count of points
function points.read(call, first, ...)
  local list, length = first, type(first) == "table" and #first
  if not length then
    list, length = { first, ... }, first == nil and 0 or select("#", ...) + 1
  end
  length = length + length % 2
  local floats = Floats(length)
  for i = 1, length do
    floats[i - 1] = arguments.number(list[i], i, call)
  end
  return floats, length / 2
end

---Those that the last native call has left.
---@return any floats, integer count of points
function points.result()
  return ffi.cast(FloatPointer, C.corsac_result_data()), tonumber(C.corsac_result_size()) / 8
end

---@param floats any
---@param first integer counted from 0
---@param count integer
---@return number[] coordinates
function points.list(floats, first, count)
  local list = newTable(2 * count, 0)
  for i = 1, 2 * count do
    list[i] = floats[2 * first + i - 1]
  end
  return list
end

return points
