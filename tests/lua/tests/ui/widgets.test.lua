local corsac = require("corsac")
local menus = require("tests.support.menus")
local test = require("corsac.test")

local tap = menus.tap

local function buttons(names, options)
  local pressed = {}
  local game, ui = menus.one(function(ui)
    for i, name in ipairs(names) do
      pressed[#pressed + 1] = ui:button(name, { enabled = name ~= "Off" }) and name .. i or nil
    end
    pressed[#pressed + 1] = ui:back() and "back" or nil
  end, options)
  return game, ui, pressed
end

test.it("is driven alike by keyboard, gamepad and mouse", function()
  local game, ui, pressed = buttons({ "A", "Off", "B", "C" })
  tap(game, "return down space physical:s keypad-enter down escape")
  test.equal(ui:focus(), "A")
  tap(game, "gamepad:dpad-up gamepad:a gamepad:left-stick-up gamepad:a gamepad:b")
  menus.point(game, "A")
  tap(game, "mouse:left")
  game:skip()
  test.deepEqual(pressed, { "A1", "B3", "C4", "back", "C4", "B3", "back", "A1" })
end)

test.it("takes the events of one frame in order", function()
  local game, _, pressed = buttons({ "A", "B", "C" })
  game:tap("down"):tap("down"):tap("return"):skip()
  test.deepEqual(pressed, { "C3" })
end)

test.it("presses nothing if the mouse is released elsewhere, or on a disabled button", function()
  local game, _, pressed = buttons({ "A", "Off", "B" })
  for _, names in ipairs({ { "A", "B" }, { "Off", "Off" } }) do
    menus.point(game, names[1])
    game.input:registerMousePressed("left")
    game:skip()
    menus.point(game, names[2])
    game.input:registerMouseReleased("left")
    game:skip()
  end
  test.deepEqual(pressed, {})
end)

test.it("tells apart widgets with one label, and follows one whose label changes", function()
  local names = { "Go", "Go", "Wait" }
  local game, ui, pressed = buttons(names)
  tap(game, "down return down")
  for i = 1, 3 do
    names[3] = "Wait " .. i .. "/"
    game:tap(i == 1 and "return" or "x"):skip()
  end
  test.equal(ui:focus(), "Wait 3/")
  table.insert(names, 1, "New")
  tap(game, "return")
  table.remove(names)
  game:skip()
  tap(game, "return")
  test.deepEqual(pressed, { "Go2", "Wait 2/3", "Wait 3/4", "Go3" })
end)

test.it("repeats a held direction, and stops at the end", function()
  for _, control in ipairs({ "down", "gamepad:dpad-down", "gamepad:left-stick-down" }) do
    local game, ui = buttons({ "A", "B", "C", "D" })
    game:tap(control, 90):skip(15)
    test.equal(ui:focus(), "B", control)
    game:skip(75)
    test.equal(ui:focus(), "D", control)
    game:release()
  end
end)

test.it("listens only to its own devices", function()
  local game, ui, pressed = buttons({ "A", "B" }, { ui = { gamepad = 2, keyboard = false, mouse = false } })
  menus.point(game, "B")
  tap(game, "down gamepad:a mouse:left")
  game.input:registerGamepadPressed("a", 2)
  game:skip()
  test.deepEqual(pressed, { "A1" })
  test.equal(ui:focus(), "A")
end)

test.it("ignores the press that opened it", function()
  local app = { backs = 0 }
  function app:start(_, input)
    self.ui = corsac.ui.new(input)
  end
  function app:update(_, input)
    self.open = self.open or input:wasPressed("escape")
  end
  function app:draw(draw)
    if self.open then
      self.ui:beginMenu(draw)
      self.open = not self.ui:back()
      self.ui:endMenu()
    end
  end
  local game = test.game(app, { width = 32, height = 32 })
  for _ = 1, 2 do
    game:tap("escape"):skip(3)
    test.truthy(app.open)
    game:tap("escape"):skip()
    test.falsy(app.open)
    game:skip()
  end
end)

test.it("changes toggles, sliders and choices", function()
  local on, share, count, index, changes = false, 0.1, 5, 1, 0
  local game, ui = menus.one(function(ui)
    local a, b, c, d
    on, a = ui:toggle("On", on)
    share, b = ui:slider("Share", share)
    count, c = ui:slider("Count", count, { min = 1, max = 9, step = 2 })
    index, d = ui:choice("Pick", index, { "x", "y", "z" })
    changes = changes + ((a or b or c or d) and 1 or 0)
  end)
  tap(game, "return down right right right right down right right right down left")
  test.deepEqual({ on, share, count, index, changes }, { true, 0.3, 9, 3, 8 })
  test.deepEqual({ ui:find("On").value, ui:find("Share").value, ui:find("Count").value }, { "on", "30%", "9" })
  ui:click("Share", 0.75)
  ui:click("Count", 0.3)
  ui:click("Pick", 0)
  game:skip()
  test.near(share, 0.75, 1e-4)
  test.deepEqual({ count, index }, { 3, 2 })

  menus.point(game, "Share", 0.7)
  game.input:registerMousePressed("left")
  game.input:registerMouseMove(-500, 0)
  game:skip()
  test.equal(share, 0, "a drag goes on outside the slider")
end)

test.it("moves through rows and columns", function()
  local game, ui = menus.one(function(ui)
    ui:beginRow()
    for _, column in ipairs({ "a", "b" }) do
      ui:beginColumn()
      ui:button(column .. 1)
      ui:button(column .. 2)
      ui:endColumn()
    end
    ui:endRow()
    ui:beginRow()
    ui:slider("s", 0)
    ui:button("t")
    ui:endRow()
  end)
  local path = {}
  for key in ("down right up left left down down down up tab"):gmatch("%S+") do
    tap(game, key)
    path[#path + 1] = ui:focus()
  end
  test.equal(table.concat(path, " "), "a2 b2 b1 a1 a1 a2 s t b2 s")
  local a, b = ui:find("a1").bounds, ui:find("b1").bounds
  test.near(a[3], b[3])
  test.near(a[2], b[2])
  test.greater(b[1], a[1] + a[3])
end)

test.it("scrolls a list to its focus, and leaves it sideways", function()
  local items, index, picks = {}, 50, 0
  for i = 1, 100 do
    items[i] = "item " .. i
  end
  local game, ui = menus.one(function(ui)
    local picked
    index, picked = ui:list(index, items)
    picks = picks + (picked and 1 or 0)
    ui:button("Done")
  end)
  test.equal(ui:focus(), "item 50")
  tap(game, "down return")
  test.deepEqual({ index, picks }, { 51, 1 })
  tap(game, "end")
  game:skip(60)
  test.greater(ui:find("item 100").bounds[2], ui:find("Done").bounds[2])
  tap(game, "page-up right")
  test.equal(ui:focus(), "Done")
  ui:click("item 3")
  game:skip()
  test.equal(index, 3)
  local before = ui:find("item 3").bounds[2]
  game.input:registerMouseScroll(0, 2)
  game:skip(30)
  test.greater(ui:find("item 3").bounds[2], before + 20)
end)

test.it("scrolls a menu that is higher than the view, by keys too when it is only text", function()
  local game, ui = menus.one(function(ui)
    for i = 1, 40 do
      ui:label("line " .. i)
    end
  end)
  test.less(ui:find("line 40").bounds[2], 0)
  game:tap("down", 120):skip(150)
  test.greater(ui:find("line 40").bounds[2], 0)
end)

test.it("keeps input from the menus behind a modal one, and remembers their focus", function()
  local asking, log = false, {}
  local game, ui = menus.game(function(ui, draw)
    ui:beginMenu(draw, "Back", { anchor = "top-left" })
    log[#log + 1] = ui:button("Other") and "other" or nil
    asking = ui:button("Ask") or asking
    ui:endMenu()
    if asking then
      ui:beginMenu(draw, "Front", { modal = true, anchor = "bottom-right" })
      asking = not ui:button("Close")
      ui:endMenu()
    end
  end)
  test.falsy(ui:wantsMouse())
  tap(game, "down return")
  test.equal(ui:focus(), "Close")
  test.truthy(ui:wantsMouse())
  test.includes(test.errors(function()
    ui:click("Other")
  end), "behind another menu")
  menus.point(game, "Other")
  tap(game, "mouse:left up return")
  game:skip()
  test.deepEqual({ log, asking, ui:focus() }, { {}, false, "Ask" })
end)

test.it("takes the next control for a binding", function()
  local control = "space"
  local game, ui = menus.one(function(ui)
    control = ui:binding("Jump", control)
    test.falsy(ui:back())
  end)
  for _, case in ipairs({ { "down", "physical:down" }, { "gamepad:left-trigger" }, { "mouse:right" } }) do
    tap(game, "return")
    test.truthy(ui:wantsKeyboard())
    tap(game, case[1])
    test.equal(control, case[2] or case[1])
  end
  tap(game, "return escape return")
  game:skip(310)
  tap(game, "x")
  test.equal(control, "mouse:right")
  test.falsy(ui:wantsKeyboard())
end)

test.it("looks the same under any camera, transform or state, and leaves those as they were", function()
  local pictures = {}
  local setups = {
    function() end,
    function(draw)
      draw:setOrtho({ width = 400, height = 300, yDown = true })
      draw:rotate2D(1)
      draw:setBlend("add")
    end,
    function(draw)
      draw:setCamera({ position = { 0, 0, 5 } })
    end,
  }
  for i, setup in ipairs(setups) do
    local clicked
    local game, ui = menus.game(function(ui, draw)
      setup(draw)
      draw:setColor(1, 0, 0)
      ui:beginMenu(draw, "Menu", { anchor = "top-left" })
      clicked = ui:button("Go") or clicked
      ui:endMenu()
      test.deepEqual({ draw:color() }, { 1, 0, 0, 1 })
    end)
    ui:click("Go")
    game:skip(20):step()
    test.truthy(clicked)
    pictures[i] = { { game:pixel(20, 30) }, { game:pixel(8, 20) }, { game:pixel(150, 120) } }
    game:release()
  end
  test.deepEqual(pictures[1][1], { 255, 181, 74, 255 })
  test.deepEqual(pictures[2], pictures[1])
  test.deepEqual(pictures[3], pictures[1])
end)

test.it("says how it was misused", function()
  local game, ui = buttons({ "Play", "Off" })
  local function refuses(text, method, ...)
    local arguments = { ... }
    test.includes(test.errors(function()
      ui[method](ui, unpack(arguments))
    end), text)
  end
  refuses('did you mean "Play"', "click", "Plya")
  refuses("is disabled", "click", "Off")
  refuses("no menu is open", "button", "Go")
  refuses("no menu is open", "endMenu")
  refuses("textSize is nan", "setTheme", { textSize = math.abs(0 / 0) })
  refuses("a channel of accent is 255", "setTheme", { accent = { 255, 0, 0 } })
  game.draw:beginFrame()
  ui:beginMenu(game.draw, "One")
  refuses("nothing has been begun", "endRow")
  refuses("there are no choices", "choice", "Pick", 1, {})
  refuses("not that of one of the 1 choices", "choice", "Pick", 2, { "a" })
  refuses("min is 2 and max is 1", "slider", "Size", 0, { min = 2 })
  refuses("there is no key called", "binding", "Jump", "spcae")
  ui:beginRow()
  refuses("beginRow has not been ended", "endColumn")
  refuses("beginRow has not been ended", "endMenu")
  ui:endRow()
  ui:endMenu()
  refuses('already a menu called "One"', "beginMenu", game.draw, "One")
  ui:beginMenu(game.draw, "Two")
  refuses('"Two" has not been ended', "beginMenu", game.draw, "Three")
end)
