local check = require("corsac.internal.check")
local loop = require("corsac.internal.loop")
local watching = require("corsac.internal.watching")

---Corsac's API. Each submodule loads when it is first used: `corsac.test` is `require("corsac.test")`.
---@class corsac
---@field assets corsac.Assets loads and makes textures, sounds, fonts, meshes, models and shaders
---@field audio corsac.audio volumes, the listener, and sounds made without an `assets`
---@field bitmap corsac.Bitmap images in memory
---@field camera2d corsac.Camera2D a camera for 2D worlds
---@field data corsac.data compression, base64, hashes, and numbers as bytes
---@field draw corsac.Draw makes a Draw outside `run`
---@field emitter corsac.Emitter particles
---@field files corsac.files lists, reads, writes and mounts files
---@field input corsac.Input makes an Input outside `run`
---@field json corsac.json JSON text to and from tables
---@field lights2d corsac.Lights2D light and shadow for 2D scenes
---@field loader corsac.Loader loads files in the background
---@field love corsac.love Corsac's drawing, assets and input in a game for LÖVE
---@field math corsac.math vectors, matrices, random numbers and noise
---@field mist corsac.Mist banks of mist over the ground
---@field net corsac.net messages between games
---@field obj corsac.obj parses OBJ text
---@field physics2d corsac.physics2d rigid bodies, characters and collision queries in 2D
---@field physics3d corsac.physics3d rigid bodies, characters, vehicles and collision queries in 3D
---@field png corsac.png decodes and encodes PNG files
---@field profiler corsac.profiler the overlay of frame times
---@field replay corsac.replay values from outside Corsac, in recordings
---@field settings corsac.SettingsScreen a ready menu for volumes, the window and controls
---@field sky corsac.sky light, fog and sky by the time of day
---@field sprites corsac.sprites sprite sheets and their animations
---@field storage corsac.storage saves
---@field system corsac.system the clipboard, URLs, languages, displays and the cursor
---@field terrain corsac.Terrain worlds of blocks
---@field test corsac.test tests, which `corsac test` runs
---@field text corsac.text tags for text of several colours and sizes
---@field threads corsac.threads workers and channels
---@field tilemap corsac.Tilemap the class of the maps that `assets:tilemap` loads
---@field track corsac.track race tracks and hovering craft
---@field tweens corsac.Tweens tweens and timers
---@field ui corsac.Ui menus
---@field video corsac.Video the class of what `assets:video` opens
---@field voxel corsac.voxel voxel models
---@field window corsac.Window makes a window outside `run`
local corsac = {}

local checkOptions = check.options(loop.optionNames)

---Runs `app` until it quits, its window is closed, or the process is interrupted. Every callback is optional.
---@param app corsac.App
---@param options? corsac.RunOptions
function corsac.run(app, options)
  loop.run(check.table(app, "run", "app"), checkOptions(options, "run"), false)
end

---Seconds since some fixed moment. It is real time, headless too, and never goes back. A replay gives the
---recording's, and `test.game` its own.
---@type fun(): number
corsac.now = loop.now

---Under `--watch`, has `reloaded` told of saves of a file that the game reads by itself.
---@param path string
function corsac.watch(path)
  watching.watch(path)
end

return setmetatable(corsac, {
  __index = function(_, key)
    local name = "corsac." .. tostring(key)
    if package.preload[name] then
      corsac[key] = require(name)
      return corsac[key]
    end
  end,
})
