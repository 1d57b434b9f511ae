-- The methods that place a mono Source in space.

local arguments = require("love.internal.arguments")
local numbers = require("love.audio.numbers")
local objects = require("love.internal.objects")

local float, raise = numbers.float, arguments.raise

local Source = {}

---@param object any
---@param call string
---@return any state
local function mono(object, call)
  local state = objects.check(object, "Source", 0, call)
  if state.channels > 1 then
    raise(
      "This spatial audio functionality is only available for mono Sources. "
        .. "Ensure the Source is not multi-channel before calling this function."
    )
  end
  return state
end

---@param state any
---@param field string
---@param value any
local function set(state, field, value)
  state.settings[field] = value
  state.native:configure(state.settings)
end

for call, field in pairs({ setPosition = "position", setVelocity = "velocity", setDirection = "direction" }) do
  Source[call] = function(self, givenX, givenY, givenZ)
    local state = mono(self, call)
    local x, y, z, isFinite = numbers.vector(givenX, givenY, givenZ, call)
    if isFinite then
      local vector = state.settings[field]
      vector[1], vector[2], vector[3] = x, y, z
      state.native[call](state.native, x, y, z)
    end
  end
end

for call, field in pairs({ getPosition = "position", getVelocity = "velocity", getDirection = "direction" }) do
  Source[call] = function(self)
    local vector = mono(self, call).settings[field]
    return vector[1], vector[2], vector[3]
  end
end

for call, field in pairs({ isRelative = "relative", getRolloff = "rolloff", getAirAbsorption = "airAbsorption" }) do
  Source[call] = function(self)
    return mono(self, call).settings[field]
  end
end

---@param relative boolean whether its position is measured from the listener
function Source:setRelative(relative)
  set(mono(self, "setRelative"), "relative", arguments.boolean(relative, 1, "setRelative"))
end

---@param rolloff number
function Source:setRolloff(rolloff)
  local state = mono(self, "setRolloff")
  rolloff = float(rolloff, 1, "setRolloff")
  if rolloff < 0 then
    raise(("Invalid rolloff: %s. Must be > 0."):format(rolloff))
  end
  set(state, "rolloff", rolloff)
end

---@param factor number
function Source:setAirAbsorption(factor)
  local state = mono(self, "setAirAbsorption")
  factor = float(factor, 1, "setAirAbsorption")
  if factor < 0 then
    raise(("Invalid air absorption factor: %s. Must be > 0."):format(factor))
  end
  set(state, "airAbsorption", factor)
end

---@param reference number
---@param most number
function Source:setAttenuationDistances(reference, most)
  local call = "setAttenuationDistances"
  local state = mono(self, call)
  reference, most = float(reference, 1, call), float(most, 2, call)
  if reference < 0 or most < 0 then
    raise(("Invalid distances: %s, %s. Must be > 0"):format(reference, most))
  end
  state.settings.referenceDistance = reference
  set(state, "maxDistance", math.min(most, 0x1.fffffep127))
end

---@return number reference, number most
function Source:getAttenuationDistances()
  local settings = mono(self, "getAttenuationDistances").settings
  return settings.referenceDistance, settings.maxDistance
end

local singlePi = float(math.pi, 1, "")

---LÖVE keeps a cone's angles as whole degrees, and converts them in single precision.
---@param radians any
---@param position integer
---@return integer
local function degreesOf(radians, position)
  local call = "setCone"
  return arguments.integer(float(float(float(radians, position, call) * 180, 0, call) / singlePi, 0, call), 0, call)
end

---@param inner number radians
---@param outer number
---@param outerVolume? number
---@param outerHighGain? number
function Source:setCone(inner, outer, outerVolume, outerHighGain)
  local state = mono(self, "setCone")
  local settings = state.settings
  settings.innerAngle, settings.outerAngle, settings.outerVolume, settings.outerHighGain =
    degreesOf(inner, 1), degreesOf(outer, 2), float(outerVolume, 3, "setCone", 0), float(outerHighGain, 4, "setCone", 1)
  state.native:configure(settings)
end

---@return number inner, number outer, number outerVolume, number outerHighGain
function Source:getCone()
  local settings = mono(self, "getCone").settings
  local inner, outer = math.rad(settings.innerAngle), math.rad(settings.outerAngle)
  return float(inner, 0, "getCone"), float(outer, 0, "getCone"), settings.outerVolume, settings.outerHighGain
end

return Source
