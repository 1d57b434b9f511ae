-- Keeps the physics worlds that a top level makes. When the file runs again it gets the running world, and each call
-- that it has made before gets the same body or joint. An added call makes one there, and a removed call's goes.

local Journal = require("corsac.internal.reload.journal")
local fields = require("corsac.internal.reload.fields")

local worlds = {}

-- The modules whose functions make worlds, and those of the classes in them.
worlds.makers = { "corsac.physics2d", "corsac.physics3d" }
worlds.classes = { "world", "body", "character", "joint", "shape", "vehicle" }

local madeByWorld = { body = true, character = true, joint = true, vehicle = true, terrain = true }

---By object, the game's own fields in it, as the top level that made it last left them.
---@type table<table, table>
local leftWith = setmetatable({}, { __mode = "k" })

---@param object table
---@return table
local function ownFields(object)
  local copy = {}
  for key, value in next, object do
    if not (type(key) == "string" and key:find("^_")) then
      copy[key] = value
    end
  end
  return copy
end

---The top level is about to assign the object's fields again. Those whose values it has not edited are state, and stay.
---@param journal corsac.internal.Journal
---@param object table
local function guardFields(journal, object)
  local running = leftWith[object] and ownFields(object)
  table.insert(journal.endings, function(succeeded)
    local before, left = leftWith[object], ownFields(object)
    for key, value in next, running and left or {} do
      local isTable = type(value) == "table" and not fields.isSealed(value) and type(before[key]) == "table"
      if not succeeded or isTable or fields.same(value, before[key]) then
        object[key] = running[key]
      end
    end
    leftWith[object] = succeeded and left or before
  end)
end

local function destroy(object)
  if object.destroy then
    object:destroy()
  end
end

---Makes a call of a method of a world or of something in one, unless the earlier version made it.
---@param journal corsac.internal.Journal
---@param name string
---@param method function
---@param object table
---@return any ...
function worlds.call(journal, name, method, object, ...)
  local call = journal:enter(Journal.keyOf(name, Journal.idOf(object), ...))
  local makes = name == "addShape" or madeByWorld[name] and rawget(object, "_objects")
  if not call.results then
    call.undo = makes and destroy or nil
    Journal.keep(call, method(object, ...))
  end
  if makes then
    guardFields(journal, call.results[1])
  end
  return Journal.give(call, name)
end

---The options that each world was made with, apart from its gravity, and that gravity.
---@type table<table, string[]>
local madeWith = setmetatable({}, { __mode = "k" })

---Makes a world, or gives the one that the earlier version made.
---@param journal corsac.internal.Journal
---@param name string
---@param new function
---@param options any
---@return table
function worlds.new(journal, name, new, options)
  local call, rest = journal:enter(name), type(options) == "table" and fields.copy(options) or {}
  local gravity = Journal.keyOf(name, rest.gravity)
  rest.gravity = nil
  local world = call.results and call.results[1] or Journal.keep(call, new(options))
  local before = madeWith[world]
  madeWith[world] = { Journal.keyOf(name, rest), gravity }
  if before and before[2] ~= gravity then
    world:setGravity(new(options):gravity())
  end
  if before and before[1] ~= madeWith[world][1] then
    journal.say("a physics world keeps the options that it was made with, but for its gravity; restart to change them")
  end
  guardFields(journal, world)
  return world
end

return worlds
