-- What a world's bodies, fixtures, joints and contacts have in common. The world's state keeps theirs, and each keeps
-- its object, so a game need not.

local arguments = require("love.internal.arguments")
local engine = require("love.physics.engine")
local ffi = require("ffi")
local newTable = require("table.new")
local objects = require("love.internal.objects")

local check, type = objects.check, type
local Numbers = ffi.typeof("const double*")

local parts = {}

---@class love.physics.Part: love.internal.State
---@field address? number none once it is destroyed
---@field world love.physics.World
---@field id integer
---@field class table
---@field object? userdata

---@class love.physics.World: love.physics.Part
---@field native love.physics.NativeWorld
---@field parts any[] by id, with false for a free one
---@field freeIds integer[]
---@field contacts table<integer, table> by slot
---@field callbacks (function|false)[] by the number of the event, from 1
---@field isLocked boolean
---@field doomed? table<string, love.physics.Part[]> what a step's callbacks have destroyed, by class

---@param name string
---@param base? table
---@return any class whose objects can be made again once they are released
function parts.class(name, base)
  return objects.class(name, base, function(state)
    state.object = nil
  end)
end

---@param state any
---@return userdata
function parts.objectOf(state)
  local object = state.object
  if not object then
    object = objects.new(state.class, state)
    state.object = object
  end
  return object
end

---The state of an object that has not been destroyed.
---@param value any
---@param name string
---@param position integer
---@param call string
---@return any
function parts.live(value, name, position, call)
  local state = check(value, name, position, call)
  if not state.address then
    arguments.raise(("Attempt to use destroyed %s."):format(name:match("%u%l+$"):lower()))
  end
  return state
end

---@param world love.physics.World
---@param owner? string how Box2D's assertion names the world
function parts.checkUnlocked(world, owner)
  if world.isLocked then
    arguments.raise(("Box2D assertion failed: %sIsLocked() == false"):format(owner or "m_world->"))
  end
end

---@param world love.physics.World
---@return integer
function parts.nextId(world)
  return world.freeIds[#world.freeIds] or #world.parts + 1
end

---Adds what has been made with `nextId`.
---@param world love.physics.World
---@param class table
---@param state table
---@return userdata
function parts.add(world, class, state)
  state.world, state.class, state.id = world, class, parts.nextId(world)
  world.parts[state.id] = state
  table.remove(world.freeIds)
  return parts.objectOf(state)
end

---@param state love.physics.Part
function parts.forget(state)
  state.world.parts[state.id] = false
  table.insert(state.world.freeIds, state.id)
  state.address, state.userData = nil, nil
end

---@return any numbers those that the last native call has listed
function parts.listed()
  return ffi.cast(Numbers, engine.listed())
end

---@param world love.physics.World
---@param count integer how many ids the last native call has listed
---@return love.physics.Part[]
function parts.states(world, count)
  local ids, states = parts.listed(), newTable(count, 0)
  for i = 1, count do
    states[i] = world.parts[ids[i - 1]]
  end
  return states
end

---@param states any[]
---@return userdata[] states with each replaced by its object
function parts.objectsOf(states)
  for i = 1, #states do
    states[i] = parts.objectOf(states[i])
  end
  return states
end

---Gives a class the methods that bodies, fixtures and joints share.
---@param class table
---@param name string
---@param destroy fun(state: any)
function parts.addMethods(class, name, destroy)
  function class:getUserData()
    return parts.live(self, name, 0, "getUserData").userData
  end
  function class:setUserData(value)
    parts.live(self, name, 0, "setUserData").userData = value
  end
  function class:isDestroyed()
    return not check(self, name, 0, "isDestroyed").address
  end
  function class:destroy()
    local state = parts.live(self, name, 0, "destroy")
    local world = state.world
    if world.isLocked then
      world.doomed = world.doomed or { Body = {}, Fixture = {}, Joint = {} }
      table.insert(world.doomed[name], state)
    else
      destroy(state)
    end
  end
  parts.destroyers[name] = destroy
end

---@type table<string, fun(state: any)> by class
parts.destroyers = {}

---@param name string such as "LinearDamping"
---@return any word such as "linear-damping"
function parts.wordOf(name)
  return (name:gsub("%u", "-%0"):sub(2):lower())
end

---@param value any
---@param call string
---@return integer
function parts.truth(value, call)
  return arguments.boolean(value, 1, call) and 1 or 0
end

---Reads coordinates that are in a list, or are the arguments.
---@param call string
---@return number[]
function parts.coordinates(call, ...)
  local list, isList, numbers = ..., type((...)) == "table", {}
  local count = isList and #list or select("#", ...)
  list = isList and list or { ... }
  if count % 2 ~= 0 then
    arguments.raise("Number of vertex components must be a multiple of two.")
  end
  for i = 1, count do
    numbers[i] = arguments.number(list[i], i, call)
  end
  return numbers
end

return parts
