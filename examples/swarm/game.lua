-- The callbacks that `corsac.run` calls, and the screens: title, play, paused and over.

local Round = require("play.round")
local Sounds = require("audio.sounds")
local Swarm = require("swarm")
local View = require("view")
local arena = require("arena")
local controls = require("play.controls")
local corsac = require("corsac")
local menus = require("menus")
local pilot = require("play.pilot")
local record = require("record")

-- How hard an event shakes the picture and the gamepad, from 0 to 1.
local jolts = { hit = 0.08, kill = 0.45, nova = 0.8, hurt = 1 }

---@class swarm.Options
---@field seed? integer a new one each time, unless given
---@field demo? boolean the computer plays, and sets no record

---@class swarm.Game: corsac.App
---@field options swarm.Options
---@field screen "title"|"play"|"paused"|"over"
---@field screenAge number seconds
---@field swarm swarm.Swarm
---@field round? swarm.Round
---@field best integer
---@field isRecord boolean the last round set `best`
---@field onGamepad boolean the last press came from one
---@field input corsac.Input
---@field ui corsac.Ui
---@field settings corsac.SettingsScreen
---@field showsSettings? boolean
---@field unmuted? number the volume, while it is muted
---@field view swarm.View
---@field sounds swarm.Sounds
local Game = {}
Game.__index = Game

---@param options? swarm.Options
---@return swarm.Game
function Game.new(options)
  return setmetatable({ options = options or {}, isRecord = false, onGamepad = false }, Game)
end

---@param assets corsac.Assets
---@param input corsac.Input
function Game:start(assets, input)
  controls.bind(input)
  self.input, self.ui = input, corsac.ui.new(input, { theme = menus.theme })
  self.settings = corsac.settings.new(input, { actions = { "up", "down", "left", "right", "fire", "nova" } })
  if input.window then
    input.window:setTextInput(false)
  end
  self.best, self.view, self.sounds = record.load(), View.new(assets), Sounds.new(assets)
  self.swarm = Swarm.new(corsac.math.Random.new(self.options.seed))
  self:showTitle()
end

---@param screen "title"|"play"|"paused"|"over"
function Game:show(screen)
  self.screen, self.screenAge = screen, 0
  self.sounds:setDriving(screen == "play")
end

function Game:showTitle()
  self.round = nil
  local blue, pink = { 0.05, 0.65, 1 }, { 1, 0.1, 0.7 }
  self.swarm:write({ text = "SWARM", x = arena.width / 2, y = 280, height = 150, left = blue, right = pink })
  self:show("title")
end

function Game:beginRound()
  self.isRecord = false
  self.round = Round.new(self.swarm, function(event, x)
    self.sounds:play(event, x, self.round)
    local jolt = jolts[event]
    if jolt then
      self.view:shake(jolt)
      -- A new rumble replaces the last, so a light one must not cut a heavy one short.
      if jolt >= self.view.shaking and self.onGamepad then
        self.input:rumble(jolt, math.min(1, jolt * 2), 0.05 + 0.4 * jolt)
      end
    end
  end)
  self:show("play")
end

function Game:keepRecord()
  if self.round and self.round.score > self.best and not self.options.demo then
    self.best, self.isRecord = self.round.score, true
    record.save(self.best)
  end
end

function Game:leave()
  self:keepRecord()
  self:showTitle()
end

function Game:endRound()
  self:keepRecord()
  local gold, red = { 1, 0.55, 0.12 }, { 1, 0.15, 0.4 }
  self.swarm:write({ text = "GAME OVER", x = arena.width / 2, y = 230, height = 92, left = gold, right = red })
  self.sounds:play("over", arena.width / 2)
  self:show("over")
end

---@param dt number
---@param input corsac.Input
function Game:fixedUpdate(dt, input)
  local round = self.round
  if not round then
    self.swarm:step(dt)
  elseif self.screen ~= "paused" then
    round:step(dt, self.options.demo and pilot(round) or controls.read(input, round.ship))
    if self.screen == "play" and round.lives == 0 and #round.rings == 0 then
      self:endRound()
    end
  end
end

---@param input corsac.Input
function Game:changeScreen(input)
  local screen, demo = self.screen, self.options.demo
  local pause, leave = input:wasActionPressed("pause"), input:wasActionPressed("leave")
  if screen == "play" then
    if pause or not demo and self.lostControl(input) then
      self:show("paused")
    end
  elseif screen == "paused" and pause then
    self:show("play")
  elseif screen ~= "paused" and demo and self.screenAge > (screen == "title" and 1.5 or 6) then
    self:beginRound()
  elseif screen ~= "paused" and input:wasGamepadPressed("start") then
    self:beginRound()
  elseif (leave or pause) and screen == "title" then
    self:quit()
  elseif leave or pause then
    self:leave()
  end
end

---@param input corsac.Input
---@return boolean lost the focus or a gamepad, in this frame
function Game.lostControl(input)
  for _, event in ipairs(input:events()) do
    if event.type == "focus-lost" or event.type == "gamepad-disconnected" then
      return true
    end
  end
  return false
end

---@param dt number
---@param input corsac.Input
function Game:update(dt, input)
  self.screenAge = self.screenAge + dt
  self.view:update(dt)
  self.sounds:update(dt)
  local control = input:pressedControl()
  if control then
    self.onGamepad = control:find("^gamepad:") ~= nil
  end
  if self.showsSettings then
    return
  elseif input:wasActionPressed("mute") then
    local volume = corsac.audio.volume()
    corsac.audio.setVolume(volume > 0 and 0 or self.unmuted or 1)
    self.unmuted = volume > 0 and volume or nil
  end
  if input:wasActionPressed("fullscreen") and input.window then
    input.window:setFullscreen(not input.window:fullscreen())
  end
  self:changeScreen(input)
end

---@param draw corsac.Draw
function Game:draw(draw)
  self.view:draw(draw, self, self.screen == "paused" and 0 or (1 - self:interpolation()) / 60)
  menus.draw(draw, self)
end

return Game
