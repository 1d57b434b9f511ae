-- The methods that `draw` has for shaders and materials.

---@class corsac.Draw
local Draw = {}

---Selects the shader that later shapes, sprites, text, meshes and models are drawn with.
---@param shader? corsac.Shader nil for none
---@cpp = shader ? self.setShader(*shader) : self.clearShader()
function Draw:setShader(shader) end

---Returns to the engine's own shading.
function Draw:clearShader() end

---@param material? corsac.Material
---@cpp = material ? self.setMaterial(*material) : self.clearMaterial()
---@cpp name "draw:setMaterial"
function Draw:_selectMaterial(material) end

---@param values corsac.MaterialValues
---@cpp calls setMaterial
---@cpp name "draw:setMaterial"
function Draw:_selectValues(values) end

---Selects the material that later solids, meshes and models are drawn with. Its values take the place of a model's own,
---and its GLSL that of any shader.
---@param material? corsac.Material|corsac.MaterialValues nil for none
function Draw:setMaterial(material)
  if type(material) == "table" and not material._kind then
    Draw._selectValues(self, material --[[@as corsac.MaterialValues]])
  else
    Draw._selectMaterial(self, material --[[@as corsac.Material?]])
  end
end

---Returns to the standard surface.
function Draw:clearMaterial() end

return Draw
