local test = require("corsac.test")
local watch = require("tests.support.watch")

test.it("changes code and constants, and keeps what the game has changed", function()
  watch.play({
    ["m.lua"] = [[
      local M = { speed = 1, x = 0, colors = { sky = { 0, 0, 1 } }, gone = true, enemies = { "a", "b" } }
      local gravity, steps, target, log = 10, 0, nil, {}
      local function pull() return gravity end
      function M.step() steps, target, M.x = steps + 1, "fox", M.x + M.speed; table.insert(log, pull()) end
      function M.state() return steps, target, log end
      function M.hot() local sum = 0; for _ = 1, 1000 do sum = sum + pull() end; return sum end
      return M]],
  }, function(driver, t)
    local M = require("m")
    local sky = M.colors.sky
    M.step()
    table.remove(M.enemies, 1)
    t.equal(M.hot(), 10000)
    driver.edit("m.lua", "speed = 1", "speed = 5", "= 10,", "= 20,", "0, 0, 1", "1, 0, 1", "gone = true", "new = 7")
    t.deepEqual(driver.files, { "m.lua" })
    M.step()
    t.equal(require("m"), M)
    t.deepEqual({ M.state() }, { 2, "fox", { 10, 20 } })
    t.deepEqual({ M.x, M.new, M.hot(), sky, M.enemies }, { 6, 7, 20000, { 1, 0, 1 }, { "b" } })
    t.equal(M.gone, nil)

    -- A constant that becomes a variable, in a loop that is compiled.
    driver.edit("m.lua", "sum = sum + pull()", "gravity = gravity + 1; sum = sum + pull()", "x = 0", "x = 100")
    t.deepEqual({ M.hot(), M.hot(), M.x }, { 20000 + 500500, 1020000 + 500500, 6 })
    driver.edit("m.lua", "return gravity", "return -gravity")
    M.step()
    t.deepEqual({ M.state() }, { 3, "fox", { 10, 20, -2020 } })
    t.equal(driver.starts, 1)
  end)
end)

test.it("reaches objects, subclasses, copies of functions, closures and coroutines", function()
  watch.play({
    ["m.lua"] = [[
      local Fox = { legs = 4 }
      Fox.__index = Fox
      local Cub = setmetatable({}, Fox)
      Cub.__index, Fox.Cub = Cub, Cub
      local made = 0
      local function sound() return "yip" end
      function Fox.new(class) made = made + 1; return setmetatable({ id = made }, class) end
      function Fox:speak() return sound() .. self.id end
      function Fox.later() return function() return sound() .. made end end
      function Fox.old() end
      return Fox]],
    ["lone.lua"] = "return function() return 1 end",
  }, function(driver, t)
    local Fox, lone = require("m"), require("lone")
    local fox, cub, speak, later = Fox:new(), Fox.Cub:new(), Fox.speak, Fox.later()
    local listeners = { [Fox.speak] = true, Fox.speak }
    local thread = coroutine.wrap(function(method)
      coroutine.yield()
      return method(fox)
    end)
    thread(Fox.speak)
    driver.edit("m.lua", "yip", "woof", "self.id", "-self.id", "Fox.old() end", "Fox:count() return made end")
    t.deepEqual({ fox:speak(), cub:speak(), speak(fox), thread() }, { "woof-1", "woof-2", "woof-1", "woof-1" })
    t.deepEqual(listeners, { [Fox.speak] = true, Fox.speak })
    t.equal(getmetatable(Fox:new()), getmetatable(fox))
    t.deepEqual({ cub:count(), later(), fox.old == nil }, { 3, "woof3", true })
    driver.edit("lone.lua", "1", "2")
    t.deepEqual({ lone(), require("lone")() }, { 2, 2 })
  end)
end)

test.it("runs main.lua again as far as run, and the rest once, with the latest values", function()
  local result = watch.play({
    ["main.lua"] = [[
      local game, score, bonus = { lives = 3 }, 0, 1
      function game:win() score, self.lives = score + bonus, self.lives - 1 end
      require("corsac").run(require("driver").attach(game))
      print("after", score, game.lives)]],
  }, function(driver)
    driver.edit("main.lua", "0, 1", "0, 10")
    driver.game:win()
    driver.edit("main.lua", "score + bonus", "score + 2 * bonus")
    driver.game:win()
    driver.saveBad("main.lua", "local unfinished", "no longer calls run")
    driver.game:win()
  end)
  test.equal(result.stdout, "the scenario ended\nafter\t50\t0\n")
end)

test.it("reloads a module that calls run, and the file that requires it", function()
  watch.play({
    ["main.lua"] = 'LEVEL = 1; require("game")',
    ["game.lua"] = 'require("corsac").run(require("driver").attach({ speed = 1 }))',
  }, function(driver, t)
    driver.edit("game.lua", "1", "2")
    driver.edit("main.lua", "1", "3")
    t.deepEqual({ driver.game.speed, rawget(_G, "LEVEL") }, { 2, 3 })
  end)
end)

test.it("passes changed constants on to the files that copied them", function()
  watch.play({
    ["config.lua"] = "return { width = 10 }",
    ["number.lua"] = "return 1",
    ["layout.lua"] = 'return { half = require("config").width / 2 }',
    ["m.lua"] = [[
      local half, n, calls = require("layout").half, require("number"), 0
      return { get = function() calls = calls + 1; return half, n, calls end }]],
  }, function(driver, t)
    local get = require("m").get
    get()
    driver.edit("config.lua", "10", "30")
    t.deepEqual({ get() }, { 15, 1, 2 })
    driver.edit("number.lua", "1", "2")
    t.deepEqual({ get() }, { 15, 2, 3 })
  end)
end)

test.it("treats globals, and what a file adds to another's table, in the same way", function()
  watch.play({
    ["base.lua"] = "return { own = 1 }",
    ["m.lua"] = [[
      SPEED, SCORE, Player, World = 1, 0, { hp = 3 }, World or { age = 0 }
      local base, calls = require("base"), 0
      function Player.hit() Player.hp = Player.hp - 1 end
      function World.tick() calls = calls + 1; return calls end
      function base.added() return "a", calls end]],
  }, function(driver, t)
    local G, base = _G, require("base")
    local Player, hit, added = G.Player, G.Player.hit, base.added
    G.SCORE, G.World.age = 5, 9
    hit()
    G.World.tick()
    driver.edit("m.lua", "= 1,", "= 2,", "hp - 1", "hp - 10", '"a"', '"b"', "calls + 1", "calls + 100")
    hit()
    driver.edit("base.lua", "1", "2")
    t.equal(G.Player, Player)
    t.deepEqual({ G.SPEED, G.SCORE, Player.hp, G.World.age, G.World.tick(), added() }, { 2, 5, -8, 9, 101, "b", 101 })
    driver.edit("m.lua", "= 2,", "= 3,", "calls + 100", "calls + 1")
    t.deepEqual({ G.SPEED, G.World.tick(), base.own, base.added() }, { 3, 102, 2, "b", 102 })
  end)
end)

test.it("removes a global that no file sets any more, unless it is state", function()
  local result = watch.play({
    ["before.lua"] = "-- empty",
    ["after.lua"] = "SHARED = 1\nlocal unrelated = {\n  DEBUG = true }",
    ["a.lua"] = "DEBUG, SHARED, SCORE, World = true, 1, 0, { age = 0 }\nfunction Moved() return 1 end",
    ["m.lua"] = 'require("before") require("a") require("after")',
  }, function(driver, t)
    local G = _G
    G.SCORE, G.World.age = 4, 2
    driver.save("before.lua", "function Moved() return 1 end")
    driver.save("a.lua", "-- empty")
    t.deepEqual({ G.DEBUG == nil, G.SHARED, G.SCORE, G.World.age, G.Moved() }, { true, 1, 4, 2, 1 })
    driver.edit("before.lua", "1", "2")
    t.equal(G.Moved(), 2)
  end)
  test.includes(result.stderr, "the global SCORE stays")
  test.includes(result.stderr, "the global World stays")
  test.falsy(result.stderr:find("DEBUG") or result.stderr:find("Moved"), result.stderr)
end)

test.it("a field or a class that is renamed keeps its state, and one that is replaced does not", function()
  local result = watch.play({
    ["m.lua"] = [[
      local Bat = {}
      Bat.__index = Bat
      function Bat.speed() return 1 end
      return { Bat = Bat, score = 0, player = { x = 0 }, bow = { damage = 3 } }]],
  }, function(driver, t)
    local m = require("m")
    local bat, player, bow = setmetatable({}, m.Bat), m.player, m.bow
    m.score, player.x = 7, 5
    driver.save("m.lua", (driver.read("m.lua"):gsub("Bat", "Owl")))
    driver.edit("m.lua", "score", "points", "player", "hero", "bow = { damage = 3", "axe = { damage = 9", "1", "2")
    t.deepEqual({ bat.speed(), m.points, m.hero.x, bow.damage, m.axe.damage }, { 2, 7, 5, 3, 9 })
    t.truthy(m.hero == player and not m.score and getmetatable(bat) == m.Owl)
  end)
  test.falsy(result.stderr:find("corsac:"), result.stderr)
end)

test.it("tells of objects whose class has moved to another file, and of names that have moved in a list", function()
  local result = watch.play({
    ["bat.lua"] = "local Bat = {} Bat.__index = Bat return Bat",
    ["m.lua"] = 'local Bat = {} Bat.__index = Bat return { Bat = Bat, weapons = { "sword", "bow" } }',
  }, function(driver)
    driver.bat = setmetatable({}, require("m").Bat)
    driver.edit("m.lua", "{} Bat.__index = Bat", 'require("bat")', '"sword"', '"dagger", "sword"')
  end)
  test.includes(result.stderr, "objects of the class Bat keep its old code")
  test.includes(result.stderr, "rows of weapons have moved")
end)

test.it("does not take one table or function for another when a name is pointed elsewhere", function()
  watch.play({
    ["themes.lua"] = 'return { dark = { name = "dark" }, light = { name = "light" } }',
    ["m.lua"] = [[
      local menu, play = { name = "menu" }, { name = "play" }
      local function nothing() return "nothing" end
      local M = { first = menu, menu = menu, play = play, theme = require("themes").dark, a = nothing, b = nothing }
      return M]],
  }, function(driver, t)
    local M = require("m")
    local menu, play, b = M.menu, M.play, M.b
    driver.edit("m.lua", "first = menu", "first = play", ".dark", ".light", "a = nothing", "a = function() end")
    t.deepEqual({ menu.name, play.name, require("themes").dark.name, b() }, { "menu", "play", "dark", "nothing" })
    t.truthy(M.first == play and M.menu == menu and M.theme == require("themes").light)
  end)
end)

test.it("keeps FFI data and Corsac's objects until their own statement changes", function()
  watch.play({
    ["m.lua"] = [[
      local corsac, ffi = require("corsac"), require("ffi")
      ffi.cdef("struct fox { int age; };")
      local Fox = ffi.metatype("struct fox", { __index = { years = function(fox) return fox.age end } })
      local count = 4
      local M = { Fox = Fox, Pair = ffi.typeof("struct { int a, b; }"), up = corsac.math.Vec3.new(0, 1, 0) }
      M.cells = ffi.new("int[?]", count)
      M.second = ffi.cast("int*", M.cells) + 1
      M.tick = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end)
      M.random = corsac.math.Random.new(
        7
      )
      return M]],
  }, function(driver, t)
    local M, ffi = require("m"), require("ffi")
    local fox, pair, random = M.Fox(3), M.Pair(), M.random
    M.cells[1] = 9
    M.tick()
    driver.edit("m.lua", "return fox.age", "return 7 * fox.age", "0, 1, 0", "0, 2, 0")
    t.deepEqual({ fox:years(), M.cells[1], M.second[0], M.up.y, ffi.istype(M.Pair, pair) }, { 21, 9, 9, 2, true })
    t.equal(M.random, random)
    t.equal(M.tick(), 2)
    driver.edit("m.lua", "count = 4", "count = 8", "  7\n", "  8\n", "7 * fox", "2 * fox")
    M.cells[1] = 5
    t.deepEqual({ fox:years(), ffi.sizeof(M.cells), M.second[0] }, { 6, 32, 5 })
    t.equal(M.random:integer(1, 1e9), require("corsac").math.Random.new(8):integer(1, 1e9))
    driver.saveBad("m.lua", driver.edited("m.lua", "int age", "float age"), "restart it")
  end)
end)

test.it("keeps the last good version after a bad save, and takes the next good one", function()
  local result = watch.play({ ["m.lua"] = "LEVEL = 1\nreturn { get = function() return 1 end }" }, function(driver, t)
    local M = require("m")
    driver.saveBad("m.lua", "\nreturn { get = }", "m.lua:2: unexpected symbol")
    driver.saveBad("m.lua", 'LEVEL = 2\nerror("no")', "m.lua:2: no")
    driver.saveBad("m.lua", "local M = {}", "no longer returns anything")
    driver.saveBad("m.lua", 'return { get = require("new.folder.get") }', "module 'new.folder.get' not found")
    os.execute("mkdir -p new/folder")
    driver.saveBad("new/folder/get.lua", "return nil + 1", "new/folder/get.lua:1: attempt")
    t.deepEqual({ M.get(), rawget(_G, "LEVEL") }, { 1, 1 })
    driver.write("new/folder/get.lua", "return function() return 2 end")
    driver.waitUntil("the module works", function()
      return M.get() == 2
    end)
    driver.save("new/folder/get.lua", "\239\187\191return function()\r\n\treturn 3\r\nend\r\n")
    t.equal(M.get(), 3)
  end)
  test.includes(result.stderr, "corsac: m.lua is not reloaded, and its last good version stays:\nm.lua:2:")
end)

test.it("sees a save however the editor makes it", function()
  watch.play({ ["lib/v.lua"] = "return { 1 }", ["elsewhere/v.lua"] = "return { 7 }" }, function(driver, t)
    local v = require("lib.v")
    local function after(script, expected)
      driver.reloading(function()
        os.execute(script)
      end)
      t.equal(v[1], expected, script)
    end
    after("echo 'return { 2 }' >lib/.v.tmp && mv lib/.v.tmp lib/v.lua", 2)
    os.rename("lib/v.lua", "lib/v.lua~")
    driver.frames(20)
    after("echo 'return { 3 }' >lib/v.lua", 3)
    driver.write("lib/v.lua", "")
    driver.frames(20)
    after("echo 'return { 4 }' >>lib/v.lua", 4)
    after("mkdir new && echo 'return { 5 }' >new/v.lua && rm -r lib && mv new lib", 5)
    after("echo 'return { 6 }' >lib/v.lua", 6)
    after("ln -sf ../elsewhere/v.lua lib/v.lua", 7)
    after("echo 'return { 8 }' >elsewhere/v.lua", 8)
  end)
end)
