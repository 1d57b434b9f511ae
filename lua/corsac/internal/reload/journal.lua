-- Keeps what a file's top level got from outside the game's Lua, and what it did there. When the file runs again, the
-- same calls give the same results and do nothing. A call that an edit has added or changed is made in earnest.

local errors = require("corsac.internal.errors")
local fields = require("corsac.internal.reload.fields")

-- Lua's own, before they are replaced.
local next, remove = next, os.remove

---@class corsac.internal.Call
---@field results? table nil if it raised an error
---@field fractions? number[] what one line has drawn from `math.random`
---@field arrays? table<integer, string> what a C function left in those that it was passed, by their places
---@field errno? integer
---@field undo? fun(result: any) for when a later version no longer makes the call

---A call that has made something in a physics world.
---@class corsac.internal.Made
---@field call corsac.internal.Call
---@field name string of the method
---@field line string
---@field terrain? any[] for `world:terrain`, the world and the arguments

---@class corsac.internal.Journal
---@field chunk? function the top level
---@field frames integer that it has drawn
---@field owner integer
---@field text fun(): corsac.internal.Text
---@field earlier? corsac.internal.Journal that of the last version, while this one runs
---@field calls table<string, table<string|integer, any>> by the call: the lines that make it, and each line's calls
---@field lines table<string, table<string, { calls: corsac.internal.Call[], used: integer }>> the earlier ones in use
---@field files table<string, { bytes: string|false|nil }> each file that it used, as it found it
---@field standIns table<string, string>
---@field generators table<table, { first: string, running: string? }> the states of others' Random objects
---@field streams table<integer, { fractions: number[], used: integer }> by line, since `math.randomseed` was called
---@field level integer of the stack, at which the top level was last found
---@field saved table<string, true> the files whose saves led to this run
---@field say fun(message: string)
---@field foreignCalls integer how many calls of C functions it has made
---@field repeatedFor? string a C function because of which none of those can be kept
---@field handles table<number, string> by the small numbers that kept calls of C functions have given, those functions
---@field endings fun(succeeded: boolean)[] what to call when the top level has run
---@field made corsac.internal.Made[]
---@field isReseeded? boolean
---@field readsAnew? boolean it has read a file that was edited
---@field opensNewFiles? boolean
local Journal = {}
Journal.__index = Journal

---@param load { owner: integer, text: function }
---@param earlier? corsac.internal.Journal
---@param saved table<string, true>
---@param say fun(message: string)
---@return corsac.internal.Journal
function Journal.new(load, earlier, saved, say)
  local journal = { frames = 0, owner = load.owner, text = load.text, earlier = earlier }
  journal.saved, journal.say, journal.streams, journal.level = saved, say, {}, 1
  journal.calls, journal.lines, journal.files, journal.standIns, journal.generators = {}, {}, {}, {}, {}
  journal.foreignCalls, journal.handles, journal.endings, journal.made = 0, {}, {}, {}
  return setmetatable(journal, Journal)
end

local ids, idCount = setmetatable({}, { __mode = "k" }), 0

---A number that stands for an object in a call's key.
---@param object any
---@return integer
function Journal.idOf(object)
  if not ids[object] then
    idCount = idCount + 1
    ids[object] = idCount
  end
  return ids[object]
end

---@param value any
---@param depth integer
---@return string
local function describe(value, depth)
  if type(value) == "number" then
    return ("%.17g"):format(value)
  elseif fields.isScalar(value) then
    return type(value) .. tostring(value)
  elseif fields.isInWorld(value) or fields.kept[value] then
    return "object" .. Journal.idOf(value)
  elseif type(value) ~= "table" or depth > 4 or fields.isSealed(value) then
    return fields.bytesOf(value) or type(value)
  end
  local parts = {}
  for key, field in next, value do
    parts[#parts + 1] = describe(key, 5) .. "=" .. describe(field, depth + 1)
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

---What tells a call from others.
---@param name string
---@param ... any its arguments
---@return string
function Journal.keyOf(name, ...)
  for index = 1, select("#", ...) do
    name = name .. "\0" .. describe((select(index, ...)), 0)
  end
  return name
end

---A copy of plain tables, since the game may change those that it is given.
---@param value any
---@param copies table<table, table>
---@return any
local function clone(value, copies)
  if type(value) ~= "table" or getmetatable(value) then
    return value
  elseif not copies[value] then
    copies[value] = {}
    for key, field in next, value do
      copies[value][key] = clone(field, copies)
    end
  end
  return copies[value]
end

---The line of the top level that is running, or 0 if that has ended in a tail call.
---@return integer
function Journal:currentLineNumber()
  local frame = debug.getinfo(self.level, "fl")
  if frame and frame.func == self.chunk then
    return frame.currentline
  end
  for level = 3, math.huge do
    frame = debug.getinfo(level, "fl")
    if not frame then
      break
    elseif frame.func == self.chunk then
      self.level = level
      return frame.currentline
    end
  end
  return 0
end

---The earlier version's next such call from this line, or else from the line that was edited into it.
---@param key string
---@param line string
---@return corsac.internal.Call?
function Journal:earlierCall(key, line)
  local byLine = self.earlier and self.earlier.calls[key]
  if not byLine then
    return nil
  end
  local inUse = self.lines[key] or {}
  self.lines[key] = inUse
  if not inUse[line] then
    local calls = byLine[line]
    for _, other in ipairs(calls and {} or byLine) do
      if not calls and not inUse[other] and self.text():successorOf(other, self.earlier.text()) == line then
        calls, inUse[other] = byLine[other], { calls = {}, used = 0 }
      end
    end
    inUse[line] = { calls = calls or {}, used = 0 }
  end
  inUse[line].used = inUse[line].used + 1
  return inUse[line].calls[inUse[line].used]
end

---Notes a call, and gives the earlier version's if it made the same one.
---@param key string
---@param isNew? boolean it must be made in any case
---@return corsac.internal.Call call, boolean isKept
function Journal:enter(key, isNew)
  local line = self.text():line(self:currentLineNumber())
  local kept = not isNew and self:earlierCall(key, line)
  local byLine = self.calls[key] or {}
  if not byLine[line] then
    self.calls[key], byLine[line], byLine[#byLine + 1] = byLine, {}, line
  end
  table.insert(byLine[line], kept or {})
  return byLine[line][#byLine[line]], kept and true or false
end

---The next random number, from 0 to 1, of the line that is running. A line may draw millions, so they are one call.
---@param draw fun(): number
---@return number
function Journal:fraction(draw)
  local line = self:currentLineNumber()
  local stream = self.streams[line]
  if not stream then
    local call = self:enter("math.random", self.isReseeded)
    call.fractions = call.fractions or {}
    stream = { fractions = call.fractions, used = 0 }
    self.streams[line] = stream
  end
  stream.used = stream.used + 1
  stream.fractions[stream.used] = stream.fractions[stream.used] or draw()
  return stream.fractions[stream.used]
end

---@param call corsac.internal.Call
---@param ... any what it returned
---@return any ...
function Journal.keep(call, ...)
  call.results = { n = select("#", ...), ... }
  call.results[1] = type((...)) == "table" and clone(..., {}) or ...
  return ...
end

---@param call corsac.internal.Call
---@param name string
---@return any ...
function Journal.give(call, name)
  if not call.results then
    errors.raise(name .. ": it failed when the game started, and is not tried again until a restart")
  end
  return unpack(type(call.results[1]) == "table" and clone(call.results, {}) or call.results, 1, call.results.n)
end

---@param succeeded boolean
function Journal:runEndings(succeeded)
  for _, ending in ipairs(self.endings) do
    ending(succeeded)
  end
  self.endings = {}
end

---Ends a run of the file.
---@param succeeded boolean
---@param isGuarded? boolean it may have skipped calls that are still meant
function Journal:close(succeeded, isGuarded)
  for _, standIn in next, self.standIns do
    remove(standIn)
  end
  for generator, states in next, self.generators do
    if states.running then
      generator:setState(states.running)
    end
  end
  self:runEndings(succeeded)
  local function eachCall(journal, visit)
    for _, byLine in next, journal.calls do
      for _, line in ipairs(byLine) do
        for _, call in ipairs(byLine[line]) do
          visit(call)
        end
      end
    end
  end
  local earlier, isInForce = self.earlier, {}
  if earlier and not (succeeded and isGuarded) then
    eachCall(succeeded and self or earlier, function(call)
      isInForce[call] = true
    end)
    eachCall(succeeded and earlier or self, function(call)
      if call.undo and call.results and not isInForce[call] then
        call.undo(call.results[1])
      end
    end)
  end
  self.earlier, self.lines, self.standIns = nil, {}, {}
end

return Journal
