local corsac = require("corsac")
local test = require("corsac.test")

local function start()
  local game = test.game("main.lua", { width = 128, height = 72 }):skip(2)
  game:tap("return"):skipUntil(function() return game.app.screen == "play" end)
  return game, game.app.level
end

test.beforeEach(corsac.storage.useTemporaryFolder)

test.it("walks over the hill, takes its gem, and starts again after the spikes", function()
  local game, level = start()
  game.input:registerPressed("right")
  game:skipUntil(function() return level.gems == 1 end)
  test.equal(level.sprite:tag(), "run")
  game:skipUntil(function() return level.hero:position() < 100 end)
  test.equal(level.gems, 1)
end)

test.it("stands still while it is paused, and has settings", function()
  local game, level = start()
  game:tap("escape"):skip(3)
  local time = level.world:time()
  game.app.ui:click("Settings")
  game:skip(3)
  test.equal(game.app.screen, "settings")
  game:tap("escape"):skip(3)
  test.deepEqual({ game.app.screen, level.world:time() }, { "paused", time })
  game.app.ui:click("Resume")
  test.equal(game:skip(3).app.screen, "play")
end)
