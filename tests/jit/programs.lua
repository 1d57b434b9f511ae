-- Makes a random Lua program from a seed. A program's result never depends on the order of `pairs`, on an address,
-- or on the length of a list with holes, so the compiler and the interpreter must agree on it.
--
-- A form is a template in which <name> stands for a random form of that kind. Each program draws on a random part of
-- the forms, so that a few of them meet each other far more often than they would if all were always in play.

local prelude = [[
local ffi, clear, newTable, Point = ...
local V = {}
V.__index = V
local function vec(x, y) return setmetatable({ x = x, y = y }, V) end
function V.__add(u, v) return vec(((u.x or 1) + (v.x or 2)) % 89, u.y or v.y) end
local Fallback = { __index = function(_, key) return key == "hp" and 6 or nil end }
local Doubling = { __newindex = function(t, key, value) rawset(t, key, value and value * 2 % 50) end }
local Base = { __index = { y = 4, 8 } }
local Joined = setmetatable({}, { __concat = function(u, v) return type(u) == "table" and v or u end })
local function sum(t) local n = 0 for _, v in pairs(t) do n = n + (v and math.floor(v) % 64 + 1 or 70) end return n end
local function count(t) local n, k = 0, next(t) while k ~= nil do n, k = n + 1, next(t, k) end return n end
local function walk(step, t) local n = 0 for _ in step, t do n = n + 1 end return n end
local function total(...) local n = 0 for k = 1, select("#", ...) do n = n + (select(k, ...) or 3) end return n end
local function three(x, y) return x, y, 7 end
local function pass(...) return ... end
local function depth(n) if n <= 0 then return 0 end return 1 + depth(n - 1) end
local function countdown(n, kept) if n <= 0 then return kept end return countdown(n - 1, { x = n, y = kept.x }) end
local function refuse(n) if n % 5 < 1 then error({ hp = n }) end return { x = n } end
local function set(t, key, value) t[key] = value return t end
local a, b, c, s, w, z = 1, 2, 3, 0, "corsac", ""
local p, q, r, box = {}, { x = 1 }, { 1, 2 }, { {}, {}, top = {} }
local L, G, u, bytes, point = {}, {}, 5, ffi.new("uint8_t[8]"), Point(1, 2)
local function bump(n) u = (u + n) % 101 return u end
local f = bump
local turn = coroutine.wrap(function() for k = 1, 1e9 do coroutine.yield(k % 7) end end)
]]

local ending = [[
local out = { a, b, c, s, u, w, z, f(1), point.x, point.y, #L, table.concat(L, ","), sum(G), count(G) }
for _, t in ipairs({ p, q, r, box[1], box[2], box.top }) do
  out[#out + 1] = ("%s/%s%s%s"):format(count(t), t == p, t == q, t == r)
  for _, key in ipairs({ "x", "y", "hp", 0, 1, 2, 3, 4, 9, 0.5, true }) do out[#out + 1] = tostring(t[key]) end
end
for k = 0, 7 do out[#out + 1] = bytes[k] end
return table.concat(out, " ")
]]

-- The forms in `simple` hold no form of their own kind, and are the only ones used deep in a program.
local kinds = {
  N = { simple = { "a", "b", "c" } },
  T = { simple = { "p", "q", "r" } },
  D = { simple = { "0", "1", "2", "3", "4", "5", "7", "9" } },
  P = { simple = { "1", "2", "3" } },
  M = { simple = { "2", "3", "4", "5", "7", "8", "10", "13", "16", "33" } },
  F = { simple = { "x", "y", "hp" } },
  key = {
    simple = { "<P>", "<P>", "'<F>'", "'<F>'", "i % 3 + 1", "i % 5", "4", "9", "0", "0.5", "true", "i % 3 / 2" },
    "(<cond> and 'x' or 'y')", "(<cond> and <P> or 'hp')", "<whole> % 4",
  },
  place = {
    simple = { "<T>.<F>", "<T>.<F>", "<T>[<P>]", "<T>[<P>]", "<T>[i % 3 + 1]" },
    "<T>[<key>]", "box[i % 2 + 1].<F>", "box.top[<key>]", "box[1][<P>]", "G[i % 17 + <D> - 3]",
  },
  whole = { simple = { "i", "<D>", "(#L)", "(#w)" }, "math.floor(<num>)", "math.ceil(<num>)" },
  num = {
    simple = { "i", "<N>", "<N>", "<D>", "(<place> or <D>)", "(<place> or <D>)" },
    "(<num> + <num>) % 97", "(<num> - <num>) % 97", "(<num> * <num>) % 97", "(<num> / 4)", "(- <num>)", "(<num> - <M>)",
    "(<num> % <M>)", "(<num> % -<M>)", "(<whole> ^ 2 % 61)", "(i * 2147483 * 10 % 83)", "(2147483600 + i) % 77",
    "math.min(<num>, <num>)", "math.max(<num>, <num>)", "math.floor(<num> / <M>)", "math.abs(<num>)",
    "math.floor(math.sqrt(math.abs(<num>)))", "math.fmod(<num>, <M>)", "(math.modf(<num>))", "bit.band(<whole>, <M>)",
    "bit.bxor(<whole>, <whole>)", "bit.rshift(<whole>, <D>) % 50", "bit.lshift(<whole>, i) % 31",
    "(<cond> and <num> or <num>)", "#L", "(L[#L] or 0)", "(L[<P>] or 0)", "u", "bump(<num>)", "f(<num>)", "turn()",
    "sum(<tab>)", "count(<tab>)", "walk(next, <tab>)", "(rawget(<tab>, <key>) or 1)", "((<tab>)[<key>] or 2)",
    "total(<val>, <val>)", "total(three(<val>, <val>))", "total(unpack(<tab>, 1, <P>))",
    "total(unpack(L))", "total(unpack(L, i % 4))", "total(unpack(<tab>, i % 5 - 1, <whole> % 12))",
    "((unpack(<tab>, <P>, <D>)) or 4)", "#{ unpack(L, 1, math.min(#L, i % 11)) }", "total(unpack({ <num>, <num> }))",
    "total(pass(<val>, pass(i, a)))", "(select(<P>, three(<num>, <num>)))", "#{ three(<num>, <num>) }",
    "depth(i % <M>)", "#<str>", "((<str>):byte(<whole> % 9 - 4) or 0)", "total((<str>):byte(<P>, i % 6 - 2))",
    "((<str>):find('c', i % 7 - 2, true) or 0)", "tonumber(tostring(<whole>))", "bytes[i % 8]", "bytes[<P>]", "point.x",
    "point.y", "tonumber((1LL * <whole> - 9) % 7)",
  },
  val = { simple = { "i", "<N>", "<D>", "false", "nil", "<num>", "<num>", "<place>" } },
  str = {
    simple = { "w", "z", "'fox'", "''" },
    "(<str> .. <str>)", "(<str> .. <whole> % 10)", "(<str>):sub(i % 9 - 4, <whole> % 11 - 5)", "(<str>):sub(<P>)",
    "(<str>):upper()", "(<str>):reverse()", "(<str>):rep(i % 3)", "string.char(97 + i % 5)", "type(<val>)",
    "('%d:%s'):format(<whole> % 100, <str>)", "table.concat(L, '', 1, math.min(#L, 2))",
    "(<str> .. Joined .. <str> .. <str>)",
  },
  cond = {
    simple = { "i % <M> < <P>", "i % <M> < <D>", "i > <D>0", "i > 1<D>0", "<place>", "not <place>" },
    "<num> < <num>", "<num> == <num>", "<num> >= <num>", "<T> == <tab>", "<place> == nil", "next(<T>) == nil",
    "(<cond> and <cond>)", "(<cond> or <cond>)", "<str> == <str>", "<str> < <str>", "getmetatable(<T>) == V",
    "<whole> * <whole> ~= 0",
  },
  tab = {
    simple = {
      "<T>", "<T>", "{}", "{ <F> = <val> }", "{ <F> = <N> }", "{ x = i, y = <N> }", "{ x = <val>, y = <val> }",
      "{ <val> }", "{ <val>, <val> }", "{ <num>, <num>, <num> }", "{ 1, 2 }", "{ <F> = <D>, <val> }",
    },
    "{ x = 1, y = 2, hp = 3, [<P>] = <D> }", "(next({ [<tab>] = true }))", "{ pass(<val>, <val>, <val>, <val>) }",
    "{ x = <val>, three(<val>, <val>) }", "{ [<key>] = <val> }", "{ [<P>] = <val>, <F> = <val> }",
    "{ three(<val>, <val>) }", "newTable(<D>, <P>)", "vec(<val>, <val>)", "(vec(<num>, <val>) + vec(<val>, <val>))",
    "setmetatable({}, Fallback)", "setmetatable({ <F> = <val> }, Doubling)", "setmetatable({ <val> }, Base)",
    "set(<tab>, <key>, <val>)", "box.top", "box[i % 2 + 1]", "(<cond> and <tab> or <tab>)", "countdown(i % 4, <tab>)",
    "(select(2, pcall(refuse, <whole>)))",
  },
  -- Plain moves of values, with rare branches. These leave the optimiser the most to forward and to sink.
  atom = { simple = { "i", "i", "<N>", "<N>", "<D>", "(<T>.<F> or <D>)", "(<T>[<P>] or <D>)", "point.x", "u" } },
  move = {
    simple = {
      "<N> = <atom>", "<N> = <atom>", "u = <atom>", "s = s + <atom>", "s = s + <atom>", "<T> = <T>", "p, q = q, p",
      "<T> = { <atom> }", "<T> = { <F> = <atom> }", "<T> = { <atom>, <atom>, <F> = <atom> }", "<T> = vec(<atom>, i)",
      "<T>.<F> = <atom>", "<T>[<P>] = <atom>", "<T>.<F> = nil", "box.top = <T>", "point = Point(<atom>, i)",
    },
    always = {
      "if i % <M> == 0 then s = s + <atom> end", "if i % <M> == <D> then <move> end",
      "do local k = <atom> <move> if i % <M> == 0 then s = s + k end end",
    },
  },
  stmt = {
    simple = {
      "<N> = <num> % 1000", "<N> = <D>", "<N> = i", "s = (s * 31 + <num>) % 1000003", "s = (s * 31 + <num>) % 1000003",
      "<T> = <tab>", "<T> = <tab>", "<place> = <val>", "<place> = <val>", "<place> = nil", "p, q = q, p",
      "p, q, r = r, p, <tab>",
    },
    "a, b = b, <num> % 1000", "<place>, <N> = <val>, <num> % 1000", "rawset(<T>, <key>, <val>)", "clear(<T>)",
    "box.top = <tab>", "box[i % 2 + 1] = <tab>", "box = { <tab>, <T>, top = <tab> }", "setmetatable(<T>, Base)",
    "setmetatable(<T>, nil)", "L[#L + 1] = <whole>", "table.insert(L, <whole>)", "table.insert(L, 1, <whole>)",
    "table.remove(L)", "L[#L] = nil", "if #L > 5 then table.remove(L, 1) end", "if #L > 9 then L = {} end",
    "L = { <whole>, <whole> }", "clear(L)", "w = (<str>):sub(1, 12)", "z = (<str>):sub(-8)", "u = <num> % 100",
    "bytes[i % 8] = <whole> % 256", "bytes[<P>] = i % 256", "point = Point(<num> % 50, <whole> % 50)",
    "point.x = <num> % 50", "point = Point(point.y, i)",
    "do local k = <num> f = function(n) k = (k + n) % 53 return k end end",
    "do local t = <tab> t[<key>] = <val> <stmt> <N> = (t[<key>] or 1) % 1000 end",
    "do local t = <T> <T> = <tab> t.<F> = <val> end", "if i % 64 == 0 then collectgarbage('step') end",
    "for k in pairs(<T>) do G[k] = i % 5 end",
    "do local t = <T> for k, v in pairs(t) do t[k] = v and (v + 1) % 9 or nil end end",
    always = {
      "if <cond> then <stmt> else <stmt> end", "if <cond> then <stmt> else <stmt> end",
      "if <cond> then <stmt> <stmt> end",
    },
    "if <cond> then <stmt> elseif <cond> then <stmt> else <stmt> end", "for _ = 1, <P> do <stmt> end",
    "for j = i % 4, 1, -1 do s = s + j <stmt> end",
    "for j = 0, 1, 0.5 do <stmt> if <cond> then break end s = s + j end",
    "for _, v in ipairs({ <num>, 2, 3 }) do s = s + v <stmt> end",
    "for _, v in ipairs({ 1, false, 3 }) do <N> = v or 4 end",
    "do local n = i % 3 while n > 0 do n = n - 1 <stmt> end end",
    "do local n = 0 repeat n = n + 1 <stmt> until n > 2 or <cond> end",
    "do if <cond> then goto skip end <stmt> ::skip:: end", "pcall(function() <stmt> end)",
    "for _ = 1, i % 9 / (i % 3) * 0 + 2 do <stmt> end",
  },
}

local loops = {
  "for i = 1, %d do\n%s\nend\n",
  "for i = 1, %d do\n%s\nend\n",
  "local i = 0 while i < %d do i = i + 1\n%s\nend\n",
  "local turns = %d local function frame(i)\n%s\nend for i = 1, turns do frame(i) end\n",
  "for outer = 0, %d / 20 - 1 do for inner = 1, 20 do local i = outer * 20 + inner\n%s\nend end\n",
}

local random = math.random

local function pick(list)
  return list[random(#list)]
end

-- The forms of one program: for each kind, those for shallow places and those for deep ones.
local function chooseForms()
  local share, chosen = pick({ 0, 0.1, 0.1, 0.25, 0.5, 1 }), {}
  for name in ("N T D P M F key place whole num val str cond tab atom move stmt"):gmatch("%S+") do
    local kind, deep, shallow = kinds[name], {}, {}
    for _, form in ipairs(kind.simple) do
      deep[#deep + 1] = random() < 0.7 and form or nil
    end
    deep[#deep + 1] = kind.simple[1]
    for _, list in ipairs({ deep, kind.always or {} }) do
      for _, form in ipairs(list) do
        shallow[#shallow + 1] = form
      end
    end
    for _, form in ipairs(kind) do
      shallow[#shallow + 1] = random() < share and form or nil
    end
    chosen[name] = { shallow = shallow, deep = deep }
  end
  return chosen
end

local function expand(forms, name, room)
  local form = pick(room > 0 and forms[name].shallow or forms[name].deep)
  return (form:gsub("<(%a+)>", function(inner)
    return expand(forms, inner, room - 1)
  end))
end

---@param seed integer
---@return string source
---@return string[] options for `jit.opt.start`, which move the turns at which traces are recorded
return function(seed)
  math.randomseed(seed)
  local forms, body = chooseForms(), {}
  local shareOfMoves = pick({ 0, 0, 0.7, 1 })
  for line = 1, random(2, 7) do
    body[line] = "  " .. expand(forms, random() < shareOfMoves and "move" or "stmt", random(2, 4)) .. ";"
  end
  local eager = random() < 0.75
  local options = { "hotloop=" .. (eager and random(1, 12) or 56), "hotexit=" .. (eager and random(1, 4) or 10) }
  return prelude .. pick(loops):format(eager and 120 or 400, table.concat(body, "\n")) .. ending, options
end
