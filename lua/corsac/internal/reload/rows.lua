-- Works out which items of a list in a file's new version are which of its old one. Its time is linear in their size.

local fields = require("corsac.internal.reload.fields")

local next, type = next, type

---@class corsac.internal.Alignment
---@field from table<integer, integer> by each new index, the old one
---@field to table<integer, integer> by each old index, the new one
---@field doubts { old: integer[], new: integer[] }[] rows that may or may not be each other

---One version's side of a list.
---@class corsac.internal.Side
---@field version corsac.internal.Snapshot
---@field items table
---@field length integer
---@field partners table<integer, integer> the other side's index for each of its own that is settled
---@field hashes number[]

local rows = {}

local namingKeys = { "name", "id", "key", "title", "label", "tag" }

---@param side corsac.internal.Side
---@return integer[] indices
local function unsettled(side)
  local left = {}
  for index = 1, side.length do
    left[#left + 1] = not side.partners[index] and index or nil
  end
  return left
end

---@param side corsac.internal.Side
---@param index integer
---@param key any
---@return any
local function fieldOf(side, index, key)
  local copy = side.version.fields[side.items[index]]
  return copy and copy[key]
end

---@param old corsac.internal.Side
---@param new corsac.internal.Side
---@param i integer
---@param j integer
local function pair(old, new, i, j)
  old.partners[i], new.partners[j] = j, i
end

---Pairs equal rows that have stayed in their places, counted from either end.
---@param old corsac.internal.Side
---@param new corsac.internal.Side
local function pairUnmoved(old, new)
  local shorter = math.min(old.length, new.length)
  for index = 1, shorter do
    if old.hashes[index] == new.hashes[index] then
      pair(old, new, index, index)
    elseif old.length ~= new.length then
      break
    end
  end
  for back = 0, shorter - 1 do
    local i, j = old.length - back, new.length - back
    if old.partners[i] or new.partners[j] or old.hashes[i] ~= new.hashes[j] then
      break
    end
    pair(old, new, i, j)
  end
end

---Pairs the unsettled rows to which `keyOf` gives the same key. Several with one key are paired in order, if at all.
---@param old corsac.internal.Side
---@param new corsac.internal.Side
---@param keyOf fun(side: corsac.internal.Side, index: integer): any
---@param mustBeUnique boolean
local function pairBy(old, new, keyOf, mustBeUnique)
  local groups = {}
  for _, side in ipairs({ old, new }) do
    for _, index in ipairs(unsettled(side)) do
      local key = keyOf(side, index)
      if key and (side == old or groups[key]) then
        groups[key] = groups[key] or { [old] = {}, [new] = {} }
        table.insert(groups[key][side], index)
      end
    end
  end
  for _, group in next, groups do
    for rank = 1, mustBeUnique and #group[old] + #group[new] > 2 and 0 or math.min(#group[old], #group[new]) do
      pair(old, new, group[old][rank], group[new][rank])
    end
  end
end

---The field that names the rows: one of the usual ones, or else the first that gives each a string of its own.
---@param old corsac.internal.Side
---@return any key, boolean isUsual
local function namingKey(old)
  local others = {}
  for _, key in ipairs(namingKeys) do
    if type(fieldOf(old, 1, key)) == "string" then
      return key, true
    end
  end
  for key, value in next, old.version.fields[old.items[1] or false] or {} do
    others[#others + 1] = type(value) == "string" and fields.isScalar(key) and key or nil
  end
  table.sort(others, function(a, b)
    return tostring(a) < tostring(b)
  end)
  for _, key in ipairs(others) do
    local seen, count = {}, 0
    for index = 1, old.length do
      local name = fieldOf(old, index, key)
      if type(name) == "string" and not seen[name] then
        seen[name], count = true, count + 1
      end
    end
    if count == old.length then
      return key, false
    end
  end
  return nil, false
end

---Whether the unsettled rows are the same ones in another order.
---@param old corsac.internal.Side
---@param new corsac.internal.Side
---@return boolean
local function isPermutation(old, new)
  local counts = {}
  for _, index in ipairs(unsettled(old)) do
    counts[old.hashes[index]] = (counts[old.hashes[index]] or 0) + 1
  end
  for _, index in ipairs(unsettled(new)) do
    counts[new.hashes[index]] = (counts[new.hashes[index]] or 0) - 1
    if counts[new.hashes[index]] < 0 then
      return false
    end
  end
  return true
end

---Groups the unsettled rows by the settled one that they follow.
---@param old corsac.internal.Side
---@param new corsac.internal.Side
---@return { old: integer[], new: integer[] }[]
local function gapsOf(old, new)
  local gaps, byAnchor = {}, {}
  for _, name in ipairs({ "old", "new" }) do
    local side, anchor = name == "old" and old or new, 0
    for index = 1, side.length do
      if side.partners[index] then
        anchor = side == old and index or side.partners[index]
      else
        if not byAnchor[anchor] then
          byAnchor[anchor] = { old = {}, new = {} }
          table.insert(gaps, byAnchor[anchor])
        end
        table.insert(byAnchor[anchor][name], index)
      end
    end
  end
  return gaps
end

---Offers the pairs of unsettled rows that are each other's best by the features that only those two have.
---@param old corsac.internal.Side
---@param new corsac.internal.Side
---@param likeness corsac.internal.Likeness
---@param offer fun(i: integer, j: integer)
local function eachBestPair(old, new, likeness, offer)
  local holders, weights, votes = { [old] = {}, [new] = {} }, {}, {}
  for side, held in next, holders do
    for _, index in ipairs(unsettled(side)) do
      local item = side.items[index]
      local features = likeness.features(side.version, item)
      for name in next, side.version.names[item] or {} do
        features[name] = 2
      end
      for feature, weight in next, features do
        held[feature], weights[feature] = held[feature] == nil and index, weight
      end
    end
  end
  for feature, i in next, holders[old] do
    local j = i and holders[new][feature]
    if j then
      votes[i] = votes[i] or {}
      votes[i][j] = (votes[i][j] or 0) + weights[feature]
    end
  end
  local best, scores = {}, {}
  local function vote(voter, other, score)
    if score >= (scores[voter] or 0) then
      best[voter], scores[voter] = score ~= scores[voter] and other, score
    end
  end
  for i, row in next, votes do
    for j, score in next, row do
      vote(i, j, score)
      vote(-j, i, score)
    end
  end
  for i in next, votes do
    if best[i] and best[-best[i]] == i then
      offer(i, best[i])
    end
  end
end

---Makes the test of whether a row was edited into another, and not replaced by it.
---@param old corsac.internal.Side
---@param new corsac.internal.Side
---@param likeness corsac.internal.Likeness
---@param key any that names the rows
---@return fun(i: integer, j: integer, place: "same"|"near"|"far"): boolean
local function editTest(old, new, likeness, key)
  return function(i, j, place)
    local before, after = old.items[i], new.items[j]
    if not (old.version.names[before] and new.version.names[after]) then
      return place == "same" and not old.version.names[before] and not new.version.names[after]
    elseif type(before) ~= type(after) then
      return false
    end
    local oldName, newName = key and fieldOf(old, i, key), key and fieldOf(new, j, key)
    local isRenamed = type(oldName) == "string" and type(newName) == "string" and oldName ~= newName
    if not isRenamed and (place == "same" or type(oldName) == "string" and oldName == newName) then
      return true
    end
    local oldFeatures, oldLeaves = likeness.features(old.version, before)
    local newFeatures, newLeaves = likeness.features(new.version, after)
    local shared, leaves = 0, math.max(oldLeaves, newLeaves)
    for feature in next, oldFeatures do
      shared = shared + (newFeatures[feature] and 1 or 0)
    end
    if not isRenamed then
      return 2 * shared > leaves or place == "near" and (2 * shared == leaves or type(before) == "function")
    end
    local isRelated = oldName:find(newName, 1, true) or newName:find(oldName, 1, true)
    if shared >= leaves - 1 then
      return place == "same" or place == "near" and shared > 0 or shared >= 2 or isRelated ~= nil
    end
    local id = fieldOf(old, i, "id")
    return place == "same" and (isRelated ~= nil or id ~= nil and id == fieldOf(new, j, "id"))
  end
end

---Pairs the rows that were edited.
---@param old corsac.internal.Side
---@param new corsac.internal.Side
---@param likeness corsac.internal.Likeness
---@param isEdit fun(i: integer, j: integer, place: string): boolean
local function pairEdited(old, new, likeness, isEdit)
  local gapOf = {}
  for _, gap in ipairs(gapsOf(old, new)) do
    for _, i in ipairs(gap.old) do
      gapOf[i] = gap
    end
    for _, j in ipairs(gap.new) do
      gapOf[-j] = gap
    end
  end
  eachBestPair(old, new, likeness, function(i, j)
    if isEdit(i, j, gapOf[i] == gapOf[-j] and "near" or "far") then
      pair(old, new, i, j)
    end
  end)
  for _, gap in ipairs(gapsOf(old, new)) do
    for rank = 1, #gap.old == #gap.new and #gap.old or 0 do
      if isEdit(gap.old[rank], gap.new[rank], "same") then
        pair(old, new, gap.old[rank], gap.new[rank])
      end
    end
  end
end

---The rows that went where others came, and those that went while one just like them stayed.
---@param old corsac.internal.Side
---@param new corsac.internal.Side
---@return { old: integer[], new: integer[] }[]
local function doubtsOf(old, new)
  local doubts, stayed = {}, {}
  for i in next, old.partners do
    stayed[old.hashes[i]] = true
  end
  for _, gap in ipairs(gapsOf(old, new)) do
    for _, i in ipairs(gap.old) do
      if old.version.names[old.items[i]] and (#gap.new > 0 or stayed[old.hashes[i]]) then
        table.insert(doubts, gap)
        break
      end
    end
  end
  return doubts
end

---@param match corsac.internal.Match
---@param first table
---@param wanted table
---@return corsac.internal.Alignment
function rows.align(match, first, wanted)
  local likeness = match.likeness
  local old = { version = match.old, items = first, length = fields.length(first), partners = {}, hashes = {} }
  local new = { version = match.new, items = wanted, length = fields.length(wanted), partners = {}, hashes = {} }
  local alignment = { from = new.partners, to = old.partners, doubts = {} }
  if match.isUnedited and old.length == new.length then
    for index = 1, old.length do
      pair(old, new, index, index)
    end
    return alignment
  end
  for _, side in ipairs({ old, new }) do
    for index = 1, side.length do
      local item = side.items[index]
      local settled = side == old and match.partners[item] or side == new and match.origins[item] and item
      -- Nothing tells one coroutine or emitter from the next, so only their places can.
      local isUnknown = side.version.sealed[item] == true and old.length ~= new.length
      side.hashes[index] = likeness.hash(side.version, item, settled or isUnknown and item)
    end
  end
  pairUnmoved(old, new)
  if #unsettled(old) > 0 and #unsettled(new) > 0 then
    local key, isUsual = namingKey(old)
    local isEdit = editTest(old, new, likeness, key)
    local function nameOf(side, index)
      local name = isUsual and fieldOf(side, index, key)
      return type(name) == "string" and name
    end
    pairBy(old, new, nameOf, true)
    -- More rows have changed than tokens, so a loop makes them, and one that now equals another does so by chance.
    if old.length == new.length and match.distance < #unsettled(old) and not isPermutation(old, new) then
      for _, index in ipairs(unsettled(old)) do
        if not new.partners[index] and (match.distance > 0 or isEdit(index, index, "same")) then
          pair(old, new, index, index)
        end
      end
    end
    pairBy(old, new, function(side, index)
      return side.hashes[index]
    end, false)
    -- A number counts for less than a name, since inserting a row often renumbers those after it.
    pairBy(old, new, function(side, index)
      local id = not key and fieldOf(side, index, "id")
      return type(id) == "number" and id == id and id
    end, true)
    pairEdited(old, new, likeness, isEdit)
  end
  alignment.doubts = doubtsOf(old, new)
  return alignment
end

return rows
