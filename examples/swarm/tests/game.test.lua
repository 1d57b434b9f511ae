local corsac = require("corsac")
local senses = require("tests.senses")
local test = require("corsac.test")

local look, listen, storage = senses.look, senses.listen, corsac.storage

test.beforeEach(function()
  storage.useTemporaryFolder()
  storage.setIdentity("Corsac Swarm")
end)

local function start()
  local run = test.game("main.lua", { width = 480, height = 270 })
  return run, run.app, run.input
end

local function countParticles(swarm)
  local count = swarm.dust.count + swarm.sparks.count
  for _, brood in ipairs(swarm.broods) do
    count = count + brood.count
  end
  return count
end

-- Gives up firing and flies at the queens, until the last life is gone.
local function ram(run, game, steer)
  local round = game.round
  run:skipUntil(function()
    local queen = round:nearestQueen(round.ship.x, round.ship.y) or { x = 640, y = 360 }
    steer(queen.x - round.ship.x, queen.y - round.ship.y)
    return game.screen == "over"
  end)
  test.equal(round.lives, 0)
end

test.it("goes from title to game over on the keyboard, and shows the high score at the next start", function()
  local run, game, input = start()
  run:skip(40)
  test.equal(game.screen, "title")
  test.greater(countParticles(game.swarm), 30000)
  test.greater(look(run, 200, 190, 350, 370).blue, 300, "the S of the title")
  test.equal(look(run, 540, 156, 740, 176).gold, 0, "no high score yet")

  run:tap("return"):skip(2)
  test.equal(game.screen, "play")
  local round = game.round
  local x, y = round.ship.x, round.ship.y
  run:tap("w", 15):tap("d", 15):skip(15)
  test.greater(round.ship.x, x + 30)
  test.less(round.ship.y, y - 30)

  run:tap("escape"):skip(2)
  test.equal(game.screen, "paused")
  local age = round.waveAge
  test.greater(look(run, 500, 240, 780, 300).white, 50, "the word PAUSED")
  run:skip(5)
  test.equal(round.waveAge, age)
  run:tap("escape"):skip(2)

  input:registerPressed("space")
  run:skipUntil(function() return round.wave.killed > 0 end)
  input:registerReleased("space")
  test.greaterEqual(round.score, 2000)
  test.greater(look(run, 30, 20, 200, 65).white, 10, "the score")
  test.falsy(storage.exists("record"))

  ram(run, game, function(dx, dy)
    for key, wanted in pairs({ left = dx < 0, right = dx > 0, up = dy < 0, down = dy > 0 }) do
      input:feed({ type = wanted and "key-pressed" or "key-released", name = key, physical = key })
    end
  end)
  local score = round.score
  test.truthy(game.isRecord)
  test.deepEqual(storage.load("record"), { best = score })

  run:tap("space"):skip(2)
  test.equal(game.screen, "over", "a late press of fire does not skip the score")
  run:skip(100)
  test.greater(look(run, 900, 170, 1060, 290).pink, 200, "the R of GAME OVER")
  run:tap("space"):skip(2)
  test.equal(game.screen, "play")
  test.equal(game.round.lives, 3)
  test.less(game.round.score, score)

  run:release()
  run, game = start()
  test.equal(game.best, score)
  test.greater(look(run, 540, 156, 740, 176).gold, 10, "the high score")
end)

test.it("writes its title in particles", function()
  local run = test.game("main.lua", { width = 160, height = 90 }):skip(90):step()
  test.matchesImage(run, "tests/pictures/title.png", { tolerance = 24, share = 0.02 })
end)

test.it("goes from title to game over on a gamepad, and keeps a better high score", function()
  storage.save("record", { best = 9000000 })
  local run, game, input = start()
  run:skip():tap("gamepad:a"):skip(2)
  test.match(game, { screen = "play", onGamepad = true })
  local round = game.round
  local x, y = round.ship.x, round.ship.y
  input:registerGamepadAxis("left-y", 1)
  input:registerGamepadAxis("right-x", 1)
  run:skip(20)
  test.near(round.ship.x, x)
  test.less(round.ship.y, y - 50)
  test.near(round.ship.aim, 0, 0.01)
  test.greater(round.ship.shots[#round.ship.shots].vx, 800)

  input:registerGamepadDisconnected(1)
  run:skip(1)
  test.equal(game.screen, "paused")
  run:tap("gamepad:start"):skip(2)
  test.equal(game.screen, "play")

  ram(run, game, function(dx, dy)
    input:registerGamepadAxis("left-x", corsac.math.clamp(dx / 30, -1, 1))
    input:registerGamepadAxis("left-y", corsac.math.clamp(-dy / 30, -1, 1))
  end)
  test.greater(round.score, 0)
  test.falsy(game.isRecord)
  test.deepEqual(storage.load("record"), { best = 9000000 })
  run:tap("gamepad:back"):skip(2)
  test.equal(game.screen, "title")
end)

test.it("aims with the mouse, chains kills with a nova without clipping, and saves on giving up", function()
  local run, game, input = start()
  run:step()
  game.ui:click("Play")
  run:skip(2)
  local round = game.round
  input:registerMouseMove(0, round.ship.y * 270 / 720)
  run:tap("mouse:left", 20):skip(20)
  test.near(math.cos(round.ship.aim), -1, 0.01)
  run:tap("mouse:right"):skip(2)
  test.equal(#round.rings, 0, "a nova needs a full charge")

  round.charge, round.ship.shield = 1, 100
  run:skipUntil(function()
    local near = 0
    for _, queen in ipairs(game.swarm.queens) do
      near = near + ((queen.x - round.ship.x) ^ 2 + (queen.y - round.ship.y) ^ 2 < 220 ^ 2 and 1 or 0)
    end
    return round.waveAge > 3 and near == 3
  end)
  listen()
  run:tap("mouse:right"):skip(62)
  test.equal(round.chain, 3)
  local peak, decibels = listen()
  test.less(peak, 0.95, "the limiter is not reached")
  test.near(decibels, -17, 4)

  run:tap("m"):skip(2)
  listen()
  run:skip(2)
  test.equal((listen()), 0)

  run:tap("p"):skip(2)
  run:tap("q"):skip(2)
  test.equal(game.screen, "title")
  test.deepEqual(storage.load("record"), { best = round.score })
end)

test.it("starts from nothing when the save is damaged or holds no score", function()
  local record = require("record")
  storage.save("record", { best = "many" })
  test.equal(record.load(), 0)
  local file = assert(io.open(storage.folder() .. "/record.json", "w"))
  file:write('{"format": "corsac-sa')
  file:close()
  test.equal(record.load(), 0)
  record.save(70)
  test.equal(record.load(), 70)
end)
