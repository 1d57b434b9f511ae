-- Turns a file into an ImageData or a CompressedImageData, and holds the class of the second.

local arguments = require("love.internal.arguments")
local data = require("love.internal.data")
local ffi = require("ffi")
local formats = require("love.image.formats")
local imageData = require("love.image.image_data")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local C = native.declare("love_image")

local decoding = {}

local CompressedImageData = data.class("CompressedImageData", "love.image")

---@param bytes string
---@return boolean whether it is a kind of file that may hold compressed texels
function decoding.isContainer(bytes)
  return C.corsac_love_is_container(bytes, #bytes)
end

---@param bytes string
---@param name? string of the file
---@return any? object, string? problem
function decoding.try(bytes, name)
  local decoded = C.corsac_love_decode_image(bytes, #bytes, name or "the data")
  if decoded == nil then
    return nil, ffi.string(C.corsac_error_message())
  end
  ffi.gc(decoded, C.corsac_love_free_decoded)
  local format = ffi.string(decoded.format)
  local object
  if decoded.compressed then
    local state = data.copy(decoded.bytes, tonumber(decoded.size))
    state.width, state.height, state.levels = decoded.width, decoded.height, decoded.levels
    state.format, state.srgb = formats.ofEngine[format], decoded.srgb
    object = objects.new(CompressedImageData, state)
  else
    object = imageData.new(decoded.width, decoded.height, format, decoded.bytes)
  end
  C.corsac_love_free_decoded(ffi.gc(decoded, nil))
  return object
end

---@param name? string
---@param problem? string
function decoding.refuse(name, problem)
  local text = name and ("Could not decode file '%s' to ImageData: unsupported file format"):format(name)
    or "Could not decode data to ImageData: unsupported encoded format"
  local isKnown = problem and not problem:find("save the image as PNG, JPEG or WebP", 1, true)
  arguments.raise(isKnown and "Could not decode " .. problem or text)
end

---One mip level of a CompressedImageData, with the fields that an ImageData's state has.
---@param state table
---@param level integer from 1
---@return table
function decoding.levelOf(state, level)
  local pointer, width, height = state.pointer, state.width, state.height
  for _ = 2, level do
    pointer = pointer + C.corsac_love_texel_bytes(formats.compressed[state.format], width, height)
    width, height = math.max(math.floor(width / 2), 1), math.max(math.floor(height / 2), 1)
  end
  return { pointer = pointer, width = width, height = height, format = state.format, owner = state }
end

---@return table
local function askedLevel(object, level, call)
  local state = objects.check(object, "CompressedImageData", 0, call)
  level = arguments.integer(level, 1, call, 1)
  if level < 1 or level > state.levels then
    arguments.raise(("Mipmap level %d does not exist"):format(level))
  end
  return decoding.levelOf(state, level)
end

---@param level? integer
---@return integer
function CompressedImageData:getWidth(level)
  return askedLevel(self, level, "getWidth").width
end

---@param level? integer
---@return integer
function CompressedImageData:getHeight(level)
  return askedLevel(self, level, "getHeight").height
end

---@param level? integer
---@return integer width, integer height
function CompressedImageData:getDimensions(level)
  local asked = askedLevel(self, level, "getDimensions")
  return asked.width, asked.height
end

---@return integer
function CompressedImageData:getMipmapCount()
  return objects.check(self, "CompressedImageData", 0, "getMipmapCount").levels
end

---@return string
function CompressedImageData:getFormat()
  return objects.check(self, "CompressedImageData", 0, "getFormat").format
end

return decoding
