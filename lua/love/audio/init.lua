-- love.audio: sources are voices of Corsac's mixer, which OpenAL places and filters as it does in LÖVE.

local arguments = require("love.internal.arguments")
local decoder = require("love.sound.decoder")
local deprecations = require("love.internal.deprecations")
local effects = require("love.audio.effects")
local engine = require("love.audio.engine")
local numbers = require("love.audio.numbers")
local objects = require("love.internal.objects")
local source = require("love.audio.source")
local sources = require("love.internal.sources")

require("love.audio.lending")

local Native, check, float = engine.Source, objects.check, numbers.float

local audio = { getRecordingDevices = require("love.audio.recording") }

---@param bitDepth integer
---@param channels integer
local function checkFormat(bitDepth, channels)
  if not numbers.isFormat(bitDepth, channels) then
    arguments.raise(("%d-channel Sources with %d bits per sample are not supported."):format(channels, bitDepth))
  end
end

local sourceType = arguments.enum("source type", { static = "static", stream = "stream", queue = "queue" })

---@param from any a SoundData, a Decoder, a file's name, a File or a FileData
---@param kind? string for a file, "static" or "stream"
---@return any Source
function audio.newSource(from, kind)
  local call = "newSource"
  local samples, given = objects.test(from, "SoundData"), objects.test(from, "Decoder")
  if samples then
    checkFormat(samples.bitDepth, samples.channels)
    local rate, bitDepth, channels = samples.sampleRate, samples.bitDepth, samples.channels
    return source.new(Native.ofSamples(samples.pointer, rate, bitDepth, channels, samples.size), "static", samples)
  end
  kind = given and "stream" or sourceType(kind, 2, call)
  if kind == "queue" then
    arguments.raise("Cannot create queueable sources using newSource. Use newQueueableSource instead.")
  elseif not given and not sources.accepts(from) then
    check(from, "Decoder or SoundData", 1, call)
  end
  local file = given and given.native or decoder.open(from, call)
  local native = Native.ofFile(file, kind == "stream")
  local made = source.new(native, kind, file)
  if type(from) == "string" then
    native:follow(from)
    objects.state(made).file = from
  end
  return made
end

---@param sampleRate integer
---@param bitDepth integer
---@param channels integer
---@param buffers? integer up to 64; 8 if left out
---@return any Source
function audio.newQueueableSource(sampleRate, bitDepth, channels, buffers)
  local call, integer = "newQueueableSource", arguments.integer
  sampleRate, bitDepth, channels = integer(sampleRate, 1, call), integer(bitDepth, 2, call), integer(channels, 3, call)
  buffers = integer(buffers, 4, call, 0)
  checkFormat(bitDepth, channels)
  local native = Native.ofQueue(sampleRate, bitDepth, channels, buffers < 1 and 8 or math.min(buffers, 64))
  return source.new(native, "queue", { sampleRate = sampleRate, bitDepth = bitDepth, channels = channels })
end

---@param call string
---@param ... any a list of sources, or the sources themselves
---@return love.audio.NativeSource[] natives, any[] sources
local function nativesOf(call, ...)
  local isList = type((...)) == "table"
  local list, natives = isList and (...) or { ... }, {}
  for index = 1, isList and #list or math.max(select("#", ...), 1) do
    natives[index] = check(list[index], "Source", isList and -1 or index, call).native
  end
  return natives, list
end

---Starts sources at one instant.
---@param ... any a list of sources, or the sources themselves
---@return boolean
function audio.play(...)
  local natives, list = nativesOf("play", ...)
  local plays = Native.playAll(natives)
  for index = 1, #natives do
    source.notePlayed(list[index], objects.state(list[index]))
  end
  return plays
end

---@param ... any as for `play`, or nothing for all
function audio.stop(...)
  if select("#", ...) == 0 then
    engine.stopAllSources()
    return
  end
  for _, native in ipairs((nativesOf("stop", ...))) do
    native:stop()
  end
end

---@param ... any as for `play`, or nothing for all
---@return any[]? paused if there were no arguments
function audio.pause(...)
  if select("#", ...) > 0 then
    Native.pauseAll((nativesOf("pause", ...)))
    return
  end
  local playing = {}
  for _, object in ipairs(source.active()) do
    playing[#playing + 1] = objects.state(object).native:isPlaying() and object or nil
  end
  Native.pauseAll((nativesOf("pause", playing)))
  return playing
end

audio.getActiveSourceCount = engine.activeSourceCount
deprecations.rename(audio, "love.audio.", { getSourceCount = "getActiveSourceCount" })
audio.getVolume, audio.getDopplerScale = engine.listenerVolume, engine.dopplerScale
audio.getPosition, audio.getVelocity = engine.listenerPosition, engine.listenerVelocity

for call, set in pairs({ setVolume = engine.setListenerVolume, setDopplerScale = engine.setDopplerScale }) do
  audio[call] = function(amount)
    amount = float(amount, 1, call)
    if numbers.isAmount(amount) then
      set(amount)
    end
  end
end

for call, set in pairs({ setPosition = engine.setListenerPosition, setVelocity = engine.setListenerVelocity }) do
  audio[call] = function(givenX, givenY, givenZ)
    local x, y, z, isFinite = numbers.vector(givenX, givenY, givenZ, call)
    if isFinite then
      set(x, y, z)
    end
  end
end

---@param ... number the three of forward, and the three of up
function audio.setOrientation(...)
  local axes, size = { {}, {} }, 0
  for index = 1, 6 do
    local number = float((select(index, ...)), index, "setOrientation")
    table.insert(axes[index <= 3 and 1 or 2], number)
    size = size + math.abs(number)
  end
  if size < math.huge then
    engine.setListenerOrientation(axes[1], axes[2])
  end
end

---@return number, number, number, number, number, number
function audio.getOrientation()
  local x, y, z = engine.listenerForward()
  return x, y, z, engine.listenerUp()
end

local models = { none = "none" }
for _, curve in ipairs({ "inverse", "linear", "exponent" }) do
  models[curve], models[curve .. "clamped"] = curve, curve .. "-clamped"
end
local distanceModel = arguments.enum("distance model", models)

---@param model string
function audio.setDistanceModel(model)
  engine.setDistanceModel(distanceModel(model, 1, "setDistanceModel"))
end

---@return string
function audio.getDistanceModel()
  return (engine.distanceModel():gsub("-", ""))
end

---@param name string
---@param settings? table|false nil or false removes it
---@return boolean
function audio.setEffect(name, settings)
  name = arguments.string(name, 1, "setEffect")
  if not settings then
    return effects.remove(name)
  end
  return effects.set(name, settings)
end

---@param name string
---@param into? table
---@return table? settings
function audio.getEffect(name, into)
  local effect = effects.scene[arguments.string(name, 1, "getEffect")]
  if effect then
    return effects.copy(effect.settings, into)
  end
end

---@return string[]
function audio.getActiveEffects()
  return effects.namesOf(effects.scene)
end

---@return integer
function audio.getMaxSceneEffects()
  return effects.maxInScene
end

---@return integer
function audio.getMaxSourceEffects()
  return effects.maxOnSource
end

---@return boolean
function audio.isEffectsSupported()
  return true
end

---It means something only on a phone.
---@param mix boolean
---@return boolean
function audio.setMixWithSystem(mix)
  arguments.boolean(mix, 1, "setMixWithSystem")
  return false
end

require("love").audio = audio
return audio
