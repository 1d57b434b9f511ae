-- Each example game is played in a window with the real keyboard and mouse, and then replayed headless.

local command = require("tests.support.command")
local desktop = require("tests.support.desktop")
local recording = require("tests.support.recording")
local test = require("corsac.test")

-- Starts the example's own main.lua, with the script at work in its updates. It prints how the game ended up.
local entry = [[
  local Game = require("game")
  local update, game = Game.update, nil
  local play = require("hands")(function(send, wait)
    %s
  end)
  function Game:update(dt, input)
    game = self
    if play(input) then
      self:quit()
    end
    update(self, dt, input)
  end
  assert(loadfile("main.lua"))(...)
]]

local function recordAndReplay(name, size, script, ...)
  local folder = command.folder({ ["hands.lua"] = recording.hands, ["play.lua"] = entry:format(script) })
  desktop.shell("cp -r ../../examples/%s/. %s", name, command.quote(folder))
  local record = { "play.lua", "--size", size, "--record", "run", "--screenshot", "recorded.png", "--", ... }
  local printed = recording.cleanly(folder, record, { SDL_AUDIO_DRIVER = "dummy" })
  local replay = { "play.lua", "--headless", "--replay", "run", "--screenshot", "replayed.png" }
  -- Wine has no Vulkan without a display.
  test.equal(recording.cleanly(folder, replay, { DISPLAY = jit.os ~= "Windows" and "" or nil }), printed)
  recording.samePicture(folder, "recorded.png", "replayed.png")
  return printed
end

test.it("Swarm ends on the same picture", function()
  local printed = recordAndReplay("swarm", "160x90", [[
    send("key Return", "key-released")
    send("keydown d mousemove --window $(xdotool getactivewindow) 10 10 mousedown 1", "mouse-pressed")
    wait(function() return game.round.ship.x > 660 and #game.round.ship.shots > 0 end)
    send("keyup d mouseup 1", "mouse-released")
    print(game.screen, game.round.ship.x, game.round.ship.aim)
  ]])
  test.match(printed, "^play\t")
end)

test.it("Wander ends on the same picture", function()
  local printed = recordAndReplay("wander", "96x54", [[
    wait(function() return game.ui:find("Set out") end)
    send("key Return", "key-released")
    wait(function() return game.screen == "walk" end)
    local start, yaw = game.player.position, game.player.yaw
    send("keydown w mousemove_relative 40 200", "mouse-motion")
    wait(function() return game.player.position:distance(start) > 0.3 end)
    game.player.pitch = -1
    send("keyup w mousedown 1", "mouse-pressed")
    wait(function() return game.land:stats().editedBlocks > 0 end)
    send("mouseup 1", "mouse-released")
    print(game.player.yaw ~= yaw, game.land:stats().groups, game.player.position)
  ]])
  test.match(printed, "^true\t")
end)

test.it("Halfpipe ends on the same picture", function()
  local printed = recordAndReplay("halfpipe", "128x128", [[
    for _, screen in ipairs({ "garage", "courses", "racing" }) do
      send("key Return", "key-released")
      wait(function() return game.screenName == screen end)
    end
    local player = game.screen.race.players[1]
    send("keydown Up keydown Right", "key-pressed")
    wait(function() return player.speed > 100 end)
    send("keyup Up keyup Right", "key-released")
    print(game.screenName, player.speed, player.across)
  ]], "--retro")
  test.match(printed, "^racing\t")
end)
