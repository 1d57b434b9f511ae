-- Short lines in 3D, 1.5 pixels wide, that drift in a slab in front of the camera.

local things = require("harness.things")

local slabWidth, slabHeight, slabDepth, distance, width = 160, 90, 20, 80, 1.5

local function lines(job)
  local swarm, z = things.swarm(job.count, slabWidth, slabHeight, 0.1), {}
  for i = 1, job.count do
    z[i] = -math.random() * slabDepth
  end
  return swarm, z
end

local function aim(draw)
  local x, y = slabWidth / 2, slabHeight / 2
  draw:setCamera({ position = { x, y, distance }, target = { x, y, 0 }, near = 1, far = 200 })
end

local each = { name = "lines", title = "100,000 3D lines, each its own colour", count = 100000, fps = 144 }

function each.corsac(job, draw)
  local swarm, z = lines(job)
  local count, x, y, r, g, b = job.count, swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
  aim(draw)
  return function()
    swarm.move()
    for i = 1, count do
      draw:setColor(r[i], g[i], b[i])
      draw:line3D(x[i], y[i], z[i], x[i] + 0.8, y[i] + 0.4, z[i] - 0.5, width)
    end
  end
end

local list = { name = "line-list", title = "100,000 3D lines in one list", count = 100000, fps = 144 }

function list.corsac(job, draw)
  local swarm, z = lines(job)
  local count, x, y, ends = job.count, swarm.x, swarm.y, {}
  aim(draw)
  return function()
    swarm.move()
    for i = 1, count do
      local at = 6 * i
      ends[at - 5], ends[at - 4], ends[at - 3] = x[i], y[i], z[i]
      ends[at - 2], ends[at - 1], ends[at] = x[i] + 0.8, y[i] + 0.4, z[i] - 0.5
    end
    draw:lines3D(ends, width)
  end
end

return { each, list }
