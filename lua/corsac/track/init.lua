-- Half-pipe race tracks. A point on one is `across` (from the middle, over the surface, positive to the right),
-- `along` (from the start line; any number of laps) and `lift` (above the surface).

local craft = require("corsac.track.craft")

---Looping roads of blocks, and craft that hover over them.
---@class corsac.track
---@cpp namespace track <corsac/track.hpp>
local track = {}

---The bits of a block's type. Those from 512 up are the game's own.
---@type table<"outerLeft"|"innerLeft"|"floor"|"innerRight"|"outerRight"|"startLine", integer>
track.bits = { outerRight = 1, innerRight = 2, floor = 4, innerLeft = 8, outerLeft = 16, startLine = 256 }

---Makes a track from a list of blocks.
---@param blocks corsac.track.Block[]
---@param settings? corsac.track.Options
---@return corsac.track.Track
---@cpp calls track::Track::Track
function track.new(blocks, settings) end

---Starts a track that is made section by section.
---@param settings? corsac.track.Options
---@return corsac.track.Builder
---@cpp calls track::Builder::Builder
function track.builder(settings) end

---Reads the text of a track file.
---@param text string
---@param name? string errors give it and the line
---@return corsac.track.Track
---@cpp binary text
function track.parse(text, name) end

---Reads a track file.
---@param path string
---@return corsac.track.Track
function track.load(path) end

---Makes a craft for `track:step`.
---@param fields? table any of a craft's own, but for those that the step reports
---@return corsac.track.Craft
function track.craft(fields)
  return (craft.new(fields))
end

return track
