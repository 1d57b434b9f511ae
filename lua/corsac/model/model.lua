-- Meshes, materials, nodes and clips, from `assets:model`.

local native = require("corsac.internal.native")

---@class corsac.AnimationClip
---@field name string "clip1" and so on where the file gives none
---@field duration number seconds

---A node's name, or its index in `model:nodes()`.
---@alias corsac.Node string|integer

---The bare surface of a mesh or a model, as for a collider or a navigation mesh.
---@class corsac.Triangles
---@field positions number[] x, y and z of each vertex
---@field indices integer[] three for each triangle, counted from 0, and counter-clockwise as seen from its front

---The meshes, materials and animations of a glTF or OBJ file, from `assets:model`.
---@class corsac.Model
---@field _model ffi.cdata*
---@cpp class Model <corsac/model.hpp>
---@cpp live static_cast<bool>(self)
local Model = { _kind = "model" }
Model.__index = Model

---Of its vertices when no clip plays, in its own units.
---@return corsac.Bounds
function Model:bounds() end

---Its animations. One with no name is called "clip1", and so on.
---@return corsac.AnimationClip[]
function Model:clips() end

---The names of its nodes and joints, parents first.
---@return string[]
function Model:nodes() end

---How many triangles one copy draws.
---@return integer
function Model:triangleCount() end

---Its surface at rest, in its own coordinates: all of it, or what a node and those below it draw.
---@param node? corsac.Node
---@return corsac.Triangles
---@cpp calls script::modelTriangles <script/adapters/models.hpp>
function Model:triangles(node) end

---As for a mesh, with the width in the model's units. Every pose shows them.
---@param options? corsac.FringeOptions
function Model:setFringes(options) end

---Removes the brush strokes of `setFringes`.
function Model:clearFringes() end

---Makes a model that shares this one's memory, and whose fringes and release are its own. All users of a file share
---what `assets:model` gives.
---@return corsac.Model
function Model:copy() end

---A new pose, at rest.
---@return corsac.Pose
function Model:pose()
  local pose = native.forward(self)
  pose._owner = self
  return pose
end

---Frees its meshes and textures now. Any later use of it or of its poses is an error.
function Model:release() end

return Model
