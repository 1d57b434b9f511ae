-- Makes one call, and judges how it ends.

local annotations = require("annotations")
local api = require("api")
local dice = require("dice")
local hints = require("hints")
local journal = require("journal")
local pool = require("pool")
local spoil = require("spoil")
local values = require("values")
local watchdog = require("watchdog")

local calls = { tally = { spoiled = 0, worked = 0, faults = 0, frames = 0, drawn = 0 } }
local tally, clock = calls.tally, os.clock

local luaWords = { "attempt to ", "bad argument", "cannot convert", "has no member", "stack overflow", "out of memory" }

-- A clear error is raised at the caller's line, and has a remedy or is one whose words lupa or an assertion fixes.
-- A game under test runs in a coroutine, which may have no line of the caller's.
local function isClear(message, entry)
  local text = message:match("^calls%.lua:%d+: (.*)") or message:match("^expression:1: (.*)")
  text = text or entry.name:lower():find("^test%.?game") and not message:find("^corsac/") and message
  for _, words in ipairs(luaWords) do
    text = text and not text:find(words, 1, true) and text
  end
  return text and (text:find("; ") or text:find("^lupa: ") or text:find("expected "))
end

local reported = {}

local function fault(entry, line, message)
  tally.faults = tally.faults + 1
  local kind = entry.name .. tostring(message):gsub("%d", ""):sub(1, 50)
  if not reported[kind] then
    reported[kind] = true
    journal.say("unclear error: %s\n  from %s", tostring(message):sub(1, 400), line:sub(1, 600))
  end
end

local function pack(...)
  return { n = select("#", ...), ... }
end

local function invoke(callee, arguments)
  return (pack(callee(unpack(arguments, 1, arguments.n))))
end

local function note(entry, receiver, notes)
  if entry.key == "release" then
    notes.released = true
  elseif entry.name == "Draw:beginFrame" then
    notes.inFrame = true
  elseif entry.name == "Draw:endFrame" then
    tally.frames, tally.drawn = tally.frames + 1, tally.drawn + (receiver:stats().drawCalls > 0 and 1 or 0)
  end
end

-- Gives the first result. If it lacks an object it is left out, and with `provide` one is made for the next time.
function calls.make(entry, spoiled, provide)
  local arguments, lacking = values.arguments(entry)
  if not arguments then
    return provide and calls.provide(lacking) or nil
  elseif spoiled then
    spoil.arguments(arguments, entry)
    hints.limit(entry, arguments)
    tally.spoiled = tally.spoiled + 1
  end
  pool.serial, entry.tried = pool.serial + 1, entry.tried + 1
  local line = journal.call(pool.serial, entry, arguments)
  watchdog.restart()
  local start = clock()
  local ok, results = pcall(invoke, entry.callee, arguments)
  entry.seconds = (entry.seconds or 0) + clock() - start
  if clock() - start > 1.5 and os.getenv("MONKEY_COSTS") then
    journal.say("slow %.1f #%d %s", clock() - start, pool.serial, line:sub(1, 500))
  end
  local notes = pool.notes(arguments[1])
  if notes and entry.name == "Draw:endFrame" then
    notes.inFrame = false
  end
  if not ok then
    entry.lastError = spoiled and entry.lastError or results
    -- The end of a run releases its window and its Draw.
    if notes and not spoiled and #entry.parameters == 1 and tostring(results):find("was released") then
      notes.released = true
    end
    return not isClear(tostring(results), entry) and fault(entry, line, results) or nil
  end
  entry.worked, tally.worked = entry.worked + 1, tally.worked + 1
  if notes then
    note(entry, arguments[1], notes)
  end
  for i, type in ipairs(entry.results) do
    pool.collect(results[i], type, notes and notes.home)
  end
  return results[1]
end

-- Makes one of the calls that give an object of that class.
function calls.provide(class)
  local makers = {}
  for _, entry in ipairs(api.entries) do
    local result = entry.results[1] or {}
    makers[#makers + 1] = entry.class ~= class and annotations.isA(result.name or "", class) and entry or nil
  end
  if #makers > 0 then
    calls.make(dice.pick(makers), false, dice.chance(0.8))
  end
end

-- Makes the call of that name with right arguments.
function calls.named(name)
  for _, entry in ipairs(api.entries) do
    if entry.name == name then
      return calls.make(entry, false)
    end
  end
end

return calls
