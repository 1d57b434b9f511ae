local command = require("tests.support.command")
local corsac = require("corsac")
local desktop = require("tests.support.desktop")
local system = require("tests.support.system")
local test = require("corsac.test")

local it = system.onLinux("the icon's X11 property")

local showIcon = "xprop -notype -f _NET_WM_ICON 32x ' $0+' %s _NET_WM_ICON"

-- Gives the icon's width and height, and a function from a pixel to its colour as 0xAARRGGBB.
local function parse(property)
  local numbers = {}
  for number in property:gmatch("0x%x+") do
    table.insert(numbers, tonumber(number))
  end
  return numbers[1], numbers[2], function(x, y)
    return numbers[3 + y * numbers[1] + x]
  end
end

local function picture(width, height, pixel)
  return corsac.png.encode(width, height, pixel:rep(width * height))
end

local function run(icon)
  local source = ([[
    local game = { start = function() os.execute(%q) end }
    require("corsac").run(game, { title = "Icon", width = 40, height = 40, frames = 1 })
  ]]):format(showIcon:format("-len 1000000 -name Icon"))
  local result = command.run({ command.folder({ ["main.lua"] = source, ["icon.png"] = icon }) })
  test.equal(result.status, 0, result.stderr)
  return result
end

it("a window has the game's icon.png", function()
  local width, height, colorAt = parse(run(picture(16, 16, "\255\128\0\255")).stdout)
  test.deepEqual({ width, height, colorAt(0, 0) }, { 16, 16, 0xffff8000 })
end)

it("a game with no icon.png has Corsac's, as has one whose file is damaged, with a warning", function()
  local plain, damaged = run(nil), run("not a picture")
  local width, height, colorAt = parse(plain.stdout)
  test.deepEqual({ width, height, colorAt(0, 0), colorAt(20, 128) >= 0xff000000 }, { 256, 256, 0, true })
  test.truthy(damaged.stdout == plain.stdout)
  test.match(damaged.stderr, "icon%.png.*Corsac's own icon")
end)

it("setIcon shrinks a large picture and centres it in a square, and refuses what is no picture", function()
  local folder = command.folder({ ["wide.png"] = picture(600, 300, "\0\0\255\128"), ["text.png"] = "text" })
  desktop.play({}, function(game, _, window)
    window:setIcon(folder .. "/wide.png")
    local width, height, colorAt = parse(desktop.shell(showIcon, "-id " .. game.id))
    test.deepEqual({ width, height, colorAt(100, 63), colorAt(0, 64) }, { 256, 256, 0, 0x800000ff })
    test.match(select(2, pcall(window.setIcon, window, "absent.png")), "window:setIcon.*no such file")
    test.match(select(2, pcall(window.setIcon, window, folder .. "/text.png")), "window:setIcon.*text%.png")
  end)
end)
