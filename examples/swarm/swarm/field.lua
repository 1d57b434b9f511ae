-- The medium that everything swims in. Particles meet only through its cells, so a step's cost grows with their
-- number, and not with its square.

local Noise = require("corsac").math.Noise
local arena = require("arena")
local ffi = require("ffi")

local columns, rows, cellSize = arena.columns, arena.rows, arena.cellSize

local Cells = ffi.typeof([[struct {
  float flowX, flowY;  // the current, in units a second
  float pushX, pushY;  // what blasts add to it
  float level;         // the noise whose contours the current follows
  float heat;          // 1 when lit, then cooling
  float crowd;         // stinging motes that were here in this step
}[?] ]])

---@class swarm.Field
---@field cells any
---@field private noise corsac.Noise
---@field private row integer the next whose current is renewed
---@field private phase number
local Field = {}
Field.__index = Field

---@param seed integer
---@return swarm.Field
function Field.new(seed)
  local noise = Noise.new({ seed = seed, frequency = 1 / 42, octaves = 2, gain = 0.35 })
  local self = setmetatable({ cells = Cells(columns * rows), noise = noise, row = 0, phase = 0 }, Field)
  for _ = 1, rows do
    self:stir()
  end
  return self
end

---Renews one row of the current. It runs along the contours of the noise and leans towards some of them, which draws
---whatever drifts in it out into threads.
---@private
function Field:stir()
  local noise, row, phase = self.noise, self.row, self.phase
  local left = noise:at(-1, row, phase)
  for column = 0, columns - 1 do
    local index = row * columns + column
    local cell, level = self.cells[index], noise:at(column, row, phase)
    local above = row > 0 and self.cells[index - columns].level or noise:at(column, -1, phase)
    local slopeX, slopeY, lean = (level - left) * 2200, (level - above) * 2200, 0.3 * math.sin(level * 34)
    cell.flowX, cell.flowY, cell.level = slopeY + slopeX * lean, slopeY * lean - slopeX, level
    left = level
  end
  self.row = (row + 1) % rows
  self.phase = self.row == 0 and phase + 0.3 or phase
end

---@param dt number
function Field:step(dt)
  for _ = 1, 4 do
    self:stir()
  end
  local calm = math.exp(-7 * dt)
  for i = 0, columns * rows - 1 do
    local cell = self.cells[i]
    -- The tiny term keeps the decay out of the denormal numbers, which are slow.
    cell.pushX, cell.pushY = cell.pushX * calm + 1e-9, cell.pushY * calm + 1e-9
    cell.heat, cell.crowd = math.max(0, cell.heat - 1.5 * dt), 0
  end
end

---Pushes outwards from a point, and heats, between two distances from it.
---@param x number
---@param y number
---@param inner number
---@param outer number
---@param push number units a second
---@param heat number
function Field:blast(x, y, inner, outer, push, heat)
  local first, last = arena.cellAt(x - outer, y - outer), arena.cellAt(x + outer, y + outer)
  for row = math.floor(first / columns), math.floor(last / columns) do
    for column = first % columns, last % columns do
      local dx, dy = (column + 0.5) * cellSize - x, (row + 0.5) * cellSize - y
      local distance = math.sqrt(dx * dx + dy * dy) + 0.01
      if distance >= inner and distance <= outer then
        local cell, strength = self.cells[row * columns + column], push * (outer - distance) / (outer - inner)
        cell.pushX, cell.pushY = cell.pushX + dx / distance * strength, cell.pushY + dy / distance * strength
        cell.heat = math.max(cell.heat, heat)
      end
    end
  end
end

---@param x number
---@param y number
---@return any cell
function Field:at(x, y)
  return self.cells[arena.cellAt(x, y)]
end

---@param x number
---@param y number
---@return number motes in the nine cells around the point
function Field:crowdAround(x, y)
  local crowd = 0
  for i = 0, 8 do
    crowd = crowd + self:at(x + (i % 3 - 1) * cellSize, y + (math.floor(i / 3) - 1) * cellSize).crowd
  end
  return crowd
end

return Field
