-- What is where: the shape of the land, and the blocks of a chunk.

local ffi = require("ffi")
local kinds = require("blocks.kinds")
local noise = require("blocks.noise")

local side, height, sea = 16, 96, 16
local land = { side = side, height = height, sea = sea }

---Where a block is in a chunk's array, which has a border of one block all round.
function land.index(x, y, z)
  return ((z + 1) * (side + 2) + x + 1) * (height + 2) + y + 1
end

---The y of the lowest air above the ground.
function land.heightAt(x, z)
  local smooth = noise.smooth
  local lowland = 9 * smooth(x / 58, z / 58, 1) + 3.2 * smooth(x / 19, z / 19, 2) + 0.7 * smooth(x / 7, z / 7, 3)
  local upland = math.max(smooth(x / 95, z / 95, 4) + 0.05, 0) ^ 1.6
  local ridges = 1 - 0.55 * math.abs(smooth(x / 34, z / 34, 5)) + 0.12 * smooth(x / 9, z / 9, 6)
  return math.floor(sea + 2.5 + lowland + 52 * upland * ridges)
end

local function surfaceAt(x, z, top)
  local altitude = top + 4 * noise.smooth(x / 6, z / 6, 7)
  return top <= sea + 1 and kinds.sand or altitude > 46 and kinds.snow or altitude > 37 and kinds.stone or kinds.grass
end

local function plantTree(put, x, y, z, luck)
  local crown, leaves = y + 4 + math.floor(luck * 100) % 3, luck < 0.2 and kinds.blossom or kinds.leaves
  for i = 0, 99 do
    local dx, dz, dy = i % 5 - 2, math.floor(i / 5) % 5 - 2, math.floor(i / 25) - 1
    if dx * dx + dz * dz + 1.5 * dy * dy < 7.2 then
      put(x + dx, crown + dy, z + dz, leaves)
    end
  end
  for trunk = y, crown do
    put(x, trunk, z, kinds.wood)
  end
end

---The blocks of the chunk that starts at `left`, `back`. `edits` is a list of `{x, y, z, block}`.
function land.generate(left, back, edits)
  local blocks = ffi.new("uint8_t[?]", land.index(side, height, side) + 1)
  local function put(x, y, z, block)
    x, z = x - left, z - back
    if x >= -1 and x <= side and z >= -1 and z <= side and y < height then
      blocks[land.index(x, y, z)] = block
    end
  end

  for z = back - 1, back + side do
    for x = left - 1, left + side do
      local top = land.heightAt(x, z)
      local surface = surfaceAt(x, z, top)
      local soil = surface == kinds.grass and kinds.earth or surface == kinds.sand and surface or kinds.stone
      for y = -1, top - 1 do
        put(x, y, z, y == top - 1 and surface or y >= top - 4 and soil or kinds.stone)
      end
    end
  end
  -- A tree may stand somewhere in each plot of 8x8 blocks, and reach in from the next chunk.
  for row = back / 8 - 1, (back + side) / 8 do
    for column = left / 8 - 1, (left + side) / 8 do
      local x = 8 * column + math.floor(5 * noise.hash(column, row, 8))
      local z = 8 * row + math.floor(5 * noise.hash(column, row, 9))
      local top, wooded = land.heightAt(x, z), 0.6 + 0.45 * noise.smooth(x / 45, z / 45, 10)
      if surfaceAt(x, z, top) == kinds.grass and noise.hash(column, row, 11) < wooded then
        plantTree(put, x, top, z, noise.hash(column, row, 12))
      end
    end
  end
  for _, edit in ipairs(edits) do
    put(unpack(edit))
  end
  return blocks
end

return land
