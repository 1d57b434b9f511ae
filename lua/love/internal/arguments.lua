-- Reads arguments as LÖVE does, and raises its errors at the game's line. `position` counts from 1, and `self` is 0.

local errors = require("corsac.internal.errors")

local tonumber, type = tonumber, type

local arguments = {}

---@param message string
---@return any never
function arguments.raise(message)
  errors.raise(message)
end

---@param position integer
---@param call string
---@param wanted string
---@param given string
---@return any
function arguments.expected(position, call, wanted, given)
  local start = position == 0 and ("calling '%s' on bad self"):format(call)
    or ("bad argument #%d to '%s'"):format(position, call)
  arguments.raise(("%s (%s expected, got %s)"):format(start, wanted, given))
end

---A number, or a string that spells one.
---@param value any
---@param position integer
---@param call string
---@param default? number makes it optional
---@return number
function arguments.number(value, position, call, default)
  if type(value) == "number" then
    return value
  elseif value == nil and default then
    return default
  end
  return type(value) == "string" and tonumber(value) or arguments.expected(position, call, "number", type(value))
end

---A number, without its fraction. NaN is 0, and the result fits 32 bits.
---@param value any
---@param position integer
---@param call string
---@param default? integer makes it optional
---@return integer
function arguments.integer(value, position, call, default)
  local number = arguments.number(value, position, call, default)
  if number >= 0 then
    return math.floor(math.min(number, 0x7fffffff))
  end
  return number < 0 and math.ceil(math.max(number, -0x80000000)) + 0 or 0
end

---A string, or a number as one.
---@param value any
---@param position integer
---@param call string
---@param default? string makes it optional
---@return string
function arguments.string(value, position, call, default)
  if type(value) == "string" then
    return value
  elseif value == nil and default then
    return default
  end
  return type(value) == "number" and tostring(value) or arguments.expected(position, call, "string", type(value))
end

---@param value any
---@param position integer
---@param call string
---@return boolean
function arguments.boolean(value, position, call)
  if type(value) ~= "boolean" then
    arguments.expected(position, call, "boolean", type(value))
  end
  return value
end

---@param value any
---@param position integer
---@param call string
---@return table
function arguments.table(value, position, call)
  return type(value) == "table" and value or arguments.expected(position, call, "table", type(value))
end

---Makes the reader of an argument that is one of some words.
---@generic T
---@param noun string such as "blend mode"
---@param meanings table<string, T> by word
---@return fun(value: any, position: integer, call: string, default?: string): T
function arguments.enum(noun, meanings)
  return function(value, position, call, default)
    local word = arguments.string(value, position, call, default)
    local meaning = meanings[word]
    if meaning == nil then
      local words = {}
      for known in pairs(meanings) do
        words[#words + 1] = "'" .. known .. "'"
      end
      table.sort(words)
      arguments.raise(("Invalid %s '%s', expected one of: %s"):format(noun, word, table.concat(words, ", ")))
    end
    return meaning
  end
end

return arguments
