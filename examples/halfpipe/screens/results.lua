-- How a race ended; then, in a Grand Prix, the standings.

local Attract = require("screens.attract")
local Menu = require("screens.menu")
local showroom = require("view.showroom")
local text = require("ui.text")

local demoSeconds = 6

---@class halfpipe.Row
---@field ship halfpipe.Ship
---@field player? integer
---@field cells string[]
---@field records boolean[] by cell

---@class halfpipe.Results: halfpipe.Screen
---@field game halfpipe.Game
---@field title string
---@field headings string[]
---@field rows halfpipe.Row[]
---@field menu halfpipe.Menu
---@field attract halfpipe.Attract
---@field champion? halfpipe.Ship
local Results = {}
Results.__index = Results

---@param game halfpipe.Game
---@param cup halfpipe.Cup
---@param race halfpipe.Race
---@param records table<"lap"|"race", halfpipe.Racer>
function Results.new(game, cup, race, records)
  race:runOut()
  cup:score(race)
  local self = setmetatable({ game = game, attract = Attract.new(game, race.course, race), rows = {} }, Results)
  self.title, self.headings = race.course.name, { "Time", "Best lap" }
  for place, racer in ipairs(race.ranking) do
    local cells = { text.time(racer.time), text.time(racer.bestLap) }
    local isRecord = { records.race == racer, records.lap == racer }
    self.rows[place] = { ship = racer.ship, player = racer.player, cells = cells, records = isRecord }
  end
  self:keepPlaces(race.course.id)

  if #cup.courses > 1 then
    local function accept()
      self:showStandings(cup)
    end
    self.menu = Menu.new(game, { { label = "Standings", accept = accept } })
  else
    local again = self:link("Race again", "racing", game:newCup())
    self.menu = Menu.new(game, { again, self:link("Change course", "courses"), self:link("Title", "title") })
  end
  return self
end

---@param label string
---@param screen string
---@param cup? halfpipe.Cup
---@return halfpipe.Item
function Results:link(label, screen, cup)
  local function accept()
    self.game:show(screen, cup)
  end
  return { label = label, accept = accept }
end

---@param id string
function Results:keepPlaces(id)
  for place, row in ipairs(self.rows) do
    if row.player and not self.game.options.demo then
      self.game.profile:offerPlace(id, self.game.level, place)
    end
  end
  self.game.profile:save()
end

---@param cup halfpipe.Cup
function Results:showStandings(cup)
  local game, isOver = self.game, cup.round == #cup.courses
  self.age, self.headings = 0, { "Points", "Gained" }
  for place, standing in ipairs(cup.standings) do
    local cells = { tostring(standing.points), "+" .. standing.gained }
    self.rows[place] = { ship = standing.ship, player = standing.player, cells = cells, records = {} }
  end
  if isOver then
    local winner = cup.standings[1]
    self.title = (winner.player and "Player " .. winner.player or winner.ship.name) .. " wins"
    self.champion = winner.ship
    self.menu = Menu.new(game, { self:link("New Grand Prix", "garage"), self:link("Title", "title") })
    self:keepPlaces("cup")
    game.sounds:playMenu("finish")
  else
    self.title, cup.round = ("Round %d of %d"):format(cup.round, #cup.courses), cup.round + 1
    local onwards = self:link("On to " .. cup.courses[cup.round].name, "racing", cup)
    self.menu = Menu.new(game, { onwards, self:link("Title", "title") })
  end
end

function Results:step()
  self.attract:step()
end

function Results:update()
  local game = self.game
  if game.options.demo and self.age > demoSeconds then
    game.course = game.courses[Menu.cycle(game.course.number, 1, #game.courses)]
    game:startDemo()
  end
  -- A player who is still holding the throttle should get to see the times.
  self.menu.locked = self.age < 0.5
end

---@param draw corsac.Draw
---@param look halfpipe.Look
function Results:draw(draw, look)
  if self.champion then
    showroom.draw(draw, look, self.game.art, { 1, 1 }, self.champion, self.age, self.age, true)
  else
    self.attract:draw(draw, look)
  end
  look:results(draw, self)
end

return Results
