local corsac = require("corsac")
local play = require("tests.player")
local test = require("corsac.test")

local storage = corsac.storage

test.beforeEach(storage.useTemporaryFolder)

local function countParticles(swarm)
  local count = swarm.dust.count + swarm.sparks.count
  for _, brood in ipairs(swarm.broods) do
    count = count + brood.count
  end
  return count
end

-- Gives up firing and flies at the queens, until the last life is gone.
local function ram(player, game, steer)
  local round = game.round
  player:waitFor(function()
    local queen = round:nearestQueen(round.ship.x, round.ship.y) or { x = 640, y = 360 }
    steer(queen.x - round.ship.x, queen.y - round.ship.y)
    return game.screen == "over"
  end)
  test.equal(round.lives, 0)
end

test.it("goes from title to game over on the keyboard, and shows the high score at the next start", function()
  local score
  play(function(player, game, input)
    player:wait(40)
    test.equal(game.screen, "title")
    test.greater(countParticles(game.swarm), 30000)
    test.greater(player:look(200, 190, 350, 370).blue, 300, "the S of the title")
    test.equal(player:look(540, 156, 740, 176).gold, 0, "no high score yet")

    player:tap("return")
    test.equal(game.screen, "play")
    local round = game.round
    local x, y = round.ship.x, round.ship.y
    input:registerPressed("w")
    input:registerPressed("d")
    player:wait(15)
    input:registerReleased("w")
    input:registerReleased("d")
    test.greater(round.ship.x, x + 30)
    test.less(round.ship.y, y - 30)

    player:tap("escape")
    test.equal(game.screen, "paused")
    local age = round.waveAge
    test.greater(player:look(500, 240, 780, 300).white, 50, "the word PAUSED")
    player:wait(5)
    test.equal(round.waveAge, age)
    player:tap("escape")

    input:registerPressed("space")
    player:waitFor(function() return round.wave.killed > 0 end)
    input:registerReleased("space")
    test.greaterEqual(round.score, 2000)
    test.greater(player:look(30, 20, 200, 65).white, 10, "the score")
    test.falsy(storage.exists("record"))

    ram(player, game, function(dx, dy)
      for key, wanted in pairs({ left = dx < 0, right = dx > 0, up = dy < 0, down = dy > 0 }) do
        input:feed({ type = wanted and "key-pressed" or "key-released", name = key, physical = key })
      end
    end)
    score = round.score
    test.truthy(game.isRecord)
    test.deepEqual(storage.load("record"), { best = score })

    player:tap("space")
    test.equal(game.screen, "over", "a late press of fire does not skip the score")
    player:wait(100)
    test.greater(player:look(900, 170, 1060, 290).pink, 200, "the R of GAME OVER")
    player:tap("space")
    test.equal(game.screen, "play")
    test.equal(game.round.lives, 3)
    test.less(game.round.score, score)
  end)

  play(function(player, game)
    test.equal(game.best, score)
    test.greater(player:look(540, 156, 740, 176).gold, 10, "the high score")
  end)
end)

test.it("goes from title to game over on a gamepad, and keeps a better high score", function()
  storage.save("record", { best = 9000000 })
  play(function(player, game, input)
    player:tap("a", "Gamepad")
    test.match(game, { screen = "play", onGamepad = true })
    local round = game.round
    local x, y = round.ship.x, round.ship.y
    input:registerGamepadAxis("left-y", 1)
    input:registerGamepadAxis("right-x", 1)
    player:wait(20)
    test.near(round.ship.x, x)
    test.less(round.ship.y, y - 50)
    test.near(round.ship.aim, 0, 0.01)
    test.greater(round.ship.shots[#round.ship.shots].vx, 800)

    input:registerGamepadDisconnected(1)
    player:wait(1)
    test.equal(game.screen, "paused")
    player:tap("start", "Gamepad")
    test.equal(game.screen, "play")

    ram(player, game, function(dx, dy)
      input:registerGamepadAxis("left-x", corsac.math.clamp(dx / 30, -1, 1))
      input:registerGamepadAxis("left-y", corsac.math.clamp(-dy / 30, -1, 1))
    end)
    test.greater(round.score, 0)
    test.falsy(game.isRecord)
    test.deepEqual(storage.load("record"), { best = 9000000 })
    player:tap("back", "Gamepad")
    test.equal(game.screen, "title")
  end)
end)

test.it("aims with the mouse, chains kills with a nova without clipping, and saves on giving up", function()
  play(function(player, game, input)
    player:tap("left", "Mouse")
    local round = game.round
    input:registerMouseMove(0, round.ship.y * 270 / 720)
    input:registerMousePressed("left")
    player:wait(20)
    input:registerMouseReleased("left")
    test.near(math.cos(round.ship.aim), -1, 0.01)
    player:tap("right", "Mouse")
    test.equal(#round.rings, 0, "a nova needs a full charge")

    round.charge, round.ship.shield = 1, 100
    player:waitFor(function()
      local near = 0
      for _, queen in ipairs(game.swarm.queens) do
        near = near + ((queen.x - round.ship.x) ^ 2 + (queen.y - round.ship.y) ^ 2 < 220 ^ 2 and 1 or 0)
      end
      return round.waveAge > 3 and near == 3
    end)
    player:listen()
    player:tap("right", "Mouse")
    player:wait(60)
    test.equal(round.chain, 3)
    local peak, decibels = player:listen()
    test.less(peak, 0.95, "the limiter is not reached")
    test.near(decibels, -17, 4)

    player:tap("m")
    player:listen()
    player:wait(2)
    test.equal((player:listen()), 0)

    player:tap("p")
    player:tap("q")
    test.equal(game.screen, "title")
    test.deepEqual(storage.load("record"), { best = round.score })
  end)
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
