-- Plays the game through its menus and with a gamepad, as a player would.

local corsac = require("corsac")
local look = require("look")
local test = require("corsac.test")

-- Even a skipped frame would render the reflection, so the scene is left out unless a test asks for it.
local game
local drawScene, noScene = look.draw, function() end

local function start()
  look.draw = noScene
  game = test.game("main.lua", { width = 160, height = 90 }):skip(2)
end

local function playUntil(condition)
  local draw = game.app.draw
  game.app.draw = false
  game:skipUntil(condition, 1200)
  game.app.draw = draw
end

local function wait(frames)
  local last = game:frames() + frames
  playUntil(function() return game:frames() >= last end)
end

local function click(button)
  game.app.ui:click(button)
  game:skip(3)
end

local function position()
  return corsac.math.Vec3.new(game.app.level.hero:position())
end

local function lean(x, z)
  game.input:registerGamepadAxis("left-x", x)
  game.input:registerGamepadAxis("left-y", -z)
end

-- The camera is left facing -Z, so the stick's directions are the world's.
local function walk(x, z, hasArrived)
  playUntil(function()
    local way = corsac.math.Vec2.new(x - position().x, z - position().z)
    lean(way:normalized():unpack())
    return way:length() < 0.25 or hasArrived and hasArrived()
  end)
  lean(0, 0)
end

local function jump(x, z)
  game:tap("gamepad:a")
  walk(x, z)
  wait(30)
end

local function light(x, z)
  local lit = game.app.level.lit
  local before = #lit
  walk(x, z, function() return #lit > before end)
end

local function pushFor(frames, x, z)
  lean(x, z)
  wait(frames)
  lean(0, 0)
end

test.beforeEach(corsac.storage.useTemporaryFolder)

test.it("is played from its title to its end, with a break after the first fire", function()
  start()
  test.falsy(game.app.ui:find("Continue"))
  game:tap("gamepad:a"):skip(2)
  test.equal(game.app.screen, "play")
  walk(0, 2)
  light(-3, 0)
  test.deepEqual(corsac.storage.load("progress").lit, { "Brazier1" })
  game:release()

  start()
  click("Continue")
  test.less(position():distance({ -3, 1.65, 1.3 }), 0.2, "the fox is beside its last fire")

  -- A crate is the step to the terrace.
  local level = game.app.level
  walk(5.6, 1.3)
  walk(5.6, -1.8)
  wait(20)
  jump(5.6, -2.5)
  jump(5.6, -3.6)
  light(6.5, -5.3)

  walk(3, -2.5)
  walk(0, -2)
  walk(-7.9, -1.2)
  jump(-10.1, -1.2)
  walk(-11, -1.4)
  jump(-13.3, -1.6)
  walk(-14.2, -1.6)
  jump(-16.3, -1.8)
  light(-18.4, -1.8)
  test.deepEqual(corsac.storage.load("progress").lit, { "Brazier1", "Brazier2", "Brazier3" })

  walk(-16, -1.8)
  jump(-13.6, -1.6)
  walk(-12.8, -1.4)
  jump(-10.4, -1.2)
  walk(-9.6, -1.2)
  jump(-7.2, -1.2)
  walk(0, -2)
  walk(0, -11.4)

  local function ferryAt(z)
    return function() return math.abs(select(3, level.ferry:position()) - z) < 0.02 end
  end
  playUntil(ferryAt(-13.6))
  walk(0, -13.6)
  playUntil(ferryAt(-20.4))
  test.less(position().z, -19.5, "the ferry carries the fox")
  light(0, -29)
  test.equal(game.app.screen, "end")
  local save = corsac.storage.load("progress")
  test.deepEqual(save.lit, {})
  test.near(save.best, game.app.time)
  test.greater(save.best, 20)
  look.draw = drawScene
  game:step()
  look.draw = noScene
  game:skip()
  click("New game")
  test.near(position().z, 10, 0.01)
end)

test.it("keeps the gate shut and the terrace out of reach at first, and the camera out of walls", function()
  start()
  click("New game")
  walk(0, -6)
  pushFor(120, 0, -1)
  test.greater(position().z, -7.8)

  game.input:registerMouseMotion(math.pi / 0.003, 0)
  wait(2)
  test.greater(game.app.level.eye.z, -7.8)
  game.input:registerMouseMotion(-math.pi / 0.003, 0)

  walk(0, -5.5)
  walk(4.1, -5.5)
  game:tap("gamepad:a")
  pushFor(60, 1, 0)
  test.less(position().y, 2)
end)

test.it("brings the fox back from the water, and stands still while paused", function()
  start()
  click("New game")
  lean(1, 0)
  playUntil(function() return position().y < 0 end)
  lean(0, 0)
  wait(60)
  test.less(position():distance({ 0, 1.65, 10 }), 0.5)

  game:tap("escape"):skip(3)
  local time = game.app.level.time
  click("Settings")
  game:tap("escape"):skip(3)
  test.equal(game.app.screen, "paused")
  test.equal(game.app.level.time, time)
  game:tap("gamepad:start"):skip(3)
  test.equal(game.app.screen, "play")
  game:tap("escape"):skip(3):tap("escape"):skip(3)
  test.equal(game.app.screen, "play")
end)
