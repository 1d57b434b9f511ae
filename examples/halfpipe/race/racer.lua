-- One ship in a race: what its controls do, and what the road and the other ships do to it.
--
-- One store of energy is both shield and fuel for the boost. With none left, the next blow wrecks the ship.

local corsac = require("corsac")

local abs, band, max, min = math.abs, bit.band, math.max, math.min

local boostSpeed, boostCost, boostReserve = 1.36, 0.2, 0.04
local chargeRate, carveRate, draftRate = 0.62, 0.055, 0.04
local wreckSeconds, graceSeconds = 1.8, 1.5

---@class halfpipe.Controls
---@field steer number -1 to 1
---@field throttle number 0 to 1
---@field brake number 0 to 1
---@field boost boolean

---@class halfpipe.Racer: corsac.track.Craft
---@field ship halfpipe.Ship
---@field controls halfpipe.Controls
---@field player? integer whose view follows it
---@field driver? halfpipe.Driver the computer, if it drives
---@field pace number multiplies its top speed
---@field energy number 0 to 1
---@field boosting boolean
---@field cold boolean its boost has not warmed up yet
---@field surge number seconds of free boost left, from a pad or a good start
---@field draft number 0 to 1: how deep it is in another's slipstream
---@field charging boolean
---@field carving boolean it rides the outside wall of a turn
---@field wrecked number seconds until it is back
---@field grace number seconds for which nothing can hit it
---@field hurt number seconds since it was last damaged
---@field lean number its steering, smoothed
---@field last {across: number, along: number, lift: number, roll: number} a step ago
---@field place integer
---@field lap integer from 1
---@field lapStart number
---@field lapTimes number[]
---@field bestLap? number
---@field time? number at which it finished
local Racer = {}
Racer.__index = Racer

---@param ship halfpipe.Ship
---@param across number
---@param along number
---@return halfpipe.Racer
function Racer.new(ship, across, along)
  local model = ship.model
  local self = corsac.track.craft({ across = across, along = along, lift = 3, mass = model.mass, grip = 7.5 })
  self.width, self.length = model.width * ship.scale, model.length * ship.scale
  ---@cast self halfpipe.Racer
  self.ship, self.controls = ship, { steer = 0, throttle = 0, brake = 0, boost = false }
  self.pace, self.energy, self.surge, self.draft, self.lean = 1, 1, 0, 0, 0
  self.boosting, self.charging, self.carving = false, false, false
  self.wrecked, self.grace, self.hurt = 0, 0, math.huge
  self.lap, self.lapStart, self.lapTimes = 1, 0, {}
  self.last = { across = across, along = along, lift = 3, roll = 0 }
  return setmetatable(self, Racer)
end

---Turns the controls into forces, before the track's step.
---@param race halfpipe.Race
---@param dt number
function Racer:drive(race, dt)
  local ship, controls, last = self.ship, self.controls, self.last
  last.across, last.along, last.lift, last.roll = self.across, self.along, self.lift, self.roll
  self.lean = corsac.math.damp(self.lean, controls.steer, 14, dt)
  if self.wrecked > 0 then
    self.thrust, self.steer, self.drag, self.boosting = 0, 0, 2.5, false
    return
  end

  -- Starting takes more than keeping on, so that an empty ship does not stutter.
  self.cold = race.time < race.warmUp
  local boosting = controls.boost and not self.cold and self.energy > boostReserve * (self.boosting and 1 or 3)
  if boosting and not self.boosting then
    race:report("boost", self)
  end
  self.boosting = boosting
  self.energy = self.energy - (boosting and boostCost * dt or 0)

  local fast = (boosting and 1 or 0) + (self.surge > 0 and 1 or 0)
  local wanted = ship.topSpeed * self.pace * (1 + 0.07 * self.draft - 0.035 * abs(self.lean))
  wanted = wanted * (fast > 0 and boostSpeed + 0.14 * (fast - 1) or controls.throttle)
  local rate = self.speed > wanted and 0.55 or fast > 0 and 1.2 + ship.pickup or ship.pickup
  self.thrust, self.drag = wanted * rate, rate + 0.9 * controls.brake
  self.steer = self.lean * ship.agility * (1 + 0.5 * controls.brake) * (self.airborne and 0.6 or 1)
end

---@param race halfpipe.Race
---@param amount number
function Racer:damage(race, amount)
  if self.grace > 0 or self.wrecked > 0 or self.time then
    return
  end
  self.energy, self.hurt = self.energy - amount / self.ship.armor, 0
  if self.energy <= 0 then
    self:wreck(race)
  end
end

---@param race halfpipe.Race
function Racer:wreck(race)
  self.energy, self.wrecked, self.surge, self.solid = 0, wreckSeconds, 0, false
  race:report("wreck", self)
end

---@param race halfpipe.Race
function Racer:respawn(race)
  local road = race.course.track
  for along = self.along, self.along + road.length, road.blockLength do
    if road:isRoad(0, along) and road:isRoad(0, along + 8 * road.blockLength) then
      self.along = along
      break
    end
  end
  self.across, self.lift, self.drift, self.climb, self.speed = 0, self.hover, 0, 0, 0.55 * self.ship.topSpeed
  self.last.across, self.last.along, self.last.lift = 0, self.along, self.lift
  self.energy, self.wrecked, self.grace = 0.5, 0, graceSeconds
  race:report("respawn", self)
end

---@param race halfpipe.Race
---@param dt number
function Racer:meetMarks(race, dt)
  local bits = race.course.bits
  if band(self.marks, bits.boost) ~= 0 then
    if self.surge < 0.55 then
      self.speed = self.speed + 70
      race:report("pad", self)
    end
    self.surge = max(self.surge, 0.7)
  end
  if band(self.marks, bits.hazard) ~= 0 then
    self.speed = self.speed * (1 - 1.1 * dt)
    self:damage(race, 0.3 * dt)
    race:report("burn", self)
  end
  self.charging = band(self.marks, bits.charge) ~= 0
end

---Takes the results of the track's step.
---@param race halfpipe.Race
---@param dt number
function Racer:react(race, dt)
  self.surge, self.grace, self.hurt = max(self.surge - dt, 0), max(self.grace - dt, 0), self.hurt + dt
  self.charging, self.carving = false, false
  if self.wrecked > 0 then
    self.wrecked = self.wrecked - dt
    if self.wrecked <= 0 then
      self:respawn(race)
    end
    return
  end
  self.solid = self.grace == 0

  self:meetMarks(race, dt)
  if self.edge ~= 0 and self.speed > 60 then
    self.speed = self.speed * (1 - 0.55 * dt - min(self.edgeImpact * 0.0005, 0.1))
    self:damage(race, 0.07 * dt + self.edgeImpact * 0.00035)
    race:report("scrape", self, self.edgeImpact / 120)
  end
  if self.impact > 12 then
    self:damage(race, min(self.impact * 0.0005, 0.1))
    race:report("bump", self, self.impact / 120)
  end
  if self.lift < -40 and self.wrecked == 0 then
    self:wreck(race)
  end

  local curve = race.course.track:blockAt(self.along).curve
  self.carving = self.edge == 0 and not self.airborne and abs(curve) > 1 and self.roll * curve < -0.7 * abs(curve)
  if self.wrecked == 0 then
    local gain = (self.charging and chargeRate or 0) + (self.carving and carveRate or 0) + draftRate * self.draft
    self.energy = min(self.energy + gain * dt, 1)
  end
end

return Racer
