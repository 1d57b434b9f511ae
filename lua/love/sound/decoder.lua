-- Decoder: reads a file of sound piece by piece.

local Native = require("love.sound.engine")
local arguments = require("love.internal.arguments")
local data = require("love.internal.data")
local deprecations = require("love.internal.deprecations")
local objects = require("love.internal.objects")
local soundData = require("love.sound.sound_data")
local sharing = require("love.internal.sharing")
local sources = require("love.internal.sources")

local check = objects.check

local Decoder = objects.class("Decoder")

local decoder = {}

---@param file any a file's name, a File or a FileData
---@param call string
---@return love.sound.NativeDecoder, string bytes
function decoder.open(file, call)
  local bytes, name = sources.read(file, 1, call)
  return Native.new(bytes, name or "the data"), bytes
end

---@param bufferSize integer the most bytes that one `decode` gives
---@param native love.sound.NativeDecoder
---@param bytes string of its file
---@return any Decoder
function decoder.new(bufferSize, native, bytes)
  return objects.new(Decoder, { native = native, bufferSize = bufferSize, bytes = bytes })
end

-- Another thread gets a decoder of its own, at the same place.
sharing.register("Decoder", "love.sound", function(state)
  return { state.bufferSize, state.bytes, state.native:tell() }
end, function(packed)
  local native = Native.new(packed[2], "the data")
  native:seek(packed[3])
  return decoder.new(packed[1], native, packed[2])
end)

---@param seconds any
---@param call string
---@return number
function decoder.position(seconds, call)
  seconds = arguments.number(seconds, 1, call)
  if seconds < 0 then
    arguments.raise(("bad argument #1 to '%s' (can't seek to a negative position)"):format(call))
  end
  return seconds
end

---@return any Decoder
function Decoder:clone()
  local state = check(self, "Decoder", 0, "clone")
  return decoder.new(state.bufferSize, state.native:clone(), state.bytes)
end

---@return any? SoundData nil at the end
function Decoder:decode()
  local state = check(self, "Decoder", 0, "decode")
  local bytes = state.native:decode(state.bufferSize)
  return #bytes > 0 and soundData.of(data.copy(bytes), state.native) or nil
end

---@param seconds number
function Decoder:seek(seconds)
  local native = check(self, "Decoder", 0, "seek").native
  native:seek(decoder.position(seconds, "seek") * native.sampleRate)
end

for method, field in pairs({
  getBitDepth = "bitDepth",
  getChannelCount = "channels",
  getDuration = "duration",
  getSampleRate = "sampleRate",
}) do
  Decoder[method] = function(self)
    return check(self, "Decoder", 0, method).native[field]
  end
end
deprecations.rename(Decoder, "Decoder:", { getChannels = "getChannelCount" })

return decoder
