-- The methods that `draw` has for the lights and cameras of a model's file.

local check = require("corsac.internal.check")

---@class corsac.ModelLightOptions
---@field intensity? number multiplies their brightness; 1 by default
---@field shadows? boolean|corsac.ShadowOptions none by default
---@field radius? number of the lamps to which the file gives no range; by default, as far as their light can be seen

---@class corsac.ModelLight: corsac.Light
---@field name string of its node

---@class corsac.ModelCamera: corsac.Camera
---@field name string of its node

---@class corsac.Draw
local Draw = {}

---@param model corsac.Model
---@param x? number
---@param y? number
---@param z? number
---@param scale? number
---@param options? corsac.ModelLightOptions
---@cpp calls modelLights
---@cpp name "draw:modelLights"
function Draw:_lightsOfModel(model, x, y, z, scale, options) end

---@param pose corsac.Pose
---@param x? number
---@param y? number
---@param z? number
---@param scale? number
---@param options? corsac.ModelLightOptions
---@cpp calls modelLights
---@cpp name "draw:modelLights"
function Draw:_lightsOfPose(pose, x, y, z, scale, options) end

---@param model corsac.Model
---@param name? string
---@param x? number
---@param y? number
---@param z? number
---@param scale? number
---@return corsac.Camera
---@cpp calls setModelCamera
---@cpp name "draw:setModelCamera"
function Draw:_cameraOfModel(model, name, x, y, z, scale) end

---@param pose corsac.Pose
---@param name? string
---@param x? number
---@param y? number
---@param z? number
---@param scale? number
---@return corsac.Camera
---@cpp calls setModelCamera
---@cpp name "draw:setModelCamera"
function Draw:_cameraOfPose(pose, name, x, y, z, scale) end

---@param draw corsac.Draw
---@param model any
---@param call string
---@return boolean
local function isPose(draw, model, call)
  check.object(draw, "_draw", call, "self")
  if type(model) ~= "table" or not (model._pose or model._model) then
    check.wrong(model, call, "model", "a model or a pose")
  end
  return model._pose ~= nil
end

-- luacheck: push no max comment line length

---Adds the point and spot lights of a model's file to this view for this frame, where `draw:model` would draw them.
---@param model corsac.Model|corsac.Pose
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
---@param options? corsac.ModelLightOptions
---@overload fun(self, model: corsac.Model|corsac.Pose, position: corsac.Vec, scale?: number, options?: corsac.ModelLightOptions)
function Draw:modelLights(model, x, y, z, scale, options)
  if isPose(self, model, "draw:modelLights") then
    Draw._lightsOfPose(self, model --[[@as corsac.Pose]], x, y, z, scale, options)
  else
    Draw._lightsOfModel(self, model --[[@as corsac.Model]], x, y, z, scale, options)
  end
end

-- luacheck: pop

---Looks through a camera of a model's file, where `draw:model` would draw it.
---@param model corsac.Model|corsac.Pose
---@param name? string of the camera's node; the first camera by default
---@param x? number 0 by default
---@param y? number 0 by default
---@param z? number 0 by default
---@param scale? number 1 by default
---@return corsac.Camera
---@overload fun(self, model: corsac.Model|corsac.Pose, name?: string, at: corsac.Vec, scale?: number): corsac.Camera
function Draw:setModelCamera(model, name, x, y, z, scale)
  local camera = isPose(self, model, "draw:setModelCamera")
      and Draw._cameraOfPose(self, model --[[@as corsac.Pose]], name, x, y, z, scale)
    or Draw._cameraOfModel(self, model --[[@as corsac.Model]], name, x, y, z, scale)
  -- For the fields of `draw` that follow the camera.
  self:setCamera(camera)
  return camera
end

return Draw
