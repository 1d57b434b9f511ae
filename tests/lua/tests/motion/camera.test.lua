local corsac = require("corsac")
local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")

local draw = picture.newDraw(32, 16)

local function near(actual, expected)
  test.equal(#actual, #expected)
  for i, value in ipairs(expected) do
    test.near(actual[i], value, 1e-9)
  end
end

test.it("draws a point where toScreen says, and converts it back", function()
  for _, yDown in ipairs({ false, true }) do
    local camera = corsac.camera2d.new({ position = { 1e6, 50 }, zoom = 2, angle = math.pi / 2 })
    picture.render(draw, function()
      draw:setOrtho({ yDown = yDown })
      camera:push(draw)
      draw:rect(1e6 + 1, 53, 2, 2)
      draw:pop2D()
    end):expect(24, yDown and 11 or 4, { 255, 255, 255 })
    near({ camera:toScreen(1e6 + 2, 54) }, { 24, 4 })
    near({ camera:toWorld({ 24, 4 }) }, { 1e6 + 2, 54 })
    near({ camera:visible() }, { 1e6 - 4, 42, 8, 16 })
  end
end)

test.it("follows alike at any frame rate, outside its dead zone", function()
  for _, steps in ipairs({ 1, 7, 144 }) do
    local camera = corsac.camera2d.new({ lag = 0.5, deadZone = { 20, 20 } })
    camera:follow(100, 100)
    near({ camera:position() }, { 100, 100 })
    camera:follow(210, 95)
    for _ = 1, steps do
      camera:update(0.5 / steps)
    end
    near({ camera:position() }, { 200 - 100 / math.exp(1), 100 })
  end
end)

test.it("stays in its bounds, and centres a small world", function()
  local camera = corsac.camera2d.new({ bounds = { 0, 0, 100, 10 }, viewSize = { 32, 16 }, lag = 0 })
  camera:follow(-50, 0)
  near({ camera:position() }, { 16, 5 })
  camera:setZoom(4)
  camera:follow(500, 500)
  camera:update(0.1)
  near({ camera:visible() }, { 92, 6, 8, 4 })
  camera:clearBounds()
  local before = { camera:toWorld(3, 12) }
  camera:zoomAt(0.5, 3, 12)
  near({ camera:toWorld(3, 12) }, before)
  near({ camera:visible(0, 0) }, { -32, -16, 64, 32 })
end)

test.it("snaps the view's corner to pixels or units", function()
  for snap, corner in pairs({ none = 3.6, screen = 3.5, world = 4 }) do
    local camera = corsac.camera2d.new({ position = { 14.2, 0 }, snap = snap })
    picture.render(draw, function()
      draw:setOrtho({ width = 7, pixelPerfect = true, height = 4 })
      camera:push(draw, 0.5)
      draw:pop2D()
    end)
    test.near((camera:visible(0.5)), corner, 1e-9)
  end
end)

test.it("shakes within its strength, and comes to rest", function()
  local camera, farthest = corsac.camera2d.new({ zoom = 4 }), 0
  camera:shake(10, 0.5)
  camera:shake(1, 1)
  for frame = 1, 60 do
    camera:update(1 / 59)
    local x, y = camera:toScreen(0, 0)
    farthest = math.max(farthest, math.abs(x), math.abs(y))
    test.truthy(frame > 58 or x ~= 0)
  end
  test.truthy(farthest > 5 and farthest <= 10)
  near({ camera:toScreen(0, 0) }, { 0, 0 })
end)

test.it("refuses bad numbers, and keeps its place", function()
  local camera = corsac.camera2d.new({ position = { 1, 2 } })
  refuses("camera:follow", camera.follow, camera, 0 / 0, 0)
  refuses("zoom is 0", camera.setZoom, camera, 0)
  refuses("dt", camera.update, camera, -1)
  refuses("width", corsac.camera2d.new, { bounds = { 0, 0, -1, 1 } })
  near({ camera:position() }, { 1, 2 })
end)
