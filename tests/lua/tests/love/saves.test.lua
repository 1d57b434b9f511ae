-- The files and threads of whole LÖVE games: saved, packed, recorded and replayed.

local command = require("tests.support.command")
local recording = require("tests.support.recording")
local test = require("corsac.test")
local zip = require("tests.support.zip")

local cleanly = recording.cleanly

local conf = [[function love.conf(t)
  t.identity, t.modules.window, t.modules.graphics, t.modules.audio = "kept", false, false, false
end]]

local function mainOf(body)
  return "local fs = love.filesystem\nfunction love.run()\n" .. body .. "\nreturn function() return 0 end end"
end

local function game(body, others)
  others = others or {}
  others["game/conf.lua"], others["game/main.lua"] = conf, mainOf(body)
  return command.folder(others)
end

local function shell(folder, line)
  return command.run({ "-c", line }, { program = "sh", folder = folder }).stdout
end

local function stored(folder)
  return shell(folder, "find data -type f | sort | xargs cksum")
end

local saves = "data/" .. (command.windows and "LOVE" or "love") .. "/kept/"

test.it("saves where LÖVE does, as a folder, a .love, a fused program and a packed game", function()
  local body = 'fs.write("count", (fs.read("count") or 0) + 1) print((fs.read("count")))'
  local archive = zip({ { "conf.lua", conf }, { "main.lua", mainOf(body) } })
  local folder = game(body, { [saves .. "count"] = "41", ["game.love"] = archive, ["fused.love"] = "MZ..." .. archive })
  test.equal(cleanly(folder, { "game" }) .. cleanly(folder, { "game.love" }), "42\n43\n")
  test.equal(cleanly(folder, { "fused.love" }), "44\n")
  test.equal(shell(folder, "ls -A " .. saves .. "; cat " .. saves .. "count"), "count\n44")
  cleanly(folder, { "pack", "game", "-o", "out.corsac" })
  test.equal(cleanly(folder, { "out.corsac" }), "1\n")
  test.equal(command.read(folder .. "/data/kept/count"), "1")
end)

test.skipIf(command.windows, "it makes links")("no path leaves the game or the save folder", function()
  local folder = game([[
    print(fs.read("../secret"), fs.read("out/secret"), fs.read("link"), fs.getInfo("out"), #fs.getDirectoryItems("out"))
    print(fs.write("out/new", "x"), fs.write("link", "x"), fs.append("link", "x"), fs.remove("out/secret"))
    print(fs.write("a/../../../../secret", "x"), fs.createDirectory("out/d"), fs.mount("out", "m"))
    print((pcall(fs.setIdentity, "../..")), (fs.write("inside", "through")), (fs.read("real")))
  ]], { secret = "s", [saves .. "real"] = "r" })
  shell(folder, ("cd %s && ln -s ../../.. out && ln -s ../../../secret link && ln -s real inside"):format(saves))
  test.equal(
    cleanly(folder, { "game" }),
    "nil\tnil\tnil\tnil\t0\nnil\tnil\tnil\tfalse\nnil\tfalse\tfalse\nfalse\ttrue\tthrough\n"
  )
  test.equal(shell(folder, "cat secret; ls -d new d"), "s")
end)

test.it("a replay sees the saves that the recording saw, and changes none", function()
  local folder = game([[
    print(fs.mount("mod.zip", ""), require("modded"), fs.mount("extra", "e"), fs.read("e/x"), fs.read("new"))
    fs.write("count", fs.read("count") + 1)
    fs.append("log", "new")
    fs.createDirectory("made")
    local file = fs.newFile("made/file", "w")
    file:write("through a File")
    file:close()
    print(fs.remove("gone"), fs.read("count"), fs.read("log"), fs.read("made/file"), fs.getInfo("count").modtime)
    print(table.concat(fs.getDirectoryItems(""), " "), io.open(fs.getSaveDirectory() .. "/count"):read("*a"))
  ]], {
    [saves .. "count"] = "1", [saves .. "log"] = "old ", [saves .. "gone"] = "", [saves .. "extra/x"] = "x",
    [saves .. "mod.zip"] = zip({ { "modded.lua", "return 'mod'" } }),
  })
  local recorded = cleanly(folder, { "game", "--record", "run" })
  test.truthy(recorded:find("true\t2\told new\tthrough a File", 1, true), recorded)
  shell(folder, ("cd %s && echo 7 > count && touch gone new && rm -r made extra mod.zip"):format(saves))
  local before = stored(folder)
  test.equal(cleanly(folder, { "game", "--replay", "run" }), recorded)
  test.equal(stored(folder), before)
  test.equal(cleanly(folder, { "game", "--replay", "run" }, { XDG_DATA_HOME = command.folder() }), recorded)
end)

test.it("a replay gets what threads made, wrote to shared memory, and failed with", function()
  local folder = game([[
    local mine, results = love.data.newByteData("........"), love.thread.newChannel()
    local thread = love.thread.newThread("worker.lua")
    thread:start(mine, results)
    local made = results:demand()
    thread:wait()
    print(mine:getString(), made:getString(), thread:getError():match("broken"), fs.read("by thread"))
    love.event.pump()
    for name, from in love.event.poll() do print(name, from == thread) end
  ]], {
    ["game/worker.lua"] = [[
      local theirs, results = ...
      local function digits() return ("%08d"):format(require("love.math").random(99999999)) end
      results:push(love.data.newByteData(digits()))
      require("ffi").copy(theirs:getFFIPointer(), digits(), 8)
      love.filesystem.write("by thread", digits())
      error("broken")
    ]],
  })
  local recorded = cleanly(folder, { "game", "--record", "run" })
  test.truthy(recorded:find("^%d+\t%d+\tbroken\t%d+\t8\nthreaderror\ttrue\n$"), recorded)
  test.equal(cleanly(folder, { "game", "--replay", "run" }), recorded)
end)

test.it("a test has a save folder of its own", function()
  local folder = game("", {
    [saves .. "count"] = "41",
    ["game/tests/save.test.lua"] = [[
      local test, fs = require("corsac.test"), require("love").filesystem
      test.it("saves", function()
        fs.setIdentity("kept")
        test.equal(fs.read("count"), nil)
        test.truthy(fs.write("count", "1"))
      end)
    ]],
  })
  cleanly(folder, { "test", "game" })
  test.equal(command.read(folder .. "/" .. saves .. "count"), "41")
end)

test.it("a library can mount any folder through the FFI", function()
  local folder = game([[
    local ffi = require("ffi")
    ffi.cdef("int PHYSFS_mount(const char*, const char*, int); int PHYSFS_unmount(const char*);")
    ffi.cdef("const char* PHYSFS_getMountPoint(const char*);")
    local C, path = ffi.load("love"), fs.getSourceBaseDirectory() .. "/notes"
    print(C.PHYSFS_mount(path, "p", 0), ffi.string(C.PHYSFS_getMountPoint(path)), fs.getDirectoryItems("p")[1])
    print(C.PHYSFS_unmount(path), C.PHYSFS_getMountPoint(path) == nil, fs.getInfo("p"))
  ]], { ["notes/today"] = "" })
  test.equal(cleanly(folder, { "game" }), "1\tp/\ttoday\n1\ttrue\tnil\n")
end)

test.it("in a Corsac game, love.filesystem has Corsac's files", function()
  local folder = command.folder({
    ["game/main.lua"] = [[
      local files, fs = require("corsac").files, require("love").filesystem
      files.write("first", "1")
      fs.write("second", "2")
      print(fs.read("first"), files.read("second"),
        fs.getSaveDirectory() == files.folder(), fs.getInfo("main.lua").type)
    ]],
  })
  local recorded = cleanly(folder, { "game", "--record", "run" })
  test.equal(recorded, "1\t2\ttrue\tfile\n")
  test.equal(cleanly(folder, { "game", "--replay", "run" }), recorded)
end)

test.it("a dropped file is read and written", function()
  local path = command.folder({ ["a.txt"] = "one\ntwo" }) .. "/a.txt"
  require("love")
  local file = require("love.internal.dropped")(path)
  test.equal(("%s %d %s"):format(file:type(), file:getSize(), file:lines()()), "DroppedFile 7 one")
  test.truthy(file:close())
  test.truthy(file:open("a") and file:write("!") and file:close())
  test.equal(command.read(path), "one\ntwo!")
  test.equal(require("love.internal.dropped")(path:match("(.*)/")), nil)
end)
