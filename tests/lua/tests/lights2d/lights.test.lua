local corsac = require("corsac")
local picture = require("tests.support.picture")
local refuses = require("tests.support.refuses")
local test = require("corsac.test")
local tilemaps = require("tests.support.tilemaps")

local draw, assets = picture.newDraw(64)

local function new(options)
  options = options or {}
  options.ambient, options.resolution = options.ambient or { 0, 0, 0 }, 1
  return corsac.lights2d.new(options)
end

-- Lights a grey floor, after `add` has added to the lights.
local function lit(lights, add)
  return picture.render(draw, function()
    draw:setClearColor(0.4, 0.4, 0.4)
    if add then add() end
    lights:draw(draw)
  end)
end

local function square(x, y, side)
  return { x, y, x + side, y, x + side, y + side, x, y + side }
end

test.it("multiplies by the ambient light, and brightens up to twice", function()
  local lights = new({ ambient = { 1, 0.5, 0 } })
  lit(lights):expectAll({ 102, 51, 0 }, 1)
  local frame = lit(lights, function() lights:point(16, 48, 20, { color = { 0, 0, 1 }, intensity = 1000 }) end)
  frame:expect(16, 48, { 102, 51, 201 }, 3)
  frame:expect(16, 26, { 102, 51, 0 }, 1)
  lit(lights):expectAll({ 102, 51, 0 }, 1, "a light lasts one frame")
end)

test.it("casts a shadow that is as soft as its source is wide", function()
  for _, size in ipairs({ 0, 4, 8 }) do
    local lights = new()
    lights:addWalls({ { 23, -99, 24, -99, 24, 32, 23, 32 } })
    local function shine(shadows)
      return lit(lights, function() lights:point(4, 32, 200, { size = size, shadows = shadows }) end)
    end
    local plain, shaded = shine(false), shine(true)
    -- At twice the wall's distance, the penumbra is as wide as the source.
    for y = 16, 48 do
      local across = math.max(-1, math.min((y + 0.5 - 32) / math.max(size, 0.01), 1))
      test.near((shaded:at(43, y) / plain:at(43, y)) ^ 2, 0.5 + 0.75 * across - 0.25 * across ^ 3, 0.06)
    end
  end
end)

test.it("reaches into a wall by its depth, and never through it", function()
  local lights = new()
  lights:addWalls({ square(20, 0, 24), square(20, 20, 24) })
  local frame = lit(lights, function() lights:point(4, 20, 200, { depth = 12 }) end)
  test.greater(frame:at(21, 20), 70)
  test.less(frame:at(27, 20), frame:at(23, 20))
  frame:expect(34, 20, { 0 }, 1)
  lit(lights, function() lights:point(4, 20, 200, { depth = 1000 }) end):expect(50, 20, { 0 }, 1)
end)

test.it("lets no light out of a closed room, in any direction", function()
  local lights = new()
  lights:addOutlines(corsac.physics2d.outlines({ rows = { "######", "#....#", "#.#..#", "#....#", "######" },
    tileSize = 6,
    origin = { 14, 17 } }))
  for _, place in ipairs({ { 38, 32 }, { 20.01, 23.01 }, { 43.5, 40 }, { 32.5, 32.5 } }) do
    local frame = lit(lights, function() lights:point(place, 90, { size = 9, intensity = 50 }) end)
    frame:expectAll(function(x, y) return (x < 14 or x >= 50 or y < 17 or y >= 47) and { 0 } or nil end, 1)
    test.greater(frame:at(place[1], place[2]), 150)
  end
end)

test.it("has cones, haze, and things that move", function()
  local lights = new()
  local frame = lit(lights, function() lights:cone(32, 32, 60, math.pi / 2, 0.5) end)
  test.greater(frame:at(32, 44), 70)
  frame:expectAll(function(x, y) return math.abs(x - 31.5) > 0.56 * (y - 31) and { 0 } or nil end, 1)
  for _, add in ipairs({
    function() lights:box(24, 32, 2, 12, 0.2) end, function() lights:circle(24, 32, 5) end,
    function() lights:polygon({ 0, 0, 0, 4, 12, 0 }, 24, 27, math.pi / 2) end,
  }) do
    frame = lit(lights, function()
      add()
      lights:box(4, 32, 6, 6) -- which holds the light, and so does not shade it
      lights:point(4, 32, 200)
    end)
    frame:expect(50, 32, { 0 }, 1)
    test.greater(frame:at(50, 60), 60)
  end
  lights:setHaze(0.5)
  test.greater(picture.render(draw, function()
    lights:point(32, 32, 30)
    lights:draw(draw)
  end):at(32, 32), 120)
end)

test.it("is the same under a transform, far from the origin, and with y down", function()
  local lights = new()
  local function scene(x, scale)
    lights:box(x + 30 * scale, 20 * scale, 8 * scale, 8 * scale)
    lights:point(x + 10 * scale, 12 * scale, 70 * scale)
  end
  local plain = lit(lights, function() scene(0, 1) end)
  test.equal(plain:differences(lit(lights, function()
    draw:setOrtho({ yDown = true })
    draw:translate2D(0, 64)
    draw:scale2D(100, -100)
    draw:translate2D(-1e8, 0)
    scene(1e8, 0.01)
  end), 1), 0)
end)

test.it("lights each view of a split screen, and follows a map", function()
  local map = assets:tilemap(tilemaps.write(tilemaps.map({}, tilemaps.tileset(), tilemaps.layer("a", "0,0,0,0"))))
  local lights = new()
  lights:addMap(map, { layers = "a" })
  map:setTile("a", 1, 0, 1)
  local frame = picture.render(draw, function()
    lights:point(2, 4, 100)
    for i = 0, 1 do
      draw:beginView({ viewport = { 0, 32 * i, 64, 32 }, clear = { 0.4, 0.4, 0.4 } })
      draw:translate2D(20 * i, 0)
      lights:draw(draw)
    end
  end)
  test.deepEqual({ frame:at(22, 4) < 2, frame:at(22, 36) > 90, frame:at(42, 36) < 2 }, { true, true, true })
end)

test.it("refuses what makes no sense, and survives what is only odd", function()
  local lights = new()
  refuses("radius is -1", lights.point, lights, 0, 0, -1)
  refuses("x is", lights.point, lights, 0 / 0, 0, 1)
  refuses("in radians", lights.cone, lights, 0, 0, 1, 0, 45)
  refuses("pass 3 or more", lights.addWalls, lights, { { 0, 0, 1, 1 } })
  refuses("color", lights.point, lights, 0, 0, 1, { color = { 255, 128, 64 } })
  refuses("resolution", corsac.lights2d.new, { resolution = 0 })
  refuses("4096 lights", function()
    for _ = 1, 5000 do lights:point(0, 0, 0.1) end
  end)
  lit(lights, function() draw:scale2D(0) end):expectAll({ 0 }, 1)
  -- The frame keeps what it needs.
  test.greater(picture.render(draw, function()
    draw:setClearColor(0.4, 0.4, 0.4)
    lights:box(5, 5, 0, 0)
    lights:point(32, 32, 1e9)
    lights:draw(draw)
    lights:release()
  end):at(0, 0), 100)
  refuses("released", lights.draw, lights, draw)
end)
