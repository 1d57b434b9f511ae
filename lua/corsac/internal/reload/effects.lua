-- What a file's top level did to tables and variables that are not its own, such as the globals or a list of listeners.

local fields = require("corsac.internal.reload.fields")
local history = require("corsac.internal.reload.history")

local next = next

---@class corsac.internal.Effect
---@field keys table<any, true> those that it assigned to
---@field from table what they held before
---@field to table what it gave them
---@field added any[] the items that it put into the list

---@alias corsac.internal.Effects table<table|function, corsac.internal.Effect>

local effects = {}

---@return corsac.internal.Effect
function effects.none()
  return { keys = {}, from = {}, to = {}, added = {} }
end

local notANumber = {}

---@param item any
---@return any key
local function keyOf(item)
  return type(item) == "number" and item ~= item and notANumber or item
end

---The items of `list` that are left once each of `others` has taken one like it away.
---@param list table
---@param others table
---@param step integer 1 to take from the front, or -1 from the back
---@return any[]
local function without(list, others, step)
  local counts, isTaken, left, length = {}, {}, {}, fields.length(list)
  for _, item in ipairs(others) do
    counts[keyOf(item)] = (counts[keyOf(item)] or 0) + 1
  end
  for index = step > 0 and 1 or length, step > 0 and length or 1, step do
    local key = keyOf(list[index])
    isTaken[index], counts[key] = (counts[key] or 0) > 0, (counts[key] or 0) - 1
  end
  for index = 1, length do
    if not isTaken[index] then
      left[#left + 1] = list[index]
    end
  end
  return left
end
effects.keyOf = keyOf

---@param effect corsac.internal.Effect
---@param before table
---@param after table
local function extend(effect, before, after)
  local length = fields.length(after)
  local growth = length - fields.length(before)
  local added = growth > 0 and without(after, before, 1)
  if not added or #added ~= growth then
    added, length = {}, 0
  end
  for _, item in ipairs(added) do
    table.insert(effect.added, item)
  end
  for _, side in ipairs({ before, after }) do
    for key in next, side do
      if not fields.same(before[key], after[key]) and not fields.isIndex(key, length) then
        if not effect.keys[key] then
          effect.keys[key], effect.from[key] = true, before[key]
        end
        effect.to[key] = after[key]
      end
    end
  end
end

---Adds the changes to `all`, apart from those in the objects of `owner`.
---@param all corsac.internal.Effects
---@param changes corsac.internal.Changes
---@param owner integer
function effects.add(all, changes, owner)
  for object, change in next, changes do
    if history.ownerOf(object) ~= owner then
      all[object] = all[object] or effects.none()
      extend(all[object], change[1], change[2])
    end
  end
end

---@param copy table
---@param effect corsac.internal.Effect
function effects.undo(copy, effect)
  for key in next, effect.keys do
    if fields.same(copy[key], effect.to[key]) then
      copy[key] = effect.from[key]
    end
  end
  if #effect.added > 0 then
    local left = without(copy, effect.added, -1)
    for index = 1, fields.length(copy) do
      copy[index] = left[index]
    end
  end
end

---@param copy table
---@param effect corsac.internal.Effect
function effects.redo(copy, effect)
  for key in next, effect.keys do
    copy[key] = effect.to[key]
  end
  local length = fields.length(copy)
  for index, item in ipairs(effect.added) do
    copy[length + index] = item
  end
end

return effects
