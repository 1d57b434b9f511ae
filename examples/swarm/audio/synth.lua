-- A small synthesiser: instruments are functions of time, mixed into a stereo track.

local Random = require("corsac").math.Random
local ffi = require("ffi")

local exp, min, sin, tau = math.exp, math.min, math.sin, 2 * math.pi

local rate = 32000

---Gives the sample at `t` seconds into a note. It is called for each in turn.
---@alias swarm.Instrument fun(t: number): number

local synth = {}

---@param note number as in MIDI: 69 is the A at 440 Hz
---@return number
local function hertz(note)
  return 440 * 2 ^ ((note - 69) / 12)
end

---A plucked or struck note, by frequency modulation.
---@param note number
---@param decay number per second
---@param brightness number
---@param ratio? number of the overtones' spacing to the pitch
---@return swarm.Instrument
function synth.pluck(note, decay, brightness, ratio)
  local speed, spacing = tau * hertz(note), ratio or 1
  return function(t)
    local level = exp(-decay * t)
    return level * sin(speed * t + brightness * level * sin(speed * spacing * t))
  end
end

---A slow swell of two notes that are slightly out of tune.
---@param note number
---@param seconds number
---@return swarm.Instrument
function synth.pad(note, seconds)
  local speed = tau * hertz(note)
  return function(t)
    local swell = sin(math.pi * t / seconds)
    return swell * (sin(speed * t + swell * sin(speed * 1.004 * t)) + 0.6 * sin(speed * 0.996 * t))
  end
end

---A tone that slides from one frequency towards another: drums, zaps and booms.
---@param from number
---@param to number
---@param slide number per second
---@param decay number per second
---@return swarm.Instrument
function synth.sweep(from, to, slide, decay)
  return function(t)
    return exp(-decay * t) * sin(tau * (to * t + (from - to) * (1 - exp(-slide * t)) / slide))
  end
end

---Noise that grows duller as it dies away.
---@param brightness number from 0 to 1
---@param decay number per second
---@return swarm.Instrument
function synth.noise(brightness, decay)
  local random, smooth = Random.new(1), 0
  return function(t)
    local level = exp(-decay * t)
    smooth = smooth + (2 * random:number() - 1 - smooth) * brightness * (0.15 + 0.85 * level)
    return smooth * level
  end
end

---@class swarm.Track
---@field private samples any
---@field private frames integer
local Track = {}
Track.__index = Track

---@param seconds number
---@return swarm.Track
function synth.track(seconds)
  local frames = math.floor(seconds * rate + 0.5)
  return setmetatable({ samples = ffi.new("float[?]", frames * 2), frames = frames }, Track)
end

---Mixes a note in, with its ends faded so that it cannot click. What passes the track's end comes round to its start,
---so a loop has no seam.
---@param instrument swarm.Instrument
---@param start number seconds
---@param seconds number
---@param volume number
---@param pan? number
---@return swarm.Track self
function Track:add(instrument, start, seconds, volume, pan)
  local samples, first, count = self.samples, math.floor(start * rate), math.floor(seconds * rate)
  local left, right = volume * min(1, 1 - (pan or 0)), volume * min(1, 1 + (pan or 0))
  for i = 0, count - 1 do
    local sample = instrument(i / rate) * min(1, i / (0.003 * rate), (count - 1 - i) / (0.25 * count))
    local at = (first + i) % self.frames * 2
    samples[at], samples[at + 1] = samples[at] + sample * left, samples[at + 1] + sample * right
  end
  return self
end

---@param assets corsac.Assets
---@param peak number the loudest sample is scaled to this
---@return corsac.Sound
function Track:finish(assets, peak)
  local samples, loudest = self.samples, 0
  for i = 0, self.frames * 2 - 1 do
    loudest = math.max(loudest, math.abs(samples[i]))
  end
  for i = 0, self.frames * 2 - 1 do
    samples[i] = samples[i] * peak / loudest
  end
  return assets:sound(samples, { sampleRate = rate, channels = 2 })
end

return synth
