-- Joins the declarations in a Lua file to the C++ functions that they name.

local headers = require("headers")
local shapes = require("shapes")

local bindings = {}

---One C function and its Lua wrapper.
---@class generator.Binding
---@field id string unique in its file
---@field symbol string of the C function
---@field file string
---@field line integer
---@field call string how errors name it
---@field callExpression? string Lua code that gives that name instead
---@field self? table the class, for a method
---@field names string[] of its parameters in Lua
---@field params { name: string, shape: generator.Shape, cpp: generator.Parameter, size?: string }[]
---@field results { shape: generator.Shape, path: string }[] `path` is C++ code that follows the result, as in ".x"
---@field target string C++ code: a function to call with the parameters, or with `isExpression` the result itself
---@field scope? string the namespace in which its C++ is written, if not `corsac`
---@field headers string[]

local tags = {
  ofType = shapes.words("class namespace key prefix bytes identity live fields include "
    .. "open skip noun floor wide count wanted lenient binary"),
  ofFunction = shapes.words("calls name results size cached include "
    .. "skip floor wide count wanted lenient binary"),
}

local function checkTags(cpp, allowed)
  for word in pairs(cpp) do
    if not (allowed[word] or word == "=" and allowed == tags.ofFunction) then
      error(("there is no tag `@cpp %s` here; see docs/bindings.md"):format(word), 0)
    end
  end
end

local function headersIn(text, list)
  for header in (text or ""):gmatch("<([%w_/]+%.hpp)>") do
    table.insert(list, header)
  end
  return list
end

-- The C++ type of a parameter of `@cpp =`, which has no signature to read.
local naturalTypes = {
  number = "double",
  integer = "int",
  floor = "int",
  wide = "std::int64_t",
  boolean = "bool",
  name = "std::string",
  bytes = "std::span<const std::uint8_t>",
}

local function natural(param)
  local shape = shapes.required(param.shape)
  local type = shape.cpp or naturalTypes[shape.kind]
  assert(type, ("`@cpp =` cannot take %s; write a function, and name it with `@cpp calls`"):format(param.name))
  return { type = shape == param.shape and type or ("std::optional<%s>"):format(type) }
end

---Finds the C++ function, and gives each parameter its C++ type and default.
local function findSignature(binding, definition, owner, signaturesOf)
  local name = (definition.cpp.calls or ""):match("^[%w_:]+") or definition.name:gsub("^_", "")
  local isFree = name:find("::")
  assert(isFree or owner, "it belongs to no class with `@cpp class` or `@cpp namespace`; add `@cpp calls`")
  local inClass = not isFree and definition.owner.cpp.class
  local full = isFree and "corsac::" .. name:gsub("^::", "")
    or owner.cpp .. "::" .. (inClass and name == "new" and owner.cpp:match("[%w_]+$") or name)
  local outer, short = full:match("^(.*)::([%w_]+)$")
  local constructs = outer:match("[%w_]+$") == short and short:find("^%u")
  binding.target = constructs and outer or binding.self and not isFree and "self." .. name or full
  binding.scope = (inClass or constructs) and outer:match("^(.*)::") or outer
  binding.passesSelf = isFree and binding.self

  local overloads, names = nil, { binding.passesSelf and "self" or nil }
  for _, header in ipairs(binding.headers) do
    overloads = overloads or signaturesOf(header)[full]
  end
  assert(overloads, ("%s is not declared in <%s>"):format(full, table.concat(binding.headers, "> or <")))
  for _, param in ipairs(binding.params) do
    table.insert(names, param.name)
  end
  local signature, problem = headers.choose(overloads, names)
  assert(signature, ("%s %s"):format(full, problem))
  for i, param in ipairs(binding.params) do
    param.cpp = signature.parameters[binding.passesSelf and i + 1 or i]
    if shapes.required(param.shape).kind == "enum" and param.cpp.type:find("std::string") then
      shapes.required(param.shape).kind = "name"
    end
    local mayBeLeftOut = param.cpp.default or param.cpp.type:find("optional<") or param.cpp.type:find("%*$")
      or shapes.required(param.shape).kind == "struct"
    assert(param.shape.kind ~= "optional" or mayBeLeftOut,
      ("%s is optional, but has no default in %s; give it one there"):format(param.name, full))
  end
  binding.chains = binding.self and signature.returns == owner.cpp:match("[%w_]+$") .. "&"
end

local function start(file, line, id)
  -- The program exports only the names that start with "corsac_".
  local symbol = ("%s__%s"):format(file:gsub("%.lua$", ""):gsub("^love", "corsac_love"):gsub("%W", "_"), id)
  return { id = id, symbol = symbol, file = file, line = line, names = {}, params = {}, results = {} }
end

---@param definition reference.Function
---@return generator.Binding
local function bindFunction(known, definition, signaturesOf)
  local cpp, class = definition.cpp, definition.owner
  checkTags(cpp, tags.ofFunction)
  local owner = class and (class.cpp.class or class.cpp.namespace) and shapes.class(known, class)
  local id = (class and class.name:match("%w+$") .. "_" or "") .. definition.name
  local binding = start(definition.file, definition.line, id)
  binding.self = definition.isMethod and assert(owner, "its class has no `@cpp class`") or nil
  binding.call = (owner and owner.prefix .. (binding.self and ":" or ".") or "") .. definition.name:gsub("^_", "")
  binding.call, binding.callExpression = (cpp.name or ""):match('^"(.*)"$') or binding.call, cpp.name
  binding.headers = headersIn(cpp.include, headersIn(cpp.calls, { owner and owner.header or nil }))
  binding.isCached = cpp.cached

  for _, declared in ipairs(definition.params) do
    local param = { name = declared.name, shape = shapes.of(known, declared, cpp) }
    param.size = (" " .. (cpp.size or "")):match(" " .. param.name .. " = ([^;]*)")
    assert(param.size or shapes.required(param.shape).kind ~= "bytes", param.name .. " needs `@cpp size`")
    param.cpp = cpp["="] and natural(param)
    table.insert(binding.names, param.name)
    table.insert(binding.params, not shapes.words(cpp.skip)[param.name] and param or nil)
  end
  if cpp["="] then
    binding.target, binding.isExpression = cpp["="], true
  else
    findSignature(binding, definition, owner, signaturesOf)
  end

  local paths = (cpp.results or ""):gmatch("%S+")
  for i, declared in ipairs(binding.chains and {} or definition.results) do
    local path = paths() or #definition.results > 1 and assert(declared.name, "several results need names")
    binding.results[i] = { shape = shapes.of(known, declared, cpp), path = path and path:gsub("^%a", ".%0") or "" }
  end
  return binding
end

---What the objects of a class need besides their methods: a way to free them, and to read their fields and size.
local function bindClass(known, class)
  local cpp, fields, handle = {}, {}, shapes.class(known, class)
  local function inherit(from)
    if from and from.cpp.class then
      inherit(known[from.parent])
      for word, text in pairs(from.cpp) do
        cpp[word] = (word == "fields" or word == "include") and (cpp[word] or "") .. " " .. text or text
      end
      for _, field in ipairs(from.fields) do
        table.insert(fields, field)
      end
    end
  end
  inherit(class)
  local function method(name, target)
    local binding = start(class.home.file, class.home.line, class.name:match("%w+$") .. "__" .. name)
    binding.self, binding.call, binding.target, binding.isExpression = handle, handle.prefix, target, true
    binding.headers = headersIn(cpp.include, { handle.header })
    return binding
  end
  local made = { handle = handle, home = class.home, free = method("free") }
  if cpp.fields or cpp.bytes then
    local paths = shapes.words(cpp.fields)
    made.refresh = method("refresh", "self")
    for _, field in ipairs(fields) do
      local path = paths[field.name]
      paths[field.name] = nil
      table.insert(made.refresh.results, path and {
        name = field.name,
        shape = shapes.of(known, field, cpp),
        path = "." .. (path == true and field.name .. "()" or path),
      })
    end
    assert(not next(paths), ("`@cpp fields` names %s, which has no @field"):format(next(paths) or ""))
    table.insert(made.refresh.results, cpp.bytes and { shape = { kind = "number" }, expression = cpp.bytes })
  end
  if cpp.live then
    made.isLive = method("isLive", cpp.live)
    made.isLive.results[1] = { shape = { kind = "boolean" }, path = "" }
  end
  if cpp.identity then
    made.identify = method("identify", ("reinterpret_cast<std::uintptr_t>(%s)"):format(cpp.identity))
    made.identify.results[1] = { shape = { kind = "number" }, path = "" }
  end
  return made
end

---Runs `work`, and puts the declaration's place in front of its error.
function bindings.at(file, line, name, work, ...)
  local passed, result = pcall(work, ...)
  if not passed then
    error(("lua/%s:%d: %s: %s"):format(file, line, name, result:gsub("^.-%.lua:%d+: ", "")), 0)
  end
  return result
end

---A function is bound if it calls `native.forward`, or if it is empty and it or its class has a `@cpp` tag.
---@param known table<string, reference.Type>
---@param module { file: string, lines: string[], definitions: reference.Function[] }
---@param signaturesOf fun(header: string): table<string, generator.Signature[]>
---@return generator.Binding[] functions, table[] classes
function bindings.find(known, module, signaturesOf)
  local functions, classes, lines = {}, {}, module.lines
  for _, definition in ipairs(module.definitions) do
    local isStub, last, forwards = lines[definition.line]:find("%) end$"), definition.line, false
    while not isStub and lines[last] and not lines[last]:find("^end") do
      forwards, last = forwards or lines[last]:find("native.forward(", 1, true), last + 1
    end
    local isEmpty = isStub or last == definition.line + 1
    if forwards or next(definition.cpp) or isEmpty and definition.owner and next(definition.owner.cpp) then
      table.insert(functions, bindings.at(module.file, definition.line, definition.name, function()
        assert(isStub or forwards, "it would not reach C++; put `end` on its first line, or call `native.forward`")
        local declared = {}
        for i, param in ipairs(definition.params) do
          declared[i] = param.name
        end
        local listed = lines[definition.line]:match("%((.-)%)")
        assert(listed == table.concat(declared, ", "), "it needs a @param for each parameter, in order")
        local binding = bindFunction(known, definition, signaturesOf)
        binding.isStub, binding.last, binding.definition = isStub, last, definition
        return binding
      end))
    end
  end
  for name, class in pairs(known) do
    if class.home and class.home.file == module.file then
      table.insert(classes, bindings.at(module.file, class.home.line, name, function()
        checkTags(class.cpp, tags.ofType)
        return class.cpp.class and bindClass(known, class) or nil
      end))
    end
  end
  table.sort(classes, function(a, b) return a.home.line < b.home.line end)
  return functions, classes
end

-- How many cells `values.out` has.
local outCells = 32

---How a binding's C function is called.
---@param binding generator.Binding
---@return string prototype, boolean hasMessage, boolean growing whether its results may not fit in `values.out`
function bindings.prototype(binding)
  local list, hasMessage, cells = { binding.self and "void* self_" or nil }, false, 0
  for _, param in ipairs(binding.params) do
    local shape = shapes.required(param.shape)
    local plain, name = shapes.plain[shape.kind == "enum" and "integer" or shape.kind], param.name .. "_"
    param.isDirect = plain or shape.kind == "handle" or shape.kind == "bytes"
    hasMessage = hasMessage or not param.isDirect
    if param.isDirect then
      table.insert(list, shape ~= param.shape and "bool " .. name .. "given" or nil)
      table.insert(list, (plain and plain.c or "const void*") .. " " .. name)
      table.insert(list, (shape.kind == "name" or shape.kind == "bytes") and "double " .. name .. "size" or nil)
    end
  end
  for _, result in ipairs(binding.results) do
    cells = cells + shapes.cells(result.shape, #binding.results > 1)
  end
  table.insert(list, hasMessage and "const double* message_" or nil)
  table.insert(list, #binding.results > 0 and "double* out_" or nil)
  return ("int %s(%s)"):format(binding.symbol, table.concat(list, ", ")), hasMessage, cells >= outCells
end

return bindings
