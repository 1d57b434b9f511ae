local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local draw, assets = picture.newDraw(64)

-- The sun throws a shadow 0.75 units towards +X for each unit of height, and gives the ground 0.8 of its light.
local sun = { 0.6, -0.8, 0 }
local lit, dark = { 204, 204, 204 }, { 0, 0, 0 }
local above = { position = { 0, 10, 0 }, up = { 0, 0, -1 }, orthoHeight = 16 }

local function light(options)
  options.size, options.distance = 256, options.distance or 16
  draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = sun, shadows = options } } })
end

-- Looks down on the ground, which is the first record. Gives a function that checks the colour at x, z.
local function render(body, camera)
  local shown = picture.render(draw, function()
    draw:setCamera(camera or above)
    light({})
    draw:plane(0, 0, 0, 400, 400)
    body()
  end)
  return function(x, z, color, note)
    shown:expect(32 + 4 * x, 32 - 4 * z, color, 1, note)
  end, shown
end

local function fails(body)
  return test.errors(body):match("[^\n]*")
end

test.it("a shadow takes away its own light, and no other", function()
  local expect = render(function()
    draw:setLighting({
      ambient = { 0.2, 0, 0 },
      lights = {
        { pos = { 0, 500, 0 }, radius = 1 },
        { dir = { 0, -1, 0 }, color = { 0.2, 0, 0 } },
        { dir = sun, color = { 0, 1, 0 }, shadows = { distance = 16, size = 256 } },
        { dir = sun, color = { 0, 0, 1 } },
      },
    })
    draw:plane(-3, 4, 0, 2, 2)
  end)
  expect(0, 0, { 102, 0, 204 })
  expect(0, 4, { 102, 204, 204 })
  test.equal(draw.shadowCascades, 4)
end)

local function twoSuns()
  draw:setLighting({
    ambient = { 0, 0, 0 },
    lights = {
      { dir = sun, color = { 0, 1, 0 }, shadows = { distance = 16, size = 256 } },
      { pos = { 0, 500, 0 }, radius = 1 },
      { dir = { 0, -0.8, 0.6 }, color = { 0, 0, 1 }, shadows = { distance = 20, size = 128, cascades = 2 } },
    },
  })
  draw:plane(-3, 4, 0, 2, 2)
end

test.it("a second sun casts shadows of its own, and a third is an error", function()
  local expect = render(twoSuns)
  expect(0, 0, { 0, 0, 204 })
  expect(-3, 3, { 0, 204, 0 })
  expect(0, 4, { 0, 204, 204 })
  local caster = { dir = sun, shadows = true }
  test.match(fails(function() draw:setLighting({ lights = { caster, caster, caster } }) end), "at most two can")
end)

test.it("in a lupa game only the first sun casts shadows", function()
  package.loaded["lupa.draw"] = true
  local ok, expect = pcall(render, twoSuns)
  package.loaded["lupa.draw"] = nil
  assert(ok, expect)
  expect(0, 0, { 0, 0, 204 })
  expect(-3, 3, { 0, 204, 204 })
end)

test.it("shadows end with their lighting, and leave nothing in the next frame", function()
  render(function() draw:cube(-3, 4, 0, 2) end)(0, 0, dark)
  render(function() end)(0, 0, lit)
  render(function()
    draw:cube(-3, 4, 0, 2)
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = sun } } })
  end)(0, 0, lit)
  test.deepEqual({ draw.shadowEnabled, draw.shadowSplits }, { false, { 0, 0, 0, 0 } })
end)

test.it("every kind of shape casts, from outside the view too", function()
  local cube, copies = assets:cube(), draw:newInstances(1)
  for name, shape in pairs({
    cube = function(x, y) draw:cube(x, y, 0, 2) end,
    sphere = function(x, y) draw:sphere(x, y, 0, 1.5) end,
    plane = function(x, y) draw:plane(x, y, 0, 2, 2) end,
    mesh = function(x, y) draw:mesh(cube, x, y, 0, 2) end,
    mirrored = function(x, y) draw:mesh(cube, x, y, 0, -2, 2, 2) end,
    range = function(x, y) draw:meshRange(cube, 0, 36, x, y, 0, 2) end,
    instances = function(x, y) draw:instances(cube, copies, 1, x, y, 0) end,
    translucent = function(x, y)
      draw:setColor(1, 1, 1, 0.2)
      draw:cube(x, y, 0, 2)
    end,
  }) do
    local expect = render(function() shape(-15, 20) end)
    expect(0, 0, dark, name)
    expect(0, 4, lit, name)
  end
end)

test.it("a rect in the scene casts and receives, and one in the overlay does neither", function()
  local shown = picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 10 }, orthoHeight = 16 })
    local shadows = { distance = 16, size = 256 }
    draw:setLighting({ ambient = { 0, 0, 0 }, lights = { { dir = { 0, -0.6, -0.8 }, shadows = shadows } } })
    draw:rect(-8, 0, 8, 8)
    draw:mesh(assets:mesh(world.rectangle(-8, -8, 8, 0)), 0, 0, -4)
    draw:cube(-4, 7, 4, 2)
    draw:beginOverlay()
    draw:rect(0, 0, 8, 8)
  end)
  shown:expect(16, 48, dark, 0, "under the cube")
  shown:expect(26, 48, lit, 1)
  shown:expect(16, 26, dark, 0, "under the rect")
  shown:expect(48, 26, lit, 1, "where the overlay's rect would cast")
  shown:expect(4, 4, { 255, 255, 255 })
end)

test.it("a caster may be at any distance towards the sun", function()
  for _, away in ipairs({ 60, 81, 1000, 5000, 100000 }) do
    for _, caster in ipairs({ draw.plane, draw.cube }) do
      local expect = render(function() caster(draw, -0.6 * away, 0.8 * away, 0, 2, 2) end)
      expect(0, 0, dark, away .. " units away")
      expect(5, 0, lit, away .. " units away")
    end
  end
end)

test.it("ground past the shadows' distance is lit", function()
  for distance, color in pairs({ [10.1] = dark, [9.9] = lit }) do
    render(function()
      light({ distance = distance })
      draw:plane(-3, 4, 0, 2, 2)
    end)(0, 0, color)
  end
end)

test.it("an orthographic camera that sees behind itself sees shadows there", function()
  local sunken = { position = { 0, -30, 0 }, target = { 0, -31, 0 }, up = above.up, orthoHeight = 16, near = -35 }
  local expect = render(function()
    light({ distance = 40 })
    draw:plane(-3, 4, 0, 3, 3)
  end, sunken)
  expect(0, 0, dark)
  expect(0, 5, lit)
end)

test.it("a cutout texture cuts holes in its shadow, and any other texture does not", function()
  local function halves(size, cutout)
    return picture.texture(assets, size, size, function(x)
      return 255, 255, 255, x < size / 2 and 100 or 160
    end, { cutout = cutout })
  end
  -- A small texture shares a page with others, and a large one is bound alone.
  for _, size in ipairs({ 8, 1030 }) do
    for cutout, left in pairs({ [true] = lit, [false] = dark }) do
      local expect = render(function()
        draw:setTexture(halves(size, cutout))
        draw:plane(-15, 20, 0, 8, 8)
      end)
      expect(-2, 0, left, "size " .. size)
      expect(2, 0, dark, "size " .. size)
    end
  end
end)

test.it("a cutout tile cuts holes in its shadow, beside a solid tile of the same mesh", function()
  local function clear(cutout)
    return picture.texture(assets, 4, 12, function() return 255, 255, 255, 0 end, { cutout = cutout, rows = 3 }).layer
  end
  local vertices, indices = {}, { 0, 1, 2, 3, 4, 5 }
  for side, tile in pairs({ [-1] = 3 * clear(true), [1] = 3 * clear(false) }) do
    for _, corner in ipairs({ { 0, -6 }, { 0, 6 }, { 6 * side, 0 } }) do
      for _, value in ipairs({ corner[2], 0, corner[1], 0, 1, 0, 0.5, 0.5, tile }) do
        table.insert(vertices, value)
      end
    end
  end
  local expect = render(function()
    draw:mesh(assets:mesh(vertices, indices, 9), -15, 20, 0)
  end)
  expect(0, -2, lit)
  expect(0, 2, dark)
end)

test.it("a mirrored node of a model casts and receives, with holes only where its material is a mask", function()
  local halves = require("corsac.png").encode(2, 1, "\255\255\255\40\255\255\255\255")
  for mode, right in pairs({ MASK = lit, OPAQUE = dark, BLEND = dark }) do
    local model = assets:model(gltf.write(function(accessor)
      local square = gltf.square(accessor)
      square.material = 0
      return {
        nodes = { { mesh = 0, rotation = { -math.sqrt(0.5), 0, 0, math.sqrt(0.5) }, scale = { -4, 2, 1 } } },
        meshes = { { primitives = { square } } },
        materials = { { alphaMode = mode, pbrMetallicRoughness = { baseColorTexture = { index = 0 } } } },
        textures = { { source = 0, sampler = 0 } },
        samplers = { { magFilter = 9728 } },
        images = { { uri = "halves.png" } },
      }
    end, { ["halves.png"] = halves }))
    local expect = render(function()
      draw:model(model, -15, 20, 0)
      draw:model(model, 0.75, 1, 3)
    end)
    expect(-2, -1, dark, mode)
    expect(2, -1, right, mode)
    expect(-2, 1.5, dark, mode .. " in the shadow")
    expect(-1.5, 4, lit, mode .. " in the sun")
  end
end)

test.it("the options in force and the splits can be read", function()
  local splits, options = draw.shadowSplits, { distance = 90, cascades = 3.9, split = 0.3, blend = 0.2, filter = 1 }
  options.bias, options.normalBias, options.size = 0.001, 2, 64
  local function expectSplits(near)
    local wanted = world.splits(near, { distance = 90, cascades = 3, split = 0.3 })
    for i = 1, 4 do
      test.near(splits[i], wanted[i] or 0, 1e-9)
    end
  end
  picture.render(draw, function()
    draw:setLighting({ lights = { { dir = sun, shadows = options } } })
    expectSplits(0.1)
    draw:setCamera({ position = { 0, 1, 5 }, near = 2 })
  end)
  expectSplits(2)
  test.equal(draw.shadowSplits, splits)
  test.truthy(draw.shadowEnabled)
  for name, value in pairs(options) do
    test.equal(draw["shadow" .. name:gsub("^.", string.upper)], name == "cascades" and 3 or value, name)
  end
  picture.render(draw, function()
    draw:setCamera({ position = { 0, 1, 5 }, near = 1e-4 })
    draw:setLighting({ lights = { { dir = sun, shadows = options } } })
  end)
  expectSplits(0.01)
end)

test.it("under a game's own matrix, shadows are those of the camera that it stands for", function()
  local mat4 = require("corsac.math").mat4
  local eye, target = { 500, 6, 303 }, { 509, 0, 300 }
  local function shown(setLens)
    return picture.render(picture.newDraw(48, 32), function(fresh)
      setLens(fresh)
      fresh:setLighting({ lights = { { dir = sun, shadows = { size = 256, distance = 30 } } } })
      fresh:plane(500, 0, 300, 100, 100)
      fresh:cube(507, 2, 300, 2)
      fresh:cube(516, 3, 303, 3)
    end)
  end
  for orthoHeight, lens in pairs({
    [false] = mat4.perspective(math.pi / 3, 1.5, 0.1, 1000),
    [12] = mat4.ortho(-9, 9, -6, 6, 0, 100),
  }) do
    local camera = shown(function(fresh)
      fresh:setCamera({ position = eye, target = target, orthoHeight = orthoHeight or nil })
    end)
    local matrix = shown(function(fresh)
      fresh:setViewProjection(mat4.mul(lens, mat4.lookAt(eye, target, { 0, 1, 0 })))
    end)
    local bare = shown(function(fresh)
      fresh:setCamera({ position = eye, target = target, orthoHeight = orthoHeight or nil })
      fresh:endShadowCasters()
    end)
    test.greater(camera:differences(bare, 40), 25)
    test.lessEqual(matrix:differences(camera, 40), 3)
  end
end)

test.it("bad options are errors that leave the lighting as it was", function()
  render(function()
    for _, case in ipairs({
      { { cascades = 0 }, "lupa: shadows take 1 to 4 cascades, got 0" },
      { { cascades = 5 }, "lupa: shadows take 1 to 4 cascades, got 5" },
      { { size = 8 }, "pass 16 to 8192" },
      { { size = 10000 }, "pass 16 to 8192" },
      { { bias = 0 / 0 }, "bias" },
      { { distance = "far" }, "shadows.distance" },
      { "yes", "shadows" },
    }) do
      test.includes(fails(function() draw:setLighting({ lights = { { dir = sun, shadows = case[1] } } }) end), case[2])
    end
    draw:plane(-3, 4, 0, 2, 2)
  end)(0, 0, dark)
end)

test.it("options out of their range still give a picture", function()
  for _, options in ipairs({ { distance = -5 }, { split = 7, blend = -2 }, { filter = -1, blend = 9 } }) do
    render(function() light(options) end)(0, 0, lit)
  end
end)

test.it("shapes after endShadowCasters receive shadows but cast none", function()
  local expect = render(function()
    draw:plane(-3, 4, -4, 2, 2)
    test.equal(draw.shadowRecords, nil)
    draw:endShadowCasters()
    draw:plane(-3, 4, 4, 2, 2)
    draw:setColor(1, 0, 0)
    draw:plane(0, 0.01, -4, 4, 4)
    test.deepEqual({ draw.shadowRecords, draw.drawRecordCount, draw.casterCounts }, { 1, 2 })
    test.includes(fails(function() draw:endShadowCasters() end), "once a frame")
  end)
  expect(0, -4, dark)
  expect(1.7, -4, { 204, 0, 0 })
  expect(0, 4, lit)
  render(function()
    test.equal(draw.shadowRecords, nil)
    draw:plane(-3, 4, 4, 2, 2)
  end)(0, 4, dark)
end)

test.it("each cascade draws as many records as its count", function()
  -- With even splits of 8 units, these heights put the ground in each cascade in turn.
  for cascade, height in ipairs({ 6, 12, 20, 28 }) do
    local counts = { 1, 2, 3, 99 }
    local expect = render(function()
      light({ distance = 32, split = 0 })
      draw:cube(-30, 40, -6, 2)
      draw:cube(-30, 40, -2, 2)
      draw:sphere(-30, 40, 2, 1.2)
      draw:plane(-30, 40, 6, 2, 2)
      draw:endShadowCasters(counts)
      test.equal(draw.casterCounts, counts)
    end, { position = { 0, height, 0 }, up = above.up, orthoHeight = 16 })
    test.deepEqual(counts, { 1, 2, 3, 4 })
    for z, record in pairs({ [-6] = 2, [-2] = 2, [2] = 3, [6] = 4 }) do
      expect(0, z, record <= cascade and dark or lit, "cascade " .. cascade)
    end
  end
end)

test.it("counts are wanted for the active cascades only", function()
  render(function()
    for cascade, counts in ipairs({ { -1, 1, 1, 1 }, { 1, "1", 1, 1 }, { 1, 1, 0 / 0, 1 }, { 1, 1, 1 } }) do
      local message = ("lupa: endShadowCasters wants how many records cascade %d draws"):format(cascade)
      test.equal(fails(function() draw:endShadowCasters(counts) end), message)
    end
    light({ cascades = 2 })
    draw:plane(-3, 4, 0, 2, 2)
    draw:endShadowCasters({ 0, 0 })
  end)(0, 0, lit)
end)

test.it("a caster is drawn only in the cascades that it can shade", function()
  -- From overhead, four even cascades of a narrow view along -Z are discs of radius 13 at z = -12.5, -37.5 and so on.
  local function cascadesDrawing(x, y, z)
    picture.render(draw, function()
      draw:setCamera({ position = { 0, 0, 0 }, target = { 0, 0, -1 }, orthoHeight = 5 })
      draw:setLighting({ lights = { { dir = { 0, -1, 0 }, shadows = { distance = 100, split = 0, size = 64 } } } })
      draw:cube(x, y, z)
    end)
    return draw:stats().shadowInstances
  end
  test.equal(cascadesDrawing(0, 30, -12), 1)
  test.equal(cascadesDrawing(0, 30, -25), 2)
  test.equal(cascadesDrawing(0, 30, -90), 1)
  test.equal(cascadesDrawing(0, 800, -12), 1)
  for _, at in ipairs({ { 15, 0, -12 }, { 0, 0, 3 }, { 0, 0, -103 }, { 0, -80, -12 } }) do
    test.equal(cascadesDrawing(unpack(at)), 0, table.concat(at, ", "))
  end
end)

test.it("shadow edges stay put as the camera creeps", function()
  -- The camera moves a whole pixel, which is no whole number of texels, and the picture must shift by exactly that.
  local function shown(x)
    return select(2, render(function()
      draw:rotate(0.4)
      draw:cube(-3, 4, 0, 3)
    end, { position = { x, 10, 0 }, target = { x, 0, 0 }, up = above.up, orthoHeight = 16 }))
  end
  local first = shown(0)
  for step = 1, 3 do
    shown(step / 4):expectAll(function(x, y)
      return x > 26 and x + step < 64 and { first:at(x + step, y) } or nil
    end, 1)
  end
end)
