-- The memory of this process.

local memory = {}

local function status(field)
  local file = assert(io.open("/proc/self/status"))
  local kibibytes = file:read("*a"):match(field .. ":%s*(%d+)")
  file:close()
  return 1024 * kibibytes
end

function memory.resident()
  return status("VmRSS")
end

function memory.peak()
  return status("VmHWM")
end

function memory.mebibytes(bytes)
  return ("%.0f MiB"):format(bytes / 2 ^ 20)
end

return memory
