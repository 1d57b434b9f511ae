-- Corsac's own drawing, assets and input, for a game that was written for LÖVE. See docs/love.md.

local devices = require("love.internal.host.devices")
local screen = require("love.internal.screen")

local love = {}

---Calls a function with the game's Draw, in a view of its own. It may be given the options of `draw:beginView` too.
love.draw = require("love.internal.mixing").draw

---@return corsac.Assets
function love.assets()
  screen.open()
  return assert(screen.assets)
end

---@return corsac.Input?
function love.input()
  return devices.input
end

return love
