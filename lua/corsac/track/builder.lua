-- Makes a track from sections.

---@class corsac.track.Easing
---@field ease? "none"|"linear"|"smooth" how the curve comes and goes; "smooth", the default, also levels a rise's ends
---@field type? integer the floor, and in a turn the outside walls, by default

---@class corsac.track.TurnOptions: corsac.track.Easing
---@field rise? number from its start to its end

---@class corsac.track.HillOptions: corsac.track.Easing
---@field curve? number at its tightest

---@class corsac.track.SectionOptions: corsac.track.TurnOptions
---@field curve? number at its tightest

---Its first block is the start line. Each method but `build` gives the builder back.
---@class corsac.track.Builder
---@cpp class track::Builder <corsac/track.hpp>
local Builder = { _kind = "builder" }
Builder.__index = Builder

---Adds a section of flat road, that many blocks long.
---@param blocks integer
---@param section? corsac.track.SectionOptions
---@return corsac.track.Builder
function Builder:straight(blocks, section) end

---Adds a bend, with the floor and the outside walls.
---@param blocks integer
---@param curve number positive turns right
---@param section? corsac.track.TurnOptions
---@return corsac.track.Builder
function Builder:turn(blocks, curve, section) end

---Adds a section that climbs by `rise`, or falls. The rises of a lap must add up to 0.
---@param blocks integer
---@param rise number
---@param section? corsac.track.HillOptions
---@return corsac.track.Builder
function Builder:hill(blocks, rise, section) end

---For later sections.
---@param color corsac.Color
---@param stripe? corsac.Color with it, blocks take the two colours in turn
---@return corsac.track.Builder
function Builder:setColor(color, stripe) end

---Replaces the strips of `count` blocks of the last section, after its first `skip`.
---@param type integer
---@param skip? integer 0 by default
---@param count? integer 1 by default
---@return corsac.track.Builder
function Builder:force(type, skip, count) end

---Adds bits to the types of `count` blocks of the last section, after its first `skip`.
---@param bits integer
---@param skip? integer 0 by default
---@param count? integer 1 by default
---@return corsac.track.Builder
function Builder:put(bits, skip, count) end

---The rises must add up to nothing, so that the road meets itself.
---@return corsac.track.Track
function Builder:build() end

return Builder
