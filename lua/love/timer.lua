-- love.timer.

local arguments = require("love.internal.arguments")
local clock = require("love.internal.host.clock")

local timer = {}

local steppedAt = clock.now()
local countedFrom, frames = steppedAt, 0
local delta, averageDelta, fps = 0, 0, 0

---@return number dt
function timer.step()
  if clock.isFixed then
    delta, averageDelta, fps = clock.frameSeconds, clock.frameSeconds, 60
    return delta
  end
  local now = clock.now()
  delta, steppedAt, frames = now - steppedAt, now, frames + 1
  local counted = now - countedFrom
  if counted > 1 then
    averageDelta, fps = counted / frames, math.floor(frames / counted + 0.5)
    countedFrom, frames = now, 0
  end
  return delta
end

---@return number
function timer.getDelta()
  return delta
end

---@return number
function timer.getAverageDelta()
  return averageDelta
end

---@return integer
function timer.getFPS()
  return fps
end

timer.getTime = clock.now

---@param seconds number
function timer.sleep(seconds)
  clock.sleep(arguments.number(seconds, 1, "sleep"))
end

require("love").timer = timer
return timer
