-- World.

local arguments = require("love.internal.arguments")
local contacts = require("love.physics.contact")
local deprecations = require("love.internal.deprecations")
local engine = require("love.physics.engine")
local fixtures = require("love.physics.fixture")
local objects = require("love.internal.objects")
local parts = require("love.physics.parts")
local step = require("love.physics.step")

local live, number, objectOf, type = parts.live, arguments.number, parts.objectOf, type

---@param world love.physics.World
local function destroy(world)
  world.isDoomed = world.isLocked
  if world.isLocked or not world.address then
    return
  end
  for _, part in ipairs(world.parts) do
    if part then
      (part.is.Fixture and fixtures.forget or parts.forget)(part)
    end
  end
  world.native:release()
  world.address, world.callbacks, world.parts, world.contacts = nil, {}, {}, {}
end

local World = objects.class("World", nil, destroy)

function World:destroy()
  destroy(live(self, "World", 0, "destroy"))
end

---@return boolean
function World:isDestroyed()
  return not objects.check(self, "World", 0, "isDestroyed").address
end

---@return boolean
function World:isLocked()
  return live(self, "World", 0, "isLocked").isLocked
end

local orderOfDestruction = { "Body", "Fixture", "Joint" }

---@param seconds number
---@param velocityIterations? integer
---@param positionIterations? integer
function World:update(seconds, velocityIterations, positionIterations)
  local world, call = live(self, "World", 0, "update"), "update"
  seconds = number(seconds, 1, call)
  positionIterations = velocityIterations == nil and 3 or arguments.integer(positionIterations, 3, call)
  parts.checkUnlocked(world, "")
  local failure = step(world, seconds, arguments.integer(velocityIterations, 2, call, 8), positionIterations)
  local doomed = world.doomed
  if doomed then
    world.doomed = nil
    for _, name in ipairs(orderOfDestruction) do
      for _, state in ipairs(doomed[name]) do
        if state.address then
          parts.destroyers[name](state)
        end
      end
    end
  end
  if world.isDoomed then
    destroy(world)
  end
  if failure then
    error(failure[1], 0)
  end
end

---@param value any
---@param position integer
---@param call string
---@return function
local function checkFunction(value, position, call)
  return type(value) == "function" and value or arguments.expected(position, call, "function", type(value))
end

---@param world love.physics.World
---@param first integer the number of the first event
---@param callbacks table
---@param count integer
---@param call string
local function listen(world, first, callbacks, count, call)
  for i = 1, count do
    callbacks[i] = callbacks[i] ~= nil and checkFunction(callbacks[i], i, call)
  end
  table.move(callbacks, 1, count, first, world.callbacks)
  local bits = 0
  for event = 1, 5 do
    bits = bits + (world.callbacks[event] and 2 ^ (event - 1) or 0)
  end
  engine.setWorldValue(world.address, "listening", bits, 0)
end

function World:setCallbacks(begins, ends, preSolve, postSolve)
  listen(live(self, "World", 0, "setCallbacks"), 1, { begins, ends, preSolve, postSolve }, 4, "setCallbacks")
end

---@return function? begins, function? ends, function? preSolve, function? postSolve
function World:getCallbacks()
  local callbacks = live(self, "World", 0, "getCallbacks").callbacks
  return callbacks[1] or nil, callbacks[2] or nil, callbacks[3] or nil, callbacks[4] or nil
end

---@param filter? function
function World:setContactFilter(filter)
  listen(live(self, "World", 0, "setContactFilter"), 5, { filter }, 1, "setContactFilter")
end

---@return function?
function World:getContactFilter()
  return live(self, "World", 0, "getContactFilter").callbacks[5] or nil
end

---@return number x, number y
function World:getGravity()
  return engine.worldValue(live(self, "World", 0, "getGravity").address, "gravity")
end

---@param x number
---@param y number
function World:setGravity(x, y)
  local call = "setGravity"
  engine.setWorldValue(live(self, "World", 0, call).address, "gravity", number(x, 1, call), number(y, 2, call))
end

---@param x number
---@param y number
function World:translateOrigin(x, y)
  local world, call = live(self, "World", 0, "translateOrigin"), "translateOrigin"
  parts.checkUnlocked(world, "")
  engine.setWorldValue(world.address, "origin", number(x, 1, call), number(y, 2, call))
end

---@return boolean
function World:isSleepingAllowed()
  return engine.worldValue(live(self, "World", 0, "isSleepingAllowed").address, "sleeping-allowed") ~= 0
end

---@param isAllowed boolean
function World:setSleepingAllowed(isAllowed)
  local call = "setSleepingAllowed"
  engine.setWorldValue(live(self, "World", 0, call).address, "sleeping-allowed", parts.truth(isAllowed, call), 0)
end

for _, name in ipairs({ "BodyCount", "JointCount", "ContactCount" }) do
  local getter, which = "get" .. name, parts.wordOf(name)
  World[getter] = function(self)
    return (engine.worldValue(live(self, "World", 0, getter).address, which))
  end
end

for getter, which in pairs({ getBodies = "bodies", getJoints = "joints" }) do
  World[getter] = function(self)
    local world = live(self, "World", 0, getter)
    return parts.objectsOf(parts.states(world, engine.list(world.address, 0, which)))
  end
end

---@return userdata[]
function World:getContacts()
  return parts.objectsOf(contacts.list(live(self, "World", 0, "getContacts")))
end

deprecations.rename(World, "World:", {
  getBodyList = "getBodies",
  getJointList = "getJoints",
  getContactList = "getContacts",
})

-- Both queries find everything first and call the game afterwards, so they compile, and it may change the world.

---@param callback fun(fixture: userdata): boolean? whether to go on
function World:queryBoundingBox(left, top, right, bottom, callback)
  local world, call = live(self, "World", 0, "queryBoundingBox"), "queryBoundingBox"
  local count = engine.queryBox(world.address, number(left, 1, call), number(top, 2, call), number(right, 3, call),
    number(bottom, 4, call))
  checkFunction(callback, 5, call)
  local found = count > 0 and parts.states(world, count)
  for i = 1, count do
    if found and found[i].address and not callback(objectOf(found[i])) then
      break
    end
  end
end

---Puts six values into `hits` for each: a fixture's state, a point, a normal and a fraction. False follows the last.
local function findHits(hits, world, x1, y1, x2, y2, clips)
  local count = engine.castRay(world.address, x1, y1, x2, y2, clips)
  local listed = parts.listed()
  for i = 1, count, 6 do
    hits[i], hits[i + 1], hits[i + 2] = world.parts[listed[i - 1]], listed[i], listed[i + 1]
    hits[i + 3], hits[i + 4], hits[i + 5] = listed[i + 2], listed[i + 3], listed[i + 4]
  end
  hits[count + 1] = false
end

---@return number answer
local function report(callback, hits, i)
  local answer = callback(objectOf(hits[i]), hits[i + 1], hits[i + 2], hits[i + 3], hits[i + 4], hits[i + 5])
  return tonumber(answer) or arguments.raise("Raycast callback didn't return a number!") --[[@as number]]
end

---Most games want the nearest hit, and answer each with its fraction. The first search assumes that, which spares it
---most of a long ray. After any other answer, a search for every hit takes over at the same place.
---@param callback function gives how far to go on: 0 stops, and a negative number leaves that as it is
function World:rayCast(x1, y1, x2, y2, callback)
  local world, call = live(self, "World", 0, "rayCast"), "rayCast"
  x1, y1, x2, y2 = number(x1, 1, call), number(y1, 2, call), number(x2, 3, call), number(y2, 4, call)
  checkFunction(callback, 5, call)
  -- The list is used again, unless the callback casts a ray of its own.
  local hits, isClipped, limit, i = world.spareHits or {}, true, 1, 1
  world.spareHits = false
  findHits(hits, world, x1, y1, x2, y2, true)
  while hits[i] and world.address do
    local fixture, fraction = hits[i], hits[i + 5]
    local answer = fraction <= limit and fixture.address and report(callback, hits, i) or -1
    limit = answer > 0 and answer or limit
    if answer == 0 then
      break
    elseif isClipped and answer ~= fraction and world.address then
      findHits(hits, world, x1, y1, x2, y2, false)
      isClipped, i = false, 1
      while hits[i] and (hits[i] ~= fixture or hits[i + 5] ~= fraction) do
        i = i + 6
      end
      -- The game has destroyed or moved it, so the place is lost.
      i = hits[i] and i or -5
    end
    i = i + 6
  end
  world.spareHits = hits
end

---love.physics.newWorld.
---@param x? number
---@param y? number
---@param sleeps? boolean
---@return userdata
return function(x, y, sleeps)
  local native = engine.World.new(number(x, 1, "newWorld", 0), number(y, 2, "newWorld", 0), sleeps ~= false)
  local world = { native = native, address = native:address(), class = World, isLocked = false }
  world.parts, world.freeIds, world.contacts, world.callbacks = {}, {}, {}, {}
  -- Box2D gives every world a stack of this size.
  require("corsac.internal.native").charge(100 * 1024)
  return objectOf(world)
end
