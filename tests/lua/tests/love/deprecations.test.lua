local both = require("tests.support.both")
local command = require("tests.support.command")
local test = require("corsac.test")

both.test("the notices of deprecated calls", [[
  local graphics = love.graphics
  local function shown()
    local picture
    graphics.clear(0.2, 0.4, 0.6)
    graphics.captureScreenshot(function(image) picture = image end)
    graphics.present()
    return picture
  end
  case("none", shown)
  case("one, whatever the state", function()
    love.filesystem.exists("a")
    love.filesystem.exists("b")
    graphics.setColor(1, 0, 0)
    graphics.translate(7, 9)
    graphics.setBlendMode("add")
    return shown(), graphics.getBlendMode(), graphics.transformPoint(0, 0), graphics.getColor()
  end)
  case("a method, and a call with no place", function()
    love.physics.newWorld():getBodyList()
    pcall(love.math.compress, "text")
    return shown()
  end)
  case("more than fit", function()
    love.filesystem.isFile("a")
    love.sound.newSoundData(1):getChannels()
    graphics.newParticleSystem(graphics.newCanvas(1, 1)):setAreaSpread("uniform", 1, 2)
    return shown()
  end)
  case("turned off", function()
    love.setDeprecationOutput(false)
    return shown(), love.hasDeprecationOutput()
  end)
]], { window = { 640, 64 } })

test.it("prints each notice once, unless the game is fused", function()
  local game = command.folder({
    ["main.lua"] = "for _ = 1, 2 do love.filesystem.isFile('a') end\nfunction love.draw() end",
  })
  local options = { env = { XDG_DATA_HOME = command.folder() } }
  local printed = command.run({ game, "--headless", "--frames", "1" }, options).stdout
  test.equal(
    (printed:gsub("\r", "")),
    "LOVE - Warning: main.lua:1: Using deprecated function love.filesystem.isFile "
      .. "(replaced by love.filesystem.getInfo)\n"
  )
  test.equal(command.run({ game, "--headless", "--frames", "1", "--", "--fused" }, options).stdout, "")
end)
