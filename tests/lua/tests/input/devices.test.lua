-- Labels, input methods, fingers and raw joysticks.

local corsac = require("corsac")
local test = require("corsac.test")

test.it("labels a control as the player's keyboard and gamepad do", function()
  local input = corsac.input.new()
  local labels = {
    ["physical:w"] = "W", ["left-shift"] = "Left Shift", enter = "Enter", ["keypad-plus"] = "Keypad +", ["-"] = "-",
    f1 = "F1", ["é"] = "É", ["ß"] = "ß", ["mouse:left"] = "Left Click", ["mouse:back"] = "Mouse Back",
    ["gamepad:a"] = "A", ["gamepad:dpad-up"] = "D-pad Up", ["gamepad:left-stick-up"] = "Left Stick Up",
  }
  for control, label in pairs(labels) do
    test.equal(input:label(control), label)
  end
  input:feed({ type = "key-pressed", name = "ц", physical = "w" })
  input:feed({ type = "gamepad-connected", number = 2, physical = "playstation" })
  test.deepEqual({ input:keyAt("w"), input:label("physical:w"), input:label("gamepad:a", 2) }, { "ц", "Ц", "Cross" })
  test.deepEqual({ input:gamepadStyle(), input:gamepadStyle(2) }, { "xbox", "playstation" })
end)

test.it("labels an action for the device that was used last", function()
  local input = corsac.input.new()
  input:bind("jump", { "gamepad:y", "space" })
  input:bind("none", {})
  test.deepEqual({ input:actionLabel("jump"), input:actionLabel("none") }, { "Space", "" })
  input:registerGamepadPressed("b")
  test.equal(input:actionLabel("jump"), "Y")
  input:registerMousePressed("left")
  test.equal(input:actionLabel("jump"), "Space")
  test.deepEqual(input:actions(), { "jump", "none" })
end)

test.it("keeps a composition until it is typed, or the focus goes", function()
  local input = corsac.input.new()
  input:feed({ type = "composition", name = "にほんご", x = 1, y = 2 })
  input:clearFrame()
  test.deepEqual({ input:composition() }, { "にほんご", 3, 9 })
  test.equal(input:text(), "")
  input:registerText("日本語")
  test.deepEqual({ input:text(), (input:composition()) }, { "日本語", "" })
  input:registerComposition("か")
  test.deepEqual({ input:composition() }, { "か", 3, 3 })
  input:feed({ type = "focus-lost" })
  test.equal(input:composition(), "")
end)

test.it("follows fingers, of which the first works the mouse", function()
  local app = {}
  function app:draw(draw)
    draw:setOrtho({ width = 10, height = 10 })
  end
  local game = test.game(app, { width = 20, height = 20 }):skip()
  local input = game.input
  input:registerTouchPressed(2, 4)
  game:skip()
  input:registerTouchPressed(8, 8, 2)
  input:registerTouchMoved(6, 4)
  input:registerTouchMoved(1, 1, 3)
  test.match(input:touches(), {
    { finger = 1, x = 6, y = 4, pointerX = 3, pointerY = 8, pressure = 1, isNew = false },
    { finger = 2, isNew = true },
  })
  test.equal(#input:touches(), 2)
  test.deepEqual({ input:isMouseHeld("left"), input:mousePosition() }, { true, 6, 4 })
  input:registerTouchReleased(6, 4)
  test.equal(input:touches()[1].finger, 2)
  input:feed({ type = "focus-lost" })
  test.deepEqual(input:touches(), {})
end)

test.it("reads a raw joystick, which lets go of its buttons when it is unplugged", function()
  local input = corsac.input.new()
  input:feed({ type = "joystick-connected", number = 2, name = "Wheel", physical = "03ab", x = 3, y = 20, index = 1 })
  input:feed({ type = "joystick-axis", number = 2, index = 3, x = -0.05 })
  input:feed({ type = "joystick-hat", number = 2, index = 1, x = -1, y = 1 })
  input:feed({ type = "joystick-pressed", number = 2, index = 17 })
  test.match(input:joysticks(), { { number = 2, name = "Wheel", guid = "03ab", buttons = 20, axes = { 0, 0, -0.05 } } })
  test.deepEqual({ input:joystickAxis(3, 2), input:joystickAxis(9, 2), input:joystickHat(1, 2) }, { -0.05, 0, -1, 1 })
  test.truthy(input:isJoystickHeld(17, 2) and input:wasJoystickPressed(17, 2))
  test.falsy(input:isJoystickHeld(17) or input:pressedControl())
  input:feed({ type = "joystick-disconnected", number = 2 })
  test.truthy(input:wasJoystickReleased(17, 2))
  test.deepEqual(input:joysticks(), {})
end)

test.it("refuses numbers that no device has", function()
  local input = corsac.input.new()
  for _, event in ipairs({
    { type = "joystick-pressed" },
    { type = "joystick-axis", index = 1, x = 2 },
    { type = "joystick-connected", number = 17 },
    { type = "joystick-connected", x = 1e9 },
    { type = "touch-pressed", x = 0 / 0 },
    { type = "composition", x = -1 },
  }) do
    test.includes(test.errors(function()
      input:feed(event)
    end), "out of range")
  end
  test.includes(test.errors(function()
    input:joystickAxis(0)
  end), "axis is 0")
end)
