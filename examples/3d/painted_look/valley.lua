-- The valley that the example paints: flat-coloured facets, and nothing else.

local cmath = require("corsac.math")

local vec3 = cmath.Vec3.new
local hills = cmath.Noise.new({ seed = 4, frequency = 0.016, octaves = 4 })
local patches = cmath.Noise.new({ seed = 9, frequency = 0.05, octaves = 2 })

local valley = {}

function valley.heightAt(x, z)
  local bank = cmath.smoothstep(12, 150, math.abs(z - 16 * math.sin(x / 45) - x * 0.08))
  local far = cmath.smoothstep(110, 260, math.abs(x))
  local height = -3 + 62 * bank * (0.8 + hills:at(x, z)) + 5 * hills:at(z, x) + far * 42 * (0.5 + hills:at(x, z + 90))
  height = height + 13 * math.exp(-((x - 30) ^ 2 + (z - 30) ^ 2) / 900)
  height = height + 10 * math.exp(-((x + 46) ^ 2 + (z + 32) ^ 2) / 110)
  -- Terraces.
  local step = math.floor(height / 9)
  return cmath.lerp(height, 9 * (step + cmath.smoothstep(0.45, 0.9, height / 9 - step)), height > 0 and 0.75 or 0)
end

-- Collects triangles, each with its own normal and colour.
local function newShape()
  local vertices, indices, colors = {}, {}, {}
  local shape = {}
  function shape.add(a, b, c, color)
    local normal = (b - a):cross(c - a):normalized()
    color = type(color) == "function" and color(a, normal) or color
    for _, p in ipairs({ a, b, c }) do
      for _, value in ipairs({ p.x, p.y, p.z, normal.x, normal.y, normal.z, 0, 0 }) do
        vertices[#vertices + 1] = value
      end
      for channel = 1, 4 do
        colors[#colors + 1] = color[channel] or 1
      end
      indices[#indices + 1] = #indices
    end
  end
  -- A lumpy shape turned about +Y. Each ring is a height and a radius.
  function shape.turn(random, center, rings, sides, color)
    local last
    for level, ring in ipairs(rings) do
      local points = {}
      for i = 1, sides do
        local angle, radius = (i + level / 2) / sides * 2 * math.pi, ring[2] * random:number(0.82, 1.18)
        points[i] = center + vec3(radius * math.sin(angle), ring[1] + radius * random:number(-0.1, 0.1),
          radius * math.cos(angle))
      end
      for i = 1, last and sides or 0 do
        shape.add(last[i], last[i % sides + 1], points[i], color)
        shape.add(last[i % sides + 1], points[i % sides + 1], points[i], color)
      end
      last = points
    end
  end
  function shape.finish(assets)
    local mesh = assets:mesh(vertices, indices)
    mesh:setColors(colors)
    return mesh
  end
  return shape
end

local function groundColor(at, normal)
  local patch = patches:at(at.x, at.z) + 0.3 * patches:at(at.z * 40, at.x * 40)
  if normal.y < 0.74 then
    return { 0.74 + 0.1 * patch, 0.56 + 0.08 * patch, 0.47 }
  elseif at.y < 0.6 then
    return { 0.86, 0.77, 0.56 }
  end
  return { 0.5 + 0.36 * patch + at.y / 300, 0.66 + 0.14 * patch, 0.32 - 0.1 * patch }
end

-- The near part and the far part, which wants broader strokes.
local function makeLand(assets, random)
  local near, far, cells, rows = newShape(), newShape(), 50, {}
  for row = -cells, cells do
    rows[row] = {}
    for column = -cells, cells do
      -- Facets grow with their distance from the camp.
      local u, v = column + random:number(-0.3, 0.3), row + random:number(-0.3, 0.3)
      local x, z = 24 + u * (2 + math.abs(u) / 12), 22 + v * (2 + math.abs(v) / 12)
      rows[row][column] = vec3(x, valley.heightAt(x, z), z)
      if row > -cells and column > -cells then
        local a, b, c, d = rows[row - 1][column - 1], rows[row][column - 1], rows[row][column], rows[row - 1][column]
        local land = u * u + v * v < 16 ^ 2 and near or far
        land.add(a, b, c, groundColor)
        land.add(a, c, d, groundColor)
      end
    end
  end
  return { near.finish(assets), far.finish(assets) }
end

local function makeTrunk(assets, random)
  local trunk = newShape()
  trunk.turn(random, vec3(0, 0, 0), { { -1, 0.4 }, { 0.8, 0.2 }, { 4.4, 0.1 } }, 5, { 0.5, 0.34, 0.28 })
  return trunk.finish(assets)
end

local function makeBroadleaf(assets, random, r, g, b)
  local tree = newShape()
  for i = 1, 9 do
    local out, size, tint = 1.9 * (1 - (i / 9) ^ 2), random:number(0.8, 1.1), random:number(-0.04, 0.04) + i / 70
    local rings = { { -0.7 * size, 0 }, { -0.35 * size, size }, { 0.4 * size, 0.85 * size }, { 0.8 * size, 0 } }
    local center = vec3(out * math.cos(i * 2.4), 2.6 + 0.3 * i, out * math.sin(i * 2.4))
    tree.turn(random, center, rings, 4, { r + tint / 2, g + tint, b })
  end
  return tree.finish(assets)
end

local function makePine(assets, random)
  local tree = newShape()
  for tier = 0, 3 do
    local rings = { { 0.5, 0 }, { 0, 1.9 - 0.4 * tier }, { 2.8, 0 } }
    tree.turn(random, vec3(0, 1.5 + 1.5 * tier, 0), rings, 6, { 0.2 + 0.03 * tier, 0.44 + 0.03 * tier, 0.36 })
  end
  return tree.finish(assets)
end

local function makeRock(assets, random)
  local rock = newShape()
  rock.turn(random, vec3(0, 0, 0), { { -0.6, 1 }, { 0.4, 0.95 }, { 0.9, 0.55 }, { 1, 0 } }, 5, { 0.66, 0.6, 0.6 })
  return rock.finish(assets)
end

-- Gives the two meshes of the land, and the things on it: each a mesh and its places.
function valley.make(assets, camp)
  local random = cmath.Random.new(3)
  local things = {
    { mesh = makePine(assets, random), fringe = 0.42 },
    { mesh = makeBroadleaf(assets, random, 0.9, 0.42, 0.2), fringe = 0.55 },
    { mesh = makeBroadleaf(assets, random, 0.86, 0.64, 0.22), fringe = 0.55 },
    { mesh = makeRock(assets, random), fringe = 0.14 },
    { mesh = makeTrunk(assets, random), fringe = 0.05 },
  }
  for _ = 1, 2000 do
    local x, z = random:normal(0, 85), random:normal(10, 60)
    local y, fromCamp = valley.heightAt(x, z), math.sqrt((x - camp.x - 8) ^ 2 + (z - camp.z - 2) ^ 2)
    local level = math.abs(valley.heightAt(x + 1, z + 1) - y) < 0.7
    local wooded = patches:at(z * 0.6, x * 0.6) > 0.05 and y > 0.8 and fromCamp > 17
    local kind = wooded and (y > random:number(4, 22) and 1 or random:integer(2, 3)) or random:chance(0.15) and 4
    if level and kind and y > -1 and fromCamp > 8 then
      table.insert(things[kind], { x, y - 0.2, z, random:number(0.7, 1.35), random:number(0, 2 * math.pi) })
    end
  end
  for i = 1, 8 do
    local x, z = camp.x + 0.95 * math.cos(i * math.pi / 4), camp.z + 0.95 * math.sin(i * math.pi / 4)
    table.insert(things[4], { x, valley.heightAt(x, z), z, random:number(0.2, 0.32), i })
  end
  table.insert(things[2], { camp.x - 8, valley.heightAt(camp.x - 8, camp.z + 9), camp.z + 9, 1.4, 1 })
  for kind = 1, 3 do
    table.move(things[kind], 1, #things[kind], #things[5] + 1, things[5])
  end
  return makeLand(assets, random), things
end

return valley
