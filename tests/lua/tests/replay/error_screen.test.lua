-- A recording of an error, replayed with and without a window.

local command = require("tests.support.command")
local desktop = require("tests.support.desktop")
local recording = require("tests.support.recording")
local system = require("tests.support.system")
local test = require("corsac.test")

local night = 0x161821

local folder = command.folder({
  ["main.lua"] = [[
    local corsac = require("corsac")
    corsac.run({ update = function() error("at " .. corsac.now()) end }, { width = 640, height = 480 })
  ]],
})

-- Waits for the error screen and closes it. Gives the error.
local function escaped(option)
  local log = command.folder({ log = "" }) .. "/log"
  local line = "cd %s; (timeout 200 %s . %s run; echo status $?) >%s 2>&1 </dev/null &"
  desktop.shell(line, command.quote(folder), command.quote(command.program), option, command.quote(log))
  desktop.waitUntil("the error shows", function()
    test.falsy(command.read(log):find("status %d"), command.read(log))
    desktop.frames(20)
    return desktop.screen()(desktop.margin, 240) == night
  end)
  test.equal(desktop.waitUntil("the game ends", function()
    desktop.shell("xdotool key Escape")
    desktop.frames(40)
    return command.read(log):match("status (%d+)")
  end), "1")
  return (assert(command.read(log):match("main.lua:2: at [^\n]+")))
end

test.it("a replay shows the recorded error until Escape, and headless ends with it at once", function()
  local recorded = escaped("--record")
  test.equal(escaped("--replay"), recorded)
  local result = recording.run(folder, { ".", "--replay", "run", "--headless" })
  test.equal(result.status, 1)
  test.includes(result.stderr, recorded)
end)

system.onLinux("Vulkan without a display")("a replay with no display says so once", function()
  local game = command.folder({ ["main.lua"] = 'require("corsac").run({}, { width = 32, height = 32 })' })
  recording.cleanly(game, { ".", "--record", "run", "--frames", "2" })
  local result = recording.run(game, { ".", "--replay", "run" }, { DISPLAY = "" })
  test.equal(result.status, 1)
  test.equal(select(2, result.stderr:gsub("there is no display", "")), 1, result.stderr)
end)
