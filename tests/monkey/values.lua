-- Makes right values of a type.

local annotations = require("annotations")
local dice = require("dice")
local hints = require("hints")
local pool = require("pool")
local types = require("generator.types")

local values = {
  -- What a callback does when the engine calls it.
  onCallback = function() end,
}

local make

local function fill(fields, owner, depth)
  -- Some tables have nearly every option, and some nearly none.
  local record, share = {}, dice.pick({ 0.1, 0.3, 0.7 })
  for _, field in ipairs(fields) do
    if hints.always[owner .. "." .. field.name] or not types.isOptional(field.type) or dice.chance(share) then
      record[field.name] = make(field.type, owner, tostring(field.name), depth + 1)
    end
  end
  return record
end

local function callback(type, owner, name)
  return function(...)
    for i, parameter in ipairs(type.parameters or {}) do
      pool.collect((select(i, ...)), parameter.type, pool.focus and pool.notes(pool.focus).name)
    end
    return values.onCallback(type.results and type.results[1] and make(type.results[1], owner, name, 0), ...)
  end
end

local plain = {
  number = function()
    return dice.chance(0.2) and dice.whole(0, 4) or dice.real()
  end,
  integer = function()
    return dice.whole(1, 4)
  end,
  boolean = function()
    return dice.chance(0.5)
  end,
  string = function()
    return dice.pick({ "fox", "hare" })
  end,
  table = function()
    return { 1, 2, fox = { true, "hare" } }
  end,
  any = function()
    return dice.pick({ 1, 2, false, "fox", { 1 } })
  end,
  ["true"] = function()
    return true
  end,
  ["false"] = function()
    return false
  end,
  ["function"] = function()
    return callback({})
  end,
}

local function named(typeName, owner, name, depth)
  local class = annotations.classes[typeName]
  if hints.types[typeName] then
    return hints.types[typeName](name)
  elseif annotations.aliases[typeName] then
    return make(annotations.aliases[typeName], owner, name, depth + 1)
  elseif not class then
    return (plain[typeName] or plain.any)()
  elseif annotations.isObject(typeName) then
    return pool.right(typeName)
  end
  return dice.chance(0.3) and pool.right(typeName)
    or fill(annotations.all(typeName, "fields"), typeName:gsub("^corsac%.", ""), depth)
end

-- `owner` is the function or the class of options that the value is for, and `name` its parameter or field.
function make(type, owner, name, depth)
  local hint = hints.find(owner, name, type)
  if hint then
    return hint()
  elseif type.kind == "literal" then
    return type.value
  elseif type.kind == "union" then
    local choice
    repeat
      choice = dice.pick(type)
    until choice.name ~= "nil"
    return make(choice, owner, name, depth)
  elseif type.kind == "list" then
    local list = {}
    for i = 1, depth > 4 and 0 or type.item.name == "number" and 3 or dice.whole(1, 3) do
      list[i] = make(type.item, owner, name .. "[]", depth + 1)
    end
    return list
  elseif type.kind == "map" then
    return { [make(type.key, owner, name .. "<>", depth + 1)] = make(type.value, owner, name .. "[]", depth + 1) }
  elseif type.kind == "record" then
    return fill(type.fields, owner, depth)
  elseif type.kind == "function" then
    return callback(type, owner, name)
  end
  return named(type.name, owner, name, depth)
end

-- Gives a list with its length in `n`, or nil and the class of an object that the call needs and the pool lacks.
function values.arguments(entry)
  local arguments = { n = #entry.parameters }
  for i, parameter in ipairs(entry.parameters) do
    local optional = types.isOptional(parameter.type) and not hints.always[entry.name .. "." .. parameter.name]
    if not optional or dice.chance(0.7) then
      arguments[i] = make(parameter.type, entry.name, parameter.name, 0)
      if type(arguments[i]) == "nil" and not optional then
        return nil, parameter.type.name
      end
    end
  end
  if hints.match[entry.name] then
    hints.match[entry.name](arguments, entry)
  end
  return arguments
end

return values
