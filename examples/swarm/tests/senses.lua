-- What a player would see and hear of a game under test.

local corsac = require("corsac")

local senses = {}

-- Draws a frame, and counts the pixels of each hue in a part of it.
function senses.look(run, left, top, right, bottom)
  local width, _, rgba = run:step():pixels()
  local scale, seen = width / 1280, { white = 0, gold = 0, blue = 0, pink = 0 }
  for y = math.floor(top * scale), bottom * scale - 1 do
    for x = math.floor(left * scale), right * scale - 1 do
      local r, g, b = rgba:byte((y * width + x) * 4 + 1, (y * width + x) * 4 + 3)
      local hue = math.min(r, g, b) > 200 and "white"
        or r > 120 and r > b + 50 and g > b + 20 and "gold"
        or r > 150 and r > g + 50 and b > g + 20 and "pink"
        or b > 150 and g > r + 50 and "blue"
      if hue then
        seen[hue] = seen[hue] + 1
      end
    end
  end
  return seen
end

-- The peak and the mean level in decibels of what was mixed since the last call.
function senses.listen()
  local samples, peak, energy = corsac.audio.read(), 0, 0
  for _, sample in ipairs(samples) do
    peak, energy = math.max(peak, math.abs(sample)), energy + sample * sample
  end
  return peak, 10 * math.log10(energy / #samples)
end

return senses
