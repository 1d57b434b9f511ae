-- The method that `assets` has for models.

---@class corsac.Assets
local Assets = {}

---Loads a glTF, GLB or OBJ file with its materials and animations.
---@param path string
---@return corsac.Model
---@cpp cached
function Assets:model(path) end

return Assets
