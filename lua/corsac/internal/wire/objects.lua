-- The Lua objects that own C++ ones. docs/bindings.md describes them.

local ffi = require("ffi")
local lazy = require("corsac.internal.wire.lazy")
local native = require("corsac.internal.native")

local objects = {}

---@type table<string, { class: table, keys: string[], free: function, identify?: function, known: table }>
local classes = {}

---@param name string
---@param class table its objects' metatable
---@param keys string[] under which an object keeps its pointer: one for its class, and one for each base
---@param free function
---@param identify? function gives a number that the handles of one C++ object share
function objects.define(name, class, keys, free, identify)
  class._native = { keys = keys, free = free }
  local known = setmetatable({}, { __mode = "v" })
  classes[name] = { class = class, keys = keys, free = free, identify = identify, known = known }
end

---Makes the object for a handle that C++ has put on the heap, and hands that to the collector.
---@param name string of its class
---@param module string which defines the class
---@param address number
---@return any
function objects.adopt(name, module, address)
  local defined = lazy[module] and classes[name]
  local pointer, object = ffi.gc(ffi.cast("void*", address), defined.free), {}
  for _, key in ipairs(defined.keys) do
    object[key] = pointer
  end
  local identity = defined.identify and defined.identify(object)
  local known = identity and defined.known[identity]
  if known then
    return known
  elseif identity then
    defined.known[identity] = object
  end
  setmetatable(object, defined.class)
  if defined.class._refresh then
    defined.class._refresh(object)
  end
  return object
end

---Destroys the C++ object now, unless that was done. The Lua one is then not of its class.
---@param object any
function objects.free(object)
  local keys = object._native.keys
  if rawget(object, keys[1]) then
    object._native.free(ffi.gc(object[keys[1]], nil))
    for _, key in ipairs(keys) do
      object[key] = nil
    end
  end
end

---For an object that keeps C++ references to others. It is destroyed by `objects.free`, or else just before the first
---of them, since a closing state runs finalisers in any order. Each may have one such borrower.
---@param object any
---@param ... any
function objects.borrow(object, ...)
  ffi.gc(object[object._native.keys[1]], nil --[[@as any]])
  for _, owner in ipairs({ ... }) do
    local free = owner._native.free
    ffi.gc(owner[owner._native.keys[1]], function(pointer)
      objects.free(object)
      free(pointer)
    end)
  end
end

---The objects that a method with `@cpp cached` has given for `owner`, by its first argument.
---@param owner table
---@param key string
---@return table
function objects.cache(owner, key)
  owner[key] = rawget(owner, key) or {}
  return owner[key]
end

---Tells the collector how far an object has grown past its largest size so far.
---@param object table
---@param bytes number
function objects.charge(object, bytes)
  local charged = rawget(object, "_bytes") or 0
  if bytes > charged then
    object._bytes = bytes
    native.charge(bytes - charged)
  end
end

return objects
