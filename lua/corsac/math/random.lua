local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("math")
local number, object = check.number, check.object

local out = ffi.new("double[1]")

---Random numbers. A seed gives the same sequence in Lua and C++, on every platform. Not for secrets.
---@class corsac.Random
---@field private _random ffi.cdata*
local Random = { _kind = "Random" }
Random.__index = Random

---Checks for a whole number that a double holds exactly.
---@param value any
---@param call string
---@param name string
---@return integer
local function whole(value, call, name)
  value = number(value, call, name)
  if value ~= math.floor(value) or math.abs(value) > 2 ^ 53 then
    check.wrong(value, call, name, "a whole number of a size up to 2^53")
  end
  return value --[[@as integer]]
end
Random._whole = whole

---A seed that differs from call to call and from run to run.
---@return integer
function Random._freshSeed()
  native.check(C.corsac_fresh_seed(out))
  return out[0]
end

---Makes a generator. A seed gives the same sequence on every machine, and in C++.
---@param seed? integer a fresh one if left out
---@return corsac.Random
function Random.new(seed)
  seed = seed == nil and Random._freshSeed() or whole(seed, "Random.new", "seed")
  return setmetatable({ _random = native.own(C.corsac_random_new(seed), C.corsac_random_free) }, Random)
end

---From `low` to just under `high`; with neither, from 0 to just under 1.
---@param low? number
---@param high? number
---@return number
function Random:number(low, high)
  local call = "random:number"
  local random = object(self, "_random", call, "self")
  if low == nil and high == nil then
    return C.corsac_random_number(random)
  end
  native.check(C.corsac_random_between(random, number(low, call, "low"), number(high, call, "high"), out))
  return out[0]
end

---From `low` to `high`, both included, each as likely as any other.
---@param low integer
---@param high integer
---@return integer
function Random:integer(low, high)
  local call = "random:integer"
  local random = object(self, "_random", call, "self")
  native.check(C.corsac_random_integer(random, whole(low, call, "low"), whole(high, call, "high"), out))
  return out[0]
end

---True with this probability.
---@param probability number 0 for never, 1 for always
---@return boolean
function Random:chance(probability)
  local call = "random:chance"
  local random = object(self, "_random", call, "self")
  native.check(C.corsac_random_chance(random, number(probability, call, "probability"), out))
  return out[0] == 1
end

---A number from a normal distribution.
---@param mean? number 0 if left out
---@param deviation? number 1 if left out
---@return number
function Random:normal(mean, deviation)
  local call = "random:normal"
  local random = object(self, "_random", call, "self")
  mean, deviation = number(mean, call, "mean", 0), number(deviation, call, "deviation", 1)
  native.check(C.corsac_random_normal(random, mean, deviation, out))
  return out[0]
end

---One item of the list, each as likely. An empty list is an error.
---@generic T
---@param list T[]
---@return T
function Random:pick(list)
  object(self, "_random", "random:pick", "self")
  if #check.list(list, "random:pick", "list", nil, "{ 1, 2, 3 }") == 0 then
    errors.raise("random:pick: the list is empty; pass one with something in it")
  end
  return list[self:integer(1, #list)]
end

---Reorders the list in place.
---@generic T
---@param list T[]
---@return T[] list
function Random:shuffle(list)
  object(self, "_random", "random:shuffle", "self")
  for last = #check.list(list, "random:shuffle", "list", nil, "{ 1, 2, 3 }"), 2, -1 do
    local other = self:integer(1, last)
    list[last], list[other] = list[other], list[last]
  end
  return list
end

---Its place in its sequence, fit for a save.
---@return string state 64 hexadecimal digits, from which `setState` carries on
function Random:state()
  native.check(C.corsac_random_state(object(self, "_random", "random:state", "self")))
  return native.result()
end

---Carries on from what `state` gave.
---@param state string
function Random:setState(state)
  local call = "random:setState"
  local random = object(self, "_random", call, "self")
  native.check(C.corsac_random_set_state(random, check.string(state, call, "state"), #state))
end

return Random
