-- Lets the game use a path that the player has dropped on the window.

local disk = require("love.filesystem.disk")
local file = require("love.filesystem.file")

---@param path string
---@return userdata? file a DroppedFile, or nil for a folder
return function(path)
  return not disk.allowMount(path) and file.dropped(path) or nil
end
