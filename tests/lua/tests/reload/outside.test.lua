-- What a top level takes from outside its file, and what it does there, under --watch.

local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")
local watch = require("tests.support.watch")

test.it("saves, files, clocks and random numbers give what they gave, and expressions of them follow", function()
  watch.play({
    ["score.txt"] = "10",
    ["m.lua"] = [[
      local corsac = require("corsac")
      local M = { speed = 1, progress = corsac.storage.load("p") or { gold = 100 }, had = corsac.storage.exists("p") }
      M.best = tonumber(io.open("score.txt"):read("*a")) + 1
      M.lines = io.lines("score.txt")()
      M.times = { os.time(), os.clock(), corsac.now(), io.popen("date +%N"):read("*a") }
      M.noise = io.open("/dev/urandom"):read(8)
      M.x = math.random(1e9)
      M.y = math.random(1e9) + 1
      M.seeded = corsac.math.Random.new():number()
      M.shared = require("dice"):number()
      M.id = require("ids")()
      return M]],
    ["dice.lua"] = 'return require("corsac").math.Random.new(1)',
    ["ids.lua"] = "local last = 0; return function() last = last + 1; return last end",
  }, function(driver, t)
    local M, buffer, dice = require("m"), require("string.buffer"), require("dice")
    require("corsac").storage.save("p", { gold = 150 })
    driver.write("score.txt", "99")
    require("ids")()
    dice:number()
    local before, state = buffer.decode(buffer.encode(M)), dice:state()
    driver.edit("m.lua", "return M", "-- a comment\nreturn M")
    t.deepEqual(M, before)
    driver.edit("m.lua", "speed = 1", "speed = 2", ")) + 1", ")) + 5", "1e9) + 1", "1e9) + 2",
      "M.x =", "local _ = math.random(1e9)\nM.x =")
    before.speed, before.best, before.y = 2, 15, before.y + 1
    t.deepEqual({ M, dice:state(), require("ids")() }, { before, state, 3 })
  end)
end)

test.it("a top level draws the random numbers that it would without --watch, and follows an edited seed", function()
  watch.play({
    ["m.lua"] = [[
      local function draw(seed)
        local numbers = {}
        for round = 1, 2 do
          math.randomseed(seed + round)
          for _ = 1, 50 do
            numbers[#numbers + 1] = math.random() + math.random(10) + math.random(-3, 70)
          end
        end
        return numbers
      end
      return { draw = draw, numbers = draw(5), speed = 1 }]],
  }, function(driver, t)
    local m = require("m")
    t.deepEqual(m.numbers, m.draw(5))
    driver.edit("m.lua", "speed = 1", "speed = 2")
    t.deepEqual(m.numbers, m.draw(5))
    driver.edit("m.lua", "draw(5)", "draw(50)")
    t.deepEqual(m.numbers, m.draw(50))
  end)
end)

test.it("saves, files, commands and sounds are not written, run or played again", function()
  watch.play({
    ["m.lua"] = [[
      local corsac = require("corsac")
      local progress = corsac.storage.load("p") or { gold = 1 }
      corsac.storage.save("p", progress)
      local M = { log = assert(io.open("log.txt", "w")) }
      M.log:write("started\n")
      os.remove("lock")
      os.execute("echo ran >>runs.txt")
      corsac.audio.setVolume(0.5)
      return M]],
    ["level.lua"] = [[
      local world = require("world")
      world.land:dig(0, world.land:heightAt(0, 0), 0, 1)
      world.beep:play({ loop = true })
      return { number = 1 }]],
    ["world.lua"] = "return {}",
  }, function(driver, t)
    local corsac, M, world = require("corsac"), require("m"), require("world")
    corsac.storage.save("p", { gold = 500 })
    corsac.audio.setVolume(0.25)
    M.log:write("played\n")
    driver.write("lock", "held")
    driver.edit("m.lua", "gold = 1", "gold = 2, gems = 0", 'assert(io.open("log.txt", "w"))', 'io.open("log.txt", "w")')
    M.log:write("reloaded\n")
    M.log:flush()
    t.deepEqual({ corsac.storage.load("p"), corsac.audio.volume() }, { { gold = 500 }, 0.25 })
    t.deepEqual({ driver.read("log.txt"), driver.read("lock"), (driver.read("runs.txt")) },
      { "started\nplayed\nreloaded\n", "held", "ran\n" })
    driver.edit("m.lua", "0.5", "0.75")
    t.equal(corsac.audio.volume(), 0.75)

    world.land = corsac.terrain.new({ generator = function() return 9 end, distance = 8 })
    world.beep = driver.assets:sound({ 0, 0.5, 0, -0.5 })
    local level = require("level")
    local height = world.land:heightAt(0, 0)
    driver.edit("level.lua", "number = 1", "number = 2")
    t.deepEqual({ level.number, world.land:heightAt(0, 0), corsac.audio.voiceCount() }, { 2, height, 1 })
  end)
end)

local events = [[
  local events, listeners = { set = {}, all = {} }, {}
  function events.on(name, listener)
    listeners[name] = listeners[name] or {}
    table.insert(listeners[name], listener)
  end
  function events.emit(name)
    local heard = {}
    for _, listener in ipairs(listeners[name] or {}) do heard[#heard + 1] = listener() end
    return table.concat(heard, " ")
  end
  return events]]

test.it("a listener is there once, and comes, changes and goes with its line", function()
  watch.play({
    ["events.lua"] = events,
    ["config.lua"] = "return { word = 'a' }",
    ["other.lua"] = 'local on = require("events").on; on("hit", function() return "other" end);'
      .. 'on("late", string.char)',
    ["main.lua"] = 'require("m"); require("other"); require("corsac").run(require("driver").attach({}))',
    ["m.lua"] = [[
      local events, word = require("events"), require("config").word
      events.on("hit", function() return word end)
      events.set[function() return 1 end] = true
      table.insert(events.all, { name = "fox", hp = 3 })
      -- more]],
  }, function(driver, t)
    local bus = require("events")
    local fox = bus.all[1]
    local function check(heard)
      t.deepEqual({ bus.emit("hit"), bus.all[1] == fox, #bus.all, next(bus.set, (next(bus.set))) }, { heard, true, 2 })
    end
    bus.on("hit", function() return "game" end)
    table.insert(bus.all, { name = "cub" })
    driver.edit("m.lua", "-- more", "-- more, soon")
    check("a other game")
    driver.edit("config.lua", "'a'", "'b'")
    check("b other game")
    driver.edit("m.lua", "return word", "return word:upper()", "return 1", "return 2", "hp = 3", "hp = 4")
    check("B other game")
    t.deepEqual({ next(bus.set)(), fox.hp }, { 2, 4 })
    driver.edit("m.lua", "-- more", 'events.on("hit", function() return "new" end)\nevents.on("late", string.char) --')
    check("B new other game")
    t.equal(bus.emit("late"), " ")
    driver.edit("m.lua", 'events.on("hit", function() return word:upper() end)', "")
    check("new other game")
    driver.edit("other.lua", '"other"', '"theirs"')
    check("new theirs game")
    driver.edit("m.lua", 'events.on("hit", function() return "new" end)', "", 'events.on("late", string.char)', "")
    check("theirs game")
    t.equal(bus.emit("late"), "")
    driver.saveBad("m.lua", driver.read("m.lua") .. '\nevents.on("hit", print); error("no")', "no")
    check("theirs game")
  end)
end)

test.it("a file that guards its own work keeps it, and other files' additions to its tables stay", function()
  watch.play({
    ["events.lua"] = events,
    ["part.lua"] = "Game.part = { size = 1 }",
    ["fresh.lua"] = 'FRESH = 5; require("events").on("hit", function() return "fresh" end)',
    ["plain.lua"] = 'Plain = { a = 1 }; require("addition")',
    ["addition.lua"] = "Plain.b = 2",
    ["m.lua"] = [[
      Game = Game or { list = {} }
      require("part")
      require("plain")
      if not Game.started then
        Game.started = true
        require("events").on("hit", function() return "once" end)
      end
      table.insert(Game.list, { name = "row" })
      Game.size = Game.part.size * 2]],
  }, function(driver, t)
    local Game, bus = rawget(_G, "Game"), require("events")
    for factor = 3, 4 do
      driver.edit("m.lua", "* " .. factor - 1, "* " .. factor)
      t.deepEqual({ Game.size, #Game.list, bus.emit("hit") }, { factor, 1, "once" })
    end
    driver.edit("plain.lua", "a = 1 }", 'a = 3 }; require("fresh"); Plain.c = FRESH')
    t.deepEqual({ rawget(_G, "Plain"), rawget(_G, "FRESH"), bus.emit("hit") },
      { { a = 3, b = 2, c = 5 }, 5, "once fresh" })
    driver.edit("fresh.lua", '"fresh"', '"newer"')
    driver.edit("plain.lua", "a = 3", "a = 4")
    t.deepEqual({ rawget(_G, "Plain"), bus.emit("hit") }, { { a = 4, b = 2, c = 5 }, "once newer" })
  end)
end)

test.it("a top level follows the Lua files and watched files that it reads, and names others", function()
  local result = watch.play({
    ["data.lua"] = "return 1",
    ["watched.txt"] = "a",
    ["other.txt"] = "x",
    ["m.lua"] = [[
      require("corsac").watch("watched.txt")
      return { dofile("data.lua"), io.lines("watched.txt")(), (io.lines("other.txt")()) }]],
  }, function(driver, t)
    for _, line in ipairs({ "echo y >other.txt; echo b >watched.txt", "echo return 2 >data.lua" }) do
      driver.reloading(function() os.execute(line) end)
    end
    t.deepEqual(require("m"), { 2, "b", "x" })
  end)
  test.includes(result.stderr, "other.txt has changed, but is read as it was")
end)

test.it("a renamed local keeps its value, and an FFI array grows with its constant", function()
  local result = watch.play({
    ["m.lua"] = [[
      local ffi, M = require("ffi"), {}
      local most, score = 10, 0
      function M.start()
        score, M.cells, M.other = 7, ffi.new("int[?]", most * 2), ffi.new("int[?]", 7)
        M.cells[3], M.third = 5, M.cells + 3
      end
      function M.last() return score, most * 2 - 1 end
      return M]],
  }, function(driver, t)
    local M, ffi = require("m"), require("ffi")
    M.start()
    driver.save("m.lua", (driver.edited("m.lua", "= 10", "= 50"):gsub("score", "points")))
    M.third[0] = M.third[0] + 1
    t.deepEqual({ ffi.sizeof(M.cells), ffi.sizeof(M.other), M.cells[3], M.cells[99], M.last() },
      { 400, 28, 6, 0, 7, 99 })
  end)
  test.includes(result.stderr, "an FFI array of 20 elements that the game has made has grown to 100")
end)

test.it("the cells of an FFI grid keep their rows and columns when its sides are edited", function()
  watch.play({
    ["m.lua"] = [[
      local ffi, M = require("ffi"), {}
      local W, H, D = 12, 8, 5
      local function voxel(x, y, z) return (z * H + y) * W + x end
      function M.start()
        M.tiles, M.pixels = ffi.new("int[?]", W * H), ffi.new("uint8_t[?]", W * H * 4)
        M.voxels = ffi.new("short[?]", W * H * D)
      end
      function M.cell(x, y, value)
        if value then
          M.tiles[y * W + x] = value
          M.pixels[(y * W + x) * 4 + 3] = value
          M.voxels[voxel(x, y, 4)] = value
        end
        return { M.tiles[x + y * W], M.pixels[(y * W + x) * 4 + 3], M.voxels[voxel(x, y, 4)] }
      end
      return M]],
  }, function(driver, t)
    local M = require("m")
    M.start()
    M.cell(2, 3, 7)
    M.cell(11, 7, 9)
    driver.edit("m.lua", "12, 8", "20, 15")
    t.deepEqual({ M.cell(2, 3), M.cell(11, 7), M.cell(19, 14) }, { { 7, 7, 7 }, { 9, 9, 9 }, { 0, 0, 0 } })
    driver.edit("m.lua", "20, 15", "10, 15")
    t.deepEqual({ M.cell(2, 3), M.cell(1, 8) }, { { 7, 7, 7 }, { 0, 0, 0 } })
  end)
end)

test.it("so do those of a grid that counts from 1, and an array with a width of its own keeps its indices", function()
  watch.play({
    ["m.lua"] = [[
      local ffi, M = require("ffi"), {}
      local width, height = 6, 9
      function M:start() self.cells = ffi.new("int[?]", width * height + 1) end
      function M:index(x, y) return (y - 1) * width + x end
      return M]],
    ["own.lua"] = [[
      local ffi, M = require("ffi"), {}
      local side = 20
      function M:start() self.side, self.cells = side, ffi.new("int[?]", side * side) end
      function M:index(x, y) return y * self.side + x end
      return M]],
  }, function(driver, t)
    local both = { require("m"), require("own") }
    for _, grid in ipairs(both) do
      grid:start()
      grid.cells[grid:index(6, 9)] = 4
    end
    driver.edit("own.lua", "20", "30")
    driver.edit("m.lua", "6, 9", "7, 9")
    for _, grid in ipairs(both) do
      t.equal(grid.cells[grid:index(6, 9)], 4)
    end
  end)
end)

system.onLinux("POSIX")("a top level's C calls are not made again, unless they deal in pointers", function()
  local result = watch.play({
    ["m.lua"] = [[
      local ffi, M = require("ffi"), { speed = 1 }
      ffi.cdef("int system(const char*), rand(), open(const char*, int), close(int); long read(int, char*, size_t);")
      ffi.C.system("echo once >>log")
      M.roll = ffi.C.rand()
      local file, bytes = ffi.C.open("/dev/urandom", 0), ffi.new("char[16]")
      M.noise = ffi.string(bytes, ffi.C.read(file, bytes, 8))
      ffi.C.close(file)
      return M]],
    ["pointers.lua"] = [[
      local ffi, M = require("ffi"), { speed = 1 }
      ffi.cdef("char* strdup(const char*); void free(void*);")
      require("corsac").replay.value("greeting", function() ffi.C.system("echo wrapped >>log") end)
      local text = ffi.C.strdup("fox")
      M.name = ffi.string(text)
      ffi.C.free(text)
      return M]],
  }, function(driver, t)
    local M, pointers = require("m"), require("pointers")
    local roll, noise = M.roll, M.noise
    driver.edit("m.lua", "speed = 1", "speed = 2")
    driver.edit("pointers.lua", "fox", "vixen")
    t.deepEqual({ M, pointers.name }, { { speed = 2, roll = roll, noise = noise }, "vixen" })
    driver.edit("m.lua", "once", "edited")
    t.equal(driver.read("log"), "once\nwrapped\nedited\n")
    driver.saveBad("m.lua", driver.edited("m.lua", "bytes, 8", "bytes, 9"), "call of read takes what open gave")
  end)
  test.includes(result.stderr, "pointers.lua: its C calls are made again, because of strdup")
end)

test.it("the objects of a save that a top level loads are left as the game has them", function()
  watch.play({
    ["m.lua"] = [[
      local storage, Fox = require("corsac").storage, {}
      Fox.__index = Fox
      function Fox:legs() return 3 end
      storage.register("Fox", Fox)
      storage.save("p", { fox = setmetatable({ runs = 0 }, Fox) })
      local M = storage.load("p")
      M.fox.runs = M.fox.runs + 1
      return M]],
  }, function(driver, t)
    local fox = require("m").fox
    fox.hp = 5
    driver.edit("m.lua", "return 3", "return 4")
    t.deepEqual({ require("m").fox == fox, fox.runs, fox.hp, fox:legs() }, { true, 1, 5, 4 })
  end)
end)

test.it("an edit that needs a restart says so", function()
  local result = watch.play({
    ["main.lua"] = [[
      require("ffi").cdef("typedef struct { int a; } pair;")
      local game, width = {}, 100
      function game.later()
        return function() return "old" end
      end
      game.dice = require("corsac").math.Random.new(width)
      function game.wait()
        coroutine.yield("first")
      end
      function game.getWidth() return width end
      require("corsac").run(require("driver").attach(game), { width = width })
      print("bye")]],
  }, function(driver)
    driver.game.closure = driver.game.later()
    driver.game.waiting = coroutine.wrap(driver.game.wait)
    driver.game.waiting()
    driver.edit("main.lua", "first", "second", "100", "200", "bye", "goodbye", '"old"', '"new"')
    driver.saveBad("main.lua", driver.edited("main.lua", "int a", "int a, b"), "declaration of pair has changed")
  end)
  for _, note in ipairs({
    "run's option width has changed", "the code after run", "made at line 4 keep their old",
    "inside the function at line 7", "dice stays as it was made with the old width",
  }) do
    test.includes(result.stderr, note)
  end
end)

test.it("counters in globals do not count again, and a default that is edited follows", function()
  watch.play({
    ["m.lua"] = "LOADS = (LOADS or 0) + 1\nWorld = World or { size = 1, age = 0 }\nWorld.made = (World.made or 0) + 1",
  }, function(driver, t)
    local World = rawget(_G, "World")
    World.age = 9
    driver.edit("m.lua", "size = 1", "size = 2")
    t.deepEqual({ rawget(_G, "LOADS"), rawget(_G, "World") == World, World },
      { 1, true, { size = 2, age = 9, made = 1 } })
  end)
end)

test.it("a game with a loop of its own is told that it is not reloaded", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local draw = require("corsac").draw.new(nil, { width = 2, height = 2 })
      for _ = 1, 250 do draw:beginFrame() draw:endFrame() end]],
  })
  local result = command.run({ folder, "--watch", "--headless" })
  test.deepEqual({ result.status, select(2, result.stderr:gsub("a loop of its own is not reloaded", "")) }, { 0, 1 })
end)
