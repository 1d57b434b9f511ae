-- A series of one race or several, with the same ships: who starts where, and the points.

local Race = require("race")
local corsac = require("corsac")

local points = { 10, 8, 6, 5, 4, 3, 2, 1 }

---@class halfpipe.Standing: halfpipe.Entry
---@field points integer
---@field gained integer in the last race

---@class halfpipe.Cup
---@field courses halfpipe.Course[]
---@field round integer
---@field standings halfpipe.Standing[] the leader first
---@field seed integer
local Cup = {}
Cup.__index = Cup

---The skills of the weakest and the strongest rival.
Cup.levels = {
  { name = "Rookie", 0, 0.3 },
  { name = "Pro", 0.35, 0.7 },
  { name = "Ace", 0.75, 1 },
}

---@class halfpipe.CupOptions
---@field ships halfpipe.Ship[] all of them; rivals take those that no player has
---@field chosen halfpipe.Ship[] by player
---@field courses halfpipe.Course[]
---@field level integer
---@field seed integer
---@field demo? boolean the computer drives the players too

---@param options halfpipe.CupOptions
---@return halfpipe.Cup
function Cup.new(options)
  local level, standings, taken, spare = Cup.levels[options.level], {}, {}, {}
  for player, ship in ipairs(options.chosen) do
    taken[ship] = true
    standings[player] = { ship = ship, player = player, skill = options.demo and level[2] or nil }
  end
  for _, ship in ipairs(options.ships) do
    spare[#spare + 1] = not taken[ship] and ship or nil
  end
  corsac.math.Random.new(options.seed):shuffle(spare)
  local rivals = #points - #standings
  for i = 1, rivals do
    table.insert(standings, { ship = spare[i], skill = corsac.math.lerp(level[1], level[2], i / rivals) })
  end
  for _, standing in ipairs(standings) do
    standing.points, standing.gained = 0, 0
  end
  return setmetatable({ courses = options.courses, round = 1, standings = standings, seed = options.seed }, Cup)
end

---This round's race. The leader starts last, as the players do at first.
---@return halfpipe.Race
function Cup:newRace()
  local grid = {}
  for i, standing in ipairs(self.standings) do
    grid[#self.standings + 1 - i] = standing
  end
  self.seed = self.seed + 1
  return Race.new(self.courses[self.round], grid, self.seed)
end

---Gives the points for a race that everyone has finished. That race settles ties.
---@param race halfpipe.Race
function Cup:score(race)
  for i, standing in ipairs(self.standings) do
    standing.gained = points[race.racers[#self.standings + 1 - i].place]
    standing.points = standing.points + standing.gained
  end
  table.sort(self.standings, function(a, b)
    return a.points > b.points or a.points == b.points and a.gained > b.gained
  end)
end

return Cup
