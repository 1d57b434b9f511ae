-- Each player chooses a ship on a turntable.

local Menu = require("screens.menu")
local controls = require("controls")
local showroom = require("view.showroom")

---@class halfpipe.Bay
---@field player integer
---@field ship halfpipe.Ship
---@field ready boolean
---@field clicked? halfpipe.Press what the mouse has asked for
---@field changed number the screen's age when the ship or `ready` last changed
---@field ratings {name: string, share: number}[] against the other ships

---@class halfpipe.Garage: halfpipe.Screen
---@field game halfpipe.Game
---@field bays halfpipe.Bay[]
local Garage = {}
Garage.__index = Garage

local qualities = { { "Speed", "topSpeed" }, { "Pickup", "pickup" }, { "Steering", "agility" }, { "Armour", "armor" } }

---@param ship halfpipe.Ship
---@param ships halfpipe.Ship[]
local function ratingsOf(ship, ships)
  local ratings = {}
  for i, quality in ipairs(qualities) do
    local key, least, most = quality[2], math.huge, 0
    for _, other in ipairs(ships) do
      least, most = math.min(least, other[key]), math.max(most, other[key])
    end
    ratings[i] = { name = quality[1], share = 0.25 + 0.75 * (ship[key] - least) / math.max(most - least, 1e-9) }
  end
  return ratings
end

---@param game halfpipe.Game
function Garage.new(game)
  local bays = {}
  for player, ship in ipairs(game.chosen) do
    bays[player] = { player = player, ship = ship, ready = false, changed = 0, ratings = ratingsOf(ship, game.ships) }
  end
  game.sounds:playMusic("menu")
  return setmetatable({ game = game, bays = bays }, Garage)
end

---@param bay halfpipe.Bay
---@param press halfpipe.Press
function Garage:serve(bay, press)
  local game = self.game
  if press.x ~= 0 and not bay.ready then
    bay.ship, bay.changed = game.ships[Menu.cycle(bay.ship.number, press.x, #game.ships)], self.age
    bay.ratings = ratingsOf(bay.ship, game.ships)
    game.sounds:playMenu("move")
  end
  if press.accept and not bay.ready or bay.ready and (press.back or press.y > 0) then
    bay.ready, bay.changed = not bay.ready, self.age
    game.sounds:playMenu(bay.ready and "accept" or "back")
  elseif press.back then
    game.sounds:playMenu("back")
    game:show("title")
  end
end

---@param input corsac.Input
function Garage:update(input)
  local game, settled = self.game, true
  for player, bay in ipairs(self.bays) do
    self:serve(bay, bay.clicked or controls.menu(input, player))
    bay.clicked = nil
    settled = settled and bay.ready and self.age > bay.changed + 0.55
    game.chosen[player] = bay.ship
    game.profile:choose("ship " .. player, bay.ship.number)
  end
  if settled then
    game.profile:choose("level", game.level)
    game:show(game.isCup and "racing" or "courses", game:newCup())
  end
end

---@param draw corsac.Draw
---@param look halfpipe.Look
function Garage:draw(draw, look)
  for player, bay in ipairs(self.bays) do
    local since = self.age - bay.changed
    showroom.draw(draw, look, self.game.art, { player, #self.bays }, bay.ship, self.age, since, bay.ready)
    look:bay(draw, self, bay)
  end
end

return Garage
