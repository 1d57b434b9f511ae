-- The methods of `corsac.input` for gamepads.

local check = require("corsac.internal.check")
local core = require("corsac.internal.input.core")
local native = require("corsac.internal.native")

local C, answer, pointerOf = core.C, core.answer, core.pointerOf

---@class corsac.Input
local Input = core.Input

local function numberOf(gamepad, call)
  return check.integer(gamepad, call, "gamepad", 1)
end

---Whether a gamepad with this number, from 1 to 8, is plugged in.
---@param gamepad? integer 1 unless given
---@return boolean
function Input:isGamepadConnected(gamepad)
  local call = "input:isGamepadConnected"
  native.check(C.corsac_input_is_gamepad_connected(pointerOf(self, call), numberOf(gamepad, call), answer))
  return answer.yes
end

---The gamepad's model.
---@param gamepad? integer 1 unless given
---@return string name empty if it is not connected
function Input:gamepadName(gamepad)
  local call = "input:gamepadName"
  native.check(C.corsac_input_gamepad_name(pointerOf(self, call), numberOf(gamepad, call)))
  return native.result()
end

local function ask(self, call, edge, button, gamepad)
  local pointer = pointerOf(self, call)
  button = check.name(button, call, "button")
  native.check(C.corsac_input_gamepad(pointer, edge, button, numberOf(gamepad, call), answer))
  return answer.yes
end

---Whether the button is down. Buttons are named by their places on an Xbox pad.
---@param button string
---@param gamepad? integer 1 unless given
---@return boolean
function Input:isGamepadHeld(button, gamepad)
  return ask(self, "input:isGamepadHeld", core.held, button, gamepad)
end

---Whether the button went down since the last update.
---@param button string
---@param gamepad? integer 1 unless given
---@return boolean
function Input:wasGamepadPressed(button, gamepad)
  return ask(self, "input:wasGamepadPressed", core.pressed, button, gamepad)
end

---Whether the button came up since the last update.
---@param button string
---@param gamepad? integer 1 unless given
---@return boolean
function Input:wasGamepadReleased(button, gamepad)
  return ask(self, "input:wasGamepadReleased", core.released, button, gamepad)
end

---@alias corsac.GamepadAxis "left-x"|"left-y"|"right-x"|"right-y"|"left-trigger"|"right-trigger"

---From -1 to 1 for a stick, with right and up positive, and from 0 to 1 for a trigger.
---@param axis corsac.GamepadAxis
---@param gamepad? integer 1 unless given
---@return number
function Input:gamepadAxis(axis, gamepad)
  local call = "input:gamepadAxis"
  local pointer = pointerOf(self, call)
  native.check(C.corsac_input_gamepad_axis(pointer, check.name(axis, call, "axis"), numberOf(gamepad, call), answer))
  return answer.x
end

---Both axes of a stick. Their length is at most 1.
---@param stick "left"|"right"
---@param gamepad? integer 1 unless given
---@return number x, number y
function Input:gamepadStick(stick, gamepad)
  local call = "input:gamepadStick"
  local pointer = pointerOf(self, call)
  native.check(C.corsac_input_gamepad_stick(pointer, check.name(stick, call, "stick"), numberOf(gamepad, call), answer))
  return answer.x, answer.y
end

---The share of their travel that reads as 0. The rest is stretched to the full range.
---@param sticks? number 0.2 unless given
---@param triggers? number 0.05 unless given
function Input:setDeadZone(sticks, triggers)
  local call = "input:setDeadZone"
  local pointer = pointerOf(self, call)
  sticks, triggers = check.number(sticks, call, "sticks", 0.2), check.number(triggers, call, "triggers", 0.05)
  native.check(C.corsac_input_set_dead_zone(pointer, sticks, triggers))
end

---Runs the motors, in place of any earlier rumble.
---@param low number the heavy motor, 0 to 1
---@param high number the light one
---@param seconds number
---@param gamepad? integer 1 unless given
---@return boolean started false if the gamepad cannot rumble
function Input:rumble(low, high, seconds, gamepad)
  local call = "input:rumble"
  local pointer = pointerOf(self, call)
  low, high = check.number(low, call, "low"), check.number(high, call, "high")
  seconds = check.number(seconds, call, "seconds")
  native.check(C.corsac_input_rumble(pointer, low, high, seconds, numberOf(gamepad, call), answer))
  return answer.yes
end
