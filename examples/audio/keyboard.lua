-- A plucked string made of samples, played at eight pitches and spread from left to right.

local corsac = require("corsac")

local keys = { "a", "s", "d", "f", "g", "h", "j", "k" }
local semitones = { 0, 2, 4, 5, 7, 9, 11, 12 }

-- A burst of noise that echoes round a short delay and loses its edge on each turn.
local function pluck(hertz, rate)
  local random, delay, samples = corsac.math.Random.new(1), math.floor(rate / hertz), {}
  for i = 1, 2 * rate do
    samples[i] = i <= delay + 1 and random:number(-0.6, 0.6) or 0.493 * (samples[i - delay] + samples[i - delay - 1])
  end
  return samples
end

local Game = { voices = {} }

function Game:start(assets)
  self.string = assets:sound(pluck(262, 44100), { sampleRate = 44100 })
  self:strike(1)
  self:strike(3)
  self:strike(5)
end

function Game:strike(note)
  if self.voices[note] then
    self.voices[note]:stop()
  end
  local pan = corsac.math.remap(note, 1, #keys, -0.7, 0.7)
  self.voices[note] = self.string:play({ volume = 0.5, pitch = 2 ^ (semitones[note] / 12), pan = pan })
end

function Game:update(_, input)
  for note, key in ipairs(keys) do
    if input:wasPhysicalPressed(key) then
      self:strike(note)
    end
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.07, 0.08, 0.12)
  for note, key in ipairs(keys) do
    local voice = self.voices[note]
    local glow = voice and voice:isPlaying() and math.exp(-3 * voice:time()) or 0
    local x, height = note * 84 - 14, 280 / 2 ^ (semitones[note] / 12)
    draw:setColor(0.2 + 0.8 * glow, 0.24 + 0.42 * glow, 0.36 - 0.1 * glow)
    draw:roundedRect(x, 90, 72, height, 10)
    draw:setColor(0.9, 0.92, 1)
    draw:text(key:upper(), x + 36, 46, { size = 24, align = "center" })
  end
  draw:text("Play the middle row of the keyboard", 400, 395, { size = 20, align = "center" })
end

corsac.run(Game)
