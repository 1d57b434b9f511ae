-- PNG files to and from pixels in memory.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")

local C = native.declare("formats")

---PNG files, as bytes in memory. `assets:image` loads one for drawing.
---@class corsac.png
local png = {}

---Decodes any valid PNG. Of a 16-bit channel the high byte is kept.
---@param bytes string
---@return integer width
---@return integer height
---@return ffi.cdata* pixels a `uint8_t` array counted from 0: RGBA, top row first
function png.decode(bytes)
  check.string(bytes, "png.decode", "bytes")
  local image = native.own(C.corsac_png_decode(bytes, #bytes), C.corsac_png_free)
  local width, height = C.corsac_png_width(image), C.corsac_png_height(image)
  local pixels = ffi.new("uint8_t[?]", width * height * 4)
  ffi.copy(pixels, C.corsac_png_pixels(image), width * height * 4)
  C.corsac_png_free(ffi.gc(image, nil))
  return width, height, pixels
end

---Gives the bytes of an RGBA PNG file.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* RGBA, top row first
---@return string
function png.encode(width, height, pixels)
  width, height = check.integer(width, "png.encode", "width"), check.integer(height, "png.encode", "height")
  local size = math.max(width, 0) * math.max(height, 0) * 4
  native.check(C.corsac_png_encode(width, height, memory.bytes(pixels, size, "png.encode", "pixels")))
  return native.result()
end

return png
