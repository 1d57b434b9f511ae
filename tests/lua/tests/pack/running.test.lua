-- A packed game behaves as its folder did.

local command = require("tests.support.command")
local corsac = require("corsac")
local system = require("tests.support.system")
local test = require("corsac.test")

local function run(arguments, folder)
  return command.run(arguments, { folder = folder, env = { XDG_DATA_HOME = folder .. "/data" } })
end

local function outputOf(result)
  test.equal(result.status, 0, result.stderr)
  return result.stdout
end

-- Packs fox/ into a new folder, and gives that.
local function pack(source)
  local folder = command.folder()
  outputOf(run({ "pack", source .. "/fox", "-o", "a.corsac" }, folder))
  return folder
end

local function runPacked(files)
  return run({ "a.corsac" }, pack(command.folder(files)))
end

-- Gives what the game prints, which must be the same from its folder and, once that is gone, from its archive.
local function sameWhenPacked(source)
  local folder = pack(source)
  local loose = outputOf(run({ "fox" }, source))
  os.execute("rm -r " .. command.quote(source))
  test.equal(outputOf(run({ "a.corsac" }, folder)), loose)
  return loose, folder
end

test.it("runs version 1 of the format", function()
  local result = command.run({ "tests/pack/version1.corsac" })
  test.match(outputOf(result), "^Old%-Fox%-%x+\tbutton\tlevel one\n$")
end)

test.it("runs version 2 of the format, under the identity in its manifest", function()
  local result = command.run({ "tests/pack/version2.corsac" }, { env = { XDG_DATA_HOME = command.folder() } })
  test.equal(outputOf(result), "fox-0123abcd\n")
end)

test.it("reads its files with Lua's own functions", function()
  local output = sameWhenPacked(command.folder({
    ["fox/data/é.txt"] = "12 one\ntwo\n",
    ["fox/data/chunk.lua"] = "\239\187\191return x or 1, debug.getinfo(1).short_src",
    ["fox/data/bad.lua"] = "\n= 1",
    ["fox/vendor/deep/thing.lua"] = "return 'thing ' .. ...",
    ["fox/main.lua"] = [[
      local file = io.open("./data/../data/é.txt", "rb")
      print(io.type(file), file:read("*n", "*l"))
      print(file:seek("end"), file:seek("set", 7), file:read(3), file:close())
      for line in io.lines("data/é.txt") do print(line) end
      for a, b in io.lines("data/é.txt", 2, 3) do print(a, b) end
      file = io.open("data/é.txt")
      print(file:write("x") and file:flush() and file:seek("set") and file:read(1) == "x" or false, file:close())
      io.input("data/é.txt")
      print(io.read("*l"), io.lines()())
      print(dofile("data/chunk.lua"))
      print(loadfile("data/chunk.lua", "t", { x = 2, debug = debug })())
      print(loadfile("data/bad.lua"))
      print(io.open("none.txt"))
      print(loadfile("none.lua"))
      print(pcall(dofile, "none.lua"))
      print((pcall(io.lines, "none.txt")), (pcall(io.open)), io.type(io.open("/dev/null")))
      package.path = "vendor/?.lua;" .. package.path
      print(require("deep.thing"), package.searchpath("deep.thing", package.path))
      print(package.searchpath("a.b", "x/?.lua;?"))
    ]],
  }))
  test.includes(output, "file\t12\t one\n11\t7\ttwo\ttrue\n")
  test.includes(output, "\nfalse\t")
  test.includes(output, "2\tdata/chunk.lua\nnil\tdata/bad.lua:2:")
  test.includes(output, "thing deep.thing\tvendor/deep/thing.lua")
end)

test.it("writes beside its saves, and reads that back in place of the packed file", function()
  local output, folder = sameWhenPacked(command.folder({
    ["fox/data/log.txt"] = "a",
    ["fox/main.lua"] = [[
      local function put(path, mode, text) local file = assert(io.open(path, mode)) file:write(text) file:close() end
      put("data/log.txt", "a", "b")
      put("data/draft", "w", "return 5")
      assert(os.rename("data/draft", "data/made.lua"))
      print(io.lines("data/log.txt")(), require("data.made"), os.remove("data/made.lua"), io.open("data/made.lua"))
    ]],
  }))
  test.equal(output, "ab\t5\ttrue\tnil\tdata/made.lua: No such file or directory\t2\n")
  test.match(outputOf(run({ "a.corsac" }, folder)), "^abb\t")
  local written = command.run({ "-c", "cat data/corsac/fox-*/files/data/log.txt" }, { program = "sh", folder = folder })
  test.equal(written.stdout, "abb")
end)

test.it("loads its native libraries", function()
  local source = command.folder({
    ["a.c"] = "int luaopen_native(void* lua) { return 0; } int answer(void) { return N; }",
    ["fox/main.lua"] = [[
      local ffi = require("ffi")
      ffi.cdef("int answer(void);")
      print(require("native"), ffi.load("./native.so").answer(), ffi.load("libs/b.so").answer())
    ]],
  })
  local line = "cd fox; mkdir libs; cc -shared ../a.c -DN=1 -o native.so; cc -shared ../a.c -DN=2 -o libs/b.so"
  if system.windows then
    line = line:gsub("cc ", "x86_64-w64-mingw32-gcc "):gsub("%.so", ".dll")
    command.write(source .. "/fox/main.lua", (command.read(source .. "/fox/main.lua"):gsub("%.so", ".dll")))
  end
  outputOf(command.run({ "-ec", line }, { program = "sh", folder = source }))
  test.equal(sameWhenPacked(source), "true\t1\t2\n")
end)

system.onLinux("/proc")("gives C modules its own LuaJIT, even those linked to the system's", function()
  local source = command.folder({
    ["a.c"] = [[
      #include <lauxlib.h>
      static int twice(lua_State* lua) { lua_pushnumber(lua, 2 * luaL_checknumber(lua, 1)); return 1; }
      int OPEN(lua_State* lua) { lua_pushcfunction(lua, twice); return 1; }
    ]],
    ["fox/main.lua"] = [[
      print(require("plain")(2), require("linked")(3), select(2, pcall(require("linked"))))
      -- The program has it built in, or else needs the shared one itself.
      local maps, dynamic = io.open("/proc/self/maps"), io.popen("objdump -p /proc/$PPID/exe")
      print(not maps:read("*a"):find("libluajit") == not dynamic:read("*a"):find("NEEDED%s+libluajit"))
    ]],
  })
  local line = [[
    cd fox
    cc="cc -shared -fPIC ../a.c $(pkgconf --cflags luajit)"
    $cc -DOPEN=luaopen_plain -o plain.so
    $cc -DOPEN=luaopen_linked -o linked.so $(pkgconf --libs luajit)
  ]]
  outputOf(command.run({ "-ec", line }, { program = "sh", folder = source }))
  test.equal(sameWhenPacked(source), "4\t6\tbad argument #1 to '?' (number expected, got no value)\ntrue\n")
end)

test.it("loads assets, and the files that those name", function()
  local output = sameWhenPacked(command.folder({
    ["fox/art/red.png"] = corsac.png.encode(1, 1, "\255\0\0\255"),
    ["fox/models/a.obj"] = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
    ["fox/models/a.mtl"] = "newmtl m\nmap_Kd ../art/red.png\n",
    ["fox/main.lua"] = [[
      local corsac = require("corsac")
      local draw = corsac.draw.new(nil, { headless = true, width = 4, height = 4 })
      local assets = corsac.assets.new(draw)
      assets:model("models/a.obj")
      draw:beginFrame()
      draw:sprite(assets:image("art/red.png"), 0, 0, 0, 16)
      draw:endFrame()
      print(select(3, draw:capturePixels()):byte(49, 52))
    ]],
  }))
  test.equal(output, "255\t0\t0\t255\n")
end)

test.it("carries a lupa project's packages, wherever they were", function()
  local source = command.folder({
    ["fox/lde.json"] = [[{"name": "vixen", "dependencies": {"lupa": {"git": "x"}, "ui": {"path": "../ui"},
      "json": {"version": "1"}, "absent": {"version": "1"}}}]],
    ["fox/src/init.lua"] = [[
      print(require("vixen.rules"), require("ui"), require("json"), require("lupa") ~= nil, (pcall(require, "absent")))
    ]],
    ["fox/src/rules.lua"] = "return 'rules'",
    ["fox/target/json/init.lua"] = "return 'json'",
    ["ui/lde.json"] = '{"name": "widgets", "dependencies": {"colour": {"path": "../colour"}}}',
    ["ui/src/init.lua"] = "return require('widgets.button')",
    ["ui/src/button.lua"] = "return require('colour') .. ' button'",
    ["colour/src/init.lua"] = "return 'red'",
  })
  local warnings = run({ "pack", "fox", "-o", "a.corsac" }, source).stderr
  test.match(warnings, '^corsac: pack: the dependency "absent" is missing[^\n]*\n$')
  test.equal(sameWhenPacked(source), "rules\tred button\tjson\ttrue\tfalse\n")
end)

test.it("finds the saves that it made before it was packed, whatever its file is called", function()
  local source = command.folder({
    ["fox/main.lua"] = [[
      local storage = require("corsac.storage")
      local runs = (storage.load("runs") or { 0 })[1] + 1
      storage.save("runs", { runs })
      print(storage.identity():match("^%a+"), runs)
    ]],
  })
  test.equal(outputOf(run({ "fox" }, source)), "fox\t1\n")
  outputOf(run({ "pack", "fox", "-o", "other" }, source))
  local ending = system.windows and ".exe" or ""
  local program = source .. "/other/start" .. ending
  assert(os.rename(source .. "/other/fox" .. ending, program))
  local renamed = command.run({}, { program = program, env = { XDG_DATA_HOME = source .. "/data" } })
  test.equal(outputOf(renamed), "fox\t2\n")
end)

test.it("sees nothing around the archive, and writes nothing there", function()
  local folder = pack(command.folder({
    ["fox/main.lua"] = [[
      print((io.open("beside.lua")), (pcall(require, "beside")), (loadfile("beside.lua")))
      print(io.open("a/../../beside.lua", "w"))
    ]],
  }))
  assert(io.open(folder .. "/beside.lua", "w")):close()
  test.match(outputOf(run({ "a.corsac" }, folder)), "^nil\tfalse\tnil\nnil\t.*outside the game's folder")
end)

system.onLinux("a user with no home")("runs with no home, until it writes", function()
  local folder = pack(command.folder({ ["fox/main.lua"] = "print(io.open('a'))\nprint(io.open('a', 'w'))" }))
  local result = command.run({ "a.corsac" }, { folder = folder, env = { HOME = "", XDG_DATA_HOME = "" } })
  test.match(outputOf(result), "^nil\ta: No such file or directory\t2\nnil\ta: there is no folder to write to")
end)

test.it("names the game's line in an error", function()
  local result = runPacked({ ["fox/main.lua"] = "require('a.b')", ["fox/a/b.lua"] = "\nerror('ouch')" })
  test.equal(result.status, 1)
  test.includes(result.stderr, "a/b.lua:2: ouch")
end)

test.it("says why an archive is refused, and which file of it is damaged", function()
  local source = command.folder({ ["fox/main.lua"] = "require('b')", ["fox/b.lua"] = "return 'whole'" })
  local whole = command.read(pack(source) .. "/a.corsac")
  for reason, bytes in pairs({
    ["a.corsac: it is cut short"] = whole:sub(1, -30),
    ["a.corsac: it is not an archive"] = "print(1)",
    ["a.corsac: the file is empty"] = "",
    ['a.corsac: it is damaged: "b.lua" is not as it was packed'] = whole:gsub("whole", "whale"),
  }) do
    local result = run({ "a.corsac" }, command.folder({ ["a.corsac"] = bytes }))
    test.equal(result.status, 1)
    test.includes(result.stderr, reason)
  end
end)
