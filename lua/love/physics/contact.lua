-- Contact. It lives until its fixtures part, and is known by a slot and that slot's serial number.

local arguments = require("love.internal.arguments")
local engine = require("love.physics.engine")
local objects = require("love.internal.objects")
local parts = require("love.physics.parts")

local objectOf = parts.objectOf

local contacts = {}

local Contact = parts.class("Contact")

---@param world love.physics.World
---@param slot integer
---@param serial number
---@return table state
function contacts.inSlot(world, slot, serial)
  local state = world.contacts[slot]
  if not state or state.serial ~= serial then
    state = { world = world, slot = slot, serial = serial, class = Contact, object = false }
    world.contacts[slot] = state
  end
  return state
end

---@param world love.physics.World
---@param body? love.physics.Part
---@return table[] states
function contacts.list(world, body)
  local count = engine.list(world.address, body and body.address or 0, body and "body-contacts" or "contacts")
  local slots, states = parts.listed(), {}
  for i = 1, count do
    states[i] = contacts.inSlot(world, slots[i - 1], engine.contactSerial(world.address, slots[i - 1]))
  end
  return states
end

---@param state table
---@return boolean
local function isLive(state)
  local world = state.world.address
  return world ~= nil and engine.contactSerial(world, state.slot) == state.serial
end

---Comes before a change that destroys a body's contacts, or only those of one of its fixtures. Box2D would call the
---game in the middle of that, when it is not safe to destroy anything else.
---@param body love.physics.Part
---@param fixture? love.physics.Part
function contacts.announceEnds(body, fixture)
  local world = body.world
  for _, state in ipairs(world.callbacks[2] and contacts.list(world, body) or {}) do
    if isLive(state) and not state.hasEnded and engine.contactValue(world.address, state.slot, "touching") ~= 0 then
      local _, _, first, second = engine.contactValue(world.address, state.slot, "children")
      local callback = world.callbacks[2]
      if callback and (not fixture or fixture.id == first or fixture.id == second) then
        state.hasEnded = true
        callback(objectOf(world.parts[first]), objectOf(world.parts[second]), objectOf(state))
      end
    end
  end
end

---@param contact any
---@param call string
---@return number world, integer slot, table state
local function live(contact, call)
  local state = objects.check(contact, "Contact", 0, call)
  if not isLive(state) then
    arguments.raise("Attempt to use destroyed contact.")
  end
  return state.world.address, state.slot, state
end

local function read(contact, call, which)
  local world, slot = live(contact, call)
  return engine.contactValue(world, slot, which)
end

local function write(contact, call, which, value)
  local world, slot = live(contact, call)
  engine.setContactValue(world, slot, which, value)
end

for _, name in ipairs({ "Friction", "Restitution", "TangentSpeed" }) do
  local getter, setter, which = "get" .. name, "set" .. name, parts.wordOf(name)
  Contact[getter] = function(self)
    return (read(self, getter, which))
  end
  Contact[setter] = function(self, value)
    write(self, setter, which, arguments.number(value, 1, setter))
  end
end

function Contact:resetFriction()
  write(self, "resetFriction", "usual-friction", 0)
end

function Contact:resetRestitution()
  write(self, "resetRestitution", "usual-restitution", 0)
end

---@param isEnabled boolean
function Contact:setEnabled(isEnabled)
  write(self, "setEnabled", "enabled", parts.truth(isEnabled, "setEnabled"))
end

---@return boolean
function Contact:isEnabled()
  return read(self, "isEnabled", "enabled") ~= 0
end

---@return boolean
function Contact:isTouching()
  return read(self, "isTouching", "touching") ~= 0
end

---@return number x, number y
function Contact:getNormal()
  local x, y = read(self, "getNormal", "normal")
  return x, y
end

---@return number ... of up to two points
function Contact:getPositions()
  local x1, y1, x2, y2, count = read(self, "getPositions", "positions")
  if count == 2 then
    return x1, y1, x2, y2
  elseif count == 1 then
    return x1, y1
  end
end

---@return integer, integer
function Contact:getChildren()
  local first, second = read(self, "getChildren", "children")
  return first, second
end

---@return userdata, userdata
function Contact:getFixtures()
  local world, slot, state = live(self, "getFixtures")
  local _, _, first, second = engine.contactValue(world, slot, "children")
  return objectOf(state.world.parts[first]), objectOf(state.world.parts[second])
end

---@return boolean
function Contact:isDestroyed()
  return not isLive(objects.check(self, "Contact", 0, "isDestroyed"))
end

return contacts
