local test = require("corsac.test")

local picture = dofile("../../bench/harness/picture.lua")
local report = dofile("../../bench/harness/report.lua")

local function specks(seed, share)
  math.randomseed(seed)
  local pixels = {}
  for i = 1, 64 * 64 do
    pixels[i] = math.random() < share and "\255\200\100\255" or "\25\25\25\255"
  end
  return { width = 64, height = 64, rgba = table.concat(pixels) }
end

test.it("tells the same picture from another, a partial or a blank one", function()
  for _, block in ipairs({ 1, 8 }) do
    test.equal(picture.difference(specks(1, 0.2), specks(1, 0.2), block), 0)
    test.greater(picture.difference(specks(1, 0.2), specks(2, 0.2), block), 0.8)
    test.greater(picture.difference(specks(1, 0.2), specks(1, 0.1), block), 0.3)
    test.greater(picture.difference(specks(1, 0.2), specks(1, 0), block), 0.5)
  end
  test.near(picture.contrast(specks(1, 0)), 0)
end)

test.it("judges a target against LÖVE's fastest idiom, and not under a software rasteriser", function()
  local function markdown(device)
    local function love(name, frameMs, aside)
      local idiom = { name = name, aside = aside }
      return { idiom = idiom, frameMs = frameMs, cpuMs = 1, difference = 0, width = 8, height = 8 }
    end
    local row = {
      scene = { title = "Rects", ratio = 10 },
      corsac = { frameMs = 2, cpuMs = 1, gpuMs = 1, device = device },
      love = { love("slow", 40), love("fast", 18), love("merged", 4, true) },
    }
    return report.markdown({ row }, {})
  end
  test.includes(markdown("a GPU"), "| fast | 18.0 | 1.00 | 9.00x | 1.00x | 10x: **missed** |")
  test.includes(markdown("a GPU"), "| slow | 40.0 | 1.00 | 20.0x | 1.00x |  |")
  test.includes(markdown("llvmpipe"), "| 9.00x | 1.00x | 10x |")
end)

test.it("ends a whole group with its geometric mean and its worst ratio, and sums up no part of one", function()
  local group = { title = "Three", scenes = {}, meanRatio = 2, worstRatio = 1 }
  local rows = {}
  for i, loveMs in ipairs({ 12, 1, 18 }) do
    group.scenes[i] = { name = "scene" .. i, title = "Scene", group = group }
    rows[i] = {
      scene = group.scenes[i],
      corsac = { frameMs = 2, cpuMs = 1, gpuMs = 1, device = "a GPU" },
      love = { { idiom = { name = "draw" }, frameMs = loveMs, cpuMs = 1, difference = 0, width = 8, height = 8 } },
    }
  end
  local function summary(...)
    return (report.markdown({ ... }, {}):match("| %*%*Three.*") or ""):gsub("  |", "")
  end
  test.equal(
    summary(unpack(rows)),
    "| **Three: geometric mean** | 3.00x | 2x: met |\n| **Three: the worst, `scene2`** | 0.50x | 1x: **missed** |\n"
  )
  test.equal(summary(rows[1], rows[3]), "")
end)
