-- The computer at the controls. A few times a second it weighs the lanes across the road; in between, it steers for the
-- one that it chose.

local corsac = require("corsac")

local abs, band, max, min = math.abs, bit.band, math.max, math.min
local clamp, lerp = corsac.math.clamp, corsac.math.lerp

local laneWidth = 8

---@class halfpipe.Driver
---@field race halfpipe.Race
---@field racer halfpipe.Racer
---@field skill number 0 to 1
---@field lane number across
---@field habit number the lane that it likes, for now
---@field nextPlan number
---@field launch number when it opens the throttle
---@field reserve number the energy that it will not boost with
---@field safeSpeed number
local Driver = {}
Driver.__index = Driver

---@param race halfpipe.Race
---@param racer halfpipe.Racer
---@param skill number
---@return halfpipe.Driver
function Driver.new(race, racer, skill)
  local self = { race = race, racer = racer, skill = skill, lane = racer.across, habit = racer.across }
  self.nextPlan, self.safeSpeed = 0, math.huge
  self.launch = race.random:chance(0.4 + 0.6 * skill) and -0.3 or -1.5
  self.reserve = race.random:number(0.2, 0.4) + 0.25 * (1 - skill)
  return setmetatable(self, Driver)
end

---What a turn and a wall together do to a ship there, as a sideways acceleration.
---@param across number
---@param along number
---@param speed number
---@return number
function Driver:pullAt(across, along, speed)
  local road, physics = self.race.course.track, self.race.physics
  local _, _, _, roll = road:fold(across, along)
  local push = physics.push * road:blockAt(along).curve * (speed / road.blockLength) ^ 2
  return -push * math.cos(roll) - physics.gravity * math.sin(roll)
end

---@param lane number
---@return number
function Driver:worthOfRoad(lane)
  local racer, road, bits = self.racer, self.race.course.track, self.race.course.bits
  local worth, padded = 0, false
  for step = 1, math.floor(lerp(6, 11, self.skill)) do
    local along = racer.along + step * road.blockLength
    local left, right = road:edges(along)
    local marks, weight = road:marksAt(lane, along), 1 - step / 16
    if lane < left + racer.width * 0.8 or lane > right - racer.width * 0.8 then
      worth = worth - (step <= 6 and 12 or 1) * weight
    elseif not road:isRoad(lane, along) or band(marks, bits.hazard) ~= 0 then
      worth = worth - 5 * weight
    elseif band(marks, bits.boost) ~= 0 and not padded then
      worth, padded = worth + lerp(3, 12, self.skill), true
    elseif band(marks, bits.charge) ~= 0 then
      worth = worth + 4 * (1 - racer.energy)
    end
    if step <= 5 then
      local effort = abs(self:pullAt(lane, along, racer.speed)) / racer.ship.agility
      worth = worth + 0.006 * self.skill * lane * road:blockAt(along).curve - 0.5 * effort - 6 * max(effort - 0.85, 0)
    end
  end
  return worth
end

---It tucks in behind a ship that is well ahead, and pulls out to pass one that it is about to hit.
---@param lane number
---@return number
function Driver:worthOfTraffic(lane)
  local racer, worth = self.racer, 0
  for _, other in ipairs(self.race.racers) do
    local gap = self.race.course.track:gap(racer.along, other.along)
    if other ~= racer and other.solid and gap > -24 and gap < 330 then
      local inLane = abs(other.across - lane) < (racer.width + other.width) / 2 + 3
      if gap < 30 + 0.6 * max(racer.speed - other.speed, 0) then
        local inTheWay = gap < 24 and (other.across - racer.across) * (other.across - lane) < 0
        worth = worth - ((inLane or inTheWay) and 10 or 0)
      elseif inLane then
        worth = worth + 1.5 * self.skill
      end
    end
  end
  return worth
end

---The most at which it could hold the outside of each turn ahead.
---@return number
function Driver:findSafeSpeed()
  local racer, road, safe = self.racer, self.race.course.track, math.huge
  for step = 1, 7, 2 do
    local along = racer.along + step * road.blockLength
    local curve, left, right = road:blockAt(along).curve, road:edges(along)
    local outside, inwards = curve > 0 and left + racer.width or right - racer.width, curve > 0 and 1 or -1
    local held = self:pullAt(outside, along, 0) * inwards
    local pushed = held - self:pullAt(outside, along, 1) * inwards
    safe = min(safe, math.sqrt(max(held + 1.1 * racer.ship.agility, 1) / max(pushed, 1e-9)) + 12 * step)
  end
  return safe
end

function Driver:plan()
  local race, racer = self.race, self.racer
  if race.random:chance(0.06) then
    self.habit = race.random:number(-30, 30)
  end
  local best, half = -math.huge, math.floor(race.course.track.width / 2 / laneWidth)
  for lane = -half * laneWidth, half * laneWidth, laneWidth do
    local worth = self:worthOfRoad(lane) + self:worthOfTraffic(lane)
    worth = worth - 0.045 * abs(lane - racer.across) - lerp(0.06, 0.015, self.skill) * abs(lane - self.habit)
    if worth > best then
      best, self.lane = worth, lane
    end
  end
  self.safeSpeed = self:findSafeSpeed()
  self.nextPlan = race.time + lerp(0.3, 0.1, self.skill) * race.random:number(0.8, 1.2)
end

---A rival eases off when it is far ahead of every player, and tries harder when it is far behind them all.
---@return number
function Driver:findPace()
  local racer, ahead, behind = self.racer, math.huge, math.huge
  local pace = lerp(0.91, 1, self.skill)
  if racer.player or #self.race.players == 0 then
    return pace
  end
  -- The front of the field gets away at the start, so that it has to be caught.
  pace = pace + (0.04 + 0.022 * (8 - racer.place)) * clamp(1.5 - self.race.time / 20, 0, 1)
  for _, player in ipairs(self.race.players) do
    ahead, behind = min(ahead, racer.along - player.along), min(behind, player.along - racer.along)
  end
  return pace + 0.05 * clamp((behind - 300) / 1500, 0, 1) - 0.06 * clamp((ahead - 600) / 2000, 0, 1)
end

---Sets the racer's controls for this step.
function Driver:drive()
  local race, racer, controls = self.race, self.racer, self.racer.controls
  if race.time < 0 then
    controls.throttle = race.time > self.launch and 1 or 0
    return
  elseif race.time >= self.nextPlan then
    self:plan()
  end
  racer.pace = self:findPace()

  local wantedDrift = clamp(6 * (self.lane - racer.across), -130, 130)
  local force = 14 * (wantedDrift - racer.drift) + racer.grip * racer.drift
  force = force - self:pullAt(racer.across, racer.along + 0.07 * racer.speed, racer.speed)
  controls.steer = clamp(force / racer.ship.agility, -1, 1)
  controls.throttle, controls.brake = 1, racer.speed > self.safeSpeed and 1 or 0

  local toGo = race.course.laps * race.course.track.length - racer.along
  local reserve = toGo < 4000 and 0.12 or self.reserve
  local spare = racer.energy > reserve + (racer.boosting and 0 or 0.2)
  local isWarm = race.time > race.warmUp + racer.place / 4
  local clear = isWarm and self.safeSpeed > 1.3 * racer.ship.topSpeed and racer.surge == 0
  controls.boost = spare and not racer.time and (clear or racer.boosting and controls.brake == 0)
end

return Driver
