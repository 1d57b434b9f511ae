-- The class Video, which draws a VideoStream through one Image.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local ffi = require("ffi")
local love = require("love")
local native = require("corsac.internal.native")
local objects = require("love.internal.objects")

local C = native.declare("love_textures")
local check, newImage = objects.check, core.graphics.newImage

local Video = objects.class("Video", core.Drawable)

---As in LÖVE, the picture changes only while it plays, and is black until then.
---@param state any
local function draw(state)
  local image, stream = objects.state(state.image), state.stream
  local address = objects.state(stream).sync:isPlaying() and state.reader:show(stream:tell()) or 0
  if address ~= 0 then
    local pixels, width, height = ffi.cast("uint8_t*", address), image.pixelWidth, image.pixelHeight
    native.check(C.corsac_love_write_texture(image.handle, 0, 0, 0, 0, width, height, pixels, false))
  end
  core.drawTexture(image)
end

---@param state any
---@param source any?
local function setSource(state, source)
  state.stream:setSync(source)
  state.source = source
end

---@param file any a file's name, a File or a VideoStream
---@param settings? { audio: boolean?, dpiscale: number? }
---@return any Video
function core.graphics.newVideo(file, settings)
  if settings ~= nil and type(settings) ~= "table" then
    arguments.raise("bad argument #2 to newVideo (expected table)")
  end
  settings = settings or {}
  core.start()
  local given = objects.test(file, "VideoStream") and file or require("love.video").newVideoStream(file)
  local stream = objects.state(given)
  local width, height = stream.reader.width, stream.reader.height
  local black = require("love.image").newImageData(width, height, "rgba8", ("\0\0\0\255"):rep(width * height))
  local state = {
    given = given,
    stream = objects.new(getmetatable(given), stream), -- an object of its own, which the game cannot release
    reader = stream.reader:clone(),
    image = newImage(black, { dpiscale = arguments.number(settings.dpiscale, 2, "newVideo", 1) }),
    draw = draw,
  }
  local hasSound, source = false, nil
  if settings.audio ~= false and love.audio then
    hasSound, source = pcall(love.audio.newSource, stream.name, "stream")
  end
  if settings.audio == true and not hasSound then
    arguments.raise(love.audio and "Video had no audio track" or "love.audio was not loaded")
  end
  setSource(state, hasSound and source or nil)
  return objects.new(Video, state)
end

---@return any VideoStream
function Video:getStream()
  local state = check(self, "Video", 0, "getStream")
  if not objects.test(state.given, "VideoStream") then
    state.given = objects.new(getmetatable(state.stream), objects.state(state.stream))
  end
  return state.given
end

---@return any? Source
function Video:getSource()
  return check(self, "Video", 0, "getSource").source
end

---@param source any? a Source to keep in step with
function Video:setSource(source)
  local state = check(self, "Video", 0, "setSource")
  if source ~= nil then
    check(source, "Source", 1, "setSource")
  end
  setSource(state, source)
end

-- These are the methods of the same names of its stream and of its image.
for part, calls in pairs({
  stream = "isPlaying pause play rewind seek tell",
  image = "getDimensions getHeight getPixelDimensions getPixelHeight getPixelWidth getWidth getFilter setFilter",
}) do
  for call in calls:gmatch("%a+") do
    local takesArguments = call == "seek" or call == "setFilter"
    Video[call] = function(self, a, b, c)
      local object = check(self, "Video", 0, call)[part]
      if takesArguments then
        return object[call](object, a, b, c)
      end
      return object[call](object)
    end
  end
end
