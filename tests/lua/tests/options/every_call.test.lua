-- Finds every table of options in the annotations, nested ones too, and misspells each of its options in each call.

package.path = "../monkey/?.lua;../../src/runtime/script/?.lua;" .. package.path

local annotations = require("annotations")
local api = require("api")
local expectNone = require("tests.support.markdown").expectNone
local test = require("corsac.test")
local types = require("generator.types")

annotations.read("../../lua")
api.load()
package.loaded.lupa, package.loaded["lupa.draw"] = nil, nil
require("corsac.internal.refusals").setLupaGame(false)

local objects = {}
for name, object in pairs(require("tests.support.samples")()) do
  objects["corsac." .. name] = object
  api.meet(object, "corsac." .. name)
end

local notOptions = {
  -- An FFI struct, which has no room for another key.
  ["corsac.Instance"] = true,
  -- `run` stores these two, and does not read them.
  ["corsac.App.quit"] = true,
  ["corsac.App.interpolation"] = true,
}

local function isOptions(name)
  return annotations.classes[name] and not annotations.isObject(name) and not notOptions[name]
end

local plainValues = { number = 1, integer = 1, boolean = true, string = "a", any = 1, ["function"] = function() end }
local byName = { pixels = "rgba", source = { 0 }, time = 12, picture = { 1, 1, "rgba" }, type = "text" }

local plain

local function required(fields)
  local record = {}
  for _, field in ipairs(fields) do
    record[field.name] = not types.isOptional(field.type) and plain(field.type, field.name) or nil
  end
  return record
end

-- A value that passes the check of its type.
function plain(type, name)
  local isOwnKind = type.name == "integer" or (type.name or ""):find("Bitmap$")
  if (type.name or ""):find("JointType$") then
    return "hinge"
  elseif byName[name] and not isOwnKind and not (name == "source" and type.name == "string") then
    return byName[name]
  elseif type.kind == "union" then
    return plain(type[1], name)
  elseif type.kind == "literal" then
    return type.value
  elseif type.kind == "list" then
    return type.item.name == "number" and { 1, 1, 1, 1 } or {}
  elseif type.kind == "record" then
    return required(type.fields)
  elseif annotations.aliases[type.name] then
    return plain(annotations.aliases[type.name], name)
  elseif isOptions(type.name) then
    return required(annotations.all(type.name, "fields"))
  end
  for class, object in pairs(objects) do
    if class == type.name or not objects[type.name] and type.name and annotations.isA(class, type.name) then
      return object
    end
  end
  return plainValues[type.name or type.kind] or {}
end

local function misspellings(field)
  local name = field.name
  local spelt = {
    name:sub(1, -3) .. name:sub(-1) .. name:sub(-2, -2),
    name .. name:sub(-1),
    name:upper(),
    (name:gsub("^.", string.upper)),
    (name:gsub("%u", function(capital) return "_" .. capital:lower() end)),
    (name:gsub("olor", "olour")),
    name:lower(),
  }
  -- These two may be a game's own methods, when they are near a callback.
  if (field.type[1] or field.type).kind ~= "function" then
    table.insert(spelt, name .. "s")
    table.insert(spelt, name:sub(1, 1) .. name:sub(3))
  end
  return #name == 1 and { name:upper() } or #name == 2 and { spelt[1], spelt[3] } or spelt
end

-- Calls `visit(place, fields, wrap)` for each table of options in `type`. `wrap` makes a whole value around one.
local function findTables(type, place, wrap, visit, depth)
  if depth > 8 then
    return
  elseif type.kind == "union" then
    for _, choice in ipairs(type) do
      findTables(choice, place, wrap, visit, depth + 1)
    end
  elseif type.kind == "list" then
    findTables(type.item, place .. "[]", function(item) return wrap({ item }) end, visit, depth + 1)
  elseif type.kind == "map" then
    findTables(type.value, place .. "[]", function(item) return wrap({ a = item }) end, visit, depth + 1)
  elseif annotations.aliases[type.name] then
    findTables(annotations.aliases[type.name], place, wrap, visit, depth + 1)
  elseif type.kind == "record" or isOptions(type.name) then
    local fields = {}
    for _, field in ipairs(type.fields or annotations.all(type.name, "fields")) do
      table.insert(fields, not notOptions[("%s.%s"):format(type.name, field.name)] and field or nil)
    end
    visit(place, fields, wrap)
    for _, field in ipairs(fields) do
      findTables(field.type, place .. "." .. field.name, function(value)
        local record = required(fields)
        record[field.name] = value
        return wrap(record)
      end, visit, depth + 1)
    end
  end
end

local function isRefused(message, key, field)
  return message:find(('"%s"; did you mean "'):format(key), 1, true)
    -- A vector that lacks a part which it needs is refused whatever else it has, and so is a lupa game a callback.
    or #field.name == 1 and not types.isOptional(field.type)
    or message:find("lupa: App:", 1, true)
end

-- Gives what went wrong with the first misspelling that was not refused, if any.
local function misspellEach(fields, call)
  local known = {}
  for _, field in ipairs(fields) do
    known[field.name] = true
  end
  local function try(field, key)
    local record = required(fields)
    record[field.name] = nil
    record[key] = plain(field.type, field.name)
    record[1] = field.name == "at" and { 1, 1, 1 } or nil
    local passed, message = pcall(call, record)
    return passed and "it passed" or tostring(message)
  end
  for _, field in ipairs(fields) do
    for _, key in ipairs(type(field.name) == "string" and misspellings(field) or {}) do
      local message = not known[key] and try(field, key)
      -- A call may take only some of its class's options.
      if message and not isRefused(message, key, field) and not try(field, field.name):find("there is no option") then
        return ("%s: %s"):format(key, message)
      end
    end
  end
end

local function callWith(entry, position, value)
  local arguments = {}
  for i, parameter in ipairs(entry.parameters) do
    arguments[i] = not types.isOptional(parameter.type) and plain(parameter.type, parameter.name) or nil
  end
  arguments[position] = value
  return entry.callee(unpack(arguments, 1, #entry.parameters))
end

test.it("every call refuses a near miss of each option, and suggests the right one", function()
  local problems, tables = {}, 0
  for _, entry in ipairs(api.entries) do
    for position, parameter in ipairs(entry.isExpression and {} or entry.parameters) do
      local function visit(place, fields, wrap)
        local problem = misspellEach(fields, function(record) callWith(entry, position, wrap(record)) end)
        tables, problems[#problems + 1] = tables + 1, problem and place .. " with " .. problem
      end
      findTables(parameter.type, entry.name .. " " .. parameter.name, function(value) return value end, visit, 0)
    end
  end
  expectNone(problems)
  test.greater(tables, 100)
end)

test.it("no other call takes options that the annotations call only a table", function()
  local untyped = {}
  for _, entry in ipairs(api.entries) do
    for _, parameter in ipairs(entry.parameters) do
      -- A tween moves the fields of any table of the game's.
      local isTweened = entry.name:find("^Tweens?:") and (parameter.name == "object" or parameter.name == "values")
      if (parameter.type[1] or parameter.type).name == "table" and not isTweened then
        table.insert(untyped, entry.name .. " " .. parameter.name)
      end
    end
  end
  local expected = { "json.object fields", "storage.save data", "storage.register class", "track.craft fields" }
  test.deepEqual(untyped, expected)
  test.includes(test.errors(function() require("corsac").track.craft({ thurst = 1 }) end), 'did you mean "thrust"?')
end)
