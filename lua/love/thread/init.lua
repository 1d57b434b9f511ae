-- love.thread, and Thread. Its `status` is a channel, which holds true while it runs, and then false or its error.

local arguments = require("love.internal.arguments")
local channelOf = require("love.thread.channel")
local events = require("love.internal.threads")
local messages = require("love.thread.messages")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")
local sources = require("love.internal.sources")
local threads = require("corsac.threads")

local check = objects.check

local module = {}

local Thread = objects.class("Thread", objects.class("Threadable"))

---@type table<userdata, userdata> by their status
local known = setmetatable({}, { __mode = "kv" })

---@param state table
---@return userdata
local function threadOf(state)
  local thread = known[state.status]
  if not objects.test(thread, "Thread") then
    thread = objects.new(Thread, state)
    known[state.status] = thread
  end
  return thread
end

---@param state table
---@return boolean|string?
local function statusOf(state)
  return (messages.take(objects.state(state.status).queue:_peek()))
end

local isPolled = events.isWorker

---@return boolean started
function Thread:start(...)
  local state = check(self, "Thread", 0, "start")
  if statusOf(state) == true then
    return false
  end
  local job, status = threads.channel(), objects.state(state.status).queue
  messages.push(job, { n = select("#", ...), thread = self, ... }, "start")
  if not isPolled then
    isPolled = true
    table.insert(require("love.internal.pumped"), events.poll)
  end
  status:clear()
  messages.push(status, true, "start")
  local started, worker = pcall(threads.startFromString, 'require("love.thread.worker")(...)', job)
  if not started then
    status:clear()
    error(worker, 0)
  end
  state.worker = worker
  return true
end

---One that another thread has started has no worker here.
function Thread:wait()
  local state = check(self, "Thread", 0, "wait")
  if state.worker then
    state.worker:wait()
  end
  while statusOf(state) == true do
    threads.sleep(0.001)
  end
end

---@return boolean
function Thread:isRunning()
  return statusOf(check(self, "Thread", 0, "isRunning")) == true
end

---@return string?
function Thread:getError()
  local status = statusOf(check(self, "Thread", 0, "getError"))
  return type(status) == "string" and status or nil
end

sharing.register("Thread", "love.thread", function(state)
  return { code = state.code, name = state.name, status = state.status }
end, threadOf)

---@param source string|userdata a path, code that is long or has a new line, a File or a Data
---@return userdata
function module.newThread(source)
  ---@type any, string?
  local code, name = source, "string"
  if type(source) ~= "string" or #source < 1024 and not source:find("\n", 1, true) then
    if not sources.accepts(source) then
      check(source, "Data", 1, "newThread")
    end
    code, name = sources.read(source, 1, "newThread")
  end
  return threadOf({ code = code, name = name and "@" .. name or "Thread code", status = channelOf(threads.channel()) })
end

---@return userdata
function module.newChannel()
  return channelOf(threads.channel())
end

---@type table<string, userdata>
local named = {}

---@param name string
---@return userdata
function module.getChannel(name)
  name = arguments.string(name, 1, "getChannel")
  if not objects.test(named[name], "Channel") then
    named[name] = channelOf(threads.channel("love:" .. name:gsub("[%z%%]", { ["\0"] = "%0", ["%"] = "%%" })))
  end
  return named[name]
end

require("love").thread = module
return module
