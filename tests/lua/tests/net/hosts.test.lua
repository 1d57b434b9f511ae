-- Every socket here is the test's own, on the loopback address.

local command = require("tests.support.command")
local corsac = require("corsac")
local enet = require("enet")
local recording = require("tests.support.recording")
local refuses = require("tests.support.refuses")
local socket = require("socket")
local test = require("corsac.test")

local net, here = corsac.net, "127.0.0.1"

-- By host, the events that no test has asked for yet.
local heard = {}

test.afterEach(function()
  for host in pairs(heard) do
    host:close()
  end
  heard = {}
end)

local function kept(host)
  heard[host] = {}
  return host
end

local function pumpUntil(condition)
  local deadline = corsac.now() + 60
  while not condition() do
    test.less(corsac.now(), deadline)
    for host, events in pairs(heard) do
      for _, event in ipairs(host:poll()) do
        table.insert(events, event)
      end
    end
    corsac.threads.sleep(0.001)
  end
end

local function nextOf(host)
  pumpUntil(function()
    return heard[host][1]
  end)
  return table.remove(heard[host], 1)
end

local function join(server, options)
  local client = kept(net.connect(here, server:port(), options))
  test.deepEqual(nextOf(client), { type = "connect", peer = 1 })
  return client, nextOf(server).peer
end

-- An ENet peer of a server, which can send what a Corsac client would not.
local function joinRaw(server)
  local host = enet.host_create()
  local code = tonumber(corsac.data.hash("corsac.net 1 ", "crc32"), 16)
  local peer = host:connect(here .. ":" .. server:port(), 16, code)
  pumpUntil(function()
    return host:service() and false or heard[server][1]
  end)
  return host, peer, nextOf(server).peer
end

test.it("carries strings and tables, in order, from before the connection", function()
  local server = kept(net.listen(here, 0))
  local client, large = kept(net.connect(here, server:port())), ("0123456789"):rep(1e5)
  for _, message in ipairs({ "", "a\0b", { 1, { x = 0.1 } }, large }) do
    client:send(message, { channel = 3 })
  end
  test.deepEqual(nextOf(server), { type = "connect", peer = 1 })
  for _, message in ipairs({ "", "a\0b", { 1, { x = 0.1 } }, large }) do
    test.deepEqual(nextOf(server), { type = "message", peer = 1, channel = 3, message = message })
  end
  server:send("quick", { reliable = false })
  test.deepEqual({ nextOf(client).type, nextOf(client).message }, { "connect", "quick" })
  test.deepEqual({ client:peer(1).address, client:peer(1).port, client:port() }, { here, server:port(), 0 })
end)

test.it("sends to one peer or to the others, and never uses a number again", function()
  local server = kept(net.listen(here, 0, { peers = 2 }))
  local first, second = join(server), join(server)
  server:send("one", { to = 1 })
  server:send("others", { except = 1 })
  server:disconnect(1)
  test.deepEqual({ nextOf(first).message, nextOf(second).message }, { "one", "others" })
  test.equal(nextOf(first).reason, "left")
  test.deepEqual(nextOf(server), { type = "disconnect", peer = 1, reason = "left" })
  server:send("too late", { to = 1 })
  test.equal(select(2, join(server)), 3)
  second:close()
  test.deepEqual({ nextOf(server).reason, server:peers(), server:peer(2), second:poll() }, { "left", { 3 }, nil, {} })
end)

test.it("says why a connection fails", function()
  local server = kept(net.listen(here, 0, { version = "2", timeout = 3 }))
  local old = kept(net.connect(here, server:port(), { version = "1" }))
  test.deepEqual({ nextOf(old).type, nextOf(old).reason, heard[server] }, { "connect", "refused", {} })
  local silent = join(server, { version = "2" })
  heard[silent] = nil
  test.equal(nextOf(server).reason, "lost")
  silent:close()
  local deaf = socket.udp4()
  assert(deaf:setsockname(here, 0))
  local port = tonumber((select(2, deaf:getsockname())))
  test.equal(nextOf(kept(net.connect(here, port, { timeout = 0.1 }))).reason, "unreachable")
  deaf:close()
end)

test.it("refuses wrong calls", function()
  local server = kept(net.listen(here, 0, { maxMessage = 4 }))
  refuses("cannot listen on 127.0.0.1", net.listen, here, server:port())
  refuses("port is 70000", net.listen, here, 70000)
  refuses("peers is 0", net.listen, here, 0, { peers = 0 })
  refuses("over the limit of 4", server.send, server, "12345")
  refuses("channel is 9", server.send, server, "", { channel = 9 })
  refuses("there has been no peer 1", server.send, server, "", { to = 1 })
  refuses("pass a string or a table", server.send, server, 5)
end)

test.it("drops a peer that sends what is no message, and ignores noise", function()
  local server = kept(net.listen(here, 0))
  local client = join(server)
  for _, packet in ipairs({ "", "\27LJ", "t{", "t5", "t" .. ("["):rep(1e5) }) do
    local host, peer, id = joinRaw(server)
    peer:send(packet)
    pumpUntil(function()
      return host:service() and false or heard[server][1]
    end)
    test.deepEqual(nextOf(server), { type = "disconnect", peer = id, reason = "invalid" })
    host:destroy()
  end
  local noise = socket.udp4()
  assert(noise:setsockname(here, 0))
  for i = 1, 2000 do
    local bytes = corsac.data.digest(tostring(i), "sha512"):rep(200)
    noise:sendto(bytes:sub(1, i % 50 == 0 and 9000 or i % 90), here, server:port())
    test.deepEqual(server:poll(), {})
  end
  noise:close()
  client:send("still here")
  test.equal(nextOf(server).message, "still here")
end)

test.it("drops a peer that does not take what it is sent", function()
  local server = kept(net.listen(here, 0))
  local host = joinRaw(server)
  for _ = 1, 40 do
    server:send(("x"):rep(2 ^ 20))
  end
  test.equal(nextOf(server).reason, "overloaded")
  host:destroy()
end)

test.it("a network game replays alone", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local corsac = require("corsac")
      local server, game, frames = corsac.net.listen("127.0.0.1", 0), {}, 0
      corsac.threads.startFromString([=[
        local corsac = require("corsac")
        local client = corsac.net.connect("127.0.0.1", ...)
        client:send({ time = corsac.now() })
        repeat corsac.threads.sleep(0.001) until (client:poll()[1] or {}).message
        client:close()
      ]=], server:port())
      function game:update()
        frames = frames + 1
        for _, event in ipairs(server:poll()) do
          print(frames, corsac.json.encode({ event, server:peer(event.peer) }), server:port())
          if event.message then server:send("bye") end
          if event.reason then game.quit() end
        end
      end
      corsac.run(game, { width = 8, height = 8 })
    ]],
  })
  local recorded = recording.cleanly(folder, { ".", "--headless", "--record", "run" })
  test.truthy(recorded:find('"connect".*"time".*"left"'), recorded)
  -- The replay must not need the port.
  local taken = kept(net.listen(here, tonumber(recorded:match("(%d+)\n"))))
  test.equal(recording.cleanly(folder, { ".", "--headless", "--replay", "run" }), recorded)
  test.deepEqual(taken:poll(), {})
end)

test.it("the module enet is that of lua-enet", function()
  local server, client = enet.host_create(here .. ":*", 4, 2), enet.host_create()
  local function await(host, other)
    for _ = 1, 30000 do
      local event = host:service(1)
      if event then
        return event
      end
      test.falsy(other and other:service())
    end
  end
  test.truthy(server:compress_with_range_coder() and client:compress_with_range_coder())
  local peer = client:connect(server:get_socket_address(), 2, 77)
  test.deepEqual({ type(peer), peer:state(), peer:send("early") }, { "userdata", "connecting", -1 })
  test.deepEqual(await(client, server), { type = "connect", peer = peer, data = 0 })
  test.equal(peer:send(("ab\0"):rep(99), 1, "unsequenced"), 0)
  client:flush()
  local remote = server:get_peer(1)
  test.deepEqual(await(server), { type = "connect", peer = remote, data = 77 })
  test.deepEqual(await(server), { type = "receive", peer = remote, data = ("ab\0"):rep(99), channel = 1 })
  server:broadcast(12)
  server:flush()
  test.equal(await(client).data, "12")
  test.deepEqual({ tostring(peer), remote:index(), server:peer_count() }, { server:get_socket_address(), 1, 4 })
  test.deepEqual({ peer:ping_interval(250), peer:timeout(9, 8000, 9000) }, { 250, 9, 8000, 9000 })
  test.truthy(peer:connect_id() == remote:connect_id() and client:total_sent_data() > 0)
  test.equal(enet.host_create(server:get_socket_address()), nil)
  peer:disconnect_now(5)
  test.deepEqual(await(server), { type = "disconnect", peer = remote, data = 5 })
  server:destroy()
  client:destroy()
  test.equal(remote:state(), "disconnected")
  refuses("the host was destroyed", server.service, server)
end)

test.it("LuaSocket has TCP and its other modules", function()
  local listener = assert(socket.bind(here, 0))
  local client = assert(socket.connect(listener:getsockname(), (select(2, listener:getsockname()))))
  local served = assert(listener:accept())
  client:send("line\r\n")
  test.equal(served:receive(), "line")
  test.truthy(client:close() and served:close() and listener:close())
  test.equal(require("mime").b64("fox"), "Zm94")
  test.equal(require("socket.url").escape("a b"), "a%20b")
  test.equal(type(require("socket.http").request), "function")
end)
