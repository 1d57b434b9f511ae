-- Plays the music, the effects, and an engine for each ship near a player.

local corsac = require("corsac")
local music = require("audio.music")
local synth = require("audio.synth")

local audio, clamp = corsac.audio, corsac.math.clamp

local blip = { square = 0.8, cutoff = 0.55, decay = 14 }
local horn = { square = 0.6, saw = 0.4, cutoff = 0.45, decay = 3 }
local rush = { noise = 0.7, saw = 0.6, bend = -18, glide = 5, cutoff = 0.6, sweep = 2.5, decay = 4, attack = 0.03 }

-- A patch, the seconds that each note lasts and between their starts, and the notes.
local effects = {
  move = { blip, 0.07, 0, 79 },
  accept = { blip, 0.16, 0.06, 76, 83, 88 },
  back = { blip, 0.14, 0.07, 71, 64 },
  count = { horn, 0.22, 0, 69 },
  go = { horn, 0.8, 0, 81, 69 },
  lap = { blip, 0.25, 0.08, 81, 85, 88 },
  finish = { horn, 0.5, 0.11, 69, 73, 76, 81, 76, 81, 85 },
  respawn = { blip, 0.15, 0.04, 57, 64, 69, 76, 81 },
  boost = { rush, 0.8, 0, 52 },
  launch = { rush, 0.9, 0.08, 57, 64 },
  pad = { { saw = 0.7, sine = 0.5, noise = 0.3, bend = -19, glide = 9, cutoff = 0.7, decay = 6 }, 0.5, 0, 81 },
  bump = { { noise = 0.9, sine = 1.5, bend = 20, glide = 40, cutoff = 0.6, sweep = 18, decay = 15 }, 0.25, 0, 40 },
  wreck = { { noise = 2.5, sine = 1.5, bend = 24, glide = 9, cutoff = 0.7, sweep = 3.5, decay = 2.6 }, 1.5, 0, 28 },
}

local drones = {
  engine = { { saw = 0.8, sine = 0.5, noise = 0.5, cutoff = 0.13 }, 43 },
  wind = { { noise = 1.6, cutoff = 0.2 }, 60 },
  grind = { { noise = 1, square = 0.35, cutoff = 1 }, 46 },
  charge = { { sine = 0.6, saw = 0.3, cutoff = 0.4 }, 72 },
}

---@class halfpipe.Sounds
---@field clips table<string, corsac.Sound>
---@field tunes table<string, corsac.Sound> composed when first played
---@field tune? string
---@field voice? corsac.Voice of that tune
---@field loops table<any, table<string, corsac.Voice>> by racer
local Sounds = {}
Sounds.__index = Sounds

---@return halfpipe.Sounds
function Sounds.new()
  local clips = {}
  for name, effect in pairs(effects) do
    local patch, seconds, spacing = unpack(effect)
    local buffer = synth.buffer(seconds + spacing * (#effect - 4) + 0.01)
    for i = 4, #effect do
      synth.mix(buffer, synth.note(patch, effect[i], seconds), (i - 4) * spacing, 0.8)
    end
    clips[name] = synth.finish(buffer)
  end
  for name, drone in pairs(drones) do
    clips[name] = synth.finish(synth.drone(drone[1], drone[2]))
  end
  return setmetatable({ clips = clips, tunes = {}, loops = {} }, Sounds)
end

---@param name string
function Sounds:playMenu(name)
  self.clips[name]:play({ volume = 0.5, group = "menu" })
end

---@param name string
function Sounds:playMusic(name)
  if self.tune ~= name then
    self.tune, self.tunes[name] = name, self.tunes[name] or music.compose(name)
    audio.stopGroup("music", 0.5)
    self.voice = self.tunes[name]:play({ loop = true, volume = 0.75, group = "music" })
  end
end

---How loud a racer is to the nearest player, its pan, and the pitch that their speeds give it.
---@param race halfpipe.Race
---@param racer halfpipe.Racer
---@return number volume, number pan, number pitch
local function heard(race, racer)
  if racer.player then
    return 1 / math.sqrt(#race.players), #race.players > 2 and (racer.player % 2 == 1 and -0.4 or 0.4) or 0, 1
  end
  local nearest, gap = racer, math.huge
  for _, player in ipairs(race.players) do
    local apart = race.course.track:gap(player.along, racer.along)
    if math.abs(apart) < math.abs(gap) then
      nearest, gap = player, apart
    end
  end
  local closing = (nearest.speed - racer.speed) * clamp(gap / 30, -1, 1)
  local volume = 0.7 * math.max(1 - math.abs(gap) / 260, 0) ^ 2
  return volume, clamp((racer.across - nearest.across) / 40, -0.9, 0.9), 1 + clamp(closing / 1200, -0.3, 0.3)
end

---@param racer halfpipe.Racer
---@param name string
---@param volume number
---@param pitch number
---@param pan number
function Sounds:hold(racer, name, volume, pitch, pan)
  local loops = self.loops[racer] or {}
  self.loops[racer] = loops
  if volume > 0 or loops[name] then
    loops[name] = loops[name] or self.clips[name]:play({ loop = true, volume = 0, start = racer.place / 9 })
    loops[name]:fadeTo(volume, 0.04)
    loops[name]:setPitch(pitch)
    loops[name]:setPan(pan)
  end
end

---Call it after each step of a race that players are in.
---@param race halfpipe.Race
function Sounds:follow(race)
  for _, event in ipairs(race.events) do
    local clip, racer = self.clips[event.kind], event.racer
    if clip and not racer then
      clip:play({ volume = 0.6 })
    elseif clip and racer and (racer.player or event.kind ~= "lap" and event.kind ~= "finish") then
      local volume, pan = heard(race, racer)
      if volume > 0 then
        clip:play({ volume = 0.8 * volume * (0.3 + 0.7 * event.strength), pan = pan })
      end
    end
  end
  for _, racer in ipairs(race.racers) do
    local volume, pan, doppler = heard(race, racer)
    local speed, throttle = math.abs(racer.speed) / 760, racer.controls.throttle
    volume = racer.wrecked > 0 and 0 or volume
    local pitch = (0.6 + 0.3 * throttle + 1.2 * speed) * doppler * (64 / racer.mass) ^ 0.3
    self:hold(racer, "engine", volume * (0.16 + 0.16 * throttle), pitch, pan)
    if racer.player then
      local grinding = speed > 0.1 and (racer.edge ~= 0 or bit.band(racer.marks, race.course.bits.hazard) ~= 0)
      self:hold(racer, "wind", volume * 0.16 * math.min(speed, 2) ^ 3, 0.5 + speed, pan)
      self:hold(racer, "grind", grinding and 0.4 * volume or 0, 0.6 + 0.5 * speed, 0.5 * racer.edge)
      self:hold(racer, "charge", racer.charging and 0.25 * volume or 0, 0.8 + racer.energy, pan)
    end
  end
end

---@param paused boolean
function Sounds:setPaused(paused)
  (paused and audio.pauseGroup or audio.resumeGroup)("sound")
  if self.voice then
    self.voice:fadeTo(paused and 0.26 or 0.75, 0.1)
  end
end

function Sounds:endRace()
  audio.stopGroup("sound", 0.3)
  self:setPaused(false)
  self.loops = {}
end

return Sounds
