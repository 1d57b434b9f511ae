local desktop = require("tests.support.desktop")
local system = require("tests.support.system")
local test = require("corsac.test")

local waitUntil = desktop.waitUntil

local function moveTo(game, input, x, y)
  game:xdotool("mousemove --window WINDOW %d %d", x, y)
  waitUntil("the mouse has moved", function()
    local atX, atY = input:mousePosition()
    return atX == x and atY == y
  end)
end

local function total(game, kind)
  local x, y = 0, 0
  for _, event in ipairs(game.events) do
    if event.type == kind then
      x, y = x + event.x, y + event.y
    end
  end
  return x, y
end

-- From the window's top left, as the X server has it.
local function cursor(game)
  local x, y = game:xdotool("getmouselocation"):match("x:(%d+) y:(%d+)")
  local left, top = game:geometry()
  return x - left, y - top
end

test.it("position, motion, buttons and wheel arrive as in lupa", function()
  desktop.play({}, function(game, input)
    moveTo(game, input, 30, 20)
    test.deepEqual({ input:pointer() }, { 30, 100 })
    moveTo(game, input, 35, 17)
    test.deepEqual({ input:mouseMotion() }, { 5, -3 })
    for number, name in pairs({ "left", "middle", "right", [8] = "back" }) do
      game:xdotool("click %d", number)
      waitUntil(name .. " is clicked", function()
        return input:wasMousePressed(name)
      end)
    end
    for button, expected in pairs({ [4] = { 0, -1 }, [5] = { 0, 1 }, [6] = { -1, 0 }, [7] = { 1, 0 } }) do
      desktop.frames(1)
      game:xdotool("click %d", button)
      waitUntil("the wheel turns", function()
        local x, y = input:mouseScroll()
        return x ~= 0 or y ~= 0
      end)
      test.deepEqual({ input:mouseScroll() }, expected)
    end
  end)
end)

test.it("a locked cursor stays inside and moves without end, and is centred when it is freed", function()
  desktop.play({}, function(game, input, window)
    moveTo(game, input, 10, 10)
    input:setCursorGrab("locked")
    test.equal(window:cursorGrab(), "locked")
    desktop.frames(30)
    game.events = {}
    for _ = 1, 10 do
      game:xdotool("mousemove_relative -- 100 -3")
      -- Wine loses motion that piles up between two polls.
      desktop.frames(system.windows and 5 or 0)
    end
    waitUntil("all the motion has come", function()
      return total(game, "mouse-motion") >= 1000
    end)
    test.deepEqual({ total(game, "mouse-motion") }, { 1000, -30 })
    test.less(cursor(game), 160)
    input:setCursorGrab("none")
    waitUntil("the cursor is in the centre", function()
      local x, y = cursor(game)
      return x == 80 and y == 60
    end)
    game:xdotool("mousemove 0 0")
    test.less(cursor(game), 0)
  end)
end)

test.it("a contained cursor stops at the edge, until the run ends", function()
  desktop.play({}, function(game, input)
    moveTo(game, input, 10, 10)
    input:setCursorGrab("contain")
    game:xdotool("mousemove_relative 300 0")
    waitUntil("it is at the edge", function()
      return input:mousePosition() == 159
    end)
    test.equal(cursor(game), 159)
  end)
  test.includes(desktop.shell("xdotool mousemove 1 2 getmouselocation"), "x:1 y:2")
end)

local withCursor = system.onLinux("X11's cursor")
withCursor("only the mouse makes motion: not a grab, the window's changes, or the cursor's coming back", function()
  desktop.shell("xdotool mousemove 300 250")
  desktop.play({}, function(game, input, window)
    -- After `change`, a real step is all the motion that there has been.
    local function makesNone(what, change)
      change()
      for _ = 1, 5 do
        game:geometry()
        desktop.frames(2)
      end
      game:xdotool("mousemove_relative 3 2")
      waitUntil("the step has come after " .. what, function()
        return game:count("mouse-motion") > 0
      end)
      desktop.frames(2)
      test.deepEqual({ total(game, "mouse-motion") }, { 3, 2 }, what)
      game.events = {}
    end
    makesNone("the start", function() end)
    for _, grab in ipairs({ "locked", "none", "contain", "locked", "contain", "none" }) do
      makesNone(grab, function() input:setCursorGrab(grab) end)
    end
    makesNone("a move", function() game:xdotool("windowmove --sync WINDOW 220 170") end)
    for _, on in ipairs({ true, false }) do
      makesNone("fullscreen", function()
        window:setFullscreen(on)
        waitUntil("the size has changed", function()
          return window.width == (on and desktop.width or 160)
        end)
        if not on then
          -- On a busy machine, leaving fullscreen sometimes shifts the cursor out of the window.
          desktop.frames(5)
          game:xdotool("mousemove 0 0")
          desktop.frames(5)
          game:xdotool("mousemove --window WINDOW 100 70")
        end
      end)
    end
    makesNone("a change of scale", function()
      for _, dpi in ipairs({ 192, 96 }) do
        desktop.shell("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: %d'", dpi)
        waitUntil("the size has followed", function()
          return select(3, game:geometry()) == 160 * dpi / 96
        end)
      end
    end)
    makesNone("coming back", function()
      game:xdotool("mousemove 0 0")
      desktop.frames(5)
      game:xdotool("mousemove --window WINDOW 140 100")
    end)
    makesNone("the focus", function()
      game:xdotool("windowminimize --sync WINDOW mousemove_relative -- -90 -50 windowactivate --sync WINDOW")
    end)
  end)
end)
