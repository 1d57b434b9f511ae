-- The method that `draw` has for models.

local check = require("corsac.internal.check")

---@class corsac.Draw
local Draw = {}

---@param model corsac.Model
---@param x? number
---@param y? number
---@param z? number
---@param scale? number
---@cpp calls model
---@cpp name "draw:model"
function Draw:_drawModel(model, x, y, z, scale) end

---@param pose corsac.Pose
---@param x? number
---@param y? number
---@param z? number
---@param scale? number
---@cpp calls model
---@cpp name "draw:model"
function Draw:_drawPose(pose, x, y, z, scale) end

---Draws a model at rest, or a pose as it is now, tinted by the current colour.
---@param model corsac.Model|corsac.Pose
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
---@overload fun(self, model: corsac.Model|corsac.Pose, position: corsac.Vec, scale?: number)
function Draw:model(model, x, y, z, scale)
  if type(model) == "table" and model._pose then
    Draw._drawPose(self, model --[[@as corsac.Pose]], x, y, z, scale)
  elseif type(model) == "table" and model._model then
    Draw._drawModel(self, model --[[@as corsac.Model]], x, y, z, scale)
  else
    check.object(self, "_draw", "draw:model", "self")
    check.wrong(model, "draw:model", "model", "a model or a pose")
  end
end

---As `pushModel`, and then moves the model matrix to a node of a pose that `draw:model` would draw with the same
---numbers. `popModel` undoes it.
---@param pose corsac.Pose
---@param node corsac.Node
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
---@overload fun(self, pose: corsac.Pose, node: corsac.Node, position: corsac.Vec, scale?: number)
function Draw:pushNode(pose, node, x, y, z, scale) end

return Draw
