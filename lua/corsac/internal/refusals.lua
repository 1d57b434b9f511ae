-- Tells the engine of a lupa game, for which some of its errors are warnings, as they are in `check.refuse`.

---@class corsac.internal.refusals
---@cpp namespace refusals <base/refuse.hpp>
local refusals = {}

---@param isLupaGame boolean
function refusals.setLupaGame(isLupaGame) end

return refusals
