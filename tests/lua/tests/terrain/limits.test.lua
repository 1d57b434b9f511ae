local corsac = require("corsac")
local flat = require("tests.support.terrain").flat
local test = require("corsac.test")

test.it("refuses an edit that the world could not hold, or that would do nothing", function()
  local land = flat()
  for text, edit in pairs({
    ["terrain:build: y is 600"] = function() land:build(0, 600, 0, 2, "rock") end,
    ["terrain:dig: y is -600"] = function() land:dig(0, -600, 0, 2) end,
    ["reaches from y = 508 to 514"] = function() land:build(0, 511, 0, 3, "rock") end,
    ["terrain:buildBox: y is 513"] = function() land:buildBox({ 0, 0, 0 }, { 1, 513, 1 }, "rock") end,
    ["terrain:digBox: y is -700"] = function() land:digBox({ 0, -700, 0 }, { 1, -600, 1 }) end,
    ["radius is 0.5"] = function() land:dig(0.5, 0, 0.5, 0.5) end,
    ["to 3, 5, 3 is flat"] = function() land:buildBox({ 3, 0, 3 }, { 3, 5, 3 }, "rock") end,
    ["to 1, 2.01, 1 is flat"] = function() land:buildBox({ 0, 2, 0 }, { 1, 2.01, 1 }, "rock") end,
  }) do
    test.includes(test.errors(edit), text)
  end
  test.equal(land:stats().editedBlocks, 0)
  land:build(0, 510, 0, 2, "rock")
  test.equal(land:heightAt(0, 0), 512)
  land:dig(0, 512, 0, 9)
  test.equal(land:heightAt(0, 0), 0)
end)

test.it("refuses options that would be ignored", function()
  for text, options in pairs({
    ["so none would grow; swap them"] = { objects = { { lowest = 9, highest = 2 } } },
    ["`on` is empty"] = { objects = { { on = {} } } },
    ["both a shape and a mesh"] = { objects = { { shape = "pine", mesh = {} } } },
    ["both a path and pixels"] = { heightMap = { path = "a.png", pixels = "rgba", width = 1, height = 1 } },
    ["a file has its own"] = { heightMap = { path = "tests/terrain/grey16.png", width = 64 } },
    ["raise the size to 128, lower the scale to 0.64"] = {
      size = 64,
      heightMap = { pixels = ("rgba"):rep(100), width = 100, height = 1 },
    },
    ['"hils"'] = { hils = 3 },
    ['"densty"'] = { objects = { { densty = 1 } } },
    ['"colour"'] = { materials = { ash = { colour = { 0, 0, 0 } } } },
    ['"hihg"'] = { heightMap = { path = "tests/terrain/grey16.png", hihg = 3 } },
  }) do
    test.includes(test.errors(function() corsac.terrain.new(options) end), text)
  end
end)
