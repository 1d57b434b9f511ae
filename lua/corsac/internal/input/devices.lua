-- The methods of `corsac.input` for layouts, input methods, fingers and raw joysticks.

local core = require("corsac.internal.input.core")

---@class corsac.Input
local Input = core.Input

---A finger on the screen.
---@class corsac.Touch
---@field finger integer the lowest number that was free when it came down
---@field x number in the window's units, from its top left
---@field y number
---@field pointerX number in the coordinates of the 2D view
---@field pointerY number
---@field pressure number 0 to 1
---@field isNew boolean it came down since the last update

---A wheel, a flight stick or any other such device, as it reports itself. A gamepad is one too.
---@class corsac.Joystick
---@field number integer
---@field name string
---@field guid string the same for each device of one model
---@field gamepad? integer its number as a gamepad
---@field buttons integer how many it has
---@field axes number[] -1 to 1, with no dead zone
---@field hats corsac.Vec2[] -1, 0 or 1 each way, with right and up positive

---The symbol of the key at a position, in the player's layout.
---@param physical string the name that this position has on a US keyboard
---@return string
function Input:keyAt(physical) end

---What an input method is putting together, and has not typed yet. Show it at the caret.
---@return string text empty if there is none
---@return integer start the bytes before what it has selected, or before its caret
---@return integer finish the bytes up to the end of that
function Input:composition() end

---The fingers on the screen, oldest first. The first to come down works the mouse too.
---@return corsac.Touch[]
function Input:touches() end

---Which labels the gamepad's buttons have, for a game that draws them.
---@param gamepad? integer 1 unless given
---@return "xbox"|"playstation"|"nintendo"
function Input:gamepadStyle(gamepad) end

---The raw joysticks that are plugged in.
---@return corsac.Joystick[]
function Input:joysticks() end

---Whether the button is down.
---@param button integer from 1
---@param joystick? integer 1 unless given
---@return boolean
function Input:isJoystickHeld(button, joystick) end

---Whether the button went down since the last update.
---@param button integer from 1
---@param joystick? integer 1 unless given
---@return boolean
function Input:wasJoystickPressed(button, joystick) end

---Whether the button came up since the last update.
---@param button integer from 1
---@param joystick? integer 1 unless given
---@return boolean
function Input:wasJoystickReleased(button, joystick) end

---From -1 to 1 as the device gives it, with no dead zone.
---@param axis integer from 1
---@param joystick? integer 1 unless given
---@return number
function Input:joystickAxis(axis, joystick) end

---Each is -1, 0 or 1, with right and up positive.
---@param hat integer from 1
---@param joystick? integer 1 unless given
---@return number x, number y
function Input:joystickHat(hat, joystick) end
