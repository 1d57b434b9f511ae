-- love.math.

local arguments = require("love.internal.arguments")
local deprecations = require("love.internal.deprecations")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local points = require("love.math.points")
local random = require("love.math.random")

local C = native.declare("love_math")
local floor, max, min, type = math.floor, math.max, math.min, type

local module = {
  newRandomGenerator = random.new,
  newTransform = require("love.math.transform"),
  newBezierCurve = require("love.math.curve"),
}

---@return integer
---@cpp calls math::freshSeed <corsac/random.hpp>
local function freshSeed() end

-- Threads that start in the same second must not draw the same numbers.
local shared = random.new(package.loaded["corsac.internal.worker"] and freshSeed() or os.time())
local generator, nextNumber = objects.state(shared).generator, random.next

---@return userdata
function module._getRandomGenerator()
  return shared
end

---@param low? number
---@param high? number
---@return number
function module.random(low, high)
  return (nextNumber(generator, low, high))
end

for name, work in pairs({
  randomNormal = random.normal,
  setRandomSeed = random.setSeed,
  getRandomSeed = random.getSeed,
  setRandomState = random.setState,
  getRandomState = random.getState,
}) do
  module[name] = function(first, second)
    return work(generator, first, second)
  end
end

---@param x number
---@param y? number
---@param z? number
---@param w? number
---@return number
function module.noise(x, y, z, w)
  local number = arguments.number
  x = number(x, 1, "noise")
  if w ~= nil then
    return (C.corsac_love_noise4(x, number(y, 2, "noise"), number(z, 3, "noise"), number(w, 4, "noise")))
  elseif z ~= nil then
    return (C.corsac_love_noise3(x, number(y, 2, "noise"), number(z, 3, "noise")))
  elseif y ~= nil then
    return (C.corsac_love_noise2(x, number(y, 2, "noise")))
  end
  return (C.corsac_love_noise1(x))
end

---@return number[][]
function module.triangulate(...)
  local floats, count = points.read("triangulate", ...)
  if count < 3 then
    arguments.raise("Need at least 3 vertices to triangulate")
  end
  native.check(C.corsac_love_triangulate(floats, count))
  local corners, triangles = points.result(), {}
  for i = 1, count - 2 do
    local at = 6 * (i - 1)
    triangles[i] = { corners[at], corners[at + 1], corners[at + 2], corners[at + 3], corners[at + 4], corners[at + 5] }
  end
  return triangles
end

---@return boolean
function module.isConvex(...)
  return C.corsac_love_is_convex(points.read("isConvex", ...))
end

---@param value number
---@return number
local function share(value)
  return min(max(value, 0), 1)
end

---Adds a function that converts a colour, which is a list or up to four numbers.
---@param call string
---@param keepsAlpha boolean and lets any channel be nil
---@param convert fun(value: number): number
local function addConverter(call, keepsAlpha, convert)
  local function channel(value, position, mayBeNil)
    return (value ~= nil or not mayBeNil) and convert(arguments.number(value, position, call)) or nil
  end
  module[call] = function(r, g, b, a)
    if type(r) == "table" then
      r, g, b, a = r[1], r[2], r[3], r[4]
    end
    if not keepsAlpha then
      a = channel(a, 4, true)
    end
    return channel(r, 1, keepsAlpha), channel(g, 2, keepsAlpha), channel(b, 3, keepsAlpha), a
  end
end

addConverter("gammaToLinear", true, function(value)
  return (C.corsac_love_to_linear(share(value)))
end)
addConverter("linearToGamma", true, function(value)
  return (C.corsac_love_to_gamma(share(value)))
end)
addConverter("colorToBytes", false, function(value)
  return floor(share(value) * 255 + 0.5)
end)
addConverter("colorFromBytes", false, function(value)
  return share(floor(value + 0.5) / 255)
end)

---Deprecated in LÖVE.
---@param source string|userdata
---@param format? string
---@param level? integer
---@return any data
function module.compress(source, format, level)
  return require("love.data").compress("data", format or "lz4", source, level)
end

---Deprecated in LÖVE.
---@param source string|userdata
---@param format any unless the source is a CompressedData
---@return any bytes
function module.decompress(source, format)
  return require("love.data").decompress("string", objects.test(source, "CompressedData") and source or format, source)
end

deprecations.replace(module, "love.math.", { compress = "love.data.compress", decompress = "love.data.decompress" })

require("love").math = module
return module
