-- The methods that `assets` has for audio.

local check = require("corsac.internal.check")
local clip = require("corsac.audio.clip")
local native = require("corsac.internal.native")

local C = native.declare("audio")

---@class corsac.Assets
local Assets = {}

-- Clips belong to no Draw, so every `assets` shares them.
---@type table<table, table<string, corsac.AudioClip>>
local loaded = { [clip.Sound] = {}, [clip.Music] = {} }

---@param class table
---@param load function
---@param path string
---@return any
local function loadOnce(class, load, path)
  local found = loaded[class][path]
  if not found or C.corsac_clip_bytes(check.object(found, "_clip", "assets", "clip")) == 0 then
    found = clip.wrap(class, load(path))
    loaded[class][path] = found
  end
  return found
end

---Decodes a whole WAV, Ogg, FLAC or MP3 file, or copies samples from -1 to 1. A path gives the same sound each time,
---unless that was released.
---@param source string|number[]|ffi.cdata*
---@param options? corsac.SampleOptions for samples only
---@return corsac.Sound
function Assets:sound(source, options)
  check.object(self, "_assets", "assets:sound", "self")
  if type(source) == "string" and options == nil then
    return loadOnce(clip.Sound, C.corsac_sound_cached, check.name(source, "assets:sound", "path"))
  end
  return clip.Sound.new(source, options)
end

---Opens such a file to be decoded as it plays. A path gives the same music each time, unless that was released.
---@param path string
---@return corsac.Music
function Assets:music(path)
  check.object(self, "_assets", "assets:music", "self")
  return loadOnce(clip.Music, C.corsac_music_cached, check.name(path, "assets:music", "path"))
end

return Assets
