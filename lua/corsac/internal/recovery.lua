-- What becomes of a game that the command runs when its files are saved, or it raises an error.

local modules = require("corsac.internal.modules")
local native = require("corsac.internal.native")
local report = require("corsac.internal.report")

local C = native.declare("reload")

local recovery = {}

---@class corsac.internal.Run
---@field app corsac.App
---@field assets corsac.Assets
---@field input corsac.Input
---@field loop ffi.cdata*

local reload = C.corsac_watching() and require("corsac.internal.reload") or nil

---Runs the game's entry file.
---@param host corsac.internal.Launch
---@return boolean succeeded
function recovery.launch(host)
  if reload then
    reload.install(host)
  end
  local ok, failure = report.try(function()
    modules.load(host, host.file)(unpack(host.arguments))
  end)
  if not ok then
    io.stdout:flush()
    io.stderr:write(failure, "\n")
  end
  return ok
end

---Call it first in `run`. It does not return to a file that is being reloaded.
---@param app corsac.App
function recovery.enterRun(app)
  if reload then
    reload.enterRun(app)
  end
end

---Call it before each frame.
---@param run corsac.internal.Run
function recovery.betweenFrames(run)
  local files = reload and reload.poll(run.app)
  if files and #files > 0 and type(run.app.reloaded) == "function" then
    run.app:reloaded(run.assets, run.input, files)
  end
end

---Calls `start`, and then `frames`, which plays until the run is over.
---@param run corsac.internal.Run
---@param start function
---@param frames function
function recovery.play(run, start, frames)
  start()
  frames()
  if reload then
    reload.leaveRun()
  end
end

return recovery
