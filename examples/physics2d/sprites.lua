-- Hundreds of crates, drawn in one call, and a ball that smashes those that it hits hard. Space throws it again.

local corsac = require("corsac")

local world = corsac.physics2d.new({ meter = 16 })
world:body({ type = "static", position = { 480, 10 }, box = { 4000, 20 } })
for row = 0, 23 do
  for column = 0, 23 - row do
    world:body({ position = { 480 + 17 * column + 8.5 * row, 28.3 + 16.3 * row }, box = 16, layer = "crate" })
  end
end
local ball = world:body({ position = { 250, 120 }, velocity = { 600, 40 }, circle = 24, density = 9 })

local Game = {}

function Game:start(assets)
  local rim, wood = "\120\72\32\255", "\214\154\82\255"
  self.crate = assets:texture(8, 8, rim:rep(8) .. (rim .. wood:rep(6) .. rim):rep(6) .. rim:rep(8))
end

function Game.update(_, dt, input)
  if input:wasPressed("space") then
    ball:setPosition(40, 120)
    ball:setVelocity(600, 40)
  end
  world:step(dt)
  for _, contact in ipairs(world:contacts()) do
    if contact.b == ball and contact.speed > 450 and not contact.a:isDestroyed() and contact.a:layer() == "crate" then
      contact.a:destroy()
    end
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 960, height = 540 })
  draw:setClearColor(0.55, 0.75, 0.92)
  draw:setColor(1, 1, 1)
  world:drawBodies(draw, self.crate, { layers = "crate" })
  draw:setColor(0.2, 0.22, 0.28)
  draw:rect(0, 0, 960, 20)
  local x, y = ball:drawPosition()
  draw:circle(x, y, 24)
end

corsac.run(Game)
