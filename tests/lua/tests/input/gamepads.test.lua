-- Gamepads that are fed. tests/input has those that come through SDL.

local Input = require("corsac.input")
local test = require("corsac.test")

local input
test.beforeEach(function()
  input = Input.new()
end)

test.it("a gamepad that is not there is at rest", function()
  test.falsy(input:isGamepadConnected() or input:isGamepadHeld("a") or input:rumble(1, 1, 1))
  test.equal(input:gamepadName(8), "")
  test.deepEqual({ input:gamepadStick("left") }, { 0, 0 })
end)

test.it("each gamepad has its own buttons, and unplugging one lets go of them", function()
  input:registerGamepadConnected(2, "Second")
  input:registerGamepadPressed("start", 2)
  input:registerGamepadPressed("right-trigger", 2)
  test.equal(input:gamepadName(2), "Second")
  test.truthy(input:wasGamepadPressed("start", 2) and input:isGamepadHeld("right-trigger", 2))
  test.falsy(input:isGamepadHeld("start") or input:isGamepadConnected(1))
  input:clearFrame()
  input:registerGamepadDisconnected(2)
  test.truthy(input:wasGamepadReleased("start", 2) and input:wasGamepadReleased("right-trigger", 2))
  test.falsy(input:isGamepadConnected(2) or input:isGamepadHeld("start", 2))
  test.equal(input:gamepadAxis("right-trigger", 2), 0)
end)

test.it("the dead zone is a disc, past which a stick keeps its direction and has its full range", function()
  local function read(x, y)
    input:registerGamepadAxis("right-x", x)
    input:registerGamepadAxis("right-y", y)
    return input:gamepadStick("right")
  end
  test.deepEqual({ read(0.12, -0.12) }, { 0, 0 })
  test.near(read(0.6, 0), 0.5)
  test.equal(read(-1, 0), -1)
  local x, y = read(0.9, 0.09)
  test.near(y / x, 0.1)
  test.equal(input:gamepadAxis("right-y"), y)
  test.near(read(1, 1), math.sqrt(0.5))
  input:setDeadZone(0)
  test.near(read(0.1, 0), 0.1)
end)

test.it("triggers have a dead zone of their own", function()
  input:setDeadZone(0.2, 0.5)
  input:registerGamepadAxis("left-trigger", 0.4)
  test.equal(input:gamepadAxis("left-trigger"), 0)
  input:registerGamepadAxis("left-trigger", 0.75)
  test.equal(input:gamepadAxis("left-trigger"), 0.5)
end)

test.it("a stick that trembles about the threshold presses its direction once", function()
  input:setDeadZone(0)
  local presses, releases = 0, 0
  for _, value in ipairs({ 0.3, 0.49, 0.51, 0.48, 0.52, 0.45, 0.55, 0.1 }) do
    input:registerGamepadAxis("left-y", value)
    presses = presses + (input:wasGamepadPressed("left-stick-up") and 1 or 0)
    releases = releases + (input:wasGamepadReleased("left-stick-up") and 1 or 0)
    test.falsy(input:isGamepadHeld("left-stick-down"))
    input:clearFrame()
  end
  test.deepEqual({ presses, releases }, { 1, 1 })
end)

test.it("bad arguments are errors that change nothing", function()
  local calls = {
    ['did you mean "dpad-up"?'] = { "isGamepadHeld", "dpup" },
    ['did you mean "left-x"?'] = { "gamepadAxis", "leftx" },
    ['use "left" or "right"'] = { "gamepadStick", "middle" },
    ["gamepad is 0; pass a number from 1 to 8"] = { "isGamepadConnected", 0 },
    ["gamepad is 9"] = { "registerGamepadPressed", "a", 9 },
    ["the value is 2"] = { "registerGamepadAxis", "left-x", 2 },
    ["pass a number from 0 to 1"] = { "registerGamepadAxis", "left-trigger", -1 },
    ["sticks is 1"] = { "setDeadZone", 1 },
    ["nan; pass"] = { "rumble", 0 / 0, 0, 1 },
    ["seconds is -1"] = { "rumble", 1, 1, -1 },
  }
  for expected, call in pairs(calls) do
    test.includes(select(2, pcall(input[call[1]], input, unpack(call, 2))), expected)
  end
  test.deepEqual(input:events(), {})
end)
