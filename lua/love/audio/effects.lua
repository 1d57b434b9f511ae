-- The settings of filters and effects, and the scene's effects. Each of those has one of the mixer's buses.

local arguments = require("love.internal.arguments")
local engine = require("love.audio.engine")
local numbers = require("love.audio.numbers")

local raise = arguments.raise

local effects = { maxInScene = 64, maxOnSource = 6 }

---@param names string[]
---@return table<string, true>
local function parameterSet(names)
  local set = { type = true, volume = true }
  for _, name in ipairs(names) do
    set[name] = true
  end
  return set
end

local filterType = arguments.enum("filter type", {
  lowpass = parameterSet({ "highgain" }),
  highpass = parameterSet({ "lowgain" }),
  bandpass = parameterSet({ "lowgain", "highgain" }),
})

local effectTypes = {}
for name in ("chorus compressor distortion echo equalizer flanger reverb ringmodulator"):gmatch("%a+") do
  effectTypes[name] = parameterSet(engine.effectParameters(name))
end
local effectType = arguments.enum("effect type", effectTypes)

local notNumbers = { type = "string", waveform = "string", enable = "boolean", highlimit = "boolean" }
local isWaveform = { sine = true, triangle = true, sawtooth = true, square = true }
-- OpenAL's numbers for the waves that each effect has.
local waveforms = {
  chorus = { sine = 0, triangle = 1 },
  flanger = { sine = 0, triangle = 1 },
  ringmodulator = { sine = 0, sawtooth = 1, square = 2 },
}

---@param given any
---@param noun string
---@param typeOf function
---@param position integer
---@param call string
---@return table copy
local function readSettings(given, noun, typeOf, position, call)
  local kind = rawget(arguments.table(given, position, call), "type")
  if kind == nil then
    raise(noun .. " type not specificed.")
  end
  local isKnown, copy = typeOf(kind, position, call), {}
  for key, value in pairs(given) do
    local wanted = notNumbers[key] or "number"
    if not isKnown[key] then
      raise(("Invalid '%s' Effect parameter: %s"):format(kind, tostring(key)))
    elseif wanted == "number" and tonumber(value) then
      value = numbers.float(value, position, call)
    elseif type(value) ~= wanted then
      raise(("Bad parameter type for %s %s: %s expected, got %s"):format(kind, key, wanted, type(value)))
    elseif key == "waveform" and not isWaveform[value] then
      raise("Invalid waveform type: " .. value)
    end
    copy[key] = value
  end
  return copy
end

---@param given any
---@param position integer
---@param call string
---@return table? filter nil if none is given
function effects.readFilter(given, position, call)
  return given ~= nil and readSettings(given, "Filter", filterType, position, call) or nil
end

---@param gain number?
---@return number
local function share(gain)
  return gain and gain < 1 and math.max(gain, 0) or 1
end

---@param filter table?
---@return love.audio.Gains?
function effects.gainsOf(filter)
  return filter and { all = share(filter.volume), low = share(filter.lowgain), high = share(filter.highgain) }
end

---@param settings table
---@param into any a table to fill in place of a new one
---@return table
function effects.copy(settings, into)
  into = type(into) == "table" and into or {}
  for key, value in pairs(settings) do
    rawset(into, key, value)
  end
  return into
end

---@param named table<string, any>
---@return string[]
function effects.namesOf(named)
  local names = {}
  for name in pairs(named) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---By name. A source keeps its bus when the effect is removed, and the next new effect takes that bus.
---@type table<string, { bus: integer, settings: table }>
effects.scene = {}

local scene, freeBuses, volumes = effects.scene, {}, {}
for index = 1, effects.maxInScene do
  freeBuses[index] = effects.maxInScene - index
end

---@param name string
---@return boolean found
function effects.remove(name)
  local effect = scene[name]
  if effect then
    engine.setBus(effect.bus, "", {}, 1)
    scene[name], freeBuses[#freeBuses + 1] = nil, effect.bus
  end
  return effect ~= nil
end

---@param name string
---@param given any
---@return boolean fits
function effects.set(name, given)
  local settings = readSettings(given, "Effect", effectType, 2, "setEffect")
  local bus = scene[name] and scene[name].bus or freeBuses[#freeBuses]
  if not bus then
    return false
  end
  local parameters = { highlimit = 0 }
  for key, value in pairs(settings) do
    if key == "waveform" then
      parameters[key] = waveforms[settings.type][value]
    elseif type(value) ~= "string" then
      parameters[key] = tonumber(value) or value and 1 or 0
    end
  end
  if settings.volume and settings.volume == share(settings.volume) then
    volumes[bus] = settings.volume
  end
  if not engine.setBus(bus, settings.type, parameters, volumes[bus] or 1) then
    return false
  elseif not scene[name] then
    table.remove(freeBuses)
  end
  scene[name] = { bus = bus, settings = settings }
  return true
end

return effects
