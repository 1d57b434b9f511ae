-- Tells which of the JIT's failures have lasted, and says why in plain words.

local aborts = require("corsac.internal.jit.aborts")
local bit = require("bit")
local util = require("jit.util") --[[@as any]]
local vmdef = require("jit.vmdef") --[[@as any]]

local verdicts = {}

-- LuaJIT gives up on a loop or function after about 11 tries, unless so many fail that it loses count.
local persistent = 14

local givenUp = { IFORL = true, IITERL = true, ILOOP = true, IFUNCF = true, IFUNCV = true, ITERC = true }

local bytecodes = {
  FNEW = "it makes a closure; define the function outside the loop",
  UCLO = "a closure captures a local of this block; define the function outside the loop",
  VARG = "it reads ... in a loop; pass a table or fixed arguments",
  TSETM = "it ends a table with a call or ...; put that in parentheses",
  ITERN = "this pairs loop cannot be compiled; keep the items in an array",
  ISNEXT = "this pairs loop cannot be compiled; keep the items in an array",
}

local tooLong = "one pass of the loop is too long; split it into several loops"

---By LuaJIT's own text. False for what says nothing of the game's code.
---@type table<string, string|false>
local reasons = {
  ["error thrown or hook called during recording"] = "it raises an error, or a debug hook is set",
  ["bad argument type"] = "an FFI use that is not compiled: a table stored in a struct, or ffi.sizeof of a [?] array",
  ["trace too long"] = tooLong,
  ["too many snapshots"] = tooLong,
  ["machine code too long"] = tooLong,
  ["trace too deep"] = "its calls nest too deeply",
  ["call unroll limit reached"] = "it recurses too deeply; use a loop",
  ["leaving loop in root trace"] = "this loop nearly always ends after a turn or two; write the turns out",
  ["inner loop in root trace"] = "it holds a loop that is not compiled",
  ["loop unroll limit reached"] = "it holds many short loops or tail calls; write them out",
  ["persistent type instability"] = "a variable changes its type on every turn",
  ["too many variants of one place"] = "it meets dozens of different functions or kinds of table; sort them by kind",
  ["too many PHIs"] = "too many variables change in the loop",
  ["too many spill slots"] = "too many values are alive at once; split the loop",
  ["NYI: register coalescing too complex"] = "too many values are alive at once; split the loop",
  ["NYI: PHI shuffling too complex"] = "too many values are alive at once; split the loop",
  ["NYI: mixed sparse/dense table"] = "it fills an array out of order; fill it from 1 upwards",
  ["NYI: unsupported C type conversion"] = "this FFI conversion is not compiled; set the fields one by one",
  ["NYI: unsupported C function type"] = "this FFI call passes a struct by value; pass a pointer",
  ["trace too short"] = false,
  ["retry recording"] = false,
  ["down-recursion, restarting"] = false,
  ["NYI: return to lower frame"] = false,
  ["JIT compilation disabled for function"] = false,
  -- What it ran into is listed itself.
  ["blacklisted"] = false,
}

---@param opcode integer
---@return string
local function bytecodeName(opcode)
  return (vmdef.bcnames:sub(6 * opcode + 1, 6 * opcode + 6):gsub(" ", ""))
end

---@param attempts corsac.internal.Attempts
---@return string|false
local function reasonOf(attempts)
  local text, detail = vmdef.traceerr[attempts.code] or tostring(attempts.code), attempts.detail
  if attempts.inEngine and (reasons[text] ~= false or text == "blacklisted") then
    return "this call into Corsac is not meant for hot loops; move it out"
  elseif text:find("^NYI: bytecode") then
    return bytecodes[bytecodeName(detail)] or ("the bytecode %s is not compiled"):format(bytecodeName(detail))
  elseif text:find("FastFunc") then
    return ("%s is not compiled with these arguments"):format(vmdef.ffnames[detail] or "this function")
  elseif reasons[text] ~= nil then
    return reasons[text]
  end
  return (text:gsub("%%[sd]", tostring(detail)):gsub("^NYI: ", "not compiled: "))
end

---@param proto any
---@param attempts corsac.internal.Attempts
---@return boolean
local function hasLasted(proto, attempts)
  if attempts.abandoned or attempts.count >= persistent then
    return true
  end
  return not attempts.isSide and givenUp[bytecodeName(bit.band(util.funcbc(proto, attempts.pc), 0xff))] == true
end

---@return corsac.InterpretedLine[]
function verdicts.list()
  local lines, byPlace = {}, {}
  for proto, known in pairs(aborts.attempts) do
    for _, attempts in pairs(known) do
      local reason = attempts.file and hasLasted(proto, attempts) and reasonOf(attempts)
      -- An exit often leaves a loop, or meets another, and LuaJIT then goes on by way of the interpreter.
      if reason and not (attempts.isSide and vmdef.traceerr[attempts.code]:find("loop")) then
        local place = attempts.file .. ":" .. attempts.line
        local entry = byPlace[place]
        if not entry then
          entry = { file = attempts.file:sub(2), line = attempts.line, reason = reason, branch = true }
          lines[#lines + 1], byPlace[place] = entry, entry
        end
        if not attempts.isSide then
          entry.reason, entry.branch = reason, false
        end
      end
    end
  end
  table.sort(lines, function(a, b)
    if a.branch ~= b.branch then
      return b.branch
    end
    return a.file < b.file or a.file == b.file and a.line < b.line
  end)
  return lines
end

---The same for the overlay: a line of text for each place, and one for its reason.
---@return string
function verdicts.text()
  local parts = {}
  for i, entry in ipairs(verdicts.list()) do
    local place = ("%s:%d%s"):format(entry.file, entry.line, entry.branch and " (one branch)" or "")
    parts[i] = ("%s\n%s\n"):format(place:gsub("%c", " "), (entry.reason:gsub("%c", " ")))
  end
  return table.concat(parts)
end

-- Its own traces would add to the table that it walks.
jit.off(true, true)

return verdicts
