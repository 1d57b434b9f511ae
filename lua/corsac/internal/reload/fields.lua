-- Treats tables and captured locals alike, as objects with fields. A local is a cell, whose one field is `value`.

local cloneTable = require("table.clone")
local countKeys = require("table.nkeys")
local ffi = require("ffi")

local getmetatable, getupvalue, next, rawequal, type = debug.getmetatable, debug.getupvalue, next, rawequal, type

local fields = {}

---Stands for the metatable among a table's fields.
local metatable = newproxy(false)
fields.metatable = metatable

---The objects of LÖVE's that the journal keeps, which are the same in every version of the file that made them.
---@type table<any, true>
fields.kept = setmetatable({}, { __mode = "k" })

---A function whose only upvalue is a new variable. It assigns to it, so that the JIT never takes that for a constant.
---@param value any
---@return function
function fields.newCell(value)
  return function()
    value = not value
  end
end

---A cell for a variable that exists.
---@param closure function
---@param index integer
---@return function
function fields.cellOf(closure, index)
  local cell = fields.newCell()
  debug.upvaluejoin(cell, 1, closure, index)
  return cell
end

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  return rawequal(a, b) or type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end
fields.same = same

---@param value any
---@return boolean
function fields.isScalar(value)
  local kind = type(value)
  return kind == "number" or kind == "string" or kind == "boolean" or kind == "nil"
end

---@param object table|function
---@return table
function fields.copy(object)
  if type(object) == "function" then
    return { value = (select(2, getupvalue(object, 1))) }
  end
  local copy = cloneTable(object)
  local class = getmetatable(object)
  if class then
    copy[metatable] = class
  end
  return copy
end

---@param object table|function
---@param copy table
---@return boolean
function fields.areAsIn(object, copy)
  if type(object) == "function" then
    return same(select(2, getupvalue(object, 1)), copy.value)
  end
  local class = getmetatable(object)
  if countKeys(object) + (class and 1 or 0) ~= countKeys(copy) or not rawequal(class, copy[metatable]) then
    return false
  end
  for key, value in next, object do
    if not same(value, copy[key]) then
      return false
    end
  end
  return true
end

---Makes the object as the copy says. Keys that stay keep their order for `next`.
---@param object table|function
---@param copy table
function fields.assign(object, copy)
  if type(object) == "function" then
    debug.setupvalue(object, 1, copy.value)
    return
  end
  for key in next, object do
    rawset(object, key, copy[key])
  end
  for key, value in next, copy do
    if not rawequal(key, metatable) then
      rawset(object, key, value)
    end
  end
  debug.setmetatable(object, copy[metatable])
end

---How many items there are before the first hole.
---@param list table
---@return integer
function fields.length(list)
  local count = 0
  while type(rawget(list, count + 1)) ~= "nil" do
    count = count + 1
  end
  return count
end

---@param key any
---@param length integer
---@return boolean
function fields.isIndex(key, length)
  return type(key) == "number" and key >= 1 and key <= length and key % 1 == 0
end

---Whether it is an object that cannot be looked into.
---@param value any
---@return boolean
function fields.isSealed(value)
  if type(value) == "function" then
    -- One from `coroutine.wrap`.
    local _, first = getupvalue(value, 1)
    return type(first) == "thread" and debug.getinfo(value, "S").what == "C"
  elseif type(value) ~= "table" then
    return type(value) == "thread" or type(value) == "userdata" or type(value) == "cdata"
  end
  -- Corsac's objects keep a pointer under a name such as `_mesh`.
  local class = getmetatable(value)
  if class and (rawget(class, "_kind") or rawget(value, "_kind")) then
    for key, field in next, value do
      if type(field) == "cdata" and type(key) == "string" and key:find("^_") then
        return true
      end
    end
  end
  return false
end

---A physics world, or something in one. It is the same object in every version of the file that made it.
---@param value any
---@return boolean
function fields.isInWorld(value)
  return type(value) == "table" and (rawget(value, "_objects") or rawget(value, "_owner") or rawget(value, "_holder"))
    and fields.isSealed(value) or false
end

---What an FFI value holds, as text, or nil for a pointer or anything else.
---@param value any
---@return string?
function fields.bytesOf(value)
  if type(value) ~= "cdata" then
    return nil
  end
  local name = tostring(ffi.typeof(value))
  local isAggregate = name:find("%]>$") or name:find("^ctype<struct [%w_]+>$") or name:find("^ctype<union [%w_]+>$")
  local size = isAggregate and not name:find("%([*&]%)") and ffi.sizeof(value)
  return size and ffi.string(value, size) or nil
end

return fields
