-- The settings of effects.

---Evens out loud and quiet passages.
---@class corsac.Compressor
---@field threshold? number decibels, -60 to 0, above which it turns the sound down; -18 if left out
---@field ratio? number 1 to 100: this many decibels above the threshold become one; 4 if left out
---@field attack? number seconds in which it responds, up to 1; 0.005 if left out
---@field release? number seconds in which it lets go, up to 5; 0.1 if left out
---@field gain? number decibels added afterwards, -24 to 24

---Rounds off the peaks of the wave, as an overdriven amplifier does.
---@class corsac.Distortion
---@field amount? number 0 to 1: the share of the sound that is distorted; 1 if left out
---@field drive? number 1 to 100: how hard; 10 if left out

---Multiplies the sound by a sine wave, which makes a robot's voice, or below 20 Hz a tremolo.
---@class corsac.RingModulator
---@field amount? number 0 to 1; 1 if left out
---@field frequency? number hertz, up to 8,000; 50 if left out

---Makes three bands louder or quieter.
---@class corsac.Equalizer
---@field low? number decibels, -24 to 24, below `lowFrequency`
---@field middle? number decibels around `middleFrequency`
---@field high? number decibels above `highFrequency`
---@field lowFrequency? number hertz, 10 to 24,000; 250 if left out
---@field middleFrequency? number 1,000 if left out
---@field highFrequency? number 4,000 if left out
---@field middleWidth? number octaves, 0.1 to 4; 2 if left out

---Adds a copy whose delay wavers. A chorus makes one sound like several, and a flanger sweeps as a passing jet does.
---@class corsac.Chorus
---@field amount? number 0 to 1: the copy's share; 0.5 if left out
---@field delay? number seconds, 0.0001 to 0.05; 0.02 if left out, or for a flanger 0.002
---@field depth? number 0 to 1: by what share of that the delay wavers; 0.15 if left out, or 0.8
---@field rate? number hertz, up to 20; 1 if left out, or 0.25
---@field feedback? number -0.9 to 0.9: how much of the copy is delayed again; 0 if left out, or 0.5

---Two echoes, one after the other, which then repeat.
---@class corsac.Echo
---@field amount? number 0 to 1: how loud they are beside the sound itself; 0.5 if left out
---@field delay? number seconds to the first, 0.001 to 0.2; 0.2 if left out
---@field secondDelay? number seconds from that to the second, up to 0.4; `delay` if left out
---@field feedback? number 0 to 0.9: how loud each pair is beside the one before; 0.3 if left out
---@field damping? number 0 to 0.99: how much treble each pair loses; 0.3 if left out
---@field spread? number 0 to 1: how far the two are to the left and the right; 0.5 if left out

---Those that are given work in this order, each on the result of the last. `true` gives one its defaults.
---@class corsac.AudioEffects
---@field compressor? boolean|corsac.Compressor
---@field distortion? boolean|corsac.Distortion
---@field ringModulator? boolean|corsac.RingModulator
---@field equalizer? boolean|corsac.Equalizer
---@field chorus? boolean|corsac.Chorus
---@field flanger? boolean|corsac.Chorus
---@field echo? boolean|corsac.Echo

return {}
