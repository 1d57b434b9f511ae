local test = require("corsac.test")

test.it("scores when the fox jumps into a firefly", function()
  local game = test.game("main.lua", { width = 320, height = 180 })
  local fox = game.app.fox
  game.app.fireflies = { { x = fox.x, y = fox.y + 150, age = 0, phase = 0 } }

  game:step(5)
  test.equal(game.app.score, 0)

  game:tap("space"):step(15)
  test.greater(game.app.score, 0)
end)
