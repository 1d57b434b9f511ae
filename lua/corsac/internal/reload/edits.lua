-- Carries what differs between two versions of a file into the running game's tables and variables, and into history.

local countKeys = require("table.nkeys")
local fields = require("corsac.internal.reload.fields")
local history = require("corsac.internal.reload.history")
local lists = require("corsac.internal.reload.lists")
local rows = require("corsac.internal.reload.rows")

local next, same, type = next, fields.same, type

---@class corsac.internal.Edits
---@field match corsac.internal.Match
---@field say fun(message: string)
---@field changed boolean something that other files may have copied
---@field numbers { name: string, first: number, wanted: number }[] that have followed the file
---@field hosts table<table, table> by a new table, the one of another file's that has taken in its contents
---@field elsewhere? fun(name: any, first: any): any what the other files give a global that this one gave `first`
local Edits = {}
Edits.__index = Edits

---@param match corsac.internal.Match
---@param say fun(message: string)
---@return corsac.internal.Edits
function Edits.new(match, say)
  return setmetatable({ match = match, say = say, changed = false, numbers = {}, hosts = {} }, Edits)
end

---Whether a field or variable takes the new version's value.
---@param first any what the old version gave it
---@param now any
---@param wanted any
---@return boolean
local function follows(first, now, wanted)
  return same(first, now) or type(first) == type(now) and type(wanted) ~= "nil" and type(wanted) ~= type(first)
end

---@param first any
---@param wanted any
---@return boolean
function Edits:differ(first, wanted)
  if same(first, wanted) or self.match.partners[first] and rawequal(self.match.partners[first], wanted) then
    return false
  end
  -- Each mention of a 64-bit number or an FFI type is an object of its own.
  local isPlain = type(first) == "cdata" and type(wanted) == "cdata" and not self.match.old.names[first]
  return not (isPlain and tostring(first):find("LL$") and tostring(first) == tostring(wanted))
end

---The changes that are to be made in one object. Each is called with a copy of its fields, and told if they are those
---of the running game.
---@alias corsac.internal.Steps fun(copy: table, isRunning: boolean)[]

---@param object table|function
---@param steps corsac.internal.Steps
---@param time integer from which history changes too
local function apply(object, steps, time)
  if #steps == 0 then
    return
  end
  local running = fields.copy(object)
  for _, copy in ipairs({ running, unpack(history.copiesSince(object, time)) }) do
    for _, step in ipairs(steps) do
      step(copy, copy == running)
    end
  end
  fields.assign(object, running)
end

---@param steps corsac.internal.Steps
---@param key any
---@param first any
---@param wanted any
---@param name any
function Edits:field(steps, key, first, wanted, name)
  if not self:differ(first, wanted) then
    return
  end
  local old, new, moved = self.match.old, self.match.new, self.match.partners[first]
  local index = moved and type(name) == "string" and old.indices[first]
  if index and new.indices[wanted] == index and new.indices[moved] ~= index then
    return self.say(("%s keeps its row, which has moved from place %d in its list"):format(name, index))
  end
  self.changed = true
  if type(name) == "string" and type(first) == "number" and type(wanted) == "number" then
    table.insert(self.numbers, { name = name, first = first, wanted = wanted })
  end
  table.insert(steps, function(copy)
    if follows(first, copy[key], wanted) then
      copy[key] = wanted
    end
  end)
end

---Whether the game has changed anything in one of the old version's objects.
---@param object any
---@param depth integer
---@return boolean
function Edits:hasState(object, depth)
  local old = self.match.old
  local first = old.fields[object]
  if not first or depth > 16 or depth > 0 and old.isShared[object] then
    return false
  elseif not fields.areAsIn(object, first) then
    return true
  end
  for _, value in next, first do
    if self:hasState(value, depth + 1) then
      return true
    end
  end
  return false
end

---Plans a splice. Where rows cannot be told apart, those that hold state stay in place of the new ones.
---@param first table
---@param wanted table
---@param name string
---@return corsac.internal.Splice
function Edits:plan(first, wanted, name)
  local alignment = self.match.alignments[first] or rows.align(self.match, first, wanted)
  local splice = { first = first, wanted = wanted, alignment = alignment, keeps = {}, omits = {} }
  for _, doubt in ipairs(alignment.doubts) do
    local hasState = false
    for _, index in ipairs(doubt.old) do
      hasState = hasState or self:hasState(first[index], 0)
    end
    for side, marks in next, hasState and { old = splice.keeps, new = splice.omits } or {} do
      for _, index in ipairs(doubt[side]) do
        marks[index] = true
      end
    end
    local outcome = hasState and "it stays in the list as the game has it; restart to apply this edit"
      or "the list follows the file, and whatever holds the old row keeps it as it was"
    self.say(("it is ambiguous what became of row %d of %s, so %s"):format(doubt.old[1], name, outcome))
  end
  return splice
end

---Adds the step that makes a splice, unless it would change nothing.
---@param steps corsac.internal.Steps
---@param splice corsac.internal.Splice
function Edits:splice(steps, splice)
  local length = fields.length(splice.first)
  for index = 1, math.max(length, fields.length(splice.wanted)) do
    if self:differ(splice.first[index], splice.wanted[index]) then
      self.changed = true
      return table.insert(steps, function(copy)
        lists.splice(copy, splice)
      end)
    end
  end
end

---Whether each item that the two versions share is in the same place, so that the list is like any other table.
---@param splice corsac.internal.Splice
---@return boolean
local function isInPlace(splice)
  for j, i in next, splice.alignment.from do
    if i ~= j then
      return false
    end
  end
  return not next(splice.keeps)
end

---@param steps corsac.internal.Steps
---@param object table
---@param first table
---@param wanted table
function Edits:items(steps, object, first, wanted)
  local length, newLength, isEdited = fields.length(first), fields.length(wanted), false
  for index = 1, math.max(length, newLength) do
    isEdited = isEdited or self:differ(first[index], wanted[index])
  end
  if not isEdited then
    return
  end
  local name = self.match.labels[object] or "a list"
  local isVector = length == newLength and not self.match.alignments[first]
  local splice = not isVector and self:plan(first, wanted, name)
  local isResized = fields.length(object) ~= length
  if not isResized and (not splice or isInPlace(splice)) then
    for index = 1, math.max(length, newLength) do
      self:field(steps, index, first[index], wanted[index])
    end
    return
  end
  -- What other files have added at their top levels is not the game's doing.
  local loaded = history.latestOf(object) or first
  local isUntouched = lists.haveSameItems(object, first) or lists.haveSameItems(object, loaded)
  local holdsObjects = self.match.alignments[first] ~= nil
  if not (isUntouched or type(first[1] or wanted[1]) == "function" or holdsObjects and not isResized) then
    return self.say(("the game has changed the items of %s, so it keeps them; restart to apply this edit"):format(name))
  end
  splice = splice or self:plan(first, wanted, name)
  self:splice(steps, splice)
  for j, i in next, splice.alignment.from do
    if i ~= j and (type(first[i]) == "table" or type(first[i]) == "string") then
      return self.say(("rows of %s have moved; an index that the game has kept may mean another row"):format(name))
    end
  end
end

---@param steps corsac.internal.Steps
---@param first table
---@param wanted table
---@param length integer of the items, which are left out
function Edits:keys(steps, first, wanted, length)
  local partners, origins = self.match.partners, self.match.origins
  for key, value in next, first do
    if not fields.isIndex(key, length) then
      self:field(steps, key, value, wanted[partners[key] or key], key)
    end
  end
  for key, value in next, wanted do
    if type(first[origins[key] or key]) == "nil" and not fields.isIndex(key, length) then
      self:field(steps, origins[key] or key, nil, value, key)
    end
  end
  for key, oldKey in next, self.match.renames[first] or {} do
    -- The old field is still there only if it holds state.
    table.insert(steps, function(copy)
      if type(copy[oldKey]) ~= "nil" and same(copy[key], wanted[key]) then
        copy[key], copy[oldKey] = copy[oldKey], nil
      end
    end)
  end
end

---@param first table
---@param wanted table
---@return boolean
function Edits:differInFields(first, wanted)
  for key, value in next, first do
    if self:differ(value, wanted[key]) then
      return true
    end
  end
  return countKeys(first) ~= countKeys(wanted)
end

---Merges one of the file's own tables.
---@param object table
---@param first table
---@param wanted table
function Edits:table(object, first, wanted)
  if not self:differInFields(first, wanted) then
    return
  end
  local steps, length, newLength = {}, fields.length(first), fields.length(wanted)
  -- A table with holes is a map, whose numbers are names.
  local isList = type(first[length + 2]) == "nil" and type(wanted[newLength + 2]) == "nil"
  if isList then
    self:items(steps, object, first, wanted)
  end
  self:keys(steps, first, wanted, isList and math.max(length, newLength) or 0)
  apply(object, steps, 0)
end

---@param before corsac.internal.Variable
---@param after corsac.internal.Variable
function Edits:variable(before, after)
  local steps = {}
  self:field(steps, "value", before.first, after.first, before.name)
  apply(history.cellOf(before.cell, 1) or before.cell, steps, 0)
end

---Puts the contents of a table that the file made, such as a first list of listeners, into or out of another's.
---@param object table
---@param first table
---@param wanted table
---@param time integer
function Edits:lodge(object, first, wanted, time)
  local steps = {}
  self:splice(steps, self:plan(first, wanted, "a list"))
  self:keys(steps, first, wanted, math.max(fields.length(first), fields.length(wanted)))
  apply(object, steps, time)
end

---Removes a global that the file has stopped setting, or leaves it to the file to which it has moved.
---@param steps corsac.internal.Steps
---@param name any
---@param first any
function Edits:removeGlobal(steps, name, first)
  local now, wanted = rawget(_G, name), self.elsewhere(name, first)
  if same(now, first) and (self.match.partners[first] or not self:hasState(first, 0)) then
    self:field(steps, name, first, wanted, name)
  elseif type(now) ~= "nil" and not same(now, wanted) then
    self.say(("the global %s stays, since the game has changed it; restart to apply this edit"):format(tostring(name)))
  end
end

---Merges what the two versions did to an object that is not the file's.
---@param object table|function
---@param old corsac.internal.Effect
---@param new corsac.internal.Effect
---@param time integer
---@param retracts boolean whether to take back what only the old version did
function Edits:effect(object, old, new, time, retracts)
  local match, steps, running = self.match, {}, fields.copy(object)
  local isGlobal = rawequal(object, _G)
  for key in next, new.keys do
    local known = match.origins[key] or key
    local first, wanted, now = new.from[key], new.to[key], running[known]
    if old.keys[known] then
      first = old.to[known]
    end
    local isOthers = type(now) == "table" and not same(now, wanted) and not isGlobal
    if type(first) == "nil" and match.new.fields[wanted] and isOthers then
      self.hosts[wanted] = now
      self:lodge(now, {}, match.new.fields[wanted], 0)
    else
      self:field(steps, known, first, wanted, key)
      if not isGlobal and self:differ(first, wanted) and not follows(first, now, wanted) and not same(now, wanted) then
        local what = type(object) == "table" and ("the field %s of a table"):format(tostring(key)) or "a local"
        self.say(("%s in another file has changed since this one set it, and stays; restart to apply"):format(what))
      end
    end
  end
  for key in next, retracts and old.keys or {} do
    local first = old.to[key]
    if not new.keys[match.partners[key] or key] then
      if isGlobal and type(old.from[key]) == "nil" then
        self:removeGlobal(steps, key, first)
      elseif self:hasState(first, 0) and not match.partners[first] then
        self:lodge(first, match.old.fields[first], {}, 0)
      else
        self:field(steps, key, first, old.from[key], key)
      end
    end
  end
  if #old.added + #new.added > 0 then
    local splice = self:plan(old.added, new.added, "what it adds to another file's list")
    for index = 1, retracts and 0 or #old.added do
      splice.keeps[index] = true
    end
    -- A list that was made while the file ran has its new items already.
    local isThere = {}
    for _, item in ipairs(running) do
      isThere[match.new.names[item] and item or false] = true
    end
    for index, item in ipairs(new.added) do
      splice.omits[index] = splice.omits[index] or match.new.names[item] and isThere[item]
    end
    self:splice(steps, splice)
  end
  apply(object, steps, time)
end

return Edits
