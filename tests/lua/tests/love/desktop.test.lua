-- love.event, window, keyboard, mouse, joystick, touch, timer and system, against LÖVE's.

local both = require("tests.support.both")

both.test("the modules of the desktop", [[
  local event, window, keyboard, mouse, joystick = love.event, love.window, love.keyboard, love.mouse, love.joystick
  local function drained()
    local all = {}
    repeat all[#all + 1] = { event.poll_i() } until not all[#all][1]
    return all
  end
  local function mode()
    local width, height, flags = window.getMode()
    flags.x, flags.y, flags.refreshrate, flags.vsync = nil, nil, nil, nil
    return { width, height, flags, love.graphics.getDimensions() }
  end

  case("events", function()
    local list, cycle = { 1, { 2 } }, {}
    cycle[1] = cycle
    event.clear()
    event.push("a", 1, nil, 3) event.push("b", list, false, "x") event.push(5) event.quit("restart")
    list[1] = 9
    return drained(), fails(event.push), fails(event.push, "c", print), fails(event.push, "c", cycle)
  end)
  case("a canvas in the way", function()
    love.graphics.setCanvas(love.graphics.newCanvas(2, 2))
    local refusals = { fails(event.pump), fails(window.setMode, 9, 9), fails(window.close) }
    love.graphics.setCanvas()
    return refusals
  end)

  case("the first mode", mode)
  case("modes", function()
    local flags = { resizable = true, minwidth = 50, borderless = true, centered = false, msaa = "x" }
    return window.setMode(40, 30, flags), mode(), window.updateMode({ minwidth = 3 }), mode(),
      window.updateMode(20.7, "21"), mode(), window.setMode(33, 22), mode()
  end)
  case("bad modes", function()
    return fails(window.setMode, 9), fails(window.setMode, 9, 9, { fox = 1 }), fails(window.updateMode),
      fails(window.setMode, 9, 9, { fullscreentype = "x" }), fails(window.setFullscreen, 1)
  end)
  case("the window", function()
    local icon = love.image.newImageData(4, 4)
    local before = { window.getTitle(), window.getIcon(), window.isDisplaySleepEnabled(), window.getFullscreen() }
    window.setTitle(12) window.setPosition(7, 9)
    return before, window.getTitle(), window.setIcon(icon), window.getIcon() == icon, { window.getPosition() },
      { window.getSafeArea() }, { window.toPixels(3, 4) }, { window.fromPixels(3) }, window.getDPIScale(),
      fails(window.setIcon, love.image.newImageData(1, 1, "r8")), fails(window.getDisplayName, 5),
      { window.getDesktopDimensions(5) }, window.getFullscreenModes(5), fails(window.showMessageBox, "", "", {})
  end)
  case("fullscreen with no window manager", function()
    return window.setFullscreen(true), { window.getFullscreen() }, window.setFullscreen(false), window.getFullscreen()
  end)
  case("closing", function()
    window.close()
    return window.isOpen(), love.graphics.isActive(), window.setFullscreen(true), window.setMode(8, 8), window.isOpen()
  end)

  case("keys", function()
    return keyboard.isDown(), keyboard.isDown("a", "!", 1), keyboard.isScancodeDown({ "kp ", "lang9" }),
      fails(keyboard.isDown, "A"), fails(keyboard.isDown, "a", nil), fails(keyboard.isScancodeDown, "!")
  end)
  for _, name in ipairs({ "a", "/", "space", "kp7", "rgui", "unknown" }) do
    case(name, function() return keyboard.getKeyFromScancode(name), keyboard.getScancodeFromKey(name) end)
  end
  case("typing", function()
    local before = { keyboard.hasKeyRepeat(), keyboard.hasTextInput(), keyboard.hasScreenKeyboard() }
    keyboard.setKeyRepeat(true) keyboard.setTextInput(false, 1, 2, 3, 4)
    return before, keyboard.hasKeyRepeat(), keyboard.hasTextInput(), fails(keyboard.setKeyRepeat)
  end)

  case("the mouse", function()
    local before = { mouse.isVisible(), mouse.isGrabbed(), mouse.getRelativeMode(), mouse.getCursor() }
    mouse.setVisible(false)
    return before, mouse.isVisible(), mouse.isDown(1, 2), mouse.isDown({}), fails(mouse.isDown, "l")
  end)
  case("cursors", function()
    local hand, own = mouse.getSystemCursor("hand"), mouse.newCursor(love.image.newImageData(4, 4), 1, 1)
    mouse.setCursor(own)
    return hand, hand:getType(), hand == mouse.getSystemCursor("hand"), own:getType(), mouse.getCursor() == own,
      fails(mouse.getSystemCursor, "x"), fails(mouse.setCursor, 1)
  end)
  case("fingers", function() return love.touch.getTouches(), fails(love.touch.getPosition, 1) end)

  case("mappings", function()
    local guid, set = ("0"):rep(31) .. "1", joystick.setGamepadMapping
    joystick.loadGamepadMappings("# a comment\r\n" .. guid .. ",Pad,a:b0,b:b1,platform:Linux,\r\n")
    local loaded = joystick.getGamepadMappingString(guid):match("^.-b1")
    return loaded, set(guid, "dpup", "hat", 1, "ru"), joystick.saveGamepadMappings():match("dpup:[^,]*"),
      joystick.getGamepadMappingString("fox"), fails(joystick.loadGamepadMappings, "junk"),
      fails(set, "x", "a", "button", 1), fails(set, guid, "z", "button", 1), fails(set, guid, "a", "hat", 1, "q")
  end)

  case("time", function()
    local start = love.timer.getTime()
    love.timer.sleep(0.02) love.timer.sleep(-1)
    return love.timer.getTime() - start >= 0.019, love.timer.step() == love.timer.getDelta(), fails(love.timer.sleep)
  end)
  case("the system", function()
    love.system.setClipboardText("é\n2")
    return love.system.getOS(), love.system.getClipboardText(), love.system.hasBackgroundMusic(),
      love.system.getProcessorCount() >= 1, select("#", love.system.getPowerInfo())
  end)
]], { window = { 32, 24 } })
