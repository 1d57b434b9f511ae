-- Masks whose pixels hold numbers.

local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(4, 1)

-- Leaves 0, 1, 2 and 3 in the four pixels.
local function count()
  draw:beginMask({ action = "increment" })
  for x = 1, 3 do
    draw:rect(x, 0, 4, 1)
  end
  draw:endMask()
end

-- Which pixels show a shape that is drawn after `body`, as in ".##.".
local function shownAfter(body)
  local shown, marks = picture.render(draw, function()
    body()
    draw:rect(0, 0, 4, 1)
  end), ""
  for x = 0, 3 do
    marks = marks .. (shown:at(x, 0) == 255 and "#" or ".")
  end
  return marks
end

it("counts shapes, and tests the counts", function()
  test.equal(shownAfter(count), ".###")
  for name, wanted in pairs({
    equal = "..#.",
    ["not-equal"] = "##.#",
    less = "##..",
    ["less-equal"] = "###.",
    greater = "...#",
    ["greater-equal"] = "..##",
  }) do
    for _, invert in ipairs({ false, true }) do
      local marks = shownAfter(function()
        count()
        draw:clearMask()
        draw:setMask({ test = name, value = 2, invert = invert })
      end)
      test.equal(marks, invert and wanted:gsub(".", { ["#"] = ".", ["."] = "#" }) or wanted, name)
    end
  end
end)

it("goes on from the numbers that a mask left", function()
  for action, case in pairs({
    replace = { 200, "###." },
    decrement = { 0, "##.." },
    ["decrement-wrap"] = { 255, "#..." },
    ["increment-wrap"] = { 3, "..##" },
    invert = { 254, ".#.." },
  }) do
    local marks = shownAfter(function()
      count()
      draw:beginMask({ action = action, value = 200, keep = true })
      draw:rect(0, 0, 3, 1)
      draw:endMask({ test = "equal", value = case[1] })
    end)
    test.equal(marks, case[2], action)
  end
end)

it("keeps the test across another view, and in a batch", function()
  local canvas, batch = assets:canvas(1, 1), assets:batch()
  test.equal(shownAfter(function()
    count()
    draw:setMask({ test = "equal", value = 1 })
    draw:beginView({ canvas = canvas, clear = { 1, 0, 0 } })
    draw:endView()
  end), ".#..")
  test.equal(shownAfter(function()
    draw:beginBatch(batch)
    count()
    draw:setMask({ value = 3 })
    draw:rect(0, 0, 4, 1)
    draw:endBatch()
    draw:batch(batch)
    draw:setColor(0, 0, 0, 0)
  end), "...#")
end)

it("has zeros before any mask, and refuses misuse", function()
  test.equal(shownAfter(function()
    draw:setMask()
  end), "....")
  shownAfter(function()
    refuses("value is 256", draw.beginMask, draw, { value = 256 })
    draw:beginMask()
    refuses("call endMask instead", draw.setMask, draw)
    refuses("value is -1", draw.endMask, draw, { value = -1 })
    draw:endMask()
  end)
end)
