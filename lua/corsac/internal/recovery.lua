-- What becomes of a game that the command runs when its files are saved, or it raises an error.

local errors = require("corsac.internal.errors")
local modules = require("corsac.internal.modules")
local report = require("corsac.internal.report")
local watching = require("corsac.internal.watching")
local objects = require("corsac.internal.wire.objects")

local recovery = {}

---@class corsac.internal.Run
---@field app corsac.App
---@field assets corsac.Assets
---@field input corsac.Input
---@field loop corsac.internal.Frames
---@field frames? integer the limit
---@field errorScreen boolean the game's option
---@field saved? string[] files that were reloaded while the error screen showed

local reload = watching.isOn() and require("corsac.internal.reload") or nil

-- A test is not launched, and its errors are for the test.
local isLaunched, hasRun = false, false
-- A game may catch the error of its run only to save, and raise it again.
local isScreenOwed = false
---The error that the screen showed last.
---@type { value: any }?
local shown

---@class corsac.internal.ErrorScreen
---@cpp class errors::Screen <app/errors/screen.hpp>
local Screen = {}
Screen.__index = Screen

---Whether an error in a window is to be shown there.
---@param frames? integer the run's limit
---@return boolean
---@cpp = errors::isAttended(frames ? frames : settings().frames)
---@cpp include <base/settings.hpp>
function Screen.isWanted(frames) end

---@param draw corsac.Draw
---@param input corsac.Input
---@param failure string
---@param frames? integer
---@return corsac.internal.ErrorScreen
---@cpp = errors::Screen(draw, input, failure, {frames ? frames : settings().frames, settings().watch})
---@cpp binary failure
function Screen.new(draw, input, failure, frames) end

---@return "open"|"closed"|"restart"
function Screen:showFrame() end

---@param failure string
---@cpp calls errors::tellPlayer
---@cpp include <app/errors/notice.hpp>
---@cpp binary failure
local function tellPlayer(failure) end

---Shows the error screen until it is closed, or `isFixed` gives something.
---@param draw corsac.Draw
---@param input corsac.Input
---@param failure string
---@param frames? integer
---@param isFixed fun(): any
---@return any fix, boolean restarts
local function show(draw, input, failure, frames, isFixed)
  local screen, outcome, fix = Screen.new(draw, input, failure, frames), nil, nil
  objects.borrow(screen)
  report.finally(function()
    repeat
      outcome = screen:showFrame()
      fix = outcome == "open" and isFixed()
    until fix or outcome ~= "open"
  end, function()
    objects.free(screen)
  end)
  if outcome == "restart" then
    watching.requestRestart()
  end
  return fix, outcome == "restart" or fix == true
end

---A game that failed to start has no state worth keeping, and may have done half of anything.
---@return boolean
local function restartIfSaved()
  if watching.poll()[1] then
    watching.requestRestart()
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
---@return nil fix, boolean restarts
local function showAlone(failure)
  local window = require("corsac.window").new({ width = 960, height = 640 })
  local draw = require("corsac.draw").new(window)
  local _, restarts = show(draw, require("corsac.input").new(window), failure, nil, restartIfSaved)
  draw:release()
  window:release()
  return nil, restarts
end

---Tells of an error: on the error screen if that may be used and somebody is playing, and else in the terminal.
---@param failure string
---@param mayShow boolean?
---@param draw? corsac.Draw without one, the screen gets a window of its own
---@param input? corsac.Input
---@param app? table given if the game can go on after a fix; if not, a save restarts it
---@return string[]? files that were reloaded
---@return boolean? restarts
function recovery.tell(failure, mayShow, draw, input, app)
  if mayShow and Screen.isWanted() then
    local isFixed = app and function()
      return recovery.reloadSaved(app)
    end or restartIfSaved
    -- There may be no display.
    local couldShow, fix, restarts = pcall(function()
      if draw then
        return show(draw, assert(input), failure, nil, isFixed)
      end
      return showAlone(failure)
    end)
    if couldShow then
      return type(fix) == "table" and fix or nil, restarts
    end
  end
  io.stdout:flush()
  io.stderr:write(failure, "\n")
  tellPlayer(failure)
end

---@param text string
---@cpp calls platform::showWarning <desktop/dialog.hpp>
local function showWarning(text) end

---Prints a warning, which a player with no terminal sees in a box.
---@param text string
function recovery.warn(text)
  io.stderr:write("corsac: ", text, "\n")
  showWarning((text:gsub("%z", "")))
end

---Under --watch, reloads the files that were saved, and gives them.
---@param app table
---@return string[]?
function recovery.reloadSaved(app)
  return reload and reload.poll(app)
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
    local main = host.module and require(host.module) or modules.load(host, host.file)
    main(unpack(host.arguments))
  end)
  if ok or shown and rawequal(shown.value, value) then
    return ok
  end
  local isGame = reload or opensWindow(host.read(host.file) or "")
  recovery.tell(failure, isScreenOwed or isGame and not hasRun)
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
  local files = run.saved or recovery.reloadSaved(run.app)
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
  local hasScreen = isLaunched and run.errorScreen and draw.window and Screen.isWanted(run.frames)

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
      return recovery.reloadSaved(run.app)
    end)
  end, reload and reload.leaveRun or function() end)
end

return recovery
