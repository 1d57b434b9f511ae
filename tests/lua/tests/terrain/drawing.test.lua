local command = require("tests.support.command")
local corsac = require("corsac")
local flat = require("tests.support.terrain").flat
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(64)
local sky = { 255, 0, 255 }
local above = { position = { 4, 20, 4 }, target = { 4, 0, 4 }, up = { 0, 0, -1 }, orthoHeight = 8 }

local function masonry(color, side)
  return { color = color, side = side, smooth = false }
end
local paints = { rock = masonry({ 0, 1, 0 }, { 0, 0, 1 }), red = masonry({ 1, 0, 0 }) }

local function render(land, camera, before)
  return picture.render(draw, function()
    draw:setClearColor(1, 0, 1)
    draw:clearCurvature()
    draw:setCamera(camera)
    if before then
      before()
    end
    land:draw(draw)
  end)
end

local function isSky(r, g, b)
  return r == 255 and g == 0 and b == 255
end

test.it("shows an edit in the next frame, in its material's colours", function()
  local land = flat({ materials = paints, blocking = false })
  land:wait(4, 4)
  render(land, above):expectAll({ 0, 255, 0 })
  test.match(draw:stats(), { triangles = 128 * draw:stats().visibleInstances, shadowTriangles = 0 })
  land:buildBox({ 7, 0, 0 }, { 9, 1, 2 }, "red")
  render(land, above):expectAll(function(x, y)
    return x >= 56 and y >= 48 and { 255, 0, 0 } or { 0, 255, 0 }
  end)
  land:buildBox({ 0, 0, 0 }, { 8, 4, 1 }, "rock")
  render(land, { position = { 4, 2, 4 }, target = { 4, 2, 0 } }):expect(32, 32, { 0, 0, 255 })
end)

test.it("its water mirrors a wall where the mirror image lies, in any part of the window", function()
  local function redness(reflections, view)
    local land = flat({ materials = paints, water = 3, distance = 128, reflections = reflections })
    land:buildBox({ -4, 0, -21 }, { 4, 11, -20 }, "red")
    local shown = picture.render(draw, function()
      draw:beginView({ viewport = view, clear = { 0, 0, 0 } })
      draw:setCamera({ position = { 0, 5, 0 }, target = { 0, 5, -20 }, fov = math.pi / 2 })
      land:draw(draw)
    end)
    -- The wall's foot is 2 below the eye, and its top 8 above the water, so its image ends 10 below the eye.
    return function(x, below)
      local r, g = shown:at(view[1] + view[3] / 2 * (1 + x / 20), view[2] + view[4] / 2 * (1 - below / 20))
      return r - g
    end
  end
  for _, view in ipairs({ { 0, 0, 64, 64 }, { 24, 24, 40, 40 } }) do
    local mirrored, plain = redness(true, view), redness(false, view)
    test.greater(mirrored(0, 7), plain(0, 7) + 80)
    test.less(mirrored(0, 13), 0)
    test.less(mirrored(8, 7), 0)
  end
end)

test.it("takes tiles from its texture, with nothing of their neighbours", function()
  local texture = picture.texture(assets, 32, 32, function(x, y)
    local tile = math.floor(x / 16) + 2 * math.floor(y / 16)
    return tile == 2 and 0 or 255, tile == 2 and 255 or 0, tile == 2 and y >= 24 and 255 or 0
  end, { filter = "nearest" })
  local rock = { color = { 1, 1, 1 }, tile = 2, smooth = false }
  local land = flat({ texture = texture, tiles = { 2, 2 }, materials = { rock = rock } })
  render(land, above):expect(4, 62, { 0, 255, 0 })
  render(land, above):expect(4, 57, { 0, 255, 255 })
  local grazing = render(land, { position = { 0.3, 1, 0 }, target = { 20, 0, 7 } })
  test.equal(grazing:count(function(r, g, b) return r > 0 and not isSky(r, g, b) end), 0)
  texture:release()
  test.includes(test.errors(function() render(land, above) end), "released")
end)

test.it("lets no sky into a closed cave, or through the ground from the air", function()
  local land = corsac.terrain.new({ seed = 3, scale = 0.2, radius = 400, distance = 150, detail = 16, objects = {} })
  for i = 0, 5 do
    land:dig(8 + 2 * math.sin(i), -60 + i % 2, 8 + 2 * math.cos(2 * i), 3)
  end
  for i = 1, 5 do
    local target = { 8 + math.cos(1.3 * i), -60 + math.sin(2 * i), 8 + math.sin(1.3 * i) }
    test.equal(render(land, { position = { 8, -59.5, 8 }, target = target }):count(isSky), 0)
  end
  test.equal(render(land, { position = { 3, 170, 2 }, target = { 3, 0, 3 }, fov = 0.8 }):count(isSky), 0)
end)

test.it("falls away to a horizon, with the game's own shapes, and picks what shows", function()
  local camera = { position = { 0, 10, 0 }, target = { 0, 10, -1 } }
  local land = flat({ radius = 100, distance = 200, materials = paints })
  land:buildBox({ -4, 0, -31 }, { 4, 1, -25 }, "red")
  local shown = render(land, camera, function()
    draw:setColor(1, 1, 0)
    draw:cube(-12, 1, -30, 2)
  end)
  -- The line of sight that touches y = -d^2 / 200 from a height of 10 sinks by sqrt(20 / 100) in each block.
  local focus = 32 / math.tan(math.pi / 6)
  local horizon = 32 - math.sqrt(0.2 * (focus ^ 2 + 28.5 ^ 2))
  shown:expect(60, horizon + 1, sky)
  shown:expect(60, horizon - 1, { 0, 255, 0 })
  local x, y = draw:project(-12, 1.5, -29)
  shown:expect(x, y, { 255, 255, 0 })
  test.less(y, 10)

  x, y = draw:project(0, 1, -26)
  shown:expect(x, y - 0.5, { 255, 0, 0 })
  local hit = land:pick(draw, x, y)
  test.equal(hit.material, "red")
  test.less(hit.position:distance({ 0, 1, -26 }), 0.05)
  test.equal(land:pick(draw, 60, horizon + 1), nil)
end)

test.it("takes as many draw calls for many groups as for few", function()
  local function ridges(x)
    return x % 16 / 2 - 1, "grass"
  end
  local function statsFor(distance)
    local land = corsac.terrain.new({ distance = distance, detail = 16, generator = ridges })
    land:dig(0, 0, -10, 4)
    render(land, { position = { 0, 20, 0 }, target = { 0, 10, -30 } }, function()
      draw:setLighting({ lights = { { dir = { 1, -2, 1 }, shadows = { cascades = 1, size = 32, distance = 30 } } } })
    end)
    return draw:stats()
  end
  local few, many = statsFor(24), statsFor(150)
  test.greater(many.visibleInstances, 2 * few.visibleInstances)
  test.greater(many.triangles, few.triangles)
  test.equal(many.drawCalls, few.drawCalls)
  test.lessEqual(many.drawCalls, 5, "solids, details and water, and the first two again for the shadow")
  test.lessEqual(statsFor(600).drawCalls, 9, "the first two again for distant groups, and for their shadow")
end)

test.it("casts shadows, and is dark under a thick roof", function()
  local land = flat({ materials = paints })
  land:buildBox({ 0, 0, 0 }, { 1, 3, 8 }, "rock")
  local lighting = { ambient = { 0.4, 0.4, 0.4 }, lights = { { dir = { 1, -1, 0 }, shadows = { distance = 30 } } } }
  local shown = render(land, above, function() draw:setLighting(lighting) end)
  shown:expect(20, 32, { 0, 102, 0 }, 1)
  shown:expect(50, 32, { 0, 255, 0 })
  local holes = assets:shaderFromString("void surface(inout Surface s) { if (s.position.y > 0.1) discard; }")
  render(land, above, function()
    draw:setLighting(lighting)
    draw:setShader(holes)
  end):expect(20, 32, { 0, 255, 0 }, 0, "what a shader discards casts nothing")
  draw:clearShader()
  land:digBox({ 0, -400, 0 }, { 8, -396, 8 })
  local inside = { position = { 4, -397, 4 }, target = { 4, -400, 4.1 } }
  render(land, inside, function() draw:setLighting(lighting) end):expect(32, 32, { 0, 37, 0 }, 1)
end)

test.it("grows a game's meshes in from their distance, and removes them with their ground", function()
  local top = { -3, 4, -3, 0, 1, 0, 0, 0, -3, 4, 3, 0, 1, 0, 0, 0, 3, 4, 0, 0, 1, 0, 0, 0 }
  local rule = { mesh = assets:mesh(top, { 0, 1, 2 }), on = { "rock" }, colors = { { 1, 0, 0 } }, distance = 40 }
  rule.spacing, rule.density = 4, 1
  local land = flat({ materials = paints, objects = { rule } })
  local function redFrom(height)
    local camera = { position = { 4, height, 4 }, target = { 4, 0, 4 }, up = { 0, 0, -1 }, orthoHeight = 8 }
    return render(land, camera):count(function(r) return r > 0 end)
  end
  test.greater(redFrom(20), 1000)
  test.equal(redFrom(50), 0)
  land:digBox({ -8, -1, -8 }, { 16, 0, 16 })
  test.equal(redFrom(20), 0)
end)

test.it("moves grass and water with time, and grass only in a wind", function()
  local camera = { position = { 0, 3, 0 }, target = { 3, 2, 0 } }
  local function changeOf(options)
    local land = flat(options)
    local before = render(land, camera)
    land:update(0.7)
    return render(land, camera):differences(before)
  end
  local function meadow()
    return 2, "grass"
  end
  test.greater(changeOf({ generator = meadow }), 50)
  test.equal(changeOf({ generator = meadow, wind = { 0, 0 } }), 0)
  test.greater(changeOf({ water = 2 }), 50)
end)

test.it("draws the same with any number of workers, and for each of two cameras", function()
  local cameras = {}
  for i, x in ipairs({ 0, 3e8 }) do
    cameras[i] = { position = { x, 90, 0 }, target = { x + 20, 0, 20 } }
  end
  local function pictureWith(workers, shownViews)
    local land = corsac.terrain.new({ seed = 5, distance = 80, detail = 24, workers = workers })
    return picture.render(draw, function()
      for _, i in ipairs(shownViews) do
        draw:beginView({ viewport = draw:split(i, 2) })
        draw:setCamera(cameras[i])
        land:draw(draw)
      end
    end)
  end
  local both, first, second = pictureWith(1, { 1, 2 }), pictureWith(3, { 1 }), pictureWith(8, { 2 })
  test.greater(both:differences(first), 500)
  test.greater(both:differences(second), 500)
  test.equal(both:differences(first) + both:differences(second), both:count(function(r, g, b) return r + g + b > 0 end))
end)

test.it("gives back the room of groups that it leaves behind", function()
  local land = flat({ materials = paints })
  local own, sent = picture.newDraw(8), 0
  for x = 1, 64 do
    picture.frame(own, function()
      own:setCamera({ position = { 128 * x, 9, 0 }, target = { 128 * x, 0, 9 } })
      land:draw(own)
    end)
    sent = x == 1 and 64 * own:stats().meshBytes or sent
  end
  test.equal(own:stats().meshBytes, land:stats().bytes)
  test.less(own:stats().meshBytes, sent / 2)
end)

test.it("is not changed by a game's colour, texture or material, and needs a camera", function()
  local land = flat({ materials = paints })
  local path = os.tmpname()
  command.write(path, "void vertex(inout Vertex v) { v.position.x += 99.0; }\n")
  land:buildBox({ 0, 0, 0 }, { 4, 1, 8 }, "red")
  render(land, above, function()
    draw:setMaterial(assets:material(path))
    draw:setColor(0, 0, 0, 0.5)
    draw:setTexture(picture.texture(assets, 1, 1, function() return 9, 9, 9 end))
  end):expectAll(function(x) return x < 32 and { 255, 0, 0 } or { 0, 255, 0 } end)
  draw:clearMaterial()
  os.remove(path)
  test.includes(test.errors(function() picture.render(draw, function() land:draw(draw) end) end), "has no camera")
  test.includes(test.errors(function() render(land, { position = { 2e9, 0, 0 } }) end), "the camera: x is 2000000000")
  test.includes(test.errors(function() land:draw() end), "draw is nil; pass a draw")
end)

test.it("takes the selected shader, on its ground, details and water", function()
  local folder = command.folder({
    ["a.glsl"] = [[
      #include "b.glsl"
      uniform float edge;
      void vertex(inout Vertex v) { v.position.x += 1.0; v.data.x = 1.0; }
      void surface(inout Surface s) { if (s.position.x > edge) discard; s.color = vec4(paint * s.data.x, 1.0); }]],
    ["b.glsl"] = "const vec3 paint = vec3(1.0, 0.0, 0.0);",
  })
  local shader = assets:shader(folder .. "/a.glsl", { reach = 1 })
  os.remove(folder .. "/b.glsl")
  shader:set("edge", 6)
  local function shaded(land)
    local shown = render(land, above, function() draw:setShader(shader) end)
    draw:clearShader()
    return shown
  end

  local land = flat({ materials = paints })
  land:digBox({ 1, -512, 1 }, { 2, 1, 2 })
  local shown = shaded(land)
  shown:expect(12, 52, { 255, 0, 0 })
  shown:expect(20, 52, sky, 0, "the hole has moved")
  shown:expect(47, 8, { 255, 0, 0 })
  shown:expect(48, 8, sky)

  local function isNotRed(r, g, b)
    return not isSky(r, g, b) and (r < 200 or g > 0 or b > 0)
  end
  for _, options in ipairs({ { water = 3 }, { generator = function() return 0, "grass" end } }) do
    land = flat(options)
    test.truthy(render(land, above):count(isNotRed) > 4000)
    test.equal(shaded(land):count(isNotRed), 0)
  end
end)
