-- The track as it is bent for one camera.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "track")
local number, object, ok = check.number, check.object, native.check

---@type any, any
local out, place = ffi.new("double[1]"), ffi.new("corsac_track_place")

---The road is straight and unmoved at the view's own `along`, and curves away from there. The methods take `along` in
---whichever lap brings it nearest to what the view shows.
---@class corsac.track.View
---@field _view ffi.cdata*
local View = { _kind = "view" }
View.__index = View

---Sets where the road is straight and unmoved: at the camera, or at its craft.
---@param along number
function View:moveTo(along)
  ok(C.corsac_track_view_move_to(object(self, "_view", "view:moveTo", "self"), number(along, "view:moveTo", "along")))
end

---What `moveTo` last set.
---@return number
function View:along()
  return (C.corsac_track_view_along(object(self, "_view", "view:along", "self")))
end

---How far the road has moved sideways there.
---@param along number
---@return number
function View:offset(along)
  local call = "view:offset"
  ok(C.corsac_track_view_offset(object(self, "_view", call, "self"), number(along, call, "along"), out))
  return out[0]
end

---Whether the road is drawn there.
---@param along number
---@return boolean
function View:sees(along)
  local call = "view:sees"
  ok(C.corsac_track_view_sees(object(self, "_view", call, "self"), number(along, call, "along"), out))
  return out[0] ~= 0
end

---As `track:fold`, but on the bent road.
---@param across number
---@param along number
---@param lift? number 0 by default
---@return number x, number y, number z
---@return number roll, number pitch, number yaw about Z, X and Y
function View:fold(across, along, lift)
  local call = "view:fold"
  across, along, lift = number(across, call, "across"), number(along, call, "along"), number(lift, call, "lift", 0)
  ok(C.corsac_track_view_fold(object(self, "_view", call, "self"), across, along, lift, place))
  return place.x, place.y, place.z, place.roll, place.pitch, place.yaw
end

---Moves and turns the model matrix to that point.
---@param draw corsac.Draw
---@param across number
---@param along number
---@param lift? number 0 by default
---@param roll? number the strip's by default
function View:place(draw, across, along, lift, roll)
  local call = "view:place"
  local view, target = object(self, "_view", call, "self"), object(draw, "_draw", call, "draw")
  across, along, lift = number(across, call, "across"), number(along, call, "along"), number(lift, call, "lift", 0)
  ok(C.corsac_track_view_place(view, target, across, along, lift, roll ~= nil, number(roll, call, "roll", 0)))
end

---Draws the road and then every mark, as `draw:mesh` would.
---@param draw corsac.Draw
function View:draw(draw)
  local view, target = object(self, "_view", "view:draw", "self"), object(draw, "_draw", "view:draw", "draw")
  ok(C.corsac_track_view_draw_road(view, target))
  ok(C.corsac_track_view_draw_marks(view, target, -1))
end

---On the road, u runs across the whole profile and v along each block.
---@param draw corsac.Draw
function View:drawRoad(draw)
  local call = "view:drawRoad"
  ok(C.corsac_track_view_draw_road(object(self, "_view", call, "self"), object(draw, "_draw", call, "draw")))
end

---On a mark, u runs across it and v along each block.
---@param draw corsac.Draw
---@param bits? integer which marks, and whether the start line; all by default
function View:drawMarks(draw, bits)
  local call = "view:drawMarks"
  local view, target = object(self, "_view", call, "self"), object(draw, "_draw", call, "draw")
  ok(C.corsac_track_view_draw_marks(view, target, check.integer(bits, call, "bits", -1)))
end

return View
