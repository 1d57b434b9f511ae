-- The methods that `draw` has for shaders.

---@class corsac.Draw
local Draw = {}

---Selects the shader that later shapes, sprites, text, meshes and models are drawn with.
---@param shader? corsac.Shader nil for none
---@cpp = shader ? self.setShader(*shader) : self.clearShader()
function Draw:setShader(shader) end

---Returns to the engine's own shading.
function Draw:clearShader() end

return Draw
