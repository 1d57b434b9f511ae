-- love.video. A VideoStream is a file's pictures and a sync, which tells their time. Streams may share a sync.

local arguments = require("love.internal.arguments")
local objects = require("love.internal.objects")
local sharing = require("love.internal.sharing")
local sources = require("love.internal.sources")

local check = objects.check

---@class love.video.Reader
---@field width integer
---@field height integer
---@field duration number
---@cpp class love::VideoReader <love/video/reader.hpp>
---@cpp key _videoReader
---@cpp prefix VideoStream
---@cpp fields width=file().width() height=file().height() duration=file().duration()
---@cpp bytes self.file().bytes()
local Reader = { _kind = "video" }
Reader.__index = Reader

---@param bytes string
---@param name string
---@return love.video.Reader
---@cpp binary bytes name
function Reader.new(bytes, name) end

---@return love.video.Reader
function Reader:clone() end

---@param seconds number
---@return number
function Reader:show(seconds) end

-- A sync that keeps the game's time. The other kind is a Source.
local Stopwatch = {}
Stopwatch.__index = Stopwatch

---@return number
local function now()
  return require("love.internal.host.clock").now()
end

---@return number
function Stopwatch:tell()
  return self.since and self.time + now() - self.since or self.time
end

---@param seconds number
function Stopwatch:seek(seconds)
  self.time, self.since = seconds, self.since and now()
end

function Stopwatch:play()
  self.since = self.since or now()
end

function Stopwatch:pause()
  self.time, self.since = self:tell(), nil
end

---@return boolean
function Stopwatch:isPlaying()
  return self.since ~= nil
end

local VideoStream = objects.class("VideoStream", objects.class("Stream"))

---@param to any a Source to follow, a VideoStream to keep in step with, or nil to go on by the clock
function VideoStream:setSync(to)
  local state, other = check(self, "VideoStream", 0, "setSync"), objects.test(to, "VideoStream")
  if to == nil then
    state.sync = setmetatable({ time = state.sync:tell(), since = state.sync:isPlaying() and now() or nil }, Stopwatch)
  elseif objects.test(to, "Source") then
    -- An object of its own, which the game cannot release.
    state.sync = objects.new(getmetatable(to), objects.state(to))
  else
    state.sync = (other or check(to, "Source or VideoStream or nil", 1, "setSync")).sync
  end
end

---@return string
function VideoStream:getFilename()
  return check(self, "VideoStream", 0, "getFilename").name
end

function VideoStream:play()
  check(self, "VideoStream", 0, "play").sync:play()
end

function VideoStream:pause()
  check(self, "VideoStream", 0, "pause").sync:pause()
end

---@param seconds number
function VideoStream:seek(seconds)
  local sync = check(self, "VideoStream", 0, "seek").sync
  seconds = arguments.number(seconds, 1, "seek")
  sync:seek(type(sync) == "table" and seconds or math.max(seconds, 0))
end

function VideoStream:rewind()
  check(self, "VideoStream", 0, "rewind").sync:seek(0)
end

---@return number seconds
function VideoStream:tell()
  return check(self, "VideoStream", 0, "tell").sync:tell()
end

---@return boolean
function VideoStream:isPlaying()
  local state = check(self, "VideoStream", 0, "isPlaying")
  return state.sync:isPlaying() and state.sync:tell() < state.reader.duration
end

---@param file any a file's name or a File
---@return any VideoStream
local function newVideoStream(file)
  if type(file) ~= "string" and type(file) ~= "number" then
    check(file, "File", 1, "newVideoStream")
  end
  local bytes, name = sources.read(file, 1, "newVideoStream")
  local reader = Reader.new(bytes, name --[[@as string]])
  return objects.new(VideoStream, { reader = reader, name = name, sync = setmetatable({ time = 0 }, Stopwatch) })
end

-- Another thread opens the file again.
sharing.register("VideoStream", "love.video", function(state)
  return state.name
end, newVideoStream)

local video = { newVideoStream = newVideoStream }

require("love").video = video
return video
