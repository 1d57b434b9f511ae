-- One subtractive voice, played into mono buffers.

local corsac = require("corsac")
local ffi = require("ffi")

local exp, min = math.exp, math.min

local synth = { rate = 24000 }

---@class halfpipe.Patch
---@field saw? number the levels of its sources
---@field square? number
---@field sine? number
---@field noise? number
---@field bend? number semitones above the note at which it starts
---@field glide? number the rate at which the bend dies away
---@field cutoff? number of the low-pass filter, from 0 to 1
---@field sweep? number the rate at which the cutoff falls
---@field attack? number seconds
---@field decay? number the rate at which it dies away

local hiss, random = ffi.new("float[32768]"), corsac.math.Random.new(7)
for i = 0, 32767 do
  hiss[i] = random:number(-1, 1)
end

---@class halfpipe.Buffer
---@field samples any
---@field count integer

---@param seconds number
---@return halfpipe.Buffer
function synth.buffer(seconds)
  local count = math.floor(seconds * synth.rate + 0.5)
  return { samples = ffi.new("float[?]", count), count = count }
end

---@param patch halfpipe.Patch
---@param note number as in MIDI
---@param seconds number
---@return halfpipe.Buffer
function synth.note(patch, note, seconds)
  local buffer, rate = synth.buffer(seconds), synth.rate
  local saw, square, sine, noise = patch.saw or 0, patch.square or 0, patch.sine or 0, patch.noise or 0
  local step, bend, cutoff = 440 * 2 ^ ((note - 69) / 12) / rate, 2 ^ ((patch.bend or 0) / 12) - 1, patch.cutoff or 0.9
  local glide, sweep = exp(-(patch.glide or 0) / rate), exp(-(patch.sweep or 0) / rate)
  local decay, attack = exp(-(patch.decay or 0) / rate), (patch.attack or 0.002) * rate
  local phase, twin, low, band, level = 0, 0.3, 0, 0, 1
  for i = 0, buffer.count - 1 do
    phase, twin = (phase + step * (1 + bend)) % 1, (twin + 1.007 * step * (1 + bend)) % 1
    local source = saw * (phase + twin - 1) + square * (math.floor(2 * phase) - 0.5)
    source = source + sine * math.sin(2 * math.pi * phase) + noise * hiss[i % 32768]
    band = band + (cutoff + 0.02) * (source - low - 0.8 * band)
    low = low + (cutoff + 0.02) * band
    buffer.samples[i] = low * level * min(1, i / attack, (buffer.count - 1 - i) / (0.015 * rate))
    bend, cutoff, level = bend * glide, cutoff * sweep, level * decay
  end
  return buffer
end

---What passes the end comes round to the start, so a loop has no seam.
---@param into halfpipe.Buffer
---@param from halfpipe.Buffer
---@param start number seconds
---@param volume number
function synth.mix(into, from, start, volume)
  local first = math.floor(start * synth.rate)
  for i = 0, from.count - 1 do
    local at = (first + i) % into.count
    into.samples[at] = into.samples[at] + volume * from.samples[i]
  end
end

---A steady sound whose end fades into its start.
---@param patch halfpipe.Patch
---@param note number
---@return halfpipe.Buffer
function synth.drone(patch, note)
  local long, loop = synth.note(patch, note, 1.3), synth.buffer(1)
  for i = 0, loop.count - 1 do
    local share = min(i / (0.25 * loop.count), 1)
    local tail = share < 1 and long.samples[i + loop.count] or 0
    loop.samples[i] = long.samples[i] * share ^ 0.5 + tail * (1 - share) ^ 0.5
  end
  return loop
end

---Rounds off the peaks, so that no sample passes 1.
---@param buffer halfpipe.Buffer
---@return corsac.Sound
function synth.finish(buffer)
  for i = 0, buffer.count - 1 do
    local sample = buffer.samples[i]
    buffer.samples[i] = sample / math.sqrt(1 + sample * sample)
  end
  return corsac.audio.Sound.new(buffer.samples, { sampleRate = synth.rate })
end

return synth
