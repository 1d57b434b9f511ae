-- Gives each body and joint of a physics world one Lua table, which the world keeps alive. C++ names them by their ids,
-- so a query makes no object. A world needs the method `_takeForgotten`, and its objects `id`. The other end is
-- src/physics/physics/ids.hpp.

local physics = {}

---@generic T
---@param world T one that has just been made
---@return T
function physics.open(world)
  rawset(world, "_objects", {})
  return world
end

---@generic T
---@param world any
---@param object T a body or joint that has just been made in it
---@return T
function physics.keep(world, object)
  local made = object --[[@as any]]
  made._owner, world._objects[made:id()] = world, made
  return object
end

---Lets go of the destroyed objects that no result can name any more. Call it after a step, and after destroying one.
---@param world any
function physics.sweep(world)
  local id = world:_takeForgotten()
  while id ~= 0 do
    world._objects[id], id = nil, world:_takeForgotten()
  end
end

---Replaces each id in a list with its object.
---@param world any
---@param ids any[]
---@return any[]
function physics.objects(world, ids)
  local objects = world._objects
  for i = 1, #ids do
    ids[i] = objects[ids[i]]
  end
  return ids
end

---Likewise, for one field of each table in a list.
---@param world any
---@param list any[]
---@param field string
---@return any[]
function physics.inFields(world, list, field)
  local objects = world._objects
  for i = 1, #list do
    list[i][field] = objects[list[i][field]]
  end
  return list
end

return physics
