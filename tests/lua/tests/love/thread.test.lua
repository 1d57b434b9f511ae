local both = require("tests.support.both")

both.test("love.thread", [=[
  local thread = love.thread
  case("a channel", function()
    local channel, loop = thread.newChannel(), {}
    loop[1] = loop
    return channel:push(1), channel:push({ a = { true, "x" }, [2.5] = false }), channel:push(nil), channel:getCount(),
      channel:peek(), channel:hasRead(1), channel:pop(), channel:hasRead(1), channel:demand(), channel:pop(),
      channel:getCount(), channel:demand(0.01), channel:supply(5, 0.01), channel:clear(), channel:hasRead(4),
      { channel:performAtomic(function(same, value) return same == channel, value end, 9) },
      fails(channel.push, channel, loop),
      (pcall(channel.push, channel, { print })), thread.getChannel("a") == thread.getChannel("a")
  end)
  case("objects are shared", function()
    local bytes, inbox, outbox = love.data.newByteData("abc"), thread.newChannel(), thread.getChannel("out")
    local worker = thread.newThread("worker.lua")
    local started = worker:start(inbox, nil, { bytes })
    inbox:supply("hello", 20)
    local again, running = worker:start(), worker:isRunning()
    inbox:supply(love.data.newDataView(bytes, 1, 2), 20)
    local answer = outbox:demand(20)
    worker:wait()
    return started, again, running, worker:isRunning(), worker:getError(), bytes:getString(), answer.same == bytes,
      answer.inbox == inbox, answer.made:getString(), answer.made:getFilename(), answer.facts,
      love.filesystem.read("saved")
  end)
  case("an error", function()
    local worker = thread.newThread("local x = ...\nif x then error('broken') end")
    worker:start(true)
    worker:wait()
    local first = worker:getError():match("[^\n]*")
    love.event.pump()
    local name, from, message
    for event, a, b in love.event.poll() do
      if event == "threaderror" then name, from, message = event, a, b end
    end
    worker:start(false)
    worker:wait()
    return first, name, from == worker, message:match("[^\n]*"), worker:getError(),
      (pcall(thread.newThread, "none.lua"))
  end)
  case("events", function()
    local worker = thread.newThread("require('love.event').push('hello', 1, 'x')\n")
    worker:start()
    worker:wait()
    love.event.pump()
    for event, a, b in love.event.poll() do
      if event == "hello" then return a, b end
    end
  end)
]=], {
  files = {
    ["lib/twice.lua"] = "return function(x) return 2 * x end",
    ["worker.lua"] = [[
      local inbox, nothing, list = ...
      inbox:demand()
      require("ffi").cast("char*", inbox:demand():getFFIPointer())[0] = 66
      love.filesystem.write("saved", "by a thread")
      local facts = { nothing == nil, love.math == nil, require("lib/twice")(2), require("love.math").noise(0.5) }
      local made = love.filesystem.newFileData("new", "made.txt")
      love.thread.getChannel("out"):push({ same = list[1], inbox = inbox, made = made, facts = facts })
    ]],
  },
})
