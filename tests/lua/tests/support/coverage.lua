-- What a shape should look like, worked out by sampling a test of whether a point is inside it.

local test = require("corsac.test")

local coverage = {}

local samples = 64

-- The share of the pixel at x, y that is inside. The samples lie on a lattice that no edge lines up with.
local function shareOf(inside, x, y)
  local count = 0
  for i = 0, samples - 1 do
    count = count + (inside(x + (i + 0.5) / samples, y + (i * 27 % samples + 0.5) / samples) and 1 or 0)
  end
  return count / samples
end

---The pixels' worth of white in a picture.
function coverage.area(picture)
  local sum = 0
  for i = 1, #picture.rgba, 4 do
    sum = sum + picture.rgba:byte(i)
  end
  return sum / 255
end

---Fails unless each pixel of a white shape on black is as bright as the share of it that `inside(x, y)` accepts, within
---`tolerance` (0.12 by default), and unless the shape has this `area`, if one is given, within 1% or 1.5 pixels.
function coverage.expect(picture, inside, area, tolerance, note)
  picture:expectAll(function(x, y)
    return { 255 * shareOf(inside, x, y) }
  end, 255 * (tolerance or 0.12), note)
  if area then
    test.near(coverage.area(picture), area, math.max(area / 100, 1.5), note)
  end
end

return coverage
