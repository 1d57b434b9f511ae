-- The head of a brood. Each kind hunts in its own way.

local Brood = require("swarm.brood")
local arena = require("arena")

local atan2, cos, pi, sin = math.atan2, math.cos, math.pi, math.sin

---@class swarm.QueenKind
---@field head number[]
---@field tail number[]
---@field spits? boolean
---@field hunt fun(queen: swarm.Queen, bearing: number, distance: number): number, number a heading, and a pace

---@class swarm.Queen
---@field kind swarm.QueenKind
---@field brood swarm.Brood
---@field x number
---@field y number
---@field heading number
---@field speed number
---@field health number from 1 down to 0
---@field flash number from 1 down to 0, after a hit
---@field clock number
---@field reload number seconds until she may spit
---@field rearing? boolean about to charge
local Queen = { radius = 22 }
Queen.__index = Queen

---@type swarm.QueenKind[]
Queen.kinds = {
  { -- The weaver snakes towards the ship.
    head = { 0.15, 0.95, 1 },
    tail = { 0.1, 0.25, 1 },
    hunt = function(queen, bearing)
      return bearing + 1.25 * sin(queen.clock * 1.7), 1
    end,
  },
  { -- The lancer prowls, rears up, and charges in a straight line.
    head = { 1, 0.22, 0.55 },
    tail = { 0.5, 0.1, 1 },
    hunt = function(queen, bearing)
      local beat = queen.clock % 5.5
      queen.rearing = beat > 3.6 and beat < 4.5
      if beat >= 4.5 then
        return queen.heading, 2.3
      elseif queen.rearing then
        return bearing, 0.55
      end
      return bearing - 1.2 + 0.6 * sin(queen.clock * 2.3), 1
    end,
  },
  { -- The coiler circles it, ever closer, and spits venom.
    head = { 0.45, 1, 0.3 },
    tail = { 0, 0.55, 0.6 },
    spits = true,
    hunt = function(queen, bearing, distance)
      local ring = 330 - queen.clock % 12 * 24
      return bearing + math.min(2.2, pi / 2 * (ring / distance) ^ 2), 1.3
    end,
  },
}

---@class swarm.QueenOptions
---@field kind swarm.QueenKind
---@field angle number where she starts, as seen from the arena's centre
---@field speed number
---@field count integer motes
---@field patrolling? boolean already in the arena, instead of about to enter it

---@param options swarm.QueenOptions
---@param random corsac.Random
---@return swarm.Queen
function Queen.new(options, random)
  local kind, angle = options.kind, options.angle
  local reach = 130 + math.min(arena.width / math.abs(cos(angle)), arena.height / math.abs(sin(angle))) / 2
  local self = setmetatable({
    kind = kind,
    x = arena.width / 2 + cos(angle) * reach,
    y = arena.height / 2 + sin(angle) * reach,
    heading = angle + pi,
    speed = options.speed,
    health = 1,
    flash = 0,
    reload = 0.4,
    clock = random:number(0, 2),
  }, Queen)

  local path, vx, vy = Brood.newPath(), -cos(angle) * self.speed, -sin(angle) * self.speed
  for i = 0, Brood.nodes - 1 do
    path[i] = { self.x - vx * i / 60, self.y - vy * i / 60, vx, vy }
  end
  for _ = 1, options.patrolling and Brood.nodes * 1.5 or 0 do
    self:swim(1 / 60, path)
  end
  self.brood = Brood.new(path, { count = options.count, width = 30, head = kind.head, tail = kind.tail }, random)
  return self
end

---Moves, and adds a node to the front of the path.
---@param dt number
---@param path any
---@param prey? swarm.Ship without one she patrols the arena's rim
function Queen:swim(dt, path, prey)
  self.clock, self.flash, self.rearing = self.clock + dt, math.max(0, self.flash - 8 * dt), false
  local centerX, centerY = arena.width / 2, arena.height / 2
  local heading, pace
  if not prey then
    local ahead = atan2((self.y - centerY) / 310, (self.x - centerX) / 610) + 0.3
    heading = atan2(centerY + sin(ahead) * 310 - self.y, centerX + cos(ahead) * 610 - self.x)
    heading, pace = heading + 0.5 * sin(self.clock * 2.2), 1
  elseif arena.contains(self.x, self.y) then
    local dx, dy = prey.x - self.x, prey.y - self.y
    heading, pace = self.kind.hunt(self, atan2(dy, dx), math.sqrt(dx * dx + dy * dy) + 1)
  else
    heading, pace = atan2(centerY - self.y, centerX - self.x), 1
  end

  local turn, limit = (heading - self.heading + pi) % (2 * pi) - pi, self.speed / 85
  self.heading = self.heading + math.max(-limit, math.min(limit, turn * 4)) * dt
  local speed = math.sqrt(path[0].vx ^ 2 + path[0].vy ^ 2)
  speed = speed + (self.speed * pace - speed) * 7 * dt
  local vx, vy = cos(self.heading) * speed, sin(self.heading) * speed
  self.x, self.y = self.x + vx * dt, self.y + vy * dt

  for i = Brood.nodes - 1, 1, -1 do
    path[i] = path[i - 1]
  end
  path[0] = { self.x, self.y, vx, vy }
end

---@param dt number
---@return boolean due she spits in this step
function Queen:spits(dt)
  if not (self.kind.spits and self:isAlive() and arena.contains(self.x, self.y)) then
    return false
  end
  self.reload = self.reload <= 0 and 1.9 or self.reload - dt
  return self.reload <= 0
end

---@return boolean
function Queen:isAlive()
  return not self.brood.fuse
end

return Queen
