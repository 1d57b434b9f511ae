-- 8 px sprites. Corsac places a sprite by its centre and LÖVE by its corner.

local things = require("harness.things")

local function swarmFor(job)
  local swarm = things.swarm(job.count, job.width, job.height)
  return swarm, job.count, swarm.x, swarm.y
end

local plain = { name = "sprites", title = "100,000 sprites, 8 px, one texture", count = 100000, ratio = 14 }

function plain.corsac(job, draw, assets)
  local swarm, count, x, y = swarmFor(job)
  local image = things.corsacImage(assets, things.gem(1))
  return function()
    swarm.move()
    for i = 1, count do
      draw:sprite(image, x[i], y[i])
    end
  end
end

plain.love = {
  {
    name = "draw",
    make = function(job)
      local swarm, count, x, y = swarmFor(job)
      local image, draw = things.loveImage(things.gem(1)), love.graphics.draw
      return function()
        swarm.move()
        for i = 1, count do
          draw(image, x[i] - 4, y[i] - 4)
        end
      end
    end,
  },
  {
    name = "SpriteBatch",
    make = function(job)
      local swarm, count, x, y = swarmFor(job)
      local batch = love.graphics.newSpriteBatch(things.loveImage(things.gem(1)), count, "stream")
      local add = batch.add
      return function()
        swarm.move()
        batch:clear()
        for i = 1, count do
          add(batch, x[i], y[i])
        end
        love.graphics.draw(batch, -4, -4)
      end
    end,
  },
}

local mixed = { name = "sprites-mixed", title = "100,000 sprites, 8 textures interleaved", count = 100000, ratio = 80 }

local function eightGems(make)
  local list = {}
  for kind = 1, 8 do
    list[kind] = make(things.gem(kind))
  end
  return list
end

function mixed.corsac(job, draw, assets)
  local swarm, count, x, y = swarmFor(job)
  local images = eightGems(function(pixels)
    return things.corsacImage(assets, pixels)
  end)
  return function()
    swarm.move()
    for i = 1, count do
      draw:sprite(images[i % 8 + 1], x[i], y[i])
    end
  end
end

mixed.love = {
  {
    name = "draw",
    make = function(job)
      local swarm, count, x, y = swarmFor(job)
      local images, draw = eightGems(things.loveImage), love.graphics.draw
      return function()
        swarm.move()
        for i = 1, count do
          draw(images[i % 8 + 1], x[i] - 4, y[i] - 4)
        end
      end
    end,
  },
  {
    name = "SpriteBatch of an ArrayImage",
    aside = true, -- the game has merged its textures into one
    make = function(job)
      local swarm, count, x, y = swarmFor(job)
      local layers = love.graphics.newArrayImage(eightGems(things.loveImageData))
      local batch = love.graphics.newSpriteBatch(layers, count, "stream")
      local addLayer = batch.addLayer
      return function()
        swarm.move()
        batch:clear()
        for i = 1, count do
          addLayer(batch, i % 8 + 1, x[i], y[i])
        end
        love.graphics.draw(batch, -4, -4)
      end
    end,
  },
}

local turned = { name = "sprites-turned", title = "100,000 sprites, rotated and tinted", count = 100000, ratio = 8 }

function turned.corsac(job, draw, assets)
  local swarm, count, x, y = swarmFor(job)
  local angle, r, g, b = swarm.angle, swarm.r, swarm.g, swarm.b
  local image = things.corsacImage(assets, things.gem(1))
  return function()
    swarm.move()
    swarm.turn()
    for i = 1, count do
      draw:setColor(r[i], g[i], b[i])
      draw:sprite(image, x[i], y[i], angle[i])
    end
  end
end

turned.love = {
  {
    name = "draw",
    make = function(job)
      local swarm, count, x, y = swarmFor(job)
      local angle, r, g, b = swarm.angle, swarm.r, swarm.g, swarm.b
      local image, setColor, draw = things.loveImage(things.gem(1)), love.graphics.setColor, love.graphics.draw
      return function()
        swarm.move()
        swarm.turn()
        for i = 1, count do
          setColor(r[i], g[i], b[i])
          draw(image, x[i], y[i], angle[i], 1, 1, 4, 4)
        end
      end
    end,
  },
  {
    name = "SpriteBatch",
    make = function(job)
      local swarm, count, x, y = swarmFor(job)
      local angle, r, g, b = swarm.angle, swarm.r, swarm.g, swarm.b
      local batch = love.graphics.newSpriteBatch(things.loveImage(things.gem(1)), count, "stream")
      local setColor, add = batch.setColor, batch.add
      return function()
        swarm.move()
        swarm.turn()
        batch:clear()
        for i = 1, count do
          setColor(batch, r[i], g[i], b[i])
          add(batch, x[i], y[i], angle[i], 1, 1, 4, 4)
        end
        love.graphics.draw(batch)
      end
    end,
  },
}

plain.many, mixed.many, turned.many = true, true, true

return { plain, mixed, turned }
