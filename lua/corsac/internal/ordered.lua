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

---A table's keys when it was last walked.
---@class corsac.internal.Order
---@field keys any[] sorted. It is never changed, since a walk may be using it
---@field set table<any, true>? of those keys, once a large table has been walked twice

-- An order that holds objects lasts only until the next collection, so that it keeps none alive. So does a walk.
---@type table<table, corsac.internal.Order>, table<table, corsac.internal.Order>
local lastingOrders, passingOrders = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "kv" })
---@type table<table, corsac.internal.Walk>
local walks = setmetatable({}, { __mode = "kv" })

-- With fewer keys, sorting them all is as quick as merging.
local minMerged = 64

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

---@param keys any[]
---@return any[] keys
local function sort(keys)
  local kind, sorted, plain = type(keys[1]), true, (ranks[type(keys[1])] or 4) < 3
  for i = 2, #keys do
    sorted, plain = sorted and before(keys[i - 1], keys[i]), plain and type(keys[i]) == kind
  end
  if not sorted then
    table.sort(keys, not plain and before or nil)
  end
  return keys
end

---How many of the sorted keys are `key` or come before it.
---@param keys any[]
---@param key any
---@return integer
local function countUpTo(keys, key)
  local low, high = 0, #keys
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if before(key, keys[middle]) then
      high = middle - 1
    else
      low = middle
    end
  end
  return low
end

---Brings the order up to date, and sorts only the keys that are new.
---@param order corsac.internal.Order
---@param from table
local function merge(order, from)
  local old, set = order.keys, order.set
  if not set then
    set = newTable(0, #old)
    for i = 1, #old do
      set[old[i]] = true
    end
    order.set = set
  end
  local added, total = {}, 0
  for key in next, from do
    total = total + 1
    if not set[key] then
      added[#added + 1] = key
    end
  end
  local removed = #old + #added - total
  if #added + removed == 0 then
    return
  end
  sort(added)
  local keys, count, at = newTable(total, 0), 0, 0
  for index = 1, #added + 1 do
    local key = added[index]
    local last = index > #added and #old or countUpTo(old, key)
    for i = at + 1, last do
      if removed > 0 and rawget(from, old[i]) == nil then
        set[old[i]], removed = nil, removed - 1
      else
        count = count + 1
        keys[count] = old[i]
      end
    end
    if index <= #added then
      count, at = count + 1, last
      keys[count], set[key] = key, true
    end
  end
  order.keys = keys
end

---@param from table
---@return any[]
local function keysOf(from)
  local order = lastingOrders[from] or passingOrders[from]
  if order and #order.keys >= minMerged then
    merge(order, from)
  elseif order and areKeysOf(order.keys, from) then
    return order.keys
  else
    local keys = {}
    for key in next, from do
      keys[#keys + 1] = key
    end
    order = { keys = sort(keys) }
  end
  local keys = order.keys
  local lasts = #keys >= minMerged and ranks[type(keys[#keys])] ~= nil
  lastingOrders[from], passingOrders[from] = lasts and order or nil, not lasts and order or nil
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
    walk = { from = from, keys = keys, at = countUpTo(keys, key) }
    walks[from] = walk
  end
  return advance(walk)
end

return ordered
