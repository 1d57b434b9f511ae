local native = require("corsac.internal.native")
local physics = require("corsac.internal.physics")

---Rigid bodies, joints, characters, vehicles and collision queries in 3D.
---@class corsac.physics3d
---@cpp namespace physics3d <corsac/physics3d.hpp>
local physics3d = {}

---@class corsac.physics3d.WorldOptions
---@field gravity? corsac.Vec 9.81 towards -Y by default
---@field fixedStep? number in seconds; 1/60 by default
---@field maxSteps? integer in one call of `step`; 120 by default
---@field iterations? integer of the solver; 10 by default, and more make stacks and chains stiffer
---@field sleep? boolean false keeps every body awake
---@field layers? string[] if these are given, any other name is an error

---Makes a world.
---@param options? corsac.physics3d.WorldOptions
---@return corsac.physics3d.World
---@cpp calls physics3d::lua::open <script/adapters/physics3d.hpp>
function physics3d.new(options)
  return (physics.open(native.forward(options)))
end

return physics3d
