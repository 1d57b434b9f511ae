-- Remembers the traces that LuaJIT could not finish. It never tries again what it has given up on, so this listens from
-- the start. It runs only when a trace starts or ends, and never in compiled or interpreted code.

local util = require("jit.util") --[[@as any]]

-- A game may replace the built-in functions. The listener keeps the originals, so that it never runs the game's code.
local type, sub, getinfo, funcinfo, traceinfo = type, string.sub, debug.getinfo, util.funcinfo, util.traceinfo

local aborts = {}

---What has become of the traces that start at one instruction, since the last that was compiled.
---@class corsac.internal.Attempts
---@field pc integer
---@field isSide boolean they start at an exit of another trace
---@field count integer
---@field abandoned? boolean the exit now leads to the interpreter
---@field file? string where the last one failed, if the game had a part in it
---@field line integer
---@field inEngine boolean it failed in something that this line calls
---@field code integer|string
---@field detail any

---By function prototype, which all its closures share and which keeps none of them alive.
---@type table<any, table<number, corsac.internal.Attempts>>
aborts.attempts = setmetatable({}, { __mode = "k" })

local started = setmetatable({}, { __mode = "v" })
local startPc, isSide = 0, false

---Corsac's own chunks have names that start with "=".
---@param info table from `funcinfo` or `debug.getinfo`
---@return boolean
local function isGame(info)
  return info.source ~= nil and sub(info.source, 1, 1) == "@"
end

---Recording runs along with the code, so the stack is still that of the failure.
---@return table?
local function gameCaller()
  for level = 3, 40 do
    local frame = getinfo(level, "Sl")
    if not frame or isGame(frame) then
      return frame
    end
  end
end

local function onTrace(event, trace, func, pc, code, detail)
  if event == "start" then
    started[1], startPc, isSide = func, pc, code ~= nil
    return
  end
  local start = event ~= "flush" and started[1] and funcinfo(started[1])
  if not start or not start.proto then
    return
  end
  local known, key = aborts.attempts[start.proto], isSide and -1 - startPc or startPc
  local attempts = known and known[key]
  if event == "abort" then
    known, attempts = known or {}, attempts or { pc = startPc, isSide = isSide, count = 0 }
    aborts.attempts[start.proto], known[key] = known, attempts
    local at = funcinfo(func, pc)
    attempts.inEngine = at.source ~= nil and not isGame(at)
    if not isGame(at) then
      at = isGame(start) and gameCaller() or {}
    end
    attempts.count, attempts.file, attempts.line = attempts.count + 1, at.source, at.currentline
    attempts.code, attempts.detail = code, type(detail) == "function" and funcinfo(detail).ffid or detail
  elseif attempts and traceinfo(trace).linktype == "interpreter" then
    attempts.abandoned = true
  elseif attempts then
    known[key] = nil
  end
end

---LuaJIT has room for one listener, so a game's own, such as `jit.v`, takes the place of this one.
function aborts.listen()
  ---@diagnostic disable-next-line: undefined-field
  jit.attach(onTrace, "trace")
end

return aborts
