-- The methods that `draw` has for profiling.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "profiler")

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

---Starts or stops measuring each pass of the frames that end from now on.
---@param profiling boolean
function Draw:setProfiling(profiling)
  local call = "draw:setProfiling"
  C.corsac_draw_set_profiling(check.object(self, "_draw", call, "self"), check.boolean(profiling, call, "profiling"))
end

---The newest measured frame that the GPU has finished, which after `finish` is the last one.
---@return corsac.FrameProfile
function Draw:profile()
  ---@type any
  local out = ffi.new("corsac_frame_profile")
  native.check(C.corsac_draw_profile(check.object(self, "_draw", "draw:profile", "self"), out))
  local passes, breaks = {}, {}
  for i = 1, out.passCount do
    local pass = out.passes[i - 1]
    passes[i] = { name = ffi.string(pass.name), cpuMs = pass.cpuMs, gpuMs = pass.gpuMs, drawCalls = pass.drawCalls }
  end
  for i = 1, out.breakCount do
    breaks[i] = { reason = ffi.string(out.breaks[i - 1].reason), count = out.breaks[i - 1].count }
  end
  return { frame = out.frame, passes = passes, breaks = breaks }
end

return Draw
