-- Billboards and beams, particles, and mist.

local things = require("harness.things")

local size = { 1920, 1080 }

local effects = {
  name = "effects",
  title = "100,000 billboards of 4 to 8 px and 20,000 beams, alpha and additive, fogged",
  count = 100000,
  size = size,
  fps = 200,
}

function effects.corsac(job, draw, assets)
  local width, height = 96, 54
  local swarm = things.swarm(job.count, width, height, 0.05)
  local x, y, z, r, g, b = swarm.x, swarm.y, swarm.angle, swarm.r, swarm.g, swarm.b
  local disc, line = assets:softDisc(), assets:softLine()
  draw:setCamera({ position = { width / 2, height / 2, 94 }, target = { width / 2, height / 2, 0 } })
  draw:setLighting({ fog = { color = { 0.1, 0.1, 0.1 }, far = 200 } })
  return function()
    swarm.move()
    draw:setBlend("alpha")
    draw:setTexture(disc)
    for i = 1, job.count do
      draw:setColor(r[i], g[i], b[i])
      draw:billboard(x[i], y[i], 7.5 * z[i], 0.4)
    end
    draw:setBlend("add")
    draw:setTexture(line)
    for i = 1, job.count / 5 do
      draw:setColor(r[i], g[i], b[i], 0.5)
      draw:beam(x[i], y[i], 7.5 * z[i], x[i] + r[i], y[i] + g[i], 7.5 * z[i] + b[i], 0.2)
    end
  end
end

local particles = {
  name = "particles",
  title = "200,000 live particles of about 5 px, alpha-blended and sorted",
  count = 200000,
  size = size,
  fps = 200,
}

function particles.corsac(job, draw)
  local fountain = require("corsac.emitter").new({
    rate = job.count / 3, capacity = 2 * job.count, life = { 2.5, 3.5 }, shape = "disc", extent = 6,
    speed = { 14, 26 }, spread = 0.6, gravity = { 0, -9.8, 0 }, drag = 0.2, size = { 0.2, 0.4 },
    color = { { 1, 0.9, 0.5 }, { 0.3, 0.6, 1 }, { 0.6, 0.2, 1, 0.3 } },
  })
  fountain:update(4)
  job.note = ("%d alive"):format(fountain:count())
  draw:setCamera({ position = { 0, 8, 62 }, target = { 0, 6, 0 } })
  return function()
    fountain:update(1 / 60)
    draw:emitter(fountain)
  end
end

-- Level ground to the horizon, with some blocks on it that hide little.
local function drawLand(draw)
  draw:setColor(0.5, 0.65, 0.35)
  draw:plane(0, 0, 0, 2000, 2000)
  draw:setColor(0.8, 0.7, 0.6)
  for i = 1, 40 do
    draw:cube((30 + 4 * i) * math.cos(i * 2.4), 2, (30 + 4 * i) * math.sin(i * 2.4), 4)
  end
end

-- A square of mist, 240 across and with no gaps.
local function mistScene(name, title, camera)
  local scene = { name = name, title = title, count = 1, size = size }
  function scene.corsac(_, draw)
    local mist = require("corsac.mist").new({
      area = { -120, -120, 240, 240 }, cover = 1, spacing = 8, thickness = 12, lift = 4, distance = 600,
    })
    draw:setCamera(camera)
    draw:setSky("dusk", { shadows = false })
    return function()
      mist:update(1 / 60)
      drawLand(draw)
      draw:mist(mist)
    end
  end
  return scene
end

local outside = mistScene("mist-outside", "Thick mist, from outside", { position = { 0, 30, 180 } })
local inside = mistScene("mist-inside", "Thick mist, from inside", { position = { 0, 4, 0 }, target = { 0, 4, -1 } })
inside.baseline, inside.times = outside.name, 1.5

return { effects, particles, outside, inside }
