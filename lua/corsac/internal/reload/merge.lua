-- Lays a file's new version over the running game. docs/reload.md has the rules.

local Edits = require("corsac.internal.reload.edits")
local effects = require("corsac.internal.reload.effects")
local fields = require("corsac.internal.reload.fields")
local heap = require("corsac.internal.reload.heap")
local history = require("corsac.internal.reload.history")
local loads = require("corsac.internal.reload.loads")
local newMatch = require("corsac.internal.reload.match")
local outdated = require("corsac.internal.reload.sealed")
local snapshot = require("corsac.internal.reload.snapshot")
local worlds = require("corsac.internal.reload.worlds")

local next = next

local merge = {}

---The file's own code after `run` still reads its locals where they first were.
---@type table<function, function> by the cell that a variable was moved to, the one that it came from
local origins = {}

-- The game may hold pointers into an array that was replaced.
local retired = {}

---The functions that were left with the code of an earlier version, which the game has been told of.
local isLeftBehind = setmetatable({}, { __mode = "k" })

---After `World = World or {}` the new version finds the old one's table, and assigns in it what that one made it with.
---@param old corsac.internal.Snapshot
---@param new corsac.internal.Snapshot
local function regardAsEffects(old, new)
  for object, effect in next, new.effects do
    local first = old.fields[object]
    if first and not old.effects[object] then
      local earlier = effects.none()
      for key in next, effect.keys do
        earlier.keys[key], earlier.from[key], earlier.to[key] = true, first[key], first[key]
      end
      for index = 1, #effect.added > 0 and fields.length(first) or 0 do
        earlier.added[index] = first[index]
      end
      old.effects[object] = earlier
    end
  end
end

---What the new version skipped, because the old one had done it, is still the file's doing.
---@param match corsac.internal.Match
local function inherit(match)
  local old, new = match.old, match.new
  for object, earlier in next, old.effects do
    local effect = new.effects[object] or effects.none()
    new.effects[object] = effect
    for key in next, earlier.keys do
      if not effect.keys[key] then
        effect.keys[key], effect.to[key] = true, earlier.to[key]
      end
      effect.from[key] = earlier.from[key]
    end
  end
  for object, first in next, old.fields do
    if not match.partners[object] then
      new.fields[object], new.names[object] = first, old.names[object]
    end
  end
end

---@param edits corsac.internal.Edits
---@param load corsac.internal.Load
---@param time integer
local function applyEdits(edits, load, time)
  local match = edits.match
  local old, new = match.old, match.new
  for before, first in next, old.fields do
    local wanted = new.fields[match.partners[before]]
    if wanted then
      edits:table(before, first, wanted)
    end
  end
  for _, before in ipairs(old.variables) do
    if match.partners[before] then
      edits:variable(before, match.partners[before])
    end
  end
  for object, effect in next, new.effects do
    edits:effect(object, old.effects[object] or effects.none(), effect, time, not load.isGuarded)
  end
  for object, effect in next, old.effects do
    if not new.effects[object] then
      edits:effect(object, effect, effects.none(), time, not load.isGuarded)
    end
  end
end

---Gives both versions' functions one cell for each variable that they share.
---@param match corsac.internal.Match
---@return table<lightuserdata, function>
local function moveVariables(match)
  local cells = {}
  for _, before in ipairs(match.old.variables) do
    local after = match.partners[before]
    if after then
      -- The JIT takes a variable that its own version never assigns to for a constant, so neither cell will do.
      local cell = before.isMoved and fields.cellOf(before.cell, 1) or fields.newCell(fields.copy(before.cell).value)
      if not before.isMoved then
        origins[cell] = fields.cellOf(before.cell, 1)
      end
      cells[debug.upvalueid(before.cell, 1)], cells[debug.upvalueid(after.cell, 1)] = cell, cell
      after.isMoved = true
    end
  end
  return cells
end

---Tells of the closures that the game made and the coroutines that go on running code which has been edited.
---@param match corsac.internal.Match
---@param objects table<any, true>
---@param say fun(message: string)
local function reportOldCode(match, objects, say)
  local old, new = match.old, match.new
  local function check(closure, message)
    local info = not isLeftBehind[closure] and debug.getinfo(closure, "S")
    if info and info.source == "@" .. old.path and info.what ~= "main" then
      -- Its lines are those of the old version, so this is the last chance to read them.
      isLeftBehind[closure] = true
      for line = info.linedefined, match.distance > 0 and info.lastlinedefined or 0 do
        if not new.text():hasLine(old.text():line(line)) then
          return say(message:format(info.linedefined))
        end
      end
    end
  end
  for object in next, objects do
    if type(object) == "function" and not (old.names[object] or history.ownerOf(object)) then
      check(object, "closures that the game has made at line %d keep their old code")
    elseif type(object) == "thread" then
      for level = 0, math.huge do
        local frame = debug.getinfo(object, level, "f")
        if not frame then
          break
        end
        check(frame.func, "a coroutine that is inside the function at line %d keeps its old code")
      end
    end
  end
end

---Tells of the game's objects whose class is not in the new version, as when it has moved to another file.
---@param match corsac.internal.Match
---@param objects table<any, true>
---@param say fun(message: string)
local function reportOldClasses(match, objects, say)
  local old = match.old
  for object in next, objects do
    local class = type(object) == "table" and not old.names[object] and debug.getmetatable(object)
    if class and old.fields[class] and old.fields[class].__index and not match.partners[class] then
      for name in next, old.names[class] do
        if name ~= "__index" and name ~= "super" then
          say(("objects of the class %s keep its old code; restart to apply this edit"):format(name))
        end
      end
    end
  end
end

---Makes `Edits.elsewhere` for a file.
---@param file corsac.internal.File
---@return fun(name: any, first: any): any
local function globalsBeside(file)
  return function(name, first)
    local value
    for _, other in ipairs(loads.files) do
      local globals = other ~= file and other.version.effects[_G]
      if globals and globals.keys[name] then
        value = globals.to[name]
      elseif other.time > file.time and fields.isScalar(first) and other.version.text():assigns(name) then
        -- It has given it the same value, which left no trace.
        value = first
      end
    end
    return value
  end
end

---Tells of the objects that stay, although a constant that they were made with has been edited.
---@param edits corsac.internal.Edits
---@param stale table<any, true>
local function reportOldObjects(edits, stale)
  local match, edited = edits.match, {}
  for _, number in ipairs(edits.numbers) do
    edited[number.name] = true
  end
  for object, bytes in next, next(edited) and match.old.sealed or {} do
    local label = bytes == true and type(object) == "table" and not stale[object] and match.labels[object]
    for _, definition in next, label and match.new.text():definitionsOf(label) or {} do
      for name, sign in definition:gmatch("([%a_][%w_]*) ?(=?)") do
        if edited[name] and sign == "" then
          edits.say(("%s stays as it was made with the old %s; edit its statement, or restart"):format(label, name))
        end
      end
    end
  end
end

---@param file corsac.internal.File
---@param load corsac.internal.Load its second run
---@param new corsac.internal.Snapshot it describes the running game afterwards
---@param root any what the game holds that the heap may not show
---@param say fun(message: string)
---@return corsac.internal.Edits
function merge.apply(file, load, new, root, say)
  local old = file.version
  regardAsEffects(old, new)
  local match = newMatch(old, new, load.metatypes, load.isAlone == true and not load.journal.readsAnew)
  local edits = Edits.new(match, say)
  edits.elsewhere = globalsBeside(file)
  local stale, successors = outdated(match, load.journal.opensNewFiles), edits.hosts
  if not match.isUnedited then
    applyEdits(edits, load, file.time)
  end
  for before, after in next, match.partners do
    if old.upvalues[before] or stale[before] then
      successors[before] = after
      edits.changed = edits.changed or stale[before] == true
    elseif old.names[before] then
      successors[after] = before
      new.sealed[after] = old.sealed[before]
    end
  end
  worlds.findSuccessors(load.journal, file.journal, successors)
  history.adopt(new, function(made)
    return successors[made] or not new.names[made] and match.origins[made]
  end)
  if load.isGuarded then
    inherit(match)
  end

  local cells = moveVariables(match)
  local objects = heap.survey({ root, new, load }, function(object)
    return rawequal(object, old) or new.names[object] and successors[object]
  end)
  reportOldCode(match, objects, say)
  reportOldClasses(match, load.isGuarded and {} or objects, say)
  reportOldObjects(edits, stale)
  heap.replace(objects, successors, cells)
  history.findCells()
  for before in next, stale do
    table.insert(retired, type(before) == "cdata" and before or nil)
  end
  jit.flush()
  return edits
end

---Makes in the running game the changes of a file that was first loaded in the past, while another ran again.
---@param made corsac.internal.Snapshot
---@param time integer
---@param root any
---@param say fun(message: string)
function merge.bringForward(made, time, root, say)
  local nothing = { path = made.path, owner = -1, text = made.text, effects = {}, nested = {}, metatypes = {} }
  local edits = Edits.new(newMatch(snapshot.take(nothing, {}), made, {}, false), say)
  for object, effect in next, made.effects do
    edits:effect(object, effects.none(), effect, time, false)
  end
  if next(edits.hosts) then
    history.adopt(made, function(object)
      return edits.hosts[object]
    end)
    heap.replace(heap.survey(root), edits.hosts, {})
  end
end

---Copies variables back to where they first were, for the code that follows `run`.
function merge.restoreOrigins()
  for cell, origin in next, origins do
    fields.assign(origin, fields.copy(cell))
  end
end

return merge
