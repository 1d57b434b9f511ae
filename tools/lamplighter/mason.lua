-- Builds stonework and plants in one model. Nodes share a few meshes, and plain boxes stand in for them in collisions.

local M = require("corsac").math
local Model = require("model")
local Surface = require("surface")

local Vec3, random, pi = M.Vec3, M.Random.new(11), math.pi
local model, collision = Model.new(), Surface.new("matte")
local mason = { model = model, random = random }
local greys = { { 0.74, 0.71, 0.66 }, { 0.64, 0.63, 0.62 }, { 0.69, 0.64, 0.57 }, { 0.55, 0.59, 0.52 } }
local meshes = {}

model:node({ name = "Collision", mesh = model:mesh(collision) })

local function shared(key, build)
  meshes[key] = meshes[key] or model:mesh(build())
  return meshes[key]
end

function mason.put(mesh, x, y, z, yaw, scale, name)
  local rotation, scales = yaw and Model.rotation(0, yaw, 0), scale and { scale, scale, scale }
  model:node({ name = name, mesh = mesh, translation = { x, y, z }, rotation = rotation, scale = scales })
end

function mason.solid(x, y, z, width, height, depth)
  collision:block({ x, y, z }, { width, height, depth }, greys[1])
end

-- One stone. It is a stretched copy of a mesh of about its shape, so that its bevels stay even.
function mason.stone(x, y, z, size, pitch, yaw, roll)
  local unit, shape, scale = math.max(1, math.min(unpack(size)) / 0.6), {}, {}
  for i = 1, 3 do
    shape[i] = 2 ^ math.floor(math.log(size[i] / unit, 2) + 0.5)
    scale[i] = size[i] / shape[i]
  end
  local kind = y < 0.4 and 4 or random:integer(1, 4)
  local mesh = shared(table.concat(shape, " ") .. " " .. kind, function()
    local surface = Surface.new("stone")
    surface.shift = random:number()
    return surface:block({ 0, 0, 0 }, shape, greys[kind], function()
      return math.min(0.025 + 0.07 * random:number() ^ 3, math.min(unpack(shape)) / 3)
    end)
  end)
  local rotation = Model.rotation(pitch or 0, yaw or 0, roll or 0)
  model:node({ mesh = mesh, translation = { x, y, z }, scale = scale, rotation = rotation[4] < 1 and rotation or nil })
end

-- Cuts a length into pieces of about that size, and calls `each` with the middle and the length of each.
local function divide(from, to, size, each)
  while from < to - 0.01 do
    local length = to - from < 1.5 * size and to - from or size * random:number(0.65, 1.2)
    each(from + length / 2, length)
    from = from + length
  end
end

-- Stones round a circle that faces +Z, or +X with `turned`.
function mason.arch(x, y, z, radius, width, depth, count, options)
  for i = 1, options.last or count do
    local sweep = options.sweep or pi
    local angle, key = sweep * (i - 0.5) / count, i == (count + 1) / 2 and 1.3 or 1
    local along, size = radius * math.cos(angle), { width * key, (radius + 0.3 * width) * sweep / count, depth * key }
    size[3] = size[3] + i % 2 * 0.05
    mason.stone(x + (options.turned and 0 or along), y + radius * math.sin(angle), z - (options.turned and along or 0),
      size, 0, options.turned and pi / 2 or 0, angle)
  end
end

-- A wall along X or Z from `y`, whose top passes through `heights`. Its options are `thickness`, `course` (the height
-- of a stone), `scenery` (which stops nothing) and `arches`, each of which is `{ middle, radius, spring, sill }`.
function mason.wall(x0, z0, x1, z1, y, heights, options)
  options = options or {}
  local turned, thickness, course = x0 == x1, options.thickness or 0.8, options.course or 0.5
  local from, to = turned and z0 or x0, turned and z1 or x1
  local function heightAt(along)
    local at = 1 + (along - from) / (to - from) * (#heights - 1)
    return M.lerp(heights[math.floor(at)], heights[math.ceil(at)], at % 1)
  end
  local function run(start, finish, level)
    divide(start, finish, 2.1 * course, function(along, length)
      if level < heightAt(along) then
        local x, z, depth = turned and x0 or along, turned and along or z0, thickness + random:number(-0.05, 0.05)
        mason.stone(x, y + level, z, turned and { depth, course, length } or { length, course, depth })
        if not options.scenery then
          mason.solid(x, y + level, z, turned and thickness or length, course, turned and length or thickness)
        end
      end
    end)
  end
  for level = course / 2, math.max(unpack(heights)), course do
    local start = from
    for _, arch in ipairs(options.arches or {}) do
      local over, outer = level - arch[3], arch[2] + 0.5 * course
      if level > (arch[4] or 0) and over < outer then
        local half = over < 0 and arch[2] or math.sqrt(outer ^ 2 - over ^ 2)
        run(start, arch[1] - half, level)
        start = arch[1] + half
      end
    end
    run(start, to, level)
  end
  for _, arch in ipairs(options.arches or {}) do
    mason.arch(turned and x0 or arch[1], y + arch[3], turned and arch[1] or z0, arch[2] + 0.55 * course, 1.1 * course,
      thickness + 0.16, 2 * math.floor(1.9 * arch[2] / course) + 3, { turned = turned })
  end
end

function mason.grass(x, y, z)
  mason.put(shared("grass", function()
    local surface = Surface.new("matte")
    for _ = 1, 22 do
      local out = Vec3.new(1, 0, 0):rotated(random:number(0, 2 * pi), { 0, 1, 0 })
      local foot, side, tall = out * random:number(0, 0.22), out:cross({ 0, 0.022, 0 }), random:number(0.12, 0.42)
      local color = { random:number(0.35, 0.55), random:number(0.52, 0.62), 0.26 }
      surface:polygon({ foot - side, foot + side, foot * 2 + { 0, tall, 0 } }, color)
    end
    return surface
  end), x, y, z, random:number(0, 6), random:number(0.6, 1.3))
end

-- Paved ground that stands in the water, with its top at `y`.
function mason.platform(x0, z0, x1, z1, y)
  local x, z = (x0 + x1) / 2, (z0 + z1) / 2
  mason.solid(x, y / 2 - 1, z, x1 - x0, y + 2, z1 - z0)
  mason.put(model:mesh(Surface.new("matte"):block({ 0, 0, 0 }, { x1 - x0 - 0.5, y - 0.05, z1 - z0 - 0.5 },
    { 0.2, 0.27, 0.15 })), x, y / 2 - 0.025, z)
  divide(z0, z1, 1, function(row, depth)
    divide(x0, x1, 1.3, function(column, width)
      mason.stone(column, y - 0.125 + random:number(-0.012, 0.012), row, { width - 0.03, 0.25, depth - 0.03 })
      if random:chance(0.1 + 0.5 * (math.abs(column - x) / (x1 - x)) ^ 3) then
        mason.grass(math.min(column + width / 2, x1 - 0.2), y - 0.02, row)
      end
    end)
  end)
  local courses = math.floor((y - 0.25) / 0.45 + 0.5)
  local height, side = { y - 0.25 }, { scenery = true, thickness = 0.5, course = (y - 0.25) / courses }
  mason.wall(x0 + 0.1, z0 + 0.35, x1 - 0.1, z0 + 0.35, 0, height, side)
  mason.wall(x0 + 0.1, z1 - 0.35, x1 - 0.1, z1 - 0.35, 0, height, side)
  mason.wall(x0 + 0.35, z0 + 0.6, x0 + 0.35, z1 - 0.6, 0, height, side)
  mason.wall(x1 - 0.35, z0 + 0.6, x1 - 0.35, z1 - 0.6, 0, height, side)
end

-- A fluted column of drums. One of four or more has its capital.
function mason.column(x, y, z, drums)
  mason.stone(x, y + 0.15, z, { 1.05, 0.3, 1.05 })
  local collar = shared("collar", function()
    return Surface.new("stone"):lathe({ 0.36, -0.1, 0.48, -0.04, 0.48, 0.04, 0.36, 0.12 }, greys[1])
  end)
  mason.put(collar, x, y + 0.36, z)
  for i = 0, drums - 1 do
    local kind = random:integer(1, 3)
    mason.put(shared("drum" .. kind, function()
      return Surface.new("stone"):lathe({ 0.33, 0, 0.38, 0.04, 0.38, 0.76, 0.33, 0.8, 0, 0.8 }, greys[kind], 24, 0.12)
    end), x + random:number(-0.02, 0.02), y + 0.3 + 0.8 * i, z, random:number(0, 6))
  end
  if drums >= 4 then
    mason.put(collar, x, y + 0.25 + 0.8 * drums, z)
    mason.stone(x, y + 0.45 + 0.8 * drums, z, { 1.1, 0.3, 1.1 })
  end
  mason.solid(x, y + 0.15 + 0.4 * drums, z, 0.75, 0.3 + 0.8 * drums, 0.75)
end

local function direction()
  return Vec3.new(random:normal(), random:normal(), random:normal()):normalized()
end

local function leaf(surface, at, normal, size, color)
  local along = normal:cross(direction()):normalized() * size
  local side, shade = normal:cross(along) * 0.6, random:number(0.75, 1.1)
  surface:polygon({ at - along, at - side, at + along, at + side },
    { color[1] * shade, color[2] * shade * shade, color[3] * shade }, normal)
end

-- Strands that hang from a point, on a wall that faces `yaw`.
function mason.ivy(x, y, z, yaw)
  mason.put(shared("ivy", function()
    local surface = Surface.new("matte")
    for strand = -0.6, 0.6, 0.2 do
      for drop = 0, random:number(0.6, 2.8 - 2 * math.abs(strand)), 0.08 do
        local at = Vec3.new(strand, -drop, 0.08) + direction() * 0.07
        leaf(surface, at, (direction() + { 0, 0.6, 1.5 }):normalized(), 0.1, { 0.3, 0.5, 0.24 })
      end
    end
    return surface
  end), x, y, z, yaw, random:number(0.8, 1.15))
end

-- A maple in autumn.
function mason.tree(x, y, z, scale)
  local crown = shared("crown", function()
    local surface = Surface.new("matte")
    for _ = 1, 230 do
      local at = direction() * random:number(0.4, 1) * { 1, 0.45, 1 }
      leaf(surface, at, (direction() + { 0, 1, 0 }):normalized(), 0.13, { 0.9, 0.3, 0.14 })
    end
    return surface
  end)
  local bark = Surface.new("wood")
  local function branch(from, heading, length, radius, forks)
    local path = {}
    for i = 0, 3 do
      path[i + 1] = { from.x, from.y, from.z, radius * (1 - 0.13 * i), { 0.36, 0.29, 0.25 } }
      heading = (heading + direction() * (forks == 2 and 0.17 or 0.3)):normalized()
      from = i < 3 and from + heading * length / 3 or from
    end
    bark:tube(path, { sides = 6 })
    for i = 1, forks > 0 and 3 or 0 do
      local out = Vec3.new(1, 0.25, 0):rotated(2.1 * i + random:number(), { 0, 1, 0 })
      branch(from, (heading + out):normalized(), 0.66 * length, 0.55 * radius, forks - 1)
    end
    if forks < 2 then
      mason.put(crown, x + from.x, y + from.y, z + from.z, random:number(0, 6), scale * random:number(0.8, 1.15))
    end
  end
  branch(Vec3.new(0, -0.1, 0), Vec3.new(0, 1, 0), 2.9 * scale, 0.3 * scale, 2)
  mason.put(model:mesh(bark), x, y, z)
  mason.solid(x, y + scale, z, 0.5 * scale, 2 * scale, 0.5 * scale)
end

-- A crag that rises from the water.
function mason.rock(x, z, width, height)
  local mesh = shared("rock" .. random:integer(1, 3), function()
    local surface, rings = Surface.new("matte"), {}
    for i, radius in ipairs({ 1, 0.78, 0.55, 0.3, 0 }) do
      rings[i] = {}
      for side = 1, 9 do
        local at = Vec3.new(radius * random:number(0.75, 1.2), 0, 0):rotated(2 * pi * side / 9, { 0, 1, 0 })
        rings[i][side] = at + { 0, (i - 1) / 4 * (radius > 0 and random:number(0.7, 1.25) or 1), 0 }
      end
    end
    for i = 1, 4 do
      for side = 1, 9 do
        local a, b, color = rings[i], rings[i + 1], { 0.36, 0.39, 0.4 }
        surface:polygon({ a[side], a[side % 9 + 1], b[side % 9 + 1] }, color)
        if i < 4 then
          surface:polygon({ a[side], b[side % 9 + 1], b[side] }, color)
        end
      end
    end
    return surface
  end)
  local rotation = Model.rotation(0, random:number(0, 6), 0)
  model:node({ mesh = mesh, translation = { x, 0, z }, rotation = rotation, scale = { width, height, width } })
end

-- A bowl on a pedestal, and a node of that name where its fire burns.
function mason.brazier(name, x, y, z, scale)
  mason.put(shared("brazier", function()
    local pedestal = { 0.55, 0, 0.55, 0.14, 0.42, 0.2, 0.26, 0.3, 0.22, 0.6, 0.34, 0.7, 0, 0.7 }
    local bowl = { 0.15, 0.7, 0.42, 0.8, 0.56, 0.98, 0.62, 1, 0.62, 1.05, 0.52, 1.05, 0.45, 0.96 }
    return Surface.new("stone"):lathe(pedestal, greys[1], 8), Surface.new("metal"):lathe(bowl, { 0.9, 0.68, 0.38 }),
      Surface.new("matte"):lathe({ 0.46, 0.96, 0.25, 1.04, 0, 1.08 }, { 0.12, 0.1, 0.1 }, 12, 0.3)
  end), x, y, z, nil, scale)
  mason.solid(x, y + 0.5 * scale, z, 0.8 * scale, scale, 0.8 * scale)
  mason.put(nil, x, y + 1.1 * scale, z, nil, nil, name)
end

return mason
