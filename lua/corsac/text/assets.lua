-- The methods that `assets` has for text.

---@class corsac.FontOptions
---@field filter? "linear"|"nearest" "nearest" is for pixel fonts, which are drawn unsmoothed and magnified as blocks
---@field index? integer which font of a collection (.ttc), from 0

---@class corsac.ImageFontOptions
---@field filter? "linear"|"nearest" "nearest" unless given
---@field spacing? integer pixels added after each glyph
---@field cellWidth? integer with `cellHeight`, for glyphs in a grid, row by row
---@field cellHeight? integer
---@field baseline? integer pixels from a glyph's top; its height unless given

---@class corsac.Assets
local Assets = {}

---@param size number
---@return corsac.Font
---@cpp = self.font(size)
function Assets:_defaultFont(size) end

---@param path string
---@param size? number
---@param options? corsac.FontOptions
---@return corsac.Font
---@cpp calls font
---@cpp name "assets:font"
function Assets:_loadFont(path, size, options) end

---Loads a TrueType or OpenType font, or given only a size gives the default font at that size.
---@param path string|number
---@param size? number units to the em; 16 unless given
---@param options? corsac.FontOptions
---@return corsac.Font
function Assets:font(path, size, options)
  if type(path) == "number" and size == nil and options == nil then
    return (Assets._defaultFont(self, path))
  end
  return (Assets._loadFont(self, path --[[@as string]], size, options))
end

---Loads a BMFont file, as text, XML or binary, with its pages. Its size is the one that it was made at.
---@param path string
---@param options? corsac.FontOptions
---@return corsac.Font
function Assets:bitmapFont(path, options) end

---Cuts a picture into glyphs. They stand in one row, between columns of the colour of its top left pixel, or in a grid.
---@param path string
---@param characters string one for each glyph, in the picture's order
---@param options? corsac.ImageFontOptions
---@return corsac.Font
function Assets:imageFont(path, characters, options) end

return Assets
