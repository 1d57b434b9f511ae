-- The method that `assets` has for colour look-up tables.

---A colour look-up table, for the `lut` of `draw:setPost`.
---@class corsac.Lut
---@cpp class Lut <corsac/post.hpp>
---@cpp live static_cast<bool>(self)
local Lut = { _kind = "lut" } -- luacheck: ignore 241
Lut.__index = Lut

---Gives the memory back as soon as no view is graded with it. Passing it to `draw:setPost` is then an error.
function Lut:release() end

---@class corsac.Assets
local Assets = {}

---Loads a 1D or 3D colour look-up table from a .cube file.
---@param path string
---@return corsac.Lut
---@cpp cached
function Assets:lut(path) end

return Assets
