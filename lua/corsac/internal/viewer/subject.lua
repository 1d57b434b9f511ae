-- What `corsac view` shows: a model with its pose, or a voxel model, which has no clips, lamps or cameras.

local vec3 = require("corsac.math.vec3")
local voxel = require("corsac.voxel")

---It is drawn at the origin with a radius of 1, so that the camera and the shadows suit a model of any size.
---@class corsac.internal.Subject
---@field pose? corsac.Pose
---@field voxels? corsac.voxel.Model
---@field triangles integer
---@field size corsac.Vec3 at rest, in its own units
---@field clips corsac.AnimationClip[]
---@field cameras corsac.ModelCamera[]
---@field lamps corsac.ModelLight[]
---@field warnings string[]
---@field center corsac.Vec3 in its own units
---@field radius number likewise
local Subject = {}
Subject.__index = Subject

---@param point any
---@return corsac.Vec3
local function vectorOf(point)
  return vec3.new(point.x or point[1], point.y or point[2], point.z or point[3])
end

---@param assets corsac.Assets
---@param path string
---@return corsac.internal.Subject
function Subject.load(assets, path)
  local self = setmetatable({ clips = {}, cameras = {}, lamps = {}, warnings = {} }, Subject)
  if path:lower():find("%.vox$") then
    self.voxels = voxel.load(path)
    self.triangles = math.floor((self.voxels:mesh().indexCount + self.voxels:glowMesh().indexCount) / 3)
  else
    local model = assets:model(path)
    self.pose, self.triangles, self.warnings = model:pose(), model:triangleCount(), model:warnings()
    self.clips, self.cameras, self.lamps = model:clips(), model:cameras(), model:lights()
  end
  local low, high = self:restBounds()
  self.size = high - low
  return self
end

---@return corsac.Vec3 low, corsac.Vec3 high
function Subject:restBounds()
  local voxels = self.voxels
  if voxels then
    local x, z = voxels.width / 2, voxels.length / 2
    return vec3.new(-x, 0, -z), vec3.new(x, voxels.height, z)
  end
  local bounds = self.pose:model():bounds()
  return vectorOf(bounds.min), vectorOf(bounds.max)
end

---Finds the sphere that holds it at rest, and all through the clip.
---@param clip? corsac.AnimationClip
function Subject:measure(clip)
  local low, high = self:restBounds()
  if clip then
    local moments, probe = 12, self.pose:model():pose()
    probe:play(clip.name, { loop = false })
    for moment = 0, moments do
      probe:seek(clip.duration * moment / moments)
      local bounds = probe:bounds()
      local from, to = vectorOf(bounds.min), vectorOf(bounds.max)
      low = vec3.new(math.min(low.x, from.x), math.min(low.y, from.y), math.min(low.z, from.z))
      high = vec3.new(math.max(high.x, to.x), math.max(high.y, to.y), math.max(high.z, to.z))
    end
  end
  local radius = (high - low):length() / 2
  self.center, self.radius = (low + high) / 2, radius > 0 and radius or 1
end

---Blender counts 2,146 lux as white, and other tools 1. Lamps that would be too dim to see are taken to be theirs.
---@return number
function Subject:lampIntensity()
  for _, lamp in ipairs(self.lamps) do
    local color = vectorOf(lamp.color)
    local brightest = math.max(color.x, color.y, color.z)
    local distance = lamp.pos and math.max(vectorOf(lamp.pos):distance(self.center), self.radius / 2) or 1
    if math.min(brightest, brightest ^ 2.2) / distance ^ 2 > 0.01 then
      return 1
    end
  end
  return 2146
end

---The place and the scale at which it is drawn.
---@return number x, number y, number z, number scale
function Subject:placement()
  local at = self.center / -self.radius
  return at.x, at.y, at.z, 1 / self.radius
end

---@param draw corsac.Draw
function Subject:draw(draw)
  if self.pose then
    draw:model(self.pose, self:placement())
  else
    -- Its front faces -Z, and a glTF's faces +Z.
    draw:pushModel()
    draw:rotate(math.pi)
    self.voxels:draw(draw, self:placement())
    draw:popModel()
  end
end

return Subject
