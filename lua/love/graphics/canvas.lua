-- The class Canvas. Choosing one as the target is in the drawing state.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local formats = require("love.image.formats")
local imageData = require("love.image.image_data")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local pixels = require("corsac.internal.pixels")
local texture = require("love.graphics.texture")

local C = native.declare("love_textures")
local check, graphics, integer, raise = objects.check, core.graphics, arguments.integer, arguments.raise

local Canvas = objects.class("Canvas", texture.Texture)

local settingNames = { mipmaps = true, format = true, type = true, dpiscale = true, msaa = true, readable = true }
local readType = arguments.enum("texture type", texture.kinds)
local readMipmapMode = arguments.enum("Canvas mipmap mode", { none = true, manual = true, auto = true })
local depthBytes = { stencil8 = 1, depth16 = 2, depth32fstencil8 = 8 }

---@param format string
---@return string
local function sized(format)
  if format == "normal" then
    return core.isGammaCorrect() and "srgba8" or "rgba8"
  end
  return format == "hdr" and "rgba16f" or format
end

---@param value any
---@param default number
---@return number
local function numberSetting(value, default)
  return value == nil and default or type(value) ~= "cdata" and tonumber(value) or 0
end

---@param state table
---@param asked string the format
---@return string?
local function problemOf(state, asked)
  local holdsDepth, isFlat = formats.depth[state.format], state.textureType == "2d"
  local usable
  usable, state.filtered = texture.usesOf(state.format, true, state.readable)
  if not (math.min(state.width, state.height, state.layers) > 0 and state.pixelWidth > 0 and state.pixelHeight > 0) then
    return "Canvas dimensions must be greater than 0."
  elseif not isFlat and state.msaa > 1 then
    return "MSAA is only supported for Canvases with the 2D texture type."
  elseif state.readable and holdsDepth and state.msaa > 1 then
    return "Readable depth/stencil Canvases with MSAA are not currently supported."
  elseif (not state.readable or state.msaa > 1) and state.mipmapMode ~= "none" then
    return "Non-readable and MSAA textures cannot have mipmaps."
  elseif state.autoMipmaps and holdsDepth then
    return "Automatic mipmap generation cannot be used for depth/stencil Canvases."
  elseif not usable then
    local unusual = state.readable and (holdsDepth and " readable" or "") or holdsDepth and "" or " non-readable"
    return ("The %s%s canvas format is not supported by your graphics drivers."):format(asked, unusual)
  elseif not state.readable and not isFlat then
    return "Non-readable pixel formats are only supported for 2D texture types."
  end
end

---@param width? integer
---@param height? integer
---@param layers? integer|table
---@param settings? table
---@return any canvas
function graphics.newCanvas(width, height, layers, settings)
  local call = "newCanvas"
  core.start()
  local screenWidth, screenHeight = core.dimensions()
  width, height = integer(width, 1, call, screenWidth), integer(height, 2, call, screenHeight)
  local hasLayers = type(layers) == "number" or type(layers) == "string" and tonumber(layers) ~= nil
  if not hasLayers then
    layers, settings = 1, layers --[[@as table]]
  end
  settings = texture.settings(settings, hasLayers and 4 or 3, call, "canvas", settingNames)
  local asked = formats.read(settings.format, -1, call, "normal")
  local scale = numberSetting(settings.dpiscale, core.dpiScale())
  readType(settings.type, -1, call, "2d")
  readMipmapMode(settings.mipmaps, -1, call, "none")
  local textureType = settings.type or hasLayers and "array" or "2d"
  local state = {
    textureType = textureType,
    format = sized(asked),
    width = width,
    height = height,
    pixelWidth = math.floor(width * scale + 0.5),
    pixelHeight = math.floor(height * scale + 0.5),
    layers = textureType == "2d" and 1 or textureType == "cube" and 6 or integer(layers, 3, call),
    msaa = integer(numberSetting(settings.msaa, 0), -1, call),
    readable = not formats.depth[asked],
    mipmapMode = settings.mipmaps or "none",
    autoMipmaps = settings.mipmaps == "auto",
  }
  if settings.readable ~= nil then
    state.readable = arguments.boolean(settings.readable, -1, call)
  end
  local problem = problemOf(state, asked)
  if problem then
    raise(problem)
  end
  state.dpiScale, state.depth = state.pixelHeight / height, textureType == "volume" and state.layers or 1
  state.mipmaps = state.mipmapMode == "none" and 1 or texture.levelsOf(state)
  local layout = pixels[state.format]
  return (texture.new(Canvas, state, true, layout and layout.bytes or depthBytes[state.format] or 4))
end

---@param readable? boolean|table
---@param into? table
---@return table<string, boolean>
function graphics.getCanvasFormats(readable, into)
  core.start()
  if type(readable) ~= "boolean" then
    readable, into = nil, readable
  end
  into = type(into) == "table" and into or {}
  for name in pairs(formats.plain) do
    into[name] = texture.usesOf(sized(name), true, readable or readable == nil and not formats.depth[name])
  end
  return into
end

---@return integer
function Canvas:getMSAA()
  local samples = C.corsac_love_texture_samples(check(self, "Canvas", 0, "getMSAA").handle)
  return samples > 1 and samples or 0
end

---@return string
function Canvas:getMipmapMode()
  return check(self, "Canvas", 0, "getMipmapMode").mipmapMode
end

function Canvas:generateMipmaps()
  local state = check(self, "Canvas", 0, "generateMipmaps")
  if state.mipmaps == 1 then
    raise("generateMipmaps can only be called on a Canvas which was created with mipmaps enabled.")
  elseif formats.depth[state.format] then
    raise("generateMipmaps cannot be called on a depth/stencil Canvas.")
  end
  native.check(C.corsac_love_make_mipmaps(state.handle))
end

---@param slice integer|function
---@param draw? function
function Canvas:renderTo(slice, draw)
  local isFlat = check(self, "Canvas", 0, "renderTo").textureType == "2d"
  if isFlat then
    draw = slice --[[@as function]]
  else
    slice = integer(slice, 1, "renderTo")
  end
  if type(draw) ~= "function" then
    arguments.expected(isFlat and 1 or 2, "renderTo", "function", type(draw))
  end
  local before = core.saveCanvas()
  if isFlat then
    core.setCanvas(self)
  else
    core.setCanvas(self, slice)
  end
  local ok, problem = pcall(draw --[[@as function]])
  core.restoreCanvas(before)
  if not ok then
    error(problem, 0)
  end
end

---@param slice? integer
---@param level? integer
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
---@return any imageData
function Canvas:newImageData(slice, level, x, y, width, height)
  local call = "newImageData"
  local state = check(self, "Canvas", 0, call)
  slice, level = state.textureType == "2d" and 1 or integer(slice, 1, call), integer(level, 2, call, 1)
  local levelWidth, levelHeight = texture.sideAt(state.pixelWidth, level), texture.sideAt(state.pixelHeight, level)
  if x == nil then
    x, y, width, height = 0, 0, levelWidth, levelHeight
  end
  x, y, width, height = integer(x, 3, call), integer(y, 4, call), integer(width, 5, call), integer(height, 6, call)
  if not state.readable then
    raise("Canvas:newImageData cannot be called on non-readable Canvases.")
  elseif formats.depth[state.format] then
    raise("Canvas:newImageData cannot be called on Canvases with depth/stencil pixel formats.")
  elseif x < 0 or y < 0 or width <= 0 or height <= 0 or x + width > levelWidth or y + height > levelHeight then
    raise("Invalid rectangle dimensions.")
  elseif level < 1 or level > state.mipmaps then
    raise("Invalid mipmap index: " .. level)
  elseif slice < 1 or slice > texture.slicesAt(state, level) then
    raise("Invalid slice index.")
  elseif C.corsac_love_texture_is_target(state.handle) then
    raise("Canvas:newImageData cannot be called while that Canvas is currently active.")
  end
  local picture, to = imageData.new(width, height, state.format == "srgba8" and "rgba8" or state.format)
  native.check(C.corsac_love_read_texture(state.handle, level - 1, slice - 1, x, y, width, height, to.pointer, to.size))
  return picture
end
