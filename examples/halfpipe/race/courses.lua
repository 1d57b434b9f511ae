-- The courses: track files, with what the rules and the map need worked out from them.

local track = require("corsac").track

local files = { "coral", "glacier", "neon", "cinder" }

---@class halfpipe.Course
---@field id string
---@field number integer
---@field name string
---@field blurb string
---@field theme string a key of view/themes.lua
---@field laps integer
---@field track corsac.track.Track
---@field bits table<"boost"|"charge"|"hazard", integer> of the marks of each kind
---@field map {x: number, y: number}[] a point for each block, within -1 to 1

local courses = {}

-- Turns need not add up to a circuit, so the map shares out what is missing: first the heading, then the position.
---@param road corsac.track.Track
local function mapOf(road)
  local count, turned = #road.blocks, road:heading(road.length)
  local missing = (turned < 0 and -2 or 2) * math.pi - turned
  local points, x, y = {}, 0, 0
  for i = 1, count do
    local heading = road:heading((i - 1) * road.blockLength) + missing * (i - 1) / count
    points[i] = { x = x, y = y }
    x, y = x + math.cos(heading), y + math.sin(heading)
  end
  local left, right, top, bottom = 0, 0, 0, 0
  for i, point in ipairs(points) do
    point.x, point.y = point.x - x * (i - 1) / count, point.y - y * (i - 1) / count
    left, right = math.min(left, point.x), math.max(right, point.x)
    top, bottom = math.min(top, point.y), math.max(bottom, point.y)
  end
  local half = math.max(right - left, bottom - top) / 2
  for _, point in ipairs(points) do
    point.x, point.y = (point.x - (left + right) / 2) / half, (point.y - (top + bottom) / 2) / half
  end
  return points
end

---A mark's name starts with its kind, as in "boost-left".
---@param id string
---@param road corsac.track.Track
---@return halfpipe.Course
function courses.new(id, road)
  local bits, properties = { boost = 0, charge = 0, hazard = 0 }, road.properties
  for _, mark in ipairs(road.marks) do
    local kind = mark.name:match("^%a*")
    assert(bits[kind], ("%s: the mark %q must start with boost, charge or hazard"):format(id, mark.name))
    bits[kind] = bit.bor(bits[kind], mark.bit)
  end
  local laps = tonumber((properties.laps or "3"):match("^[1-9]%d?$"))
  assert(laps, ("%s: the property laps must be a whole number from 1 to 99"):format(id))
  return {
    id = id,
    name = properties.name or id,
    blurb = properties.blurb or "",
    theme = properties.theme or "coral",
    laps = laps,
    track = road,
    bits = bits,
    map = mapOf(road),
  }
end

---@return halfpipe.Course[]
function courses.load()
  local list = {}
  for i, id in ipairs(files) do
    list[i] = courses.new(id, track.load("courses/" .. id .. ".track"))
    list[i].number = i
  end
  return list
end

return courses
