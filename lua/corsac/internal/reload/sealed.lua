-- Decides which of a file's coroutines, files, FFI data and Corsac objects give way to those of its new version.

local ffi = require("ffi")
local fields = require("corsac.internal.reload.fields")

local next = next

---Where in the text the table that holds `object` starts, if one of its strings or its name tells.
---@param match corsac.internal.Match
---@param object any
---@param text corsac.internal.Text
---@param other corsac.internal.Text
---@return integer?
local function startOfHolder(match, object, text, other)
  local function onlyPlace(token)
    return #other:placesOf(token) == 1 and #text:placesOf(token) == 1 and text:placesOf(token)[1]
  end
  local holder = match.parents[object]
  for _, value in next, match.old.fields[holder] or {} do
    local place = type(value) == "string" and (onlyPlace('"' .. value .. '"') or onlyPlace("'" .. value .. "'"))
    if place then
      return text:opening(place)
    end
  end
  local definitions = text:definitionsOf(match.labels[holder] or "")
  local place = next(definitions)
  return place and not next(definitions, place) and not match.old.indices[holder] and place or nil
end

---Whether the statement or field that assigns the object was edited.
---@param match corsac.internal.Match
---@param object any
---@return boolean
local function isRedefined(match, object)
  local label, old, new = match.labels[object], match.old.text(), match.new.text()
  if match.distance == 0 or not label then
    return false
  end
  local function definitionIn(text, other)
    local start, definitions, nearest = startOfHolder(match, object, text, other), text:definitionsOf(label), nil
    for place in next, start and definitions or {} do
      nearest = place > start and place < (nearest or math.huge) and place or nearest
    end
    return definitions[nearest]
  end
  local before, after = definitionIn(old, new), definitionIn(new, old)
  if before and after then
    return before ~= after
  end
  -- Without knowing which definition is its own, it is replaced if one was overwritten, and not if one came or went.
  local counts, lost, gained = {}, false, false
  for step, text in next, { [1] = old, [-1] = new } do
    for _, definition in next, text:definitionsOf(label) do
      counts[definition] = (counts[definition] or 0) + step
    end
  end
  for _, count in next, counts do
    lost, gained = lost or count > 0, gained or count < 0
  end
  return lost and gained
end

---@param match corsac.internal.Match
---@param opensNewFiles boolean if not, the new version's open files are stand-ins
---@return table<any, true>
return function(match, opensNewFiles)
  local stale, hasPointer, hasStaleArray = {}, false, false
  for before, bytes in next, match.isUnedited and {} or match.old.sealed do
    local after = match.partners[before]
    if after and bytes ~= true then
      local isRetyped = not ffi.istype(ffi.typeof(before), after) and isRedefined(match, before)
      local isRefilled = bytes ~= match.new.sealed[after] and bytes == fields.bytesOf(before)
      stale[before] = ffi.sizeof(before) ~= ffi.sizeof(after) or isRetyped or isRefilled or nil
      hasStaleArray = hasStaleArray or stale[before] == true
    elseif after then
      stale[before] = (opensNewFiles or not io.type(before)) and isRedefined(match, before) or nil
      hasPointer = hasPointer or type(before) == "cdata"
      hasStaleArray = hasStaleArray or type(before) == "cdata" and stale[before] == true
    end
  end
  -- Arrays and the pointers into them stay or go together.
  for before in next, hasPointer and hasStaleArray and match.old.sealed or {} do
    if type(before) == "cdata" and match.partners[before] then
      stale[before] = true
    end
  end
  return stale
end
