-- Recording in a window, and replaying with and without one.

local command = require("tests.support.command")
local desktop = require("tests.support.desktop")
local recording = require("tests.support.recording")
local test = require("corsac.test")

local cleanly = recording.cleanly
-- Wine has no Vulkan without a display.
local noDesktop = { DISPLAY = not command.windows and "" or nil, CORSAC_SCALE = "" }

local folder = command.folder({
  ["hands.lua"] = recording.hands,
  ["main.lua"] = [[
    local corsac = require("corsac")
    local app, steps, voice = {}, 0, nil
    local play = require("hands")(function(send, wait, input)
      local window = input.window
      send("type hi", "key-released")
      send("mousemove --window $(xdotool getactivewindow) 30 21 click 1 click 4", "mouse-scroll")
      window:setSize(90, 50)
      wait(function() return window.width == 90 end)
      send("keydown a", "key-pressed")
      send("getactivewindow windowminimize", "focus-lost")
      wait(function() return window:minimized() end)
      send("keyup a search --name '^probe$' windowactivate", "focus-gained")
      wait(function() return not window:minimized() and not voice:isPlaying() end)
      wait(3)
      send("key ctrl+alt+q")
      wait(math.huge)
    end)
    function app:start()
      voice = corsac.audio.Sound.new(require("ffi").new("float[9600]")):play()
    end
    function app:fixedUpdate()
      steps = steps + 1
    end
    function app:update(dt, input)
      local window = input.window
      print(dt, steps, voice:time(), corsac.audio.voiceCount(), corsac.audio.isHeadless(), input:rumble(1, 1, 1))
      print(window:scale(), window:focused(), window:minimized(), window:title(), window:pixelSize())
      for _, event in ipairs(input:events()) do
        print(event.type, event.name, event.physical, event.x, event.y)
      end
      self.x, self.y = input:mousePosition()
      play(input)
    end
    function app:draw(draw)
      assert(not draw.headless and not draw:capturePixels())
      draw:setClearColor(0.2, 0.4, 0.6, 0.5)
      draw:circle(self.x, self.y, 6 + app.interpolation())
      draw:text(tostring(steps), 40, 10)
    end
    corsac.run(app, { title = "probe", width = 64, height = 48, msaa = 4 })
  ]],
})

local recorded

test.it("a windowed run replays headless: its input, its time, its window and its voices", function()
  recorded = cleanly(folder, { ".", "--record", "run", "--screenshot", "a.png" }, {
    CORSAC_SCALE = "1.5", SDL_AUDIO_DRIVER = "dummy",
  })
  for _, part in ipairs({ "text\ti", "mouse-move\t\t\t20\t14", "key-released\ta" }) do
    test.includes(recorded, part)
  end
  test.match(recorded, "true\tprobe\t0\t0\n.*\t135\t75\n")
  local replay = { ".", "--replay", "run", "--headless", "--screenshot", "b.png", "--validate" }
  test.equal(cleanly(folder, replay, noDesktop), recorded)
  recording.samePicture(folder, "a.png", "b.png")
end)

test.it("and in a window, on a desktop of another scale", function()
  local replay = { ".", "--replay", "run", "--screenshot", "c.png", "--validate" }
  test.equal(cleanly(folder, replay, { SDL_AUDIO_DRIVER = "dummy" }), recorded)
  recording.samePicture(folder, "a.png", "c.png")
end)

test.it("a headless run is shown when it is replayed, hears no real key, and ends when its window is closed", function()
  local game = command.folder({
    ["main.lua"] = [[
      require("corsac").run({
        update = function(_, _, input) assert(not input.window and #input:events() == 0) end,
        draw = function(_, draw)
          draw:setClearColor(0, 0, 1)
          draw:setColor(1, 0, 0)
          draw:rect(0, 0, 1, 1)
        end,
      }, { width = 32, height = 16 })
    ]],
    log = "",
  })
  -- A minute long, from the first of its frames and the second repeated.
  cleanly(game, { ".", "--headless", "--frames", "3", "--record", "run" })
  local bytes = command.read(game .. "/run")
  local frame = bytes:sub(-40, -27)
  test.equal(bytes:sub(-54, -41), frame)
  command.write(game .. "/run", bytes:sub(1, -27), frame:rep(3600 * 5))

  local line = "cd %s; (%s . --replay run; echo status $?) >log 2>&1 </dev/null &"
  desktop.shell(line, command.quote(game), command.quote(command.program))
  local id = desktop.shell("timeout 60 xdotool search --sync --onlyvisible --name 'replay'"):match("%d+")
  desktop.waitUntil("the picture shows", function()
    local info, colorAt = desktop.shell("xwininfo -id %s", id), desktop.screen()
    local x, y = info:match("Absolute upper%-left X:%s*(%d+).-Y:%s*(%d+)")
    return colorAt(x, y + 15) == 0xff0000 and colorAt(x + 1, y + 15) == 0x0000ff and colorAt(x + 31, y) == 0x0000ff
  end)
  desktop.shell("xdotool windowactivate --sync %s key a key ctrl+alt+q", id)
  test.equal(desktop.waitUntil("the replay ends", function()
    desktop.frames(10)
    return command.read(game .. "/log"):match("status (%d+)")
  end), "0", command.read(game .. "/log"))
end)

test.it("a game with a loop of its own replays, and ends where its recording does", function()
  local game = command.folder({
    ["main.lua"] = [[
      local corsac = require("corsac")
      local window = corsac.window.new({ width = 32, height = 32 })
      local input, draw, sent = corsac.input.new(window), corsac.draw.new(window), false
      while not window:closeRequested() do
        input:poll()
        if window:focused() and not sent and corsac.replay.isRecording() then
          sent = os.execute("xdotool key x")
        elseif input:wasReleased("x") then
          print("x", corsac.now())
          if corsac.replay.isRecording() then
            break
          end
        end
        input:clearFrame()
        draw:beginFrame()
        draw:endFrame()
      end
    ]],
  })
  local printed = cleanly(game, { ".", "--record", "run" })
  test.match(printed, "^x\t")
  test.equal(cleanly(game, { ".", "--replay", "run", "--headless" }, noDesktop), printed)
end)
