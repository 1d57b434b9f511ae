-- The memory of this process.

local memory = {}

function memory.resident()
  local file = assert(io.open("/proc/self/status"))
  local kibibytes = file:read("*a"):match("VmRSS:%s*(%d+)")
  file:close()
  return 1024 * kibibytes
end

function memory.mebibytes(bytes)
  return ("%.0f MiB"):format(bytes / 2 ^ 20)
end

return memory
