-- Images, textures and canvases. `assets` makes them.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local errors = require("corsac.internal.errors")
local ffi = require("ffi")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")

local C, out = engine.C, engine.out
local integer, object = check.integer, check.object

---@class corsac.TextureOptions
---@field filter? "linear"|"nearest" "linear" by default; "nearest" shows square texels
---@field wrap? "auto"|"clamp"|"repeat"|"mirror" "auto" repeats only on a shape whose uv leaves 0..1
---@field mipmaps? boolean true by default
---@field rows? integer equal horizontal bands that filtering never mixes
---@field emission? number added to the ambient light
---@field cutout? boolean texels under half alpha are holes, in depth and shadows too
---@field premultiplied? boolean the pixels' colours are already multiplied by their alpha

---@class corsac.CanvasOptions
---@field filter? "linear"|"nearest" "linear" by default
---@field wrap? "auto"|"clamp"|"repeat"|"mirror" "auto" by default
---@field mipmaps? boolean false by default
---@field msaa? integer samples per pixel

---Something that can be drawn as a sprite or selected as a texture: a whole texture, or a region of one.
---@class corsac.Image
---@field width integer in pixels
---@field height integer in pixels
---@field _image any
---@field _cached? corsac.Texture of which this is a handle
---@cpp class Image <corsac/texture.hpp>
local Image = { _kind = "region" }
Image.__index = Image

---An image on the GPU. It is freed when the game drops it, or by `release`.
---@class corsac.Texture: corsac.Image
---@field layer integer names it to `setTexture` and to tiles; reading it keeps the texture until it is released
---@field filter string this and the rest are the options that it was made with
---@field wrap string
---@field rows integer
---@field emission number
---@field cutout boolean
local Texture = setmetatable({ _kind = "texture" }, Image)

---A texture that views draw into. It starts transparent, and keeps its contents until a view clears it.
---@class corsac.Canvas: corsac.Texture
---@field layer? nil a canvas has none
local Canvas = setmetatable({ _kind = "canvas" }, { __index = Texture })
Canvas.__index = Canvas

function Texture.__index(self, key)
  if key == "layer" then
    native.check(C.corsac_image_layer(self._image, out))
    return out[0]
  end
  return Texture[key]
end

function Texture.__eq(a, b)
  return rawequal(a._cached or a, b._cached or b)
end

local filterNames, wrapNames = { "linear", "nearest" }, { "auto", "clamp", "repeat", "mirror" }
local filters, wraps = check.choice(filterNames), check.choice(wrapNames)
local textureOptions =
  check.openOptions({ "filter", "wrap", "mipmaps", "rows", "emission", "cutout", "premultiplied" })
local canvasOptions = check.options({ "filter", "wrap", "mipmaps", "msaa" })
---@type any
local chosen = ffi.new("corsac_texture_options")
local none = {}

---Reads its size, which changes if its file is reloaded.
function Image:_refresh()
  native.check(C.corsac_image_measure(self._image, out))
  self.width, self.height = out[0], out[1]
end

---@param pointer ffi.cdata*
---@param class table
---@return any
local function wrap(pointer, class)
  local image = { _image = native.own(pointer, C.corsac_image_free) }
  Image._refresh(image)
  return setmetatable(image, class)
end

---The native image, which a handle of a cached texture first swaps for a region of all of it.
---@param image corsac.Image
---@param call string
---@return ffi.cdata*
local function unshared(image, call)
  local pointer = object(image, "_image", call, "self")
  if image._cached and rawequal(pointer, image._cached._image) then
    native.check(C.corsac_image_measure(pointer, out))
    image._image = native.own(C.corsac_image_region(pointer, 0, 0, out[0], out[1]), C.corsac_image_free)
  end
  return image._image
end

---Sets the point that `draw:sprite` places and turns about, in pixels from the top left. It starts at the centre.
---Each call of `assets:image` gives an image with an origin of its own, so keep the one that you set.
---@generic T: corsac.Image
---@param self T
---@param x number
---@param y number
---@return T self
function Image.setOrigin(self, x, y)
  local call = "image:setOrigin"
  x, y = check.number(x, call, "x"), check.number(y, call, "y")
  native.check(C.corsac_image_set_origin(unshared(self, call), x, y))
  return self
end

---The point that `draw:sprite` places and turns it about, in pixels from its top left.
---@return number x, number y
function Image:origin()
  native.check(C.corsac_image_measure(object(self, "_image", "image:origin", "self"), out))
  return out[2], out[3]
end

---A part of this image, in pixels from its top left. Filtering never reaches outside it.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return corsac.Image
function Image:region(x, y, width, height)
  local call = "image:region"
  x, y = integer(x, call, "x"), integer(y, call, "y")
  width, height = integer(width, call, "width"), integer(height, call, "height")
  return (wrap(C.corsac_image_region(object(self, "_image", call, "self"), x, y, width, height), Image))
end

---The whole cells of a sprite sheet, row by row from its top left.
---@param cellWidth integer
---@param cellHeight? integer `cellWidth` by default
---@param margin? integer pixels around the sheet
---@param spacing? integer pixels between cells
---@return corsac.Image[]
function Image:grid(cellWidth, cellHeight, margin, spacing)
  local call = "image:grid"
  cellWidth = integer(cellWidth, call, "cellWidth")
  cellHeight = integer(cellHeight, call, "cellHeight", cellWidth)
  margin, spacing = integer(margin, call, "margin", 0), integer(spacing, call, "spacing", 0)
  native.check(C.corsac_image_grid(object(self, "_image", call, "self"), cellWidth, cellHeight, margin, spacing))
  local pointers, cells = ffi.cast("corsac_image* const*", C.corsac_result_data()), {}
  for i = 1, tonumber(C.corsac_result_size()) / ffi.sizeof("void*") do
    cells[i] = wrap(pointers[i - 1], Image)
  end
  return cells
end

---Replaces every pixel, or those of a rectangle. What was drawn before the call keeps the old ones.
---@param pixels string|ffi.cdata* RGBA bytes, top row first
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Texture:update(pixels, x, y, width, height)
  local call = "texture:update"
  local image = object(self, "_image", call, "self")
  x, y = integer(x, call, "x", 0), integer(y, call, "y", 0)
  width, height = integer(width, call, "width", self.width - x), integer(height, call, "height", self.height - y)
  local bytes = 4 * math.max(width, 0) * math.max(height, 0)
  local isPart = bytes > 0 and math.min(x, y) >= 0 and x + width <= self.width and y + height <= self.height
  if isPart and type(pixels) == "string" and #pixels > bytes and #pixels == 4 * self.width * self.height then
    errors.raise(call .. ": the pixels are those of the whole texture; pass only the rectangle's, or no rectangle")
  end
  pixels = memory.bytes(pixels, bytes, call, "pixels")
  native.check(C.corsac_image_update(image, pixels, x, y, width, height))
end

---Gives the memory back now, and not when it is collected. Any later use, through a region too, is an error.
function Texture:release()
  C.corsac_image_release(object(self, "_image", "texture:release", "self"))
end

---Its contents after the last finished frame: RGBA bytes, top row first. Waits for the GPU.
---@return integer width, integer height, string pixels
function Canvas:readPixels()
  native.check(C.corsac_image_read_pixels(object(self, "_canvas", "canvas:readPixels", "self")))
  return self.width, self.height, native.result()
end

local texture = {}

---Checks a texture's options. The result is good until the next call.
---@param options? corsac.TextureOptions
---@param call string
---@return any
function texture.readOptions(options, call)
  options = textureOptions(check.table(options, call, "options", none), call)
  chosen.filter = filters(options.filter, call, "filter", "linear")
  chosen.wrap = wraps(options.wrap, call, "wrap", "auto")
  chosen.mipmaps = check.boolean(options.mipmaps, call, "mipmaps", true)
  chosen.rows = integer(options.rows, call, "rows", 1)
  chosen.emission = check.number(options.emission, call, "emission", 0)
  chosen.cutout, chosen.msaa = not not options.cutout, 1
  chosen.premultiplied = check.boolean(options.premultiplied, call, "premultiplied", false)
  return chosen
end

---Likewise for a canvas.
---@param options? corsac.CanvasOptions
---@param call string
---@return any
function texture.readCanvasOptions(options, call)
  local given = canvasOptions(options, call)
  texture.readOptions(given, call)
  chosen.mipmaps, chosen.msaa = given.mipmaps == true, integer(given.msaa, call, "msaa", 1)
  return chosen
end

---Refuses the option `rows`, as last read, if it would have no effect.
---@param height integer
---@param call string
function texture.checkRows(height, call)
  if chosen.rows > 1 and height % chosen.rows ~= 0 then
    local problem = "%s: rows is %d, and the height is %d; pass a number that divides it"
    check.refuse(problem:format(call, chosen.rows, height))
  end
end

---@param draw corsac.Draw
---@param width any
---@param height any
---@param pixels any
---@param call string
---@return integer width, integer height, string|ffi.cdata* pixels
function texture.checkPixels(draw, width, height, pixels, call)
  width, height = integer(width, call, "width"), integer(height, call, "height")
  -- The engine refuses a wrong size before it reads a pixel, and with the better message.
  local accepted = math.min(width, height) >= 1 and math.max(width, height) <= draw.maxTextureWidth
  return width, height, memory.bytes(pixels, accepted and 4 * width * height or 0, call, "pixels")
end

---Takes over a texture or canvas that was just made with the options last read.
---@param pointer ffi.cdata*
---@param isCanvas? boolean
---@return any
function texture.own(pointer, isCanvas)
  local made = wrap(pointer, isCanvas and Canvas or Texture)
  made.filter, made.wrap, made.rows = filterNames[chosen.filter + 1], wrapNames[chosen.wrap + 1], chosen.rows
  made.emission, made.cutout = chosen.emission, chosen.cutout
  made._canvas = isCanvas and made._image or nil
  native.charge(6 * made.width * made.height * (isCanvas and math.max(1, math.min(chosen.msaa, 8)) or 1))
  return made
end

---A table for one user of a cached texture, which equals the others. It shares the native image until `setOrigin`.
---@param cached corsac.Texture
---@return corsac.Texture
function texture.handle(cached)
  return setmetatable({
    _image = cached._image,
    _cached = cached,
    width = cached.width,
    height = cached.height,
    filter = cached.filter,
    wrap = cached.wrap,
    rows = cached.rows,
    emission = cached.emission,
    cutout = cached.cutout,
  }, Texture)
end

return texture
