-- What differs between a test's run on Linux and under Wine. There, os.execute and io.popen use the host's shell, and
-- the host's paths are on the drive Z. See docs/windows.md.

local ffi = require("ffi")
local test = require("corsac.test")

local system = { windows = jit.os == "Windows" }

ffi.cdef([[
  int mkdir(const char* path, unsigned mode);
  int setenv(const char* name, const char* value, int overwrite);
  int unsetenv(const char* name);
  int _mkdir(const char* path);
  int _putenv(const char* setting);
]])

-- Like test.it, for a test of something that only Linux has, or that Wine lacks.
function system.onLinux(what)
  return test.skipIf(system.windows, "it needs " .. what)
end

system.onWindows = test.skipIf(not system.windows, "it is about Windows")

-- The text with its absolute paths as the host spells them.
function system.hostPaths(text)
  return system.windows and text:gsub("%f[%w]Z:/", "/") or text
end

-- Makes a folder and those above it.
function system.makeFolder(path)
  for stop in (path .. "/"):gmatch("[^/]()/") do
    if system.windows then
      ffi.C._mkdir(path:sub(1, stop - 1))
    else
      ffi.C.mkdir(path:sub(1, stop - 1), tonumber("777", 8))
    end
  end
end

-- Sets an environment variable, or with no value removes it.
function system.setVariable(name, value)
  if system.windows then
    ffi.C._putenv(name .. "=" .. (value or ""))
  elseif value then
    ffi.C.setenv(name, value, 1)
  else
    ffi.C.unsetenv(name)
  end
end

-- Source that defines `sleep(seconds)`, on one line, for a game that a test writes.
system.sleepSource = [[local sleep do local ffi = require("ffi") ]]
  .. (system.windows and [[ffi.cdef("void Sleep(unsigned);") function sleep(s) ffi.C.Sleep(s * 1e3) end end ]]
    or [[ffi.cdef("int usleep(unsigned);") function sleep(s) ffi.C.usleep(s * 1e6) end end ]])

system.sleep = assert(load(system.sleepSource .. "return sleep"))()

return system
