-- The method that `assets` has for colour look-up tables.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "shader", "post")

---A colour look-up table, for the `lut` of `draw:setPost`.
---@class corsac.Lut
---@field _lut any
local Lut = { _kind = "lut" }
Lut.__index = Lut

---Gives the memory back as soon as no view is graded with it. Passing it to `draw:setPost` is then an error.
function Lut:release()
  C.corsac_lut_release(check.object(self, "_lut", "lut:release", "self"))
end

---@class corsac.Assets
---@field _luts? table<string, corsac.Lut>
local Assets = {}

---Loads a 1D or 3D colour look-up table from a .cube file.
---@param path string
---@return corsac.Lut
function Assets:lut(path)
  local assets = check.object(self, "_assets", "assets:lut", "self")
  self._luts = self._luts or {}
  local lut = self._luts[check.name(path, "assets:lut", "path")]
  if not lut or not C.corsac_lut_is_live(lut._lut) then
    lut = setmetatable({ _lut = native.own(C.corsac_assets_lut(assets, path), C.corsac_lut_free) }, Lut)
    self._luts[path] = lut
  end
  return lut
end

return Assets
