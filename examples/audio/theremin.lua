-- A synthesiser. Hold the left button to play: across is the pitch, and up opens the filter. R switches the reverb.

local corsac = require("corsac")

local rate, game = 44100, { phase = 0, level = 0, hertz = 220, wave = {}, inHall = true }

function game:start()
  self.queue = corsac.audio.SampleQueue.new({ sampleRate = rate })
  self.voice = self.queue:play({ volume = 0.3, reverb = { decay = 3 } })
  self:synthesise(0)
end

-- A sawtooth, whose loudness slides towards `level`.
function game:synthesise(level)
  for i = 1, 512 do
    self.phase, self.level = (self.phase + self.hertz / rate) % 1, self.level + 0.002 * (level - self.level)
    self.wave[i] = (2 * self.phase - 1) * self.level
  end
  self.queue:push(self.wave)
end

function game:update(_, input)
  local x, y = input:mousePosition()
  self.hertz = 110 * 2 ^ corsac.math.clamp(x / 260, 0, 3)
  self.voice:setFilter({ lowPass = 8000 / 2 ^ corsac.math.clamp(y / 90, 0, 5), resonance = 3 })
  if input:wasPressed("r") then
    self.inHall = not self.inHall
    self.voice:setReverb({ decay = 3, amount = self.inHall and 0.3 or 0 })
  end
  while self.queue:queued() < 0.05 do
    self:synthesise(input:isMouseHeld("left") and 1 or 0)
  end
end

function game:draw(draw)
  draw:setClearColor(0.06, 0.07, 0.12)
  draw:setColor(0.4, 0.9, 0.8)
  for i = 2, #self.wave do
    draw:line(1.56 * (i - 1), 225 + 120 * self.wave[i - 1], 1.56 * i, 225 + 120 * self.wave[i], 2)
  end
  draw:setColor(1, 1, 1)
  local reverb = self.inHall and "on" or "off"
  draw:text(("Hold the left button    %.0f Hz    R: reverb %s"):format(self.hertz, reverb), 20, 430)
end

corsac.run(game, { title = "Theremin", width = 800, height = 450 })
