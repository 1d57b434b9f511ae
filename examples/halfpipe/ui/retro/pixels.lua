-- Drawing in whole pixels, in the retro look's colours. Coordinates run down from the top left.

local palette = require("view.palette")

local floor = math.floor

---@class halfpipe.Pixels
---@field letters corsac.Image[] 64 from the space onwards, and then their outlines
---@field draw corsac.Draw
---@field width integer
---@field height integer
local Pixels = { colors = palette.named }
Pixels.__index = Pixels

---By the ship's number.
Pixels.shipColors = { "red", "yellow", "cyan", "green", "magenta", "orange", "pink", "blue" }

---@param assets corsac.Assets
---@return halfpipe.Pixels
function Pixels.new(assets)
  local letters = assets:image("art/letters.png", { filter = "nearest", mipmaps = false }):grid(6, 8)
  for _, letter in ipairs(letters) do
    letter:setOrigin(1, 1)
  end
  return setmetatable({ letters = letters }, Pixels)
end

---Begins the current view's overlay.
---@param draw corsac.Draw
function Pixels:begin(draw)
  draw:beginOverlay()
  draw:setOrtho({ yDown = true })
  self.draw, self.width, self.height = draw, draw:viewSize()
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color string
function Pixels:box(x, y, width, height, color)
  self.draw:setColor(unpack(self.colors[color]))
  self.draw:rect(floor(x), floor(y), floor(width + 0.5), floor(height + 0.5))
end

---Writes in capitals, outlined unless it is black. `y` is the top of the line.
---@param words string
---@param x number
---@param y number
---@param color? string
---@param align? "left"|"center"|"right"
---@param scale? integer
function Pixels:text(words, x, y, color, align, scale)
  words, scale = words:upper(), scale or 1
  local left = floor(x - (4 * #words - 1) * scale * (align == "right" and 1 or align == "center" and 0.5 or 0))
  for first = color == "black" and 1 or 65, 1, -64 do
    self.draw:setColor(unpack(self.colors[first > 1 and "black" or color or "white"]))
    for i = 1, #words do
      local code = words:byte(i) - 32
      if code > 0 and code < 64 then
        self.draw:sprite(self.letters[first + code], left + 4 * scale * (i - 1), floor(y), 0, scale)
      end
    end
  end
end

---@param x number
---@param y number
---@param width number
---@param share number
---@param color string
function Pixels:gauge(x, y, width, share, color)
  self:box(x - 1, y - 1, width + 2, 5, "black")
  self:box(x, y, width, 3, "slate")
  self:box(x, y, width * math.max(share, 0), 3, color)
end

---A dark band across the view.
---@param y number
---@param height number
function Pixels:panel(y, height)
  self:box(0, y - 1, self.width, height + 2, "magenta")
  self:box(0, y, self.width, height, "black")
end

---@param margin number on each side
---@param y number
---@param pitch number
---@return halfpipe.Place
function Pixels:placeOf(margin, y, pitch)
  -- The canvas is enlarged by a whole number of pixels.
  local window, width, height = self.draw.window, self.draw:targetSize()
  local scale = window and window:scale() or 1
  local side = math.max(floor(math.min(width, height) * scale / 128), 1) * 128 / scale
  local area = { (width - side) / 2, (height - side) / 2, side, side }
  return { x = margin, y = y, width = self.width - 2 * margin, pitch = pitch, canvasArea = area }
end

---@param menu halfpipe.Menu
---@param y number
function Pixels:menu(menu, y)
  menu:run(self.draw, self:placeOf(22, y - 1.5, 8))
  for i, item in ipairs(menu.items) do
    local isOn, top = i == menu.index, y + 8 * (i - 1)
    if isOn then
      self:box(22, top - 1, 84, 7, "yellow")
    end
    local color = isOn and "black" or "white"
    self:text(item.label, 25, top, color)
    if item.value then
      self:text(item.value(), 103, top, isOn and color or "cyan", "right")
    end
  end
end

---@param course halfpipe.Course
---@param x number
---@param y number
---@param radius number
---@param racers halfpipe.Racer[] of whom the players are marked
function Pixels:map(course, x, y, radius, racers)
  for size = 3, 1, -2 do
    for i = 1, #course.map, math.ceil(#course.map / (8 * radius)) do
      local at = course.map[i]
      self:box(x + radius * at.x - size / 2, y + radius * at.y - size / 2, size, size, size > 1 and "black" or "pale")
    end
  end
  for _, racer in ipairs(racers) do
    local at = course.map[select(2, course.track:blockAt(racer.along))]
    self:box(x + radius * at.x - 1.5, y + radius * at.y - 1.5, 3, 3, self.shipColors[racer.ship.number])
  end
end

return Pixels
