local command = require("tests.support.command")
local corsac = require("corsac")
local ink = require("tests.support.ink")
local test = require("corsac.test")

local assets = ink.assets

-- A picture from rows of characters, each of which stands for a pixel.
local function png(rows, colors)
  return corsac.png.encode(#rows[1], #rows, (table.concat(rows):gsub(".", colors)))
end

local clear = { ["#"] = "\255\255\255\255", ["."] = "\0\0\0\0", ["|"] = "\255\255\0\255" }
local page = { "###.##", "#.#.#.", "###.##" }

local text = [[
info face="A B" size=-4 bold=0 charset="" padding=0,0,0,0
common lineHeight=5 base=4 scaleW=6 scaleH=3 pages=1 packed=0
page id=0 file="the page.png"
chars count=3
char id=32   x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0 chnl=15
char id=79   x=0 y=0 width=3 height=3 xoffset=0 yoffset=1 xadvance=4 page=0 chnl=15
char id=1057 x=4 y=0 width=2 height=3 xoffset=1 yoffset=0 xadvance=4 page=0 chnl=15
kernings count=1
kerning first=79 second=1057 amount=-1
]]
local xml = '<?xml version="1.0"?>\n<font>\n' .. text:gsub("=([^%s\"]+)", '="%1"'):gsub("[^\n]+", "<%0/>"):gsub(
  "<chars[^>]*>", "<chars>"
):gsub("<kernings", "</chars><kernings") .. "</font>"

local function bytes(size, ...)
  local result = ""
  for _, number in ipairs({ ... }) do
    for i = 0, size - 1 do
      result = result .. string.char(math.floor(number / 256 ^ i) % 256)
    end
  end
  return result
end

local function block(kind, contents)
  return bytes(1, kind) .. bytes(4, #contents) .. contents
end

local function char(id, ...)
  return bytes(4, id) .. bytes(2, ...) .. "\0\15"
end

local binary = "BMF\3" .. block(1, bytes(2, -4) .. ("\0"):rep(12) .. "A\0")
  .. block(2, bytes(2, 5, 4, 6, 3, 1) .. "\0\0\0\0\0")
  .. block(3, "the page.png\0")
  .. block(4, char(32, 0, 0, 0, 0, 0, 0, 2) .. char(79, 0, 0, 3, 3, 0, 1, 4) .. char(1057, 4, 0, 2, 3, 1, 0, 4))
  .. block(5, bytes(4, 79, 1057) .. bytes(2, -1))

local function load(source, picture, options)
  local folder = command.folder({ ["a.fnt"] = source, ["the page.png"] = picture or png(page, clear) })
  return assets:bitmapFont(folder .. "/a.fnt", options)
end

-- What it draws, with "#" for white, "o" for red and "?" for anything else but black.
local function rowsOf(font, words, width, height, options)
  local picture = ink.of(function(draw)
    draw:setFont(font)
    draw:text(words, 1, 1, options)
  end)
  local rows, marks = {}, { ["0 0 0"] = ".", ["255 255 255"] = "#", ["255 0 0"] = "o" }
  for y = 1, height do
    rows[y] = ""
    for x = 0, width - 1 do
      rows[y] = rows[y] .. (marks[table.concat({ picture:at(x, y - 1) }, " ")] or "?")
    end
  end
  return table.concat(rows, "\n")
end

local expected = [[
..............
.....##.......
.###.#....###.
.#.#.##...#.#.
.###......###.]]

test.it("loads BMFont as text, XML and binary, however tools write them", function()
  for name, source in pairs({
    text = text,
    xml = xml,
    binary = binary,
    ["a byte-order mark and CRLF"] = "\239\187\191" .. text:gsub("\n", "\r\n"),
    ["UTF-16"] = "\255\254" .. xml:gsub(".", "%0\0"),
    ["named letters"] = text:gsub("chnl=15", { ["chnl=15"] = 'letter=""" chnl=15 letter=" "' }),
    ["named letters in XML"] = xml:gsub("<char ", '<char letter=""" note="<&" '),
    ["wrong counts, tabs and fractions"] = text:gsub("count=%d", "count=-1"):gsub(" x=", "\tx="):gsub("e=4 ", "e=4.0 "),
    ["the artist's path"] = text:gsub("the page", "C:\\art\\the page"),
    ["padding past the edge"] = text:gsub("x=0 y=0 width=3 height=3 xoffset=0", "x=-1 y=0 width=4 height=4 xoffset=-1"),
  }) do
    local font = load(source)
    test.equal(rowsOf(font, "OС O", 14, 5), expected, name)
    test.deepEqual({ font.size, font.ascent, font.lineHeight, font:measure("OС O") }, { 4, 4, 5, 13, 5, 1 }, name)
  end
end)

test.it("reads pages that are white on black, or have a glyph in each channel", function()
  test.equal(rowsOf(load(text, png(page, { ["#"] = clear["#"], ["."] = "\0\0\0\255" })), "OС O", 14, 5), expected)
  local packed = text:gsub("packed=0", "packed=1"):gsub("chnl=15", "chnl=2")
  local green = png(page, { ["#"] = "\0\255\0\0", ["."] = "\255\0\255\255" })
  test.equal(rowsOf(load(packed, green), "OС O", 14, 5), expected)
end)

test.it("magnifies, outlines and wraps them, and takes what they lack from the default font", function()
  local font = load(text, nil, { filter = "nearest" })
  local outline = { color = { 1, 0, 0 } }
  test.equal(rowsOf(font, "O", 6, 6, { outline = outline }), "......\nooooo.\no###o.\no#o#o.\no###o.\nooooo.")
  test.equal(rowsOf(font, "С", 7, 5, { size = 8 }), ".......\n...####\n...####\n...##..\n...##..")
  test.equal(select(3, font:measure("OO OO", { width = 10 })), 2)
  test.greater(font:measure("W"), 3)
  test.equal(font:characters("OС")[2].x, 3)
end)

test.it("names the file, the place and the cause of damage", function()
  for source, problem in pairs({
    [text:gsub("x=4 y=0", "x=4o y=0")] = 'a.fnt\', line 7: "x" is not a number',
    [text:gsub(" xadvance=2", "")] = 'line 5: "xadvance" is missing',
    [text:gsub("x=4 y=0", "x=40 y=0")] = 'line 7: the character is 2x3 at 40, 0, which is outside the 6x3 page',
    [text:gsub("width=3", "width=2000000000")] = 'line 6: "width" is 2000000000',
    [text:gsub("page id=0", "page id=1")] = "line 6: the character is on page 0",
    [text:gsub("the page", "other")] = "its page '",
    [xml:gsub('id="79"', 'id="x"')] = 'line 8: "id" is not a number',
    [xml:sub(1, 300)] = "the XML is not well formed",
    [binary:sub(1, 90)] = "byte 63: the file is cut short",
    ["BMF\2"] = "version 2",
    [text .. "distanceField fieldType=msdf"] = "distance fields",
    ['{"pages": []}'] = "it is JSON",
    [""] = "not a BMFont file",
  }) do
    test.includes(test.errors(function()
      load(source)
    end), problem)
  end
  test.includes(test.errors(function()
    assets:font(command.folder({ ["a.fnt"] = text }) .. "/a.fnt")
  end), "assets:bitmapFont")
end)

test.it("cuts an image font from a row or a grid", function()
  local folder = command.folder({
    ["row.png"] = png({ "|###||##|", "|#.#||#.|", "|###||##|" }, clear),
    ["grid.png"] = png({ "#.##", ".#..", "##.#", "##.#" }, clear),
  })
  local row = assets:imageFont(folder .. "/row.png", "oç", { spacing = 1 })
  test.equal(rowsOf(row, "ço", 8, 4), "........\n.##.###.\n.#..#.#.\n.##.###.")
  test.deepEqual({ row.size, row:measure("ço\no") }, { 3, 7, 6, 2 })
  local grid = assets:imageFont(folder .. "/grid.png", "abcd", { cellWidth = 2, cellHeight = 2 })
  test.equal(rowsOf(grid, "dab", 7, 3), ".......\n..##.##\n..#.#..")
  test.equal(grid, assets:imageFont(folder .. "/grid.png", "abcd", { cellWidth = 2, cellHeight = 2 }))
  test.includes(test.errors(function()
    assets:imageFont(folder .. "/row.png", "abc")
  end), "has 2 glyphs for 3 characters")
  test.includes(test.errors(function()
    assets:imageFont(folder .. "/grid.png", "a", { cellWidth = 2 })
  end), "a cell is 2x0")
end)
