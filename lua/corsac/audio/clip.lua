-- Sounds and music.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")

local number = check.number

---@class corsac.AudioFilter
---@field lowPass? number what is above this many hertz is cut, as behind a wall; 10 to 24,000
---@field highPass? number what is below this many hertz is cut, as on a telephone
---@field resonance? number 0.1 to 20: above the default, 0.707, it rings at its cutoffs

---@class corsac.Reverb
---@field amount? number 0 to 1: how loud it is beside the sound itself; 0.3 if left out
---@field decay? number seconds in which it dies away, 0.1 to 20; 1.5 if left out
---@field damping? number 0 to 1: how much sooner its treble dies; 0.3 if left out
---@field delay? number seconds before the first echo, up to 0.3, which tells a room's size; 0.02 if left out

---@class corsac.PlayOptions
---@field volume? number 0 to 16; 1 if left out
---@field pitch? number 0.01 to 16; 2 is an octave up and twice as fast
---@field pan? number -1 (left) to 1 (right); not used while there is a position
---@field loop? boolean plays until it is stopped
---@field position? corsac.Vec3Like|corsac.Vec2Like in the world, as heard by the listener
---@field minDistance? number full volume within this distance of the listener; 1 if left out
---@field maxDistance? number silent beyond it
---@field rolloff? number how fast the volume falls between the two; the default, 1, halves it at twice minDistance
---@field start? number seconds into the clip
---@field loopStart? number where a loop goes back to, in seconds
---@field loopEnd? number where it turns back; the clip's end if left out
---@field group? string "sound" or "music" if left out
---@field filter? corsac.AudioFilter
---@field reverb? boolean|corsac.Reverb
---@field effects? corsac.AudioEffects

---@class corsac.SampleOptions
---@field sampleRate? integer 44100 if left out
---@field channels? integer 1 (the default), or 2 for left and right interleaved
---@field count? integer how many samples to read; needed only with an FFI pointer

---@class corsac.SampleQueueOptions
---@field sampleRate? integer 44100 if left out
---@field channels? integer 1 (the default), or 2 for left and right interleaved

---What sounds, music and queues share.
---@class corsac.AudioClip
---@field package _playCall string
---@cpp class Clip <corsac/audio.hpp>
---@cpp key _clip
---@cpp prefix clip
---@cpp include <script/adapters/audio.hpp>
---@cpp bytes script::bytesOf(self)
---@cpp identity self.data().get()
---@cpp live static_cast<bool>(self)
local Clip = {}

---Samples held in memory, for effects.
---@class corsac.Sound : corsac.AudioClip
---@cpp class Sound <corsac/audio.hpp>
local Sound = setmetatable({ _kind = "sound", _playCall = "sound:play" }, { __index = Clip })
Sound.__index = Sound

---A file that stays compressed in memory and is decoded as it plays.
---@class corsac.Music : corsac.AudioClip
---@cpp class Music <corsac/audio.hpp>
local Music = setmetatable({ _kind = "piece of music", _playCall = "music:play" }, { __index = Clip })
Music.__index = Music

---Samples that are played as the game makes them. It has one voice at a time, which is silent while the queue is empty.
---@class corsac.SampleQueue : corsac.AudioClip
---@cpp class SampleQueue <corsac/audio.hpp>
---@cpp prefix queue
local SampleQueue = setmetatable({ _kind = "queue of samples", _playCall = "queue:play" }, { __index = Clip })
SampleQueue.__index = SampleQueue

local checkSampleOptions = check.options({ "sampleRate", "channels", "count" })

---@param samples any
---@param call string
---@return any floats, integer? length nil for a pointer, whose length is not known
local function toFloats(samples, call)
  if type(samples) == "table" then
    local array = ffi.new("float[?]", #check.list(samples, call, "the source", nil, "{ 0, 0.5, 1 }"))
    for i = 1, #samples do
      local sample = samples[i]
      array[i - 1] = type(sample) == "number" and sample or number(sample, call, "sample " .. i)
    end
    return array, #samples
  end
  local ctype = type(samples) == "cdata" and tostring(ffi.typeof(samples)):gsub("const ", "") or ""
  if ctype:find("^ctype<float %[[%d?]+%]>$") then
    return samples, math.floor(ffi.sizeof(samples) / ffi.sizeof("float"))
  elseif ctype ~= "ctype<float *>" or samples == nil then
    local path = call == "assets:sound" and "a path, " or ""
    check.wrong(samples, call, "the source", path .. "a list of numbers or an FFI array of floats")
  end
  return samples, nil
end

---@param source any
---@param count any
---@param call string
---@return any floats, integer count
local function countedFloats(source, count, call)
  local samples, length = toFloats(source, call)
  count = check.integer(count, call, "count", length)
  if count < 0 or count > (length or count) then
    check.wrong(count, call, "count", "no more than the number of samples")
  end
  return samples, count
end

---@param path string
---@return corsac.Sound
---@cpp calls Sound::Sound <corsac/audio.hpp>
---@cpp name "assets:sound"
local function loadSound(path) end

---@param samples ffi.cdata*
---@param sampleRate? integer
---@param channels? integer
---@param count integer
---@return corsac.Sound
---@cpp calls Sound::Sound <corsac/audio.hpp>
---@cpp size samples = 4 * count
---@cpp skip count
---@cpp name "assets:sound"
local function copySound(samples, sampleRate, channels, count) end

---Decodes a whole WAV, Ogg, FLAC, MP3 or tracker file, or copies samples from -1 to 1.
---`assets:sound` loads each file only once.
---@param source string|number[]|ffi.cdata*
---@param options? corsac.SampleOptions for samples only
---@return corsac.Sound
function Sound.new(source, options)
  local call = "assets:sound"
  if type(source) == "string" then
    if options ~= nil then
      errors.raise(call .. ": a file takes no options; pass volume, pitch and the like to sound:play")
    end
    return loadSound(source)
  end
  local given = checkSampleOptions(options, call)
  local samples, count = countedFloats(source, given.count, call)
  return copySound(samples, given.sampleRate, given.channels, count)
end

---Opens a WAV, Ogg, FLAC, MP3 or tracker file. `assets:music` opens each file only once.
---@param path string
---@return corsac.Music
---@cpp name "assets:music"
function Music.new(path) end

---Starts a new voice, alongside any that already play this clip.
---@param options? corsac.PlayOptions
---@return corsac.Voice
---@cpp name self._playCall
function Clip:play(options) end

---Stops every voice that plays this clip, after fading out for `seconds`.
---@param seconds? number 0 if left out
function Clip:stop(seconds) end

---How long it plays.
---@return number seconds at a pitch of 1
function Clip:duration() end

---Its samples a second, in each channel.
---@return integer
function Clip:sampleRate() end

---1 for mono, 2 for stereo.
---@return integer
function Clip:channels() end

---Gives the memory back as soon as its voices have ended. Any later use is an error.
function Clip:release() end

---A copy of its samples, from -1 to 1.
---@return number[] samples interleaved
function Sound:samples() end

---Makes an empty queue.
---@param options? corsac.SampleQueueOptions
---@return corsac.SampleQueue
---@cpp name "audio.SampleQueue.new"
function SampleQueue.new(options) end

---@param samples ffi.cdata*
---@param count integer
---@cpp size samples = 4 * count
---@cpp skip count
function SampleQueue:_push(samples, count) end

---Copies samples from -1 to 1 to its end. It holds up to 60 s.
---@param samples number[]|ffi.cdata* a list or an FFI array of floats, with left and right interleaved
---@param count? integer how many samples to read; needed only with an FFI pointer
function SampleQueue:push(samples, count)
  check.object(self, "_clip", "queue:push", "self")
  self:_push(countedFloats(samples, count, "queue:push"))
end

---How much waits to be played.
---@return number seconds
function SampleQueue:queued() end

---Drops what waits to be played.
function SampleQueue:clear() end

return { Sound = Sound, Music = Music, SampleQueue = SampleQueue }
