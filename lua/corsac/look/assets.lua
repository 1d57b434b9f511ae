-- The methods that `assets` has for light maps and the textures of effects.

---@class corsac.Assets
local Assets = {}

---Loads a PNG or JPEG file of six square faces: a row or a column (+X, -X, +Y, -Y, +Z, -Z), or a cross that is 4 faces
---wide and 3 high. Each call reads the file.
---@param path string
---@param options? corsac.LightMapOptions
---@return corsac.LightMap
function Assets:lightMap(path, options) end

---Makes a white disc that fades to its rim, for billboards.
---@return corsac.Texture
function Assets:softDisc() end

---Makes a white line that fades to its sides, for beams.
---@return corsac.Texture
function Assets:softLine() end

return Assets
