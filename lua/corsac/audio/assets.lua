-- The methods that `assets` has for audio.

local check = require("corsac.internal.check")
local clip = require("corsac.audio.clip")

---@class corsac.Assets
local Assets = {}

---@param path string
---@return corsac.Sound
---@cpp calls sound
---@cpp name "assets:sound"
---@cpp cached
function Assets:_loadSound(path) end

---Decodes a whole WAV, Ogg, FLAC, MP3 or tracker file, or copies samples from -1 to 1. A path gives the same sound
---each time, unless that was released.
---@param source string|number[]|ffi.cdata*
---@param options? corsac.SampleOptions for samples only
---@return corsac.Sound
function Assets:sound(source, options)
  check.object(self, "_assets", "assets:sound", "self")
  if type(source) == "string" and options == nil then
    return self:_loadSound(source)
  end
  return clip.Sound.new(source, options)
end

---Opens such a file to be decoded as it plays. A path gives the same music each time, unless that was released.
---@param path string
---@return corsac.Music
---@cpp cached
function Assets:music(path) end

return Assets
