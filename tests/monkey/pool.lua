-- The objects and records that calls have given, from which later calls take their arguments.

local annotations = require("annotations")
local api = require("api")
local dice = require("dice")

local pool = {
  -- The Draw that right arguments belong to.
  focus = nil,
  -- The number of the call in progress, after which its results are named.
  serial = 0,
}

-- Small, so that calls meet the same objects again and the collector has work.
local perClass = 5

local byClass, classes = {}, {}
-- Of each object: its `name`, its `class`, the `home` Draw (by name) that made it, and whether it is `released`.
local notes = setmetatable({}, { __mode = "k" })

function pool.notes(value)
  return (type(value) == "table" or type(value) == "cdata") and notes[value] or nil
end

local function add(value, class, home)
  if notes[value] then
    return
  end
  local name = class:match("[%w_]+$"):lower() .. pool.serial
  notes[value] = { name = name, class = class, home = class == "corsac.Draw" and name or home }
  if not byClass[class] then
    byClass[class] = {}
    table.insert(classes, class)
  end
  local list = byClass[class]
  list[#list < perClass and #list + 1 or dice.whole(1, perClass)] = value
  if annotations.isObject(class) then
    api.meet(value, class)
  end
end

-- Keeps what a result of that type holds.
function pool.collect(value, wanted, home)
  local class = annotations.classes[wanted.name]
  if type(value) ~= "table" and type(value) ~= "cdata" or notes[value] then
    return
  elseif wanted.kind == "union" then
    pool.collect(value, wanted[1], home)
  elseif wanted.kind == "list" and type(value) == "table" then
    pool.collect(dice.pick(value), wanted.item, home)
  elseif class then
    add(value, class.name, home)
    for _, field in ipairs(type(value) == "table" and class.fields or {}) do
      pool.collect(rawget(value, field.name), field.type, home)
    end
  end
end

local function ofClass(class, accept)
  local found = {}
  for _, name in ipairs(classes) do
    for _, value in ipairs(annotations.isA(name, class) and byClass[name] or {}) do
      found[#found + 1] = accept(notes[value]) and value or nil
    end
  end
  return (dice.pick(found))
end

-- One that should work: not released, and not another Draw's.
function pool.right(class)
  if class == "corsac.Draw" then
    return pool.focus
  end
  local focus = pool.focus and notes[pool.focus].name
  return ofClass(class, function(note)
    return not note.released and (note.home or focus) == focus
  end)
end

-- One in any state, and without `class` of any class.
function pool.any(class)
  return ofClass(class or dice.pick(classes), function()
    return true
  end)
end

return pool
