-- Writes the Lua wrappers of a module's bindings. They follow the module's own text, which keeps its line numbers.

local bindings = require("bindings")
local overloads = require("overloads")
local quick = require("write_quick")
local shapes = require("shapes")

local Writer = {}
Writer.__index = Writer

local function quoted(names)
  return '{ "' .. table.concat(names, '", "') .. '" }'
end

local function isGiven(shape, value)
  local own = shapes.required(shape)
  return (own.isLenient and own.kind ~= "boolean" and "not not %s" or 'type(%s) ~= "nil"'):format(value)
end

---Keeps a value that is made once, when the module loads, and gives the code that reads it.
function Writer:constant(code)
  if not self.seen[code] then
    table.insert(self.constants, ("k[%d] = %s\n"):format(#self.constants + 1, code))
    self.seen[code] = ("k[%d]"):format(#self.constants)
  end
  return self.seen[code]
end

---The code that checks a plain value, and gives what C takes.
function Writer:checked(shape, value, name, mayBeAbsent)
  if shape.kind == "handle" then
    return ("check.object(%s, %q, call, %s)"):format(value, shape.key, name)
  elseif shape.isLenient and shape.kind == "boolean" then
    return ("not not %s"):format(value)
  end
  local isEnum = shape.kind == "enum"
  local checker = isEnum and self:constant(("check.choice(%s)"):format(quoted(shape)))
    or shape.isBinary and "check.string" or shapes.plain[shape.kind].checker or "check." .. shape.kind
  local absent = mayBeAbsent and ", " .. (isEnum and ("%q"):format(shape[1]) or shapes.plain[shape.kind].absent)
  return ("%s(%s, call, %s%s)"):format(checker, value, name, absent or "")
end

function Writer:struct(shape)
  local names, lines = {}, {}
  for id, field in ipairs(shape.fields) do
    names[id] = field.name
    if field.shape then
      local put = ("m:field(%d, %q) %s"):format(id, field.name, self:put(shapes.required(field.shape), "v"))
      local mayBeNil = field.shape.kind == "optional" or shape.isPartial
      put = mayBeNil and ("if %s then %s end"):format(isGiven(field.shape, "v"), put) or put
      table.insert(lines, ("  v = t[%q] %s\n"):format(field.name, put))
    end
  end
  local known = self:constant(("check.%s(%s)"):format(shape.open and "openOptions" or "options", quoted(names)))
  return self:constant(("function(m, t, call)\n  local v\n  m:beginFields(t, %s)\n%s  m:endFields()\nend")
    :format(known, table.concat(lines)))
end

local luaTypes = { number = "number", integer = "number", floor = "number", boolean = "boolean", name = "string" }
local wanted = { struct = "a table of options", ["false"] = "false", enum = "a name", handle = "an object" }

---The code that tells whether a value has the outward form of a shape.
local function fits(shape, value)
  local kind, tests = shape.kind, {}
  for i, choice in ipairs(kind == "union" and shape or {}) do
    tests[i] = fits(choice, value)
  end
  local test = kind == "false" and "@ == false"
    or kind == "union" and table.concat(tests, " or ")
    or kind == "handle" and 'type(@) == "table" and @.' .. shape.key
    or kind == "tuple" and 'type(@) == "table" and #@ == ' .. shape.count
    or kind == "list" and 'type(@) == "table" and not @._kind and (#@ > 0 or next(@) == nil)'
    or ("type(@) == %q"):format(luaTypes[kind] or kind == "enum" and "string" or "table")
  return (test:gsub("@", value))
end

Writer.quoted, Writer.isGiven, Writer.fits = quoted, isGiven, fits

---The last choice takes every table or FFI value that no other claims, and so words the error for a faulty one. With
---only `false` beside it, or with a check of its own in `values`, it takes everything else.
function Writer:union(shape, value)
  local branches, described, real = {}, {}, {}
  for i, choice in ipairs(shape) do
    local put = ("m:number(%d) %s"):format(i - 1, self:put(choice, value))
    local isOpen = i == #shape and not (shapes.plain[choice.kind] or choice.kind == "false" or choice.kind == "enum")
    local test = isOpen and ('type(@) == "table" or type(@) == "cdata"'):gsub("@", value) or fits(choice, value)
    branches[i] = ("if %s then %s else"):format(test, put)
    described[i] = (shapes.plain[choice.kind] or {}).wanted or wanted[choice.kind] or "a list"
    table.insert(real, choice.kind ~= "false" and put or nil)
  end
  local either = table.concat(described, ", ", 1, #shape - 1) .. " or " .. described[#shape]
  local otherwise = (#real == 1 or shape[#shape].kind == "special") and real[#real]
    or ("check.wrong(%s, m.place, m, %q)"):format(value, either)
  return ("%s %s end"):format(table.concat(branches), otherwise)
end

---The statements that check a value and add it to the message `m`.
function Writer:put(shape, value, isKnownToFit)
  local kind = shape.kind
  if shape.wanted and not isKnownToFit then
    return ("if not (%s) then check.wrong(%s, m.place, m, %q) end %s")
      :format(fits(shape, value), value, shape.wanted, self:put(shape, value, true))
  elseif kind == "special" then
    return ("values.put.%s(m, %s, m.place)"):format(shape.put, value)
  elseif kind == "struct" then
    return ("%s(m, %s, call)"):format(self:struct(shape), value)
  elseif kind == "union" then
    return self:union(shape, value)
  elseif kind == "false" then
    return ""
  elseif kind == "optional" or kind == "bytes" then
    error("bytes, and items that may be nil, cannot be inside a table", 0)
  elseif shape.item then
    local noun = shape.item.noun and ("%q"):format(shape.item.noun) or "nil"
    local loop = kind == "map" and "for key, item in m:beginMap(list, %s) do m:key(key) %s end m:endFields()"
      or ("for i = 1, m:beginList(list, %%s, %s, %s) do local item = m:item(list, i) %%s end m:endList()")
        :format(shape.count, shape.isLenient)
    return ("do local list = %s " .. loop .. " end"):format(value, noun, self:put(shape.item, "item"))
  end
  local method = ({ handle = "pointer", name = "text", boolean = "boolean" })[kind] or "number"
  return ("m:%s(%s)"):format(method, self:checked(shape, value, "m"):gsub(", call, ", ", m.place, "))
end

---The statements that build a result from `cells`, starting at `at`, and assign it to `target`.
function Writer:get(shape, target, depth)
  local kind, inner = shape.kind, "t" .. depth
  local function take(code, count)
    return ("%s, at = %s, at + %d"):format(target, code, count or 1)
  end
  if kind == "optional" then
    return ("at = at + 1 if cells[at - 1] ~= 0 then %s end"):format(self:get(shape.item, target, depth))
  elseif kind == "union" then
    return self:get(shape[#shape], target, depth)
  elseif kind == "special" then
    return take(("values.get.%s(cells, at)"):format(assert(shape.get, "that type cannot be a result")), shape.cells)
  elseif kind == "name" or kind == "bytes" then
    self.needsText = true
    return take("values.get.text(cells, at, text)", 2)
  elseif kind == "handle" then
    local module = shape.file:gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")
    return take(("objects.adopt(%q, %q, cells[at])"):format(shape.name, module))
  elseif kind == "enum" then
    return take(self:constant(quoted(shape)) .. "[cells[at] + 1]")
  elseif not (shape.fields or shape.item) then
    return take(kind == "boolean" and "cells[at] ~= 0" or "cells[at]")
  end
  local parts, index = {}, "i" .. depth
  for _, field in ipairs(shape.fields or {}) do
    table.insert(parts, field.shape and self:get(field.shape, ("%s[%q]"):format(inner, field.name), depth + 1))
  end
  if shape.item then
    local key = kind == "map" and ("local %s %s "):format(index, self:get({ kind = "name" }, index, depth)) or ""
    parts[1] = ("%s for %s = 1, %s do %s%s end"):format(shape.count and "" or "at = at + 1", index,
      shape.count or "cells[at - 1]", key, self:get(shape.item, ("%s[%s]"):format(inner, index), depth + 1))
  end
  return ("do local %s = {}\n    %s\n    %s = %s end"):format(inner, table.concat(parts, "\n    "), target, inner)
end

---A parameter that is an argument of the C function: the statement that checks it, and the arguments.
function Writer:direct(param, inLua)
  local shape, value, name = shapes.required(param.shape), param.name .. "_", ("%q"):format(param.name)
  local isOptional, size = shape ~= param.shape, shape.kind == "name" and "#" .. value
  local checked = shape.kind ~= "bytes" and self:checked(shape, value, name, isOptional)
  local before = isOptional and ("local %sgiven = %s "):format(value, isGiven(shape, value)) or ""
  if shape.kind == "bytes" then
    size, before = value .. "size", ("%slocal %ssize = %s "):format(before, value, inLua(param.size))
    local checker = self:constant('require("corsac.internal.memory").bytes')
    checked = ("%s(%s, %s, call, %s)"):format(checker, value, size, name)
  end
  if isOptional and (shape.kind == "handle" or shape.kind == "bytes") then
    checked = ("%sgiven and %s or nil"):format(value, checked)
  end
  local arguments = (isOptional and value .. "given, " or "") .. value .. (size and ", " .. size or "")
  return ("%s%s = %s"):format(before, value, checked), arguments
end

---@param binding generator.Binding
function Writer:add(binding)
  local prototype, hasMessage, growing = bindings.prototype(binding)
  local lines, names, arguments, renamed = {}, { binding.self and "self" or nil }, {}, {}
  local function line(text, ...)
    table.insert(lines, "  " .. text:format(...) .. "\n")
  end
  local tables = 0
  for _, param in ipairs(binding.params) do
    tables = tables + (param.shape.fields and 1 or 0)
  end
  -- The wrapper's own names must not be hidden by a parameter called `type` or `text`.
  for _, name in ipairs(binding.names) do
    renamed[name] = name .. "_"
    table.insert(names, renamed[name])
  end
  local function inLua(code)
    return (code:gsub("%f[%w_.\"][%a_][%w_]*", renamed))
  end

  if binding.self then
    arguments[1] = "pointer"
    line('local pointer = check.object(self, %q, %q, "self")', binding.self.key, binding.call)
  end
  line("local call = %s", binding.callExpression and inLua(binding.callExpression) or ("%q"):format(binding.call))
  if binding.isStub and binding.definition.overload then
    line("%s", overloads.prologue(binding.definition, binding.call, "_"))
  end
  local attempt, pointedInto
  if hasMessage then
    attempt, pointedInto = quick.attempt(self, binding.params)
    line("local m = Message.begin(call)")
    line("local isFilled = %s", attempt or "false")
  end
  for _, param in ipairs(binding.params) do
    if param.isDirect then
      local statement, passed = self:direct(param, inLua)
      line("%s", statement)
      table.insert(arguments, passed)
    else
      local value = renamed[param.name]
      local given = isGiven(param.shape, value)
      local put = ("m[1], m.kinds[1] = %q, %s %s"):format(param.name, tables > 1,
        self:put(shapes.required(param.shape), value))
      put = param.shape.kind == "optional" and ("if m:given(%s) then %s end"):format(given, put) or put
      line("if not isFilled then %s end", put)
    end
  end
  if binding.isCached then
    line("local cache = objects.cache(self, %q)", "_" .. binding.id)
    line("if cache[%s] and cache[%s]:_isLive() then return cache[%s] end", names[2], names[2], names[2])
  end
  table.insert(arguments, hasMessage and "m.cells" or nil)
  table.insert(arguments, binding.results[1] and "out" or nil)
  -- Passing on what the message points into keeps it from the collector until the call is over.
  line("%s(C.%s(%s)%s)", hasMessage and "m:finish" or "ok", binding.symbol, table.concat(arguments, ", "),
    pointedInto and ", " .. pointedInto or "")

  local results, statements = {}, {}
  self.needsText = false
  for i, result in ipairs(binding.results) do
    results[i] = "r" .. i
    statements[i] = self:get(result.shape, results[i], 1)
  end
  if #results > 0 then
    line("local cells, text = %s", growing and "values.grown()" or self.needsText and "out, native.result()" or "out")
    line("local at, %s = 0", table.concat(results, ", "))
    line("%s", table.concat(statements, "\n  "))
  end
  for i, result in ipairs(binding.results) do
    if result.name or result.expression then
      line(result.name and "self." .. result.name .. " = r%d" or "objects.charge(self, r%d)", i)
    end
  end
  if binding.isCached then
    line("cache[%s] = r1", names[2])
  end
  line("return %s", binding.chains and "self" or table.concat(results, ", "))
  table.insert(self.prototypes, prototype .. ";\n")
  local text = "function bound.%s(%s)\n%send\n"
  table.insert(self.functions, text:format(binding.id, table.concat(names, ", "), table.concat(lines)))
end

---The statement that tells `objects` of a class, to follow the line that makes its table.
function Writer:class(class)
  local keys, handle = {}, class.handle
  while handle do
    keys[#keys + 1], handle = handle.key, handle.base
  end
  table.insert(self.prototypes, ("void %s(void* self);\n"):format(class.free.symbol))
  local function wrapper(binding)
    return binding and "bound." .. binding.id or "nil"
  end
  table.insert(self.functions, ([[
function bound.%s(class)
  class._refresh, class._isLive = %s, %s
  objects.define(%q, class, %s, C.%s, %s)
end
]]):format(class.free.id, wrapper(class.refresh), wrapper(class.isLive), class.handle.name, quoted(keys),
    class.free.symbol, wrapper(class.identify)))
  return ("bound.%s(%s)"):format(class.free.id, class.home.variable)
end

local frame = [[
local bound = {} local function module(...) %s
end

-- The build writes the rest of this file from the declarations above. See docs/bindings.md.
local check, native = require("corsac.internal.check"), require("corsac.internal.native")
local Message, values = require("corsac.internal.wire.message"), require("corsac.internal.wire.values")
local objects, quick = require("corsac.internal.wire.objects"), require("corsac.internal.wire.quick")
local ffi, getmetatable = require("ffi"), getmetatable
local C, ok, out, type, k = ffi.C, native.check, values.out, type, {}
ffi.cdef([=[
%s]=])
%s
%s
return module(...)
]]

---@param module { lines: string[], definitions: table[], functions: generator.Binding[], classes: table[] }
---@return string source
return function(module)
  local writer = setmetatable({ seen = {}, constants = {}, prototypes = {}, functions = {} }, Writer)
  local lines = { unpack(module.lines) }
  for _, class in ipairs(module.classes) do
    lines[class.home.line] = lines[class.home.line]:gsub(" %-%-.*", "") .. " " .. writer:class(class)
  end
  for _, binding in ipairs(module.functions) do
    bindings.at(binding.file, binding.line, binding.call, writer.add, writer, binding)
    if binding.isStub then
      local isLocal, name = lines[binding.line]:match("^(%l* ?)function ([%w_.:]+)")
      lines[binding.line] = ("%s%s = bound.%s"):format(isLocal, name:gsub(":", "."), binding.id)
    end
    for i = binding.line, binding.last or 0 do
      lines[i] = lines[i]:gsub("native%.forward%(", "bound." .. binding.id .. "(")
    end
  end
  local locals = ""
  for _, definition in ipairs(module.definitions) do
    local line = lines[definition.line]
    locals = definition.overload and overloads.locals or locals
    if definition.overload and line:find("^function") then
      local call = line:match("^function ([%w_.:]+)"):gsub("^%u", string.lower)
      lines[definition.line] = line:match("^.-%)") .. " "
        .. bindings.at(definition.file, definition.line, call, overloads.prologue, definition, call, "")
    end
  end
  local concat = table.concat
  local source = concat(lines, "\n")
  return locals .. (#writer.functions == 0 and source
    or frame:format(source, concat(writer.prototypes), concat(writer.constants), concat(writer.functions)))
end
