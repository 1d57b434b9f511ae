-- Everything of a course that stands still: sky, ground, horizon, props, gates and the road itself.

local Solids = require("view.solids")
local corsac = require("corsac")
local palette = require("view.palette")
local props = require("view.props")
local themes = require("view.themes")

local cos, floor, sin = math.cos, math.floor, math.sin

-- The blocks ahead that have gates and props in the retro look, where further ones would be a pixel or two.
local retroReach = 36
local variants, sectors = 4, 12

---@class halfpipe.Scenery
---@field art halfpipe.Art
---@field course halfpipe.Course
---@field theme halfpipe.Theme
---@field isRich boolean of the view being drawn
---@field reach integer likewise, in blocks
---@field level number of the ground
---@field props {mesh: corsac.Mesh, x: number, size: number}[][] by block
---@field gates table<integer, boolean> by block
local Scenery = { blocksAhead = 84, distance = 6200 }
Scenery.__index = Scenery

-- The road's own reach in the retro look.
Scenery.retroBlocksAhead = 50

Scenery.markColors = { boost = { 1, 0.72, 0.12 }, charge = { 0.25, 1, 0.45 }, hazard = { 1, 0.13, 0.16 } }

---@param art halfpipe.Art
---@param course halfpipe.Course
---@return halfpipe.Scenery
function Scenery.new(art, course)
  local theme = themes[course.theme] or error(("%s: there is no theme %q"):format(course.id, course.theme))
  local self = setmetatable({ art = art, course = course, theme = theme, level = math.huge }, Scenery)
  for _, block in ipairs(course.track.blocks) do
    self.level = math.min(self.level, block.height - theme.depth)
  end
  self.ground, self.paints = art:shader(theme.ground), {}
  for i, name in ipairs(theme.paints) do
    self.paints[i] = palette.named[name]
  end
  local sky = theme.sky
  self.plainSky = { middle = sky.middle, zenith = sky.zenith, sun = sky.sun, glow = sky.glow }
  self.plainSky.sunRadius = sky.sunRadius
  self.random = corsac.math.Random.new(#course.track.blocks)
  self:raiseHorizon()
  self:scatterProps()
  self:buildGates()
  return self
end

---@param build fun(solids: halfpipe.Solids)
---@return corsac.Mesh
function Scenery:mesh(build)
  local solids = Solids.new(self.random)
  build(solids)
  return solids:finish(self.art.assets)
end

---In sectors, so that those out of sight cost nothing.
function Scenery:raiseHorizon()
  local far, random = self.theme.far, self.random
  self.horizon = {}
  for sector = 1, sectors do
    self.horizon[sector] = self:mesh(function(solids)
      for i = sector, sector + 0.999, sectors / far.count do
        local bearing, distance = 2 * math.pi * (i / sectors + random:number() / far.count), random:number(4300, 5300)
        -- It dips towards the sun, so as not to hide it.
        local dip = 1 - 0.6 * math.max(cos(bearing - self.theme.sun[1]), 0) ^ 16
        props[far[1]](solids, distance * sin(bearing), -distance * cos(bearing), dip * random:number(far[2], far[3]))
      end
    end)
  end
end

function Scenery:scatterProps()
  local random, kinds = self.random, {}
  for _, kind in ipairs(self.theme.near) do
    for _ = 1, variants do
      local size = (kind[2] + kind[3]) / 2
      local mesh = self:mesh(function(solids)
        props[kind[1]](solids, 0, 0, size)
      end)
      local radius = 0
      for i = 0, mesh.vertexCount - 1 do
        radius = math.max(radius, math.abs(mesh.vertices[8 * i]))
      end
      table.insert(kinds, { mesh = mesh, radius = radius, least = kind[2] / size, most = kind[3] / size })
    end
  end
  self.props = {}
  for i = 1, #self.course.track.blocks do
    self.props[i] = {}
    for side = -1, 1, 2 do
      if random:chance(self.theme.crowd / 2) then
        local kind = random:pick(kinds)
        local size = random:number(kind.least, kind.most)
        local x = side * (150 + kind.radius * size + 2200 * random:number() ^ 2)
        table.insert(self.props[i], { mesh = kind.mesh, x = x, size = size })
      end
    end
  end
end

---Gates stand far apart, but for tunnels of them over the straights that have both walls. None is near a jump.
function Scenery:buildGates()
  local road, accent = self.course.track, self.theme.accent
  local steel, light = { 0.2, 0.2, 0.32 }, { accent[1], accent[2], accent[3], glow = 0.65 }
  local radius = 0.56 * road.width
  self.gate = self:mesh(function(solids)
    solids:hoop(0.2 * road.width, 8, {
      { radius + 8, -4, steel }, { radius + 8, 4, steel }, { radius + 2, 4, light }, { radius, 3, light },
      { radius, -4, steel },
    })
  end)
  self.pylon = self:mesh(function(solids)
    solids:lathe({ 0, 0, 0 }, 4, { { 16, -1, steel }, { 9, 0 } })
  end)
  self.gates = {}
  local sinceGap = math.huge
  for i, block in ipairs(road.blocks) do
    sinceGap = block.type % 256 == 0 and 0 or sinceGap + 1
    local inTunnel = block.type % 256 == 31 and block.curve == 0
    self.gates[i] = sinceGap > 16 and (i % (inTunnel and 3 or 18) == 1 or i <= 5 and i % 2 == 1)
  end
end

---Call it first in each view.
---@param draw corsac.Draw
---@param heading number
---@param isRich boolean
function Scenery:light(draw, heading, isRich)
  local theme = self.theme
  self.isRich, self.reach = isRich, isRich and self.blocksAhead or retroReach
  local bearing, height = theme.sun[1] - heading, theme.sun[2]
  self.toSun = { sin(bearing) * cos(height), sin(height), -cos(bearing) * cos(height) }
  -- The light comes from higher than the sun, which keeps a ship's shadow under it.
  local light = { dir = { -sin(bearing), -1.3, cos(bearing) }, color = isRich and theme.light or { 0.32, 0.3, 0.26 } }
  light.shadows = isRich and { distance = 420, cascades = 1, size = 1024, filter = 1, normalBias = 1.5 } or nil
  local fog = { near = isRich and 200 or 1400, far = self.distance, curve = 1 }
  fog.towardsSun, fog.awayFromSun = theme.towardsSun, theme.awayFromSun
  draw:setLighting({
    ambient = isRich and theme.ambient or { 0.75, 0.72, 0.8 },
    lights = { light },
    sunDir = { -self.toSun[1], -self.toSun[2], -self.toSun[3] },
    fog = fog,
    sky = isRich and theme.sky or self.plainSky,
  })
end

---Calls `visit(self, draw, view, index, along)` for each block in reach.
function Scenery:eachBlock(draw, view, visit)
  local road = self.course.track
  local first = floor(view:along() / road.blockLength)
  for block = first - 3, first + self.reach - 1 do
    visit(self, draw, view, block % #road.blocks + 1, block * road.blockLength)
  end
end

function Scenery:drawGate(draw, view, index, along)
  if self.gates[index] then
    local x, y, z = view:fold(0, along)
    draw:mesh(self.gate, x, y, z)
    local foot = y - 0.34 * self.course.track.width
    draw:mesh(self.pylon, x, foot, z, 1, foot - self.level, 0.5)
  end
end

function Scenery:drawProps(draw, view, index, along)
  -- The farthest rise out of the ground, where the fog would not quite hide their coming.
  local risen = math.min((self.reach - (along - view:along()) / self.course.track.blockLength) / 14, 1)
  for _, prop in ipairs(self.props[index]) do
    draw:mesh(prop.mesh, view:offset(along) + prop.x, self.level, -along, prop.size, prop.size * risen, prop.size)
  end
end

---@param draw corsac.Draw
---@param view corsac.track.View
function Scenery:drawGates(draw, view)
  draw:setShader(self.art.prop)
  self:eachBlock(draw, view, self.drawGate)
  draw:clearShader()
end

---@param draw corsac.Draw
---@param view corsac.track.View
---@param time number
function Scenery:drawRoad(draw, view, time)
  local road, mark, theme = self.isRich and self.art.road or self.art.retroRoad, self.art.mark, self.theme
  if self.isRich then
    road:set("accent", theme.accent)
    road:set("trim", theme.trim)
    road:set("sheen", theme.sheen)
  else
    road:set("paints", self.paints)
  end
  draw:setShader(road)
  view:drawRoad(draw)
  draw:setShader(mark)
  mark:set("time", time)
  for kind, name in ipairs({ "boost", "charge", "hazard" }) do
    mark:set("kind", kind)
    mark:set("color", self.markColors[name])
    view:drawMarks(draw, self.course.bits[name])
  end
  draw:clearShader()
  view:drawMarks(draw, corsac.track.bits.startLine)
end

---@param draw corsac.Draw
---@param camera halfpipe.Camera
---@param time number
function Scenery:drawLand(draw, camera, time)
  local view, ground = camera.view, self.ground
  draw:setShader(self.art.prop)
  self:eachBlock(draw, view, self.drawProps)
  draw:pushModel()
  draw:translate(0, self.level, -view:along())
  draw:rotate(camera.heading, 0, 1, 0)
  for _, sector in ipairs(self.horizon) do
    draw:mesh(sector)
  end
  draw:popModel()

  ground:set("journey", camera.east, camera.south, cos(camera.heading), sin(camera.heading))
  ground:set("toSun", self.toSun)
  ground:set("time", time)
  draw:setShader(ground)
  draw:plane(0, self.level, -view:along(), 2.1 * self.distance, 2.1 * self.distance)
  draw:clearShader()
end

---Glowing lines along both edges of the road.
---@param draw corsac.Draw
---@param view corsac.track.View
---@param width number
function Scenery:drawRails(draw, view, width)
  local road, accent = self.course.track, self.theme.accent
  local first = floor(view:along() / road.blockLength)
  draw:setColor(accent[1], accent[2], accent[3])
  for side = 1, 2 do
    local block, x, y, z = first - 3, nil, nil, nil
    while block < first + math.min(self.reach, 56) do
      local along = block * road.blockLength
      local left, right = road:edges(along)
      local nextX, nextY, nextZ = view:fold(side == 1 and left or right, along, 0.5)
      if x and road:blockAt(along - 1).type % 256 ~= 0 then
        draw:beam(x, y, z, nextX, nextY, nextZ, width * (1 + math.max(block - first, 0) / 7))
      end
      x, y, z = nextX, nextY, nextZ
      block = block + (block < first + 4 and 0.5 or block < first + 24 and 1 or 2)
    end
  end
end

return Scenery
