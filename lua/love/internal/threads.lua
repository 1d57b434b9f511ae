-- Carries events from LÖVE's threads to the game's.

local threads = { isWorker = package.loaded["corsac.internal.worker"] ~= nil }

local events

---@return any channel
local function channel()
  events = events or require("love.thread.channel")(require("corsac.threads").channel("love events"))
  return events
end

---@param name string
function threads.pushEvent(name, ...)
  channel():push({ n = select("#", ...) + 1, name, ... })
end

---Calls `push` with each event that has come.
---@param push fun(name: string, ...: any)
function threads.poll(push)
  for event in channel().pop, channel() do
    push(unpack(event, 1, event.n))
  end
end

return threads
