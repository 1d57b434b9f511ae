-- Voxel models from sprite sheets and MagicaVoxel files.

local Model = require("corsac.voxel.model")
local check = require("corsac.internal.check")
local mat4 = require("corsac.math.mat4")

local number, object = check.number, check.object

---Models from layers in a sprite sheet, and from MagicaVoxel files. Loading needs no Draw.
---@class corsac.voxel
---@cpp namespace voxel <corsac/voxel.hpp>
local voxel = {}

---@class corsac.voxel.Options
---@field glow? corsac.Color[] voxels of these colours are drawn unlit
---@field occlusion? number 0 to 1: how much darker the corners between voxels are

---A sheet is a row of equal layers, from the bottom one on the left. Each is seen from above, front at the top.
---@class corsac.voxel.SheetOptions: corsac.voxel.Options
---@field layers? integer unless given, the layers are square
---@field region? corsac.Rect the row, in pixels from the image's top left

---Pixels under half alpha are empty.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* RGBA bytes, top row first
---@param options? corsac.voxel.SheetOptions
---@return corsac.voxel.Model
---@cpp calls script::voxelsFromSheet <script/adapters/pixels.hpp>
---@cpp size pixels = 4 * math.max(width, 0) * math.max(height, 0)
function voxel.fromSheet(width, height, pixels, options) end

---Likewise from a PNG file.
---@param path string
---@param options? corsac.voxel.SheetOptions
---@return corsac.voxel.Model
function voxel.loadSheet(path, options) end

---Loads a MagicaVoxel file, with all that its scene shows joined into one model.
---@param path string
---@param options? corsac.voxel.Options
---@return corsac.voxel.Model
function voxel.load(path, options) end

---One placing of a model in a scene.
---@class corsac.voxel.Instance
---@field model corsac.voxel.Model
---@field matrix corsac.Mat4 from the model's coordinates to the scene's
---@field name string
---@field layer string
---@field hidden boolean

---The models of a .vox file, each meshed once, and where they stand.
---@class corsac.voxel.Scene
---@field models corsac.voxel.Model[]
---@field instances corsac.voxel.Instance[] which a game may change
---@field _scene boolean
local Scene = { _kind = "voxel scene", _scene = true }
Scene.__index = Scene

---Draws the instances that are not hidden.
---@param draw corsac.Draw
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
---@overload fun(self, draw: corsac.Draw, position: corsac.Vec, scale?: number)
function Scene:draw(draw, x, y, z, scale)
  local call = "scene:draw"
  object(self, "_scene", call, "self")
  object(draw, "_draw", call, "draw")
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  scale = number(scale, call, "scale", 1)
  for _, instance in ipairs(self.instances) do
    local matrix = instance.matrix
    object(instance.model, "_voxelModel", call, "an instance's model")
    if not check.isInstance(mat4._type, matrix) then
      check.wrong(matrix, call, "an instance's matrix", "a matrix, such as mat4.translate() makes")
    elseif not instance.hidden then
      Model._drawInstance(instance.model, draw, matrix, x, y, z, scale)
    end
  end
end

---@param path string
---@param options? corsac.voxel.Options
---@return corsac.voxel.Model[] models
---@return { model: integer, matrix: corsac.Mat4, name: string, layer: string, hidden: boolean }[] instances
function voxel._loadScene(path, options) end

---Reads a MagicaVoxel file as separate models and their places.
---@param path string
---@param options? corsac.voxel.Options
---@return corsac.voxel.Scene
function voxel.loadScene(path, options)
  local models, instances = voxel._loadScene(path, options)
  for _, instance in ipairs(instances --[[@as any[] ]]) do
    instance.model = models[instance.model + 1]
  end
  return setmetatable({ models = models, instances = instances }, Scene)
end

return voxel
