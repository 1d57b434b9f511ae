-- The pixels of an icon or a cursor.

local arguments = require("love.internal.arguments")
local objects = require("love.internal.objects")

---@param value any an ImageData
---@param call string
---@param refusal string the error for another format
---@return integer width, integer height, ffi.cdata* rgba
return function(value, call, refusal)
  local state = objects.check(value, "ImageData", 1, call)
  if value:getFormat() ~= "rgba8" then
    arguments.raise(refusal)
  end
  return value:getWidth(), value:getHeight(), state.pointer
end
