-- Plays a game that was written for LÖVE: gives it the global `love` and the default callbacks, and calls love.run.

local screen = require("love.internal.screen")
screen.isBooted = true

local failure = require("love.internal.host.failure")
local frames = require("love.internal.host.frames")
local kept = require("love.internal.host.kept")
local love = require("love")
local recovery = require("corsac.internal.recovery")
local setup = require("love.internal.host.setup")
local watching = require("corsac.internal.watching")

local boot = {}

-- Headless, nobody would ever close the error screen of a game's own.
local maxUnattendedErrorFrames = 600

---@return boolean|integer|string|nil status if the game has quit
local function handleEvents()
  love.event.pump()
  for name, a, b, c, d, e, f in love.event.poll() do
    if name == "quit" and not (love.quit and love.quit()) then
      return a or 0
    end
    love.handlers[name](a, b, c, d, e, f)
  end
end

---Games replace what is in `love` as they run, so each call is looked up when it is made.
local function playFrame()
  local status = love.event and handleEvents()
  if status then
    return status
  end
  local dt = love.timer and love.timer.step() or 0
  if love.update then
    love.update(dt)
  end
  local graphics = love.graphics
  if graphics and graphics.isActive() then
    frames.endUpdate()
    graphics.origin()
    graphics.clear(graphics.getBackgroundColor())
    if love.draw then
      love.draw()
    end
    love.graphics.present()
  end
  if love.timer then
    love.timer.sleep(0.001)
  end
end

-- Traces then start in the game's own loops, and none spans a frame.
jit.off(playFrame)
jit.off(handleEvents)

---@param game love.internal.Game
local function prepare(game)
  setmetatable(love, nil)
  rawset(_G, "love", love)
  kept.install()
  -- LÖVE's LuaJIT still has these names from Lua 5.0.
  rawset(math, "mod", math.fmod)
  rawset(string, "gfind", string.gmatch)
  -- It lacks these, and games define their own unless they find one. Only the first `require` puts each in `table`.
  for _, name in ipairs({ "clone", "nkeys" }) do
    require("table." .. name)
    rawset(table, name, nil)
  end
  require("love.internal.host.command_line")(love)
  love._exe = true

  function love.boot()
    setup.boot(game)
  end
  function love.init()
    setup.init(game)
  end
  function love.createhandlers()
    require("love.internal.host.handlers")(love)
  end
  function love.run()
    if love.load then
      love.load(love.arg.parseGameArguments(arg), arg)
    end
    if love.timer then
      love.timer.step()
    end
    return playFrame
  end
  function love.threaderror(thread, problem)
    error(("Thread error (%s)\n\n%s"):format(tostring(thread), problem), 0)
  end
  function love.errhand(raised)
    local text = failure.describe(raised)
    return function()
      return failure.show(text, false)
    end
  end
end

---What a test changes about a run.
---@class love.internal.Tester
---@field options fun(own: corsac.RunOptions): corsac.RunOptions
---@field await fun(loop: corsac.internal.Frames): boolean
---@field leave fun() never returns, unless it cannot yield

---@param game love.internal.Game
---@param tester? love.internal.Tester its errors are then for the test
---@return integer|"restart" status
function boot.play(game, tester)
  local exit, isRunning, hasQuit = os.exit, false, false
  ---The report of the error that a handler is dealing with.
  ---@type string?
  local failed
  local failedAt = 0

  ---Ends the game from anywhere, since its own loop may never return.
  ---@param status any as for os.exit
  local function leave(status)
    if tester then
      return tester.leave()
    end
    local isStopped, problem = pcall(frames.stop, not failed)
    if not isStopped then
      io.stderr:write(tostring(problem), "\n")
    end
    exit(not isStopped and 1 or status)
  end

  local function over()
    if failed then
      recovery.tell(failed, false)
    elseif not hasQuit then
      hasQuit = true
      if love.quit then
        love.quit()
      end
    end
    leave(failed and 1 or 0)
  end

  prepare(game)
  rawset(os, "exit", leave)
  frames.start({
    options = tester and tester.options or function(own)
      return own
    end,
    await = tester and tester.await or function(loop)
      local files = isRunning and not failed and recovery.reloadSaved(love)
      if files and love.reloaded then
        love.reloaded(files)
      end
      if failed and not screen.window and frames.count > failedAt + maxUnattendedErrorFrames then
        loop:quit()
      end
      return true
    end,
    over = over,
  })

  ---@type function?, function?
  local step, lastGood
  local function start()
    love.boot()
    love.init()
    isRunning = true
    lastGood = love.run()
    step = lastGood
  end

  local function onError(raised)
    local isFirst, text = not failed, failure.describe(raised)
    failed, failedAt, step = text, frames.count, nil
    local handler = love.errorhandler or love.errhand
    -- Only Corsac's screen can go on after a fix.
    if watching.isOn() and isFirst or not love.filesystem or not handler then
      step = function()
        local outcome = failure.show(text, lastGood ~= nil)
        if not outcome then
          step, failed = lastGood, nil
        end
        return outcome
      end
    elseif isFirst then
      local isHandled, result = xpcall(handler, failure.describe, raised)
      if not isHandled then
        recovery.tell(("%s\nand then the error handler failed: %s"):format(text, tostring(result)), false)
      end
      step = isHandled and result or nil
    else
      recovery.tell(text, false)
    end
  end

  step = start
  local status
  while step and not status do
    local current, count = step, frames.count
    if current == start then
      step = nil
    end
    if tester then
      status = current()
    else
      local isWell, result = xpcall(current, onError)
      status = isWell and result or nil
    end
    if not status and current ~= start and frames.count == count then
      frames.pass()
    end
  end
  frames.stop(not failed)
  return status == "restart" and status or not status and 1 or math.floor(tonumber(status) or 0)
end

jit.off(boot.play)

return boot
