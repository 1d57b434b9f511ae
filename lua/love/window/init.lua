-- love.window.

local arguments = require("love.internal.arguments")
local devices = require("love.internal.host.devices")
local displays = require("love.window.displays")
local mode = require("love.window.mode")
local pixelsOf = require("love.internal.host.pictures")
local screen = require("love.internal.screen")
local system = require("corsac.system")

require("love.internal.host.guest")

local integer, number = arguments.integer, arguments.number

local window = {}

-- What the game has asked for, which is all that there is to go by with no window manager or no window.
local asked = { maximized = false, minimized = false, sleep = false }
local icon

---Nil when it is headless or closed.
---@return corsac.Window?
local function shown()
  return screen.isOpen and screen.window or nil
end

---@return integer width, integer height
local function size()
  if screen.draw then
    return screen.width, screen.height
  end
  return 800, 600
end

---@return integer x, integer y, integer display
local function position()
  if shown() then
    local x, y = screen.window:position()
    return x, y, screen.window:display()
  end
  return mode.x, mode.y, 1
end

---@param width integer
---@param height integer
---@param flags? table
---@return boolean
function window.setMode(width, height, flags)
  width, height = integer(width, 1, "setMode"), integer(height, 2, "setMode")
  local settings = mode.read(flags, mode.defaults, 3, "setMode")
  screen.refuseInCanvas("love.window.setMode")
  mode.set(width, height, settings)
  asked.maximized = false
  return true
end

---@param width integer|table
---@param height? integer
---@param flags? table
---@return boolean
function window.updateMode(width, height, flags)
  local call, at = "updateMode", 3
  if width == nil then
    arguments.raise("Expected at least one argument")
  elseif tonumber(width) then
    width, height = integer(width, 1, call), integer(height, 2, call)
  else
    at, flags, width, height = 1, width --[[@as table]], size()
  end
  local settings = mode.read(flags, mode.current(), at, call)
  screen.refuseInCanvas("love.window.setMode")
  mode.set(width --[[@as integer]], height --[[@as integer]], settings)
  return true
end

---@param into? table
---@return integer width, integer height, table flags
function window.getMode(into)
  local flags = type(into) == "table" and into or {}
  for name, value in pairs(mode.current()) do
    flags[name] = value
  end
  flags.x, flags.y = position()
  -- Games divide by it, and some desktops do not tell it.
  local display = displays.all()[flags.display]
  flags.refreshrate = display and display.refreshRate >= 1 and math.floor(display.refreshRate + 0.5) or 60
  local width, height = size()
  return width, height, flags
end

---@param fullscreen boolean
---@param kind? "desktop"|"exclusive"
---@return boolean
function window.setFullscreen(fullscreen, kind)
  fullscreen = arguments.boolean(fullscreen, 1, "setFullscreen")
  kind = mode.checkFullscreenType(kind, 2, "setFullscreen", mode.settings.fullscreentype)
  if screen.isOpen then
    screen.refuseInCanvas("love.window.setFullscreen")
    mode.setFullscreen(fullscreen, kind)
  end
  return screen.isOpen
end

---@return boolean fullscreen, string kind
function window.getFullscreen()
  return mode.isFullscreen(), mode.settings.fullscreentype
end

---@return boolean
function window.isOpen()
  return screen.isOpen
end

function window.close()
  screen.refuseInCanvas("love.window.close")
  if shown() then
    screen.window:setVisible(false)
  end
  screen.isOpen = false
end

---@return integer
function window.getDisplayCount()
  return #displays.all()
end

---@param index integer
---@return string
function window.getDisplayName(index)
  index = integer(index, 1, "getDisplayName")
  return (displays.all()[index] or arguments.raise("Invalid display index: " .. index)).name
end

---@param index? integer
---@return string
function window.getDisplayOrientation(index)
  local width, height = displays.size(integer(index, 1, "getDisplayOrientation", displays.current()))
  return width == 0 and "unknown" or width >= height and "landscape" or "portrait"
end

---@param index? integer
---@return integer width, integer height
function window.getDesktopDimensions(index)
  return displays.size(integer(index, 1, "getDesktopDimensions", displays.current()))
end

---@param index? integer
---@return table[]
function window.getFullscreenModes(index)
  return displays.sizes(integer(index, 1, "getFullscreenModes", displays.current()))
end

window.getPosition = position

---@param x integer
---@param y integer
---@param display? integer
function window.setPosition(x, y, display)
  mode.x, mode.y = integer(x, 1, "setPosition"), integer(y, 2, "setPosition")
  display = displays.clamp(integer(display, 3, "setPosition", displays.current()))
  if shown() then
    screen.window:setDisplay(display)
    screen.window:setPosition(mode.x, mode.y)
  end
end

---@return integer x, integer y, integer width, integer height
function window.getSafeArea()
  return 0, 0, size()
end

---@param own corsac.Window
---@param width integer
---@param height integer
---@param rgba string|ffi.cdata*
---@cpp calls love::setWindowIcon <love/host/desktop.hpp>
---@cpp size rgba = 4 * width * height
local function giveIcon(own, width, height, rgba) end

---@param image any an ImageData
---@return boolean
function window.setIcon(image)
  local width, height, rgba = pixelsOf(image, "setIcon", "setIcon only accepts 32-bit RGBA images.")
  icon = image
  if screen.window then
    giveIcon(screen.window, width, height, rgba)
  end
  return screen.isOpen
end

---@return any? image
function window.getIcon()
  return icon
end

---@param vsync integer|boolean
function window.setVSync(vsync)
  mode.settings.vsync = vsync == true and 1 or vsync == false and 0 or integer(vsync, 1, "setVSync")
  if screen.window then
    screen.window:setVsync(mode.settings.vsync ~= 0)
  end
end

---@return integer
function window.getVSync()
  return mode.settings.vsync
end

---@param enable boolean
function window.setDisplaySleepEnabled(enable)
  asked.sleep = arguments.boolean(enable, 1, "setDisplaySleepEnabled")
  system.setKeepAwake(not enable)
end

---@return boolean
function window.isDisplaySleepEnabled()
  return asked.sleep
end

---@param title string
function window.setTitle(title)
  title = arguments.string(title, 1, "setTitle"):match("^%Z*")
  if screen.window and title ~= screen.window:title() then
    screen.window:setTitle(title)
  end
  mode.title = title
end

---@return string
function window.getTitle()
  return screen.isGuest and screen.window and screen.window:title() or mode.title
end

---@return boolean
function window.hasFocus()
  return screen.isOpen and devices.isFocused
end

---@return boolean
function window.hasMouseFocus()
  return screen.isOpen and (devices.isHovered or not screen.window)
end

---@return boolean
local function isMinimized()
  if shown() then
    return screen.window:minimized()
  end
  return asked.minimized
end

window.isMinimized = isMinimized

---@return boolean
function window.isVisible()
  return screen.isOpen and not isMinimized()
end

---@return boolean
function window.isMaximized()
  local isMaximized = shown() and screen.window:maximized()
  -- From then on the desktop's word counts.
  asked.maximized = asked.maximized and not isMaximized
  return isMaximized or asked.maximized
end

function window.minimize()
  asked.minimized = true
  if shown() then
    screen.window:minimize()
  end
end

function window.maximize()
  asked.maximized, asked.minimized = mode.current().resizable, false
  if shown() then
    screen.window:maximize()
    asked.maximized = asked.maximized and not screen.window:maximized()
    devices.watchWindow()
  end
end

function window.restore()
  asked.maximized, asked.minimized = false, false
  if shown() then
    screen.window:restore()
  end
end

---@param continuous? boolean
function window.requestAttention(continuous)
  if shown() and not screen.window:focused() then
    screen.window:requestAttention(continuous == true)
  end
end

---@return number
function window.getDPIScale()
  return screen.scale
end

window.getNativeDPIScale = window.getDPIScale

---@param call string
---@param power 1|-1
---@return fun(x: number, y?: number): number, number?
local function converter(call, power)
  return function(x, y)
    local factor = screen.scale ^ power
    if y == nil then
      return number(x, 1, call) * factor
    end
    return number(x, 1, call) * factor, number(y, 2, call) * factor
  end
end

window.toPixels, window.fromPixels = converter("toPixels", 1), converter("fromPixels", -1)

local checkBoxKind = arguments.enum("messagebox type", { info = "info", warning = "warning", error = "error" })

---With nobody to answer it, the box is printed, and Enter is pressed.
---@param title string
---@param message string
---@param buttons? string|table
---@param kind? string
---@return boolean|integer
function window.showMessageBox(title, message, buttons, kind)
  local call, options = "showMessageBox", {}
  options.title = arguments.string(title, 1, call):match("^%Z*")
  message = arguments.string(message, 2, call):match("^%Z*")
  if type(buttons) ~= "table" then
    options.kind = checkBoxKind(buttons, 3, call, "info")
  elseif #buttons == 0 then
    arguments.raise("Must have at least one messagebox button.")
  else
    options.buttons, options.kind = {}, checkBoxKind(kind, 4, call, "info")
    for index = 1, #buttons do
      options.buttons[index] = arguments.string(buttons[index], 3, call):match("^%Z*")
    end
    options.enter = integer(buttons.enterbutton, 3, call, 1)
    options.escape = integer(buttons.escapebutton, 3, call, #buttons)
  end
  local pressed = system.showMessage(message, options)
  if not pressed then
    io.stdout:flush()
    io.stderr:write(options.title, ": ", message, "\n")
  end
  return not options.buttons or pressed or options.enter
end

screen.listen({
  opened = function()
    if screen.window and icon then
      pcall(window.setIcon, icon)
    end
    if asked.sleep then
      system.setKeepAwake(false)
    end
  end,
})

require("love").window = window
return window
