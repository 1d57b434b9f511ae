local desktop = require("tests.support.desktop")
local test = require("corsac.test")

test.it("grades what a window shows, and refits a fixed size when it is resized", function()
  desktop.play({}, function(game, _, window)
    function game.paint(draw)
      draw:setPost({ width = 16, height = 16, filter = "nearest", gain = { 1, 0.2, 0 }, bloom = { threshold = 1 } })
      draw:setClearColor(1, 1, 1)
    end
    game:waitForPixels("it is between side bars", { { 19, 60, 0 }, { 20, 0, 0xff3300 }, { 139, 119, 0xff3300 } })
    window:setSize(100, 140)
    game:waitForPixels("it is between upper and lower bars", { { 50, 19, 0 }, { 0, 20, 0xff3300 }, { 50, 120, 0 } })
  end)
end)
