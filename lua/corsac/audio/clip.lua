-- Sounds and music.

local Voice = require("corsac.audio.voice")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local floats = require("corsac.internal.floats")
local native = require("corsac.internal.native")

local C = native.declare("audio")
local number, object = check.number, check.object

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

---@class corsac.SampleOptions
---@field sampleRate? integer 44100 if left out
---@field channels? integer 1 (the default), or 2 for left and right interleaved
---@field count? integer how many samples to read; needed only with an FFI pointer

---What sounds and music share.
---@class corsac.AudioClip
---@field package _clip ffi.cdata*
---@field package _playCall string
local Clip = {}

---Samples held in memory, for effects.
---@class corsac.Sound : corsac.AudioClip
local Sound = setmetatable({ _kind = "sound", _playCall = "sound:play" }, { __index = Clip })
Sound.__index = Sound

---A file that stays compressed in memory and is decoded as it plays.
---@class corsac.Music : corsac.AudioClip
local Music = setmetatable({ _kind = "piece of music", _playCall = "music:play" }, { __index = Clip })
Music.__index = Music

local checkSampleOptions = check.options({ "sampleRate", "channels", "count" })
local checkPlayOptions = check.options({
  "volume",
  "pitch",
  "pan",
  "loop",
  "position",
  "minDistance",
  "maxDistance",
  "rolloff",
  "start",
  "loopStart",
  "loopEnd",
  "group",
})

---@type any
local play = ffi.new("corsac_play_options")
local out = ffi.new("double[3]")

---@param class table
---@param pointer ffi.cdata*
---@return any
local function wrap(class, pointer)
  local clip = setmetatable({ _clip = native.own(pointer, C.corsac_clip_free) }, class)
  native.charge(C.corsac_clip_bytes(pointer))
  return clip
end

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
    check.wrong(samples, call, "the source", "a path, a list of numbers or an FFI array of floats")
  end
  return samples, nil
end

---Decodes a whole WAV, Ogg, FLAC or MP3 file, or copies samples from -1 to 1. `assets:sound` loads each file only once.
---@param source string|number[]|ffi.cdata*
---@param options? corsac.SampleOptions for samples only
---@return corsac.Sound
function Sound.new(source, options)
  local call = "assets:sound"
  if type(source) == "string" then
    if options ~= nil then
      errors.raise(call .. ": a file takes no options; pass volume, pitch and the like to sound:play")
    end
    return wrap(Sound, C.corsac_sound_load(check.name(source, call, "path")))
  end
  local given = checkSampleOptions(options, call)
  local samples, length = toFloats(source, call)
  local count = check.integer(given.count, call, "count", length)
  if count < 0 or count > (length or count) then
    check.wrong(count, call, "count", "no more than the number of samples")
  end
  local sampleRate = check.integer(given.sampleRate, call, "sampleRate", 44100)
  return wrap(Sound, C.corsac_sound_new(samples, count, sampleRate, check.integer(given.channels, call, "channels", 1)))
end

---Opens a WAV, Ogg, FLAC or MP3 file. `assets:music` opens each file only once.
---@param path string
---@return corsac.Music
function Music.new(path)
  return wrap(Music, C.corsac_music_load(check.name(path, "assets:music", "path")))
end

---Starts a new voice, alongside any that already play this clip.
---@param options? corsac.PlayOptions
---@return corsac.Voice
function Clip:play(options)
  local clip = object(self, "_clip", "play", "self")
  local call = self._playCall
  local given = checkPlayOptions(options, call)
  play.volume = number(given.volume, call, "volume", 1)
  play.pitch = number(given.pitch, call, "pitch", 1)
  play.pan = number(given.pan, call, "pan", 0)
  play.loop = check.boolean(given.loop, call, "loop", false)
  play.hasPosition = type(given.position) ~= "nil"
  play.x, play.y, play.z = check.vector(given.position, call, "position", 0, 0, 0)
  play.minDistance = number(given.minDistance, call, "minDistance", 1)
  play.maxDistance = number(given.maxDistance, call, "maxDistance", math.huge)
  play.rolloff = number(given.rolloff, call, "rolloff", 1)
  play.start = number(given.start, call, "start", 0)
  play.loopStart = number(given.loopStart, call, "loopStart", 0)
  play.hasLoopEnd = given.loopEnd ~= nil
  play.loopEnd = number(given.loopEnd, call, "loopEnd", 0)
  native.check(C.corsac_clip_play(clip, play, check.name(given.group, call, "group", ""), out))
  return setmetatable({ _voice = out[0] }, Voice)
end

---Stops every voice that plays this clip, after fading out for `seconds`.
---@param seconds? number 0 if left out
function Clip:stop(seconds)
  native.check(C.corsac_clip_stop(object(self, "_clip", "stop", "self"), number(seconds, "stop", "seconds", 0)))
end

---How long it plays.
---@return number seconds at a pitch of 1
function Clip:duration()
  native.check(C.corsac_clip_format(object(self, "_clip", "duration", "self"), out))
  return out[0]
end

---Its samples a second, in each channel.
---@return integer
function Clip:sampleRate()
  native.check(C.corsac_clip_format(object(self, "_clip", "sampleRate", "self"), out))
  return out[1]
end

---1 for mono, 2 for stereo.
---@return integer
function Clip:channels()
  native.check(C.corsac_clip_format(object(self, "_clip", "channels", "self"), out))
  return out[2]
end

---Gives the memory back as soon as its voices have ended. Any later use is an error.
function Clip:release()
  C.corsac_clip_release(object(self, "_clip", "release", "self"))
end

---A copy of its samples, from -1 to 1.
---@return number[] samples interleaved
function Sound:samples()
  native.check(C.corsac_sound_samples(object(self, "_clip", "samples", "self")))
  return floats.result()
end

return { Sound = Sound, Music = Music, wrap = wrap }
