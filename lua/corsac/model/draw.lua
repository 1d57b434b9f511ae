-- The method that `draw` has for models.

local check = require("corsac.internal.check")
local native = require("corsac.internal.native")

local C = native.declare("math", "window", "draw", "model")
local number = check.number

---@class corsac.Draw
local Draw = {}

---Draws a model at rest, or a pose as it is now, tinted by the current colour.
---@param model corsac.Model|corsac.Pose
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
function Draw:model(model, x, y, z, scale)
  local call = "draw:model"
  local draw = check.object(self, "_draw", call, "self")
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  scale = number(scale, call, "scale", 1)
  if type(model) == "table" and model._pose then
    native.check(C.corsac_draw_pose(draw, model._pose, x, y, z, scale))
  elseif type(model) == "table" and model._model then
    native.check(C.corsac_draw_model(draw, model._model, x, y, z, scale))
  else
    check.wrong(model, call, "model", "a model or a pose")
  end
end

return Draw
