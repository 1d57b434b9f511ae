-- A game for tools/prove-pack, which uses its packed files in every way, and asks Windows about its executable.

local ffi = require("ffi")

local kept = assert(io.open("データ/a b.txt"))
assert(kept:read("*a") == "one\r\ntwo\26\n")
assert(io.lines("データ\\A B.txt")():find("^one"))
assert(dofile("データ/chunk.lua") == "@データ/chunk.lua")
assert(require("native") == 42)
ffi.cdef("int answer(void);")
assert(ffi.load("helper").answer() == 42 and ffi.load("./libs/other.dll").answer() == 42)

local log = assert(io.open("データ/chunk.lua", "a"))
log:write(" .. '!'")
log:close()
assert(dofile("データ/chunk.lua") == "@データ/chunk.lua!")
assert(os.remove("データ/chunk.lua"))

ffi.cdef([[
  unsigned GetModuleFileNameW(void* module, wchar_t* path, unsigned size);
  unsigned ExtractIconExW(const wchar_t* path, int index, void** large, void** small, unsigned count);
  int GetFileVersionInfoW(const wchar_t* path, unsigned unused, unsigned size, void* data);
  int VerQueryValueA(const void* data, const char* key, const char** value, unsigned* size);
]])
local path, data, icon = ffi.new("wchar_t[1024]"), ffi.new("char[65536]"), ffi.new("void*[1]")
local value, size, version = ffi.new("const char*[1]"), ffi.new("unsigned[1]"), ffi.load("version")
ffi.C.GetModuleFileNameW(nil, path, 1024)
assert(ffi.load("shell32").ExtractIconExW(path, 0, icon, nil, 1) == 1 and icon[0] ~= nil)
assert(version.GetFileVersionInfoW(path, 0, 65536, data) ~= 0)
assert(version.VerQueryValueA(data, [[\StringFileInfo\040904B0\ProductVersion]], value, size) ~= 0)
print("version " .. ffi.string(value[0]))
if arg[1] == "exit" then
  os.exit(0)
end
