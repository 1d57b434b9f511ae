local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local system = require("tests.support.system")
local test = require("corsac.test")
local zip = require("tests.support.zip")

local files = corsac.files

test.beforeEach(function()
  corsac.storage.useTemporaryFolder()
  for _, path in ipairs(files.mounts()) do
    files.unmount(path)
  end
end)

test.it("reads, lists and describes the game's own files", function()
  test.equal(files.read("./tests//files/../support/zip.lua"), command.read("tests/support/zip.lua"))
  test.deepEqual(files.list("tests/files/"), { "games.test.lua", "tree.test.lua" })
  local info = files.info("tests/support/zip.lua")
  test.deepEqual({ info.type, info.origin, info.size }, { "file", "game", #command.read("tests/support/zip.lua") })
  test.equal(files.info("tests").type, "folder")
  test.deepEqual({ files.info("absent"), files.exists("absent"), files.list("absent") }, { nil, false, {} })
  local bytes, problem = files.read("tests/Support/zip.lua")
  test.equal(bytes, nil)
  test.truthy(problem:find("did you mean 'tests/support/zip.lua'", 1, true), problem)
  refuses("it is a folder", files.read, "tests")
  refuses("it is a file", files.list, "tests/support/zip.lua")
end)

test.it("writes, appends, renames and removes in its data folder", function()
  files.write("maps/a/one.bin", "\0\1")
  files.append("maps/a/one.bin", "\2")
  files.append("maps/.log", "x")
  files.write("maps/a.txt", "")
  files.makeFolder("maps/empty")
  test.equal(command.read(files.folder() .. "/maps/a/one.bin"), "\0\1\2")
  test.equal(files.info("maps/a.txt").origin, "written")
  test.near(files.info("maps/a.txt").modified, os.time(), 60)
  test.deepEqual(files.list("maps"), { "a", "a.txt", "empty" })
  test.deepEqual(files.list("maps", { recursive = true, hidden = true }), { ".log", "a.txt", "a/one.bin" })
  refuses("the folder is not empty", files.remove, "maps/a")
  refuses("it is a folder", files.write, "maps/a", "")
  refuses("files.write", files.write, "maps/a.txt/b", "")
  files.rename("maps/a/one.bin", "new/two.bin")
  test.equal(files.read("new/two.bin"), "\0\1\2")
  test.truthy(files.remove("maps/a") and files.remove("new/two.bin"))
  test.falsy(files.remove("new/two.bin"))
end)

test.it("never changes the game's own files", function()
  local path = "tests/support/zip.lua"
  local own = command.read(path)
  test.falsy(files.remove(path))
  refuses("has written no such file", files.rename, path, "b")
  files.append(path, "more")
  test.equal(files.read(path), own .. "more")
  test.equal(command.read(path), own)
  test.deepEqual(files.list("", { hidden = true }), files.list("."))
  test.truthy(files.remove(path))
  test.equal(files.read(path), own)
end)

test.it("refuses every path that could leave its root", function()
  for _, path in ipairs({
    "..", "../a", "a/../../b", "/a", "//host/share", "C:/a", "C:a", "..\\a", "a\\b", "a:stream", ".. /a", "a./b", "nul",
    "a/COM1.txt", "a\nb", "a\0b", "\255", ("a/"):rep(600), ("a"):rep(256),
  }) do
    for _, name in ipairs({ "read", "info", "exists", "list", "makeFolder", "remove" }) do
      refuses("files." .. name .. ": ", files[name], path)
    end
    refuses("files.write: ", files.write, path, "")
    refuses("files.append: ", files.append, path, "")
    refuses("files.rename: ", files.rename, "a", path)
    refuses("files.mountBytes: ", files.mountBytes, "a", zip({}), { at = path })
  end
  refuses("leads out", files.mount, "../lua")
  refuses("Corsac's own", files.write, ".corsac/a", "")
  refuses("names nothing", files.write, "a/..", "")
end)

system.onLinux("links, which Wine does not show")("follows no link out of a mod or the data folder", function()
  local outside, mod = command.folder({ secret = "s" }), command.folder({ ["a/real"] = "r" })
  for _, folder in ipairs({ mod, files.folder() }) do
    for name, target in pairs({ out = outside, leak = outside .. "/secret", dangling = outside .. "/new" }) do
      command.run({ "-s", target, folder .. "/" .. name }, { program = "ln" })
    end
  end
  command.run({ "-s", ".", mod .. "/a/loop" }, { program = "ln" })
  files.mount(mod, { at = "mod" })
  for _, path in ipairs({ "out/secret", "leak", "mod/out/secret", "mod/leak" }) do
    refuses("a link leads it out", files.read, path)
    test.falsy(files.exists(path))
  end
  for _, path in ipairs({ "out/new", "leak", "dangling" }) do
    refuses("a link leads it out", files.write, path, "x")
    refuses("a link leads it out", files.append, path, "x")
  end
  refuses("a link leads it out", files.remove, "out/secret")
  refuses("a link leads it out", files.mount, "mod/out")
  local _, assets = picture.newDraw(4)
  refuses("cannot open", assets.obj, assets, "mod/leak")
  test.deepEqual(files.list("mod", { recursive = true }), { "a/real" })
  test.equal(files.read("mod/a/loop/real"), "r")
  test.equal(command.run({ "-A", outside }, { program = "ls" }).stdout, "secret\n")
end)

test.it("later mounts hide earlier ones, which hide the game's files unless they go under", function()
  local own = "tests/support/zip.lua"
  files.mount(command.folder({ ["m/a"] = "folder", ["m/b"] = "folder" }))
  files.mountBytes("z", zip({ { "m/b", "zip" }, { "m/c", "zip" } }))
  files.mountBytes("low", zip({ { own, "low" }, { "m/c", "low" }, { "m/d", "low" } }), { under = true })
  files.write("m/a", "written")
  local found = {}
  for i, name in ipairs(files.list("m")) do
    found[i] = name .. " " .. files.read("m/" .. name)
  end
  test.deepEqual(found, { "a written", "b zip", "c zip", "d low" })
  test.deepEqual(files.info("m/b"), { type = "file", origin = "mounted", size = 3 })
  test.equal(files.read(own), command.read(own))
  test.deepEqual({ files.mounts()[1], files.mounts()[3] }, { "z", "low" })
  test.deepEqual({ files.unmount("z"), files.unmount("z"), files.read("m/b") }, { true, false, "folder" })
end)

test.it("assets and require find a mod, in a zip that the player has put in the data folder", function()
  local png = corsac.png.encode(3, 1, ("\255"):rep(12))
  files.write("mods/fox.zip", zip({ { "fox/", "" }, { "fox/a.png", png }, { "fox/lib/b.lua", "return 7" } }))
  files.mount("mods/fox.zip", { at = "extra/fox", from = "fox" })
  local _, assets = picture.newDraw(4)
  test.equal(assets:image("extra/fox/lib/../a.png").width, 3)
  test.equal(require("extra.fox.lib.b"), 7)
  test.deepEqual(files.list("extra"), { "fox" })
  files.write("mods/loose/c.png", png)
  files.mount("mods/loose")
  test.equal(assets:image("c.png").width, 3)
  refuses('it has no folder "hare"', files.mount, "mods/fox.zip", { from = "hare" })
  refuses("no such folder or zip", files.mount, "mods/absent.zip")
end)

test.it("takes zips as other programs make them", function()
  files.mountBytes("a", zip({ { "./", "" }, { "./z/a", "1" }, { "z\\b\\c", "2" }, { "z/__MACOSX/._a", "" } }))
  test.deepEqual(files.list("z", { recursive = true }), { "a", "b/c" })
end)

test.it("refuses a zip that leads out, is a bomb or is damaged", function()
  local whole = zip({ { "a", "some text" } })
  for bytes, cause in pairs({
    [zip({ { "../a", "" } })] = "is not a path inside the archive",
    [zip({ { "..\\a", "" } })] = "is not a path inside the archive",
    [zip({ { "/a", "" } })] = "is not a path inside the archive",
    [zip({ { "a", "..", mode = 0xa1ff } })] = "is a link",
    [zip({ { "a", "", size = 2 ^ 30 } })] = "as a bomb does",
    [whole:sub(1, -9)] = "cut short",
    ["text"] = "name a zip file",
  }) do
    refuses(cause, files.mountBytes, "mod.zip", bytes)
  end
  test.deepEqual(files.mounts(), {})
  files.mountBytes("mod.zip", zip({ { "a", ("x"):rep(1e6), size = 10 } }))
  refuses("it is damaged", files.read, "a")
end)
