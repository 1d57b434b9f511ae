local shared = require("tests.support.shared")
local test = require("corsac.test")

local assets = require("corsac.assets").new(require("corsac.draw").new(nil, { width = 1, height = 1 }))

shared.it("loads a path once, until it is released", function()
  local path = shared.path("audio/coin.wav")
  test.notEqual(assets:sound(path), assets:music(path))
  for _, load in ipairs({ assets.sound, assets.music }) do
    local first = load(assets, path)
    test.equal(load(assets, path), first)
    first:release()
    test.notEqual(load(assets, path), first)
    test.equal(load(assets, path):sampleRate(), 22050)
  end
end)

test.it("makes a sound of samples", function()
  test.equal(assets:sound({ 0, 0.5 }, { sampleRate = 1000 }):duration(), 0.002)
end)

test.it("refuses bad arguments", function()
  test.includes(test.errors(function() assets.sound("coin.wav") end), "call it with a colon")
  test.includes(test.errors(function() assets:sound("coin.wav", { volume = 1 }) end), "a file takes no options")
  test.includes(test.errors(function() assets:music() end), "assets:music: path is nil")
end)
