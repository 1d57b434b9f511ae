-- The engine's loop, which is all of a run but the game's callbacks.
-- src/runtime/app/loop.hpp shows the order of its calls.

---@class corsac.internal.Frames
---@cpp class Loop <app/loop.hpp>
local Frames = {}
Frames.__index = Frames

---The options once the command line has had its say.
---@param options corsac.RunOptions
---@return corsac.RunOptions
---@cpp calls ::settled
---@cpp name "run"
function Frames.settled(options) end

---@param draw corsac.Draw
---@param input corsac.Input
---@param options corsac.RunOptions
---@return corsac.internal.Frames
function Frames.new(draw, input, options) end

---@param input corsac.Input
---@param options corsac.RunOptions
---@return corsac.internal.Frames
---@cpp calls ::Loop::Loop
function Frames.withoutDraw(input, options) end

---@param draw corsac.Draw
function Frames:attach(draw) end

---@return boolean begun
function Frames:beginFrame() end

---@return number
---@cpp = self.clock().dt()
function Frames:dt() end

---@return boolean begun
function Frames:beginFixedStep() end

function Frames:beginDraw() end

function Frames:endUpdate() end

function Frames:endFrame() end

function Frames:endFrameUndrawn() end

---@param draw corsac.Draw
---@cpp calls test::endSkippedFrame <testing/stepper.hpp>
function Frames:endSkippedFrame(draw) end

---@return boolean
function Frames:isOver() end

function Frames:finish() end

function Frames:quit() end

---@return number
---@cpp = self.clock().interpolation()
function Frames:interpolation() end

return Frames
