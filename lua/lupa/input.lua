-- `corsac.input` under lupa's name. lupa takes any string for a key, so here an unknown name is only reported.

local Input = require("corsac.input")

---@class lupa.Input: corsac.Input
local input = setmetatable({}, { __index = Input })

---@param window? corsac.Window
---@return corsac.Input
function input.new(window)
  return Input.new(window, { strictNames = false })
end

return input
