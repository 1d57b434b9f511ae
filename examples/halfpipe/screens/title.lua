-- The title, and the main menu.

local Attract = require("screens.attract")
local Cup = require("race.cup")
local Menu = require("screens.menu")
local controls = require("controls")

---@class halfpipe.Title: halfpipe.Screen
local Title = {}
Title.__index = Title

---@param game halfpipe.Game
function Title.new(game)
  local function starter(isCup)
    return function()
      game.isCup = isCup
      game:show("garage")
    end
  end
  local function setting(label, value, change)
    return { label = label, value = value, change = change }
  end
  local menu = Menu.new(game, {
    { label = "Single race", accept = starter(false) },
    { label = "Grand Prix", accept = starter(true) },
    setting("Players", function()
      return tostring(game.players)
    end, function(by)
      game:setPlayers(Menu.cycle(game.players, by, 4))
    end),
    setting("Rivals", function()
      return Cup.levels[game.level].name
    end, function(by)
      game.level = Menu.cycle(game.level, by, #Cup.levels)
    end),
    setting("Look", function()
      return game.retro and "Retro" or "Modern"
    end, function()
      game.retro = not game.retro
    end),
    {
      label = "Settings",
      accept = function()
        game:showSettings(true)
      end,
    },
    {
      label = "Quit",
      accept = function()
        game:quit()
      end,
    },
  })
  game.sounds:playMusic("menu")
  return setmetatable({ game = game, menu = menu, attract = Attract.new(game, game.course) }, Title)
end

function Title:step()
  self.attract:step()
end

---@param input corsac.Input
function Title:update(input)
  if controls.pressed(input, "back") and self.game.ui:find("Quit") then
    self.game.ui:setFocus("Quit")
  end
end

---@param draw corsac.Draw
---@param look halfpipe.Look
function Title:draw(draw, look)
  self.attract:draw(draw, look)
  look:title(draw, self)
end

return Title
