local Random = require("corsac.math").Random
local command = require("tests.support.command")
local ffi = require("ffi")
local locale = require("tests.support.locale")
local storage = require("corsac.storage")
local system = require("tests.support.system")
local test = require("corsac.test")

test.beforeEach(storage.useTemporaryFolder)

local function pathOf(name)
  return ("%s/%s.json"):format(storage.folder(), name)
end

local function plant(name, text)
  os.execute("mkdir -p " .. command.quote(storage.folder()))
  command.write(pathOf(name), text)
end

local function envelope(data)
  return '{"format": "corsac-save", "version": 1, "data": ' .. data .. "}"
end

local function roundTrip(data)
  storage.save("slot", data)
  return storage.load("slot")
end

local function nested(depth, key)
  local data = {}
  for _ = 2, depth do
    data = { [key] = data }
  end
  return data
end

test.it("saves, lists, loads and removes", function()
  test.equal(storage.load("slot"), nil)
  test.deepEqual({ storage.exists("slot"), storage.remove("slot"), storage.list() }, { false, false, {} })
  storage.save("slot", { level = 1 })
  storage.save("slot", { level = 2 })
  storage.save("hráč 1.old", {})
  test.deepEqual(storage.list(), { "hráč 1.old", "slot" })
  test.deepEqual({ storage.exists("slot"), storage.load("slot") }, { true, { level = 2 } })
  test.truthy(storage.remove("slot"))
  test.deepEqual(storage.list(), { "hráč 1.old" })
end)

test.it("reads and writes version 1 of the format", function()
  local text = command.read("tests/storage/version1.json")
  local data = {
    best = 1200,
    bytes = "\0\255\128",
    empty = {},
    far = -math.huge,
    items = { "rope", 0.1, false },
    mixed = { [true] = "yes", [7] = "seventh", ["$price"] = 5 },
    name = "Žofie\n",
  }
  plant("old", text)
  test.deepEqual(storage.load("old"), data)
  storage.save("new", data)
  test.equal(command.read(pathOf("new")), text)
  plant("edited", "\239\187\191" .. text:gsub("\n", "\r\n") .. "\r\n")
  test.deepEqual(storage.load("edited"), data)
end)

test.it("gives back every kind of key", function()
  local shared = { 1 }
  for _, data in ipairs({
    { 1, nil, 3 },
    { [0] = "a", [1] = "b" },
    { [1] = "number", ["1"] = "string", [1.5] = "half", [-math.huge] = "far", [false] = false },
    { [""] = 1, ["\0"] = 2 },
    { ["\255"] = "\237\160\128" },
    { ["$number"] = "inf" },
    { ["$table"] = { { 1, 2 } } },
    { { "looks", "like" }, { "an", "object" } },
    { a = shared, b = shared },
    nested(100, 1),
    nested(100, 2),
  }) do
    test.deepEqual(roundTrip(data), data)
  end
end)

test.it("gives back every double exactly", function()
  local random, bits = Random.new(1), ffi.new("union { double number; uint32_t words[2]; }")
  local numbers = { 0, 5e-324, 1.7976931348623157e308, 2 ^ 53, 2 ^ 53 + 2, -2 ^ 63, 2 ^ 64, 1 / 3, math.huge }
  while #numbers < 5000 do
    bits.words[0], bits.words[1] = random:integer(0, 2 ^ 32 - 1), random:integer(0, 2 ^ 32 - 1)
    if bit.band(bits.words[1], 0x7ff00000) ~= 0x7ff00000 then
      table.insert(numbers, bits.number)
    end
  end
  test.deepEqual(roundTrip(numbers), numbers)
  local odd = roundTrip({ -1 / math.huge, 0 / 0 })
  test.equal(1 / odd[1], -math.huge)
  test.notEqual(odd[2], odd[2])
end)

test.it("gives back tables made at random", function()
  local random = Random.new(2)
  local function scalar()
    local byte = string.char(random:integer(0, 255))
    return random:pick({ true, false, random:integer(1, 3), random:normal(), byte, "$" .. byte, "é", "key" })
  end
  local function build(depth)
    local data = {}
    for i = 1, random:integer(0, 5) do
      data[random:chance(0.6) and i or scalar()] = depth > 0 and build(depth - 1) or scalar()
    end
    return data
  end
  local all = {}
  for i = 1, 300 do
    all[i] = build(i % 4)
  end
  test.deepEqual(roundTrip(all), all)
end)

test.it("names the place of what cannot be saved, and keeps the earlier save", function()
  storage.save("slot", { safe = true })
  local many, long = {}, {}
  for i = 1, 70 do
    long[i] = ("x"):rep(2 ^ 20)
  end
  for i = 1, 2000001 do
    many[i] = i
  end
  for text, data in pairs({
    ['data.hooks["on hit"] is a function'] = { hooks = { ["on hit"] = print } },
    ["data[1] is a cdata"] = { 1LL },
    ["data.seen has a table as a key"] = { seen = { [{}] = true } },
    ["tables are nested over 100 deep at data.a.a.a.a.a.a.a.a.a.a.a.a..."] = nested(101, "a"),
    ["nested over 100 deep"] = nested(100000, 1),
    ["over 2000000 values"] = many,
    ["over 64 MiB"] = long,
    ["data is 5"] = 5,
  }) do
    test.includes(test.errors(function() storage.save("slot", data) end), text)
  end
  test.deepEqual(storage.load("slot"), { safe = true })
end)

test.it("a name cannot leave the folder", function()
  local names = { "", ".", "..", "../up", "/absolute", "a/b", "a\\b", "C:", ".hidden", "end.", "a\nb", "a\0b" }
  table.insert(names, ("n"):rep(129))
  for _, name in ipairs(names) do
    for _, call in ipairs({ "save", "load", "exists", "remove", "setIdentity" }) do
      local problem = test.errors(function() storage[call](name, {}) end)
      test.includes(problem, "storage." .. call)
      test.includes(problem, name:find("\0", 1, true) and "no zero byte" or "cannot be a name")
    end
  end
  test.equal(io.open(storage.folder()), nil)
end)

test.it("a damaged file is an error, and is left as it is", function()
  local whole = envelope('{"a": 1}')
  for _, case in ipairs({
    { "", "input" },
    { whole:sub(1, -3), "unexpected end of input" },
    { whole .. "x", "line 1" },
    { whole .. "\0\0\0", "zero byte" },
    { envelope('{"a": "\255"}'), "UTF-8" },
    { envelope("[1e999]"), "overflow" },
    { "[1, 2]", '"format"' },
    { '{"version": 1, "data": {}}', '"format"' },
    { '{"format": "corsac-save", "version": "1", "data": {}}', '"version"' },
    { envelope("5"), '"data" is not a table' },
    { envelope('{"a": [{"$bytes": "0"}]}'), "hexadecimal digits at data.a[1]" },
    { envelope('{"a": {"$date": 1}}'), "tag is unknown or holds the wrong thing at data.a" },
    { envelope('{"$table": [], "b": 1}'), "a tag has other keys" },
    { envelope('{"$table": [[1]]}'), "not a key and a value" },
    { envelope('{"$table": [[[1], 1]]}'), "a key is not" },
    { envelope('{"$table": [[null, 1]]}'), "a key is not" },
    { envelope('{"$table": [[{"$number": "nan"}, 1]]}'), "a key is not" },
    { envelope('{"$table": [[1, 1], [1, 2]]}'), "a key is repeated at data[1]" },
    { envelope('[{"$ref": 1}]'), "refers to shared table 1, and has 0" },
    { envelope('[{"$ref": 0.5}]'), "holds the wrong thing at data[1]" },
    { envelope('{"$ref": 1}, "shared": [{"$ref": 1}]'), "shared[1] is not a table" },
    { envelope('{"$class": 5}'), "holds the wrong thing at data" },
    { envelope('[{"$class": "A", "$bytes": "00"}]'), "a tag has other keys" },
    { envelope('{"$table": [[{"$ref": 1}, 1]]}, "shared": [{}]'), "a key is not" },
    { envelope(('{"a":'):rep(100000) .. "1" .. ("}"):rep(100000)), "nested over 100 deep at data.a.a" },
    { ("["):rep(5000000), "nested over 100 deep" },
  }) do
    plant("slot", case[1])
    local problem = test.errors(function() storage.load("slot") end)
    test.includes(problem, pathOf("slot") .. " is damaged")
    test.includes(problem, case[2])
    test.equal(command.read(pathOf("slot")), case[1])
  end
end)

test.it("saving over a damaged file keeps a copy of it", function()
  for n = 1, 2 do
    plant("slot", "damaged " .. n)
    test.deepEqual(roundTrip({ n }), { n })
  end
  test.equal(command.read(pathOf("slot") .. ".damaged-1"), "damaged 1")
  test.equal(command.read(pathOf("slot") .. ".damaged-2"), "damaged 2")
  test.deepEqual(storage.list(), { "slot" })
end)

test.it("a newer file is neither read nor replaced", function()
  local text = '{"data": {"$future": 1}, "format": "corsac-save", "version": 3}'
  plant("slot", text)
  test.includes(test.errors(function() storage.load("slot") end), "version 3 of the format")
  test.includes(test.errors(function() storage.save("slot", {}) end), "is not replaced")
  test.equal(command.read(pathOf("slot")), text)
end)

test.it("what is in a save's place but cannot be read is not taken for no save", function()
  os.execute(("mkdir -p %s && ln -s nowhere %s"):format(command.quote(pathOf("a")), command.quote(pathOf("b"))))
  for _, name in ipairs({ "a", not system.windows and "b" or nil }) do
    test.includes(test.errors(function() storage.load(name) end), pathOf(name))
    test.includes(test.errors(function() storage.save(name, {}) end), pathOf(name))
  end
end)

local saver = [[
local storage = require("corsac").storage
if arg[1] then storage.setIdentity(arg[1]) end
storage.save("slot", { 0.5 })
io.write(storage.folder())
]]

test.it("each game has a folder in the user's data folder", function()
  local game, home = command.folder({ ["my game/main.lua"] = saver }) .. "/my game", command.folder() .. "/Žofie K"
  local function savedIn(env, identity)
    local result = command.run({ "run", game, "--", identity }, { env = env })
    test.includes(command.read(result.stdout .. "/slot.json"), "0.5")
    return result.stdout
  end
  local folder = savedIn({ HOME = home, XDG_DATA_HOME = home .. "/data" })
  test.equal(folder:match("^(.*)%-%x+$"), home .. "/data/corsac/my-game")
  if system.windows then
    -- With no APPDATA, Windows is asked.
    return test.match(savedIn({ XDG_DATA_HOME = "" }, "Fox"), "^C:/users/.*/AppData/Roaming/corsac/Fox$")
  end
  test.equal(savedIn({ HOME = home, XDG_DATA_HOME = "relative" }, "Fox"), home .. "/.local/share/corsac/Fox")
  local homeless = command.run({ "run", game }, { env = { HOME = "", XDG_DATA_HOME = "" } })
  test.includes(homeless.stderr, "set HOME or XDG_DATA_HOME")
end)

test.it("corsac test keeps away from the player's saves, and leaves nothing behind", function()
  local source = [[
    local storage, test = require("corsac.storage"), require("corsac.test")
    test.it("saves", function()
      test.equal(storage.load("slot"), nil)
      storage.save("slot", {})
    end)
  ]]
  local game = command.folder({ ["tests/a.test.lua"] = source, ["tests/b.test.lua"] = source })
  local empty = command.folder()
  local result = command.run({ "test", game }, { env = { HOME = empty, XDG_DATA_HOME = empty, TMPDIR = empty } })
  test.equal(result.status, 0, result.stdout)
  test.truthy(os.remove(empty), "the folder is still empty")
end)

test.it("a decimal comma in the locale changes nothing", function()
  local game = command.folder({
    ["main.lua"] = [[
      assert(os.setlocale(os.getenv("COMMA_LOCALE"), "numeric"))
      local storage = require("corsac.storage")
      storage.setIdentity("game")
      storage.save("slot", { 1234.5 })
      assert(storage.load("slot")[1] == 1234.5)
    ]],
  })
  local result = command.run({ "run", game }, { env = locale.withComma({ XDG_DATA_HOME = game }) })
  test.equal(result.status, 0, result.stderr)
  test.includes(command.read(game .. "/corsac/game/slot.json"), "1234.5")
end)

test.it("writes nested tables and tags in the order of their keys", function()
  storage.save("slot", { z = { { {} }, 2 }, a = { [math.huge] = { 'q"' }, [false] = -0.5 } })
  test.equal(
    (command.read(pathOf("slot")):gsub("%s", "")),
    '{"format":"corsac-save","version":1,"data":{"a":{"$table":[[false,-0.5],[{"$number":"inf"},["q\\""]]]},'
      .. '"z":[[{}],2]}}'
  )
end)

test.it("keeps a copy of a save whose only damage is a repeated key deep inside", function()
  local text = envelope('{"a": [1, {"$table": [[1, {"b": 2}], [2, 0], [1, {}]]}]}')
  plant("slot", text)
  storage.save("slot", {})
  test.equal(command.read(pathOf("slot") .. ".damaged-1"), text)
end)

test.it("keeps a copy of a file that was damaged after the game saved and loaded it", function()
  roundTrip({ level = 1 })
  local text = command.read(pathOf("slot")):gsub('"level":', '"level";')
  plant("slot", text)
  storage.save("slot", {})
  test.equal(command.read(pathOf("slot") .. ".damaged-1"), text)
end)

local counting = [[
local storage = require("corsac.storage")
local data = storage.load("slot") or { runs = 0 }
data.runs = data.runs + 1
storage.save("slot", data)
io.write(data.runs, " ", storage.folder())
]]

test.it("--headless changes the real saves, after copying those that a player has made", function()
  local game = command.folder({ ["main.lua"] = counting })
  local function play(...)
    return command.run({ "run", game, ... }, { env = { XDG_DATA_HOME = game } })
  end
  test.equal(play("--headless").stderr, "")
  local folder = play().stdout:match("^2 (.*)")
  test.includes(play("--headless").stderr, "kept as they were in " .. folder .. "/before-headless-1")
  local again = play("--headless")
  test.deepEqual({ again.stdout, again.stderr }, { "4 " .. folder, "" })
  test.includes(command.read(folder .. "/before-headless-1/slot.json"), '"runs": 2')
end)

test.it("--headless copies the saves of Corsac 0.1.0 before it changes them", function()
  local saved = '{"format": "corsac-save", "version": 1, "data": {"runs": 40}}'
  local game = command.folder({
    ["main.lua"] = 'require("corsac.storage").setIdentity("Fox")\n' .. counting,
    ["corsac/Fox/slot.json"] = saved,
  })
  test.match(command.run({ "run", game, "--headless" }, { env = { XDG_DATA_HOME = game } }).stdout, "^41 ")
  test.equal(command.read(game .. "/corsac/Fox/before-headless-1/slot.json"), saved)
end)

test.it("a lone script that is edited and moved keeps its saves, and one that may be is told where they are", function()
  local source = counting
  for i = 1, 20 do
    source = ("%slocal level%d = %d\n"):format(source, i, i)
  end
  local root = command.folder({ ["a/game.lua"] = source, ["b/c/fox.lua"] = source .. "local edited = true" })
  local other = command.folder({ ["fox.lua"] = source .. "local another = true" })
  local function play(script)
    return command.run({ "run", script }, { env = { XDG_DATA_HOME = root } })
  end
  play(root .. "/a/game.lua")
  os.remove(root .. "/a/game.lua")
  local folder = play(root .. "/b/c/fox.lua").stdout:match("^2 (.*)")
  local copy = play(other .. "/fox.lua")
  test.match(copy.stdout, "^1 ")
  test.includes(copy.stderr, ("a version of %s/b/c/fox.lua, copy that one's from %s to "):format(root, folder))
end)
