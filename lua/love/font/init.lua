-- love.font.

local arguments = require("love.internal.arguments")
local characters = require("love.font.characters")
local objects = require("love.internal.objects")
local pictures = require("love.font.pictures")
local rasterizer = require("love.font.rasterizer")
local sources = require("love.internal.sources")

local font = {}

local readHinting =
  arguments.enum("TrueType font hinting mode", { normal = "normal", light = "light", mono = "mono", none = "none" })

---A thread has no screen.
---@return number
local function screenScale()
  local screen = package.loaded["love.internal.screen"]
  return screen and screen.scale or 1
end

---For live reload, notes how to make a rasterizer again, and of which files.
---@param object any
---@param files any[] of which only the names count
---@param remake function
---@return any object
local function madeOf(object, files, remake)
  local state = objects.state(object)
  state.files, state.remake = files, remake
  return object
end

---@param file? string its bytes, or nil for the default font
---@param position integer of `size`
local function trueType(file, position, size, hinting, dpiScale)
  local call = "newTrueTypeRasterizer"
  size, hinting = arguments.integer(size, position, call, 12), readHinting(hinting, position + 1, call, "normal")
  dpiScale = arguments.number(dpiScale, position + 2, call, screenScale())
  local pixels = math.max(arguments.integer(math.floor(size * dpiScale + 0.5), position, call), -0x7fffffff)
  return rasterizer.new({ size = pixels, hinting = hinting, dpiScale = dpiScale, isDefault = not file }, file)
end

local function bmFont(text, name, images, dpiScale)
  local layout, pages = pictures.bmFont(text, name or "", images, dpiScale)
  return rasterizer.new({ pictures = layout, dpiScale = dpiScale }), pages
end

---Takes a file, a size, a hinting mode and a DPI scale, or all but the file for the default font.
---@param ... any
---@return any rasterizer
local function newTrueTypeRasterizer(...)
  local file, size, hinting, dpiScale = ...
  if type(file) == "number" or select("#", ...) == 0 then
    return trueType(nil, 1, ...)
  end
  local function make()
    return trueType((sources.read(file, 1, "newTrueTypeRasterizer")), 2, size, hinting, dpiScale)
  end
  return type(file) == "string" and madeOf(make(), { file }, make) or make()
end

---@param file any
---@param images any an image or its file, or a list of them
---@param dpiScale? number
---@return any rasterizer
local function newBMFontRasterizer(file, images, dpiScale)
  local call = "newBMFontRasterizer"
  local function make()
    local text, name = sources.read(file, 1, call)
    local given = type(images) == "table" and images or { images or objects.check(images, "ImageData", 2, call) }
    local object, files = bmFont(text, name, given, arguments.number(dpiScale, 3, call, 1))
    table.move(given, 1, #given, #files + 1, files)
    table.insert(files, file)
    return object, files
  end
  local object, files = make()
  return type(file) == "string" and madeOf(object, files, make) or object
end

font.newTrueTypeRasterizer, font.newBMFontRasterizer = newTrueTypeRasterizer, newBMFontRasterizer

---Takes the arguments of either of those, or a file of either kind alone.
---@param ... any
---@return any rasterizer
function font.newRasterizer(...)
  local file, second = ...
  if type(file) == "number" or type(second) == "number" or select("#", ...) == 0 then
    return newTrueTypeRasterizer(...)
  elseif second ~= nil then
    return newBMFontRasterizer(...)
  end
  local bytes, name = sources.read(file, 1, "newRasterizer")
  -- A File has been read to its end.
  file = objects.test(file, "File") and name or file
  if rasterizer.isTrueType(bytes) then
    return newTrueTypeRasterizer(file)
  elseif not bytes:find("^info.") then
    arguments.raise("Invalid font file: " .. (name or ""))
  end
  return newBMFontRasterizer(file, {})
end

---@param image any an ImageData, or its file
---@param glyphs string
---@param spacing? integer
---@param dpiScale? number
---@return any rasterizer
function font.newImageRasterizer(image, glyphs, spacing, dpiScale)
  local function make()
    local layout = pictures.strip(image, glyphs, spacing, dpiScale)
    return rasterizer.new({ pictures = layout, dpiScale = layout.dpiScale })
  end
  return type(image) == "string" and madeOf(make(), { image }, make) or make()
end

---@param source any a Rasterizer
---@param glyph string|integer
---@return any glyphData
function font.newGlyphData(source, glyph)
  local state = objects.check(source, "Rasterizer", 1, "newGlyphData")
  return rasterizer.glyphData(state, characters.code(glyph, 2, "newGlyphData"))
end

require("love").font = font
return font
