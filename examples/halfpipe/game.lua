-- The callbacks that `corsac.run` calls. They pass each frame on to one of the screens.

local Art = require("view.art")
local Cup = require("race.cup")
local Profile = require("profile")
local Sounds = require("audio")
local controls = require("controls")
local corsac = require("corsac")

local settingsOptions = {
  players = 4,
  actions = {
    { name = "left", label = "Steer left" }, { name = "right", label = "Steer right" }, "throttle", "brake", "boost",
  },
}

---@class halfpipe.Options
---@field demo? integer the computer drives this many players, and sets no records
---@field course? string
---@field seed? integer
---@field retro? boolean

---@class halfpipe.Screen
---@field age number seconds
---@field step? fun(self, input: corsac.Input)
---@field update fun(self, input: corsac.Input)
---@field draw fun(self, draw: corsac.Draw, look: halfpipe.Look)

---@class halfpipe.Game: corsac.App
---@field options halfpipe.Options
---@field screen halfpipe.Screen
---@field screenName string
---@field players integer
---@field level integer
---@field chosen halfpipe.Ship[] by player
---@field course halfpipe.Course
---@field isCup boolean
---@field retro boolean
---@field ui corsac.Ui takes the input for the menus that the looks draw
---@field menuCount integer
---@field showsSettings? boolean
local Game = {}
Game.__index = Game

---@param options? halfpipe.Options
---@return halfpipe.Game
function Game.new(options)
  return setmetatable({ options = options or {}, isCup = false, menuCount = 0 }, Game)
end

---@param assets corsac.Assets
---@param input corsac.Input
function Game:start(assets, input)
  local options = self.options
  self.input, self.profile, self.sounds, self.art = input, Profile.load(), Sounds.new(), Art.new(assets)
  self.ships, self.courses = require("race.ships").load(), require("race.courses").load()
  self.looks = { modern = require("ui.modern").new(assets), retro = require("ui.retro").new(assets) }
  self.random = corsac.math.Random.new(options.seed or (not input.window and 1 or nil))
  self.retro, self.level = options.retro or false, self.profile:choice("level", #Cup.levels)
  self.course = self:findCourse(options.course)
  controls.bind(input, 4)
  self.ui, self.settings = corsac.ui.new(input), corsac.settings.new(input, settingsOptions)
  self:setPlayers(options.demo or 1)
  if input.window then
    input.window:setTextInput(false)
  end
  if options.demo then
    self:startDemo()
  else
    self:show("title")
  end
end

---@param id? string
---@return halfpipe.Course
function Game:findCourse(id)
  local ids = {}
  for i, course in ipairs(self.courses) do
    if course.id == id or not id then
      return course
    end
    ids[i] = course.id
  end
  error(("there is no course %q; use %s"):format(id, table.concat(ids, ", ")), 0)
end

---@param players integer
function Game:setPlayers(players)
  self.players, self.chosen = players, {}
  for player = 1, players do
    self.chosen[player] = self.ships[self.profile:choice("ship " .. player, #self.ships, player)]
  end
  self:showSettings(false)
end

---@param shown boolean
function Game:showSettings(shown)
  self.showsSettings = shown
  -- The screen shows each player's own keys, without those that a lone player borrows.
  controls.bind(self.input, shown and 4 or self.players)
  self.settings:apply()
end

---@param name string a file of screens/
---@param ... any
function Game:show(name, ...)
  self.sounds:endRace()
  self.profile:save()
  self.screenName, self.screen = name, require("screens." .. name).new(self, ...)
  self.screen.age = 0
end

---@param changes? table options that replace what the players chose
---@return halfpipe.Cup
function Game:newCup(changes)
  local options = { ships = self.ships, chosen = self.chosen, level = self.level, seed = self.random:integer(1, 1e9) }
  options.courses = self.isCup and self.courses or { self.course }
  for name, value in pairs(changes or {}) do
    options[name] = value
  end
  return Cup.new(options)
end

function Game:startDemo()
  local chosen = { unpack(self.ships, 1, self.options.demo) }
  self:show("racing", self:newCup({ chosen = chosen, level = #Cup.levels, demo = true }))
end

---@param dt number
---@param input corsac.Input
function Game:fixedUpdate(dt, input)
  if self.screen.step then
    self.screen:step(input)
  end
end

---@param dt number
---@param input corsac.Input
function Game:update(dt, input)
  if input.window then
    input.window:setCursorVisible(self.screenName ~= "racing" or self.screen.pause ~= nil)
  end
  if self.showsSettings then
    return
  elseif controls.pressed(input, "look") then
    self.retro = not self.retro
  end
  if input:wasPressed("f11") and input.window then
    input.window:setFullscreen(not input.window:fullscreen())
  end
  self.screen.age = self.screen.age + dt
  self.screen:update(input)
end

---@param draw corsac.Draw
function Game:draw(draw)
  local look = self.retro and self.looks.retro or self.looks.modern
  local showedSettings = self.showsSettings
  self.screen:draw(draw, look)
  look:finish(draw)
  if showedSettings then
    draw:beginView()
    draw:beginOverlay()
    draw:setOrtho()
    self.ui:setTheme(look.theme)
    if self.settings:draw(draw, self.ui) then
      self:showSettings(false)
    end
  end
end

return Game
