-- Works out which tables, functions and variables of a file's new version are which of its old one.

jit.off(true, true) -- snapshot.lua says why

---@class corsac.internal.Match
---@field partners table<any, any> by each old object or variable, the new one
---@field labels table<any, string> by each old object, the nearest name on the way to it

---How alike two objects are by their names: by how many they share, and less if each has one that the other lacks.
---@param first table<string, true>
---@param second table<string, true>
---@return integer likeness, boolean identical
local function compareNames(first, second)
  local shared, lost, gained = 0, false, false
  for name in pairs(first) do
    shared, lost = shared + (second[name] and 1 or 0), lost or not second[name]
  end
  for name in pairs(second) do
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
  return version.names[value] and (version.sealed[value] and "sealed " or "") .. type(value)
end

---The line on which a function starts.
---@param version corsac.internal.Snapshot
---@param value any
---@return string?
local function headingOf(version, value)
  local lines = version.source:gmatch("([^\n]*)\n?")
  local line
  for _ = 1, type(value) == "function" and debug.getinfo(value, "S").linedefined or 0 do
    line = lines()
  end
  return line
end

---Objects are partners if partners hold them under one name.
---@param old corsac.internal.Snapshot
---@param new corsac.internal.Snapshot
---@param given table<any, any> partners that are known
---@return corsac.internal.Match
return function(old, new, given)
  local partners, labels, taken, queue = {}, {}, {}, {}
  -- After `state = menu` becomes `state = play`, `state` must not make partners of the two. So objects whose names
  -- differ wait until all the others are settled.
  local doubtful = {}

  local function join(before, after, label)
    if not partners[before] and not taken[after] then
      partners[before], taken[after], labels[before] = after, true, label
      table.insert(queue, before)
    end
  end

  local function propose(before, after, label)
    if kindIn(old, before) and kindIn(old, before) == kindIn(new, after) then
      local likeness, identical = compareNames(old.names[before], new.names[after])
      if identical then
        join(before, after, label)
      else
        likeness = likeness + (headingOf(old, before) == headingOf(new, after) and 0.5 or 0)
        table.insert(doubtful, { before, after, label, likeness = likeness })
      end
    end
  end

  local function joinVariables(before, after)
    local differ = after and debug.upvalueid(before.cell, 1) ~= debug.upvalueid(after.cell, 1)
    if differ and not partners[before] and not taken[after] then
      partners[before], taken[after] = after, true
      propose(before.first, after.first, before.name)
    end
  end

  local function joinFields(before, after, label)
    for key, value in next, after do
      propose(before[key], value, type(key) == "string" and key or label)
    end
  end

  join(old.exports, new.exports)
  for before, after in pairs(given) do
    propose(before, after)
  end
  for _, key in ipairs({ "module", "app" }) do
    local before, after = old.fields[old.exports][key], new.exports[key]
    if kindIn(old, before) and kindIn(old, before) == kindIn(new, after) then
      join(before, after)
    end
  end
  local newLocals = localsOf(new)
  for name, variable in pairs(localsOf(old)) do
    if variable then
      joinVariables(variable, newLocals[name])
    end
  end
  for object, assigned in next, new.fields do
    if not new.names[object] and old.fields[object] then
      joinFields(old.fields[object], assigned)
    end
  end

  while #queue > 0 or #doubtful > 0 do
    local before = table.remove(queue)
    if not before then
      table.sort(doubtful, function(a, b)
        return a.likeness > b.likeness
      end)
      for _, pair in ipairs(doubtful) do
        join(pair[1], pair[2], pair[3])
      end
      doubtful = {}
    elseif old.upvalues[before] then
      for name, variable in pairs(old.upvalues[before]) do
        joinVariables(variable, new.upvalues[partners[before]][name])
      end
    elseif old.fields[before] then
      joinFields(old.fields[before], new.fields[partners[before]], labels[before])
    end
  end
  return { partners = partners, labels = labels }
end
