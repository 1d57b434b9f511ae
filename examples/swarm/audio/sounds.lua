-- The sound of each event, and the mix of the music.

local arena = require("arena")
local corsac = require("corsac")
local music = require("audio.music")
local synth = require("audio.synth")

local noise, pluck, sweep, track = synth.noise, synth.pluck, synth.sweep, synth.track

-- Semitones of the minor pentatonic scale, which keeps rising effects in tune with the music.
local scale = { 0, 3, 5, 7, 10, 12, 15, 17, 19 }

---@param notes number[]
---@param gap number seconds
---@return swarm.Track
local function jingle(notes, gap)
  local made = track(#notes * gap + 1)
  for i, note in ipairs(notes) do
    made:add(pluck(note, 4, 1.5, 2), (i - 1) * gap, 1, 1)
  end
  return made
end

---@param seconds number
---@param from number the frequency at which its thump starts
---@return swarm.Track
local function boom(seconds, from)
  local decay = 3.5 / seconds
  return track(seconds):add(sweep(from, 40, 9, decay * 1.5), 0, seconds, 1):add(noise(0.4, decay), 0, seconds, 1.2)
end

---@class swarm.Sounds
---@field private effects table<string, corsac.Sound>
---@field private drive corsac.Voice
---@field private clock number seconds
---@field private quietUntil table<string, number> by event
local Sounds = {}
Sounds.__index = Sounds

---Makes every sound, and starts the music.
---@param assets corsac.Assets
---@return swarm.Sounds
function Sounds.new(assets)
  local effects = {
    shot = track(0.12):add(sweep(1500, 330, 32, 28), 0, 0.12, 1):finish(assets, 0.16),
    spit = track(0.25):add(sweep(180, 900, 9, 12), 0, 0.25, 1):finish(assets, 0.22),
    hit = track(0.1):add(pluck(64, 40, 4, 1.41), 0, 0.1, 1):finish(assets, 0.2),
    gather = track(0.2):add(pluck(81, 20, 0.6, 2), 0, 0.2, 1):finish(assets, 0.12),
    kill = boom(1.4, 190):finish(assets, 0.5),
    chain = jingle({ 69, 76 }, 0.06):finish(assets, 0.3),
    hurt = boom(1, 420):add(pluck(39, 4, 7, 1.41), 0, 0.9, 0.8):finish(assets, 0.65),
    nova = boom(2, 900):add(pluck(57, 2, 3, 2), 0, 1.9, 0.4):finish(assets, 0.6),
    ready = jingle({ 76, 81, 88 }, 0.07):finish(assets, 0.35),
    wave = jingle({ 57, 64, 69, 72, 76 }, 0.09):finish(assets, 0.4),
    over = jingle({ 69, 64, 60, 59, 57, 45 }, 0.24):finish(assets, 0.5),
  }
  -- This leaves room for a nova and several kills at once.
  corsac.audio.setGroupVolume("sound", 0.6)
  music.calm():finish(assets, 0.27):play({ loop = true, group = "music" })
  local drive = music.drive():finish(assets, 0.28):play({ loop = true, group = "music", volume = 0 })
  return setmetatable({ effects = effects, drive = drive, clock = 0, quietUntil = {} }, Sounds)
end

---@param on boolean whether the drums and bass play
function Sounds:setDriving(on)
  self.drive:fadeTo(on and 1 or 0, 0.5)
end

---@param dt number
function Sounds:update(dt)
  self.clock = self.clock + dt
end

---@param event swarm.Event|"over"
---@param x number where it happened
---@param round? swarm.Round
function Sounds:play(event, x, round)
  -- Copies of a sound that start together would only add up to a louder one.
  if self.clock < (self.quietUntil[event] or 0) then
    return
  end
  self.quietUntil[event] = self.clock + 0.09
  local pan, degree = corsac.math.clamp(1.4 * x / arena.width - 0.7, -0.7, 0.7), 1
  if event == "gather" and round then
    degree = 1 + math.floor(round.charge * 7)
  elseif event == "kill" and round then
    self.effects.chain:play({ pan = pan, pitch = 2 ^ (scale[round.chain] / 12) })
  end
  self.effects[event]:play({ pan = pan, pitch = 2 ^ (scale[degree] / 12) })
end

return Sounds
