-- RecordingDevice, on Corsac's microphones.

local arguments = require("love.internal.arguments")
local numbers = require("love.audio.numbers")
local objects = require("love.internal.objects")
local soundData = require("love.sound.sound_data")

local check, integer = objects.check, arguments.integer

---@param state any
local function stop(state)
  if state.microphone then
    state.microphone:stop()
    state.microphone = nil
  end
end

local Device = objects.class("RecordingDevice")

---@param state any
---@return any? SoundData
local function take(state)
  local samples = state.microphone and state.microphone:read()
  if not samples or #samples == 0 then
    return nil
  end
  local sound = soundData.silent(#samples / state.channels, state.sampleRate, state.bitDepth, state.channels)
  local made = objects.state(sound)
  for index, sample in ipairs(samples) do
    if made.wide then
      made.wide[index - 1] = sample * 32768
    else
      made.pointer[index - 1] = sample * 128 + 128
    end
  end
  return sound
end

---With no arguments, it records as it did the last time.
---@param frames? integer how many may wait to be read
---@param sampleRate? integer
---@param bitDepth? integer
---@param channels? integer
---@return boolean started
function Device:start(frames, sampleRate, bitDepth, channels)
  local state = check(self, "RecordingDevice", 0, "start")
  if frames == nil then
    frames, sampleRate, bitDepth, channels = state.frames, state.sampleRate, state.bitDepth, state.channels
  end
  frames, sampleRate = integer(frames, 1, "start"), integer(sampleRate, 2, "start", 8000)
  bitDepth, channels = integer(bitDepth, 3, "start", 16), integer(channels, 4, "start", 1)
  if not numbers.isFormat(bitDepth, channels) then
    arguments.raise(("Recording %d channels with %d bits per sample is not supported."):format(channels, bitDepth))
  elseif frames <= 0 then
    arguments.raise("Invalid number of samples.")
  elseif sampleRate <= 0 then
    arguments.raise("Invalid sample rate.")
  end
  stop(state)
  if channels > 2 or sampleRate < 1000 or sampleRate > 384000 then
    return false
  end
  -- As in OpenAL Soft, there is always room for a tenth of a second.
  local keep = math.min(math.max(frames / sampleRate, 0.1), 600)
  local options = { device = state.device, sampleRate = sampleRate, channels = channels, keep = keep }
  local microphone = require("corsac.audio").Microphone.new(options)
  if not microphone:isRecording() then
    return false
  end
  state.microphone, state.frames = microphone, frames
  state.sampleRate, state.bitDepth, state.channels = sampleRate, bitDepth, channels
  return true
end

---@return any? SoundData what had not been read
function Device:stop()
  local state = check(self, "RecordingDevice", 0, "stop")
  local sound = take(state)
  stop(state)
  return sound
end

---@return any? SoundData
function Device:getData()
  return take(check(self, "RecordingDevice", 0, "getData"))
end

---@return integer frames that wait to be read
function Device:getSampleCount()
  local state = check(self, "RecordingDevice", 0, "getSampleCount")
  return state.microphone and math.floor(state.microphone:available() * state.sampleRate + 0.5) or 0
end

---@return boolean
function Device:isRecording()
  return check(self, "RecordingDevice", 0, "isRecording").microphone ~= nil
end

for method, field in pairs({
  getBitDepth = "bitDepth",
  getChannelCount = "channels",
  getName = "name",
  getSampleRate = "sampleRate",
}) do
  Device[method] = function(self)
    return check(self, "RecordingDevice", 0, method)[field]
  end
end

---@type table<string, { state: table, object: any }> by name
local known = {}

---@param name string
---@param device string? nil for the system's choice
---@return any RecordingDevice
local function deviceCalled(name, device)
  known[name] = known[name]
    or { state = { name = name, frames = 8192, sampleRate = 8000, bitDepth = 16, channels = 1 } }
  local entry = known[name]
  entry.state.device = device
  entry.object = objects.test(entry.object, "RecordingDevice") and entry.object or objects.new(Device, entry.state)
  return entry.object
end

---@return any[] devices of which the first is the system's choice
return function()
  local names, devices = require("corsac.audio").microphones(), {}
  if #names > 1 then
    devices[1] = deviceCalled("System default", nil)
  end
  for _, name in ipairs(names) do
    devices[#devices + 1] = deviceCalled(name, name)
  end
  return devices
end
