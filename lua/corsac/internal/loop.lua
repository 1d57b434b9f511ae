-- Drives the engine's loop and calls the game, for both `corsac.run` and `lupa.run`.

local Frames = require("corsac.internal.frames")
local Input = require("corsac.input")
local Window = require("corsac.window")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local inputCore = require("corsac.internal.input.core")
local overlay = require("corsac.internal.overlay")
local recovery = require("corsac.internal.recovery")
local report = require("corsac.internal.report")
local spelling = require("corsac.internal.spelling")
local stage = require("corsac.internal.stage")
local objects = require("corsac.internal.wire.objects")

local loop = {}

---What `test.game` steers a run with.
---@class corsac.internal.Driver
---@field options fun(own: corsac.RunOptions): corsac.RunOptions
---@field await fun(app: any, input: corsac.Input, draw: corsac.Draw, frames: corsac.internal.Frames): boolean
---whether to render it

---For the runs that start in each coroutine.
---@type table<thread|false, corsac.internal.Driver>
loop.drivers = {}

---A game. Each frame is input, any number of `fixedUpdate`, `update`, and `draw`.
---@class corsac.App
---@field start? fun(self: any, assets: corsac.Assets, input: corsac.Input) once, before the first frame
---@field fixedUpdate? fun(self: any, dt: number, input: corsac.Input) once for each `fixedStep` of game time
---@field update? fun(self: any, dt: number, input: corsac.Input) once a frame; `dt` is at most 0.1 s
---@field draw? fun(self: any, draw: corsac.Draw) once a frame, after `update`
---@field reloaded? fun(self: any, assets: corsac.Assets, input: corsac.Input, files: string[]) under `--watch`
---@field quit? fun() set by `run`: ends the run once this frame is drawn
---@field interpolation? fun(): number set by `run` if there is a `fixedUpdate`: the share of a step since the last

---@class corsac.RunOptions: corsac.WindowOptions
---@field msaa? integer samples per pixel
---@field headless? boolean no window and no sound device, and every `dt` is 1/60
---@field frames? integer stop after this many
---@field errorScreen? boolean false passes an error straight on, without showing it in the window
---@field fixedStep? number the `dt` of `fixedUpdate`; 1/60 unless given
---@cpp open

loop.optionNames = {
  "title", "width", "height", "vsync", "fullscreen", "resizable", "msaa", "headless", "frames", "fixedStep",
  "errorScreen",
}

---@return number
---@cpp calls ::now <corsac/app.hpp>
function loop.now() end

---@return boolean
---@cpp = settings().headless
---@cpp include <base/settings.hpp>
function loop.startedHeadless() end

---Callbacks are looked up each time, so that a game or a test may replace it while it runs.
---@param app corsac.App
---@param name string
---@return boolean
local function has(app, name)
  local callback = app[name]
  if callback and type(callback) ~= "function" and not (getmetatable(callback) or {}).__call then
    local message = "run: app.%s is %s; that name is for a callback, so keep this under another"
    errors.raise(message:format(name, check.describe(callback)))
  end
  return callback and true or false
end

local callbacks = { "start", "fixedUpdate", "update", "draw", "reloaded" }

---Refuses a function, of the game or of its class, whose name is a near miss of a callback that the game lacks. Most
---games lack some, so one that may be a word of its own, as `reload` and `stars` are, passes.
---@param app corsac.App
local function checkCallbackNames(app)
  local metatable = getmetatable(app)
  for _, fields in ipairs({ app, type(metatable) == "table" and rawget(metatable, "__index") or nil }) do
    for key, value in pairs(type(fields) == "table" and fields or {}) do
      local meant, mayBeOwn = spelling.meant(type(value) == "function" and key, callbacks)
      if meant and not mayBeOwn and app[meant] == nil then
        errors.raise(("run: there is no callback %q; did you mean %q? If not, rename it"):format(key, meant))
      end
    end
  end
end

---@param run corsac.internal.Run
---@param draw corsac.Draw
---@param fixedStep? number nil if the app's `fixedUpdate` is not ours to call
local function playFrames(run, draw, fixedStep)
  local app, frames, input = run.app, run.loop, run.input
  local driver = loop.drivers[coroutine.running() or false]
  while true do
    local renders = not driver or driver.await(app, input, draw, frames)
    recovery.betweenFrames(run)
    overlay.report()
    if not frames:beginFrame() then
      return
    end
    inputCore.refreshModifiers(input)
    -- A test may play several games by turns.
    if stage.run ~= run then
      stage.run = run
      stage.tell("runBegun")
    end
    stage.tell("inputPolled")
    while frames:beginFixedStep() do
      if fixedStep and has(app, "fixedUpdate") then
        app:fixedUpdate(fixedStep, input)
      end
    end
    if has(app, "update") then
      app:update(frames:dt(), input)
    end
    frames:beginDraw()
    draw:_frameBegun()
    stage.tell("drawBegun")
    if has(app, "draw") then
      app:draw(draw)
    end
    stage.tell("drawEnding")
    if renders then
      frames:endFrame()
    else
      frames:endSkippedFrame(draw)
    end
    draw:_frameEnded()
    stage.tell("drawEnded")
  end
end

-- Traces then start in the game's own loops, and none spans a frame.
jit.off(playFrames)

---@param app corsac.App
---@param options corsac.RunOptions
---@param asLupa boolean no fixed steps, and unknown key names are only reported
function loop.run(app, options, asLupa)
  if not asLupa then
    checkCallbackNames(app)
  end
  local driver = loop.drivers[coroutine.running() or false]
  local plan = Frames.settled(driver and driver.options(options) or options)
  recovery.enterRun(app, options)
  -- The loop points at the draw and the input, which these locals keep from the collector.
  local window, draw, input, frames

  local function freeLoop()
    if stage.run and stage.run.loop == frames then
      stage.tell("runEnded")
      stage.run = nil
    end
    if frames then
      objects.free(frames)
      frames = nil
      rawset(draw, "_inRun", nil)
      input = nil
    end
  end
  -- For a run in a coroutine that is never resumed.
  local guard = newproxy(true)
  getmetatable(guard).__gc = freeLoop

  local function play()
    window = not plan.headless and Window.new({
      title = plan.title,
      width = plan.width,
      height = plan.height,
      vsync = plan.vsync,
      fullscreen = plan.fullscreen,
      resizable = plan.resizable,
    }) or nil
    local target = { headless = plan.headless, width = plan.width, height = plan.height, msaa = plan.msaa }
    draw = require("corsac.draw").new(window, target)
    input = Input.new(window, { strictNames = not asLupa })
    frames = Frames.new(draw, input, plan)
    objects.borrow(frames, draw, input)
    rawset(draw, "_inRun", true)

    function app.quit()
      if frames then
        frames:quit()
      end
    end
    if app.fixedUpdate and not asLupa then
      function app.interpolation()
        return frames and frames:interpolation() or 0
      end
    end

    local run = {
      app = app,
      assets = require("corsac.assets").new(draw),
      input = input,
      loop = frames,
      frames = plan.frames,
      errorScreen = plan.errorScreen,
    }
    stage.run = run
    stage.tell("runBegun")
    recovery.play(run, function()
      if has(app, "start") then
        app:start(run.assets, input)
      end
    end, function()
      playFrames(run, draw, not asLupa and plan.fixedStep or nil)
    end)
    frames:finish()
  end

  report.finally(play, function()
    getmetatable(guard).__gc()
    -- A headless Draw is left to the collector, since a test may go on to read its last frame.
    if window then
      if draw then
        draw:release()
      end
      window:release()
    end
  end)
end

return loop
