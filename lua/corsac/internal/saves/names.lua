-- Finds the classes that the game has defined, and the names that its code has for them. It runs none of that code.

local choices = require("corsac.internal.saves.choices")
local errors = require("corsac.internal.errors")

local next, rawget, type = next, rawget, type

local names = {}

---The game that was run last. A coroutine cannot see the main stack, and finds the entry file's classes through it.
---@type { app: table? }
names.running = setmetatable({}, { __mode = "v" })

local standard = { _G = true, package = true, string = true, table = true, math = true, io = true, os = true }
standard.debug, standard.coroutine, standard.bit, standard.jit = true, true, true, true

-- Of a class's names, a save takes the one that says best where it is defined. A name that several tables have means
-- the one of the lowest rank, or none if that leaves two.
local ranks = { module = 1, moduleField = 2, global = 3, topLevel = 4, captured = 5, field = 6, alias = 10 }

---@param name any
---@return boolean
local function isCapitalised(name)
  return type(name) == "string" and name:find("^[A-Z][%w_]*$") ~= nil
end

---"enemies.bat." for the module in enemies/bat.lua, and nothing for the entry file, which may be renamed.
---@param source string
---@return string
local function prefixOf(source)
  local name = source:gsub("^@", ""):gsub("%.lua$", ""):gsub("/init$", ""):gsub("/", ".")
  return package.loaded[name] ~= nil and name .. "." or ""
end

---Whether the table has functions and none is from that file, which then only refers to a class of another.
---@param class table
---@param source string
---@return boolean
local function isFromElsewhere(class, source)
  local hasFunctions = false
  for key, value in next, class do
    if type(key) ~= "string" then
      break
    elseif type(value) == "function" then
      if debug.getinfo(value, "S").source == source then
        return false
      end
      hasFunctions = true
    end
  end
  return hasFunctions
end

---Calls `visit` for the tables that modules, globals and variables with a capital letter hold.
---@param code corsac.internal.Choices is shown the functions and tables on the way
---@param visit fun(name: string, class: table, rank: integer, variable: string?)
local function eachNamed(code, visit)
  local seen, functions = { [_G] = true, [package.loaded] = true }, {}

  local function addFunction(value)
    if type(value) == "function" and not seen[value] then
      seen[value], functions[#functions + 1] = true, value
    end
  end

  -- Only the tables of classes and namespaces are looked into, and not the game's state.
  local function addFields(owner, prefix, rank, depth)
    for key, value in next, owner do
      addFunction(value)
      if type(value) == "table" and type(key) == "string" then
        code:addTable(value)
      end
      if type(value) == "table" and isCapitalised(key) and depth < 3 then
        if prefix then
          visit(prefix .. key, value, rank, (owner == _G and "global " or "field ") .. key)
        end
        addFields(value, prefix and prefix .. key .. ".", ranks.field, depth + 1)
      end
    end
  end

  local function addVariable(name, value, source, rank)
    addFunction(value)
    if type(value) == "table" then
      local path = rank and prefixOf(source) .. name
      if path and isCapitalised(name) then
        visit(path, value, isFromElsewhere(value, source) and rank + ranks.alias or rank, source .. " " .. name)
      elseif path then
        code:addVariable(source, value)
      end
      if not seen[value] then
        seen[value] = true
        code:addTable(value)
        addFields(value, path and path .. ".", ranks.field, 1)
        addVariable("", debug.getmetatable(value), source)
      end
    end
  end

  for name, module in next, package.loaded do
    if type(name) == "string" and not (package.preload[name] or standard[name] or name:find("^jit%.")) then
      addFunction(module)
      if type(module) == "table" then
        seen[module] = true
        visit(name, module, ranks.module)
        code:addTable(module)
        addFields(module, name .. ".", ranks.moduleField, 0)
      end
    end
  end
  addFields(_G, "", ranks.global, 0)
  addVariable("", names.running.app, "")
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "Sf")
    if not frame then
      break
    elseif frame.what ~= "C" and not errors.isOwn(frame.source) then
      addFunction(frame.func)
      for index = 1, math.huge do
        local name, value = debug.getlocal(level, index)
        if not name then
          break
        end
        addVariable(name, value, frame.source, frame.what == "main" and name:find("^[%a_]") and ranks.topLevel or nil)
      end
    end
  end
  while #functions > 0 do
    local closure = table.remove(functions)
    local info = debug.getinfo(closure, "Su")
    if info.what ~= "C" and not errors.isOwn(info.source) then
      code:addFunction(closure)
      for index = 1, info.nups do
        local name, value = debug.getupvalue(closure, index)
        addVariable(name, value, info.source, ranks.captured)
      end
    end
  end
end

---As `eachNamed`, less the variables that hold a choice among classes.
---@param visit fun(name: string, class: table, rank: integer)
local function eachDefinition(visit)
  local code, found, isNamed = choices.new(), {}, {}
  eachNamed(code, function(name, class, rank, variable)
    found[#found + 1], isNamed[class] = { name = name, class = class, rank = rank, variable = variable }, true
  end)
  local picked = code:picked(isNamed)
  for _, each in ipairs(found) do
    if not (each.variable and (picked[each.class] or code:isReassigned(each.variable, each.class))) then
      visit(each.name, each.class, each.rank)
    end
  end
end

---Corsac's classes have a `_kind`. So may a game's, which is told apart by having functions, all of them the game's.
---@param class table
---@return boolean
function names.isOwn(class)
  local isOwn = rawget(class, "_kind") ~= nil
  for _, value in next, isOwn and class or {} do
    if type(value) == "function" then
      local info = debug.getinfo(value, "S")
      if info.what == "C" or errors.isOwn(info.source) then
        return true
      end
      isOwn = false
    end
  end
  return isOwn
end

---A program may set a loaded table's metatable and fields by itself, which these would hinder. Corsac's own objects
---hold pointers, which no save may forge.
---@param class table
---@return boolean
local function isOrdinary(class)
  return rawget(class, "__metatable") == nil
    and not (rawget(class, "__newindex") or rawget(class, "__mode") or names.isOwn(class))
end

---"Bow" for "items.Bow".
---@param name string
---@return string
function names.lastPart(name)
  return name:match("[^.]*$")
end

---A class that a module returns has that name alone. Any other has all of its names, the best first, since one of them
---may be a variable such as `Selected` that holds another class in the next run. Those that end alike count as one.
---@return table<string, table|false> byName, table<table, string[]> byClass
function names.find()
  local byName, rankOf = {}, {}
  eachDefinition(function(name, class, rank)
    if rank < (rankOf[name] or math.huge) then
      byName[name], rankOf[name] = class, rank
    elseif rank == rankOf[name] and not rawequal(byName[name], class) then
      byName[name] = false
    end
  end)
  local usable = {}
  for name, class in next, byName do
    if class and isOrdinary(class) then
      usable[#usable + 1] = name
    else
      byName[name] = false
    end
  end
  table.sort(usable, function(a, b)
    return rankOf[a] < rankOf[b] or rankOf[a] == rankOf[b] and a < b
  end)
  local byClass, endings = {}, {}
  for _, name in ipairs(usable) do
    local class, ending = byName[name], names.lastPart(name)
    if not byClass[class] then
      byClass[class], endings[class] = { name }, { [ending] = true }
    elseif rankOf[byClass[class][1]] ~= ranks.module and not endings[class][ending] then
      table.insert(byClass[class], name)
      endings[class][ending] = true
    end
  end
  return byName, byClass
end

return names
