-- Corsac's empty game, which harness.start times.

local clock = require("harness.clock")
local corsac = require("corsac")

local game = {}

function game:draw(draw)
  self.drawn = draw
end

function game:update()
  if self.drawn then
    self.drawn:finish()
    clock.reportFirstFrame()
    self:quit()
  end
end

corsac.run(game, { width = 800, height = 600 })
