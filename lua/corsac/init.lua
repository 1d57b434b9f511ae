local check = require("corsac.internal.check")
local loop = require("corsac.internal.loop")

---Corsac's API. Each submodule loads when it is first used: `corsac.test` is `require("corsac.test")`.
---@class corsac
---@field assets corsac.Assets
---@field audio corsac.audio
---@field draw corsac.Draw
---@field emitter corsac.Emitter
---@field input corsac.Input
---@field math corsac.math
---@field mist corsac.Mist
---@field obj corsac.obj
---@field png corsac.png
---@field profiler corsac.profiler
---@field replay corsac.replay
---@field sky corsac.sky
---@field storage corsac.storage
---@field terrain corsac.Terrain
---@field test corsac.test
---@field track corsac.track
---@field voxel corsac.voxel
---@field window corsac.Window
local corsac = {}

local checkOptions = check.options({
  "title", "width", "height", "vsync", "fullscreen", "resizable", "msaa", "headless", "frames", "fixedStep",
})

---Runs `app` until it quits, its window is closed, or the process is interrupted. Every callback is optional.
---@param app corsac.App
---@param options? corsac.RunOptions
function corsac.run(app, options)
  loop.run(check.table(app, "run", "app"), checkOptions(options, "run"), false)
end

---Seconds since some fixed moment. It is real time, headless too, and never goes back. A replay gives the
---recording's, and `test.game` its own.
corsac.now = loop.now

return setmetatable(corsac, {
  __index = function(_, key)
    local name = "corsac." .. tostring(key)
    if package.preload[name] then
      corsac[key] = require(name)
      return corsac[key]
    end
  end,
})
