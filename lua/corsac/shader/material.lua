-- A shader for meshes, with render state and features.

local Shader = require("corsac.shader.shader")

---A shader for meshes, from `assets:material`, with the attributes that it reads from them, render state and features.
---@class corsac.Material: corsac.Shader
---@cpp class Material <corsac/material.hpp>
---@cpp identity self.data().get()
local Material = setmetatable({ _kind = "material" }, { __index = Shader })
Material.__index = Material

---Switches a feature for what is drawn from now on. Each combination is compiled without the code that is off.
---@param name string
---@param on boolean
function Material:setFeature(name, on) end

---Makes a material with the same code, whose values and features start as this one's and then are its own.
---@return corsac.Material
function Material:copy() end

return Material
