-- Opens the window, and changes its size and settings. One window and one Draw last the whole game.

local arguments = require("love.internal.arguments")
local displays = require("love.window.displays")
local frames = require("love.internal.host.frames")
local queue = require("love.internal.host.queue")
local screen = require("love.internal.screen")

local defaults = {
  fullscreen = false,
  fullscreentype = "desktop",
  vsync = 1,
  msaa = 0,
  stencil = true,
  depth = 0,
  resizable = false,
  minwidth = 1,
  minheight = 1,
  borderless = false,
  centered = true,
  display = 1,
  highdpi = false,
  usedpiscale = true,
}

local maxSize = 16384

---@param settings table
---@return table
local function copyOf(settings)
  local copy = {}
  for name in pairs(defaults) do
    copy[name] = settings[name]
  end
  return copy
end

local mode = {
  defaults = defaults,
  settings = copyOf(defaults),
  title = "Untitled",
  ---Of a headless window.
  x = 0,
  y = 0,
}

-- What the window goes back to when it leaves fullscreen.
local windowedWidth, windowedHeight = 800, 600

-- With no window manager to make it fullscreen, the window is laid over the display.
local isStretched = false

mode.checkFullscreenType = arguments.enum("fullscreen type", { desktop = "desktop", exclusive = "exclusive" })

---Lays a table that the game has given over some settings. A value of the wrong type is read as LÖVE reads it.
---@param given any
---@param base table
---@param position integer
---@param call string
---@return table
function mode.read(given, base, position, call)
  local settings = copyOf(base)
  for name, value in pairs(given == nil and {} or arguments.table(given, position, call)) do
    if type(name) ~= "string" then
      arguments.expected(position, call, "string", type(name))
    elseif name == "fullscreentype" then
      settings[name] = mode.checkFullscreenType(value, position, call)
    elseif name == "x" or name == "y" then
      settings[name] = arguments.integer(value, position, call)
    elseif type(defaults[name]) == "boolean" then
      settings[name] = value and true or false
    elseif name == "vsync" and type(value) == "boolean" then
      settings.vsync = value and 1 or 0
    elseif defaults[name] then
      settings[name] = tonumber(value) and arguments.integer(value, position, call) or settings[name]
    elseif name ~= "refreshrate" then
      arguments.raise("Invalid window setting: " .. name)
    end
  end
  return settings
end

---@class love.internal.WindowOptions
---@field title string
---@field width integer
---@field height integer
---@field vsync boolean
---@field resizable boolean
---@field scaled boolean

---@param options love.internal.WindowOptions
---@return corsac.Window
---@cpp calls love::openWindow <love/host/desktop.hpp>
local function openWindow(options) end

---@param draw corsac.Draw
---@param width integer
---@param height integer
---@param msaa integer
---@return integer samples
---@cpp = api::DrawControl(draw).reshape({width, height, msaa})
---@cpp include <api/draw_control.hpp>
local function reshape(draw, width, height, msaa) end

---@param window corsac.Window
---@param width integer
---@param height integer
---@param settings table
local function arrange(window, width, height, settings)
  local before = mode.settings
  if (window:fullscreen() or isStretched) and not settings.fullscreen then
    window:setFullscreen(false)
  end
  window:setVsync(settings.vsync ~= 0)
  window:setResizable(settings.resizable)
  if settings.borderless ~= before.borderless or isStretched then
    window:setBorderless(settings.borderless)
  end
  isStretched = false
  window:setMinSize(math.min(settings.minwidth, width), math.min(settings.minheight, height))
  window:setDisplay(settings.display)
  local isResized = not window:fullscreen() and (window.width ~= width or window.height ~= height)
  if isResized then
    if window:maximized() then
      window:restore()
    end
    window:setSize(width, height)
  end
  if settings.x or settings.y then
    window:setPosition(settings.x or 0, settings.y or 0)
  elseif isResized and settings.centered then
    local displayWidth, displayHeight = displays.size(settings.display)
    local spareWidth, spareHeight = math.max(displayWidth - width, 0), math.max(displayHeight - height, 0)
    window:setPosition(math.floor(spareWidth / 2), math.floor(spareHeight / 2))
  end
  if settings.fullscreen then
    local best
    for _, size in ipairs(settings.fullscreentype == "exclusive" and displays.sizes(settings.display) or {}) do
      best = size.width >= width and size.height >= height and size or best
    end
    if not (best and window:setDisplayMode(best.width, best.height)) then
      window:clearDisplayMode()
    end
    window:setFullscreen(true)
    isStretched = not window:fullscreen()
    if isStretched then
      window:setBorderless(true)
      window:setPosition(0, 0)
      window:setSize(displays.size(settings.display))
    end
  end
end

---@param width integer 0 for the desktop's
---@param height integer
---@param settings table
function mode.set(width, height, settings)
  displays.forget()
  -- Listing the displays before there is a window would connect to the desktop twice.
  settings.display = settings.display == 1 and 1 or displays.clamp(settings.display)
  if width == 0 or height == 0 then
    width, height = displays.size(settings.display)
  end
  settings.minwidth = math.min(math.max(settings.minwidth, 1), maxSize)
  settings.minheight = math.min(math.max(settings.minheight, 1), maxSize)
  local plan = frames.settled({
    width = math.min(math.max(width, settings.minwidth), maxSize),
    height = math.min(math.max(height, settings.minheight), maxSize),
    fullscreen = settings.fullscreen,
    msaa = math.max(settings.msaa, 0),
  })
  width, height, settings.fullscreen = plan.width --[[@as integer]], plan.height --[[@as integer]], plan.fullscreen
  windowedWidth, windowedHeight = width, height

  local isNew = screen.isBooted and not screen.draw
  local window = not isNew and screen.open().window or nil
  if isNew and not plan.headless then
    window = openWindow({
      title = mode.title == "" and " " or mode.title,
      width = width,
      height = height,
      vsync = settings.vsync ~= 0,
      resizable = settings.resizable,
      scaled = settings.highdpi and settings.usedpiscale,
    })
  elseif window and not screen.isOpen then
    window:setVisible(true)
  end
  if window then
    arrange(window, width, height, settings)
  elseif settings.fullscreen and settings.fullscreentype == "desktop" then
    width, height = displays.size(settings.display)
  end
  local draw = isNew and require("corsac.draw").new(window, { width = 1, height = 1 }) or screen.open()
  local samples = reshape(draw, width, height, plan.msaa --[[@as integer]])
  settings.msaa = samples > 1 and samples or 0
  mode.x, mode.y, mode.settings = settings.x or mode.x, settings.y or mode.y, copyOf(settings)
  for _, name in ipairs({ "msaa", "depth", "stencil" }) do
    screen.settings[name] = settings[name]
  end
  draw:resize()
  if isNew then
    frames.attach(draw)
  else
    screen.take(assert(screen.assets), screen.isGuest)
  end
  if screen.width ~= windowedWidth or screen.height ~= windowedHeight then
    queue.report("resize", screen.width, screen.height)
  end
end

---@param isOn boolean
---@param kind string
function mode.setFullscreen(isOn, kind)
  local settings, width, height = mode.current(), screen.width, screen.height
  if settings.fullscreen == isOn and settings.fullscreentype == kind then
    return
  elseif not settings.fullscreen then
    windowedWidth, windowedHeight = width, height
  end
  settings.fullscreen, settings.fullscreentype = isOn, kind
  mode.set(windowedWidth, windowedHeight, settings)
  if not isOn and (screen.width ~= width or screen.height ~= height) then
    queue.report("resize", screen.width, screen.height)
  end
end

---@return boolean
function mode.isFullscreen()
  if screen.window then
    return isStretched or screen.window:fullscreen()
  end
  return mode.settings.fullscreen
end

---The settings, with what the player or the desktop has changed.
---@return table
function mode.current()
  local settings, window = copyOf(mode.settings), screen.window
  if window then
    settings.resizable, settings.display = window:resizable(), window:display()
  end
  settings.fullscreen = mode.isFullscreen()
  return settings
end

return mode
