-- A game for LÖVE in a window, played with the real keyboard and mouse, and then replayed.

local command = require("tests.support.command")
local desktop = require("tests.support.desktop")
local love = require("tests.support.love")
local test = require("corsac.test")

local game = [[
  local heard, x = {}, 0
  for name in pairs(love.handlers) do
    love[name] = function(a, b) heard[("%s %s %s"):format(name, a, b or "")] = true end
  end
  local mayQuit = false
  function love.quit()
    heard.quit = true
    return not mayQuit
  end

  local function wait(event)
    for _ = 1, 20000 do
      if type(event) == "function" and event() or heard[event] then
        return print(type(event) == "string" and event or "")
      end
      coroutine.yield()
    end
    error("it never happened: " .. tostring(event))
  end
  local function send(line, event)
    os.execute("xdotool search --name '^Fox$' " .. line)
    wait(event)
  end

  local script = coroutine.wrap(function()
    wait(love.window.hasFocus)
    send("keydown --window 0 Right", "keypressed right right")
    wait(function() return x > 3 end)
    send("keyup --window 0 Right", "keyreleased right right")
    send("key --window 0 shift+a", "textinput A ")
    send("mousemove --window %1 20 10", function() return love.mouse.getX() == 20 end)
    send("click --window 0 3", "mousepressed 20 10")
    send("click --window 0 4", "wheelmoved 0 1")
    send("windowsize %1 90 70", "resize 90 70")
    love.window.setFullscreen(true)
    wait("resize " .. table.concat({ love.window.getDesktopDimensions() }, " "))
    love.window.setFullscreen(false)
    wait(function() return love.graphics.getWidth() == 90 end)
    love.window.setMode(50, 40, { msaa = 4 })
    print(love.graphics.getDimensions())
    send("key --window 0 ctrl+alt+q", "quit")
    coroutine.yield()
    mayQuit = true
    love.event.quit(4)
    while true do coroutine.yield() end
  end)

  function love.update(dt)
    x = x + (love.keyboard.isDown("right") and 60 * dt or 0)
    script()
  end
  function love.draw()
    love.graphics.circle("fill", x % 40, 20, 9)
  end
]]

test.it("is played, and replayed", function()
  local folder = love.folder({
    ["main.lua"] = game,
    ["conf.lua"] = "function love.conf(t) t.window = { title = 'Fox', width = 64, height = 48, resizable = true } end",
  })
  local out = command.folder()
  local played = love.run(folder, "--frames", "1000000", "--record", out .. "/tape", "--screenshot", out .. "/1.png")
  test.equal(played.status, 4, played.stderr)
  test.includes(played.stdout, ("resize %d %d\n\n50\t40\nquit\n"):format(desktop.width, desktop.height))
  local replayed = love.run(folder, "--headless", "--replay", out .. "/tape", "--screenshot", out .. "/2.png")
  test.deepEqual({ replayed.status, replayed.stdout, replayed.stderr }, { 4, played.stdout, "" })
  test.equal(command.read(out .. "/1.png"), command.read(out .. "/2.png"))
end)

test.it("goes on from its error screen once a fix is saved", function()
  local result = love.run(love.folder({ ["conf.lua"] = love.small, ["main.lua"] = [[
    local frames = 0
    function love.draw()
      frames = frames + 1
      love.graphics.push()
      if frames == 3 then
        love.graphics.setCanvas(love.graphics.newCanvas(2, 2))
        local text = love.filesystem.read("main.lua"):gsub('print%("old"', 'print("new"')
        local file = io.open("main.lua", "wb")
        file:write(text)
        file:close()
        error("boom")
      elseif frames == 5 then
        print("old", love.graphics.getStackDepth())
        love.event.quit()
      end
      love.graphics.pop()
    end
  ]] }), "--watch", "--frames", "3000")
  test.deepEqual({ result.stdout, result.status }, { "new\t1\n", 0 }, result.stderr)
  test.includes(result.stderr, "boom")
end)
