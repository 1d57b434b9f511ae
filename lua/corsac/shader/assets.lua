-- The methods that `assets` has for shaders and materials.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

---Promises that let the engine draw faster.
---@class corsac.ShaderOptions
---@field reach? number the furthest that `vertex` moves a vertex; without it, nothing that it draws is culled
---@field opaque? boolean `surface` neither discards nor changes alpha

---@class corsac.MaterialOptions: corsac.ShaderOptions
---@field cull? "none"|"back"|"front" the faces that are left out, in the place of those of `draw:setCull`
---@field depthTest? boolean what is in front hides it; true by default
---@field depthWrite? boolean it hides what is drawn behind it later; true by default
---@field castsShadows? boolean true by default
---@field features? table<string, boolean> up to 32 constants of the GLSL, and whether each starts on
---@cpp include <corsac/material.hpp>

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

---@param path string
---@param options? corsac.MaterialOptions
---@return corsac.Material
---@cpp calls material
---@cpp name "assets:material"
function Assets:_materialOfFile(path, options) end

---@param values corsac.MaterialValues
---@return corsac.Material
---@cpp calls material
---@cpp name "assets:material"
function Assets:_materialOfValues(values) end

---Makes a material of those values. With a path, it loads a GLSL file for meshes, which may also declare attributes.
---@param path string|corsac.MaterialValues
---@param options? corsac.MaterialOptions for a file
---@return corsac.Material
function Assets:material(path, options)
  if type(path) ~= "table" or (path --[[@as table]])._kind then
    return (Assets._materialOfFile(self, path --[[@as string]], options))
  elseif options ~= nil then
    check.wrong(options, "assets:material", "options", "only the values, since options are for a file of GLSL")
  end
  return (Assets._materialOfValues(self, path))
end

return Assets
