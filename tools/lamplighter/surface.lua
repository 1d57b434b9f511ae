-- Triangles of one material, and the shapes that all of the models are made of. Colours are as displayed.

local Vec3 = require("corsac").math.Vec3
local append = require("harness.glb").append

local Surface = {}
Surface.__index = Surface

function Surface.new(material)
  return setmetatable({
    material = material, positions = {}, normals = {}, colors = {}, uvs = {}, joints = {}, indices = {}, shift = 0,
  }, Surface)
end

-- The texture is projected along the axis that is nearest to the normal, and moved by `self.shift`.
function Surface:vertex(at, normal, color, joint)
  local level, sideways = math.abs(normal.y) > 0.8, math.abs(normal.x) > math.abs(normal.z)
  append(self.positions, at:unpack())
  append(self.normals, normal:normalized():unpack())
  append(self.colors, color[1] ^ 2.2, color[2] ^ 2.2, color[3] ^ 2.2)
  append(self.uvs, 0.45 * (sideways and not level and at.z or at.x) + self.shift, 0.45 * (level and at.z or at.y))
  append(self.joints, joint or 0, 0, 0, 0)
  return #self.positions / 3 - 1
end

function Surface:fan(corners)
  for i = 3, #corners do
    append(self.indices, corners[1], corners[i - 1], corners[i])
  end
end

function Surface:polygon(points, color, normal)
  local corners = {}
  normal = normal or (points[2] - points[1]):cross(points[3] - points[1]):normalized()
  for i, point in ipairs(points) do
    corners[i] = self:vertex(point, normal, color)
  end
  self:fan(corners)
end

-- A box whose edges are bevelled by what `bevel` gives at each corner. Its faces are flat and its bevels look round.
function Surface:block(middle, size, color, bevel)
  local half, corners = Vec3.from(size) / 2, {}
  local function corner(signs, axis)
    local key = table.concat(signs, ",")
    if not corners[key] then
      local cut = type(bevel) == "function" and bevel() or bevel or 0
      corners[key] = {}
      for face = 1, 3 do
        local normal = Vec3.new(face == 1 and 1 or 0, face == 2 and 1 or 0, face == 3 and 1 or 0)
        local at = (half - { cut, cut, cut } + normal * cut) * signs + middle
        corners[key][face] = self:vertex(at, normal * signs, color)
      end
    end
    return corners[key][axis]
  end
  for u = 1, 3 do
    local v, w = u % 3 + 1, (u + 1) % 3 + 1
    for _, a in ipairs({ -1, 1 }) do
      local function at(b, c, axis)
        local signs = { 0, 0, 0 }
        signs[u], signs[v], signs[w] = a, b, c
        return corner(signs, axis)
      end
      self:fan({ at(-1, -a, u), at(1, -a, u), at(1, a, u), at(-1, a, u) })
      for _, b in ipairs(bevel and { -1, 1 } or {}) do
        self:fan({ at(b, a * b, u), at(b, -a * b, u), at(b, -a * b, v), at(b, a * b, v) })
        if u == 1 then
          self:fan({ at(b, a * b, u), at(b, a * b, v), at(b, a * b, w) })
          self:fan({ at(b, -a * b, u), at(b, -a * b, w), at(b, -a * b, v) })
        end
      end
    end
  end
  return self
end

-- Rings along a path, each `{ x, y, z, radius, color, joint }`; the last two carry over from the ring before.
-- The options are `sides`, `axis` (which all rings face), `squash`, `flutes` and `hard` (which creases each ring).
function Surface:tube(path, options)
  options = options or {}
  local sides, rings, color, joint = options.sides or 10, {}, nil, nil
  local function middle(i)
    local ring = path[math.max(1, math.min(i, #path))]
    return Vec3.new(ring[1], ring[2], ring[3])
  end
  local across = Vec3.new(1, 0, 0.01)
  for i, ring in ipairs(path) do
    local along = Vec3.from(options.axis or middle(i + 1) - middle(i - 1)):normalized()
    across = (across - along * across:dot(along)):normalized()
    color, joint = ring[5] or color, ring[6] or joint
    rings[i] = { color = color, joint = joint, along = along }
    for side = 1, sides do
      local radius = math.max(ring[4], 0.001) * (1 - side % 2 * (options.flutes or 0))
      rings[i][side] = middle(i) + across:rotated(2 * math.pi * side / sides, along) * radius * (options.squash or 1)
    end
  end
  local function addRing(i, before, after)
    local ring, first = rings[i], #self.positions / 3
    for side = 1, sides do
      local round = ring[side % sides + 1] - ring[(side - 2) % sides + 1]
      local normal = round:cross((after or ring)[side] - (before or ring)[side]):normalized()
      self:vertex(ring[side], normal, ring.color, ring.joint)
    end
    return first
  end
  local low
  for i = 2, #rings do
    low = not options.hard and low or addRing(i - 1, nil, rings[i])
    local high = addRing(i, rings[i - 1], not options.hard and rings[i + 1] or nil)
    for side = 0, sides - 1 do
      self:fan({ low + side, low + (side + 1) % sides, high + (side + 1) % sides, high + side })
    end
    low = high
  end
  return self
end

-- Turns a profile of radius, height, radius, height... about the Y axis.
function Surface:lathe(profile, color, sides, flutes)
  local path = {}
  for i = 1, #profile, 2 do
    append(path, { 0, profile[i + 1], 0, profile[i], color })
  end
  return self:tube(path, { axis = { 0, 1, 0 }, hard = true, sides = sides or 16, flutes = flutes })
end

function Surface:ball(x, y, z, radii, color, joint)
  local path = {}
  for ring = 0, 8 do
    append(path, { x, y - radii[2] * math.cos(math.pi * ring / 8), z, math.sin(math.pi * ring / 8), color, joint })
  end
  return self:tube(path, { axis = { 0, 1, 0 }, squash = radii, sides = 12 })
end

return Surface
