-- Cameras, light and shadow worked out on the CPU from the formulas in docs/lighting.md, to compare pictures with.
-- Vectors are lists of three numbers.

local world = {}

local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

-- a + b * times
local function plus(a, b, times)
  return { a[1] + b[1] * times, a[2] + b[2] * times, a[3] + b[3] * times }
end

local function unit(a)
  return plus({ 0, 0, 0 }, a, 1 / math.sqrt(dot(a, a)))
end

world.dot, world.plus, world.unit = dot, plus, unit

local function forwardOf(camera)
  return unit(plus(camera.target or { 0, 0, 0 }, camera.position, -1))
end

---The start and direction of the ray through a point of a picture.
function world.ray(camera, width, height, x, y)
  local forward = forwardOf(camera)
  local right = unit(cross(forward, camera.up or { 0, 1, 0 }))
  local across = plus(plus({ 0, 0, 0 }, right, (2 * x - width) / height), cross(right, forward), 2 * y / height - 1)
  if camera.orthoHeight then
    return plus(plus(camera.position, forward, camera.near or 0.1), across, camera.orthoHeight / 2), forward
  end
  return camera.position, unit(plus(forward, across, math.tan((camera.fov or math.pi / 3) / 2)))
end

---How far along a ray the nearest plate is, or nil. A plate is the arguments of `draw:plane`.
function world.hit(plates, start, direction)
  local nearest
  for _, plate in ipairs(plates) do
    local along = (plate[2] - start[2]) / direction[2]
    local x, z = start[1] + direction[1] * along - plate[1], start[3] + direction[3] * along - plate[3]
    if along > 0 and math.abs(x) <= plate[4] / 2 and math.abs(z) <= plate[5] / 2 then
      nearest = math.min(along, nearest or along)
    end
  end
  return nearest
end

---The point of a plate that the middle of a pixel shows, or nil.
function world.seen(plates, camera, width, height, x, y)
  local start, direction = world.ray(camera, width, height, x + 0.5, y + 0.5)
  local along = world.hit(plates, start, direction)
  return along and plus(start, direction, along)
end

function world.drawPlates(draw, plates)
  for _, plate in ipairs(plates) do
    draw:plane(unpack(plate))
  end
end

---The share of a point light that a surface at `at` takes.
function world.pointLight(position, radius, at, normal)
  local toLight = plus(position, at, -1)
  local distance = math.sqrt(dot(toLight, toLight))
  return math.max(1 - distance / radius, 0) ^ 2 * math.max(dot(normal, toLight) / distance, 0)
end

local defaults =
  { distance = 128, cascades = 4, split = 0.6, blend = 0.1, filter = 2, bias = 0.0004, normalBias = 4, size = 1024 }

---The far distance of each cascade, with the near plane at 0.
function world.splits(near, options)
  setmetatable(options, { __index = defaults })
  near = math.max(near or 0.1, 0.01)
  local splits, far = { [0] = near }, options.distance
  for i = 1, options.cascades do
    local share = i / options.cascades
    splits[i] = options.split * near * (far / near) ^ share + (1 - options.split) * (near + (far - near) * share)
  end
  return splits
end

-- Gives a function from a point that faces up to the share of its nine taps that are lit.
local function cascade(plates, camera, aspect, light, options, from, to)
  local half = camera.orthoHeight and camera.orthoHeight / 2 or to * math.tan((camera.fov or math.pi / 3) / 2)
  local radius = math.sqrt(((to - from) / 2) ^ 2 + half ^ 2 * (1 + aspect ^ 2))
  local texel, back = 2 * radius / options.size, radius + 64
  local right = unit(cross(light, math.abs(light[2]) > 0.99 and { 0, 0, 1 } or { 0, 1, 0 }))
  local up, center = cross(right, light), plus(camera.position, forwardOf(camera), (from + to) / 2)
  for _, axis in ipairs({ right, up }) do
    center = plus(center, axis, math.floor(dot(center, axis) / texel + 0.5) * texel - dot(center, axis))
  end
  local start, span = plus(center, light, 0.1 - back), 2 * back - 0.1

  local function isLit(column, row, depth)
    local offMap = math.max(math.abs(column + 0.5), math.abs(row + 0.5)) > options.size / 2
    local along = world.hit(plates, plus(plus(start, right, (column + 0.5) * texel), up, (row + 0.5) * texel), light)
    return (offMap or not along or depth - options.bias <= along / span) and 1 or 0
  end

  return function(point)
    local at = plus(plus(point, { 0, 1, 0 }, options.normalBias * texel), start, -1)
    local depth, sum = dot(at, light) / span, 0
    for tapY = -1, 1 do
      for tapX = -1, 1 do
        local u = dot(at, right) / texel + tapX * options.filter - 0.5
        local v = dot(at, up) / texel + tapY * options.filter - 0.5
        local column, row, x, y = math.floor(u), math.floor(v), u % 1, v % 1
        local below = isLit(column, row, depth) * (1 - x) + isLit(column + 1, row, depth) * x
        local above = isLit(column, row + 1, depth) * (1 - x) + isLit(column + 1, row + 1, depth) * x
        sum = sum + (below * (1 - y) + above * y) * (2 - math.abs(tapX)) * (2 - math.abs(tapY)) / 16
      end
    end
    return depth > 1 and 1 or sum
  end
end

---Gives a function from a point of a plate to the share of the sun that reaches it.
function world.sunlight(plates, camera, aspect, dir, options)
  local splits, forward, cascades = world.splits(camera.near, options), forwardOf(camera), {}
  for i = 1, options.cascades do
    cascades[i] = cascade(plates, camera, aspect, unit(dir), options, splits[i - 1], splits[i])
  end
  return function(point)
    local depth = dot(plus(point, camera.position, -1), forward)
    for i, lightAt in ipairs(cascades) do
      if depth <= splits[i] then
        local tail = options.blend * (splits[i] - (i > 1 and splits[i - 1] or 0))
        local fade = cascades[i + 1] and tail > 0 and 1 - (splits[i] - depth) / tail or 0
        return fade > 0 and lightAt(point) * (1 - fade) + cascades[i + 1](point) * fade or lightAt(point)
      end
    end
    return 1
  end
end

---Stride-8 vertices and indices of an upright rectangle that faces +Z.
function world.rectangle(left, bottom, right, top)
  local vertices = {}
  local corners = { { left, bottom, 0, 1 }, { right, bottom, 1, 1 }, { right, top, 1, 0 }, { left, top, 0, 0 } }
  for _, corner in ipairs(corners) do
    for _, value in ipairs({ corner[1], corner[2], 0, 0, 0, 1, corner[3], corner[4] }) do
      vertices[#vertices + 1] = value
    end
  end
  return vertices, { 0, 1, 2, 0, 2, 3 }
end

return world
