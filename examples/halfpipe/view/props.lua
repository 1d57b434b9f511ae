-- The things that stand beside the roads and on the horizon. Each adds one, about `size` high, at x and z.

local Vec3 = require("corsac").math.Vec3

---@type table<string, fun(solids: halfpipe.Solids, x: number, z: number, size: number)>
local props = {}

local sand, rock, grass = { 1, 0.86, 0.62 }, { 0.72, 0.45, 0.42 }, { 0.24, 0.66, 0.42 }
local snow, ice = { 0.96, 0.98, 1 }, { 0.45, 0.82, 1, glow = 0.2 }
local cliff, slate = { 0.84, 0.54, 0.45, stone = "grassy" }, { 0.38, 0.46, 0.64, stone = "snowy" }
local basalt, ash = { 0.25, 0.18, 0.22, stone = "bare" }, { 0.36, 0.25, 0.27, stone = "bare" }
local lava = { 0.6, 0.13, 0.02, glow = 1.8 }
local neons = { { 1, 0.12, 0.4, glow = 1 }, { 0.08, 0.55, 1, glow = 1 }, { 1, 0.4, 0.1, glow = 1 } }

---Scales rings that are given as shares of a radius and a height.
local function scaled(rings, radius, height)
  for _, ring in ipairs(rings) do
    ring[1], ring[2] = ring[1] * radius, ring[2] * height
  end
  return rings
end

local function turned(solids, at, sides, radius, height, roughness, rings)
  solids:lathe(at, sides, scaled(rings, radius, height), roughness)
end

local function crag(solids, x, z, radius, height, ledges, rings)
  solids:crag({ x, 0, z }, scaled(rings, radius, height), ledges)
end

---Fallen stones in a ring.
local function rubble(solids, x, z, radius, finish)
  for _ = 1, 6 do
    local angle, size = solids.random:number(0, 7), radius * solids.random:number(0.1, 0.3)
    local at = { x + radius * math.cos(angle), 0, z + radius * math.sin(angle) }
    turned(solids, at, 5, size, 1.3 * size, 0.3, { { 1, 0, finish }, { 0.8, 0.7, finish }, { 0, 1 } })
  end
end

local function palm(solids, x, y, z, size)
  turned(solids, { x, y, z }, 3, 0.045 * size, size, nil, { { 1, 0, rock }, { 0.6, 1 } })
  local top, first = Vec3.new(x, y + size, z), solids.random:number(0, 7)
  for leaf = 1, 6 do
    local out = Vec3.new(math.cos(first + leaf * 1.05), 0, math.sin(first + leaf * 1.05)) * size
    local bend, side = top + out * 0.28 + { 0, 0.07 * size, 0 }, Vec3.new(out.z, 0, -out.x) * 0.09
    solids:face(grass, top, bend + side, bend - side)
    solids:face(grass, bend + side, top + out * 0.58 - { 0, 0.17 * size, 0 }, bend - side)
  end
end

function props.island(solids, x, z, size)
  crag(solids, x, z, 0.75 * size, 0.4 * size, 0.04, {
    { 1, 0, sand }, { 0.78, 0.1, cliff }, { 0.62, 0.65, grass }, { 0.4, 0.9, grass }, { 0, 1 },
  })
  for i = -1, 1 do
    local height = size * solids.random:number(0.4, 0.62)
    palm(solids, x + 0.2 * i * size, 0.3 * size, z + solids.random:number(-0.15, 0.15) * size, height)
  end
end

function props.stack(solids, x, z, size)
  crag(solids, x, z, 0.24 * size, size, 0.16, {
    { 1.7, 0, sand }, { 1.05, 0.04, cliff }, { 0.7, 0.45, cliff }, { 0.9, 0.86, grass }, { 0.6, 0.96, grass }, { 0, 1 },
  })
  palm(solids, x, 0.9 * size, z, 0.25 * size)
  rubble(solids, x, z, 0.36 * size, cliff)
end

function props.hill(solids, x, z, size)
  crag(solids, x, z, 1.6 * size, size, 0, {
    { 1, 0, cliff }, { 0.75, 0.3, cliff }, { 0.25, 0.8, grass }, { 0, 1 },
  })
end

function props.peak(solids, x, z, size)
  crag(solids, x, z, 0.68 * size, size, 0.1, {
    { 1.3, 0, snow }, { 0.8, 0.12, slate }, { 0.42, 0.52, slate }, { 0.17, 0.8, snow }, { 0, 1 },
  })
end

function props.crystal(solids, x, z, size)
  for i = 1, 3 do
    local at, height = { x + (i - 2) * 0.14 * size, 0, z + i % 2 * 0.1 * size }, size * ({ 0.6, 1, 0.45 })[i]
    turned(solids, at, 5, 0.09 * size, height, 0.15, { { 0.8, 0, ice }, { 1, 0.8, snow }, { 0, 1 } })
  end
end

function props.tower(solids, x, z, size)
  local random = solids.random
  local wall, roof, neon = { 0.13, 0.13, 0.26, windows = true }, { 0.1, 0.1, 0.2 }, random:pick(neons)
  local step, top = random:number(0.5, 0.75), random:number(0.55, 0.85)
  turned(solids, { x, 0, z }, 4, size * random:number(0.13, 0.2), size, nil, {
    { 1, 0, wall }, { 1, step, neon }, { 1, step + 0.008, roof }, { top, step + 0.008, wall }, { top, 0.9, neon },
    { top, 0.91, roof }, { 0.04, 0.91, roof }, { 0.02, 1.04, neons[1] }, { 0, 1.07 },
  })
end

function props.spire(solids, x, z, size)
  crag(solids, x, z, 0.21 * size, size, 0.2, {
    { 1.8, 0, lava }, { 1.4, 0.02, basalt }, { 0.8, 0.3, ash }, { 0.5, 0.7, basalt }, { 0, 1 },
  })
  rubble(solids, x, z, 0.36 * size, basalt)
end

function props.volcano(solids, x, z, size)
  crag(solids, x, z, 0.95 * size, size, 0.05, {
    { 1, 0, basalt }, { 0.5, 0.4, ash }, { 0.22, 0.85, lava }, { 0.16, 0.95, lava }, { 0, 0.85 },
  })
end

return props
