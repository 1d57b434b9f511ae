-- A typeface at a size. `assets:font` makes one.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local C = native.declare("font")

local tostring, type = tostring, type

---@class corsac.TextOptions
---@field size? number units to the em; the font's own unless given
---@field width? number wraps the lines into a column this wide, whose left edge is x
---@field align? "left"|"center"|"right" within the column; without one, which point of each line is at x
---@field valign? "top"|"middle"|"baseline"|"bottom" what is at y; the block's edge with the smaller y unless given
---@field lineHeight? number multiplies the font's distance between lines
---@field snap? boolean false lets text glide and zoom smoothly, instead of sitting sharply on whole pixels

---A typeface at one size, from `assets:font`.
---@class corsac.Font
---@field size number units to the em
---@field ascent number how far a line reaches above its baseline
---@field descent number how far a line reaches below its baseline
---@field lineHeight number the distance between baselines
---@field _font ffi.cdata*
local Font = { _kind = "font" }
local metatable = { __index = Font }

local checkOptions = check.options({ "size", "width", "align", "valign", "lineHeight", "snap" })
local checkAlign = check.choice({ "left", "center", "right" })
local checkVAlign = check.choice({ "top", "middle", "baseline", "bottom" })

---@type any, any, any
local nativeOptions, metrics, measured =
  ffi.new("corsac_text_options"), ffi.new("corsac_font_metrics"), ffi.new("corsac_text_size")

---By native identity, so that one font is one table.
---@type table<number, corsac.Font>
local fonts = setmetatable({}, { __mode = "v" })

---@param pointer ffi.cdata* a new handle, or null after a failure
---@return corsac.Font
function Font._wrap(pointer)
  pointer = native.own(pointer, C.corsac_font_free)
  local identity = tonumber(ffi.cast("uintptr_t", C.corsac_font_identity(pointer))) --[[@as number]]
  local font = fonts[identity]
  if not font then
    native.check(C.corsac_font_get_metrics(pointer, metrics))
    font = setmetatable({
      _font = pointer,
      size = metrics.size,
      ascent = metrics.ascent,
      descent = metrics.descent,
      lineHeight = metrics.lineHeight,
    }, metatable)
    fonts[identity] = font
  end
  return font
end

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

---@param options any
---@param call string
---@return ffi.cdata*? options for the next native call
function Font._checkOptions(options, call)
  if options == nil then
    return nil
  end
  checkOptions(options, call)
  nativeOptions.hasSize = options.size ~= nil
  nativeOptions.size = check.number(options.size, call, "size", 0)
  nativeOptions.hasWidth = options.width ~= nil
  nativeOptions.width = check.number(options.width, call, "width", 0)
  nativeOptions.align = checkAlign(options.align, call, "align", "left")
  nativeOptions.valign = options.valign == nil and -1 or checkVAlign(options.valign, call, "valign")
  nativeOptions.lineHeight = check.number(options.lineHeight, call, "lineHeight", 1)
  nativeOptions.snap = check.boolean(options.snap, call, "snap", true)
  return nativeOptions
end

---The block that `draw:text` fills with this text.
---@param text string|number
---@param options? corsac.TextOptions
---@return number width of the longest line
---@return number height
---@return integer lines
function Font:measure(text, options)
  local call = "font:measure"
  local font = check.object(self, "_font", call, "self")
  text = Font._checkText(text, call)
  native.check(C.corsac_font_measure(font, text, #text, Font._checkOptions(options, call), measured))
  return measured.width, measured.height, measured.lines
end

---Makes a font that starts as this one, and has fallbacks of its own. All users of a file at one size share what
---`assets:font` gives.
---@return corsac.Font
function Font:copy()
  return (Font._wrap(C.corsac_font_copy(check.object(self, "_font", "font:copy", "self"))))
end

---Characters that this font lacks come from the first of `fallbacks` that has them, then from the default font.
---@param fallbacks corsac.Font[]
function Font:setFallbacks(fallbacks)
  local call = "font:setFallbacks"
  local font = check.object(self, "_font", call, "self")
  if type(fallbacks) ~= "table" or getmetatable(fallbacks) == metatable then
    check.wrong(fallbacks, call, "fallbacks", "a list of fonts, such as {first, second}")
  end
  local pointers = ffi.new("corsac_font*[?]", #check.list(fallbacks, call, "fallbacks", nil, "{first, second}"))
  for i = 1, #fallbacks do
    pointers[i - 1] = check.object(fallbacks[i], "_font", call, ("fallbacks[%d]"):format(i))
  end
  native.check(C.corsac_font_set_fallbacks(font, pointers, #fallbacks))
end

---Leaves only the default font to supply the characters that this one lacks.
function Font:clearFallbacks()
  native.check(C.corsac_font_clear_fallbacks(check.object(self, "_font", "font:clearFallbacks", "self")))
end

---Gives the memory back now. Any later use is an error.
function Font:release()
  C.corsac_font_release(check.object(self, "_font", "font:release", "self"))
end

return Font
