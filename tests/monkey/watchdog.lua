-- A call that spins is ended by SIGPROF, which counts CPU time, and one that blocks by SIGALRM.

local ffi = require("ffi")

ffi.cdef([[
  int setitimer(int which, const long* intervalAndValue, void* old);
  unsigned alarm(unsigned seconds);
]])

local watchdog = {}

local profileTimer, cpuLimit, waitLimit = 2, ffi.new("long[4]", 0, 0, tonumber(os.getenv("MONKEY_CPU")) or 120, 0), 600

function watchdog.restart()
  ffi.C.setitimer(profileTimer, cpuLimit, nil)
  ffi.C.alarm(waitLimit)
end

return watchdog
