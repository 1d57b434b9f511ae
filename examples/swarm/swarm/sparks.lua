-- What is left of burnt motes. Sparks fly apart, cool, and stream into a ship that comes near.

local arena = require("arena")
local ffi = require("ffi")

local capacity, reach = 16000, 330

local Items = ffi.typeof("struct { float x, y, vx, vy, age, life; }[?]")

---@class swarm.Sparks
---@field items any
---@field count integer
---@field private random corsac.Random
local Sparks = {}
Sparks.__index = Sparks

---@param random corsac.Random
---@return swarm.Sparks
function Sparks.new(random)
  return setmetatable({ items = Items(capacity), count = 0, random = random }, Sparks)
end

---Adds a spark, unless there are too many.
---@param x number
---@param y number
---@param vx number
---@param vy number
---@param spread? number the greatest speed that is added, in any direction
function Sparks:ember(x, y, vx, vy, spread)
  if self.count < capacity then
    local spark, random = self.items[self.count], self.random
    local angle = random:number() * 2 * math.pi
    local speed = (0.12 + 0.88 * random:number() ^ 2 * random:number()) * (spread or 420)
    spark.x, spark.y, spark.vx, spark.vy = x, y, vx + math.cos(angle) * speed, vy + math.sin(angle) * speed
    spark.age, spark.life = 0, 0.6 + 2.4 * random:number()
    self.count = self.count + 1
  end
end

---@param x number
---@param y number
---@param count integer
---@param spread number
function Sparks:burst(x, y, count, spread)
  for _ = 1, count do
    self:ember(x, y, 0, 0, spread)
  end
end

---@param dt number
---@param field swarm.Field
---@param ship? swarm.Ship
---@return integer gathered by the ship
function Sparks:step(dt, field, ship)
  local items, cells, count, gathered = self.items, field.cells, self.count, 0
  local shipX, shipY = ship and ship.x or 1e6, ship and ship.y or 1e6
  for i = count - 1, 0, -1 do
    local spark = items[i]
    local cell, dx, dy = cells[arena.cellAt(spark.x, spark.y)], shipX - spark.x, shipY - spark.y
    local distance = math.sqrt(dx * dx + dy * dy) + 0.01
    local pull = math.max(0, 1 - distance / reach) * math.min(1, spark.age * 1.5)
    local inwards, drag = pull * 900 / distance, (2.6 + 14 * pull * pull) * dt
    spark.vx = spark.vx + (cell.flowX * 1.8 + cell.pushX + (dx - dy * 0.45) * inwards - spark.vx) * drag
    spark.vy = spark.vy + (cell.flowY * 1.8 + cell.pushY + (dy + dx * 0.45) * inwards - spark.vy) * drag
    spark.x, spark.y, spark.age = spark.x + spark.vx * dt, spark.y + spark.vy * dt, spark.age + dt
    if distance < 30 or spark.age >= spark.life then
      gathered = gathered + (distance < 30 and 1 or 0)
      count = count - 1
      items[i] = items[count]
    end
  end
  self.count = count
  return gathered
end

return Sparks
