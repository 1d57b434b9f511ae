-- A race, with a view for each player, and its pause menu.

local Menu = require("screens.menu")
local Race = require("race")
local Scene = require("view.scene")
local controls = require("controls")
local text = require("ui.text")

-- Seconds from the last player's finish to the results, and at most from the first one's.
local afterLast, afterFirst = 3.5, 40

local rumbles = { bump = 0.7, scrape = 0.35, burn = 0.3, pad = 0.4, boost = 0.3, launch = 0.5, wreck = 1 }

---@class halfpipe.Notice
---@field title string
---@field detail? string
---@field time number when it was given
---@field lasts number

---@class halfpipe.Racing: halfpipe.Screen
---@field game halfpipe.Game
---@field cup halfpipe.Cup
---@field race halfpipe.Race
---@field scene halfpipe.Scene
---@field pause? halfpipe.Menu
---@field notices halfpipe.Notice[] by player
---@field records table<"lap"|"race", halfpipe.Racer> who set them in this race
---@field deadline number
---@field wasFocused? boolean
local Racing = {}
Racing.__index = Racing

---@param game halfpipe.Game
---@param cup halfpipe.Cup
function Racing.new(game, cup)
  local race = cup:newRace()
  game.sounds:playMusic(race.course.theme)
  local self = { game = game, cup = cup, race = race, scene = Scene.new(game.art, race) }
  self.notices, self.records, self.deadline = {}, {}, math.huge
  return setmetatable(self, Racing)
end

---@param racer halfpipe.Racer
---@param kind "lap"|"race"
---@param time number
---@return boolean isRecord
function Racing:offer(racer, kind, time)
  local isRecord = not self.game.options.demo and self.game.profile:offerTime(self.race.course, kind, time)
  self.records[kind] = isRecord and racer or self.records[kind]
  return isRecord
end

---@param event halfpipe.Event
---@param racer halfpipe.Racer
function Racing:tell(event, racer)
  local race = self.race
  local function notice(title, detail, lasts)
    self.notices[racer.player] = { title = title, detail = detail, time = race.time, lasts = lasts or 1.8 }
  end
  if event.kind == "lap" or event.kind == "finish" then
    local lapTime = racer.lapTimes[#racer.lapTimes]
    local detail = (self:offer(racer, "lap", lapTime) and "Record " or "") .. text.time(lapTime)
    if racer.time then
      self:offer(racer, "race", racer.time)
      notice(racer.place == 1 and "Winner!" or text.place(racer.place), text.time(racer.time), math.huge)
      self.deadline = math.min(self.deadline, race.time + afterFirst)
    else
      notice(racer.lap == race.course.laps and "Final lap" or "Lap " .. racer.lap, detail)
    end
  elseif event.kind == "wreck" and not racer.time then
    notice("Wrecked")
  elseif event.kind == "launch" then
    notice("Go!", "Flying start", 1.2)
  end
end

---@param input corsac.Input
function Racing:step(input)
  if self.pause then
    return
  end
  local race = self.race
  for player, racer in ipairs(race.players) do
    controls.read(input, player, racer.controls)
  end
  race:step()
  self.scene:step()
  self.game.sounds:follow(race)
  for _, event in ipairs(race.events) do
    local racer = event.racer
    if racer and racer.player then
      self:tell(event, racer)
      if rumbles[event.kind] and not racer.driver then
        local force = rumbles[event.kind] * (0.5 + 0.5 * event.strength)
        input:rumble(force, force / 2, event.kind == "wreck" and 0.6 or 0.12, racer.player)
      end
    end
  end
end

---@param paused boolean
function Racing:setPaused(paused)
  local game = self.game
  local function item(label, action, ...)
    local arguments = { ... }
    local function accept()
      action(unpack(arguments))
    end
    return { label = label, accept = accept }
  end
  game.sounds:setPaused(paused)
  self.pause = paused and Menu.new(game, {
    item("Resume", self.setPaused, self, false),
    item("Restart", game.show, game, "racing", self.cup),
    item("Settings", game.showSettings, game, true),
    item("Quit to title", game.show, game, "title"),
  }) or nil
end

---@param input corsac.Input
function Racing:update(input)
  local game, race, press = self.game, self.race, controls.menu(input)
  local focused = not input.window or input.window:focused()
  local interrupted = self.wasFocused and not focused and not game.options.demo
  self.wasFocused = focused
  if game.options.demo and press.pause then
    game.options.demo = nil
    game:show("title")
  elseif self.pause then
    if press.pause or press.back then
      self:setPaused(false)
    end
  elseif press.pause or interrupted then
    self:setPaused(true)
  elseif race.time > math.min(self.deadline, (Race.finishOf(race.players) or math.huge) + afterLast) then
    game:show("results", self.cup, race, self.records)
  end
end

---@param draw corsac.Draw
---@param look halfpipe.Look
function Racing:draw(draw, look)
  local players = self.race.players
  for player, racer in ipairs(players) do
    self.scene:draw(draw, look, player, #players, self.pause and 1 or self.game:interpolation())
    look:hud(draw, self, racer)
  end
  look:overRace(draw, self)
end

return Racing
