-- A title menu and the ready settings screen, which saves itself. Move the dot with the controls that you choose.

local corsac = require("corsac")

local Game = { screen = "title", x = 640, y = 360 }

function Game:start(_, input)
  input:bind("up", { "physical:w", "up", "gamepad:left-stick-up" })
  input:bind("down", { "physical:s", "down", "gamepad:left-stick-down" })
  input:bind("left", { "physical:a", "left", "gamepad:left-stick-left" })
  input:bind("right", { "physical:d", "right", "gamepad:left-stick-right" })
  input:bind("dash", { "left-shift", "gamepad:a" })
  self.ui, self.settings = corsac.ui.new(input), corsac.settings.new(input)
end

function Game:update(dt, input)
  if self.screen == "play" then
    local x, y = input:actionVector("left", "right", "down", "up")
    local speed = input:isActionHeld("dash") and 900 or 300
    self.x, self.y = (self.x + x * speed * dt) % 1280, (self.y + y * speed * dt) % 720
    self.prompt = ("Hold %s to dash"):format(input:actionLabel("dash"))
    if input:wasPressed("escape") or input:wasGamepadPressed("start") then
      self.screen = "title"
    end
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 1280, height = 720 })
  draw:setClearColor(0.16, 0.3, 0.36)
  draw:setColor(1, 0.9, 0.7)
  local ui = self.ui
  if self.screen == "play" then
    draw:circle(self.x, self.y, 30)
    draw:text(self.prompt or "", 640, 40, { size = 26, align = "center" })
  elseif self.screen == "settings" then
    if self.settings:draw(draw, ui) then
      self.screen = "title"
    end
  else
    ui:beginMenu(draw, "Dot", { panel = false })
    if ui:button("Play") then
      self.screen = "play"
    end
    if ui:button("Settings") then
      self.screen = "settings"
    end
    if ui:button("Quit") then
      self.quit()
    end
    ui:endMenu()
  end
end

corsac.run(Game)
