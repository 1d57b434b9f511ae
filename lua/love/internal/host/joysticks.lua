-- The joysticks that have been plugged in. Corsac tells of a gamepad twice, as a gamepad and as a raw joystick, and a
-- test may feed only one of the two. LÖVE has one object for both.

local objects = require("love.internal.objects")
local queue = require("love.internal.host.queue")
local screen = require("love.internal.screen")

local report = queue.report

---@class love.internal.Stick
---@field object any
---@field id integer
---@field instance? integer while it is connected
---@field name string
---@field model string the name that it was first known by
---@field guid string
---@field number? integer as a raw joystick
---@field gamepad? integer
---@field axes number[]
---@field buttons boolean[]
---@field hats string[]
---@field held table<string, boolean> the gamepad's buttons
---@field tilt table<string, number> the gamepad's axes
---@field vibration? { left: number, right: number, ends: number }

local joysticks = {
  class = objects.class("Joystick"),
  ---@type love.internal.Stick[]
  connected = {},
  ---@type table<string, fun(event: corsac.InputEvent|table)>
  handlers = {},
  ---LÖVE's names, by Corsac's.
  buttons = { a = "a", b = "b", x = "x", y = "y", back = "back", guide = "guide", start = "start" },
  axes = { ["left-trigger"] = "triggerleft", ["right-trigger"] = "triggerright" },
}

for _, side in ipairs({ "left", "right" }) do
  joysticks.buttons[side .. "-stick"], joysticks.buttons[side .. "-shoulder"] = side .. "stick", side .. "shoulder"
  joysticks.axes[side .. "-x"], joysticks.axes[side .. "-y"] = side .. "x", side .. "y"
end
for _, way in ipairs({ "up", "down", "left", "right" }) do
  joysticks.buttons["dpad-" .. way] = "dp" .. way
end

---@param window corsac.Window
---@param number integer
---@return { gamepad: integer, vendor: integer, product: integer, version: integer, hasMotors: boolean }
---@cpp calls platform::joystickDetails <desktop/joysticks.hpp>
local function readDetails(window, number) end

local noDetails = { gamepad = 0, vendor = 0, product = 0, version = 0, hasMotors = false }

---@param stick love.internal.Stick
---@return table
function joysticks.details(stick)
  return screen.window and stick.number and readDetails(screen.window, stick.number) or noDetails
end

---The object is made again if the game has released it.
---@param stick love.internal.Stick
---@return any
function joysticks.objectOf(stick)
  if not objects.test(stick.object, "Joystick") then
    stick.object = objects.new(joysticks.class, stick)
  end
  return stick.object
end

---@type love.internal.Stick[]
local all = {}
local instances = 0

---@param field "number"|"gamepad"
---@param value integer?
---@return love.internal.Stick?
local function find(field, value)
  for _, stick in ipairs(joysticks.connected) do
    if stick[field] == value then
      return stick
    end
  end
end

---One that was unplugged comes back as the same object.
---@param name string
---@return love.internal.Stick
local function connect(name)
  local stick
  for _, known in ipairs(all) do
    stick = stick or not known.instance and known.model == name and known or nil
  end
  stick = stick or { id = #all + 1, model = name, name = name, guid = ("0"):rep(32) }
  all[stick.id], instances = stick, instances + 1
  stick.instance, stick.axes, stick.buttons, stick.hats, stick.held, stick.tilt = instances, {}, {}, {}, {}, {}
  table.insert(joysticks.connected, stick)
  report("joystickadded", joysticks.objectOf(stick))
  return stick
end

---@param stick love.internal.Stick?
local function disconnect(stick)
  for index, other in ipairs(joysticks.connected) do
    if other == stick then
      table.remove(joysticks.connected, index)
      other.instance, other.number, other.gamepad, other.vibration = nil, nil, nil, nil
      other.axes, other.buttons, other.hats, other.held, other.tilt = {}, {}, {}, {}, {}
      report("joystickremoved", joysticks.objectOf(other))
    end
  end
end

local handlers = joysticks.handlers

handlers["gamepad-connected"] = function(event)
  -- A new mapping makes a gamepad of a joystick that is there already.
  for _, stick in ipairs(joysticks.connected) do
    if joysticks.details(stick).gamepad == event.number then
      stick.gamepad = event.number
      return
    end
  end
  connect(event.name or "Gamepad").gamepad = event.number
end

handlers["joystick-connected"] = function(event)
  local stick = find("gamepad", event.value or 0) or connect(event.name or "Joystick")
  stick.number, stick.name, stick.guid = event.number, event.name or stick.name, event.physical or stick.guid
  for list, count in pairs({ axes = event.x, buttons = event.y, hats = event.index }) do
    for index = 1, count do
      stick[list][index] = list == "axes" and 0 or list == "hats" and "c"
    end
  end
end

handlers["gamepad-disconnected"] = function(event)
  disconnect(find("gamepad", event.number))
end

handlers["joystick-disconnected"] = function(event)
  disconnect(find("number", event.number))
end

---As LÖVE does, it takes the last hundredth at the middle and at each end for no change.
---@param value number
---@return number
local function settled(value)
  return math.abs(value) < 0.01 and 0 or value < -0.99 and -1 or value > 0.99 and 1 or value
end

for kind, isDown in pairs({ pressed = true, released = false }) do
  handlers["gamepad-" .. kind] = function(event)
    local stick, button = find("gamepad", event.number), joysticks.buttons[event.name]
    if stick and button then
      stick.held[button] = isDown
      report("gamepad" .. kind, joysticks.objectOf(stick), button)
    end
  end
  handlers["joystick-" .. kind] = function(event)
    local stick = find("number", event.number)
    if stick then
      stick.buttons[event.index] = isDown
      report("joystick" .. kind, joysticks.objectOf(stick), event.index)
    end
  end
end

handlers["gamepad-axis"] = function(event)
  local stick, axis = find("gamepad", event.number), joysticks.axes[event.name]
  if stick then
    stick.tilt[axis] = settled((axis:find("y$") and -1 or 1) * event.x + 0)
    report("gamepadaxis", joysticks.objectOf(stick), axis, stick.tilt[axis])
  end
end

handlers["joystick-axis"] = function(event)
  local stick = find("number", event.number)
  if stick then
    stick.axes[event.index] = settled(event.x)
    report("joystickaxis", joysticks.objectOf(stick), event.index, stick.axes[event.index])
  end
end

handlers["joystick-hat"] = function(event)
  local stick = find("number", event.number)
  if stick then
    local way = (event.x < 0 and "l" or event.x > 0 and "r" or "") .. (event.y > 0 and "u" or event.y < 0 and "d" or "")
    stick.hats[event.index] = way == "" and "c" or way
    report("joystickhat", joysticks.objectOf(stick), event.index, stick.hats[event.index])
  end
end

return joysticks
