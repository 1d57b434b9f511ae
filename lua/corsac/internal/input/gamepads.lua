-- The methods of `corsac.input` for gamepads.

local core = require("corsac.internal.input.core")

---@class corsac.Input
local Input = core.Input

---Whether a gamepad with this number, from 1 to 8, is plugged in.
---@param gamepad? integer 1 unless given
---@return boolean
function Input:isGamepadConnected(gamepad) end

---The gamepad's model.
---@param gamepad? integer 1 unless given
---@return string name empty if it is not connected
function Input:gamepadName(gamepad) end

---Whether the button is down. Buttons are named by their places on an Xbox pad.
---@param button string
---@param gamepad? integer 1 unless given
---@return boolean
function Input:isGamepadHeld(button, gamepad) end

---Whether the button went down since the last update.
---@param button string
---@param gamepad? integer 1 unless given
---@return boolean
function Input:wasGamepadPressed(button, gamepad) end

---Whether the button came up since the last update.
---@param button string
---@param gamepad? integer 1 unless given
---@return boolean
function Input:wasGamepadReleased(button, gamepad) end

---@alias corsac.GamepadAxis "left-x"|"left-y"|"right-x"|"right-y"|"left-trigger"|"right-trigger"

---From -1 to 1 for a stick, with right and up positive, and from 0 to 1 for a trigger.
---@param axis corsac.GamepadAxis
---@param gamepad? integer 1 unless given
---@return number
function Input:gamepadAxis(axis, gamepad) end

---Both axes of a stick. Their length is at most 1.
---@param stick "left"|"right"
---@param gamepad? integer 1 unless given
---@return number x, number y
function Input:gamepadStick(stick, gamepad) end

---The share of their travel that reads as 0. The rest is stretched to the full range.
---@param sticks? number 0.2 unless given
---@param triggers? number 0.05 unless given
function Input:setDeadZone(sticks, triggers) end

---Runs the motors, in place of any earlier rumble.
---@param low number the heavy motor, 0 to 1
---@param high number the light one
---@param seconds number
---@param gamepad? integer 1 unless given
---@return boolean started false if the gamepad cannot rumble
function Input:rumble(low, high, seconds, gamepad) end
