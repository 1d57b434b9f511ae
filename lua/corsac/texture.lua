-- Images, textures and canvases. `assets` makes them.

local check = require("corsac.internal.check")
local errors = require("corsac.internal.errors")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")
local watching = require("corsac.internal.watching")

local integer, object = check.integer, check.object

---@class corsac.TextureOptions
---@field filter? "linear"|"nearest" "linear" by default; "nearest" shows square texels
---@field wrap? "auto"|"clamp"|"repeat"|"mirror" "auto" repeats only on a shape whose uv leaves 0..1
---@field mipmaps? boolean true by default
---@field rows? integer equal horizontal bands that filtering never mixes
---@field emission? number added to the ambient light
---@field cutout? boolean texels under half alpha are holes, in depth and shadows too
---@field premultiplied? boolean the pixels' colours are already multiplied by their alpha
---@field wrapV? "auto"|"clamp"|"repeat"|"mirror" down the texture, if that differs from `wrap`
---@field kind? "image"|"array"|"cube"|"volume" any but "image" cuts the picture into slices, for a shader to read
---@field slices? integer how many lie one under another; by default they are square, in a column or a row
---@cpp open
---@cpp lenient cutout

---@class corsac.CanvasOptions
---@field format? "rgba8"|"rgba16f"|"rgba32f"|"rg16f"|"rg32f"|"r16f"|"r32f"|"depth"|"srgba8" "rgba8" by default
---@field filter? "linear"|"nearest" "linear" by default
---@field wrap? "auto"|"clamp"|"repeat"|"mirror" "auto" by default
---@field mipmaps? boolean false by default
---@field msaa? integer samples per pixel
---@field kind? "image"|"array"|"cube"|"volume" views draw into any but "image" through `canvas:slice`
---@field slices? integer of an array or a volume; a cube has 6
---@field levels? integer mip levels that the game draws itself, in place of `mipmaps`

---Something that can be drawn as a sprite or selected as a texture: a whole texture, or a region of one.
---@class corsac.Image
---@field width integer in pixels
---@field height integer in pixels
---@field _image any
---@field _cached? corsac.Image of which this is a handle
---@cpp class Image <corsac/texture.hpp>
---@cpp fields width height
---@cpp live static_cast<bool>(self)
local Image = { _kind = "region" }
Image.__index = Image

---An image on the GPU. It is freed when the game drops it, or by `release`.
---@class corsac.Texture: corsac.Image
---@field layer integer names it to `setTexture` and to tiles; reading it keeps the texture until it is released
---@field kind "image"|"array"|"cube"|"volume"
---@field slices integer
---@field filter "linear"|"nearest" this and the rest are the options that it was made with
---@field wrap "auto"|"clamp"|"repeat"|"mirror"
---@field rows integer
---@field emission number
---@field cutout boolean
---@cpp class Texture <corsac/texture.hpp>
---@cpp key _image
---@cpp fields filter=options().filter wrap=options().wrap rows=options().rows emission=options().emission
---@cpp fields cutout=options().cutout kind slices
---@cpp bytes 6.0 * self.width() * self.height() * self.slices()
local Texture = setmetatable({ _kind = "texture" }, Image)

---A texture that views draw into. It starts transparent, and keeps its contents until a view clears it.
---@class corsac.Canvas: corsac.Texture
---@field layer? nil a canvas has none
---@field format "rgba8"|"rgba16f"|"rgba32f"|"rg16f"|"rg32f"|"r16f"|"r32f"|"depth"|"srgba8"
---@field _parts? table<number, corsac.Canvas>
---@cpp class Canvas <corsac/texture.hpp>
---@cpp fields format
local Canvas = setmetatable({ _kind = "canvas" }, { __index = Texture })
Canvas.__index = Canvas

---@return integer
function Texture:_layer() end

function Texture.__index(self, key)
  if key == "layer" then
    return (Texture._layer(self))
  end
  local cached = rawget(self, "_cached")
  return Texture[key] or cached and rawget(cached, key)
end

function Texture.__eq(a, b)
  return rawequal(a._cached or a, b._cached or b)
end

---@param x number
---@param y number
function Image:_setOrigin(x, y) end

---Sets the point that `draw:sprite` places and turns about, in pixels from the top left. It starts at the centre.
---Each call of `assets:image` gives an image with an origin of its own, so keep the one that you set.
---@generic T: corsac.Image
---@param self T
---@param x number
---@param y number
---@return T self
function Image.setOrigin(self, x, y)
  local pointer, image = object(self, "_image", "image:setOrigin", "self"), self --[[@as corsac.Image]]
  local cached = image._cached
  -- A handle of a cached texture or region first swaps the native image for a region of all of it.
  if cached and rawequal(pointer, cached._image) then
    cached["_refresh"](cached)
    image._image = cached:_region(0, 0, cached.width, cached.height)._image
  end
  Image._setOrigin(self, x, y)
  return self
end

---The point that `draw:sprite` places and turns it about, in pixels from its top left.
---@return number x, number y
function Image:origin() end

---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return corsac.Image
function Image:_region(x, y, width, height) end

-- Regions of one rectangle share a native image until `setOrigin`, so that asking for one in each frame is cheap. These
-- are those images, by their source's pointer and then by their rectangle.
---@type table<any, table<number, corsac.Image>>
local regions = setmetatable({}, { __mode = "k" })
local weakValues = { __mode = "v" }

---A part of this image, in pixels from its top left. Filtering never reaches outside it.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return corsac.Image
function Image:region(x, y, width, height)
  local call, base = "image:region", 8192
  local pointer = object(self, "_image", call, "self")
  x, y = integer(x, call, "x"), integer(y, call, "y")
  width, height = integer(width, call, "width"), integer(height, call, "height")
  -- Live reload moves a region whose texture has shrunk.
  if math.min(x, y, width, height) < 0 or math.max(x, y, width, height) >= base or watching.isOn() then
    return (Image._region(self, x, y, width, height))
  end

  local known, key = regions[pointer], ((x * base + y) * base + width) * base + height
  if not known then
    known = setmetatable({}, weakValues)
    regions[pointer] = known
  end
  local cached = known[key]
  if not cached or not cached["_isLive"](cached) then
    cached = Image._region(self, x, y, width, height)
    known[key] = cached
  end
  -- The JIT does not allocate a region that is only drawn, provided that its literal has a constant for every key.
  ---@type any
  local region = { _image = false, _cached = false, width = 0, height = 0 }
  region._image, region._cached, region.width, region.height = cached._image, cached, width, height
  return setmetatable(region, Image)
end

---@param cellWidth integer
---@param cellHeight integer
---@param margin? integer
---@param spacing? integer
---@return corsac.Image[]
function Image:_grid(cellWidth, cellHeight, margin, spacing) end

---The whole cells of a sprite sheet, row by row from its top left.
---@param cellWidth integer
---@param cellHeight? integer `cellWidth` by default
---@param margin? integer pixels around the sheet
---@param spacing? integer pixels between cells
---@return corsac.Image[]
function Image:grid(cellWidth, cellHeight, margin, spacing)
  return (Image._grid(self, cellWidth, cellHeight == nil and cellWidth or cellHeight --[[@as any]], margin, spacing))
end

---@param pixels string|ffi.cdata*
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@cpp size pixels = 4 * math.max(width, 0) * math.max(height, 0)
function Texture:_update(pixels, x, y, width, height) end

---Replaces every pixel, or those of a rectangle. What was drawn before the call keeps the old ones.
---@param pixels string|ffi.cdata* RGBA bytes, top row first
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Texture:update(pixels, x, y, width, height)
  local call = "texture:update"
  object(self, "_image", call, "self")
  x, y = integer(x, call, "x", 0), integer(y, call, "y", 0)
  width, height = integer(width, call, "width", self.width - x), integer(height, call, "height", self.height - y)
  local bytes = 4 * math.max(width, 0) * math.max(height, 0)
  local isPart = bytes > 0 and math.min(x, y) >= 0 and x + width <= self.width and y + height <= self.height
  if isPart and type(pixels) == "string" and #pixels > bytes and #pixels == 4 * self.width * self.height then
    errors.raise(call .. ": the pixels are those of the whole texture; pass only the rectangle's, or no rectangle")
  end
  Texture._update(self, pixels, x, y, width, height)
end

---Gives the memory back now, and not when it is collected. Any later use, through a region too, is an error.
function Texture:release() end

---One slice of one mip level, both counted from 0, as a canvas of its own. What views draw there shows in this one.
---@param index integer
---@param level? integer
---@return corsac.Canvas
function Canvas:slice(index, level)
  object(self, "_image", "canvas:slice", "self")
  -- Making a canvas's Lua object tells the collector of its memory, so each is made once.
  local key = integer(index, "canvas:slice", "index") + 2 ^ 32 * integer(level, "canvas:slice", "level", 0)
  local parts = rawget(self, "_parts") or {}
  if not (parts[key] and parts[key]["_isLive"](parts[key]) and self["_isLive"](self)) then
    self._parts, parts[key] = parts, native.forward(self, index, level)
  end
  return parts[key]
end

---Its contents after the last finished frame: RGBA bytes, top row first. Waits for the GPU.
---@return integer width, integer height, string pixels
---@cpp results width height rgba
function Canvas:readPixels() end

---Likewise as a list of numbers, four for each pixel, which keeps values above 1 and below 0. The first of a depth
---canvas's four is the distance.
---@return integer width, integer height, number[] values
---@cpp results width height rgba
function Canvas:readFloats() end

local texture = {}

---Checks a texture's options, and gives a string that is the same for those that mean the same.
---@param options? corsac.TextureOptions
---@param call string
---@return string
---@cpp calls script::keyOf <script/adapters/options.hpp>
---@cpp name call
---@cpp skip call
function texture.keyOf(options, call) end

---@param draw corsac.Draw
---@param width any
---@param height any
---@param pixels any
---@param options any
---@param call string
---@return integer width, integer height, string|ffi.cdata* pixels, corsac.TextureOptions? options, integer size
function texture.checkPixels(draw, width, height, pixels, options, call)
  width, height = integer(width, call, "width"), integer(height, call, "height")
  -- The engine refuses a wrong size before it reads a pixel, and with the better message.
  local accepted = math.min(width, height) >= 1 and math.max(width, height) <= draw.maxTextureWidth
  local size = accepted and 4 * width * height or 0
  memory.bytes(pixels, size, call, "pixels")
  return width, height, pixels, options, size
end

---A table for one user of a cached texture, which equals the others and reads its fields from the cached one. It
---shares the native image until `setOrigin`.
---@param cached corsac.Texture
---@return corsac.Texture
function texture.handle(cached)
  -- The JIT does not allocate a handle that is only drawn, provided that its literal has a constant for every key.
  ---@type any
  local handle = { _image = false, _cached = false, _bytes = 1 / 0 }
  handle._image, handle._cached = cached._image, cached
  return setmetatable(handle, Texture)
end

return texture
