-- Every sound, made from numbers.

local corsac = require("corsac")

local rate, tau, random = 22050, 2 * math.pi, corsac.math.Random.new(1)
local smooth = 0

local function sound(seconds, sampleAt)
  local samples = {}
  for i = 1, seconds * rate do samples[i] = sampleAt((i - 1) / rate) end
  return corsac.audio.Sound.new(samples, { sampleRate = rate })
end

-- The lower `brightness` is, the duller the noise.
local function noise(brightness)
  smooth = smooth + brightness * (random:number(-1, 1) - smooth)
  return 0.4 * smooth / math.sqrt(brightness)
end

local function chime(t, hertz)
  local tone = math.sin(tau * hertz * t) + 0.4 * math.sin(tau * 2.01 * hertz * t) * math.exp(-3 * t)
  return 0.4 * tone * math.min(200 * t, 1) * math.exp(-3 * t)
end

local melody = { 0, 7, 12, 15, 14, 7, -4, 3, 8, 12, 10, 7, -7, 0, 8, 7, 3, 2 }

return {
  step = sound(0.1, function(t) return noise(0.2) * math.exp(-50 * t) end),
  thud = sound(0.25, function(t) return (noise(0.05) + 0.5 * math.sin(tau * 85 * t)) * math.exp(-22 * t) end),
  splash = sound(0.8, function(t) return noise(0.5 - 0.5 * t) * math.min(30 * t, 1) * math.exp(-6 * t) end),
  crackle = sound(3, function() return 0.4 * noise(0.02) + (random:chance(0.0006) and noise(1) * 2 or 0) end),
  wind = sound(6, function(t) return noise(0.015) * (0.7 - 0.3 * math.cos(tau * t / 6)) end),
  bell = sound(2.5, function(t) return chime(t, 440) + 0.5 * chime(t, 660) end),
  tune = sound(1.5 * #melody, function(t) return chime(t % 1.5, 220 * 2 ^ (melody[math.floor(t / 1.5) + 1] / 12)) end),
}
