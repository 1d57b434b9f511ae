-- Corsac's own drawing inside a LÖVE game.

local arguments = require("love.internal.arguments")
local core = require("love.graphics.core")
local screen = require("love.internal.screen")

local mixing = {}

---Calls `body` in a view of its own, which has its own camera, light, depth and post-processing. It is drawn over what
---love.graphics has drawn so far, and under what it draws next.
---@param body fun(draw: corsac.Draw)
---@param options? corsac.ViewOptions
function mixing.draw(body, options)
  if type(body) ~= "function" then
    arguments.expected(1, "draw", "function", type(body))
  elseif core.saveCanvas() and not (options and options.canvas) then
    arguments.raise("Corsac cannot draw into a Canvas of love.graphics; call love.graphics.setCanvas() first")
  end
  local draw = screen.open()
  draw:beginView(options)
  body(draw)
  draw:endView()
end

return mixing
