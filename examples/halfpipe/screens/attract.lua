-- A race of computer drivers, to run behind a menu.

local Scene = require("view.scene")

---@class halfpipe.Attract
---@field game halfpipe.Game
---@field race halfpipe.Race
---@field scene halfpipe.Scene
local Attract = {}
Attract.__index = Attract

---@param game halfpipe.Game
---@param course halfpipe.Course
---@param race? halfpipe.Race one that is under way already
---@return halfpipe.Attract
function Attract.new(game, course, race)
  if not race then
    race = game:newCup({ chosen = { game.chosen[1] }, courses = { course }, level = 2, demo = true }):newRace()
    while race.time < 2.2 do
      race:step()
    end
  end
  return setmetatable({ game = game, race = race, scene = Scene.new(game.art, race, true) }, Attract)
end

function Attract:step()
  self.race:step()
  self.scene:step()
end

---@param draw corsac.Draw
---@param look halfpipe.Look
function Attract:draw(draw, look)
  self.scene:draw(draw, look, 1, 1, self.game:interpolation())
end

return Attract
