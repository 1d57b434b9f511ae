-- The methods that `draw` has for shaders and materials.

---@class corsac.Draw
local Draw = {}

---Selects the shader that later shapes, sprites, text, meshes and models are drawn with.
---@param shader? corsac.Shader nil for none
---@cpp = shader ? self.setShader(*shader) : self.clearShader()
function Draw:setShader(shader) end

---Returns to the engine's own shading.
function Draw:clearShader() end

---Selects the material that later solids, meshes and models are drawn with, in the place of any shader.
---@param material? corsac.Material nil for none
---@cpp = material ? self.setMaterial(*material) : self.clearMaterial()
function Draw:setMaterial(material) end

---Returns to the standard surface.
function Draw:clearMaterial() end

return Draw
