-- The kinds of block, and the tiles that are painted for them. Tile n is band n % 3 of texture layer floor(n / 3).

local bit = require("bit")
local ffi = require("ffi")
local hash = require("blocks.noise").hash

local kinds = { air = 0, grass = 1, earth = 2, stone = 3, sand = 4, snow = 5, wood = 6, leaves = 7, blossom = 8 }

-- A painter gives r, g, b and optionally a, for x and y from 0 to 15.
local function speckled(r, g, b, roughness)
  return function(x, y)
    local shade = 1 + roughness * (hash(x, y, r) + hash(math.floor(x / 3), math.floor(y / 2), g) - 1)
    return r * shade, g * shade, b * shade
  end
end

local function capped(cap, under)
  return function(x, y)
    return (y < 6 + 4 * hash(x, 0, 1) and cap or under)(x, y)
  end
end

local function holed(paint)
  return function(x, y)
    local r, g, b = paint(x, y)
    return r, g, b, hash(math.floor(x / 2), math.floor(y / 2), 7) < 0.16 and 0 or 255
  end
end

local grass, earth = speckled(112, 164, 72, 0.14), speckled(142, 102, 68, 0.16)
local stone, sand = speckled(138, 136, 138, 0.14), speckled(222, 204, 152, 0.06)
local snow, timber = speckled(226, 232, 242, 0.03), speckled(108, 78, 48, 0.25)

local function bark(x, y)
  return timber(x, math.floor(y / 6))
end

local painters = {
  { top = grass, side = capped(grass, earth) },
  { top = earth },
  { top = stone },
  { top = sand },
  { top = snow },
  { top = bark },
  { top = holed(speckled(66, 136, 58, 0.26)), cutout = true },
  { top = holed(speckled(238, 158, 178, 0.13)), cutout = true },
}

-- Each painted pixel is a square of texels, which keeps it crisp under linear filtering.
local tileSize = 64

-- Darkens the edges of a tile that meet a neighbouring block: bits 1, 2, 4 and 8 are left, right, top and bottom.
local function corners(mask, x, y)
  local light = 1
  for edge, distance in ipairs({ x, tileSize - 1 - x, y, tileSize - 1 - y }) do
    if bit.band(mask, 2 ^ (edge - 1)) ~= 0 then
      light = light * (1 - 0.36 * math.max(1 - distance / (0.6 * tileSize), 0) ^ 2)
    end
  end
  return light
end

local function addLayer(assets, tiles, cutout)
  local pixels = ffi.new("uint8_t[?]", 4 * tileSize * tileSize * 3)
  for band, tile in ipairs(tiles) do
    for i = 0, tileSize * tileSize - 1 do
      local x, y, at = i % tileSize, math.floor(i / tileSize), 4 * ((band - 1) * tileSize * tileSize + i)
      local r, g, b, a = tile.paint(math.floor(x / 4), math.floor(y / 4))
      local light = corners(tile.mask, x, y)
      pixels[at], pixels[at + 1] = math.min(r * light, 255), math.min(g * light, 255)
      pixels[at + 2], pixels[at + 3] = math.min(b * light, 255), a or 255
    end
  end
  local texture = assets:texture(tileSize, 3 * tileSize, pixels, { rows = 3, cutout = cutout })
  for band, tile in ipairs(tiles) do
    tile.list[tile.mask] = 3 * texture.layer + band - 1
  end
end

---Makes the textures. Then `kinds[block]` has the lists `top` and `side` of tiles by their dark edges.
function kinds.paint(assets)
  for block, painter in ipairs(painters) do
    local kind, tiles = { top = {}, side = {} }, {}
    for _, mask in ipairs({ 0, 8 }) do
      table.insert(tiles, { list = kind.side, mask = mask, paint = painter.side or painter.top })
    end
    for mask = 0, block <= kinds.snow and 15 or 0 do
      table.insert(tiles, { list = kind.top, mask = mask, paint = painter.top })
    end
    for first = 1, #tiles, 3 do
      addLayer(assets, { unpack(tiles, first, first + 2) }, painter.cutout)
    end
    kinds[block] = kind
  end
end

return kinds
