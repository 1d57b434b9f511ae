-- A fox from an Aseprite sheet, a camera that follows it past hills with parallax, and tweened berries.
-- The fox runs by itself until you press left or right. The mouse wheel zooms.

local corsac = require("corsac")

local Game = { x = 40, facing = 1, berries = {} }
local width, ground = 640, 70

function Game:start(assets)
  self.fox = assets:spriteSheet("fox.json", { origin = { 8, 16 } }):animation("sit")
  self.camera = corsac.camera2d.new({ bounds = { 0, 0, width, 90 }, deadZone = { 24, 90 }, snap = "screen" })
  self.tweens = corsac.tweens.new()
  for i = 1, 15 do
    self.berries[i] = { x = 40 * i + 20, y = ground - 5, size = 2 }
    self.tweens:from(self.berries[i], 0.8, { y = -10 }, { ease = "out-bounce", delay = 0.05 * i })
  end
end

function Game:eat(berry)
  berry.isEaten = true
  self.camera:shake(1.5)
  self.tweens:to(berry, 0.4, { y = ground - 30, size = 0 }, { ease = "out-quad" })
    :after(3)
    :to(berry, 0.5, { y = ground - 5, size = 2 }, { ease = "out-back" })
    :after(0, function()
      berry.isEaten = false
    end)
end

function Game:update(dt, input)
  local move = (input:isHeld("right") and 1 or 0) - (input:isHeld("left") and 1 or 0)
  self.isSteered = self.isSteered or move ~= 0
  move = self.isSteered and move or self.x >= width - 8 and -1 or self.x <= 8 and 1 or self.facing
  self.x = math.max(8, math.min(width - 8, self.x + 60 * move * dt))
  self.facing = move ~= 0 and move or self.facing
  self.fox:play(move ~= 0 and "run" or "sit")
  self.fox:update(dt)

  local nose = self.x + self.facing * self.fox:slice("nose")
  for _, berry in ipairs(self.berries) do
    if not berry.isEaten and math.abs(berry.x - nose) < 3 and berry.y > ground - 8 then
      self:eat(berry)
    end
  end
  self.tweens:update(dt)
  self.camera:setZoom(math.max(1, math.min(3, self.camera:zoom() * 1.1 ^ select(2, input:mouseScroll()))))
  self.camera:follow(self.x, ground + 20)
  self.camera:update(dt)
end

function Game:draw(draw)
  draw:setOrtho({ width = 160, height = 90, yDown = true })
  draw:setClearColor(0.55, 0.76, 0.88)
  for _, parallax in ipairs({ 0.25, 0.5 }) do
    self.camera:push(draw, parallax, 1)
    draw:setColor(0.6 - 0.6 * parallax, 0.75 - 0.35 * parallax, 0.9 - 0.7 * parallax)
    local left, _, across = self.camera:visible(parallax, 1)
    for hill = math.floor(left / 50), math.ceil((left + across) / 50) do
      draw:circle(50 * hill, 62 + 50 * parallax + hill * 7 % 13, 40)
    end
    draw:pop2D()
  end

  self.camera:push(draw)
  draw:setColor(0.3, 0.5, 0.25)
  draw:rect(-10, ground, width + 20, 30)
  draw:setColor(0.8, 0.15, 0.3)
  for _, berry in ipairs(self.berries) do
    draw:circle(berry.x, berry.y, berry.size)
  end
  draw:setColor(1, 1, 1)
  self.fox:draw(draw, self.x, ground, 0, self.facing, 1)
  draw:pop2D()
end

corsac.run(Game)
