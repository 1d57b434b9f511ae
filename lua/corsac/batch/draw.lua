-- The methods that `draw` has for retained batches.

local native = require("corsac.internal.native")

---@class corsac.Draw
---@field _recording? corsac.Batch
local Draw = {}

---Until `endBatch`, what is drawn goes into that part of the batch, in the place of what the part held. It starts with
---no transform, in white, and with no texture, blend, clip or shader. It works outside a frame too.
---@param batch corsac.Batch
---@param part? integer 1 by default
function Draw:beginBatch(batch, part)
  native.forward(self, batch, part)
  self._recording = batch
end

---Ends the recording, and returns to the state that there was before `beginBatch`.
function Draw:endBatch()
  native.forward(self)
  local batch = self._recording --[[@as corsac.Batch]]
  self._recording = nil
  batch:_refresh()
end

---Draws a batch, moved by `x`, `y`, `z` and tinted by the current colour. Its 2D shapes are under the 2D transform, and
---its solids under the model matrix.
---@param batch corsac.Batch
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@overload fun(self, batch: corsac.Batch, position: corsac.Vec)
function Draw:batch(batch, x, y, z) end

return Draw
