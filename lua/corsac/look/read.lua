-- Copies the values that light, sky and effects take from Lua tables into their C structs.

local check = require("corsac.internal.check")
local limits = require("corsac.draw.limits")
local native = require("corsac.internal.native")

local number = check.number

local read = {}

---@type any
read.C = native.declare("math", "window", "draw", "look")
read.filter = check.choice({ "linear", "nearest" })

local none = {}
local maxValues = 32

local rampOptions = check.openOptions({ "at" })
local shadowOptions =
  check.openOptions({ "distance", "cascades", "split", "blend", "filter", "bias", "normalBias", "size" })

---@param into any
---@param ramp any
---@param call string
---@param name string
local function readPlaces(into, ramp, call, name)
  rampOptions(check.list(ramp, call, name, nil, "{ first, last }"), call)
  local at = check.list(ramp.at, call, name .. ".at", none, "{ 0, 0.2, 1 }")
  into.count, into.placeCount = #ramp, #at
  for i = 1, math.min(#at, maxValues) do
    into.at[i - 1] = number(at[i], call, ("%s.at[%d]"):format(name, i))
  end
end

---@param into any
---@param ramp any nil for one with no values
---@param call string
---@param name string
function read.colorRamp(into, ramp, call, name)
  ramp = check.table(ramp, call, name, none)
  ramp = type(ramp[1]) == "number" and { ramp } or ramp
  readPlaces(into, ramp, call, name)
  local values = into.values
  for i = 0, math.min(#ramp, maxValues) - 1 do
    values[4 * i], values[4 * i + 1], values[4 * i + 2], values[4 * i + 3] =
      check.color(ramp[i + 1], call, ("%s[%d]"):format(name, i + 1))
  end
end

---@param into any
---@param ramp any
---@param call string
---@param name string
function read.numberRamp(into, ramp, call, name)
  ramp = type(ramp) == "table" and ramp or { number(ramp, call, name) }
  readPlaces(into, ramp, call, name)
  for i = 1, math.min(#ramp, maxValues) do
    into.values[i - 1] = number(ramp[i], call, ("%s[%d]"):format(name, i))
  end
end

---Three numbers, which stay as they are where the vector leaves them out.
---@param into any
---@param vector any
---@param call string
---@param name string
function read.vector(into, vector, call, name)
  into[0], into[1], into[2] = check.vector(vector, call, name, into[0], into[1], into[2])
end

---@param value any
---@param call string
---@return number
function read.seed(value, call)
  local seed = number(value, call, "seed", 0)
  if seed ~= math.floor(seed) or math.abs(seed) > 2 ^ 53 then
    check.wrong(value, call, "seed", "a whole number")
  end
  return seed
end

---@param into any
---@param options true|corsac.ShadowOptions
---@param call string
function read.shadows(into, options, call)
  local given = options == true and none or shadowOptions(check.table(options, call, "shadows"), call)
  into.distance = number(given.distance, call, "shadows.distance", limits.shadowDistance)
  into.split = number(given.split, call, "shadows.split", limits.shadowSplit)
  into.blend = number(given.blend, call, "shadows.blend", limits.shadowBlend)
  into.filter = number(given.filter, call, "shadows.filter", limits.shadowFilter)
  into.bias = number(given.bias, call, "shadows.bias", limits.shadowBias)
  into.normalBias = number(given.normalBias, call, "shadows.normalBias", limits.shadowNormalBias)
  into.cascades = check.floor(given.cascades, call, "shadows.cascades", limits.shadowCascades)
  into.size = check.integer(given.size, call, "shadows.size", limits.shadowSize --[[@as integer]])
end

return read
