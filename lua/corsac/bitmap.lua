-- Images in memory. Single pixels are read and set here, in the C++ object's own memory, so that the JIT compiles them.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local native = require("corsac.internal.native")

local floor, max, min, number, type = math.floor, math.max, math.min, check.number, type

---@class corsac.PasteOptions
---@field area? corsac.Rect of the source, in whole pixels; all of it by default
---@field blend? boolean lays the source over what is there by its alpha, in place of replacing it

---@class corsac.ResizeOptions
---@field nearest? boolean keeps square pixels, in place of smoothing them

---An image in memory, to read and change. x and y count from 0 at the top left, and channels run from 0 to 1.
---@class corsac.Bitmap
---@field width integer in pixels
---@field height integer in pixels
---@field _data ffi.cdata*
---@field _width integer
---@field _height integer
---@cpp class Bitmap <corsac/bitmap.hpp>
---@cpp fields width=width height=height
---@cpp bytes self.rgba.size()
local Bitmap = { _kind = "bitmap" }
Bitmap.__index = Bitmap

---@return number
---@cpp = reinterpret_cast<std::uintptr_t>(self.rgba.data())
function Bitmap:_address() end

---A bitmap never changes its size, so its memory stays where it is.
---@param bitmap corsac.Bitmap
---@return corsac.Bitmap
local function opened(bitmap)
  bitmap._data, bitmap._width, bitmap._height = ffi.cast("uint8_t*", bitmap:_address()), bitmap.width, bitmap.height
  return bitmap
end

---Makes one of a single colour.
---@param width integer
---@param height integer
---@param color? corsac.Color transparent by default
---@return corsac.Bitmap
function Bitmap.new(width, height, color)
  return (opened(native.forward(width, height, color)))
end

---Makes one from a copy of the pixels, as `canvas:readPixels` and `draw:capturePixels` give them.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* RGBA bytes, top row first
---@return corsac.Bitmap
---@cpp calls script::bitmapFromPixels <script/adapters/bitmap.hpp>
---@cpp size pixels = 4 * math.max(width, 0) * math.max(height, 0)
function Bitmap.fromPixels(width, height, pixels)
  return (opened(native.forward(width, height, pixels)))
end

---Loads a PNG, JPEG, WebP, BMP or TGA file, as `files.read` finds it. Each call gives a new bitmap.
---@param path string
---@return corsac.Bitmap
---@cpp calls script::loadBitmap <script/adapters/bitmap.hpp>
function Bitmap.load(path)
  return (opened(native.forward(path)))
end

---Decodes the bytes of such a file.
---@param bytes string
---@return corsac.Bitmap
---@cpp calls script::decodeBitmap <script/adapters/bitmap.hpp>
---@cpp binary bytes
function Bitmap.decode(bytes)
  return (opened(native.forward(bytes)))
end

---@param bitmap corsac.Bitmap
---@param x any
---@param y any
---@param call string
---@return integer offset
local function offsetOf(bitmap, x, y, call)
  check.object(bitmap, "_bitmap", call, "self")
  x, y = number(x, call, "x"), number(y, call, "y")
  if not (x >= 0 and y >= 0 and x < bitmap._width and y < bitmap._height) then
    local text = "%s: %s, %s is outside the bitmap; pass x from 0 to %d and y from 0 to %d"
    errors.raise(text:format(call, x, y, bitmap._width - 1, bitmap._height - 1))
  end
  return 4 * (floor(y) * bitmap._width + floor(x))
end

---@param data ffi.cdata*
---@param at integer
---@param call string
---@param r any
---@param g any
---@param b any
---@param a any
local function store(data, at, call, r, g, b, a)
  r, g, b, a = number(r, call, "r"), number(g, call, "g"), number(b, call, "b"), number(a, call, "a", 1)
  if r ~= r or g ~= g or b ~= b or a ~= a then
    errors.raise(call .. ": a channel is nan; pass numbers from 0 to 1")
  end
  data[at], data[at + 1] = 255 * min(max(r, 0), 1) + 0.5, 255 * min(max(g, 0), 1) + 0.5
  data[at + 2], data[at + 3] = 255 * min(max(b, 0), 1) + 0.5, 255 * min(max(a, 0), 1) + 0.5
end

---The colour of a pixel. One outside the bitmap is an error.
---@param x number it is rounded down, as is y
---@param y number
---@return number r, number g, number b, number a
function Bitmap:get(x, y)
  local at, data = offsetOf(self, x, y, "bitmap:get"), self._data
  return data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, data[at + 3] / 255
end

---Changes a pixel. Channels are cut off at 0 and 1.
---@param x number
---@param y number
---@param r number|corsac.Color
---@param g? number
---@param b? number
---@param a? number 1 by default
function Bitmap:set(x, y, r, g, b, a)
  local at = offsetOf(self, x, y, "bitmap:set")
  if type(r) == "table" then
    r, g, b, a = check.color(r, "bitmap:set", "color")
  end
  store(self._data, at, "bitmap:set", r, g, b, a)
end

---Gives each pixel the colour that `paint` returns for it, as r, g, b and an optional a. If that returns nothing, the
---pixel stays.
---@param paint fun(x: integer, y: integer, r: number, g: number, b: number, a: number): any
---@return corsac.Bitmap self
function Bitmap:map(paint)
  local call = "bitmap:map"
  check.object(self, "_bitmap", call, "self")
  if type(paint) ~= "function" then
    check.wrong(paint, call, "paint", "a function")
  end
  local data, width = self._data, self._width
  for y = 0, self._height - 1 do
    for x = 0, width - 1 do
      local at = 4 * (y * width + x)
      local r, g, b, a = paint(x, y, data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, data[at + 3] / 255)
      if r ~= nil then
        store(data, at, call, r, g, b, a)
      end
    end
  end
  return self
end

---Sets every pixel, or those of an area, which may reach outside the bitmap.
---@param color corsac.Color
---@param area? corsac.Rect
function Bitmap:fill(color, area) end

---Copies pixels from a bitmap, which may be this one. What falls outside either is left out.
---@param source corsac.Bitmap
---@param x integer where its top left goes
---@param y integer
---@param options? corsac.PasteOptions
function Bitmap:paste(source, x, y, options) end

---Swaps left and right.
function Bitmap:flipX() end

---Swaps top and bottom.
function Bitmap:flipY() end

---Makes a new bitmap of a part of this one.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return corsac.Bitmap
function Bitmap:cropped(x, y, width, height)
  return (opened(native.forward(self, x, y, width, height)))
end

---Makes a new bitmap of the same picture at another size.
---@param width integer
---@param height integer
---@param options? corsac.ResizeOptions
---@return corsac.Bitmap
function Bitmap:resized(width, height, options)
  return (opened(native.forward(self, width, height, options)))
end

---Makes a new bitmap with the same pixels.
---@return corsac.Bitmap
---@cpp = self
function Bitmap:copy()
  return (opened(native.forward(self)))
end

---The bytes of an image file.
---@param format? "png"|"jpeg"|"bmp"|"tga" "png" by default
---@param quality? integer of a JPEG, which has no alpha: 1 to 100, and 90 by default
---@return string
function Bitmap:encode(format, quality) end

---A copy of its pixels, as `test.matchesImage` and `png.encode` take them.
---@return integer width, integer height, string pixels RGBA bytes, top row first
function Bitmap:pixels()
  check.object(self, "_bitmap", "bitmap:pixels", "self")
  return self._width, self._height, ffi.string(self._data, 4 * self._width * self._height)
end

---Its own RGBA bytes, with no checks. Keep the bitmap for as long as you use them.
---@return ffi.cdata* bytes a `uint8_t*`
function Bitmap:pointer()
  check.object(self, "_bitmap", "bitmap:pointer", "self")
  return self._data
end

-- Holds the bitmap whose bytes a call is reading, which the collector could otherwise free in the middle of it.
local lent = {} -- luacheck: ignore 241

---Makes a texture of a copy of its pixels.
---@param assets corsac.Assets
---@param options? corsac.TextureOptions
---@return corsac.Texture
function Bitmap:toTexture(assets, options)
  lent[1] = check.object(self, "_bitmap", "bitmap:toTexture", "self")
  check.object(assets, "_assets", "bitmap:toTexture", "assets")
  local texture = assets:texture(self._width, self._height, self._data, options)
  lent[1] = nil
  return texture
end

---Replaces the pixels of a texture, or of a part of it.
---@param texture corsac.Texture
---@param x? integer where its top left goes; 0 by default, as is y
---@param y? integer
function Bitmap:copyTo(texture, x, y)
  lent[1] = check.object(self, "_bitmap", "bitmap:copyTo", "self")
  if type(texture) ~= "table" or not texture._image or not texture.update then
    check.wrong(texture, "bitmap:copyTo", "texture", "a texture")
  end
  texture:update(self._data, x, y, self._width, self._height)
  lent[1] = nil
end

return Bitmap
