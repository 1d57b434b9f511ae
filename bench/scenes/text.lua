-- Text, in the same font file on both sides. LÖVE rounds each glyph's advance to a whole pixel and Corsac does not,
-- so the pictures are compared in blocks.

local things = require("harness.things")

local fontSize = 12

local labels =
  { name = "labels", title = "2,000 labels, a tenth changing", count = 2000, ratio = 2, blur = 16, tolerance = 0.3 }

-- Corsac shapes none of those again, as only their digits change. It must shape each of these.
local words = { name = "labels-words", title = "The same, with new letters", count = 2000, blur = 16, tolerance = 0.4 }

local letters = {}
for digit = 0, 9 do
  letters[tostring(digit)] = ("aeioubdhnp"):sub(digit + 1, digit + 1)
end

-- Gives the labels, and a function that gives a tenth of them a text never seen before, telling `changed` of each.
local function scores(job)
  local swarm, texts, step, total = things.swarm(job.count, job.width, job.height), {}, 0, 10000
  local function rescore(i)
    total = total + 1
    texts[i] = "Score " .. (job.scene == words and tostring(total):gsub("%d", letters) or total)
  end
  for i = 1, job.count do
    swarm.x[i], swarm.y[i] = math.floor(swarm.x[i]), math.floor(swarm.y[i])
    rescore(i)
  end
  return swarm, texts, function(changed)
    step = step + 1
    for i = step % 10 + 1, job.count, 10 do
      rescore(i)
      if changed then
        changed(i)
      end
    end
  end
end

function labels.corsac(job, draw, assets)
  local swarm, texts, change = scores(job)
  local x, y, r, g, b = swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
  draw:setFont(assets:font(job.font, fontSize))
  return function()
    change()
    for i = 1, #texts do
      draw:setColor(r[i], g[i], b[i])
      draw:text(texts[i], x[i], y[i])
    end
  end
end

labels.love = {
  {
    name = "print",
    make = function(job)
      local swarm, texts, change = scores(job)
      local x, y, r, g, b = swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
      local setColor, text = love.graphics.setColor, love.graphics.print
      love.graphics.setFont(things.loveFont(job.font, fontSize))
      return function()
        change()
        for i = 1, #texts do
          setColor(r[i], g[i], b[i])
          text(texts[i], x[i], y[i])
        end
      end
    end,
  },
  {
    name = "a Text for each",
    make = function(job)
      local swarm, texts, change = scores(job)
      local x, y, r, g, b = swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
      local setColor, draw = love.graphics.setColor, love.graphics.draw
      local font, objects = things.loveFont(job.font, fontSize), {}
      for i, text in ipairs(texts) do
        objects[i] = love.graphics.newText(font, text)
      end
      local function update(i)
        objects[i]:set(texts[i])
      end
      return function()
        change(update)
        for i = 1, #texts do
          setColor(r[i], g[i], b[i])
          draw(objects[i], x[i], y[i])
        end
      end
    end,
  },
}

words.corsac, words.love = labels.corsac, labels.love

local units = {
  name = "interleaved",
  title = "10,000 units, each a circle, a sprite, a bar and a number",
  count = 10000,
  ratio = 30,
  blur = 8,
  tolerance = 0.3,
}

local function army(job)
  local swarm, levels = things.swarm(job.count, job.width, job.height), {}
  for i = 1, job.count do
    levels[i] = tostring(math.random(99))
  end
  return swarm, levels
end

function units.corsac(job, draw, assets)
  local swarm, levels = army(job)
  local x, y, r, g, b = swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
  local image = things.corsacImage(assets, things.gem(1))
  draw:setFont(assets:font(job.font, fontSize))
  return function()
    swarm.move()
    for i = 1, #levels do
      draw:setColor(r[i], g[i], b[i])
      draw:circle(x[i], y[i], 5)
      draw:setColor(1, 1, 1)
      draw:sprite(image, x[i], y[i])
      draw:rect(x[i] - 5, y[i] - 8, 10, 2)
      draw:text(levels[i], x[i] + 6, y[i] - 7)
    end
  end
end

units.many = true
units.love = {
  {
    name = "circle, draw, rectangle, print",
    make = function(job)
      local swarm, levels = army(job)
      local x, y, r, g, b = swarm.x, swarm.y, swarm.r, swarm.g, swarm.b
      local image, graphics = things.loveImage(things.gem(1)), love.graphics
      local setColor, circle, draw = graphics.setColor, graphics.circle, graphics.draw
      local rectangle, text = graphics.rectangle, graphics.print
      graphics.setFont(things.loveFont(job.font, fontSize))
      return function()
        swarm.move()
        for i = 1, #levels do
          setColor(r[i], g[i], b[i])
          circle("fill", x[i], y[i], 5)
          setColor(1, 1, 1)
          draw(image, x[i] - 4, y[i] - 4)
          rectangle("fill", x[i] - 5, y[i] - 8, 10, 2)
          text(levels[i], x[i] + 6, y[i] - 7)
        end
      end
    end,
  },
}

return { labels, words, units }
