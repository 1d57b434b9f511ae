-- The methods that `assets` has for light maps and the textures of effects.

local check = require("corsac.internal.check")
local lightMap = require("corsac.look.light_map")
local read = require("corsac.look.read")

local C = read.C

---@class corsac.Assets
local Assets = {}

local checkOptions = check.options({ "filter", "noise", "seed" })

---Loads a PNG or JPEG file of six square faces: a row or a column (+X, -X, +Y, -Y, +Z, -Z), or a cross that is 4 faces
---wide and 3 high. Each call reads the file.
---@param path string
---@param options? corsac.LightMapOptions
---@return corsac.LightMap
function Assets:lightMap(path, options)
  local call = "assets:lightMap"
  local assets = check.object(self, "_assets", call, "self")
  path = check.name(path, call, "path")
  local given = checkOptions(options, call)
  return (lightMap.own(C.corsac_assets_light_map(assets, path, lightMap.readOptions(given, call))))
end

---Makes a white disc that fades to its rim, for billboards.
---@return corsac.Texture
function Assets:softDisc() end

---Makes a white line that fades to its sides, for beams.
---@return corsac.Texture
function Assets:softLine() end

return Assets
