-- `pairs` and `next` with an order that is the same in every run: numbers, strings, false, true, and then objects from
-- the oldest. LuaJIT's own order follows addresses and random numbers, which differ each time it starts.

local errors = require("corsac.internal.errors")
local newTable = require("table.new")

local next, pairs, rawget, type = next, pairs, rawget, type

local ordered = {}

---From the host's allocator; see src/runtime/script/creation_order.hpp.
---@type fun(object: any): number?
local creationOrder = debug.getregistry()["corsac.creationOrder"] or function() end

---@type table<any, number>
local ages = setmetatable({}, { __mode = "k" })
local lastGuess = 2 ^ 52

---@param object any
---@return number
local function ageOf(object)
  local age = ages[object]
  if not age then
    lastGuess = lastGuess + 1
    age = creationOrder(object) or lastGuess
    ages[object] = age
  end
  return age
end

local ranks = { number = 1, string = 2, boolean = 3 }

---@return boolean
local function before(a, b)
  local rank, other = ranks[type(a)] or 4, ranks[type(b)] or 4
  if rank ~= other then
    return rank < other
  elseif rank == 4 then
    return ageOf(a) < ageOf(b)
  elseif rank == 3 then
    return b and not a
  end
  return a < b
end

---@param keys any[]
---@param from table
---@return boolean
local function areKeysOf(keys, from)
  local count = 0
  for _ in next, from do
    count = count + 1
    if count > #keys or rawget(from, keys[count]) == nil then
      return false
    end
  end
  return count == #keys
end

-- Both last until the next collection, so they keep nothing alive.
---@type table<table, any[]>, table<table, corsac.internal.Walk>
local sortedKeys, walks = setmetatable({}, { __mode = "kv" }), setmetatable({}, { __mode = "kv" })

-- The set of the keys in each list that was made from an earlier one. It too lasts until the next collection.
---@type table<any[], table<any, true>>
local keySets = setmetatable({}, { __mode = "kv" })
-- With fewer keys, sorting them all is as quick as merging.
local minMerged = 64

---@param from table
---@param except table<any, true>?
---@return any[]
local function sortKeys(from, except)
  local keys, count, sorted, plain = {}, 0, true, true
  for key in next, from do
    if not (except and except[key]) then
      if count > 0 then
        sorted = sorted and before(keys[count], key)
        plain = plain and type(key) == type(keys[1]) and (ranks[type(key)] or 4) < 3
      end
      count = count + 1
      keys[count] = key
    end
  end
  if not sorted then
    table.sort(keys, not plain and before or nil)
  end
  return keys
end

---Sorts only the keys that are new. `old` is left as it is, since a walk may be using it.
---@param from table
---@param old any[]
---@return any[]
local function mergeKeys(from, old)
  local set = keySets[old]
  keySets[old] = nil
  if not set then
    set = newTable(0, #old)
    for i = 1, #old do
      set[old[i]] = true
    end
  end
  local added = sortKeys(from, set)
  local keys, count, at = newTable(#old + #added, 0), 0, 1
  for i = 1, #old do
    local key = old[i]
    if rawget(from, key) == nil then
      set[key] = nil
    else
      while at <= #added and before(added[at], key) do
        count = count + 1
        keys[count], at = added[at], at + 1
      end
      count = count + 1
      keys[count] = key
    end
  end
  table.move(added, at, #added, count + 1, keys)
  for i = 1, #added do
    set[added[i]] = true
  end
  keySets[keys] = set
  return keys
end

---@param from table
---@return any[]
local function keysOf(from)
  local keys = sortedKeys[from]
  if keys and areKeysOf(keys, from) then
    return keys
  end
  keys = keys and #keys >= minMerged and mergeKeys(from, keys) or sortKeys(from)
  sortedKeys[from] = keys
  return keys
end

---@class corsac.internal.Walk
---@field from table
---@field keys any[]
---@field at integer the index of the last key given

---@param walk corsac.internal.Walk
---@return any key, any value
local function advance(walk)
  local from, keys = walk.from, walk.keys
  for at = walk.at + 1, #keys do
    local value = rawget(from, keys[at])
    if value ~= nil then
      walk.at = at
      return keys[at], value
    end
  end
  return nil
end

---@param value any
---@param call string
local function requireTable(value, call)
  if type(value) ~= "table" then
    errors.raise(("bad argument #1 to '%s' (table expected, got %s)"):format(call, type(value)))
  end
end

function ordered.pairs(from)
  -- FFI types may have a `__pairs`.
  if type(from) == "cdata" then
    return pairs(from)
  end
  requireTable(from, "pairs")
  return advance, { from = from, keys = keysOf(from), at = 0 }, nil
end

---@param from table
---@return any key, any value
local function first(from)
  local least = next(from)
  if least == nil then
    return nil
  end
  for key in next, from do
    if before(key, least) then
      least = key
    end
  end
  return least, rawget(from, least)
end

function ordered.next(from, key)
  requireTable(from, "next")
  if key == nil then
    walks[from] = nil
    return first(from)
  end
  local walk = walks[from]
  if not (walk and rawequal(walk.keys[walk.at], key)) then
    -- The key may have been removed since it was given.
    local keys = keysOf(from)
    local low, high = 0, #keys
    while low < high do
      local middle = math.ceil((low + high) / 2)
      if before(key, keys[middle]) then
        high = middle - 1
      else
        low = middle
      end
    end
    walk = { from = from, keys = keys, at = low }
    walks[from] = walk
  end
  return advance(walk)
end

return ordered
