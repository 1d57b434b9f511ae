-- The time that love.timer gives.

local clock = {
  ---Whether each step takes the same time.
  isFixed = false,
}

local isSimulated = false

local frameSeconds = 1 / 60
clock.frameSeconds = frameSeconds

---@return number
---@cpp calls ::now <corsac/app.hpp>
local function realTime() end

---@param seconds number
---@cpp calls love::sleepFor <love/host/sleep.hpp>
local function sleepFor(seconds) end

local time, frameStart = 0, 0

---@return number seconds
function clock.now()
  if isSimulated then
    -- Each reading takes a microsecond, so that a loop which waits for the clock ends.
    time = time + 1e-6
    return time
  end
  return realTime()
end

---@return boolean
---@cpp = Rehearsal::current() != nullptr
---@cpp include <base/rehearsal.hpp>
local function isTest() end

---A headless run of so many frames, and a test, have a simulated clock, so that they are the same every time. Any other
---may be timing something.
---@param isHeadless boolean
---@param frames? integer
function clock.start(isHeadless, frames)
  clock.isFixed = isHeadless
  isSimulated = require("corsac.replay").value("love.timer", function()
    return isHeadless and (frames ~= nil or isTest())
  end)
end

function clock.beginFrame()
  time = math.max(time, frameStart + frameSeconds)
  frameStart = time
end

---@param seconds number
function clock.sleep(seconds)
  seconds = seconds >= 0 and math.floor(math.min(seconds, 1e6) * 1000) / 1000 or 0
  if isSimulated then
    time = time + seconds
    -- A game that limits its own frame rate is not slowed down. One that waits for a thread does wait.
    if time - frameStart <= 3 * frameSeconds then
      return
    end
  end
  -- A thread can be stopped only between these.
  while seconds > 0 do
    sleepFor(math.min(seconds, 0.1))
    seconds = seconds - 0.1
  end
end

return clock
