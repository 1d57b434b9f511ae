-- `draw`: its making, its frames and its readable fields. The files beside this one hold its other methods.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local light = require("corsac.draw.light")
local native = require("corsac.internal.native")
local objects = require("corsac.internal.wire.objects")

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
---@cpp open
---@cpp skip headless

---@class corsac.DrawStats
---@field drawCalls integer in the last frame
---@field submissions integer to the GPU's queue, from the end of the frame before to the end of the last
---@field visibleInstances integer 3D instances that passed culling, summed over the last frame's views
---@field shadowInstances integer likewise, summed over the cascades
---@field triangles integer of the visible instances, and two for each 2D shape of a batch that passed culling
---@field shadowTriangles integer of those in the cascades
---@field visibleEffects integer billboards, beams, particles and sprites of mist, summed over the views
---@field gpuMs number of the newest frame that the GPU has finished
---@field waitMs number that the last frame spent waiting for the GPU or the display
---@field gpuMemoryBytes integer allocated on the device
---@field meshArenaBytes integer the capacity of the mesh arena
---@field meshBytes integer what the meshes in it need

---@return integer
function Draw:_instanceCount() end

---@return integer
function Draw:_drawRecordCount() end

---@return integer
function Draw:_sceneRecords() end

---@return integer?
function Draw:_shadowRecords() end

---@return integer
function Draw:_maxTextureSize() end

local counted = {
  instanceCount = Draw._instanceCount,
  drawRecordCount = Draw._drawRecordCount,
  sceneRecords = Draw._sceneRecords,
  shadowRecords = Draw._shadowRecords,
}

-- Each draw has its own copy of the methods, so that a call costs one lookup and only fields come this way.
local instance = {
  __index = function(draw, key)
    local read = counted[key] or light.fields[key]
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

---Makes a Draw for `window`, or with nil a headless one.
---@param window? corsac.Window
---@param options? corsac.DrawOptions
---@return corsac.Draw
---@cpp calls script::newDraw <script/adapters/draw.hpp>
---@cpp name "Draw.new"
function Draw.new(window, options)
  local call = "Draw.new"
  options = check.table(options, call, "options", {})
  if rawget(options, "device") or rawget(options, "target") then
    errors.raise(call .. ": hood devices and targets are not offered; draw into assets:canvas instead")
  end
  local shown = not options.headless and window or nil
  local draw = native.forward(shown, options)
  draw._kind, draw._inView, draw.window, draw.headless = "draw", false, shown, not shown
  draw.textureLayers, draw.shadowSplits = Draw.limits.textures, { 0, 0, 0, 0 }
  for name, method in pairs(Draw) do
    draw[name] = method
  end
  draw.maxTextureWidth, draw.maxTextureHeight = draw:_maxTextureSize(), draw:_maxTextureSize()
  draw._width, draw._height = draw:targetSize()
  native.charge(4 * 2 ^ 20 + 8 * draw._width * draw._height)
  return setmetatable(draw, instance)
end

---Frees the draw's memory now, and not when it is collected. Any later use is an error.
function Draw:release()
  if getmetatable(self) ~= released then
    object(self, "_draw", "draw:release", "self")
    if rawget(self, "_inRun") then
      errors.raise("draw:release: a run is drawing with it; call quit instead")
    end
    objects.free(self)
    setmetatable(self, released)
  end
end

---Refits to the window, which `beginFrame` does anyway.
function Draw:resize()
  native.forward(self)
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
  native.forward(self)
  self:_frameBegun()
end

---What Lua keeps of a frame. `run` begins and ends frames in C++, and then calls this and `_frameEnded`.
function Draw:_frameBegun()
  self._inView, self.casterCounts = false, nil
  self:resize()
end

---Renders the frame, without waiting for the GPU to finish. `run` does this itself.
function Draw:endFrame()
  object(self, "_draw", "draw:endFrame", "self")
  self._inView = false
  native.forward(self)
  self:_frameEnded()
end

function Draw:_frameEnded()
  self._inView = false
  light.readSplits(self)
end

---Asks the next `endFrame` for a capture. A headless Draw always captures.
function Draw:captureFrame() end

---The captured frame, once: RGBA bytes, top row first. Waits for the GPU.
---@return integer? width, integer? height, string? pixels
---@cpp results width height rgba
function Draw:capturePixels()
  local width, height, pixels = native.forward(self)
  if not width then
    return nil
  end
  return width, height, pixels
end

---Waits until the GPU has finished every frame so far.
function Draw:finish() end

---The size of the window or headless target, in the units of 2D drawing and of the mouse.
---@return integer width, integer height
function Draw:targetSize() end

---The name of the GPU or software rasteriser in use.
---@return string
function Draw:deviceName() end

---Counts and times of the last frame, in a new table.
---@return corsac.DrawStats
function Draw:stats() end

for _, methods in ipairs({
  light.methods,
  (require("corsac.draw.flat")),
  (require("corsac.draw.paths")),
  (require("corsac.draw.solid")),
  (require("corsac.draw.state")),
  (require("corsac.draw.text")),
  (require("corsac.draw.views")),
  (require("corsac.batch.draw")),
  (require("corsac.look.draw")),
  (require("corsac.model.draw")),
  (require("corsac.model.lights")),
  (require("corsac.post.draw")),
  (require("corsac.profiler.draw")),
  (require("corsac.shader.draw")),
  (require("corsac.tilemap.draw")),
}) do
  for name, method in pairs(methods) do
    Draw[name] = method
  end
end

return Draw
