-- `draw`: its making, its frames and its readable fields. The files beside this one hold its other methods.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local light = require("corsac.draw.light")
local native = require("corsac.internal.native")

local C, out = engine.C, engine.out
local object = check.object

---Records a frame and renders it. State lasts until it is changed, across frames too.
---@class corsac.Draw
---@field headless boolean whether it draws to memory, with no window
---@field window? corsac.Window nil if it is headless
---@field maxTextureWidth integer the device's limit
---@field maxTextureHeight integer likewise
---@field limits table<string, number> lupa's limits, of which only `modelStack` and `lights` bind here
---@field textureLayers integer lupa's limit, which does not bind here
---@field instanceCount integer shapes drawn in this frame
---@field drawRecordCount integer runs of them that share a mesh and a texture
---@field sceneRecords integer records before the overlay
---@field shadowRecords? integer records at `endShadowCasters`
---@field _draw any
---@field _kind string
---@field _camera? corsac.Camera the main view's, which lupa reads again when the window is resized
---@field _inView boolean
---@field _width integer
---@field _height integer
---@cpp class Draw <corsac/draw.hpp>
local Draw = { limits = require("corsac.draw.limits") }

---@class corsac.DrawOptions
---@field headless? boolean draws to memory even if a window is given
---@field width? integer of a headless Draw; 800 by default
---@field height? integer 600 by default
---@field msaa? integer samples per pixel

---@class corsac.DrawStats
---@field drawCalls integer in the last frame
---@field submissions integer to the GPU's queue, from the end of the frame before to the end of the last
---@field visibleInstances integer 3D instances that passed culling, summed over the last frame's views
---@field shadowInstances integer likewise, summed over the cascades
---@field triangles integer of the visible instances
---@field shadowTriangles integer of those in the cascades
---@field visibleEffects integer billboards, beams, particles and sprites of mist, summed over the views
---@field gpuMs number of the newest frame that the GPU has finished
---@field waitMs number that the last frame spent waiting for the GPU or the display
---@field gpuMemoryBytes integer allocated on the device
---@field meshArenaBytes integer the capacity of the mesh arena
---@field meshBytes integer what the meshes in it need

---@type any, any
local counts, stats = ffi.new("corsac_draw_counts"), ffi.new("corsac_draw_stats")

---@param draw corsac.Draw
---@param call string
---@return any
local function countsOf(draw, call)
  native.check(C.corsac_draw_get_counts(object(draw, "_draw", call, "self"), counts))
  return counts
end

local counted = { instanceCount = true, drawRecordCount = true, sceneRecords = true, shadowRecords = true }

-- Each draw has its own copy of the methods, so that a call costs one lookup and only fields come this way.
local instance = {
  __index = function(draw, key)
    if counted[key] then
      local count = countsOf(draw, "draw." .. key)[key]
      return count >= 0 and count or nil
    end
    local read = light.fields[key]
    if read then
      return read(draw)
    end
    return Draw[key]
  end,
}

local released = {
  __index = function(_, key)
    if key == "_draw" then
      errors.raise("draw: it was released, or its run has ended; make a new one")
    end
    return Draw[key]
  end,
}

local drawOptions = check.openOptions({ "headless", "width", "height", "msaa" })

---Makes a Draw for `window`, or with nil a headless one.
---@param window? corsac.Window
---@param options? corsac.DrawOptions
---@return corsac.Draw
function Draw.new(window, options)
  local call = "Draw.new"
  options = drawOptions(check.table(options, call, "options", {}), call)
  if rawget(options, "device") or rawget(options, "target") then
    errors.raise(call .. ": hood devices and targets are not offered; draw into assets:canvas instead")
  end
  local shown = not options.headless and window or nil
  local pointer = C.corsac_draw_new(
    shown and object(shown, "_window", call, "window") or nil,
    check.integer(options.width, call, "width", 800),
    check.integer(options.height, call, "height", 600),
    check.integer(options.msaa, call, "msaa", 1)
  )
  local draw = {
    _draw = native.own(pointer, C.corsac_draw_free),
    _kind = "draw",
    _inView = false,
    window = shown,
    headless = not shown,
    textureLayers = Draw.limits.textures,
    shadowSplits = { 0, 0, 0, 0 },
  }
  for name, method in pairs(Draw) do
    draw[name] = method
  end
  local now = countsOf(draw, call)
  draw.maxTextureWidth, draw.maxTextureHeight = now.maxTextureSize, now.maxTextureSize
  draw._width, draw._height = now.width, now.height
  native.charge(4 * 2 ^ 20 + 8 * now.width * now.height)
  return setmetatable(draw, instance)
end

---Frees the draw's memory now, and not when it is collected. Any later use is an error.
function Draw:release()
  if getmetatable(self) ~= released then
    local pointer = object(self, "_draw", "draw:release", "self")
    if rawget(self, "_inRun") then
      errors.raise("draw:release: a run is drawing with it; call quit instead")
    end
    self._draw = nil
    setmetatable(self, released)
    C.corsac_draw_free(ffi.gc(pointer, nil))
  end
end

---Refits to the window, which `beginFrame` does anyway.
function Draw:resize()
  native.check(C.corsac_draw_resize(object(self, "_draw", "draw:resize", "self")))
  local width, height = self:targetSize()
  if width ~= self._width or height ~= self._height then
    self._width, self._height = width, height
    if self._camera and not self._inView then
      self:setCamera(self._camera)
    end
  end
end

---Starts a frame, and drops any shapes drawn since the last one. `run` does this itself.
function Draw:beginFrame()
  native.check(C.corsac_draw_begin_frame(object(self, "_draw", "draw:beginFrame", "self")))
  self:_frameBegun()
end

---What Lua keeps of a frame. `run` begins and ends frames in C++, and then calls this and `_frameEnded`.
function Draw:_frameBegun()
  self._inView, self.casterCounts = false, nil
  self:resize()
end

---Renders the frame, without waiting for the GPU to finish. `run` does this itself.
function Draw:endFrame()
  local status = C.corsac_draw_end_frame(object(self, "_draw", "draw:endFrame", "self"))
  self._inView = false
  native.check(status)
  self:_frameEnded()
end

function Draw:_frameEnded()
  self._inView = false
  light.readSplits(self)
end

---Asks the next `endFrame` for a capture. A headless Draw always captures.
function Draw:captureFrame()
  C.corsac_draw_capture_frame(object(self, "_draw", "draw:captureFrame", "self"))
end

---The captured frame, once: RGBA bytes, top row first. Waits for the GPU.
---@return integer? width, integer? height, string? pixels
function Draw:capturePixels()
  native.check(C.corsac_draw_capture_pixels(object(self, "_draw", "draw:capturePixels", "self"), out))
  if out[0] == 0 then
    return nil
  end
  return out[0] --[[@as integer]], out[1] --[[@as integer]], native.result()
end

---Waits until the GPU has finished every frame so far.
function Draw:finish()
  native.check(C.corsac_draw_finish(object(self, "_draw", "draw:finish", "self")))
end

---The size of the window or headless target, in the units of 2D drawing and of the mouse.
---@return integer width, integer height
function Draw:targetSize()
  local now = countsOf(self, "draw:targetSize")
  return now.width, now.height
end

---The name of the GPU or software rasteriser in use.
---@return string
function Draw:deviceName()
  native.check(C.corsac_draw_device_name(object(self, "_draw", "draw:deviceName", "self")))
  return native.result()
end

---Counts and times of the last frame, in a new table.
---@return corsac.DrawStats
function Draw:stats()
  native.check(C.corsac_draw_get_stats(object(self, "_draw", "draw:stats", "self"), stats))
  return {
    drawCalls = stats.drawCalls,
    submissions = stats.submissions,
    visibleInstances = stats.visibleInstances,
    shadowInstances = stats.shadowInstances,
    triangles = stats.triangles,
    shadowTriangles = stats.shadowTriangles,
    visibleEffects = stats.visibleEffects,
    gpuMs = stats.gpuMs,
    waitMs = stats.waitMs,
    gpuMemoryBytes = stats.gpuMemoryBytes,
    meshArenaBytes = stats.meshArenaBytes,
    meshBytes = stats.meshBytes,
  }
end

for _, methods in ipairs({
  light.methods,
  (require("corsac.draw.flat")),
  (require("corsac.draw.paths")),
  (require("corsac.draw.solid")),
  (require("corsac.draw.state")),
  (require("corsac.draw.text")),
  (require("corsac.draw.views")),
  (require("corsac.look.draw")),
  (require("corsac.model.draw")),
  (require("corsac.post.draw")),
  (require("corsac.profiler.draw")),
  (require("corsac.shader.draw")),
}) do
  for name, method in pairs(methods) do
    Draw[name] = method
  end
end

return Draw
