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

---Whether a field that two versions of a top level gave these values holds state that should stay.
---@param before any
---@param after any
---@return boolean
local function isUnedited(before, after)
  return type(after) == "table" and not fields.isSealed(after) and type(before) == "table" or fields.same(after, before)
end

---The top level is about to assign the object's fields again. Those whose values it has not edited are state, and stay.
---@param journal corsac.internal.Journal
---@param object table
local function guardFields(journal, object)
  local running = leftWith[object] and ownFields(object)
  table.insert(journal.endings, function(succeeded)
    local before, left = leftWith[object], ownFields(object)
    for key, value in next, running and left or {} do
      if not succeeded or isUnedited(before[key], value) then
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
    local line = journal.text():line(journal:currentLineNumber())
    local terrain = name == "terrain" and { object, ... } or nil
    table.insert(journal.made, { call = call, name = name, line = line, terrain = terrain })
  end
  return Journal.give(call, name)
end

---What a version of a file made and the other did not, in lists by the method and the line that made it.
---@param journal corsac.internal.Journal
---@param other corsac.internal.Journal
---@param lineOf fun(line: string): string?
---@return table<string, table[]>
local function madeOnlyBy(journal, other, lineOf)
  local isShared, groups = {}, {}
  for _, made in ipairs(other.made) do
    isShared[made.call] = true
  end
  for _, made in ipairs(journal.made) do
    local line = not isShared[made.call] and lineOf(made.line)
    if line then
      local key = made.name .. " " .. line
      groups[key] = groups[key] or {}
      table.insert(groups[key], made.call.results[1])
    end
  end
  return groups
end

---Gives an object the fields that the game had put in the one that it replaces, but for those that were edited.
---@param old table
---@param new table
local function inheritFields(old, new)
  local before, left = leftWith[old] or {}, leftWith[new] or {}
  for key, value in next, ownFields(old) do
    if isUnedited(before[key], left[key]) then
      new[key] = value
    end
  end
end

---Whether a terrain gives way to its new version is known only after the file has run. Its body is then made again.
---@param journal corsac.internal.Journal
---@param earlier corsac.internal.Journal
---@param successors table
local function followTerrains(journal, earlier, successors)
  local isOutdated = {}
  for _, made in ipairs(earlier.made) do
    isOutdated[made.call] = made.terrain and successors[made.terrain[2]]
  end
  for _, made in ipairs(journal.made) do
    local results = made.call.results --[[@as table]]
    if isOutdated[made.call] and not results[1]:isDestroyed() then
      local old, new = results[1], made.terrain[1]:terrain(made.terrain[2], made.terrain[3])
      old:destroy()
      leftWith[new] = leftWith[old]
      inheritFields(old, new)
      results[1], successors[old] = new, new
    end
  end
end

---Finds the bodies and joints that have taken the places of edited ones, so that whatever held those can hold these.
---@param journal corsac.internal.Journal
---@param earlier corsac.internal.Journal
---@param successors table it gets them, by the old ones
function worlds.findSuccessors(journal, earlier, successors)
  followTerrains(journal, earlier, successors)
  local added = madeOnlyBy(journal, earlier, function(line)
    return line
  end)
  local lost = madeOnlyBy(earlier, journal, function(line)
    return journal.text():successorOf(line, earlier.text())
  end)
  for key, olds in next, lost do
    -- If a line makes more or fewer than it did, nothing tells which is which.
    for index, new in ipairs(added[key] and #added[key] == #olds and added[key] or {}) do
      if olds[index]:isDestroyed() then
        inheritFields(olds[index], new)
        successors[olds[index]] = new
      end
    end
  end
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
