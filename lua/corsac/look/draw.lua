-- The methods that `draw` has for the sky, the curve of the ground, and effects.

local check = require("corsac.internal.check")
local ffi = require("ffi")
local light = require("corsac.draw.light")
local lighting = require("corsac.look.lighting")
local native = require("corsac.internal.native")
local read = require("corsac.look.read")

local C = read.C
local number, object, ok = check.number, check.object, native.check

---@class corsac.Draw
local Draw = {}

---Replaces this view's lighting with the light, fog and sky of a time of day.
---@param time corsac.Time
---@param options? corsac.SkyOptions
function Draw:setSky(time, options)
  local call = "draw:setSky"
  local draw, hour = object(self, "_draw", call, "self"), lighting.readTime(time, call)
  ok(C.corsac_draw_set_sky(draw, hour, lighting.readOptions(hour, options, call)))
  light.readSplits(self)
end

---Makes the ground of this view fall away from its camera, as on a planet of that radius.
---@param radius number
function Draw:setCurvature(radius)
  local call = "draw:setCurvature"
  ok(C.corsac_draw_set_curvature(object(self, "_draw", call, "self"), number(radius, call, "radius")))
end

---Makes the view's world flat again.
function Draw:clearCurvature()
  C.corsac_draw_clear_curvature(object(self, "_draw", "draw:clearCurvature", "self"))
end

---A quad of the current colour, texture and blend that faces the camera.
---@param x number
---@param y number
---@param z number
---@param size? number its width, 1 by default; its height follows the texture's shape
---@param angle? number counter-clockwise on the screen
function Draw:billboard(x, y, z, size, angle)
  local call = "draw:billboard"
  x, y, z = number(x, call, "x"), number(y, call, "y"), number(z, call, "z")
  size, angle = number(size, call, "size", 1), number(angle, call, "angle", 0)
  ok(C.corsac_draw_billboard(object(self, "_draw", call, "self"), x, y, z, size, angle))
end

---A quad that runs from one point to another, and turns about that line to face the camera.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param width? number 1 by default
function Draw:beam(x1, y1, z1, x2, y2, z2, width)
  local call = "draw:beam"
  x1, y1, z1 = number(x1, call, "x1"), number(y1, call, "y1"), number(z1, call, "z1")
  x2, y2, z2 = number(x2, call, "x2"), number(y2, call, "y2"), number(z2, call, "z2")
  width = number(width, call, "width", 1)
  ok(C.corsac_draw_beam(object(self, "_draw", call, "self"), x1, y1, z1, x2, y2, z2, width))
end

---Draws an emitter's particles, tinted by the current colour and moved by x, y, z.
---@param emitter corsac.Emitter
---@param x? number
---@param y? number
---@param z? number
function Draw:emitter(emitter, x, y, z)
  local call = "draw:emitter"
  local draw = object(self, "_draw", call, "self")
  x, y, z = number(x, call, "x", 0), number(y, call, "y", 0), number(z, call, "z", 0)
  ok(C.corsac_draw_emitter(draw, object(emitter, "_emitter", call, "emitter"), x, y, z))
end

---Draws the mist that lies around this view's camera, which must be set first.
---@param mist corsac.Mist
function Draw:mist(mist)
  local call = "draw:mist"
  local draw, pointer = object(self, "_draw", call, "self"), object(mist, "_mist", call, "mist")
  local heightAt = mist._heightAt
  if heightAt then
    ok(C.corsac_mist_unknown_ground(pointer, draw))
    local bytes = native.result()
    ---@type any
    local points = ffi.new("double[?]", #bytes / 8)
    ffi.copy(points, bytes, #bytes)
    for i = 0, #bytes / 8 - 1, 2 do
      local height = number(heightAt(points[i], points[i + 1]), call, "a height of the ground", 0 / 0)
      ok(C.corsac_mist_set_ground(pointer, points[i], points[i + 1], height))
    end
  end
  -- The game's function may have released the draw.
  ok(C.corsac_draw_mist(object(self, "_draw", call, "self"), pointer))
end

return Draw
