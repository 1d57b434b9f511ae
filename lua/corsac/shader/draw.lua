-- The methods that `draw` has for shaders.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "shader")

---@class corsac.Draw
local Draw = {}

---Selects the shader that later shapes, sprites, text, meshes and models are drawn with.
---@param shader? corsac.Shader nil for none
function Draw:setShader(shader)
  local call = "draw:setShader"
  local draw = check.object(self, "_draw", call, "self")
  if shader == nil then
    C.corsac_draw_clear_shader(draw)
  else
    native.check(C.corsac_draw_set_shader(draw, check.object(shader, "_shader", call, "shader")))
  end
end

---Returns to the engine's own shading.
function Draw:clearShader()
  C.corsac_draw_clear_shader(check.object(self, "_draw", "draw:clearShader", "self"))
end

return Draw
