-- `assets`: makes and loads what a Draw draws. Other subjects add their loaders at the end.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local ffi = require("ffi")
local mesh = require("corsac.mesh")
local native = require("corsac.internal.native")
local texture = require("corsac.texture")

local C = engine.C
local object = check.object

---Paths are relative to the game's folder. Asking for a file again with the same options gives the same object, unless
---it was released, so change a `copy` of what others may use too. Only an image's origin is each caller's own.
---@class corsac.Assets
---@field draw corsac.Draw to which its textures belong
---@field _assets any
---@field _images table<string, corsac.Texture>
---@field _objs table<string, corsac.Mesh>
---@cpp class Assets <corsac/assets.hpp>
local Assets = { _kind = "assets" }
Assets.__index = Assets

---Makes a loader for `draw`. `run` passes one to the game's `start`.
---@param draw corsac.Draw
---@return corsac.Assets
function Assets.new(draw)
  local pointer = C.corsac_assets_new(object(draw, "_draw", "Assets.new", "draw"))
  local assets = { _assets = native.own(pointer, C.corsac_assets_free), draw = draw, _images = {}, _objs = {} }
  return setmetatable(assets, Assets)
end

---Loads a PNG or JPEG file, once. Each call gives an image with the same pixels and an origin of its own.
---@param path string
---@param options? corsac.TextureOptions
---@return corsac.Texture
function Assets:image(path, options)
  local call = "assets:image"
  local assets = object(self, "_assets", call, "self")
  path = check.name(path, call, "path")
  local chosen = texture.readOptions(options, call)
  local key = ffi.string(chosen, ffi.sizeof(chosen)) .. path
  local image = self._images[key]
  if not image or not C.corsac_image_is_live(image._image) then
    image = texture.own(C.corsac_assets_image(assets, path, chosen))
    self._images[key] = image
  end
  texture.checkRows(image.height, call)
  -- lupa gives the same table each time, which a game may use as a key.
  return check.isLupaGame() and image or texture.handle(image)
end

---Makes a texture from a copy of the pixels.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* RGBA bytes, top row first
---@param options? corsac.TextureOptions
---@return corsac.Texture
function Assets:texture(width, height, pixels, options)
  local call = "assets:texture"
  local assets = object(self, "_assets", call, "self")
  width, height, pixels = texture.checkPixels(self.draw, width, height, pixels, call)
  local chosen = texture.readOptions(options, call)
  texture.checkRows(height, call)
  return (texture.own(C.corsac_assets_texture(assets, width, height, pixels, chosen)))
end

---Makes a transparent texture that views can draw into, with `draw:beginView`. Its size is in pixels.
---@param width integer
---@param height integer
---@param options? corsac.CanvasOptions
---@return corsac.Canvas
function Assets:canvas(width, height, options)
  local call = "assets:canvas"
  local assets = object(self, "_assets", call, "self")
  width, height = check.integer(width, call, "width"), check.integer(height, call, "height")
  return (texture.own(C.corsac_assets_canvas(assets, width, height, texture.readCanvasOptions(options, call)), true))
end

---Loads the geometry of a Wavefront OBJ file. Its colours and materials are for `assets:model`.
---@param path string
---@return corsac.Mesh
function Assets:obj(path)
  local assets = object(self, "_assets", "assets:obj", "self")
  local found = self._objs[check.name(path, "assets:obj", "path")]
  if not found or found._released then
    found = mesh.own(C.corsac_assets_obj(assets, path))
    self._objs[path] = found
  end
  return found
end

---Makes a mesh from copies of flat lists.
---@param vertices number[] `x, y, z, nx, ny, nz, u, v` for each, and at stride 9 `tile`
---@param indices? integer[] three for each triangle, counted from 0
---@param stride? 8|9
---@return corsac.Mesh
function Assets:mesh(vertices, indices, stride)
  local assets = object(self, "_assets", "assets:mesh", "self")
  return (mesh.own(C.corsac_assets_mesh(assets, mesh.readGeometry(vertices, indices, stride, "assets:mesh"))))
end

---What `draw:cube` draws at size 1, as a mesh for `draw:instances`.
---@return corsac.Mesh
function Assets:cube()
  return (mesh.own(C.corsac_assets_cube(object(self, "_assets", "assets:cube", "self"))))
end

---Likewise for `draw:sphere`.
---@param segments? integer 24 by default
---@return corsac.Mesh
function Assets:sphere(segments)
  segments = check.floor(segments, "assets:sphere", "segments", 24)
  return (mesh.own(C.corsac_assets_sphere(object(self, "_assets", "assets:sphere", "self"), segments)))
end

---Likewise for `draw:plane`.
---@return corsac.Mesh
function Assets:plane()
  return (mesh.own(C.corsac_assets_plane(object(self, "_assets", "assets:plane", "self"))))
end

---Makes a loader, which puts files in this cache while frames go on.
---@param options? corsac.LoaderOptions
---@return corsac.Loader
function Assets:loader(options)
  return (require("corsac.loader").new(self, options))
end

for _, methods in ipairs({
  (require("corsac.audio.assets")),
  (require("corsac.look.assets")),
  (require("corsac.model.assets")),
  (require("corsac.post.assets")),
  (require("corsac.shader.assets")),
  (require("corsac.text.assets")),
}) do
  for name, method in pairs(methods) do
    Assets[name] = method
  end
end

return Assets
