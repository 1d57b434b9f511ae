local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("boundary")

local floats = {}

---The floats that the last native call left with `setResult`.
---@return number[]
function floats.result()
  local data = ffi.cast("const float*", C.corsac_result_data())
  local list = {}
  for i = 1, tonumber(C.corsac_result_size()) / ffi.sizeof("float") do
    list[i] = data[i - 1]
  end
  return list
end

return floats
