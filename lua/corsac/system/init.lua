-- The desktop round a game. See docs/system.md.

---@alias corsac.SystemCursor "arrow"|"text"|"wait"|"progress"|"crosshair"|"hand"|"move"|"not-allowed"
---|"resize-horizontal"
---|"resize-vertical"
---|"resize-falling"
---|"resize-rising"

---A picture for the mouse's cursor, from `system.newCursor`.
---@class corsac.Cursor
---@cpp class Cursor <corsac/system.hpp>
local Cursor = { _kind = "cursor" } -- luacheck: ignore (the bindings use it)
Cursor.__index = Cursor

---@class corsac.DisplayMode
---@field width integer in pixels
---@field height integer
---@field refreshRate number in hertz; 0 if it is not known

---@class corsac.DisplayInfo
---@field name string
---@field x integer of its top left, on the desktop
---@field y integer
---@field width integer in pixels, in the desktop's mode
---@field height integer
---@field refreshRate number
---@field scale number pixels for each unit
---@field modes corsac.DisplayMode[] the largest and quickest first

---@class corsac.UrlOptions
---@field query? table<string, string> added after "?", with names and values escaped
---@field schemes? string[] allowed as well as http, https and mailto, such as "steam"

---@class corsac.MessageOptions
---@field title? string the game's name unless given
---@field kind? "info"|"warning"|"error"
---@field buttons? string[] up to 8; "OK" unless given
---@field enter? integer the button that Enter presses; the first unless given
---@field escape? integer the last unless given

---What a test wants the desktop to be like.
---@class corsac.Simulation
---@field locales? string[] in a game under test, "en-US" unless given
---@field displays? (corsac.DisplayInfo|table)[] one of 1920 by 1080 unless given
---@field dialogs? string[][] the paths that the player picks in each of the next file dialogs

---The clipboard, URLs, languages, displays and the cursor. With no window, nothing reaches the real desktop.
---@class corsac.system
---@cpp namespace system <corsac/system.hpp>
local system = {}

---The clipboard's text, with "\n" for line ends. It is empty if there is none.
---@return string
function system.clipboard() end

---Puts text on the clipboard.
---@param text string
---@cpp binary text
function system.setClipboard(text) end

---Hands an http, https or mailto URL to the player's browser or mail program.
---@param url string
---@param options? corsac.UrlOptions
---@return boolean opened false if there is no program that starts
function system.openUrl(url, options) end

---Makes any text safe as one part of a URL.
---@param text string
---@return string
---@cpp binary text
function system.escapeUrl(text) end

---Shows a folder in the file manager.
---@param path string
---@return boolean opened false if there is no such folder, or no program that starts
function system.openFolder(path) end

---The languages that the player reads, best first, such as "pt-BR" and "en". It may be empty.
---@return string[]
function system.locales() end

---The one of the game's languages that suits the player best, or else the first.
---@param available string[]
---@return string
function system.bestLocale(available) end

---The displays, with the main one first. It is empty if there is no desktop.
---@return corsac.DisplayInfo[]
function system.displays() end

---Loads a picture of up to 256 pixels a side as a cursor.
---@param path string
---@param x? integer the pixel that points, from the top left; 0 unless given
---@param y? integer
---@return corsac.Cursor
---@cpp calls script::newCursor <script/adapters/system.hpp>
function system.newCursor(path, x, y) end

---@param cursor corsac.SystemCursor
---@cpp calls script::setCursorShape <script/adapters/system.hpp>
---@cpp name "system.setCursor"
function system._setShape(cursor) end

---@param cursor corsac.Cursor
---@cpp = system::setCursor(cursor)
---@cpp name "system.setCursor"
function system._setPicture(cursor) end

---Changes the mouse's cursor while it is over the window. It is cheap enough for every frame.
---@param cursor corsac.SystemCursor|corsac.Cursor
function system.setCursor(cursor)
  if type(cursor) == "table" then
    system._setPicture(cursor)
  else
    system._setShape(cursor --[[@as corsac.SystemCursor]])
  end
end

---Returns to the arrow.
function system.clearCursor() end

---The cursor's name, or nil while it is a picture of the game's own.
---@return corsac.SystemCursor?
function system.cursor() end

---Keeps the screen saver and the display's sleep away while a window is open, as at first, or allows them.
---@param on boolean
function system.setKeepAwake(on) end

---Where the power comes from, the battery's charge in percent, and the seconds until it is empty.
---@return "unknown"|"battery"|"no-battery"|"charging"|"charged" state, integer? percent, integer? seconds
function system.power() end

---Shows a box, and waits for the player. Headless, in a test and with `--frames` it gives nil at once.
---@param text string
---@param options? corsac.MessageOptions
---@return integer? button counted from 1, or 0 if the box was closed
function system.showMessage(text, options) end

---Makes the joysticks of one model gamepads, or changes their layout, while the window is open.
---@param line string as in SDL's gamecontrollerdb.txt
---@return boolean added false if there is no window, or the line is not a mapping
function system.addGamepadMapping(line) end

---That line for a joystick. It is empty if there is no window or no mapping.
---@param guid string
---@return string
function system.gamepadMapping(guid) end

---For tests. It lasts until the next call or the end of a `test.game`, and empties the clipboard of a run with no
---window.
---@param simulation? corsac.Simulation
function system.simulate(simulation) end

---For tests: what `openUrl` and `openFolder` would have opened since then, if there had been a window.
---@return string[]
function system.openedUrls() end

return system
