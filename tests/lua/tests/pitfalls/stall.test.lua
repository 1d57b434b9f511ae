local desktop = require("tests.support.desktop")
local flat = require("tests.support.terrain").flat
local system = require("tests.support.system")
local test = require("corsac.test")

test.it("through a stall of 5 s a body keeps its speed, and lands on a thin floor", function()
  local land = flat()
  for x = -2, 8 do
    for z = -1, 1 do
      land:setBlock(x, z, { { top = -50 }, { bottom = -0.25, top = 0 } })
    end
  end
  desktop.play({ fixedStep = 0.01 }, function(game)
    local steps = game.steps
    system.sleep(5)
    desktop.frames(1)
    test.equal(game.dt, 0.1)
    test.near(game.steps - steps, 10, 1)

    local position, grounded = land:move({ 0.5, 1, 0.5 }, { 20 * game.dt, -300 * game.dt, 0 })
    test.truthy(grounded)
    test.near(position.y, 0, 0.01)
    test.near(position.x, 2.5, 0.01)

    -- The lost time is not paid back by later frames either.
    local time = 0
    steps = game.steps
    for _ = 1, 10 do
      desktop.frames(1)
      time = time + game.dt
    end
    test.near(game.steps - steps, time / 0.01, 1)
  end)
end)
