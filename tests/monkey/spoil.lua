-- Turns right arguments into wrong or extreme ones.

local api = require("api")
local corsac = require("corsac")
local dice = require("dice")
local extremes = require("extremes")
local ffi = require("ffi")
local files = require("files")
local pool = require("pool")

local spoil = {}

local oneOf = dice.oneOf

local numbers, strings = extremes.numbers, extremes.strings

local function cycle()
  local list = {}
  list[1], list.x, list.position = list, list, list
  return list
end

-- Stands for a class where an object of it is meant. A call may write to it, and leave the class whole.
local function like(class)
  return setmetatable({}, { __index = class })
end

-- Tables are made afresh, since a call may keep or change one.
local function junk()
  local kind = dice.whole(1, 8)
  if kind == 1 then
    return nil
  elseif kind == 2 then
    return dice.pick(numbers)
  elseif kind == 3 then
    return dice.pick(strings)
  elseif kind == 4 then
    return oneOf(true, false, false, function() end, io.stdin, coroutine.create(type))
  elseif kind == 5 then
    return oneOf(3LL, -1ULL, ffi.new("float", 0.5), ffi.new("void*"), ffi.new("float*"), ffi.new("uint8_t[3]"),
      ffi.new("float[?]", 0), ffi.new("double[16]"), ffi.typeof("int"), ffi.typeof("corsac_mat4"))
  elseif kind == 6 then
    return pool.any()
  end
  return oneOf({}, {}, { {} }, { 1 }, { 1, 2, 3 }, { "a", "b", "c" }, { x = 1 }, { 1, nil, 3 }, { [0] = 1, [2.5] = 1 },
    { { 1, 2, 3 }, 4 }, { false }, { [true] = 1 }, cycle(), like(corsac.draw), like(corsac.assets))
end

local function isPlain(value)
  return type(value) == "table" and not getmetatable(value) and not pool.notes(value) and not value._kind
end

local function spoiled(value, depth)
  local notes = pool.notes(value)
  if isPlain(value) and depth < 4 and dice.chance(0.8) then
    local keys = api.sortedKeys(value)
    for i = 1, #value do
      table.insert(keys, i)
    end
    local key = dice.chance(0.9) and dice.pick(keys) or dice.pick({ #value + 1, "unknown" })
    value[key] = spoiled(value[key], depth + 1)
    return value
  elseif dice.chance(0.3) then
    return junk()
  elseif type(value) == "number" and dice.chance(0.1) then
    return ffi.new("int64_t", value)
  elseif type(value) == "number" or type(value) == "nil" then
    return dice.pick(numbers)
  elseif type(value) == "string" then
    return oneOf(dice.pick(strings), dice.pick(files.all), value:sub(1, dice.whole(0, #value)), value:upper())
  elseif notes then
    return pool.any(notes.class)
  end
  return junk()
end

-- Spoils one argument or a part of it, and at times several, or calls a method without its object.
function spoil.arguments(arguments, entry)
  if entry.isExpression then
    arguments[1] = pool.any(entry.class)
    arguments[2] = arguments.n == 2 and spoiled(arguments[2], 0) or nil
    return
  elseif entry.class and dice.chance(0.05) then
    for i = 1, arguments.n do
      arguments[i] = arguments[i + 1]
    end
    return
  end
  repeat
    local i = dice.whole(1, arguments.n)
    arguments[i], arguments.n = spoiled(arguments[i], 0), math.max(arguments.n, 1)
  until dice.chance(0.7)
end

return spoil
