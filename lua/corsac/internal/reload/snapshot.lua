-- Notes what a file's top level made, at the moment when it ends. What differs from that later is the game's state.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")

-- With the compiler and the collector both at work in the modules of this folder, a reload now and then loses an entry
-- of a table. They run once for each save, so they gain nothing from being compiled.
jit.off(true, true)

---A local that functions have captured.
---@class corsac.internal.Variable
---@field name string
---@field first any the value that the file gave it
---@field cell function its first upvalue is the variable
---@field isLocal boolean it is declared in this file, and not in a library that made a closure for it
---@field isMoved? boolean a reload has moved it to a cell of ours

---@class corsac.internal.Snapshot
---@field source string
---@field exports table `module` is what the file returned, and `app` what it passed to `run`
---@field fields table<table, table> a copy of each table that it made, and what it assigned in others
---@field upvalues table<function, table<string, corsac.internal.Variable>> for each function that it made
---@field variables corsac.internal.Variable[]
---@field names table<any, table<string, true>> the fields and variables that hold each table and function
---@field sealed table<any, string|true> what cannot be looked into, with the bytes of FFI arrays and structs

local snapshot = {}

---Stands for the metatable among a table's fields.
snapshot.metatable = newproxy(false)

-- What belongs to a file or a library already.
local taken = setmetatable({ [_G] = true, [package] = true, [package.loaded] = true }, { __mode = "k" })

---@param value any
---@return boolean
local function isSealed(value)
  if type(value) == "function" then
    -- One from `coroutine.wrap`.
    local _, first = debug.getupvalue(value, 1)
    return debug.getinfo(value, "S").what == "C" and type(first) == "thread"
  elseif type(value) ~= "table" then
    return type(value) == "thread" or type(value) == "userdata" or type(value) == "cdata"
  end
  -- Corsac's objects keep a pointer under a name such as `_mesh`.
  local class = debug.getmetatable(value)
  if class and (rawget(class, "_kind") or rawget(value, "_kind")) then
    for key, field in next, value do
      if type(field) == "cdata" and type(key) == "string" and key:find("^_") then
        return true
      end
    end
  end
  return false
end

---What an FFI value holds, as text, or nil for a pointer or anything else.
---@param value any
---@return string?
function snapshot.bytesOf(value)
  if type(value) ~= "cdata" then
    return nil
  end
  local name = tostring(ffi.typeof(value))
  local isAggregate = name:find("%]>$") or name:find("^ctype<struct [%w_]+>$") or name:find("^ctype<union [%w_]+>$")
  local size = isAggregate and not name:find("%([*&]%)") and ffi.sizeof(value)
  return size and ffi.string(value, size) or nil
end

---FFI types and 64-bit numbers, which are values as Lua's numbers are.
---@param value any
---@return boolean
local function isPlain(value)
  if type(value) ~= "cdata" then
    return false
  end
  local ok, text = pcall(tostring, value)
  return ok and type(text) == "string" and (text:find("^ctype<") or text:find("^%-?%d+U?LL$")) ~= nil
end

---Marks a module that is not the game's, with the tables in it, as no file's own.
---@param library any
function snapshot.exclude(library)
  if type(library) == "table" and not taken[library] then
    taken[library] = true
    for _, value in next, library do
      snapshot.exclude(value)
    end
  end
end

---A function whose only upvalue is a new variable. It assigns to it, so that the JIT never takes that for a constant.
---@param value any
---@return function
function snapshot.newCell(value)
  return function()
    value = not value
  end
end

---@param object table
---@return table
function snapshot.copy(object)
  local fields = { [snapshot.metatable] = debug.getmetatable(object) }
  for key, value in next, object do
    fields[key] = value
  end
  return fields
end

---@param file { path: string, source: string }
---@param exports table
---@param assigned table<table, table> what it put in tables that it did not make
---@param others any[] more of what it made
---@param older table<any, true> what it cannot have made
---@return corsac.internal.Snapshot
function snapshot.take(file, exports, assigned, others, older)
  local made = { source = file.source, exports = exports, fields = {}, upvalues = {}, variables = {}, names = {} }
  made.sealed = {}
  local queue, byId = {}, {}

  local function add(value, name)
    local kind = type(value)
    if kind == "number" or kind == "string" or kind == "boolean" or kind == "nil" or older[value] then
      return
    elseif not taken[value] then
      local source = kind == "function" and debug.getinfo(value, "S").source
      if source and (source == "=[C]" and not isSealed(value) or errors.isOwn(source)) or isPlain(value) then
        return
      end
      taken[value], made.names[value] = true, {}
      table.insert(queue, value)
    end
    if made.names[value] and type(name) == "string" then
      made.names[value][name] = true
    end
  end

  local function addFields(object, fields)
    made.fields[object] = fields
    for key, value in next, fields do
      add(key ~= snapshot.metatable and key or nil)
      add(value, key)
    end
  end

  local function addUpvalues(object)
    local info, upvalues = debug.getinfo(object, "Su"), {}
    for index = 1, info.nups do
      local id, name, value = debug.upvalueid(object, index), debug.getupvalue(object, index)
      if not byId[id] then
        byId[id] = { name = name, first = value, cell = snapshot.newCell(), isLocal = info.source == "@" .. file.path }
        debug.upvaluejoin(byId[id].cell, 1, object, index)
        table.insert(made.variables, byId[id])
        add(value, name)
      end
      upvalues[name] = byId[id]
    end
    made.upvalues[object] = upvalues
  end

  add(exports)
  for object, fields in next, assigned do
    addFields(object, fields)
  end
  for _, object in ipairs(others) do
    add(object)
  end
  while #queue > 0 do
    local object = table.remove(queue)
    if isSealed(object) then
      made.sealed[object] = snapshot.bytesOf(object) or true
    elseif type(object) == "function" then
      addUpvalues(object)
    else
      addFields(object, snapshot.copy(object))
    end
  end
  return made
end

return snapshot
