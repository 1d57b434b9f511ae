-- Craft are plain tables, which are copied to the engine and back for each step.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("track")

---Something that hovers over the road. Units are the world's, and seconds. A game may add fields of its own.
---@class corsac.track.Craft
---@field across number from the middle of the road; positive is right
---@field along number the road, from the start line
---@field lift number above the road
---@field drift number the rate of `across`
---@field speed number the rate of `along`
---@field climb number the rate of `lift`
---@field roll number in radians; it eases towards the road's
---@field thrust number the acceleration along, which the game sets
---@field steer number likewise across
---@field mass number
---@field width number with `length` and `height`, its size in collisions
---@field length number
---@field height number
---@field hover number the lift at which it rests
---@field drag number the rate at which `speed` dies away
---@field grip number likewise `drift`
---@field solid boolean whether it collides with others
---@field impact number the largest change of velocity that another craft caused in the last step
---@field edgeImpact number its largest speed into an edge in the last step
---@field edge -1|0|1 -1 if it touched the left edge, and 1 the right
---@field marks integer those that it hovered over
---@field airborne boolean it is far above the road, or there is none under it

local numbers = {
  "across", "along", "lift", "drift", "speed", "climb", "roll", "thrust", "steer",
  "mass", "width", "length", "height", "hover", "drag", "grip",
}
local givenFields = check.options({ "solid", unpack(numbers) })
local keptFields =
  check.openOptions({ "solid", "impact", "edgeImpact", "edge", "marks", "airborne", unpack(numbers) })

---@type any
local default = ffi.new("corsac_track_craft")
C.corsac_track_default_craft(default)

local craft = {}

---@param from any
---@param to table
function craft.read(from, to)
  to.across, to.along, to.lift, to.roll = from.across, from.along, from.lift, from.roll
  to.drift, to.speed, to.climb = from.drift, from.speed, from.climb
  to.impact, to.edgeImpact, to.edge = from.impact, from.edgeImpact, from.edge
  to.marks, to.airborne = from.marks, from.airborne
end

---@param from any
---@param to any
---@param call string
---@param index integer
function craft.write(from, to, call, index)
  if type(from) ~= "table" then
    check.wrong(from, call, ("craft %d"):format(index), "a table from track.craft")
  end
  keptFields(from, call)
  ---@type any
  local slots = ffi.cast("double*", to)
  for i = 1, #numbers do
    local value = from[numbers[i]]
    if type(value) ~= "number" then
      value = check.number(value, call, ("%s of craft %d"):format(numbers[i], index))
    end
    slots[i - 1] = value
  end
  to.solid, to.airborne = check.boolean(from.solid, call, "solid of a craft"), from.airborne == true
end

---@param fields any
---@return corsac.track.Craft
function craft.new(fields)
  local call = "track.craft"
  fields = givenFields(fields, call)
  local made = {}
  made.solid = check.boolean(fields.solid, call, "solid", default.solid)
  craft.read(default, made)
  for _, name in ipairs(numbers) do
    made[name] = check.number(fields[name], call, name, default[name])
  end
  return made
end

return craft
