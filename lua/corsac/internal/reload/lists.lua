-- Makes an edit of a list's items in a list that others may have changed too.

local effects = require("corsac.internal.reload.effects")
local fields = require("corsac.internal.reload.fields")

local lists = {}

---@param a table
---@param b table
---@return boolean
function lists.haveSameItems(a, b)
  local length = fields.length(a)
  for index = 1, length + 1 do
    if not fields.same(rawget(a, index), rawget(b, index)) then
      return false
    end
  end
  return true
end

---Where each of `first` is in `list`, if it still is.
---@param list table
---@param first table
---@return table<integer, integer>
local function find(list, first)
  local nextAlike, places, at = {}, {}, {}
  for place = fields.length(list), 1, -1 do
    local key = effects.keyOf(list[place])
    nextAlike[place], places[key] = places[key], place
  end
  for index, item in ipairs(first) do
    local key = effects.keyOf(item)
    at[index] = places[key]
    places[key] = nextAlike[at[index] or 0]
  end
  return at
end

---@class corsac.internal.Splice
---@field first table the items that the old version put there
---@field wanted table
---@field alignment corsac.internal.Alignment
---@field keeps table<integer, true> old rows that stay although the new version lacks them
---@field omits table<integer, true> new rows that are left out

---Removes, inserts and reorders as the edit did. What others added stays, and what they took stays away.
---@param list table
---@param splice corsac.internal.Splice
function lists.splice(list, splice)
  local from, to, length = splice.alignment.from, splice.alignment.to, fields.length(list)
  local at, slots, isFreed, isInOrder = find(list, splice.first), {}, {}, true
  for index = 1, fields.length(splice.first) do
    if at[index] and to[index] then
      isInOrder = isInOrder and at[index] > (slots[#slots] or 0)
      slots[#slots + 1] = at[index]
    end
    if at[index] and (to[index] or not splice.keeps[index]) then
      isFreed[at[index]] = true
    end
  end

  -- The wanted items in runs, each of which goes where one of the old ones is. The first run has a place in any case.
  local runs, run, used = {}, {}, 0
  runs[length + 1] = run
  for index, item in ipairs(splice.wanted) do
    local place = at[from[index] or 0]
    if place then
      used = used + 1
      run = used == 1 and run or {}
      runs[length + 1], runs[isInOrder and slots[used] or place] = nil, run
    end
    if place or not (from[index] or splice.omits[index]) then
      run[#run + 1] = item
    end
  end
  if used == 0 and next(at) then
    local place = at[next(at)]
    runs[length + 1], runs[place] = nil, run
  end

  local result = {}
  for place = 1, length + 1 do
    for _, item in ipairs(runs[place] or {}) do
      result[#result + 1] = item
    end
    if not isFreed[place] then
      result[#result + 1] = list[place]
    end
  end
  for place = 1, math.max(length, #result) do
    list[place] = result[place]
  end
end

return lists
