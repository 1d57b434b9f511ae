-- A window on the desktop. `corsac.run` opens one, which is `draw.window` and `input.window`.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("window")

---@class corsac.WindowOptions
---@field title? string the game's name unless given
---@field width? integer 1200 unless given
---@field height? integer 720 unless given
---@field vsync? boolean true unless given
---@field fullscreen? boolean covers the display at its own resolution
---@field resizable? boolean true unless given

---@alias corsac.CursorGrab "none"|"contain"|"locked"

---A window on the desktop. A game finds its own at `input.window` and `draw.window`.
---@class corsac.Window
---@field width integer in units, which the mouse and 2D drawing share
---@field height integer likewise
---@field _window ffi.cdata*
local Window = { _kind = "window" }

local grabs = { "none", "contain", "locked" }
Window._checkGrab = check.choice(grabs)

local checkOptions = check.options({ "title", "width", "height", "vsync", "fullscreen", "resizable" })

---@type any
local state = ffi.new("corsac_window_state")

---@param self corsac.Window
---@param call string
local function pointerOf(self, call)
  return check.object(self, "_window", call, "self")
end

---@param self corsac.Window
---@param call string
local function stateOf(self, call)
  C.corsac_window_get_state(pointerOf(self, call), state)
  native.written()
  return state
end

local metatable = {
  __index = function(self, key)
    if key == "width" or key == "height" then
      return stateOf(self, "window")[key]
    end
    return Window[key]
  end,
}

---Opens a window, for a loop of the game's own.
---@param options? corsac.WindowOptions
---@return corsac.Window
function Window.new(options)
  local call = "window"
  options = checkOptions(options, call)
  local pointer = C.corsac_window_new(
    check.name(options.title, call, "title", ""),
    check.integer(options.width, call, "width", 1200),
    check.integer(options.height, call, "height", 720),
    check.boolean(options.vsync, call, "vsync", true),
    check.boolean(options.fullscreen, call, "fullscreen", false),
    check.boolean(options.resizable, call, "resizable", true)
  )
  return setmetatable({ _window = native.own(pointer, C.corsac_window_free) }, metatable)
end

---In units. Never less than 1 by 1.
---@return integer width, integer height
function Window:size()
  local now = stateOf(self, "window:size")
  return now.width, now.height
end

---0 by 0 while the window is minimised.
---@return integer width, integer height
function Window:pixelSize()
  local now = stateOf(self, "window:pixelSize")
  return now.pixelWidth, now.pixelHeight
end

---Pixels per unit. It can change at any time.
---@return number
function Window:scale()
  return stateOf(self, "window:scale").scale
end

---A request, in units, which the desktop may meet late or not at all.
---@param width integer
---@param height integer
function Window:setSize(width, height)
  local call = "window:setSize"
  local pointer = pointerOf(self, call)
  width, height = check.integer(width, call, "width"), check.integer(height, call, "height")
  native.check(C.corsac_window_set_size(pointer, width, height))
end

---The text in the title bar.
---@return string
function Window:title()
  native.check(C.corsac_window_title(pointerOf(self, "window:title")))
  return native.result()
end

---Changes the text in the title bar, which is UTF-8.
---@param title string
function Window:setTitle(title)
  local call = "window:setTitle"
  native.check(C.corsac_window_set_title(pointerOf(self, call), check.name(title, call, "title")))
end

---Whether frames wait for the display.
---@return boolean
function Window:vsync()
  return stateOf(self, "window:vsync").vsync
end

---Turns waiting for the display on or off.
---@param on boolean
function Window:setVsync(on)
  local call = "window:setVsync"
  native.check(C.corsac_window_set_vsync(pointerOf(self, call), check.boolean(on, call, "on")))
end

---Whether it covers the display.
---@return boolean
function Window:fullscreen()
  return stateOf(self, "window:fullscreen").fullscreen
end

---Covers the display at its own resolution, or returns to a window.
---@param on boolean
function Window:setFullscreen(on)
  local call = "window:setFullscreen"
  native.check(C.corsac_window_set_fullscreen(pointerOf(self, call), check.boolean(on, call, "on")))
end

---Whether it has the keyboard's focus.
---@return boolean
function Window:focused()
  return stateOf(self, "window:focused").focused
end

---Whether it is minimised. The game then goes on at 20 frames a second.
---@return boolean
function Window:minimized()
  return stateOf(self, "window:minimized").minimized
end

---What `setCursorGrab` last set.
---@return corsac.CursorGrab
function Window:cursorGrab()
  return grabs[stateOf(self, "window:cursorGrab").cursorGrab + 1]
end

---"contain" keeps the cursor in the window. "locked" also hides it, for mouse look.
---@param grab corsac.CursorGrab
function Window:setCursorGrab(grab)
  local call = "window:setCursorGrab"
  native.check(C.corsac_window_set_cursor_grab(pointerOf(self, call), Window._checkGrab(grab, call, "grab")))
end

---Shows or hides the cursor while it is over the window.
---@param visible boolean
function Window:setCursorVisible(visible)
  local call = "window:setCursorVisible"
  native.check(C.corsac_window_set_cursor_visible(pointerOf(self, call), check.boolean(visible, call, "visible")))
end

---Whether keys make text, which they do at first. Turn it off to keep an input method from taking the keys.
---@param on boolean
function Window:setTextInput(on)
  local call = "window:setTextInput"
  native.check(C.corsac_window_set_text_input(pointerOf(self, call), check.boolean(on, call, "on")))
end

---Whether the player has asked to close the window.
---@return boolean
function Window:closeRequested()
  return stateOf(self, "window:closeRequested").closeRequested
end

---Takes the window off the screen. Changing it is then an error.
function Window:release()
  native.check(C.corsac_window_release(pointerOf(self, "window:release")))
end

return Window
