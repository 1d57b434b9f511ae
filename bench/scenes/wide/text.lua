-- Text. LÖVE rounds each advance to a whole pixel, so its letters and line breaks fall elsewhere.

local support = require("scenes.wide.support")
local things = require("harness.things")

local add, scattered, places, each = support.add, support.scattered, support.places, support.each
local random = math.random

local function text(name, title, count, idiom)
  return { name = name, title = title, count = count, idiom = idiom, blur = 32, tolerance = 0.6 }
end

-- Made-up words, so that no table of words could help.
local function sentence(words)
  local list = {}
  for i = 1, words do
    local word = ""
    for _ = 1, random(3) do
      local consonant, vowel = random(16), random(6)
      word = word .. ("bcdffghklmnprstv"):sub(consonant, consonant) .. ("aeiouy"):sub(vowel, vowel)
    end
    list[i] = i % 8 == 1 and word:gsub("^.", string.upper) or i % 8 == 0 and word .. "." or word
  end
  return table.concat(list, " ")
end

-- `body(data, pen)` gives the frame's function, which draws and measures through the pen.
local function written(scene, setup, body)
  add(scene, setup, function(data, draw, assets, job)
    local font = assets:font(job.font, 14)
    draw:setFont(font)
    return body(data, {
      write = function(words, x, y)
        draw:text(words, x, y)
      end,
      wrap = function(words, x, y, width)
        draw:text(words, x, y, { width = width })
      end,
      measure = function(words)
        return (font:measure(words))
      end,
    })
  end, function(data, job)
    local font = things.loveFont(job.font, 14)
    love.graphics.setFont(font)
    return body(data, {
      write = love.graphics.print,
      wrap = love.graphics.printf,
      measure = function(words)
        return font:getWidth(words)
      end,
    })
  end)
end

local speeches = scattered(function(x, y)
  return { x = x / 2, y = y / 2, words = sentence(80), shown = 200 + random(100) }
end)

written(text("typewriter", "20 wrapped speeches that each gain a letter", 20, "printf"), speeches, function(list, pen)
  return each(list, function(speech)
    if speech.shown == #speech.words then
      speech.words, speech.shown = sentence(80), 0
    end
    speech.shown = speech.shown + 1
    pen.wrap(speech.words:sub(1, speech.shown), speech.x, speech.y, 300)
  end)
end)

written(text("reflow", "20 paragraphs whose width changes", 20, "printf"), speeches, function(list, pen)
  local frame = 0
  return each(list, function(speech)
    frame = frame + 1
    pen.wrap(speech.words, speech.x, speech.y, 300 + 100 * math.sin(frame / 1000))
  end)
end)

written(text("paragraphs", "20 paragraphs that stay the same", 20, "printf"), speeches, function(list, pen)
  return each(list, function(speech)
    pen.wrap(speech.words, speech.x, speech.y, 300)
  end)
end)

written(text("log", "A log of 200 lines in one string, which gains a line", 200, "print"), scattered(function()
  return sentence(10)
end), function(lines, pen)
  return function()
    table.remove(lines, 1)
    table.insert(lines, sentence(10))
    pen.write(table.concat(lines, "\n"), 10, 10)
  end
end)

written(text("measure", "Measuring 2,000 new strings", 2000, "getWidth"), scattered(function()
  return sentence(2)
end), function(names, pen)
  return function()
    local widest = 0
    for _, name in ipairs(names) do
      widest = math.max(widest, pen.measure(name .. " and " .. names[random(#names)]))
    end
    pen.write(("#"):rep(widest > 0 and 20 or 0), 10, 10)
  end
end)

local function labels(scene, syllables)
  written(scene, places, function(list, pen)
    return each(list, function(e)
      local parts = {}
      for i = 1, 8 do
        parts[i] = syllables[random(#syllables)]
      end
      pen.write(table.concat(parts), e.x, e.y)
    end)
  end)
end

labels(text("greek", "500 new labels in Greek and Cyrillic", 500, "print"), {
  "Κα", "λη", "μέ", "ρα ", "σου ", "При", "вет ", "ми", "р, ", "да",
})

-- LÖVE neither joins these letters nor sets them from right to left.
labels(text("arabic", "500 new labels in Arabic", 500, "print, unshaped"), {
  "مرحبا ", "سيف ", "درع ", "ذهب ", "باب ", "ال", "نار ", "ماء ", "في ", "من ",
})
