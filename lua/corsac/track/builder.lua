-- Makes a track from sections.

local Track = require("corsac.track.track")
local check = require("corsac.internal.check")
local native = require("corsac.internal.native")
local options = require("corsac.track.options")

local C = native.declare("math", "window", "draw", "track")
local integer, number, object = check.integer, check.number, check.object

---@class corsac.track.SectionOptions
---@field curve? number at its tightest
---@field rise? number from its start to its end
---@field ease? "none"|"linear"|"smooth" how the curve comes and goes; "smooth", the default, also levels a rise's ends
---@field type? integer the floor, and in a turn the outside walls, by default

---Its first block is the start line. Each method but `build` gives the builder back.
---@class corsac.track.Builder
---@field _builder ffi.cdata*
local Builder = { _kind = "builder" }
Builder.__index = Builder

local ease = check.choice({ "none", "linear", "smooth" })
local straightOptions = check.options({ "curve", "rise", "ease", "type" })
local turnOptions = check.options({ "rise", "ease", "type" })
local hillOptions = check.options({ "curve", "ease", "type" })

---@param self corsac.track.Builder
---@param call string
---@param kind integer
---@param blocks any
---@param section table
---@param curve? number
---@param rise? number
---@return corsac.track.Builder
local function add(self, call, kind, blocks, section, curve, rise)
  native.check(C.corsac_track_builder_add(
    object(self, "_builder", call, "self"),
    kind,
    integer(blocks, call, "blocks"),
    curve or number(section.curve, call, "curve", 0),
    rise or number(section.rise, call, "rise", 0),
    ease(section.ease, call, "ease", "smooth"),
    section.type ~= nil,
    integer(section.type, call, "type", 0)
  ))
  return self
end

---Adds a section of flat road, that many blocks long.
---@param blocks integer
---@param section? corsac.track.SectionOptions
---@return corsac.track.Builder
function Builder:straight(blocks, section)
  local call = "builder:straight"
  return (add(self, call, 0, blocks, straightOptions(section, call)))
end

---Adds a bend, with the floor and the outside walls.
---@param blocks integer
---@param curve number positive turns right
---@param section? corsac.track.SectionOptions
---@return corsac.track.Builder
function Builder:turn(blocks, curve, section)
  local call = "builder:turn"
  return (add(self, call, 1, blocks, turnOptions(section, call), number(curve, call, "curve")))
end

---Adds a section that climbs by `rise`, or falls. The rises of a lap must add up to 0.
---@param blocks integer
---@param rise number
---@param section? corsac.track.SectionOptions
---@return corsac.track.Builder
function Builder:hill(blocks, rise, section)
  local call = "builder:hill"
  return (add(self, call, 2, blocks, hillOptions(section, call), nil, number(rise, call, "rise")))
end

---For later sections.
---@param color number[]
---@param stripe? number[] with it, blocks take the two colours in turn
---@return corsac.track.Builder
function Builder:setColor(color, stripe)
  local call = "builder:setColor"
  local builder = object(self, "_builder", call, "self")
  check.color(color, call, "color")
  local first, second = options.color(color, call, "color"), options.color(stripe or color, call, "stripe")
  native.check(C.corsac_track_builder_set_color(builder, first, second))
  return self
end

---Replaces the strips of `count` blocks of the last section, after its first `skip`.
---@param type integer
---@param skip? integer 0 by default
---@param count? integer 1 by default
---@return corsac.track.Builder
function Builder:force(type, skip, count)
  local call = "builder:force"
  skip, count = integer(skip, call, "skip", 0), integer(count, call, "count", 1)
  local builder = object(self, "_builder", call, "self")
  native.check(C.corsac_track_builder_force(builder, integer(type, call, "type"), skip, count))
  return self
end

---Adds bits to the types of `count` blocks of the last section, after its first `skip`.
---@param bits integer
---@param skip? integer 0 by default
---@param count? integer 1 by default
---@return corsac.track.Builder
function Builder:put(bits, skip, count)
  local call = "builder:put"
  skip, count = integer(skip, call, "skip", 0), integer(count, call, "count", 1)
  local builder = object(self, "_builder", call, "self")
  native.check(C.corsac_track_builder_put(builder, integer(bits, call, "bits"), skip, count))
  return self
end

---The rises must add up to nothing, so that the road meets itself.
---@return corsac.track.Track
function Builder:build()
  return (Track._own(C.corsac_track_builder_build(object(self, "_builder", "builder:build", "self"))))
end

return Builder
