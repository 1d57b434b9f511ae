local Game = require("game")
local corsac = require("corsac")
local courses = require("race.courses")
local palette = require("view.palette").list
local test = require("corsac.test")

-- Most tests draw the retro look, since a software rasteriser takes long over the modern one's shaders.
local run, game, input

-- The retro look draws into a canvas, which is rendered even in a skipped frame. Nothing here depends on that.
local function undrawn(play, ...)
  game.draw = false
  play(run, ...)
  game.draw = nil
end

local function wait(seconds)
  undrawn(run.skip, 60 * seconds)
end

local function press(...)
  for _, key in ipairs({ ... }) do
    -- A menu takes no press in the first frame that draws it.
    run:skip():tap(key):skip()
  end
end

local function reach(screen)
  undrawn(run.skipUntil, function() return game.screenName == screen end, 90 * 60)
end

local function start(options)
  run = test.game(Game.new(options), { width = 256, height = 256 })
  game, input = run.app, run.input
  -- Sprints, so that races are short.
  for i, course in ipairs(game.courses) do
    game.courses[i] = courses.new(course.id, corsac.track.parse("corsac-track 1\nproperty laps 2\nstraight 40 type 31"))
    game.courses[i].number = i
  end
  game.course = game.courses[1]
end

local inPalette = {}
for _, color in ipairs(palette) do
  inPalette[string.char(color[1] * 255 + 0.5, color[2] * 255 + 0.5, color[3] * 255 + 0.5)] = true
end

local function expectRetroPicture()
  local _, _, rgba = run:step():pixels()
  local seen, count = {}, 0
  local function at(x, y)
    return rgba:sub(4 * (256 * y + x) + 1, 4 * (256 * y + x) + 3)
  end
  for y = 0, 255 do
    for x = 0, 255 do
      local color = at(x, y)
      if not inPalette[color] or color ~= at(x - x % 2, y - y % 2) then
        error(("%s: pixel %d, %d is not of the 128 by 128 picture in 16 colours"):format(game.screenName, x, y))
      end
      count = count + (seen[color] and 0 or 1)
      seen[color] = true
    end
  end
  test.greater(count, 6, game.screenName)
end

test.beforeEach(corsac.storage.useTemporaryFolder)

test.it("starts on its title", function()
  local title = test.game("main.lua", { width = 128, height = 128, arguments = { "--retro" } }):skip(30):step()
  test.matchesImage(title, "tests/pictures/title.png", { share = 0.03 })
end)

test.it("a player goes from the title to the results, and the best times are there next time", function()
  start()
  press("tab")
  expectRetroPicture()
  press("enter", "right", "right")
  expectRetroPicture()
  press("enter")
  reach("courses")
  press("down")
  expectRetroPicture()
  press("enter")
  input:registerPressed("w")
  local player = game.screen.race.players[1]
  test.deepEqual({ player.ship.name, game.screen.race.course.id, player.place }, { "Manta", "glacier", 8 })
  wait(6)
  expectRetroPicture()
  reach("results")
  wait(1)
  expectRetroPicture()
  test.deepEqual(game.screen.rows[player.place].records, { true, true })
  press("enter")
  test.equal(game.screenName, "racing")

  start()
  test.equal(game.chosen[1].name, "Manta")
  test.equal(game.profile:time(game.courses[2], "race"), player.time)
  test.equal(game.profile:time(game.courses[2], "lap"), player.bestLap)
  test.equal(game.profile:place("glacier", 1), player.place)
  test.falsy(game.profile:offerTime(game.courses[2], "race", player.time + 1))
end)

test.it("the mouse alone goes through the settings and into a race, in both looks", function()
  for _, retro in ipairs({ true, false }) do
    start({ retro = retro })
    local function click(...)
      for _, name in ipairs({ ... }) do
        run:skip(2)
        game.ui:click(name)
      end
      run:skip(2)
    end
    click("Rivals", "Settings", "Music", "Back", "Single race", "Next", "Choose")
    reach("courses")
    click(unpack(retro and { "Next", "Choose" } or { game.courses[2].name, game.courses[2].name }))
    test.deepEqual({ game.screenName, game.course.number, game.level, game.chosen[1].number }, { "racing", 2, 2, 2 })
    corsac.storage.useTemporaryFolder()
  end
end)

test.it("four players share the keyboard and gamepads, and one who never starts holds nobody up", function()
  start({ retro = true })
  press("down", "down", "left", "up", "up", "enter", "enter", "left-shift", "h")
  wait(1)
  test.equal(game.screenName, "garage")
  expectRetroPicture()
  input:registerGamepadPressed("a", 4)
  reach("courses")
  press("enter")
  for _, key in ipairs({ "up", "left", "w", "d" }) do
    input:registerPressed(key)
  end
  input:registerGamepadAxis("left-x", -1, 4)
  wait(5)
  local players = game.screen.race.players
  test.deepEqual({ players[1].controls.steer, players[2].controls.steer, players[4].controls.steer }, { -1, 1, -1 })
  test.truthy(players[1].speed > 200 and players[2].speed > 200 and players[4].speed > 200)
  test.equal(players[3].controls.throttle, 0)
  expectRetroPicture()
  reach("results")
  test.equal(#game.screen.rows, 8)
end)

test.it("the modern look draws every screen", function()
  start()
  local function expectPicture(screen)
    test.equal(game.screenName, screen)
    wait(1)
    local _, _, rgba = run:step():pixels()
    local seen, count = {}, 0
    for color in rgba:gmatch("....") do
      count = count + (seen[color] and 0 or 1)
      seen[color] = true
    end
    test.greater(count, 1000, screen)
  end
  expectPicture("title")
  press("enter")
  expectPicture("garage")
  press("enter")
  reach("courses")
  expectPicture("courses")
  press("enter")
  expectPicture("racing")
  press("escape")
  test.truthy(game.screen.pause)
  expectPicture("racing")

  start()
  press("down", "enter", "enter")
  reach("racing")
  for _ in ipairs(game.courses) do
    wait(4)
    expectPicture("racing")
    game.screen.race:runOut()
    reach("results")
    for _ = 1, 2 do
      expectPicture("results")
      press("enter")
    end
  end
end)

test.it("pausing stops the race and its engines", function()
  start({ retro = true })
  game:show("racing", game:newCup())
  local function loudness()
    corsac.audio.advance(0.1)
    corsac.audio.read()
    corsac.audio.advance(0.1)
    return math.max(unpack(corsac.audio.read(), 1, 4000))
  end
  input:registerPressed("up")
  wait(6)
  corsac.audio.stopGroup("music")
  test.greater(loudness(), 0.05)
  press("escape")
  local race = game.screen.race
  local time = race.time
  wait(1)
  test.equal(race.time, time)
  test.less(loudness(), 1e-4)
  expectRetroPicture()
  press("escape")
  wait(1)
  test.near(race.time, time + 1, 0.02)
  press("escape", "down", "enter")
  test.less(game.screen.race.time, 0)
end)

test.it("a Grand Prix visits every course and ends with a champion", function()
  start({ retro = true })
  press("down", "enter", "enter")
  reach("racing")
  for _, course in ipairs(game.courses) do
    test.equal(game.screen.race.course, course)
    game.screen.race:runOut()
    reach("results")
    for _ = 1, course.number < #game.courses and 2 or 1 do
      wait(1)
      press("enter")
    end
  end
  test.equal(game.screen.champion, game.screen.rows[1].ship)
  test.truthy(game.profile:place("cup", 1))
  expectRetroPicture()
end)

test.it("the demo drives everyone, moves on to the next course and sets no record", function()
  start({ demo = 3, retro = true })
  game:startDemo()
  wait(6)
  expectRetroPicture()
  reach("results")
  reach("racing")
  test.equal(game.screen.race.course.id, "glacier")
  test.falsy(corsac.storage.exists("profile"))
end)

test.it("nonsense in the save is ignored", function()
  corsac.storage.save("profile", { times = { ["coral lap"] = "fast" }, places = 3, choices = { ["ship 1"] = 99 } })
  start()
  test.deepEqual({ game.chosen[1].number, game.profile:time(game.course, "lap") }, { 1 })
end)

test.it("every tune is audible, and loops without a click", function()
  for _, name in ipairs({ "menu", "coral", "glacier", "neon", "cinder" }) do
    local samples = require("audio.music").compose(name):samples()
    local energy = 0
    for _, sample in ipairs(samples) do
      energy = energy + sample * sample
    end
    test.near(math.sqrt(energy / #samples), 0.22, 0.12, name)
    test.near(samples[#samples], samples[1], 0.05, name)
  end
end)
