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
---@cpp include <corsac/font.hpp>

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

---The block that `draw:text` fills with this text.
---@param text string|number
---@param options? corsac.TextOptions
---@return number width of the longest line
---@return number height
---@return integer lines
function Font:measure(text, options)
  check.object(self, "_font", "font:measure", "self")
  return self:_measure(Font._checkText(text, "font:measure"), options)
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
