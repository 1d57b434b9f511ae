-- The methods that `draw` has for the sky, the curve of the ground, and effects.

local check = require("corsac.internal.check")
local light = require("corsac.draw.light")
local lighting = require("corsac.look.lighting")
local native = require("corsac.internal.native")

local number, object = check.number, check.object

---@class corsac.Draw
local Draw = {}

---@param hour number
---@param options? corsac.SkyOptions
---@cpp calls script::setSky <script/adapters/lighting.hpp>
function Draw:_setSky(hour, options) end

---Replaces this view's lighting with the light, fog and sky of a time of day.
---@param time corsac.Time
---@param options? corsac.SkyOptions
function Draw:setSky(time, options)
  object(self, "_draw", "draw:setSky", "self")
  self:_setSky(lighting.readTime(time, "draw:setSky"), options)
  light.readSplits(self)
end

---Makes the ground of this view fall away from its camera, as on a planet of that radius.
---@param radius number
function Draw:setCurvature(radius) end

---Makes the view's world flat again.
function Draw:clearCurvature() end

---Whether this view draws its translucent solids, meshes and models after the opaque ones, from back to front.
---@param sorts boolean
function Draw:setSorting(sorts) end

---A quad of the current colour, texture and blend that faces the camera.
---@param x number
---@param y number
---@param z number
---@param size? number its width, 1 by default; its height follows the texture's shape
---@param angle? number counter-clockwise on the screen
---@overload fun(self, position: corsac.Vec, size?: number, angle?: number)
function Draw:billboard(x, y, z, size, angle) end

---A quad that runs from one point to another, and turns about that line to face the camera.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param width? number 1 by default
---@overload fun(self, from: corsac.Vec, to: corsac.Vec, width?: number)
function Draw:beam(x1, y1, z1, x2, y2, z2, width) end

---Draws an emitter's particles, tinted by the current colour and moved by x, y, z.
---@param emitter corsac.Emitter
---@param x? number
---@param y? number
---@param z? number
---@overload fun(self, emitter: corsac.Emitter, offset: corsac.Vec)
function Draw:emitter(emitter, x, y, z) end

---Draws the mist that lies around this view's camera, which must be set first.
---@param mist corsac.Mist
function Draw:mist(mist)
  local call = "draw:mist"
  object(self, "_draw", call, "self")
  object(mist, "_mist", call, "mist")
  local heightAt = mist._heightAt
  if heightAt then
    for _, point in ipairs(mist:_unknownGround(self)) do
      local x, z = point[1], point[2]
      mist:_setGround(x, z, number(heightAt(x, z), call, "a height of the ground", 0 / 0))
    end
  end
  native.forward(self, mist)
end

return Draw
