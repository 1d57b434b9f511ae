local Random = require("corsac.math").Random
local mat4 = require("corsac.math").mat4
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local width, height = 96, 64
local draw = picture.newDraw(width, height)
local black, white, red, green, blue = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }
local front = { position = { 0, 0, 10 }, orthoHeight = 8 }

local function inside(rect, x, y)
  return x >= rect[1] and x < rect[1] + rect[3] and y >= rect[2] and y < rect[2] + rect[4]
end

local function cube(color, ...)
  draw:setColor(unpack(color))
  draw:cube(...)
end

test.it("split stacks two players, and puts three or four in quarters, from the top left", function()
  test.deepEqual(draw:split(1, 1), { 0, 0, 96, 64 })
  test.deepEqual({ draw:split(1, 2), draw:split(2, 2) }, { { 0, 32, 96, 32 }, { 0, 0, 96, 32 } })
  for player, wanted in ipairs({ { 0, 32, 48, 32 }, { 48, 32, 48, 32 }, { 0, 0, 48, 32 }, { 48, 0, 48, 32 } }) do
    test.deepEqual(draw:split(player, 4), wanted)
    test.deepEqual(draw:split(player, math.max(player, 3)), wanted)
  end
  for _, case in ipairs({ { 0, 2, "player 0" }, { 3, 2, "player 3" }, { 1, 5, "1 to 4" }, { 1.5, 2, "player" } }) do
    test.includes(test.errors(function() draw:split(case[1], case[2]) end), case[3])
  end
end)

test.it("split viewports cover a target of odd size exactly once", function()
  local odd = picture.newDraw(33, 17)
  for _, players in ipairs({ 1, 2, 4 }) do
    picture.render(odd, function()
      odd:setColor(1, 1, 1, 0.4)
      for player = 1, players do
        odd:beginView({ viewport = odd:split(player, players) })
        odd:rect(-50, -50, 200, 200)
      end
    end):expectAll({ 102, 102, 102 })
  end
end)

test.it("each of four views is the picture that it would be alone, overlay included", function()
  local function player(into, i)
    into:setClearColor(0.2 * i, 0.2, 0.4)
    into:setCamera({ position = { 6 * math.sin(i), 2 + i, 6 * math.cos(i) }, fov = 0.5 + 0.2 * i })
    local shadows = i ~= 3 and { size = i == 4 and 64 or 128, distance = 10 + i, cascades = i }
    into:setLighting({ lights = { { dir = { i - 2.5, -2, 1 }, shadows = shadows } }, fog = { far = 10 * i } })
    into:setColor(1, 1, 1)
    into:plane(0, 0, 0, 9, 9)
    into:cube(0, 1, 0, 1.5)
    if i == 1 then
      into:endShadowCasters()
    end
    into:sphere(2, 1, 0, 0.7)
    into:pointLight(0, 1, 2, i)
    into:beginOverlay()
    test.deepEqual({ into:viewSize() }, { 48, 32 })
    into:setColor(1, 0, 0)
    into:rect(2, 2, 20 * i, 3)
  end
  local together = picture.render(draw, function()
    for i = 1, 4 do
      draw:beginView({ viewport = draw:split(i, 4) })
      player(draw, i)
    end
  end)
  local single = picture.newDraw(48, 32)
  for i = 1, 4 do
    local left, bottom = unpack(draw:split(i, 4))
    picture.render(single, function() player(single, i) end):expectAll(function(x, y)
      return { together:at(left + x, bottom + y) }
    end, 3, "player " .. i)
  end
end)

test.it("a view starts with the main view's camera and lighting, and its changes end with it", function()
  local shown = picture.render(draw, function()
    draw:setCamera(front)
    draw:setLighting({ ambient = { 0, 1, 0 } })
    draw:beginView({ viewport = { 0, 0, 32, 64 } })
    draw:setCamera({ position = { 50, 0, 10 }, target = { 50, 0, 0 } })
    draw:setLighting({ ambient = { 1, 0, 0 }, lights = { { dir = { 0, -1, 0 }, shadows = { size = 16 } } } })
    draw:cube(50, 0, 0, 2)
    draw:beginView({ viewport = { 64, 0, 32, 64 } })
    test.deepEqual({ draw.shadowEnabled, draw.shadowSplits }, { false, { 0, 0, 0, 0 } })
    draw:cube(0, 0, 0, 2)
    draw:setLighting({ ambient = { 0, 1, 0 }, lights = { { dir = { 0, -1, 0 }, shadows = { size = 16 } } } })
    draw:endView()
    test.deepEqual({ draw.shadowEnabled, draw.shadowSplits }, { false, { 0, 0, 0, 0 } })
    draw:cube(0, 3, 0, 1)
  end)
  shown:expect(16, 32, red)
  shown:expect(80, 32, green)
  shown:expect(48, 56, green)
  shown:expect(48, 32, black)
end)

test.it("a view lies over what came before, whatever its depth, and clears only if asked", function()
  local plain, cleared = { 8, 8, 24, 24 }, { 60, 8, 24, 24 }
  picture.render(draw, function()
    draw:setCamera(front)
    cube(red, 0, 0, -1, 20)
    for _, options in ipairs({ { viewport = plain }, { viewport = cleared, clear = { 0, 0, 1 } } }) do
      draw:beginView(options)
      cube(green, 0, 0, -500, 4)
    end
  end):expectAll(function(x, y)
    if inside({ 14, 14, 12, 12 }, x, y) or inside({ 66, 14, 12, 12 }, x, y) then
      return green
    end
    return inside(cleared, x, y) and blue or red
  end)
end)

test.it("the main view keeps its depth and shadows across an inset view, and its overlay lies over that", function()
  local inset = { 64, 40, 24, 16 }
  local shown = picture.render(draw, function()
    draw:setCamera(front)
    local shadows = { distance = 20, size = 256 }
    draw:setLighting({ ambient = { 0.2, 0.2, 0.2 }, lights = { { dir = { 0, -0.6, -0.8 }, shadows = shadows } } })
    cube(red, -3, 2, 4, 2)
    draw:beginView({ viewport = inset, clear = { 0, 0, 1 } })
    cube(green, 0, 0, 0, 4)
    draw:endView()
    draw:setColor(1, 1, 1)
    draw:rect(-6, -4, 6, 8)
    draw:beginOverlay()
    draw:rect(70, 46, 4, 4)
  end)
  shown:expect(24, 48, red, 0, "the nearer cube")
  shown:expect(24, 24, { 51, 51, 51 }, 0, "its shadow")
  shown:expect(78, 48, green)
  shown:expect(65, 41, blue)
  shown:expect(72, 48, white)
end)

test.it("a viewport may hang off the target, or miss it", function()
  picture.render(draw, function()
    draw:setCamera(front)
    draw:beginView({ viewport = { -32, -32, 64, 64 } })
    cube(red, 0, 0, 0, 2)
    draw:beginView({ viewport = { 200, 0, 64, 64 }, clear = { 1, 1, 1 } })
    cube(green, 0, 0, 0, 100)
  end):expectAll(function(x, y)
    return x < 8 and y < 8 and red or black
  end)
end)

test.it("misused views are errors that leave the current view as it was", function()
  picture.render(draw, function()
    test.includes(test.errors(function() draw:endView() end), "call beginView first")
    draw:beginView({ viewport = { x = 4, y = 8, width = 16, height = 32 } })
    for message, options in pairs({
      ["the viewport's width"] = { viewport = { 0, 0, 0, 8 } },
      ["the viewport's height"] = { viewport = { 0, 0, 8 } },
      ["NaN"] = { viewport = { 0 / 0, 0, 8, 8 } },
      ["reaches past"] = { viewport = { 0, 0, 1e9, 8 } },
      ['no option "viewPort"'] = { viewPort = { 0, 0, 8, 8 } },
    }) do
      test.includes(test.errors(function() draw:beginView(options) end), message)
    end
    draw:beginOverlay()
    test.includes(test.errors(function() draw:beginOverlay() end), "once a frame for each view")
    draw:rect(0, 0, 100, 100)
  end):expectAll(function(x, y)
    return inside({ 4, 8, 16, 32 }, x, y) and white or black
  end)
end)

test.it("an orthographic camera shows its height, at any depth between its planes", function()
  picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 10 }, orthoHeight = 8, near = -5, far = 100 })
    cube(red, -4, 1, 12, 2)
    cube(green, 3, -2, -80, 2)
    cube(white, 0, 0, 17, 2)
    cube(white, 0, 0, -92, 2)
  end):expectAll(function(x, y)
    return inside({ 8, 32, 16, 16 }, x, y) and red or inside({ 64, 8, 16, 16 }, x, y) and green or black
  end)
  test.includes(test.errors(function() draw:setCamera({ position = { 0, 0, 1 }, orthoHeight = 0 }) end), "orthoHeight")
end)

test.it("a camera that looks straight down, or at itself, shows the scene", function()
  local shown = picture.render(draw, function()
    draw:setCamera({ position = { 0, 10, 0 }, orthoHeight = 8 })
    cube(red, 3, 0, -2)
  end)
  shown:expect(72, 48, red)
  picture.render(draw, function()
    draw:setCamera({ position = { 1, 2, 3 }, target = { 1, 2, 3 } })
    cube(red, 1, 2, -3)
  end):expect(48, 32, red)
end)

local function expectVector(actual, wanted, tolerance)
  for i, value in ipairs(wanted) do
    test.near(actual[i], value, tolerance or 1e-6, "component " .. i)
  end
end

for name, camera in pairs({
  perspective = { position = { 3, 4, 5 }, target = { -1, 0, 2 }, fov = 0.9 },
  orthographic = { position = { 3, 4, 5 }, target = { -1, 0, 2 }, orthoHeight = 7, up = { 1, 1, 0 } },
  distant = { position = { 1e6 + 3.3, 4, -1e6 }, target = { 1e6, 0, -1e6 - 2 } },
}) do
  test.it(("pickRay and project are each other's inverse for a %s camera, in a viewport"):format(name), function()
    local random = Random.new(1)
    picture.render(draw, function()
      draw:beginView({ viewport = { 30, 10, 60, 25 } })
      draw:setCamera(camera)
      for _ = 1, 50 do
        local x, y = random:number(0, 60), random:number(0, 25)
        local start, direction = world.ray(camera, 60, 25, x, y)
        expectVector({ draw:pickRay(x, y) }, { start[1], start[2], start[3], unpack(direction) })
        local projected = { draw:project(unpack(world.plus(start, direction, random:number(1, 500)))) }
        expectVector(projected, { x, y })
        test.truthy(projected[4])
      end
    end)
  end)
end

test.it("project gives the depth, and whether the camera sees the point", function()
  draw:setOrtho()
  draw:setCamera({ position = { 0, 0, 10 }, fov = math.pi / 2, near = 1, far = 50 })
  expectVector({ draw:project(5, -5, 0) }, { 64, 16, 10 })
  expectVector({ draw:project(5, -5, 20) }, { 64, 16, -10 })
  for _, point in ipairs({ { 5, -5, 20 }, { 0, 0, 10 }, { 0, 0, 9.5 }, { 0, 0, -41 }, { 16, 0, 0 }, { 0, -11, 0 } }) do
    test.equal(select(4, draw:project(unpack(point))), false, table.concat(point, ", "))
  end
  test.includes(test.errors(function() draw:project(0, 0 / 0, 0) end), "draw:project: y is")
  test.includes(test.errors(function() draw:pickRay(1 / 0, 0) end), "draw:pickRay: x is")
end)

test.it("a marker drawn in the overlay at a projected point covers it, and the mouse picks it", function()
  for _, ortho in ipairs({ {}, { yDown = true }, { width = 200, height = 200 } }) do
    local function shown(marked)
      return picture.render(draw, function()
        draw:beginView({ viewport = draw:split(1, 2) })
        draw:setOrtho(ortho)
        draw:setCamera({ position = { 0, 0, 8 }, fov = math.pi / 2 })
        draw:setColor(1, 0, 0)
        draw:sphere(2, 3, 0, 0.6)
        local x, y = draw:project(2, 3, 0)
        expectVector({ draw:windowToView(52, 10) }, { x, y })
        draw:beginOverlay()
        draw:setColor(0, 1, 0, marked and 1 or 0)
        draw:circle(x, y, select(2, draw:viewSize()) / 10)
      end)
    end
    shown(false):expect(52, 54, red)
    test.equal(shown(true):count(function(r) return r > 0 end), 0)
  end
end)

test.it("project and pickRay work through a custom matrix", function()
  draw:setOrtho()
  draw:setViewProjection(mat4.perspective(math.pi / 2, 1.5, 1, 50) * mat4.lookAt({ 0, 0, 10 }, { 0, 0, 0 }))
  expectVector({ draw:project(5, -5, 0) }, { 64, 16, 10 }, 1e-4)
  expectVector({ draw:pickRay(64, 16) }, { 0.5, -0.5, 9, unpack(world.unit({ 5, -5, -10 })) }, 1e-4)
  draw:setViewProjection(mat4.scale(1, 1, 0))
  test.includes(test.errors(function() draw:pickRay(1, 1) end), "no inverse")
end)
