-- A city at dusk, from nothing but setColor and rect. Left and right change the speed.

local corsac = require("corsac")

local game = { time = 0, scroll = 0 }
local shore = 130

-- A number from 0 to 1 that is always the same for the same arguments.
local function chance(a, b)
  return math.sin(a * 127.1 + b * 311.7) * 43758.5453 % 1
end

function game:update(dt, input)
  self.time = self.time + dt
  self.scroll = self.scroll + dt * (input:isHeld("right") and 8 or input:isHeld("left") and -8 or 1)
end

-- Layer 1 is the furthest.
local function drawTowers(draw, layer, scroll, width)
  local spacing, haze = 26 + 16 * layer, (3 - layer) / 2
  local shift = scroll * 6 * layer ^ 2
  for i = math.floor(shift / spacing), (shift + width) / spacing do
    local x, height = i * spacing - shift, 30 + 40 * haze + chance(i, layer) ^ 2 * 150
    draw:setColor(0.08 + 0.5 * haze ^ 1.5, 0.07 + 0.2 * haze, 0.18 + 0.27 * haze)
    draw:rect(x, shore, spacing - 5, height)
    draw:rect(x + spacing / 3, shore + height, 2, chance(layer, i) ^ 4 * 40)
    for y = 10, layer > 1 and height - 12 or 0, 4 * layer do
      for column = 1, 6 do
        local glow = chance(i + y, column + layer)
        draw:setColor(1, 0.6 + 0.3 * glow, 0.45, glow > 0.6 and glow - haze or 0)
        draw:rect(x + (spacing - 5) * column / 7 - layer / 2, shore + y, layer + 1, 2 * layer - 1)
      end
    end
  end
end

function game:draw(draw)
  -- 540 units high whatever the window's size, from the bottom left.
  draw:setOrtho({ height = 540 })
  local width, height = draw:viewSize()

  for y = shore, height, 10 do
    local low = 1 - (y - shore) / (height - shore)
    draw:setColor(0.1 + 1.1 * low ^ 1.6, 0.09 + 0.6 * low ^ 2.5, 0.28 + 0.6 * low * (1.15 - low))
    draw:rect(0, y, width, 10)
  end
  for i = 1, 120 do
    local up = chance(i, 2)
    draw:setColor(1, 1, 1, up * (0.6 + 0.4 * math.sin(2 * self.time + i)))
    draw:rect(chance(i, 1) * width, 340 + 200 * up, 2, 2)
  end
  draw:setColor(1, 0.9, 0.62)
  for y = -80, 75, 5 do
    local half = math.sqrt(80 ^ 2 - (y + 2.5) ^ 2)
    draw:rect(0.66 * width - half, 310 + y, 2 * half, 5)
  end

  for layer = 1, 3 do
    drawTowers(draw, layer, self.scroll, width)
  end

  for y = 0, shore - 5, 5 do
    local far = y / shore
    draw:setColor(0.05 + 0.2 * far ^ 2, 0.06 + 0.07 * far, 0.17 + 0.13 * far)
    draw:rect(0, y, width, 5)
    local half = (20 + 70 * far) * (0.7 + 0.3 * math.sin(y * 2.3 + 2 * self.time))
    draw:setColor(1, 0.7, 0.45, 0.1 + 0.6 * far)
    draw:rect(0.66 * width - half + 12 * math.sin(y + self.time), y + 1, 2 * half, 2)
  end
end

corsac.run(game, { title = "Rects", width = 960, height = 540 })
