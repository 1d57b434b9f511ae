-- The method that `draw` has for tile maps.

---@class corsac.Draw
local Draw = {}

---Draws the visible layers of a map, with its top left corner at `x`, `y`, tinted by the current colour.
---@param map corsac.Tilemap
---@param x? number 0 by default
---@param y? number 0 by default
---@param layer? string draws only this layer or group, even if it is hidden
---@overload fun(self, map: corsac.Tilemap, position: corsac.Vec2Like, layer?: string)
function Draw:tilemap(map, x, y, layer) end

return Draw
