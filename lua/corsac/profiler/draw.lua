-- The methods that `draw` has for profiling.

---@class corsac.Draw
local Draw = {}

---One kind of rendering work, summed over a frame's views.
---@class corsac.PassProfile
---@field name string such as "shadows" or "bloom"
---@field cpuMs number to cull, sort and encode it
---@field gpuMs number that the GPU spent on it
---@field drawCalls integer

---How many draw calls could not be part of the one before, for one reason.
---@class corsac.BatchBreak
---@field reason string such as "texture" or "clip"
---@field count integer

---@class corsac.FrameProfile
---@field frame integer its place among the Draw's frames, from 1; 0 if none has been measured
---@field passes corsac.PassProfile[] those that the frame had, in a fixed order
---@field breaks corsac.BatchBreak[] the most common first
---@cpp include <corsac/profiler.hpp>

---Starts or stops measuring each pass of the frames that end from now on.
---@param profiling boolean
function Draw:setProfiling(profiling) end

---The newest measured frame that the GPU has finished, which after `finish` is the last one.
---@return corsac.FrameProfile
function Draw:profile() end

return Draw
