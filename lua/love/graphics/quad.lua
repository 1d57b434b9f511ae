-- Quad: a rectangle of a texture.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local objects = require("love.internal.objects")

local check, test, integer, number = objects.check, objects.test, arguments.integer, arguments.number

local Quad = objects.class("Quad")

local function setViewport(quad, x, y, w, h, sw, sh)
  quad.x, quad.y, quad.w, quad.h, quad.sw, quad.sh = x, y, w, h, sw, sh
  quad.u0, quad.v0, quad.u1, quad.v1 = x / sw, y / sh, (x + w) / sw, (y + h) / sh
end

function core.graphics.newQuad(x, y, w, h, a, b, c)
  local call = "newQuad"
  x, y, w, h = number(x, 1, call), number(y, 2, call), number(w, 3, call), number(h, 4, call)
  local layer, texture = 0, test(a, "Texture")
  if not texture and (c ~= nil or test(b, "Texture")) then
    layer, texture = integer(a, 5, call) - 1, test(b, "Texture")
    a, b = b, c
  end
  local sw, sh
  if texture then
    sw, sh = texture.width, texture.height
  else
    sw, sh = number(a, c and 6 or 5, call), number(b, c and 7 or 6, call)
  end
  -- With every key in place, the table never has to grow.
  local quad =
    { is = false, layer = layer, x = 0, y = 0, w = 0, h = 0, sw = 0, sh = 0, u0 = 0, v0 = 0, u1 = 0, v1 = 0 }
  setViewport(quad, x, y, w, h, sw, sh)
  return objects.new(Quad, quad)
end

function Quad:setViewport(x, y, w, h, sw, sh)
  local call = "setViewport"
  local quad = check(self, "Quad", 0, call)
  x, y, w, h = number(x, 1, call), number(y, 2, call), number(w, 3, call), number(h, 4, call)
  if sw == nil then
    setViewport(quad, x, y, w, h, quad.sw, quad.sh)
  else
    setViewport(quad, x, y, w, h, number(sw, 5, call), number(sh, 6, call))
  end
end

function Quad:getViewport()
  local quad = check(self, "Quad", 0, "getViewport")
  return quad.x, quad.y, quad.w, quad.h
end

function Quad:getTextureDimensions()
  local quad = check(self, "Quad", 0, "getTextureDimensions")
  return quad.sw, quad.sh
end

function Quad:setLayer(layer)
  check(self, "Quad", 0, "setLayer").layer = integer(layer, 1, "setLayer") - 1
end

function Quad:getLayer()
  return check(self, "Quad", 0, "getLayer").layer + 1
end
