-- Packing a C++ game.

local command = require("tests.support.command")
local corsac = require("corsac")
local test = require("corsac.test")

local ending = command.windows and ".exe" or ""
local program = command.program:gsub("[^/]*$", "tests/shipped_game" .. ending, 1)
local it = test.skipIf(not io.open(program), "shipped_game is not built")

local function run(folder, arguments, other)
  return command.run(arguments, { folder = folder, program = other, env = { XDG_DATA_HOME = folder .. "/data" } })
end

local function project()
  return command.folder({
    ["fox/.gitignore"] = "made/\nnotes.txt\n",
    ["fox/words.txt"] = "yip",
    ["fox/notes.txt"] = "",
    ["fox/made/fox.png"] = corsac.png.encode(1, 1, "\255\0\0\255"),
    ["fox/made/other.png"] = "",
    ["fox/CMakeLists.txt"] = "",
    ["fox/src/main.cpp"] = "",
    ["fox/src/game.h"] = "",
    ["fox/out/CMakeCache.txt"] = "",
    ["fox/out/secret.txt"] = "",
  })
end

it("takes its files without its source, runs from anywhere, and keeps its saves in a later release", function()
  local folder = project()
  for _, case in ipairs({ { "one", "yip first\n" }, { "deep/日本 two", "yip again\n" } }) do
    local result = run(folder, { "pack", "fox", "--program", program, "-o", case[1] })
    test.equal(result.status, 0, result.stderr)
    test.match(result.stderr, "^[^\n]*\n  made/other.png %(ignored by git%): the program may use it\n[^\n]*\n$")
    test.includes(result.stdout, "Packed 2 files")
    test.includes(result.stdout, "source code and builds: CMakeLists.txt, out/, src/game.h, src/main.cpp\n")
    result = run(folder, {}, case[1] .. "/shipped_game" .. ending)
    test.equal(result.stdout:gsub("\r", ""), case[2], result.stderr)
  end
  if not command.windows then
    test.includes(run(folder, { "one/shipped_game" }, "ldd").stdout, "/one/lib/libopenal")
  end
end)

it("says what is wrong with the request", function()
  local folder = project()
  local other = command.windows and "linux" or "windows"
  for reason, words in pairs({
    ["is not a program for Linux or Windows"] = { "fox", "--program", "fox/words.txt", "-o", "out" },
    ["a .corsac file cannot hold a C++ game"] = { "fox", "--program", program, "-o", "a.corsac" },
    ["; build the game for"] = { "fox", "--program", program, "--for", other, "-o", "out" },
    ["name the folder of its files, and add --program"] = { program, "-o", "out" },
    ["does not call corsac::runMain"] = { "fox", "--program", "/bin/sh", "-o", "out" },
  }) do
    test.includes(run(folder, { "pack", unpack(words) }).stderr, reason)
  end
end)
