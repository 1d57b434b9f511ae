-- A loading screen that keeps moving while a model, an image and music arrive. R loads them again.
-- The files are those of other examples.

local corsac = require("corsac")

local game = { time = 0 }

function game:start(assets)
  -- These files are small, so the loader is slowed down to show its progress. Leave the option out in a game.
  self.loader = assets:loader({ bytesPerFrame = 65536 })
  self:load()
end

function game:load()
  self.level = nil
  self.loads = {
    self.loader:model("../3d/animated_model/character.glb"),
    self.loader:image("../halfpipe/art/logo.png"),
    self.loader:sound("../audio/theme.ogg"),
  }
end

function game:update(dt, input)
  self.time = self.time + dt
  if self.level and input:wasPressed("r") then
    self.level.voice:stop()
    for _, load in ipairs(self.loads) do
      load:get():release()
    end
    self:load()
  elseif self.level then
    self.level.pose:update(dt)
  elseif self.loader:isDone() then
    -- `get` raises the error of a file that failed.
    local robot, logo, theme = self.loads[1]:get(), self.loads[2]:get(), self.loads[3]:get()
    logo = logo:region(logo.width * 2 / 3, 0, logo.width / 3, logo.height) -- the front one of its three layers
    self.level = { pose = robot:pose(), logo = logo, voice = theme:play({ loop = true, volume = 0.5 }) }
    self.level.pose:play("walk")
  end
end

local function bar(draw, y, height, share)
  draw:setColor(1, 1, 1, 0.12)
  draw:roundedRect(200, y, 400, height, height / 2)
  draw:setColor(0.4, 0.8, 1)
  draw:roundedRect(200, y, height + (400 - height) * share, height, height / 2)
end

function game:drawLoading(draw)
  draw:setColor(0.4, 0.8, 1)
  draw:arc(400, 120, 30, self.time * 6, self.time * 6 + 4.5, { outline = 6 })
  draw:setColor(1, 1, 1)
  draw:text(("Loading %.0f%%"):format(100 * self.loader:progress()), 400, 175, { size = 26, align = "center" })
  bar(draw, 225, 14, self.loader:progress())
  for i, load in ipairs(self.loads) do
    draw:setColor(1, 1, 1, load:isDone() and 0.9 or 0.5)
    draw:text(load.path:match("[^/]*$"), 200, 235 + 38 * i, { size = 14 })
    bar(draw, 257 + 38 * i, 4, load:progress())
  end
end

function game:draw(draw)
  draw:setClearColor(0.08, 0.1, 0.16)
  draw:setColor(1, 1, 1)
  if self.level then
    local angle = self.time / 2
    draw:setCamera({ position = { 2.2 * math.sin(angle), 1, 2.2 * math.cos(angle) }, target = { 0, 0.65, 0 } })
    draw:setLighting({ ambient = { 0.6, 0.6, 0.7 }, lights = { { dir = { 1, -2, -1 }, color = { 0.6, 0.55, 0.4 } } } })
    draw:model(self.level.pose)
  end
  draw:beginOverlay()
  draw:setOrtho({ width = 800, height = 480, yDown = true })
  if self.level then
    draw:sprite(self.level.logo, 400, 70, 0, 320 / self.level.logo.width)
    draw:text("R loads it all again", 400, 440, { align = "center" })
  else
    self:drawLoading(draw)
  end
end

corsac.run(game, { title = "Loading" })
