-- LÖVE's objects. Each is an empty userdata, whose environment is a table that holds its state. The collector therefore
-- follows whatever the state refers to, cycles included, and the compiler reads the state with one load.

local arguments = require("love.internal.arguments")

local getfenv, setfenv, newproxy, type = debug.getfenv, debug.setfenv, newproxy, type

local objects = {}

---@class love.internal.State
---@field is? table<string, true> the names of its class and of that one's bases; none once it is released
---@field [string] any

---@class love.internal.Kind
---@field name string
---@field is table<string, true>
---@field prototype userdata
---@field release? fun(state: any)

---@type table<table, love.internal.Kind> by class
local kinds = {}

---What a released object is.
local nothing = {}

---The state of an object that is known to be one.
---@type fun(object: userdata): any
objects.state = getfenv

---Makes a class, which is both its objects' metatable and the table of their methods. Libraries walk that table, so
---it gets copies of the methods that `base` has at this moment.
---@param name string
---@param base? table `Object` by default
---@param release? fun(state: any) frees at once what an object holds; the base's by default
---@return any class
function objects.class(name, base, release)
  base = base or objects.Object
  local prototype = newproxy(true)
  local class, kind = getmetatable(prototype), { name = name, is = { [name] = true }, prototype = prototype }
  kind.release = release or base and kinds[base].release
  for key, method in pairs(base or nothing) do
    class[key] = method
  end
  for baseName in pairs(base and kinds[base].is or nothing) do
    kind.is[baseName] = true
  end
  class.__index, kinds[class] = class, kind
  debug.getregistry()[name] = class
  return class
end

---@param class table
---@param state table
---@return any object
function objects.new(class, state)
  local kind = kinds[class]
  state.is = kind.is
  return setfenv(newproxy(kind.prototype), state)
end

---The state of `value` if it is a live object of that class or of one derived from it.
---@param value any
---@param name string
---@return any? state
function objects.test(value, name)
  if type(value) == "userdata" then
    local state = getfenv(value)
    local is = state and rawget(state, "is")
    if is and is[name] then
      return state
    end
  end
end

---As `test`, but anything else is an error.
---@param value any
---@param name string
---@param position integer among the arguments, where `self` is 0
---@param call string such as "draw"
---@return any state
function objects.check(value, name, position, call)
  local state = objects.test(value, name)
  if not state then
    local kind = type(value) == "userdata" and kinds[getmetatable(value)]
    if kind and getfenv(value).is == nothing then
      arguments.raise("Cannot use object after it has been released.")
    end
    arguments.expected(position, call, name, kind and kind.name or type(value))
  end
  return state
end

local Object = objects.class("Object")
objects.Object = Object

---@param object any
---@param call string
---@return love.internal.Kind
local function kindOf(object, call)
  return type(object) == "userdata" and kinds[getmetatable(object)]
    or arguments.expected(0, call, "Object", type(object))
end

---@return string
function Object:type()
  return kindOf(self, "type").name
end

---@param name string
---@return boolean
function Object:typeOf(name)
  return kindOf(self, "typeOf").is[arguments.string(name, 1, "typeOf")] or false
end

---The state stays whole, since another object may hold it, as a sprite batch does its texture's.
---@return boolean released false if it had been already
function Object:release()
  local kind, state = kindOf(self, "release"), getfenv(self)
  if state.is == nothing then
    return false
  end
  setfenv(self, { is = nothing })
  if kind.release then
    kind.release(state)
  end
  return true
end

---@return string
function Object:__tostring()
  return ("%s: %p"):format(kindOf(self, "__tostring").name, self)
end

return objects
