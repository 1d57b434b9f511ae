-- A race: the countdown, laps and ranking. It draws nothing and makes no sound; it lists `events` for those who do.

local Driver = require("race.driver")
local Racer = require("race.racer")
local corsac = require("corsac")

local abs = math.abs

---@class halfpipe.Entry
---@field ship halfpipe.Ship
---@field player? integer
---@field skill? number 0 to 1, if the computer drives

---@class halfpipe.Event
---@field kind string
---@field racer? halfpipe.Racer
---@field strength number 0 to 1

---@class halfpipe.Race
---@field course halfpipe.Course
---@field racers halfpipe.Racer[] in the order of the grid
---@field ranking halfpipe.Racer[] the leader first
---@field players halfpipe.Racer[]
---@field time number negative in the countdown
---@field events halfpipe.Event[] of the last step
---@field random corsac.Random
---@field revved table<halfpipe.Racer, number> since when each throttle has been down in the countdown
local Race = { dt = 1 / 60, countdown = 4.2, warmUp = 5, physics = { gravity = 620, push = 2.3, bounce = 0.45 } }
Race.__index = Race

---@param course halfpipe.Course
---@param entries halfpipe.Entry[] from the front of the grid
---@param seed integer
---@return halfpipe.Race
function Race.new(course, entries, seed)
  local self = setmetatable({ course = course, time = -Race.countdown, events = {}, revved = {} }, Race)
  self.racers, self.ranking, self.players, self.random = {}, {}, {}, corsac.math.Random.new(seed)
  for i, entry in ipairs(entries) do
    local racer = Racer.new(entry.ship, i % 2 == 1 and -13 or 13, -10 - 40 * i)
    racer.player, racer.place = entry.player, i
    racer.driver = entry.skill and Driver.new(self, racer, entry.skill)
    self.racers[i], self.ranking[i] = racer, racer
    if entry.player then
      self.players[entry.player] = racer
    end
  end
  return self
end

---@param kind string
---@param racer? halfpipe.Racer
---@param strength? number
function Race:report(kind, racer, strength)
  table.insert(self.events, { kind = kind, racer = racer, strength = math.min(strength or 1, 1) })
end

---A throttle that goes down in the last moment of the countdown gives a free boost.
---@param before number the time a step ago
function Race:countDown(before)
  if math.ceil(-before) ~= math.ceil(-self.time) and self.time > -3 then
    self:report(self.time < 0 and "count" or "go")
  end
  for _, racer in ipairs(self.racers) do
    self.revved[racer] = racer.controls.throttle > 0.5 and (self.revved[racer] or self.time) or nil
    if self.time >= 0 and (self.revved[racer] or -1) > -0.6 then
      racer.surge = 0.45
      self:report("launch", racer)
    end
  end
end

---@param racer halfpipe.Racer
function Race:findDraft(racer)
  local wanted = 0
  for _, other in ipairs(self.racers) do
    local gap = self.course.track:gap(racer.along, other.along)
    if gap > 10 and gap < 330 and other.solid and racer.speed > 400 and abs(other.across - racer.across) < 11 then
      wanted = 1
    end
  end
  racer.draft = corsac.math.moveTowards(racer.draft, wanted, 2 * self.dt)
end

---@param racer halfpipe.Racer
function Race:countLaps(racer)
  local past = racer.along - racer.lap * self.course.track.length
  if racer.time or past < 0 then
    return
  end
  local crossed = self.time - self.dt * past / math.max(racer.along - racer.last.along, past, 1e-9)
  local lapTime = crossed - racer.lapStart
  table.insert(racer.lapTimes, lapTime)
  racer.lapStart, racer.bestLap = crossed, math.min(racer.bestLap or lapTime, lapTime)
  if racer.lap < self.course.laps then
    racer.lap = racer.lap + 1
    self:report("lap", racer)
  else
    racer.time, racer.driver = crossed, racer.driver or Driver.new(self, racer, 0.5)
    self:report("finish", racer)
  end
end

---@param a halfpipe.Racer
---@param b halfpipe.Racer
local function isAhead(a, b)
  if a.time ~= b.time then
    return (a.time or math.huge) < (b.time or math.huge)
  elseif a.time or a.along == b.along then
    return a.place < b.place
  end
  return a.along > b.along
end

---Moves on by `Race.dt`. Set the players' `controls` first.
function Race:step()
  local before, dt = self.time, self.dt
  self.time, self.events = before + dt, {}
  for _, racer in ipairs(self.racers) do
    if racer.driver then
      racer.driver:drive()
    end
  end
  if before < 0 then
    self:countDown(before)
    return
  end

  for _, racer in ipairs(self.racers) do
    self:findDraft(racer)
    racer:drive(self, dt)
  end
  self.course.track:step(self.racers, dt, self.physics)
  for _, racer in ipairs(self.racers) do
    racer:react(self, dt)
    self:countLaps(racer)
  end
  table.sort(self.ranking, isAhead)
  for place, racer in ipairs(self.ranking) do
    racer.place = place
  end
end

---When the last of `racers` finished, or nil while any still races.
---@param racers halfpipe.Racer[]
---@return number?
function Race.finishOf(racers)
  local latest = 0
  for _, racer in ipairs(racers) do
    if not racer.time then
      return nil
    end
    latest = math.max(latest, racer.time)
  end
  return latest
end

---Lets the computer drive whoever is left to the finish, at once, so that everyone has a time.
function Race:runOut()
  for _, racer in ipairs(self.racers) do
    racer.driver = racer.driver or Driver.new(self, racer, 0)
  end
  local giveUp = self.time + 600
  while not Race.finishOf(self.racers) do
    assert(self.time < giveUp, "the computer cannot finish " .. self.course.name)
    self:step()
  end
  self.events = {}
end

return Race
