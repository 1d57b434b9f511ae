-- Reads and writes pixels of any format, in code that the JIT compiles. src/core/formats/pixel_formats.cpp does the
-- same for whole rows.

local bit = require("bit")
local ffi = require("ffi")

local abs, floor, ldexp, max, min = math.abs, math.floor, math.ldexp, math.max, math.min
local band, bor, lshift, rshift = bit.band, bit.bor, bit.lshift, bit.rshift

---@class corsac.internal.PixelFormat
---@field number integer in the C++ enum
---@field bytes integer of a pixel
---@field channels integer
---@field pointer ffi.ctype* what `get` and `set` take
---@field get fun(data: ffi.cdata*, index: integer): number, number, number, number
---@field set fun(data: ffi.cdata*, index: integer, r: number, g: number, b: number, a: number)

---@type table<string, corsac.internal.PixelFormat>
local pixels = {}

local scratch = ffi.new("union { float number; int32_t bits; }") --[[@as any]]

---Floats of 16, 11 and 10 bits all have five for the exponent. These two leave out the sign.
---@param bits integer
---@param fractionBits integer
---@return number
local function fromSmallFloat(bits, fractionBits)
  local exponent, fraction = band(rshift(bits, fractionBits), 31), band(bits, lshift(1, fractionBits) - 1)
  if exponent == 31 then
    return fraction == 0 and math.huge or 0 / 0
  end
  return ldexp(fraction + lshift(min(exponent, 1), fractionBits), max(exponent, 1) - 15 - fractionBits)
end

---@param value number
---@param fractionBits integer
---@return integer
local function toSmallFloat(value, fractionBits)
  local infinity = lshift(31, fractionBits)
  if value ~= value then
    return infinity + 1
  elseif value < 2 ^ -14 then
    return floor(ldexp(max(value, 0), 14 + fractionBits) + 0.5)
  end
  scratch.number = value
  return min(rshift(scratch.bits - 112 * 2 ^ 23 + lshift(1, 22 - fractionBits), 23 - fractionBits), infinity)
end

local function fromHalf(bits)
  return fromSmallFloat(bits, 10) * (1 - 2 * rshift(bits, 15))
end

local function toHalf(value)
  return toSmallFloat(abs(value), 10) + (value < 0 and 0x8000 or 0)
end

---What lies past 0 or 1 is cut off, and NaN is 0. A store drops the fraction.
---@param value number
---@param most integer
---@return number
local function scaled(value, most)
  return min(max(value, 0), 1) * most + 0.5
end

local count = 0

local function add(name, element, elements, channels, get, set)
  local bytes, pointer = ffi.sizeof(element) * elements, ffi.typeof(element .. "*")
  pixels[name] = { number = count, bytes = bytes, channels = channels, pointer = pointer, get = get, set = set }
  count = count + 1
end

---Adds the formats that have one, two and four channels of a kind.
local function addChannels(suffix, element, read, write)
  add("r" .. suffix, element, 1, 1, function(data, index)
    return read(data[index]), 0, 0, 1
  end, function(data, index, r)
    data[index] = write(r)
  end)
  add("rg" .. suffix, element, 2, 2, function(data, index)
    return read(data[2 * index]), read(data[2 * index + 1]), 0, 1
  end, function(data, index, r, g)
    data[2 * index], data[2 * index + 1] = write(r), write(g)
  end)
  add("rgba" .. suffix, element, 4, 4, function(data, index)
    local at = 4 * index
    return read(data[at]), read(data[at + 1]), read(data[at + 2]), read(data[at + 3])
  end, function(data, index, r, g, b, a)
    local at = 4 * index
    data[at], data[at + 1], data[at + 2], data[at + 3] = write(r), write(g), write(b), write(a)
  end)
end

---@param mosts integer[] the largest value of each channel, which is 0 for a missing alpha
---@param shifts integer[]
local function addPacked(name, element, mosts, shifts)
  local function read(bits, channel)
    return band(rshift(bits, shifts[channel]), mosts[channel]) / mosts[channel]
  end
  local function write(value, channel)
    return lshift(floor(scaled(value, mosts[channel])), shifts[channel])
  end
  local hasAlpha = mosts[4] > 0
  add(name, element, 1, hasAlpha and 4 or 3, function(data, index)
    local bits = data[index]
    return read(bits, 1), read(bits, 2), read(bits, 3), hasAlpha and read(bits, 4) or 1
  end, function(data, index, r, g, b, a)
    data[index] = bor(write(r, 1), write(g, 2), write(b, 3), write(a, 4))
  end)
end

local function same(value)
  return value
end

addChannels("8", "uint8_t", function(stored)
  return stored / 255
end, function(value)
  return scaled(value, 255)
end)
addChannels("16", "uint16_t", function(stored)
  return stored / 65535
end, function(value)
  return scaled(value, 65535)
end)
addChannels("16f", "uint16_t", fromHalf, toHalf)
addChannels("32f", "float", same, same)
addPacked("rgba4", "uint16_t", { 15, 15, 15, 15 }, { 12, 8, 4, 0 })
addPacked("rgb5a1", "uint16_t", { 31, 31, 31, 1 }, { 11, 6, 1, 0 })
addPacked("rgb565", "uint16_t", { 31, 63, 31, 0 }, { 11, 5, 0, 0 })
addPacked("rgb10a2", "int32_t", { 1023, 1023, 1023, 3 }, { 0, 10, 20, 30 })
add("rg11b10f", "int32_t", 1, 3, function(data, index)
  local bits = data[index]
  return fromSmallFloat(bits, 6), fromSmallFloat(rshift(bits, 11), 6), fromSmallFloat(rshift(bits, 22), 5), 1
end, function(data, index, r, g, b)
  data[index] = bor(toSmallFloat(r, 6), lshift(toSmallFloat(g, 6), 11), lshift(toSmallFloat(b, 5), 22))
end)

return pixels
