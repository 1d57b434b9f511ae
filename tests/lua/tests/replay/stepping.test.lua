-- `test.game` and `test.matchesImage`.

local command = require("tests.support.command")
local corsac = require("corsac")
local test = require("corsac.test")

local tiny = { width = 8, height = 4 }

local function fails(text, body, ...)
  local arguments = { ... }
  test.includes(test.errors(function() body(unpack(arguments)) end), text)
end

test.it("a game plays only the frames asked for", function()
  local log = ""
  local app = {}
  for name, letter in pairs({ start = "s", fixedUpdate = "f", update = "u", draw = "d" }) do
    app[name] = function() log = log .. letter end
  end
  local game = test.game(app, { width = 8, height = 4, fixedStep = 1 / 30 })
  test.deepEqual({ log, game:frames(), game.app == app }, { "s", 0, true })
  game:step():skip(2):step(0):step()
  test.deepEqual({ log, game:frames(), game:ended() }, { "sudfududfud", 4, false })
  game:stepUntil(function() return true end):skipUntil(function() return game:frames() == 9 end, 4)
  fails("does not hold after 2 frames", game.stepUntil, game, function() end, 2)

  app.update = app.quit
  test.truthy(game:step():ended())
  fails("game:skip: the game has ended, after 12 frames", game.skip, game)
end)

test.it("taps and fed input reach the next frame, and a tap lets go by itself", function()
  local log = {}
  local game = test.game({
    start = function(_, _, input) input:bind("go", { "space", "mouse:right", "gamepad:a", "physical:w" }) end,
    update = function(_, _, input)
      local state = input:wasActionPressed("go") and "P" or input:isActionHeld("go") and "h" or "."
      table.insert(log, input:wasActionReleased("go") and "R" or state)
    end,
  }, tiny)
  game:tap("space"):step(3):tap("mouse:right", 2):skip(3):tap("gamepad:a"):step(2):tap("physical:w"):skip(2)
  game.input:registerPressed("space")
  game:skip(2)
  test.equal(table.concat(log), "PR.PhRPRPRPh")
  fails('game:tap: there is no key called "spcae"', game.tap, game, "spcae")
end)

test.it("a game sees the same in skipped frames as in stepped ones", function()
  local function play(how)
    local seen, app = {}, { frames = 0 }
    function app:start(assets) self.canvas = assets:canvas(2, 2) end
    function app.update(_, _, input) table.insert(seen, { input:pointer() }) end
    function app:draw(draw)
      self.frames = self.frames + 1
      draw:setOrtho({ width = 4 * self.frames, height = 2 * self.frames, yDown = true })
      if self.frames == 2 then
        draw:beginView({ canvas = self.canvas })
        draw:setColor(0, 1, 0)
        draw:rect(0, 0, 2, 2)
        draw:endView()
      end
      draw:setColor(1, 1, 1)
      draw:sprite(self.canvas, 0, 0)
      draw:text(tostring(self.frames), 4, 0)
    end
    local game = test.game(app, tiny)
    game.input:registerMouseMove(4, 1)
    game[how](game, 3):step()
    return { seen, app.frames, game:pixels() }
  end
  local stepped = play("step")
  test.deepEqual(stepped[1][2], { 2, 0.5 })
  test.deepEqual(play("skip"), stepped)
end)

test.it("a skipped frame renders its canvases, and leaves the last picture alone", function()
  local app = { red = 0 }
  function app:start(assets) self.canvas = assets:canvas(1, 1) end
  function app:draw(draw)
    draw:setClearColor(self.red, 0, 0)
    draw:beginView({ canvas = self.canvas, clear = { self.red, 0, 0 } })
  end
  local game = test.game(app, tiny):step()
  app.red = 1
  game:skip(2)
  test.deepEqual({ game:pixel(0, 0), (select(3, app.canvas:readPixels())) }, { 0, "\255\0\0\255" })
  test.equal(game:step():pixel(0, 0), 255)
end)

test.it("tapped keys type and repeat as on a US keyboard", function()
  local typed, repeats = "", 0
  local game = test.game({
    update = function(_, _, input)
      typed, repeats = typed .. input:text(), repeats + (input:wasRepeated("backspace") and 1 or 0)
    end,
  }, tiny)
  local function typing(...)
    typed = ""
    for _, key in ipairs({ ... }) do
      game:tap(key)
    end
    game:skip(2)
    return typed
  end
  test.equal(typing("a", "l", "l", "space", "1", "/", "physical:q", "keypad-7", "keypad-plus", "é"), "all 1/q7+é")
  test.equal(typing("a", "shift", "b", "1", "/", "space"), "aB!? ")
  test.equal(typing("caps-lock", "a", "1", "right-shift", "b", "caps-lock"), "A1b")
  test.equal(typing("return", "tab", "f1", "left", "keypad-enter", "mouse:left", "gamepad:a", "ctrl", "c"), "")
  game:tap("x", 35):skip(60)
  test.equal(typed, "xxxx")
  game:tap("backspace", 30):skip(60)
  test.equal(repeats, 1)
  game:tap("backspace", 60):tap("shift", 60):skip(90)
  test.equal(repeats, 1 + 16)
end)

test.it("pixels are those of the last frame that was rendered, however often they are read", function()
  local game = test.game({
    draw = function(_, draw)
      draw:setClearColor(0, 0, 1)
      draw:setColor(1, 0, 0)
      draw:rect(0, 3, 1, 1)
    end,
  }, tiny)
  fails("no frame has been drawn", game.pixels, game)
  game:step():skip()
  test.deepEqual({ game:pixel(0, 0) }, { 255, 0, 0, 255 })
  test.deepEqual({ game:pixel(7, 3) }, { 0, 0, 255, 255 })
  test.deepEqual({ game:pixels() }, { game.draw:capturePixels() })
  fails("8, 0 is outside the picture; pass 0 to 7 and 0 to 3", game.pixel, game, 8, 0)
end)

test.it("seeds, clocks and the order of pairs are the same each time, until the game is released", function()
  local originals = { pairs, next, os.time, os.clock, os.date, require, arg }
  local function play(seed)
    local seen = {}
    local game = test.game(function()
      math.randomseed(os.time())
      seen = { math.random(), corsac.math.Random.new():number(), corsac.math.freshSeed(), os.date("!%Y") }
      corsac.run({ update = function() table.insert(seen, corsac.now() + os.clock()) end }, tiny)
    end, { seed = seed })
    for key in pairs({ c = 1, a = 1, d = 1, b = 1 }) do
      seen[4] = seen[4] .. key
    end
    game:skip(60):release()
    fails("the game was released", game.step, game)
    return seen
  end
  local first = play()
  test.deepEqual(play(1), first)
  test.equal(first[4], "2000abcd")
  test.near(first[#first], 2, 1e-3)
  for index, other in ipairs({ unpack(play(2), 1, 3) }) do
    test.notEqual(other, first[index])
  end

  local older, newer = test.game({}, tiny), test.game({}, tiny)
  older:step():release()
  newer:step():release()
  for index, now in ipairs({ pairs, next, os.time, os.clock, os.date, require, arg }) do
    test.equal(now, originals[index])
  end
  test.notEqual(corsac.math.freshSeed(), corsac.math.freshSeed())
end)

test.it("an error in the game comes out of the step, with the game's line", function()
  local game = test.game({ update = function() error("the bug") end }, tiny)
  local _, message = pcall(game.step, game)
  test.match(message, "^[^\n]*stepping.test.lua:%d+: the bug\n  at ")
  test.truthy(game:ended())
end)

test.it("misuse is named", function()
  local game = test.game({}, tiny)
  fails("the game is 3; pass an app", test.game, 3)
  fails('there is no option "headless"', test.game, {}, { headless = true })
  fails("cannot open absent.lua", test.game, "absent.lua")
  fails("ended without calling run", test.game, function() end)
  fails("game:step: frames is -1; pass 0 or more", game.step, game, -1)
  fails("call it with a colon", game.step, 3)
  fails("condition is nil", game.stepUntil, game)
  local pixel = { 1, 1, "abcd" }
  fails("a game, a draw, a canvas or", test.matchesImage, "a.png", "b.png")
  fails("name a .png file", test.matchesImage, pixel, "main.lua")
  fails("tolerance is 256", test.matchesImage, pixel, "a.png", { tolerance = 256 })
  fails("share is 5", test.matchesImage, pixel, "a.png", { share = 5 })
  fails("pixels", test.matchesImage, { 2, 2, "abcd" }, "a.png")
end)

local project = command.folder({
  ["main.lua"] = [[
    require("game")
    require("corsac").storage.save("closed", { ... })
  ]],
  ["game.lua"] = [[
    local app = { red = tonumber(arg[1]), updates = 0 }
    function app:update() self.updates = self.updates + 1 end
    function app:draw(draw)
      draw:setClearColor(0, 0.6, 0)
      draw:setColor(self.red / 255, 0, 0)
      draw:rect(2, 0, 1, 1)
    end
    require("corsac").run(app, { title = "in a window", width = 10, height = 2 })
  ]],
  ["tests/look.test.lua"] = [[
    local test = require("corsac.test")
    local red, share = os.getenv("RED"), tonumber(os.getenv("SHARE"))
    for _ = 1, 2 do
      test.it("looks right", function()
        local game = test.game(nil, { arguments = { red } }):step()
        test.equal(game.app.updates, 1)
        test.matchesImage(game, "tests/pictures/look.png", { share = share })
      end)
    end
    test.it("was closed", function() test.deepEqual(require("corsac").storage.load("closed"), { red }) end)
  ]],
})

test.it("a project's main.lua is compared with its reference, which --update renews", function()
  local function run(red, share, ...)
    return command.run({ "test", ... }, { folder = project, env = { RED = red, SHARE = share, CORSAC_UPDATE = "" } })
  end
  local function files()
    return command.run({ project .. "/tests/pictures" }, { program = "ls" }).stdout
  end
  local result = run(100, 0)
  test.equal(result.status, 1)
  test.match(result.stdout, "look.test.lua:7: .*there is no such file.*corsac test %-%-update.*1 passed, 2 failed")
  test.equal(files(), "look.actual.png\n")
  test.match(run(100, 0, "--update").stdout, "wrote tests/pictures/look.png.*3 passed")
  local reference = command.read(project .. "/tests/pictures/look.png")

  test.falsy(run(102, 0, "--update").stdout:find("wrote"))
  test.includes(run(103, 0.04).stdout, "1 of 20 pixels (5%) are off by more than 2, the worst by 3 at 2, 1")
  test.equal(files(), "look.actual.png\nlook.diff.png\nlook.png\n")
  local _, _, marks = corsac.png.decode(command.read(project .. "/tests/pictures/look.diff.png"))
  test.deepEqual({ marks[0], marks[1], marks[48], marks[49], marks[50] }, { 17, 17, 255, 252, 0 })
  test.equal(command.read(project .. "/tests/pictures/look.png"), reference)

  test.equal(run(255, 0.05).status, 0)
  test.equal(files(), "look.png\n")
end)

test.it("a draw, a canvas and plain pixels can be compared, and so can a reference of another size or none", function()
  local white = ("\255"):rep(8)
  local folder = command.folder({ ["white.png"] = corsac.png.encode(2, 1, white), ["text.png"] = "text" })
  local draw = corsac.draw.new(nil, { width = 2, height = 1 })
  local canvas = corsac.assets.new(draw):canvas(2, 1)
  draw:beginFrame()
  draw:setClearColor(1, 1, 1)
  draw:beginView({ canvas = canvas })
  draw:rect(0, 0, 2, 1)
  draw:endView()
  draw:endFrame()
  for _, picture in ipairs({ draw, canvas, { 2, 1, white } }) do
    test.matchesImage(picture, folder .. "/white.png", { tolerance = 0 })
  end
  local line = "require('corsac.test').matchesImage({ 1, 1, 'abcd' }, arg[1])"
  local script = command.folder({ ["main.lua"] = line })
  for name, reason in pairs({ white = "it is 2x1, and the picture is 1x1", text = "PNG" }) do
    test.includes(command.run({ script, "--", ("%s/%s.png"):format(folder, name) }).stderr, reason)
  end
end)
