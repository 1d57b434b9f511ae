local Input = require("corsac.input")
local command = require("tests.support.command")
local test = require("corsac.test")

local input
test.beforeEach(function()
  input = Input.new()
end)

local function keyState(key)
  return { input:isHeld(key), input:wasPressed(key), input:wasReleased(key) }
end

test.it("edges last one frame, and holding lasts until the release", function()
  test.deepEqual(keyState("w"), { false, false, false })
  input:registerPressed("w")
  test.deepEqual(keyState("w"), { true, true, false })
  test.deepEqual(keyState("s"), { false, false, false })
  input:clearFrame()
  test.deepEqual(keyState("w"), { true, false, false })
  input:registerReleased("w")
  test.deepEqual(keyState("w"), { false, false, true })
  input:clearFrame()
  test.deepEqual(keyState("w"), { false, false, false })
end)

test.it("a tap within one frame gives both edges", function()
  input:registerPressed("space")
  input:registerReleased("space")
  test.deepEqual(keyState("space"), { false, true, true })
end)

test.it("knows every key name of lupa", function()
  local names = "w 1 / space backspace tab return escape home end insert delete page-up page-down left right up down "
    .. "f1 f12 caps-lock left-shift right-shift left-ctrl right-ctrl left-alt right-alt left-super right-super"
  for name in names:gmatch("%S+") do
    input:registerPressed(name)
    test.truthy(input:isHeld(name) and input:isPhysicalHeld(name), name)
  end
end)

test.it("shift, ctrl and alt match either side, and enter is return", function()
  for _, name in ipairs({ "shift", "ctrl", "alt" }) do
    input:registerPressed("right-" .. name)
    test.deepEqual(keyState(name), { true, true, false })
    test.falsy(input:isHeld("left-" .. name))
    input:registerPressed("left-" .. name)
    input:registerReleased("right-" .. name)
    test.deepEqual(keyState(name), { true, true, true })
  end
  input:registerPressed("enter")
  test.truthy(input:isHeld("return") and input:wasPressed("enter"))
end)

test.it("modifiers are a live table, copied from each event before the key sets its own", function()
  local modifiers = input:modifiers()
  test.deepEqual(modifiers, { shift = false, ctrl = false, alt = false })
  input:registerPressed("a", { ctrl = true })
  test.deepEqual(modifiers, { shift = false, ctrl = true, alt = false })
  input:registerPressed("left-shift")
  test.deepEqual(modifiers, { shift = true, ctrl = true, alt = false })
  input:registerReleased("left-shift", { shift = true, alt = true })
  test.deepEqual(modifiers, { shift = false, ctrl = false, alt = true })
end)

test.it("text gathers over the frame, without the pieces that hold a control character", function()
  input:registerPressed("h", nil, "H")
  input:registerPressed("return", nil, "x\r")
  input:registerPressed("delete", nil, "\127")
  input:registerPressed("a", nil, "a\0b")
  input:registerPressed("é", nil, "é")
  test.equal(input:text(), "Hé")
  input:clearFrame()
  test.equal(input:text(), "")
end)

test.it("auto-repeat makes no edge", function()
  input:feed({ type = "key-pressed", name = "a", physical = "a" })
  test.truthy(input:wasRepeated("a"))
  input:clearFrame()
  input:feed({ type = "key-pressed", name = "a", physical = "a" })
  test.falsy(input:wasRepeated("a"))
  input:feed({ type = "key-repeated", name = "a", physical = "a" })
  test.deepEqual(keyState("a"), { true, false, false })
  test.truthy(input:wasRepeated("a"))
end)

test.it("symbol and position are told apart", function()
  input:feed({ type = "key-pressed", name = "z", physical = "w" })
  test.truthy(input:isHeld("z") and input:isPhysicalHeld("w") and input:wasPhysicalPressed("w"))
  test.falsy(input:isHeld("w") or input:isPhysicalHeld("z"))
end)

test.it("a key held through a change of layout does not stick", function()
  input:feed({ type = "key-pressed", name = "w", physical = "w" })
  input:feed({ type = "key-released", name = "ц", physical = "w" })
  test.deepEqual(keyState("w"), { false, true, true })
  test.truthy(input:wasPhysicalReleased("w"))
end)

test.it("losing focus releases everything, once", function()
  input:registerPressed("left-shift")
  input:registerMousePressed("left")
  input:registerGamepadPressed("a")
  input:registerGamepadAxis("left-x", 1)
  input:clearFrame()
  input:feed({ type = "focus-lost" })
  test.deepEqual(keyState("shift"), { false, false, true })
  test.falsy(input:modifiers().shift or input:isMouseHeld("left") or input:isGamepadHeld("a"))
  test.truthy(input:wasMouseReleased("left") and input:wasGamepadReleased("a"))
  test.equal(input:gamepadAxis("left-x"), 0)
  input:clearFrame()
  input:feed({ type = "key-released", name = "left-shift", physical = "left-shift" })
  input:feed({ type = "mouse-released", number = 1 })
  test.deepEqual(input:events(), {})
end)

test.it("feeding one input's events to another gives the same state", function()
  input:registerPressed("a", { ctrl = true }, "a")
  input:registerMouseMove(3, 4)
  input:registerMousePressed("right")
  input:registerGamepadAxis("left-y", -1, 2)
  local copy = Input.new()
  for _, event in ipairs(input:events()) do
    copy:feed(event)
  end
  test.equal(#copy:events(), 6)
  test.deepEqual(copy:events(), input:events())
  test.truthy(copy:wasPressed("a") and copy:modifiers().ctrl and copy:isGamepadHeld("left-stick-down", 2))
end)

test.it("an unknown name suggests the right one", function()
  local meant = { spcae = "space", W = "w", esc = "escape", lshift = "left-shift", PageUp = "page-up", F1 = "f1" }
  for typed, name in pairs(meant) do
    test.errors(function()
      input:isHeld(typed)
    end, ('input:isHeld: there is no key called "%s"; did you mean "%s"?'):format(typed, name))
  end
  test.includes(
    test.errors(function()
      input:isPhysicalHeld("ц")
    end),
    "US keyboard"
  )
end)

test.it("bad arguments are errors that change nothing", function()
  local calls = {
    ["key is nil"] = { "isHeld" },
    ["key is 1"] = { "registerPressed", 1 },
    ['no key called ""'] = { "wasPressed", "" },
    ["modifiers is 5"] = { "registerPressed", "a", 5 },
    ["text is 5"] = { "registerPressed", "a", {}, 5 },
    ['did you mean "shift"'] = { "registerPressed", "a", { shfit = true } },
    ["event is nil"] = { "feed" },
    ['type is the string "press"'] = { "feed", { type = "press" } },
    ['no option "key"'] = { "feed", { type = "key-pressed", key = "a" } },
    ["gamepad is 99"] = { "feed", { type = "gamepad-connected", number = 99 } },
  }
  for expected, call in pairs(calls) do
    test.includes(select(2, pcall(input[call[1]], input, unpack(call, 2))), expected)
  end
  test.includes(select(2, pcall(input.isHeld, "w")), "colon")
  test.deepEqual(input:events(), {})
end)

test.it("lupa's input takes any name for a key, and reports it once", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local input = require("lupa.input").new()
      print(input:isHeld("spcae"), input:isHeld("spcae"), input:isMouseHeld("thumb"))
      input:registerPressed("spcae")
      print(input:isHeld("spcae"), input:isHeld("space"))]],
  })
  local result = command.run({ folder })
  test.equal(result.stdout, "false\tfalse\tfalse\ntrue\tfalse\n")
  test.equal(select(2, result.stderr:gsub('did you mean "space"', "")), 1)
end)
