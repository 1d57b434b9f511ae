-- `assets`: makes and loads what a Draw draws. Other subjects add their loaders at the end.

local check = require("corsac.internal.check")
local mesh = require("corsac.mesh")
local native = require("corsac.internal.native")
local texture = require("corsac.texture")

local object = check.object

---Paths are relative to the game's folder. Asking for a file again with the same options gives the same object, unless
---it was released, so change a `copy` of what others may use too. Only an image's origin is each caller's own.
---@class corsac.Assets
---@field draw corsac.Draw to which its textures belong
---@field _images table<string, table<string, corsac.Texture>> by the key of their options, and then by path
---@field _plainKey string that of the default options
---@cpp class Assets <corsac/assets.hpp>
local Assets = { _kind = "assets" }
Assets.__index = Assets

---Makes a loader for `draw`. `run` passes one to the game's `start`.
---@param draw corsac.Draw
---@return corsac.Assets
---@cpp name "Assets.new"
function Assets.new(draw)
  local assets = native.forward(draw)
  assets.draw, assets._images, assets._plainKey = draw, {}, texture.keyOf(nil, "Assets.new")
  return assets
end

---Loads a picture or a texture file, such as a PNG or a DDS, once. Each call gives an image with the same pixels and an
---origin of its own.
---@param path string
---@param options? corsac.TextureOptions
---@return corsac.Texture
function Assets:image(path, options)
  local call = "assets:image"
  object(self, "_assets", call, "self")
  path = check.name(path, call, "path")
  -- A game may ask for each sprite that it draws, so no string is made here.
  local key = type(options) == "nil" and self._plainKey or texture.keyOf(options, call)
  local image = self._images[key] and self._images[key][path]
  if not image or not image["_isLive"](image) then
    image = native.forward(self, path, options)
    self._images[key] = self._images[key] or {}
    self._images[key][path] = image
  end
  -- lupa gives the same table each time, which a game may use as a key.
  return check.isLupaGame() and image or texture.handle(image)
end

---@param width integer
---@param height integer
---@param pixels string|ffi.cdata*
---@param options? corsac.TextureOptions
---@param size integer
---@return corsac.Texture
---@cpp size pixels = size
---@cpp skip size
function Assets:_texture(width, height, pixels, options, size) end

---Makes a texture from a copy of the pixels.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* RGBA bytes, top row first
---@param options? corsac.TextureOptions
---@return corsac.Texture
function Assets:texture(width, height, pixels, options)
  object(self, "_assets", "assets:texture", "self")
  return (self:_texture(texture.checkPixels(self.draw, width, height, pixels, options, "assets:texture")))
end

---Makes a texture for a shader to read, from bitmaps of one size and format. It is an array, unless the options give
---another `kind`.
---@param slices corsac.Bitmap[]
---@param options? corsac.TextureOptions
---@return corsac.Texture
---@cpp include <corsac/bitmap.hpp>
function Assets:slicedTexture(slices, options) end

---Makes a transparent texture that views can draw into, with `draw:beginView`. Its size is in pixels.
---@param width integer
---@param height integer
---@param options? corsac.CanvasOptions
---@return corsac.Canvas
function Assets:canvas(width, height, options)
  local canvas = native.forward(self, width, height, options)
  local samples = math.max(1, math.min(tonumber(options and options.msaa) or 1, 8))
  -- At most, a pixel of another format is four times as large.
  native.charge(canvas._bytes * (samples * (canvas.format == "rgba8" and 1 or 4) - 1))
  return canvas
end

---Loads the geometry of a Wavefront OBJ file. Its colours and materials are for `assets:model`.
---@param path string
---@return corsac.Mesh
---@cpp cached
function Assets:obj(path) end

---@param vertices ffi.cdata*
---@param floatCount integer
---@param indices ffi.cdata*
---@param indexCount integer
---@param stride integer
---@return corsac.Mesh
---@cpp calls script::newMesh <script/adapters/meshes.hpp>
---@cpp size vertices = 4 * floatCount; indices = 4 * indexCount
---@cpp skip floatCount indexCount
function Assets:_newMesh(vertices, floatCount, indices, indexCount, stride) end

---@param vertices ffi.cdata*
---@param floatCount integer
---@param indices ffi.cdata*
---@param indexCount integer
---@param format corsac.VertexAttribute[]
---@return corsac.Mesh
---@cpp calls script::newMeshOf <script/adapters/meshes.hpp>
---@cpp size vertices = 4 * floatCount; indices = 4 * indexCount
---@cpp skip floatCount indexCount
---@cpp name "assets:mesh"
function Assets:_newMeshOf(vertices, floatCount, indices, indexCount, format) end

---Makes a mesh from copies of flat lists.
---@param vertices number[] `x, y, z, nx, ny, nz, u, v` for each, and at stride 9 `tile`
---@param indices? integer[] three for each triangle, counted from 0
---@param stride? 8|9|corsac.VertexAttribute[] or a format of its own, whose attributes each vertex then has in turn
---@return corsac.Mesh
function Assets:mesh(vertices, indices, stride)
  object(self, "_assets", "assets:mesh", "self")
  if type(stride) == "table" then
    local floats, floatCount, ints, indexCount = mesh.readGeometry(vertices, indices, nil, "assets:mesh")
    return (self:_newMeshOf(floats, floatCount, ints, indexCount, stride))
  end
  return (self:_newMesh(mesh.readGeometry(vertices, indices, stride, "assets:mesh")))
end

---What `draw:cube` draws at size 1, as a mesh for `draw:instances`.
---@return corsac.Mesh
function Assets:cube() end

---Likewise for `draw:sphere`.
---@param segments? integer 24 by default
---@return corsac.Mesh
---@cpp floor segments
function Assets:sphere(segments) end

---Likewise for `draw:plane`.
---@return corsac.Mesh
function Assets:plane() end

---Loads the JSON file that Aseprite exports with a sprite sheet, in either layout, and the image that it names.
---@param path string
---@param options? corsac.SpriteSheetOptions
---@return corsac.SpriteSheet
function Assets:spriteSheet(path, options)
  object(self, "_assets", "assets:spriteSheet", "self")
  return (require("corsac.sprites")._cached(self, path, options))
end

---Makes a loader, which puts files in this cache while frames go on.
---@param options? corsac.LoaderOptions
---@return corsac.Loader
function Assets:loader(options)
  return (require("corsac.loader").new(self, options))
end

for _, methods in ipairs({
  (require("corsac.audio.assets")),
  (require("corsac.batch.assets")),
  (require("corsac.look.assets")),
  (require("corsac.model.assets")),
  (require("corsac.post.assets")),
  (require("corsac.shader.assets")),
  (require("corsac.text.assets")),
  (require("corsac.tilemap.assets")),
  (require("corsac.video.assets")),
}) do
  for name, method in pairs(methods) do
    Assets[name] = method
  end
end

return Assets
