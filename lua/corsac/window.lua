-- A window on the desktop. `corsac.run` opens one, which is `draw.window` and `input.window`.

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
---@cpp class Window <corsac/window.hpp>
local Window = { _kind = "window" }

function Window.__index(self, key)
  if key == "width" or key == "height" then
    return (select(key == "width" and 1 or 2, Window.size(self)))
  end
  return Window[key]
end

---Opens a window, for a loop of the game's own.
---@param options? corsac.WindowOptions
---@return corsac.Window
---@cpp name "window"
function Window.new(options) end

---In units. Never less than 1 by 1.
---@return integer width, integer height
function Window:size() end

---0 by 0 while the window is minimised.
---@return integer width, integer height
function Window:pixelSize() end

---Pixels per unit. It can change at any time.
---@return number
function Window:scale() end

---A request, in units, which the desktop may meet late or not at all.
---@param width integer
---@param height integer
function Window:setSize(width, height) end

---What the game last asked for, with `setSize` or in its options.
---@return integer width, integer height
function Window:askedSize() end

---Whether the player may change its size.
---@return boolean
function Window:resizable() end

---Lets the player change its size, or not.
---@param on boolean
function Window:setResizable(on) end

---The smallest that the player may make it, in units.
---@param width integer
---@param height integer
function Window:setMinSize(width, height) end

---Takes away its title bar and frame, or gives them back.
---@param on boolean
function Window:setBorderless(on) end

---Of its top left, from that of its display, in the desktop's coordinates. Wayland does not tell it.
---@return number x, number y
function Window:position() end

---Moves it on its display. Wayland does not allow it.
---@param x integer
---@param y integer
function Window:setPosition(x, y) end

---The display that it is on, as an index into `system.displays()`.
---@return integer
function Window:display() end

---Moves it to the middle of that display, or of the main one if there is no such display.
---@param number integer
function Window:setDisplay(number) end

---While it is fullscreen, its display is in that mode and not the desktop's.
---@param width integer in pixels
---@param height integer
---@param refreshRate? number the nearest is used; the highest unless given
---@return boolean found false if the display has no mode of that size
function Window:setDisplayMode(width, height, refreshRate) end

---Returns to the desktop's mode.
function Window:clearDisplayMode() end

---The text in the title bar.
---@return string
function Window:title() end

---Changes the text in the title bar, which is UTF-8.
---@param title string
function Window:setTitle(title) end

---Changes the icon, which at first is the game's `icon.png`, or else Corsac's own.
---@param path string a PNG or JPEG of up to 4096 pixels a side
function Window:setIcon(path) end

---Whether frames wait for the display.
---@return boolean
function Window:vsync() end

---Turns waiting for the display on or off.
---@param on boolean
function Window:setVsync(on) end

---Whether it covers the display.
---@return boolean
function Window:fullscreen() end

---Covers the display at its own resolution, or returns to a window.
---@param on boolean
function Window:setFullscreen(on) end

---Whether it has the keyboard's focus.
---@return boolean
function Window:focused() end

---Whether it is minimised. The game then goes on at 20 frames a second.
---@return boolean
function Window:minimized() end

---Whether it is maximised.
---@return boolean
function Window:maximized() end

---Asks the desktop to minimise it.
function Window:minimize() end

---Asks the desktop to maximise it, if it is resizable.
function Window:maximize() end

---Undoes `minimize` or `maximize`.
function Window:restore() end

---Hides it or shows it. A hidden window counts as minimised.
---@param visible boolean
function Window:setVisible(visible) end

---Flashes its entry in the task bar.
---@param untilFocused? boolean it is brief unless this is true
function Window:requestAttention(untilFocused) end

---Whether the cursor is over it.
---@return boolean
function Window:hovered() end

---Moves the cursor. Wayland may refuse.
---@param x number in units from the top left
---@param y number
function Window:setCursorPosition(x, y) end

---What `setCursorGrab` last set.
---@return corsac.CursorGrab
function Window:cursorGrab() end

---"contain" keeps the cursor in the window. "locked" also hides it, for mouse look.
---@param grab corsac.CursorGrab
function Window:setCursorGrab(grab) end

---Shows or hides the cursor while it is over the window.
---@param visible boolean
function Window:setCursorVisible(visible) end

---Whether keys make text, which they do at first. Turn it off to keep an input method from taking the keys.
---@param on boolean
function Window:setTextInput(on) end

---What `setTextInput` last set.
---@return boolean
function Window:textInput() end

---Says where text is being typed, so that an input method shows its choices beside it.
---@param x number in units from the top left
---@param y number
---@param width number
---@param height number
function Window:setTextInputArea(x, y, width, height) end

---Whether the player has asked to close the window.
---@return boolean
function Window:closeRequested() end

---Forgets that request, so that the run goes on. It stands if the process was told to end, or the display has gone.
function Window:cancelClose() end

---Takes the window off the screen. Changing it is then an error.
function Window:release() end

return Window
