-- Tells a class's name from a variable that holds one class among several, as in `Hero = classes[choice]`. Such a
-- variable may hold another class when the save is loaded.

local util = require("jit.util") --[[@as any]]
local bytecodeNames = require("jit.vmdef").bcnames

local next, rawget, type = next, rawget, type

local choices = {}

---Where a function assigns to a variable.
---@class corsac.internal.Assignment
---@field variable string "global Hero", "field Hero", or a local's source and name
---@field source string
---@field first integer the function's first line
---@field last integer

---@type table<function, corsac.internal.Assignment[]>
local assignmentsOf = setmetatable({}, { __mode = "k" })

---@param code any a function or a prototype
---@param pc integer
---@param source string
---@return string? variable
local function assignedAt(code, pc, source)
  local instruction = util.funcbc(code, pc)
  local at = bit.band(instruction, 0xff) * 6
  local operation = bytecodeNames:sub(at + 1, at + 6)
  if operation == "GSET  " then
    return "global " .. util.funck(code, -bit.rshift(instruction, 16) - 1)
  elseif operation == "TSETS " then
    return "field " .. util.funck(code, -bit.band(bit.rshift(instruction, 16), 0xff) - 1)
  elseif operation == "USETV " then
    return source .. " " .. util.funcuvname(code, bit.band(bit.rshift(instruction, 8), 0xff))
  end
end

---Lists what a function and those inside it assign to. A file's top level defines its variables, and is left out.
---@param code any a function or a prototype
---@param list corsac.internal.Assignment[]
---@return corsac.internal.Assignment[] list
local function addAssignments(code, list)
  local info = util.funcinfo(code)
  for pc = 1, info.linedefined > 0 and info.bytecodes - 1 or 0 do
    local variable = assignedAt(code, pc, info.source)
    if variable and variable:find(" [A-Z][%w_]*$") then
      list[#list + 1] =
        { variable = variable, source = info.source, first = info.linedefined, last = info.lastlinedefined }
    end
  end
  for index = 1, info.children and info.gcconsts or 0 do
    local constant = util.funck(code, -index)
    if type(constant) == "proto" then
      addAssignments(constant, list)
    end
  end
  return list
end

---Whether the function that makes this assignment also holds one of the class's methods.
---@param assignment corsac.internal.Assignment
---@param class table
---@return boolean
local function defines(assignment, class)
  local index = rawget(class, "__index")
  for _, methods in ipairs({ class, type(index) == "table" and index or nil }) do
    for _, method in next, methods do
      local info = type(method) == "function" and debug.getinfo(method, "S")
      if info and info.source == assignment.source then
        if info.linedefined >= assignment.first and info.lastlinedefined <= assignment.last then
          return true
        end
      end
    end
  end
  return false
end

---@param value any
---@return boolean
local function looksLikeClass(value)
  if type(value) ~= "table" then
    return false
  end
  for key, field in next, value do
    if key == "__index" or type(field) == "function" then
      return true
    elseif type(key) ~= "string" then
      break
    end
  end
  return false
end

---What one search for names has seen of the game.
---@class corsac.internal.Choices
---@field private assignments table<string, corsac.internal.Assignment[]> by their variable
---@field private collections table<table, true> tables that hold classes and nothing else
---@field private variables table<string, table[]> by file, the classes in its variables that start with a small letter
local Choices = {}
Choices.__index = Choices

---@return corsac.internal.Choices
function choices.new()
  return setmetatable({ assignments = {}, collections = {}, variables = {} }, Choices)
end

---@param closure function one of the game's, in Lua
function Choices:addFunction(closure)
  assignmentsOf[closure] = assignmentsOf[closure] or addAssignments(closure, {})
  for _, assignment in ipairs(assignmentsOf[closure]) do
    self.assignments[assignment.variable] = self.assignments[assignment.variable] or {}
    table.insert(self.assignments[assignment.variable], assignment)
  end
end

---@param value table
function Choices:addTable(value)
  for _, field in next, value do
    if not looksLikeClass(field) then
      return
    end
  end
  self.collections[value] = true
end

---A file's variables are a collection too, as in `Hero = isMagic and wizard or knight`.
---@param source string
---@param value table that of a variable that starts with a small letter
function Choices:addVariable(source, value)
  if rawget(value, "__index") ~= nil then
    self.variables[source] = self.variables[source] or {}
    table.insert(self.variables[source], value)
    self.collections[self.variables[source]] = true
  end
end

---Whether a function gives the variable a class that was made elsewhere.
---@param variable string as in an Assignment
---@param class table
---@return boolean
function Choices:isReassigned(variable, class)
  local isAssigned = false
  for _, assignment in ipairs(self.assignments[variable] or {}) do
    if defines(assignment, class) then
      return false
    end
    isAssigned = true
  end
  return isAssigned
end

---The classes that are kept in a table beside one with no name. A variable that holds one of them has picked it.
---@param isNamed table<table, true>
---@return table<table, true>
function Choices:picked(isNamed)
  local picked = {}
  for collection in next, self.collections do
    local hasNameless = false
    for _, class in next, collection do
      hasNameless = hasNameless or not isNamed[class]
    end
    for _, class in next, hasNameless and collection or {} do
      picked[class] = true
    end
  end
  return picked
end

return choices
