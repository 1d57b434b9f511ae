-- The keyboard, mouse and gamepads, and named actions over them. docs/input.md lists the names.

local Window = require("corsac.window")
local check = require("corsac.internal.check")
local core = require("corsac.internal.input.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")

require("corsac.internal.input.actions")
require("corsac.internal.input.feeding")
require("corsac.internal.input.gamepads")

local C, answer, pointerOf = core.C, core.answer, core.pointerOf

---The keyboard, mouse and gamepads. `is...` tells how things stand, and `was...` what happened since the last update.
---@class corsac.Input
local Input = core.Input

---@alias corsac.MouseButton "left"|"middle"|"right"|"back"|"forward"|integer

---@class corsac.InputOptions
---@field strictNames? boolean if false, an unknown key name is only reported, as lupa's games expect

local checkOptions = check.options({ "strictNames" })

---Makes an input for a loop of the game's own, or for a test.
---@param window? corsac.Window without one, it hears only what it is fed
---@param options? corsac.InputOptions
---@return corsac.Input
function Input.new(window, options)
  local call = "Input.new"
  local strict = check.boolean(checkOptions(options, call).strictNames, call, "strictNames", true)
  local given = type(window) ~= "nil" and check.object(window, "_window", call, "window") or nil
  local pointer = C.corsac_input_new(given, strict)
  return setmetatable({
    window = window,
    _input = native.own(pointer, C.corsac_input_free),
    _modifiers = { shift = false, ctrl = false, alt = false },
  }, Input)
end

local function askKey(self, call, edge, key)
  native.check(C.corsac_input_key(pointerOf(self, call), edge, check.name(key, call, "key"), answer))
  return answer.yes
end

---Whether the key is down.
---@param key string its symbol in the player's layout
---@return boolean
function Input:isHeld(key)
  return askKey(self, "input:isHeld", core.held, key)
end

---Whether the key went down since the last update. Auto-repeat is not a press.
---@param key string its symbol in the player's layout
---@return boolean
function Input:wasPressed(key)
  return askKey(self, "input:wasPressed", core.pressed, key)
end

---Whether the key came up since the last update.
---@param key string its symbol in the player's layout
---@return boolean
function Input:wasReleased(key)
  return askKey(self, "input:wasReleased", core.released, key)
end

---Pressed, or repeated by the system while held: for menus and text fields.
---@param key string its symbol in the player's layout
---@return boolean
function Input:wasRepeated(key)
  return askKey(self, "input:wasRepeated", core.repeated, key)
end

---Always the same table, which is kept up to date.
---@return corsac.Modifiers
function Input:modifiers()
  pointerOf(self, "input:modifiers")
  return self._modifiers
end

---What was typed this frame, as UTF-8.
---@return string
function Input:text()
  return ffi.string(C.corsac_input_text(pointerOf(self, "input:text")))
end

local function askPhysical(self, call, edge, key)
  native.check(C.corsac_input_physical(pointerOf(self, call), edge, check.name(key, call, "key"), answer))
  return answer.yes
end

---Whether the key at this position is down, in any layout. Use positions for movement.
---@param key string the name that this position has on a US keyboard
---@return boolean
function Input:isPhysicalHeld(key)
  return askPhysical(self, "input:isPhysicalHeld", core.held, key)
end

---Whether the key at this position went down since the last update.
---@param key string the name that this position has on a US keyboard
---@return boolean
function Input:wasPhysicalPressed(key)
  return askPhysical(self, "input:wasPhysicalPressed", core.pressed, key)
end

---Whether the key at this position came up since the last update.
---@param key string the name that this position has on a US keyboard
---@return boolean
function Input:wasPhysicalReleased(key)
  return askPhysical(self, "input:wasPhysicalReleased", core.released, key)
end

local function askMouse(self, call, edge, button)
  return (C.corsac_input_mouse(pointerOf(self, call), edge, core.mouseButton(self, call, button)))
end

---Whether the mouse button is down.
---@param button corsac.MouseButton
---@return boolean
function Input:isMouseHeld(button)
  return askMouse(self, "input:isMouseHeld", core.held, button)
end

---Whether the mouse button went down since the last update.
---@param button corsac.MouseButton
---@return boolean
function Input:wasMousePressed(button)
  return askMouse(self, "input:wasMousePressed", core.pressed, button)
end

---Whether the mouse button came up since the last update.
---@param button corsac.MouseButton
---@return boolean
function Input:wasMouseReleased(button)
  return askMouse(self, "input:wasMouseReleased", core.released, button)
end

local function mouseVector(self, call, which)
  native.check(C.corsac_input_mouse_vector(pointerOf(self, call), which, answer))
  return answer.x, answer.y
end

---In the window's units, from its top left.
---@return number x, number y
function Input:mousePosition()
  return mouseVector(self, "input:mousePosition", 0)
end

---The mouse in the coordinates of the 2D view.
---@return number x, number y
function Input:pointer()
  return mouseVector(self, "input:pointer", 1)
end

---Summed over the frame.
---@return number dx, number dy
function Input:mouseMotion()
  return mouseVector(self, "input:mouseMotion", 2)
end

---In notches, summed over the frame. Up and left are negative.
---@return number dx, number dy
function Input:mouseScroll()
  return mouseVector(self, "input:mouseScroll", 3)
end

---Does nothing without a window.
---@param grab corsac.CursorGrab
function Input:setCursorGrab(grab)
  local call = "input:setCursorGrab"
  native.check(C.corsac_input_set_cursor_grab(pointerOf(self, call), Window._checkGrab(grab, call, "grab")))
end

return Input
