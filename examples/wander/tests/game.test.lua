local Game = require("game")
local corsac = require("corsac")
local test = require("corsac.test")

local function meadow()
  return 5, "grass"
end

-- Runs `script(game, input, wait)` in a game on level ground. Only the last frame is drawn.
local function play(script, tour)
  local game = Game.new({ tour = tour, land = { generator = meadow, objects = {}, distance = 24 } })
  local running = coroutine.wrap(function(input)
    script(game, input, function(frames)
      for _ = 1, frames do
        coroutine.yield()
      end
    end)
    return true
  end)
  local done = false
  function game:update(dt, input)
    done = running(input)
    Game.update(self, dt, input)
    if done then
      self:quit()
    end
  end
  function game:draw(draw)
    if done then
      Game.draw(self, draw)
    end
  end
  corsac.run(game, { headless = true, width = 64, height = 36 })
  return game
end

local function hold(input, wait, key, frames, device)
  input["register" .. (device or "") .. "Pressed"](input, key)
  wait(frames)
  input["register" .. (device or "") .. "Released"](input, key)
end

test.it("walks, jumps and flies", function()
  play(function(game, input, wait)
    local player, start = game.player, game.player.position
    hold(input, wait, "w", 60)
    test.near(player.position:distance(start), 4.7, 0.3)
    hold(input, wait, "space", 20)
    test.greater(player.position.y, 6.4)
    wait(40)
    test.equal(player.position.y, 5)
    hold(input, wait, "f", 1)
    hold(input, wait, "space", 60)
    wait(60)
    test.greater(player.position.y, 15)
  end)
end)

test.it("digs, builds and lights lamps, and resumes with all of it", function()
  local pit, wall
  local first = play(function(game, input, wait)
    game.player.pitch = -0.3
    wait(1)
    pit = game.tools.aim.position
    hold(input, wait, "left", 1, "Mouse")
    test.less(game.land:heightAt(pit.x, pit.z), 4)
    test.greater(game.tools.sparks:count(), 0)
    for _, key in ipairs({ "2", "3" }) do
      game.player.yaw = game.player.yaw + 2
      hold(input, wait, key, 20)
      wall = wall or game.tools.aim.position
      hold(input, wait, "right", 1, "Mouse")
    end
    test.equal(game.land:materialAt(wall.x, 5.5, wall.z), "brick")
    hold(input, wait, "t", 30)
  end)
  first:save()

  play(function(game)
    test.less(game.land:heightAt(pit.x, pit.z), 4)
    test.equal(game.land:heightAt(wall.x, wall.z), 6)
    test.equal(#game.tools.lamps, 1)
    test.deepEqual({ game.hour, game.player:state() }, { first.hour, first.player:state() })
  end)
end)

test.it("does not replace the save of another seed", function()
  corsac.storage.useTemporaryFolder()
  local other = corsac.terrain.new({ seed = 8, generator = meadow })
  other:dig(0, 5, 0, 2)
  other:save("land")
  corsac.storage.save("wanderer", { hour = 3 })
  local game = play(function() end)
  game:save()
  test.includes(game.trouble, "seed 8")
  other:clearEdits()
  other:load("land")
  test.deepEqual({ other:heightAt(0, 0), corsac.storage.load("wanderer") }, { 3, { hour = 3 } })
end)

test.it("plays on when it cannot save, and tries again", function()
  corsac.storage.useTemporaryFolder()
  play(function(game, _, wait)
    game.tools.lamps.unsavable, game.sinceSave = print, math.huge
    wait(1)
    test.includes(game.trouble, "not being saved")
    game.tools.lamps.unsavable, game.sinceSave = nil, math.huge
    wait(1)
    test.deepEqual({ game.trouble, corsac.storage.exists("wanderer") }, { nil, true })
  end)
end)

test.it("tours at 50 blocks a second, with sound, and leaves the save alone", function()
  corsac.storage.useTemporaryFolder()
  play(function(game, _, wait)
    wait(1)
    local start = game.eye
    wait(60)
    test.near(game.eye:distance(start), 50, 4)
    test.greater(math.max(unpack(corsac.audio.read(), 1000, 4000)), 0.005)
  end, 0):save()
  test.deepEqual(corsac.storage.list(), {})
end)
