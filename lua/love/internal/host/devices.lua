-- Turns the events of Corsac's Input into LÖVE's, and keeps what they say of the keyboard, the mouse and the fingers.

local clock = require("love.internal.host.clock")
local joysticks = require("love.internal.host.joysticks")
local keys = require("love.internal.host.keys")
local queue = require("love.internal.host.queue")
local screen = require("love.internal.screen")

local floor, report = math.floor, queue.report

---@class love.internal.Touch
---@field id lightuserdata
---@field x number
---@field y number
---@field pressure number

local devices = {
  ---@type corsac.Input?
  input = nil,
  repeatsKeys = false,
  isFocused = true,
  isHovered = false,
  mouse = { x = 0, y = 0, isRelative = false },
  ---@type table<integer, boolean>
  buttons = {},
  ---Oldest first.
  ---@type love.internal.Touch[]
  touches = {},
}

local mouse = devices.mouse

---@type table<string, fun(event: corsac.InputEvent|table)>
local handlers = setmetatable({}, { __index = joysticks.handlers })

---The symbol that each held key went down with, by its position.
---@type table<string, string>
local heldSymbols = {}

---@param event corsac.InputEvent
---@param isDown boolean
---@return string key, string scancode
local function setKey(event, isDown)
  local position = keys.position(event.physical)
  local symbol = position ~= "unknown" and heldSymbols[position] or keys.symbol(event.name, position)
  heldSymbols[position] = isDown and symbol or nil
  keys.symbols[symbol] = isDown and symbol ~= "unknown"
  keys.positions[position] = isDown and position ~= "unknown"
  return symbol, position
end

handlers["key-pressed"] = function(event)
  local key, scancode = setKey(event, true)
  report("keypressed", key, scancode, false)
end

handlers["key-repeated"] = function(event)
  if devices.repeatsKeys then
    local key, scancode = setKey(event, true)
    report("keypressed", key, scancode, true)
  end
end

handlers["key-released"] = function(event)
  report("keyreleased", setKey(event, false))
end

function handlers.text(event)
  report("textinput", event.name)
end

function handlers.composition(event)
  local text = event.name or ""
  local _, length = text:gsub("[^\128-\191]", "")
  report("textedited", text, math.min(event.x, length), event.y)
end

-- Whether fingers are at work among these events, and so are what moves the mouse.
local isTouch = false

handlers["mouse-move"] = function(event)
  local scale = screen.scale
  local x, y = floor(event.x * scale) / scale, floor(event.y * scale) / scale
  local dx, dy = x - mouse.x, y - mouse.y
  if not mouse.isRelative and (dx ~= 0 or dy ~= 0) then
    mouse.x, mouse.y = x, y
    report("mousemoved", x, y, dx, dy, isTouch)
  end
end

---LÖVE gives whole steps, so this makes a function that keeps the fractions until they add up to one.
---@return fun(x: number, y: number): integer, integer
local function newCounter()
  local restX, restY, x, y = 0, 0, 0, 0
  return function(moreX, moreY)
    x, restX = math.modf(restX + moreX)
    y, restY = math.modf(restY + moreY)
    return x + 0, y + 0
  end
end

local countMotion, countNotches = newCounter(), newCounter()

handlers["mouse-motion"] = function(event)
  if mouse.isRelative then
    local dx, dy = countMotion(event.x, event.y)
    if dx ~= 0 or dy ~= 0 then
      mouse.x = math.max(math.min(mouse.x + dx, screen.width - 1), 0)
      mouse.y = math.max(math.min(mouse.y + dy, screen.height - 1), 0)
      report("mousemoved", mouse.x, mouse.y, dx, dy, false)
    end
  end
end

handlers["mouse-scroll"] = function(event)
  local x, y = countNotches(event.x, -event.y)
  if x ~= 0 or y ~= 0 then
    report("wheelmoved", x, y)
  end
end

-- SDL's limits for a double click.
local clickSeconds, clickDistance = 0.5, 32

---@type table<integer, { time: number, x: number, y: number, count: integer }>
local lastClicks = {}

---@param number integer Corsac's, which is X11's
---@return integer
local function buttonOf(number)
  return number == 2 and 3 or number == 3 and 2 or number >= 8 and number - 4 or number
end

handlers["mouse-pressed"] = function(event)
  local button, now = buttonOf(event.number), clock.now()
  local last = lastClicks[button]
  local isRepeat = last
    and now - last.time < clickSeconds
    and math.max(math.abs(mouse.x - last.x), math.abs(mouse.y - last.y)) <= clickDistance
  lastClicks[button] = { time = now, x = mouse.x, y = mouse.y, count = isRepeat and last.count + 1 or 1 }
  devices.buttons[button] = true
  report("mousepressed", mouse.x, mouse.y, button, isTouch, lastClicks[button].count)
end

handlers["mouse-released"] = function(event)
  local button = buttonOf(event.number)
  devices.buttons[button] = false
  report("mousereleased", mouse.x, mouse.y, button, isTouch, lastClicks[button] and lastClicks[button].count or 1)
end

---By finger, a function whose upvalue lends its address, since an id is a light userdata.
---@type table<integer, function>
local idHolders = {}

---@param name string
---@return fun(event: corsac.InputEvent)
local function touchHandler(name)
  return function(event)
    local finger = event.number --[[@as integer]]
    idHolders[finger] = idHolders[finger] or function()
      return finger
    end
    local touches, id, index = devices.touches, debug.upvalueid(idHolders[finger], 1), 1
    while touches[index] and touches[index].id ~= id do
      index = index + 1
    end
    local touch = { id = id, x = event.x, y = event.y, pressure = event.value or 1 }
    local before = touches[index] or touch
    touches[index] = touch
    if name == "touchreleased" then
      table.remove(touches, index)
    end
    report(name, id, touch.x, touch.y, touch.x - before.x, touch.y - before.y, touch.pressure)
  end
end

handlers["touch-pressed"] = touchHandler("touchpressed")
handlers["touch-moved"] = touchHandler("touchmoved")
handlers["touch-released"] = touchHandler("touchreleased")

handlers["focus-gained"] = function()
  devices.isFocused = true
  report("focus", true)
end

handlers["focus-lost"] = function()
  devices.isFocused = false
  report("focus", false)
end

handlers["file-dropped"] = function(event)
  local file = require("love.internal.dropped")(event.name)
  report(file and "filedropped" or "directorydropped", file or event.name)
end

-- How many of the Input's events have been taken.
local taken = 0

---Takes the events that have come since the last call.
function devices.take()
  local events = devices.input:events()
  isTouch = devices.touches[1] ~= nil
  for index = taken + 1, #events do
    isTouch = isTouch or events[index].type == "touch-pressed"
  end
  while taken < #events do
    taken = taken + 1
    local handle = handlers[events[taken].type]
    if handle then
      handle(events[taken])
    end
  end
end

---Call it when the Input has forgotten its events.
function devices.rewind()
  taken = 0
end

---Lets go of the keys and buttons, whose releases something else has taken.
function devices.releaseAll()
  for position, symbol in pairs(heldSymbols) do
    handlers["key-released"]({ type = "key-released", name = symbol, physical = position })
  end
  for button, isDown in pairs(devices.buttons) do
    if isDown then
      devices.buttons[button] = false
      report("mousereleased", mouse.x, mouse.y, button, false, 1)
    end
  end
end

local wasVisible = false

---Tells of what has changed about the window.
function devices.watchWindow()
  local window = screen.window
  if screen.measure() then
    report("resize", screen.width, screen.height)
  end
  local isVisible, isHovered = not (window and window:minimized()), window and window:hovered() or false
  if isVisible ~= wasVisible then
    report("visible", isVisible)
  end
  if isHovered ~= devices.isHovered then
    report("mousefocus", isHovered)
  end
  wasVisible, devices.isHovered = isVisible, isHovered
  if window then
    devices.isFocused = window:focused()
  end
end

return devices
