-- A video in a frame. Space pauses it, a click on the bar seeks, and Up and Down change its speed.

local corsac = require("corsac")

local game, bar = {}, { x = 112, y = 60, width = 576 }

function game:start(assets)
  self.video = assets:video("bounce.ogv", { loop = true })
  self.video:play()
end

function game:update(_, input)
  local video = self.video
  if input:wasPressed("space") and video:isPlaying() then
    video:pause()
  elseif input:wasPressed("space") then
    video:play()
  end
  if input:wasPressed("up") or input:wasPressed("down") then
    video:setSpeed(corsac.math.clamp(video:speed() * (input:wasPressed("up") and 2 or 0.5), 0.25, 4))
  end
  if input:wasMousePressed("left") then
    video:seek(video:duration() * corsac.math.clamp((input:pointer() - bar.x) / bar.width, 0, 1))
  end
end

function game:draw(draw)
  local video = self.video
  draw:setOrtho({ width = 800, height = 450 })
  draw:setClearColor(0.06, 0.07, 0.12)
  draw:sprite(video:texture(), 400, 250, 0, bar.width / video.width)
  draw:setColor(0.2, 0.22, 0.3)
  draw:rect(bar.x, bar.y, bar.width, 8)
  draw:setColor(1, 0.75, 0.2)
  draw:rect(bar.x, bar.y, bar.width * video:time() / video:duration(), 8)
  draw:setColor(1, 1, 1)
  draw:text(("%.1f s    Space: pause    Up, Down: speed %g"):format(video:time(), video:speed()), bar.x, 25)
end

corsac.run(game, { title = "Video", width = 800, height = 450 })
