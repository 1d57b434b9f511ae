-- A character among tiles, a slope, crates, coins, a lift and a one-way shelf, in pixels with y down. Left and right
-- walk, space jumps, and down drops through the shelf.

local corsac = require("corsac")

local world = corsac.physics2d.new({ meter = 16, gravity = { 0, 700 } })
local rows = {
  "#..................#", "#..................#", "#..................#", "#..................#",
  "#...............####", "#..................#", "#..................#", "#..................#",
  "#.....###..........#", "#.....###..........#", "####################",
}
local slope = { 48, 160, 96, 160, 96, 128 }
world:body({
  type = "static",
  outlines = corsac.physics2d.outlines({ rows = rows, tileSize = 16, yDown = true, polygons = { slope } }),
})
world:body({ type = "static", position = { 110, 92 }, box = { 56, 4 }, oneWay = true })
local lift = world:body({ type = "kinematic", position = { 230, 150 }, box = { 36, 4 }, oneWay = true })
for i = 0, 2 do
  world:body({ position = { 180, 152 - 15 * i }, box = 14 })
  world:body({ type = "static", position = { 266 + 14 * i, 52 }, circle = 3, sensor = true, layer = "coin" })
end
local hero = world:character({ position = { 30, 140 }, radius = 5, height = 18 })

local Game = { coins = 0 }

function Game:update(dt, input)
  hero:walk(input:isHeld("left") and -90 or input:isHeld("right") and 90 or 0)
  -- A jump still works just after the edge.
  if input:wasPressed("space") and hero:airTime() < 0.08 then
    hero:jump(250)
  elseif input:wasPressed("down") then
    hero:drop()
  end
  lift:moveTo(230, 108 + 42 * math.cos(world:time()))
  world:step(dt)
  for _, contact in ipairs(world:contacts()) do
    if contact.phase == "begin" and contact.b == hero and contact.a:layer() == "coin" then
      contact.a:destroy()
      self.coins = self.coins + 1
    end
  end
end

function Game:draw(draw)
  draw:setOrtho({ width = 320, height = 180, yDown = true })
  draw:setClearColor(0.07, 0.08, 0.12)
  world:draw(draw)
  draw:text("Coins: " .. self.coins, 24, 8, { size = 10 })
end

corsac.run(Game)
