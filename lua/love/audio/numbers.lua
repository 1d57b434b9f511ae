-- LÖVE keeps the numbers of audio as floats. OpenAL ignores those that it cannot use, and so does Corsac.

local arguments = require("love.internal.arguments")
local ffi = require("ffi")

local single = ffi.new("float[1]")

local numbers = {}

---@param value any
---@param position integer
---@param call string
---@param default? number
---@return number
function numbers.float(value, position, call, default)
  single[0] = arguments.number(value, position, call, default)
  return single[0]
end

local float = numbers.float

---@param value number
---@return boolean
function numbers.isAmount(value)
  return value >= 0 and value < math.huge
end

---@param x any
---@param y any
---@param z any
---@param call string
---@return number x, number y, number z, boolean isFinite
function numbers.vector(x, y, z, call)
  x, y, z = float(x, 1, call), float(y, 2, call), float(z, 3, call, 0)
  return x, y, z, math.abs(x) + math.abs(y) + math.abs(z) < math.huge
end

---@param bitDepth integer
---@param channels integer
---@return boolean
function numbers.isFormat(bitDepth, channels)
  return (bitDepth == 8 or bitDepth == 16) and (channels == 1 or channels == 2 or channels == 6 or channels == 8)
end

return numbers
