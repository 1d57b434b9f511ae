-- Harmless specks that drift in the background and show the current, and every blast that disturbs it.

local arena = require("arena")
local ffi = require("ffi")

local Items = ffi.typeof("struct { float x, y, vx, vy, age; }[?]")

---@class swarm.Dust
---@field items any
---@field private random corsac.Random
local Dust = { count = 10000, life = 7 }
Dust.__index = Dust

---@param field swarm.Field
---@param random corsac.Random
---@return swarm.Dust
function Dust.new(field, random)
  local self = setmetatable({ items = Items(Dust.count), random = random }, Dust)
  for i = 0, Dust.count - 1 do
    local speck = self.items[i]
    speck.x, speck.y = random:number(0, arena.width), random:number(0, arena.height)
    speck.age = random:number(0, Dust.life)
  end
  -- Threads take a few seconds to form.
  for _ = 1, 45 do
    self:step(1 / 15, field)
  end
  return self
end

---@param dt number
---@param field swarm.Field
function Dust:step(dt, field)
  local items, cells = self.items, field.cells
  for i = 0, Dust.count - 1 do
    local speck = items[i]
    local cell = cells[arena.cellAt(speck.x, speck.y)]
    speck.vx = speck.vx + (cell.flowX + cell.pushX - speck.vx) * 12 * dt
    speck.vy = speck.vy + (cell.flowY + cell.pushY - speck.vy) * 12 * dt
    speck.x, speck.y, speck.age = speck.x + speck.vx * dt, speck.y + speck.vy * dt, speck.age + dt
    if speck.age >= Dust.life or not arena.contains(speck.x, speck.y) then
      speck.x, speck.y, speck.age = self.random:number() * arena.width, self.random:number() * arena.height, 0
    end
  end
end

return Dust
