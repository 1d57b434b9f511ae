-- Turns the Lua sources into the modules that the program carries, and the C++ of their bindings.

local annotations = require("annotations")
local bindings = require("bindings")
local headers = require("headers")
local writeCpp = require("write_cpp")
local writeLua = require("write_lua")

---@param files { file: string, source: string }[] paths from lua/, in a fixed order
---@param readHeader fun(name: string): string
---@return table<string, string> lua by path, table<string, string> cpp by subject: a file or folder of an API
return function(files, readHeader)
  local known, modules, signatures = {}, {}, {}
  local function signaturesOf(header)
    signatures[header] = signatures[header] or headers.signatures(readHeader(header))
    return signatures[header]
  end

  for i, given in ipairs(files) do
    modules[i] = { file = given.file, lines = {}, definitions = annotations.readFile(known, given.file, given.source) }
    for line in given.source:gmatch("([^\n]*)\n") do
      table.insert(modules[i].lines, line)
    end
  end

  local lua, cpp = {}, {}
  for _, module in ipairs(modules) do
    module.functions, module.classes = bindings.find(known, module, signaturesOf)
    for _, class in ipairs(module.classes) do
      table.insert(module.functions, class.refresh)
      table.insert(module.functions, class.identify)
      table.insert(module.functions, class.isLive)
    end
    lua[module.file] = writeLua(module)
    local api, subject = module.file:match("^(%a+)/([%w_]+)")
    if api == "corsac" or api == "love" then
      subject = api == "love" and "love_" .. subject or subject
      cpp[subject] = cpp[subject] or {}
      table.insert(cpp[subject], module)
    end
  end
  for subject, ofSubject in pairs(cpp) do
    cpp[subject] = writeCpp(subject, ofSubject)
  end
  return lua, cpp
end
