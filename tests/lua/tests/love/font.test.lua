local both = require("tests.support.both")
local command = require("tests.support.command")
local corsac = require("corsac")
local test = require("corsac.test")

-- A strip of three glyphs, and a BMFont whose page is the same picture.
local palette = { ["|"] = "\255\0\255\255", ["."] = "\0\0\0\0", r = "\255\40\0\255", g = "\0\200\90\128" }
local strip = ("|rr.|g.gg||.r|" .. "|r.r|gg.g||r.|" .. "|rrr|g|gg||rr|"):gsub(".", palette)

local files = {
  ["strip.png"] = corsac.png.encode(14, 3, strip),
  ["art/page.png"] = corsac.png.encode(14, 3, strip),
  ["art/a.fnt"] = table.concat({
    'info face="A b" size=3 unicode=1',
    "common lineHeight=6 base=4",
    'page id=0 file="page.png"',
    "char id=97 x=1 y=0 width=3 height=3 xoffset=1 yoffset=2 xadvance=5 page=0",
    "char id=233   x=5 y=1 width=4 height=2 xoffset=-1 yoffset=0 xadvance=4.7 page=0",
    "char id=32 x=0 y=0 width=0 height=0 xadvance=2",
    "kerning first=97 second=233 amount=-2",
  }, "\r\n"),
  ["wide.fnt"] = 'info\npage id=0 file="strip.png"\nchar id=97 x=9 y=0 width=9 height=1',
  ["high.fnt"] = 'info\npage id=0 file="strip.png"\nchar id=200 x=0 y=0 width=1 height=1',
  ["none.fnt"] = "info size=3",
  ["bold.ttf"] = command.read("../../examples/halfpipe/art/OpenSans-ExtraBoldItalic.ttf"),
}

both.test("love.font", [[
  local font = love.font
  local function glyphOf(glyph)
    return { glyph:getString(), glyph:getFormat(), glyph:getGlyphString(), glyph:getGlyph(), glyph:getAdvance(),
      { glyph:getDimensions() }, { glyph:getBearing() }, { glyph:clone():getBoundingBox() }, glyph:typeOf("Data") }
  end
  local function all(r, isStrip)
    return { r:getHeight(), r:getLineHeight(), r:getGlyphCount(),
      isStrip or { r:getAscent(), r:getDescent(), r:getAdvance() },
      r:hasGlyphs("a"), r:hasGlyphs("aé", 97), r:hasGlyphs(""), r:hasGlyphs(0x4e00),
      glyphOf(r:getGlyphData("a")), glyphOf(r:getGlyphData(233)), glyphOf(font.newGlyphData(r, "一x")) }
  end
  case("the default font", function() return all(font.newRasterizer()), all(font.newRasterizer(31, "normal", 1.5)) end)
  for _, hinting in ipairs({ "normal", "light", "mono", "none" }) do
    case(hinting, function()
      return all(font.newTrueTypeRasterizer(13, hinting)), all(font.newTrueTypeRasterizer("bold.ttf", 17, hinting))
    end)
  end
  case("files of any kind", function()
    local data = love.filesystem.newFileData("bold.ttf")
    return all(font.newRasterizer(data)), all(font.newRasterizer(love.filesystem.newFile("bold.ttf"))),
      all(font.newTrueTypeRasterizer(love.data.newByteData(data:getString()), 9))
  end)
  case("an image font", function() return all(font.newImageRasterizer("strip.png", "aébc", 2), true) end)
  case("a BMFont", function()
    local file = love.filesystem.newFileData("art/a.fnt")
    return all(font.newRasterizer("art/a.fnt"), true), font.newRasterizer("art/a.fnt"):getAscent(),
      all(font.newBMFontRasterizer(file, { love.image.newImageData(9, 9) }, 2), true)
  end)
  case("a thread's rasterizers", function()
    local channel = love.thread.newChannel()
    local thread = love.thread.newThread([=[
      require("love.font") require("love.image")
      local channel = ...
      channel:push(love.font.newRasterizer("bold.ttf", 20))
      channel:push(love.font.newRasterizer("art/a.fnt"))]=])
    thread:start(channel)
    thread:wait()
    return thread:getError(), all(channel:pop()), all(channel:pop(), true)
  end)
  case("errors", function()
    local r = font.newRasterizer(12)
    return fails(font.newRasterizer, 0), fails(font.newRasterizer, 12, "heavy"), fails(font.newRasterizer, "strip.png"),
      fails(font.newRasterizer, "strip.png", 12), fails(font.newRasterizer, "absent.ttf", 12),
      fails(font.newRasterizer, "wide.fnt"), fails(font.newRasterizer, "high.fnt"),
      fails(font.newRasterizer, "none.fnt"), fails(r.getGlyphData, r, ""), fails(r.getGlyphData, r, "\255"),
      fails(r.hasGlyphs, r, "a\226\130"), fails(r.hasGlyphs, r, "\237\160\128"), fails(r.hasGlyphs, r, "\192\128"),
      fails(font.newImageRasterizer, love.image.newImageData(2, 2, "rgba16"), "a")
  end)
]], { files = files })

both.test("fonts, printing and Text", [[
  local g = love.graphics
  local words = "AVATAR To.  Wavy é text\twraps\r\nat spaces,   or in theverylongestofwords. \n\nEnd "
  local colored = { "AVA ", { 1, 0, 0 }, "red To be", { 0, 3, 1, 0.5 }, "", " a\nwrapped word ", 12.5 }
  local function picture(name, paint, options)
    case(name, function()
      local canvas = g.newCanvas(128, 96)
      g.push("all")
      g.setCanvas(canvas)
      g.clear(0.1, 0.2, 0.3, 1)
      paint()
      g.pop()
      return canvas:newImageData()
    end, options)
  end
  local function metrics(f)
    local wraps = {}
    for i, limit in ipairs({ -1, 0, 4, 9, 30, 61.5, 100, 1e9 }) do
      wraps[i] = { { f:getWrap(words, limit) }, { f:getWrap(colored, limit) }, { f:getWrap("", limit) } }
    end
    return { f:getHeight(), f:getDPIScale(), f:getWidth(words), f:getWidth(12.5), f:getWidth("a\0b"), f:getWidth(""),
      f:getKerning("A", "V"), f:getKerning(97, 233), f:hasGlyphs("a", 233), wraps, { f:getFilter() } }
  end
  case("the default font", function()
    local f = g.getFont()
    return metrics(f), f == g.getFont(), f:getAscent(), f:getDescent(), f:getBaseline(), f:getLineHeight()
  end)
  case("other fonts", function()
    return metrics(g.newFont("bold.ttf", 15, "light", 2)), metrics(g.newFont(40, "mono")),
      metrics(g.newImageFont("strip.png", "aé ", 1)), metrics(g.newFont("art/a.fnt"))
  end)
  case("errors", function()
    local f = g.newFont(9)
    return fails(g.print), fails(g.print, "a\200"), not fails(g.print, { {}, "a" }), not fails(g.print, { true }),
      fails(g.printf, "a", 0, 0), fails(g.printf, "a", 0, 0, 9, "middle"), fails(g.setFont), not fails(f.getWidth, f),
      fails(f.setFallbacks, f, g.newFont("art/a.fnt")), fails(f.setFilter, f, "cubic"), fails(g.newImageFont, "a"),
      fails(g.print, "a", 0 / 0), fails(g.printf, "a b", 0, 0, 0 / 0, "justify"), fails(g.newText)
  end)
  picture("print", function()
    g.print(words)
    g.setColor(1, 1, 0.5, 0.8)
    g.print(colored, 3.5, 50.25)
    g.print(17, g.newFont("bold.ttf", 20, "normal", 2), 90, 70)
  end)
  picture("transformed", function()
    g.print("Turned", 30, 20, 0.4, 2, 1.5, 5, 3, 0.2, 0)
    g.printf("By a Transform", g.newFont(10), love.math.newTransform(60, 60, -0.2), 50, "right")
  end, { levels = 4 })
  for _, align in ipairs({ "left", "center", "right", "justify" }) do
    picture(align, function()
      g.setNewFont(9):setLineHeight(0.85)
      g.printf(words, 2, 1, 111, align)
      g.printf(colored, 0, 65, 55.5, align)
    end)
  end
  picture("fonts of pictures, with a fallback, between pixels", function()
    g.setDefaultFilter("nearest")
    local f = g.newImageFont("strip.png", "bc")
    f:setFallbacks(g.newFont("art/a.fnt"))
    g.print("bcaé b?c\naé", f, 4, 4, 0, 4)
    g.print("bcaé b?c\naé", f, 4.5, 40.5)
    f:setFilter("linear")
    g.print("bcaé", f, 4, 60, 0, 5)
  end)
  picture("more glyphs than a page holds", function()
    local f, text = g.newFont(12), {}
    for code = 33, 0x17f do
      text[#text + 1] = code < 128 and string.char(code) or string.char(192 + math.floor(code / 64), 128 + code % 64)
    end
    f:getWidth(table.concat(text))
    g.printf(table.concat(text, "", 1, 30) .. table.concat(text, "", 260, 351), f, 0, 0, 128)
  end)
  picture("fonts of one size, each with its own filter and line height", function()
    g.setDefaultFilter("linear")
    local first, second, third = g.newFont(11), g.newFont(11), g.newFont(11)
    local early = g.newText(second, "A\nb")
    second:setLineHeight(0.5)
    second:setFilter("nearest")
    for i, f in ipairs({ first, second, third }) do
      g.print("A\nb", f, 30 * i - 30, 0, 0, 3)
    end
    g.draw(early, 90, 0, 0, 3)
  end)
  picture("a long Text, which changes", function()
    local long = g.newText(g.newFont(6))
    long:setf(words:rep(9):gsub("\n", ""), 128, "left")
    g.setColor(1, 0, 0, 0.5)
    for _ = 1, 3 do
      g.draw(long)
    end
    long:add({ { 0, 1, 0 }, "More" }, 9, 9, 0, 4)
    g.setColor(1, 1, 1, 0.5)
    g.draw(long, 0, 2)
    g.draw(long, 0, 4)
  end, { levels = 4 })
  picture("a font that was released", function()
    g.setNewFont(20):release()
    collectgarbage()
    g.print(g.getFont():getHeight())
  end)
  local text = g.newText(g.newFont(10), colored)
  case("a Text's sizes", function()
    local sizes = { { text:getDimensions() } }
    text:setf(words, 80, "center")
    sizes[2] = { text:getDimensions() }
    text:set("")
    sizes[3] = { text:getWidth(), text:add("One\n", 5, 5), text:addf(colored, 50, "right", 60, 10, 0.1) }
    sizes[4] = { text:add("Three", love.math.newTransform(10, 70, 0, 2)), text:getHeight(1), text:getWidth(2) }
    return sizes, text:getWidth(), text:getWidth(9), text:typeOf("Drawable"), fails(text.setf, text, "a", 1, "up")
  end)
  picture("a Text", function()
    g.setColor(1, 1, 0.5)
    g.draw(text, 2, 2)
    text:setFont(g.newFont("bold.ttf", 8))
    g.draw(text, 40, 30)
  end, { levels = 4 })
]], { files = files, window = { 32, 32 } })

test.it("a font follows its file under --watch, and outlasts a bad save", function()
  local folder = command.folder({
    ["a.fnt"] = 'info\npage id=0 file="strip.png"\nchar id=97 x=1 y=0 width=3 height=3 xadvance=5',
    ["strip.png"] = files["strip.png"],
    ["main.lua"] = [[
      local font, text, stage, frames = nil, nil, 1, 0
      local function save(bytes)
        local file = assert(io.open(love.filesystem.getSource() .. "/a.fnt", "wb"))
        file:write(bytes)
        file:close()
      end
      function love.load()
        font = love.graphics.newFont("a.fnt")
        text = love.graphics.newText(font, "aa")
        save((love.filesystem.read("a.fnt"):gsub("xadvance=5", "xadvance=7")))
      end
      function love.reloaded()
        stage = stage + 1
      end
      function love.draw()
        love.graphics.draw(text)
        love.timer.sleep(0.002)
        frames = frames + 1
        if stage == 2 and text:getWidth() == 14 then
          stage = 3
          save("info broken")
        elseif stage == 4 then
          stage, frames = 5, 4990
        elseif frames == 5000 then
          print(stage, font:getWidth("aaa"))
          love.event.quit()
        end
      end]],
  })
  local run = command.run({ folder, "--watch", "--headless", "--size", "16x16" })
  test.includes(run.stdout, "5\t21", run.stderr)
  test.includes(run.stderr, "no character definitions")
end)
