-- What becomes of a game that the command runs when its files are saved, or it raises an error.

local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local modules = require("corsac.internal.modules")
local native = require("corsac.internal.native")
local report = require("corsac.internal.report")

local C = native.declare("reload", "error_screen")

local recovery = {}

---@class corsac.internal.Run
---@field app corsac.App
---@field assets corsac.Assets
---@field input corsac.Input
---@field loop ffi.cdata*
---@field frames integer the limit, or -1
---@field errorScreen boolean the game's option
---@field saved? string[] files that were reloaded while the error screen showed

local reload = C.corsac_watching() and require("corsac.internal.reload") or nil

-- A test is not launched, and its errors are for the test.
local isLaunched, hasRun = false, false
-- A game may catch the error of its run only to save, and raise it again.
local isScreenOwed = false
---The error that the screen showed last.
---@type { value: any }?
local shown

---Shows the error screen until it is closed, or `isFixed` gives something.
---@param draw corsac.Draw
---@param input corsac.Input
---@param failure string
---@param frames integer
---@param isFixed fun(): any
---@return any fix
local function show(draw, input, failure, frames, isFixed)
  local screen = C.corsac_error_screen_new(draw._draw, input._input, failure, #failure, frames)
  if screen == nil then
    native.raise()
  end
  local outcome, fix = ffi.new("int[1]"), nil
  report.finally(function()
    repeat
      native.check(C.corsac_error_screen_show_frame(screen, outcome))
      fix = outcome[0] == 0 and isFixed()
    until fix or outcome[0] ~= 0
  end, function()
    C.corsac_error_screen_free(screen)
  end)
  if outcome[0] == 2 then
    C.corsac_request_restart()
  end
  return fix
end

---A game that failed to start has no state worth keeping, and may have done half of anything.
---@return boolean
local function restartIfSaved()
  native.check(C.corsac_reload_poll())
  if C.corsac_result_size() > 0 then
    C.corsac_request_restart()
    return true
  end
  return false
end

---Whether a script that failed before it called `run` was going to open a window with it.
---@param source string
---@return boolean
local function opensWindow(source)
  for _, pattern in ipairs({ "corsac[\"')]*%.run%s*(%b())", "lupa[\"')]*%.run%s*(%b())", "%(corsac%.run,[^\n]*" }) do
    local arguments = source:match(pattern)
    if arguments and not arguments:find("headless") then
      return true
    end
  end
  return false
end

---Shows an error from outside `run` in a window of its own.
---@param failure string
local function showAlone(failure)
  local window = require("corsac.window").new({ width = 960, height = 640 })
  local draw = require("corsac.draw").new(window)
  show(draw, require("corsac.input").new(window), failure, -1, restartIfSaved)
  draw:release()
  window:release()
end

---Runs the game's entry file.
---@param host corsac.internal.Launch
---@return boolean succeeded
function recovery.launch(host)
  isLaunched = true
  if reload then
    reload.install(host)
  end
  local ok, failure, value = report.try(function()
    modules.load(host, host.file)(unpack(host.arguments))
  end)
  if ok or shown and rawequal(shown.value, value) then
    return ok
  end
  local isGame = reload or opensWindow(host.read(host.file) or "")
  local hasScreen = (isScreenOwed or isGame and not hasRun) and C.corsac_error_screen_wanted(-1)
  -- There may be no display.
  if not (hasScreen and pcall(showAlone, failure)) then
    io.stdout:flush()
    io.stderr:write(failure, "\n")
  end
  return false
end

---Call it first in `run`. It does not return to a file that is being reloaded.
---@param app corsac.App
---@param options corsac.RunOptions
function recovery.enterRun(app, options)
  if reload then
    reload.enterRun(app, options)
  end
  hasRun = true
end

---Call it before each frame.
---@param run corsac.internal.Run
function recovery.betweenFrames(run)
  local files = run.saved or reload and reload.poll(run.app)
  run.saved = nil
  if files and type(run.app.reloaded) == "function" then
    run.app:reloaded(run.assets, run.input, files)
  end
end

---Whether the game is waiting to catch what `run` raises.
---@return boolean
local function isCaught()
  for level = 2, math.huge do
    local frame, caller = debug.getinfo(level, "f"), debug.getinfo(level + 1, "S")
    if not caller then
      break
    elseif (frame.func == pcall or frame.func == xpcall) and not errors.isOwn(caller.source) then
      return true
    end
  end
  return coroutine.running() ~= nil
end

---Calls `start`, and then `frames`, which plays until the run is over and may be called again.
---@param run corsac.internal.Run
---@param start function
---@param frames function
function recovery.play(run, start, frames)
  local draw = run.assets.draw
  local hasScreen = isLaunched and run.errorScreen and draw.window and C.corsac_error_screen_wanted(run.frames)

  ---@return boolean finished false if it failed and was fixed
  local function attempt(body, isFixed)
    if not hasScreen or not reload and isCaught() then
      isScreenOwed = hasScreen
      body()
      isScreenOwed = false
      return true
    end
    local ok, failure, value = report.try(body)
    if not ok then
      local couldShow, fix = pcall(show, draw, run.input, failure, run.frames, isFixed)
      if not couldShow then
        io.stderr:write("corsac: the error screen failed: ", tostring(fix), "\n")
      end
      if not couldShow or type(fix) ~= "table" then
        shown = { value = value }
        error(value, 0)
      end
      run.saved = fix
    end
    return ok
  end

  report.finally(function()
    attempt(start, restartIfSaved)
    repeat
    until attempt(frames, function()
      return reload and reload.poll(run.app)
    end)
  end, reload and reload.leaveRun or function() end)
end

return recovery
