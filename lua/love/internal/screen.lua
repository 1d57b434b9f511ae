-- The window, the Draw and the assets that love.graphics draws with, and the edges of its frames.
--
-- The Draw's frame is always open, since a game may draw at any time: `present` ends one and begins the next. In a
-- Corsac game the Draw is the game's, and its loop ends the frames.

local arguments = require("love.internal.arguments")

---Each is optional.
---@class love.internal.ScreenListener
---@field opened? fun() there is a Draw, and its frame is open; a test that plays several games has one for each
---@field resized? fun() the size, the scale or `settings` have changed
---@field frameBegun? fun()
---@field frameEnding? fun() the last moment to draw in this frame, or to ask for its capture
---@field frameEnded? fun() the frame was submitted, and its capture can be read

local screen = {
  ---@type corsac.Draw?
  draw = nil,
  ---@type corsac.Assets?
  assets = nil,
  ---Nil when it is headless.
  ---@type corsac.Window?
  window = nil,
  ---Whether the game is one for LÖVE, whose window only love.window opens.
  isBooted = false,
  ---What presents in such a game.
  ---@type fun()?
  presenter = nil,
  ---Whether the Draw is a Corsac game's.
  isGuest = false,
  ---False before love.window.setMode in a LÖVE game, and after love.window.close.
  isOpen = false,
  -- In the game's units and in pixels, and the pixels for each unit.
  width = 0,
  height = 0,
  pixelWidth = 0,
  pixelHeight = 0,
  scale = 1,
  ---What conf.lua and love.window.setMode ask of the window's picture.
  settings = { msaa = 0, depth = 0, stencil = true, gammaCorrect = false },
}

---@type love.internal.ScreenListener[]
local listeners = {}

---@param event "opened"|"resized"|"frameBegun"|"frameEnding"|"frameEnded"
function screen.tell(event)
  for _, listener in ipairs(listeners) do
    if listener[event] then
      listener[event]()
    end
  end
end

---If there is a Draw already, `opened` is called at once.
---@param listener love.internal.ScreenListener
function screen.listen(listener)
  table.insert(listeners, listener)
  if screen.draw and listener.opened then
    listener.opened()
  end
end

---@return boolean changed
local function readSize()
  local width, height = screen.draw:targetSize()
  local pixelWidth, pixelHeight, scale = width, height, 1
  if screen.window then
    pixelWidth, pixelHeight = screen.window:pixelSize()
    scale = screen.window:scale()
    if pixelWidth == 0 then
      pixelWidth, pixelHeight = math.floor(width * scale + 0.5), math.floor(height * scale + 0.5)
    end
  end
  local changed = width ~= screen.width
    or height ~= screen.height
    or pixelWidth ~= screen.pixelWidth
    or pixelHeight ~= screen.pixelHeight
  screen.width, screen.height, screen.scale = width, height, scale
  screen.pixelWidth, screen.pixelHeight = pixelWidth, pixelHeight
  return changed
end

---Follows the size of the window.
---@return boolean changed
function screen.measure()
  local changed = readSize()
  if changed then
    screen.draw:resize()
    screen.tell("resized")
  end
  return changed
end

---@param assets corsac.Assets
---@param isGuest boolean
function screen.take(assets, isGuest)
  local isNew = screen.draw ~= assets.draw
  screen.draw, screen.assets, screen.window = assets.draw, assets, assets.draw.window
  screen.isGuest, screen.isOpen = isGuest, true
  readSize()
  screen.tell(isNew and "opened" or "resized")
end

---Call it before the Draw is released.
function screen.drop()
  screen.draw, screen.assets, screen.window, screen.isGuest, screen.isOpen = nil, nil, nil, false, false
end

---Gives the Draw. Outside a LÖVE game it is the running Corsac game's, or else a headless one.
---@return corsac.Draw
function screen.open()
  if screen.isBooted then
    return screen.draw or arguments.raise("love.graphics cannot function without a window!") --[[@as corsac.Draw]]
  end
  require("love.internal.host.guest")
  if not screen.draw then
    local draw = require("corsac.draw").new(nil, { width = 800, height = 600 })
    draw:beginFrame()
    screen.take(require("corsac.assets").new(draw), false)
  end
  return screen.draw
end

---@param endFrame fun(draw: corsac.Draw)
function screen.turnFrame(endFrame)
  local draw = screen.open()
  screen.tell("frameEnding")
  endFrame(draw)
  screen.tell("frameEnded")
  draw:beginFrame()
  screen.tell("frameBegun")
end

---Shows the frame, and begins the next. In a Corsac game it does nothing.
function screen.present()
  local draw = screen.open()
  if screen.presenter then
    screen.presenter()
  elseif not screen.isGuest then
    screen.turnFrame(draw.endFrame)
  end
end

---@param call string
function screen.refuseInCanvas(call)
  local graphics = package.loaded["love.graphics.core"]
  if graphics and screen.draw and graphics.getCanvas() then
    arguments.raise(call .. " cannot be called while a Canvas is active in love.graphics.")
  end
end

return screen
