-- Keeps a fault of LuaJIT's betas, which Debian 12 has, away from games.
--
-- Its loop optimiser takes a field of a table literal from the turn before to have the type that it saw while
-- recording. So `ipairs({ "x", "y", "z" })` inside another loop now and then ends early. A loop that makes such a table
-- is compiled without that optimiser. A literal whose keys are all names, with no constant values, is safe: each field
-- is a store.

local bit = require("bit")
local options = require("jit.opt")
local util = require("jit.util") --[[@as any]]
local vmdef = require("jit.vmdef") --[[@as any]]

-- The listener must run no compiled code, or the recorder can skip a bytecode. So it keeps the built-in functions: a
-- game may put Lua functions in their place, as tests and replays do with `next`.
local next, band, rshift, setOption = next, bit.band, bit.rshift, options.start
local funcbc, traceinfo, traceir, tracek = util.funcbc, util.traceinfo, util.traceir, util.tracek

local literals = {}

---@param names string six characters for each code
---@param name string
---@return integer
local function codeOf(names, name)
  return (names:find(("%-6s"):format(name), 1, true) - 1) / 6
end

local emptyTable, copiedTable = codeOf(vmdef.irnames, "TNEW"), codeOf(vmdef.irnames, "TDUP")

---The bytecodes at which a trace can become a loop. Tail calls loop at a function's head.
---@type table<integer, boolean>
local closesLoop = {}
for name in ("FORI JFORI FORL JFORL ITERN ITERL JITERL LOOP JLOOP FUNCF JFUNCF"):gmatch("%S+") do
  closesLoop[codeOf(vmdef.bcnames, name)] = true
end

---@param trace integer
---@return boolean
local function hasUnsafeLiteral(trace)
  for at = 1, traceinfo(trace).nins do
    local _, typed, template = traceir(trace, at)
    local operation = rshift(typed, 8)
    if operation == emptyTable or operation == copiedTable and next((tracek(trace, template))) ~= nil then
      return true
    end
  end
  return false
end

---@param trace integer
---@param func function
---@param pc integer negative in a C function
---@param depth integer
local function onBytecode(trace, func, pc, depth)
  if depth == 0 and pc >= 0 and closesLoop[band(funcbc(func, pc), 0xff)] then
    setOption(hasUnsafeLiteral(trace) and "-loop" or "+loop")
  end
end

function literals.guard()
  if jit.version:find("beta", 1, true) then
    ---@diagnostic disable-next-line: undefined-field
    jit.attach(onBytecode, "record")
  end
end

jit.off(true, true)

return literals
