-- Workers paint a fractal as bitmaps, a strip at a time, while the game goes on. A click zooms in.

local corsac = require("corsac")
local threads = corsac.threads

local width, height, strip = 640, 360, 20
local game = { view = { x = -2.6, y = -1.125, step = 4 / width } }

local jobs, strips = threads.channel(), threads.channel()
for _ = 1, math.min(threads.cores(), 4) do
  threads.start("painter.lua", jobs, strips)
end

function game:paint()
  jobs:clear()
  self.painted = 0
  for top = 0, height - 1, strip do
    jobs:push({ view = self.view, top = top, width = width, height = strip })
  end
end

function game:start(assets)
  self.picture = corsac.bitmap.new(width, height):toTexture(assets)
  self:paint()
end

function game:update(_, input)
  if input:wasMousePressed("left") then
    local view, x, y = self.view, input:pointer()
    self.view = { x = view.x + x * view.step * 2 / 3, y = view.y + y * view.step * 2 / 3, step = view.step / 3 }
    self:paint()
  end
  for done in strips.pop, strips do
    -- One of an earlier view may come late.
    if done.step == self.view.step then
      done.bitmap:copyTo(self.picture, 0, done.top)
      self.painted = self.painted + strip
    end
  end
end

function game:draw(draw)
  draw:setOrtho({ width = width, height = height, yDown = true })
  draw:sprite(self.picture, width / 2, height / 2)
end

corsac.run(game, { title = "Threads" })
