-- love.event.

local arguments = require("love.internal.arguments")
local queue = require("love.internal.host.queue")

local event = {}

-- A thread's events go to the main one, and it has none of its own to take.
local isWorker = package.loaded["corsac.internal.worker"] ~= nil

---@param value any
---@param position integer
---@param inside? table<table, true>
---@return any
local function copyOf(value, position, inside)
  local kind = type(value)
  if kind == "function" or kind == "thread" or kind == "cdata" then
    local problem = "Argument %d can't be stored safely\nExpected boolean, number, string or userdata."
    arguments.raise(problem:format(position))
  elseif kind ~= "table" then
    return value
  elseif inside and inside[value] then
    arguments.raise("Cycle detected in table")
  end
  local copy = {}
  inside = inside or {}
  inside[value] = true
  for key, field in pairs(value) do
    copy[copyOf(key, position, inside)] = copyOf(field, position, inside)
  end
  inside[value] = nil
  return copy
end

---@param values table the name and the arguments, and their count as `n`
---@return true
local function send(values)
  if isWorker then
    require("love.internal.threads").pushEvent(unpack(values, 1, values.n))
  else
    queue.add(values)
  end
  return true
end

---The arguments end at the first nil.
---@param name string
---@param ... any
---@return boolean
function event.push(name, ...)
  local values, count = { arguments.string(name, 1, "push"), ... }, 1
  while values[count + 1] ~= nil do
    count = count + 1
    values[count] = copyOf(values[count], count)
  end
  values.n = count
  return send(values)
end

---@param status? integer|"restart"
---@return boolean
function event.quit(status)
  return send({ n = 2, "quit", (copyOf(status, 1)) })
end

event.poll_i = queue.pop

---@return function
function event.poll()
  return queue.pop
end

---@param call string
---@return love.internal.frames
local function framesFor(call)
  if isWorker then
    arguments.raise(("love.event.%s cannot be called in a thread; call it from the main one"):format(call))
  end
  require("love.internal.screen").refuseInCanvas("love.event." .. call)
  return require("love.internal.host.frames")
end

function event.pump()
  framesFor("pump").pump()
end

function event.clear()
  framesFor("clear").pump()
  queue.clear()
end

---@return any ...
function event.wait()
  local frames = framesFor("wait")
  frames.pump()
  while queue.isEmpty() and frames.idle() do
    frames.pump()
  end
  return queue.pop()
end

if not isWorker then
  require("love.internal.host.guest")
end

require("love").event = event
return event
