local Input = require("corsac.input")
local test = require("corsac.test")

local input
test.beforeEach(function()
  input = Input.new()
end)

local function actionState(action)
  return { input:isActionHeld(action), input:wasActionPressed(action), input:wasActionReleased(action) }
end

test.it("each kind of control works an action", function()
  input:bind("fire", { "space", "physical:w", "mouse:left", "gamepad:a", "gamepad:right-trigger" })
  for _, event in ipairs({
    { type = "key", name = "space" },
    { type = "key", name = "z", physical = "w" },
    { type = "mouse", number = 1 },
    { type = "gamepad", name = "a" },
    { type = "gamepad", name = "right-trigger" },
  }) do
    local device = event.type
    event.type = device .. "-pressed"
    input:feed(event)
    test.deepEqual(actionState("fire"), { true, true, false })
    test.equal(input:actionValue("fire"), 1)
    input:clearFrame()
    event.type = device .. "-released"
    input:feed(event)
    test.deepEqual(actionState("fire"), { false, false, true })
    input:clearFrame()
  end
end)

test.it("an action is held from its first control down to its last one up", function()
  input:bind("jump", { "space", "shift" })
  input:registerPressed("space")
  input:clearFrame()
  input:registerPressed("right-shift")
  input:registerReleased("space")
  test.deepEqual(actionState("jump"), { true, false, false })
  input:registerReleased("right-shift")
  test.deepEqual(actionState("jump"), { false, false, true })
end)

test.it("a tap within one frame is not lost", function()
  input:bind("jump", "space")
  input:registerPressed("space")
  input:registerReleased("space")
  test.deepEqual(actionState("jump"), { false, true, true })
end)

test.it("sticks are analogue, and keys are no faster on a diagonal", function()
  for _, direction in ipairs({ "left", "right", "down", "up" }) do
    input:bind(direction, { direction, "gamepad:left-stick-" .. direction })
  end
  input:registerGamepadAxis("left-x", -0.4)
  test.near(input:actionAxis("left", "right"), -0.25)
  test.equal(input:actionValue("right"), 0)
  input:registerGamepadAxis("left-x", 0)
  input:registerPressed("right")
  input:registerPressed("down")
  local x, y = input:actionVector("left", "right", "down", "up")
  test.near(x, math.sqrt(0.5))
  test.near(y, -math.sqrt(0.5))
  input:registerPressed("left")
  test.equal(input:actionAxis("left", "right"), 0)
end)

test.it("each player has their own keys and gamepad", function()
  input:bind("go", { "w", "gamepad:left-trigger" }, 1)
  input:bind("go", { "up", "gamepad:left-trigger" }, 2)
  local function going()
    return { input:isActionHeld("go", 1), input:isActionHeld("go", 2), input:actionValue("go", 2) }
  end
  input:registerGamepadPressed("left-trigger", 2)
  test.deepEqual(going(), { false, true, 1 })
  input:setPlayerGamepad(1, 2)
  input:clearPlayerGamepad(2)
  test.deepEqual(going(), { true, false, 0 })
  input:registerPressed("up")
  test.deepEqual(going(), { true, true, 1 })
end)

test.it("rebinding to the control just pressed does not fire the action", function()
  input:bind("jump", "space")
  test.equal(input:pressedControl(), nil)
  input:registerPressed("j")
  input:bind("jump", { input:pressedControl() })
  test.deepEqual(input:bindings("jump"), { "physical:j" })
  test.deepEqual(actionState("jump"), { true, false, false })
  input:clearFrame()
  input:registerGamepadAxis("left-y", 1, 2)
  test.equal(input:pressedControl(1), nil)
  test.equal(input:pressedControl(2), "gamepad:left-stick-up")
end)

test.it("bindings come back as they went in", function()
  local controls = { ":", "é", "physical:;", "mouse:back", "mouse:12", "gamepad:dpad-up" }
  input:bind("odd", controls)
  test.deepEqual(input:bindings("odd"), controls)
  input:bind("odd", {})
  test.deepEqual(input:bindings("odd"), {})
end)

test.it("bad arguments are errors that keep the bindings", function()
  input:bind("jump", "space")
  local calls = {
    ['called "jmup"; did you mean "jump"?'] = { "isActionHeld", "jmup" },
    ['action of player 2 called "jump"; make it with input:bind'] = { "actionValue", "jump", 2 },
    ['did you mean "start"?'] = { "bind", "jump", { "w", "gamepad:strat" } },
    ['no kind of control called "pad"'] = { "bind", "jump", "pad:a" },
    ["controls is nil"] = { "bind", "jump" },
    ["controls[1] is 5"] = { "bind", "jump", { 5 } },
    ["a plain list"] = { "bind", "jump", { keys = { "w" } } },
    ["name is empty"] = { "bind", "", "w" },
    ["player is 9"] = { "bind", "jump", "w", 9 },
  }
  for expected, call in pairs(calls) do
    test.includes(select(2, pcall(input[call[1]], input, unpack(call, 2))), expected)
  end
  test.deepEqual(input:bindings("jump"), { "space" })
end)
