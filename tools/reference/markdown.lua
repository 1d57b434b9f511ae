-- Writes the pages of the reference.

local layout = require("layout")
local pages = require("pages")

local markdown = {}

local notice = "<!-- ./dev docs writes this file from the annotations in lua/corsac/. -->"

local function anchor(name)
  return (name:lower():gsub("%.", ""))
end

local function cell(text)
  return (text:gsub("\n", " "):gsub("|", "\\|"))
end

---@class reference.Writer
---@field page table
---@field pageOf table<string, string>
---@field paths table<string, string>
---@field lines string[]
local Writer = {}
Writer.__index = Writer

function Writer:line(text, ...)
  table.insert(self.lines, text:format(...))
end

function Writer:paragraph(text, ...)
  if text:format(...) ~= "" then
    self:line("\n" .. text, ...)
  end
end

function Writer:link(name)
  local page = self.pageOf[name]
  local file = page == self.page.name and "" or page .. ".md"
  return ("[%s](%s#%s)"):format(name:gsub("^corsac%.", ""), file, anchor(name))
end

function Writer:type(text)
  local escaped = text:gsub("ffi%.cdata%*", "cdata"):gsub("[<%[]", "\\%0"):gsub(" *| *", " | ")
  return (escaped:gsub(layout.typeName, function(name)
    return self:link(name)
  end))
end

---One item for each value, or for a run of values of one type of which only the last is described.
---@param values reference.Value[]
---@param prefix string
function Writer:values(values, prefix)
  local names = {}
  for i, value in ipairs(values) do
    table.insert(names, value.name and "`" .. value.name .. "`")
    local following = values[i + 1]
    local alike = following and following.type == value.type and value.name and following.name
    if not (alike and value.text == "" and following.text == "") then
      local kind = #names > 0 and ("%s (%s)"):format(table.concat(names, ", "), self:type(value.type))
      self:line("- %s%s%s", prefix, kind or self:type(value.type), value.text ~= "" and ": " .. value.text or "")
      names = {}
    end
  end
end

---@param class reference.Type
---@param definition reference.Function
---@param level string
function Writer:definition(class, definition, level)
  local short = class.name:match("%w+$")
  local path = self.paths[class.name] or short
  local owner = definition.isMethod and short:gsub("^.", string.lower) .. ":" or path .. "."
  local names, params = {}, {}
  for _, param in ipairs(definition.params) do
    -- A parameter of the type nil is there only to catch a surplus argument.
    if param.type ~= "nil" then
      local name = param.name:gsub("^_", "")
      table.insert(names, name .. (param.optional and "?" or ""))
      table.insert(params, { name = name, type = param.type, text = param.text })
    end
  end
  self:paragraph("%s `%s%s(%s)`", level, owner, definition.name, table.concat(names, ", "))
  self:paragraph("%s", definition.text)
  if definition.overload then
    local others, kinds, declared = {}, {}, {}
    for _, param in ipairs(params) do
      declared[param.name] = true
    end
    for i, param in ipairs(definition.overload) do
      others[i] = param.name .. (param.optional and "?" or "")
      if not declared[param.name] then
        table.insert(kinds, ("`%s` (%s)"):format(param.name, self:type(param.type)))
      end
    end
    local signature = ("%s%s(%s)"):format(owner, definition.name, table.concat(others, ", "))
    self:paragraph("Also `%s`, with %s.", signature, table.concat(kinds, " and "))
  end
  if #params + #definition.results > 0 then
    self:line("")
    self:values(params, "")
    self:values(definition.results, "Returns ")
  end
end

---@param class reference.Type
function Writer:functions(class)
  local sections = class.name == self.page.classes[1] and self.page.sections or {}
  local done = {}
  local function write(title, file)
    for _, definition in ipairs(class.functions) do
      if not done[definition] and (not file or definition.file == file) then
        self:paragraph(title and "### %s" or "", title)
        self:definition(class, definition, #sections > 0 and "####" or "###")
        done[definition], title = true, nil
      end
    end
  end
  for _, section in ipairs(sections) do
    write(section[2], section[1])
  end
  write(#sections > 0 and "Others" or nil)
end

local operators = { add = "a + b", sub = "a - b", mul = "a * b", div = "a / b", unm = "-a" }

---@param class reference.Type
function Writer:class(class)
  self:paragraph("## %s", class.name)
  self:paragraph("%s", (class.text:gsub("^%l", string.upper):gsub("[^.]$", "%0.")))
  self:paragraph(class.alias and "Is %s." or "", class.alias and self:type(class.alias))
  self:paragraph(class.parent and "It has all that %s has." or "", class.parent and self:link(class.parent))
  if #class.fields > 0 then
    self:paragraph("| Field | Type | Meaning |\n|---|---|---|")
    for _, field in ipairs(class.fields) do
      local name = field.name .. (field.optional and "?" or "")
      self:line("| `%s` | %s | %s |", name, cell(self:type(field.type)), cell(field.text))
    end
  end
  if #class.operators > 0 then
    self:paragraph("| Operator | `b` | Result |\n|---|---|---|")
    for _, operator in ipairs(class.operators) do
      local name, operand, result = operator:match("^(%a+)%(?(.-)%)?: *(.*)$")
      self:line("| `%s` | %s | %s |", operators[name] or name, cell(self:type(operand)), self:type(result))
    end
  end
  self:functions(class)
end

local introduction = [[
# Lua API reference

Every public function, field and option, as an editor shows them. The [manual](../../README.md#manual) explains how they
work together. C++ has the same names, in the headers under [include/corsac](../../include/corsac).

`local corsac = require("corsac")` reaches every module. `draw`, `assets` and `input` are given to a game's
[callbacks](corsac.md#corsacapp). A name with `?` may be left out, a type with `?` may be nil, `T[]` is a list, and
`cdata` is a value of LuaJIT's FFI. Angles are in radians, times in seconds, and colours run from 0 to 1.

| Page | Modules and objects |
|---|---|]]

---@param types table<string, reference.Type>
---@param titleOf fun(guide: string): string
---@return table<string, string> texts by file name
function markdown.pages(types, titleOf)
  local shown, pageOf = layout.place(types)
  local paths = layout.paths(types)
  local function writer(page)
    return setmetatable({ page = page, pageOf = pageOf, paths = paths, lines = { notice } }, Writer)
  end
  local index, writers = writer({ name = "README" }), {}
  index:paragraph("%s", introduction)
  for _, page in ipairs(pages) do
    local out, guides, contents, objects = writer(page), {}, {}, {}
    for i, guide in ipairs(page.guides) do
      guides[i] = ("[%s](../%s.md)"):format(titleOf(guide), guide)
    end
    for i, class in ipairs(shown[page.name]) do
      contents[i] = out:link(class.name)
      table.insert(objects, #class.functions > 0 and index:link(class.name) or nil)
    end
    out:paragraph("# %s", page.title)
    out:paragraph("Part of the [reference](README.md). Explained in: %s.", table.concat(guides, "; "))
    out:paragraph("On this page: %s.", table.concat(contents, ", "))
    for _, class in ipairs(shown[page.name]) do
      out:class(class)
    end
    index:line("| [%s](%s.md) | %s |", page.title, page.name, table.concat(objects, ", "))
    table.insert(writers, out)
  end
  local texts = {}
  for _, out in ipairs({ index, unpack(writers) }) do
    texts[out.page.name .. ".md"] = table.concat(out.lines, "\n") .. "\n"
  end
  return texts
end

return markdown
