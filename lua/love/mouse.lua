-- love.mouse, and its Cursor.

local anyHeld = require("love.internal.host.held")
local arguments = require("love.internal.arguments")
local devices = require("love.internal.host.devices")
local objects = require("love.internal.objects")
local pixelsOf = require("love.internal.host.pictures")
local screen = require("love.internal.screen")
local system = require("corsac.system")

require("love.internal.host.guest")

local mouse = {}

local state, buttons = devices.mouse, devices.buttons

---@return number
function mouse.getX()
  return state.x
end

---@return number
function mouse.getY()
  return state.y
end

---@return number x, number y
function mouse.getPosition()
  return state.x, state.y
end

---@param x integer
---@param y integer
local function moveTo(x, y)
  state.x, state.y = x, y
  if screen.window and not state.isRelative then
    screen.window:setCursorPosition(x, y)
  end
end

---@param x number
---@param y number
function mouse.setPosition(x, y)
  moveTo(arguments.integer(x, 1, "setPosition"), arguments.integer(y, 2, "setPosition"))
end

---@param x number
function mouse.setX(x)
  moveTo(arguments.integer(x, 1, "setX"), state.y)
end

---@param y number
function mouse.setY(y)
  moveTo(state.x, arguments.integer(y, 1, "setY"))
end

local function isHeld(_, button, position)
  return buttons[arguments.integer(button, position, "isDown")] or false
end

---@param ... integer|integer[]
---@return boolean
function mouse.isDown(...)
  if select("#", ...) == 1 and type((...)) == "number" then
    return isHeld(nil, ..., 1)
  end
  return anyHeld(isHeld, nil, ...)
end

local isVisible, isGrabbed = true, false

local function applyGrab()
  if screen.window then
    local grab = state.isRelative and "locked" or isGrabbed and "contain" or "none"
    if grab ~= screen.window:cursorGrab() then
      screen.window:setCursorGrab(grab)
      -- Corsac has put the cursor in the middle, where LÖVE leaves it.
      if grab ~= "locked" and screen.window:hovered() then
        moveTo(state.x, state.y)
      end
    end
  end
end

---@param visible boolean
function mouse.setVisible(visible)
  isVisible = arguments.boolean(visible, 1, "setVisible")
  if screen.window then
    screen.window:setCursorVisible(isVisible)
  end
end

---@return boolean
function mouse.isVisible()
  return isVisible
end

---@param grab boolean
function mouse.setGrabbed(grab)
  isGrabbed = arguments.boolean(grab, 1, "setGrabbed")
  applyGrab()
end

---@return boolean
function mouse.isGrabbed()
  return isGrabbed
end

---@param enable boolean
---@return boolean
function mouse.setRelativeMode(enable)
  state.isRelative = arguments.boolean(enable, 1, "setRelativeMode")
  applyGrab()
  return true
end

---@return boolean
function mouse.getRelativeMode()
  return state.isRelative
end

screen.listen({
  opened = function()
    if screen.window and not isVisible then
      screen.window:setCursorVisible(false)
    end
    if isGrabbed or state.isRelative then
      applyGrab()
    end
  end,
})

local Cursor = objects.class("Cursor")

---@return string
function Cursor:getType()
  return objects.check(self, "Cursor", 0, "getType").kind
end

---@param width integer
---@param height integer
---@param rgba string|ffi.cdata*
---@param x integer
---@param y integer
---@return corsac.Cursor
---@cpp calls love::newPictureCursor <love/host/desktop.hpp>
---@cpp size rgba = 4 * width * height
local function newPictureCursor(width, height, rgba, x, y) end

---@param image any an ImageData, or what one can be read from
---@param x? integer
---@param y? integer
---@return any cursor
function mouse.newCursor(image, x, y)
  local call = "newCursor"
  if type(image) == "string" or objects.test(image, "File") or objects.test(image, "FileData") then
    image = require("love.image").newImageData(image)
  end
  local width, height, rgba = pixelsOf(image, call, "Cursors only accept 32-bit RGBA images.")
  x = math.max(math.min(arguments.integer(x, 2, call, 0), width - 1), 0)
  y = math.max(math.min(arguments.integer(y, 3, call, 0), height - 1), 0)
  return objects.new(Cursor, { kind = "image", shown = newPictureCursor(width, height, rgba, x, y), image = image })
end

local shapes = {
  arrow = "arrow",
  ibeam = "text",
  wait = "wait",
  waitarrow = "progress",
  crosshair = "crosshair",
  hand = "hand",
  no = "not-allowed",
  sizeall = "move",
  sizewe = "resize-horizontal",
  sizens = "resize-vertical",
  sizenwse = "resize-falling",
  sizenesw = "resize-rising",
}

local systemCursors, current = {}, nil

---@param kind string
---@return any cursor
function mouse.getSystemCursor(kind)
  kind = arguments.string(kind, 1, "getSystemCursor")
  if not shapes[kind] then
    arguments.raise("Invalid system cursor type: " .. kind)
  elseif not objects.test(systemCursors[kind], "Cursor") then
    systemCursors[kind] = objects.new(Cursor, { kind = kind, shown = shapes[kind] })
  end
  return systemCursors[kind]
end

---@param cursor? any
function mouse.setCursor(cursor)
  system.setCursor(cursor == nil and "arrow" or objects.check(cursor, "Cursor", 1, "setCursor").shown)
  current = cursor
end

---@return any? cursor
function mouse.getCursor()
  return current
end

---@return boolean
function mouse.isCursorSupported()
  return true
end

require("love").mouse = mouse
return mouse
