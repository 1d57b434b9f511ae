-- The method that `assets` has for shaders.

local Shader = require("corsac.shader.shader")
local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "shader")

---Promises that let the engine draw faster.
---@class corsac.ShaderOptions
---@field reach? number the furthest that `vertex` moves a vertex; without it, nothing that it draws is culled
---@field opaque? boolean `surface` neither discards nor changes alpha

---@class corsac.Assets
---@field _shaders? table<string, corsac.Shader>
local Assets = {}

local checkOptions = check.options({ "reach", "opaque" })

---Loads a GLSL file that defines any of `vertex`, `surface` and `post`.
---@param path string
---@param options? corsac.ShaderOptions
---@return corsac.Shader
function Assets:shader(path, options)
  local call = "assets:shader"
  local assets = check.object(self, "_assets", call, "self")
  path, options = check.name(path, call, "path"), checkOptions(options, call)
  local reach = check.number(options.reach, call, "reach", 0)
  local opaque = check.boolean(options.opaque, call, "opaque", false)
  local key = ("%s %s %s"):format(options.reach, opaque, path)
  self._shaders = self._shaders or {}
  local shader = self._shaders[key]
  if not shader or not C.corsac_shader_is_live(shader._shader) then
    local pointer = C.corsac_assets_shader(assets, path, options.reach ~= nil, reach, opaque)
    shader = setmetatable({ _shader = native.own(pointer, C.corsac_shader_free) }, Shader)
    self._shaders[key] = shader
  end
  return shader
end

return Assets
