-- A mole digs through a world of 65,536 tiles, which is recorded once and drawn twice in each frame. The arrows dig,
-- and the mouse wheel zooms. Find the gold.

local corsac = require("corsac")

local size, chunk, tile = 256, 16, 16
local chunks = size / chunk
local colors = { grass = { 0.42, 0.7, 0.3 }, soil = { 0.5, 0.35, 0.25 }, rock = { 0.42, 0.42, 0.48 } }
local signs = 1000 -- the part that is drawn after all the chunks

local Game = { x = 128, y = 9, showX = 128, showY = 9, zoom = 1, gold = 0, wait = 0, dug = {}, ground = {} }

-- Each square of 16 by 16 tiles is a part, so digging records only those again.
function Game:recordChunk(draw, column, row)
  draw:beginBatch(self.world, row * chunks + column)
  for y = row * chunk, (row + 1) * chunk - 1 do
    for x = column * chunk, (column + 1) * chunk - 1 do
      local kind = self.ground[y * size + x]
      if kind then
        draw:setColor(kind == "tunnel" and { 0.16, 0.11, 0.1 } or colors[kind] or colors.soil)
        draw:sprite(self.tile, x * tile, y * tile)
      end
      if kind == "gold" then
        draw:setColor(1, 0.82, 0.25)
        draw:circle(x * tile, y * tile, 5)
      end
    end
  end
  draw:endBatch()
end

function Game:start(assets)
  local random, noise, shades = corsac.math.Random.new(1), corsac.math.Noise.new({ seed = 1 }), {}
  for i = 1, tile * tile do
    shades[i] = string.char(random:integer(225, 255)):rep(3) .. "\255"
  end
  self.tile = assets:texture(tile, tile, table.concat(shades), { filter = "nearest" })
  for i = 10 * size, size * size - 1 do
    local x, y = i % size, math.floor(i / size)
    local value = noise:at(x / 9, y / 6)
    self.ground[i] = y == 10 and "grass" or value > 0.25 and "rock" or random:chance(0.02) and "gold" or "soil"
  end

  local draw = assets.draw
  self.world = assets:batch({ yDown = true })
  for part = 0, chunks * chunks - 1 do
    self:recordChunk(draw, part % chunks, math.floor(part / chunks))
  end
  draw:beginBatch(self.world, signs)
  for x = 4, size, 16 do
    draw:setColor(0.55, 0.38, 0.22)
    draw:rect(x * tile - 2, 7.5 * tile, 4, 2 * tile)
    draw:polygon({ x * tile - 30, 106, x * tile + 24, 106, x * tile + 36, 118, x * tile + 24, 130, x * tile - 30, 130 })
    draw:setColor(1, 0.95, 0.8)
    draw:text(x .. " m", x * tile, 118, { align = "center", valign = "middle", size = 14 })
  end
  draw:endBatch()
end

function Game:update(dt, input)
  local function axis(less, more)
    return (input:isHeld(more) and 1 or 0) - (input:isHeld(less) and 1 or 0)
  end
  local dx = axis("left", "right")
  local x, y = self.x + dx, self.y + (dx == 0 and axis("up", "down") or 0)
  self.wait = self.wait - dt
  local kind = self.ground[y * size + x]
  if self.wait <= 0 and x >= 0 and x < size and y >= 9 and y < size and kind ~= "rock" then
    self.x, self.y, self.wait = x, y, 0.1
    if kind and kind ~= "tunnel" then
      self.ground[y * size + x], self.gold = "tunnel", self.gold + (kind == "gold" and 1 or 0)
      table.insert(self.dug, { math.floor(x / chunk), math.floor(y / chunk) })
    end
  end
  local follow = math.min(15 * dt, 1)
  self.showX, self.showY = self.showX + (self.x - self.showX) * follow, self.showY + (self.y - self.showY) * follow
  self.zoom = corsac.math.clamp(self.zoom * 1.2 ^ select(2, input:mouseScroll()), 0.1, 8)
end

-- Draws the world with the mole at `x`, `y`.
function Game:drawWorld(draw, x, y, zoom)
  draw:push2D()
  draw:translate2D(x, y)
  draw:scale2D(zoom)
  draw:setColor(1, 1, 1)
  draw:batch(self.world, -self.showX * tile, -self.showY * tile)
  draw:setColor(0.25, 0.22, 0.3)
  draw:circle(0, 0, 8)
  draw:setColor(1, 0.6, 0.65)
  draw:circle(0, 3, 3)
  draw:pop2D()
end

function Game:draw(draw)
  while #self.dug > 0 do
    self:recordChunk(draw, unpack(table.remove(self.dug)))
  end
  draw:setOrtho({ height = 360, yDown = true })
  draw:setClearColor(0.55, 0.76, 0.9)
  local width = draw:viewSize()
  self:drawWorld(draw, width / 2, 130, self.zoom)

  draw:setColor(0.1, 0.1, 0.14)
  draw:rect(width - 132, 8, 124, 84)
  draw:setClip(width - 130, 10, 120, 80)
  self:drawWorld(draw, width - 70, 30, 1 / 8)
  draw:clearClip()
  draw:setColor(0.1, 0.1, 0.14)
  draw:text("Gold: " .. self.gold, 10, 8, { size = 20 })
end

corsac.run(Game)
