-- The class Text.

local arguments = require("love.internal.arguments")
local characters = require("love.font.characters")
local core = require("love.graphics.core")
local fonts = require("love.graphics.font")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local check, number = objects.check, arguments.number

---@class love.internal.Text
---@cpp class love::Text <love/font/font.hpp>
local Pieces = { _kind = "text of LÖVE's" }
Pieces.__index = Pieces

---@param font love.internal.Font
---@return love.internal.Text
function Pieces.new(font) end

function Pieces:clear() end

---@param text love.internal.Characters
---@param limit number
---@param align love.internal.TextAlign
function Pieces:set(text, limit, align) end

---@param text love.internal.Characters
---@param limit number
---@param align love.internal.TextAlign
---@param a number
---@param b number
---@param c number
---@param d number
---@param x number
---@param y number
---@return integer
function Pieces:add(text, limit, align, a, b, c, d, x, y) end

---@param font love.internal.Font
function Pieces:setFont(font) end

---@param piece integer
---@return number width, number height
function Pieces:extent(piece) end

function Pieces:draw() end

local Text = objects.class("Text", core.Drawable)

local function draw(state)
  state.pieces:draw()
end

-- What the collector has not been told of yet. Games make a Text in each frame, and drop it.
local uncharged = 0

local function charge(bytes)
  uncharged = uncharged + bytes
  if uncharged >= 65536 then
    native.charge(uncharged)
    uncharged = 0
  end
end

---@param font any
---@param text? string|table
---@return any text
function core.graphics.newText(font, text)
  core.start()
  local pieces = Pieces.new(check(font, "Font", 1, "newText").glyphs)
  local list = characters.colored(text == nil and "" or text, 2, "newText")
  pieces:set(list, 0, "none")
  charge(256 + 56 * list:size())
  return objects.new(Text, { pieces = pieces, font = font, draw = draw })
end

---@param text string|table
function Text:set(text)
  check(self, "Text", 0, "set").pieces:set(characters.colored(text, 1, "set"), 0, "none")
end

---@param text string|table
---@param limit number
---@param align string
function Text:setf(text, limit, align)
  local pieces = check(self, "Text", 0, "setf").pieces
  limit, align = number(limit, 2, "setf"), fonts.readAlignMode(align, 3, "setf")
  pieces:set(characters.colored(text, 1, "setf"), limit, align)
end

local function add(pieces, list, limit, align, first, call, x, y, r, sx, sy, ox, oy, kx, ky)
  local transform = objects.test(x, "Transform")
  if transform then
    local m = transform.matrix
    return (pieces:add(list, limit, align, m[0], m[1], m[4], m[5], m[12], m[13]))
  end
  x, y, r = number(x, first, call, 0), number(y, first + 1, call, 0), number(r, first + 2, call, 0)
  sx = number(sx, first + 3, call, 1)
  sy, ox, oy = number(sy, first + 4, call, sx), number(ox, first + 5, call, 0), number(oy, first + 6, call, 0)
  kx, ky = number(kx, first + 7, call, 0), number(ky, first + 8, call, 0)
  local cos, sin = math.cos(r), math.sin(r)
  local a, b = cos * sx - ky * sin * sy, sin * sx + ky * cos * sy
  local c, d = kx * cos * sx - sin * sy, kx * sin * sx + cos * sy
  return (pieces:add(list, limit, align, a, b, c, d, x - ox * a - oy * c, y - ox * b - oy * d))
end

---@param text string|table
---@return integer index
function Text:add(text, x, y, r, sx, sy, ox, oy, kx, ky)
  local pieces = check(self, "Text", 0, "add").pieces
  return (add(pieces, characters.colored(text, 1, "add"), 0, "none", 2, "add", x, y, r, sx, sy, ox, oy, kx, ky))
end

---@param text string|table
---@param limit number
---@param align string
---@return integer index
function Text:addf(text, limit, align, x, y, r, sx, sy, ox, oy, kx, ky)
  local pieces, list = check(self, "Text", 0, "addf").pieces, characters.colored(text, 1, "addf")
  limit, align = number(limit, 2, "addf"), fonts.readAlignMode(align, 3, "addf")
  return (add(pieces, list, limit, align, 4, "addf", x, y, r, sx, sy, ox, oy, kx, ky))
end

function Text:clear()
  check(self, "Text", 0, "clear").pieces:clear()
end

---@param font any
function Text:setFont(font)
  local state = check(self, "Text", 0, "setFont")
  state.pieces:setFont(check(font, "Font", 1, "setFont").glyphs)
  state.font = font
end

---@return any font
function Text:getFont()
  local state = check(self, "Text", 0, "getFont")
  state.font = fonts.usable(state.font)
  return state.font
end

local function extentOf(self, index, call)
  return check(self, "Text", 0, call).pieces:extent(math.max(arguments.integer(index, 1, call, 0), 0))
end

---@param index? integer what `add` gave; the last by default
---@return integer width, integer height
function Text:getDimensions(index)
  return extentOf(self, index, "getDimensions")
end

---@param index? integer
---@return integer
function Text:getWidth(index)
  return (extentOf(self, index, "getWidth"))
end

---@param index? integer
---@return integer
function Text:getHeight(index)
  local _, height = extentOf(self, index, "getHeight")
  return height
end
