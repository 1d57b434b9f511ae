-- PNG files to and from pixels in memory.

local ffi = require("ffi")

---PNG files, as bytes in memory. `assets:image` loads one for drawing.
---@class corsac.png
---@cpp namespace png <corsac/png.hpp>
local png = {}

---@param bytes string
---@return integer width, integer height, string rgba
---@cpp binary bytes
function png._decode(bytes) end

---Decodes any valid PNG. Of a 16-bit channel the high byte is kept.
---@param bytes string
---@return integer width
---@return integer height
---@return ffi.cdata* pixels a `uint8_t` array counted from 0: RGBA, top row first
function png.decode(bytes)
  local width, height, rgba = png._decode(bytes)
  local pixels = ffi.new("uint8_t[?]", #rgba)
  ffi.copy(pixels, rgba, #rgba)
  return width, height, pixels
end

---Gives the bytes of an RGBA PNG file.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* RGBA, top row first
---@return string
---@cpp size pixels = 4 * math.max(width, 0) * math.max(height, 0)
function png.encode(width, height, pixels) end

return png
