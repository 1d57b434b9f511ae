-- RandomGenerator.

local arguments = require("love.internal.arguments")
local ffi = require("ffi")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")

local C = require("corsac.internal.native").declare("love_math")
local check, floor, type = objects.check, math.floor, type
local Generator = ffi.typeof("corsac_love_generator")

local random = {}

---@param generator any
---@param low? number
---@param high? number
---@return number
function random.next(generator, low, high)
  local value = C.corsac_love_random(generator)
  if low == nil and high == nil then
    return value
  elseif type(low) ~= "number" then
    arguments.raise(("bad argument #%d to 'random' (number expected)"):format(high == nil and 1 or 2))
  elseif high == nil then
    return floor(value * low) + 1
  end
  return floor(value * (arguments.number(high, 2, "random") - low + 1)) + low
end

---@param generator any
---@param deviation? number
---@param mean? number
---@return number
function random.normal(generator, deviation, mean)
  deviation, mean = arguments.number(deviation, 1, "randomNormal", 1), arguments.number(mean, 2, "randomNormal", 0)
  return C.corsac_love_random_normal(generator) * deviation + mean
end

---@param value any
---@param position integer
---@return number
local function seedPart(value, position)
  local number = arguments.number(value, position, "setSeed")
  if number - number ~= 0 then
    arguments.raise(("bad argument #%d to 'setSeed' (invalid random seed)"):format(position))
  end
  return number
end

---@param generator any
---@param low number
---@param high? number
function random.setSeed(generator, low, high)
  C.corsac_love_seed(generator, seedPart(low, 1), high == nil and 0 or seedPart(high, 2), high ~= nil)
end

---@param generator any
---@return number? low, number? high
function random.getSeed(generator)
  return tonumber(generator.seed % 2 ^ 32), tonumber(generator.seed / 2 ^ 32)
end

---@param generator any
---@param text string
function random.setState(generator, text)
  text = arguments.string(text, 1, "setState")
  local digits = text:find("^0x%x+$") and text:match("^0x0*(.*)") or arguments.raise("Invalid random state: " .. text)
  digits = #digits > 16 and ("f"):rep(16) or ("0"):rep(16 - #digits) .. digits
  generator.state = tonumber(digits:sub(1, 8), 16) * 0x100000000ULL + tonumber(digits:sub(9), 16)
  generator.spare = math.huge
end

---@param generator any
---@return string
function random.getState(generator)
  return "0x" .. bit.tohex(generator.state)
end

local RandomGenerator = objects.class("RandomGenerator")

for name, work in pairs({
  randomNormal = random.normal,
  setSeed = random.setSeed,
  getSeed = random.getSeed,
  setState = random.setState,
  getState = random.getState,
}) do
  RandomGenerator[name] = function(self, first, second)
    return work(check(self, "RandomGenerator", 0, name).generator, first, second)
  end
end

local nextNumber = random.next

---@param low? number
---@param high? number
---@return number
function RandomGenerator:random(low, high)
  return (nextNumber(check(self, "RandomGenerator", 0, "random").generator, low, high))
end

---@param low? number
---@param high? number
---@return userdata
function random.new(low, high)
  local generator = Generator()
  if low == nil then
    low, high = 0xCBBF7A44, 0x0139408D
  end
  random.setSeed(generator, low, high)
  return objects.new(RandomGenerator, { generator = generator })
end

sharing.register("RandomGenerator", "love.math", function(state)
  return ffi.string(state.generator, ffi.sizeof(Generator))
end, function(bytes)
  local generator = Generator()
  ffi.copy(generator, bytes, math.min(#bytes, ffi.sizeof(Generator) --[[@as integer]]))
  return objects.new(RandomGenerator, { generator = generator })
end)

return random
