-- All of a game under test but the calling of it. src/runtime/testing/stepper.hpp describes these.

---@class corsac.internal.Stepper
---@cpp class test::Stepper <testing/stepper.hpp>
local Stepper = {}
Stepper.__index = Stepper

---@param seed integer
---@return corsac.internal.Stepper
function Stepper.new(seed) end

---@param input corsac.Input
---@param control string
---@param frames integer
---@cpp name "game:tap"
function Stepper:tap(input, control, frames) end

---@param call string
---@param ended boolean
function Stepper:beforeFrame(call, ended) end

---@param input corsac.Input
function Stepper:afterFrame(input) end

---@param call string
---@param name string
---@param frames integer
---@param least integer
---@cpp calls test::checkFrames
function Stepper.checkFrames(call, name, frames, least) end

---@param call string
---@param limit integer
---@cpp calls test::failToWait
function Stepper.failToWait(call, limit) end

---@param call string
---@param draw corsac.Draw
---@return integer width, integer height, string rgba
---@cpp calls test::lastPicture
function Stepper.lastPicture(call, draw) end

---@param draw corsac.Draw
---@param x integer
---@param y integer
---@return integer, integer, integer, integer
---@cpp calls test::pixelOf
---@cpp results [0] [1] [2] [3]
---@cpp floor x y
---@cpp name "game:pixel"
function Stepper.pixelOf(draw, x, y) end

return Stepper
