-- The class ImageData. Single pixels are read and set in Lua, so that the JIT compiles them.

local arguments = require("love.internal.arguments")
local data = require("love.internal.data")
local ffi = require("ffi")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local pixels = require("corsac.internal.pixels")
local sources = require("love.internal.sources")

local C = native.declare("love_image")
local check, integer, raise = objects.check, arguments.integer, arguments.raise
local floor, max, min, type = math.floor, math.max, math.min, type

---@class love.internal.ImageData
---@field pointer ffi.cdata*
---@field size integer
---@field width integer
---@field height integer
---@field format string
---@field layout corsac.internal.PixelFormat
---@field texels ffi.cdata* `pointer`, as the layout takes it

local imageData = {}

---@param state love.internal.ImageData
local function restore(state)
  state.layout = pixels[state.format]
  state.texels = ffi.cast(state.layout.pointer, state.pointer)
end

local ImageData = data.class("ImageData", "love.image", restore)

---@param width integer
---@param height integer
---@param format? string "rgba8" by default
---@param bytes? string|ffi.cdata* which it starts with a copy of; zeros by default
---@return any object, love.internal.ImageData state
function imageData.new(width, height, format, bytes)
  format = format or "rgba8"
  local size = width * height * pixels[format].bytes
  if size >= 2 ^ 31 then
    raise("Out of memory")
  end
  ---@type any
  local state = bytes and data.copy(bytes, size) or data.allocate(size)
  state.width, state.height, state.format = width, height, format
  restore(state)
  return objects.new(ImageData, state), state
end

---What falls outside either is left out.
---@param to love.internal.ImageData
---@param from love.internal.ImageData
local function paste(to, from, toX, toY, fromX, fromY, width, height)
  local left, top = max(0, -toX, -fromX), max(0, -toY, -fromY)
  width = min(width, to.width - toX, from.width - fromX) - left
  height = min(height, to.height - toY, from.height - fromY) - top
  if width > 0 and height > 0 then
    local fromBytes, toBytes = from.layout.bytes, to.layout.bytes
    local source = from.pointer + ((fromY + top) * from.width + fromX + left) * fromBytes
    local target = to.pointer + ((toY + top) * to.width + toX + left) * toBytes
    local fromRow, toRow = from.width * fromBytes, to.width * toBytes
    native.check(
      C.corsac_love_copy_pixels(source, from.layout.number, fromRow, target, to.layout.number, toRow, width, height)
    )
  end
end

---Copies squares out of a picture.
---@param from love.internal.ImageData
---@param side integer
---@param cells integer[] the column and the row of each, in turn
---@return any[]
function imageData.squares(from, side, cells)
  local squares = {}
  for i = 1, #cells / 2 do
    local square, state = imageData.new(side, side, from.format)
    paste(state, from, 0, 0, side * cells[2 * i - 1], side * cells[2 * i], side, side)
    squares[i] = square
  end
  return squares
end

local cubeLayouts = {
  { across = 3, down = 4, cells = { 1, 1, 1, 3, 1, 0, 1, 2, 0, 1, 2, 1 } },
  { across = 4, down = 3, cells = { 2, 1, 0, 1, 1, 0, 1, 2, 1, 1, 3, 1 } },
  { across = 1, down = 6, cells = { 0, 0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5 } },
  { across = 6, down = 1, cells = { 0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0 } },
}

---@param from love.internal.ImageData a cross, a column or a row
---@return any[]
function imageData.cubeFaces(from)
  for _, layout in ipairs(cubeLayouts) do
    local side = from.width / layout.across
    if side % 1 == 0 and from.height == side * layout.down then
      return imageData.squares(from, side, layout.cells)
    end
  end
  return raise("Unknown cubemap image dimensions!") --[[@as any]]
end

---@return integer
function ImageData:getWidth()
  return check(self, "ImageData", 0, "getWidth").width
end

---@return integer
function ImageData:getHeight()
  return check(self, "ImageData", 0, "getHeight").height
end

---@return integer width, integer height
function ImageData:getDimensions()
  local state = check(self, "ImageData", 0, "getDimensions")
  return state.width, state.height
end

---@return string
function ImageData:getFormat()
  return check(self, "ImageData", 0, "getFormat").format
end

---@param value any
---@param what string
---@param call string
local function requireNumber(value, what, call)
  if type(value) ~= "number" then
    raise(("bad %s to ImageData:%s (expected number)"):format(what, call))
  end
end

---@param state love.internal.ImageData
---@param call string
---@param verb string
---@return integer
local function indexOf(state, x, y, call, verb)
  requireNumber(x, "argument #1", call)
  requireNumber(y, "argument #2", call)
  if not (x >= 0 and y >= 0 and x < state.width and y < state.height) then
    raise(("Attempt to %s out-of-range pixel!"):format(verb))
  end
  return floor(y) * state.width + floor(x)
end

---@param x number
---@param y number
---@return number r, number g, number b, number a
function ImageData:getPixel(x, y)
  local state = check(self, "ImageData", 0, "getPixel")
  return state.layout.get(state.texels, indexOf(state, x, y, "getPixel", "get"))
end

---@param x number
---@param y number
---@param r number|number[]
---@param g? number
---@param b? number
---@param a? number
function ImageData:setPixel(x, y, r, g, b, a)
  local state = check(self, "ImageData", 0, "setPixel")
  if type(r) == "table" then
    r, g, b, a = r[1], r[2], r[3], r[4]
  end
  if a == nil then
    a = 1
  end
  requireNumber(r, "red color component argument", "setPixel")
  requireNumber(g, "green color component argument", "setPixel")
  requireNumber(b, "blue color component argument", "setPixel")
  requireNumber(a, "alpha color component argument", "setPixel")
  state.layout.set(state.texels, indexOf(state, x, y, "setPixel", "set"), r, g, b, a)
end

---@param paint fun(x: integer, y: integer, r: number, g: number, b: number, a: number): number, number, number, number?
---@param left? number
---@param top? number
---@param width? number
---@param height? number
function ImageData:mapPixel(paint, left, top, width, height)
  local state = check(self, "ImageData", 0, "mapPixel")
  left, top, width, height = left or 0, top or 0, width or state.width, height or state.height
  requireNumber(left, "argument #2", "mapPixel")
  requireNumber(top, "argument #3", "mapPixel")
  requireNumber(width, "argument #4", "mapPixel")
  requireNumber(height, "argument #5", "mapPixel")
  if type(paint) ~= "function" then
    raise("bad argument #1 to ImageData:mapPixel (expected function)")
  end
  local right, bottom = left + width - 1, top + height - 1
  local across = left >= 0 and right >= 0 and left < state.width and right < state.width
  if not (across and top >= 0 and bottom >= 0 and top < state.height and bottom < state.height) then
    raise("Invalid rectangle dimensions")
  end
  left, top = floor(left), floor(top)
  local get, set = state.layout.get, state.layout.set
  for y = top, top + floor(height) - 1 do
    local row = y * state.width
    for x = left, left + floor(width) - 1 do
      local r, g, b, a = paint(x, y, get(state.texels, row + x))
      set(state.texels, row + x, r, g, b, a or 1)
    end
  end
end

---@param source any an ImageData
---@param x integer
---@param y integer
---@param sourceX? integer
---@param sourceY? integer
---@param width? integer
---@param height? integer
function ImageData:paste(source, x, y, sourceX, sourceY, width, height)
  local call = "paste"
  local to, from = check(self, "ImageData", 0, call), check(source, "ImageData", 1, call)
  x, y = integer(x, 2, call), integer(y, 3, call)
  sourceX, sourceY = integer(sourceX, 4, call, 0), integer(sourceY, 5, call, 0)
  paste(to, from, x, y, sourceX, sourceY, integer(width, 6, call, from.width), integer(height, 7, call, from.height))
end

---The bits of a channel, by the formats that each kind of file takes.
local encodable = arguments.enum("encoded image format", { png = { rgba8 = 8, rgba16 = 16 }, tga = { rgba8 = 8 } })

---@param format "png"|"tga"
---@param path? string in the save folder, where it is written too
---@return any fileData
function ImageData:encode(format, path)
  local state = check(self, "ImageData", 0, "encode")
  local bits = encodable(format, 1, "encode")[state.format]
  local name = arguments.string(path, 2, "encode", "Image." .. format)
  if not bits then
    raise(("No suitable image encoder for %s format."):format(state.format))
  end
  native.check(C.corsac_love_encode_image(state.pointer, state.width, state.height, bits, format == "tga"))
  local bytes = native.result()
  if path ~= nil then
    sources.write(name, bytes)
  end
  return (data.fileData(data.copy(bytes), name))
end

return imageData
