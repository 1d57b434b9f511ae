-- Draw's methods for text.

local Font = require("corsac.text.font")
local check = require("corsac.internal.check")

local checkText, object, type = Font._checkText, check.object, type

---@class corsac.Draw
local Draw = {}

---@param text string
---@param x number
---@param y number
---@cpp binary text
function Draw:_text(text, x, y) end

---@param text string
---@param x number
---@param y number
---@param options corsac.TextOptions
---@cpp calls text
---@cpp name "draw:text"
---@cpp binary text
function Draw:_textWith(text, x, y, options) end

---@param spans corsac.TextSpans
---@param x number
---@param y number
---@param options? corsac.TextOptions
---@cpp calls script::drawSpans <script/adapters/text.hpp>
---@cpp name "draw:text"
function Draw:_spans(spans, x, y, options) end

---Draws UTF-8 text in the current font and colour. Unless options say otherwise, `x, y` is the corner with the
---smallest coordinates, as for `rect`.
---@param text string|number|corsac.TextSpans a list of spans has several colours, sizes or fonts
---@param x number
---@param y number
---@param options? corsac.TextOptions
function Draw:text(text, x, y, options)
  object(self, "_draw", "draw:text", "self")
  if type(text) == "table" then
    Draw._spans(self, text, x, y, options)
  elseif options == nil then
    Draw._text(self, checkText(text, "draw:text"), x, y)
  else
    Draw._textWith(self, checkText(text, "draw:text"), x, y, options)
  end
end

---Selects the font of later text.
---@param font corsac.Font
function Draw:setFont(font) end

---Returns to the default font.
function Draw:clearFont() end

---The font that `text` uses.
---@return corsac.Font
function Draw:font() end

return Draw
