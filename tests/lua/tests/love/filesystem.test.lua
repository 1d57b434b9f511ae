local both = require("tests.support.both")

both.test("love.filesystem", [=[
  local fs = love.filesystem
  local function kind(path)
    local info = fs.getInfo(path)
    return info and { info.type, info.size, type(info.modtime) } or false
  end
  case("the source", function()
    return { fs.read("a/b.txt") }, { fs.read("/a//b.txt", 3) }, { fs.read("data", "a/b.txt", 2) }, { fs.read("none") },
      { fs.read("a/b.txt", -2) }, (fs.read("a")), kind("a"), kind("a/"), kind(""), kind("a/b.txt"), kind("none"),
      fs.getInfo("a", "file"), fs.getInfo("a", "directory", { kept = 1 }).kept, fs.getDirectoryItems("a"),
      fs.getDirectoryItems("none"), fs.getRealDirectory("a") == fs.getSource(), fs.getRealDirectory("none")
  end)
  case("paths that are refused", function()
    local results = {}
    for _, path in ipairs({ "./a/b.txt", "a/../a/b.txt", "../x", "a\\b.txt", "c:x", ".", ".." }) do
      results[path] = { kind(path), { fs.read(path) }, { fs.write(path, "x") }, fs.createDirectory(path),
        fs.remove(path) }
    end
    return results
  end)
  case("the save folder", function()
    return fs.getIdentity(), fs.getSaveDirectory():match("[^/]*/[^/]*$"), fs.isFused(), { fs.write("s/x", "1") },
      fs.createDirectory("s/t"), fs.write("s/x", "12345", 4), fs.append("s/x", 6), fs.read("s/x"),
      { fs.write("s", "") },
      fs.write("what?", fs.newFileData("abc", "n")), fs.getDirectoryItems("s"), kind("what?"), fs.remove("s"),
      fs.remove("s/t"), fs.remove("s/t"), fs.remove("a/b.txt"), fs.getRealDirectory("s/x") == fs.getSaveDirectory()
  end)
  case("saves hide the source", function()
    fs.createDirectory("a")
    fs.append("a/b.txt", "new")
    local hidden = fs.read("a/b.txt")
    fs.setIdentity("both", true)
    local shown = fs.read("a/b.txt")
    fs.setIdentity("both")
    return hidden, shown, fs.remove("a/b.txt"), fs.read("a/b.txt")
  end)
  case("File", function()
    local file = fs.newFile("f.x.dat")
    local results = { { file:getSize() }, { file:tell() }, { file:write("x") }, file:close(), file:isEOF(),
      file:open("w"),
      file:open("w"), file:write("hello world"), file:seek(2), file:write("LL"), file:tell(), file:getSize(),
      { file:read(1) }, (fs.read("f.x.dat")), file:setBuffer("full", 64), { file:getBuffer() }, file:close(),
      file:open("a"), file:tell(), file:write("!"), file:flush(), file:close(), { file:read(3) }, file:open("r"),
      { file:read(4) }, { file:read("data", 2) }, file:isEOF(), { file:read() }, file:isEOF(), { file:read(1) },
      file:seek(1), file:seek(-1), { file:read(2) }, file:getMode(), file:getExtension(), { file:flush() } }
    return results, { fs.newFile("none", "r") }, fails(file.open, file, "rw"), fails(fs.write, "x", {})
  end)
  case("lines", function()
    fs.write("lines", "a\r\n\nb\rc\nlast\r")
    local lines, file = {}, fs.newFile("lines")
    for line in fs.lines("lines") do lines[#lines + 1] = line end
    for line in file:lines() do lines[#lines + 1] = line end
    return lines, file:isOpen(), fails(fs.lines, "none")
  end)
  case("FileData", function()
    local made, read = fs.newFileData("a\0b", "n.tar.gz"), fs.newFileData("a/b.txt")
    return made:getString(), made:getExtension(), made:clone():getFilename(), read:getSize(), type(read:getPointer()),
      require("ffi").string(read:getPointer(), 3), made:typeOf("Data"), fs.newFileData("none")
  end)
  case("modules", function()
    fs.setRequirePath("?.lua;?/init.lua;a/?.lua")
    fs.write("bad.lua", "x = ")
    fs.write("dumped.lua", string.dump(function() return 5 end))
    return require("a/m"), require("a.m"), require("m"), require("dumped"), fs.load("a/m.lua")("given"),
      fs.getRequirePath(), select(2, pcall(fs.load, "bad.lua")):match("Syntax.*"), { fs.load("none") },
      (pcall(require, "none"))
  end)
  case("mounts", function()
    local zip = love.data.decode("string", "base64", (fs.read("zip.txt")))
    fs.write("z.zip", zip)
    local data = fs.newFileData(zip, "memory.zip")
    return fs.mount("z.zip", "m/n"), fs.getDirectoryItems("m"), fs.getDirectoryItems("m/n"), fs.read("m/n/d/z.txt"),
      fs.getInfo("m/n/d/z.txt"), fs.getInfo("m/n/empty").type, fs.unmount("z.zip"), fs.unmount("z.zip"), kind("m"),
      fs.mount(data, ""), fs.getRealDirectory("d/z.txt"), fs.unmount(data), fs.mount("lines", "x"),
      fs.mount("a/b.txt", "x"),
      fs.mount("/", "x"), fs.mount("..", "x"), fs.mount(fs.getSourceBaseDirectory(), "x"), fs.mount("s", "x"),
      fs.read("x/x")
  end)
]=], {
  files = {
    ["a/b.txt"] = "some text",
    ["a/m.lua"] = "return ...",
    -- It holds d/z.txt and an empty folder.
    ["zip.txt"] = "UEsDBBQAAAAAAKMgQ1BXaMLiBgAAAAYAAAAHAAAAZC96LnR4dHppcHBlZFBLAwQUAAAAAACjIENQAAAAAAAAAAAAAAAABgAA"
      .. "AGVtcHR5L1BLAQIUAxQAAAAAAKMgQ1BXaMLiBgAAAAYAAAAHAAAAAAAAAAAAAACAAQAAAABkL3oudHh0UEsBAhQDFAAAAAAA"
      .. "oyBDUAAAAAAAAAAAAAAAAAYAAAAAAAAAAAAAAIABKwAAAGVtcHR5L1BLBQYAAAAAAgACAGkAAABPAAAAAAA=",
  },
})
