-- Records a game and replays it, each with the command.

local command = require("tests.support.command")
local test = require("corsac.test")

local recording = {}

-- Runs the game in `folder`, whose saves are under `folder`/data unless `env` says otherwise.
function recording.run(folder, arguments, env)
  env = env or {}
  env.XDG_DATA_HOME = env.XDG_DATA_HOME or folder .. "/data"
  return command.run(arguments, { folder = folder, env = env })
end

-- The same for a run that must succeed and have nothing to complain of. Gives what it printed.
function recording.cleanly(folder, arguments, env)
  local result = recording.run(folder, arguments, env)
  test.equal(result.status, 0, result.stderr)
  test.falsy(result.stderr:find("corsac: %-%-"), result.stderr)
  return result.stdout
end

function recording.samePicture(folder, first, second)
  test.truthy(command.read(folder .. "/" .. first) == command.read(folder .. "/" .. second), first .. " is " .. second)
end

-- The source of a module for a game in a window. `play(script)` gives a function to call in each update, which runs
-- `script(send, wait)` and is true once that is done. `send` works the real keyboard and mouse, except in a replay.
recording.hands = [[
  local corsac = require("corsac")
  return function(script)
    local input
    local function wait(frames)
      for _ = 1, type(frames) == "number" and frames or 3000 do
        if type(frames) == "function" and frames() then
          return
        end
        coroutine.yield()
      end
      assert(type(frames) == "number", "it never happened")
    end
    local function send(line, kind)
      if corsac.replay.isRecording() then
        assert(os.execute("xdotool " .. line) == 0)
      end
      coroutine.yield()
      wait(function()
        for _, event in ipairs(input:events()) do
          kind = event.type ~= kind and kind or nil
        end
        return not kind
      end)
    end
    local resume = coroutine.wrap(function()
      wait(function() return input.window:focused() end)
      script(send, wait, input)
      while true do
        coroutine.yield(true)
      end
    end)
    return function(given)
      input = given
      return resume()
    end
  end
]]

return recording
