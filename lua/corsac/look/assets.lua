-- The methods that `assets` has for light maps, panoramas and the textures of effects.

---A picture of the light from all sides, for the `environment` of `draw:setLighting`.
---@class corsac.Panorama
---@field width integer as it is kept, which is at most 4096
---@field height integer at most 2048
---@cpp class Panorama <corsac/panorama.hpp>
---@cpp fields width height
---@cpp bytes 19.0 * self.width() * self.height()
---@cpp live static_cast<bool>(self)
local Panorama = { _kind = "panorama" } -- luacheck: ignore 241
Panorama.__index = Panorama

---Gives the memory back as soon as no view is lit by it. Passing it to `draw:setLighting` is then an error.
function Panorama:release() end

---@class corsac.Assets
local Assets = {}

---Loads a PNG or JPEG file of six square faces: a row or a column (+X, -X, +Y, -Y, +Z, -Z), or a cross that is 4 faces
---wide and 3 high. Each call reads the file.
---@param path string
---@param options? corsac.LightMapOptions
---@return corsac.LightMap
function Assets:lightMap(path, options) end

---Loads an equirectangular panorama from a Radiance .hdr file.
---@param path string
---@return corsac.Panorama
---@cpp cached
function Assets:panorama(path) end

---Makes a white disc that fades to its rim, for billboards.
---@return corsac.Texture
function Assets:softDisc() end

---Makes a white line that fades to its sides, for beams.
---@return corsac.Texture
function Assets:softLine() end

return Assets
