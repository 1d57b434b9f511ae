-- Drives the engine's loop and calls the game, for both `corsac.run` and `lupa.run`.

local Input = require("corsac.input")
local Window = require("corsac.window")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local inputCore = require("corsac.internal.input.core")
local native = require("corsac.internal.native")
local overlay = require("corsac.internal.overlay")
local recovery = require("corsac.internal.recovery")
local report = require("corsac.internal.report")
local spelling = require("corsac.internal.spelling")

local C = native.declare("window", "input", "loop")

local loop = {}

---What `test.game` steers a run with.
---@class corsac.internal.Driver
---@field options fun(own: corsac.RunOptions): corsac.RunOptions
---@field await fun(app: any, input: corsac.Input, draw: corsac.Draw, pointer: any): boolean whether to render it
---@field endSkippedFrame fun(draw: corsac.Draw, pointer: any)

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

loop.optionNames = {
  "title", "width", "height", "vsync", "fullscreen", "resizable", "msaa", "headless", "frames", "fixedStep",
  "errorScreen",
}

---@return number
function loop.now()
  return (C.corsac_now())
end

---@return boolean
function loop.startedHeadless()
  return (C.corsac_started_headless())
end

---The options once the command line has had its say.
---@param options corsac.RunOptions
---@return any plan, corsac.WindowOptions window
local function settle(options)
  local call = "run"
  ---@type any
  local plan = ffi.new("corsac_run_options", {
    hasWidth = options.width ~= nil,
    hasHeight = options.height ~= nil,
    hasFrames = options.frames ~= nil,
    headless = check.boolean(options.headless, call, "headless", false),
    fullscreen = check.boolean(options.fullscreen, call, "fullscreen", false),
    width = check.integer(options.width, call, "width", 0),
    height = check.integer(options.height, call, "height", 0),
    frames = check.integer(options.frames, call, "frames", 0),
    msaa = check.integer(options.msaa, call, "msaa", 1),
    fixedStep = check.number(options.fixedStep, call, "fixedStep", 1 / 60),
  })
  native.check(C.corsac_run_options_settle(plan))
  local window = {
    title = check.name(options.title, call, "title", ""),
    width = plan.width,
    height = plan.height,
    vsync = check.boolean(options.vsync, call, "vsync", true),
    fullscreen = plan.fullscreen,
    resizable = check.boolean(options.resizable, call, "resizable", true),
  }
  return plan, window
end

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
  local app, pointer, input = run.app, run.loop, run.input
  ---@type any
  local frame = ffi.new("corsac_loop_step")
  local driver = loop.drivers[coroutine.running() or false]
  while true do
    local renders = not driver or driver.await(app, input, draw, pointer)
    recovery.betweenFrames(run)
    overlay.report()
    native.check(C.corsac_loop_begin_frame(pointer, frame))
    if not frame.begun then
      return
    end
    inputCore.refreshModifiers(input)
    while C.corsac_loop_begin_fixed_step(pointer) do
      if fixedStep and has(app, "fixedUpdate") then
        app:fixedUpdate(fixedStep, input)
      end
    end
    if has(app, "update") then
      app:update(frame.dt, input)
    end
    native.check(C.corsac_loop_begin_draw(pointer))
    draw:_frameBegun()
    if has(app, "draw") then
      app:draw(draw)
    end
    if renders then
      native.check(C.corsac_loop_end_frame(pointer))
    else
      driver.endSkippedFrame(draw, pointer)
    end
    draw:_frameEnded()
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
  local plan, windowOptions = settle(driver and driver.options(options) or options)
  recovery.enterRun(app, options)
  -- The loop points at the draw and the input, which these locals keep from the collector.
  local window, draw, input, pointer

  local function freeLoop()
    if pointer then
      C.corsac_loop_free(pointer)
      pointer = nil
      rawset(draw, "_inRun", nil)
      input = nil
    end
  end
  -- For a run in a coroutine that is never resumed. Userdata is finalised before the cdata that its finaliser holds.
  local guard = newproxy(true)
  getmetatable(guard).__gc = freeLoop

  local function play()
    window = not plan.headless and Window.new(windowOptions) or nil
    local target = { headless = plan.headless, width = plan.width, height = plan.height, msaa = plan.msaa }
    draw = require("corsac.draw").new(window, target)
    input = Input.new(window, { strictNames = not asLupa })
    local made = C.corsac_loop_new(draw._draw, input._input, plan)
    if made == nil then
      native.raise()
    end
    pointer = made
    rawset(draw, "_inRun", true)

    function app.quit()
      if pointer then
        C.corsac_loop_quit(pointer)
      end
    end
    if app.fixedUpdate and not asLupa then
      function app.interpolation()
        return pointer and C.corsac_loop_interpolation(pointer) or 0
      end
    end

    local run = {
      app = app,
      assets = require("corsac.assets").new(draw),
      input = input,
      loop = made,
      frames = plan.hasFrames and plan.frames or -1,
      errorScreen = check.boolean(options.errorScreen, "run", "errorScreen", true),
    }
    recovery.play(run, function()
      if has(app, "start") then
        app:start(run.assets, input)
      end
    end, function()
      playFrames(run, draw, not asLupa and plan.fixedStep or nil)
    end)
    native.check(C.corsac_loop_finish(pointer))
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
