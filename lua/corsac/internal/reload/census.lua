-- Finds the few of many objects that may have changed. It is asked before and after every file that loads, so it keeps
-- all their fields in flat lists, which compiled code goes through with no call and no inner loop.

local countKeys = require("table.nkeys")
local fields = require("corsac.internal.reload.fields")

local getmetatable, next, rawequal, rawget = debug.getmetatable, next, rawequal, rawget

---@class corsac.internal.Census
---@field tables any[] each table, how many keys it had, and its metatable or false
---@field fields any[] for each field, its table, its key and its value
---@field changed table<table|function, true> cells, and the tables that have ever differed from the lists
local Census = {}
Census.__index = Census

---@return corsac.internal.Census
function Census.new()
  return setmetatable({ tables = {}, fields = {}, changed = {} }, Census)
end

---@param object table|function
---@param copy table
function Census:add(object, copy)
  if type(object) == "function" then
    self.changed[object] = true
    return
  end
  local list, at, count = self.fields, #self.fields, 0
  for key, value in next, copy do
    if not rawequal(key, fields.metatable) then
      list[at + 1] = object
      list[at + 2] = key
      list[at + 3] = value
      at, count = at + 3, count + 1
    end
  end
  list, at = self.tables, #self.tables
  list[at + 1] = object
  list[at + 2] = count
  list[at + 3] = copy[fields.metatable] or false
end

---The objects that may differ from the copies that they were added with.
---@return table<table|function, true>
function Census:suspects()
  local list, changed = self.tables, self.changed
  for at = 1, #list, 3 do
    if countKeys(list[at]) ~= list[at + 1] or not rawequal(getmetatable(list[at]) or false, list[at + 2]) then
      changed[list[at]] = true
    end
  end
  list = self.fields
  for at = 1, #list, 3 do
    if not rawequal(rawget(list[at], list[at + 1]), list[at + 2]) then
      changed[list[at]] = true
    end
  end
  return changed
end

return Census
