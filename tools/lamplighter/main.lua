-- Writes the models and textures of examples/lamplighter. Run it with `build/corsac run tools/lamplighter`.

package.path = "../../bench/?.lua;" .. package.path
local folder = "../../examples/lamplighter/art/"

require("textures")(folder)
require("ruin"):write(folder .. "ruin.glb")
require("fox"):write(folder .. "fox.glb")
for name, model in pairs(require("props")) do
  model:write(folder .. name .. ".glb")
end
