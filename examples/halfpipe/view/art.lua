-- The shaders, textures and meshes that every scene shares.

local Scenery = require("view.scenery")
local Solids = require("view.solids")
local corsac = require("corsac")

---@class halfpipe.Art
---@field assets corsac.Assets
---@field road corsac.Shader
---@field retroRoad corsac.Shader
---@field mark corsac.Shader
---@field prop corsac.Shader
---@field spot corsac.Texture a soft disc
---@field streak corsac.Texture soft at its sides, for beams
---@field logo corsac.voxel.Model
---@field plinth corsac.Mesh
---@field halo corsac.Mesh
---@field sceneries table<halfpipe.Course, halfpipe.Scenery>
local Art = {}
Art.__index = Art

---@param assets corsac.Assets
---@param alpha fun(x: number, y: number): number of coordinates from -1 to 1
local function whiteTexture(assets, alpha)
  local texels = {}
  for i = 0, 32 * 32 - 1 do
    local value = math.max(alpha((i % 32 - 15.5) / 15.5, (math.floor(i / 32) - 15.5) / 15.5), 0)
    texels[i + 1] = string.char(255, 255, 255, math.floor(255 * value ^ 2))
  end
  return assets:texture(32, 32, table.concat(texels))
end

---@param assets corsac.Assets
---@return halfpipe.Art
function Art.new(assets)
  local self = setmetatable({ assets = assets, sceneries = {} }, Art)
  self.road, self.mark, self.prop = self:shader("road"), self:shader("mark"), self:shader("prop")
  self.retroRoad = self:shader("road_retro")
  self.spot = whiteTexture(assets, function(x, y)
    return 1 - math.sqrt(x * x + y * y)
  end)
  self.streak = whiteTexture(assets, function(_, y)
    return 1 - math.abs(y)
  end)
  self.logo = corsac.voxel.loadSheet("art/logo.png", { layers = 3 })

  local plinth, halo = Solids.new(corsac.math.Random.new(1)), Solids.new(corsac.math.Random.new(1))
  local dark, top = { 0.13, 0.13, 0.24 }, { 0.3, 0.31, 0.46 }
  plinth:lathe({ 0, 0, 0 }, 12, { { 11, 0, dark }, { 10, 1.2, dark }, { 8.4, 1.2, top }, { 8, 1.6, top }, { 0, 1.6 } })
  halo:lathe({ 0, 0, 0 }, 12, { { 9.5, 1.25, { 1, 1, 1, glow = 0.7 } }, { 9, 1.3 } })
  self.plinth, self.halo = plinth:finish(assets), halo:finish(assets)
  return self
end

---@param name string
---@return corsac.Shader
function Art:shader(name)
  return self.assets:shader("shaders/" .. name .. ".glsl", { opaque = true, reach = 0 })
end

---@param course halfpipe.Course
---@return halfpipe.Scenery
function Art:sceneryOf(course)
  self.sceneries[course] = self.sceneries[course] or Scenery.new(self, course)
  return self.sceneries[course]
end

return Art
