-- Builds flat-shaded meshes for shaders/prop.glsl, which reads a face's glow from u and its pattern from v.

local maths = require("corsac").math

local Noise, Vec3, lerp = maths.Noise, maths.Vec3, maths.lerp

---@class halfpipe.Finish
---@field [integer] number r, g and b
---@field glow? number
---@field windows? boolean
---@field stone? "bare"|"snowy"|"grassy" it has strata, and this where it is level enough

---@class halfpipe.Solids
---@field random corsac.Random
---@field vertices number[]
---@field indices integer[]
---@field colors number[]
local Solids = {}
Solids.__index = Solids

---@param random corsac.Random
---@return halfpipe.Solids
function Solids.new(random)
  return setmetatable({ random = random, vertices = {}, indices = {}, colors = {} }, Solids)
end

local stones = { bare = 0.125, snowy = 0.25, grassy = 0.375 }

local function append(list, ...)
  for _, value in ipairs({ ... }) do
    list[#list + 1] = value
  end
end

---A flat, convex face whose corners go counter-clockwise.
---@param finish halfpipe.Finish
---@param ... corsac.Vec3
function Solids:face(finish, ...)
  local corners, first = { ... }, #self.vertices / 8
  local normal = (corners[2] - corners[1]):cross(corners[3] - corners[1]):normalized()
  for i, at in ipairs(normal:length() > 0 and corners or {}) do
    append(self.vertices, at.x, at.y, at.z, normal.x, normal.y, normal.z, (finish.glow or 0) / 4)
    append(self.vertices, finish.windows and 1 or stones[finish.stone] or 0)
    append(self.colors, finish[1], finish[2], finish[3], 1)
    if i > 2 then
      append(self.indices, first, first + i - 2, first + i - 1)
    end
  end
end

---Joins loops of points of one count. The faces after loop i take finish i.
---@param loops corsac.Vec3[][]
---@param finishes halfpipe.Finish[]
---@param isRough? boolean the faces are not flat, and are cut in two
function Solids:skin(loops, finishes, isRough)
  for i = 1, #loops - 1 do
    local low, high = loops[i], loops[i + 1]
    for a = 1, #low do
      local b = a % #low + 1
      if isRough then
        self:face(finishes[i], low[a], low[b], high[b])
        self:face(finishes[i], low[a], high[b], high[a])
      else
        self:face(finishes[i], low[a], low[b], high[b], high[a])
      end
    end
  end
end

---A shape turned about an upright axis.
---@param at number[] x, y and z of its base
---@param sides integer
---@param rings {[1]: number, [2]: number, [3]: halfpipe.Finish?}[] a radius, a height, and the finish above it
---@param roughness? number 0 to 1
function Solids:lathe(at, sides, rings, roughness)
  local loops, finishes, random, rough = {}, {}, self.random, roughness or 0
  local turn = roughness and random:number(0, 7) or math.pi / sides
  for i, ring in ipairs(rings) do
    loops[i], finishes[i] = {}, ring[3]
    for side = 1, sides do
      local angle = turn - 2 * math.pi * (side + 0.5 * rough * random:number(-1, 1)) / sides
      local radius = ring[1] * (1 + rough * random:number(-1, 1))
      local height = ring[2] * (1 + (ring[1] > 0 and 0.4 * rough * random:number(-1, 1) or 0))
      loops[i][side] = Vec3.new(radius * math.cos(angle), height, radius * math.sin(angle)) + at
    end
  end
  self:skin(loops, finishes, rough > 0)
end

---A lathed shape as the weather would leave it: leaning, with ribs, gullies and ledges.
---@param at number[] x, y and z of its base
---@param rings {[1]: number, [2]: number, [3]: halfpipe.Finish?}[] as for `lathe`
---@param ledges number how far its layers stand out, as a share of its radius
function Solids:crag(at, rings, ledges)
  local loops, finishes, random, sides = {}, {}, self.random, 18
  local noise, height = Noise.new({ seed = random:integer(1, 1e6), frequency = 1, octaves = 3 }), rings[#rings][2]
  local function addLoop(radius, y, finish)
    local loop, up = {}, y / height
    local middle = Vec3.new(noise:at(up, 9), 0, noise:at(up, 19)) * (0.5 * up * rings[2][1]) + at
    for side = 1, sides do
      local angle = -2 * math.pi * (side + random:number(-0.3, 0.3)) / sides
      local x, z = math.cos(angle), math.sin(angle)
      local ribs = 0.3 - 1.1 * math.abs(noise:at(1.3 * x, 0.8 * up, 1.3 * z))
      local tilt = 0.12 * noise:at(x + 5, 2 * up, z) + random:number(-0.015, 0.015)
      loop[side] = middle + Vec3.new(x, 0, z) * (radius * (1 + ribs)) + { 0, y * (1 + tilt), 0 }
    end
    loops[#loops + 1], finishes[#loops + 1] = loop, finish
  end
  for i = 1, #rings - 1 do
    local low, high = rings[i], rings[i + 1]
    local layers = math.ceil(7 * math.abs(high[2] - low[2]) / height)
    for layer = 0, layers - 1 do
      local radius, y = lerp(low[1], high[1], layer / layers), lerp(low[2], high[2], layer / layers)
      if ledges > 0 and y > 0.1 * height and low[3].stone then
        addLoop(radius * (1 + ledges * random:number(0.4, 1.6)), y - 0.012 * height, low[3])
      end
      addLoop(radius, y, low[3])
    end
  end
  addLoop(0, height)
  self:skin(loops, finishes, true)
end

---A ring that stands across the road, with its middle at height `y`.
---@param y number
---@param sides integer
---@param section {[1]: number, [2]: number, [3]: halfpipe.Finish}[] a radius, a z, and the finish up to the next
function Solids:hoop(y, sides, section)
  local loops, finishes = {}, {}
  for i = 1, #section + 1 do
    local point = section[(i - 1) % #section + 1]
    loops[i], finishes[i] = {}, point[3]
    for side = 1, sides do
      local angle = 2 * math.pi * (side + 0.5) / sides
      loops[i][side] = Vec3.new(point[1] * math.cos(angle), y + point[1] * math.sin(angle), point[2])
    end
  end
  self:skin(loops, finishes)
end

---@param assets corsac.Assets
---@return corsac.Mesh
function Solids:finish(assets)
  local mesh = assets:mesh(self.vertices, self.indices)
  mesh:setColors(self.colors)
  return mesh
end

return Solids
