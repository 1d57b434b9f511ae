-- The chunks around the player. They are built nearest first, a few each frame, and dropped when left behind.

local kinds = require("blocks.kinds")
local land = require("blocks.land")
local mesher = require("blocks.mesher")

local World = {}
World.__index = World

local side = land.side

local function keyOf(column, row)
  return column .. "," .. row
end

---`radius` is in chunks.
function World.new(assets, radius)
  local offsets = {}
  for column = -radius, radius do
    for row = -radius, radius do
      local distance = math.sqrt(column ^ 2 + row ^ 2)
      if distance <= radius + 0.5 then
        table.insert(offsets, { column = column, row = row, distance = distance })
      end
    end
  end
  table.sort(offsets, function(a, b)
    return a.distance < b.distance
  end)
  local world = { assets = assets, radius = radius, offsets = offsets, count = 0 }
  world.chunks, world.edits, world.dropped = {}, {}, {}
  return setmetatable(world, World)
end

function World:build(column, row)
  local key = keyOf(column, row)
  if not self.chunks[key] then
    self.chunks[key] = { column = column, row = row, ground = self.assets:mesh({}), leaves = self.assets:mesh({}) }
    self.count = self.count + 1
  end
  local chunk = self.chunks[key]
  chunk.blocks = land.generate(column * side, row * side, self.edits[key] or {})
  -- A mesh with any cutout tile costs more to shade, so leaves have one of their own.
  mesher.fill(chunk.ground, chunk.blocks, kinds.grass, kinds.wood)
  mesher.fill(chunk.leaves, chunk.blocks, kinds.leaves, kinds.blossom)
end

---Builds up to `budget` of the chunks that are missing around x, z.
function World:stream(x, z, budget)
  local column, row = math.floor(x / side), math.floor(z / side)
  for key, chunk in pairs(self.chunks) do
    if (chunk.column - column) ^ 2 + (chunk.row - row) ^ 2 > (self.radius + 2) ^ 2 then
      table.insert(self.dropped, chunk)
      self.chunks[key], self.count = nil, self.count - 1
    end
  end
  for _, offset in ipairs(self.offsets) do
    if budget > 0 and not self.chunks[keyOf(column + offset.column, row + offset.row)] then
      self:build(column + offset.column, row + offset.row)
      budget = budget - 1
    end
  end
end

function World:get(x, y, z)
  local chunk = y >= 0 and y < land.height and self.chunks[keyOf(math.floor(x / side), math.floor(z / side))]
  return chunk and chunk.blocks[land.index(x % side, y, z % side)] or kinds.air
end

---Changes a block, in its chunk and in the border of any that it touches.
function World:set(x, y, z, block)
  if y < 1 or y >= land.height then
    return
  end
  for column = math.floor((x - 1) / side), math.floor((x + 1) / side) do
    for row = math.floor((z - 1) / side), math.floor((z + 1) / side) do
      local key = keyOf(column, row)
      self.edits[key] = self.edits[key] or {}
      table.insert(self.edits[key], { x, y, z, block })
      self:build(column, row)
    end
  end
end

---The first block within `reach` along a ray, and the empty cell before it, each as `{x, y, z}`.
function World:trace(start, direction, reach)
  local before
  for along = 0, reach, 0.02 do
    local cell = {}
    for axis = 1, 3 do
      cell[axis] = math.floor(start[axis] + direction[axis] * along)
    end
    if self:get(unpack(cell)) ~= kinds.air then
      return cell, before
    end
    before = cell
  end
end

function World:draw(draw)
  while #self.dropped > 0 do
    local chunk = table.remove(self.dropped)
    draw:releaseMesh(chunk.ground)
    draw:releaseMesh(chunk.leaves)
  end
  for _, chunk in pairs(self.chunks) do
    draw:mesh(chunk.ground, chunk.column * side, 0, chunk.row * side)
    draw:mesh(chunk.leaves, chunk.column * side, 0, chunk.row * side)
  end
end

return World
