-- `test.matchesImage`.

local Game = require("corsac.internal.test.game")
local check = require("corsac.internal.check")
local memory = require("corsac.internal.memory")
local native = require("corsac.internal.native")

local C = native.declare("window", "input", "loop", "test")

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
  local width, height = check.integer(picture[1], call, "width"), check.integer(picture[2], call, "height")
  return width, height, memory.bytes(picture[3], math.max(width, 0) * math.max(height, 0) * 4, call, "pixels")
end

local checkOptions = check.options({ "tolerance", "share" })

---@param picture any
---@param path string
---@param options? corsac.ImageOptions
return function(picture, path, options)
  options = checkOptions(options, call)
  path = check.name(path, call, "path")
  local tolerance = check.integer(options.tolerance, call, "tolerance", 2)
  local share = check.number(options.share, call, "share", 0)
  local width, height, pixels = pixelsOf(picture)
  native.check(C.corsac_test_matches_image(width, height, pixels, path, tolerance, share))
end
