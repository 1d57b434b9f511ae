-- draw and drawLayer. A drawable that is not a texture has a function `draw` in its state.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local C, painter, graphics, place = core.C, core.painter, core.graphics, core.place
local check, test, ok, type = objects.check, objects.test, native.check, type

---The Quad at that position, if there is one. Nothing may be left out before another argument.
---@return table? state
local function quadAt(position, call, value, following)
  if value == nil and following ~= nil then
    arguments.expected(position, call, "Quad", "nil")
  end
  return test(value, "Quad")
end
core.quadAt = quadAt

---@param texture table
---@param layer integer from 0
function core.checkLayer(texture, layer)
  if layer < 0 or layer >= texture.layers then
    arguments.raise(("Invalid layer: %d (Texture has %d layers)"):format(layer + 1, texture.layers))
  end
end

-- At the placement. Without a layer, an array texture shows that of the quad.
local function drawTexture(texture, quad, layer)
  if texture.textureType == "array" then
    layer = layer or quad and quad.layer or 0
    core.checkLayer(texture, layer)
    if core.state.targets and core.isTarget(texture, layer) then
      arguments.raise("Cannot render a Canvas to itself!")
    end
  end
  if quad then
    ok(C.corsac_love_sprite(painter, texture.base, layer or 0, quad.w, quad.h, quad.u0, quad.v0, quad.u1, quad.v1))
  else
    ok(C.corsac_love_sprite(painter, texture.base, layer or 0, texture.width, texture.height, 0, 0, 1, 1))
  end
end
core.drawTexture = drawTexture

local function drawPlaced(object, quad, position, x, y, r, sx, sy, ox, oy, kx, ky)
  local kind = object.textureType
  local isAtPoint = r == nil and sx == nil and sy == nil and ox == nil and oy == nil and kx == nil and ky == nil
  if not (isAtPoint and kind == "2d" and type(x) == "number" and type(y) == "number") then
    place(position, "draw", x, y, r, sx, sy, ox, oy, kx, ky)
    if kind then
      drawTexture(object, quad)
    else
      object.draw(object)
    end
    return
  end
  local spriteAt = core.direct and core.direct.spriteAt or C.corsac_love_sprite_at
  if quad then
    ok(spriteAt(painter, object.base, x, y, quad.w, quad.h, quad.u0, quad.v0, quad.u1, quad.v1))
  else
    ok(spriteAt(painter, object.base, x, y, object.width, object.height, 0, 0, 1, 1))
  end
end

function core.draw(drawable, a, b, c, d, e, f, g, h, i, j)
  local quad = quadAt(2, "draw", a, b)
  if quad then
    drawPlaced(check(drawable, "Texture", 1, "draw"), quad, 3, b, c, d, e, f, g, h, i, j)
  else
    drawPlaced(check(drawable, "Drawable", 1, "draw"), nil, 2, a, b, c, d, e, f, g, h, i)
  end
end
graphics.draw = core.draw

---Reads a Quad, if there is one, and then the placement.
---@return table? quad
function core.placeQuad(position, call, a, b, c, d, e, f, g, h, i, j)
  local quad = quadAt(position, call, a, b)
  if quad then
    place(position + 1, call, b, c, d, e, f, g, h, i, j)
  else
    place(position, call, a, b, c, d, e, f, g, h, i)
  end
  return quad
end

function graphics.drawLayer(object, layer, a, b, c, d, e, f, g, h, i, j)
  local call = "drawLayer"
  local texture = check(object, "Texture", 1, call)
  layer = arguments.integer(layer, 2, call) - 1
  local quad = core.placeQuad(3, call, a, b, c, d, e, f, g, h, i, j)
  if texture.textureType ~= "array" then
    arguments.raise("drawLayer can only be used with Array Textures!")
  end
  drawTexture(texture, quad, layer)
end
