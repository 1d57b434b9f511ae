-- LÖVE's names for the formats of pixels.

local arguments = require("love.internal.arguments")

local formats = {}

---The engine's names for the compressed formats.
---@type table<string, string>
formats.compressed = { DXT1 = "bc1", DXT3 = "bc2", DXT5 = "bc3" }
local alike = [[BC4 BC4s BC5 BC5s BC6h BC6hs BC7 PVR1rgb2 PVR1rgb4 PVR1rgba2 PVR1rgba4 ETC1 ETC2rgb ETC2rgba ETC2rgba1
  EACr EACrs EACrg EACrgs ASTC4x4 ASTC5x4 ASTC5x5 ASTC6x5 ASTC6x6 ASTC8x5 ASTC8x6 ASTC8x8 ASTC10x5 ASTC10x6 ASTC10x8
  ASTC10x10 ASTC12x10 ASTC12x12]]
for name in alike:gmatch("%S+") do
  formats.compressed[name] = name:lower()
end

---The other way round.
---@type table<string, string>
formats.ofEngine = {}
for name, engineName in pairs(formats.compressed) do
  formats.ofEngine[engineName] = name
end

---@type table<string, true>
formats.depth = {}
for name in ("stencil8 depth16 depth24 depth32f depth24stencil8 depth32fstencil8"):gmatch("%S+") do
  formats.depth[name] = true
end

---All that are not compressed.
---@type table<string, true>
formats.plain = { normal = true, hdr = true, srgba8 = true, la8 = true }
for _, names in ipairs({ formats.depth, (require("corsac.internal.pixels")) }) do
  for name in pairs(names) do
    formats.plain[name] = true
  end
end

---@param value any
---@param position integer
---@param call string
---@param default string
---@return string
function formats.read(value, position, call, default)
  local name = arguments.string(value, position, call, default)
  if not (formats.plain[name] or formats.compressed[name] or name == "unknown") then
    arguments.raise("Invalid pixel format: " .. name)
  end
  return name
end

return formats
