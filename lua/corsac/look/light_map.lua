-- Light maps. `corsac.sky.lightMap` and `assets:lightMap` make them.

---A cube map that gives each normal a colour of light. Its +Z face turns to the sun.
---@class corsac.LightMap
---@field size integer cells along the side of a face
---@cpp class LightMap <corsac/light_map.hpp>
---@cpp fields size
---@cpp bytes 72 * self.size() * self.size()
local LightMap = { _kind = "light map" }
LightMap.__index = LightMap

---@class corsac.LightMapOptions
---@field filter? "nearest"|"linear" "nearest", the default, gives all the normals in a cell one colour
---@field noise? number each channel of each cell is scaled by up to this share, up or down
---@field seed? integer of the noise
---@cpp wide seed

---The colour of the cell that lies in that direction of the map's own axes.
---@param x number
---@param y number
---@param z number
---@return number r, number g, number b
---@overload fun(self, direction: corsac.Vec): number, number, number
function LightMap:at(x, y, z) end

return LightMap
