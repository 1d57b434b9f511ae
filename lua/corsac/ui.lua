-- Immediate-mode menus. See docs/menus.md.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local native = require("corsac.internal.native")

local checkText, object = require("corsac.text.font")._checkText, check.object

---How menus look and sound. What is left out keeps its default.
---@class corsac.Theme
---@field viewHeight? number lengths are for a view this high, and scale with it; 720, or 0 for the view's own units
---@field font? corsac.Font the default font unless given
---@field titleFont? corsac.Font `font` unless given
---@field textSize? number 22
---@field titleSize? number 38
---@field menuWidth? number the least width of a menu; 400
---@field controlWidth? number the least width of what stands beside a widget's label; 240
---@field rowHeight? number 50
---@field padding? number inside a panel, and between a menu and the edge of the view; 28
---@field spacing? number between widgets; 8
---@field radius? number of a widget's corners; 10
---@field speed? number of fades and scrolling; 20, or 0 for instant
---@field text? corsac.Color
---@field muted? corsac.Color headings, values and placeholders
---@field accent? corsac.Color
---@field accentText? corsac.Color text on the accent
---@field panel? corsac.Color
---@field border? corsac.Color
---@field shadow? corsac.Color
---@field widget? corsac.Color
---@field focus? corsac.Color a widget that has the focus, unless it is a button
---@field well? corsac.Color tracks, fields and lists
---@field backdrop? corsac.Color over the view, behind a modal menu
---@field panelImage? corsac.Image a nine-slice in place of the panel
---@field widgetImage? corsac.Image likewise for widgets
---@field focusImage? corsac.Image drawn over that while a widget has the focus
---@field imageBorder? integer the pixels at the edges of those images that keep their size; 8
---@field imageScale? number the length of one of those pixels; 1
---@field moveSound? corsac.Sound
---@field acceptSound? corsac.Sound
---@field backSound? corsac.Sound

---@class corsac.UiOptions
---@field theme? corsac.Theme
---@field keyboard? boolean true unless given
---@field mouse? boolean true unless given
---@field gamepad? integer the only one that it listens to, or 0 for none; all of them unless given

---@alias corsac.Anchor "top-left"|"top"|"top-right"|"left"|"center"|"right"|"bottom-left"|"bottom"|"bottom-right"

---@class corsac.MenuOptions
---@field id? string tells it from other menus; its title unless given
---@field anchor? corsac.Anchor "center" unless given
---@field x? number moves it right from there
---@field y? number moves it down from there
---@field width? number what its widgets need, unless given
---@field height? number the most that it takes before it scrolls; the view's unless given
---@field panel? boolean true unless given
---@field modal? boolean dims the view, and keeps all input from the menus before it
---@field keys? boolean false leaves the keyboard and gamepads to the game
---@field drawn? boolean false lays it out and takes its input, for a game that draws `ui:widgets()` itself
---@field canvasArea? corsac.Rect where the window shows the view's canvas, from its top left; fitted unless given

---@class corsac.GroupOptions
---@field width? number in a row, an equal share unless given
---@field spacing? number the theme's unless given

---@class corsac.ScrollOptions
---@field width? number
---@field height? number that of five rows unless given

---@class corsac.LabelOptions
---@field width? number
---@field size? number
---@field color? corsac.Color
---@field align? "left"|"center"|"right"

---@class corsac.WidgetOptions
---@field id? string tells it from the menu's other widgets; its label unless given
---@field width? number
---@field enabled? boolean true unless given
---@field focus? boolean it has the focus when the menu opens

---@class corsac.SliderOptions: corsac.WidgetOptions
---@field min? number 0 unless given
---@field max? number 1 unless given
---@field step? number values are whole steps above `min`
---@field text? string shown for the value: unless given a percentage from 0 to 1, and otherwise the number

---@class corsac.FieldOptions: corsac.WidgetOptions
---@field placeholder? string shown while it is empty
---@field maxLength? integer in characters; 256 unless given
---@field password? boolean shows dots, and cannot be copied

---@class corsac.BindingOptions: corsac.WidgetOptions
---@field device? "any"|"keyboard"|"gamepad" whose controls it takes; "keyboard" includes the mouse
---@field player? integer whose gamepad's labels it shows; 1 unless given

---@alias corsac.WidgetKind "label"|"heading"|"image"|"space"|"button"|"toggle"|"slider"|"choice"|"item"|"field"
---|"binding"

---A widget as it was last drawn.
---@class corsac.Widget
---@field kind corsac.WidgetKind
---@field label string
---@field value string as shown. A toggle, or an item of a list, has "on" or "off"
---@field enabled boolean
---@field focused boolean
---@field bounds corsac.Rect in the view's 2D coordinates

---Menus. In `draw`, call the widgets of each menu that is open between `beginMenu` and `endMenu`.
---@class corsac.Ui
---@field _source corsac.Input
---@field _target? corsac.Draw
---@cpp class Ui <corsac/ui.hpp>
local Ui = { _kind = "ui" }
Ui.__index = Ui

---Makes the menus of a game, or of one of its players.
---@param input corsac.Input
---@param options? corsac.UiOptions
---@return corsac.Ui
---@cpp name "ui.new"
function Ui.new(input, options)
  local ui = native.forward(input, options)
  ui._source = input
  return ui
end

---Replaces the whole theme.
---@param theme corsac.Theme
function Ui:setTheme(theme) end

---Starts a menu. Under a 3D camera this begins the overlay.
---@param draw corsac.Draw
---@param title? string not shown if it is empty or left out
---@param options? corsac.MenuOptions
function Ui:beginMenu(draw, title, options)
  native.forward(self, draw, title, options)
  self._target = draw
end

---It takes the draw again, since the one that the menu began with may have been released.
---@param draw corsac.Draw
---@cpp = (self.impl().draw = &draw, self.endMenu())
---@cpp include <ui/state.hpp>
function Ui:_endMenu(draw) end

---Lays the menu out and draws it. The drawing state is left as it was.
function Ui:endMenu()
  object(self, "_ui", "ui:endMenu", "self")
  if not self._target then
    errors.raise("ui:endMenu: no menu is open; call it between ui:beginMenu and ui:endMenu")
  end
  Ui._endMenu(self, self._target)
end

---Whether the player has asked to leave the menu that was begun last, with Escape or a gamepad's B.
---@return boolean
function Ui:back() end

---Puts the widgets that follow side by side.
---@param options? corsac.GroupOptions
function Ui:beginRow(options) end

---Ends a row.
function Ui:endRow() end

---Puts the widgets that follow one below another, as a part of a row.
---@param options? corsac.GroupOptions
function Ui:beginColumn(options) end

---Ends a column.
function Ui:endColumn() end

---Starts a column that scrolls.
---@param options? corsac.ScrollOptions
function Ui:beginScroll(options) end

---Ends a column that scrolls.
function Ui:endScroll() end

---The rest of the menu stays in view at its bottom while what came before scrolls.
function Ui:beginFooter() end

---@param text string
---@param options? corsac.LabelOptions
---@cpp binary text
function Ui:_label(text, options) end

---Text that wraps.
---@param text string|number
---@param options? corsac.LabelOptions
function Ui:label(text, options)
  Ui._label(self, checkText(text, "ui:label"), options)
end

---The title of a section.
---@param text string
function Ui:heading(text) end

---A picture, centred.
---@param image corsac.Image
---@param height? number as many units as it has pixels, unless given
function Ui:image(image, height) end

---A gap. One with an id can be found after `endMenu`, and drawn in.
---@param size? number 8 unless given
---@param id? string
function Ui:space(size, id) end

---Gives whether the player has pressed it.
---@param label string
---@param options? corsac.WidgetOptions
---@return boolean
function Ui:button(label, options) end

---A switch.
---@param label string
---@param value boolean
---@param options? corsac.WidgetOptions
---@return boolean value, boolean changed
---@cpp calls script::toggle <script/adapters/ui.hpp>
function Ui:toggle(label, value, options) end

---A number in a range, which is 0 to 1 unless given.
---@param label string
---@param value number
---@param options? corsac.SliderOptions
---@return number value, boolean changed
---@cpp calls script::slider <script/adapters/ui.hpp>
function Ui:slider(label, value, options) end

---One of a few choices, which the player steps through.
---@param label string
---@param index integer from 1
---@param choices string[]
---@param options? corsac.WidgetOptions
---@return integer index, boolean changed
---@cpp calls script::choice <script/adapters/ui.hpp>
---@cpp results value changed
function Ui:choice(label, index, choices, options) end

---A list that scrolls, with one item selected.
---@param index integer from 1, or 0 for none
---@param items string[]
---@param options? corsac.ScrollOptions
---@return integer index
---@return boolean picked the player has picked an item, even the one that was selected
---@cpp calls script::list <script/adapters/ui.hpp>
function Ui:list(index, items, options) end

---One line of text that the player can edit.
---@param label string
---@param text string
---@param options? corsac.FieldOptions
---@return string text, boolean changed
---@return boolean submitted with Return, or a gamepad's A
---@cpp calls script::field <script/adapters/ui.hpp>
---@cpp binary text
function Ui:field(label, text, options) end

---Shows a control. Once it is pressed, it takes the next key or button as the new one.
---@param label string
---@param control string named as for `input:bind`, or empty for none
---@param options? corsac.BindingOptions
---@return string control, boolean changed
---@cpp calls script::binding <script/adapters/ui.hpp>
---@cpp results value changed
function Ui:binding(label, control, options) end

---Whether a field or a binding is taking every key, so that the game should act on none.
---@return boolean
function Ui:wantsKeyboard() end

---Whether the mouse is over a menu, or a modal one is open.
---@return boolean
function Ui:wantsMouse() end

---The widgets of the menus that were drawn last, in order.
---@return corsac.Widget[]
function Ui:widgets() end

---One of those, or nil.
---@param name string its id, or else its label
---@return corsac.Widget?
function Ui:find(name) end

---The label of the widget that the keyboard would act on.
---@return string?
function Ui:focus() end

---Moves the focus to a widget that was drawn last, and scrolls to it.
---@param name string its id, or else its label
function Ui:setFocus(name) end

---For tests: scrolls to a widget that was drawn last, and feeds a click on it, which the next frame sees.
---@param name string its id, or else its label
---@param along? number how far across a slider, choice or field, from 0 to 1; 1 unless given
function Ui:click(name, along) end

return Ui
