-- Gives the objects in a save the names of their classes, and gives loaded tables their classes back. A save can only
-- choose among the tables that the game has made already: nothing is required or called because a save names it.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local maths = require("corsac.math")
local names = require("corsac.internal.saves.names")

local getmetatable, next, setmetatable = debug.getmetatable, next, debug.setmetatable

local classes = {}

---@type table<string, table>, table<table, string>
local registered, registeredNames = {}, {}

---By each loaded table whose class was not found, the name of that. Saving the table again keeps it.
---@type table<table, string>
classes.awaited = {}
setmetatable(classes.awaited, { __mode = "k" })

---A kind of Corsac's values that is not a table of plain fields.
---@class corsac.internal.NativeClass
---@field is fun(value: any): boolean
---@field fieldsOf fun(value: any): table
---@field make fun(fields: table): any

---@type table<string, corsac.internal.NativeClass>
local natives = {
  ["corsac.Mat4"] = {
    is = function(value)
      return check.isInstance(maths.mat4._type, value)
    end,
    fieldsOf = function(matrix)
      local elements = {}
      for index = 1, 16 do
        elements[index] = matrix.m[index - 1]
      end
      return elements
    end,
    make = function(elements)
      local matrix = maths.mat4.identity()
      for index = 1, 16 do
        matrix.m[index - 1] = elements[index]
      end
      return matrix
    end,
  },
  ["corsac.vec3"] = {
    is = function(value)
      return check.isInstance(maths.vec3._type, value)
    end,
    fieldsOf = function(vector)
      return { x = vector.x, y = vector.y, z = vector.z }
    end,
    make = function(fields)
      return maths.vec3.new(fields.x, fields.y, fields.z)
    end,
  },
  ["corsac.Random"] = {
    is = function(value)
      return getmetatable(value) == maths.Random
    end,
    fieldsOf = function(random)
      return { state = random:state() }
    end,
    make = function(fields)
      local random = maths.Random.new(0)
      random:setState(fields.state)
      return random
    end,
  },
}

local said = {}

---@param topic string it warns once of each
---@param message fun(): string
local function warn(topic, message)
  if not said[topic] then
    said[topic] = true
    io.stderr:write("corsac: ", select(2, pcall(errors.raise, message())), "\n")
  end
end

---@param call string
---@param place fun(): string
function classes.warnOfNameless(call, place)
  warn(call, function()
    local remedy = 'name it with storage.register("Name", metatable)'
    return ("%s: the metatable of %s has no name, so that will load without it; %s"):format(call, place(), remedy)
  end)
end

---An object that `setmetatable({}, { __index = Class })` made is named "{Class}".
---@param metatable table
---@return table?
local function indexOnly(metatable)
  local key, class = next(metatable)
  return key == "__index" and type(class) == "table" and next(metatable, key) == nil and class or nil
end

---A class of the library middleclass is not its objects' metatable. It holds that, and each of them holds the class.
---@param class any
---@return table?
local function instanceMetatable(class)
  local metatable = type(class) == "table" and rawget(class, "__instanceDict")
  return type(metatable) == "table" and metatable or nil
end

---@param object table
---@param name string
---@param find fun(name: string): table?
---@return boolean found
local function attach(object, name, find)
  local isInherited = name:find("^{.*}$")
  local class = find(isInherited and name:sub(2, -2) or name)
  if not class then
    return false
  elseif isInherited then
    setmetatable(object, { __index = class })
  elseif instanceMetatable(class) then
    setmetatable(rawset(object, "class", class), instanceMetatable(class))
  else
    setmetatable(object, class)
  end
  return true
end

---@param name string
---@return table?
local function findRegistered(name)
  return registered[name]
end

---A name belongs to the last class that was given it. The one that had it must not be saved under it.
---@param name string
---@param class table
function classes.register(name, class)
  if registeredNames[registered[name]] == name then
    registeredNames[registered[name]] = nil
  end
  registered[name], registeredNames[class] = class, name
  for object, awaited in next, classes.awaited do
    if getmetatable(object) or attach(object, awaited, findRegistered) then
      classes.awaited[object] = nil
    end
  end
end

classes.register("corsac.Vec2", maths.Vec2)
classes.register("corsac.Vec3", maths.Vec3)

---Gives a function for one save. That gives the name of an object's class, or false if it should have one and has
---none, and the table to save for it, or nil if it cannot be saved.
---@return fun(object: any): string|false|nil, table?
function classes.describer()
  local found = {}
  local function nameOf(class)
    if not registeredNames[class] and found[class] == nil then
      local name = names.of(class)
      found[class] = name and not registered[name] and name or false
    end
    return registeredNames[class] or found[class] or nil
  end
  return function(object)
    local metatable = getmetatable(object)
    if type(object) ~= "table" or metatable == maths.Random then
      for name, native in next, natives do
        if native.is(object) then
          return name, native.fieldsOf(object)
        end
      end
      return nil, nil
    end
    local class = rawget(object, "class")
    if rawequal(instanceMetatable(class), metatable) then
      local fields = {}
      for key, value in next, object do
        fields[key] = value
      end
      fields.class = nil
      return nameOf(class) or false, fields
    end
    local name, first = nameOf(metatable), next(metatable)
    local inherited = not name and indexOnly(metatable) and nameOf(indexOnly(metatable))
    if not name and (first == nil or first == "__mode" and next(metatable, first) == nil) then
      -- The metatable gives it no methods to lose.
      return nil, object
    end
    return name or inherited and "{" .. inherited .. "}" or false, object
  end
end

---Gives a function that gives the tables of one save their classes.
---@param call string
---@return fun(object: table, name: string)
function classes.restorer(call)
  local found = {}
  local function find(name)
    found[name] = found[name] or registered[name] or names.classOf(name)
    return found[name]
  end
  return function(object, name)
    if not attach(object, name, find) then
      classes.awaited[object] = name
      warn(call, function()
        local class = (name:match("^{(.*)}$") or name):sub(1, 200)
        local remedy = ("require it before loading, or name it with storage.register(%q, class)"):format(class)
        return ("%s: there is no class %q yet, so its objects are plain tables; %s"):format(call, class, remedy)
      end)
    end
  end
end

---@param name string
---@return boolean
function classes.isNative(name)
  return natives[name] ~= nil
end

---@param name string
---@param fields table
---@return any object nil if the fields do not make one
function classes.makeNative(name, fields)
  local isMade, object = pcall(natives[name].make, fields)
  return isMade and object or nil
end

return classes
