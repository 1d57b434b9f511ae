-- Finds the classes that the game's modules return. A variable gives no name, since it may hold another class by the
-- time that a save is loaded.

local errors = require("corsac.internal.errors")

local next, rawget, type = next, rawget, type

local names = {}

local standard = { _G = true, package = true, string = true, table = true, math = true, io = true, os = true }
standard.debug, standard.coroutine, standard.bit, standard.jit = true, true, true, true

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

---The class that a module has returned. It runs none of the game's code.
---@param name any
---@return table?
function names.classOf(name)
  local class = package.loaded[name]
  local isGames = type(name) == "string" and not (package.preload[name] or standard[name] or name:find("^jit%."))
  return isGames and type(class) == "table" and isOrdinary(class) and class or nil
end

---Where several modules return a class, some of them only pass it on, and might pass on another. It then has no name.
---@param class table
---@return string?
function names.of(class)
  local found
  for name, module in next, package.loaded do
    if rawequal(module, class) and names.classOf(name) then
      if found then
        return nil
      end
      found = name
    end
  end
  return found
end

return names
