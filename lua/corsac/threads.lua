-- Workers, each with a Lua state of its own, and the channels through which they and the game pass values.

local check = require("corsac.internal.check")
local modules = require("corsac.internal.modules")
local parcels = require("corsac.internal.parcels")

---A queue of values, which any thread may use. A value is a table, string, number, boolean, vector, bitmap or channel,
---and all but a channel are copied.
---@class corsac.Channel
---@cpp class script::Channel <script/adapters/threads.hpp>
---@cpp identity self.queue.get()
local Channel = { _kind = "channel" }
Channel.__index = Channel

---A thread that runs until its code ends, whether or not the game keeps this. Its error is raised in the game, once:
---when the next frame begins, or sooner from a wait.
---@class corsac.Worker
---@field _results corsac.Channel
---@cpp class threads::Worker <corsac/threads.hpp>
local Worker = { _kind = "worker" }
Worker.__index = Worker

---Workers and channels. A recording keeps all that the game learns from them, and a replay runs no workers.
---@class corsac.threads
---@cpp namespace threads <corsac/threads.hpp>
local threads = { _Channel = Channel, _Worker = Worker }

---@return integer
---@cpp = self.queue->id()
function Channel:_id() end

---@param address number
---@param size integer
---@return integer
---@cpp calls script::pushBytes <script/adapters/threads.hpp>
---@cpp name "channel:push"
function Channel:_push(address, size) end

---@param bytes string
---@param ids integer[]
---@return integer
---@cpp calls script::pushWithChannels <script/adapters/threads.hpp>
---@cpp binary bytes
---@cpp wide ids
function Channel:_pushWith(bytes, ids) end

---@param channel corsac.Channel
---@param value any
---@param call string
---@return integer
local function push(channel, value, call)
  check.object(channel, "_channel", call, "self")
  if value == nil then
    check.wrong(value, call, "value", "something else, such as false, since nil means that there is none")
  end
  local ids = parcels.pack(value, call)
  return ids and channel:_pushWith(parcels.bytes(), ids) or channel:_push(parcels.place())
end

---Adds a value at the end.
---@param value any
---@return integer number counts the channel's values from 1
function Channel:push(value)
  return (push(self, value, "channel:push"))
end

---@param number integer
---@param seconds? number
---@return boolean
---@cpp calls script::waitUntilTaken <script/adapters/threads.hpp>
---@cpp wide number
---@cpp name "channel:supply"
function Channel:_waitUntilTaken(number, seconds) end

---Pushes a value, and waits until it has been taken.
---@param value any
---@param seconds? number the longest to wait; by default there is no limit
---@return boolean taken if not, the value stays in the channel
function Channel:supply(value, seconds)
  check.number(seconds, "channel:supply", "seconds", 0)
  local number = push(self, value, "channel:supply")
  return (self:_waitUntilTaken(number, seconds))
end

---Whether a value has been taken or cleared.
---@param number integer as `push` gave it
---@return boolean
---@cpp calls script::wasTaken <script/adapters/threads.hpp>
---@cpp wide number
function Channel:wasTaken(number) end

---@return integer size
---@cpp = script::leaveBytes(self.queue->pop())
---@cpp name "channel:pop"
function Channel:_pop() end

---Takes the oldest value.
---@return any value nil if there is none
function Channel:pop()
  return (parcels.unpackResult(Channel._pop(self)))
end

---@return integer size
---@cpp = script::leaveBytes(self.queue->peek())
---@cpp name "channel:peek"
function Channel:_peek() end

---The oldest value, which stays in the channel.
---@return any value nil if there is none
function Channel:peek()
  return (parcels.unpackResult(Channel._peek(self)))
end

---@param seconds? number
---@return integer size
---@cpp calls script::waitForBytes <script/adapters/threads.hpp>
---@cpp name "channel:wait"
function Channel:_wait(seconds) end

---Takes the oldest value, waiting for one if there is none.
---@param seconds? number the longest to wait; by default there is no limit
---@return any value nil if the time ran out
function Channel:wait(seconds)
  return (parcels.unpackResult(Channel._wait(self, seconds)))
end

---How many values it holds.
---@return integer
---@cpp = self.queue->count()
function Channel:count() end

---Drops all its values.
---@cpp = self.queue->clear()
function Channel:clear() end

---@cpp = self.queue->hold()
---@cpp name "channel:atomically"
function Channel:_hold() end

---@cpp = self.queue->letGo()
function Channel:_letGo() end

---@param channel corsac.Channel
---@param worked boolean
local function letGo(channel, worked, ...)
  channel:_letGo()
  if not worked then
    error(..., 0)
  end
  return ...
end

---Calls `body`, while no other thread can use the channel unless `body` waits. It must not yield.
---@param body fun(channel: corsac.Channel): any
---@return any ... its results
function Channel:atomically(body)
  if type(body) ~= "function" then
    check.wrong(body, "channel:atomically", "body", "a function")
  end
  Channel._hold(self)
  return letGo(self, pcall(body, self))
end

---Whether its code has not ended yet.
---@return boolean
function Worker:isRunning() end

---Waits for it to end.
---@param seconds? number the longest to wait; by default there is no limit
---@return boolean ended
function Worker:wait(seconds) end

---What its code returned, or nothing until it has.
---@return any ...
function Worker:results()
  check.object(self, "_worker", "worker:results", "self")
  local results = self._results:peek() or { n = 0 }
  return unpack(results, 1, results.n)
end

---Ends it wherever it is, as the end of the game does.
function Worker:stop() end

---Keeps its error from being raised, for a game that looks at `error`.
function Worker:catchErrors() end

---What it has failed with.
---@return string? error with its line and stack
function Worker:error() end

---Makes a channel, or finds one by its name.
---@param name? string every thread gets the same channel for it
---@return corsac.Channel
---@cpp calls script::channelNamed <script/adapters/threads.hpp>
function threads.channel(name) end

---@param id integer
---@return corsac.Channel
---@cpp calls script::channelWithId <script/adapters/threads.hpp>
---@cpp wide id
function threads._withId(id) end

---@param path string
---@param job string
---@param ids integer[]
---@return corsac.Worker
---@cpp calls script::startWorker <script/adapters/threads.hpp>
---@cpp binary job
---@cpp wide ids
local function startWorker(path, job, ids) end

---@param call string
---@param path string
---@return string
---@cpp calls content::readRequired <content/game_files.hpp>
---@cpp name call
local function read(call, path) end

---@param call string
---@param path string empty if there is a source
---@param source? string
---@return corsac.Worker
local function start(call, path, source, ...)
  local results = threads._newChannel()
  local job = { n = select("#", ...), path = path, source = source, results = results, ... }
  job.packages, job.packagePath = modules.packages, package.path
  local ids = parcels.pack(job, call)
  local worker = startWorker(path, parcels.bytes(), ids or {})
  worker._results = results
  return worker
end

-- Live reload replaces the public one.
threads._newChannel, threads._push = threads.channel, push

---@cpp calls threads::stopAll <threads/workers.hpp>
local function stopAll() end

-- The workers end with the game's Lua state, as when it exits or starts afresh.
if not package.loaded["corsac.internal.worker"] then
  local guard = newproxy(true)
  getmetatable(guard).__gc = stopAll
  debug.getregistry()["corsac.workers"] = guard
end

---Runs one of the game's Lua files on a new thread.
---@param path string
---@param ... any values as a channel takes them, which are the file's `...`
---@return corsac.Worker
function threads.start(path, ...)
  read("threads.start", path)
  return (start("threads.start", path, nil, ...))
end

---Runs Lua source on a new thread.
---@param source string
---@param ... any values as a channel takes them, which are the code's `...`
---@return corsac.Worker
function threads.startFromString(source, ...)
  return (start("threads.startFromString", "", check.string(source, "threads.startFromString", "source"), ...))
end

---Pauses this thread.
---@param seconds number
function threads.sleep(seconds) end

---How many threads the machine can run at once.
---@return integer
function threads.cores() end

return threads
