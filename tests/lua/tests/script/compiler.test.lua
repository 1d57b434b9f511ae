-- Loops that LuaJIT's betas compile wrongly when left to themselves. Each is compiled afresh many times, since the
-- fault needs the recording to fall on a turn at which a type changes.

local test = require("corsac.test")

-- A chunk that counts the turns at which `condition` holds of the last turn's table.
local function countingLoop(first, second, condition)
  return ([[
    local start, count, last = ..., 0, {}
    for i = start, start + 400 do
      count = count + (i > start and %s and 1 or 0)
      if i %% 8 < 4 then last = %s else last = %s end
    end
    return count
  ]]):format(condition, first, second)
end

for name, change in pairs({
  ["false to true"] = { "{ on = false }", "{ on = true }", "last.on" },
  ["nothing to a number"] = { "{ 1 }", "{ 1, 2 }", "last[2]" },
  ["a number to false"] = { "{ size = 1 }", "{ size = false }", "not last.size" },
  ["true to nothing"] = { "{ start, true }", "{ start }", "not last[2]" },
}) do
  test.it("a loop sees a field of the last turn's table go from " .. name, function()
    local source = countingLoop(unpack(change))
    for start = 1, 64 do
      jit.flush()
      test.equal(assert(loadstring(source))(start), 200, "starting at " .. start)
    end
  end)
end

test.it("so does a loop in a terrain's generator, which has a Lua state of its own", function()
  local source = countingLoop("{ on = false }", "{ on = true }", "last.on")
  local land = require("corsac").terrain.new({
    slopes = false,
    generator = function(x)
      jit.flush()
      return loadstring(source)(x % 64 + 1) - 190
    end,
  })
  for x = 0, 63 do
    test.equal(land:heightAt(x + 0.5, 0.5), 10, "at " .. x)
  end
end)

test.it("the compiler's listeners call no function that a game has replaced", function()
  local source = [[
    local kept
    for i = 1, 300 do kept = { 1, i } end
    for i = 1, 3000 do kept = function() return i end end
  ]]
  local loops, called, originals = assert(loadstring(source)), {}, {}
  for _, library in ipairs({ _G, string, debug, require("bit"), require("jit.util"), require("jit.opt") }) do
    for name, value in pairs(library) do
      if type(value) == "function" then
        originals[#originals + 1] = { library, name, value }
      end
    end
  end
  for at = 1, #originals do
    local library, name, value = originals[at][1], originals[at][2], originals[at][3]
    library[name] = function(...)
      called[name] = true
      return value(...)
    end
  end
  loops()
  for at = 1, #originals do
    originals[at][1][originals[at][2]] = originals[at][3]
  end
  test.deepEqual(called, {})
end)

test.it("a loop that makes no such table is still optimised, after one that does", function()
  local util, names = require("jit.util"), require("jit.vmdef").irnames
  local source = "local kept for i = 1, 300 do kept = { i } end for i = 1, 300 do kept = { x = i } end"
  local loops = assert(loadstring(source))
  local last
  local function onTrace(event, trace, func)
    last = event == "stop" and func == loops and util.traceinfo(trace).linktype == "loop" and trace or last
  end
  jit.attach(onTrace, "trace")
  loops()
  jit.attach(onTrace)
  local operations = {}
  for at = 1, util.traceinfo(last).nins do
    local code = math.floor(select(2, util.traceir(last, at)) / 256)
    operations[names:sub(6 * code + 1, 6 * code + 6)] = true
  end
  test.truthy(operations["LOOP  "])
end)
