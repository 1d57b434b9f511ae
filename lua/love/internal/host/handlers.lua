-- love.handlers, which passes each event to the game's callback of that name.

local names = [[
  keypressed keyreleased textinput textedited mousemoved mousepressed mousereleased wheelmoved touchpressed
  touchreleased touchmoved joystickpressed joystickreleased joystickaxis joystickhat gamepadpressed gamepadreleased
  gamepadaxis joystickadded joystickremoved focus mousefocus visible threaderror resize filedropped directorydropped
  displayrotated
]]

---How many arguments each callback gets, where that is not two.
local counts = {
  textinput = 1, joystickadded = 1, joystickremoved = 1, focus = 1, mousefocus = 1, visible = 1, filedropped = 1,
  directorydropped = 1, keypressed = 3, textedited = 3, joystickaxis = 3, joystickhat = 3, gamepadaxis = 3,
  mousemoved = 5, mousepressed = 5, mousereleased = 5, touchpressed = 6, touchreleased = 6, touchmoved = 6,
}

---@param love love
return function(love)
  local handlers = { quit = function() end }
  for name in names:gmatch("%S+") do
    handlers[name] = function(...)
      if love[name] then
        return love[name](unpack({ ... }, 1, counts[name] or 2))
      end
    end
  end
  function handlers.lowmemory()
    if love.lowmemory then
      love.lowmemory()
    end
    collectgarbage()
    collectgarbage()
  end
  love.handlers = setmetatable(handlers, {
    __index = function(_, name)
      error("Unknown event: " .. tostring(name), 0)
    end,
  })
  require("corsac.internal.modules").loveLoaded("love.handlers", handlers)
end
