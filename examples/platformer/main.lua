-- Foxfire, a short platformer: the screens and the order of the levels. README.md has the controls.

local Level = require("level")
local corsac = require("corsac")

local Game = { screen = "title", curtain = 0, banner = 0 }

function Game:start(assets, input)
  input:bind("left", { "left", "physical:a", "gamepad:left-stick-left", "gamepad:dpad-left" })
  input:bind("right", { "right", "physical:d", "gamepad:left-stick-right", "gamepad:dpad-right" })
  input:bind("drop", { "down", "physical:s", "gamepad:left-stick-down", "gamepad:dpad-down" })
  input:bind("jump", { "space", "gamepad:a" })
  input:bind("pause", { "escape", "gamepad:start" })
  self.assets, self.settings, self.tweens = assets, corsac.settings.new(input), corsac.tweens.new()
  self.ui = corsac.ui.new(input, { theme = {
    accent = { 1, 0.62, 0.25 }, panel = { 0.05, 0.05, 0.1, 0.9 }, widget = { 0.12, 0.12, 0.22, 0.8 }, radius = 3,
    menuWidth = 280, moveSound = assets:sound("sounds/step.wav"),
  } })
  self.paths = {}
  for _, name in ipairs(corsac.files.list("levels")) do
    if name:find("%.tmx$") then table.insert(self.paths, "levels/" .. name) end
  end
  self.level, self.best = Level.new(assets, self.paths[1]), corsac.storage.load("best")
  assets:music("sounds/tune.mod"):play({ loop = true, volume = 0.6, reverb = { decay = 4, amount = 0.5 } })
end

-- Fades out, and in again on that level, or on the end if there is none.
function Game:enter(number, gems)
  self.screen = "between"
  self.tweens:clear()
  self.tweens:to(self, 0.4, { curtain = 1 }, { done = function()
    self.number, self.gems, self.screen = number, gems, self.paths[number] and "play" or "end"
    if self.screen == "play" then
      self.level, self.banner = Level.new(self.assets, self.paths[number]), 1
    else
      self.best = { gems = math.max(self.best and self.best.gems or 0, gems) }
      corsac.storage.save("best", self.best)
    end
  end }):to(self, 0.6, { curtain = 0 }):to(self, 1, { banner = 0 }, { delay = 1.5 })
end

function Game:update(dt, input)
  self.tweens:update(dt)
  if input:wasActionPressed("pause") and (self.screen == "play" or self.screen == "paused") then
    self.screen = self.screen == "play" and "paused" or "play"
  elseif self.screen == "play" then
    if self.level:update(dt, input) then self:enter(self.number + 1, self.gems + self.level.gems) end
  elseif self.screen ~= "paused" and self.screen ~= "settings" then
    self.level:update(dt)
  end
end

function Game:menu(draw)
  local ui, screen = self.ui, self.screen
  local heading = screen == "title" and "FOXFIRE" or screen == "end" and "HOME AT LAST" or "PAUSED"
  draw:text(heading, draw:viewSize() / 2, 520, { size = 96, align = "center", shadow = { distance = 4 } })
  ui:beginMenu(draw, "", { id = screen, y = 20, panel = false })
  if screen == "end" then ui:label("You found " .. self.gems .. " gems") end
  if self.best and screen ~= "paused" then ui:label("The most gems so far: " .. self.best.gems) end
  if screen == "paused" and ui:button("Resume") then self.screen = "play" end
  if screen == "paused" and ui:button("Restart the level") then self:enter(self.number, self.gems) end
  if ui:button("New game") then self:enter(1, 0) end
  if ui:button("Settings") then self.screen, self.behind = "settings", screen end
  if ui:button("Quit") then self.quit() end
  ui:endMenu()
end

function Game:draw(draw)
  draw:setOrtho({ width = 384, height = 216, yDown = true })
  self.level:draw(draw)
  draw:beginOverlay()
  draw:setOrtho({ width = 1280, height = 720 })
  draw:setColor(0.02, 0.02, 0.05, self.curtain)
  draw:rect(0, 0, 1280, 720)
  draw:setColor(1, 0.88, 0.65)
  if self.screen == "play" then
    draw:text("Gems  " .. self.gems + self.level.gems, 32, 664, { size = 28, shadow = true })
    draw:setColor(1, 0.88, 0.65, self.banner)
    draw:text(self.level.map.properties.name, 640, 560, { size = 48, align = "center" })
  elseif self.screen == "settings" then
    if self.settings:draw(draw, self.ui) then self.screen = self.behind end
  elseif self.screen ~= "between" then
    self:menu(draw)
  end
end

corsac.storage.setIdentity("Corsac Foxfire")
corsac.run(Game, { title = "Foxfire", width = 1152, height = 648 })
