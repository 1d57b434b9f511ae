-- Fits a LÖVE game's own loop, whatever it is like, to Corsac's.
--
-- A frame begins when the game first pumps events, or else when it presents, and presenting ends it. That is where a
-- recording is marked, files are reloaded, and a test waits.

local Frames = require("corsac.internal.frames")
local Input = require("corsac.input")
local clock = require("love.internal.host.clock")
local devices = require("love.internal.host.devices")
local objects = require("corsac.internal.wire.objects")
local overlay = require("corsac.internal.overlay")
local pumped = require("love.internal.pumped")
local queue = require("love.internal.host.queue")
local screen = require("love.internal.screen")

---@class love.internal.Player
---@field options fun(own: corsac.RunOptions): corsac.RunOptions
---@field await fun(loop: corsac.internal.Frames): boolean before each frame; whether to render it
---@field over fun() the run has no more frames; it returns only if it cannot end the game from here

---@class love.internal.frames
---@field loop? corsac.internal.Frames
local frames = {
  ---How many have ended.
  count = 0,
}

---@type love.internal.Player
local player
local isBegun, isUpdating, renders, isOver = false, false, true, false

---The options of a run, once the command line or the test has had its say.
---@param options corsac.RunOptions
---@return corsac.RunOptions
function frames.settled(options)
  return Frames.settled(player and player.options(options) or options)
end

local function takeEvents()
  if screen.isOpen then
    devices.watchWindow()
  end
  devices.take()
  if screen.window and screen.window:closeRequested() then
    -- love.quit may refuse.
    screen.window:cancelClose()
    queue.push("quit")
  end
end

local function begin()
  if isBegun or isOver then
    return
  end
  local loop = assert(frames.loop)
  renders = player.await(loop)
  overlay.report()
  if not loop:beginFrame() then
    isOver = true
    return player.over()
  end
  isBegun, isUpdating = true, true
  clock.beginFrame()
  takeEvents()
end

local function ended()
  devices.rewind()
  isBegun, frames.count = false, frames.count + 1
end

---Ends the frame, if one has begun, and shows nothing.
function frames.skip()
  if isBegun then
    devices.take()
    frames.loop:endFrameUndrawn()
    ended()
  end
end

---Counts a turn of the game's loop that has shown nothing as a frame.
function frames.pass()
  begin()
  frames.skip()
end

---For the profiler: what follows is drawing.
function frames.endUpdate()
  if isUpdating and isBegun and screen.draw then
    isUpdating = false
    devices.take()
    frames.loop:endUpdate()
    devices.rewind()
  end
end

---@param draw corsac.Draw
local function endFrame(draw)
  if not isBegun then
    return
  elseif renders then
    frames.loop:endFrame()
  else
    frames.loop:endSkippedFrame(draw)
  end
  draw:_frameEnded()
  ended()
end

local function present()
  begin()
  frames.endUpdate()
  screen.turnFrame(endFrame)
end

function frames.pump()
  if frames.loop then
    -- A game with no window has no other end to its frames.
    if not screen.isOpen then
      frames.skip()
    end
    if isOver then
      player.over()
    elseif isBegun then
      devices.input:poll()
      takeEvents()
    else
      begin()
    end
  end
  for _, poll in ipairs(pumped) do
    poll(queue.push)
  end
end

---Lets a moment pass, for a game that waits for an event.
---@return boolean canWait false if none can come
function frames.idle()
  frames.skip()
  clock.sleep(0.004)
  return frames.loop ~= nil and not isOver
end

---Call it once, when the game has opened its window.
---@param draw corsac.Draw
function frames.attach(draw)
  local input = assert(devices.input)
  frames.loop:attach(draw)
  objects.borrow(frames.loop, draw, input)
  rawset(draw, "_inRun", true)
  input.window = draw.window
  draw:setClearColor(0, 0, 0)
  draw:beginFrame()
  screen.take(require("corsac.assets").new(draw), false)
  -- A game asks for the joysticks as it loads.
  input:poll()
  takeEvents()
end

---Call it when something else, such as the error screen, has used the Draw and the Input.
function frames.recover()
  devices.input:clearFrame()
  devices.rewind()
  devices.releaseAll()
  isBegun = false
  screen.turnFrame(function() end)
end

---@param given love.internal.Player
function frames.start(given)
  player = given
  local plan = frames.settled({})
  devices.input = Input.new(nil)
  frames.loop = Frames.withoutDraw(devices.input, plan)
  objects.borrow(frames.loop, devices.input)
  clock.start(plan.headless --[[@as boolean]], plan.frames)
  screen.presenter = present
end

---Ends the run, unless that was done.
---@param succeeded boolean writes what the command line asked for
function frames.stop(succeeded)
  local loop, draw, window = frames.loop, screen.draw, screen.window
  if not loop then
    return
  end
  frames.loop, isOver, isBegun = nil, true, false
  require("corsac.internal.report").finally(function()
    if succeeded then
      loop:finish()
    end
  end, function()
    objects.free(loop)
    if draw then
      rawset(draw, "_inRun", nil)
    end
    -- A headless Draw is left to the collector, since a test may go on to read its last frame.
    if window then
      screen.drop()
      assert(draw):release()
      window:release()
    end
  end)
end

return frames
