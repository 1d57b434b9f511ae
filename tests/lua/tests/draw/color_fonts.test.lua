-- Colour glyphs of the kinds that no packaged font has, in the smallest fonts that hold them. Each font has 1000 units
-- to the em, all above the baseline, and one character: "A", which is glyph 1.

local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(32)

local function shorts(...)
  local bytes = {}
  for i, value in ipairs({ ... }) do
    bytes[i] = string.char(math.floor(value / 256) % 256, value % 256)
  end
  return table.concat(bytes)
end

local function long(value)
  return shorts(math.floor(value / 65536), value % 65536)
end

local function zeros(count)
  return ("\0"):rep(count)
end

-- The outline of a box as wide as the em.
local function box(bottom, top)
  local steps = shorts(0, 0, 1000, 0) .. shorts(bottom, top - bottom, 0, bottom - top)
  return shorts(1, 0, bottom, 1000, top, 3, 0) .. "\1\1\1\1" .. steps
end

local function load(tables, glyphs)
  tables.head = long(0x10000) .. zeros(8) .. long(0x5f0f3cf5) .. shorts(0, 1000) .. zeros(34)
  tables.hhea = long(0x10000) .. shorts(1000) .. zeros(28) .. shorts(1)
  tables.hmtx = shorts(1000) .. zeros(2 * glyphs)
  tables.maxp = long(0x10000) .. shorts(glyphs, 4, 1) .. zeros(22)
  tables.cmap = shorts(0, 1, 3, 1) .. long(12) .. shorts(6, 12, 0, ("A"):byte(), 1, 1)
  local tags = {}
  for tag in pairs(tables) do
    table.insert(tags, tag)
  end
  table.sort(tags)
  local directory, data = long(0x10000) .. shorts(#tags, 0, 0, 0), ""
  for _, tag in ipairs(tags) do
    directory = directory .. tag .. long(0) .. long(12 + 16 * #tags + #data) .. long(#tables[tag])
    data = data .. tables[tag] .. zeros(-#tables[tag] % 4)
  end
  return assets:font(command.folder({ ["font.ttf"] = directory .. data }) .. "/font.ttf")
end

local function expectRedOverGreen(font)
  for _, size in ipairs({ 8, 16, 24 }) do
    picture.render(draw, function()
      draw:setFont(font)
      draw:setColor(0, 0, 1)
      draw:text("A", 4, 4, { size = size, valign = "baseline" })
    end):expectAll(function(x, y)
      x, y = x - 3.5, y - 3.5
      if x < 0 or x > size or y < 0 or y > size then
        return { 0, 0, 0 }
      elseif math.abs(y - size / 2) > 3 then
        return y > size / 2 and { 255, 0, 0 } or { 0, 255, 0 }
      end
    end, 0, "size " .. size)
  end
end

local function withBoxes(tables)
  tables.glyf = box(0, 1000) .. box(500, 1000) .. box(0, 500)
  tables.loca = shorts(0, 0, 17, 34, 51)
  return tables
end

test.it("draws the layers of a COLR glyph in their own colours", function()
  expectRedOverGreen(load(withBoxes({
    COLR = shorts(0, 1) .. long(14) .. long(20) .. shorts(2) .. shorts(1, 0, 2) .. shorts(2, 0, 3, 1),
    CPAL = shorts(0, 2, 1, 2) .. long(14) .. shorts(0) .. "\0\0\255\255\0\255\0\255",
  }), 4))
end)

test.it("draws the picture of an sbix glyph at any size, whether or not the font has outlines too", function()
  local png = corsac.png.encode(16, 16, ("\255\0\0\255"):rep(128) .. ("\0\255\0\255"):rep(128))
  local glyph = shorts(0, 0) .. "png " .. png
  local strike = shorts(16, 72) .. long(24):rep(2) .. long(24 + #glyph):rep(3) .. glyph
  local sbix = shorts(1, 1) .. long(1) .. long(12) .. strike
  expectRedOverGreen(load({ sbix = sbix }, 4))
  expectRedOverGreen(load(withBoxes({ sbix = sbix }), 4))
end)

local svg = '<svg xmlns="http://www.w3.org/2000/svg"><path id="glyph1" d="M0 0h1000v-1000z"/></svg>'
local svgTable = shorts(0) .. long(10) .. long(0) .. shorts(1, 1, 1) .. long(14) .. long(#svg) .. svg

test.it("draws the plain outlines of a font whose colour glyphs are SVG", function()
  local font = load(withBoxes({ ["SVG "] = svgTable }), 4)
  picture.render(draw, function()
    draw:setFont(font)
    draw:setColor(0, 0, 1)
    draw:text("A", 0, 0, { size = 32, valign = "baseline" })
  end):expectAll(function() return { 0, 0, 255 } end)
end)

test.it("refuses a font that has only glyphs which it cannot draw", function()
  local header = shorts(1, 0) .. zeros(10) .. long(34) .. zeros(16)
  local version1 = header .. long(1) .. shorts(1) .. long(10) .. "\2\0\0\64\0"
  for tag, bytes in pairs({ ["SVG "] = svgTable, COLR = version1 }) do
    local tables = { [tag] = bytes, glyf = box(0, 1000), loca = shorts(0, 17, 17) }
    test.includes(test.errors(function() load(tables, 2) end), "its glyphs are only in COLR version 1 or SVG")
  end
end)
