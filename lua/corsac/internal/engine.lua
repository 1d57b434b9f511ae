-- The part of the C interface that drawing needs, and room for its results.

local ffi = require("ffi")
local native = require("corsac.internal.native")

return {
  ---@type any
  C = native.declare("math", "window", "draw", "assets"),
  ---@type table<integer, number>
  out = ffi.new("double[8]") --[[@as any]],
}
