-- Corsac's tools on a game for LÖVE: tests, replays, live reload and packing.

local command = require("tests.support.command")
local love = require("tests.support.love")
local test = require("corsac.test")
local zip = require("tests.support.zip")

local walker = [[
  x, log = 0, {}
  for _, name in ipairs({ "keypressed", "textinput", "mousepressed", "wheelmoved", "gamepadpressed", "gamepadaxis",
    "joystickadded", "joystickremoved", "joystickhat", "touchmoved" }) do
    love[name] = function(...)
      local words = { name, ... }
      for index, word in ipairs(words) do words[index] = type(word) == "userdata" and "@" or tostring(word) end
      log[#log + 1] = table.concat(words, " ")
    end
  end
  function love.update(dt) x = x + (love.keyboard.isDown("right") and 60 * dt or 0) end
  function love.draw() love.graphics.rectangle("fill", x, 0, 2, 2) end
]]

local endless = [[
  function love.run()
    while true do
      love.event.pump()
      for name, a, b, c, d, e, f in love.event.poll() do love.handlers[name](a, b, c, d, e, f) end
      love.update(love.timer.step())
      love.graphics.clear()
      love.draw()
      love.graphics.present()
    end
  end
]]

for name, run in pairs({ ["the usual loop"] = "", ["a loop that never returns"] = endless }) do
  test.it("plays a game with " .. name .. " in a test", function()
    local folder = love.folder({ ["main.lua"] = walker .. run })
    for _ = 1, 2 do
      local game = test.game(folder .. "/main.lua", { width = 16, height = 16 }):tap("right", 4):skip(5):step()
      test.near(_G.x, 4)
      test.deepEqual({ game:frames(), game:pixel(5, 1), (game:pixel(1, 1)) }, { 6, 255, 0 })
      test.equal(game.app, _G.love)
      game:release()
      test.deepEqual({ _G.x, _G.love }, {})
    end
  end)

  test.it("replays a game with " .. name, function()
    local dice = "love.update = function() print(love.math.random(), love.timer.getTime(), os.clock()) x = x + 1 end "
      .. "function love.quit() print('saved') end "
    local game = love.folder({ ["main.lua"] = walker .. dice .. run, ["conf.lua"] = love.small })
    local out = command.folder()
    local first = love.output(game, "--frames", "5", "--record", out .. "/tape", "--screenshot", out .. "/1.png",
      "--stats", out .. "/stats.json")
    test.equal(love.output(game, "--replay", out .. "/tape", "--screenshot", out .. "/2.png"), first)
    test.equal(command.read(out .. "/1.png"), command.read(out .. "/2.png"))
    test.match(first, "saved\n$")
    test.match(command.read(out .. "/stats.json"), '"frames": 5')
  end)
end

test.it("turns Corsac's input into LÖVE's events", function()
  local game = test.game(love.folder({ ["main.lua"] = walker, ["conf.lua"] = love.small }))
  local input = game.input
  game:tap("left-shift"):tap("keypad-1"):tap("mouse:right"):skip():tap("mouse:right"):tap("gamepad:dpad-up")
  input:feed({ type = "key-pressed", name = "ц", physical = "w" })
  input:registerMouseScroll(0, -1.5)
  input:registerGamepadAxis("left-y", 0.5)
  input:feed({ type = "joystick-connected", number = 3, x = 2, y = 4, index = 1, value = 1 })
  input:feed({ type = "joystick-hat", number = 3, index = 1, x = -1, y = 1 })
  input:registerTouchPressed(1, 2, 2)
  input:registerTouchMoved(4, 4, 2)
  game:skip()
  local pad = game.app.joystick.getJoysticks()[1]
  test.equal(game.app.joystick.getJoystickCount(), 1)
  test.deepEqual({ pad:getButtonCount(), pad:isGamepadDown("a", "dpup") }, { 4, true })
  input:registerGamepadDisconnected()
  game:skip()
  test.falsy(pad:isConnected())
  local log = table.concat(_G.log, "\n")
  for _, line in ipairs({
    "keypressed lshift lshift false", "keypressed kp1 kp1 false", "mousepressed 0 0 2 false 1", "joystickadded @",
    "mousepressed 0 0 2 true 2", "gamepadpressed @ dpup", "keypressed w w false", "wheelmoved 0 1",
    "gamepadaxis @ lefty -0.5", "joystickhat @ 1 lu", "touchmoved @ 4 4 3 2 1", "joystickremoved @",
  }) do
    test.includes(log, line)
  end
end)

test.it("gives a test the game's error, its restart and its end", function()
  local game = test.game(love.folder({ ["conf.lua"] = love.windowless, ["main.lua"] = [[
    function love.errorhandler() return function() end end
    function love.keypressed(key)
      if key == "r" then love.event.quit("restart") elseif key == "q" then os.exit() else error("boom") end
    end
  ]] }))
  local first = game.app
  test.notEqual(game:tap("r"):skip().app, first)
  test.includes(test.errors(function() game:tap("e"):skip() end), "boom")
  game:release()
  test.truthy(test.game(love.folder({ ["main.lua"] = "function love.update() os.exit() end" })):skip():ended())
end)

test.it("reloads code, and keeps the state", function()
  local main = [[
    local enemy = require("enemy")
    local ticks, speed = 0, 1
    local world = love.physics.newWorld()
    local ball = love.physics.newBody(world, 5, 5, "dynamic")
    local text = love.graphics.print
    function love.graphics.print(...) wraps = wraps + 1 return text(...) end
    love.filesystem.append("starts", "x")
    function love.load() score, firstBall = 0, ball require("editor") end
    function love.update() ticks, score = ticks + 1, score + 1 edit() end
    function love.reloaded()
      wraps = 0
      love.graphics.print("")
      print("old", speed, ticks == score, enemy.name(), ball == firstBall, world:getBodyCount(), wraps)
      print((love.filesystem.read("starts")))
      love.event.quit()
    end
  ]]
  local editor = [[
    local function change(path, ...)
      local text = love.filesystem.read(path)
      for _, pair in ipairs({ ... }) do text = text:gsub(unpack(pair)) end
      local file = io.open(love.filesystem.getSource() .. "/" .. path, "wb")
      file:write(text)
      file:close()
    end
    function edit()
      if score == 3 then
        change("enemy.lua", { "bat", "owl" })
        change("main.lua", { '"old"', '"new"' }, { "= 0, 1", "= 0, 2" })
      end
      love.timer.sleep(score > 3 and 0.06 or 0)
      assert(score < 1000, "nothing was reloaded")
    end
  ]]
  for _, run in ipairs({ "", "function love.draw() end " .. endless:gsub("while", [[
    love.load() love.handlers.quit = function() os.exit() end while]]) }) do
    local files = { ["conf.lua"] = love.small, ["editor.lua"] = editor, ["main.lua"] = main .. run }
    files["enemy.lua"] = "return { name = function() return 'bat' end }"
    test.equal(love.output(love.folder(files), "--watch"), "new\t2\ttrue\towl\ttrue\t1\t1\nx\n")
  end
end)

test.it("packs a folder or a .love", function()
  local main = "function love.load(words) print(love.filesystem.isFused(), love.filesystem.getIdentity(), words[1], "
    .. "(love.filesystem.read('data/' .. 1))) love.event.quit() end"
  local files = { ["main.lua"] = main, ["conf.lua"] = love.windowless, ["data/1"] = "one" }
  local out = command.folder({
    ["fox.love"] = zip({ { "main.lua", main }, { "conf.lua", love.windowless }, { "data/1", "one" } }),
  })
  for _, source in ipairs({ love.folder(files), out .. "/fox.love" }) do
    local result = love.run("pack", source, "-o", out .. "/packed.corsac")
    test.equal(result.status, 0, result.stderr)
    test.equal(love.output(out .. "/packed.corsac", "--easy"), "true\tfox\t--easy\tone\n")
  end
  test.equal(love.output("tests/pack/version3.corsac"), "11\n")
end)

test.it("gives a library in a Corsac game the input, the time and the screen", function()
  local game = test.game(love.folder({
    ["lib.lua"] = [[
      local dot = love.graphics.newImage(love.image.newImageData(1, 1, "rgba8", "\0\255\0\255"))
      return function() love.graphics.draw(dot, love.keyboard.isDown("a") and 2 or 0, 0, 0, 2, 2) end
    ]],
    ["main.lua"] = [[
      love = require("love")
      local paint, game = dofile(arg[0]:gsub("main.lua$", "lib.lua")), {}
      function love.keypressed(key) game.key, game.width = key, love.graphics.getWidth() end
      function game:draw(draw)
        draw:rect(0, 0, 8, 8)
        paint()
      end
      require("corsac").run(game, { width = 8, height = 8 })
    ]],
  }) .. "/main.lua"):tap("a"):step()
  test.deepEqual({ game.app.key, game.app.width, game:pixel(1, 1), game:pixel(3, 1) }, { "a", 8, 255, 0, 255, 0, 255 })
end)
