-- Images in memory. Single pixels are read and set here, in the C++ object's own memory, so that the JIT compiles them.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local layouts = require("corsac.internal.pixels")

local floor, number, type = math.floor, check.number, type

---Those that end in `f` hold floats, and the others 0 to 1.
---@alias corsac.PixelFormat "r8"|"rg8"|"rgba8"|"r16"|"rg16"|"rgba16"|"r16f"|"rg16f"|"rgba16f"
---|"r32f"
---|"rg32f"
---|"rgba32f"
---|"rgba4"
---|"rgb5a1"
---|"rgb565"
---|"rgb10a2"
---|"rg11b10f"

---@class corsac.PasteOptions
---@field area? corsac.Rect of the source, in whole pixels; all of it by default
---@field blend? boolean lays the source over what is there by its alpha, in place of replacing it

---@class corsac.ResizeOptions
---@field nearest? boolean keeps square pixels, in place of smoothing them

---An image in memory, to read and change. x and y count from 0 at the top left. Channels run from 0 to 1, unless
---they are floats.
---@class corsac.Bitmap
---@field width integer in pixels
---@field height integer in pixels
---@field format corsac.PixelFormat
---@field _layout corsac.internal.PixelFormat
---@field _data ffi.cdata*
---@field _width integer
---@field _height integer
---@cpp class Bitmap <corsac/bitmap.hpp>
---@cpp fields width=width height=height format=format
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
  bitmap._layout, bitmap._width, bitmap._height = layouts[bitmap.format], bitmap.width, bitmap.height
  bitmap._data = ffi.cast(bitmap._layout.pointer, bitmap:_address())
  return bitmap
end

---Makes one of a single colour.
---@param width integer
---@param height integer
---@param color? corsac.Color transparent by default
---@param format? corsac.PixelFormat "rgba8" by default
---@return corsac.Bitmap
function Bitmap.new(width, height, color, format)
  return (opened(native.forward(width, height, color, format)))
end

---Makes one from a copy of the pixels, as `canvas:readPixels` and `draw:capturePixels` give them.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* top row first
---@param format? corsac.PixelFormat "rgba8" by default
---@return corsac.Bitmap
---@cpp calls script::bitmapFromPixels <script/adapters/bitmap.hpp>
---@cpp size pixels = (require("corsac.internal.pixels")[format or "rgba8"] or { bytes = 0 }).bytes
---@cpp size * math.max(width, 0) * math.max(height, 0)
function Bitmap.fromPixels(width, height, pixels, format)
  return (opened(native.forward(width, height, pixels, format)))
end

---Loads a PNG, JPEG, WebP, BMP, TGA, Radiance or OpenEXR file, or an uncompressed DDS or KTX, as `files.read` finds it.
---Each call gives a new bitmap.
---@param path string
---@param format? corsac.PixelFormat by default "rgba8" for the first five, and the file's own for the rest
---@return corsac.Bitmap
---@cpp calls script::loadBitmap <script/adapters/bitmap.hpp>
function Bitmap.load(path, format)
  return (opened(native.forward(path, format)))
end

---Decodes the bytes of such a file.
---@param bytes string
---@param format? corsac.PixelFormat
---@return corsac.Bitmap
---@cpp calls script::decodeBitmap <script/adapters/bitmap.hpp>
---@cpp binary bytes
function Bitmap.decode(bytes, format)
  return (opened(native.forward(bytes, format)))
end

---@param bitmap corsac.Bitmap
---@param x any
---@param y any
---@param call string
---@return integer index
local function indexOf(bitmap, x, y, call)
  check.object(bitmap, "_bitmap", call, "self")
  x, y = number(x, call, "x"), number(y, call, "y")
  if not (x >= 0 and y >= 0 and x < bitmap._width and y < bitmap._height) then
    local text = "%s: %s, %s is outside the bitmap; pass x from 0 to %d and y from 0 to %d"
    errors.raise(text:format(call, x, y, bitmap._width - 1, bitmap._height - 1))
  end
  return floor(y) * bitmap._width + floor(x)
end

---@param bitmap corsac.Bitmap
---@param index integer
---@param call string
---@param r any
---@param g any
---@param b any
---@param a any
local function store(bitmap, index, call, r, g, b, a)
  r, g, b, a = number(r, call, "r"), number(g, call, "g"), number(b, call, "b"), number(a, call, "a", 1)
  if r ~= r or g ~= g or b ~= b or a ~= a then
    errors.raise(call .. ": a channel is nan; pass numbers from 0 to 1")
  end
  bitmap._layout.set(bitmap._data, index, r, g, b, a)
end

---The colour of a pixel. One outside the bitmap is an error.
---@param x number it is rounded down, as is y
---@param y number
---@return number r, number g, number b, number a
function Bitmap:get(x, y)
  local index = indexOf(self, x, y, "bitmap:get")
  return self._layout.get(self._data, index)
end

---Changes a pixel. Channels are cut off at 0 and 1, unless they are floats.
---@param x number
---@param y number
---@param r number|corsac.Color
---@param g? number
---@param b? number
---@param a? number 1 by default
function Bitmap:set(x, y, r, g, b, a)
  local index = indexOf(self, x, y, "bitmap:set")
  if type(r) == "table" then
    r, g, b, a = check.color(r, "bitmap:set", "color")
  end
  store(self, index, "bitmap:set", r, g, b, a)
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
  local data, width, get = self._data, self._width, self._layout.get
  for y = 0, self._height - 1 do
    for x = 0, width - 1 do
      local r, g, b, a = paint(x, y, get(data, y * width + x))
      if r ~= nil then
        store(self, y * width + x, call, r, g, b, a)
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

---Makes a new bitmap of the same picture in another format.
---@param format corsac.PixelFormat
---@return corsac.Bitmap
function Bitmap:converted(format)
  return (opened(native.forward(self, format)))
end

---Makes a new bitmap with the same pixels.
---@return corsac.Bitmap
---@cpp = self
function Bitmap:copy()
  return (opened(native.forward(self)))
end

---The bytes of an image file.
---@param file? "png"|"jpeg"|"bmp"|"tga" "png" by default
---@param quality? integer of a JPEG, which has no alpha: 1 to 100, and 90 by default
---@return string
function Bitmap:encode(file, quality) end

---A copy of its pixels, as `test.matchesImage` and `png.encode` take them.
---@return integer width, integer height, string pixels RGBA bytes, top row first
function Bitmap:pixels()
  check.object(self, "_bitmap", "bitmap:pixels", "self")
  local plain = self._layout == layouts.rgba8 and self or self:converted("rgba8")
  return self._width, self._height, ffi.string(plain._data, 4 * self._width * self._height)
end

---Its own bytes, in its format and with no checks. Keep the bitmap for as long as you use them.
---@return ffi.cdata* bytes a `uint8_t*`
function Bitmap:pointer()
  check.object(self, "_bitmap", "bitmap:pointer", "self")
  return ffi.cast("uint8_t*", self._data)
end

---Makes a texture of a copy of its pixels, in its format.
---@param assets corsac.Assets
---@param options? corsac.TextureOptions
---@return corsac.Texture
---@cpp calls script::bitmapToTexture <script/adapters/bitmap.hpp>
function Bitmap:toTexture(assets, options) end

---Replaces the pixels of a texture, or of a part of it.
---@param texture corsac.Texture
---@param x? integer where its top left goes; 0 by default, as is y
---@param y? integer
---@param slice? integer of a texture that has slices, from 0
---@cpp calls script::copyBitmapTo <script/adapters/bitmap.hpp>
function Bitmap:copyTo(texture, x, y, slice) end

return Bitmap
