-- SoundData: samples of 8 or 16 bits in memory.

local arguments = require("love.internal.arguments")
local data = require("love.internal.data")
local deprecations = require("love.internal.deprecations")
local ffi = require("ffi")
local objects = require("love.internal.objects")

local check, floor, raise, type = objects.check, math.floor, arguments.raise, type

local wholes = ffi.typeof("int16_t*")
local single = ffi.new("float[1]")

---@param state any
local function restore(state)
  state.wide = state.bitDepth == 16 and ffi.cast(wholes, state.pointer) or false
end

local SoundData = data.class("SoundData", "love.sound", restore)

---@param position integer
---@param call string
local function notNumber(position, call)
  raise(("bad argument #%d to SoundData:%s (expected number)"):format(position, call))
end

---@param state any
---@param i any
---@param channel any
---@param verb string
---@return integer index among all the samples
local function indexOf(state, i, channel, verb)
  if type(i) ~= "number" then
    notNumber(1, verb .. "Sample")
  end
  i = floor(i)
  if channel ~= nil then
    if type(channel) ~= "number" then
      notNumber(2, verb .. "Sample")
    elseif channel < 1 or channel > state.channels then
      raise(("Attempt to %s sample from out-of-range channel!"):format(verb))
    end
    i = i * state.channels + channel - 1
  end
  if i >= 0 and i < state.count then
    return i
  end
  raise(("Attempt to %s out-of-range sample!"):format(verb))
  return 0
end

---@param i integer from 0
---@param channel? integer from 1; with it, `i` counts frames
---@return number
function SoundData:getSample(i, channel)
  local state = check(self, "SoundData", 0, "getSample")
  local index, wide = indexOf(state, i, channel, "get"), state.wide
  return wide and wide[index] / 32767 or (state.pointer[index] - 128) / 127
end

---@param i integer from 0
---@param channel number from 1, or the sample if none follows
---@param sample? number
function SoundData:setSample(i, channel, sample)
  local state = check(self, "SoundData", 0, "setSample")
  local value = sample == nil and channel or sample
  if type(value) ~= "number" or channel == nil then
    notNumber(type(i) == "number" and 2 or 1, "setSample")
  end
  local index, wide = indexOf(state, i, sample and channel, "set"), state.wide
  if wide then
    wide[index] = value * 32767
  else
    single[0] = value * 127 + 128
    state.pointer[index] = single[0]
  end
end

---@return integer
function SoundData:getBitDepth()
  return check(self, "SoundData", 0, "getBitDepth").bitDepth
end

---@return integer
function SoundData:getChannelCount()
  return check(self, "SoundData", 0, "getChannelCount").channels
end
deprecations.rename(SoundData, "SoundData:", { getChannels = "getChannelCount" })

---@return integer
function SoundData:getSampleRate()
  return check(self, "SoundData", 0, "getSampleRate").sampleRate
end

---@return integer frames
function SoundData:getSampleCount()
  local state = check(self, "SoundData", 0, "getSampleCount")
  return state.count / state.channels
end

---@return number seconds
function SoundData:getDuration()
  local state = check(self, "SoundData", 0, "getDuration")
  single[0] = state.count / state.channels / state.sampleRate
  return single[0]
end

local soundData = {}

---@param state any of a Data
---@param format { sampleRate: integer, bitDepth: integer, channels: integer }
---@return any SoundData
function soundData.of(state, format)
  state.sampleRate, state.bitDepth, state.channels = format.sampleRate, format.bitDepth, format.channels
  state.count = state.size * 8 / format.bitDepth
  restore(state)
  return objects.new(SoundData, state)
end

---@param frames integer
---@param sampleRate integer
---@param bitDepth integer
---@param channels integer
---@return any SoundData
function soundData.silent(frames, sampleRate, bitDepth, channels)
  local size = frames * channels * bitDepth / 8
  if frames <= 0 then
    raise("Invalid sample count: " .. frames)
  elseif sampleRate <= 0 then
    raise("Invalid sample rate: " .. sampleRate)
  elseif bitDepth ~= 8 and bitDepth ~= 16 then
    raise("Invalid bit depth: " .. bitDepth)
  elseif channels <= 0 then
    raise("Invalid channel count: " .. channels)
  elseif size >= 2 ^ 31 then
    raise("Data is too big!")
  end
  local state = data.allocate(size)
  if bitDepth == 8 then
    ffi.fill(state.pointer, size, 128)
  end
  return soundData.of(state, { sampleRate = sampleRate, bitDepth = bitDepth, channels = channels })
end

return soundData
