-- The background and all its glow, as one small texture. Whatever shines adds its light to a grid, which is blurred
-- and stretched over the arena. That costs one pass over the screen, which a machine with no GPU can afford.

local Noise = require("corsac").math.Noise
local arena = require("arena")
local ffi = require("ffi")

local columns, rows, cellAt = arena.columns, arena.rows, arena.cellAt
local size = columns * rows

local Grid = ffi.typeof("struct { float r, g, b; }[?]")

---@class swarm.Glow
---@field private light any
---@field private haze any
---@field private sky any
---@field private pixels any
---@field private texture corsac.Texture
local Glow = {}
Glow.__index = Glow

---@param assets corsac.Assets
---@return swarm.Glow
function Glow.new(assets)
  local sky, pixels = Grid(size), ffi.new("uint8_t[?]", size * 4, 255)
  local clouds = Noise.new({ seed = 5, frequency = 1 / 60, octaves = 4 })
  for i = 0, size - 1 do
    local x, y = i % columns, math.floor(i / columns)
    local vignette = 1 - 0.38 * ((2 * x / columns - 1) ^ 2 + (2 * y / rows - 1) ^ 2)
    local violet, teal = (0.55 + clouds:at(x, y)) ^ 3 * vignette, (0.55 + clouds:at(x, y, 90)) ^ 3 * vignette
    sky[i] = { 0.008 + 0.12 * violet, 0.01 + 0.09 * teal, 0.035 + 0.2 * violet + 0.15 * teal }
  end
  local texture = assets:texture(columns, rows, pixels, { mipmaps = false })
  return setmetatable({ light = Grid(size), haze = Grid(size), sky = sky, pixels = pixels, texture = texture }, Glow)
end

---@param x number
---@param y number
---@param r number
---@param g number
---@param b number
function Glow:add(x, y, r, g, b)
  local cell = self.light[cellAt(x, y)]
  cell.r, cell.g, cell.b = cell.r + r, cell.g + g, cell.b + b
end

---Drags light along one line of cells.
---@param grid any
---@param first integer
---@param last integer
---@param step integer
---@param keep number the share that is carried on to the next cell
local function smear(grid, first, last, step, keep)
  local r, g, b, take = 0, 0, 0, 1 - keep
  for i = 0, (last - first) / step do
    local cell = grid[first + i * step]
    r, g, b = r * keep + cell.r * take + 1e-9, g * keep + cell.g * take + 1e-9, b * keep + cell.b * take + 1e-9
    cell.r, cell.g, cell.b = r, g, b
  end
end

---@param grid any
---@param keep number
local function blur(grid, keep)
  for first = 0, size - 1, columns do
    smear(grid, first, first + columns - 1, 1, keep)
    smear(grid, first + columns - 1, first, -1, keep)
  end
  for top = 0, columns - 1 do
    smear(grid, top, top + size - columns, columns, keep)
    smear(grid, top + size - columns, top, -columns, keep)
  end
end

---Adds the sky, and the light gathered since the last call, to what has been drawn.
---@param draw corsac.Draw
function Glow:draw(draw)
  local light, haze, sky, pixels = self.light, self.haze, self.sky, self.pixels
  blur(light, 0.35)
  blur(light, 0.35)
  ffi.copy(haze, light, ffi.sizeof(light))
  blur(haze, 0.8)
  blur(haze, 0.8)
  for i = 0, size - 1 do
    local r = sky[i].r + light[i].r * 0.07 + haze[i].r * 0.16
    local g = sky[i].g + light[i].g * 0.07 + haze[i].g * 0.11
    local b = sky[i].b + light[i].b * 0.07 + haze[i].b * 0.18
    pixels[i * 4], pixels[i * 4 + 1], pixels[i * 4 + 2] = 255 * r / (1 + r), 255 * g / (1 + g), 255 * b / (1 + b)
  end
  ffi.fill(light, ffi.sizeof(light))
  self.texture:update(pixels)
  draw:setBlend("add")
  draw:setColor(1, 1, 1)
  draw:sprite(self.texture, arena.width / 2, arena.height / 2, 0, arena.cellSize)
end

return Glow
