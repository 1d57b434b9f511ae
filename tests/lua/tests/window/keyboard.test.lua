local desktop = require("tests.support.desktop")
local system = require("tests.support.system")
local test = require("corsac.test")

local waitUntil = desktop.waitUntil

-- X11's key codes, which are positions.
local codes = { q = 24, w = 25, a = 38, ["["] = 34, ["2"] = 11, [";"] = 47, ["right-alt"] = 108 }

test.afterEach(function()
  desktop.shell("setxkbmap us")
end)

test.it("keys arrive under lupa's names, with modifiers and text", function()
  desktop.play({}, function(game, input)
    local names = { w = "w", slash = "/", Return = "enter", Prior = "page-up", F5 = "f5", Control_R = "ctrl" }
    for symbol, name in pairs(names) do
      game:xdotool("keydown %s", symbol)
      waitUntil(name .. " is pressed", function()
        return input:wasPressed(name) and input:isHeld(name)
      end)
      test.equal(input:modifiers().ctrl, name == "ctrl")
      game:xdotool("keyup %s", symbol)
      waitUntil(name .. " is released", function()
        return not input:isHeld(name)
      end)
      test.truthy(input:wasReleased(name))
    end
    game:xdotool("key shift+h")
    waitUntil("H is typed", function()
      return input:text() == "H"
    end)
    test.equal(game:count("key-pressed", "h"), 1)
  end)
end)

test.it("auto-repeat makes no edges", function()
  desktop.play({}, function(game)
    game:xdotool("keydown x")
    waitUntil("the key repeats", function()
      return game:count("key-repeated", "x") >= 3
    end)
    game:xdotool("keyup x")
    waitUntil("it is released", function()
      return game:count("key-released", "x") > 0
    end)
    test.deepEqual({ game:count("key-pressed", "x"), game:count("key-released", "x") }, { 1, 1 })
  end)
end)

local function checkLayout(layout, symbols)
  desktop.play({}, function(game, input)
    input:bind("forward", "physical:w")
    desktop.shell("setxkbmap %s", layout)
    for position, symbol in pairs(symbols) do
      game:xdotool("keydown %d", codes[position])
      waitUntil(position .. " is pressed", function()
        return input:wasPhysicalPressed(position)
      end)
      test.truthy(symbol == true or input:isHeld(symbol), position)
      test.equal(input:isActionHeld("forward"), position == "w")
      game:xdotool("keyup %d", codes[position])
      waitUntil(position .. " is released", function()
        return input:wasPhysicalReleased(position)
      end)
    end
  end)
end

local withLayouts = system.onLinux("X11's layouts, from which Wine only guesses the keys' positions")

withLayouts("AZERTY gives symbol and position, and accented and dead keys have a position", function()
  checkLayout("fr", { w = "z", a = "q", q = "a", [";"] = "m", ["2"] = true, ["["] = true })
end)

withLayouts("the key that completes a dead key is pressed too, and the two make one character", function()
  desktop.play({}, function(game)
    desktop.shell("setxkbmap fr")
    game:xdotool("key %d %d", codes["["], codes.q)
    waitUntil("the character is typed", function()
      return game:count("text", "â") == 1
    end)
    test.deepEqual({ game:count("key-pressed", "a"), game:count("key-pressed", "[") }, { 1, 0 })
  end)
end)

withLayouts("a Thai layout gives its own symbols, and AltGr is the right Alt key", function()
  checkLayout("th", { a = "ฟ" })
  checkLayout("de", { ["right-alt"] = "right-alt" })
end)

withLayouts("a Cyrillic layout gives symbol and position", function()
  checkLayout("ru", { w = "ц", a = "ф" })
end)

test.it("losing the focus releases a key and a button once, and they are up when it returns", function()
  desktop.play({}, function(game, input, window)
    game:xdotool("mousemove --window WINDOW 20 20 mousedown 1 keydown d")
    waitUntil("both are held", function()
      return input:isHeld("d") and input:isMouseHeld("left")
    end)
    local other = require("corsac.window").new({ width = 40, height = 40 })
    waitUntil("the focus is lost", function()
      return not window:focused()
    end)
    test.falsy(input:isHeld("d") or input:isMouseHeld("left"))
    game:xdotool("keyup d mouseup 1")
    other:release()
    waitUntil("the focus returns", function()
      return window:focused()
    end)
    game:xdotool("key e")
    waitUntil("later input has come", function()
      return input:wasReleased("e")
    end)
    test.falsy(input:isHeld("d") or input:isMouseHeld("left"))
    test.deepEqual({ game:count("key-released", "d"), game:count("mouse-released") }, { 1, 1 })
  end)
end)
