local Window = require("corsac.window")
local command = require("tests.support.command")
local corsac = require("corsac")
local desktop = require("tests.support.desktop")
local ffi = require("ffi")
local system = require("tests.support.system")
local test = require("corsac.test")

local waitUntil = desktop.waitUntil

-- Red in the bottom left corner and green in the top right one, on blue.
local function paintCorners(draw)
  local width, height = draw:targetSize()
  draw:setClearColor(0, 0, 0.2)
  draw:setColor(1, 0, 0)
  draw:rect(0, 0, 10, 10)
  draw:setColor(0, 1, 0)
  draw:rect(width - 10, height - 10, 10, 10)
end

local function waitForCorners(game, width, height)
  game.paint = paintCorners
  waitUntil(("the window is %dx%d"):format(width, height), function()
    local _, _, nowWidth, nowHeight = game:geometry()
    return nowWidth == width and nowHeight == height
  end)
  local red, green, blue = 0xff0000, 0x00ff00, 0x000033
  game:waitForPixels("the corners are on the screen", {
    { 0, -1, red },
    { 9, -10, red },
    { 10, -11, blue },
    { -1, 0, green },
    { -10, 9, green },
    { -11, 10, blue },
  })
  test.deepEqual({ game.draw:targetSize() }, { width, height })
  test.deepEqual({ game.draw.window.width, game.draw.window.height }, { width, height })
end

test.it("shows what is drawn, and follows a resize by the player or the game", function()
  desktop.play({}, function(game, _, window)
    waitForCorners(game, 160, 120)
    game:xdotool("windowsize WINDOW 231 97")
    waitForCorners(game, 231, 97)
    window:setSize(64, 200)
    waitForCorners(game, 64, 200)
  end)
end)

test.it("survives 100 quick resizes, and next to no height", function()
  desktop.play({}, function(game, _, window)
    game.paint = paintCorners
    for i = 1, 100 do
      game:xdotool("windowsize WINDOW %d %d", 40 + i * 37 % 200, 30 + i * 53 % 150)
      desktop.frames(i % 2)
    end
    -- X11 has no window of zero height: this is the least that it allows.
    game:xdotool("windowsize WINDOW 100 1")
    waitUntil("the window is a line", function()
      return window.height == 1
    end)
    desktop.frames(3)
    game:xdotool("windowsize WINDOW 150 110")
    waitForCorners(game, 150, 110)
  end)
end)

test.it("idles while minimised, and the first frame after has the right size", function()
  desktop.play({}, function(game, _, window)
    waitForCorners(game, 160, 120)
    game:xdotool("windowminimize WINDOW")
    waitUntil("it is minimised", function()
      return window:minimized()
    end)
    test.deepEqual({ window:pixelSize() }, { 0, 0 })
    local before = corsac.now()
    desktop.frames(5)
    test.greater(corsac.now() - before, 0.2)

    if system.windows then
      -- Wine ignores a change to a minimised window.
      game:xdotool("windowactivate --sync WINDOW")
    end
    game:xdotool("windowsize WINDOW 120 90")
    waitUntil("it has the new size", function()
      return window.width == 120
    end)
    game:xdotool("windowactivate WINDOW")
    waitUntil("it is restored", function()
      return not window:minimized()
    end)
    game.paint = function(draw)
      paintCorners(draw)
      draw:captureFrame()
    end
    desktop.frames(1)
    test.match({ game.draw:capturePixels() }, { 120, 90 })
    waitForCorners(game, 120, 90)
  end)
end)

test.it("starts in fullscreen, leaves it and returns", function()
  desktop.play({ fullscreen = true }, function(game, _, window)
    waitForCorners(game, desktop.width, desktop.height)
    test.truthy(window:fullscreen())
    window:setFullscreen(false)
    waitForCorners(game, 160, 120)
    test.falsy(window:fullscreen())
    window:setFullscreen(true)
    waitForCorners(game, desktop.width, desktop.height)
  end)
end)

test.it("goes on drawing when vsync is switched", function()
  desktop.play({ vsync = false }, function(game, _, window)
    test.falsy(window:vsync())
    for i, color in ipairs({ 0xffffff, 0x000000 }) do
      window:setVsync(i == 1)
      test.equal(window:vsync(), i == 1)
      game.paint = function(draw)
        draw:setClearColor(2 - i, 2 - i, 2 - i)
      end
      game:waitForPixels("the new colour shows", { { 5, 5, color } })
    end
  end)
end)

test.it("msaa smooths edges on the screen", function()
  desktop.play({ msaa = 4 }, function(game)
    game.paint = function(draw)
      draw:setClearColor(0, 0, 0)
      draw:setColor(1, 1, 1)
      draw:rect(0, 0, 20.5, 120)
    end
    game:waitForPixels("the rect shows", { { 19, 60, 0xffffff }, { 21, 60, 0 } })
    local left, top = game:geometry()
    test.near(desktop.screen()(left + 20, top + 60) % 256, 128, 2)
    game:xdotool("windowsize WINDOW 90 70")
    waitForCorners(game, 90, 70)
  end)
end)

test.it("takes a title, and a window that is not resizable says so to the desktop", function()
  desktop.play({ resizable = false }, function(game, _, window)
    window:setTitle("Лиса 100%s")
    test.equal(window:title(), "Лиса 100%s")
    waitUntil("the desktop has the title", function()
      return game:xdotool("getwindowname WINDOW") == "Лиса 100%s\n"
    end)
    test.includes(desktop.shell("xprop -id %s WM_NORMAL_HINTS", game.id), "maximum size: 160 by 120")
  end)
end)

test.it("after a stall the step is capped and the catching up is bounded", function()
  desktop.play({ fixedStep = 0.01 }, function(game)
    local before = game.steps
    system.sleep(0.5)
    desktop.frames(1)
    test.equal(game.dt, 0.1)
    test.near(game.steps - before, 10, 1)
  end)
end)

test.it("closing the window ends the run", function()
  local finished = desktop.play({}, function(game)
    game:xdotool("key ctrl+alt+q")
    waitUntil("the run ends", function() end)
  end)
  test.falsy(finished)
end)

test.it("an error takes the window off the screen, and another run can follow", function()
  local id
  local failure = test.errors(function()
    desktop.play({}, function(game)
      id = game.id
      error("broken")
    end)
  end)
  test.includes(failure, "broken")
  test.truthy(desktop.play({}, function(game)
    test.falsy(desktop.shell("xwininfo -id %s || true", id):find("IsViewable"))
    waitForCorners(game, 160, 120)
  end))
end)

test.it("lupa's window is 1200x720 as far as it fits, is named after the game, and pays no heed to `frames`", function()
  local folder = command.folder({
    ["Fox Run/main.lua"] = [[
      local app, frames = { start = function() end, update = function() end }, 0
      function app:draw(draw)
        frames = frames + 1
        if frames == 1 then print(draw.window:title(), draw.window:vsync(), draw.headless) end
        if frames == 3 then self.quit() end
      end
      local window = require("corsac.window").new()
      print(window.width, window.height)
      window:release()
      require("lupa").run(app, { frames = 1, width = 64, height = 64 })
      print(frames)]],
  })
  local result = command.run({ folder .. "/Fox Run" })
  local size = system.windows and "632\t379" or "640\t384"
  test.equal(result.stdout, size .. "\nFox Run\ttrue\tfalse\n3\n", result.stderr)
end)

test.it("--screenshot, --size and --frames work in a window", function()
  local folder = command.folder({
    ["main.lua"] = [[require("corsac").run({ draw = function(_, draw) draw:setClearColor(1, 0.2, 0) end })]],
  })
  local path = folder .. "/a.png"
  local result = command.run({ folder, "--size", "48x32", "--frames", "3", "--validate", "--screenshot", path })
  test.equal(result.status, 0, result.stderr)
  local width, height, pixels = corsac.png.decode(command.read(path))
  test.deepEqual({ width, height, ffi.string(pixels, 4) }, { 48, 32, "\255\51\0\255" })
end)

test.it("bad arguments and a released window are errors", function()
  test.includes(select(2, pcall(Window.new, { width = 0 })), "the size is 0x720")
  test.includes(select(2, pcall(Window.new, { tilte = "" })), 'no option "tilte"')
  local window = Window.new({ width = 40, height = 40 })
  test.includes(select(2, pcall(window.setSize, window, 10, 1e6)), "from 1 to 16384")
  test.includes(select(2, pcall(window.setTitle, "no colon")), "colon")
  test.includes(select(2, pcall(window.setFullscreen, window, 1)), "true or false")
  window:release()
  window:release()
  test.includes(select(2, pcall(window.setTitle, window, "late")), "was released")
  test.deepEqual({ window:pixelSize() }, { 0, 0 })
end)

system.onLinux("signals")("a signal asks a loop of the game's own to close, and closes the error screen", function()
  local start = [[
    local corsac, ffi = require("corsac"), require("ffi")
    ffi.cdef("int raise(int);")
  ]]
  local folder = command.folder({
    ["own.lua"] = start .. [[
      local window = corsac.window.new({ width = 40, height = 40 })
      local input = corsac.input.new(window)
      while not window:closeRequested() do
        input:poll()
        ffi.C.raise(15)
      end
      print("saved")
    ]],
    ["failing.lua"] = start .. [[
      corsac.run({ update = function() ffi.C.raise(15) error("ouch") end }, { width = 40, height = 40 })
    ]],
  })
  test.match(command.run({ folder .. "/own.lua" }), { status = 0, stdout = "saved\n" })
  test.equal(command.run({ folder .. "/failing.lua" }).status, 1)
end)

system.onLinux("a desktop that it can kill")("a game whose display goes away ends its run, and saves", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local moment, frames = ..., 0
      local function tick(name)
        frames = frames + (name == moment and 1 or 0)
        if name == moment and frames == 3 then
          os.execute("kill $SERVER; while kill -0 $SERVER 2>/dev/null; do sleep 0.05; done")
        end
      end
      require("corsac").run({
        start = function(_, _, input) input:setCursorGrab("locked") end,
        update = function(self) tick("update") if moment == "last" and frames == 2 then self:quit() end end,
        draw = function() tick("last") end,
      }, { width = 40, height = 40 })
      print("saved")
    ]],
  })
  local script = [[
    rm -f display; mkfifo display
    Xvfb -displayfd 3 -screen 0 64x64x24 -nolisten tcp -noreset 3>display >/dev/null 2>&1 &
    export SERVER=$!
    read -r number <display
    DISPLAY=:$number timeout -s KILL 60 "$0" . -- "$1"
  ]]
  for _, moment in ipairs({ "update", "last" }) do
    local result = command.run({ "-c", script, command.program, moment }, { program = "sh", folder = folder })
    test.match(result, { status = 0, stdout = "saved\n" }, result.stderr)
  end
end)
