-- The classes Rasterizer and GlyphData.

local arguments = require("love.internal.arguments")
local characters = require("love.font.characters")
local data = require("love.internal.data")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")

local check = objects.check

local rasterizer = {}

---@class love.internal.Rasterizer
---@cpp class love::Rasterizer <love/font/rasterizer.hpp>
local Source = { _kind = "rasterizer" }
Source.__index = Source

---@param file string
---@param isDefault boolean
---@param size integer
---@param hinting "normal"|"light"|"mono"|"none"
---@param dpiScale number
---@return love.internal.Rasterizer
---@cpp calls love::trueTypeRasterizer
---@cpp binary file
function Source.trueType(file, isDefault, size, hinting, dpiScale) end

---@param font love.internal.PictureFont
---@return love.internal.Rasterizer
---@cpp calls love::pictureRasterizer
function Source.pictures(font) end

---@param file string
---@return boolean
---@cpp calls love::isTrueType
---@cpp binary file
function Source.isTrueType(file) end

---@return integer height, integer advance, integer ascent, integer descent, integer glyphCount
function Source:metrics() end

---@param code integer
---@return boolean
---@cpp wide code
function Source:has(code) end

---@param code integer
---@return integer width, integer height, integer advance, integer bearingX, integer bearingY, string pixels
---@cpp wide code
function Source:glyph(code) end

---@return string
function Source:file() end

rasterizer.isTrueType = Source.isTrueType

---Plain data from which any thread can make it. It has `pictures`, or else a TrueType font's size.
---@class love.internal.FontRecipe
---@field dpiScale number
---@field pictures? love.internal.PictureFont
---@field size? integer in pixels
---@field hinting? string
---@field isDefault? boolean

local Rasterizer = objects.class("Rasterizer")

-- Many games make their fonts again in each frame, so the last few small ones are kept.
local recent, maxRecent, maxRecentBytes = {}, 16, 2 ^ 22

---@param recipe love.internal.FontRecipe
---@param file string
---@return love.internal.Rasterizer
local function trueTypeSource(recipe, file)
  local key = ("%s %d %s %a"):format(recipe.isDefault, recipe.size, recipe.hinting, recipe.dpiScale)
  for i, entry in ipairs(recent) do
    if entry.key == key and entry.file == file then
      table.insert(recent, 1, table.remove(recent, i))
      return entry.source
    end
  end
  local source = Source.trueType(file, recipe.isDefault or false, recipe.size or 0, recipe.hinting, recipe.dpiScale)
  native.charge(32768 + #file)
  if #file <= maxRecentBytes then
    table.insert(recent, 1, { key = key, file = file, source = source })
    recent[maxRecent + 1] = nil
  end
  return source
end

---@param recipe love.internal.FontRecipe
---@param file? string
---@return any object
function rasterizer.new(recipe, file)
  local source = recipe.pictures and Source.pictures(recipe.pictures) or trueTypeSource(recipe, file or "")
  local state = { source = source, recipe = recipe }
  state.height, state.advance, state.ascent, state.descent, state.glyphCount = source:metrics()
  state.lineHeight = recipe.pictures and state.height or math.floor(state.height * 1.25)
  return objects.new(Rasterizer, state)
end

sharing.register("Rasterizer", "love.font", function(state)
  return { recipe = state.recipe, file = state.source:file() }
end, function(packed)
  return rasterizer.new(packed.recipe, packed.file)
end)

local GlyphData = data.class("GlyphData", "love.font")

---@param state table of a Rasterizer
---@param code integer
---@return any glyphData
function rasterizer.glyphData(state, code)
  local width, height, advance, bearingX, bearingY, pixels = state.source:glyph(code)
  local glyph = data.copy(pixels) --[[@as table]]
  glyph.width, glyph.height, glyph.advance, glyph.bearingX, glyph.bearingY = width, height, advance, bearingX, bearingY
  glyph.code, glyph.format = code, state.recipe.pictures and "rgba8" or "la8"
  return objects.new(GlyphData, glyph)
end

local function defineGetters(class, name, fields)
  for method, field in pairs(fields) do
    class[method] = function(self)
      return check(self, name, 0, method)[field]
    end
  end
end

defineGetters(Rasterizer, "Rasterizer", {
  getHeight = "height",
  getAdvance = "advance",
  getAscent = "ascent",
  getDescent = "descent",
  getLineHeight = "lineHeight",
  getGlyphCount = "glyphCount",
})

---@param glyph string|integer
---@return any glyphData
function Rasterizer:getGlyphData(glyph)
  return rasterizer.glyphData(check(self, "Rasterizer", 0, "getGlyphData"), characters.code(glyph, 1, "getGlyphData"))
end

---@param ... string|integer
---@return boolean
function Rasterizer:hasGlyphs(...)
  return characters.areAllIn(check(self, "Rasterizer", 0, "hasGlyphs").source, ...)
end

defineGetters(GlyphData, "GlyphData", {
  getWidth = "width",
  getHeight = "height",
  getGlyph = "code",
  getAdvance = "advance",
  getFormat = "format",
})

---@return integer width, integer height
function GlyphData:getDimensions()
  local glyph = check(self, "GlyphData", 0, "getDimensions")
  return glyph.width, glyph.height
end

---@return integer x, integer y
function GlyphData:getBearing()
  local glyph = check(self, "GlyphData", 0, "getBearing")
  return glyph.bearingX, glyph.bearingY
end

---These are LÖVE's numbers, though its y and height do not make a box around the glyph.
---@return integer x, integer y, integer width, integer height
function GlyphData:getBoundingBox()
  local glyph = check(self, "GlyphData", 0, "getBoundingBox")
  return glyph.bearingX, glyph.height - glyph.bearingY, glyph.width, 2 * glyph.bearingY - glyph.height
end

---@return string
function GlyphData:getGlyphString()
  local code = check(self, "GlyphData", 0, "getGlyphString").code
  if code > 0x10FFFF or code >= 0xD800 and code <= 0xDFFF then
    arguments.raise("UTF-8 decoding error: Invalid code point")
  end
  return require("corsac.internal.bundled.utf8").char(code)
end

return rasterizer
