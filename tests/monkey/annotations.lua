-- The API's classes and aliases as the reference has them, with their types parsed.

local reference = require("generator.annotations")
local types = require("generator.types")

local annotations = { classes = {}, aliases = {} }

local function parsed(values)
  local list = {}
  for i, value in ipairs(values) do
    local type = types.parse(value.type, 1)
    list[i] = { name = value.name, type = value.optional and types.optional(type) or type }
  end
  return list
end

local function readClass(read)
  local class = { name = read.name, parent = read.parent, fields = parsed(read.fields), functions = {}, operators = {} }
  for i, callee in ipairs(read.functions) do
    local results = {}
    for position, result in ipairs(parsed(callee.results)) do
      results[position] = result.type
    end
    local entry = { key = callee.name, parameters = parsed(callee.params), results = results, file = callee.file }
    class.functions[i], entry.class = entry, callee.isMethod and class.name or nil
    class.hasMethods = class.hasMethods or callee.isMethod
  end
  for i, text in ipairs(read.operators) do
    class.operators[i] = { name = text:match("^%a+"), operand = text:find("%(") and types.parse(text:match("%b()"), 1) }
  end
  return class
end

function annotations.read(folder)
  for name, read in pairs(reference.read(folder)) do
    if read.alias then
      annotations.aliases[name] = types.parse(read.alias, 1)
    else
      annotations.classes[name] = readClass(read)
    end
  end
end

-- Whether class `name` is `ancestor`, or derives from it.
function annotations.isA(name, ancestor)
  local class = annotations.classes[name]
  return name == ancestor or class ~= nil and annotations.isA(class.parent, ancestor)
end

-- Whether only the engine can make one, unlike a table of options.
function annotations.isObject(name)
  local class = annotations.classes[name]
  return class ~= nil and (class.hasMethods or #class.operators > 0 or annotations.isObject(class.parent))
end

-- The class's `fields` or `functions`, with those that it inherits.
function annotations.all(name, part)
  local class = annotations.classes[name]
  local list = class and annotations.all(class.parent, part) or {}
  for _, item in ipairs(class and class[part] or {}) do
    table.insert(list, item)
  end
  return list
end

return annotations
