-- A voxel model.

---Voxels of side 1, cut down to the box that holds them. The origin is the middle of that box's base, and the front
---faces -Z. A model changes only with its file, and works in any Draw.
---@class corsac.voxel.Model
---@field mass integer the number of voxels
---@field glowCount integer the number of them that glow
---@field width integer along X
---@field height integer along Y
---@field length integer along Z
---@cpp class voxel::Model <corsac/voxel.hpp>
---@cpp key _voxelModel
---@cpp fields mass glowCount width height length
---@cpp bytes 4.0 * self.width() * self.height() * self.length() + 64.0 * self.mesh().vertexCount()
local Model = { _kind = "voxel model" }
Model.__index = Model

---Counts from 0 at the left, the bottom and the front. Gives nothing where it is empty, and outside the box.
---@param x integer
---@param y integer
---@param z integer
---@return corsac.Rgb? color
---@return boolean? glows
---@overload fun(self, position: corsac.Vec): corsac.Rgb?, boolean?
function Model:at(x, y, z) end

---Draws it under the model matrix, tinted by the current colour.
---@param draw corsac.Draw
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
---@overload fun(self, draw: corsac.Draw, position: corsac.Vec, scale?: number)
function Model:draw(draw, x, y, z, scale) end

---@param draw corsac.Draw
---@param matrix corsac.Mat4
---@param x number
---@param y number
---@param z number
---@param scale number
---@cpp calls draw
function Model:_drawInstance(draw, matrix, x, y, z, scale) end

---Draws its outline from above, less the glowing voxels, flat at its base and unlit in the current colour.
---@param draw corsac.Draw
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
---@overload fun(self, draw: corsac.Draw, position: corsac.Vec, scale?: number)
function Model:drawShadow(draw, x, y, z, scale) end

---The faces that are lit, for `draw:instances`.
---@return corsac.Mesh
function Model:mesh() end

---Likewise the faces that glow.
---@return corsac.Mesh
function Model:glowMesh() end

---Likewise the shadow.
---@return corsac.Mesh
function Model:shadowMesh() end

---Frees it now, and not when it is collected. Any later use is an error.
function Model:release() end

return Model
