local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local size = 128
local draw = picture.newDraw(size)
local white, floor = { 255, 255, 255 }, { 0, 0, 0, 400, 400 }
local camera = { position = { 0, 4, 4 }, target = { 0, 0, 0 } }

local function render(options, body, through)
  local shown = picture.render(draw, function()
    draw:setCamera(through or camera)
    draw:setPost({ ambientOcclusion = options })
    body()
  end)
  draw:clearPost()
  return shown
end

-- A wall meets the floor along the X axis.
local function corner()
  draw:plane(unpack(floor))
  draw:cube(0, 0, -20, 40)
end

test.it("a plane at any angle and a lone ball are left alone", function()
  for _, through in ipairs({
    camera,
    { position = { 0, 0.5, 0 }, target = { 1, 0.4, -5 } },
    { position = { 5, 3, 4 }, orthoHeight = 6 },
  }) do
    local function scene()
      draw:setClearColor(1, 1, 1)
      draw:plane(unpack(floor))
    end
    render(true, scene, through):expectAll(white)
  end
  render(true, function()
    draw:setClearColor(1, 1, 1)
    draw:sphere(0, 0, 0, 2)
  end):expectAll(white, 3)
end)

test.it("a corner loses nearly half its ambient light, evenly along it, and none beyond the radius", function()
  for _, through in ipairs({ camera, { position = camera.position, orthoHeight = 6 } }) do
    local shown = render({ radius = 1.5, scale = 1 }, corner, through)
    local least = shown:at(64, 63)
    test.greater(least, 0.45 * 255)
    test.less(least, 0.68 * 255)
    for y = 50, 78 do
      for x = 40, 88 do
        shown:expect(x, y, { (shown:at(64, y)) }, 4)
      end
    end
    shown:expectAll(function(x, y)
      local point = world.seen({ floor }, through, size, size, x, y)
      return point[3] > 1.6 and white or nil
    end)
  end
end)

test.it("intensity is a power, and 0 is none", function()
  local once, twice = render(true, corner):at(64, 62), render(2, corner):at(64, 62)
  test.less(once, 210)
  test.near(twice / 255, (once / 255) ^ 2, 0.02)
  render(0, corner):expectAll(white)
end)

test.it("it takes only ambient light", function()
  local function sunlit()
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { 0, -1, -1 } } } })
    corner()
  end
  test.equal(render(true, sunlit):differences(render(false, sunlit)), 0)
end)

test.it("what is far in front has no halo, and takes nothing from the corner behind it", function()
  local function scene()
    corner()
    draw:setColor(1, 0, 0)
    draw:cube(0, 2, 2, 0.6)
  end
  local bare, shown = render(true, corner), render(true, scene)
  shown:expectAll(function(x, y)
    local r, g = shown:at(x, y)
    return g == 0 and { 255, 0, 0 } or r < bare:at(x, y) and { bare:at(x, y) } or nil
  end, 6)
end)

test.it("translucent shapes neither make it nor take it", function()
  render(true, function()
    draw:plane(unpack(floor))
    draw:setColor(1, 1, 1, 0.5)
    draw:cube(0, 0.5, 0, 1)
  end):expectAll(white)
end)

test.it("a million units out and with MSAA it is the same", function()
  local near, far = render(true, corner), { 1e6, 1e6, -1e6 }
  test.equal(near:differences(render(true, function()
    draw:translate(far)
    corner()
  end, { position = world.plus(camera.position, far, 1), target = far }), 1), 0)
  test.equal(near:differences(render(true, function()
    draw:setPost({ ambientOcclusion = true, msaa = 4 })
    corner()
  end), 12), 0)
end)

test.it("each view has its own", function()
  local shown = render(true, function()
    draw:beginView({ viewport = { 0, 0, size / 2, size } })
    corner()
    draw:beginView({ viewport = { size / 2, 0, size / 2, size } })
    draw:plane(unpack(floor))
  end)
  test.less(shown:at(63, 62), 220)
  shown:expectAll(function(x) return x >= size / 2 and white or nil end)
end)

test.it("bad options are errors", function()
  for name, options in pairs({ radius = { radius = 0 }, intensity = -1, scale = { scale = 2 } }) do
    local problem = test.errors(function() draw:setPost({ ambientOcclusion = options }) end)
    test.includes(problem, "ambientOcclusion." .. name)
  end
end)
