-- The methods of `corsac.input` that list events and feed them.

local core = require("corsac.internal.input.core")
local native = require("corsac.internal.native")

---@class corsac.Input
local Input = core.Input

---One thing that a player did. docs/input.md says which fields each type uses.
---@class corsac.InputEvent
---@field type corsac.InputEventType
---@field name? string a key's symbol, the text typed, or a gamepad's button, axis or model
---@field physical? string a key's position
---@field number? integer of a mouse button or a gamepad
---@field x? number of the mouse's position, motion or scroll, or the value of an axis
---@field y? number of the mouse
---@field modifiers? corsac.Modifiers held with a key
---@field index? integer of a joystick's button, axis or hat
---@field value? number a finger's pressure
---@cpp lenient modifiers

---@alias corsac.InputEventType "key-pressed"|"key-repeated"|"key-released"|"text"|"mouse-move"
---|"mouse-motion"
---|"mouse-scroll"
---|"mouse-pressed"
---|"mouse-released"
---|"gamepad-connected"
---|"gamepad-disconnected"
---|"gamepad-pressed"
---|"gamepad-released"
---|"gamepad-axis"
---|"focus-gained"
---|"focus-lost"
---|"composition"
---|"touch-pressed"
---|"touch-moved"
---|"touch-released"
---|"joystick-connected"
---|"joystick-disconnected"
---|"joystick-pressed"
---|"joystick-released"
---|"joystick-axis"
---|"joystick-hat"
---|"file-dropped"
---|"text-dropped"

---What happened this frame, in order.
---@return corsac.InputEvent[]
function Input:events() end

---Takes an event as from a device: a press of what is held, or a release of what is not, makes no edge.
---@param event corsac.InputEvent
---@cpp calls script::feed <script/adapters/input.hpp>
function Input:feed(event)
  native.forward(self, event)
  core.refreshModifiers(self)
end

---Feeds the window's events. `run` does this before each frame.
function Input:poll()
  native.forward(self)
  core.refreshModifiers(self)
end

---Forgets what happened, but not what is held. `run` does this after each `update`.
function Input:clearFrame() end

---Presses a key as on a US keyboard, both by symbol and by position.
---@param key string
---@param modifiers? corsac.Modifiers
---@param text? string what it types
---@cpp lenient modifiers
---@cpp binary text
function Input:registerPressed(key, modifiers, text)
  native.forward(self, key, modifiers, text or nil)
  core.refreshModifiers(self)
end

---Feeds the release of a key.
---@param key string
---@param modifiers? corsac.Modifiers
---@cpp lenient modifiers
function Input:registerReleased(key, modifiers)
  native.forward(self, key, modifiers)
  core.refreshModifiers(self)
end

---Feeds typed text, with no key.
---@param text string
function Input:registerText(text) end

---Feeds an input method's unfinished text, with its caret at the end. Empty text ends it.
---@param text string
function Input:registerComposition(text) end

---Feeds the dropping of a file or folder on the window.
---@param path string
function Input:registerFileDropped(path) end

---Feeds a finger coming down, in the window's units from its top left. Finger 1 works the mouse too.
---@param x number
---@param y number
---@param finger? integer 1 unless given
function Input:registerTouchPressed(x, y, finger) end

---Feeds the moving of a finger that is down.
---@param x number
---@param y number
---@param finger? integer 1 unless given
function Input:registerTouchMoved(x, y, finger) end

---Feeds the lifting of a finger.
---@param x number
---@param y number
---@param finger? integer 1 unless given
function Input:registerTouchReleased(x, y, finger) end

---Feeds a position of the mouse, in the window's units from its top left.
---@param x number
---@param y number
function Input:registerMouseMove(x, y) end

---Feeds a movement of the mouse, as `mouseMotion` reports it.
---@param dx number
---@param dy number
function Input:registerMouseMotion(dx, dy) end

---Feeds a turn of the wheel, in notches.
---@param dx number
---@param dy number
function Input:registerMouseScroll(dx, dy) end

---Feeds the press of a mouse button.
---@param button corsac.MouseButton
function Input:registerMousePressed(button)
  native.forward(self, core.mouseButton(self, "input:registerMousePressed", button))
end

---Feeds the release of a mouse button.
---@param button corsac.MouseButton
function Input:registerMouseReleased(button)
  native.forward(self, core.mouseButton(self, "input:registerMouseReleased", button))
end

---Feeds the plugging in of a gamepad.
---@param gamepad? integer 1 unless given
---@param name? string
function Input:registerGamepadConnected(gamepad, name) end

---Feeds the unplugging of a gamepad.
---@param gamepad? integer 1 unless given
function Input:registerGamepadDisconnected(gamepad) end

---Feeding a gamepad connects it.
---@param button string
---@param gamepad? integer 1 unless given
function Input:registerGamepadPressed(button, gamepad) end

---Feeds the release of a gamepad's button.
---@param button string
---@param gamepad? integer 1 unless given
function Input:registerGamepadReleased(button, gamepad) end

---Feeds the position of a stick's axis or a trigger.
---@param axis corsac.GamepadAxis
---@param value number the device's, before the dead zone
---@param gamepad? integer 1 unless given
function Input:registerGamepadAxis(axis, value, gamepad) end
