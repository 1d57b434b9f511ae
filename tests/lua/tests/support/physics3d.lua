local corsac = require("corsac")
local test = require("corsac.test")

local support = {}

---A world with a gravity of 10, and a floor whose top is at 0.
function support.floored(options)
  options = options or {}
  options.gravity = options.gravity or { 0, -10, 0 }
  local world = corsac.physics3d.new(options)
  return world, world:body({ type = "static", position = { 0, -1, 0 }, box = { 200, 2, 200 } })
end

function support.weightless()
  return corsac.physics3d.new({ gravity = { 0, 0, 0 } })
end

---Steps for that long, and calls `each` after every step.
function support.run(world, seconds, each)
  for step = 1, math.floor(seconds * 60 + 0.5) do
    world:step(1 / 60)
    if each then
      each(step)
    end
  end
end

---Compares the first results of a call with a list.
function support.expect(expected, tolerance, ...)
  for i, value in ipairs(expected) do
    test.near(select(i, ...), value, tolerance, "component " .. i)
  end
end

function support.length(x, y, z)
  return math.sqrt(x * x + y * y + z * z)
end

---Squares of two triangles each, which share no vertices, from -half to half along x and z.
function support.grid(half, size, heightAt)
  local positions, indices = {}, {}
  for x = -half, half - size / 2, size do
    for z = -half, half - size / 2, size do
      for _, corner in ipairs({ { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }) do
        local u, v = x + corner[1] * size, z + corner[2] * size
        indices[#indices + 1] = #indices
        table.insert(positions, u)
        table.insert(positions, heightAt and heightAt(u, v) or 0)
        table.insert(positions, v)
      end
    end
  end
  return { positions = positions, indices = indices }
end

---The triangles of boxes, each given as its two corners.
function support.boxes(...)
  local positions, indices = {}, {}
  local faces = {
    0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
    2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
  }
  for _, box in ipairs({ ... }) do
    for _, corner in ipairs(faces) do
      table.insert(indices, #positions / 3 + corner)
    end
    for corner = 0, 7 do
      for axis = 1, 3 do
        table.insert(positions, box[axis + 3 * (math.floor(corner / 2 ^ (axis - 1)) % 2)])
      end
    end
  end
  return { positions = positions, indices = indices }
end

function support.corners(x, y, z)
  local points = {}
  for i = 0, 7 do
    points[i + 1] = { (i % 2 - 0.5) * x, (math.floor(i / 2) % 2 - 0.5) * y, (math.floor(i / 4) - 0.5) * z }
  end
  return points
end

return support
