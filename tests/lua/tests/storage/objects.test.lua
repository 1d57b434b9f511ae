local M = require("corsac.math")
local command = require("tests.support.command")
local storage = require("corsac.storage")
local test = require("corsac.test")

test.beforeEach(storage.useTemporaryFolder)

local function roundTrip(data)
  storage.save("slot", data)
  return storage.load("slot")
end

---Runs `main.lua` of the folder, with its saves in that folder.
local function run(folder, ...)
  local result = command.run({ "run", ".", "--", ... }, { folder = folder, env = { XDG_DATA_HOME = folder } })
  test.equal(result.status, 0, result.stderr)
  return result.stdout, result.stderr
end

test.it("reads and writes version 2 of the format", function()
  local hero, party = {}, {}
  storage.register("Hero", hero)
  storage.register("Party", party)
  local text, path = command.read("tests/storage/version2.json"), storage.folder() .. "/slot.json"
  storage.save("slot", {})
  command.write(path, text)
  local data = assert(storage.load("slot"))
  test.truthy(data.leader == data.party[1] and data.leader.friend == data.leader)
  test.truthy(getmetatable(data.leader) == hero and getmetatable(data.party) == party)
  test.deepEqual({ data.leader.hp, data.spawn:length() }, { 7, 5 })
  storage.save("slot", data)
  test.equal(command.read(path), text)
end)

test.it("a table that is held in two places loads as one, and equal ones stay apart", function()
  local bow = { arrows = 3 }
  local data = roundTrip({ bag = { bow, { arrows = 3 } }, [false] = bow })
  data[false].arrows = 2
  test.deepEqual(data.bag, { { arrows = 2 }, { arrows = 3 } })
end)

test.it("keeps cycles of any length, through the root too", function()
  local world = {}
  for i = 1, 5000 do
    world[i] = { number = i, world = world }
  end
  for i, room in ipairs(world) do
    room.east = world[i % #world + 1]
  end
  local data = roundTrip(world)
  for i, room in ipairs(data) do
    test.truthy(room.number == i and room.world == data and room.east == data[i % 5000 + 1])
  end
  local doubling = {}
  for _ = 1, 70 do
    doubling = { doubling, doubling }
  end
  data = roundTrip(doubling)
  test.equal(data[1][2], data[2][1])
end)

test.it("Corsac's vectors, matrices and generators come back as themselves", function()
  local random = M.Random.new(5)
  random:number()
  local data = roundTrip({ M.Vec2.new(1, 2), M.Vec3.new(1, 2, 2), M.vec3.new(4, 5, 6), random, random })
  test.equal(data[1] * 2, M.Vec2.new(2, 4))
  test.equal(data[2]:length(), 3)
  test.deepEqual({ type(data[3]), data[3].z }, { "cdata", 6 })
  test.equal(data[4], data[5])
  test.equal(data[4]:number(), random:number())
  local matrix = roundTrip({ M.mat4.translate(1, 2, 3) })[1]
  test.equal(M.mat4.transformPoint(matrix, { 1, 1, 1 }), M.Vec3.new(2, 3, 4))
end)

local class = "local C = {} C.__index = C function C:name() return %q end\n"

test.it("finds the classes that modules return in the next run", function()
  local folder = command.folder({
    ["foes/bat.lua"] = class:format("bat") .. "return C",
    ["defaults.lua"] = "return { name = function() return 'default' end }",
    ["main.lua"] = [[
      local storage, Bat, defaults = require("corsac.storage"), require("foes.bat"), require("defaults")
      if ... then storage.save("slot", { setmetatable({}, Bat), setmetatable({}, { __index = defaults }) }) end
      for _, each in ipairs(storage.load("slot")) do io.write(each:name(), " ") end
    ]],
  })
  run(folder, "save")
  test.deepEqual({ run(folder) }, { "bat default ", "" })
end)

test.it("a class that is not there yet is kept by name, and register brings it", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local storage = require("corsac.storage")
      if ... then
        local Fox = {}; storage.register("Fox", Fox)
        return storage.save("slot", { setmetatable({ hp = 3 }, Fox) }), nil
      end
      storage.save("slot", storage.load("slot"))
      local fox = storage.load("slot")[1]
      io.write(tostring(getmetatable(fox)), fox.hp)
      storage.register("Fox", { __index = { legs = 4 } })
      io.write(fox.legs)
    ]],
  })
  run(folder, "save")
  local stdout, stderr = run(folder)
  test.equal(stdout, "nil34")
  test.includes(stderr, 'main.lua:6: storage.load: "slot": there is no class "Fox" yet')
end)

test.it("a program that sets its objects' metatables by itself goes on working", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local storage = require("corsac.storage")
      local Sealed, mt = { __metatable = false, __index = { legs = 4 } }, { __index = { legs = 2 } }
      storage.save("slot", { a = { setmetatable({}, Sealed) }, b = { { setmetatable({}, mt) } } })
      local data = storage.load("slot")
      io.write(setmetatable(data.a[1], Sealed).legs, setmetatable(data.b[1][1], mt).legs)
    ]],
  })
  local stdout, stderr = run(folder)
  test.equal(stdout, "42")
  test.includes(stderr, "the metatable of data.a[1] has no name")
  test.includes(stderr, "storage.register")
end)

test.it("a save cannot load a module, or forge one of Corsac's objects", function()
  local folder = command.folder({
    ["evil.lua"] = "print('ran')",
    ["corsac/game/slot.json"] = [[{"format": "corsac-save", "version": 2, "data":
      [{"$class": "evil"}, {"$class": "os"}, {"$class": "corsac.mesh"}, {"$class": "Noise"}, {"$class": "{_G}"}]}]],
    ["corsac/game/bad.json"] = [[{"format": "corsac-save", "version": 2, "data": [{"$class": "corsac.Random"}]}]],
    ["main.lua"] = [[
      local storage, Noise = require("corsac.storage"), require("corsac.math").Noise
      storage.setIdentity("game")
      for _, each in ipairs(storage.load("slot")) do assert(getmetatable(each) == nil) end
      io.write(select(2, pcall(storage.load, "bad")))
    ]],
  })
  test.match(run(folder), '^main.lua:4: storage.load: "bad": a corsac.Random in it is damaged')
  test.includes(test.errors(function() storage.register("Noise", M.Noise) end), "one of Corsac's own")
  test.includes(test.errors(function() storage.register("corsac.Vec2", {}) end), "storage.register")
end)

for kind, choice in pairs({
  ["a global that a call gives"] = "Hero = make(choice)",
  ["a module that passes it on"] = "local m = package.loaded Hero = make(choice) m.hero, m[choice] = Hero, Hero",
  ["a global that picks from a table"] = "Hero = classes[choice]",
  ["a local that picks from a list"] = "local all = { make 'wizard', make 'knight' } local Hero = all[... and 1 or 2]",
  ["a global that picks a local"] = "local a, b = make 'wizard', make 'knight' Hero = ... and a or b",
  ["a global that a function sets"] = "local function pick() Hero = make(choice) end pick()",
  ["a local that a function sets"] = "local Hero; (function() Hero = make(choice) end)()",
  ["a field that a function sets"] = "Game = {}; (function() Game.Hero = make(choice) end)() local hero = Game.Hero",
}) do
  test.it(kind .. " is no name, so an object never loads as another class", function()
    local folder = command.folder({
      ["main.lua"] = ([[
        local storage, choice = require("corsac.storage"), ... or "knight"
        local function make(name)
          return { __index = { name = function() return name end } }
        end
        local classes = { wizard = make("wizard"), knight = make("knight") }
        %s
        if ... then storage.save("slot", setmetatable({ hp = 3 }, Hero or hero)) end
        local loaded = storage.load("slot")
        io.write(loaded.hp, " ", loaded.name and loaded.name() or "plain")
      ]]):format(choice),
    })
    test.includes(select(2, run(folder, "wizard")), "the metatable of data has no name")
    test.equal(run(folder), "3 plain")
  end)
end

test.it("a class whose registered name goes to another is not saved under it", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local storage = require("corsac.storage")
      local Bat, Rat = { __index = { name = "bat" } }, { __index = { name = "rat" } }
      storage.register("Foe", Bat)
      storage.register("Foe", Rat)
      storage.save("slot", { setmetatable({}, Bat), setmetatable({}, Rat) })
      for _, each in ipairs(storage.load("slot")) do io.write(each.name or "plain", " ") end
    ]],
  })
  test.equal(run(folder), "plain rat ")
end)

test.it("saves objects that hold their class, as those of middleclass do", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local storage = require("corsac.storage")
      local Cat = { __instanceDict = { __index = { speak = function(self) return self.word end } } }
      storage.register("Cat", Cat)
      if ... then
        local cat = setmetatable({ class = Cat, word = "mew" }, Cat.__instanceDict)
        cat.friend = cat
        storage.save("slot", cat)
        assert(cat.class == Cat)
      end
      local cat = storage.load("slot")
      io.write(cat:speak(), " ", tostring(cat.class == Cat and cat.friend == cat))
    ]],
  })
  run(folder, "save")
  test.deepEqual({ run(folder) }, { "mew true", "" })
end)

test.it("a save with a damaged matrix is copied before it is replaced", function()
  local path = storage.folder() .. "/slot.json"
  local text = '{"format": "corsac-save", "version": 2, "data": {"gold": 9, "at": {"$class": "corsac.Mat4"}}}'
  storage.save("slot", {})
  command.write(path, text)
  test.includes(test.errors(function() storage.load("slot") end), "a corsac.Mat4 in it is damaged")
  storage.save("slot", {})
  test.equal(command.read(path .. ".damaged-1"), text)
end)

test.it("a game's class may have a field _kind, as Corsac's do", function()
  local Foe = { _kind = "foe", legs = function() return 4 end }
  Foe.__index = Foe
  storage.register("Foe", Foe)
  test.equal(roundTrip({ setmetatable({}, Foe) })[1].legs(), 4)
end)
