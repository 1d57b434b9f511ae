-- The keyboard, mouse and gamepads, and named actions over them. docs/input.md lists the names.

local check = require("corsac.internal.check")
local core = require("corsac.internal.input.core")
local native = require("corsac.internal.native")

require("corsac.internal.input.actions")
require("corsac.internal.input.devices")
require("corsac.internal.input.feeding")
require("corsac.internal.input.gamepads")

---The keyboard, mouse and gamepads. `is...` tells how things stand, and `was...` what happened since the last update.
---@class corsac.Input
local Input = core.Input

---@alias corsac.MouseButton "left"|"middle"|"right"|"back"|"forward"|integer

---@class corsac.InputOptions
---@field strictNames? boolean if false, an unknown key name is only reported, as lupa's games expect

---Makes an input for a loop of the game's own, or for a test.
---@param window? corsac.Window without one, it hears only what it is fed
---@param options? corsac.InputOptions
---@return corsac.Input
---@cpp calls script::newInput <script/adapters/input.hpp>
---@cpp name "Input.new"
function Input.new(window, options)
  local input = native.forward(window, options)
  input.window, input._modifiers = window, { shift = false, ctrl = false, alt = false }
  return input
end

---Whether the key is down.
---@param key string its symbol in the player's layout
---@return boolean
function Input:isHeld(key) end

---Whether the key went down since the last update. Auto-repeat is not a press.
---@param key string its symbol in the player's layout
---@return boolean
function Input:wasPressed(key) end

---Whether the key came up since the last update.
---@param key string its symbol in the player's layout
---@return boolean
function Input:wasReleased(key) end

---Pressed, or repeated by the system while held: for menus and text fields.
---@param key string its symbol in the player's layout
---@return boolean
function Input:wasRepeated(key) end

---Always the same table, which is kept up to date.
---@return corsac.Modifiers
function Input:modifiers()
  check.object(self, "_input", "input:modifiers", "self")
  return self._modifiers
end

---What was typed this frame, as UTF-8.
---@return string
function Input:text() end

---Whether the key at this position is down, in any layout. Use positions for movement.
---@param key string the name that this position has on a US keyboard
---@return boolean
function Input:isPhysicalHeld(key) end

---Whether the key at this position went down since the last update.
---@param key string the name that this position has on a US keyboard
---@return boolean
function Input:wasPhysicalPressed(key) end

---Whether the key at this position came up since the last update.
---@param key string the name that this position has on a US keyboard
---@return boolean
function Input:wasPhysicalReleased(key) end

---Whether the mouse button is down.
---@param button corsac.MouseButton
---@return boolean
function Input:isMouseHeld(button)
  return (native.forward(self, core.mouseButton(self, "input:isMouseHeld", button)))
end

---Whether the mouse button went down since the last update.
---@param button corsac.MouseButton
---@return boolean
function Input:wasMousePressed(button)
  return (native.forward(self, core.mouseButton(self, "input:wasMousePressed", button)))
end

---Whether the mouse button came up since the last update.
---@param button corsac.MouseButton
---@return boolean
function Input:wasMouseReleased(button)
  return (native.forward(self, core.mouseButton(self, "input:wasMouseReleased", button)))
end

---In the window's units, from its top left.
---@return number x, number y
function Input:mousePosition() end

---The mouse in the coordinates of the 2D view.
---@return number x, number y
function Input:pointer() end

---Summed over the frame.
---@return number dx, number dy
---@cpp results x y
function Input:mouseMotion() end

---In notches, summed over the frame. Up and left are negative.
---@return number dx, number dy
---@cpp results x y
function Input:mouseScroll() end

---Does nothing without a window.
---@param grab corsac.CursorGrab
function Input:setCursorGrab(grab) end

return Input
