-- The method that `assets` has for shaders.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

---Promises that let the engine draw faster.
---@class corsac.ShaderOptions
---@field reach? number the furthest that `vertex` moves a vertex; without it, nothing that it draws is culled
---@field opaque? boolean `surface` neither discards nor changes alpha

local checkOptions = check.options({ "reach", "opaque" })

---@class corsac.Assets
---@field _shaders? table<string, corsac.Shader>
local Assets = {}

---Loads a GLSL file that defines any of `vertex`, `surface` and `post`.
---@param path string
---@param options? corsac.ShaderOptions
---@return corsac.Shader
function Assets:shader(path, options)
  local call = "assets:shader"
  check.object(self, "_assets", call, "self")
  local given = checkOptions(options, call)
  local reach = given.reach ~= nil and check.number(given.reach, call, "reach")
  local opaque = check.boolean(given.opaque, call, "opaque", false)
  local key = ("%s %s %s"):format(reach, opaque, check.name(path, call, "path"))
  self._shaders = self._shaders or {}
  local shader = self._shaders[key]
  if not shader or not shader["_isLive"](shader) then
    shader = native.forward(self, path, options)
    self._shaders[key] = shader
  end
  return shader
end

---Compiles GLSL as `assets:shader` does a file, anew at each call. Its includes start from the game's folder.
---@param source string
---@param options? corsac.ShaderOptions
---@return corsac.Shader
function Assets:shaderFromString(source, options) end

return Assets
