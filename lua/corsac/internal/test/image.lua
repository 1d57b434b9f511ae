-- `test.matchesImage`.

local Game = require("corsac.internal.test.game")
local check = require("corsac.internal.check")

local call = "test.matchesImage"

---@class corsac.ImageOptions
---@field tolerance? integer 0 to 255: a pixel differs if one of its channels is further off than this; 2 by default
---@field share? number 0 to 1: how many of the pixels may differ; 0 by default

---@alias corsac.TestPixels { [1]: integer, [2]: integer, [3]: string|ffi.cdata* } width, height and RGBA bytes

---@param picture any
---@return integer width, integer height, string|ffi.cdata* pixels
local function pixelsOf(picture)
  local isGame = getmetatable(picture) == Game
  if type(picture) ~= "table" or not (isGame or picture._canvas or picture._draw or picture[1]) then
    check.wrong(picture, call, "picture", "a game, a draw, a canvas or { width, height, pixels }")
  end
  if picture._canvas then
    return picture:readPixels()
  elseif isGame or picture._draw then
    return Game._pixelsOf(isGame and picture.draw or picture, call)
  end
  return picture[1], picture[2], picture[3]
end

---@param width integer
---@param height integer
---@param pixels string|ffi.cdata*
---@param path string
---@param options? corsac.ImageOptions
---@cpp calls script::matchesImage <script/adapters/pixels.hpp>
---@cpp size pixels = 4 * math.max(width, 0) * math.max(height, 0)
---@cpp name "test.matchesImage"
local function compare(width, height, pixels, path, options) end

---@param picture any
---@param path string
---@param options? corsac.ImageOptions
return function(picture, path, options)
  local width, height, pixels = pixelsOf(picture)
  compare(width, height, pixels, path, options)
end
