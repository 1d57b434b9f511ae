-- A game under test. It lives in a coroutine, which waits before each frame until the test asks for one.

local Stepper = require("corsac.internal.test.stepper")
local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local loop = require("corsac.internal.loop")
local repeatable = require("corsac.internal.repeatable")
local report = require("corsac.internal.report")
local suite = require("corsac.internal.suite")
local objects = require("corsac.internal.wire.objects")

---@class corsac.TestGameOptions
---@field width? integer in place of the game's own
---@field height? integer
---@field msaa? integer
---@field fixedStep? number
---@field seed? integer what `freshSeed` gives first; 1 by default
---@field arguments? string[] for an entry file, as if they followed `--`

---A game that a test plays frame by frame, from `test.game`.
---@class corsac.TestGame
---@field app any the table that the game passed to `run`, or a LÖVE game's `love`
---@field input corsac.Input what it is fed reaches the next frame
---@field draw corsac.Draw
---@field package _stepper corsac.internal.Stepper?
---@field package _thread thread
---@field package _frames integer
---@field package _modules string[] that the game loaded
---@field package _restore fun()
local Game = {}
Game.__index = Game

---LuaJIT's own `require` cannot yield, and a module may be what calls `run`.
---@param loaded string[] gets the names of the game's modules
---@param builtIn fun(name: string): any
---@return fun(name: string): any
local function yieldingRequire(loaded, builtIn)
  local loading = {}
  return function(name)
    if type(name) == "string" and not (package.loaded[name] or package.preload[name] or loading[name]) then
      local chunk = package.loaders[2](name)
      if type(chunk) == "function" then
        loading[name] = true
        table.insert(loaded, name)
        local value = chunk(name)
        package.loaded[name], loading[name] = value or package.loaded[name] or true, nil
      end
    end
    return builtIn(name)
  end
end

---@param game corsac.TestGame
---@param order? "step"|"skip"|"quit"
local function resume(game, order)
  local resumed, problem = coroutine.resume(game._thread, order)
  if not resumed or problem then
    error(problem, 0)
  end
end

---@param game corsac.TestGame
---@param call string
---@return corsac.TestGame
local function own(game, call)
  if getmetatable(game) ~= Game then
    errors.raise(call .. ": it was not called on a game; call it with a colon, not a dot")
  end
  return game
end

---@param game corsac.TestGame
---@param call string
---@return corsac.internal.Stepper
local function stepperOf(game, call)
  if not own(game, call)._stepper then
    errors.raise(call .. ": the game was released, as it is when its test ends; start another")
  end
  return game._stepper --[[@as corsac.internal.Stepper]]
end

---@param game corsac.TestGame
---@param call string
local function requireWaiting(game, call)
  if not game:ended() and coroutine.status(game._thread) ~= "suspended" then
    errors.raise(call .. ": the game is in the middle of a frame; call this from the test, not from a callback")
  end
end

---@param subject any
---@return fun(...: string) entry, fun()? restore
local function entryOf(subject)
  if type(subject) == "function" then
    return subject
  elseif type(subject) == "table" then
    return function()
      loop.run(subject, {}, false)
    end
  elseif subject ~= nil and type(subject) ~= "string" then
    check.wrong(subject, "test.game", "the game", "an app, a function that calls run, or the path of an entry file")
  end
  if not suite.host then
    errors.raise("test.game: only `corsac test` can load a game's file; pass an app")
  end
  local host = suite.host --[[@as corsac.internal.Launch]]
  local isLupa = host.read("lde.json") and host.read("src/init.lua")
  local path = subject or isLupa and "src/init.lua" or "main.lua"
  if host.isLoveGame(path) then
    return require("corsac.internal.test.love_game")(host, path)
  end
  local chunk = require("corsac.internal.modules").load(host, path)
  return function(...)
    rawset(arg, 0, path)
    return chunk(...)
  end
end

---@param game corsac.TestGame
---@param options corsac.TestGameOptions
---@return corsac.internal.Driver
local function driverOf(game, options)
  local started = {}
  return {
    options = function(given)
      local merged = {}
      for name, value in pairs(given) do
        merged[name] = value
      end
      for _, name in ipairs({ "width", "height", "msaa", "fixedStep" }) do
        merged[name] = options[name] or given[name]
      end
      merged.headless = true
      return merged
    end,
    await = function(app, input, draw, frames)
      game.app, game.input, game.draw = app, input, draw
      if started[frames] then
        game._frames = game._frames + 1
        game._stepper:afterFrame(input)
      end
      started[frames] = true
      if frames:isOver() then
        return false
      end
      local order = coroutine.yield()
      if order == "quit" then
        frames:quit()
      end
      return order == "step"
    end,
  }
end

local checkOptions = check.options({ "width", "height", "msaa", "fixedStep", "seed", "arguments" })

---@param subject? corsac.App|string|fun(...: string)
---@param options? corsac.TestGameOptions
---@return corsac.TestGame
function Game._new(subject, options)
  local call = "test.game"
  options = checkOptions(options, call) --[[@as corsac.TestGameOptions]]
  local seed, entry, restoreLove = check.integer(options.seed, call, "seed", 1), entryOf(subject)
  local arguments = { [-1] = arg[-1], [0] = arg[0] }
  for index, argument in ipairs(check.table(options.arguments, call, "arguments", {})) do
    arguments[index] = check.string(argument, call, "each argument")
  end

  local game = setmetatable({ _kind = "game", _frames = 0, _modules = {} }, Game)
  game._stepper = Stepper.new(seed)
  local restore = repeatable.forTest(loop.now, seed, {
    { _G, "arg", arguments },
    { _G, "require", yieldingRequire(game._modules, require) },
  })
  function game._restore()
    if restoreLove then
      restoreLove()
    end
    restore()
  end
  game._thread = coroutine.create(function()
    local ok, failure = report.try(function()
      entry(unpack(arguments))
    end)
    return not ok and failure or nil
  end)
  loop.drivers[game._thread] = driverOf(game, options)
  suite.defer(function()
    game:release()
  end)
  resume(game)
  if not game.input then
    errors.raise(call .. ": the game ended without calling run; pass its entry file, or an app")
  end
  return game
end

---Presses a control, named as for `input:bind`, and releases it after that many frames. A key types and repeats as
---on a US keyboard.
---@param control string such as "space", "mouse:left" or "gamepad:a"
---@param frames? integer 1 by default
---@return corsac.TestGame self
function Game:tap(control, frames)
  stepperOf(self, "game:tap"):tap(self.input, control, frames == nil and 1 or frames --[[@as integer]])
  return self
end

---@param game corsac.TestGame
---@param order "step"|"skip"
---@param call string
---@param frames any
---@return corsac.TestGame
local function play(game, order, call, frames)
  local stepper = stepperOf(game, call)
  requireWaiting(game, call)
  frames = check.integer(frames, call, "frames", 1)
  Stepper.checkFrames(call, "frames", frames, 0)
  for _ = 1, frames do
    stepper:beforeFrame(call, game:ended())
    resume(game, order)
  end
  return game
end

---@param game corsac.TestGame
---@param order "step"|"skip"
---@param condition any
---@param limit any
---@return corsac.TestGame
local function playUntil(game, order, condition, limit)
  local call = ("game:%sUntil"):format(order)
  stepperOf(game, call)
  if type(condition) ~= "function" then
    check.wrong(condition, call, "condition", "a function")
  end
  limit = check.integer(limit, call, "limit", 3600)
  Stepper.checkFrames(call, "limit", limit, 1)
  for _ = 1, limit do
    play(game, order, call, 1)
    if condition() then
      return game
    end
  end
  Stepper.failToWait(call, limit)
  return game
end

---Plays frames. It is an error if the game has ended before the last of them.
---@param frames? integer 1 by default
---@return corsac.TestGame self
function Game:step(frames)
  return play(self, "step", "game:step", frames)
end

---The same without rendering them, which is much quicker. The game's `draw` is still called.
---@param frames? integer 1 by default
---@return corsac.TestGame self
function Game:skip(frames)
  return play(self, "skip", "game:skip", frames)
end

---Plays a frame, and then more until `condition` holds.
---@param condition fun(): any
---@param limit? integer more frames than this are an error; 3600 by default
---@return corsac.TestGame self
function Game:stepUntil(condition, limit)
  return playUntil(self, "step", condition, limit)
end

---The same without rendering them.
---@param condition fun(): any
---@param limit? integer
---@return corsac.TestGame self
function Game:skipUntil(condition, limit)
  return playUntil(self, "skip", condition, limit)
end

---Played so far.
---@return integer
function Game:frames()
  return own(self, "game:frames")._frames
end

---Whether the game has quit, or raised an error.
---@return boolean
function Game:ended()
  return coroutine.status(own(self, "game:ended")._thread) == "dead"
end

---The last frame that was rendered: RGBA bytes, top row first.
---@return integer width, integer height, string pixels
function Game:pixels()
  return Game._pixelsOf(own(self, "game:pixels").draw, "game:pixels")
end

---@param draw corsac.Draw
---@param call string
---@return integer width, integer height, string pixels
function Game._pixelsOf(draw, call)
  check.object(draw, "_draw", call, "the game's draw")
  return Stepper.lastPicture(call, draw)
end

---One pixel of it, counted from 0 at the top left.
---@param x integer
---@param y integer
---@return integer red, integer green, integer blue, integer alpha 0 to 255
function Game:pixel(x, y)
  local draw = own(self, "game:pixel").draw
  check.object(draw, "_draw", "game:pixel", "the game's draw")
  return Stepper.pixelOf(draw, x, y)
end

---Ends the game as closing its window would, so that what follows `run` in its file runs. The modules that it loaded
---are forgotten. The end of the test that started it does this too.
function Game:release()
  local stepper = own(self, "game:release")._stepper
  if not stepper then
    return
  end
  requireWaiting(self, "game:release")
  report.finally(function()
    -- A game may start another run when one ends, but not for ever.
    for _ = 1, 100 do
      if not self:ended() then
        resume(self, "quit")
      end
    end
  end, function()
    self._stepper, loop.drivers[self._thread] = nil, nil
    objects.free(stepper)
    self._restore()
    for _, name in ipairs(self._modules) do
      package.loaded[name] = nil
    end
  end)
end

return Game
