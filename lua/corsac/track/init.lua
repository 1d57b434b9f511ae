-- Half-pipe race tracks. A point on one is `across` (from the middle, over the surface, positive to the right),
-- `along` (from the start line; any number of laps) and `lift` (above the surface).

local Builder = require("corsac.track.builder")
local Track = require("corsac.track.track")
local check = require("corsac.internal.check")
local craft = require("corsac.track.craft")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local options = require("corsac.track.options")

local C = native.declare("math", "window", "draw", "track")

---Looping roads of blocks, and craft that hover over them.
---@class corsac.track
local track = {}

---The bits of a block's type. Those from 512 up are the game's own.
---@type table<"outerLeft"|"innerLeft"|"floor"|"innerRight"|"outerRight"|"startLine", integer>
track.bits = { outerRight = 1, innerRight = 2, floor = 4, innerLeft = 8, outerLeft = 16, startLine = 256 }

local blockFields = check.options({ "height", "curve", "color", "type" })

---Makes a track from a list of blocks.
---@param blocks corsac.track.Block[]
---@param settings? corsac.track.Options
---@return corsac.track.Track
function track.new(blocks, settings)
  local call = "track.new"
  local count = #check.list(blocks, call, "blocks")
  ---@type any
  local copies = ffi.new("corsac_track_block[?]", count)
  for i = 1, count do
    local at, copy = ("%s: blocks[%d]"):format(call, i), copies[i - 1]
    local block = blockFields(check.table(blocks[i], at, "the block"), at)
    C.corsac_track_default_block(copy)
    native.written()
    copy.height, copy.curve = check.number(block.height, at, "height", 0), check.number(block.curve, at, "curve", 0)
    copy.type = check.integer(block.type, at, "type", copy.type) % 2 ^ 32
    if block.color ~= nil then
      copy.color = options.color(block.color, at, "color")
    end
  end
  return (Track._own(C.corsac_track_new(copies, count, options.read(settings, call))))
end

---Starts a track that is made section by section.
---@param settings? corsac.track.Options
---@return corsac.track.Builder
function track.builder(settings)
  local builder = C.corsac_track_builder_new(options.read(settings, "track.builder"))
  return setmetatable({ _builder = native.own(builder, C.corsac_track_builder_free) }, Builder)
end

---Reads the text of a track file.
---@param text string
---@param name? string errors give it and the line
---@return corsac.track.Track
function track.parse(text, name)
  check.string(text, "track.parse", "text")
  return (Track._own(C.corsac_track_parse(text, #text, check.name(name, "track.parse", "name", "track"))))
end

---Reads a track file.
---@param path string
---@return corsac.track.Track
function track.load(path)
  return (Track._own(C.corsac_track_load(check.name(path, "track.load", "path"))))
end

---Makes a craft for `track:step`.
---@param fields? table any of a craft's own, but for those that the step reports
---@return corsac.track.Craft
function track.craft(fields)
  return (craft.new(fields))
end

return track
