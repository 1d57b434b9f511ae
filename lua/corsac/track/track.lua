-- A track: its shape, and the step of the craft on it.

local View = require("corsac.track.view")
local check = require("corsac.internal.check")
local craft = require("corsac.track.craft")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local options = require("corsac.track.options")

local C = native.declare("math", "window", "draw", "track")
local number, object, ok = check.number, check.object, native.check

---@type any, any, any
local out, place, stepDefaults = ffi.new("double[7]"), ffi.new("corsac_track_place"), ffi.new("double[3]")
C.corsac_track_default_step(stepDefaults)

---@class corsac.track.Block
---@field height? number where it starts
---@field curve? number what it adds to the sideways rate; positive turns right
---@field color? number[]
---@field type? integer the floor by default

---@class corsac.track.Reach
---@field ahead? integer blocks that a view draws; 48 by default
---@field behind? integer 2 by default

---@class corsac.track.StepOptions
---@field gravity? number 600 by default
---@field push? number how hard turns push outwards; 1, the default, is as on a real road
---@field bounce? number 0 to 1: the share of a collision's speed that is given back; 0.4 by default

---A track never changes, and works in any Draw. Its fields are copies, for reading.
---@class corsac.track.Track
---@field length number of a lap
---@field blockLength number
---@field width number over the surface
---@field blocks corsac.track.Block[]
---@field profile corsac.track.Strip[] the strips of its cross-section, from left to right
---@field marks corsac.track.Mark[]
---@field properties table<string, string> for the game's own use
---@field _track ffi.cdata*
local Track = { _kind = "track" }
Track.__index = Track

---Takes over a track that was just made.
---@param pointer ffi.cdata*
---@return corsac.track.Track
function Track._own(pointer)
  pointer = native.own(pointer, C.corsac_track_free)
  C.corsac_track_describe(pointer, out)
  native.written()
  local track = { _track = pointer, length = out[0] * out[1], blockLength = out[1], width = out[2] }
  track.blocks, track.profile, track.marks, track.properties = {}, {}, {}, {}
  local blockCount, stripCount, markCount = out[0], out[3], out[4]
  ---@type any
  local block = ffi.new("corsac_track_block")
  for i = 1, blockCount do
    C.corsac_track_get_block(pointer, i - 1, block)
    native.written()
    local color = { block.color[0], block.color[1], block.color[2], block.color[3] }
    track.blocks[i] = { height = block.height, curve = block.curve, color = color, type = block.type }
  end
  for i = 1, stripCount do
    C.corsac_track_get_strip(pointer, i - 1, out)
    native.written()
    track.profile[i] = { width = out[0], roll = out[1], bit = out[2], color = { out[3], out[4], out[5], out[6] } }
  end
  for i = 1, markCount do
    ok(C.corsac_track_get_mark(pointer, i - 1, out))
    local color = { out[3], out[4], out[5], out[6] }
    track.marks[i] = { name = native.result(), bit = out[0], from = out[1], to = out[2], color = color }
  end
  ok(C.corsac_track_get_properties(pointer))
  for name, value in native.result():gmatch("(%Z*)%z(%Z*)%z") do
    track.properties[name] = value
  end
  return setmetatable(track, Track)
end

---The block at a distance along the road, in any lap.
---@param along number
---@return corsac.track.Block block
---@return integer index in `blocks`
function Track:blockAt(along)
  local call = "track:blockAt"
  ok(C.corsac_track_block_at(object(self, "_track", call, "self"), number(along, call, "along"), out))
  return self.blocks[out[0] + 1], out[0] + 1
end

---Where a point of the road is in the world, with no turns, and how the road lies there.
---@param across number
---@param along number
---@param lift? number 0 by default
---@return number x, number y, number z
---@return number roll, number pitch about Z and X
function Track:fold(across, along, lift)
  local call = "track:fold"
  across, along, lift = number(across, call, "across"), number(along, call, "along"), number(lift, call, "lift", 0)
  ok(C.corsac_track_fold(object(self, "_track", call, "self"), across, along, lift, place))
  return place.x, place.y, place.z, place.roll, place.pitch
end

---Where the road ends on each side.
---@param along number
---@return number left, number right across
function Track:edges(along)
  ok(C.corsac_track_edges(object(self, "_track", "track:edges", "self"), number(along, "track:edges", "along"), out))
  return out[0], out[1]
end

---False outside the edges, and over a strip that the block lacks.
---@param across number
---@param along number
---@return boolean
function Track:isRoad(across, along)
  local call = "track:isRoad"
  across, along = number(across, call, "across"), number(along, call, "along")
  ok(C.corsac_track_is_road(object(self, "_track", call, "self"), across, along, out))
  return out[0] ~= 0
end

---The block's bits from the start line's up, less the marks that do not reach `across`.
---@param across number
---@param along number
---@return integer
function Track:marksAt(across, along)
  local call = "track:marksAt"
  across, along = number(across, call, "across"), number(along, call, "along")
  ok(C.corsac_track_marks_at(object(self, "_track", call, "self"), across, along, out))
  return out[0]
end

---The radians that the road has turned to the right since `along` was 0; for turning a backdrop.
---@param along number
---@return number
function Track:heading(along)
  local call = "track:heading"
  ok(C.corsac_track_heading(object(self, "_track", call, "self"), number(along, call, "along"), out))
  return out[0]
end

---How far `to` is ahead of `from`, the shorter way round.
---@param from number
---@param to number
---@return number
function Track:gap(from, to)
  local call = "track:gap"
  from, to = number(from, call, "from"), number(to, call, "to")
  ok(C.corsac_track_gap(object(self, "_track", call, "self"), from, to, out))
  return out[0]
end

local stepOptions = check.options({ "gravity", "push", "bounce" })
local viewOptions = check.options({ "ahead", "behind" })

local Crafts = ffi.typeof("corsac_track_craft[?]")
---@type any, integer
local copies, room = ffi.new(Crafts, 0), 0

---Moves the craft on, in equal steps of at most 1/240 s. The same input gives the same result.
---@param crafts corsac.track.Craft[]
---@param dt? number seconds; 1/60 by default
---@param settings? corsac.track.StepOptions
function Track:step(crafts, dt, settings)
  local call = "track:step"
  local track, count = object(self, "_track", call, "self"), #check.table(crafts, call, "crafts")
  if count == 0 and next(crafts) then
    check.wrong(crafts, call, "crafts", "a list of craft, even of one")
  elseif count > room then
    copies, room = ffi.new(Crafts, count), count
  end
  for i = 1, count do
    craft.write(crafts[i], copies[i - 1], call, i)
  end
  settings = stepOptions(settings, call)
  ok(C.corsac_track_step(
    track,
    copies,
    count,
    number(dt, call, "dt", 1 / 60),
    number(settings.gravity, call, "gravity", stepDefaults[0]),
    number(settings.push, call, "push", stepDefaults[1]),
    number(settings.bounce, call, "bounce", stepDefaults[2])
  ))
  for i = 1, count do
    craft.read(copies[i - 1], crafts[i])
  end
end

---Make one for each camera, and keep it.
---@param reach? corsac.track.Reach
---@return corsac.track.View
function Track:view(reach)
  local call = "track:view"
  local track = object(self, "_track", call, "self")
  reach = viewOptions(reach, call)
  local ahead = options.optional(check.integer, reach.ahead, call, "ahead")
  local behind = options.optional(check.integer, reach.behind, call, "behind")
  local view = native.own(C.corsac_track_view_new(track, ahead, behind), C.corsac_track_view_free)
  native.charge(256 * 1024)
  return setmetatable({ _view = view }, View)
end

return Track
