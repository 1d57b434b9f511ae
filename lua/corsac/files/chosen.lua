-- A file from outside the game's folders. See docs/system.md.

---A file or folder that the player has dropped on the window or picked in a dialog.
---@class corsac.ChosenFile
---@field path string absolute, with "/" between its folders
---@field name string the last part of that
---@field isFolder boolean
---@cpp class files::ChosenFile <corsac/file_dialogs.hpp>
---@cpp prefix file
---@cpp key _chosen
---@cpp fields path name isFolder
local ChosenFile = { _kind = "chosen file" }
ChosenFile.__index = ChosenFile

---The whole of it. A recording keeps a copy.
---@return string bytes
function ChosenFile:read() end

---Replaces the file, which is whole even if this fails. A replay writes nothing.
---@param bytes string
---@cpp binary bytes
function ChosenFile:write(bytes) end

return ChosenFile
