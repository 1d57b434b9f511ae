-- Lamplighter, a short third-person game: the screens and the save. README.md has the controls and a map of the code.

local Level = require("level")
local corsac = require("corsac")
local look = require("look")
local sounds = require("sounds")

local Game = { screen = "title" }

local controls = {
  forward = { "physical:w", "gamepad:left-stick-up" }, back = { "physical:s", "gamepad:left-stick-down" },
  left = { "physical:a", "gamepad:left-stick-left" }, right = { "physical:d", "gamepad:left-stick-right" },
  jump = { "space", "gamepad:a" }, pause = { "escape", "gamepad:start" },
  ["look up"] = { "up", "gamepad:right-stick-up" }, ["look down"] = { "down", "gamepad:right-stick-down" },
  ["look left"] = { "left", "gamepad:right-stick-left" }, ["look right"] = { "right", "gamepad:right-stick-right" },
}

local function clock(seconds)
  return ("%d:%02d"):format(seconds / 60, seconds % 60)
end

function Game:start(assets, input)
  for action, list in pairs(controls) do
    input:bind(action, list)
  end
  self.assets, self.input, self.settings = assets, input, corsac.settings.new(input)
  self.ui = corsac.ui.new(input, { theme = {
    accent = { 1, 0.7, 0.32 }, panel = { 0.04, 0.06, 0.1, 0.9 }, widget = { 0.1, 0.14, 0.2, 0.7 },
    radius = 3, menuWidth = 300, moveSound = sounds.step,
  } })
  self.save = corsac.storage.load("progress") or { lit = {}, seconds = 0 }
  look.load(assets)
  self.level = Level.new(assets, self.save.lit)
  sounds.wind:play({ loop = true, volume = 0.2 })
  sounds.tune:play({ loop = true, volume = 0.3, group = "music", reverb = { decay = 5, amount = 0.6 } })
end

function Game:show(screen)
  self.screen = screen
  self.input:setCursorGrab(screen == "play" and "locked" or "none")
end

function Game:restart()
  self.save.lit, self.save.seconds = {}, 0
  self.level = Level.new(self.assets, self.save.lit)
  self:show("play")
end

function Game:update(dt, input)
  local save, level = self.save, self.level
  for _, event in ipairs(input:events()) do
    if event.type == "focus-lost" and self.screen == "play" then self:show("paused") end
  end
  if self.screen == "play" then
    save.seconds = save.seconds + dt
    if level:update(dt, input) then
      self.time = level.won and save.seconds or nil
      if level.won then
        save.best, save.lit, save.seconds = math.min(save.best or math.huge, save.seconds), {}, 0
        self:show("end")
      end
      corsac.storage.save("progress", save)
    elseif input:wasActionPressed("pause") then
      self:show("paused")
    end
  elseif self.screen == "paused" and input:wasActionPressed("pause") then
    self:show("play")
  elseif self.screen == "title" or self.screen == "end" then
    level:update(dt)
  end
end

function Game:menu(draw)
  local ui, screen, save = self.ui, self.screen, self.save
  if screen == "paused" then
    ui:beginMenu(draw, "Paused", { modal = true })
    if ui:button("Resume") or ui:back() then self:show("play") end
  else
    local heading = screen == "end" and "THE SUN RETURNS" or "LAMPLIGHTER"
    draw:text(heading, 38, 590, { size = 76, shadow = true })
    ui:beginMenu(draw, "", { id = screen, anchor = "bottom-left", x = 10, y = -30, panel = false })
    if self.time then ui:label("Your time is " .. clock(self.time), { align = "left" }) end
    if save.best then ui:label("The best time is " .. clock(save.best), { align = "left" }) end
    if #save.lit > 0 and ui:button("Continue") then self:show("play") end
  end
  if ui:button("New game") then self:restart() end
  if ui:button("Settings") then self.screen, self.behind = "settings", screen end
  if ui:button("Quit") then self.quit() end
  ui:endMenu()
end

function Game:draw(draw)
  local level, input = self.level, self.input
  look.draw(draw, level, self.screen == "settings" and self.behind or self.screen)
  draw:beginOverlay()
  draw:setOrtho({ height = 720 })
  draw:setColor(1, 0.92, 0.78)
  if self.screen == "play" then
    local goal = #level.lit < 3 and "Light the three braziers" or "Pass the gate, and light the beacon"
    draw:text(goal, 140, 670, { size = 24, valign = "middle", shadow = true })
    if #level.lit == 0 then
      draw:text(input:actionLabel("jump") .. " jumps. Walk into a crate to push it.", 40, 40, { size = 22 })
    end
    for i = 1, 3 do
      draw:setColor(1, 0.7, 0.32, level.lit[i] and 1 or 0.25)
      draw:circle(20 + 30 * i, 670, 9)
    end
  elseif self.screen ~= "settings" then
    self:menu(draw)
  elseif self.settings:draw(draw, self.ui) then
    self.screen = self.behind
  end
end

corsac.storage.setIdentity("Corsac Lamplighter")
corsac.run(Game, { title = "Lamplighter", width = 1280, height = 720 })
