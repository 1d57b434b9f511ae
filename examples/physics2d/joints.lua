-- A car on a bridge that can break, a windmill that drives a gear, a pulley and a spring. Left and right drive.

local corsac = require("corsac")

local world = corsac.physics2d.new()
world:body({ type = "static", chain = { 0.2, 8, 0.2, 3, 8, 3, 8, 0.5, 16, 0.5, 16, 3, 23.8, 3, 23.8, 8 } })

local last
for i = 0, 7 do
  local plank = world:body({ position = { 8.5 + i, 2.88 }, box = { 0.95, 0.2 }, density = 8 })
  world:joint({ type = "hinge", a = plank, b = last, anchor = { 8 + i, 2.88 }, breakForce = 1500 })
  last = plank
end
world:joint({ type = "hinge", a = last, anchor = { 16, 2.88 } })

local car = world:body({ position = { 4, 4.1 }, hull = { -1.5, -0.3, 1.5, -0.3, 1.5, 0.1, 0, 0.7, -1.3, 0.7 } })
local axles = {}
for side = -1, 1, 2 do
  local wheel = world:body({ position = { 4 + side, 3.45 }, circle = 0.45, friction = 1 })
  table.insert(axles, world:joint({ type = "wheel", a = wheel, b = car, limits = { -0.25, 0.25 } }))
end

local sails = world:body({ position = { 4, 10 }, box = { 3.6, 0.3 }, shapes = { { box = { 0.3, 3.6 } } } })
local mill = world:joint({ type = "hinge", a = sails, motor = { speed = 1, force = 50 } })
local cog = world:joint({ type = "hinge", a = world:body({ position = { 7.2, 10 }, circle = 1 }) })
world:joint({ type = "gear", joints = { mill, cog }, ratio = 0.5 })

local heavy, light = world:body({ position = { 12, 10 }, box = 1.2 }), world:body({ position = { 15, 7 }, box = 1 })
world:joint({ type = "pulley", a = heavy, b = light, pulleys = { 12, 12.5, 15, 12.5 } })
world:joint({ type = "slider", a = heavy, axis = { 0, 1 }, limits = { -3, 0 } })
local bob = world:body({ position = { 21, 10.5 }, circle = 0.6 })
world:joint({ type = "spring", a = bob, anchorB = { 19.5, 12.5 }, frequency = 0.7, damping = 0.02 })

corsac.run({
  update = function(_, dt, input)
    for _, axle in ipairs(axles) do
      axle:setMotor(input:isHeld("left") and 16 or input:isHeld("right") and -16 or 0, 5)
    end
    world:step(dt)
  end,
  draw = function(_, draw)
    draw:setOrtho({ width = 24, height = 13.5 })
    draw:setClearColor(0.07, 0.08, 0.12)
    world:draw(draw)
  end,
})
