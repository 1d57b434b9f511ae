-- Sends a top level's calls of C functions through its journal. What a pointer leads to cannot be kept, and a file's
-- calls may depend on each other, so one that passes or gets a pointer has all of its calls made again.

local Journal = require("corsac.internal.reload.journal")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local fields = require("corsac.internal.reload.fields")
local history = require("corsac.internal.reload.history")

local foreign = {}

-- A top level that makes more calls than this is working something out, and keeping them would be slow.
local maxCalls = 1000

-- All FFI values share this metatable.
local metatable = debug.getmetatable(0LL)
local callValue = metatable.__call

---@type corsac.internal.Journal?
local journal
local isDeclared = false
local libraries = setmetatable({ [ffi.C] = true }, { __mode = "k" })
---By each FFI value that has been called, the name of the game's C function that it is, or false.
---@type table<ffi.cdata*, string|false>
local names = setmetatable({}, { __mode = "k" })

---A library's environment holds the symbols that have been looked up in it.
---@param callee ffi.cdata*
---@return string|false
local function findName(callee)
  for library in pairs(libraries) do
    for name, symbol in pairs(debug.getfenv(library)) do
      if rawequal(symbol, callee) then
        return not name:find("^corsac_") and name
      end
    end
  end
  return false
end

---@param value any
---@return "number"|"array"|nil kind nil for what is, or may hold, a pointer
local function kindOf(value)
  local name = type(value) == "cdata" and tostring(ffi.typeof(value)) or ""
  if fields.isScalar(value) or name:find("^ctype<u?int64_t>$") then
    return "number"
  end
  return name:find("%]>$") and not (name:find("[*&]") or name:find("struct ") or name:find("union ")) and "array" or nil
end

---@param name string
---@param arguments table
---@return string? key nil if the call cannot be kept
---@return table<integer, ffi.cdata*> filled the arrays that the top level has made, by their places
local function keyOf(name, arguments)
  local parts, filled = { "C." .. name }, {}
  for index = 1, arguments.n do
    local value = arguments[index]
    local kind, owner = kindOf(value), history.ownerOf(value or false)
    if not kind then
      return nil, filled
    elseif kind == "number" then
      parts[index + 1] = type(value) == "cdata" and tostring(value) or Journal.keyOf("", value)
    elseif owner ~= nil and owner ~= assert(journal).owner then
      parts[index + 1] = tostring(Journal.idOf(value))
    else
      parts[index + 1], filled[index] = fields.bytesOf(value), value
    end
  end
  return table.concat(parts, "\0"), filled
end

---A small number that a call has given may be a file's descriptor. By now that may be closed, or another file's.
---@param running corsac.internal.Journal
---@param name string
---@param arguments table
local function refuseStaleHandles(running, name, arguments)
  for index = 1, arguments.n do
    local giver = type(arguments[index]) == "number" and running.handles[arguments[index]]
    if giver then
      local problem = "the edited call of %s takes what %s gave when the game started"
      errors.raise(problem:format(name, giver), "restart the game to apply this edit")
    end
  end
end

---@param running corsac.internal.Journal
---@param callee ffi.cdata*
---@param name string
---@param ... any
local function callThrough(running, callee, name, ...)
  local arguments = { n = select("#", ...), ... }
  local key, filled = keyOf(name, arguments)
  running.foreignCalls = running.foreignCalls + 1
  running.repeatedFor = running.repeatedFor or (not key or running.foreignCalls > maxCalls) and name or nil
  local cause = running.earlier and running.earlier.repeatedFor
  if cause then
    running.say(("its C calls are made again, because of %s; put those that must not be in replay.value"):format(cause))
  end
  local call = key and running:enter(key, cause ~= nil) or {}
  if call.results then
    for index, array in pairs(filled) do
      ffi.copy(array, call.arrays[index], #call.arrays[index])
    end
    local result = call.results[1]
    if type(result) == "number" and result > 2 and result < 65536 then
      running.handles[result] = name
    end
  else
    refuseStaleHandles(running, name, arguments)
    local function finish(succeeded, ...)
      call.errno = ffi.errno()
      if not succeeded then
        errors.raise((...))
      end
      Journal.keep(call, ...)
    end
    finish(pcall(callValue, callee, ...))
    call.arrays = {}
    for index, array in pairs(filled) do
      call.arrays[index] = fields.bytesOf(array)
    end
    running.repeatedFor = running.repeatedFor or kindOf(call.results[1]) ~= "number" and name or nil
  end
  local _ = ffi.errno(call.errno)
  return Journal.give(call, name)
end

local function intercept(callee, ...)
  if journal and (journal.earlier or not journal.repeatedFor) and journal.foreignCalls <= maxCalls then
    if names[callee] == nil then
      names[callee] = findName(callee)
    end
    if names[callee] then
      return callThrough(journal, callee, names[callee] --[[@as string]], ...)
    end
  end
  return callValue(callee, ...)
end

---Says whose top level is running, if any. A game that declares no C function is left alone.
---@param running? corsac.internal.Journal
function foreign.use(running)
  journal = running
  local wanted = running and isDeclared and intercept or callValue
  if wanted ~= metatable.__call and running and running.earlier then
    -- Compiled code takes this metatable for a constant.
    jit.flush()
  end
  metatable.__call = wanted
end

---Call it when the game may have declared a C function.
function foreign.noteDeclaration()
  isDeclared = true
  foreign.use(journal)
end

function foreign.install()
  local load = ffi.load
  rawset(ffi, "load", function(...)
    local isLoaded, library = pcall(load, ...)
    if not isLoaded then
      errors.raise(tostring(library))
    end
    libraries[library] = true
    return library
  end)
end

return foreign
