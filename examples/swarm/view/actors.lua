-- Draws the queens, their venom, the ship, its shots and the shock waves.

local Queen = require("swarm.queen")
local arena = require("arena")
local clamp = require("corsac").math.clamp

local pi = math.pi

local hull = { 19, 0, -12, 13, -6, 0, -12, -13 }
local keel = { 11, 0, -4, 4.5, -1, 0, -4, -4.5 }
local crown = { 22, 0, 6, 11, -8, 10, -22, 17, -14, 0, -22, -17, -8, -10, 6, -11 }
local thin, bold = { outline = 1.5 }, { outline = 2.5 }

local actors = {}

---A soft point of light, in the current colour.
---@param draw corsac.Draw
---@param halo corsac.Image
---@param x number
---@param y number
---@param radius number
local function shine(draw, halo, x, y, radius)
  draw:sprite(halo, x, y, 0, radius * 2 / halo.width)
end

---@param draw corsac.Draw
---@param halo corsac.Image
---@param queen swarm.Queen
---@param lag number
function actors.drawQueen(draw, halo, queen, lag)
  local r, g, b = unpack(queen.kind.head)
  local node = queen.brood.path[0]
  local x, y = queen.x - node.vx * lag, queen.y - node.vy * lag
  draw:setBlend("add")
  if not arena.contains(x, y) then
    draw:setColor(r, g, b, 0.75 + 0.25 * math.sin(queen.clock * 16))
    shine(draw, halo, clamp(x, 0, arena.width), clamp(y, 0, arena.height), 110)
  end
  draw:push2D()
  draw:translate2D(x, y)
  draw:setColor(r, g, b, 0.8)
  shine(draw, halo, 0, 0, 90 + 40 * queen.flash)
  if queen.health < 1 then
    draw:arc(0, 0, Queen.radius + 10, -pi / 2, -pi / 2 + 2 * pi * math.max(0, queen.health), bold)
  end
  draw:rotate2D(queen.heading)
  for i = 1, queen.rearing and 14 or 0 do
    draw:setColor(r, g, b, 0.9 - i / 16)
    draw:line(14 + i * 24, 0, 26 + i * 24, 0, 2)
  end
  draw:setBlend("alpha")
  draw:setColor(0.03 + queen.flash, 0.02 + queen.flash, 0.1 + queen.flash)
  draw:polygon(crown)
  draw:setColor(0.45 + r * 0.55, 0.45 + g * 0.55, 0.45 + b * 0.55)
  draw:polygon(crown, thin)
  local bite = 0.22 + 0.16 * math.sin(queen.clock * 9)
  draw:arc(13, 0, 16, bite, 1.9, bold)
  draw:arc(13, 0, 16, -1.9, -bite, bold)
  draw:setBlend("add")
  shine(draw, halo, 2, 0, 26)
  draw:setColor(1, 1, 1)
  draw:ellipse(2, 0, 6, 3.2)
  draw:pop2D()
end

---@param draw corsac.Draw
---@param halo corsac.Image
---@param drop swarm.Drop
---@param lag number
function actors.drawVenom(draw, halo, drop, lag)
  local x, y = drop.x - drop.vx * lag, drop.y - drop.vy * lag
  draw:setBlend("add")
  draw:setColor(0.45, 1, 0.3)
  shine(draw, halo, x, y, 64)
  for i = 1, 5 do
    draw:circle(x - drop.vx * (i + 1.5) * 0.036, y - drop.vy * (i + 1.5) * 0.036, 3.6 - i * 0.55)
  end
  draw:setBlend("alpha")
  draw:setColor(0, 0.1, 0.03)
  draw:circle(x, y, 10)
  draw:setColor(0.8, 1, 0.6)
  draw:circle(x, y, 9, thin)
  draw:circle(x, y, 5)
end

---@param draw corsac.Draw
---@param halo corsac.Image
---@param round swarm.Round
---@param lag number
function actors.drawShip(draw, halo, round, lag)
  local ship = round.ship
  draw:setBlend("add")
  for i = 3, #ship.trail do
    local from, to, fade = ship.trail[i - 1], ship.trail[i], 1 - i / 32
    draw:setColor(1, 0.35 + 0.45 * fade, 0.3 * fade, 0.8 * fade)
    draw:line(from.x, from.y, to.x, to.y, 6 * fade)
  end
  for _, shot in ipairs(ship.shots) do
    local x, y, angle = shot.x - shot.vx * lag, shot.y - shot.vy * lag, math.atan2(shot.vy, shot.vx)
    local fade = math.min(1, shot.life * 12)
    draw:setColor(1, 0.6, 0.15, fade)
    draw:sprite(halo, x, y, angle, 110 / halo.width, 40 / halo.width)
    draw:setColor(1, 0.95, 0.8, fade)
    draw:line(x + shot.vx * 0.01, y + shot.vy * 0.01, x - shot.vx * 0.014, y - shot.vy * 0.014, 2.4)
  end

  draw:push2D()
  draw:translate2D(ship.x - ship.vx * lag, ship.y - ship.vy * lag)
  draw:setColor(1, 0.6, 0.2, 0.6)
  shine(draw, halo, 0, 0, 90)
  -- A dark disc keeps the ship in sight in the brightest fire.
  draw:setBlend("alpha")
  draw:setColor(0.03, 0.01, 0.07, 0.7)
  draw:circle(0, 0, 26)
  draw:setColor(1, 0.78, 0.35, round.charge == 1 and 0.8 + 0.2 * math.sin(round.waveAge * 12) or 0.6)
  draw:arc(0, 0, 26, -pi / 2, -pi / 2 + 2 * pi * round.charge, round.charge == 1 and bold or thin)
  if ship.shield > 0 then
    draw:setColor(0.8, 0.95, 1, math.min(1, ship.shield) * (0.6 + 0.3 * math.sin(ship.shield * 18)))
    draw:circle(0, 0, 33, thin)
  end
  draw:rotate2D(ship.aim)
  actors.drawHull(draw, 1)
  draw:pop2D()
end

---@param draw corsac.Draw
---@param opacity number
function actors.drawHull(draw, opacity)
  draw:setColor(1, 0.98, 0.92, opacity)
  draw:polygon(hull)
  draw:setColor(1, 0.5, 0.1, opacity)
  draw:polygon(keel)
end

---@param draw corsac.Draw
---@param halo corsac.Image
---@param ring swarm.Ring
function actors.drawRing(draw, halo, ring)
  local fade = 1 - ring.progress
  draw:setBlend("add")
  draw:setColor(1, 0.75, 0.4, fade ^ 3)
  shine(draw, halo, ring.x, ring.y, 120 + ring.reach * 0.5)
  for i = 1, 4 do
    local width = (1 + fade * ring.reach / 160) * i * i / 2
    draw:setColor(1, 1 - 0.14 * i, 0.9 - 0.2 * i, fade / (i * i))
    draw:circle(ring.x, ring.y, math.max(0, ring.radius - width / 2), { outline = width })
  end
end

return actors
