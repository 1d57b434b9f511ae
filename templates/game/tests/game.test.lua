local corsac = require("corsac")
local game = require("game")
local test = require("corsac.test")

test.it("scores when the fox jumps into a firefly", function()
  local update = game.update
  function game:update(dt, input)
    if self.time == 0 then
      self.fireflies = { { x = self.fox.x, y = self.fox.y + 150, age = 0, phase = 0 } }
      input:registerPressed("space")
    end
    update(self, dt, input)
  end
  corsac.run(game, { headless = true, frames = 20, width = 320, height = 180 })
  test.greater(game.score, 0)
end)
