-- Programs that LuaJIT compiles wrongly, or into something slow, without the patches in cmake/patches/luajit. Each is
-- compiled afresh many times, since most faults need the recording to fall on a certain turn.

local options = require("jit.opt")
local test = require("corsac.test")

local programs = {
  ["unpack of lists of many lengths, with holes, ranges and a metatable that it must ignore"] = [[
    local function weigh(...)
      local sum = select("#", ...)
      for k = 1, sum do sum = sum + k * (select(k, ...) or 0.5) end
      return sum
    end
    local function tail(list, from) return unpack(list, from) end
    local list, sum = setmetatable({}, { __index = function() return 100 end }), 0
    for i = 1, 400 do
      if i % 40 == 0 then list = setmetatable({}, getmetatable(list)) elseif i % 3 == 0 then list[#list + 1] = i end
      local first, second = unpack(list)
      sum = sum + (first or 1) + (second or 2) + weigh(unpack(list)) + weigh(tail(list, i % 5))
      sum = sum + weigh(unpack(list, i % 7 - 2, i % 11)) + weigh(unpack(list, nil, "2")) + weigh(unpack(list, 1.5, 3.5))
      sum = sum + weigh(unpack(list, i > 300 and 2147483647 or 1, i > 300 and -2147483647 or 3))
    end
    return sum]],
  ["a store to a key that the last turn's literal lacks"] = [[
    local p, a, c, sum = {}, 1, 3, 0
    for i = 1, 400 do
      p[3] = math.floor(a / 5)
      sum = sum + (p.hp or 0)
      if i % 10 < 1 then p[i % 3 + 1] = nil else p = { hp = math.min(7, c) } end
    end
    return sum]],
  ["a field that only some literals have"] = [[
    local hits, last = 0, {}
    for i = 4, 404 do
      if last.hit then hits = hits + 1 end
      if i % 8 < 4 then last = { hit = i } else last = { miss = i } end
    end
    return hits]],
  ["a load from a table that turns out to be the one just stored to"] = [[
    local p, q, count = { x = 1 }, { x = false }, 0
    for i = 1, 400 do
      p.x = i
      if q.x then count = count + 1 end
      if i % 8 < 4 then q = p else q = { x = false } end
    end
    return count]],
  ["a carried literal whose field changes after the first turn"] = [[
    local p, a, sum = { x = 0 }, 1, 0
    for i = 1, 400 do
      if i % 8 == 0 then sum = sum + p.x end
      p = { x = a }
      a = 5
      if i % 8 == 3 then a = i end
    end
    return sum]],
  ["a carried literal that holds the loop's counter"] = [[
    local p, last, sum, kept = { 0 }, 0, 0, {}
    for i = 1, 400 do
      if i % 8 == 0 then sum = sum + p[1] end
      p, last, kept[1] = { i }, i, { i }
    end
    return sum + last]],
  ["the last turn's counter, read from a carried literal"] = [[
    local last, sum = { 0 }, 0
    for i = 1, 400 do
      local before = last[1]
      if i % 8 == 0 then sum = sum + before end
      last = { i }
    end
    return sum]],
  ["two results that a C function writes to one place"] = [[
    local ffi = require("ffi")
    ffi.cdef("double modf(double, double*);")
    local whole, sum = ffi.new("double[1]"), 0
    local function floor(x) ffi.C.modf(x, whole) return whole[0] end
    for i = 1, 400 do local first = floor(i / 3) sum = sum + (floor(i + 0.5) - first) end
    return sum]],
  ["a number key that moves from the hash to the array"] = [[
    local sum = 0
    for i = 1, 400 do
      local t = { a = 1, b = 2, c = 3, [1] = 1 }
      t[1] = i
      t.d = 4
      sum = sum + t[1]
    end
    return sum]],
  ["a new table that is reached again as a key"] = [[
    local sum = 0
    for i = 1, 400 do
      local item, set = { x = 1 }, {}
      set[item] = true
      next(set).x = i
      sum = sum + item.x
    end
    return sum]],
  ["string.sub with ends past the string and below zero"] = [[
    local out = {}
    for i = 1, 400 do out[i] = ("fox"):sub(i % 4, i % 11 - 5) end
    return table.concat(out, ",")]],
  ["string.sub with an end near -2^31"] = [[
    local starts, ends, length = { 2, 100 }, { -1, -2147483640 }, 0
    for i = 1, 400 do
      local at = math.floor(i / 300) + 1
      length = length + #("corsac"):sub(starts[at], ends[at])
    end
    return length]],
  ["__concat in the middle of a concatenation"] = [[
    local joined, text = setmetatable({}, { __concat = function(_, right) return right end }), ""
    for i = 1, 400 do text = "a" .. joined .. "b" .. "c" .. i .. "d" .. text:sub(1, 40) end
    return text]],
  ["a loop up to NaN"] = [[
    local turns, nan = 0, 0 / 0
    for i = 1, 400 do
      for _ = 1, i % 50 > 20 and nan or 2.5 do turns = turns + 1 if turns % 3 == 0 then break end end
    end
    return turns]],
  ["results in a literal that has other fields"] = [[
    local function pack(...) return { n = select("#", ...), ... } end
    local sum = 0
    for i = 1, 400 do
      local t = pack(i, 2, nil, 4, 5)
      sum = sum + t.n + t[1] + t[5] + #t + #{ unpack(t, 1, 4) }
    end
    return sum]],
}

for name, source in pairs(programs) do
  test.it("compiled code agrees with the interpreter on " .. name, function()
    jit.off()
    local interpreted = assert(loadstring(source))()
    jit.on()
    local results = {}
    for turn = 1, 56 do
      jit.flush()
      options.start("hotloop=" .. turn)
      results[turn] = loadstring(source)()
    end
    for turn, compiled in ipairs(results) do
      test.equal(compiled, interpreted, "recorded after " .. turn .. " turns")
    end
  end)
end

test.it("the compiler's listener calls no function that a game has replaced", function()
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

local function countTraces(source)
  local program, count = assert(loadstring(source)), 0
  local function onTrace(event)
    count = count + (event == "stop" and 1 or 0)
  end
  jit.flush()
  jit.attach(onTrace, "trace")
  program()
  jit.attach(onTrace)
  return count
end

test.it("a loop over a table of a call's results needs only a few traces", function()
  local traces = countTraces([[
    local function shade(x) return x, x / 2, x / 3, 1 end
    local sum = 0
    for i = 1, 20000 do
      for _, v in ipairs({ shade(i) }) do sum = sum + v end
    end]])
  test.truthy(traces > 0 and traces < 10, traces .. " traces")
end)

test.it("a loop that unpacks a short list is one trace", function()
  local source = [[
    local function add(r, g, b, a) return r + g + b + (a or 1) end
    local colors, sum = { { 1, 0.5, 0 }, { 0.5, 0, 1 } }, 0
    for i = 1, 20000 do sum = sum + add(unpack(colors[i % 2 + 1])) end]]
  -- LuaJIT's counters are shared by address, so now and then `add` gets hot first, and has a trace too.
  test.equal(math.min(countTraces(source), countTraces(source), countTraces(source)), 1)
end)

test.it("a call with hundreds of targets does not make a chain of hundreds of traces", function()
  local traces = countTraces([[
    local handlers, sum = {}, 0
    for i = 1, 300 do handlers[i] = loadstring("return function(x) return x + " .. i .. " end")() end
    for i = 1, 7000 do sum = handlers[i % 300 + 1](sum) end]])
  test.truthy(traces > 0 and traces < 100, traces .. " traces")
end)

test.it("a literal that is loaded from bytecode has room for all its keys", function()
  local util = require("jit.util")
  for round = 1, 50 do
    local source = ("local v = ... return { a# = v, b# = v, c# = v, d# = v }"):gsub("#", round)
    local loaded = assert(loadstring(string.dump(assert(loadstring(source)))))
    local template = util.funck(loaded, -1)
    for _, key in ipairs({ "a", "b", "c", "d" }) do
      -- `next` raises an error for a key that has no node.
      test.truthy(pcall(next, template, key .. round), key .. round)
    end
  end
end)

test.it("LuaJIT's own tools are built in", function()
  for _, name in ipairs({ "jit.dump", "jit.p", "jit.v" }) do
    test.equal(type(require(name).start), "function", name)
  end
end)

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
