-- Meshes, materials, nodes and clips, from `assets:model`.

local native = require("corsac.internal.native")

---@class corsac.AnimationClip
---@field name string "clip1" and so on where the file gives none
---@field duration number seconds

---A node's name, or its index in `model:nodes()`.
---@alias corsac.Node string|integer

---A morph target's name, or its index in what `model:morphs` gives for the same node.
---@alias corsac.Morph string|integer

---@class corsac.ModelNode
---@field name string
---@field index integer in `model:nodes()`
---@field parent? string
---@field children string[]

---A moment in a clip that a game wants to hear of, such as a footfall.
---@class corsac.ClipEvent
---@field name string
---@field time number seconds
---@cpp noun event

---Where a ray meets a model.
---@class corsac.ModelHit
---@field position corsac.Vec3
---@field normal corsac.Vec3 of the triangle, on the ray's side
---@field distance number from the ray's start
---@field node string which draws the triangle
---@field joint? string on a skinned mesh, the one that pulls most on that place

---The bare surface of a mesh or a model, as for a collider or a navigation mesh.
---@class corsac.Triangles
---@field positions number[] x, y and z of each vertex
---@field indices integer[] three for each triangle, counted from 0, and counter-clockwise as seen from its front

---The meshes, materials and animations of a glTF or OBJ file, from `assets:model`.
---@class corsac.Model
---@field _model ffi.cdata*
---@cpp class Model <corsac/model.hpp>
---@cpp include <corsac/material.hpp>
---@cpp live static_cast<bool>(self)
local Model = { _kind = "model" }
Model.__index = Model

---Of its vertices when no clip plays, in its own units.
---@return corsac.Bounds
function Model:bounds() end

---Its animations. One with no name is called "clip1", and so on.
---@return corsac.AnimationClip[]
function Model:clips() end

---The names of its nodes and joints, parents first. Each is unique, and none is empty.
---@return string[]
function Model:nodes() end

---A node's place among the others.
---@param node corsac.Node
---@return corsac.ModelNode
---@cpp calls script::modelNode <script/adapters/models.hpp>
function Model:node(node) end

---Whether it has a node of that name.
---@param name string
---@return boolean
function Model:hasNode(name) end

---The names of its morph targets, or of those of one node's mesh.
---@param node? corsac.Node
---@return string[]
function Model:morphs(node) end

---How many triangles one copy draws.
---@return integer
function Model:triangleCount() end

---What was wrong with its files, and what is drawn instead. Loading prints them too.
---@return string[]
function Model:warnings() end

---The lights of its file at rest, in its own coordinates. Each can stand in the `lights` of `draw:setLighting`.
---@param options? corsac.ModelLightOptions
---@return corsac.ModelLight[]
function Model:lights(options) end

---The cameras of its file at rest, in its own coordinates. Each can be passed to `draw:setCamera`.
---@return corsac.ModelCamera[]
function Model:cameras() end

---Its surface at rest, in its own coordinates: all of it, or what a node and those below it draw.
---@param node? corsac.Node
---@return corsac.Triangles
---@cpp calls script::modelTriangles <script/adapters/models.hpp>
function Model:triangles(node) end

---The nearest triangle that a ray meets at rest, from either side. The ray is in the model's coordinates.
---@param origin corsac.Vec
---@param direction corsac.Vec
---@param distance? number no limit by default
---@return corsac.ModelHit?
function Model:raycast(origin, direction, distance) end

---Sorts its triangles for rays now. Otherwise the first ray that comes near each mesh does that.
function Model:prepareRays() end

---Replaces the events of a clip, which every pose then reports as it plays past them.
---@param clip string
---@param events corsac.ClipEvent[]
function Model:setEvents(clip, events) end

---Removes the events of a clip.
---@param clip string
function Model:clearEvents(clip) end

---Its materials. A change to one shows in all that this model and its poses draw afterwards.
---@return corsac.Material[]
function Model:materials() end

---The one of its materials that has that name.
---@param name string
---@return corsac.Material
function Model:material(name) end

---As for a mesh, with the width in the model's units. Every pose shows them.
---@param options? corsac.FringeOptions
function Model:setFringes(options) end

---Removes the brush strokes of `setFringes`.
function Model:clearFringes() end

---Makes a model that shares this one's memory, and whose materials, fringes and release are its own. All users of
---a file share what `assets:model` gives.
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
