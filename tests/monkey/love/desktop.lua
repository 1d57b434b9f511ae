-- Hints for the modules of the window, input and time. docs/sanitizers.md has the format.

local dice = require("dice")
local pool = require("love_api.pool")

local function words(...)
  local list = { ... }
  return function()
    return dice.pick(list)
  end
end

local function input()
  return require("corsac.love").input()
end

local function finger()
  input():registerTouchPressed(3, 4)
  love.event.pump()
  return love.touch.getTouches()[1]
end

local guid = ("0123"):rep(8)
local key, button, axis = words("a", "space", "kp1"), words("a", "dpup"), words("leftx", "triggerright")

local function mode()
  return dice.whole(8, 40), dice.whole(8, 40), { msaa = dice.oneOf(0, 4), resizable = dice.chance(0.5), depth = 16 }
end

return {
  Cursor = function()
    return love.mouse.newCursor("fox.png")
  end,
  Joystick = function()
    input():feed({ type = "joystick-connected", physical = guid, x = 2, y = 4, index = 1, value = 1 })
    input():registerGamepadPressed("a")
    love.event.pump()
    return love.joystick.getJoysticks()[1]
  end,

  ["love.event.wait"] = function()
    love.event.push("focus")
  end,
  ["love.timer.sleep"] = { most = 0.001, arguments = words(0, 0.001) },
  ["love.keyboard.isDown"] = key,
  ["love.keyboard.isScancodeDown"] = key,
  ["love.keyboard.getKeyFromScancode"] = key,
  ["love.keyboard.getScancodeFromKey"] = key,
  ["love.mouse.getSystemCursor"] = words("hand", "ibeam"),
  ["love.mouse.newCursor"] = words("fox.png"),
  ["love.touch.getPosition"] = finger,
  ["love.touch.getPressure"] = finger,
  ["love.joystick.getJoysticks"] = function()
    pool.right("Joystick")
  end,
  ["love.joystick.loadGamepadMappings"] = words(guid .. ",Pad,a:b0,dpup:h0.1,leftx:a0"),
  ["love.joystick.setGamepadMapping"] = function()
    return guid, button(), dice.oneOf("button", "axis", "hat"), 1, "u"
  end,
  ["Joystick:isGamepadDown"] = button,
  ["Joystick:getGamepadAxis"] = axis,
  ["Joystick:getGamepadMapping"] = button,
  ["love.system.openURL"] = words("https://example.invalid/", "file://."),
  ["love.window.setMode"] = mode,
  ["love.window.updateMode"] = mode,
  ["love.window.setIcon"] = function()
    return love.image.newImageData("fox.png")
  end,
  -- A closed window stays so until setMode, and most of love.graphics would go untried.
  ["love.window.close"] = false,
}
