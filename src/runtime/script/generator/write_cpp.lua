-- Writes the C functions of bindings. Each statement is marked with the line of its Lua declaration, so the compiler
-- reports a mismatch there. The codecs that it names are in src/runtime/script/wire.hpp.

local bindings = require("bindings")
local shapes = require("shapes")

local Unit = {}
Unit.__index = Unit

local function place(file, line)
  return file and ('#line %d "lua/%s"\n'):format(line, file) or ""
end

local function pascalCase(word)
  return (("-" .. word):gsub("[%W_]+(.)", string.upper))
end

function Unit:include(header)
  if header and not self.seen[header] then
    self.seen[header] = true
    table.insert(self.includes, ("#include <%s>\n"):format(header))
  end
end

---Declares a codec, once for each body.
function Unit:declare(label, body)
  if not self.seen[body] then
    self.seen[body] = ("%s_%s_%d"):format(self.name, label, #self.codecs)
    table.insert(self.codecs, ("struct %s {\n%s};\n"):format(self.seen[body], body))
  end
  return self.seen[body]
end

function Unit:struct(shape)
  local reads, writes = {}, {}
  for id, field in ipairs(shape.fields) do
    if field.shape then
      local at = place(field.file, field.line)
      table.insert(reads, ("%s        if (field == %d) wire::read<%s>(in, to.%s);\n")
        :format(at, id, self:codec(shapes.required(field.shape)), field.name))
      table.insert(writes, ("%s        wire::write<%s>(out, from.%s);\n")
        :format(at, self:codec(field.shape), field.name))
    end
  end
  return self:declare((shape.name or "Record"):match("%w+$"), ([[
    static void read(auto& in, auto& to) {
      while (const int field = static_cast<int>(in.number())) {
%s      }
    }
    static void write(auto& out, const auto& from) {
%s    }
]]):format(table.concat(reads), table.concat(writes)))
end

---The codec's name inside the namespace `wire`.
function Unit:codec(shape)
  local kind, parts = shape.kind, {}
  self:include(shape.header)
  for i, part in ipairs(kind == "name" and {} or shape) do
    parts[i] = kind == "enum" and "E::" .. pascalCase(part) or self:codec(part)
  end
  if kind == "enum" then
    local values = "    template <class E>\n    static constexpr E values[] = {%s};\n"
    return ("Enum<%s>"):format(self:declare("Enum", values:format(table.concat(parts, ", "))))
  elseif kind == "struct" then
    return self:struct(shape)
  elseif shape.item then
    return ("%s<%s%s>"):format(pascalCase(kind), shape.count and shape.count .. ", " or "", self:codec(shape.item))
  end
  return kind == "handle" and ("Handle<%s, %s>"):format(shape.cpp, shape.root)
    or kind == "union" and ("OneOf<%s>"):format(table.concat(parts, ", "))
    or kind == "bytes" and "Text"
    or kind == "false" and "False"
    or (shapes.plain[kind] or shape).codec
end

---Likewise, for use anywhere.
function Unit:alias(shape)
  local codec = self:codec(shape)
  if not self.seen[codec] then
    self.seen[codec] = ("%s_%d"):format(self.name, #self.codecs)
    table.insert(self.codecs, ("using %s = %s;\n"):format(self.seen[codec], codec))
  end
  return "wire::" .. self.seen[codec]
end

function Unit:argument(param)
  local shape, name, cpp = shapes.required(param.shape), param.name, param.cpp
  local codec, isOptional = self:alias(shape), shape ~= param.shape
  if shape.kind == "handle" and not isOptional then
    return ("auto& %s = %s::at(%s_);"):format(name, codec, name), name
  end
  local source = not param.isDirect and "in_"
    or (shape.kind == "name" or shape.kind == "bytes") and ("wire::Bytes{%s_, %s_size}"):format(name, name)
    or ("wire::Argument{%s_}"):format(name)
  local stored = ("wire::%s<%s>"):format(param.isDirect and "Plain" or "Owning", cpp.type)
  local value = ("wire::take<%s, %s>(%s)"):format(codec, stored, source)
  if isOptional then
    -- A default may do something, as `freshSeed()` does, so it is worked out only if it is needed.
    value = ("%s ? %s : []() -> %s { return %s; }()")
      :format(param.isDirect and name .. "_given" or "in_.number()", value, stored, cpp.default or "{}")
  end
  return ("[[maybe_unused]] auto %s = %s;"):format(name, value), ("std::move(%s)"):format(name)
end

---@param binding generator.Binding
function Unit:add(binding)
  local prototype, hasMessage, growing = bindings.prototype(binding)
  local body, arguments = {}, { binding.passesSelf and "self" or nil }
  local function line(text, ...)
    table.insert(body, place(binding.file, binding.line) .. "    " .. text:format(...) .. "\n")
  end
  for _, header in ipairs(binding.headers) do
    self:include(header)
  end
  if binding.self then
    line("[[maybe_unused]] auto& self = %s::at(self_);", self:alias(binding.self))
  end
  if hasMessage then
    line("wire::Reader in_{message_};")
  end
  for _, param in ipairs(binding.params) do
    local statement, argument = self:argument(param)
    line("%s", statement)
    table.insert(arguments, argument)
  end
  local call = binding.isExpression and binding.target
    or ("%s(%s)"):format(binding.target, table.concat(arguments, ", "))
  local first = binding.results[1]
  if not first then
    line("%s;", call)
  elseif first.shape.kind == "handle" and first.path == "" then
    line("*out_ = %s::address(new %s(%s));", self:alias(first.shape), first.shape.cpp, call)
  else
    line("[[maybe_unused]] const auto& result_ = %s; wire::%s writer_{out_};", call, growing and "Growing" or "Fixed")
    for _, result in ipairs(binding.results) do
      local codec = self:alias(result.shape)
      if result.shape.kind == "optional" and result.path ~= "" then
        line("wire::writePart<%s>(writer_, result_, [](const auto& whole) { return whole%s; });", codec, result.path)
      else
        line("wire::write<%s>(writer_, %s);", codec, result.expression or "result_" .. result.path)
      end
    end
    line("writer_.finish();")
  end
  table.insert(self.functions, ('namespace %s {\n%sextern "C" %s { return corsac::script::guarded([&] {\n%s}); }\n}\n')
    :format(binding.scope or "corsac", place(binding.file, binding.line), prototype, table.concat(body)))
end

---@param name string of the subject, which keeps its codecs apart from those of others
---@param modules { functions: generator.Binding[], classes: table[] }[]
---@return string
return function(name, modules)
  local unit = setmetatable({ name = name, seen = {}, includes = {}, codecs = {}, functions = {} }, Unit)
  for _, module in ipairs(modules) do
    for _, class in ipairs(module.classes) do
      local free = 'extern "C" void %s(void* self) { delete &corsac::%s::at(self); }\n'
      table.insert(unit.functions, free:format(class.free.symbol, unit:alias(class.handle)))
    end
    for _, binding in ipairs(module.functions) do
      unit:add(binding)
    end
  end
  local text = "// The build writes this file from the declarations in lua/. See docs/bindings.md.\n"
  return #unit.functions == 0 and text
    or ('%s\n#include "script/wire.hpp"\n%s\nnamespace corsac::wire {\n%s}\n\n%s')
      :format(text, table.concat(unit.includes), table.concat(unit.codecs), table.concat(unit.functions))
end
