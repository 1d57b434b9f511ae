-- A shape that repeats the last one is recorded by a shorter path. Any change of state in between must still show.

local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local draw, assets = picture.newDraw(16)
local quarters, square = solids.quarters(assets, 8), solids.quadMesh(assets, -4, -4, 8, 8)
local changing = solids.quarters(assets, 8)
local original = picture.pixels(8, 8, function(x, y) return 32 * x, 32 * y, 128 end)

local shapes = {
  rect = function(x) draw:rect(x - 4, 4, 8, 8) end,
  circle = function(x) draw:circle(x, 8, 4) end,
  sprite = function(x) draw:sprite(changing, x, 8) end,
  cube = function(x) draw:cube(x, 8, 0, 8) end,
  sphere = function(x) draw:sphere(x, 8, 0, 4) end,
  mesh = function(x) draw:mesh(square, x, 8, 0) end,
}

local changes = {
  color = function() draw:setColor(1, 0, 0, 0.5) end,
  texture = function() draw:setTexture(quarters) end,
  ["lack of texture"] = function() draw:clearTexture() end,
  ["texture rect"] = function() draw:setTextureRect(0, 0, 0.5, 0.5) end,
  pixels = function() changing:update(("\255\0\0\128"):rep(64)) end,
  ["added blend"] = function() draw:setBlend("add") end,
  ["multiplied blend"] = function() draw:setBlend("multiply") end,
  clip = function() draw:setClip(0, 0, 8, 16) end,
  mask = function() draw:beginMask() end,
  transform = function() draw:scale2D(0.5) draw:scale(0.5) end,
  ["direction of y"] = function() draw:setOrtho({ yDown = true }) end,
  view = function() draw:beginView({ viewport = { x = 4, y = 0, width = 12, height = 16 } }) end,
  overlay = function() draw:beginOverlay() end,
}

for name, shape in pairs(shapes) do
  test.it(("a %s after others of its kind is drawn as if it were the first"):format(name), function()
    for what, change in pairs(changes) do
      local function after(others)
        changing:update(original)
        return picture.render(draw, function()
          draw:setClearColor(0.2, 0.4, 0.6)
          draw:setTexture(changing)
          for _ = 1, others do
            shape(-100)
          end
          change()
          shape(8)
          if what == "mask" then
            draw:endMask()
          end
        end)
      end
      test.equal(after(3):differences(after(0)), 0, "a change of " .. what)
    end
  end)
end
