local command = require("tests.support.command")
local corsac = require("corsac")
local recording = require("tests.support.recording")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")

local threads = corsac.threads
local start = threads.startFromString

test.it("a channel is a queue of copies", function()
  local channel, sent = threads.channel(), { 1, a = { "\0" } }
  test.deepEqual({ channel:push(sent), channel:push(false), channel:push(0.5) }, { 1, 2, 3 })
  sent[1] = 2
  test.deepEqual({ channel:count(), channel:peek(), channel:wasTaken(1) }, { 3, { 1, a = { "\0" } }, false })
  test.deepEqual({ channel:pop()[1], channel:wait(), channel:wasTaken(2) }, { 1, false, true })
  channel:clear()
  test.deepEqual({ channel:wait(0.01), channel:supply(1, 0.01), channel:count() }, { nil, false, 1 })
  test.equal(threads.channel("a"), threads.channel("a"))
end)

test.it("carries vectors, bitmaps, null and channels, and says where anything else is", function()
  local channel, inner = threads.channel(), threads.channel()
  inner:push("kept")
  channel:push({ inner, corsac.math.Vec2.new(3, 4), corsac.bitmap.new(2, 1, { 1, 0, 0 }), corsac.json.null })
  inner = nil -- luacheck: ignore 311
  collectgarbage()
  local got = channel:pop()
  test.deepEqual({ got[1]:pop(), got[2]:length(), got[3]:get(1, 0), got[4] }, { "kept", 5, 1, corsac.json.null })
  local cycle = {}
  cycle[1], cycle[2] = cycle, cycle
  refuses("channel:push: value.a[1] is a function", channel.push, channel, { a = { print } })
  refuses("holds itself", channel.push, channel, cycle)
  refuses("nil means that there is none", channel.push, channel, nil)
end)

test.it("workers share jobs, use the game's modules and files, and give results", function()
  local jobs, sums, workers = threads.channel(), threads.channel(), {}
  for i = 1, 3 do
    workers[i] = start([[
      local jobs, sums, _, name = ...
      for job in function() return jobs:wait() or nil end do
        sums:atomically(function() sums:push(sums:pop() + job) end)
      end
      require("corsac").files.write(name, require("tests.support.zip")({}))
      return name, nil, require("utf8").char(233)
    ]], jobs, sums, nil, "w" .. i)
  end
  sums:push(0)
  for i = 1, 503 do
    jobs:push(i <= 500 and i)
  end
  for i, worker in ipairs(workers) do
    test.truthy(worker:wait())
    test.deepEqual({ worker:isRunning(), worker:results() }, { false, "w" .. i, nil, "é" })
    test.equal(corsac.files.info("w" .. i).size, 22)
  end
  test.equal(sums:pop(), 125250)
end)

test.it("a worker's error ends a wait, once, with its line", function()
  local channel = threads.channel()
  local worker = start("local a\nreturn a.b")
  refuses("a worker failed: worker:2: attempt to index", channel.wait, channel)
  test.truthy(worker:wait() and worker:error():find("worker:2"))
  refuses("would wait for ever", channel.wait, channel)
  for source, expected in pairs({
    ["x ="] = "worker:1: unexpected symbol",
    ["return require('corsac').audio"] = "worker:1: a worker cannot use corsac.audio",
    ["os.exit()"] = "would end the game",
    ["return print"] = "the worker's result: value[1] is a function",
  }) do
    worker = start(source)
    refuses(expected, worker.wait, worker)
  end
  refuses("there is no such file", threads.start, "absent.lua")
end)

test.it("a worker's error is raised in the next frame, unless the game catches it", function()
  local quiet = start("error('mine')")
  quiet:catchErrors()
  test.truthy(quiet:wait() and quiet:error():find("mine"))
  local folder = command.folder({
    ["main.lua"] = 'local corsac = require("corsac") corsac.threads.start("w.lua") corsac.run({})',
    ["w.lua"] = "local function dig()\n  error('rock')\nend\ndig()",
  })
  local result = recording.run(folder, { ".", "--headless", "--size", "8x8", "--record", "run" })
  test.equal(result.status, 1)
  test.truthy(result.stderr:find("a worker failed: w.lua:2: rock\n  at w.lua:2 in dig", 1, true), result.stderr)
  test.truthy(recording.run(folder, { ".", "--headless", "--replay", "run" }).stderr:find("w.lua:2: rock", 1, true))
end)

local endless = {
  "while true do end",
  "while true do pcall(function() while true do end end) end",
  "while true do pcall(channel.wait, channel:count() and require('corsac').threads.channel()) end",
  "require('corsac').threads.sleep(1e9)",
  "coroutine.wrap(function() while true do end end)()",
}

test.it("stop ends a worker wherever it is, and frees what it holds", function()
  local channel = threads.channel()
  for _, body in ipairs({ "channel:atomically(function() while true do end end)", unpack(endless) }) do
    local worker = start("local channel = ... channel:supply(1) " .. body, channel)
    channel:wait()
    test.falsy(worker:wait(0.05))
    worker:stop()
    test.truthy(worker:wait(60), body)
    test.deepEqual({ worker:error(), channel:count() }, { nil, 0 })
  end
end)

test.it("endless workers do not keep the game from ending", function()
  for _, ending in ipairs({ "", "os.exit(0)" }) do
    local folder = command.folder({
      ["main.lua"] = ([[
        local threads = require("corsac").threads
        local channel = threads.channel()
        for _, body in ipairs({ %q, %q, "require('socket').sleep(1000)" }) do
          threads.startFromString("local channel = ... channel:push(1) " .. body, channel)
          channel:wait()
        end
      ]]):format(endless[2], endless[4]) .. ending,
    })
    recording.cleanly(folder, { "." })
  end
end)

test.it("a packed game's replay gets what the workers gave, in the same frames, and runs none", function()
  local folder = command.folder({
    ["game/main.lua"] = [[
      local corsac = require("corsac")
      local out, game, frames = corsac.threads.channel("out"), {}, 0
      local worker = corsac.threads.start("w.lua")
      function game:update()
        frames = frames + 1
        local reply = out:pop()
        if reply then
          print(frames, reply:wait(), worker:wait(), worker:results(), corsac.files.read("made"))
          game.quit()
        end
      end
      corsac.run(game, { width = 8, height = 8 })
    ]],
    ["game/w.lua"] = [[
      local corsac = require("corsac")
      io.stderr:write("ran")
      local reply = corsac.threads.channel()
      corsac.threads.sleep(0.1)
      corsac.threads.channel("out"):push(reply)
      reply:push(corsac.now())
      corsac.files.write("made", tostring(corsac.now()))
      return os.clock()
    ]],
  })
  recording.cleanly(folder, { "pack", "game/main.lua", "-o", "game.corsac" })
  local recorded = recording.cleanly(folder, { "game.corsac", "--headless", "--record", "run" })
  local replayed = recording.run(folder, { "game.corsac", "--headless", "--replay", "run" })
  test.deepEqual({ replayed.status, replayed.stdout, replayed.stderr }, { 0, recorded, "" })
end)
