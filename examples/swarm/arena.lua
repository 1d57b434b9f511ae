-- The virtual resolution, with y down, and the grid of cells that covers it.

local floor = math.floor

local width, height, cellSize = 1280, 720, 8
local columns, rows = width / cellSize, height / cellSize

local arena = { width = width, height = height, cellSize = cellSize, columns = columns, rows = rows }

---@param x number
---@param y number
---@return boolean
function arena.contains(x, y)
  return x >= 0 and x < width and y >= 0 and y < height
end

---@param x number
---@param y number
---@return integer index from 0, of the cell nearest to the point
function arena.cellAt(x, y)
  local column = math.max(0, math.min(columns - 1, floor(x / cellSize)))
  return math.max(0, math.min(rows - 1, floor(y / cellSize))) * columns + column
end

return arena
