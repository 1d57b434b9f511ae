-- Decides which page shows each type, and what each module is called.

local pages = require("pages")

local layout = {}

layout.typeName = "%f[%w]corsac%.[%w_.]*%w"

---The names of the types that the declaration of `class` mentions, in order.
---@param class reference.Type
---@return string[]
local function mentions(class)
  local texts, names = { class.parent or "", class.alias or "" }, {}
  local function add(values)
    for _, value in ipairs(values) do
      table.insert(texts, value.type)
    end
  end
  add(class.fields)
  for _, definition in ipairs(class.functions) do
    add(definition.params)
    add(definition.overload or {})
    add(definition.results)
  end
  for name in table.concat(texts, " "):gmatch(layout.typeName) do
    table.insert(names, name)
  end
  return names
end

---@param types table<string, reference.Type>
---@return table<string, reference.Type[]> shown by page, table<string, string> pageOf by type
function layout.place(types)
  local shown, pageOf = {}, {}
  local function put(name, page)
    if not pageOf[name] then
      pageOf[name] = page.name
      table.insert(shown[page.name], (assert(types[name], "nothing declares the type " .. name)))
    end
  end
  for _, page in ipairs(pages) do
    shown[page.name] = {}
    for _, name in ipairs(page.classes) do
      put(name, page)
    end
  end
  for _, page in ipairs(pages) do
    -- The list grows as it is walked.
    for _, class in ipairs(shown[page.name]) do
      for _, name in ipairs(mentions(class)) do
        put(name, page)
      end
    end
  end
  return shown, pageOf
end

---How a game reaches the table of each class that has one: "corsac.math.Vec2" for `corsac.Vec2`.
---@param types table<string, reference.Type>
---@return table<string, string>
function layout.paths(types)
  local paths, queue = { corsac = "corsac" }, { "corsac" }
  for _, name in ipairs(queue) do
    for _, field in ipairs(types[name].fields) do
      if types[field.type] and not paths[field.type] and not field.optional then
        paths[field.type] = paths[name] .. "." .. field.name
        table.insert(queue, field.type)
      end
    end
  end
  return paths
end

return layout
