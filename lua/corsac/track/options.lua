-- Reads the options that `track.new` and `track.builder` share.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "track")
local number = check.number

---A flat band of the cross-section.
---@class corsac.track.Strip
---@field width number
---@field roll? number radians; positive rises to the right
---@field bit? integer a block has the strip if its type has this; the floor's by default
---@field color? number[] multiplies the block's

---A patch on each block whose type has `bit`: a boost pad, say, or a hazard.
---@class corsac.track.Mark
---@field name? string
---@field bit integer 512 or above
---@field from number across
---@field to number likewise
---@field color? number[]

---@class corsac.track.Options
---@field blockLength? number 64 by default
---@field width? number over the surface; it scales the profile, whose own width is the default
---@field profile? corsac.track.Strip[] from left to right; a half-pipe 112 wide by default
---@field marks? corsac.track.Mark[] patches that craft report when they cross them
---@field taper? number the most that an edge moves across in one block; 16 by default
---@field properties? table<string, string> for the game's own use

local trackOptions = check.options({ "blockLength", "width", "profile", "marks", "taper", "properties" })
local stripFields = check.options({ "width", "roll", "bit", "color" })
local markFields = check.options({ "name", "bit", "from", "to", "color" })

local options = {}

---A pointer to the checked value, or nil for none.
---@param read fun(value: any, call: string, name: string): number
---@param value any
---@param call string
---@param name string
---@return ffi.cdata*?
function options.optional(read, value, call, name)
  return value ~= nil and ffi.new("double[1]", read(value, call, name)) or nil
end

---White unless given.
---@param value any
---@param call string
---@param name string
---@return ffi.cdata*
function options.color(value, call, name)
  return ffi.new("double[4]", check.color(value == nil and { 1, 1, 1 } or value, call, name))
end

---@param given any
---@param call string
---@return ffi.cdata*
function options.read(given, call)
  given = trackOptions(given, call)
  local function size(name)
    return options.optional(number, given[name], call, name)
  end
  local made = C.corsac_track_options_new(size("blockLength"), size("width"), size("taper"))
  made = native.own(made, C.corsac_track_options_free)

  for i, strip in ipairs(check.list(given.profile, call, "profile", {})) do
    local at = ("%s: profile[%d]"):format(call, i)
    stripFields(strip, at)
    local width, roll = number(strip.width, at, "width"), number(strip.roll, at, "roll", 0)
    local bit, color = check.integer(strip.bit, at, "bit", 4), options.color(strip.color, at, "color")
    native.check(C.corsac_track_options_add_strip(made, width, roll, bit, color))
  end
  for i, mark in ipairs(check.list(given.marks, call, "marks", {})) do
    local at = ("%s: marks[%d]"):format(call, i)
    markFields(mark, at)
    local name, bit = check.name(mark.name, at, "name", ""), check.integer(mark.bit, at, "bit")
    local from, to = number(mark.from, at, "from"), number(mark.to, at, "to")
    native.check(C.corsac_track_options_add_mark(made, name, bit, from, to, options.color(mark.color, at, "color")))
  end
  for name, value in pairs(check.table(given.properties, call, "properties", {})) do
    check.name(name, call, "the name of a property")
    native.check(C.corsac_track_options_add_property(made, name, check.name(value, call, "properties." .. name)))
  end
  return made
end

return options
