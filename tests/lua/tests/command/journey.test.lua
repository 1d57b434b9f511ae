-- From an empty folder to a shipped game: new, run, edit while it runs, record, replay, pack, and play elsewhere.

local command = require("tests.support.command")
local corsac = require("corsac")
local desktop = require("tests.support.desktop")
local ffi = require("ffi")
local system = require("tests.support.system")
local test = require("corsac.test")

local home = command.folder()
local small = "--size 160x90"

local function shell(line, ...)
  return desktop.shell("cd %s && %s", command.quote(home), line:format(...))
end

local function run(line, ...)
  return shell("%s %s", command.quote(command.program), line:format(...))
end

-- Saves by a rename, as editors do.
local function edit(old, new)
  local text = command.read(home .. "/fox/game.lua")
  local from, to = text:find(old, 1, true)
  command.write(home .. "/draft", text:sub(1, assert(from, old) - 1), new, text:sub(to + 1))
  assert(os.rename(home .. "/draft", home .. "/fox/game.lua"))
end

-- Runs the game in a window until `play` returns, and then presses Escape. `play` gets a function that waits for the
-- game to print something that matches a pattern.
local function whileRunning(options, play)
  shell(": >log; (timeout 300 %s run fox %s %s; echo status $?) >>log 2>&1 </dev/null &",
    command.quote(command.program), small, options)
  local function prints(pattern)
    return desktop.waitUntil("the game prints " .. pattern, function()
      local log = command.read(home .. "/log")
      return log:match(pattern) or assert(not log:find("status %d"), log) and nil
    end)
  end
  local played, failure = pcall(function()
    prints("focused")
    play(prints)
  end)
  desktop.shell("xdotool key Escape")
  assert(played, failure)
  test.equal(prints("status (%d+)"), "0", command.read(home .. "/log"))
end

local function picture(name)
  local width, height, rgba = corsac.png.decode(command.read(home .. "/" .. name))
  return ffi.string(rgba, width * height * 4)
end

test.it("goes from an empty folder to a game on a player's machine", function()
  run("new fox")
  test.includes(run("test fox"), "1 passed, 0 failed")
  run("fox --headless --frames 2 %s --screenshot new.png", small)

  -- From here on the game tells what it is doing.
  edit("  self:moveFox(dt, input)", [[
    local move = self.fox.x > 520 and "ran" or "waits"
    print("first", move, self.fox.x, input.window:focused() and "focused" or "")
    io.stdout:flush()
    self:moveFox(dt, input)]])
  local function runRight(prints, version)
    desktop.shell("xdotool keydown Right")
    prints(version .. "\tran")
    desktop.shell("xdotool keyup Right")
  end

  whileRunning("--watch", function(prints)
    runRight(prints, "first")
    edit('print("first"', 'print("second"')
    test.equal(prints("second\t(%a+)"), "ran", "the fox stays where it had run to")
  end)

  whileRunning("--record play.run --screenshot played.png", function(prints)
    runRight(prints, "second")
  end)
  local played = picture("played.png")
  test.truthy(played ~= picture("new.png"))
  local story = command.read(home .. "/log"):match("second.*second[^\n]*\n")
  test.includes(run("fox --replay play.run --headless --screenshot replayed.png"), story)
  test.truthy(picture("replayed.png") == played, "the replay ends on the recording's picture")

  run("pack fox -o fox.zip")
  shell("rm -r fox && mkdir -p 'a player/desk' && unzip -q fox.zip -d 'a player/games'")
  local program = system.windows and '"$CORSAC_WINE_RUN" ../games/fox.exe' or "../games/fox"
  local options = "--replay ../../play.run --headless --screenshot ../../shipped.png"
  test.includes(shell("cd 'a player/desk' && %s %s", program, options), story)
  test.truthy(picture("shipped.png") == played, "and so does the packed game's")
  test.includes(shell("cd 'a player/desk' && %s --frames 2 %s", program, small), "second\twaits\t480")
end)
