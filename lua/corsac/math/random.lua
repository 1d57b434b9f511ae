local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local native = require("corsac.internal.native")

local object = check.object

---Random numbers. A seed gives the same sequence in Lua and C++, on every platform. Not for secrets.
---@class corsac.Random
---@cpp class math::Random <corsac/random.hpp>
local Random = { _kind = "Random" }
Random.__index = Random

---A seed that differs from call to call and from run to run.
---@return integer
---@cpp calls math::freshSeed
function Random._freshSeed() end

---Makes a generator. A seed gives the same sequence on every machine, and in C++.
---@param seed? integer a fresh one if left out
---@return corsac.Random
---@cpp name "Random.new"
---@cpp wide seed
function Random.new(seed)
  return (native.forward(seed == nil and Random._freshSeed() or seed))
end

---@param low number
---@param high number
---@return number
function Random:_number(low, high) end

---From `low` to just under `high`; with neither, from 0 to just under 1.
---@param low? number
---@param high? number
---@return number
---@cpp skip low high
function Random:number(low, high)
  if low == nil and high == nil then
    return (native.forward(self))
  end
  return (Random._number(self, low --[[@as number]], high --[[@as number]]))
end

---From `low` to `high`, both included, each as likely as any other.
---@param low integer
---@param high integer
---@return integer
---@cpp wide low high
function Random:integer(low, high) end

---True with this probability.
---@param probability number 0 for never, 1 for always
---@return boolean
function Random:chance(probability) end

---A number from a normal distribution.
---@param mean? number 0 if left out
---@param deviation? number 1 if left out
---@return number
function Random:normal(mean, deviation) end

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
function Random:state() end

---Carries on from what `state` gave.
---@param state string
---@cpp binary state
function Random:setState(state) end

return Random
