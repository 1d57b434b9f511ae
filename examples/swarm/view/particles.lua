-- Draws dust, motes and sparks, each as one streak of added light. They all go into one batch.

local arena = require("arena")

local contains, min = arena.contains, math.min

---@class swarm.Brush
---@field draw corsac.Draw
---@field glow swarm.Glow
---@field lag number seconds by which the picture is behind the last step
---@field stride integer only one particle in this many is drawn, and bolder

local particles = {}

---@param brush swarm.Brush
---@param item any something with a position and a velocity
---@param seconds number of its travel that the streak shows
---@param width number
---@param r number
---@param g number
---@param b number
---@param strength number
local function streak(brush, item, seconds, width, r, g, b, strength)
  local vx, vy, stride = item.vx, item.vy, brush.stride
  local x, y = item.x - vx * brush.lag, item.y - vy * brush.lag
  if contains(x, y) then
    brush.draw:setColor(r, g, b, min(1, strength * (0.6 + 0.4 * stride)))
    brush.draw:line(x + 0.5, y, x - vx * seconds, y - vy * seconds, width)
    strength = strength * stride
    brush.glow:add(x, y, r * strength, g * strength, b * strength)
  end
end

---@param brush swarm.Brush
---@param dust swarm.Dust
function particles.drawDust(brush, dust)
  for i = 0, dust.count - 1, brush.stride do
    local speck = dust.items[i]
    local share, across = speck.age / dust.life, speck.x / arena.width
    local stirred = min(1, (speck.vx * speck.vx + speck.vy * speck.vy) / 300 ^ 2)
    local strength = share * (1 - share) * (0.95 + 2 * stirred)
    streak(brush, speck, 0.11 - 0.07 * stirred, 1, 0.16 + 0.3 * across, 0.48 - 0.22 * across, 1, strength)
  end
end

---@param brush swarm.Brush
---@param brood swarm.Brood
function particles.drawBrood(brush, brood)
  local head, tail, arrival = brood.head, brood.tail, min(1, brood.age * 2 + 0.1)
  local r, g, b = head[1], head[2], head[3]
  local dr, dg, db = tail[1] - r, tail[2] - g, tail[3] - b
  for i = 0, brood.count - 1, brush.stride do
    local mote = brood.motes[i]
    local along, shade = mote.along, mote.shade
    local strength = shade * (0.85 - 0.3 * mote.wild) * arrival
    streak(brush, mote, 0.05, 0.7 + 0.7 * shade, r + dr * along, g + dg * along, b + db * along, strength)
  end
end

---@param brush swarm.Brush
---@param sparks swarm.Sparks
function particles.drawSparks(brush, sparks)
  for i = 0, sparks.count - 1, brush.stride do
    local spark = sparks.items[i]
    local warmth, flare = 1 - spark.age / spark.life, math.max(0, 1 - spark.age * 4)
    local g, b = 0.3 + 0.26 * warmth, 0.09 + 0.1 * flare
    streak(brush, spark, 0.04, 1.1, 1, g, b, min(1, warmth * 3) * 0.7)
  end
end

return particles
