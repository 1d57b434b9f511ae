-- The track as it is bent for one camera.

---The road is straight and unmoved at the view's own `along`, and curves away from there. The methods take `along` in
---whichever lap brings it nearest to what the view shows.
---@class corsac.track.View
---@cpp class track::View <corsac/track.hpp>
---@cpp bytes 256 << 10
local View = { _kind = "view" }
View.__index = View

---Sets where the road is straight and unmoved: at the camera, or at its craft.
---@param along number
function View:moveTo(along) end

---What `moveTo` last set.
---@return number
function View:along() end

---How far the road has moved sideways there.
---@param along number
---@return number
function View:offset(along) end

---Whether the road is drawn there.
---@param along number
---@return boolean
function View:sees(along) end

---As `track:fold`, but on the bent road.
---@param across number
---@param along number
---@param lift? number 0 by default
---@return number x, number y, number z
---@return number roll, number pitch, number yaw about Z, X and Y
---@cpp results position.x position.y position.z
function View:fold(across, along, lift) end

---Moves and turns the model matrix to that point.
---@param draw corsac.Draw
---@param across number
---@param along number
---@param lift? number 0 by default
---@param roll? number the strip's by default
function View:place(draw, across, along, lift, roll) end

---Draws the road and then every mark, as `draw:mesh` would.
---@param draw corsac.Draw
function View:draw(draw) end

---On the road, u runs across the whole profile and v along each block.
---@param draw corsac.Draw
function View:drawRoad(draw) end

---On a mark, u runs across it and v along each block.
---@param draw corsac.Draw
---@param bits? integer which marks, and whether the start line; all by default
function View:drawMarks(draw, bits) end

return View
