-- The method that `assets` has for models.

local Model = require("corsac.model.model")
local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "model")

---@class corsac.Assets
---@field _models? table<string, corsac.Model>
local Assets = {}

---Loads a glTF, GLB or OBJ file with its materials and animations.
---@param path string
---@return corsac.Model
function Assets:model(path)
  local assets = check.object(self, "_assets", "assets:model", "self")
  self._models = self._models or {}
  local model = self._models[check.name(path, "assets:model", "path")]
  if not model or not C.corsac_model_is_live(model._model) then
    model = setmetatable({ _model = native.own(C.corsac_assets_model(assets, path), C.corsac_model_free) }, Model)
    self._models[path] = model
  end
  return model
end

return Assets
