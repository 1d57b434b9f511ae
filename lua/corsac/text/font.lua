-- A typeface at a size. `assets:font` makes one.

local check = require("corsac.internal.check")

local tostring, type = tostring, type

---@class corsac.TextOptions
---@field size? number units to the em; the font's own unless given
---@field width? number wraps the lines into a column this wide, whose left edge is x
---@field align? "left"|"center"|"right" within the column; without one, which point of each line is at x
---@field valign? "top"|"middle"|"baseline"|"bottom" what is at y; the block's edge with the smaller y unless given
---@field lineHeight? number multiplies the font's distance between lines
---@field snap? boolean false lets text glide and zoom smoothly, instead of sitting sharply on whole pixels
---@field outline? boolean|number|corsac.TextOutline a number is its width
---@field shadow? boolean|number|corsac.TextShadow a number is its distance
---@field visible? integer draws only this many characters, each where it is in the whole text
---@cpp include <corsac/font.hpp>
---@cpp floor visible

---@class corsac.TextOutline
---@field width? number outside the glyphs; 1 unless given
---@field color? corsac.Color black unless given

---@class corsac.TextShadow
---@field distance? number that it lies to the right and down; 1 unless given
---@field color? corsac.Color black at an alpha of 0.6 unless given
---@field x? number in place of `distance`, to the right
---@field y? number likewise, down

---A part of a text with a style of its own. Nothing in its text is special, so it can be a player's.
---@class corsac.TextSpan
---@field text string
---@field color? corsac.Color in place of the current colour, whose alpha still counts
---@field size? number
---@field font? corsac.Font
---@cpp binary text

---@alias corsac.TextSpans (string|corsac.TextSpan)[]

---What a reader takes for one character: a letter with its accents, or a whole emoji.
---@class corsac.TextCharacter
---@field text string
---@field first integer its first byte, from 1, in the text or in the spans' texts put together
---@field last integer its last byte
---@field line integer from 1
---@field x number of its left edge, from the x that the text is drawn at
---@field y number of its line's top, down from the top of the block
---@field baseline number likewise
---@field width number its advance
---@field height number its line's ascent and descent
---@field rightToLeft boolean
---@cpp binary text

---A typeface at one size, from `assets:font`.
---@class corsac.Font
---@field size number units to the em
---@field ascent number how far a line reaches above its baseline
---@field descent number how far a line reaches below its baseline
---@field lineHeight number the distance between baselines
---@cpp class Font <corsac/font.hpp>
---@cpp fields size ascent descent lineHeight
---@cpp identity self.data().get()
local Font = { _kind = "font" }
Font.__index = Font

---@param text any
---@param call string
---@return string
function Font._checkText(text, call)
  if type(text) == "string" then
    return text
  elseif type(text) ~= "number" then
    check.wrong(text, call, "text", "a string or a number")
  end
  return tostring(text)
end

---@param text string
---@param options? corsac.TextOptions
---@return number width, number height, integer lines
---@cpp binary text
function Font:_measure(text, options) end

---@param spans corsac.TextSpans
---@param options? corsac.TextOptions
---@return number width, number height, integer lines
---@cpp calls script::measureSpans <script/adapters/text.hpp>
---@cpp name "font:measure"
function Font:_measureSpans(spans, options) end

---The block that `draw:text` fills with this text.
---@param text string|number|corsac.TextSpans
---@param options? corsac.TextOptions
---@return number width of the longest line
---@return number height
---@return integer lines
function Font:measure(text, options)
  check.object(self, "_font", "font:measure", "self")
  if type(text) == "table" then
    return self:_measureSpans(text, options)
  end
  return self:_measure(Font._checkText(text, "font:measure"), options)
end

---@param text any
---@param call string
---@return corsac.TextSpans
local function spansOf(text, call)
  return type(text) == "table" and text or { { text = Font._checkText(text, call) } }
end

---@param text corsac.TextSpans
---@param options? corsac.TextOptions
---@return corsac.TextCharacter[]
---@cpp calls script::characters <script/adapters/text.hpp>
function Font:_characters(text, options) end

---@param text corsac.TextSpans
---@param x number
---@param y number
---@param options? corsac.TextOptions
---@return corsac.TextCharacter?
---@cpp calls script::characterAt <script/adapters/text.hpp>
function Font:_characterAt(text, x, y, options) end

---@param text corsac.TextSpans
---@param x number
---@param y number
---@param options? corsac.TextOptions
---@return integer
---@cpp calls script::caretAt <script/adapters/text.hpp>
function Font:_caretAt(text, x, y, options) end

---Where each character is, in reading order. Spaces and line ends are among them.
---@param text string|corsac.TextSpans
---@param options? corsac.TextOptions
---@return corsac.TextCharacter[]
function Font:characters(text, options)
  return (Font._characters(self, spansOf(text, "font:characters"), options))
end

---The character at a point, or nil.
---@param text string|corsac.TextSpans
---@param x number from the x that the text is drawn at
---@param y number down from the top of the block
---@param options? corsac.TextOptions
---@return corsac.TextCharacter?
function Font:characterAt(text, x, y, options)
  return (Font._characterAt(self, spansOf(text, "font:characterAt"), x, y, options))
end

---How many bytes come before the place between two characters that is nearest to a point.
---@param text string|corsac.TextSpans
---@param x number from the x that the text is drawn at
---@param y number down from the top of the block
---@param options? corsac.TextOptions
---@return integer
function Font:caretAt(text, x, y, options)
  return (Font._caretAt(self, spansOf(text, "font:caretAt"), x, y, options))
end

---Makes a font that starts as this one, and has fallbacks of its own. All users of a file at one size share what
---`assets:font` gives.
---@return corsac.Font
function Font:copy() end

---Characters that this font lacks come from the first of `fallbacks` that has them, then from the default font.
---@param fallbacks corsac.Font[]
---@cpp wanted fallbacks "a list of fonts, such as {first, second}"
function Font:setFallbacks(fallbacks) end

---Leaves only the default font to supply the characters that this one lacks.
function Font:clearFallbacks() end

---Gives the memory back now. Any later use is an error.
function Font:release() end

return Font
