-- Works out how a value of a LuaCATS type crosses between Lua and C++. docs/bindings.md lists the types.

local types = require("types")

local shapes = {}

---@class generator.Shape
---@field kind string a key of `shapes.plain`, or bytes, enum, handle, special, struct, list, tuple, map, union,
---false or optional
---@field item? generator.Shape of a list, tuple, map or optional
---@field fields? { name: string, shape?: generator.Shape }[] of a struct; a skipped one has no shape

-- The kinds that are one argument of a C function, by the name of their check in Lua.
shapes.plain = {
  number = { c = "double", codec = "Number", absent = "0", wanted = "a number" },
  integer = { c = "int", codec = "Integer", absent = "0", wanted = "a whole number" },
  floor = { c = "int", codec = "Integer", absent = "0", wanted = "a number" },
  wide = { c = "double", codec = "Wide", absent = "0", wanted = "a whole number", checker = "values.wide" },
  boolean = { c = "bool", codec = "Boolean", absent = "false", wanted = "true, false" },
  name = { c = "const char*", codec = "Text", absent = '""', wanted = "a string" },
}

-- The types with code of their own in lua/corsac/internal/wire/values.lua, which checks and builds them.
local vector = { put = "vector", get = "vector", codec = "Vector", cells = 3 }
local special = {
  ["corsac.Vec"] = vector,
  ["corsac.Rgb"] = vector,
  ["corsac.Vec3Like"] = vector,
  ["corsac.Vec2Like"] = vector,
  ["corsac.Vec3"] = { put = "vector", get = "vec3", codec = "Vector", cells = 3 },
  ["corsac.Vec2"] = { put = "vector", get = "vec2", codec = "Vector", cells = 3 },
  ["corsac.Size2"] = { put = "size", codec = "Vector" },
  ["corsac.Points"] = { put = "points", codec = "List<Tuple<2, Number>>" },
  ["corsac.Color"] = { put = "color", get = "four", codec = "Tuple<4, Number>", cells = 4 },
  ["corsac.Rect"] = { put = "rect", get = "four", codec = "Tuple<4, Number>", cells = 4 },
  ["corsac.Mat4"] = { put = "mat4", get = "mat4", codec = "Matrix", cells = 16 },
  ["corsac.Interval"] = { put = "interval", codec = "Tuple<2, Number>" },
  ["corsac.ColorRamp"] = { put = "colorRamp", codec = "RampOf<Tuple<4, Number>>" },
  ["corsac.NumberRamp"] = { put = "numberRamp", codec = "RampOf<Number>" },
}

local function lowerFirst(name)
  return (name:gsub("^.", string.lower))
end

---The words of a `@cpp` tag, each "name" or "name=value", as a map.
---@param text? string
---@return table<string, string|true>
function shapes.words(text)
  local words = {}
  for name, value in (text or ""):gmatch("([%w_]+)=?(%S*)") do
    words[name] = value == "" or value
  end
  return words
end

---What the bindings need of a class with `@cpp class` or `@cpp namespace`.
---@param known table<string, reference.Type>
---@param class reference.Type
function shapes.class(known, class)
  local cpp, parent = class.cpp, known[class.parent]
  local name, short = (cpp.class or cpp.namespace):match("^%S+"), lowerFirst(class.name:match("%w+$"))
  local base = parent and parent.cpp.class and shapes.class(known, parent)
  return {
    kind = "handle",
    name = class.name,
    cpp = "corsac::" .. name,
    root = base and base.root or "corsac::" .. name,
    header = (cpp.class or cpp.namespace):match("<(.-)>"),
    key = cpp.key or "_" .. short,
    prefix = cpp.prefix or short,
    base = base,
    file = class.home.file,
  }
end

local resolve

---@param declared { name: string, type: any, optional?: boolean }
---@param cpp table<string, string> the tags of its function or class
function shapes.of(known, declared, cpp)
  local type = type(declared.type) == "string" and types.parse(declared.type, 1) or declared.type
  local function has(tag)
    return shapes.words(cpp[tag])[declared.name]
  end
  local shape = resolve(known, declared.optional and types.optional(type) or type, {
    floor = has("floor"),
    wide = has("wide"),
    count = tonumber(has("count")),
  })
  local own = shapes.required(shape)
  own.isBinary, own.isLenient = has("binary"), has("lenient")
  for names, wanted in (cpp.wanted or ""):gmatch('([%w ]+)"(.-)"') do
    own.wanted = shapes.words(names)[declared.name] and wanted or own.wanted
  end
  return shape
end

local function addFields(known, struct, class)
  if known[class.parent] then
    addFields(known, struct, known[class.parent])
  end
  for _, field in ipairs(class.fields) do
    local shape = not shapes.words(class.cpp.skip)[field.name] and shapes.of(known, field, class.cpp) or nil
    table.insert(struct.fields, { name = field.name, shape = shape, file = class.file, line = field.line })
  end
  return struct
end

local function named(known, name, hints)
  local class = known[name]
  if special[name] then
    return setmetatable({ kind = "special" }, { __index = special[name] })
  elseif name == "number" or name == "integer" or name == "boolean" then
    return { kind = hints.floor and "floor" or hints.wide and "wide" or name }
  elseif name == "string" or name == "ffi.cdata*" then
    return { kind = name == "string" and "name" or "bytes" }
  elseif name == "false" then
    return { kind = "false" }
  elseif class and class.alias then
    return resolve(known, types.parse(class.alias, 1), hints)
  elseif class and class.cpp.class then
    return shapes.class(known, class)
  elseif class and #class.functions == 0 then
    local header = (class.cpp.include or ""):match("<(.-)>")
    local struct = { kind = "struct", name = name, open = class.cpp.open, header = header, fields = {} }
    struct.noun = class.cpp.noun
    return addFields(known, struct, class)
  end
  error(("a value of the type %s cannot cross to C++; see docs/bindings.md"):format(name), 0)
end

local function union(known, type, hints)
  local choices, words, optional = { kind = "union" }, { kind = "enum" }, false
  for _, choice in ipairs(type) do
    if choice.name == "nil" then
      optional = true
    elseif choice.name == "table" and (choices[#choices] or {}).fields then
      choices[#choices].isPartial = true
    elseif choice.kind == "literal" and _G.type(choice.value) == "string" then
      table.insert(choices, #words == 0 and words or nil)
      table.insert(words, choice.value)
    else
      local shape, last = resolve(known, choice, hints), choices[#choices] or {}
      -- "8|9" is one integer, "corsac.Vec3Like|corsac.Vec2Like" one vector, and "string|ffi.cdata*" bytes.
      local same = shape.kind == last.kind and (shape.kind == "integer" or shape.put and shape.put == last.put)
      choices[#choices + ((same or shape.kind == "bytes" and last.kind == "name") and 0 or 1)] = shape
    end
  end
  local shape = #choices == 1 and choices[1] or choices
  return optional and shape.kind ~= "optional" and { kind = "optional", item = shape } or shape
end

---@return generator.Shape
function resolve(known, type, hints)
  if type.kind == "name" then
    return named(known, type.name, hints)
  elseif type.kind == "union" then
    return union(known, type, hints)
  elseif type.kind == "literal" and _G.type(type.value) == "number" then
    return { kind = "integer" }
  elseif type.kind == "list" then
    return { kind = hints.count and "tuple" or "list", count = hints.count, item = resolve(known, type.item, {}) }
  elseif type.kind == "map" and type.key.name == "string" then
    return { kind = "map", item = resolve(known, type.value, {}) }
  elseif type.kind == "record" then
    local struct = { kind = "struct", fields = {} }
    for i, field in ipairs(type.fields) do
      struct.fields[i] = { name = field.name, shape = shapes.of(known, field, {}) }
    end
    return struct
  end
  error(("a value of this kind (%s) cannot cross to C++; see docs/bindings.md"):format(type.kind), 0)
end

---The shape without its `?`.
function shapes.required(shape)
  return shape.kind == "optional" and shape.item or shape
end

---The most cells that a result of this shape takes, or infinity if it has a list. So too with an object inside a table,
---whose making may call C++ again while the rest is still unread.
---@param shape generator.Shape
---@return number
function shapes.cells(shape, nested)
  local kind, cells = shape.kind, 0
  for _, field in ipairs(shape.fields or {}) do
    cells = cells + (field.shape and shapes.cells(field.shape, true) or 0)
  end
  return (kind == "list" or kind == "map" or kind == "handle" and nested) and math.huge
    or kind == "optional" and 1 + shapes.cells(shape.item, nested)
    or kind == "tuple" and shape.count * shapes.cells(shape.item, true)
    or kind == "union" and shapes.cells(shape[#shape], nested)
    or (kind == "name" or kind == "bytes") and 2
    or shape.fields and cells
    or shape.cells
    or 1
end

return shapes
