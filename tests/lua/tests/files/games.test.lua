-- `corsac.files` in whole games: packed, updated and replayed.

local command = require("tests.support.command")
local recording = require("tests.support.recording")
local test = require("corsac.test")
local zip = require("tests.support.zip")

local cleanly = recording.cleanly

local function game(source, others)
  others = others or {}
  others["main.lua"] = 'local corsac = require("corsac") local files = corsac.files\n' .. source
  local named = {}
  for name, content in pairs(others) do
    named["game/" .. name] = content
  end
  return command.folder(named)
end

local function stored(folder)
  return command.run({ "-c", "find data -type f | sort | xargs cksum" }, { program = "sh", folder = folder }).stdout
end

test.it("a game sees the same packed or not, and so does a lone script", function()
  local folder = game([[
    files.mount("mod.zip")
    files.mount("extra", { at = "levels" })
    for _, name in ipairs(files.list("levels", { recursive = true })) do
      print(name, files.read("levels" .. "/" .. name), files.info("levels" .. "/" .. name).size)
    end
    files.write("made.lua", "return 5")
    print(require("made"), require("modded"), files.exists(".corsac"))
  ]], {
    ["levels/1"] = "one", ["levels/deep/2"] = "two", ["levels/.DS_Store"] = "", ["extra/3"] = "three",
    ["mod.zip"] = zip({ { "modded.lua", "return 6" } }),
  })
  local expected = "1\tone\t3\n3\tthree\t5\ndeep/2\ttwo\t3\n5\t6\tfalse\n"
  test.equal(cleanly(folder, { "game" }), expected)
  for _, source in ipairs({ "game", "game/main.lua" }) do
    cleanly(folder, { "pack", source, "-o", "out.corsac" })
    test.equal(cleanly(folder, { "out.corsac" }), expected)
  end
end)

test.it("a game that writes nothing leaves nothing in the player's folders", function()
  local folder = game('print(files.read("a"), files.remove("a"), #files.list())')
  cleanly(folder, { "game" })
  test.falsy(io.open(folder .. "/data/corsac"))
end)

test.it("a written file hides the game's own until that changes, and is then kept aside", function()
  local folder = game('print(files.read("a"), (files.read("a.before-update"))) files.write("a", "mine")', { a = "v1" })
  test.equal(cleanly(folder, { "game" }), "v1\tnil\n")
  test.equal(cleanly(folder, { "game" }), "mine\tnil\n")
  command.write(folder .. "/game/a", "v2")
  test.equal(cleanly(folder, { "game" }), "v2\tmine\n")
  test.equal(cleanly(folder, { "game" }), "mine\tmine\n")
end)

test.it("a replay sees what the recording saw, and writes nothing", function()
  local folder = game([[
    if arg[1] then
      files.write("mods/a.zip", files.read("a.zip"))
      files.write("mods/b/b.lua", "return 'b'")
      return files.write("count", "1"), files.write("log", "old "), files.write("gone", "g"), files.write("moved", "m")
    end
    for _, name in ipairs(files.list("mods")) do files.mount("mods/" .. name) end
    print(require("a"), require("b"), files.read("new"), files.info("count").modified)
    files.write("count", tostring(files.read("count") + 1))
    files.write("new", "n")
    files.append("log", "new")
    files.append("own", "+")
    files.rename("moved", "here")
    print(files.remove("gone"), files.read("count"), files.read("log"), files.read("own"), files.read("here"))
    print(table.concat(files.list(), " "), (pcall(files.write, "mods", "")))
  ]], { ["a.zip"] = zip({ { "a.lua", "return 'a'" } }), own = "o" })
  cleanly(folder, { "pack", "game", "-o", "out.corsac" })
  for _, target in ipairs({ "game", "out.corsac" }) do
    command.run({ "-rf", folder .. "/data" }, { program = "rm" })
    cleanly(folder, { target, "--", "prepare" })
    local recorded = cleanly(folder, { target, "--record", "run" })
    test.truthy(recorded:find("true\t2\told new\to+\tm\n", 1, true), recorded)
    local before = stored(folder)
    test.equal(cleanly(folder, { target, "--replay", "run" }), recorded)
    test.equal(stored(folder), before)
    test.equal(cleanly(folder, { target, "--replay", "run" }, { XDG_DATA_HOME = command.folder() }), recorded)
  end
end)

test.it("a replay names a mounted file that has changed", function()
  local folder = game('files.mount("mod") print(files.read("a"))', { ["mod/a"] = "1" })
  cleanly(folder, { "game", "--record", "run" })
  command.write(folder .. "/game/mod/a", "2")
  test.truthy(recording.run(folder, { "game", "--replay", "run" }).stderr:find("--replay: a has changed", 1, true))
end)
