-- love.joystick, and its Joystick.

local anyHeld = require("love.internal.host.held")
local arguments = require("love.internal.arguments")
local clock = require("love.internal.host.clock")
local joysticks = require("love.internal.host.joysticks")
local mappings = require("love.joystick.mappings")
local objects = require("love.internal.objects")
local screen = require("love.internal.screen")

require("love.internal.host.guest")

local joystick = {}

local Joystick = joysticks.class

---@type table<string, "button"|"axis">
local controls = {}
for kind, names in pairs({ button = joysticks.buttons, axis = joysticks.axes }) do
  for _, name in pairs(names) do
    controls[name] = kind
  end
end

---@param value any
---@param kind? "button"|"axis" either unless given
---@param position integer
---@param call string
---@return string
local function checkControl(value, kind, position, call)
  local name = arguments.string(value, position, call)
  if not controls[name] or kind and controls[name] ~= kind then
    arguments.raise(("Invalid gamepad %s: %s"):format(kind or "axis/button", name))
  end
  return name
end

---@param object any
---@param call string
---@return love.internal.Stick
local function own(object, call)
  return objects.check(object, "Joystick", 0, call)
end

---@return boolean
function Joystick:isConnected()
  return own(self, "isConnected").instance ~= nil
end

---@return string
function Joystick:getName()
  return own(self, "getName").name
end

---@return integer id, integer? instance
function Joystick:getID()
  local stick = own(self, "getID")
  return stick.id, stick.instance
end

---@return string
function Joystick:getGUID()
  return own(self, "getGUID").guid
end

---@return integer vendor, integer product, integer version
function Joystick:getDeviceInfo()
  local details = joysticks.details(own(self, "getDeviceInfo"))
  return details.vendor, details.product, details.version
end

---@return integer?
function Joystick:getConnectedIndex()
  local stick = own(self, "getConnectedIndex")
  for index, other in ipairs(joysticks.connected) do
    if other == stick then
      return index
    end
  end
  return nil
end

---@return integer
function Joystick:getAxisCount()
  return #own(self, "getAxisCount").axes
end

---@return integer
function Joystick:getButtonCount()
  return #own(self, "getButtonCount").buttons
end

---@return integer
function Joystick:getHatCount()
  return #own(self, "getHatCount").hats
end

---@param axis integer
---@return number
function Joystick:getAxis(axis)
  return own(self, "getAxis").axes[arguments.integer(axis, 1, "getAxis")] or 0
end

---@return number ...
function Joystick:getAxes()
  return unpack(own(self, "getAxes").axes)
end

---@param hat integer
---@return string
function Joystick:getHat(hat)
  return own(self, "getHat").hats[arguments.integer(hat, 1, "getHat")] or ""
end

local function isButtonHeld(stick, button, position)
  return stick.buttons[arguments.integer(button, position, "isDown")] or false
end

---@param button integer|integer[]
---@param ... integer
---@return boolean
function Joystick:isDown(button, ...)
  if select("#", ...) == 0 and type(button) ~= "table" then
    return isButtonHeld(own(self, "isDown"), button, 1)
  end
  return anyHeld(isButtonHeld, own(self, "isDown"), button, ...)
end

---@return boolean
function Joystick:isGamepad()
  local stick = own(self, "isGamepad")
  -- The event that tells of a new mapping comes with the next pump.
  return stick.gamepad ~= nil or stick.number ~= nil and mappings.get(stick.guid) ~= nil
end

---@param axis string
---@return number
function Joystick:getGamepadAxis(axis)
  return own(self, "getGamepadAxis").tilt[checkControl(axis, "axis", 1, "getGamepadAxis")] or 0
end

local function isGamepadHeld(stick, button, position)
  return stick.held[checkControl(button, "button", position, "isGamepadDown")] or false
end

---@param button string|string[]
---@param ... string
---@return boolean
function Joystick:isGamepadDown(button, ...)
  if select("#", ...) == 0 and type(button) ~= "table" then
    return isGamepadHeld(own(self, "isGamepadDown"), button, 1)
  end
  return anyHeld(isGamepadHeld, own(self, "isGamepadDown"), button, ...)
end

---@param control string
---@return string? kind, integer? index, string? direction
function Joystick:getGamepadMapping(control)
  return mappings.find(own(self, "getGamepadMapping").guid, checkControl(control, nil, 1, "getGamepadMapping"))
end

---@return string?
function Joystick:getGamepadMappingString()
  return mappings.get(own(self, "getGamepadMappingString").guid)
end

---@return boolean
function Joystick:isVibrationSupported()
  return joysticks.details(own(self, "isVibrationSupported")).hasMotors
end

---@param window corsac.Window
---@param number integer
---@param low number
---@param high number
---@param seconds number negative for no end
---@return boolean
---@cpp calls platform::rumbleJoystick <desktop/joysticks.hpp>
local function rumble(window, number, low, high, seconds) end

---@param left? number
---@param right? number
---@param seconds? number
---@return boolean
function Joystick:setVibration(left, right, seconds)
  local call = "setVibration"
  local stick = own(self, call)
  left = arguments.number(left, 1, call, 0)
  right, seconds = arguments.number(right, 2, call, left), arguments.number(seconds, 3, call, -1)
  left, right = left > 0 and math.min(left, 1) or 0, right > 0 and math.min(right, 1) or 0
  local works = screen.window and stick.number and rumble(screen.window, stick.number, left, right, seconds) or false
  stick.vibration = works and { left = left, right = right, ends = seconds >= 0 and clock.now() + seconds or math.huge }
    or nil
  return works
end

---@return number left, number right
function Joystick:getVibration()
  local vibration = own(self, "getVibration").vibration
  if vibration and clock.now() < vibration.ends then
    return vibration.left, vibration.right
  end
  return 0, 0
end

---@return any[]
function joystick.getJoysticks()
  local list = {}
  for index, stick in ipairs(joysticks.connected) do
    list[index] = joysticks.objectOf(stick)
  end
  return list
end

---@return integer
function joystick.getJoystickCount()
  return #joysticks.connected
end

---@param guid string
---@return string?
function joystick.getGamepadMappingString(guid)
  return mappings.get(arguments.string(guid, 1, "getGamepadMappingString"))
end

---@param guid string
---@param control string
---@param kind "axis"|"button"|"hat"
---@param index integer
---@param direction? string
---@return boolean
function joystick.setGamepadMapping(guid, control, kind, index, direction)
  local call = "setGamepadMapping"
  guid, control = arguments.string(guid, 1, call), checkControl(control, nil, 2, call)
  kind = arguments.string(kind, 3, call)
  if kind ~= "axis" and kind ~= "button" and kind ~= "hat" then
    arguments.raise("Invalid joystick input type: " .. kind)
  end
  index = arguments.integer(index, 4, call)
  local source = kind:sub(1, 1) .. index - 1
  if kind == "hat" then
    direction = arguments.string(direction, 5, call)
    source = source .. "." .. (mappings.hats[direction] or arguments.raise("Invalid joystick hat: " .. direction))
  end
  if #guid ~= 32 or guid:find("%X") then
    arguments.raise("Invalid joystick GUID: " .. guid)
  elseif index < 1 then
    arguments.raise("Invalid joystick input value.")
  end
  mappings.set(guid, control, source)
  return true
end

---@param text string the lines, or the name of a file of them
function joystick.loadGamepadMappings(text)
  local filesystem = require("love.filesystem")
  text = arguments.string(text, 1, "loadGamepadMappings")
  mappings.load(not text:find("\n") and filesystem.getInfo(text, "file") and filesystem.read(text) or text)
end

---@param path? string
---@return string
function joystick.saveGamepadMappings(path)
  local guids = {}
  for _, stick in ipairs(joysticks.connected) do
    guids[#guids + 1] = stick.gamepad and stick.guid
  end
  local text = mappings.save(guids)
  if path ~= nil then
    require("love.filesystem").write(path, text)
  end
  return text
end

require("love").joystick = joystick
return joystick
