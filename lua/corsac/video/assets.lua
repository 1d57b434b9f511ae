-- The method that `assets` has for video.

---@class corsac.Assets
local Assets = {}

---Opens an Ogg Theora file, paused at its first picture. Each call makes a new video.
---@param path string
---@param options? corsac.VideoOptions
---@return corsac.Video
---@cpp calls Video::Video <corsac/video.hpp>
function Assets:video(path, options) end

return Assets
