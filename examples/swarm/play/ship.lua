-- The player's ship and its shots.

local arena = require("arena")
local clamp = require("corsac").math.clamp

local topSpeed, margin = 350, 18
local shotSpeed, shotSeconds, reloadSeconds = 900, 0.42, 0.1

---What the player, or the computer, wants in one step.
---@class swarm.Orders
---@field moveX number
---@field moveY number down is positive
---@field aim? number an angle; without one the ship aims at the nearest queen
---@field fire boolean
---@field nova boolean

---@class swarm.Shot
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field life number seconds, which run out faster among motes

---@class swarm.Ship
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field aim number
---@field reload number seconds
---@field shield number seconds for which nothing hurts it
---@field shots swarm.Shot[]
---@field trail { x: number, y: number }[] newest first
local Ship = { radius = 9 }
Ship.__index = Ship

---@return swarm.Ship
function Ship.new()
  local x, y = arena.width / 2, arena.height * 0.62
  local ship = { x = x, y = y, vx = 0, vy = 0, aim = -math.pi / 2, reload = 0, shield = 2, shots = {}, trail = {} }
  return setmetatable(ship, Ship)
end

---@param dt number
---@param orders swarm.Orders
---@param aim number
function Ship:fly(dt, orders, aim)
  self.vx = self.vx + (orders.moveX * topSpeed - self.vx) * 11 * dt
  self.vy = self.vy + (orders.moveY * topSpeed - self.vy) * 11 * dt
  self.x = clamp(self.x + self.vx * dt, margin, arena.width - margin)
  self.y = clamp(self.y + self.vy * dt, margin, arena.height - margin)
  self.aim = self.aim + ((aim - self.aim + math.pi) % (2 * math.pi) - math.pi) * 24 * dt
  self.reload, self.shield = self.reload - dt, math.max(0, self.shield - dt)
  table.insert(self.trail, 1, { x = self.x, y = self.y })
  self.trail[32] = nil
end

---@param queen swarm.Queen
---@param distance number
---@return number angle at which a shot meets her, if she swims straight on
function Ship:aimAt(queen, distance)
  local head, seconds = queen.brood.path[0], distance / shotSpeed
  return math.atan2(head.y + head.vy * seconds - self.y, head.x + head.vx * seconds - self.x)
end

---@param barrels integer
---@return boolean fired
function Ship:shoot(barrels)
  if self.reload > 0 then
    return false
  end
  self.reload = reloadSeconds
  for barrel = 1, barrels do
    local angle = self.aim + (barrel - (barrels + 1) / 2) * 0.13
    local dx, dy = math.cos(angle), math.sin(angle)
    local x, y = self.x + dx * 16, self.y + dy * 16
    table.insert(self.shots, { x = x, y = y, vx = dx * shotSpeed, vy = dy * shotSpeed, life = shotSeconds })
  end
  return true
end

return Ship
