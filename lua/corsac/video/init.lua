local check = require("corsac.internal.check")

---@class corsac.VideoOptions
---@field loop? boolean starts again at its end
---@field sound? boolean false leaves its sound out
---@field volume? number 0 to 16; 1 if left out
---@field group? string the audio group of its sound; "video" if left out

---An Ogg Theora file, which is decoded on a worker as it plays. Its sound stops when it is released or collected.
---@class corsac.Video
---@field width integer in pixels
---@field height integer
---@field package _picture? corsac.Texture
---@cpp class Video <corsac/video.hpp>
---@cpp fields width height
---@cpp bytes self.bytes()
local Video = { _kind = "video" }
Video.__index = Video

---@return corsac.Texture
---@cpp calls texture
---@cpp name "video:texture"
function Video:_newTexture() end

---@cpp = self.texture()
---@cpp name "video:texture"
function Video:_update() end

---Brings its texture up to date, and gives it. It is the same texture each time.
---@return corsac.Texture
function Video:texture()
  check.object(self, "_video", "video:texture", "self")
  self:_update()
  self._picture = self._picture or self:_newTexture()
  return self._picture
end

---Plays from where it is, or after its end from the start.
function Video:play() end

---Holds it until `play`.
function Video:pause() end

---A time past the end is taken as the end.
---@param seconds number
function Video:seek(seconds) end

---How far it has played.
---@return number seconds
function Video:time() end

---The length of its pictures or of its sound, whichever is longer.
---@return number seconds
function Video:duration() end

---Its frames a second.
---@return number
function Video:frameRate() end

---Whether the file has sound that was not left out.
---@return boolean
function Video:hasSound() end

---False while paused and after the end.
---@return boolean
function Video:isPlaying() end

---Whether it is at its end, where its last picture stays.
---@return boolean
function Video:hasEnded() end

---With the loop off, it plays on to its end.
---@param loop boolean
function Video:setLoop(loop) end

---Whether it starts again at its end.
---@return boolean
function Video:isLooping() end

---Changes the volume of its sound.
---@param volume number 0 to 16
function Video:setVolume(volume) end

---Its own volume, before its group's and the master volume.
---@return number
function Video:volume() end

---Changes its speed, and the pitch of its sound.
---@param speed number 0.01 to 16
function Video:setSpeed(speed) end

---Its speed, which is 1 until it is set.
---@return number
function Video:speed() end

---Stops it, and gives its memory and its texture back. Any later use is an error.
function Video:release() end

return Video
