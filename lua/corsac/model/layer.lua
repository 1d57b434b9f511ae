-- Clips that play over a pose's own.

---@class corsac.LayerOptions
---@field mask? string|string[] the nodes that it moves, with all those below them; every node by default
---@field shares? table<string, number> how much of it a node and those below it take, from 0 to 1; it overrules `mask`
---@field additive? boolean its clips add their movement to what is under them
---@field reference? "start"|"rest" what an additive clip is measured from; its own first frame by default
---@field weight? number as `layer:setWeight`

---Plays clips over those of its pose and of the layers before it. `pose:layer` gives one.
---@class corsac.PoseLayer
---@field _layer ffi.cdata*
---@cpp class PoseLayer <corsac/pose.hpp>
---@cpp key _layer
---@cpp prefix layer
local PoseLayer = { _kind = "layer" }
PoseLayer.__index = PoseLayer

---As `pose:play`.
---@param clip string
---@param options? corsac.ClipOptions
function PoseLayer:play(clip, options) end

---Gives way to what is under it.
---@param fade? number seconds
function PoseLayer:stop(fade) end

---As `pose:seek`.
---@param time number seconds
function PoseLayer:seek(time) end

---As `pose:setSpeed`.
---@param speed number
function PoseLayer:setSpeed(speed) end

---Sets how much of it shows. It can be called every frame: the same weight does not restart a fade.
---@param weight number 0 to 1
---@param fade? number seconds
function PoseLayer:setWeight(weight, fade) end

---What it is playing.
---@return string? name of the current clip; nil if it has none
function PoseLayer:clip() end

---How far it has played.
---@return number seconds into the current clip
function PoseLayer:time() end

---The current clip's speed.
---@return number
function PoseLayer:speed() end

---Whether a clip that does not loop has reached its end.
---@return boolean
function PoseLayer:finished() end

---How much of it shows now.
---@return number
function PoseLayer:weight() end

return PoseLayer
