-- Retained batches, and the method that `assets` has for them.

---Drawing that is recorded once and kept on the GPU. Its numbered parts are drawn in rising order.
---@class corsac.Batch
---@field _refresh function
---@cpp class Batch <corsac/batch.hpp>
---@cpp bytes double(self.bytes())
local Batch = { _kind = "batch" } -- luacheck: ignore 241
Batch.__index = Batch

---@class corsac.BatchOptions
---@field yDown? boolean whether y grows downwards in its 2D drawing; by default, as in the view where it is recorded

---Whether that part has been recorded, and not cleared since.
---@param part integer
---@return boolean
function Batch:has(part) end

---Removes one part, or with none all of them. What was drawn before the call keeps them.
---@param part? integer
function Batch:clear(part) end

---Gives the memory back now, and not when the batch is collected. Any later use is an error.
function Batch:release() end

---@class corsac.Assets
local Assets = {}

---Makes an empty batch. Record into it with `draw:beginBatch`, and draw it with `draw:batch`.
---@param options? corsac.BatchOptions
---@return corsac.Batch
function Assets:batch(options) end

return Assets
