-- The modern look's lettering and slanted panels. Coordinates run down from the top left.

local slant = 0.21

---@class halfpipe.Pen
---@field font corsac.Font
---@field draw corsac.Draw
---@field width number
---@field height number
local Pen = {
  white = { 1, 0.98, 0.95 },
  grey = { 0.76, 0.77, 0.9 },
  dark = { 0.05, 0.04, 0.13 },
  gold = { 1, 0.82, 0.25 },
  green = { 0.35, 1, 0.55 },
  red = { 1, 0.28, 0.28 },
  cyan = { 0.3, 0.88, 1 },
}
Pen.__index = Pen

---@param assets corsac.Assets
---@return halfpipe.Pen
function Pen.new(assets)
  return setmetatable({ font = assets:font("art/OpenSans-ExtraBoldItalic.ttf", 24) }, Pen)
end

---Begins the current view's overlay, in units of which it is at least this wide and high.
---@param draw corsac.Draw
---@param width number
---@param height number
function Pen:begin(draw, width, height)
  draw:beginOverlay()
  draw:setOrtho({ height = height, yDown = true })
  if draw:viewSize() < width then
    draw:setOrtho({ width = width, yDown = true })
  end
  draw:setFont(self.font)
  self.draw, self.width, self.height = draw, draw:viewSize()
end

---@param color number[]
---@param alpha? number
function Pen:ink(color, alpha)
  self.draw:setColor(color[1], color[2], color[3], alpha or 1)
end

local style, outline = { valign = "middle" }, {}

---Writes in capitals, with a shadow unless it is dark itself. `y` is the middle of the line.
---@param words string
---@param x number
---@param y number
---@param size number
---@param color? number[]
---@param align? "left"|"center"|"right"
---@param alpha? number
function Pen:text(words, x, y, size, color, align, alpha)
  words, style.size, style.align = words:upper(), size, align or "left"
  if color ~= Pen.dark then
    self:ink(Pen.dark, 0.6 * (alpha or 1))
    self.draw:text(words, x + 0.5 + size / 30, y + 0.7 + size / 22, style)
  end
  self:ink(color or Pen.white, alpha)
  self.draw:text(words, x, y, style)
end

---A panel that leans as the letters do. `y` is its middle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color number[]
---@param alpha? number
function Pen:slab(x, y, width, height, color, alpha)
  local lean, top, bottom = slant * height / 2, y - height / 2, y + height / 2
  self:ink(color, alpha)
  outline[1], outline[2], outline[3], outline[4] = x + lean, top, x + width + lean, top
  outline[5], outline[6], outline[7], outline[8] = x + width - lean, bottom, x - lean, bottom
  self.draw:polygon(outline)
end

---A row of cells, lit up to `share`.
---@param x number
---@param y number
---@param width number
---@param height number
---@param cells integer
---@param share number
---@param color number[]
function Pen:gauge(x, y, width, height, cells, share, color)
  local pitch = (width + 3) / cells
  for cell = 0, cells - 1 do
    local lit = math.min(share * cells - cell, 1)
    if lit < 1 then
      self:slab(x + cell * pitch, y, pitch - 3, height, Pen.white, 0.16)
    end
    if lit > 0.05 then
      self:slab(x + cell * pitch, y, (pitch - 3) * lit, height, color)
    end
  end
end

---Darkens the view from its left, fading out between two distances.
---@param from number
---@param to number
---@param alpha number
function Pen:shade(from, to, alpha)
  self:ink(Pen.dark, alpha)
  self.draw:rect(0, 0, from, self.height)
  local function corner(x, y)
    return { x = x, y = y, a = x == from and 1 or 0 }
  end
  local corners = { corner(from, 0), corner(to, 0), corner(to, self.height), corner(from, self.height) }
  self.draw:triangles(corners, { 0, 1, 2, 0, 2, 3 })
end

---The box round that many rows.
---@param count integer
---@param x number
---@param y number of the middle of the first row
---@param width number
---@return halfpipe.Place
function Pen:placeOf(count, x, y, width)
  local lean = slant * 52 * (count - 1)
  return { x = x - lean, y = y - 26, width = width + lean, pitch = 52 }
end

---@param menu halfpipe.Menu
---@param x number
---@param y number
---@param width number
function Pen:menu(menu, x, y, width)
  menu:run(self.draw, self:placeOf(#menu.items, x, y, width))
  self:rows(menu.items, menu.index, x, y, width)
end

---@param items halfpipe.Item[]
---@param index integer the one that is lit
---@param x number
---@param y number
---@param width number
function Pen:rows(items, index, x, y, width)
  for i, item in ipairs(items) do
    local isOn, rowY = i == index, y + 52 * (i - 1)
    local left, color = x - slant * 52 * (i - 1), isOn and Pen.dark or Pen.white
    self:slab(left, rowY, width, 44, isOn and Pen.gold or Pen.dark, isOn and 1 or 0.7)
    self:text(item.label, left + 22, rowY, 24, color)
    if item.value then
      local hasArrows = isOn and item.change
      local value = (hasArrows and "<  %s  >" or "%s"):format(item.value())
      self:text(value, left + width - (hasArrows and 19 or 42), rowY, 22, isOn and color or Pen.cyan, "right")
    end
  end
end

---Keys and what they do, in a line along the bottom.
---@param ... string a key, its use, the next key...
function Pen:hints(...)
  local words, x, y = { ... }, 44, self.height - 32
  for i = 1, #words, 2 do
    local width = self.font:measure(words[i]:upper(), { size = 14 }) + 18
    self:slab(x, y, width, 24, Pen.white, 0.92)
    self:text(words[i], x + 8, y, 14, Pen.dark)
    self:text(words[i + 1], x + width + 9, y, 15)
    x = x + width + self.font:measure(words[i + 1]:upper(), { size = 15 }) + 34
  end
end

---The course from above, around `x, y`, with a dot for each racer.
---@param course halfpipe.Course
---@param x number
---@param y number
---@param radius number
---@param racers halfpipe.Racer[]
---@param own? halfpipe.Racer
function Pen:map(course, x, y, radius, racers, own)
  local draw, map, thickness = self.draw, course.map, radius ^ 0.5 * 0.5
  for pass = 1, 2 do
    self:ink(pass == 1 and Pen.dark or Pen.white)
    -- Each stroke overlaps the next, which hides the joins.
    for i = 1, #map, 3 do
      local from, to = map[i], map[(i + 3) % #map + 1]
      draw:line(x + radius * from.x, y + radius * from.y, x + radius * to.x, y + radius * to.y, thickness * 2 / pass)
    end
  end
  draw:rect(x + radius * map[1].x - thickness / 2, y + radius * map[1].y - 2 * thickness, thickness, 4 * thickness)
  for i = #racers, own and 0 or 1, -1 do
    local racer = racers[i] or own
    local at, size = map[select(2, course.track:blockAt(racer.along))], thickness * (i == 0 and 1.5 or 1.05)
    self:ink(i == 0 and Pen.white or Pen.dark)
    draw:circle(x + radius * at.x, y + radius * at.y, size + 2)
    self:ink(racer.ship.color)
    draw:circle(x + radius * at.x, y + radius * at.y, size)
  end
end

return Pen
