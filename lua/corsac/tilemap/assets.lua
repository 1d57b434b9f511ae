-- The method that `assets` has for tile maps.

---@class corsac.TilemapOptions
---@field filter? "linear"|"nearest" of its images; "linear" by default
---@field keepOrigin? boolean positions count from Tiled's own origin, wherever an infinite map's corner may be
---@cpp include <corsac/tilemap.hpp>

---@class corsac.Assets
local Assets = {}

---Loads a map of the Tiled editor. Each call reads the file, and gives a map of its own.
---@param path string
---@param options? corsac.TilemapOptions
---@return corsac.Tilemap
function Assets:tilemap(path, options) end

return Assets
