-- love.sound: decoding files of sound, and samples in memory.

local arguments = require("love.internal.arguments")
local data = require("love.internal.data")
local decoder = require("love.sound.decoder")
local objects = require("love.internal.objects")
local soundData = require("love.sound.sound_data")

local integer = arguments.integer

local sound = {}

---@param file any a file's name, a File or a FileData
---@param bufferSize? integer the most bytes that one `decode` gives
---@return any Decoder
function sound.newDecoder(file, bufferSize)
  return decoder.new(integer(bufferSize, 2, "newDecoder", 16384), decoder.open(file, "newDecoder"))
end

---@param source any a count of frames, a Decoder, or what `newDecoder` takes
---@param sampleRate? integer
---@param bitDepth? integer
---@param channels? integer
---@return any SoundData
function sound.newSoundData(source, sampleRate, bitDepth, channels)
  local call = "newSoundData"
  if tonumber(source) then
    return soundData.silent(
      integer(source, 1, call),
      integer(sampleRate, 2, call, 44100),
      integer(bitDepth, 3, call, 16),
      integer(channels, 4, call, 2)
    )
  end
  local given = objects.test(source, "Decoder")
  local native = given and given.native or decoder.open(source, call)
  local most = 2 ^ 30
  if native.duration * native.sampleRate * native.channels * native.bitDepth / 8 > most then
    arguments.raise("Not enough memory. The sound is over 1 GiB; stream it with love.audio.newSource.")
  end
  return soundData.of(data.copy(native:decode(most)), native)
end

require("love").sound = sound
return sound
