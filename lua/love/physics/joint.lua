-- The joints.

local arguments = require("love.internal.arguments")
local deprecations = require("love.internal.deprecations")
local engine = require("love.physics.engine")
local parts = require("love.physics.parts")

local live, number, objectOf = parts.live, arguments.number, parts.objectOf

local joints = {}

local Joint = parts.class("Joint")

---The gears that it drives go first, since Box2D would leave them pointing at it.
---@param state love.physics.Part
function joints.destroy(state)
  for _, gear in ipairs(state.gears or {}) do
    joints.destroy(gear)
  end
  if state.address then
    engine.destroyJoint(state.address)
    parts.forget(state)
  end
end

parts.addMethods(Joint, "Joint", joints.destroy)

---@return string
function Joint:getType()
  return live(self, "Joint", 0, "getType").kind
end

---@return userdata, userdata?
function Joint:getBodies()
  local state = live(self, "Joint", 0, "getBodies")
  return objectOf(state.first), state.second and objectOf(state.second)
end

---@return boolean
function Joint:getCollideConnected()
  return live(self, "Joint", 0, "getCollideConnected").collides
end

-- By what follows "get" or "set" in a method's name: the native value's own name, and how many numbers it is.
---@type table<string, any>
local nativeNames = {
  JointAngle = "position", JointTranslation = "position", JointSpeed = "speed", MaxMotorTorque = "max-motor",
  MaxMotorForce = "max-motor", MotorTorque = "motor", MotorForce = "motor", SpringFrequency = "frequency",
  SpringDampingRatio = "damping-ratio",
}
local counts = { Anchors = 4, GroundAnchors = 4, ReactionForce = 2, Target = 2, LinearOffset = 2, Limits = 2, Axis = 2 }
local takesRate = { ReactionForce = true, ReactionTorque = true, MotorTorque = true, MotorForce = true }

---@param class table
---@param className string
---@param readOnly string names, with spaces between them
---@param writable string likewise
local function addValues(class, className, readOnly, writable)
  for name in (readOnly .. " " .. writable):gmatch("%a+") do
    local which, count, isTruth = nativeNames[name] or parts.wordOf(name), counts[name], name:find("Enabled$")
    local getter = (name == "LimitsEnabled" and "are" or isTruth and "is" or "get") .. name
    local setter, hasRate = "set" .. name, takesRate[name]
    class[getter] = function(self, rate)
      local address = live(self, className, 0, getter).address
      local a, b, c, d = engine.jointValue(address, which, hasRate and number(rate, 1, getter) or 0)
      if isTruth then
        return a ~= 0
      elseif count == 4 then
        return a, b, c, d
      elseif count == 2 then
        return a, b
      end
      return a
    end
    class[setter] = writable:find("%f[%a]" .. name .. "%f[%A]") and function(self, a, b)
      local address = live(self, className, 0, setter).address
      a = isTruth and parts.truth(a, setter) or number(a, 1, setter)
      engine.setJointValue(address, which, a, count and number(b, 2, setter) or 0)
    end or nil
  end
end

addValues(Joint, "Joint", "Anchors ReactionForce ReactionTorque", "")

local classes = {}
local spring, motor, limits = "Frequency DampingRatio ", "MotorEnabled MotorSpeed ", "LimitsEnabled Limits "
for name, values in pairs({
  Distance = { "", spring .. "Length" },
  Mouse = { "", spring .. "Target MaxForce" },
  Revolute = { "JointAngle JointSpeed MotorTorque ReferenceAngle", motor .. limits .. "MaxMotorTorque" },
  Prismatic = { "JointTranslation JointSpeed MotorForce ReferenceAngle Axis", motor .. limits .. "MaxMotorForce" },
  Pulley = { "GroundAnchors LengthA LengthB Ratio", "" },
  Gear = { "", "Ratio" },
  Friction = { "", "MaxForce MaxTorque" },
  Weld = { "ReferenceAngle", spring },
  Wheel = {
    "JointTranslation JointSpeed MotorTorque Axis",
    motor .. "MaxMotorTorque SpringFrequency SpringDampingRatio",
  },
  Rope = { "", "MaxLength" },
  Motor = { "", "LinearOffset AngularOffset MaxForce MaxTorque CorrectionFactor" },
}) do
  classes[name:lower()] = parts.class(name .. "Joint", Joint)
  addValues(classes[name:lower()], name .. "Joint", values[1], values[2])
end

for prefix, class in pairs({ ["RevoluteJoint:"] = classes.revolute, ["PrismaticJoint:"] = classes.prismatic }) do
  local getLimits, setLimits = class.getLimits, class.setLimits
  deprecations.rename(class, prefix, { hasLimitsEnabled = "areLimitsEnabled" })
  function class:getLowerLimit()
    return (getLimits(self))
  end
  function class:getUpperLimit()
    return (select(2, getLimits(self)))
  end
  function class:setLowerLimit(lower)
    setLimits(self, lower, (select(2, getLimits(self))))
  end
  function class:setUpperLimit(upper)
    setLimits(self, (getLimits(self)), number(upper, 1, "setUpperLimit"))
  end
end

---@return userdata, userdata
function classes.gear:getJoints()
  local driven = live(self, "GearJoint", 0, "getJoints").joints
  return objectOf(driven[1]), objectOf(driven[2])
end

---@param kind love.physics.JointKind
---@param first love.physics.Part
---@param second? love.physics.Part
---@param collides boolean
---@param numbers number[]
---@return userdata
local function make(kind, first, second, collides, numbers)
  local world = first.world
  if second and second.world ~= world then
    arguments.raise("A joint cannot join two worlds.")
  end
  parts.checkUnlocked(world, "")
  local id, other = parts.nextId(world), second and second.address or 0
  local state = { kind = kind, first = first, second = second, collides = collides }
  state.address = engine.newJoint(world.address, id, kind, first.address, other, collides, numbers)
  local joint = parts.add(world, classes[kind], state)
  if kind == "gear" then
    state.joints, state.first, state.second = { first, second }, first.second, assert(second).second
    for _, driven in ipairs(state.joints) do
      driven.gears = driven.gears or {}
      table.insert(driven.gears, state)
    end
  end
  return joint
end

---The functions of love.physics that make them.
joints.makers = {}

-- How many numbers follow the two bodies. With `sharesAnchor` the second point may be left out, and with `turns` a
-- reference angle may come last.
for name, form in pairs({
  Distance = { 4 },
  Rope = { 5 },
  Revolute = { 4, sharesAnchor = true, turns = true },
  Weld = { 4, sharesAnchor = true, turns = true },
  Friction = { 4, sharesAnchor = true },
  Prismatic = { 6, sharesAnchor = true, turns = true },
  Wheel = { 6, sharesAnchor = true },
}) do
  local call, kind, count = "new" .. name .. "Joint", parts.wordOf(name), form[1]
  joints.makers[call] = function(first, second, ...)
    first, second = live(first, "Body", 1, call), live(second, "Body", 2, call)
    local given, numbers, length = { ... }, {}, select("#", ...)
    local isShort = form.sharesAnchor and length < count
    for i = 1, count do
      local from = isShort and i > 2 and i - 2 or i
      numbers[i] = number(given[from], from + 2, call)
    end
    numbers[count + 1] = form.turns and length >= count + 2 and number(given[count + 2], count + 4, call) or nil
    return make(kind, first, second, given[isShort and count - 1 or count + 1] == true, numbers)
  end
end

---@return userdata
function joints.makers.newMouseJoint(body, x, y)
  local call = "newMouseJoint"
  return make("mouse", live(body, "Body", 1, call), nil, false, { number(x, 2, call), number(y, 3, call) })
end

---Two ground anchors and two anchors come before the ratio.
---@return userdata
function joints.makers.newPulleyJoint(first, second, ...)
  local call, given, numbers = "newPulleyJoint", { ... }, {}
  first, second = live(first, "Body", 1, call), live(second, "Body", 2, call)
  for i = 1, 9 do
    numbers[i] = number(given[i], i + 2, call, i == 9 and 1 or nil)
  end
  return make("pulley", first, second, given[10] ~= false, numbers)
end

---@return userdata
function joints.makers.newGearJoint(first, second, ratio, collides)
  local call = "newGearJoint"
  first, second = live(first, "Joint", 1, call), live(second, "Joint", 2, call)
  return make("gear", first, second, collides == true, { number(ratio, 3, call, 1) })
end

---@return userdata
function joints.makers.newMotorJoint(first, second, factor, collides)
  local call = "newMotorJoint"
  first, second = live(first, "Body", 1, call), live(second, "Body", 2, call)
  return make("motor", first, second, factor ~= nil and collides == true, { number(factor, 3, call, 0.3) })
end

return joints
