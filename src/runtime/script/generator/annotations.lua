-- Reads the LuaCATS annotations of the Lua API, for the bindings, the reference and the random test. A class's members
-- whose names start with "_", and private ones, are left out.

local annotations = {}

---@class reference.Value a field, a parameter or a result
---@field name? string
---@field type string
---@field optional? boolean
---@field text string
---@field line? integer of a field

---@class reference.Function
---@field name string
---@field isMethod boolean
---@field text string
---@field params reference.Value[]
---@field overload? reference.Value[] the parameters of its `@overload`, without `self`
---@field results reference.Value[]
---@field file string
---@field line integer
---@field owner? reference.Type
---@field cpp table<string, string> the text of each `@cpp` tag, by its first word

---@class reference.Type a class or an alias
---@field name string
---@field text string
---@field file string
---@field parent? string
---@field alias? string
---@field fields reference.Value[]
---@field functions reference.Function[]
---@field operators string[]
---@field cpp table<string, string>
---@field home? { file: string, line: integer, variable?: string } where its `@cpp` tags are, and its local

---Splits off the type that starts `text`. It ends at a comma or space outside brackets, unless ":" or "|" joins it on.
---@param text string
---@return string type, string rest
local function splitType(text)
  local at = 1
  while at <= #text and not text:find("^[ ,]", at) do
    local last
    for _, unit in ipairs({ "^%b()", "^%b{}", "^%b<>", '^%b""', "^[:|] *", "^." }) do
      last = last or select(2, text:find(unit, at))
    end
    at = last + 1
  end
  return text:sub(1, at - 1), (text:sub(at):gsub("^ +#? *", ""))
end

---Reads "name? type text".
---@param text string
---@return reference.Value
local function named(text)
  local name, optional, rest = text:match("^([^%s?]+)(%??) +(.*)$")
  local kind, description = splitType(assert(rest, "a name and a type are expected: " .. text))
  return { name = name, optional = optional == "?", type = kind, text = description }
end

---Reads "type name, type name text", or "type # text".
---@param text string
---@param results reference.Value[]
local function addResults(text, results)
  local kind, rest = splitType(text)
  local name = not text:find("^ +#", #kind + 1) and rest:match("^[%w_]+") or nil
  rest = rest:sub(#(name or "") + 1)
  local more = rest:match("^, *(.*)$")
  table.insert(results, { name = name, type = kind, text = more and "" or rest:gsub("^ +#? *", "") })
  if more then
    addResults(more, results)
  end
end

---Reads "name: type, name?: type".
---@param text string
---@param params reference.Value[]
---@return reference.Value[] params
local function addParams(text, params)
  while text ~= "" do
    local param = named((text:gsub(":", "", 1)))
    text, param.text = param.text:gsub("^, *", ""), ""
    table.insert(params, param)
  end
  return params
end

local function isPublic(name)
  return not name:find("^_")
end

---The comment above a definition, as its prose and its tags. A line of prose after a tag continues that tag.
---@param lines string[]
---@param first integer the number of the first line
---@return string text, { name: string, text: string, line: integer }[] tags
local function readBlock(lines, first)
  local prose, tags = {}, {}
  for i, line in ipairs(lines) do
    local name, text = line:match("^@(%a+) *(.*)$")
    if name then
      table.insert(tags, { name = name, text = text, line = first + i - 1 })
    elseif #tags > 0 then
      tags[#tags].text = tags[#tags].text .. (line:find("^|") and "" or " ") .. line
    else
      table.insert(prose, line)
    end
  end
  return table.concat(prose, "\n"), tags
end

---Adds a file's declarations to `types`.
---@param types table<string, reference.Type>
---@param file string
---@param source string
---@return reference.Function[] definitions every function at the file's top level, local and private ones too
function annotations.readFile(types, file, source)
  local definitions = {}
  ---@type table<string, reference.Type> by the local that holds it
  local bound = {}
  ---@type table<string, string> what each local function returns, for `class.name = thatFunction(...)`
  local madeBy = {}

  local function declare(name, text)
    types[name] = types[name]
      or { name = name, text = "", file = file, fields = {}, functions = {}, operators = {}, cpp = {} }
    if text ~= "" then
      types[name].text, types[name].file = text, file
    end
    return types[name]
  end

  local function define(lines, code, line)
    local text, tags = readBlock(lines, line - #lines)
    local class, hidden, valueType, overload
    local params, results, cpp = {}, {}, {}
    for _, tag in ipairs(tags) do
      if tag.name == "class" then
        class = declare(tag.text:match("^[%w_.]+"), text)
        class.parent = tag.text:match(": *([%w_.]+)") or class.parent
      elseif tag.name == "alias" then
        local alias = named(tag.text)
        declare(alias.name, text ~= "" and text or alias.text).alias = alias.type
      elseif tag.name == "field" and not (tag.text:find("^private ") or tag.text:find("^package ")) then
        local field = named(tag.text)
        field.line = tag.line
        table.insert(isPublic(field.name) and class.fields or {}, field)
      elseif tag.name == "operator" then
        table.insert(class.operators, tag.text)
      elseif tag.name == "param" then
        table.insert(params, named(tag.text))
      elseif tag.name == "overload" then
        overload = addParams((tag.text:match("%b()"):sub(2, -2):gsub("^self, ", "")), {})
      elseif tag.name == "return" then
        addResults(tag.text, results)
      elseif tag.name == "type" then
        valueType = splitType(tag.text)
      elseif tag.name == "cpp" then
        local word, rest = tag.text:match("^(%S*) *(.*)$")
        cpp[word] = cpp[word] and cpp[word] .. " " .. rest or rest
      end
      hidden = hidden or tag.name == "private" or tag.name == "package"
    end
    if class and code:find("^local ") then
      bound[code:match("^local ([%w_]+)")] = class
    end
    if class and next(cpp) then
      class.cpp, class.home = cpp, { file = file, line = line, variable = code:match("^local ([%w_]+)") }
    end

    if code:find("^local function") and results[1] then
      madeBy[code:match("^local function ([%w_]+)")] = results[1].type
    end

    local owner, separator, name, arguments = code:match("^function ([%w_]+)([.:])([%w_.]+)%((.-)%)")
    local definition = {
      name = name or code:match("^local function ([%w_]+)"),
      isMethod = separator == ":",
      text = text,
      params = params,
      overload = overload,
      results = results,
      file = file,
      line = line,
      owner = bound[owner],
      cpp = cpp,
    }
    table.insert(definitions, definition.name and definition)
    if not owner then
      owner, name = code:match("^([%w_]+)%.([%w_]+) =")
      valueType = valueType or madeBy[code:match("= ([%w_]+)%(")]
    end
    if not bound[owner] or hidden or not isPublic(name) then
      return
    elseif not arguments and not (valueType or ""):find("^fun%(") then
      table.insert(valueType and bound[owner].fields or {}, { name = name, type = valueType, text = text })
      return
    elseif not arguments then
      local list, returned = valueType:match("^fun(%b()):? *(.*)$")
      addParams(list:sub(2, -2), params)
      if returned ~= "" then
        addResults(returned, results)
      end
    elseif select(2, arguments:gsub("[^,]+", "")) ~= #params then
      error(("%s: %s%s%s needs a @param for each parameter"):format(file, owner, separator, name), 0)
    end
    if params[1] and params[1].name == "self" then
      definition.isMethod = true
      table.remove(params, 1)
    end
    definition.name = name
    table.insert(bound[owner].functions, definition)
  end

  local lines, count = {}, 0
  for line in source:gmatch("([^\n]*)\n") do
    count = count + 1
    if line:find("^%-%-%-") then
      table.insert(lines, line:sub(4))
    else
      define(lines, line, count)
      lines = {}
    end
  end
  return definitions
end

---@param folder string the folder of the module `corsac`
---@return table<string, reference.Type>
function annotations.read(folder)
  local types = {}
  local find = assert(io.popen(("cd '%s' && find . -name '*.lua' | LC_ALL=C sort"):format(folder)))
  for path in find:lines() do
    local file = assert(io.open(folder .. "/" .. path))
    annotations.readFile(types, path:sub(3), file:read("*a"))
    file:close()
  end
  find:close()
  return types
end

return annotations
