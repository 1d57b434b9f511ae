-- Channel. Its state has `queue`, which is one of Corsac's channels.

local arguments = require("love.internal.arguments")
local messages = require("love.thread.messages")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")
local threads = require("corsac.threads")

local check, take = objects.check, messages.take

local Channel = objects.class("Channel")

---@type table<integer, userdata> by id
local known = setmetatable({}, { __mode = "v" })

---@param queue corsac.Channel
---@return userdata
local function channelOf(queue)
  local id = queue:_id()
  local channel = known[id]
  if not objects.test(channel, "Channel") then
    channel = objects.new(Channel, { queue = queue })
    known[id] = channel
  end
  return channel
end

---@param value any
---@return integer id
function Channel:push(value)
  return (messages.push(check(self, "Channel", 0, "push").queue, value, "push"))
end

---@param seconds any
---@return number? seconds nil for no limit
local function limitOf(seconds)
  seconds = tonumber(seconds)
  return seconds and (seconds > 0 and seconds or 0)
end

---@param isTaken boolean
---@return boolean
local function heard(isTaken)
  if isTaken then
    messages.sync()
  end
  return isTaken
end

---@param value any
---@param seconds? number
---@return boolean taken
function Channel:supply(value, seconds)
  local queue = check(self, "Channel", 0, "supply").queue
  return heard(queue:_waitUntilTaken(messages.push(queue, value, "supply"), limitOf(seconds)))
end

---@param id integer
---@return boolean
function Channel:hasRead(id)
  local queue = check(self, "Channel", 0, "hasRead").queue
  id = arguments.number(id, 1, "hasRead")
  return id > -1 and id < 2 ^ 53 and heard(queue:wasTaken(math.floor(math.abs(id))))
end

---@return any
function Channel:pop()
  return (take(check(self, "Channel", 0, "pop").queue:_pop()))
end

---@return any
function Channel:peek()
  return (take(check(self, "Channel", 0, "peek").queue:_peek()))
end

---@param seconds? number
---@return any
function Channel:demand(seconds)
  return (take(check(self, "Channel", 0, "demand").queue:_wait(limitOf(seconds))))
end

---@return integer
function Channel:getCount()
  return (check(self, "Channel", 0, "getCount").queue:count())
end

function Channel:clear()
  check(self, "Channel", 0, "clear").queue:clear()
end

local function letGo(queue, worked, ...)
  queue:_letGo()
  if not worked then
    error(..., 0)
  end
  return ...
end

---@param body function
---@return any ...
function Channel:performAtomic(body, ...)
  local queue = check(self, "Channel", 0, "performAtomic").queue
  if type(body) ~= "function" then
    arguments.expected(1, "performAtomic", "function", type(body))
  end
  queue:_hold()
  return letGo(queue, pcall(body, self, ...))
end

sharing.register("Channel", "love.thread", function(state, kept)
  table.insert(kept.channels, state.queue:_id())
  return state.queue:_id()
end, function(id)
  return channelOf(threads._withId(id))
end)

return channelOf
