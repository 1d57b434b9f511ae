-- A track: its shape, and the step of the craft on it.

local check = require("corsac.internal.check")
local craft = require("corsac.track.craft")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("track")
local number, object, ok = check.number, check.object, native.check

---@type any
local stepDefaults = ffi.new("double[3]")
C.corsac_track_default_step(stepDefaults)

---A flat band of the cross-section.
---@class corsac.track.Strip
---@field width number
---@field roll? number radians; positive rises to the right
---@field bit? integer a block has the strip if its type has this; the floor's by default
---@field color? corsac.Color multiplies the block's

---A patch on each block whose type has `bit`: a boost pad, say, or a hazard.
---@class corsac.track.Mark
---@field name? string
---@field bit integer 512 or above
---@field from number across
---@field to number likewise
---@field color? corsac.Color

---@class corsac.track.Options
---@field blockLength? number 64 by default
---@field width? number over the surface; it scales the profile, whose own width is the default
---@field profile? corsac.track.Strip[] from left to right; a half-pipe 112 wide by default
---@field marks? corsac.track.Mark[] patches that craft report when they cross them
---@field taper? number the most that an edge moves across in one block; 16 by default
---@field properties? table<string, string> for the game's own use

---@class corsac.track.Block
---@field height? number where it starts
---@field curve? number what it adds to the sideways rate; positive turns right
---@field color? corsac.Color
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
---@cpp class track::Track <corsac/track.hpp>
---@cpp fields length blocks blockLength=options().blockLength width=options().width.value() profile=options().profile
---@cpp fields marks=options().marks properties=options().properties
local Track = { _kind = "track" }
Track.__index = Track

---@param along number
---@return integer
---@cpp = &self.blockAt(along) - self.blocks().data() + 1
---@cpp name "track:blockAt"
function Track:_indexAt(along) end

---The block at a distance along the road, in any lap.
---@param along number
---@return corsac.track.Block block
---@return integer index in `blocks`
function Track:blockAt(along)
  local index = Track._indexAt(self, along)
  return self.blocks[index], index
end

---Where a point of the road is in the world, with no turns, and how the road lies there.
---@param across number
---@param along number
---@param lift? number 0 by default
---@return number x, number y, number z
---@return number roll, number pitch about Z and X
---@cpp results position.x position.y position.z
function Track:fold(across, along, lift) end

---Where the road ends on each side.
---@param along number
---@return number left, number right across
function Track:edges(along) end

---False outside the edges, and over a strip that the block lacks.
---@param across number
---@param along number
---@return boolean
function Track:isRoad(across, along) end

---The block's bits from the start line's up, less the marks that do not reach `across`.
---@param across number
---@param along number
---@return integer
function Track:marksAt(across, along) end

---The radians that the road has turned to the right since `along` was 0; for turning a backdrop.
---@param along number
---@return number
function Track:heading(along) end

---How far `to` is ahead of `from`, the shorter way round.
---@param from number
---@param to number
---@return number
function Track:gap(from, to) end

local stepOptions = check.options({ "gravity", "push", "bounce" })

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
function Track:view(reach) end

return Track
