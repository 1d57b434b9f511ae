-- Corsac's own drawing, assets and input, for a game that was written for LÖVE. See docs/love.md.
-- The tag keeps an editor from taking this file for the module `love`.
---@meta corsac.love

---What a game for LÖVE, which is passed no arguments, needs for Corsac's features.
---@class corsac.love
local love = {}

---Calls `body` in a view of its own, over what love.graphics has drawn so far and under what it draws next.
---@param body fun(draw: corsac.Draw)
---@param options? corsac.ViewOptions
function love.draw(body, options)
  require("love.internal.mixing").draw(body, options)
end

---Loads what that Draw can draw. The window must be open.
---@return corsac.Assets
function love.assets()
  local screen = require("love.internal.screen")
  screen.open()
  return assert(screen.assets)
end

---The input from which LÖVE's events are made, for actions and menus.
---@return corsac.Input?
function love.input()
  return require("love.internal.host.devices").input
end

return love
