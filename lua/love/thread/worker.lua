-- Runs a Thread's code, on one of Corsac's workers.

local love = require("love")
local messages = require("love.thread.messages")
local objects = require("love.internal.objects")
local threads = require("love.internal.threads")

---@param job corsac.Channel which holds the Thread and its arguments
return function(job)
  require("corsac.internal.modules").offerLove()
  rawset(_G, "love", setmetatable(love, nil))
  for _, name in ipairs({ "love.data", "love.thread", "love.filesystem" }) do
    require(name)
  end
  require("love.filesystem.searchers").install()
  local given = messages.take(job:_pop())
  local state = objects.state(given.thread)
  local chunk, problem = loadstring(state.code, state.name)
  if chunk then
    local worked, raised = xpcall(chunk, debug.traceback, unpack(given, 1, given.n))
    problem = not worked and tostring(raised) or nil
  end
  if problem then
    threads.pushEvent("threaderror", given.thread, problem)
  end
  local status = objects.state(state.status).queue
  status:atomically(function()
    status:clear()
    messages.push(status, problem or false, "start")
  end)
end
