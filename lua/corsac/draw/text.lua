-- Draw's methods for text.

local Font = require("corsac.text.font")
local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "font", "text")

local checkOptions, checkText = Font._checkOptions, Font._checkText
local number, object = check.number, check.object

---@class corsac.Draw
local Draw = {}

---Draws UTF-8 text in the current font and colour. Unless options say otherwise, `x, y` is the corner with the
---smallest coordinates, as for `rect`.
---@param text string|number
---@param x number
---@param y number
---@param options? corsac.TextOptions
function Draw:text(text, x, y, options)
  local call = "draw:text"
  local draw = object(self, "_draw", call, "self")
  text = checkText(text, call)
  native.check(
    C.corsac_draw_text(draw, text, #text, number(x, call, "x"), number(y, call, "y"), checkOptions(options, call))
  )
end

---Selects the font of later text.
---@param font corsac.Font
function Draw:setFont(font)
  local call = "draw:setFont"
  native.check(C.corsac_draw_set_font(object(self, "_draw", call, "self"), object(font, "_font", call, "font")))
end

---Returns to the default font.
function Draw:clearFont()
  C.corsac_draw_clear_font(object(self, "_draw", "draw:clearFont", "self"))
end

---The font that `text` uses.
---@return corsac.Font
function Draw:font()
  return Font._wrap(C.corsac_draw_font(object(self, "_draw", "draw:font", "self")))
end

return Draw
