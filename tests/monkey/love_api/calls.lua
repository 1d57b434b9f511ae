-- Makes one call, and judges how it ends. A function with no hint teaches its own arguments: each error names the type
-- or the words that it wants, and the call is made again with those.

local api = require("love_api.list")
local dice = require("dice")
local extremes = require("extremes")
local journal = require("love_api.journal")
local pool = require("love_api.pool")
local watchdog = require("watchdog")

local calls = { faults = 0 }

local function pack(...)
  return { n = select("#", ...), ... }
end

local depth = 0

local plain = {
  number = function()
    return dice.oneOf(1, 1, 1, 0, 2, dice.whole(1, 20), dice.real())
  end,
  string = function()
    return dice.oneOf("fox", "hare", "é 1\n")
  end,
  boolean = function()
    return dice.chance(0.5)
  end,
  table = function()
    return dice.oneOf({}, { 1, 0, 0, 1, 4, 4 }, { { 1, 1, 0, 1 }, { 0, 4, 1, 1 }, { 4, 0, 1, 1 } })
  end,
  -- A callback makes calls too, from wherever the engine then is.
  ["function"] = function()
    return function(...)
      pool.collect(pack(...))
      if depth < 2 and dice.chance(0.1) then
        depth = depth + 1
        for _ = 1, 5 do
          calls.make(dice.pick(api.entries), dice.chance(0.35))
        end
        depth = depth - 1
      end
      return 1, 1, 1, 1
    end
  end,
}

calls.callback = plain["function"]

-- `wanted` is a type's name, or a list of words.
local function valueOf(wanted)
  if type(wanted) == "table" then
    return dice.pick(wanted)
  end
  return plain[wanted] and plain[wanted]() or plain[wanted] == nil and pool.right(wanted) or false
end

local function junk()
  local cycle = {}
  cycle[1] = cycle
  return dice.oneOf(nil, dice.pick(extremes.numbers), dice.pick(extremes.strings), dice.chance(0.5), pool.any(),
    pool.any(), dice.oneOf(print, io.stdin, debug.upvalueid(junk, 1), 3LL, coroutine.create(type)),
    dice.oneOf({}, { {} }, { "a" }, cycle))
end

local function spoiled(value, level)
  if type(value) == "table" and level < 3 and dice.chance(0.8) then
    local keys = require("sorted_keys")(value)
    local key = keys[1] and dice.chance(0.7) and dice.pick(keys) or dice.whole(1, #value + 1)
    value[key] = spoiled(value[key], level + 1)
    return value
  elseif dice.chance(0.3) then
    return junk()
  elseif type(value) == "number" or value == nil then
    return dice.pick(extremes.numbers)
  end
  return type(value) == "string" and dice.pick(extremes.strings) or junk()
end

-- Gives the arguments, with the object first for a method.
local function argumentsOf(entry, object)
  if entry.hint.arguments then
    local given = pack(entry.hint.arguments(object))
    return object and pack(object, unpack(given, 1, given.n)) or given
  end
  entry.wanted = entry.wanted or {}
  local arguments, first = { object }, object and 1 or 0
  local declared = debug.getinfo(entry.callee, "u").nparams - first
  local count = math.max(entry.needed or 0, dice.chance(0.4) and dice.whole(0, math.max(declared, 0)) or 0)
  for index = 1, count do
    arguments[first + index] = valueOf(entry.wanted[index] or "number")
  end
  arguments.n = first + count
  return arguments
end

local function learn(entry, arguments, message)
  local first = entry.class and 1 or 0
  local position, wanted, given = message:match("bad argument #(%d+) to '[%w_]*' %((%w+).- expected, got (%w+)")
  local word, choices = message:match("Invalid [^']*'([^']*)', expected one of: (.*)")
  position = tonumber(position)
  if position and position < 40 then
    entry.wanted[position] = wanted
    entry.needed = given == "nil" and math.max(entry.needed or 0, position) or entry.needed
    return true
  end
  for index = first + 1, word and arguments.n or 0 do
    if tostring(arguments[index]) == word and type(entry.wanted[index - first]) ~= "table" then
      entry.wanted[index - first] = assert(load("return {" .. choices .. "}"))()
      return true
    end
  end
end

local reported = {}

-- A clear error is raised at the caller's line.
local function judge(entry, line, message)
  if message:find("^corsac/") or message:find("attempt to ") or message:find("cannot convert '") then
    calls.faults = calls.faults + 1
    local kind = entry.name .. message:gsub("%d", ""):sub(1, 50)
    if not reported[kind] then
      reported[kind] = true
      journal.say("unclear error: %s\n  from %s", message:sub(1, 400), line:sub(1, 600))
    end
  end
end

local function invoke(callee, arguments)
  return (pack(callee(unpack(arguments, 1, arguments.n))))
end

function calls.make(entry, spoils, tries)
  local object = entry.class and pool.right(entry.class)
  local ends = entry.name:find(":release$") or entry.name:find(":destroy$")
  if entry.class and not object or ends and entry.worked > 0 and dice.chance(0.8) then
    entry.lastError = entry.lastError or "there was no such object"
    return
  end
  local isMade, arguments = pcall(argumentsOf, entry, object)
  if not isMade then
    entry.lastError = "its hint failed: " .. tostring(arguments)
    return
  end
  spoils = spoils and entry.worked > 0 and not entry.hint.isNeverSpoiled
  while spoils do
    local index = dice.whole(object and dice.chance(0.9) and 2 or 1, math.max(arguments.n, 2))
    local value = spoiled(arguments[index], 0)
    local most = entry.hint.most or entry.name:find("%.new") and 1025
    -- A size that is merely large is right, and slow.
    arguments[index] = most and type(value) == "number" and value > most and most or value
    arguments.n = math.max(arguments.n, index)
    if dice.chance(0.7) then
      break
    end
  end
  local line = journal.call(entry.name, arguments)
  watchdog.restart()
  local ok, results = pcall(invoke, entry.callee, arguments)
  if ok then
    entry.worked = entry.worked + 1
    return pool.collect(results)
  end
  local message = tostring(results)
  judge(entry, line, message)
  if not spoils then
    entry.lastError = message
    if not entry.hint.arguments and learn(entry, arguments, message) and (tries or 0) < 20 then
      calls.make(entry, false, (tries or 0) + 1)
    end
  end
end

-- Makes a new object of the class, if there is a way.
function calls.provide(class)
  if api.makers[class] then
    pool.make(class)
  end
end

return calls
