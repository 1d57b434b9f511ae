-- Hold Space to record your voice, and let go to hear it. 1 to 5 choose an effect, and play it again.

local corsac = require("corsac")

local choices = {
  { name = "Echo", effects = { echo = { feedback = 0.5 } } },
  { name = "Robot", effects = { ringModulator = { frequency = 60 }, flanger = true } },
  { name = "Choir", effects = { chorus = { depth = 0.4, feedback = 0.3 } } },
  { name = "Radio", effects = { distortion = { drive = 20 }, equalizer = { low = -24, high = -18 } } },
  { name = "Level", effects = { compressor = { threshold = -30, gain = 12 } } },
}

local game = { choice = 1, samples = {}, note = "Hold Space to record" }

-- Until something is recorded, it plays a plucked note.
function game:start(assets)
  for i = 1, 22050 do
    self.samples[i] = (i / 200 % 1 - 0.5) * math.exp(-i / 5000)
  end
  self.assets, self.sound = assets, assets:sound(self.samples)
end

function game:play()
  self.sound:play({ effects = choices[self.choice].effects })
end

function game:update(_, input)
  if input:wasPressed("space") then
    self.microphone = corsac.audio.Microphone.new()
    self.note = self.microphone:problem() or "Recording"
  elseif self.microphone and not input:isHeld("space") then
    self.microphone:stop()
    if self.microphone:available() > 0 then
      self.samples, self.note = self.microphone:read(), "Hold Space to record"
      self.sound = self.assets:sound(self.samples)
      self:play()
    end
    self.microphone = nil
  end
  for index = 1, #choices do
    if input:wasPressed(tostring(index)) then
      self.choice = index
      self:play()
    end
  end
end

function game:draw(draw)
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.06, 0.07, 0.12)
  draw:setColor(0.4, 0.9, 0.8)
  for x = 20, 780, 2 do
    local height = 300 * math.abs(self.samples[math.ceil(#self.samples * (x - 19) / 762)]) + 1
    draw:rect(x, 200 - height / 2, 2, height)
  end
  for index, choice in ipairs(choices) do
    draw:setColor(1, 1, 1, index == self.choice and 1 or 0.4)
    draw:text(index .. " " .. choice.name, 120 * index - 100, 385)
  end
  draw:setColor(1, 1, 1)
  draw:text(self.note, 20, 415)
end

corsac.run(game, { title = "Microphone", width = 800, height = 450 })
