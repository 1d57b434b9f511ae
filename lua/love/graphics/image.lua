-- The class Image, and the functions that make each type of it.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local decoding = require("love.image.decoding")
local formats = require("love.image.formats")
local imageData = require("love.image.image_data")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")
local pixels = require("corsac.internal.pixels")
local sources = require("love.internal.sources")
local texture = require("love.graphics.texture")

local C = native.declare("love_image", "love_textures")
local check, graphics, integer, raise = objects.check, core.graphics, arguments.integer, arguments.raise

local Image = objects.class("Image", texture.Texture)

local settingNames = { mipmaps = true, linear = true, dpiscale = true }

---Gathers the pictures of an image.
---@class love.internal.Pictures
---@field textureType string
---@field call string
---@field settings table
---@field dpiScale? number
---@field levels table<integer, table<integer, table>> by level and then by slice, from 1
---@field slices integer the highest in the first level
---@field srgb? boolean a file says that it is
local Pictures = {}
Pictures.__index = Pictures

---@param textureType string
---@param call string
---@param settings any
---@return love.internal.Pictures
local function gather(textureType, call, settings)
  core.start()
  settings = texture.settings(settings, 2, call, "image", settingNames)
  local dpiScale = type(settings.dpiscale) ~= "cdata" and tonumber(settings.dpiscale) or nil
  local pictures = { textureType = textureType, call = call, settings = settings, dpiScale = dpiScale }
  pictures.levels, pictures.slices = { {} }, 0
  return setmetatable(pictures, Pictures)
end

---The first file's name may give the scale, as "hero@2x.png" does.
---@param source any
---@return table state of an ImageData, or of a CompressedImageData, which has `levels`
function Pictures:read(source)
  local state, name = objects.test(source, "ImageData") or objects.test(source, "CompressedImageData"), nil
  if not state and sources.accepts(source) then
    local bytes
    bytes, name = sources.read(source, 1, self.call)
    local object, problem = decoding.try(bytes, name)
    state = objects.state(object or decoding.refuse(name, problem))
  end
  local scale = name and tonumber(name:gsub("%.[^.]*$", ""):match("@(%d+)[^@]*[xX]$"))
  self.dpiScale = self.dpiScale or scale and scale > 0 and scale or 1
  return state or check(source, "ImageData", 1, self.call)
end

---@param slice integer
---@param level integer
---@param state table
function Pictures:set(slice, level, state)
  for missing = #self.levels + 1, level do
    self.levels[missing] = {}
  end
  self.levels[level][slice], self.srgb = state, self.srgb or state.srgb
  self.slices = level == 1 and math.max(self.slices, slice) or self.slices
end

---Sets a slice's first level, and the rest that a compressed file has if they are wanted.
---@param slice integer
---@param state table
function Pictures:add(slice, state)
  self:set(slice, 1, state)
  for level = 2, self.settings.mipmaps and state.levels or 1 do
    self:set(slice, level, decoding.levelOf(state, level))
  end
end

---@param level integer
---@param list any[] an ImageData for each slice
function Pictures:setAll(level, list)
  for slice, picture in ipairs(list) do
    self:set(slice, level, objects.state(picture))
  end
end

---Takes a picture, a list of them for the slices, or a list of lists. Those are of a slice's levels, or in a volume of
---a level's slices.
---@param source any
function Pictures:addLayers(source)
  if type(source) ~= "table" then
    return self:add(1, self:read(source))
  end
  for outer = 1, math.max(#source, 1) do
    if type(source[1]) == "table" then
      local list = arguments.table(source[outer], -1, self.call)
      for inner = 1, math.max(#list, 1) do
        local isVolume = self.textureType == "volume"
        self:set(isVolume and inner or outer, isVolume and outer or inner, self:read(list[inner]))
      end
    else
      self:add(outer, self:read(source[outer]))
    end
  end
end

---@param state table of the image
function Pictures:validate(state)
  local expected = texture.levelsOf(state)
  if #self.levels ~= 1 and #self.levels ~= expected then
    raise(("Image does not have all required mipmap levels (expected %d, got %d)"):format(expected, #self.levels))
  elseif self.textureType == "cube" and state.pixelWidth ~= state.pixelHeight then
    raise("Cube images must have equal widths and heights for each cube face.")
  end
  for level, slices in ipairs(self.levels) do
    local count = texture.slicesAt(state, level)
    if self.textureType == "volume" and #slices ~= count then
      local text = "Invalid number of image data layers in mipmap level %d (expected %d, got %d)"
      raise(text:format(level, count, #slices))
    end
    for slice = 1, count do
      local picture = slices[slice] or raise("All Image layers must have the same mipmap count.")
      for _, side in ipairs({ "Width", "Height" }) do
        local wanted, given = texture.sideAt(state["pixel" .. side], level), picture[side:lower()]
        if given ~= wanted then
          local text = "%s of image data (slice %d, mipmap level %d) is incorrect (expected %d, got %d)"
          raise(text:format(side, slice, level, wanted, given))
        end
      end
      if picture.format ~= state.format then
        raise("All Image slices and mipmaps must have the same pixel format.")
      end
    end
  end
end

---@param state table
---@param picture table
---@param isFresh boolean
local function write(state, picture, slice, level, x, y, isFresh)
  local width, height = picture.width, picture.height
  native.check(
    C.corsac_love_write_texture(state.handle, level - 1, slice - 1, x, y, width, height, picture.pointer, isFresh)
  )
end

---@return any image
function Pictures:finish()
  local first = self.levels[1][1] or raise("At least one ImageData or CompressedImageData is required!")
  if self.textureType == "cube" and self.slices ~= 6 then
    raise("Cube textures must have exactly 6 sides.")
  end
  local function inUnits(side)
    local units = math.floor(side / self.dpiScale + 0.5)
    return units >= 1 and units < 2 ^ 31 and units or 1
  end
  local state = {
    textureType = self.textureType,
    format = first.format,
    pixelWidth = first.width,
    pixelHeight = first.height,
    width = inUnits(first.width),
    height = inUnits(first.height),
    dpiScale = first.height / inUnits(first.height),
    layers = self.slices,
    depth = self.textureType == "volume" and self.slices or 1,
    msaa = 1,
    readable = true,
  }
  self:validate(state)
  local compressed = formats.compressed[state.format]
  local wantsSrgb = core.isGammaCorrect() and (self.srgb or not self.settings.linear)
  local usable, filtered, srgb = texture.usesOf(state.format, false, wantsSrgb)
  state.filtered, state.srgb = filtered, srgb
  if not usable then
    local text = "Cannot create image: %s%s images are not supported on this system."
    raise(text:format(wantsSrgb and "sRGB " or "", state.format))
  end
  state.makesMipmaps = self.settings.mipmaps and #self.levels == 1 and not compressed or false
  state.mipmaps = state.makesMipmaps and texture.levelsOf(state) or #self.levels
  local image = texture.new(Image, state, false, C.corsac_love_texel_bytes(compressed or state.format, 16, 16) / 256)
  for level, slices in ipairs(self.levels) do
    for slice = 1, texture.slicesAt(state, level) do
      write(state, slices[slice], slice, level, 0, 0, true)
    end
  end
  if state.makesMipmaps then
    native.check(C.corsac_love_make_mipmaps(state.handle))
  end
  return image
end

---@param source any a file, an ImageData or a CompressedImageData, or a list of them for the mip levels
---@param settings? table
---@return any image
function graphics.newImage(source, settings)
  local pictures = gather("2d", "newImage", settings)
  pictures:addLayers(type(source) == "table" and { source } or source)
  local image = pictures:finish()
  if type(source) == "string" then
    native.check(C.corsac_love_follow_texture(objects.state(image).handle, source))
  end
  return image
end

---@param source any
---@param settings? table
---@return any image
function graphics.newArrayImage(source, settings)
  local pictures = gather("array", "newArrayImage", settings)
  pictures:addLayers(source)
  return (pictures:finish())
end

---@param source any one picture may hold square slices in a row or a column
---@param settings? table
---@return any image
function graphics.newVolumeImage(source, settings)
  local pictures = gather("volume", "newVolumeImage", settings)
  local strip = type(source) ~= "table" and pictures:read(source)
  if not strip then
    pictures:addLayers(source)
  elseif strip.levels then
    pictures:add(1, strip)
  else
    local side, cells = math.min(strip.width, strip.height), {}
    if (strip.width + strip.height) % side ~= 0 then
      raise("Cannot extract volume layers from source ImageData.")
    end
    for index = 0, math.max(strip.width, strip.height) / side - 1 do
      cells[2 * index + 1], cells[2 * index + 2] = strip.width > side and index or 0, strip.height > side and index or 0
    end
    pictures:setAll(1, imageData.squares(strip, side, cells))
  end
  return (pictures:finish())
end

---@param source any a picture that is not square holds all six faces of a mip level
---@param settings? table
---@return any image
function graphics.newCubeImage(source, settings)
  local pictures = gather("cube", "newCubeImage", settings)
  local isList = type(source) == "table"
  if isList and type(source[1]) == "table" then
    pictures:addLayers(#source == 6 and source or raise("Cubemap images must have 6 faces."))
    return (pictures:finish())
  end
  local holdsAll = not isList
  for index = 1, isList and #source or 1 do
    local state = pictures:read(isList and source[index] or source)
    holdsAll = not state.levels and (holdsAll or state.width ~= state.height)
    if holdsAll then
      pictures:setAll(index, imageData.cubeFaces(state))
    else
      pictures:add(index, state)
    end
  end
  return (pictures:finish())
end

---@param into? table
---@return table<string, boolean>
function graphics.getImageFormats(into)
  core.start()
  into = type(into) == "table" and into or {}
  for _, names in ipairs({ pixels, formats.compressed }) do
    for name in pairs(names) do
      into[name] = texture.usesOf(name, false, false)
    end
  end
  return into
end

---@return boolean
function Image:isCompressed()
  return formats.compressed[check(self, "Image", 0, "isCompressed").format] ~= nil
end

---@return boolean
function Image:isFormatLinear()
  return not check(self, "Image", 0, "isFormatLinear").srgb and core.isGammaCorrect()
end

---@param picture any an ImageData
---@param slice? integer
---@param level? integer
---@param x? integer
---@param y? integer
---@param remakesMipmaps? boolean
function Image:replacePixels(picture, slice, level, x, y, remakesMipmaps)
  local call = "replacePixels"
  local state, from = check(self, "Image", 0, call), check(picture, "ImageData", 1, call)
  slice, level = state.textureType == "2d" and 1 or integer(slice, 2, call), integer(level, 3, call, 1)
  if x == nil then
    x, y, remakesMipmaps = 0, 0, true
  end
  x, y = integer(x, 4, call), integer(y, 5, call)
  if from.format ~= state.format then
    raise("Pixel formats must match.")
  elseif level < 1 or level > (state.makesMipmaps and 1 or state.mipmaps) then
    raise(("Invalid image mipmap index %d."):format(level))
  elseif slice < 1 or slice > texture.slicesAt(state, level) then
    raise(("Invalid image slice index %d."):format(slice))
  end
  local width, height = texture.sideAt(state.pixelWidth, level), texture.sideAt(state.pixelHeight, level)
  if x < 0 or y < 0 or x + from.width > width or y + from.height > height then
    local text = "Invalid rectangle dimensions (x=%d, y=%d, w=%d, h=%d) for %dx%d Image."
    raise(text:format(x, y, from.width, from.height, width, height))
  end
  write(state, from, slice, level, x, y, false)
  if state.makesMipmaps and remakesMipmaps ~= false then
    native.check(C.corsac_love_make_mipmaps(state.handle))
  end
end
