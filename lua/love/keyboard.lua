-- love.keyboard.

local anyHeld = require("love.internal.host.held")
local arguments = require("love.internal.arguments")
local devices = require("love.internal.host.devices")
local keys = require("love.internal.host.keys")
local screen = require("love.internal.screen")

require("love.internal.host.guest")

local keyboard = {}

local symbols, positions = keys.symbols, keys.positions

---@param names table<string, boolean>
---@param value any
---@param position integer
---@param call string
---@return string
local function checkName(names, value, position, call)
  local name = arguments.string(value, position, call)
  if names[name] == nil then
    arguments.raise(("Invalid %s: %s"):format(names == symbols and "key constant" or "scancode", name))
  end
  return name
end

---@param names table<string, boolean>
---@param call string
---@return fun(...: string|string[]): boolean
local function reader(names, call)
  local function isHeld(_, value, position)
    return names[checkName(names, value, position, call)]
  end
  return function(...)
    local count, first, second = select("#", ...), ...
    if count == 1 and names[first] ~= nil then
      return names[first]
    elseif count == 2 and names[first] ~= nil and names[second] ~= nil then
      return names[first] or names[second]
    end
    return anyHeld(isHeld, nil, ...)
  end
end

keyboard.isDown = reader(symbols, "isDown")
keyboard.isScancodeDown = reader(positions, "isScancodeDown")

---The positions whose symbols depend on the layout, with Corsac's names for them.
local laidOut = { nonusbackslash = "iso-backslash" }
for name in pairs(positions) do
  laidOut[name] = #name == 1 and name or laidOut[name]
end

---@param scancode string
---@return string
local function keyAt(scancode)
  if laidOut[scancode] and devices.input then
    return keys.symbol(devices.input:keyAt(laidOut[scancode]), scancode)
  end
  return keys.usSymbols[scancode] or symbols[scancode] ~= nil and scancode or "unknown"
end

---@param scancode string
---@return string key
function keyboard.getKeyFromScancode(scancode)
  return keyAt(checkName(positions, scancode, 1, "getKeyFromScancode"))
end

---@param key string
---@return string scancode
function keyboard.getScancodeFromKey(key)
  key = checkName(symbols, key, 1, "getScancodeFromKey")
  if positions[key] ~= nil and keyAt(key) == key then
    return key
  end
  local found
  for scancode in pairs(positions) do
    found = keyAt(scancode) == key and not (found and found < scancode) and scancode or found
  end
  return found or "unknown"
end

---@param enable boolean
function keyboard.setKeyRepeat(enable)
  devices.repeatsKeys = arguments.boolean(enable, 1, "setKeyRepeat")
end

---@return boolean
function keyboard.hasKeyRepeat()
  return devices.repeatsKeys
end

local takesText = true

---@param enable boolean
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function keyboard.setTextInput(enable, x, y, width, height)
  local call, window = "setTextInput", screen.window
  takesText = arguments.boolean(enable, 1, call)
  if x ~= nil then
    x, y = arguments.integer(x, 2, call), arguments.integer(y, 3, call)
    width, height = arguments.integer(width, 4, call), arguments.integer(height, 5, call)
    if window then
      window:setTextInputArea(x, y, width, height)
    end
  end
  if window then
    window:setTextInput(takesText)
  end
end

---@return boolean
function keyboard.hasTextInput()
  return takesText
end

---@return boolean
function keyboard.hasScreenKeyboard()
  return false
end

screen.listen({
  opened = function()
    if screen.window and not takesText then
      screen.window:setTextInput(false)
    end
  end,
})

require("love").keyboard = keyboard
return keyboard
