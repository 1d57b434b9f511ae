-- Notes what a file's top level made, at the moment when it ends. What differs from that later is the game's state.

local effects = require("corsac.internal.reload.effects")
local errors = require("corsac.internal.errors")
local fields = require("corsac.internal.reload.fields")
local history = require("corsac.internal.reload.history")

local next, type = next, type

---A local that functions have captured.
---@class corsac.internal.Variable
---@field name string
---@field first any the value that the file gave it
---@field cell function its first upvalue is the variable
---@field isLocal boolean it is declared in this file, and not in a library that made a closure for it
---@field isMoved? boolean a reload has moved it to a cell of ours

---@class corsac.internal.Snapshot
---@field path string
---@field owner integer
---@field text fun(): corsac.internal.Text
---@field exports table `module` is what the file returned, and `app` what it passed to `run`
---@field effects corsac.internal.Effects
---@field fields table<table, table> a copy of each table that it made
---@field upvalues table<function, table<string|integer, corsac.internal.Variable>> of its functions, by name and index
---@field variables corsac.internal.Variable[]
---@field names table<any, table<string, true>> the fields and variables that hold each object that it made
---@field indices table<any, integer> of those that are items of a list
---@field isShared table<any, true> those that are held in several places
---@field sealed table<any, string|true> what cannot be looked into, with the bytes of FFI arrays and structs

local snapshot = {}

---FFI types and 64-bit numbers, which are values as Lua's numbers are; functions that are not the game's; and the
---objects of physics worlds, which both versions of a file share.
---@param value any
---@return boolean
local function isPlain(value)
  if type(value) == "function" then
    local source = debug.getinfo(value, "S").source
    return source == "=[C]" and not fields.isSealed(value) or errors.isOwn(source)
  elseif type(value) == "table" then
    return rawget(value, "_kind") ~= nil and rawget(value, "__index") ~= nil or fields.isInWorld(value)
  elseif type(value) ~= "cdata" then
    return rawequal(value, fields.metatable) or fields.kept[value] == true
  end
  local ok, text = pcall(tostring, value)
  return ok and type(text) == "string" and (text:find("^ctype<") or text:find("^%-?%d+U?LL$")) ~= nil
end

---@param load corsac.internal.Load|table
---@param exports table
---@return corsac.internal.Snapshot
function snapshot.take(load, exports)
  local names, indices, isShared = {}, {}, {}
  local made = { path = load.path, owner = load.owner, text = load.text, exports = exports, effects = load.effects }
  made.names, made.indices, made.isShared = names, indices, isShared
  made.fields, made.upvalues, made.variables, made.sealed = {}, {}, {}, {}
  -- Most objects have one name or none, and share the set of it.
  local queue, byId, noNames, onlyName = {}, {}, {}, {}

  local function isOthers(value)
    local owner = history.ownerOf(value)
    return owner ~= nil and owner ~= load.owner
  end

  local function add(value, key)
    if fields.isScalar(value) then
      return
    elseif names[value] then
      names[value], isShared[value] = isShared[value] and names[value] or fields.copy(names[value]), true
      if type(key) == "string" then
        names[value][key] = true
      end
    elseif isOthers(value) or isPlain(value) then
      return
    else
      if type(key) == "string" and not onlyName[key] then
        onlyName[key] = { [key] = true }
      end
      names[value], queue[#queue + 1] = onlyName[key or false] or noNames, value
    end
    if type(key) == "number" and not indices[value] then
      indices[value] = key
    end
  end

  local function addFields(copy)
    for key, value in next, copy do
      add(key)
      add(value, key)
    end
  end

  local function addUpvalues(object)
    local info, upvalues = debug.getinfo(object, "Su"), {}
    for index = 1, info.nups do
      local id, name, value = debug.upvalueid(object, index), debug.getupvalue(object, index)
      if not byId[id] and not isOthers(history.cellOf(object, index) or false) then
        local isLocal = info.source == "@" .. load.path
        byId[id] = { name = name, first = value, cell = fields.cellOf(object, index), isLocal = isLocal }
        table.insert(made.variables, byId[id])
        add(value, name)
      end
      upvalues[name], upvalues[index] = byId[id], byId[id]
    end
    made.upvalues[object] = upvalues
  end

  add(exports)
  for _, effect in next, load.effects do
    addFields(effect.to)
    addFields(effect.added)
  end
  for _, metatable in next, load.metatypes do
    add(metatable)
  end
  while #queue > 0 do
    local object = table.remove(queue)
    if fields.isSealed(object) then
      made.sealed[object] = fields.bytesOf(object) or true
    elseif type(object) == "function" then
      addUpvalues(object)
    else
      made.fields[object] = fields.copy(object)
      addFields(made.fields[object])
    end
  end

  -- What the files that it required have put into its tables is theirs, and will not be there when it runs again.
  for index = #load.nested, 1, -1 do
    for object, effect in next, load.nested[index].effects do
      if made.fields[object] then
        effects.undo(made.fields[object], effect)
      end
    end
  end
  return made
end

return snapshot
