-- Body.

local arguments = require("love.internal.arguments")
local contacts = require("love.physics.contact")
local deprecations = require("love.internal.deprecations")
local engine = require("love.physics.engine")
local fixtures = require("love.physics.fixture")
local joints = require("love.physics.joint")
local parts = require("love.physics.parts")

local live, number, type = parts.live, arguments.number, type
local read, write = engine.bodyValue, engine.setBodyValue

local bodies = {}

local Body = parts.class("Body")

---@param state love.physics.Part
---@param which love.physics.Listing
---@return love.physics.Part[]
local function attached(state, which)
  return parts.states(state.world, engine.list(state.world.address, state.address, which))
end

parts.addMethods(Body, "Body", function(state)
  contacts.announceEnds(state)
  if state.address then
    for _, joint in ipairs(attached(state, "body-joints")) do
      joints.destroy(joint)
    end
    for _, fixture in ipairs(attached(state, "body-fixtures")) do
      fixtures.forget(fixture)
    end
    engine.destroyBody(state.address)
    parts.forget(state)
  end
end)

---For a change that Box2D does not allow in a step.
---@param body any
---@param call string
---@return number address, love.physics.Part state
local function unlocked(body, call)
  local state = live(body, "Body", 0, call)
  parts.checkUnlocked(state.world)
  return state.address, state
end

---@return number
function Body:getX()
  return (read(live(self, "Body", 0, "getX").address, "position", 0, 0))
end

---@return number
function Body:getY()
  local _, y = read(live(self, "Body", 0, "getY").address, "position", 0, 0)
  return y
end

---@return number x, number y
function Body:getPosition()
  return read(live(self, "Body", 0, "getPosition").address, "position", 0, 0)
end

---@return number
function Body:getAngle()
  return (read(live(self, "Body", 0, "getAngle").address, "angle", 0, 0))
end

---@return number x, number y, number angle
function Body:getTransform()
  local address = live(self, "Body", 0, "getTransform").address
  local x, y = read(address, "position", 0, 0)
  return x, y, (read(address, "angle", 0, 0))
end

for _, name in ipairs({ "LinearVelocity", "WorldCenter", "LocalCenter" }) do
  local getter, which = "get" .. name, parts.wordOf(name)
  Body[getter] = function(self)
    return read(live(self, "Body", 0, getter).address, which, 0, 0)
  end
end

for name, locks in pairs({
  AngularVelocity = false, AngularDamping = false, LinearDamping = false, GravityScale = false,
  Mass = true, Inertia = true,
}) do
  local getter, setter, which = "get" .. name, "set" .. name, parts.wordOf(name)
  Body[getter] = function(self)
    return (read(live(self, "Body", 0, getter).address, which, 0, 0))
  end
  Body[setter] = function(self, value)
    write(locks and unlocked(self, setter) or live(self, "Body", 0, setter).address, which, number(value, 1, setter), 0)
  end
end

for _, name in ipairs({ "Bullet", "Active", "Awake", "SleepingAllowed", "FixedRotation" }) do
  local getter, setter, which = "is" .. name, "set" .. name, parts.wordOf(name)
  Body[getter] = function(self)
    return read(live(self, "Body", 0, getter).address, which, 0, 0) ~= 0
  end
  Body[setter] = function(self, value)
    write(live(self, "Body", 0, setter).address, which, parts.truth(value, setter), 0)
  end
end

for _, name in ipairs({
  "WorldPoint", "WorldVector", "LocalPoint", "LocalVector",
  "LinearVelocityFromWorldPoint", "LinearVelocityFromLocalPoint",
}) do
  local getter, which = "get" .. name, parts.wordOf(name)
  Body[getter] = function(self, x, y)
    return read(live(self, "Body", 0, getter).address, which, number(x, 1, getter), number(y, 2, getter))
  end
end

local function converted(address, which, x, y)
  return read(address, which, tonumber(x) or 0, tonumber(y) or 0)
end

for getter, which in pairs({ getWorldPoints = "world-point", getLocalPoints = "local-point" }) do
  Body[getter] = function(self, ...)
    local address, count = live(self, "Body", 0, getter).address, select("#", ...)
    -- Most are the corners of a box, for which this compiles.
    if count == 8 then
      local x1, y1, x2, y2, x3, y3, x4, y4 = ...
      x1, y1 = converted(address, which, x1, y1)
      x2, y2 = converted(address, which, x2, y2)
      x3, y3 = converted(address, which, x3, y3)
      x4, y4 = converted(address, which, x4, y4)
      return x1, y1, x2, y2, x3, y3, x4, y4
    elseif count < 2 then
      arguments.raise(("Incorrect number of arguments. Got [%d], expected at least [2]"):format(count))
    end
    local points = { ... }
    for i = 1, count - 1, 2 do
      points[i], points[i + 1] = converted(address, which, points[i], points[i + 1])
    end
    return unpack(points, 1, count)
  end
end

---@param x number
---@param y number
function Body:setPosition(x, y)
  write(unlocked(self, "setPosition"), "position", number(x, 1, "setPosition"), number(y, 2, "setPosition"))
end

---@param x number
function Body:setX(x)
  local address = unlocked(self, "setX")
  local _, y = read(address, "position", 0, 0)
  write(address, "position", number(x, 1, "setX"), y)
end

---@param y number
function Body:setY(y)
  local address = unlocked(self, "setY")
  write(address, "position", read(address, "position", 0, 0), number(y, 1, "setY"))
end

---@param angle number
function Body:setAngle(angle)
  write(unlocked(self, "setAngle"), "angle", number(angle, 1, "setAngle"), 0)
end

---@param x number
---@param y number
---@param angle number
function Body:setTransform(x, y, angle)
  local call = "setTransform"
  local address = unlocked(self, call)
  x, y, angle = number(x, 1, call), number(y, 2, call), number(angle, 3, call)
  write(address, "position", x, y)
  write(address, "angle", angle, 0)
end

---@param x number
---@param y number
function Body:setLinearVelocity(x, y)
  local call = "setLinearVelocity"
  write(live(self, "Body", 0, call).address, "linear-velocity", number(x, 1, call), number(y, 2, call))
end

---@param isActive boolean
function Body:setActive(isActive)
  local _, state = unlocked(self, "setActive")
  local value = parts.truth(isActive, "setActive")
  if not isActive then
    contacts.announceEnds(state)
  end
  if state.address then
    write(state.address, "active", value, 0)
  end
end

local typeNames = { [0] = "static", "kinematic", "dynamic" }
local bodyType = arguments.enum("Body type", { static = 0, kinematic = 1, dynamic = 2 })

---@return string
function Body:getType()
  return typeNames[read(live(self, "Body", 0, "getType").address, "type", 0, 0)]
end

---An unknown type changes nothing.
---@param name string
function Body:setType(name)
  local address, state = unlocked(self, "setType")
  name = arguments.string(name, 1, "setType")
  for value, known in pairs(typeNames) do
    if known == name and value ~= read(address, "type", 0, 0) then
      contacts.announceEnds(state)
      if state.address then
        write(address, "type", value, 0)
      end
    end
  end
end

---@return number x, number y, number mass, number inertia
function Body:getMassData()
  local address = live(self, "Body", 0, "getMassData").address
  local x, y = read(address, "local-center", 0, 0)
  return x, y, read(address, "mass", 0, 0), (read(address, "inertia", 0, 0))
end

function Body:setMassData(x, y, mass, inertia)
  local call = "setMassData"
  local address = unlocked(self, call)
  engine.setMassData(address, number(x, 1, call), number(y, 2, call), number(mass, 3, call), number(inertia, 4, call))
end

function Body:resetMassData()
  engine.resetMassData(live(self, "Body", 0, "resetMassData").address)
end

for call, kind in pairs({ applyForce = "force", applyLinearImpulse = "impulse" }) do
  local kindAt = kind .. "-at"
  Body[call] = function(self, x, y, atX, atY, wakes)
    local address = live(self, "Body", 0, call).address
    x, y = number(x, 1, call), number(y, 2, call)
    if atY ~= nil then
      engine.push(address, kindAt, x, y, number(atX, 3, call), number(atY, 4, call), wakes ~= false)
    elseif atX == nil or type(atX) == "boolean" then
      engine.push(address, kind, x, y, 0, 0, atX ~= false)
    else
      arguments.raise("Wrong number of parameters.")
    end
  end
end

for call, kind in pairs({ applyTorque = "torque", applyAngularImpulse = "angular-impulse" }) do
  Body[call] = function(self, amount, wakes)
    engine.push(live(self, "Body", 0, call).address, kind, number(amount, 1, call), 0, 0, 0, wakes ~= false)
  end
end

---@param other userdata
---@return boolean
function Body:isTouching(other)
  return engine.areTouching(live(self, "Body", 0, "isTouching").address, live(other, "Body", 1, "isTouching").address)
end

---@return userdata
function Body:getWorld()
  return (parts.objectOf(live(self, "Body", 0, "getWorld").world))
end

---@return userdata[]
function Body:getFixtures()
  return parts.objectsOf(attached(live(self, "Body", 0, "getFixtures"), "body-fixtures"))
end

---@return userdata[]
function Body:getJoints()
  return parts.objectsOf(attached(live(self, "Body", 0, "getJoints"), "body-joints"))
end

---@return userdata[]
function Body:getContacts()
  local state = live(self, "Body", 0, "getContacts")
  return parts.objectsOf(contacts.list(state.world, state))
end

deprecations.rename(Body, "Body:", {
  getFixtureList = "getFixtures",
  getJointList = "getJoints",
  getContactList = "getContacts",
})

---@param world userdata
---@param x? number
---@param y? number
---@param name? string
---@return userdata
function bodies.new(world, x, y, name)
  local call = "newBody"
  local state = live(world, "World", 1, call)
  x, y = number(x, 2, call, 0), number(y, 3, call, 0)
  local kind = (type(name) == "string" or type(name) == "number") and bodyType(name, 4, call) or 0
  parts.checkUnlocked(state, "")
  return parts.add(state, Body, { address = engine.newBody(state.address, parts.nextId(state), x, y, kind) })
end

return bodies
