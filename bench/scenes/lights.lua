-- Small point lights drifting between pillars, over a floor that fills the picture.

local things = require("harness.things")

local scene = {
  name = "lights",
  title = "1,000 moving point lights of radius 3 on a 100x60 floor",
  count = 1000,
  size = { 1920, 1080 },
  fps = 200,
}

function scene.corsac(job, draw)
  local width, depth = 100, 60
  local swarm = things.swarm(job.count, width, depth, 0.1)
  local x, z, r, g, b = swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
  draw:setCamera({ position = { width / 2, 42, depth + 2 }, target = { width / 2, 0, depth / 2 + 7 } })
  draw:setLighting({ ambient = { 0.05, 0.05, 0.07 } })
  return function()
    swarm.move()
    for i = 1, job.count do
      draw:setColor(r[i], g[i], b[i])
      draw:pointLight(x[i], 1, z[i], 3)
    end
    draw:setColor(1, 1, 1)
    draw:plane(width / 2, 0, depth / 2, 3 * width, 3 * depth)
    for pillarX = 0, width, 4 do
      for pillarZ = 0, depth, 4 do
        draw:cube(pillarX, 0.6, pillarZ, 1.2)
      end
    end
  end
end

return { scene }
