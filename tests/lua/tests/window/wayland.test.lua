-- Games on Weston's headless back end, which has no input devices.

local command = require("tests.support.command")
local corsac = require("corsac")
local ffi = require("ffi")
local system = require("tests.support.system")
local test = require("corsac.test")

local it = system.onLinux("Weston")

-- Runs `source` as a game on a compositor of its own, whose process is $COMPOSITOR.
local function play(source, compositorOptions, gameOptions)
  local folder = command.folder({ ["main.lua"] = source })
  local script = ([[
    export XDG_RUNTIME_DIR="$PWD" DBUS_SESSION_BUS_ADDRESS=disabled: CORSAC_SCALE=
    unset DISPLAY SDL_VIDEO_DRIVER SDL_VIDEODRIVER
    weston --backend=headless-backend.so --use-pixman --no-config --socket=wayland --width=320 --height=240 %s \
      >weston.log 2>&1 &
    export COMPOSITOR=$!
    while [ ! -S wayland ]; do kill -0 $COMPOSITOR || { cat weston.log >&2; exit 9; }; sleep 0.05; done
    WAYLAND_DISPLAY=wayland timeout -s KILL 60 "$0" . --validate %s
    status=$?
    kill $COMPOSITOR 2>/dev/null
    exit $status
  ]]):format(compositorOptions or "", gameOptions or "")
  local result = command.run({ "-c", script, command.program }, { program = "sh", folder = folder })
  test.equal(result.status, 0, result.stderr)
  return result.stdout, folder
end

for _, scale in ipairs({ 1, 2 }) do
  it(("a game draws at the compositor's scale of %d"):format(scale), function()
    local printed, folder = play(([[
      require("corsac").run({
        draw = function(self, draw)
          draw:setClearColor(1, 0.2, 0)
          if draw.window:scale() == %d then
            print(draw.window:size())
            self:quit()
          end
        end,
      }, { width = 60, height = 40 })
    ]]):format(scale), "--scale=" .. scale, "--screenshot shot.png")
    test.equal(printed, "60\t40\n")
    local width, height, pixels = corsac.png.decode(command.read(folder .. "/shot.png"))
    test.deepEqual({ width, height, ffi.string(pixels, 4) }, { 60 * scale, 40 * scale, "\255\51\0\255" })
  end)
end

it("the window fits the screen, changes its size, and goes fullscreen and back", function()
  test.equal(play([[
    local script = coroutine.wrap(function(game, window)
      local function reach(width)
        repeat coroutine.yield() until window.width == width
        print(window:size())
      end
      print(window.width <= 320, window.height <= 240)
      window:setSize(100, 50)
      reach(100)
      window:setFullscreen(true)
      reach(320)
      window:setFullscreen(false)
      reach(100)
      game:quit()
    end)
    require("corsac").run({ update = function(self, _, input) script(self, input.window) end })
  ]]), "true\ttrue\n100\t50\n320\t240\n100\t50\n")
end)

it("vsync keeps a game to the compositor's 60 frames a second", function()
  local seconds = play([[
    local corsac = require("corsac")
    local start = corsac.now()
    corsac.run({}, { width = 40, height = 40, frames = 40 })
    print(corsac.now() - start)
  ]])
  test.greater(tonumber(seconds), 35 / 60)
end)

-- An idle Weston turns its screen off, and then asks no window for frames.
it("a game goes on while its window is hidden", function()
  local printed = play([[
    local corsac = require("corsac")
    local start, slowFrames = corsac.now(), 0
    corsac.run({
      update = function(self, dt)
        slowFrames = dt > 0.045 and slowFrames + 1 or 0
        if slowFrames >= 20 and corsac.now() > start + 3 then self:quit() end
      end,
    }, { width = 40, height = 40 })
    print("ended")
  ]], "--idle-time=1")
  test.equal(printed, "ended\n")
end)

it("a game whose compositor goes away ends its run, and saves", function()
  local printed = play([[
    local frames = 0
    require("corsac").run({
      update = function()
        frames = frames + 1
        if frames == 3 then os.execute("kill $COMPOSITOR; while [ -S wayland ]; do sleep 0.05; done") end
      end,
    }, { width = 40, height = 40 })
    print("saved")
  ]])
  test.equal(printed, "saved\n")
end)
