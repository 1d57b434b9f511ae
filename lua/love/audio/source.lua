-- Source. Its state keeps the settings that the game can read back, and `native` plays by them.

local arguments = require("love.internal.arguments")
local decoder = require("love.sound.decoder")
local deprecations = require("love.internal.deprecations")
local effects = require("love.audio.effects")
local ffi = require("ffi")
local numbers = require("love.audio.numbers")
local objects = require("love.internal.objects")

local charge = require("corsac.internal.native").charge
local check, float, raise = objects.check, numbers.float, arguments.raise

local Source = objects.class("Source")

local source = {}

local largestFloat = 0x1.fffffep127

---@param native love.audio.NativeSource
---@param kind "static"|"stream"|"queue"
---@param format { sampleRate: integer, bitDepth: integer, channels: integer }
---@return any Source
function source.new(native, kind, format)
  charge(native:bytes())
  local settings = {
    volume = 1,
    pitch = 1,
    looping = false,
    position = { 0, 0, 0 },
    velocity = { 0, 0, 0 },
    direction = { 0, 0, 0 },
    relative = false,
    minVolume = 0,
    maxVolume = 1,
    referenceDistance = 1,
    maxDistance = largestFloat,
    rolloff = 1,
    airAbsorption = 0,
    innerAngle = 360,
    outerAngle = 360,
    outerVolume = 0,
    outerHighGain = 1,
  }
  return objects.new(Source, {
    native = native,
    kind = kind,
    sampleRate = format.sampleRate,
    bitDepth = format.bitDepth,
    channels = format.channels,
    settings = settings,
    volume = 1, -- as it was given, which may be negative
    sends = {},
  })
end

---@type fun(original: table): table
local clone = require("table.clone")

---A filter, a send or a list of routes is replaced and never changed, so copies share those.
---@param state any
---@param native love.audio.NativeSource
---@return any Source
function source.copy(state, native)
  local copy, settings = clone(state), clone(state.settings)
  settings.position, settings.velocity = clone(settings.position), clone(settings.velocity)
  settings.direction, copy.sends = clone(settings.direction), clone(state.sends)
  copy.native, copy.settings, copy.isListed, copy.token = native, settings, nil, nil
  return objects.new(Source, copy)
end

-- The sources that have been played and may still be active, for love.audio.pause.
local played, tidyAt = {}, 16

---@return any[] sources that are playing or paused
function source.active()
  local kept = {}
  for _, entry in ipairs(played) do
    local state = entry.state
    state.isListed = state.native:isActive()
    kept[#kept + 1] = state.isListed and entry or nil
  end
  played, tidyAt = kept, 16 + 2 * #kept
  local list = {}
  for index, entry in ipairs(kept) do
    entry.object = objects.test(entry.object, "Source") and entry.object or objects.new(Source, entry.state)
    list[index] = entry.object
  end
  return list
end

---@param object any
---@param state any
function source.notePlayed(object, state)
  if not state.isListed then
    state.isListed, played[#played + 1] = true, { object = object, state = state }
    if #played > tidyAt then
      source.active()
    end
  end
end

---@return any Source
function Source:clone()
  local state = check(self, "Source", 0, "clone")
  return source.copy(state, state.native:clone())
end

---@return boolean started false if 64 sources are active
function Source:play()
  local state = check(self, "Source", 0, "play")
  local plays = state.native:play()
  source.notePlayed(self, state)
  return plays
end

function Source:pause()
  check(self, "Source", 0, "pause").native:pause()
end

function Source:stop()
  check(self, "Source", 0, "stop").native:stop()
end

---@return boolean
function Source:isPlaying()
  return check(self, "Source", 0, "isPlaying").native:isPlaying()
end

---@return string
function Source:getType()
  return check(self, "Source", 0, "getType").kind
end

---@return integer
function Source:getChannelCount()
  return check(self, "Source", 0, "getChannelCount").channels
end
deprecations.rename(Source, "Source:", { getChannels = "getChannelCount" })

local isSeconds = arguments.enum("time unit", { seconds = true, samples = false })

---@param state any
---@param unit any
---@param position integer
---@param call string
---@return number frames in one of that unit
local function framesIn(state, unit, position, call)
  local isWord = type(unit) == "string" or type(unit) == "number"
  return (not isWord or isSeconds(unit, position, call)) and state.sampleRate or 1
end

---@param offset number
---@param unit? string
function Source:seek(offset, unit)
  local state = check(self, "Source", 0, "seek")
  state.native:seek(decoder.position(offset, "seek") * framesIn(state, unit, 2, "seek"))
end

---@param unit? string
---@return number
function Source:tell(unit)
  local state = check(self, "Source", 0, "tell")
  return state.native:tell() / framesIn(state, unit, 1, "tell")
end

---@param unit? string
---@return number
function Source:getDuration(unit)
  local state = check(self, "Source", 0, "getDuration")
  return state.native:length() / framesIn(state, unit, 1, "getDuration")
end

---@param volume number
function Source:setVolume(volume)
  local state = check(self, "Source", 0, "setVolume")
  volume = float(volume, 1, "setVolume")
  if numbers.isAmount(volume) then
    state.volume = volume
    state.settings.volume = volume
    state.native:setVolume(volume)
  elseif not state.native:isActive() then
    state.volume = volume
  end
end

---@return number
function Source:getVolume()
  return check(self, "Source", 0, "getVolume").volume
end

---@param pitch number
function Source:setPitch(pitch)
  local state = check(self, "Source", 0, "setPitch")
  pitch = float(pitch, 1, "setPitch")
  if pitch ~= pitch then
    raise("Pitch cannot be NaN.")
  elseif pitch <= 0 or pitch == math.huge then
    raise("Pitch has to be non-zero, positive, finite number.")
  end
  state.settings.pitch = pitch
  state.native:setPitch(pitch)
end

---@return number
function Source:getPitch()
  return check(self, "Source", 0, "getPitch").settings.pitch
end

---@param looping boolean
function Source:setLooping(looping)
  local state = check(self, "Source", 0, "setLooping")
  arguments.boolean(looping, 1, "setLooping")
  if state.kind == "queue" then
    raise("Queueable Sources can not be looped.")
  end
  state.settings.looping = looping
  state.native:setLooping(looping)
end

---@return boolean
function Source:isLooping()
  return check(self, "Source", 0, "isLooping").settings.looping
end

---@param least number
---@param most number
function Source:setVolumeLimits(least, most)
  local call = "setVolumeLimits"
  local state = check(self, "Source", 0, call)
  least, most = float(least, 1, call), float(most, 2, call)
  if least < 0 or least > 1 or most < 0 or most > 1 then
    raise(("Invalid volume limits: [%s:%s]. Must be in [0:1]"):format(least, most))
  end
  state.settings.minVolume, state.settings.maxVolume = least, most
  state.native:configure(state.settings)
end

---@return number least, number most
function Source:getVolumeLimits()
  local settings = check(self, "Source", 0, "getVolumeLimits").settings
  return settings.minVolume, settings.maxVolume
end

---@param state any
local function reroute(state)
  local routes = {}
  for index = 1, effects.maxOnSource do
    routes[index] = { bus = -1 }
  end
  for _, send in pairs(state.sends) do
    routes[send.index] = { bus = send.bus, gains = effects.gainsOf(send.filter) }
  end
  state.settings.routes = routes
  state.native:configure(state.settings)
end

---@param given? table nil removes it
---@return boolean
function Source:setFilter(given)
  local state = check(self, "Source", 0, "setFilter")
  local filter = effects.readFilter(given, 1, "setFilter")
  if filter or state.filter then
    state.filter, state.settings.filter = filter, effects.gainsOf(filter)
    state.native:configure(state.settings)
  end
  return true
end

---@param into? table
---@return table? filter
function Source:getFilter(into)
  local filter = check(self, "Source", 0, "getFilter").filter
  if filter then
    return effects.copy(filter, into)
  end
end

---@param name string of one of the scene's effects
---@param given? boolean|table false stops sending to it, and a table filters what is sent
---@return boolean
function Source:setEffect(name, given)
  local state = check(self, "Source", 0, "setEffect")
  name = arguments.string(name, 1, "setEffect")
  local sends, effect = state.sends, effects.scene[name]
  if given == false then
    local had = sends[name] ~= nil
    sends[name] = nil
    reroute(state)
    return had
  end
  local filter = given ~= true and effects.readFilter(given, 2, "setEffect") or nil
  local taken = {}
  for _, send in pairs(sends) do
    taken[send.index] = true
  end
  local index = sends[name] and sends[name].index or 1
  while not sends[name] and taken[index] do
    index = index + 1
  end
  if not effect or index > effects.maxOnSource then
    return false
  end
  sends[name] = { index = index, bus = effect.bus, filter = filter }
  reroute(state)
  return true
end

---@param name string
---@param into? table
---@return boolean isSent, table? filter
function Source:getEffect(name, into)
  local send = check(self, "Source", 0, "getEffect").sends[arguments.string(name, 1, "getEffect")]
  if send and send.filter then
    return true, effects.copy(send.filter, into)
  end
  return send ~= nil
end

---@return string[]
function Source:getActiveEffects()
  return effects.namesOf(check(self, "Source", 0, "getActiveEffects").sends)
end

---@return integer
function Source:getFreeBufferCount()
  local state = check(self, "Source", 0, "getFreeBufferCount")
  if state.kind == "stream" then
    return state.native:isActive() and 0 or 8
  end
  return state.kind == "queue" and state.native:freeBuffers() or 0
end

local bytes = ffi.typeof("const uint8_t*")

---Takes a SoundData, perhaps with a length or with an offset and a length, or else a pointer with all five numbers.
---@param samples any
---@param offset? integer in bytes
---@param length? integer in bytes
---@param sampleRate? integer
---@param bitDepth? integer
---@param channels? integer
---@return boolean queued false if no buffer is free
function Source:queue(samples, offset, length, sampleRate, bitDepth, channels)
  local call, integer = "queue", arguments.integer
  local isPointer = type(samples) == "userdata" and not debug.getfenv(samples)
  local state, given = check(self, "Source", 0, call), not isPointer and objects.test(samples, "SoundData")
  if given then
    if length == nil then
      offset, length = 0, offset
    end
    offset, length = integer(offset, 2, call), integer(length, 3, call, given.size)
    sampleRate, bitDepth, channels = given.sampleRate, given.bitDepth, given.channels
  elseif isPointer then
    offset, length = integer(offset, 2, call), integer(length, 3, call)
    sampleRate, bitDepth = integer(sampleRate, 4, call), integer(bitDepth, 5, call)
    channels = integer(channels, 6, call)
  else
    objects.check(samples, "SoundData or lightuserdata", 1, call)
  end
  if offset < 0 or length < 0 or given and offset + length > given.size then
    raise("Data region out of bounds.")
  elseif state.kind ~= "queue" then
    raise("Only queueable Sources can be queued with sound data.")
  elseif sampleRate ~= state.sampleRate or bitDepth ~= state.bitDepth or channels ~= state.channels then
    raise("Queued sound data must have same format as sound Source.")
  elseif length % (bitDepth / 8 * channels) ~= 0 then
    raise(("Data length must be a multiple of sample size (%d bytes)."):format(bitDepth / 8 * channels))
  end
  return length == 0 or state.native:queue(ffi.cast(bytes, given and given.pointer or samples) + offset, length)
end

for name, method in pairs(require("love.audio.spatial")) do
  Source[name] = method
end

return source
