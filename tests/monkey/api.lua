-- The list of what can be called. It grows as objects of new classes turn up, since most classes are not in a module.

local annotations = require("annotations")

local api = {
  -- Each has a `name`, a `callee`, `parameters`, `results`, a `file` and, for a method, a `class`.
  entries = {},
  -- What is in the API and is not called, and why.
  problems = {},
}

local known, met = {}, {}

api.sortedKeys = require("sorted_keys")

local function short(class)
  return (class:gsub("^corsac%.", ""))
end

local function add(entry, name, callee)
  if entry.class then
    table.insert(entry.parameters, 1, { name = "self", type = { kind = "name", name = entry.class } })
  end
  entry.name, entry.callee, entry.tried, entry.worked, known[callee] = name, callee, 0, 0, true
  table.insert(api.entries, entry)
end

local function addFunctions(owner, name, class)
  for _, entry in ipairs(annotations.all(class, "functions")) do
    local callee = owner
    for key in entry.key:gmatch("[^.]+") do
      callee = callee[key]
    end
    if callee and not entry.callee then
      add(entry, entry.class and short(entry.class) .. ":" .. entry.key or name .. "." .. entry.key, callee)
    end
  end
end

local operators = { add = "a + b", sub = "a - b", mul = "a * b", div = "a / b", unm = "-a" }

-- Fields and operators go through metamethods, so each is tried as a function of its own.
local function addExpression(class, key, expression, operand, result)
  local entry = { class = class, results = { result }, file = class, isExpression = true }
  entry.parameters = { operand and { name = "operand", type = operand } }
  local callee = assert(load(("local a, b = ... return (%s)"):format(expression), "=expression"))
  add(entry, short(class) .. "." .. key, callee)
end

-- Learns the methods, fields and operators of an object's class.
function api.meet(object, class)
  if met[class] then
    return
  end
  met[class] = true
  addFunctions(object, short(class), class)
  for _, field in ipairs(annotations.classes[class].fields) do
    if type(object) == "cdata" or rawget(object, field.name) == nil then
      addExpression(class, field.name, "a." .. field.name, nil, field.type)
    end
  end
  for _, operator in ipairs(annotations.classes[class].operators) do
    local result = { kind = "name", name = class }
    addExpression(class, "__" .. operator.name, operators[operator.name], operator.operand, result)
  end
end

local modules = {}

-- The run of LÖVE's API calls its functions.
local elsewhere = "corsac.love"

local function addModule(module, name, class)
  if class == elsewhere then
    return
  end
  table.insert(modules, { module, name })
  addFunctions(module, name, class)
  for _, field in ipairs(annotations.classes[class].fields) do
    if annotations.classes[field.type.name] and not annotations.isObject(class) then
      addModule(module[field.name], short(name .. "." .. field.name), field.type.name)
    end
  end
end

-- Learns the functions of `corsac`, `lupa` and their submodules. Most of lupa's are Corsac's under another name.
function api.load()
  addModule(require("corsac"), "corsac", "corsac")
  addModule(require("lupa"), "lupa", "lupa")
  addModule(require("lupa.input"), "lupa.input", "lupa.Input")
  for _, name in ipairs(api.sortedKeys(package.preload)) do
    modules[#modules + 1] = name:find("^lupa%.") and { require(name), name } or nil
  end
  for _, found in ipairs(modules) do
    for _, key in ipairs(api.sortedKeys(found[1])) do
      local callee, name = found[1][key], found[2] .. "." .. key
      if type(callee) == "function" and not key:find("^_") and not known[callee] then
        if debug.getinfo(callee, "u").nparams > 0 then
          table.insert(api.problems, name .. " has no annotation")
        else
          add({ parameters = {}, results = {}, file = found[2] }, name, callee)
        end
      end
    end
  end
end

-- Adds to the problems each annotated function that no module or object has led to.
function api.noteUnmet()
  for _, name in ipairs(api.sortedKeys(annotations.classes)) do
    local isPublic = not (name:find("^corsac%.internal%.") or name:find("^love") or name == elsewhere)
    for _, entry in ipairs(isPublic and annotations.classes[name].functions or {}) do
      if not entry.callee then
        table.insert(api.problems, ("%s was not called, since nothing gave a %s"):format(entry.key, name))
      end
    end
  end
end

return api
