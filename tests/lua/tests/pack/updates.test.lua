-- What a packed game has written, once a later release of the game runs.

local command = require("tests.support.command")
local test = require("corsac.test")

-- Prints each file that is named, and adds "+" to those whose names come with one.
local game = [[
  for _, word in ipairs(arg) do
    local name, plus = word:match("^(.-)(%+?)$")
    local file = io.open(name)
    io.write(file and file:read("*a") or "none", " ")
    if file then file:close() end
    if plus == "+" then file = io.open(name, "a") file:write("+") file:close() end
  end
]]

local function run(folder, ...)
  local result = command.run({ ... }, { folder = folder, env = { XDG_DATA_HOME = folder .. "/data" } })
  test.equal(result.status, 0, result.stderr)
  return result.stdout, result.stderr
end

local function release(folder, files)
  for name, text in pairs(files) do
    command.write(folder .. "/fox/" .. name, text)
  end
  run(folder, "pack", "fox", "-o", "a.corsac")
end

local function play(folder, ...)
  return run(folder, "a.corsac", "--", ...)
end

local function played()
  local folder = command.folder({ ["fox/main.lua"] = game, ["fox/levels/1"] = "one", ["fox/score"] = "0" })
  release(folder, {})
  test.equal(play(folder, "levels/1+", "score+", "notes+"), "one 0 none ")
  return folder
end

test.it("reads a file that the update changed, and keeps the player's copy", function()
  local folder = played()
  release(folder, { ["levels/1"] = "two" })
  local output, warnings = play(folder, "levels/1+", "levels/1.before-update", "score", "notes")
  test.equal(output, "two one+ 0+ + ")
  test.match(warnings, "^corsac: this release has a new levels/1,[^\n]*/files/levels/1%.before%-update\n$")
  test.deepEqual({ play(folder, "levels/1") }, { "two+ ", "" })

  release(folder, { ["levels/1"] = "six" })
  test.equal(play(folder, "levels/1", "levels/1.before-update", "levels/1.before-update.1"), "six two+ one+ ")
end)

test.it("does the same for a file that only the update has", function()
  local folder = played()
  release(folder, { notes = "new" })
  test.equal(play(folder, "notes", "notes.before-update", "levels/1"), "new + one+ ")
end)

test.it("leaves the player's files alone when the update changes others, or agrees with them", function()
  local folder = played()
  release(folder, { other = "a", score = "0+" })
  test.deepEqual({ play(folder, "levels/1", "score", "score.before-update") }, { "one+ 0+ none ", "" })
end)

test.it("keeps reading what was written with no record of the release, and says so once", function()
  local folder = played()
  test.equal(command.run({ "-c", "rm -r data/corsac/*/files/.corsac" }, { program = "sh", folder = folder }).status, 0)
  local output, warnings = play(folder, "score")
  test.equal(output, "0+ ")
  test.includes(warnings, "which it wrote, in place of this release's score")
  test.deepEqual({ play(folder, "score") }, { "0+ ", "" })
  release(folder, { score = "9" })
  test.equal(play(folder, "score", "levels/1"), "9 one+ ")
end)

test.it("moves nothing of the player's in a replay", function()
  local folder = played()
  command.write(folder .. "/old.corsac", command.read(folder .. "/a.corsac"))
  run(folder, "a.corsac", "--record", "a.run", "--", "score")
  release(folder, { ["levels/1"] = "two" })
  run(folder, "a.corsac", "--replay", "a.run", "--headless")
  test.equal(run(folder, "old.corsac", "--", "levels/1"), "one+ ")
end)
