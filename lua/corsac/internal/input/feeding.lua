-- The methods of `corsac.input` that list events and feed them.

local check = require("corsac.internal.check")
local core = require("corsac.internal.input.core")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C, pointerOf = core.C, core.pointerOf

---@class corsac.Input
local Input = core.Input

---One thing that a player did. docs/input.md says which fields each type uses.
---@class corsac.InputEvent
---@field type string such as "key-pressed", "text", "mouse-move" or "gamepad-axis"
---@field name? string a key's symbol, the text typed, or a gamepad's button, axis or model
---@field physical? string a key's position
---@field number? integer of a mouse button or a gamepad
---@field x? number of the mouse's position, motion or scroll, or the value of an axis
---@field y? number of the mouse
---@field modifiers? corsac.Modifiers held with a key

-- In the order of InputEvent::Type.
local types = {
  "key-pressed",
  "key-repeated",
  "key-released",
  "text",
  "mouse-move",
  "mouse-motion",
  "mouse-scroll",
  "mouse-pressed",
  "mouse-released",
  "gamepad-connected",
  "gamepad-disconnected",
  "gamepad-pressed",
  "gamepad-released",
  "gamepad-axis",
  "focus-gained",
  "focus-lost",
}
local checkType = check.choice(types)
local checkFields = check.options({ "type", "name", "physical", "number", "x", "y", "modifiers" })
local checkModifiers = check.openOptions({ "shift", "ctrl", "alt" })

---@type any
local nativeEvent = ffi.new("corsac_input_event")

---@param modifiers? corsac.Modifiers
---@param call string
local function packModifiers(modifiers, call)
  if not modifiers then
    return -1
  end
  checkModifiers(check.table(modifiers, call, "modifiers"), call)
  return (modifiers.shift and 1 or 0) + (modifiers.ctrl and 2 or 0) + (modifiers.alt and 4 or 0)
end

---@param event corsac.InputEvent
---@param call string
local function fieldsOf(event, call)
  return checkType(event.type, call, "type"),
    check.name(event.name, call, "name", ""),
    check.name(event.physical, call, "physical", ""),
    check.integer(event.number, call, "number", 1),
    check.number(event.x, call, "x", 0),
    check.number(event.y, call, "y", 0),
    packModifiers(event.modifiers, call)
end

---What happened this frame, in order.
---@return corsac.InputEvent[]
function Input:events()
  local pointer = pointerOf(self, "input:events")
  local events = {}
  while C.corsac_input_get_event(pointer, #events, nativeEvent) do
    native.written()
    table.insert(events, {
      type = types[nativeEvent.type + 1],
      name = ffi.string(nativeEvent.name),
      physical = ffi.string(nativeEvent.physical),
      number = nativeEvent.number,
      x = nativeEvent.x,
      y = nativeEvent.y,
      modifiers = nativeEvent.modifiers >= 0 and core.unpackModifiers(nativeEvent.modifiers, {}) or nil,
    })
  end
  return events
end

---Takes an event as from a device: a press of what is held, or a release of what is not, makes no edge.
---@param event corsac.InputEvent
function Input:feed(event)
  local call = "input:feed"
  local pointer = pointerOf(self, call)
  native.check(C.corsac_input_feed(pointer, fieldsOf(checkFields(check.table(event, call, "event"), call), call)))
  core.refreshModifiers(self)
end

---Feeds the window's events. `run` does this before each frame.
function Input:poll()
  native.check(C.corsac_input_poll(pointerOf(self, "input:poll")))
  core.refreshModifiers(self)
end

---Forgets what happened, but not what is held. `run` does this after each `update`.
function Input:clearFrame()
  C.corsac_input_clear_frame(pointerOf(self, "input:clearFrame"))
end

---@param self corsac.Input
---@param call string
---@param event corsac.InputEvent
---@param text? string
local function register(self, call, event, text)
  text = check.string(text or nil, call, "text", "")
  native.check(C.corsac_input_register(pointerOf(self, call), text, #text, fieldsOf(event, call)))
  core.refreshModifiers(self)
end

---Presses a key as on a US keyboard, both by symbol and by position.
---@param key string
---@param modifiers? corsac.Modifiers
---@param text? string what it types
function Input:registerPressed(key, modifiers, text)
  local call = "input:registerPressed"
  pointerOf(self, call)
  register(self, call, { type = "key-pressed", name = check.name(key, call, "key"), modifiers = modifiers }, text)
end

---Feeds the release of a key.
---@param key string
---@param modifiers? corsac.Modifiers
function Input:registerReleased(key, modifiers)
  local call = "input:registerReleased"
  pointerOf(self, call)
  register(self, call, { type = "key-released", name = check.name(key, call, "key"), modifiers = modifiers })
end

local function registerPoint(self, call, kind, x, y)
  pointerOf(self, call)
  register(self, call, { type = kind, x = check.number(x, call, "x"), y = check.number(y, call, "y") })
end

---Feeds a position of the mouse, in the window's units from its top left.
---@param x number
---@param y number
function Input:registerMouseMove(x, y)
  registerPoint(self, "input:registerMouseMove", "mouse-move", x, y)
end

---Feeds a movement of the mouse, as `mouseMotion` reports it.
---@param dx number
---@param dy number
function Input:registerMouseMotion(dx, dy)
  registerPoint(self, "input:registerMouseMotion", "mouse-motion", dx, dy)
end

---Feeds a turn of the wheel, in notches.
---@param dx number
---@param dy number
function Input:registerMouseScroll(dx, dy)
  registerPoint(self, "input:registerMouseScroll", "mouse-scroll", dx, dy)
end

---Feeds the press of a mouse button.
---@param button corsac.MouseButton
function Input:registerMousePressed(button)
  local call = "input:registerMousePressed"
  register(self, call, { type = "mouse-pressed", number = core.mouseButton(self, call, button) })
end

---Feeds the release of a mouse button.
---@param button corsac.MouseButton
function Input:registerMouseReleased(button)
  local call = "input:registerMouseReleased"
  register(self, call, { type = "mouse-released", number = core.mouseButton(self, call, button) })
end

local function registerOnGamepad(self, call, gamepad, event)
  event.number = check.integer(gamepad, call, "gamepad", 1)
  register(self, call, event)
end

---Feeds the plugging in of a gamepad.
---@param gamepad? integer 1 unless given
---@param name? string
function Input:registerGamepadConnected(gamepad, name)
  local call = "input:registerGamepadConnected"
  registerOnGamepad(self, call, gamepad, { type = "gamepad-connected", name = name or "Gamepad" })
end

---Feeds the unplugging of a gamepad.
---@param gamepad? integer 1 unless given
function Input:registerGamepadDisconnected(gamepad)
  registerOnGamepad(self, "input:registerGamepadDisconnected", gamepad, { type = "gamepad-disconnected" })
end

---Feeding a gamepad connects it.
---@param button string
---@param gamepad? integer 1 unless given
function Input:registerGamepadPressed(button, gamepad)
  local call = "input:registerGamepadPressed"
  registerOnGamepad(self, call, gamepad, { type = "gamepad-pressed", name = check.name(button, call, "button") })
end

---Feeds the release of a gamepad's button.
---@param button string
---@param gamepad? integer 1 unless given
function Input:registerGamepadReleased(button, gamepad)
  local call = "input:registerGamepadReleased"
  registerOnGamepad(self, call, gamepad, { type = "gamepad-released", name = check.name(button, call, "button") })
end

---Feeds the position of a stick's axis or a trigger.
---@param axis corsac.GamepadAxis
---@param value number the device's, before the dead zone
---@param gamepad? integer 1 unless given
function Input:registerGamepadAxis(axis, value, gamepad)
  local call = "input:registerGamepadAxis"
  local event = { type = "gamepad-axis", name = check.name(axis, call, "axis"), x = check.number(value, call, "value") }
  registerOnGamepad(self, call, gamepad, event)
end
