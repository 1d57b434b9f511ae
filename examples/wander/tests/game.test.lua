local Game = require("game")
local corsac = require("corsac")
local test = require("corsac.test")

local function meadow()
  return 5, "grass"
end

-- A game on level ground.
local function start(tour)
  local game = Game.new({ tour = tour, land = { generator = meadow, objects = {}, distance = 24 } })
  local run = test.game(game, { width = 96, height = 54 })
  if not tour then
    run:skip(2):tap("return"):skip(30)
  end
  return run, game
end

test.beforeEach(corsac.storage.useTemporaryFolder)

test.it("opens on its title, and Escape pauses and saves without ending it", function()
  local game = Game.new({ land = { generator = meadow, objects = {}, distance = 24 } })
  local run = test.game(game, { width = 96, height = 54 }):skip(2):tap("escape"):skip(2)
  game.ui:click("Set out")
  run:skip(2):tap("escape"):skip(2)
  local hour = game.hour
  run:skip(30)
  test.deepEqual({ game.screen, game.hour, corsac.storage.exists("wanderer") }, { "pause", hour, true })
  run:tap("escape"):skip(2)
  test.deepEqual({ game.screen, game.land:stats().editedBlocks }, { "walk", 0 })
end)

test.it("keeps a control that was rebound in the pause menu", function()
  local run, game = start()
  run:tap("escape"):skip()
  game.ui:click("Settings")
  run:skip(2)
  game.ui:click("jump key 1")
  run:skip():tap("j"):skip():tap("escape"):skip(2)
  test.equal(game.screen, "pause")
  run:release()
  test.equal(start().input:actionLabel("jump"), "J")
end)

test.it("walks, jumps and flies", function()
  local run, game = start()
  local player, home = game.player, game.player.position
  run:tap("w", 60):skip(60)
  test.near(player.position:distance(home), 4.7, 0.3)
  run:tap("space", 20):skip(20)
  test.greater(player.position.y, 6.4)
  run:skip(40)
  test.equal(player.position.y, 5)
  run:tap("f"):skip():tap("space", 60):skip(120)
  test.greater(player.position.y, 15)
end)

test.it("digs, builds and lights lamps, and resumes with all of it", function()
  local run, first = start()
  first.player.pitch = -0.3
  run:skip()
  local pit, wall = first.tools.aim.position, nil
  run:tap("mouse:left"):skip()
  test.less(first.land:heightAt(pit.x, pit.z), 4)
  test.greater(first.tools.sparks:count(), 0)
  for _, key in ipairs({ "2", "3" }) do
    first.player.yaw = first.player.yaw + 2
    run:tap(key):skip(20)
    wall = wall or first.tools.aim.position
    run:tap("mouse:right"):skip()
  end
  test.equal(first.land:materialAt(wall.x, 5.5, wall.z), "brick")
  run:tap("h"):tap("t", 30):skip(30):step()
  test.matchesImage(run, "tests/pictures/lamp.png", { tolerance = 16, share = 0.03 })
  first:save()

  local _, game = start()
  test.less(game.land:heightAt(pit.x, pit.z), 4)
  test.equal(game.land:heightAt(wall.x, wall.z), 6)
  test.equal(#game.tools.lamps, 1)
  test.deepEqual(game.player:state(), first.player:state())
  test.near(game.hour, first.hour, 0.02)
end)

test.it("does not replace the save of another seed", function()
  local other = corsac.terrain.new({ seed = 8, generator = meadow })
  other:dig(0, 5, 0, 2)
  other:save("land")
  corsac.storage.save("wanderer", { hour = 3 })
  local run, game = start()
  run:step()
  game:save()
  test.includes(game.trouble, "seed 8")
  other:clearEdits()
  other:load("land")
  test.deepEqual({ other:heightAt(0, 0), corsac.storage.load("wanderer") }, { 3, { hour = 3 } })
end)

test.it("plays on when it cannot save, and tries again", function()
  local run, game = start()
  game.tools.lamps.unsavable, game.sinceSave = print, math.huge
  run:skip()
  test.includes(game.trouble, "not being saved")
  game.tools.lamps.unsavable, game.sinceSave = nil, math.huge
  run:skip()
  test.deepEqual({ game.trouble, corsac.storage.exists("wanderer") }, { nil, true })
end)

test.it("tours at 50 blocks a second, with sound, and leaves the save alone", function()
  local run, game = start(0)
  run:skip()
  local eye = game.eye
  run:skip(60)
  test.near(game.eye:distance(eye), 50, 4)
  test.greater(math.max(unpack(corsac.audio.read(), 1000, 4000)), 0.005)
  run:step()
  game:save()
  test.deepEqual(corsac.storage.list(), {})
end)
