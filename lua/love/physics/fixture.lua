-- Fixture.

local arguments = require("love.internal.arguments")
local contacts = require("love.physics.contact")
local engine = require("love.physics.engine")
local objects = require("love.internal.objects")
local parts = require("love.physics.parts")
local shapes = require("love.physics.shape")

local band, integer, live, number = bit.band, arguments.integer, parts.live, arguments.number

local fixtures = {}

local Fixture = parts.class("Fixture")

---Comes before Box2D destroys it.
---@param state love.physics.Part
function fixtures.forget(state)
  if state.shape then
    shapes.detach(state.shape)
  end
  parts.forget(state)
end

parts.addMethods(Fixture, "Fixture", function(state)
  contacts.announceEnds(state.body, state)
  local address = state.address
  if address then
    fixtures.forget(state)
    engine.destroyFixture(address)
  end
end)

local function read(fixture, call, which)
  return engine.fixtureValue(live(fixture, "Fixture", 0, call).address, which, 0)
end

for _, name in ipairs({ "Friction", "Restitution", "Density" }) do
  local getter, setter, which = "get" .. name, "set" .. name, parts.wordOf(name)
  Fixture[getter] = function(self)
    return (read(self, getter, which))
  end
  Fixture[setter] = function(self, value)
    engine.setFixtureValue(live(self, "Fixture", 0, setter).address, which, number(value, 1, setter), 0, 0)
  end
end

---@return boolean
function Fixture:isSensor()
  return read(self, "isSensor", "sensor") ~= 0
end

---@param isSensor boolean
function Fixture:setSensor(isSensor)
  local address = live(self, "Fixture", 0, "setSensor").address
  engine.setFixtureValue(address, "sensor", parts.truth(isSensor, "setSensor"), 0, 0)
end

---@return string
function Fixture:getType()
  return live(self, "Fixture", 0, "getType").kind
end

---@return userdata
function Fixture:getBody()
  return (parts.objectOf(live(self, "Fixture", 0, "getBody").body))
end

---@return userdata
function Fixture:getShape()
  local state = live(self, "Fixture", 0, "getShape")
  state.shape = state.shape or shapes.stateOf(state.kind, engine.shapeOf(state.address), state)
  return (parts.objectOf(state.shape))
end

---@param x number
---@param y number
---@return boolean
function Fixture:testPoint(x, y)
  local state = live(self, "Fixture", 0, "testPoint")
  x, y = number(x, 1, "testPoint"), number(y, 2, "testPoint")
  return engine.containsPoint(engine.shapeOf(state.address), state.body.address, 0, 0, 0, x, y)
end

---@return number ... the normal and the fraction, or nothing
function Fixture:rayCast(x1, y1, x2, y2, limit, child)
  local state = live(self, "Fixture", 0, "rayCast")
  child = integer(child, 6, "rayCast", 1)
  return shapes.cast(engine.shapeOf(state.address), state.body.address, 0, 0, 0, child, x1, y1, x2, y2, limit)
end

---@param child? integer
---@return number left, number top, number right, number bottom
function Fixture:getBoundingBox(child)
  local address = live(self, "Fixture", 0, "getBoundingBox").address
  child = math.max(integer(child, 1, "getBoundingBox", 1), 0)
  local left, top, right, bottom = engine.fixtureValue(address, "bounds", child - 1)
  return left, top, right, bottom
end

---@return number x, number y, number mass, number inertia
function Fixture:getMassData()
  local x, y, mass, inertia = read(self, "getMassData", "mass")
  return x, y, mass, inertia
end

---@return integer categories, integer mask, integer group
function Fixture:getFilterData()
  local categories, mask, group = read(self, "getFilterData", "filter")
  return categories, mask, group
end

---What is nil stays as it is.
local function setFilter(fixture, call, categories, mask, group)
  local address = live(fixture, "Fixture", 0, call).address
  local oldCategories, oldMask, oldGroup = engine.fixtureValue(address, "filter", 0)
  categories, mask, group = categories or oldCategories, mask or oldMask, group or oldGroup
  engine.setFixtureValue(address, "filter", band(categories, 0xffff), band(mask, 0xffff), band(group, 0xffff))
end

---@param categories integer
---@param mask integer
---@param group integer
function Fixture:setFilterData(categories, mask, group)
  local call = "setFilterData"
  setFilter(self, call, integer(categories, 1, call), integer(mask, 2, call), integer(group, 3, call))
end

---@return integer
function Fixture:getGroupIndex()
  return (select(3, read(self, "getGroupIndex", "filter")))
end

---@param group integer
function Fixture:setGroupIndex(group)
  setFilter(self, "setGroupIndex", nil, nil, integer(group, 1, "setGroupIndex"))
end

---@return integer bits of the categories that are in a list, or are the arguments
local function bitsOf(...)
  local list, isList, bits = ..., type((...)) == "table", 0
  for i = 1, isList and #list or select("#", ...) do
    local category = tonumber(isList and list[i] or not isList and (select(i, ...))) or 0
    if not (category >= 1 and category < 17) then
      arguments.raise("Values must be in range 1-16.")
    end
    bits = bit.bor(bits, 2 ^ (math.floor(category) - 1))
  end
  return bits
end

---@param bits integer
---@return integer ...
local function categoriesIn(bits)
  local list = {}
  for category = 1, 16 do
    list[#list + 1] = band(bits, 2 ^ (category - 1)) ~= 0 and category or nil
  end
  return unpack(list)
end

function Fixture:setCategory(...)
  setFilter(self, "setCategory", bitsOf(...))
end

---The categories that it does not collide with.
function Fixture:setMask(...)
  setFilter(self, "setMask", nil, bit.bnot(bitsOf(...)))
end

---@return integer ...
function Fixture:getCategory()
  return categoriesIn((read(self, "getCategory", "filter")))
end

---@return integer ...
function Fixture:getMask()
  return categoriesIn(bit.bnot((select(2, read(self, "getMask", "filter")))))
end

---@param body userdata
---@param shape userdata
---@param density? number
---@return userdata
function fixtures.new(body, shape, density)
  local owner, form = live(body, "Body", 1, "newFixture"), objects.check(shape, "Shape", 2, "newFixture")
  local world = owner.world
  density = number(density, 3, "newFixture", 1)
  parts.checkUnlocked(world)
  local address = engine.newFixture(owner.address, form.address, parts.nextId(world), density)
  return parts.add(world, Fixture, { address = address, body = owner, kind = form.kind })
end

---@param first userdata
---@param second userdata
---@return number distance, number x1, number y1, number x2, number y2
function fixtures.distance(first, second)
  local call = "getDistance"
  return engine.distanceBetween(live(first, "Fixture", 1, call).address, live(second, "Fixture", 2, call).address)
end

return fixtures
