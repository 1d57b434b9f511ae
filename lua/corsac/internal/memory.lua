-- Hands a game's bytes to native code without letting it read past their end.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")

local memory = {}

---By ctype id. The FFI tells a pointer from an array only in the type's name.
---@type table<number, "sized"|"pointer"|"other">
local kinds = {}

---@param value ffi.cdata*
---@return "sized"|"pointer"|"other"
local function kindOf(value)
  local ctype = ffi.typeof(value)
  local id = tonumber(ctype) --[[@as number]]
  local kind = kinds[id]
  if not kind then
    local name = tostring(ctype)
    if name:find("%(%)>$") then
      kind = "other"
    elseif name:find("%*[%a ]*&?>$") or name:find("%(%*[%a *]*%)%[") then
      kind = "pointer"
    else
      kind = "sized"
    end
    kinds[id] = kind
  end
  return kind
end

---Checks that `value` is a string, or an FFI array, struct or pointer, of at least `neededBytes`, and returns it for a
---`const void*` parameter. A pointer does not know its length, so only null is refused.
---@param value any
---@param neededBytes number
---@param call string
---@param name string
---@return string|ffi.cdata*
function memory.bytes(value, neededBytes, call, name)
  local size
  if type(value) == "string" then
    size = #value
  else
    -- tonumber takes the FFI's numbers, and its types, and nothing else of it.
    local kind = type(value) == "cdata" and not tonumber(value) and kindOf(value) or "other"
    if kind == "other" then
      check.wrong(value, call, name, "a string, or an FFI array or pointer")
    elseif kind == "sized" then
      size = ffi.sizeof(value)
    elseif neededBytes > 0 and ffi.cast("const void*", value) == nil then
      errors.raise(("%s: %s is a null pointer; pass memory of %.0f bytes"):format(call, name, neededBytes))
    end
  end
  if size and size < neededBytes then
    local text = "%s: %s has %d bytes but %.0f are needed; pass more, or a smaller size"
    errors.raise(text:format(call, name, size, neededBytes))
  end
  return value
end

---By the ids of a pointer type and of a value's type: whether the one takes the other.
---@type table<number, boolean>
local fits = {}

---Checks that `value` is an FFI array of, or pointer to, what `pointerType` points to. `bytes` checks its size.
---@param value any
---@param pointerType ffi.ctype*
---@param call string
---@param name string
---@param example string completes "an FFI array such as ..."
---@return ffi.cdata*
function memory.array(value, pointerType, call, name, example)
  local key = type(value) == "cdata" and tonumber(pointerType) * 2 ^ 16 + tonumber(ffi.typeof(value))
  if key and fits[key] == nil then
    fits[key] = pcall(ffi.new, pointerType, value)
  end
  if not (key and fits[key]) then
    check.wrong(value, call, name, "an FFI array such as " .. example)
  end
  return value
end

return memory
