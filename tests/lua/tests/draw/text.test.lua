local command = require("tests.support.command")
local ink = require("tests.support.ink")
local test = require("corsac.test")

local it, draw, assets = test.it, ink.draw, ink.assets

local function noto(name)
  return "/usr/share/fonts/truetype/noto/" .. name .. ".ttf"
end

local function written(text, x, y, options, font)
  return ink.of(function()
    draw:setFont(font or draw:font())
    draw:text(text, x, y, options)
  end)
end

local function same(a, b)
  test.greater(a.total, 5)
  test.truthy(a.bytes == b.bytes, "the pictures differ")
end

it("fills the block that measure gives", function()
  local width, height, lines = draw:font():measure("Hgj\nHello")
  local picture = written("Hgj\nHello", 10, 10)
  test.equal(lines, 2)
  test.near(height, 2 * draw:font().lineHeight, 0.01)
  test.near(picture.left, 11, 1)
  test.near(picture.right, 10 + width, 1.5)
  test.near(picture.bottom, 10 + height - draw:font().descent, 1.5)
end)

it("reads upright with y up, from the corner with the smallest coordinates", function()
  local up = ink.of(function()
    draw:text("Tg\nL", 10, 10)
  end, {})
  same(up, written("Tg\nL", 10, 54, { valign = "bottom" }))
  local letter = written("T", 10, 10, { size = 32 })
  test.greater(letter:at(letter.left + 2, letter.top + 1), 200)
  test.equal(letter:at(letter.left + 2, letter.bottom - 2), 0)
end)

it("anchors vertically", function()
  local baseline = written("H", 10, 30, { valign = "baseline" })
  test.equal(baseline.bottom, 30)
  test.equal(written("H", 10, 30, { valign = "top" }).bottom, 47)
  local middle = written("H", 10, 30, { valign = "middle" })
  test.near((middle.top + middle.bottom) / 2, 30, 1)
  test.equal(written("H\nH", 10, 17, { valign = "baseline", lineHeight = 2 }).bottom, 61)
end)

it("aligns about x, or within the width", function()
  local centred = written("HH", 48, 0, { align = "center" })
  test.near((centred.left + centred.right) / 2, 48, 1)
  test.near(written("HH", 48, 0, { align = "right" }).right, 47, 1)
  same(written("HH\nH", 8, 0, { align = "center", width = 80 }), written("HH\nH", 48, 0, { align = "center" }))
  same(written("HH", 8, 0, { align = "right", width = 80 }), written("HH", 88, 0, { align = "right" }))
end)

it("wraps, and takes CRLF, numbers and invalid bytes", function()
  same(written("one two", 0, 0, { width = 40 }), written("one\r\ntwo", 0, 0))
  same(written(12.5, 0, 0), written("12.5", 0, 0))
  same(written("a\255", 0, 0), written("a\u{FFFD}", 0, 0))
end)

it("is as sharp under a transform or a virtual resolution as at that size", function()
  local large = written("Hag", 4, 4, { size = 32 })
  same(large, written("Hag", 4, 4, nil, assets:font(32)))
  local scaled = ink.of(function()
    draw:scale2D(2)
    draw:text("Hag", 2, 2)
  end)
  same(large, scaled)
  local virtual = ink.of(function()
    draw:text("Hag", 1, 1, { size = 8 })
  end, { width = 24, height = 16, yDown = true })
  same(large, virtual)
end)

it("snaps to pixels unless told not to", function()
  same(written("Hi", 10.3, 9.8), written("Hi", 10, 10))
  test.truthy(written("Hi", 10.3, 10, { snap = false }).bytes ~= written("Hi", 10, 10, { snap = false }).bytes)
end)

it("turns with the transform and keeps its weight", function()
  local flat = written("Hill", 4, 4, { size = 24, snap = false })
  local turned = ink.of(function()
    draw:translate2D(60, 4)
    draw:rotate2D(math.pi / 2)
    draw:text("Hill", 0, 0, { size = 24 })
  end)
  test.near(turned.total, flat.total, 3)
  test.near(turned.bottom - turned.top, flat.right - flat.left, 1)
end)

it("draws Hebrew from right to left", function()
  local font = assets:font(noto("NotoSansHebrew-Regular"), 32)
  local lamed, word = written("ל", 90, 0, { align = "right" }, font), written("לם", 90, 0, { align = "right" }, font)
  for x = lamed.left, lamed.right - 1 do
    test.near(word:at(x, lamed.top + 1), lamed:at(x, lamed.top + 1), 140, "its ascender is on the right")
  end
  test.less(word.left, lamed.left - 10)
end)

it("joins Arabic", function()
  local word = written("ببب", 10, 40, { valign = "baseline" }, assets:font(noto("NotoSansArabic-Regular"), 32))
  for x = word.left + 8, word.right - 8 do
    test.greater(math.max(word:at(x, 36), word:at(x, 37), word:at(x, 38), (word:at(x, 39))), 200, "unbroken")
  end
end)

it("takes missing characters from fallbacks, then from the default font", function()
  local font, indic = assets:font(noto("NotoSansHebrew-Regular"), 20), assets:font(noto("NotoSansDevanagari-Regular"))
  local options = { valign = "baseline", size = 20 }
  local missing = written("कि", 10, 40, options, font)
  font:setFallbacks({ indic })
  same(written("कि", 10, 40, options, font), written("कि", 10, 40, options, indic))
  same(written("ab", 10, 40, options, font), written("ab", 10, 40, options))
  font:clearFallbacks()
  same(written("कि", 10, 40, options, font), missing)
end)

it("tints letters but not colour emoji", function()
  local font = assets:font(24)
  font:setFallbacks({ assets:font(noto("NotoColorEmoji")) })
  local picture = ink.of(function()
    draw:setFont(font)
    draw:setColor(0, 0, 1)
    draw:text("🟥", 0, 0)
    draw:text("█", 50, 0)
  end)
  test.greater(picture:at(15, 18), 200)
  test.deepEqual({ picture:at(58, 18) }, { 0, 0, 255 })
end)

it("magnifies a pixel font as blocks", function()
  local font = assets:font("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", 10, { filter = "nearest" })
  local small, large = written("Ag", 2, 2, nil, font), written("Ag", 2.4, 2, { size = 30 }, font)
  test.equal(small.partial + large.partial, 0)
  test.greater(small.total, 10)
  test.equal(large.total, 9 * small.total)
end)

it("loads OpenType outlines, and paths as people name them", function()
  local bytes = command.read("/usr/share/fonts/opentype/urw-base35/NimbusMonoPS-Regular.otf")
  local font = assets:font(command.folder({ ["Mön fönt.OTF"] = bytes }) .. "/Mön fönt.OTF", 20)
  test.near(font:measure("iW"), 24, 0.01)
  test.greater(written("iW", 0, 10, nil, font).total, 10)
end)

it("batches with shapes and sprites, new glyphs too", function()
  local image = assets:texture(1, 1, "\255\0\0\255")
  ink.of(function()
    for i = 1, 5 do
      draw:rect(i, 0, 2, 2)
      draw:text("batch " .. i, 0, 0, { size = 40 + i })
      draw:sprite(image, i, 5)
      draw:polyline({ 0, 0, i, 9 })
    end
  end)
  test.equal(draw:stats().drawCalls, 1)
end)

-- Draws each letter beside the picture.
local function rasterise(letters, size)
  for letter in letters:gmatch(".") do
    draw:text(letter, 200, 0, { size = size })
  end
end

it("keeps earlier text when the glyph cache fills within a frame, and stays bounded", function()
  local function flood(from)
    return ink.of(function()
      draw:text("kept", 0, 0)
      for size = from, from + 11 do
        rasterise("ABCDEGHKMNOQRW", size)
      end
      draw:text("kept", 0, 30)
    end)
  end
  local plain = ink.of(function()
    draw:text("kept", 0, 0)
    draw:text("kept", 0, 30)
  end)
  for from = 420, 480, 12 do
    same(flood(from), plain)
  end
  test.less(draw:stats().gpuMemoryBytes, 300 * 2 ^ 20)
end)

it("draws a large glyph alike wherever it is packed, and after the cache has filled around it", function()
  local function frame(others)
    return ink.of(function()
      for size = 401, 400 + others do
        rasterise("ABCDEGHKMNOQRW", size)
        rasterise("B", 390)
      end
      draw:text("B", -50, -130, { size = 390 })
    end)
  end
  local alone = frame(0)
  same(frame(12), alone)
  same(frame(12), alone)
  same(frame(0), alone)
end)

it("draws text that a later camera, or a vertex shader, brings into the picture", function()
  local mat4 = require("corsac").math.mat4
  local shader = assets:shaderFromString("void vertex(inout Vertex v) { v.position.x -= 5000.0; }")
  local function lookFrom(x)
    draw:setViewProjection(mat4.ortho(x, x + 96, 0, 64, -1, 1))
  end
  local ways = {
    function(x)
      draw:setCamera({ position = { x + 48, 32, 60 }, target = { x + 48, 32, 0 } })
    end,
    lookFrom,
  }
  local size = 20
  local function check(show, words)
    -- A size that has not been drawn yet, and far from the view first.
    local function total(x)
      return ink.of(function()
        show(x, function()
          draw:text(words, x + 10, 20, { size = size })
        end)
      end, {}).total
    end
    size = size + 1
    local away, close = total(5000), total(0)
    test.greater(close, 30)
    test.near(away, close, close / 50)
  end
  local function retained(write)
    local batch = assets:batch()
    draw:beginBatch(batch)
    write()
    draw:endBatch()
    draw:batch(batch)
  end
  for _, words in ipairs({ "Quay", ("Quay "):rep(20) }) do
    for _, through in ipairs({ retained, function(write) write() end }) do
      for _, way in ipairs(ways) do
        check(function(x, write)
          through(write)
          way(x)
        end, words)
      end
      check(function(x, write)
        if x > 0 then
          draw:setShader(shader)
        end
        through(write)
        draw:clearShader()
      end, words)
    end
  end

  local wide = ink.of(function()
    draw:text("Quay", 900, 20, { size = 51 })
    draw:setOrtho({ width = 1100, height = 64 })
  end, {})
  test.greater(wide.total, 10)
end)

it("draws a glyph that is wider than any bitmap", function()
  local font = assets:font(noto("NotoNaskhArabic-Regular"))
  test.greater(font:measure("﷽", { size = 500 }), 2046)
  -- Squashed to fit the picture, but rasterised for its height.
  local function squashed(size)
    return ink.of(function()
      draw:setFont(font)
      draw:scale2D(90 / font:measure("﷽", { size = size }), 1)
      draw:text("﷽", 0, 32, { size = size, valign = "baseline" })
    end)
  end
  local picture = squashed(500)
  test.greater(picture.total, 100)
  test.greater(picture.right - picture.left, 70)
end)

it("keeps a flood of large glyphs in bounded memory, and is sharp again after it", function()
  local function letter(flood)
    return ink.of(function()
      for size = 1, flood do
        rasterise("ABCDEGHKMNOQRUWXYZ@%&#", 512 - size)
      end
      draw:text("B", -60, -200, { size = 444 })
    end)
  end
  local coarse = letter(60)
  test.less(draw:stats().gpuMemoryBytes, 600 * 2 ^ 20)
  letter(0)
  local sharp = letter(0)
  test.near(coarse.total, sharp.total, sharp.total / 10)
  test.less(2 * sharp.partial, coarse.partial)
end)

it("gives one object for one font, until it is released", function()
  local path = noto("NotoSansHebrew-Regular")
  local font = assets:font(path, 11)
  test.equal(assets:font(path, 11), font)
  draw:setFont(font)
  test.equal(draw:font(), font)
  font:release()
  test.includes(select(2, pcall(draw.text, draw, "a", 0, 0)), "the font was released")
  test.includes(select(2, pcall(font.measure, font, "a")), "the font was released")
  draw:clearFont()
  test.notEqual(assets:font(path, 11), font)
  draw:font():release()
  test.equal(draw:font().size, 16)
end)

it("refuses bad input, and says why", function()
  local folder = command.folder({ ["words.ttf"] = "not a font" })
  for _, case in ipairs({
    { "text is nil; pass a string or a number", draw.text, draw },
    { "x is NaN", draw.text, draw, "a", 0 / 0, 0 },
    { "size is -1", draw.text, draw, "a", 0, 0, { size = -1 } },
    { "width is inf", draw.text, draw, "a", 0, 0, { width = math.huge } },
    { "lineHeight is -2", draw.text, draw, "a", 0, 0, { lineHeight = -2 } },
    { '"left", "center" or "right"', draw.text, draw, "a", 0, 0, { align = "centre" } },
    { 'no option "wrap"', draw.text, draw, "a", 0, 0, { wrap = 5 } },
    { "over the limit", draw.text, draw, ("a"):rep(300000), 0, 0 },
    { "pass a font", draw.setFont, draw, "Arial" },
    { "a list of fonts", draw:font().setFallbacks, draw:font(), draw:font() },
    { "no such file", assets.font, assets, folder .. "/absent.ttf" },
    { "words.ttf': it is not a TrueType", assets.font, assets, folder .. "/words.ttf" },
    { "size is 0", assets.font, assets, 0 },
    { "index is 3", assets.font, assets, noto("NotoSansHebrew-Regular"), 9, { index = 3 } },
  }) do
    test.includes(select(2, pcall(unpack(case, 2))), case[1])
  end
end)
