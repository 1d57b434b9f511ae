-- Filled circles of radius 3, each with its own colour.

local things = require("harness.things")

-- Corsac's circles are antialiased, and those of LÖVE's `circle` are hard-edged polygons.
local scene =
  { name = "circles", title = "50,000 circles, radius 3", count = 50000, ratio = 15, blur = 4, tolerance = 0.2 }

function scene.corsac(job, draw)
  local swarm = things.swarm(job.count, job.width, job.height)
  local count, x, y, r, g, b = job.count, swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
  return function()
    swarm.move()
    for i = 1, count do
      draw:setColor(r[i], g[i], b[i])
      draw:circle(x[i], y[i], 3)
    end
  end
end

scene.many = true
scene.love = {
  {
    name = "circle",
    make = function(job)
      local swarm = things.swarm(job.count, job.width, job.height)
      local count, x, y, r, g, b = job.count, swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
      local setColor, circle = love.graphics.setColor, love.graphics.circle
      return function()
        swarm.move()
        for i = 1, count do
          setColor(r[i], g[i], b[i])
          circle("fill", x[i], y[i], 3)
        end
      end
    end,
  },
  {
    name = "SpriteBatch of a disc",
    make = function(job)
      local swarm = things.swarm(job.count, job.width, job.height)
      local count, x, y, r, g, b = job.count, swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
      local disc = things.loveImage(things.pixels(8, 8, function(column, row)
        return 1, 1, 1, 3.5 - math.sqrt((column - 3.5) ^ 2 + (row - 3.5) ^ 2)
      end))
      local batch = love.graphics.newSpriteBatch(disc, count, "stream")
      local setColor, add = batch.setColor, batch.add
      return function()
        swarm.move()
        batch:clear()
        for i = 1, count do
          setColor(batch, r[i], g[i], b[i])
          add(batch, x[i], y[i])
        end
        love.graphics.draw(batch, -4, -4)
      end
    end,
  },
}

return { scene }
