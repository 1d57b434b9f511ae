-- Each thing that differs between two runs is the same in a replay.

local command = require("tests.support.command")
local ordered = require("corsac.internal.ordered")
local recording = require("tests.support.recording")
local test = require("corsac.test")

local cleanly = recording.cleanly

local function recordAndReplay(source, options)
  local folder = command.folder({ ["main.lua"] = 'local corsac = require("corsac")\n' .. source })
  local recorded = cleanly(folder, { ".", "--headless", "--record", "run", unpack(options or {}) })
  test.equal(cleanly(folder, { ".", "--headless", "--replay", "run" }, { TZ = "XXX-13" }), recorded)
  return recorded, folder
end

test.it("seeds, clocks, arguments, the size and timings come back, and so does the picture", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local corsac = require("corsac")
      math.randomseed(os.clock() * 1e6)
      local random, frames = corsac.math.Random.new(), 0
      print(os.time(), os.date(), os.date("*t").hour, os.time({ year = 2020, month = 1, day = 1 }), ...)
      corsac.run({
        draw = function(_, draw)
          frames = frames + 1
          print(corsac.now(), os.clock(), collectgarbage("count"), draw:stats().gpuMs, draw:targetSize())
          draw:setColor(random:number(), math.random(), corsac.now() % 1)
          draw:rect(0, 0, 8, 8)
        end,
      }, { frames = 2 })
      print(frames, corsac.math.freshSeed(), corsac.now())
    ]],
  })
  local recorded = cleanly(folder, {
    ".", "--headless", "--size", "12x10", "--frames", "5", "--record", "run", "--screenshot", "a.png", "--", "é", "",
  })
  test.match(recorded, "\té\t\n.*\t12\t10\n5\t")
  local replay = { ".", "--headless", "--replay", "run", "--screenshot", "b.png", "--stats", "s.json", "--validate" }
  test.equal(cleanly(folder, replay, { TZ = "XXX-13" }), recorded)
  recording.samePicture(folder, "a.png", "b.png")
end)

test.it("tables are walked in one order, whatever their keys", function()
  local printed = recordAndReplay([[
    local mixed, made = { 10, 20, [-1] = 0, [2.5] = 0, [true] = 0, [false] = 0, b = 0, a = 0, ab = 0 }, {}
    for i = 1, 300 do
      local key = i % 3 == 0 and {} or i % 3 == 1 and function() return i end or coroutine.create(print)
      made[key] = i
      -- Freed blocks are used again, so that addresses are in no order.
      local _ = { {}, tostring(os.clock()) }
      collectgarbage("step")
    end
    for key in pairs(mixed) do io.write(tostring(key), " ") end
    for key in next, mixed do io.write(tostring(key), " ") end
    local count = 0
    for _, i in pairs(made) do
      count = count + 1
      assert(i == count)
    end
    io.write(count)
  ]])
  test.equal(printed, ("-1 1 2 2.5 a ab b false true "):rep(2) .. "300")
end)

test.it("pairs and next keep Lua's rules", function()
  local random = require("corsac.math").Random.new(1)
  local set = {}
  for round = 1, 300 do
    for _ = 1, random:integer(0, 6) do
      local key = random:integer(1, 12)
      set[({ key, "k" .. key, key > 6, {} })[random:integer(1, 4)]] = round
    end
    local left = {}
    for key, value in pairs(set) do
      left[key] = value
    end
    local step, state = ordered.pairs(set)
    for key, value in round % 2 == 0 and step or ordered.next, round % 2 == 0 and state or set do
      test.equal(left[key], value)
      left[key] = nil
      -- Removing the present key or a later one is allowed, and so is a collection.
      local removed = ({ key, (next(left)) })[random:integer(1, 5)]
      if removed ~= nil then
        set[removed], left[removed] = nil, nil
      end
      if random:integer(1, 200) == 1 then
        collectgarbage()
      end
    end
    test.equal(next(left), nil)
  end
  test.equal(ordered.next({}), nil)
  test.errors(function() ordered.pairs(nil) end, "bad argument #1 to 'pairs' (table expected, got nil)")
end)

test.it("saves come from the recording, and the player's own are neither read nor written", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local corsac = require("corsac")
      local storage = corsac.storage
      storage.setIdentity("fox")
      local land = corsac.terrain.new({ generator = function() return 5 end, distance = 8 })
      print(land:load("land"), land:heightAt(0, 0), storage.exists("count"), table.concat(storage.list(), " "))
      print(pcall(storage.load, "broken"))
      local count = (storage.load("count") or { 0 })[1] + 1
      storage.save("count", { count })
      storage.save("extra " .. count, {})
      land:dig(0, land:heightAt(0, 0), 0, 2)
      land:save("land")
      print(storage.load("count")[1], storage.remove("extra 1"))
      if corsac.replay.isReplaying() then
        local file = io.open(storage.folder() .. "/count.json", "w")
        assert(not file or file:close())
      end
    ]],
    ["data/corsac/fox/broken.json"] = "{",
  })
  local function saves()
    return command.run({ "-c", "ls -l --full-time data/corsac/fox; cat data/corsac/fox/*" }, {
      folder = folder, program = "sh",
    }).stdout
  end
  cleanly(folder, { "." })
  local recorded = cleanly(folder, { ".", "--record", "run" })
  test.match(recorded, "^true\t3\ttrue\tbroken count land\nfalse\t.*is damaged.*\n2\tfalse\n$")
  cleanly(folder, { "." })
  local before = saves()
  test.equal(cleanly(folder, { ".", "--replay", "run" }), recorded)
  test.equal(cleanly(folder, { ".", "--replay", "run" }, { XDG_DATA_HOME = folder .. "/none" }), recorded)
  test.falsy(io.open(folder .. "/none"))

  -- Nor by a game that has changed since.
  local changed = command.folder({
    ["main.lua"] = [[
      local storage = require("corsac").storage
      storage.setIdentity("fox")
      for _ = 1, 9 do
        storage.save("count", { 99 })
        storage.remove("broken")
      end
    ]],
  })
  local result = recording.run(changed, { ".", "--replay", folder .. "/run" }, { XDG_DATA_HOME = folder .. "/data" })
  test.includes(result.stderr, 'departs from the recording before its first frame: the game asks for "save ')
  test.equal(saves(), before)
end)

test.it("terrain arrives in the frames in which it arrived", function()
  local printed = recordAndReplay([[
    local land = corsac.terrain.new({ distance = 96, workers = corsac.replay.isReplaying() and 1 or 3 })
    repeat
      local share = land:preload(0, 0)
      local stats = land:stats()
      print(share, stats.groups, stats.meshingMs)
      if corsac.replay.isRecording() then
        os.execute("sleep 0.02")
      end
    until share == 1
  ]])
  test.match(printed, "\n1\t[1-9]")
end)

test.it("a game passes values of its own, which are read only when recording", function()
  local printed, folder = recordAndReplay([[
    local value = corsac.replay.value("news", function(x)
      assert(corsac.replay.isRecording())
      return { x, os.clock(), 0 / 0, text = "\0" }
    end, 7)
    print(value[1], value[2], value[3], #value.text, corsac.replay.value("none", function() end), os.clock())
    local timer = corsac.now() + 0.01
    while corsac.now() < timer do end
  ]])
  test.match(printed, "^7\t[%d.e-]+\tnan\t1\tnil\t")
  test.less(#command.read(folder .. "/run"), 4e6)

  local replay = require("corsac.replay")
  test.deepEqual({ replay.isRecording(), replay.isReplaying(), replay.value("a", math.abs, -2) }, { false, false, 2 })
  test.includes(test.errors(function() replay.value("a", function() return print end) end), '"a" cannot be kept')
  test.includes(test.errors(function() replay.value("a", 1) end), "a function")
end)

test.it("a program with two runs replays both, and --frames stops a replay early", function()
  local printed, folder = recordAndReplay([[
    for run = 1, 2 do
      corsac.run({ update = function() print(run, corsac.now()) end }, { width = 4, height = 4, frames = 2 })
      print(corsac.math.freshSeed())
    end
  ]])
  local cut = recording.run(folder, { ".", "--headless", "--replay", "run", "--frames", "1" })
  test.equal(cut.stdout:match("^.-\n"), printed:match("^.-\n"))
  test.includes(cut.stderr, "the replay has ended before this run")
end)

test.it("--frames-to writes every frame, and the game still gets its own captures", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local frame = 0
      require("corsac").run({
        draw = function(_, draw)
          assert((draw:capturePixels() ~= nil) == (frame > 0) and not draw:capturePixels())
          frame = frame + 1
          draw:setClearColor(frame / 255, 0, 0)
        end,
      }, { width = 6, height = 4, frames = 3 })
    ]],
  })
  cleanly(folder, { ".", "--headless", "--frames-to", "film/shot 1", "--screenshot", "last.png", "--validate" })
  for frame = 1, 3 do
    local path = ("%s/film/shot 1/%06d.png"):format(folder, frame)
    local width, height, pixels = require("corsac.png").decode(command.read(path))
    test.deepEqual({ width, height, pixels[0] }, { 6, 4, frame })
  end
  test.falsy(io.open(folder .. "/film/shot 1/000004.png"))
  recording.samePicture(folder, "last.png", "film/shot 1/000003.png")

  for name, reason in pairs({ ["film/shot 1"] = "already holds frames", ["last.png"] = "is not a folder" }) do
    local result = recording.run(folder, { ".", "--headless", "--frames-to", name })
    test.match(result, { status = 2 })
    test.includes(result.stderr, reason)
  end
end)

test.it("a table whose keys keep changing is walked in the order of a fresh copy", function()
  local pool, changing = { true, false }, {}
  for i = 1, 100 do
    table.move({ i * 37 % 101 - 50.5, "key" .. i, {} }, 1, 3, #pool + 1, pool)
  end
  local function order(from)
    local values = {}
    for _, value in ordered.pairs(from) do
      values[#values + 1] = value
    end
    return values
  end
  for round = 1, 40 do
    for i = round % 7 + 1, #pool, round % 5 + 2 do
      changing[pool[i]] = not changing[pool[i]] and i or nil
    end
    local copy = {}
    for key, value in pairs(changing) do
      copy[key] = value
    end
    test.deepEqual(order(changing), order(copy))
  end
end)
