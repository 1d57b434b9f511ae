-- Headings that the swarm writes: each stroke of a letter is a stream of motes.

local Brood = require("swarm.brood")
local corsac = require("corsac")

local Vec2, lerp = corsac.math.Vec2, corsac.math.lerp

local streamSpeed, motesPerUnit = 75, 9

-- Strokes as x, y, x, y... with y from 0 at the top to 10. Corners are rounded, less so where a point is repeated.
local letters = {
  A = { width = 8.4, { 0, 10, 3.8, 0, 4.6, 0, 8.4, 10 } },
  E = { width = 6, { 6, 0, 0, 0, 0, 0, 0, 10, 0, 10, 6, 10 }, { 0, 5, 5, 5 } },
  G = { width = 8, { 7.4, 0.6, 5, -0.2, 0, 0, 0, 10, 8, 10.2, 8, 5.2, 8, 5.2, 4.4, 5.2 } },
  M = { width = 10, { 0, 10, 0.5, 0, 1.2, 0, 4.7, 8, 5.3, 8, 8.8, 0, 9.5, 0, 10, 10 } },
  O = { width = 8.6, { 4.3, 0, 0, 0, 0, 10, 8.6, 10, 8.6, 0, 4.3, 0 } },
  R = { width = 7, { 0, 10, 0, 0, 0, 0, 6.8, 0, 6.8, 5.4, 2.4, 5.4, 2.4, 5.4, 7, 10 } },
  S = { width = 7, { 6.8, 0.2, 4.5, 0, 0, 0, 0, 4.7, 7, 5.3, 7, 10, 2.5, 10, 0, 9.8 } },
  V = { width = 8.4, { 0, 0, 3.8, 10, 4.6, 10, 8.4, 0 } },
  W = { width = 12, { 0, 0, 2.6, 10, 3.3, 10, 5.7, 1.5, 6.3, 1.5, 8.7, 10, 9.4, 10, 12, 0 } },
  [" "] = { width = 1.5 },
}
local spacing = 2.9

---Chaikin's corner cutting.
---@param points corsac.Vec2[]
---@return corsac.Vec2[]
local function rounded(points)
  local cut = { points[1] }
  for i = 2, #points do
    table.insert(cut, points[i - 1]:lerp(points[i], 0.25))
    table.insert(cut, points[i - 1]:lerp(points[i], 0.75))
  end
  table.insert(cut, points[#points])
  return cut
end

---@param points corsac.Vec2[]
---@return any path evenly spaced along the points
---@return number length
local function pathThrough(points)
  local reached = { 0 }
  for i = 2, #points do
    reached[i] = reached[i - 1] + points[i]:distance(points[i - 1])
  end
  local path, length, to = Brood.newPath(), reached[#points], 2
  for i = 0, Brood.nodes - 1 do
    local distance = length * i / Brood.nodes
    while reached[to] <= distance do
      to = to + 1
    end
    local at = points[to - 1]:lerp(points[to], (distance - reached[to - 1]) / (reached[to] - reached[to - 1]))
    local velocity = (points[to] - points[to - 1]):normalized() * streamSpeed
    path[i] = { at.x, at.y, velocity.x, velocity.y }
  end
  return path, length
end

---@class swarm.Heading
---@field text string
---@field x number of its centre
---@field y number
---@field height number
---@field left number[] the colour at that end
---@field right number[]

---@param heading swarm.Heading
---@param random corsac.Random
---@return swarm.Brood[]
return function(heading, random)
  local total = -spacing
  for character in heading.text:gmatch(".") do
    total = total + letters[character].width + spacing
  end
  local function colorAt(x)
    local left, right, share = heading.left, heading.right, x / total
    return { lerp(left[1], right[1], share), lerp(left[2], right[2], share), lerp(left[3], right[3], share) }
  end

  local broods, pen, scale = {}, 0, heading.height / 10
  for character in heading.text:gmatch(".") do
    for _, stroke in ipairs(letters[character]) do
      local points = {}
      for i = 1, #stroke, 2 do
        local x, y = pen + stroke[i] - total / 2, stroke[i + 1] - 5
        table.insert(points, Vec2.new(heading.x + (x - y * 0.12) * scale, heading.y + y * scale))
      end
      local path, length = pathThrough(rounded(rounded(rounded(points))))
      table.insert(broods, Brood.new(path, {
        count = math.floor(length * motesPerUnit * scale / 16),
        width = scale * 0.7,
        head = colorAt(pen + stroke[1]),
        tail = colorAt(pen + stroke[#stroke - 1]),
        drift = streamSpeed / length,
        scatter = 45,
      }, random))
    end
    pen = pen + letters[character].width + spacing
  end
  return broods
end
