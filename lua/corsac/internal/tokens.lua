-- Turns a table of plain data into the tokens of src/runtime/script/c/storage.h, and back.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("storage")

---@type any
local TokenArray = ffi.typeof("corsac_token[?]")
local tokenSize = ffi.sizeof("corsac_token") --[[@as integer]]

local tokens = {}

---As Lua would write it: data.levels[3].name
---@param keys any[]
---@param depth integer
---@return string
local function place(keys, depth)
  local text = "data"
  for i = 1, math.min(depth, 12) do
    local key = keys[i]
    if type(key) ~= "string" then
      text = ("%s[%s]"):format(text, tostring(key))
    elseif #key <= 40 and key:find("^[A-Za-z_][A-Za-z0-9_]*$") then
      text = text .. "." .. key
    else
      text = ("%s[%q]"):format(text, key:sub(1, 40))
    end
  end
  return depth > 12 and text .. "..." or text
end

---The tokens point at the strings of `data`, so it must be kept, unchanged, while they are used.
---@param data table
---@param call string
---@return ffi.cdata* tokens, integer count
function tokens.flatten(data, call)
  local capacity, count = 64, 0
  local list = TokenArray(capacity)
  local keys, depthOf = {}, {}

  local function push(kind, number, text)
    if count == capacity then
      capacity = capacity * 2
      local longer = TokenArray(capacity)
      ffi.copy(longer, list, count * tokenSize)
      list = longer
    end
    list[count].kind, list[count].number, list[count].text = kind, number, text
    count = count + 1
  end

  local function pushScalar(value)
    if type(value) == "number" then
      push(C.CORSAC_TOKEN_NUMBER, value)
    elseif type(value) == "string" then
      push(C.CORSAC_TOKEN_STRING, #value, value)
    elseif type(value) == "boolean" then
      push(C.CORSAC_TOKEN_BOOLEAN, value and 1 or 0)
    else
      return false
    end
    return true
  end

  local function refuse(format, depth, detail)
    errors.raise(call .. ": " .. format:format(place(keys, depth), detail))
  end

  local function pushTable(source, depth)
    if depthOf[source] then
      refuse("%s leads back to %s; save an index or a name in its place", depth, place(keys, depthOf[source]))
    elseif depth >= C.CORSAC_SAVE_MAX_DEPTH then
      refuse("at %s, tables are nested over %d deep; flatten them", depth, C.CORSAC_SAVE_MAX_DEPTH)
    end
    depthOf[source] = depth
    local head, entries = count, 0
    push(C.CORSAC_TOKEN_TABLE, 0)
    for key, value in next, source do
      keys[depth + 1], entries = key, entries + 1
      if count > 2 * C.CORSAC_SAVE_MAX_VALUES then
        refuse("by %s there are over %d values; split them among saves", depth + 1, C.CORSAC_SAVE_MAX_VALUES)
      elseif not pushScalar(key) then
        refuse("%s has a %s as a key; use strings, numbers or booleans", depth, type(key))
      elseif type(value) == "table" then
        pushTable(value, depth + 1)
      elseif not pushScalar(value) then
        refuse("%s is a %s; save only tables, strings, numbers and booleans", depth + 1, type(value))
      end
    end
    list[head].number, list[head].inside = entries, count - head - 1
    depthOf[source] = nil
  end

  pushTable(data, 0)
  return list, count
end

---@param list any
---@param index integer
---@return any value, integer next
function tokens.build(list, index)
  local kind, number = list[index].kind, list[index].number
  if kind == C.CORSAC_TOKEN_NUMBER then
    return number, index + 1
  elseif kind == C.CORSAC_TOKEN_STRING then
    return ffi.string(list[index].text, number), index + 1
  elseif kind == C.CORSAC_TOKEN_BOOLEAN then
    return number ~= 0, index + 1
  elseif kind == C.CORSAC_TOKEN_NIL then
    return nil, index + 1
  end
  local result = {}
  index = index + 1
  for _ = 1, number do
    local key, afterKey = tokens.build(list, index)
    result[key], index = tokens.build(list, afterKey)
  end
  return result, index
end

return tokens
