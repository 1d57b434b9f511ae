-- A clock that every process shares.

local ffi = require("ffi")

ffi.cdef([[
  typedef struct { long seconds, nanoseconds; } bench_time;
  int clock_gettime(int clock, bench_time* time);
]])

local clock = {}

function clock.now()
  local monotonic, time = 1, ffi.new("bench_time")
  ffi.C.clock_gettime(monotonic, time)
  return tonumber(time.seconds) + tonumber(time.nanoseconds) / 1e9
end

-- What an empty game says once its first frame is drawn. harness.start reads it.
function clock.reportFirstFrame()
  local time, status = clock.now(), assert(io.open("/proc/self/status"))
  print(("bench.drawnAt=%.6f\nbench.peakKiB=%s"):format(time, status:read("*a"):match("VmHWM:%s*(%d+)")))
  status:close()
end

return clock
