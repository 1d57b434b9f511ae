local command = require("tests.support.command")
local system = require("tests.support.system")
local test = require("corsac.test")

local function listing(folder)
  return command.run({ "-c", "find . -mindepth 1 | LC_ALL=C sort" }, { program = "sh", folder = folder }).stdout
end

local function succeeds(arguments, options)
  local result = command.run(arguments, options)
  test.equal(result.status, 0, result.stdout .. result.stderr)
  return result
end

test.it("writes a game that runs, draws and passes its one test", function()
  local folder = command.folder()
  succeeds({ "new", "fox" }, { folder = folder })
  local options = { "--headless", "--frames", "3", "--size", "160x90", "--validate", "--screenshot", "fox.png" }
  test.equal(succeeds({ "fox", unpack(options) }, { folder = folder }).stderr:find("corsac:"), nil)
  local _, _, pixels = require("corsac.png").decode(command.read(folder .. "/fox.png"))
  local at = (70 * 160 + 80) * 4
  test.deepEqual({ pixels[at], pixels[at + 1], pixels[at + 2] }, { 245, 148, 66 }, "the fox's fur")
  test.includes(succeeds({ "test" }, { folder = folder .. "/fox" }).stdout, "1 passed, 0 failed, 0 skipped")
end)

test.it("treats any name as text, and prints commands that can be pasted", function()
  local names = system.windows and { "it's ü & (x); 100% {0}", "-fox", "]] error() --" }
    or { [[it's "ü" $(touch x); 100% {0}\]], "-fox", "]] error() --\n" }
  for _, name in ipairs(names) do
    local folder = command.folder()
    local result = succeeds({ "new", name:find("^%-") and "./" .. name or name }, { folder = folder })
    local line = 'corsac() { printf "%s" "$2"; }; ' .. result.stdout:match("  (corsac test .*)$")
    test.equal(succeeds({ "-c", line }, { program = "sh", folder = folder }).stdout:gsub("^%./", ""), name)
    test.equal(succeeds({ "-A" }, { program = "ls", folder = folder }).stdout, name .. "\n")
    succeeds({ "test", folder .. "/" .. name })
  end
end)

test.it("makes missing parents, and fills a folder that has only hidden files", function()
  local folder = command.folder({ ["clone/.git/HEAD"] = "mine" })
  succeeds({ "new", "games/2027/fox/" }, { folder = folder })
  succeeds({ "new", "." }, { folder = folder .. "/clone" })
  test.equal(command.read(folder .. "/clone/.git/HEAD"), "mine")
  test.equal(listing(folder .. "/clone"):gsub("%./%.git[^\n]*\n", ""), listing(folder .. "/games/2027/fox"))
end)

test.it("overwrites nothing, and leaves nothing when it refuses", function()
  local folder = command.folder({ ["game/main.lua"] = "mine", ["set/.luarc.json"] = "mine", file = "mine" })
  succeeds({ "-s", "nowhere", "link" }, { program = "ln", folder = folder })
  local before = listing(folder)
  for name, reason in pairs({
    game = 'already holds "main.lua"',
    set = '.luarc.json" is in the way',
    file = "is not a folder",
    ["file/fox"] = "is not a folder",
    link = not system.windows and "is not a folder" or nil,
    [""] = "name is empty",
  }) do
    local result = command.run({ "new", name }, { folder = folder })
    test.equal(result.status, 2, name)
    test.includes(result.stderr, reason)
    test.equal(listing(folder), before)
  end
  for _, path in ipairs({ "game/main.lua", "set/.luarc.json", "file" }) do
    test.equal(command.read(folder .. "/" .. path), "mine")
  end
end)

test.it("leaves nothing when a write fails part of the way", function()
  local folder = command.folder()
  -- The game's own files fit under this limit on a file's size, and the larger types do not.
  local limited = 'trap "" XFSZ; ulimit -f 12; exec "$0" new games/fox'
  local result = command.run({ "-c", limited, command.program }, { program = "sh", folder = folder })
  test.equal(result.status, 1)
  test.includes(result.stderr, 'new: cannot write "games/fox" (' .. (system.windows and "" or "File too large)"))
  test.equal(command.run({ "new", "games/" .. ("x"):rep(300) }, { folder = folder }).status, 1)
  test.equal(listing(folder), "")
end)

test.it("renews the types and keeps the user's settings", function()
  local folder = command.folder({ [".luarc.json"] = "mine", [".corsac/types/gone.lua"] = "" })
  test.includes(succeeds({ "types" }, { folder = folder }).stdout, ".luarc.json is unchanged")
  test.equal(command.read(folder .. "/.luarc.json"), "mine")
  test.equal(command.read(folder .. "/.corsac/types/corsac/input.lua"), command.read("../../lua/corsac/input.lua"))
  test.falsy(listing(folder):find("gone.lua", 1, true))

  local bare = command.folder()
  succeeds({ "types", bare })
  test.includes(command.read(bare .. "/.luarc.json"), ".corsac/types")
  test.equal(command.run({ "types", bare .. "/absent" }).status, 2)
end)
