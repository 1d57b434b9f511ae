-- The objects that calls have given, from which later calls take their arguments.

local api = require("love_api.list")
local dice = require("dice")
local journal = require("love_api.journal")

local pool = {}

-- Small, so that calls meet the same objects again and the collector has work.
local perClass = 4

local byClass, classes = {}, {}

-- Keeps the objects among some results.
function pool.collect(value, depth)
  if type(value) == "table" and (depth or 0) < 2 then
    for index = 1, math.min(value.n or #value, 8) do
      pool.collect(value[index], (depth or 0) + 1)
    end
  elseif type(value) == "userdata" and not journal.births[value] and (getmetatable(value) or {}).typeOf then
    local class = value:type()
    if not byClass[class] then
      byClass[class], classes[#classes + 1] = {}, class
    end
    local list = byClass[class]
    list[#list < perClass and #list + 1 or dice.whole(1, perClass)], journal.births[value] = value, journal.serial
    api.meet(value)
  end
end

local function isLive(object)
  return require("love.internal.objects").test(object, "Object") and not (object.isDestroyed and object:isDestroyed())
end

-- Makes a new object of a class that has a maker in the hints.
function pool.make(class)
  journal.call("making a " .. class, { n = 0 })
  local isMade, object = pcall(api.makers[class])
  pool.collect(isMade and object)
  return isMade and object or nil, not isMade and object or nil
end

-- One that should work, of that class or of one derived from it.
function pool.right(class)
  local found = {}
  for _, name in ipairs(classes) do
    for _, object in ipairs(byClass[name]) do
      found[#found + 1] = object:typeOf(class) and isLive(object) and object or nil
    end
  end
  return dice.pick(found) or api.makers[class] and (pool.make(class)) or nil
end

-- One of any class, in any state.
function pool.any()
  return classes[1] and dice.pick(byClass[dice.pick(classes)])
end

return pool
