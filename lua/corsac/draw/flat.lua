-- The methods of `draw` for 2D transforms, shapes and sprites.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local native = require("corsac.internal.native")

local C = engine.C
local number, object, ok = check.number, check.object, native.check

---@class corsac.ShapeOptions
---@field outline? number the width of a line centred on the shape's edge; without one the shape is filled

---@class corsac.Draw
local Draw = {}

local shapeOptions = check.options({ "outline" })

---@param options? corsac.ShapeOptions
---@param call string
---@return number
local function outlineOf(options, call)
  if options == nil then
    return 0
  end
  -- Looking for a misspelt key takes a loop, which would end the trace.
  local outline = type(options) == "table" and options.outline or shapeOptions(options, call).outline
  return (number(outline, call, "outline", 0))
end

---Saves the 2D transform for `pop2D`. Each frame, view and overlay starts with none.
function Draw:push2D()
  ok(C.corsac_draw_push_2d(object(self, "_draw", "draw:push2D", "self")))
end

---Restores the 2D transform that `push2D` saved. Popping more than was pushed is an error.
function Draw:pop2D()
  ok(C.corsac_draw_pop_2d(object(self, "_draw", "draw:pop2D", "self")))
end

---Returns to no transform, and forgets those that were saved.
function Draw:reset2D()
  C.corsac_draw_reset_2d(object(self, "_draw", "draw:reset2D", "self"))
end

---Moves the origin of the 2D drawing that follows.
---@param x number
---@param y number
function Draw:translate2D(x, y)
  local call = "draw:translate2D"
  x, y = number(x, call, "x"), number(y, call, "y")
  ok(C.corsac_draw_translate_2d(object(self, "_draw", call, "self"), x, y))
end

---Turns from +X towards +Y, in radians.
---@param angle number
function Draw:rotate2D(angle)
  local call = "draw:rotate2D"
  angle = number(angle, call, "angle")
  ok(C.corsac_draw_rotate_2d(object(self, "_draw", call, "self"), angle))
end

---Scales the 2D drawing that follows, line widths too.
---@param x number
---@param y? number `x` by default
function Draw:scale2D(x, y)
  local call = "draw:scale2D"
  x = number(x, call, "x")
  y = number(y, call, "y", x)
  ok(C.corsac_draw_scale_2d(object(self, "_draw", call, "self"), x, y))
end

---Slants the 2D drawing that follows: each point moves along X by `x` times its y, and along Y by `y` times its x.
---@param x number
---@param y? number 0 by default
function Draw:shear2D(x, y) end

---Applies the part of a matrix that concerns x and y to the 2D drawing that follows. It must not be a projection.
---@param matrix corsac.Mat4
function Draw:transform2D(matrix)
  local call = "draw:transform2D"
  ok(C.corsac_draw_transform_2d(object(self, "_draw", call, "self"), engine.matrix(matrix, call)))
end

---Replaces the 2D transform with the part of a matrix that concerns x and y.
---@param matrix corsac.Mat4
function Draw:setMatrix2D(matrix)
  local call = "draw:setMatrix2D"
  ok(C.corsac_draw_set_matrix_2d(object(self, "_draw", call, "self"), engine.matrix(matrix, call)))
end

---The 2D transform, in a new matrix.
---@return corsac.Mat4
function Draw:matrix2D() end

---`x` and `y` are the corner with the smallest coordinates. The model stack does not apply.
---@param x number
---@param y number
---@param width number
---@param height number
---@param options? corsac.ShapeOptions with any, even none in the table, the edges are smooth
function Draw:rect(x, y, width, height, options)
  local call = "draw:rect"
  local draw = object(self, "_draw", call, "self")
  x, y = number(x, call, "x"), number(y, call, "y")
  width, height = number(width, call, "width"), number(height, call, "height")
  -- A lupa game may pass on further values, which lupa ignores.
  if type(options) == "table" then
    ok(C.corsac_draw_smooth_rect(draw, x, y, width, height, outlineOf(options, call)))
  else
    ok(C.corsac_draw_rect(draw, x, y, width, height))
  end
end

---`x` and `y` are the corner with the smallest coordinates. The radius stops at half the shorter side.
---@param x number
---@param y number
---@param width number
---@param height number
---@param radius number
---@param options? corsac.ShapeOptions
function Draw:roundedRect(x, y, width, height, radius, options)
  local call = "draw:roundedRect"
  x, y = number(x, call, "x"), number(y, call, "y")
  width, height = number(width, call, "width"), number(height, call, "height")
  radius = number(radius, call, "radius")
  local draw = object(self, "_draw", call, "self")
  ok(C.corsac_draw_rounded_rect(draw, x, y, width, height, radius, outlineOf(options, call)))
end

---Draws an antialiased disc, or with an outline a ring, centred on `x`, `y`.
---@param x number
---@param y number
---@param radius number
---@param options? corsac.ShapeOptions
function Draw:circle(x, y, radius, options)
  local call = "draw:circle"
  x, y, radius = number(x, call, "x"), number(y, call, "y"), number(radius, call, "radius")
  ok(C.corsac_draw_circle(object(self, "_draw", call, "self"), x, y, radius, outlineOf(options, call)))
end

---Draws an antialiased ellipse centred on `x`, `y`.
---@param x number
---@param y number
---@param radiusX number
---@param radiusY number
---@param options? corsac.ShapeOptions
function Draw:ellipse(x, y, radiusX, radiusY, options)
  local call = "draw:ellipse"
  x, y = number(x, call, "x"), number(y, call, "y")
  radiusX, radiusY = number(radiusX, call, "radiusX"), number(radiusY, call, "radiusY")
  ok(C.corsac_draw_ellipse(object(self, "_draw", call, "self"), x, y, radiusX, radiusY, outlineOf(options, call)))
end

---A slice of a disc, or with an outline a part of a ring. Angles turn from +X towards +Y.
---@param x number
---@param y number
---@param radius number
---@param from number
---@param to number
---@param options? corsac.ShapeOptions
function Draw:arc(x, y, radius, from, to, options)
  local call = "draw:arc"
  x, y = number(x, call, "x"), number(y, call, "y")
  radius, from, to = number(radius, call, "radius"), number(from, call, "from"), number(to, call, "to")
  ok(C.corsac_draw_arc(object(self, "_draw", call, "self"), x, y, radius, from, to, outlineOf(options, call)))
end

---Draws an antialiased line that stops at its ends. For caps and joins, use `polyline`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param width? number 1 by default
function Draw:line(x1, y1, x2, y2, width)
  local call = "draw:line"
  x1, y1 = number(x1, call, "x1"), number(y1, call, "y1")
  x2, y2 = number(x2, call, "x2"), number(y2, call, "y2")
  width = number(width, call, "width", 1)
  ok(C.corsac_draw_line(object(self, "_draw", call, "self"), x1, y1, x2, y2, width))
end

---Draws the image with its origin, at first its centre, on `x`, `y`, tinted by the current colour.
---@param image corsac.Image
---@param x number
---@param y number
---@param angle? number 0 by default
---@param scaleX? number 1 by default
---@param scaleY? number `scaleX` by default
function Draw:sprite(image, x, y, angle, scaleX, scaleY)
  local call = "draw:sprite"
  local draw, source = object(self, "_draw", call, "self"), object(image, "_image", call, "image")
  x, y = number(x, call, "x"), number(y, call, "y")
  if type(angle) == "nil" and type(scaleX) == "nil" and type(scaleY) == "nil" then
    ok(C.corsac_draw_sprite_at(draw, source, x, y))
    return
  end
  angle, scaleX = number(angle, call, "angle", 0), number(scaleX, call, "scaleX", 1)
  scaleY = number(scaleY, call, "scaleY", scaleX)
  ok(C.corsac_draw_sprite(draw, source, x, y, angle, scaleX, scaleY))
end

return Draw
