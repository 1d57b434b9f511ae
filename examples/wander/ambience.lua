-- Wind, water, birds and crickets, all made from numbers.

local Scenery = require("scenery")
local corsac = require("corsac")

local Ambience = {}
Ambience.__index = Ambience

local rate, tau = 22050, 2 * math.pi
local random = corsac.math.Random.new(1)

local function sound(seconds, sampleAt)
  local samples = {}
  for i = 1, seconds * rate do
    samples[i] = sampleAt((i - 1) / rate)
  end
  return corsac.audio.Sound.new(samples, { sampleRate = rate })
end

-- Noise with no treble: the lower `brightness` is, the duller.
local function hiss(brightness)
  local rough, smooth = 0, 0
  return function()
    rough = rough + brightness * (random:number(-1, 1) - rough)
    smooth = smooth + brightness * (rough - smooth)
    return 0.6 * smooth / math.sqrt(brightness)
  end
end

function Ambience.new()
  local air, foam, grit = hiss(0.06), hiss(0.3), hiss(0.2)
  local function loop(seconds, sampleAt)
    return sound(seconds, sampleAt):play({ loop = true, volume = 0 })
  end
  return setmetatable({
    wind = loop(6, function(t)
      return air() * (0.7 - 0.2 * math.cos(tau * t / 6) - 0.1 * math.cos(tau * t / 2))
    end),
    surf = loop(5, function(t)
      return foam() * (0.15 + 0.85 * math.sin(math.pi * t / 5) ^ 4)
    end),
    crickets = loop(1, function(t)
      return t % 0.5 < 0.2 and math.sin(tau * 4300 * t) * math.sin(tau * 10 * t) ^ 4 or 0
    end),
    bird = sound(0.5, function(t)
      local note = t * 6 % 1
      return math.sin(tau * (2400 * t + 70 * note * note)) * math.sin(math.pi * note) ^ 3 * (1 - t)
    end),
    thud = sound(0.25, function(t)
      return (grit() + 0.6 * math.sin(tau * 90 * t)) * math.min(400 * t, 1) * math.exp(-22 * t)
    end),
  }, Ambience)
end

function Ambience:strike(digs)
  self.thud:play({ volume = 0.6, pitch = random:number(0.9, 1.1) * (digs and 0.8 or 1.4) })
end

function Ambience:update(dt, land, eye, hour)
  local smoothstep, ground = corsac.math.smoothstep, land:heightAt(eye.x, eye.z) or 0
  local outside, day = smoothstep(-8, 0, eye.y - math.max(ground, 0)), Scenery.daylight(hour)
  local meadow = outside * smoothstep(70, 30, eye.y) * smoothstep(-3, 1, ground)
  self.wind:setVolume((0.04 + outside * (0.1 + 0.35 * smoothstep(10, 120, eye.y))))
  self.surf:setVolume(0.25 * smoothstep(3, 0, ground) * smoothstep(25, 3, eye.y))
  self.crickets:setVolume(0.03 * meadow * (1 - day))
  if random:chance(0.35 * dt * meadow * day) then
    self.bird:play({ volume = random:number(0.02, 0.08), pitch = random:number(0.8, 1.3), pan = random:number(-1, 1) })
  end
end

return Ambience
