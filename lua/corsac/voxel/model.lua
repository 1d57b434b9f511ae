-- A voxel model.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local mesh = require("corsac.mesh")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "voxel")
local number, object = check.number, check.object

local out = ffi.new("double[6]")

---Voxels of side 1, cut down to the box that holds them. The origin is the middle of that box's base, and the front
---faces -Z. A model changes only with its file, and works in any Draw.
---@class corsac.voxel.Model
---@field mass integer the number of voxels
---@field glowCount integer the number of them that glow
---@field width integer along X
---@field height integer along Y
---@field length integer along Z
---@field _voxelModel ffi.cdata*
local Model = { _kind = "voxel model" }
Model.__index = Model

---Reads its fields, which change if its file is reloaded.
function Model:_refresh()
  native.check(C.corsac_voxel_model_describe(self._voxelModel, out))
  self.mass, self.glowCount, self.width, self.height, self.length = out[0], out[1], out[2], out[3], out[4]
end

---Takes over a model that was just made.
---@param pointer ffi.cdata*
---@return corsac.voxel.Model
function Model._own(pointer)
  local model = setmetatable({ _voxelModel = native.own(pointer, C.corsac_voxel_model_free) }, Model)
  model:_refresh()
  native.charge(4 * out[2] * out[3] * out[4] + 64 * out[5])
  return model
end

---Counts from 0 at the left, the bottom and the front. Gives nothing where it is empty, and outside the box.
---@param x integer
---@param y integer
---@param z integer
---@return number[]? color
---@return boolean? glows
function Model:at(x, y, z)
  local call = "model:at"
  x, y, z = check.integer(x, call, "x"), check.integer(y, call, "y"), check.integer(z, call, "z")
  native.check(C.corsac_voxel_model_at(object(self, "_voxelModel", call, "self"), x, y, z, out))
  if out[0] == 0 then
    return nil, nil
  end
  return { out[1], out[2], out[3] }, out[0] == 2
end

---Draws it under the model matrix, tinted by the current colour.
---@param draw corsac.Draw
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
function Model:draw(draw, x, y, z, scale)
  local call = "model:draw"
  local model, target = object(self, "_voxelModel", call, "self"), object(draw, "_draw", call, "draw")
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  native.check(C.corsac_voxel_model_draw(model, target, x, y, z, number(scale, call, "scale", 1)))
end

---Draws its outline from above, less the glowing voxels, flat at its base and unlit in the current colour.
---@param draw corsac.Draw
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
function Model:drawShadow(draw, x, y, z, scale)
  local call = "model:drawShadow"
  local model, target = object(self, "_voxelModel", call, "self"), object(draw, "_draw", call, "draw")
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  native.check(C.corsac_voxel_model_draw_shadow(model, target, x, y, z, number(scale, call, "scale", 1)))
end

---The faces that are lit, for `draw:instances`.
---@return corsac.Mesh
function Model:mesh()
  return (mesh.own(C.corsac_voxel_model_mesh(object(self, "_voxelModel", "model:mesh", "self"), 0)))
end

---Likewise the faces that glow.
---@return corsac.Mesh
function Model:glowMesh()
  return (mesh.own(C.corsac_voxel_model_mesh(object(self, "_voxelModel", "model:glowMesh", "self"), 1)))
end

---Likewise the shadow.
---@return corsac.Mesh
function Model:shadowMesh()
  return (mesh.own(C.corsac_voxel_model_mesh(object(self, "_voxelModel", "model:shadowMesh", "self"), 2)))
end

---Frees it now, and not when it is collected. Any later use is an error.
function Model:release()
  C.corsac_voxel_model_release(object(self, "_voxelModel", "model:release", "self"))
end

return Model
