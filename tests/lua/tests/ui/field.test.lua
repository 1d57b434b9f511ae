local corsac = require("corsac")
local menus = require("tests.support.menus")
local test = require("corsac.test")

local tap, system = menus.tap, corsac.system

local game, ui, state

local function start(text, options, filter)
  state = { text = text, submits = 0, backs = 0 }
  game, ui = menus.one(function(own)
    local typed, _, submitted = own:field("Name", state.text, options or { focus = true })
    state.text = filter and filter(typed) or typed
    state.submits, state.backs = state.submits + (submitted and 1 or 0), state.backs + (own:back() and 1 or 0)
    own:button("Done")
  end, { width = 480, height = 360 })
end

-- Taps keys while a modifier is held.
local function with(modifiers, keys)
  for modifier in modifiers:gmatch("%S+") do
    game.input:registerPressed(modifier)
  end
  tap(game, keys)
  for modifier in modifiers:gmatch("%S+") do
    game.input:registerReleased(modifier)
  end
end

test.it("types at the caret, and deletes whole characters", function()
  start("ae\u{301}👩\u{200D}👧z")
  tap(game, "left backspace w space home delete right right s")
  test.equal(state.text, "e\u{301}ws z")
  tap(game, "home delete")
  test.equal(state.text, "ws z")
  test.truthy(ui:wantsKeyboard())
end)

test.it("selects, cuts, pastes and undoes", function()
  start("one two three")
  with("ctrl shift", "left")
  with("ctrl", "x left v")
  test.deepEqual({ state.text, system.clipboard() }, { "one threetwo ", "three" })
  with("ctrl", "backspace")
  tap(game, "a b")
  test.equal(state.text, "one abtwo ")
  with("ctrl", "z")
  test.equal(state.text, "one two ")
  with("ctrl", "z z z z z")
  test.equal(state.text, "one two three")
  with("ctrl", "y a")
  tap(game, "x")
  test.equal(state.text, "x")
end)

test.it("pastes any text as one line that fits", function()
  start("", { maxLength = 8 })
  system.setClipboard("a\r\n\tb\1é" .. ("日"):rep(100000))
  with("ctrl", "v")
  tap(game, "x")
  test.equal(state.text, "a bé日日日日")
end)

test.it("submits with Return, and takes the first Escape for itself", function()
  start("a", {})
  test.falsy(ui:wantsKeyboard())
  tap(game, "return escape")
  test.match(state, { submits = 0, backs = 0 })
  tap(game, "s return escape")
  test.match(state, { text = "as", submits = 1, backs = 1 })
  tap(game, "b down")
  test.deepEqual({ state.text, ui:focus(), ui:wantsKeyboard() }, { "asb", "Done", false })
end)

test.it("places the caret and selects with the mouse", function()
  start("one two", {})
  ui:click("Name", 0)
  game:skip(40)
  tap(game, "x")
  ui:click("Name", 0.05)
  ui:click("Name", 0.05)
  tap(game, "y")
  test.equal(state.text, "y two")
  game:skip(40)
  menus.point(game, "Name", 0.9)
  game.input:registerMousePressed("left")
  game.input:registerMouseMove(0, 0)
  game.input:registerMouseReleased("left")
  tap(game, "z")
  test.equal(state.text, "z")
end)

test.it("shows an input method's text without taking it, or its keys", function()
  start("ab")
  tap(game, "left")
  local before = select(3, game:step():pixels())
  game.input:registerComposition("ここ")
  tap(game, "backspace return escape")
  test.match(state, { text = "ab", submits = 0, backs = 0 })
  test.truthy(select(3, game:step():pixels()) ~= before)
  game.input:registerText("此処")
  game:skip()
  test.equal(state.text, "a此処b")
end)

test.it("follows a game that changes the text", function()
  start("12", nil, function(text)
    return (text:gsub("%D", ""))
  end)
  tap(game, "left a 3 b 4")
  test.equal(state.text, "1342")
  state.text = ""
  tap(game, "left 5")
  test.equal(state.text, "5")
end)

test.it("hides a password, and does not copy it", function()
  start("sé", { password = true, focus = true })
  with("ctrl", "a c x")
  test.deepEqual({ ui:find("Name").value, state.text, system.clipboard() }, { "••", "sé", "" })
  tap(game, "right backspace")
  test.equal(state.text, "s")
end)

test.it("takes a name from a gamepad", function()
  start("", {})
  local buttons = "a dpad-up dpad-up dpad-right dpad-up dpad-up dpad-down dpad-right dpad-left a"
  tap(game, (buttons:gsub("%S+", "gamepad:%0")))
  test.match(state, { text = "BB", submits = 1 })
end)
