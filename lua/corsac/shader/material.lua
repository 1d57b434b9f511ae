-- How meshes are drawn: the values of their surface, and any GLSL with its render state and features.

local Shader = require("corsac.shader.shader")

---What a surface is made of, as glTF describes it. Each map multiplies its value. Only a physical view shows
---`metallic`, `roughness`, and the normal and occlusion maps.
---@class corsac.MaterialValues
---@field color? corsac.Color multiplies the current colour; white by default
---@field metallic? number 0 to 1; 0 by default, or 1 with a map
---@field roughness? number 0 for a mirror, to 1; 0.6 by default, or 1 with a map
---@field emission? corsac.Rgb of the light that it gives off; black by default, or white with a map
---@field emissionStrength? number 1 by default
---@field colorMap? corsac.Texture in the place of the selected texture
---@field normalMap? corsac.Texture red points to the picture's right, and green to its top
---@field metallicRoughnessMap? corsac.Texture roughness in green, and metal in blue
---@field occlusionMap? corsac.Texture in red, how much of the surroundings' light arrives
---@field emissionMap? corsac.Texture
---@field normalScale? number multiplies the slopes of the normal map; 1 by default
---@field occlusionStrength? number 0 to 1, the default
---@field uvScale? number|corsac.Vec2Like how often the maps repeat; 1 by default
---@field uvOffset? corsac.Vec2Like added after that
---@field alpha? "auto"|"opaque"|"cutout"|"blend" "auto", the default, treats alpha as a plain shape does
---@field cutoff? number with "cutout", alpha below this is a hole; 0.5 by default
---@field unlit? boolean it shows its colour whatever the light
---@field doubleSided? boolean the back of a face is lit with its normal reversed
---@cpp include <corsac/material.hpp>

---How meshes are drawn, from `assets:material` or a model: the values of their surface, and for one from a file, GLSL
---with the attributes that it reads, render state and features.
---@class corsac.Material: corsac.Shader
---@field name string in its model, or the path of its GLSL
---@cpp class Material <corsac/material.hpp>
---@cpp fields name
---@cpp identity self.data().get()
local Material = setmetatable({ _kind = "material" }, { __index = Shader })
Material.__index = Material

---All of its values.
---@return corsac.MaterialValues
function Material:values() end

---Replaces all of its values, for what is drawn from now on.
---@param values corsac.MaterialValues
function Material:setValues(values) end

local maps = { colorMap = 1, normalMap = 1, metallicRoughnessMap = 1, occlusionMap = 1, emissionMap = 1 }

---Changes a uniform as `shader:set` does, or else the value of that name. A map is removed with nil.
---@param name string
---@param value? corsac.UniformValue|corsac.Image|string
---@param y? number
---@param z? number
---@param w? number
---@param surplus? nil
function Material:set(name, value, y, z, w, surplus)
  if (name == "alpha" and type(value) == "string") or (value == nil and maps[name]) then
    local values = Material.values(self)
    values[name] = value
    Material.setValues(self, values)
  else
    Shader.set(self, name, value --[[@as corsac.UniformValue]], y, z, w, surplus)
  end
end

---Switches a feature for what is drawn from now on. Each combination is compiled without the code that is off.
---@param name string
---@param on boolean
function Material:setFeature(name, on) end

---Makes a material with the same code, whose values and features start as this one's and then are its own.
---@return corsac.Material
function Material:copy() end

return Material
