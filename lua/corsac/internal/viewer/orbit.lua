-- The camera of `corsac view`, which circles a point.

local vec3 = require("corsac.math.vec3")

local fov = 0.6
local steepest = 0.499 * math.pi

---@class corsac.internal.Orbit
---@field yaw number in radians from +Z towards +X
---@field pitch number above the level
---@field zoom number at 1, a sphere of radius 1 just fits
---@field target corsac.Vec3
local Orbit = {}
Orbit.__index = Orbit

---@param yaw number
---@param pitch number
---@return corsac.internal.Orbit
function Orbit.new(yaw, pitch)
  local self = setmetatable({ yaw = yaw, pitch = pitch, zoom = 1, target = vec3.new(0, 0, 0) }, Orbit)
  self:turn(0, 0)
  return self
end

---@param yaw number
---@param pitch number
function Orbit:turn(yaw, pitch)
  self.yaw, self.pitch = self.yaw + yaw, math.min(math.max(self.pitch + pitch, -steepest), steepest)
end

---From the target towards the eye.
---@return corsac.Vec3
function Orbit:backwards()
  local level = math.cos(self.pitch)
  return vec3.new(math.sin(self.yaw) * level, math.sin(self.pitch), math.cos(self.yaw) * level)
end

---@param input corsac.Input
---@param height number of the view
---@return boolean moved
function Orbit:follow(input, height)
  local dx, dy = input:mouseMotion()
  local notches = select(2, input:mouseScroll())
  local turns = input:isMouseHeld("left") and not input:modifiers().shift
  local pans = not turns and (input:isMouseHeld("left") or input:isMouseHeld("middle") or input:isMouseHeld("right"))
  if turns then
    self:turn(-4 * dx / height, 4 * dy / height)
  elseif pans then
    local right = vec3.new(math.cos(self.yaw), 0, -math.sin(self.yaw))
    self.target = self.target + (self:backwards():cross(right) * dy - right * dx) * (2 * self.zoom / height)
  end
  self.zoom = math.min(math.max(self.zoom * 1.15 ^ notches, 1e-4), 30)
  return notches ~= 0 or (turns or pans) and (dx ~= 0 or dy ~= 0)
end

---@param aspect number the view's width over its height
---@return corsac.Camera camera, number distance
function Orbit:camera(aspect)
  local distance = self.zoom / math.sin(math.atan(math.tan(fov / 2) * math.min(aspect, 1)))
  local position = self.target + self:backwards() * distance
  return { position = position, target = self.target, fov = fov, near = distance / 100, far = 1000 }, distance
end

return Orbit
