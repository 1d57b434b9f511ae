-- The difficulty curve. Speed levels off below the ship's, so that there is always a way out.

local Queen = require("swarm.queen")

---@class swarm.Wave
---@field number integer
---@field queens integer kills that end it
---@field killed integer
---@field atOnce integer
---@field kinds integer how many of `Queen.kinds` take part
---@field speed number
---@field toughness number shots that a queen takes
---@field motes integer in each brood

---@param number integer from 1
---@return swarm.Wave
return function(number)
  return {
    number = number,
    queens = 3 + 3 * number,
    killed = 0,
    atOnce = math.min(8, 3 + math.floor(number / 2)),
    kinds = math.min(#Queen.kinds, number + 1),
    speed = 250 - 125 * 0.88 ^ (number - 1),
    toughness = 11 + number * 1.5,
    motes = 6000,
  }
end
