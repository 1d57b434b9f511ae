-- The events that love.event.poll has yet to give.

local queue = {}

-- As in SDL. A game that never polls must not fill the memory with the mouse's moves.
local maxDeviceEvents = 65535

local events, first, last = {}, 1, 0

---@param event table the name and the arguments, and their count as `n`
function queue.add(event)
  last = last + 1
  events[last] = event
end

---@param name string
---@param ... any
function queue.push(name, ...)
  queue.add({ n = select("#", ...) + 1, name, ... })
end

---As `push`, for what a device has sent.
---@param name string
---@param ... any
function queue.report(name, ...)
  if last - first < maxDeviceEvents then
    queue.push(name, ...)
  end
end

---@return boolean
function queue.isEmpty()
  return first > last
end

---Gives the oldest event's name and arguments, or nothing.
---@return any ...
function queue.pop()
  if first <= last then
    local event = events[first]
    events[first], first = nil, first + 1
    if first > last then
      first, last = 1, 0
    end
    return unpack(event, 1, event.n)
  end
end

function queue.clear()
  events, first, last = {}, 1, 0
end

return queue
