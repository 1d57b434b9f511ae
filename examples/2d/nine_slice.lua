-- One small image makes panels and buttons of any size.

local Game = { time = 0 }

-- A 12 by 12 frame with cut corners, as a game would load with assets:image.
local function makeFrame(assets)
  local rings = { [0] = "\20\16\30\255", "\255\204\90\255", "\170\110\50\255" }
  local pixels = {}
  for y = 0, 11 do
    for x = 0, 11 do
      local fromSide, fromEnd = math.min(x, 11 - x), math.min(y, 11 - y)
      local ring = math.min(fromSide, fromEnd, fromSide + fromEnd - 2)
      table.insert(pixels, ring < 0 and "\0\0\0\0" or rings[ring] or "\44\48\80\255")
    end
  end
  return assets:texture(12, 12, table.concat(pixels), { filter = "nearest" })
end

function Game:start(assets)
  self.frame = makeFrame(assets)
end

function Game:update(dt)
  self.time = self.time + dt
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540, yDown = true })
  draw:setClearColor(0.16, 0.3, 0.3)

  local speech, style = "The corners keep their size, while the edges and the middle stretch.", { size = 28 }
  style.width = math.floor(520 + 240 * math.sin(self.time))
  local _, height = draw:font():measure(speech, style)
  draw:nineSlice(self.frame, 60, 60, style.width + 64, height + 56, 5, 4)
  draw:text(speech, 92, 88, style)

  for i, label in ipairs({ "Play", "Options", "Quit" }) do
    local x = 60 + (i - 1) * 220
    draw:nineSlice(self.frame, x, 400, 200, 64, 5, 3)
    draw:text(label, x + 100, 432, { size = 24, align = "center", valign = "middle" })
  end
end

require("corsac").run(Game)
