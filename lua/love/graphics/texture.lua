-- The class Texture, which Image and Canvas derive from.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local formats = require("love.image.formats")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local C = native.declare("love_textures")
local check, floor, max, min, raise = objects.check, math.floor, math.max, math.min, arguments.raise

local texture = {}

local Texture = objects.class("Texture", core.Drawable)
texture.Texture = Texture

-- The numbers of the engine's enums.
texture.kinds = { ["2d"] = 0, array = 1, cube = 2, volume = 3 }
local filters = { linear = 0, nearest = 1, none = -1 }
local wraps = { clamp = 0, ["repeat"] = 1, mirroredrepeat = 2, clampzero = 3 }
-- LÖVE compares the texture with the shader's value, and a sampler the other way round.
local comparisons = { never = 0, greater = 1, equal = 2, gequal = 3, less = 4, notequal = 5, lequal = 6, always = 7 }

local readFilter, readWrap = arguments.enum("filter mode", filters), arguments.enum("wrap mode", wraps)
local readComparison = arguments.enum("compare mode", comparisons)

local mostAnisotropy, mostSharpness = 16, 15.99

---@param format string
---@param isCanvas boolean
---@param flag boolean whether a canvas is readable, or an image sRGB
---@return boolean usable, boolean filtered, boolean srgb
function texture.usesOf(format, isCanvas, flag)
  local uses = C.corsac_love_format_uses(formats.compressed[format] or format, isCanvas, flag)
  return uses % 2 == 1, uses % 4 >= 2, uses >= 4
end

---@param side integer
---@param level integer from 1
---@return integer
function texture.sideAt(side, level)
  return max(floor(side / 2 ^ (level - 1)), 1)
end
local sideAt = texture.sideAt

---@param state table
---@param level integer from 1
---@return integer
function texture.slicesAt(state, level)
  return state.textureType == "volume" and sideAt(state.layers, level) or state.layers
end

---The count of levels in a whole chain.
---@param state table
---@return integer
function texture.levelsOf(state)
  return (select(2, math.frexp(max(state.pixelWidth, state.pixelHeight, state.depth))))
end

---Refuses a table of settings with a key that is not one of `names`.
---@param settings any
---@param position integer
---@param call string
---@param noun string
---@param names table<string, true>
---@return table
function texture.settings(settings, position, call, noun, names)
  for key in pairs(settings == nil and {} or arguments.table(settings, position, call)) do
    if type(key) ~= "string" then
      arguments.expected(-2, call, "string", type(key))
    elseif not names[key] then
      raise(("Invalid %s setting name: %s"):format(noun, key))
    end
  end
  return settings or {}
end

---@param state table
local function applySampler(state)
  if not state.filtered and not formats.depth[state.format] then
    state.minFilter, state.magFilter, state.mipmapFilter = "nearest", "nearest", state.mipmapFilter and "nearest"
  end
  native.check(
    C.corsac_love_set_sampler(
      state.handle,
      filters[state.minFilter],
      filters[state.magFilter],
      filters[state.mipmapFilter or "none"],
      wraps[state.wrapS],
      wraps[state.wrapT],
      wraps[state.wrapR],
      state.comparison and comparisons[state.comparison] or -1,
      state.anisotropy,
      -state.sharpness
    )
  )
end

---@param value number
---@param least number
---@param most number
---@return number `least` for NaN
local function within(value, least, most)
  return value > least and min(value, most) or least
end

local limits = ffi.new("int[3]")

---@param state table
local function checkSize(state)
  native.check(C.corsac_love_texture_limits(limits))
  local isVolume = state.textureType == "volume"
  local mostSide = limits[isVolume and 1 or 0]
  local name, size = "pixel height", state.pixelHeight
  if state.pixelWidth > size then
    name, size = "pixel width", state.pixelWidth
  end
  if size <= mostSide then
    name, size, mostSide = isVolume and "pixel depth" or "array layer count", state.layers, limits[isVolume and 1 or 2]
  end
  if state.textureType == "cube" and state.pixelWidth ~= state.pixelHeight then
    raise("Cubemap textures must have equal width and height.")
  elseif size > mostSide then
    raise(("Cannot create texture: %s of %.0f is too large for this system."):format(name, size))
  end
end

---Makes the texture that `state` describes, with the default filters.
---@param class table
---@param state table
---@param isCanvas boolean
---@param texelBytes number what a texel takes on the GPU
---@return any object
function texture.new(class, state, isCanvas, texelBytes)
  checkSize(state)
  local options = ffi.new("corsac_love_texture_options", state) --[[@as any]]
  options.kind, options.levels, options.samples = texture.kinds[state.textureType], state.mipmaps, state.msaa
  options.canvas = isCanvas
  local handle = C.corsac_love_new_texture(options, formats.compressed[state.format] or state.format)
  state.handle, state.base = native.own(handle, C.corsac_love_free_texture), C.corsac_love_texture_base(handle)

  local defaults = core.state
  state.minFilter = defaults.minFilter == "nearest" and "nearest" or "linear"
  state.magFilter = defaults.magFilter == "nearest" and "nearest" or "linear"
  state.mipmapFilter = state.mipmaps > 1 and defaults.mipmapFilter ~= "none" and defaults.mipmapFilter or nil
  state.anisotropy = within(defaults.anisotropy, 1, mostAnisotropy)
  state.sharpness = within(defaults.mipmapSharpness, -mostSharpness, mostSharpness)
  state.wrapS, state.wrapT, state.wrapR = "clamp", "clamp", "clamp"
  applySampler(state)

  local bytes = 0
  for level = 1, state.mipmaps do
    local texels = sideAt(state.pixelWidth, level) * sideAt(state.pixelHeight, level) * texture.slicesAt(state, level)
    bytes = bytes + texelBytes * texels
  end
  local samples, object = C.corsac_love_texture_samples(handle), objects.new(class, state)
  bytes = samples > 1 and bytes * (samples + (state.readable and 1 or 0)) or bytes
  core.track(object, isCanvas and "canvases" or "images", bytes)
  native.charge(bytes)
  return object
end

---Defines a method that gives one or two sides at a mip level.
---@param call string
---@param first string
---@param second? string
local function defineSize(call, first, second)
  Texture[call] = function(self, level)
    local state = check(self, "Texture", 0, call)
    local a, b = state[first], state[second or first]
    if level ~= nil then
      level = arguments.integer(level, 1, call)
      if level < 1 or level > state.mipmaps then
        raise("Invalid mipmap index: " .. level)
      end
      a, b = sideAt(a, level), sideAt(b, level)
    end
    if second then
      return a, b
    end
    return a
  end
end

defineSize("getWidth", "width")
defineSize("getHeight", "height")
defineSize("getDimensions", "width", "height")
defineSize("getDepth", "depth")
defineSize("getPixelWidth", "pixelWidth")
defineSize("getPixelHeight", "pixelHeight")
defineSize("getPixelDimensions", "pixelWidth", "pixelHeight")

---@return string
function Texture:getTextureType()
  return check(self, "Texture", 0, "getTextureType").textureType
end

---@return integer
function Texture:getLayerCount()
  local state = check(self, "Texture", 0, "getLayerCount")
  return state.textureType == "array" and state.layers or 1
end

---@return integer
function Texture:getMipmapCount()
  return check(self, "Texture", 0, "getMipmapCount").mipmaps
end

---@return number
function Texture:getDPIScale()
  return check(self, "Texture", 0, "getDPIScale").dpiScale
end

---@return string
function Texture:getFormat()
  return check(self, "Texture", 0, "getFormat").format
end

---@return boolean
function Texture:isReadable()
  return check(self, "Texture", 0, "isReadable").readable
end

---@param minify "linear"|"nearest"
---@param magnify? "linear"|"nearest"
---@param anisotropy? number
function Texture:setFilter(minify, magnify, anisotropy)
  local call = "setFilter"
  local state = check(self, "Texture", 0, call)
  local least = min(readFilter(minify, 1, call), readFilter(magnify, 2, call, minify))
  anisotropy = arguments.number(anisotropy, 3, call, 1)
  if least < 0 then
    raise("Invalid texture filter.")
  end
  state.minFilter, state.magFilter, state.anisotropy = minify, magnify or minify, within(anisotropy, 1, mostAnisotropy)
  applySampler(state)
end

---@return string minify, string magnify, number anisotropy
function Texture:getFilter()
  local state = check(self, "Texture", 0, "getFilter")
  return state.minFilter, state.magFilter, state.anisotropy
end

---@param filter? "linear"|"nearest"
---@param sharpness? number
function Texture:setMipmapFilter(filter, sharpness)
  local call = "setMipmapFilter"
  local state = check(self, "Texture", 0, call)
  local isUsed = readFilter(filter, 1, call, "none") >= 0
  if isUsed and state.mipmaps == 1 then
    raise("Non-mipmapped texture cannot have mipmap filtering.")
  end
  state.sharpness = within(arguments.number(sharpness, 2, call, 0), -mostSharpness, mostSharpness)
  state.mipmapFilter = isUsed and filter or nil
  applySampler(state)
end

---@return string filter, number sharpness
function Texture:getMipmapFilter()
  local state = check(self, "Texture", 0, "getMipmapFilter")
  return state.mipmapFilter or "none", state.sharpness
end

---@param s string
---@param t? string
---@param r? string
---@return boolean taken false if a cube map was asked for anything but "clamp"
function Texture:setWrap(s, t, r)
  local call = "setWrap"
  local state = check(self, "Texture", 0, call)
  if readWrap(s, 1, call) + readWrap(t, 2, call, s) + readWrap(r, 3, call, s) > 0 and state.textureType == "cube" then
    return false
  end
  state.wrapS, state.wrapT, state.wrapR = s, t or s, r or s
  applySampler(state)
  return true
end

---@return string s, string t, string r
function Texture:getWrap()
  local state = check(self, "Texture", 0, "getWrap")
  return state.wrapS, state.wrapT, state.wrapR
end

---@param comparison? string
function Texture:setDepthSampleMode(comparison)
  local state = check(self, "Texture", 0, "setDepthSampleMode")
  if comparison ~= nil then
    readComparison(comparison, 1, "setDepthSampleMode")
    if not (state.readable and formats.depth[state.format]) then
      raise("Only readable depth textures can have a depth sample compare mode.")
    end
  end
  state.comparison = comparison
  applySampler(state)
end

---@return string?
function Texture:getDepthSampleMode()
  return check(self, "Texture", 0, "getDepthSampleMode").comparison
end

return texture
