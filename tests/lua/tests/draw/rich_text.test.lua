-- Spans, markup, outlines, shadows, and where characters are.

local corsac = require("corsac")
local ink = require("tests.support.ink")
local test = require("corsac.test")

local font, markup = ink.assets:font(16), corsac.text.markup
local red, green = { 1, 0, 0 }, { 0, 1, 0 }

local function drawn(text, options, x, y)
  return ink.of(function(draw)
    draw:text(text, x or 8, y or 8, options)
  end)
end

-- The least and the greatest x at which only that channel is lit.
local function reachOf(picture, channel)
  local left, right
  for x = 0, picture.width - 1 do
    for y = 0, picture.height - 1 do
      local color = { picture:at(x, y) }
      if color[channel] > 100 and color[channel] == color[1] + color[2] + color[3] then
        left, right = left or x, x
      end
    end
  end
  return left, right
end

test.it("draws plain spans exactly as it draws their text", function()
  for _, options in ipairs({ {}, { width = 60, align = "center", lineHeight = 0.8 }, { valign = "baseline" } }) do
    for _, parts in ipairs({ { "A", "VA To", "\nwo\u{AD}nderful" }, { "", "س", "لام", " ab\tc", "" } }) do
      local whole = table.concat(parts)
      test.truthy(drawn(parts, options, 8, 20).bytes == drawn(whole, options, 8, 20).bytes, whole)
      for i, value in ipairs({ font:measure(whole, options) }) do
        test.near(select(i, font:measure(parts, options)), value, 1e-4)
      end
    end
  end
  test.equal(drawn({}).total, 0)
  test.deepEqual({ font:measure({}) }, { font:measure("") })
end)

test.it("colours each span, even inside a ligature, and fades them with the current alpha", function()
  local spans = { { text = "f", color = red }, { text = "i", color = green } }
  local picture = drawn(spans, { size = 36 })
  test.less((reachOf(picture, 1)), (reachOf(picture, 2)))
  local faint = ink.of(function(draw)
    draw:setColor(0, 0, 1, 0.5)
    draw:text(spans, 8, 8, { size = 36 })
  end)
  test.near(faint.total, picture.total / 2, picture.total / 20)
end)

test.it("sets sizes and fonts on one baseline, and wraps across them", function()
  local large = ink.assets:font(32)
  local picture = drawn({ "H", { text = "H", size = 32 } }, { valign = "baseline" }, 8, 40)
  test.deepEqual({ picture.bottom, picture.top }, { 40, drawn("H", { size = 32, valign = "baseline" }, 8, 40).top })
  test.truthy(drawn({ "H", { text = "H", font = large } }, { valign = "baseline" }, 8, 40).bytes == picture.bytes)
  local width, height, lines = font:measure({ "aa ", { text = "bbb", size = 32 }, " cc" }, { width = 62 })
  test.equal(lines, 3)
  test.near(width, (large:measure("bbb")), 1e-3)
  test.near(height, 2 * font.lineHeight + large.lineHeight, 1e-3)
end)

test.it("outlines and shadows lie behind the text, whichever way y runs", function()
  local plain = drawn("H", { size = 32 })
  local outlined = drawn("H", { size = 32, outline = { width = 3, color = red } })
  test.match(outlined, { left = plain.left - 3, right = plain.right + 3 })
  test.match(outlined, { top = plain.top - 3, bottom = plain.bottom + 3 })
  test.deepEqual({ outlined:at(plain.left + 1, plain.top + 5) }, { 255, 255, 255 })
  test.deepEqual({ outlined:at(plain.left - 2, plain.top + 5) }, { 255, 0, 0 })
  local options = { size = 32, valign = "top", shadow = { x = -2, y = 5, color = green } }
  local shadowed = drawn("H", options)
  test.match(shadowed, { left = plain.left - 2, right = plain.right, top = plain.top, bottom = plain.bottom + 5 })
  test.truthy(shadowed.bytes == ink.of(function(draw)
    draw:text({ "H" }, 8, 56, options)
  end, {}).bytes)
  test.truthy(drawn("H", { size = 32, outline = false, shadow = false }).bytes == plain.bytes)
  test.greater(drawn("H", { size = 32, outline = { width = 1e9, color = red } }).total, 96 * 64 - 1)
end)

test.it("shows the first characters where they are in the whole text", function()
  local options = { width = 40, visible = 4 }
  test.truthy(drawn("é\u{301}b wide", options).bytes == drawn("é\u{301}b\nw").bytes)
  test.equal(drawn("ab", { visible = 0 }).total, 0)
end)

test.it("records spans in a batch", function()
  local spans = { "a", { text = "b", color = red, font = ink.assets:font(30) } }
  local options = { outline = { color = green } }
  local batch = ink.assets:batch()
  test.truthy(drawn(spans, options).bytes == ink.of(function(draw)
    draw:beginBatch(batch)
    draw:text(spans, 8, 8, options)
    draw:endBatch()
    draw:batch(batch)
  end).bytes)
end)

test.it("turns markup into spans, and keeps values as text", function()
  local name = "[size=99]{1}[/]"
  local large = ink.assets:font(30)
  local spans = markup("[[a] [color=#f008]{name}[size=20]{1}[/size][/]{{[big]!", { 7, name = name }, {
    big = { font = large, color = green },
  })
  local faint = { 1, 0, 0, 8 / 15 }
  test.deepEqual(spans, {
    { text = "[a] " },
    { text = name, color = faint },
    { text = "7", color = faint, size = 20 },
    { text = "{" },
    { text = "!", color = { 0, 1, 0, 1 }, font = large },
  })
  for source, problem in pairs({
    ["ab[colour=#fff]"] = 'at byte 3, there is no style called "colour=#fff"',
    ["{nmae}"] = 'did you mean "name"',
    ["[color=red]"] = "is not a colour",
    ["[size=-1]"] = "is not a size",
    ["a[/]"] = "does not end the last tag",
    ["[size=2][/color]"] = "does not end the last tag",
    ["a [b"] = "is not closed",
  }) do
    test.includes(test.errors(function()
      markup(source, { name = "" })
    end), problem)
  end
end)

local function textsOf(text, options)
  local texts = {}
  for i, character in ipairs(font:characters(text, options)) do
    texts[i] = character.text
  end
  return texts
end

test.it("lists what a reader takes for characters", function()
  local family, flag = "👩\u{200D}👧", "🇫🇷"
  local parts = { "e\u{301}", "f", "i", "\255", "\r\n", family, flag, flag, "\n", "\n", " " }
  test.deepEqual(textsOf(table.concat(parts)), parts)
  test.deepEqual(textsOf({ "e", { text = "\u{301}a", color = red } }), { "e\u{301}", "a" })
  test.deepEqual(textsOf(""), {})
end)

test.it("wraps between flags, and survives a noncharacter", function()
  local width = font:measure("🇫🇷🇩") + 1
  local all = font:characters("🇫🇷🇩🇪", { width = width })
  test.match(all, { { text = "🇫🇷", line = 1 }, { text = "🇩🇪", line = 2 } })
  test.equal(select(3, font:measure("a 🇫🇷 \u{FFFF} b", { width = 1000 })), 1)
end)

test.it("says where each character is", function()
  local options = { width = 40, align = "right" }
  local all = font:characters("fin  ab\n\nx", options)
  local lines = {}
  for i, character in ipairs(all) do
    lines[i] = character.line
  end
  test.deepEqual(lines, { 1, 1, 1, 1, 1, 2, 2, 2, 3, 4 })
  test.near(all[1].x, 40 - font:measure("fin"), 1e-4)
  test.near(all[2].x, all[1].x + all[1].width, 1e-4)
  test.near(all[2].width, all[1].width, 1e-4, "a ligature is shared")
  test.near(all[5].x, 40, 1e-4, "spaces hang at the end of a line")
  test.match(all[6], { first = 6, last = 6, y = font.lineHeight, baseline = font.lineHeight + font.ascent })
  local hebrew = font:characters("אבג")
  test.truthy(hebrew[1].rightToLeft and hebrew[1].x > hebrew[2].x and hebrew[3].x == 0)
end)

test.it("finds the character and the caret at a point", function()
  local text = "wé\nאב\n"
  local all = font:characters(text)
  test.equal(font:characterAt(text, all[2].x + 1, 5).text, "é")
  test.equal(font:characterAt(text, 1, font.lineHeight + 5).text, "ב")
  test.falsy(font:characterAt(text, 90, 5) or font:characterAt(text, 1, -1))
  local carets = {}
  for i, point in ipairs({ { -9, -9 }, { all[2].x + 1, 5 }, { 99, 5 }, { 99, 30 }, { -9, 30 }, { 0, 999 } }) do
    carets[i] = font:caretAt(text, unpack(point))
  end
  test.deepEqual(carets, { 0, 1, 3, 4, 8, 9 })
end)

test.it("refuses bad spans and options", function()
  local gone = ink.assets:font(17):copy()
  gone:release()
  for problem, arguments in pairs({
    ['did you mean "color"'] = { { { text = "a", colour = red } } },
    ["size is -1"] = { { { text = "a", size = -1 } } },
    ["was released"] = { { { text = "a", font = gone } } },
    ["over the limit"] = { { ("a"):rep(200000), ("a"):rep(200000) } },
    ["width"] = { "a", { outline = -1 } },
    ["shadow.x"] = { "a", { shadow = 1 / 0 } },
    ["visible is -1"] = { "a", { visible = -1 } },
  }) do
    test.includes(test.errors(function()
      ink.draw:text(arguments[1], 0, 0, arguments[2])
    end), problem)
  end
end)
