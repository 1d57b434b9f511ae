-- What a player sees who starts a game from a desktop or from Steam.

local command = require("tests.support.command")
local desktop = require("tests.support.desktop")
local system = require("tests.support.system")
local test = require("corsac.test")

local it = system.onLinux("Linux's desktop")

local waitUntil = desktop.waitUntil

local function readIfAny(path)
  local found, bytes = pcall(command.read, path)
  return found and bytes or nil
end

local function newGame()
  return command.folder({ ["Fox/main.lua"] = 'require("corsac").run({}, { width = 40, height = 40 })' })
end

-- Runs a shell command as a player would, on a machine with no Vulkan driver, and gives its status and the game's log.
-- `meanwhile` is another command.
local function start(folder, line, meanwhile)
  local script = ("timeout -s KILL 60 %s & %s wait $!"):format(line, meanwhile and meanwhile .. ";" or "")
  local env = { CORSAC_NO_DIALOGS = "", XDG_DATA_HOME = folder, VK_ICD_FILENAMES = "none", VK_DRIVER_FILES = "none" }
  local result = command.run({ "-c", script, command.program }, { program = "sh", folder = folder, env = env })
  return result.status, readIfAny(folder .. "/corsac/Fox.log")
end

-- Exits with 9 if the game ends without having shown a box.
local dismissBox = [[
  until xwininfo -root -tree 2>/dev/null | grep -q '"Fox"'; do kill -0 $! || exit 9; sleep 0.05; done
  while kill -0 $! 2>/dev/null; do xdotool key Return; sleep 0.1; done]]

it("a game that cannot start shows a message box, and writes a log beside the saves", function()
  local status, log = start(newGame(), '"$0" Fox', dismissBox)
  test.equal(status, 1)
  test.match(log, "^Fox, on Corsac .*Vulkan")
end)

it("so does a packed game that has lost its archive", function()
  local folder = newGame()
  test.equal(command.run({ "pack", "Fox", "-o", "out" }, { folder = folder }).status, 0)
  desktop.shell("rm %s/out/*.corsac", command.quote(folder))
  local status, log = start(folder, "out/Fox", dismissBox)
  test.equal(status, 1)
  test.includes(log, "is missing")
  test.equal(start(folder, "out/Fox --headless"), 1)
end)

it("nothing waits for an answer in a terminal, a headless run, or one of a set length", function()
  test.deepEqual({ start(newGame(), [[script -qec "'$0' Fox" /dev/null]]) }, { 1 })
  test.deepEqual({ start(newGame(), '"$0" Fox --headless') }, { 1 })
  test.deepEqual({ start(newGame(), 'env CORSAC_NO_DIALOGS=1 "$0" Fox') }, { 1 })
  local status, log = start(newGame(), '"$0" Fox --frames 2')
  test.equal(status, 1)
  test.includes(log, "Vulkan")
end)

it("on a Steam Deck keys make text at once, and Steam's keyboard shows only if the game asks for text", function()
  local folder = command.folder({ ["xdg-open"] = '#!/bin/sh\necho "$1" >>"${0%/*}/opened"\n', opened = "" })
  desktop.shell("chmod +x %s/xdg-open", command.quote(folder))
  command.write(folder .. "/main.lua", [[
    local asks = ...
    require("corsac").run({
      update = function(self, _, input)
        if input.window:focused() and not self.typed then self.typed = os.execute("xdotool key x") end
        if input:text() == "x" then
          if asks then input.window:setTextInput(true) end
          self:quit()
        end
      end,
    }, { width = 40, height = 40 })
  ]])
  local env = { SteamDeck = "1", PATH = folder .. ":" .. os.getenv("PATH") }
  for _, arguments in ipairs({ {}, { "--", "asks" } }) do
    local result = command.run({ "60", command.program, folder, unpack(arguments) }, { program = "timeout", env = env })
    test.equal(result.status, 0, result.stderr)
  end
  local opened = waitUntil("Steam is told to open and close its keyboard", function()
    local lines = command.read(folder .. "/opened")
    return lines:find("steam://open") and lines:find("steam://close") and lines
  end)
  test.equal(select(2, opened:gsub("\n", "")), 2)
end)

test.it("--stats gives a window's latency", function()
  local folder = newGame()
  test.equal(command.run({ "Fox", "--frames", "3", "--stats", "stats.json" }, { folder = folder }).status, 0)
  test.greater(tonumber(command.read(folder .. "/stats.json"):match('"latency_ms": {%s*"median": ([%d.]+)')), 0)
end)

it("with no XDG_RUNTIME_DIR, a game does not complain of it, headless or not", function()
  for _, option in ipairs({ "--headless", "--validate" }) do
    local words = { "-u", "XDG_RUNTIME_DIR", "-u", "SDL_VIDEO_DRIVER", command.program, "Fox", "--frames", "1", option }
    test.falsy(command.run(words, { program = "env", folder = newGame() }).stderr:find("XDG"))
  end
end)
