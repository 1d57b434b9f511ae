-- A game sees the same files on Linux and on Windows.

local command = require("tests.support.command")
local recording = require("tests.support.recording")
local system = require("tests.support.system")
local test = require("corsac.test")

local function run(files, ...)
  return recording.cleanly(command.folder(files), { ".", "--headless", ... })
end

test.it("makes, tests, records and replays a game in a folder named with spaces and Japanese letters", function()
  local home, name = command.folder({ ["私の ゲーム/readme"] = "" }) .. "/私の ゲーム", "きつね 狩り"
  local env = { XDG_DATA_HOME = home .. "/セーブ", TMPDIR = home, WORD = "環境" }
  test.includes(recording.cleanly(home, { "new", name }, env), name)
  test.includes(recording.cleanly(home, { "test", name }, env), " 0 failed")

  command.write(("%s/%s/部品.lua"):format(home, name), "return debug.getinfo(1).source")
  command.write(("%s/%s/main.lua"):format(home, name), [[
    local corsac = require("corsac")
    assert(io.open("絵 1.png", "w")):write(corsac.png.encode(1, 1, "\255\0\0\255"))
    collectgarbage()
    corsac.storage.save("記録", { runs = (corsac.storage.load("記録") or { runs = 0 }).runs + 1 })
    print(..., os.getenv("WORD"), require("部品"), corsac.storage.list()[1], corsac.storage.load("記録").runs)
    corsac.run({
      start = function(self, assets) self.image = assets:image("絵 1.png") end,
      draw = function(self, draw) draw:sprite(self.image, 0, 0) end,
    }, { width = 4, height = 4, frames = 2 })
  ]])
  local function play(...)
    return recording.cleanly(home, { name, "--headless", ... }, env)
  end
  test.equal(play("--", "引数 1"), "引数 1\t環境\t@部品.lua\t記録\t1\n")
  local recorded = play("--record", "録画.run", "--screenshot", "一.png", "--", "引数 1")
  test.equal(recorded, "引数 1\t環境\t@部品.lua\t記録\t2\n")
  test.equal(play("--replay", "録画.run", "--screenshot", "二.png"), recorded)
  recording.samePicture(home, "一.png", "二.png")
  test.equal(command.run({ "-c", "ls セーブ/corsac/*" }, { program = "sh", folder = home }).stdout, "記録.json\n")
end)

test.it("converts no line endings, in files or on the standard streams", function()
  local output = run({ ["main.lua"] = [[
    local file = assert(io.open("a", "w"))
    file:write("1\n2\r\n\0263")
    file:close()
    io.write(io.open("a"):seek("end"), io.open("a"):read("*a"))
  ]] })
  test.equal(output, "7" .. "1\n2\r\n\0263")
end)

test.it("renames over a file, removes an empty folder, and has temporary files", function()
  local output = run({ a = "new", b = "old", ["folder/c"] = "", ["main.lua"] = [[
    print(os.rename("a", "b"), io.open("b"):read(), os.rename("a", "b"))
    print((os.remove("folder")), os.remove("folder/c"), os.remove("folder"), os.remove("folder"))
    local name, file = os.tmpname(), io.tmpfile()
    local other = os.tmpname()
    print(name ~= other and os.remove(other), name:find("\\"), os.remove(name))
    print(file:write("kept") and file:seek("set") and file:read())
  ]] })
  test.equal(output, table.concat({
    "true\tnew\tnil\ta: No such file or directory\t2",
    "nil\ttrue\ttrue\tnil\tfolder: No such file or directory\t2",
    "true\tnil\ttrue",
    "kept\n",
  }, "\n"))
end)

test.it("shows paths with forward slashes", function()
  local source = "return debug.getinfo(1).source"
  local output = run({ ["a/b.lua"] = source, ["target/c/d.lua"] = source, ["main.lua"] = [[
    print(require("a.b"), require("c.d"), (package.searchpath("c.d", package.path)))
    print((arg[-1] .. require("corsac").storage.folder()):find("\\"))
  ]] })
  test.equal(output, "@a/b.lua\t@target/c/d.lua\ttarget/c/d.lua\nnil\n")
end)

test.it("loads a C module, which can raise errors, and a library through the FFI", function()
  local folder = command.folder({
    ["a.c"] = [[
      typedef struct lua_State lua_State;
      double luaL_checknumber(lua_State* lua, int index);
      void lua_pushnumber(lua_State* lua, double number);
      void lua_pushcclosure(lua_State* lua, int (*function)(lua_State*), int upvalues);
      static int twice(lua_State* lua) { lua_pushnumber(lua, 2 * luaL_checknumber(lua, 1)); return 1; }
      int luaopen_native(lua_State* lua) { lua_pushcclosure(lua, twice, 0); return 1; }
      int answer(void) { return 42; }
    ]],
    ["狐/main.lua"] = [[
      local ffi, twice = require("ffi"), require("native")
      ffi.cdef("int answer(void);")
      print(twice(2), select(2, pcall(twice)), ffi.load("./部品/native.bin").answer())
    ]],
  })
  local line = system.windows and 'x86_64-w64-mingw32-gcc-posix -shared ../a.c "${0%/*}/lua51.dll" -o native.dll'
    or "cc -shared -fPIC ../a.c -o native.so"
  local script = ("cd 狐; %s; mkdir 部品; cp native.* 部品/native.bin"):format(line)
  test.match(command.run({ "-ec", script, command.program }, { program = "sh", folder = folder }), { status = 0 })
  test.equal(recording.cleanly(folder, { "狐" }), "4\tbad argument #1 to '?' (number expected, got no value)\t42\n")
end)
