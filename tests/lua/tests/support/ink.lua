-- Draws one small frame in white on black, and measures what it left.

local corsac = require("corsac")

local ink = {}

local Picture = {}
Picture.__index = Picture

-- Gives red, green and blue from 0 to 255. Positions are pixels from the top left.
function Picture:at(x, y)
  local first = (y * self.width + x) * 4 + 1
  return self.bytes:byte(first, first + 2)
end

-- Fields: `total` in pixels' worth of white, the `left`, `top`, `right` and `bottom` edges of it, and the count of
-- pixels that are `partial`.
local function measure(width, height, bytes)
  local picture = setmetatable({ width = width, height = height, bytes = bytes, total = 0, partial = 0 }, Picture)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local level = math.max(picture:at(x, y))
      if level > 0 then
        picture.total = picture.total + level / 255
        picture.partial = picture.partial + (level < 255 and 1 or 0)
        picture.left, picture.right = math.min(picture.left or x, x), math.max(picture.right or 0, x + 1)
        picture.top, picture.bottom = picture.top or y, y + 1
      end
    end
  end
  return picture
end

ink.draw = corsac.draw.new(nil, { headless = true, width = 96, height = 64 })
ink.assets = corsac.assets.new(ink.draw)

-- The view is y-down, so that its coordinates are the picture's, unless `ortho` is given.
function ink.of(body, ortho)
  local draw = ink.draw
  draw:beginFrame()
  draw:setOrtho(ortho or { yDown = true })
  draw:reset2D()
  draw:setClearColor(0, 0, 0)
  draw:setColor(1, 1, 1)
  draw:clearTexture()
  draw:clearFont()
  body(draw)
  draw:endFrame()
  return measure(draw:capturePixels())
end

return ink
