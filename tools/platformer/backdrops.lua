-- Two layers of distant pillars, which repeat from side to side.

local corsac = require("corsac")
local paint = require("paint")

local width, height = 256, 272

local function wave(x, seed)
  local sum = 0
  for _, count in ipairs({ 2, 3, 5, 9, 17, 31 }) do
    sum = sum + math.sin(2 * math.pi * (count * x / width + paint.hash(count, seed))) / count ^ 0.7
  end
  return sum
end

local function isRock(x, y, seed)
  local above = 62 + 16 * wave(x, seed) + 85 * math.max(wave(x, seed + 1) - 0.25, 0) ^ 2
  local below = 205 - 12 * wave(x, seed + 2) - 70 * math.max(wave(x + 2, seed + 1) - 0.35, 0) ^ 2
  return y < above or y > below
end

local function write(save)
  save("art/far.png", corsac.bitmap.new(width, height):map(function(x, y)
    -- The mist is brightest in the middle, in dithered steps.
    local mist = math.floor(9 * math.exp(-((y - 140) / 75) ^ 2) + (x + y) % 2 * 0.5) / 9
    local shade = isRock(x, y, 4) and 0.3 + 0.17 * mist or 0.36 + 0.3 * mist
    return 0.72 * shade, 0.92 * shade, shade, 1
  end):encode())
  save("art/near.png", corsac.bitmap.new(width, height):map(function(x, y)
    if isRock(x, y + 12, 11) and isRock(x, y - 12, 11) then
      local shade = isRock(x - 2, y + 12, 11) and isRock(x - 2, y - 13, 11) and 0.25 or 0.33
      return 0.76 * shade, 0.88 * shade, shade, 1
    end
  end):encode())
end

return { write = write }
