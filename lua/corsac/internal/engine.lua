-- The part of the C interface that drawing needs.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local engine = {
  ---@type any
  C = native.declare("math", "draw"),
}

local Mat4 = ffi.typeof("corsac_mat4")

---@param value any
---@param call string
---@return corsac.Mat4
function engine.matrix(value, call)
  if not check.isInstance(Mat4, value) then
    check.wrong(value, call, "matrix", "a matrix, such as mat4.identity() makes")
  end
  return value
end

return engine
