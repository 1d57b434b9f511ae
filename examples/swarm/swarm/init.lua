-- Everything that swims, on every screen of the game. It knows nothing of rules or of drawing.

local Dust = require("swarm.dust")
local Field = require("swarm.field")
local Queen = require("swarm.queen")
local Sparks = require("swarm.sparks")
local lettering = require("swarm.lettering")

---@class swarm.Swarm
---@field random corsac.Random
---@field field swarm.Field
---@field dust swarm.Dust
---@field sparks swarm.Sparks
---@field broods swarm.Brood[]
---@field queens swarm.Queen[] a dead one stays, unseen, until her brood has burnt out
local Swarm = {}
Swarm.__index = Swarm

---@param random corsac.Random
---@return swarm.Swarm
function Swarm.new(random)
  local field = Field.new(random:integer(1, 1e6))
  local dust, sparks = Dust.new(field, random), Sparks.new(random)
  return setmetatable({ random = random, field = field, dust = dust, sparks = sparks, broods = {}, queens = {} }, Swarm)
end

---@param options swarm.QueenOptions
---@return swarm.Queen
function Swarm:hatch(options)
  local queen = Queen.new(options, self.random)
  table.insert(self.queens, queen)
  table.insert(self.broods, queen.brood)
  return queen
end

---Replaces everything with a heading, and a queen of each kind to swim around it.
---@param heading swarm.Heading
function Swarm:write(heading)
  local isFirst = #self.broods == 0
  self:clear()
  for i, kind in ipairs(Queen.kinds) do
    self:hatch({ kind = kind, angle = i * 2 * math.pi / 3, speed = 135, count = 5000, patrolling = isFirst })
  end
  for _, brood in ipairs(lettering(heading, self.random)) do
    table.insert(self.broods, brood)
  end
end

---Burns everything, harmlessly.
function Swarm:clear()
  for _, brood in ipairs(self.broods) do
    brood.hostile = false
    brood:ignite()
  end
end

---@param dt number
---@param ship? swarm.Ship
---@return integer burnt hostile motes
---@return integer gathered sparks
function Swarm:step(dt, ship)
  self.field:step(dt)
  self.dust:step(dt, self.field)
  for i = #self.queens, 1, -1 do
    local queen = self.queens[i]
    queen:swim(dt, queen.brood.path, ship)
    if queen.brood.count == 0 and not queen:isAlive() then
      table.remove(self.queens, i)
    end
  end
  local burnt = 0
  for i = #self.broods, 1, -1 do
    local brood = self.broods[i]
    burnt = burnt + brood:step(dt, self.field, self.sparks, ship) * (brood.hostile and 1 or 0)
    if brood.count == 0 then
      table.remove(self.broods, i)
    end
  end
  return burnt, self.sparks:step(dt, self.field, ship)
end

return Swarm
