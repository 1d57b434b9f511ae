-- A private desktop (Xvfb and openbox) for one file of tests, and games that run on it step by step.

local command = require("tests.support.command")
local corsac = require("corsac")
local ffi = require("ffi")
local system = require("tests.support.system")
local test = require("corsac.test")

ffi.cdef("void* popen(const char* command, const char* mode);")

-- `margin` is an x just inside a window that asks for the whole screen. Windows leaves room for its frame.
local desktop = { width = 640, height = 480, margin = system.windows and 24 or 6 }

-- Only a failing test waits this long.
local patience = 60

local originalEnvironment = {}

-- Sets or unsets a variable until the end of the file.
function desktop.setenv(name, value)
  if originalEnvironment[name] == nil then
    originalEnvironment[name] = os.getenv(name) or false
  end
  system.setVariable(name, value)
end

test.afterAll(function()
  for name, value in pairs(originalEnvironment) do
    system.setVariable(name, value)
  end
end)

-- Runs a shell command, which must succeed, and gives its output.
function desktop.shell(line, ...)
  local pipe = assert(io.popen(("(%s) 2>&1; printf '\\n%%s' $?"):format(line:format(...))))
  local output, status = pipe:read("*a"):match("^(.*)\n(%d+)$")
  pipe:close()
  assert(status == "0", line:format(...) .. " failed: " .. output:sub(1, 200))
  return output
end

-- Lets `count` frames of the game go by, or outside a game a moment.
function desktop.frames(count)
  for _ = 1, count do
    system.sleep(0.002)
    if coroutine.running() then
      coroutine.yield()
    end
  end
end

-- Tries `condition` each frame, from this one, and gives its first true result.
function desktop.waitUntil(what, condition)
  local deadline = corsac.now() + patience
  while true do
    local result = condition()
    if result then
      return result
    elseif corsac.now() > deadline then
      error("gave up waiting until " .. what, 2)
    end
    desktop.frames(1)
  end
end

local function startServer()
  local folder = command.folder({ display = "", log = "" })
  -- The shell ends the server when its input closes, which is when this process ends, in whatever way.
  local script = ([[cd %s; exec >log 2>&1
    Xvfb -displayfd 3 -screen 0 %dx%dx24 -nolisten tcp -noreset 3>display </dev/null &
    read -r _; kill $!]]):format(command.quote(folder), desktop.width, desktop.height)
  assert(ffi.C.popen(script, "we") ~= nil)
  local display = desktop.waitUntil("Xvfb starts", function()
    local log = command.read(folder .. "/log")
    assert(not log:find("not found") and not log:find("Fatal"), log)
    return command.read(folder .. "/display"):match("^(%d+)\n")
  end)
  desktop.setenv("DISPLAY", ":" .. display)
  desktop.setenv("SDL_VIDEO_DRIVER", "x11")
  desktop.setenv("XDG_RUNTIME_DIR", folder)
  desktop.setenv("XMODIFIERS", "@im=none")

  local home = command.folder({ ["rc.xml"] = command.read("tests/support/openbox.xml") })
  desktop.shell(
    "command -v openbox && cd %s && { XDG_CACHE_HOME=\"$PWD\" openbox --sm-disable --config-file \"$PWD/rc.xml\" "
      .. "--startup \"touch '$PWD/ready'\" >log 2>&1 </dev/null & }",
    command.quote(home)
  )
  desktop.waitUntil("openbox starts", function()
    local ready = io.open(home .. "/ready")
    return ready and ready:close()
  end)
end

desktop.setenv("CORSAC_SCALE", nil)
-- Nobody should hear the tests, and the developer's own gamepads and input method stay out of them.
desktop.setenv("ALSOFT_DRIVERS", "null")
desktop.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
desktop.setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x1234/0x1,0x1234/0x2")
-- Under Wine every file shares the desktop that tools/wine starts, and CTest has them take turns.
if not system.windows then
  startServer()
end

-- Gives a function from a pixel of the screen to its colour, as 0xRRGGBB.
function desktop.screen()
  -- xwd fails if a window closes while it lists them.
  local dump = desktop.shell("xwd -root -silent 2>/dev/null || xwd -root -silent 2>/dev/null || xwd -root -silent")
  local function header(index)
    local a, b, c, d = dump:byte(index * 4 + 1, index * 4 + 4)
    return ((a * 256 + b) * 256 + c) * 256 + d
  end
  local first, bytesPerPixel, bytesPerRow = header(0) + header(19) * 12, header(11) / 8, header(12)
  return function(x, y)
    local at = first + y * bytesPerRow + x * bytesPerPixel
    local b, g, r = dump:byte(at + 1, at + 3)
    return (r * 256 + g) * 256 + b
  end
end

local Game = {}
Game.__index = Game

-- Runs xdotool, with WINDOW standing for the game's window.
function Game:xdotool(line, ...)
  return desktop.shell("xdotool %s", (line:format(...):gsub("WINDOW", self.id)))
end

-- The window's place and size on the screen, in pixels, as the X server has it.
function Game:geometry()
  local info = desktop.shell("xwininfo -id %s", self.id)
  local function field(name)
    return tonumber(info:match(name .. ":%s*(%-?%d+)"))
  end
  return field("Absolute upper%-left X"), field("Absolute upper%-left Y"), field("Width"), field("Height")
end

-- Waits until each { x, y, colour } is on the screen. They count in pixels from the window's top left, or if negative
-- from its bottom right.
function Game:waitForPixels(what, pixels)
  desktop.waitUntil(what, function()
    local left, top, width, height = self:geometry()
    local colorAt = desktop.screen()
    for _, pixel in ipairs(pixels) do
      if colorAt(left + pixel[1] % width, top + pixel[2] % height) ~= pixel[3] then
        return false
      end
    end
    return true
  end)
end

-- How many events of a type, and perhaps of a name, the game has had.
function Game:count(kind, name)
  local count = 0
  for _, event in ipairs(self.events) do
    count = count + (event.type == kind and (not name or event.name == name) and 1 or 0)
  end
  return count
end

local runs = 0

-- Runs a game in a window, and `scenario(game, input, window)` inside its updates once the window has the focus. The
-- game draws `game.paint(draw)`, and keeps its `events`, its last `dt` and its number of fixed `steps`.
function desktop.play(options, scenario)
  runs = runs + 1
  local settings = { title = "test " .. runs, width = 160, height = 120 }
  for key, value in pairs(options) do
    settings[key] = value
  end
  local game = setmetatable({ events = {}, steps = 0 }, Game)
  local thread = coroutine.create(function(input)
    desktop.waitUntil("the window has the focus", function()
      return input.window:focused()
    end)
    game.id = desktop.shell("xdotool search --sync --name '^%s$'", settings.title):match("%d+")
    scenario(game, input, input.window)
  end)
  local app = {}
  function app:fixedUpdate()
    game.steps = game.steps + 1
  end
  function app:update(dt, input)
    game.dt = dt
    for _, event in ipairs(input:events()) do
      table.insert(game.events, event)
    end
    local ok, failure = coroutine.resume(thread, input)
    if not ok then
      error(debug.traceback(thread, failure), 0)
    elseif coroutine.status(thread) == "dead" then
      self:quit()
    end
  end
  function app:draw(draw)
    game.draw = draw
    if game.paint then
      game.paint(draw)
    end
  end
  corsac.run(app, settings)
  return coroutine.status(thread) == "dead"
end

return desktop
