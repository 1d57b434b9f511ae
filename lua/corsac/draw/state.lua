-- The methods of `draw` for colour, texture, blending, clipping and masks.

local check = require("corsac.internal.check")
local engine = require("corsac.internal.engine")
local native = require("corsac.internal.native")
local texture = require("corsac.texture")

local C = engine.C
local number, object, ok = check.number, check.object, native.check

---@alias corsac.Blend "alpha"|"premultiplied"|"add"|"multiply"|"replace"|"subtract"|"screen"|"lighten"|"darken"

---Each pixel has a number from 0 to 255, which the shapes of a mask change.
---@class corsac.BeginMaskOptions
---@field action? "replace"|"increment"|"decrement"|"invert"|"increment-wrap"|"decrement-wrap" "replace" by default
---@field value? integer that "replace" writes; 1 by default
---@field keep? boolean goes on from the numbers that earlier masks left, and not from 0

---@class corsac.MaskOptions
---@field invert? boolean later shapes show only where the test fails, which by default is outside the mask
---@field test? "equal"|"not-equal"|"less"|"less-equal"|"greater"|"greater-equal" of a pixel's number against `value`
---@field value? integer by default, shapes show where the number is 1 or more

---@class corsac.Draw
local Draw = {}

---Each channel runs from 0 to 1.
---@param r number
---@param g number
---@param b number
---@param a? number 1 by default
---@overload fun(self, color: corsac.Color, a?: number)
function Draw:setColor(r, g, b, a)
  local call = "draw:setColor"
  r, g, b, a = number(r, call, "r"), number(g, call, "g"), number(b, call, "b"), number(a, call, "a", 1)
  ok(C.corsac_draw_set_color(object(self, "_draw", call, "self"), r, g, b, a))
end

---The current colour.
---@return number r, number g, number b, number a
function Draw:color() end

---Selects what later shapes show, and resets the texture rect.
---@param image corsac.Image|integer|nil a texture, a region of one, a layer, or none
function Draw:setTexture(image)
  local call = "draw:setTexture"
  local draw = object(self, "_draw", call, "self")
  if type(image) == "number" then
    ok(C.corsac_draw_set_layer(draw, check.integer(image, call, "the layer")))
  elseif not image then
    C.corsac_draw_clear_texture(draw)
  else
    ok(C.corsac_draw_set_texture(draw, object(image, "_image", call, "texture")))
  end
end

---Returns to plain colour, and resets the texture rect.
function Draw:clearTexture()
  C.corsac_draw_clear_texture(object(self, "_draw", "draw:clearTexture", "self"))
end

---Shows this part of the texture, counted from its top left. Past 0..1 it repeats.
---@param u0 number
---@param v0 number
---@param u1 number
---@param v1 number
function Draw:setTextureRect(u0, v0, u1, v1)
  local call = "draw:setTextureRect"
  u0, v0, u1, v1 = number(u0, call, "u0"), number(v0, call, "v0"), number(u1, call, "u1"), number(v1, call, "v1")
  ok(C.corsac_draw_set_texture_rect(object(self, "_draw", call, "self"), u0, v0, u1, v1))
end

---@param width integer
---@param height integer
---@param pixels string|ffi.cdata*
---@param options? corsac.TextureOptions
---@param size integer
---@return integer
---@cpp size pixels = size
---@cpp skip size
function Draw:_addTexture(width, height, pixels, options, size) end

---Makes a texture that lasts as long as the Draw.
---@param width integer
---@param height integer
---@param pixels string|ffi.cdata* RGBA bytes, top row first
---@param options? corsac.TextureOptions
---@return integer layer
function Draw:addTexture(width, height, pixels, options)
  object(self, "_draw", "draw:addTexture", "self")
  return (self:_addTexture(texture.checkPixels(self, width, height, pixels, options, "draw:addTexture")))
end

---@param blend corsac.Blend
function Draw:_setBlend(blend) end

---Chooses how later shapes combine with what is already there.
---@param blend? corsac.Blend "alpha" by default
function Draw:setBlend(blend)
  Draw._setBlend(self, blend == nil and "alpha" or blend --[[@as any]])
end

---Later shapes change only the channels that are true. They write depth and cast shadows all the same.
---@param r boolean
---@param g boolean
---@param b boolean
---@param a? boolean true by default
function Draw:setColorMask(r, g, b, a) end

---Lets later shapes change every channel again.
function Draw:clearColorMask() end

---@param cull "none"|"back"|"front"
function Draw:_setCull(cull) end

---Leaves out one side of later solids, meshes and models. From the front, a triangle's corners run counter-clockwise.
---@param cull? "none"|"back"|"front" "none" by default
function Draw:setCull(cull)
  Draw._setCull(self, cull == nil and "none" or cull --[[@as any]])
end

---Limits drawing to a rectangle, until `clearClip`, the overlay or the end of the view.
---@param x number
---@param y number
---@param width number
---@param height number
function Draw:setClip(x, y, width, height) end

---Ends the clip of `setClip`.
function Draw:clearClip() end

---Shapes from here to `endMask` are not shown. Later ones show only where those were at least half opaque.
---@param options? corsac.BeginMaskOptions
function Draw:beginMask(options) end

---Ends the shapes of the mask, and applies it to what follows.
---@param options? corsac.MaskOptions
function Draw:endMask(options) end

---Applies the numbers that the last mask left, with another test or after `clearMask`.
---@param options? corsac.MaskOptions
function Draw:setMask(options) end

---Lets later shapes show everywhere again.
function Draw:clearMask() end

return Draw
