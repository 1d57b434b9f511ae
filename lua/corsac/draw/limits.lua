-- lupa's limits, for its games that size their work by them. Of these only `modelStack` and `lights` bind in Corsac.

---@return corsac.ShadowOptions
---@cpp = ShadowOptions{}
---@cpp include <corsac/lighting.hpp>
local function defaultShadows() end

local shadows = defaultShadows()

---@type table<string, number>
local limits = {
  textures = 256,
  textureWidth = 512,
  textureHeight = 512,
  textureMips = 4,
  textureAnisotropy = 4,
  modelStack = 32,
  lights = 8,
  shadowSize = shadows.size,
  shadowCasterDepth = 64,
  shadowDistance = shadows.distance,
  shadowCascades = shadows.cascades,
  shadowSplit = shadows.split,
  shadowBlend = shadows.blend,
  shadowFilter = shadows.filter,
  shadowBias = shadows.bias,
  shadowNormalBias = shadows.normalBias,
  instances = 1024,
  draws = 256,
  arenaVertices = 16 * 1024 * 1024,
  arenaIndices = 4 * 1024 * 1024,
}

return limits
