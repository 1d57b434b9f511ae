---Corsac's API. Each submodule loads when it is first used: `corsac.test` is `require("corsac.test")`.
---@class corsac
---@field assets corsac.Assets
---@field audio corsac.audio
---@field draw corsac.Draw
---@field math corsac.math
---@field obj corsac.obj
---@field png corsac.png
---@field storage corsac.storage
---@field test corsac.test
local corsac = {}

return setmetatable(corsac, {
  __index = function(_, key)
    local name = "corsac." .. tostring(key)
    if package.preload[name] then
      corsac[key] = require(name)
      return corsac[key]
    end
  end,
})
