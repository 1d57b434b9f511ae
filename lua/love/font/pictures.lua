-- Finds the glyphs of image fonts and BMFonts. Corsac's own readers mend or refuse what LÖVE takes as it is.

local arguments = require("love.internal.arguments")
local characters = require("love.font.characters")
local ffi = require("ffi")
local objects = require("love.internal.objects")

local raise = arguments.raise

local pictures = {}

---@class love.internal.PicturePage
---@field width integer
---@field pixels string RGBA
---@cpp binary pixels

---@class love.internal.PictureGlyph
---@field code integer
---@field page integer from 0
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field advance integer
---@field bearingX? integer
---@field bearingY? integer
---@cpp wide code

---@class love.internal.PictureKerning
---@field left integer
---@field right integer
---@field amount integer
---@cpp wide left right

---@class love.internal.PictureFont
---@field height integer
---@field ascent? integer
---@field glyphCount integer
---@field dpiScale number
---@field isStrip? boolean
---@field pages love.internal.PicturePage[]
---@field glyphs love.internal.PictureGlyph[]
---@field kernings? love.internal.PictureKerning[]

---@param value any an ImageData, or a file of one
---@param position integer
---@param call string
---@param refusal string
---@return love.internal.PicturePage, integer height
local function pageOf(value, position, call, refusal)
  if type(value) == "string" or objects.test(value, "File") or objects.test(value, "FileData") then
    value = require("love.image").newImageData(value)
  end
  local image = objects.check(value, "ImageData", position, call)
  if image.format ~= "rgba8" then
    raise(refusal)
  end
  return { width = image.width, pixels = ffi.string(image.pointer, image.size) }, image.height
end

---Glyphs stand in a row, between columns that start with the colour of the first pixel.
---@param image any
---@param glyphs any
---@param spacing any
---@param dpiScale any
---@return love.internal.PictureFont
function pictures.strip(image, glyphs, spacing, dpiScale)
  local call = "newImageRasterizer"
  local page, height = pageOf(image, 1, call, "Only 32-bit RGBA images are supported in Image Fonts!")
  local codes = characters.plain(glyphs, 2, call)
  spacing = math.max(-2 ^ 30, math.min(arguments.integer(spacing, 3, call, 0), 2 ^ 30))
  local row, cells = ffi.cast("const uint32_t*", page.pixels), {}
  for x = 1, page.width - 1 do
    if row[x] ~= row[0] then
      if row[x - 1] == row[0] then
        if #cells == codes:size() then
          break
        end
        local code = codes:codeAt(#cells)
        cells[#cells + 1] = { code = code, page = 0, x = x, y = 0, width = 0, height = height, advance = spacing }
      end
      local cell = cells[#cells]
      cell.width, cell.advance = cell.width + 1, cell.advance + 1
    end
  end
  return {
    height = height,
    glyphCount = codes:size(),
    dpiScale = arguments.number(dpiScale, 4, call, 1),
    isStrip = true,
    pages = { page },
    glyphs = cells,
  }
end

---@param line string
---@return table<string, string>
local function fieldsOf(line)
  local fields = {}
  for name, start, word in line:gmatch(" ([^ =]*)=()([^ ]*)") do
    local isQuoted = word:find('^"')
    fields[name] = fields[name] or isQuoted and (line:match('^"([^"]*)', start)) or word
  end
  return fields
end

---What is missing or is not a number counts as 0, and a fraction is dropped.
---@param text? string
---@return integer
local function wholeOf(text)
  local number = tonumber(text and text:match("^%s*[-+]?%d+") or "") or 0
  return math.max(-0x7fffffff, math.min(number, 0x7fffffff))
end

---@param glyph love.internal.PictureGlyph
---@param page love.internal.PicturePage
local function checkCell(glyph, page)
  local height = #page.pixels / 4 / page.width
  if glyph.x < 0 or glyph.y < 0 or glyph.x >= page.width or glyph.y >= height then
    raise(("Invalid coordinates for BMFont character %d."):format(glyph.code))
  elseif glyph.x + glyph.width > page.width then
    raise(("Invalid width %d for BMFont character %d."):format(glyph.width, glyph.code))
  elseif glyph.y + glyph.height > height then
    raise(("Invalid height %d for BMFont character %d."):format(glyph.height, glyph.code))
  end
end

---Reads the text form of a BMFont.
---@param text string
---@param name string of its file, beside which its pages are
---@param images any[] pages that take the place of its first ones
---@param dpiScale number
---@return love.internal.PictureFont, string[] files of the pages that it loaded
function pictures.bmFont(text, name, images, dpiScale)
  local font = { height = 0, ascent = 0, dpiScale = dpiScale, pages = {}, glyphs = {}, kernings = {} }
  local pageNumbers, glyphNumbers, files, isUnicode = {}, {}, {}, false
  local function addPage(id, image)
    pageNumbers[id] = #font.pages
    font.pages[#font.pages + 1] =
      pageOf(image, 2, "newBMFontRasterizer", "Only 32-bit RGBA images are supported in BMFonts.")
  end
  for i = 1, #images do
    addPage(i - 1, images[i])
  end

  for line in text:gmatch("[^\n]+") do
    local tag, fields = line:match("^[^ ]*"), fieldsOf(line)
    if tag == "info" then
      isUnicode = wholeOf(fields.unicode) > 0
    elseif tag == "common" then
      font.height, font.ascent = wholeOf(fields.lineHeight), wholeOf(fields.base)
    elseif tag == "page" and not pageNumbers[wholeOf(fields.id)] then
      if #font.pages >= 256 then
        raise("Invalid BMFont file (it has over 256 pages)")
      end
      files[#files + 1] = (name:match("^.*/") or "") .. (fields.file or "")
      addPage(wholeOf(fields.id), files[#files])
    elseif tag == "char" then
      local code = wholeOf(fields.id) % 2 ^ 32
      glyphNumbers[code] = glyphNumbers[code] or #font.glyphs + 1
      font.glyphs[glyphNumbers[code]] = {
        code = code,
        page = wholeOf(fields.page),
        x = wholeOf(fields.x),
        y = wholeOf(fields.y),
        width = math.max(wholeOf(fields.width), 0),
        height = math.max(wholeOf(fields.height), 0),
        advance = wholeOf(fields.xadvance),
        bearingX = wholeOf(fields.xoffset),
        bearingY = -wholeOf(fields.yoffset),
      }
    elseif tag == "kerning" then
      local left, right = wholeOf(fields.first) % 2 ^ 32, wholeOf(fields.second) % 2 ^ 32
      font.kernings[#font.kernings + 1] = { left = left, right = right, amount = wholeOf(fields.amount) }
    end
  end

  if #font.glyphs == 0 then
    raise("Invalid BMFont file (no character definitions?)")
  end
  local tallest = 0
  for _, glyph in ipairs(font.glyphs) do
    if glyph.code > 127 and not isUnicode then
      raise("Invalid BMFont character id (only unicode and ASCII are supported)")
    end
    glyph.page = glyph.page >= 0 and pageNumbers[glyph.page]
      or raise(("Invalid BMFont character page id: %d"):format(glyph.page))
    checkCell(glyph, font.pages[glyph.page + 1])
    tallest = math.max(tallest, glyph.height)
  end
  font.height, font.glyphCount = font.height == 0 and tallest or font.height, #font.glyphs
  return font, files
end

return pictures
