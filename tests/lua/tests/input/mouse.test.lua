local Input = require("corsac.input")
local test = require("corsac.test")

test.it("the position lasts, and motion and scroll are summed over a frame", function()
  local input = Input.new()
  test.deepEqual({ input:mousePosition() }, { 0, 0 })
  input:registerMouseMove(10, 20.5)
  for _ = 1, 2 do
    input:registerMouseMotion(1, -2)
    input:registerMouseScroll(0, -1)
  end
  test.deepEqual({ input:mouseMotion() }, { 2, -4 })
  test.deepEqual({ input:mouseScroll() }, { 0, -2 })
  input:clearFrame()
  test.deepEqual({ input:mouseMotion() }, { 0, 0 })
  test.deepEqual({ input:mouseScroll() }, { 0, 0 })
  test.deepEqual({ input:mousePosition() }, { 10, 20.5 })
  test.deepEqual({ input:pointer() }, { 10, 20.5 })
end)

test.it("buttons go by name or by any number", function()
  local input = Input.new()
  for name, number in pairs({ left = 1, middle = 2, right = 3, back = 8, forward = 9, [12] = 12 }) do
    input:registerMousePressed(name)
    test.truthy(input:isMouseHeld(number) and input:wasMousePressed(number))
    input:clearFrame()
    input:registerMouseReleased(number)
    test.truthy(input:wasMouseReleased(name))
    test.falsy(input:isMouseHeld(name) or input:wasMousePressed(name))
  end
end)

test.it("grabbing does nothing without a window", function()
  local input = Input.new()
  input:setCursorGrab("locked")
  test.equal(input.window, nil)
end)

test.it("a null pointer, which equals nil, is not taken for a window", function()
  test.includes(test.errors(function() Input.new(require("ffi").new("void*")) end), "a window")
end)

test.it("bad arguments are errors that change nothing", function()
  local input = Input.new()
  local calls = {
    ['did you mean "right"?'] = { "isMouseHeld", "rihgt" },
    ["button is nil"] = { "wasMousePressed" },
    ["button is 1.5"] = { "registerMousePressed", 1.5 },
    ["pass finite numbers"] = { "registerMouseMove", 0 / 0, 1 },
    ["y is nil"] = { "registerMouseScroll", 1 },
    ['"none", "contain" or "locked"'] = { "setCursorGrab", "lock" },
  }
  for expected, call in pairs(calls) do
    test.includes(select(2, pcall(input[call[1]], input, unpack(call, 2))), expected)
  end
  test.includes(select(2, pcall(Input.new, {})), "pass a window")
  test.deepEqual(input:events(), {})
end)
