local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---Rigid bodies, joints, characters and collision queries in 2D.
---@class corsac.physics2d
---@cpp namespace physics2d <corsac/physics2d.hpp>
local physics2d = {}

---@class corsac.physics2d.WorldOptions
---@field gravity? corsac.Vec2Like 9.81 metres a second squared towards -Y by default
---@field meter? number the units in a metre, such as 32 for a world in pixels; 1 by default
---@field fixedStep? number in seconds; 1/60 by default
---@field maxSteps? integer in one call of `step`; 120 by default
---@field iterations? integer of the solver; 8 by default, and more make stacks and chains stiffer
---@field sleep? boolean false keeps every body awake
---@field layers? string[] if these are given, any other name is an error
---@field maxStepDistance? number the most metres that a body moves in one step; 100 by default
---@field sensesKinematic? boolean false has sensors report only pairs with a dynamic body

---A solid area for `outlines` to trace.
---@class corsac.physics2d.AreaOptions
---@field rows? string[] a grid, from its top row down. A space, `.` or `0` is empty, and any other byte is solid
---@field tileSize? corsac.Size2 1 by default
---@field origin? corsac.Vec2Like the grid's corner with the smallest coordinates
---@field yDown? boolean the top row is the one with the smallest y
---@field polygons? corsac.Points[] more solid parts, such as slopes. They may overlap

---Makes a world.
---@param options? corsac.physics2d.WorldOptions
---@return corsac.physics2d.World
---@cpp calls physics2d::lua::open <script/adapters/physics2d.hpp>
function physics2d.new(options)
  return (physics.open(native.forward(options)))
end

---Merges tiles and polygons into borders with no seams, for the shape option `outlines`.
---@param area corsac.physics2d.AreaOptions
---@return number[][] loops each `{x1, y1, x2, y2, ...}`, with the solid side on its left
---@cpp calls physics2d::lua::flatOutlines <script/adapters/physics2d.hpp>
function physics2d.outlines(area) end

return physics2d
