-- The computer's play, for `--demo`: it tries sixteen directions and takes the safest.

local arena = require("arena")

---@param round swarm.Round
---@param x number
---@param y number
---@return number
local function dangerAt(round, x, y)
  local _, distance = round:nearestQueen(x, y)
  local offCenter = (2 * x / arena.width - 1) ^ 4 + (2 * y / arena.height - 1) ^ 4
  local danger = math.min(30, round.swarm.field:crowdAround(x, y)) + (260 / (distance + 20)) ^ 2 + 7 * offCenter
  for _, drop in ipairs(round.venom) do
    danger = danger + 30000 / (600 + (drop.x + drop.vx * 0.2 - x) ^ 2 + (drop.y + drop.vy * 0.2 - y) ^ 2)
  end
  return danger
end

---@param round swarm.Round
---@return swarm.Orders
return function(round)
  local ship, least, moveX, moveY = round.ship, math.huge, 0, 0
  for i = 1, 16 do
    local dx, dy = math.cos(i * math.pi / 8), math.sin(i * math.pi / 8)
    local danger = -(dx * ship.vx + dy * ship.vy) / 130
    for step = 1, 5 do
      danger = danger + dangerAt(round, ship.x + dx * step * 22, ship.y + dy * step * 22) / step
    end
    if danger < least then
      least, moveX, moveY = danger, dx, dy
    end
  end
  local _, distance = round:nearestQueen(ship.x, ship.y)
  return { moveX = moveX, moveY = moveY, fire = distance < 420, nova = distance < 90 }
end
