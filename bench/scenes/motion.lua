-- Sprite animation, tweens and 2D particles. For animation, LÖVE's side does in plain Lua what its libraries do.

local things = require("harness.things")

local step = 1 / 64

local animated = { name = "animated", title = "20,000 animated sprites", count = 20000, ratio = 1 }

function animated.corsac(job, draw, assets)
  local swarm, animations = things.swarm(job.count, job.width, job.height), {}
  local cells = things.corsacImage(assets, things.gem(1)):grid(4, 4)
  local sheet = require("corsac").sprites.sheet(cells, { duration = 4 * step, origin = { 0, 0 } })
  for i = 1, job.count do
    animations[i] = sheet:animation()
    animations[i]:seek(i % 16 * step)
  end
  return function()
    for i, animation in ipairs(animations) do
      animation:update(step)
      animation:draw(draw, math.floor(swarm.x[i]), math.floor(swarm.y[i]))
    end
  end
end

animated.love = {
  {
    name = "a timer and quads for each",
    make = function(job)
      local swarm, animations, quads = things.swarm(job.count, job.width, job.height), {}, {}
      local image = things.loveImage(things.gem(1))
      for i = 1, 4 do
        quads[i] = love.graphics.newQuad((i - 1) % 2 * 4, math.floor((i - 1) / 2) * 4, 4, 4, 8, 8)
      end
      for i = 1, job.count do
        animations[i] = { time = i % 16 * step, duration = 4 * step }
      end
      return function()
        for i, animation in ipairs(animations) do
          animation.time = (animation.time + step) % (#quads * animation.duration)
          local quad = quads[math.floor(animation.time / animation.duration) + 1]
          love.graphics.draw(image, quad, math.floor(swarm.x[i]), math.floor(swarm.y[i]))
        end
      end
    end,
  },
}

local tweens = { name = "tweens", title = "10,000 tweens of two fields, and as many timers", count = 10000, cpuMs = 2 }

function tweens.corsac(job, draw)
  local group, last = require("corsac").tweens.new(), nil
  for i = 1, job.count do
    last = { x = 0, y = 0 }
    group:to(last, 1 + i % 97 / 50, { x = 300, y = 200 }, { ease = "in-out-quad", repeats = 0, yoyo = true })
    group:every(1 + i % 89 / 50, function() end)
  end
  return function()
    group:update(step)
    draw:rect(last.x, last.y, 50, 50)
  end
end

-- The two sides have different random numbers, so their pictures are compared in blocks.
local sparks = {
  name = "sparks",
  title = "50,000 particles in 2D, which turn, grow and change colour",
  count = 50000,
  ratio = 2,
  blur = 32,
  tolerance = 0.5,
}

local sparkColors = { { 1, 0.9, 0.5 }, { 0.3, 0.6, 1 } }

function sparks.corsac(job, draw, assets)
  local emitter = require("corsac").emitter.new({
    flat = true, rate = job.count / 2, capacity = 2 * job.count, life = { 1.5, 2.5 }, spin = 3,
    position = { job.width / 2, job.height / 2 }, speed = { 0, job.height / 4 }, size = { 2, 4 }, color = sparkColors,
    images = things.corsacImage(assets, things.gem(1)),
  })
  for _ = 1, 3 / step do
    emitter:update(step)
  end
  return function()
    emitter:update(step)
    draw:emitter(emitter)
  end
end

sparks.love = {
  {
    name = "ParticleSystem",
    make = function(job)
      local system = love.graphics.newParticleSystem(things.loveImage(things.gem(1)), 2 * job.count)
      system:setEmissionRate(job.count / 2)
      system:setParticleLifetime(1.5, 2.5)
      system:setSpin(3)
      system:setPosition(job.width / 2, job.height / 2)
      system:setSpread(2 * math.pi)
      system:setSpeed(0, job.height / 4)
      system:setSizes(2 / 8, 4 / 8)
      system:setColors(unpack(sparkColors))
      for _ = 1, 3 / step do
        system:update(step)
      end
      return function()
        system:update(step)
        love.graphics.draw(system)
      end
    end,
  },
}

return { animated, tweens, sparks }
