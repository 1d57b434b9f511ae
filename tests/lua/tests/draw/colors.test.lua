local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local draw, assets = picture.newDraw(4)

local takers = {
  setColor = function(color) draw:setColor(unpack(color)) end,
  ["setColor with a table"] = function(color) draw:setColor(color) end,
  setClearColor = function(color) draw:setClearColor(color) end,
  beginView = function(color) draw:beginView({ clear = color }) end,
  ambient = function(color) draw:setLighting({ ambient = color }) end,
  light = function(color) draw:setLighting({ lights = { { dir = { 0, -1, 0 }, color = color } } }) end,
  fog = function(color) draw:setLighting({ fog = { color = color } }) end,
  sky = function(color) draw:setLighting({ sky = { zenith = color } }) end,
  lightMap = function(color) corsac.sky.lightMap({ sun = color }) end,
  emitter = function(color) corsac.emitter.new({ color = color }) end,
  mist = function(color) corsac.mist.new({ color = color }) end,
  ["mist:setColor"] = function(color) corsac.mist.new():setColor(color) end,
  triangles = function(color)
    local r, g, b = unpack(color)
    draw:triangles({ 0, 0, 0, 0, r, g, b, 1, 1, 0, 0, 0, r, g, b, 1, 0, 1, 0, 0, r, g, b, 1 })
  end,
  ["mesh:setColors"] = function(color)
    local r, g, b = unpack(color)
    solids.quadMesh(assets, 0, 0, 1, 1):setColors({ r, g, b, 1, r, g, b, 1, r, g, b, 1, r, g, b, 1 })
  end,
}

local isUnclamped = { ambient = true, light = true, fog = true, sky = true, lightMap = true }

for name, take in pairs(takers) do
  test.it(name .. " refuses a colour in bytes, and takes one that overshoots", function()
    picture.render(draw, function()
      test.includes(test.errors(function() take({ 255, 128, 0 }) end), "divide each by 255")
      for _, color in ipairs({ { 1.02, 0.5, -0.01 }, { 4, 2, 1 }, { 16, 16, 16 }, { 40.5, 0.2, 0 }, { 1000, 0, 0 } }) do
        take(color)
      end
      take({ 20, 0, 1 })
      if not isUnclamped[name] then
        take({ 255, 255, 0 })
      end
    end)
  end)
end

test.it("setColor refuses dark bytes and an alpha in bytes, and keeps the colour that it had", function()
  draw:setColor(1, 0, 1)
  for _, color in ipairs({ { 17, 17, 17 }, { 30, 30, 46 }, { 255, 255, 255, 128 }, { 255, 128, 0, 0.5 } }) do
    test.includes(test.errors(function() draw:setColor(color) end), "draw:setColor: the colour is given in bytes")
  end
  test.deepEqual({ draw:color() }, { 1, 0, 1, 1 })
  draw:setColor(16.5, -3, 0.2, 1e12)
  test.deepEqual({ draw:color() }, { 1, 0, 0.2, 1 })
end)

test.it("setColor takes bytes that clamping draws rightly, and only warns of one channel that overshoots", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local draw = require("corsac.draw").new(nil, { headless = true, width = 4, height = 4 })
      for _, color in ipairs({ { 255, 255, 255 }, { 255, 0, 0, 255 }, { 0, 255, 255, 0 }, { 1, 0, 1, 255 } }) do
        draw:setColor(color)
        io.write(table.concat({ draw:color() }), " ")
      end
      io.stderr:write("first\n")
      for step = 1, 300 do
        draw:setColor(step, 0, 0)
        draw:setColor(1, 1, 1, step)
      end]],
  })
  local result = command.run({ "run", folder })
  test.deepEqual({ result.status, result.stdout }, { 0, "1111 1001 0110 1011 " })
  test.match(result.stderr, "^first\n[^\n]*divide each by 255\n$")
end)

test.it("a light may be very bright, and a float canvas is cleared to any numbers", function()
  local canvas = assets:canvas(1, 1, { format = "rgba16f" })
  picture.render(draw, function()
    takers.light({ 100, 100, 100 })
    draw:beginView({ canvas = canvas, clear = { 255, 128, 0 } })
    draw:setClearColor(255, 64, 0)
  end)
end)

test.it("a lupa game is warned once, and its colour is clamped", function()
  local folder = command.folder({
    ["main.lua"] = [[
      local draw = require("lupa.draw").new(nil, { headless = true, width = 4, height = 4 })
      for green = 1, 3 do draw:setColor(255, green, 0) end
      print(draw:color())]],
  })
  local result = command.run({ "run", folder })
  test.equal(result.status, 0)
  test.includes(result.stdout, "1\t1\t0\t1")
  test.equal(select(2, result.stderr:gsub("divide each by 255", "")), 1)
end)
