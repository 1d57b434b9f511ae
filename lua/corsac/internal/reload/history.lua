-- Remembers the game's tables and variables as they were when each file had loaded, and which file made each. A file
-- runs again among those, so that it neither sees nor touches what the game has done since.

local Census = require("corsac.internal.reload.census")
local errors = require("corsac.internal.errors")
local fields = require("corsac.internal.reload.fields")

local next, type, upvalueid = next, type, debug.upvalueid

local history = {}

---@alias corsac.internal.Changes table<table|function, { [1]: table, [2]: table }> copies from before and after

---The newest copy of each table and cell.
---@type table<table|function, table>
local latest = {}
---The older ones, oldest first, each with the time at which it stopped being true.
---@type table<table|function, { stop: integer, copy: table }[]>
local earlier = {}
---The run of a top level that made each object, or false for the running game's and a library's.
---@type table<any, integer|false>
local owners = setmetatable({}, { __mode = "k" })
---@type table<lightuserdata, function>
local cells = {}
local clock = 0
---`latest` in a form that is quick to compare with the objects. It is nil after a file has run again.
---@type corsac.internal.Census?
local census

---While the past is put back: its time, what the objects that have changed since then hold, and what they held in the
---running game.
---@type { time: integer, copies: table<any, table>, running: table<any, table>, born: table<any, true> }?
local past

---The classes of Corsac's objects that the game has been seen to hold.
---@type table<table, true>
history.classes = {}

---@param value any
local function exclude(value)
  if type(value) == "table" and owners[value] == nil then
    owners[value] = false
    for _, field in next, value do
      exclude(field)
    end
  end
end

---Marks Corsac's modules, with the tables in them, as nothing of the game's.
function history.excludeBuiltIn()
  owners[package], owners[package.loaded], owners[_G] = false, false, false
  latest[_G] = latest[_G] or {}
  for name in next, package.preload do
    exclude(package.loaded[name])
  end
end

---@param object table|function
---@param owner integer|false
---@return table copy
local function admit(object, owner)
  owners[object], latest[object] = owner, fields.copy(object)
  if past then
    past.born[object] = true
  elseif census then
    census:add(object, latest[object])
  end
  return latest[object]
end

---Follows the changes to one of Corsac's own tables, which the game's files write into as they do into the globals.
---@param object table
function history.share(object)
  admit(object, false)
end

---Takes in all that the copies lead to and that is not known yet.
---@param queue table[]
---@param owner integer|false
local function discover(queue, owner)
  local function add(value)
    if fields.isScalar(value) or owners[value] ~= nil then
      return
    end
    owners[value] = owner
    if fields.isSealed(value) then
      if type(value) == "table" then
        history.classes[debug.getmetatable(value)] = true
      end
    elseif type(value) == "table" then
      -- One of Corsac's classes, or an object that holds nothing of the game's.
      if rawget(value, "_kind") == nil or rawget(value, "__index") == nil then
        queue[#queue + 1] = admit(value, owner)
      end
    else
      local info = debug.getinfo(value, "Su")
      for index = 1, (info.what == "C" or errors.isOwn(info.source)) and 0 or info.nups do
        local id = upvalueid(value, index)
        if not cells[id] then
          cells[id] = fields.cellOf(value, index)
          queue[#queue + 1] = admit(cells[id], owner)
        end
      end
    end
  end
  while #queue > 0 do
    for key, value in next, table.remove(queue) do
      add(key)
      add(value)
    end
  end
end

---@param object table|function
---@param time integer
---@return table
local function copyAt(object, time)
  local versions = earlier[object]
  for index = 1, versions and #versions or 0 do
    if time < versions[index].stop then
      return versions[index].copy
    end
  end
  return latest[object]
end

---@param object table|function
---@return table
local function known(object)
  return past and (past.copies[object] or copyAt(object, past.time)) or latest[object]
end

---@param object table|function
---@param before table
---@param after table
local function keep(object, before, after)
  if past and not past.born[object] then
    past.running[object], past.copies[object] = past.running[object] or before, after
    return
  elseif not past then
    earlier[object] = earlier[object] or {}
    table.insert(earlier[object], { stop = clock, copy = before })
  end
  latest[object] = after
end

---@return corsac.internal.Changes
local function changesInPast()
  local changes = {}
  for object in next, latest do
    if not fields.areAsIn(object, known(object)) then
      changes[object] = { known(object), fields.copy(object) }
    end
  end
  return changes
end

---@return corsac.internal.Changes
local function changesNow()
  if not census then
    census = Census.new()
    for object, copy in next, latest do
      census:add(object, copy)
    end
  end
  local changes = {}
  for object in next, census:suspects() do
    if not fields.areAsIn(object, latest[object]) then
      changes[object] = { latest[object], fields.copy(object) }
    end
  end
  return changes
end

---Gives what has changed since the last call. With `roots`, it also takes in the new objects that they and the changes
---lead to.
---@param owner integer|false who made those
---@param roots? table
---@return corsac.internal.Changes
function history.advance(owner, roots)
  history.excludeBuiltIn()
  clock = clock + 1
  local changes, queue = past and changesInPast() or changesNow(), { roots }
  for object, change in next, changes do
    keep(object, change[1], change[2])
    queue[#queue + 1] = change[2]
  end
  if roots then
    discover(queue, owner)
  end
  return changes
end

---All that it holds, for references to be replaced in.
---@return table
function history.contents()
  return { latest, earlier, owners }
end

---@return integer
function history.now()
  return past and past.time or clock
end

---@param value any
---@return integer|false|nil owner nil for one that is not known yet
function history.ownerOf(value)
  return owners[value]
end

---The cell under which a captured local is known, if it is.
---@param closure function
---@param index integer
---@return function?
function history.cellOf(closure, index)
  return cells[upvalueid(closure, index)]
end

---Puts every object back as it was at `time`, until `resume`.
---@param time integer
function history.rewind(time)
  past, census = { time = time, copies = {}, running = {}, born = {} }, nil
  for object in next, latest do
    local copy = copyAt(object, time)
    if not fields.areAsIn(object, copy) then
      past.running[object] = fields.copy(object)
      fields.assign(object, copy)
    end
  end
end

---Changes an object in the past, which `advance` will not count as a change.
---@param object table|function
---@param change fun(copy: table)
function history.alter(object, change)
  if latest[object] then
    local copy = fields.copy(object)
    change(copy)
    keep(object, known(object), copy)
    fields.assign(object, copy)
  end
end

---Brings back the running game. Call `advance` just before it.
function history.resume()
  for object, copy in next, assert(past).running do
    fields.assign(object, copy)
  end
  past = nil
end

---@param object table|function
---@return table?
function history.latestOf(object)
  return latest[object]
end

---The copies of an object from `time` on, for an edit to be made in them too.
---@param object table|function
---@param time integer
---@return table[]
function history.copiesSince(object, time)
  local current = copyAt(object, time)
  if not current then
    return {}
  end
  local before, after, copies = {}, {}, { latest[object] }
  for _, version in ipairs(earlier[object] or {}) do
    table.insert(version.stop <= time and before or after, version)
  end
  if time > (before[1] and before[#before].stop or 0) then
    table.insert(before, { stop = time, copy = fields.copy(current) })
  end
  for _, version in ipairs(after) do
    table.insert(before, version)
    table.insert(copies, version.copy)
  end
  earlier[object] = before[1] and before or nil
  return copies
end

---Takes in what a file made when it ran again, apart from the objects that give way to older ones.
---@param made corsac.internal.Snapshot
---@param isDropped fun(object: any): any
function history.adopt(made, isDropped)
  for object in next, made.names do
    owners[object], latest[object] = nil, nil
    if not isDropped(object) then
      owners[object], latest[object] = made.owner, made.fields[object] and fields.copy(object)
    end
  end
  for _, variable in ipairs(made.variables) do
    local cell = history.cellOf(variable.cell, 1) or variable.cell
    owners[cell], latest[cell] = nil, nil
    if not isDropped(variable) then
      admit(cell, made.owner)
    end
  end
end

---Call it after variables have been moved to other cells.
function history.findCells()
  cells = {}
  for object in next, latest do
    if type(object) == "function" then
      cells[upvalueid(object, 1)] = object
    end
  end
end

return history
