local command = require("tests.support.command")
local desktop = require("tests.support.desktop")
local test = require("corsac.test")

test.it("real key presses go from Halfpipe's title into a race, and drive it", function()
  local folder = command.folder({ state = "", log = "" })
  desktop.shell("cp -r ../../examples/halfpipe %s/game", command.quote(folder))
  command.write(folder .. "/game/watch.lua", command.read("tests/window/halfpipe_watcher.lua"))
  desktop.setenv("XDG_DATA_HOME", folder)
  local line = "(%s run %s/game/watch.lua --size 128x128 -- %s/state; echo status $?) >%s/log 2>&1 </dev/null &"
  local quoted = command.quote(folder)
  desktop.shell(line, command.quote(command.program), quoted, quoted, quoted)

  local function reach(state, keys)
    if keys then
      desktop.shell("xdotool %s", keys)
    end
    desktop.waitUntil("the game is " .. state, function()
      desktop.frames(10)
      local log = command.read(folder .. "/log")
      assert(not log:find("status"), log)
      -- Windows does not open a file that is being replaced.
      return select(2, pcall(command.read, folder .. "/state")) == state
    end)
  end
  reach("title")
  reach("garage", "key Return")
  reach("courses", "key Right Return")
  reach("on the grid", "key Return")
  reach("racing Wasp", "keydown Up keydown Right keydown space")
  reach("paused", "keyup Up keyup Right keyup space key Escape")
  desktop.shell("xdotool key ctrl+alt+q")
  test.equal(desktop.waitUntil("the game ends", function()
    desktop.frames(10)
    return command.read(folder .. "/log"):match("status (%d+)")
  end), "0")
end)
