-- A track from a few sections, and craft that race on it. Steer the orange one with the arrow keys.

local corsac = require("corsac")

local boost = 512
local builder = corsac.track.builder({ marks = { { bit = boost, from = -12, to = 12, color = { 0.2, 1, 1 } } } })
builder:straight(16):put(boost, 10, 2):turn(40, 3)
builder:setColor({ 0.75, 0.4, 0.3 }, { 0.68, 0.35, 0.27 }):hill(20, 160):turn(36, -4, { rise = -160, type = 31 })
local road = builder:build()
local view = road:view()

local crafts = {}
for i = 1, 5 do
  crafts[i] = corsac.track.craft({ along = 70 * i, across = i % 2 * 20 - 10, thrust = 420 - 12 * i, mass = i })
end
local player = crafts[1]

local game = {}

function game:fixedUpdate(dt, input)
  player.steer = (input:isHeld("right") and 900 or 0) - (input:isHeld("left") and 900 or 0)
  road:step(crafts, dt)
  if bit.band(player.marks, boost) ~= 0 then
    player.speed = player.speed + 2000 * dt
  end
end

function game:draw(draw)
  local haze = { 0.62, 0.76, 0.9 }
  draw:setClearColor(unpack(haze))
  draw:setLighting({
    ambient = { 0.55, 0.55, 0.6 },
    lights = { { dir = { 0.5, -1, -0.3 }, color = { 0.7, 0.65, 0.55 } } },
    fog = { color = haze, far = 3000 },
  })

  view:moveTo(player.along)
  local eye = { view:fold(player.across / 2, player.along - 55, 30) }
  draw:setCamera({ position = eye, target = { view:fold(0, player.along + 120) }, near = 1, far = 4000 })
  draw:setColor(1, 1, 1)
  view:draw(draw)

  for i, craft in ipairs(crafts) do
    draw:pushModel()
    view:place(draw, craft.across, craft.along, craft.lift, craft.roll)
    draw:scale(craft.width, craft.height / 2, craft.length)
    draw:setColor(i == 1 and 1 or 0.2, 0.55, i == 1 and 0.1 or 1)
    draw:cube(0, 0.5, 0)
    draw:popModel()
  end
end

corsac.run(game, { title = "Track" })
