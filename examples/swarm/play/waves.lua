-- The difficulty curve. Speed levels off below the ship's, so that there is always a way out.

local Queen = require("swarm.queen")

---@class swarm.Wave
---@field number integer
---@field waiting integer queens that have yet to enter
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
    waiting = 2 + 2 * number,
    atOnce = math.min(8, 2 + math.ceil(number * 0.7)),
    kinds = math.min(#Queen.kinds, number + 1),
    speed = 245 - 115 * 0.88 ^ (number - 1),
    toughness = 11 + number * 1.5,
    motes = 6000,
  }
end
