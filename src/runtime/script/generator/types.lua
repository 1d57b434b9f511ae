-- Parses LuaCATS types. Each is a table whose `kind` is name, literal, union, list, map, record or function.

local types = {}

local parse

local function skip(text, at, pattern)
  return text:match("^%s*" .. pattern .. "()", at)
end

function types.optional(type)
  return { kind = "union", type, { kind = "name", name = "nil" } }
end

-- Reads `name: type, name?: type` and the bracket that closes it.
local function parseFields(text, at, closer)
  local fields = {}
  while not skip(text, at, closer) do
    local name, optional, after = text:match("^[%s,]*%[?([%w_.]+)%]?(%??)%s*()", at)
    local type = { kind = "name", name = "any" }
    at = assert(after, "cannot read the type " .. text)
    if skip(text, at, ":") then
      type, at = parse(text, skip(text, at, ":"))
    end
    table.insert(fields, { name = tonumber(name) or name, type = optional == "?" and types.optional(type) or type })
  end
  return fields, skip(text, at, closer)
end

local function parseFunction(text, at)
  local type = { kind = "function", results = {} }
  type.parameters, at = parseFields(text, at, "%)")
  local more = text:match("^:()", at)
  while more do
    type.results[#type.results + 1], at = parse(text, more)
    more = not text:find("^, [%w_]+%??:", at) and text:match("^,()", at)
  end
  return type, at
end

local function parseSingle(text, at)
  at = skip(text, at, "")
  local word, afterWord = text:match('^"([^"]*)"()', at)
  local digits, afterDigits = text:match("^(%-?%d+)()", at)
  if word or digits then
    return { kind = "literal", value = word or tonumber(digits) }, afterWord or afterDigits
  elseif skip(text, at, "fun%(") then
    return parseFunction(text, skip(text, at, "fun%("))
  elseif skip(text, at, "{") then
    local fields, after = parseFields(text, at + 1, "}")
    return { kind = "record", fields = fields }, after
  elseif skip(text, at, "%(") then
    local type, after = parse(text, at + 1)
    return type, skip(text, after, "%)")
  elseif skip(text, at, "table<") then
    local key, afterKey = parse(text, skip(text, at, "table<"))
    local value, after = parse(text, skip(text, afterKey, ","))
    return { kind = "map", key = key, value = value }, skip(text, after, ">")
  end
  local name, after = text:match("^([%w_.]+%*?)()", at)
  return { kind = "name", name = assert(name, "cannot read the type " .. text) }, after
end

-- Gives the type that starts at `at`, and the position after it.
function parse(text, at)
  local union = { kind = "union" }
  repeat
    local type
    type, at = parseSingle(text, at)
    while text:find("^%[%]", at) do
      type, at = { kind = "list", item = type }, at + 2
    end
    if text:find("^%?", at) then
      type, at = types.optional(type), at + 1
    end
    table.insert(union, type)
    local more = skip(text, at, "|")
    at = more or at
  until not more
  return #union == 1 and union[1] or union, at
end

types.parse = parse

function types.isOptional(type)
  for _, choice in ipairs(type) do
    if types.isOptional(choice) then
      return true
    end
  end
  return type.name == "nil"
end

return types
