-- Streamed music whose introduction plays once before a gapless loop. Space pauses, a click seeks, and up and down
-- change the volume of the group that all music is in.

local corsac = require("corsac")

local audio, clamp = corsac.audio, corsac.math.clamp
local loopStart, left, width = 2, 80, 640

local Game = {}

function Game:start(assets)
  self.music = assets:music("theme.ogg")
  self.voice = self.music:play({ loop = true, loopStart = loopStart, volume = 0 })
  self.voice:fadeTo(1, 0.5)
end

function Game:update(dt, input)
  if input:wasPressed("space") and self.voice:isPaused() then
    self.voice:resume()
  elseif input:wasPressed("space") then
    self.voice:pause()
  end
  if input:wasMousePressed("left") then
    local x = input:pointer()
    self.voice:seek(clamp((x - left) / width, 0, 0.99) * self.music:duration())
  end
  local change = (input:isHeld("up") and dt or 0) - (input:isHeld("down") and dt or 0)
  audio.setGroupVolume("music", clamp(audio.groupVolume("music") + change, 0, 1))
end

function Game:draw(draw)
  local perSecond = width / self.music:duration()
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.07, 0.08, 0.12)
  draw:setColor(0.3, 0.35, 0.5)
  draw:rect(left, 215, loopStart * perSecond, 20)
  draw:setColor(1, 0.75, 0.25)
  draw:rect(left + loopStart * perSecond, 215, width - loopStart * perSecond, 20)
  draw:setColor(0.9, 0.92, 1)
  draw:circle(left + self.voice:time() * perSecond, 225, 16)
  draw:text("Introduction", left, 250, { size = 18 })
  draw:text("Loop", left + loopStart * perSecond, 250, { size = 18 })
  draw:text(("Volume %.0f%%"):format(100 * audio.groupVolume("music")), left, 170, { size = 18 })
  draw:text("Space pauses, a click seeks, and up and down change the volume.", 20, 16, { size = 18 })
end

corsac.run(Game)
