-- The level. The water is at y = 0, and the way leads towards -Z. The game finds things by the names of nodes.

local Model = require("model")
local Surface = require("surface")
local mason = require("mason")

local model, random, pi = mason.model, mason.random, math.pi
local platform, wall, column = mason.platform, mason.wall, mason.column

local function marker(name, x, y, z, yaw)
  mason.put(nil, x, y, z, yaw, nil, name)
end

-- The landing and the causeway.
platform(-3, 8, 3, 13, 1)
platform(-1.5, 4, 1.5, 8, 1)
marker("Start", 0, 1, 10)
column(-2.3, 1, 8.7, 2)
column(2.3, 1, 8.7, 1)

-- The court, with a brazier in the open and one on a terrace that takes a crate to climb.
platform(-8, -8, 8, 4, 1)
platform(4.5, -7.6, 8.5, -3, 3)
mason.brazier("Brazier1", -3, 1, 0, 1)
mason.brazier("Brazier2", 6.5, 3, -5.3, 1)
marker("Crate1", 5.6, 1.5, -0.6)
marker("Crate2", 6.6, 1.5, 2.2, 0.3)
marker("Crate3", 6.5, 2.5, 2.2, 0.7)
marker("Crate4", -4, 1.5, -6.4, 0.2)
wall(-8, 3.6, -2.6, 3.6, 1, { 2, 1, 0.5, 1 })
wall(2.6, 3.6, 8, 3.6, 1, { 1, 0.5, 0.6, 1.6 })
wall(8.4, -3, 8.4, 4, 0, { 6, 6.2, 5.5, 2 }, { arches = { { -0.4, 0.9, 3.5, 2 } } })
wall(-7.6, -7.6, -7.6, 3.2, 1, { 5, 3, 4.5, 4.6, 1.5 }, { arches = { { -1.2, 1.3, 2 } } })
column(-2.9, 1, -4, 4)
column(2.9, 1, -4, 3)
mason.tree(-5.8, 1, -5.2, 1.35)
mason.ivy(8, 5.4, 1, -pi / 2)
mason.ivy(7.6, 3, -3, 0)
mason.ivy(-7.2, 5, 0.8, pi / 2)

-- The gate, and the seal that holds it shut.
wall(-8, -8, 8.5, -8, 1, { 5, 5.6, 4.4, 4.8, 4.4, 5.5, 7, 5.5 },
  { arches = { { -5, 0.7, 3, 1.5 }, { 0, 1.33, 2 }, { 6.3, 0.7, 4.5, 3 } } })
marker("Door1", -1.34, 1, -8)
marker("Door2", 1.34, 1, -8, pi)
local seal = Surface.new("rune")
for _, ring in ipairs({ { 0.75, 24 }, { 0.68, 3 }, { 0.22, 12 } }) do
  seal:lathe({ ring[1], 0, ring[1] - 0.15 / math.sqrt(ring[2]), 0 }, { 0, 0, 0 }, ring[2])
end
model:node({
  name = "Seal", mesh = model:mesh(seal), translation = { 0, 2.6, -7.85 }, rotation = Model.rotation(0, pi / 2, pi / 2),
})
for _, x in ipairs({ -2.7, 2.6, 4 }) do
  mason.ivy(x, 5.4, -7.6, 0)
end

-- Stepping stones, to an islet in the west.
platform(-11.2, -2.2, -9.4, -0.2, 0.9)
platform(-14.4, -2.6, -12.6, -0.6, 1.2)
platform(-21, -5, -15.8, 1, 1.2)
mason.brazier("Brazier3", -18.4, 1.2, -1.8, 1)
wall(-20.6, -5, -20.6, 1, 1.2, { 3, 4.6, 4, 1 }, { arches = { { -2.2, 1, 2 } } })
column(-16.6, 1.2, 0.2, 1)
mason.tree(-18, 1.2, -4.2, 1)

-- The quay, the ferry's two stops, and the island of the beacon.
platform(-3, -12, 3, -8, 1)
column(-2.3, 1, -11.3, 1)
column(2.3, 1, -11.3, 2)
marker("Ferry1", 0, 1, -13.6)
marker("Ferry2", 0, 1, -20.4)
platform(-6, -34, 6, -22, 1)
for step = 1, 4 do
  local radius = 4.9 - 0.55 * step
  mason.solid(0, 0.875 + 0.25 * step, -29, 2 * radius, 0.25, 2 * radius)
  local edge = { scenery = true, course = 0.25, thickness = 0.7 }
  for _, side in ipairs({ 0.35 - radius, radius - 0.35 }) do
    wall(-radius, -29 + side, radius, -29 + side, 0.75 + 0.25 * step, { 0.25 }, edge)
    wall(side, -28.3 - radius, side, -29.7 + radius, 0.75 + 0.25 * step, { 0.25 }, edge)
  end
end
platform(-2, -31, 2, -27, 2)
mason.brazier("Beacon", 0, 2, -29, 1.7)
for _, x in ipairs({ -5.2, 5.2 }) do
  column(x, 1, -22.9, x < 0 and 5 or 2)
  column(x, 1, -27, x < 0 and 3 or 5)
  mason.tree(1.9 * x, 0.5, -30, 1.6)
  mason.rock(1.9 * x, -30, 3.5, 1.5)
end

-- The great ring behind it, which frames the moon.
wall(-6, -35, 6, -35, 0, { 2, 7, 5, 5, 7, 2 }, { course = 1, thickness = 2.6 })
mason.arch(0, 11.5, -35, 6.4, 1.5, 1.8, 28, { sweep = 2 * pi })
local runes = Surface.new("rune"):lathe({ 5.68, 0, 5.58, 0 }, { 0, 0, 0 }, 56)
for i = 1, 28 do
  local angle = 2 * pi * (i - 0.5) / 28
  runes:block({ 6.4 * math.cos(angle), 0, 6.4 * math.sin(angle) }, { 0.12 + i % 2 * 0.14, 0.1, 0.26 }, { 0, 0, 0 })
end
model:node({ mesh = model:mesh(runes), translation = { 0, 11.5, -34.05 }, rotation = Model.rotation(pi / 2, 0, 0) })

-- The drowned city, and the mountains.
local large = { course = 1.3, thickness = 2, scenery = true }
large.arches = { { 20, 2.4, 6.5 }, { 28, 2.4, 6.5 }, { 36, 2.4, 6.5 } }
wall(15, -36, 44, -36, 0, { 7, 12, 11.5, 12, 11, 4 }, large)
large.arches = { { -38, 2.4, 5.2 }, { -30, 2.4, 5.2 } }
wall(-44, -30, -23, -30, 0, { 5, 11, 10, 15, 19, 14 }, large)
large.arches = { { -4, 2.4, 5.2 }, { 4, 2.4, 5.2 } }
wall(32, -10, 32, 11, 0, { 13, 10, 10, 10, 3 }, large)
for _, spot in ipairs({ { -8, 9, 3 }, { 9, 8, 2 }, { 13, -4, 5 }, { -7, -16, 4 }, { 7, -17, 2 }, { -14, -12, 6 } }) do
  column(spot[1], -0.1, spot[2], spot[3])
  mason.rock(spot[1] + 0.5, spot[2], 1.5, 0.5)
end
for i = 1, 34 do
  local angle, distance = 2 * pi * i / 34, random:number(85, 150)
  local height = random:number(0.07, 0.2) * distance
  mason.rock(distance * math.cos(angle), distance * math.sin(angle) - 10, random:number(18, 36), height)
end

return model
