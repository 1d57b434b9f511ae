local Window = require("corsac.window")
local desktop = require("tests.support.desktop")
local system = require("tests.support.system")
local test = require("corsac.test")

local waitUntil = desktop.waitUntil

local function setDpi(dpi)
  if system.windows then
    return desktop.setenv("CORSAC_SCALE", tostring(dpi / 96))
  end
  desktop.shell("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.hinting: 1\nXft.dpi:\t%s\n'", dpi)
end

test.afterEach(function()
  setDpi(96)
  desktop.setenv("CORSAC_SCALE", nil)
end)

local function checkScale(game, input, window, scale)
  local width, height = 160 * scale, 120 * scale
  waitUntil("the window has its size in pixels", function()
    return window:pixelSize() == width and select(3, game:geometry()) == width
  end)
  desktop.frames(1)
  test.deepEqual({ window:scale(), window.width, window.height, game.draw:targetSize() }, { scale, 160, 120, 160, 120 })

  game.paint = function(draw)
    local x, y = input:pointer()
    draw:setClearColor(0, 0, 1)
    draw:setColor(1, 0, 0)
    draw:rect(x - 2, y - 2, 4, 4)
  end
  for _, at in ipairs({ { 7, 7 }, { width - 8, 7 }, { 7, height - 8 }, { width - 8, height - 8 } }) do
    local x, y = at[1], at[2]
    game:xdotool("mousemove --window WINDOW %d %d", x, y)
    local red, blue = 0xff0000, 0x0000ff
    game:waitForPixels(
      "the dot is under the cursor",
      { { x, y, red }, { x - 6, y, blue }, { x + 6, y, blue }, { x, y - 6, blue }, { x, y + 6, blue } }
    )
    test.near(input:mousePosition(), x / scale)
  end
end

for _, scale in ipairs({ 1.25, 2 }) do
  test.it(("at a scale of %s, the mouse, the window and drawing share one unit"):format(scale), function()
    setDpi(96 * scale)
    desktop.play({}, function(game, input, window)
      checkScale(game, input, window, scale)
    end)
  end)
end

local withX11 = system.onLinux("X11's scale, and windows with no frame")

withX11("the scale can change while the game runs", function()
  desktop.play({}, function(game, input, window)
    checkScale(game, input, window, 1)
    setDpi(144)
    checkScale(game, input, window, 1.5)
    window:setSize(100, 50)
    waitUntil("the size was taken as units", function()
      return select(3, game:geometry()) == 150
    end)
  end)
end)

withX11("CORSAC_SCALE wins over the desktop", function()
  setDpi(192)
  desktop.setenv("CORSAC_SCALE", "1.5")
  desktop.play({}, function(game, input, window)
    checkScale(game, input, window, 1.5)
  end)
end)

withX11("a senseless CORSAC_SCALE is an error, and a senseless Xft.dpi is a scale of 1", function()
  setDpi("-5")
  local window = Window.new({ width = 50, height = 50 })
  test.equal(window:scale(), 1)
  window:release()
  for _, value in ipairs({ "big", "1,5", "0", "nan" }) do
    desktop.setenv("CORSAC_SCALE", value)
    test.includes(test.errors(Window.new), ('CORSAC_SCALE is "%s"'):format(value))
  end
end)

test.it("pixelPerfect counts the display's pixels, and the pointer and a clip follow it", function()
  setDpi(120)
  desktop.play({}, function(game, input)
    -- The window is 200 by 150 pixels, so the picture is 6 to a unit, and starts at 10, 15.
    game.paint = function(draw)
      draw:setOrtho({ width = 30, height = 20, yDown = true, pixelPerfect = true })
      draw:setClearColor(0, 0, 1)
      local x, y = input:pointer()
      draw:setClip(math.floor(x), math.floor(y), 1, 1)
      draw:setColor(1, 0, 0)
      draw:rect(0, 0, 30, 20)
    end
    game:xdotool("mousemove --window WINDOW 187 132")
    local red, blue = 0xff0000, 0x0000ff
    game:waitForPixels("the last cell is lit", {
      { 9, 15, 0 }, { 10, 14, 0 }, { 10, 15, blue },
      { 183, 129, blue }, { 184, 128, blue }, { 184, 129, red }, { 189, 134, red }, { 190, 134, 0 },
    })
  end)
end)

-- The desktop is 640 by 480.
for what, case in pairs({
  ["lowers its scale, and keeps its layout"] = { dpi = 192, asked = { 400, 200 }, gets = { 400, 200, 1.5, 600, 300 } },
  ["keeps its shape at a scale of 1"] = { dpi = 192, asked = { 600, 960 }, gets = { 300, 480, 1, 300, 480 } },
  ["keeps its layout below a scale of 1 if it is not resizable"] = {
    dpi = 96, asked = { 800, 400 }, resizable = false, gets = { 800, 400, 0.75, 600, 300 },
  },
  ["keeps CORSAC_SCALE"] = { dpi = 96, forced = "2", asked = { 400, 200 }, gets = { 320, 160, 2, 640, 320 } },
}) do
  withX11("a window that is too large for the screen " .. what, function()
    setDpi(case.dpi)
    desktop.setenv("CORSAC_SCALE", case.forced)
    local options = { width = case.asked[1], height = case.asked[2], resizable = case.resizable }
    desktop.play(options, function(game, _, window)
      test.deepEqual({ window.width, window.height, window:scale(), window:pixelSize() }, case.gets)
      local left, top, width, height = game:geometry()
      test.deepEqual({ left, top }, { (desktop.width - width) / 2, (desktop.height - height) / 2 })
    end)
  end)
end

withX11("setSize fits the screen too, and a window that fits again has the desktop's scale", function()
  setDpi(192)
  desktop.play({}, function(_, _, window)
    for _, case in ipairs({ { 400, 600 }, { 100, 200 } }) do
      window:setSize(case[1], 100)
      waitUntil("the window has its size", function()
        return window.width == case[1] and window:pixelSize() == case[2]
      end)
    end
  end)
end)
