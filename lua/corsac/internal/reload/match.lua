-- Works out which tables, functions and variables of a file's new version are which of its old one.

local effects = require("corsac.internal.reload.effects")
local fields = require("corsac.internal.reload.fields")
local newLikeness = require("corsac.internal.reload.likeness")
local rows = require("corsac.internal.reload.rows")

local next, type = next, type

---@class corsac.internal.Match
---@field old corsac.internal.Snapshot
---@field new corsac.internal.Snapshot
---@field distance number between their texts
---@field isUnedited boolean nothing that the file's values could depend on has changed
---@field likeness corsac.internal.Likeness
---@field partners table<any, any> by each old object or variable, the new one
---@field origins table<any, any> the reverse
---@field labels table<any, string> by each old object, the nearest name on the way to it
---@field parents table<any, any> by each old object, the one through which it was found
---@field alignments table<table, corsac.internal.Alignment> by the old copy of each list that holds objects
---@field renames table<table, table<string, string>> by the old copy of a table, what its renamed fields were called

---How alike two objects are by their names: by how many they share, and less if each has one that the other lacks.
---@param first table<string, true>
---@param second table<string, true>
---@return integer likeness, boolean identical
local function compareNames(first, second)
  local shared, lost, gained = 0, false, false
  for name in next, first do
    shared, lost = shared + (second[name] and 1 or 0), lost or not second[name]
  end
  for name in next, second do
    gained = gained or not first[name]
  end
  return shared - (lost and gained and 1 or 0), not lost and not gained
end

---The file's captured locals by name, with false for a name that several have.
---@param version corsac.internal.Snapshot
---@return table<string, corsac.internal.Variable|false>
local function localsOf(version)
  local byName = {}
  for _, variable in ipairs(version.variables) do
    if variable.isLocal then
      byName[variable.name] = byName[variable.name] == nil and variable
    end
  end
  return byName
end

---@param version corsac.internal.Snapshot
---@param value any
---@return string?
local function kindIn(version, value)
  return version.names[value] and (version.sealed[value] and "sealed " .. type(value) or type(value))
end

---The line on which a function starts.
---@param version corsac.internal.Snapshot
---@param value any
---@return string?
local function headingOf(version, value)
  return type(value) == "function" and version.text():line(debug.getinfo(value, "S").linedefined) or nil
end

---@param version corsac.internal.Snapshot
---@param list table
---@return boolean
local function holdsObjects(version, list)
  for _, item in ipairs(list) do
    if version.names[item] then
      return true
    end
  end
  return false
end

---The keys that the file made, as in a set of listeners, in an order that depends only on the text.
---@param match corsac.internal.Match
---@param version corsac.internal.Snapshot
---@param copy table
---@return any[]?
local function objectKeysOf(match, version, copy)
  local keys, ranks
  for key in next, copy do
    if type(key) ~= "string" and type(key) ~= "number" and version.names[key] then
      keys, ranks = keys or {}, ranks or {}
      keys[#keys + 1] = key
      ranks[key] = version.upvalues[key] and debug.getinfo(key, "S").linedefined or match.likeness.hash(version, key)
    end
  end
  if keys then
    table.sort(keys, function(a, b)
      return ranks[a] < ranks[b]
    end)
  end
  return keys
end

---Whether the one local's name was replaced by the other's throughout the file.
---@param match corsac.internal.Match
---@param before corsac.internal.Variable
---@param after corsac.internal.Variable?
---@return boolean
local function isRenamed(match, before, after)
  if not (after and before.isLocal and after.isLocal) or before.name == after.name then
    return false
  end
  local hashOf, oldText, newText = match.likeness.hash, match.old.text(), match.new.text()
  local lost = #oldText:placesOf(before.name) - #newText:placesOf(before.name)
  return lost > 0
    and lost == #newText:placesOf(after.name) - #oldText:placesOf(after.name)
    and hashOf(match.old, before.first) == hashOf(match.new, after.first)
end

---The fields that only one version has, by what a renaming keeps: the value, and how many mentions the name has lost
---or gained. Where several are alike in that, it holds false.
---@param match corsac.internal.Match
---@param version corsac.internal.Snapshot
---@param copy table
---@param other table the other version's copy
---@return table<string, string|false>?
local function loneKeysOf(match, version, copy, other)
  local keys
  for key, value in next, copy do
    if type(key) == "string" and type(other[key]) == "nil" then
      local otherText = (version == match.old and match.new or match.old).text()
      local mentions = #version.text():placesOf(key) - #otherText:placesOf(key)
      if mentions > 0 then
        local mark = ("%d %d"):format(mentions, match.likeness.hash(version, value))
        keys = keys or {}
        keys[mark] = keys[mark] == nil and key
      end
    end
  end
  return keys
end

---@param match corsac.internal.Match
---@param before table
---@param after table
---@return table<string, string>? renames by each field that was renamed, its old name
local function renamesOf(match, before, after)
  local gained = loneKeysOf(match, match.new, after, before)
  local lost = gained and loneKeysOf(match, match.old, before, after)
  if not (gained and lost) then
    return nil
  end
  local renames = {}
  for mark, key in next, gained do
    if key then
      renames[key] = lost[mark] or nil
    end
  end
  return renames
end

---Objects are partners if partners hold them under one name, or as rows that are each other.
---@param old corsac.internal.Snapshot
---@param new corsac.internal.Snapshot
---@param given table<any, any> partners that are known
---@param isAlone boolean no other file has changed since the old version ran
---@return corsac.internal.Match
return function(old, new, given, isAlone)
  local partners, origins, labels, parents, queue = {}, {}, {}, {}, {}
  local distance = old.text():distanceTo(new.text())
  local match = { old = old, new = new, distance = distance, isUnedited = isAlone and distance == 0, alignments = {} }
  match.renames = {}
  match.likeness, match.partners, match.origins, match.labels, match.parents =
    newLikeness(), partners, origins, labels, parents
  -- After `state = menu` becomes `state = play`, or a row is inserted before `weapons[2]`, the name must not make
  -- partners of two objects. So those that are held in several places, or under other names than before, wait.
  local waiting, renamed = {}, {}

  local function isOfOneKind(before, after)
    return kindIn(old, before) and kindIn(old, before) == kindIn(new, after)
  end

  local function join(before, after, label, parent)
    if not partners[before] and not origins[after] and isOfOneKind(before, after) then
      partners[before], origins[after], labels[before], parents[before] = after, before, label, parent
      queue[#queue + 1] = before
    end
  end

  local function propose(before, after, label, parent)
    if not isOfOneKind(before, after) or partners[before] then
      return
    end
    local likeness, identical = compareNames(old.names[before], new.names[after])
    if identical and not old.isShared[before] and not new.isShared[after] then
      return join(before, after, label, parent)
    end
    likeness = likeness + (headingOf(old, before) == headingOf(new, after) and 0.5 or 0)
    local isList = old.fields[before] and holdsObjects(old, old.fields[before])
    local rank = (old.indices[before] and new.indices[after] and -1000 or 0)
      + (identical and 100 + (isList and 100 or 0) or 0)
      + likeness
    table.insert(waiting, { before, after, label, parent, rank = rank })
  end

  local function joinVariables(before, after)
    if after and not partners[before] and not origins[after] then
      partners[before], origins[after] = after, before
      propose(before.first, after.first, before.name)
    end
  end

  ---Rows that were aligned with none have none, whatever names they have.
  local isAligned = {}

  local function joinRows(before, after, label, parent)
    local alignment = rows.align(match, before, after)
    for j, i in next, alignment.from do
      join(before[i], after[j], label, parent)
    end
    for i, row in ipairs(before) do
      if not alignment.to[i] and old.names[row] then
        isAligned[row] = true
      end
    end
    match.alignments[before] = alignment
    return alignment
  end

  local function joinFields(before, after, label, parent, mayBeList)
    local length = 0
    if mayBeList and (holdsObjects(old, before) or holdsObjects(new, after)) then
      length = fields.length(after)
      joinRows(before, after, label, parent)
    end
    local newKeys = objectKeysOf(match, new, after)
    local oldKeys = newKeys and objectKeysOf(match, old, before)
    if oldKeys then
      joinRows(oldKeys, newKeys, label, parent)
    end
    local renames = renamesOf(match, before, after)
    match.renames[before] = renames
    for key, value in next, after do
      if new.names[value] and not fields.isIndex(key, length) then
        local oldKey = renames and renames[key] or origins[key] or key
        propose(before[oldKey], value, type(key) == "string" and key or label, parent)
      end
    end
  end

  local function follow(before)
    local after = partners[before]
    for key, variable in next, old.upvalues[before] or {} do
      if type(key) == "string" then
        joinVariables(variable, new.upvalues[after][key])
      elseif isRenamed(match, variable, new.upvalues[after][key]) then
        table.insert(renamed, { variable, new.upvalues[after][key] })
      end
    end
    if old.fields[before] then
      joinFields(old.fields[before], new.fields[after], labels[before], before, true)
    end
  end

  local function drain()
    while #queue > 0 do
      follow(table.remove(queue))
    end
  end

  join(old.exports, new.exports)
  for _, key in ipairs({ "module", "app" }) do
    join(old.fields[old.exports][key], new.exports[key])
  end
  for before, after in next, given do
    propose(before, after)
  end
  local newLocals = localsOf(new)
  for name, variable in next, localsOf(old) do
    if variable then
      joinVariables(variable, newLocals[name])
    end
  end
  for object, effect in next, new.effects do
    local earlier = old.effects[object] or effects.none()
    joinFields(earlier.to, effect.to)
    joinRows(earlier.added, effect.added)
  end

  drain()
  while #waiting > 0 or #renamed > 0 do
    local round = waiting
    waiting = {}
    table.sort(round, function(a, b)
      return a.rank > b.rank
    end)
    for _, each in ipairs(round) do
      if not (isAligned[each[1]] and new.indices[each[2]]) then
        join(each[1], each[2], each[3], each[4])
        drain()
      end
    end
    while #waiting == 0 and #renamed > 0 do
      joinVariables(unpack(table.remove(renamed)))
      drain()
    end
  end
  return match
end
