-- love.image: pictures in memory.

local arguments = require("love.internal.arguments")
local decoding = require("love.image.decoding")
local formats = require("love.image.formats")
local imageData = require("love.image.image_data")
local objects = require("love.internal.objects")
local pixels = require("corsac.internal.pixels")
local sources = require("love.internal.sources")

local image = {}

---@return any
local function blankOrFilled(width, height, format, given)
  local call = "newImageData"
  width, height = arguments.integer(width, 1, call), arguments.integer(height, 2, call)
  if width <= 0 or height <= 0 then
    arguments.raise("Invalid image size.")
  end
  format = formats.read(format, 3, call, "rgba8")
  local held = objects.test(given, "Data")
  local text = not held and given ~= nil and arguments.string(given, 4, call) or nil
  if not pixels[format] then
    arguments.raise("Unsupported pixel format for ImageData")
  elseif given ~= nil and (held and held.size or #text) ~= width * height * pixels[format].bytes then
    arguments.raise("The size of the raw byte string must match the ImageData's actual size in bytes.")
  end
  return (imageData.new(width, height, format, held and held.pointer or text))
end

---@param source any a width, or a file's name, a File or a Data
---@param height? integer
---@param format? string
---@param bytes? any a string or a Data
---@return any imageData
function image.newImageData(source, height, format, bytes)
  if type(source) == "number" or type(source) == "string" and tonumber(source) then
    return (blankOrFilled(source, height, format, bytes))
  elseif not sources.accepts(source) then
    arguments.expected(1, "newImageData", "value", type(source))
  end
  local file, name = sources.read(source, 1, "newImageData")
  local object, problem = decoding.try(file, name)
  if not objects.test(object, "ImageData") then
    decoding.refuse(name, problem)
  end
  return object
end

---@param source any a file's name, a File or a Data
---@return any compressedImageData
function image.newCompressedData(source)
  local file, name = sources.read(source, 1, "newCompressedData")
  local object, problem = nil, nil
  if decoding.isContainer(file) then
    object, problem = decoding.try(file, name)
  end
  if not objects.test(object, "CompressedImageData") then
    arguments.raise("Could not parse compressed data: " .. (problem or "Unknown format."))
  end
  return object
end

---@param source any a file's name, a File or a Data
---@return boolean
function image.isCompressed(source)
  local file = sources.read(source, 1, "isCompressed")
  return decoding.isContainer(file) and not objects.test(decoding.try(file), "ImageData")
end

---@param picture any an ImageData
---@return any ... six of them
function image.newCubeFaces(picture)
  return unpack(imageData.cubeFaces(objects.check(picture, "ImageData", 1, "newCubeFaces")))
end

require("love").image = image

return image
