-- Joins the parts, and keeps the save.

local Ambience = require("ambience")
local Player = require("player")
local Scenery = require("scenery")
local Tools = require("tools")
local corsac = require("corsac")
local hud = require("hud")
local menus = require("menus")
local tour = require("tour")

local Game = {}
Game.__index = Game

-- In the order of the settings screen.
local controls = {
  { "forward", { "physical:w", "up", "gamepad:left-stick-up" } },
  { "back", { "physical:s", "down", "gamepad:left-stick-down" } },
  { "left", { "physical:a", "gamepad:left-stick-left" } },
  { "right", { "physical:d", "gamepad:left-stick-right" } },
  { "turnLeft", { "left", "gamepad:right-stick-left" } },
  { "turnRight", { "right", "gamepad:right-stick-right" } },
  { "lookUp", { "gamepad:right-stick-up" } },
  { "lookDown", { "gamepad:right-stick-down" } },
  { "jump", { "space", "gamepad:a" } },
  { "sink", { "physical:c", "gamepad:b" } },
  { "run", { "left-shift", "gamepad:left-stick" } },
  { "fly", { "f", "gamepad:y" } },
  { "dig", { "mouse:left", "gamepad:right-trigger" } },
  { "build", { "mouse:right", "gamepad:left-trigger" } },
  { "nextTool", { "tab", "gamepad:x" } },
  { "hurry", { "t", "gamepad:right-shoulder" } },
  { "help", { "h", "gamepad:back" } },
}

local secondsPerHour, secondsPerSave = 30, 60

-- `options.tour` is the second at which to start the tour. `options.land` overrides options of the terrain.
function Game.new(options)
  local scenery = Scenery.new(options.land)
  return setmetatable({ scenery = scenery, land = scenery.land, tour = options.tour, showsHelp = true }, Game)
end

function Game:start(assets, input)
  for _, control in ipairs(controls) do
    input:bind(unpack(control))
  end
  self.settings = corsac.settings.new(input, { volumes = {} })
  input:bind("pause", { "escape", "gamepad:start" })
  local saved = not self.tour and self:load() or {}
  self.hour, self.sinceSave = saved.hour or tour.firstHour, 0
  self.player = Player.new(self.land, saved.player or tour.home(self.land))
  self.tools, self.ambience = Tools.new(assets, self.land, saved.lamps or {}), Ambience.new()
  self.input, self.ui, self.resumes = input, corsac.ui.new(input, { theme = menus.theme }), saved.player ~= nil
  self:show(self.tour and "tour" or "title")
end

-- The screens are "title", "walk", "pause", "settings" and "tour".
function Game:show(screen)
  self.screen, self.lastScreen = screen, self.screen
  self.input:setCursorGrab(screen == "walk" and "locked" or "none")
  -- The click that left a menu must not dig.
  self.tools.wait = 0.4
  if screen == "pause" then
    self:save()
  end
end

-- Trouble with the save is shown, and never stops the game.
function Game:attempt(action)
  local ok, result = pcall(action)
  self.trouble = not ok and "This walk is not being saved. " .. tostring(result) or nil
  if self.trouble then
    io.stderr:write(self.trouble, "\n")
  end
  return ok and result
end

-- A save that cannot be read may only be another seed's, so it is never replaced.
function Game:load()
  local saved = self:attempt(function()
    self.land:load("land")
    return corsac.storage.load("wanderer")
  end)
  self.saves = not self.trouble
  return saved
end

function Game:save()
  self.sinceSave = 0
  if self.saves and self.tools then
    self:attempt(function()
      self.land:save("land")
      corsac.storage.save("wanderer", { hour = self.hour, player = self.player:state(), lamps = self.tools.lamps })
    end)
  end
end

function Game:walk(dt, input)
  self.hour = (self.hour + dt / secondsPerHour * (input:isActionHeld("hurry") and 60 or 1)) % 24
  self.showsHelp = self.showsHelp ~= input:wasActionPressed("help")
  self.player:update(dt, input)
  self.tools:update(dt, input, self.player, self.ambience)
  self.sinceSave = self.sinceSave + dt
  if input:wasActionPressed("pause") then
    self:show("pause")
  elseif self.sinceSave > secondsPerSave then
    self:save()
  end
end

function Game:update(dt, input)
  if self.screen == "walk" then
    self:walk(dt, input)
  end
  self.eye, self.forward = self.player:eye(), self.player:forward()
  if self.tour then
    self.tour = self.tour + dt
    self.eye, self.forward, self.hour = tour.at(self.land, self.tour)
    if input:wasActionPressed("pause") then
      self:quit()
    end
  end
  self.scenery:update(dt, self.eye, self.hour)
  self.ambience:update(dt, self.land, self.eye, self.hour)
end

function Game:draw(draw)
  self.scenery:draw(draw, self.eye, self.forward, self.hour)
  self.tools:draw(draw, self.eye)
  if self.screen == "walk" then
    hud.draw(draw, self)
  elseif menus[self.screen] then
    menus[self.screen](draw, self)
  end
end

return Game
