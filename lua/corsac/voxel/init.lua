-- Voxel models from sprite sheets and MagicaVoxel files.

local Model = require("corsac.voxel.model")
local check = require("corsac.internal.check")
local ffi = require("ffi")
local mat4 = require("corsac.math.mat4")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "voxel")
local number, object = check.number, check.object

---Models from layers in a sprite sheet, and from MagicaVoxel files. Loading needs no Draw.
---@class corsac.voxel
local voxel = {}

---@class corsac.voxel.Options
---@field glow? number[][] voxels of these colours are drawn unlit
---@field occlusion? number 0 to 1: how much darker the corners between voxels are

---A sheet is a row of equal layers, from the bottom one on the left. Each is seen from above, front at the top.
---@class corsac.voxel.SheetOptions: corsac.voxel.Options
---@field layers? integer unless given, the layers are square
---@field region? number[] the row: x, y, width and height, in pixels from the image's top left

local fileOptions = check.options({ "glow", "occlusion" })
local sheetOptions = check.options({ "layers", "region", "glow", "occlusion" })

---@param options table
---@param call string
---@return ffi.cdata* options, ffi.cdata* glow, integer glowCount
local function readOptions(options, call)
  ---@type any
  local read = ffi.new("corsac_voxel_options")
  read.occlusion = number(options.occlusion, call, "occlusion", 0)
  read.hasLayers, read.layers = options.layers ~= nil, check.integer(options.layers, call, "layers", 0)
  read.hasRegion = options.region ~= nil
  for i, name in ipairs(read.hasRegion and { "x", "y", "width", "height" } or {}) do
    local region = check.table(options.region, call, "region")
    read.region[i - 1] = number(region[i] or region[name], call, "the region's " .. name)
  end
  local colors = check.list(options.glow, call, "glow", {})
  ---@type any
  local glow = ffi.new("double[?]", 3 * #colors)
  for i = 0, #colors - 1 do
    glow[3 * i], glow[3 * i + 1], glow[3 * i + 2] = check.color(colors[i + 1], call, ("glow[%d]"):format(i + 1))
  end
  return read, glow, #colors
end

---Pixels under half alpha are empty.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* RGBA bytes, top row first
---@param options? corsac.voxel.SheetOptions
---@return corsac.voxel.Model
function voxel.fromSheet(width, height, pixels, options)
  local call = "voxel.fromSheet"
  width, height = check.integer(width, call, "width"), check.integer(height, call, "height")
  pixels = memory.bytes(pixels, 4 * math.max(width, 0) * math.max(height, 0), call, "pixels")
  return (Model._own(C.corsac_voxel_from_sheet(width, height, pixels, readOptions(sheetOptions(options, call), call))))
end

---Likewise from a PNG file.
---@param path string
---@param options? corsac.voxel.SheetOptions
---@return corsac.voxel.Model
function voxel.loadSheet(path, options)
  local call = "voxel.loadSheet"
  path = check.name(path, call, "path")
  return (Model._own(C.corsac_voxel_load_sheet(path, readOptions(sheetOptions(options, call), call))))
end

---Loads a MagicaVoxel file, with all that its scene shows joined into one model.
---@param path string
---@param options? corsac.voxel.Options
---@return corsac.voxel.Model
function voxel.load(path, options)
  local call = "voxel.load"
  path = check.name(path, call, "path")
  return (Model._own(C.corsac_voxel_load(path, readOptions(fileOptions(options, call), call))))
end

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

local Mat4 = ffi.typeof("corsac_mat4")

---Draws the instances that are not hidden.
---@param draw corsac.Draw
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
function Scene:draw(draw, x, y, z, scale)
  local call = "scene:draw"
  object(self, "_scene", call, "self")
  local target = object(draw, "_draw", call, "draw")
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  scale = number(scale, call, "scale", 1)
  for _, instance in ipairs(self.instances) do
    local model, matrix = object(instance.model, "_voxelModel", call, "an instance's model"), instance.matrix
    if not check.isInstance(Mat4, matrix) then
      check.wrong(matrix, call, "an instance's matrix", "a matrix, such as mat4.translate() makes")
    elseif not instance.hidden then
      native.check(C.corsac_voxel_draw_instance(target, model, matrix, x, y, z, scale))
    end
  end
end

---Reads a MagicaVoxel file as separate models and their places.
---@param path string
---@param options? corsac.voxel.Options
---@return corsac.voxel.Scene
function voxel.loadScene(path, options)
  local call = "voxel.loadScene"
  path = check.name(path, call, "path")
  local loaded = C.corsac_voxel_load_scene(path, readOptions(fileOptions(options, call), call))
  loaded = native.own(loaded, C.corsac_voxel_scene_free)
  local models, instances, out = {}, {}, ffi.new("double[3]")
  for i = 1, C.corsac_voxel_scene_model_count(loaded) do
    models[i] = Model._own(C.corsac_voxel_scene_model(loaded, i - 1))
  end
  for i = 1, C.corsac_voxel_scene_instance_count(loaded) do
    local matrix = mat4.identity()
    native.check(C.corsac_voxel_scene_instance(loaded, i - 1, matrix, out))
    local names = native.result()
    instances[i] = {
      model = models[out[0] + 1],
      matrix = matrix,
      name = names:sub(1, out[2]),
      layer = names:sub(out[2] + 1),
      hidden = out[1] ~= 0,
    }
  end
  C.corsac_voxel_scene_free(ffi.gc(loaded, nil))
  return setmetatable({ models = models, instances = instances }, Scene)
end

return voxel
