-- The rules, from the first wave to the last life.

local Queen = require("swarm.queen")
local Ship = require("play.ship")
local arena = require("arena")
local waves = require("play.waves")

local maxLives, maxChain, queenPoints = 3, 9, 2000
local sparksPerNova, stingingCrowd = 12000, 14

---@alias swarm.Event "shot"|"spit"|"hit"|"kill"|"hurt"|"nova"|"ready"|"gather"|"wave"

---@class swarm.Ring a shock wave
---@field x number
---@field y number
---@field reach number
---@field heat number
---@field progress number from 0 to 1
---@field radius number
---@field label? string

---@alias swarm.Drop { x: number, y: number, vx: number, vy: number }

---@class swarm.Round
---@field swarm swarm.Swarm
---@field ship swarm.Ship
---@field wave swarm.Wave
---@field rings swarm.Ring[]
---@field venom swarm.Drop[]
---@field score integer
---@field burnt integer motes
---@field lives integer
---@field charge number the nova is ready at 1
---@field chain integer multiplies every point, and adds barrels to the gun
---@field chainLeft number seconds
---@field waveAge number seconds
---@field private hatched integer queens
---@field private nextQueen number seconds
---@field private notify fun(event: swarm.Event, x: number)
local Round = { maxLives = maxLives, chainSeconds = 2 }
Round.__index = Round

---@param swarm swarm.Swarm
---@param notify fun(event: swarm.Event, x: number) hears what happens, and where
---@return swarm.Round
function Round.new(swarm, notify)
  local self = setmetatable({ swarm = swarm, notify = notify, ship = Ship.new(), rings = {}, venom = {} }, Round)
  self.score, self.burnt, self.hatched = 0, 0, 0
  self.lives, self.charge, self.chain, self.chainLeft = maxLives, 0, 1, 0
  swarm:clear()
  self:beginWave(1)
  return self
end

---@private
---@param number integer
function Round:beginWave(number)
  self.wave, self.waveAge, self.nextQueen = waves(number), 0, number == 1 and 0.3 or 2
  self.lives = math.min(maxLives, self.lives + 1)
  self.notify("wave", arena.width / 2)
end

---@param x number
---@param y number
---@return swarm.Queen? queen the nearest that is alive and in the arena
---@return number distance
function Round:nearestQueen(x, y)
  local nearest, least = nil, math.huge
  for _, queen in ipairs(self.swarm.queens) do
    local distance = math.sqrt((queen.x - x) ^ 2 + (queen.y - y) ^ 2)
    if distance < least and queen:isAlive() and arena.contains(queen.x, queen.y) then
      nearest, least = queen, distance
    end
  end
  return nearest, least
end

---@private
---@param at { x: number, y: number }
---@param reach number
---@param heat number
---@param label? string
function Round:addRing(at, reach, heat, label)
  table.insert(self.rings, { x = at.x, y = at.y, reach = reach, heat = heat, progress = 0, radius = 0, label = label })
end

---@private
---@param dt number
---@param orders swarm.Orders
function Round:stepShip(dt, orders)
  local ship, field = self.ship, self.swarm.field
  local queen, distance = self:nearestQueen(ship.x, ship.y)
  ship:fly(dt, orders, orders.aim or queen and ship:aimAt(queen, distance) or ship.aim)
  if orders.fire and ship:shoot(math.min(3, 1 + math.floor(self.chain / 3))) then
    self.notify("shot", ship.x)
  end
  if orders.nova and self.charge >= 1 then
    self.charge, ship.shield = 0, math.max(ship.shield, 1)
    self:addRing(ship, 340, 1)
    self.notify("nova", ship.x)
  end
  if distance < Queen.radius + Ship.radius or field:crowdAround(ship.x, ship.y) >= stingingCrowd then
    self:sting()
  end
end

---@private
function Round:sting()
  local ship = self.ship
  if ship.shield == 0 then
    self.lives, self.chainLeft, ship.shield = self.lives - 1, 0, 2.5
    self.swarm.sparks:burst(ship.x, ship.y, 1200, 1500)
    self:addRing(ship, 150, 0.5)
    self.notify("hurt", ship.x)
  end
end

---Venom flies to where the ship was, so that keeping still is fatal. Fire burns it.
---@private
---@param dt number
function Round:stepVenom(dt)
  local ship, venom = self.ship, self.venom
  for _, queen in ipairs(self.swarm.queens) do
    if queen:spits(dt) then
      local angle, speed = math.atan2(ship.y - queen.y, ship.x - queen.x), self.wave.speed * 1.3
      table.insert(venom, { x = queen.x, y = queen.y, vx = math.cos(angle) * speed, vy = math.sin(angle) * speed })
      self.notify("spit", queen.x)
    end
  end
  for i = #venom, 1, -1 do
    local drop = venom[i]
    drop.x, drop.y = drop.x + drop.vx * dt, drop.y + drop.vy * dt
    if (drop.x - ship.x) ^ 2 + (drop.y - ship.y) ^ 2 < (Ship.radius + 6) ^ 2 then
      self:sting()
    end
    if not arena.contains(drop.x, drop.y) or self.swarm.field:at(drop.x, drop.y).heat > 0.4 then
      table.remove(venom, i)
    end
  end
end

---@private
---@param dt number
function Round:stepShots(dt)
  local shots, field = self.ship.shots, self.swarm.field
  for i = #shots, 1, -1 do
    local shot = shots[i]
    shot.x, shot.y, shot.life = shot.x + shot.vx * dt, shot.y + shot.vy * dt, shot.life - dt
    field:blast(shot.x, shot.y, 0, 36, 130, 0)
    local queen, distance = self:nearestQueen(shot.x, shot.y)
    if queen and distance < Queen.radius + 6 then
      queen.health, queen.flash, shot.life = queen.health - 1 / self.wave.toughness, 1, 0
      self.swarm.sparks:burst(shot.x, shot.y, 16, 700)
      self.notify("hit", shot.x)
    elseif field:at(shot.x, shot.y).crowd >= 3 then
      field:blast(shot.x, shot.y, 0, 9, 0, 0.4)
      shot.life = shot.life - 0.1
    end
    if shot.life <= 0 then
      table.remove(shots, i)
    end
  end
end

---Kills the queens that are shot down or caught in a fierce fire, and sends in others.
---@private
---@param dt number
function Round:stepQueens(dt)
  local swarm, wave, alive = self.swarm, self.wave, 0
  for _, queen in ipairs(swarm.queens) do
    local burning = arena.contains(queen.x, queen.y) and swarm.field:at(queen.x, queen.y).heat > 0.6
    if queen:isAlive() and (queen.health <= 0 or burning) then
      self.chain, self.chainLeft = self.chainLeft > 0 and math.min(maxChain, self.chain + 1) or 1, Round.chainSeconds
      self.score, wave.killed = self.score + queenPoints * self.chain, wave.killed + 1
      queen.brood:ignite()
      swarm.sparks:burst(queen.x, queen.y, 400, 1300)
      self:addRing(queen, 110, 0, self.chain > 1 and "×" .. self.chain or nil)
      self.notify("kill", queen.x)
    end
    alive = alive + (queen:isAlive() and 1 or 0)
  end

  self.nextQueen, self.waveAge = self.nextQueen - dt, self.waveAge + dt
  if wave.killed >= wave.queens then
    self:beginWave(wave.number + 1)
  elseif alive < wave.atOnce and self.nextQueen <= 0 then
    self.hatched, self.nextQueen = self.hatched + 1, 0.6
    -- Never from the ship's own side of the arena.
    local away = math.atan2(arena.height / 2 - self.ship.y, arena.width / 2 - self.ship.x)
    local kind, angle = Queen.kinds[self.hatched % wave.kinds + 1], away + swarm.random:number(-2.1, 2.1)
    swarm:hatch({ kind = kind, angle = angle, speed = wave.speed, count = wave.motes }).brood.hostile = true
  end
end

---@private
---@param dt number
function Round:stepRings(dt)
  for i = #self.rings, 1, -1 do
    local ring = self.rings[i]
    local before = ring.radius
    ring.progress = math.min(1, ring.progress + dt / 0.8)
    ring.radius = ring.reach * (1 - (1 - ring.progress) ^ 3)
    local push = (1 - ring.progress) ^ 2 * (200 + ring.reach)
    self.swarm.field:blast(ring.x, ring.y, before, ring.radius + 24, push, ring.progress < 0.7 and ring.heat or 0)
    if ring.progress == 1 then
      table.remove(self.rings, i)
    end
  end
end

---@param dt number
---@param orders swarm.Orders
function Round:step(dt, orders)
  self:stepRings(dt)
  if self.lives == 0 then
    self.swarm:step(dt)
    return
  end
  local burnt, gathered = self.swarm:step(dt, self.ship)
  self.burnt, self.score = self.burnt + burnt, self.score + (burnt + gathered) * self.chain
  if gathered > 0 and self.charge < 1 then
    self.charge = math.min(1, self.charge + gathered / sparksPerNova)
    self.notify(self.charge == 1 and "ready" or "gather", self.ship.x)
  end
  self.chainLeft = math.max(0, self.chainLeft - dt)
  self.chain = self.chainLeft > 0 and self.chain or 1
  self:stepShots(dt)
  self:stepQueens(dt)
  self:stepVenom(dt)
  self:stepShip(dt, orders)
end

return Round
