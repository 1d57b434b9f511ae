local command = require("tests.support.command")
local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")
local world = require("tests.support.world")

local it, sky = test.it, corsac.sky
local draw, assets = picture.newDraw(32)
local none = { 0, 0, 0 }

local function scaled(r, g, b)
  return { 255 * r, 255 * g, 255 * b }
end

-- A square that fills the picture, whose vertices have this normal.
local function lit(normal, lighting)
  local vertices, indices = world.rectangle(-9, -9, 9, 9)
  for at = 0, 24, 8 do
    vertices[at + 4], vertices[at + 5], vertices[at + 6] = unpack(normal)
  end
  return picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 5 } })
    draw:setLighting(lighting)
    draw:mesh(assets:mesh(vertices, indices))
  end)
end

local function sphere(lighting)
  return picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 5 }, orthoHeight = 2 })
    draw:setLighting(lighting)
    draw:sphere(0, 0, 0, 1, 48)
  end)
end

local function colorCount(shown)
  local seen = {}
  return shown:count(function(r, g, b)
    local key = r * 65536 + g * 256 + b
    local new = not seen[key]
    seen[key] = true
    return new
  end)
end

-- Faces of 2x2 cells: red tells the face, green the column and blue the row.
local places = {
  row = function(face) return face, 0 end,
  column = function(face) return 0, face end,
  cross = function(face) return ({ 2, 0, 1, 1, 1, 3 })[face + 1], ({ 1, 1, 0, 2, 1, 1 })[face + 1] end,
}

local function load(bytes, options)
  local path = os.tmpname()
  command.write(path, bytes)
  local ok, map = pcall(assets.lightMap, assets, path, options)
  os.remove(path)
  return ok and map or error(map, 0)
end

local function faces(layout, width, height)
  return load(corsac.png.encode(width, height, picture.pixels(width, height, function(x, y)
    for face = 0, 5 do
      local column, row = places[layout](face)
      if math.floor(x / 2) == column and math.floor(y / 2) == row then
        return 40 * (face + 1), 100 * (x % 2), 200 * (y % 2)
      end
    end
    return 0, 0, 0
  end)))
end

it("gives a normal the colour of its cell, in each layout of image", function()
  local cells = {
    { { 1, 0.4, 0.4 }, { 40, 0, 0 } }, { { -1, -0.4, 0.4 }, { 80, 100, 200 } }, { { 0.4, 1, -0.4 }, { 120, 100, 0 } },
    { { -0.4, -1, -0.4 }, { 160, 0, 200 } }, { { 0.1, 0.8, 1 }, { 200, 100, 0 } },
    { { 0.9, -0.1, -1 }, { 240, 0, 200 } },
  }
  for _, map in ipairs({ faces("row", 12, 2), faces("column", 2, 12), faces("cross", 8, 6) }) do
    test.equal(map.size, 2)
    for _, cell in ipairs(cells) do
      lit(cell[1], { ambientMap = map }):expectAll(cell[2], 1)
      lit(cell[1], { ambient = none, lights = { { dir = { 0, 0, -1 } } }, sunMap = map }):expectAll(cell[2], 1)
      for i, channel in ipairs(scaled(map:at(unpack(cell[1])))) do
        test.near(channel, cell[2][i], 1e-3)
      end
    end
  end
end)

it("sums the two ramps, at their places", function()
  local map = sky.lightMap({
    sun = { none, none, { 0.8, 0, 0 }, at = { 0, 0.5, 1 } }, up = { { 0, 0, 0.2 }, { 0, 0.6, 0 } }, size = 5,
  })
  lit({ 0, 0, 1 }, { ambientMap = map }):expectAll(scaled(0.8, 0.3, 0.1), 1)
  lit({ 0, 1, 0 }, { ambientMap = map }):expectAll(scaled(0, 0.6, 0), 1)
  lit({ 0, 0, -1 }, { ambientMap = map }):expectAll(scaled(0, 0.3, 0.1), 1)
end)

it("turns the sun's map to the sun, and the ambient map only about the vertical", function()
  local map = sky.lightMap({ sun = { none, { 1, 0, 0 } }, up = { none, { 0, 1, 0 } }, size = 31 })
  for _, toSun in ipairs({ { 1, 0, 0 }, { 0, 1, 0 }, { -1, 1, 0 }, { 0, -1, 0 } }) do
    local lights = { { dir = world.plus(none, toSun, -1), color = { 0.5, 1, 1 } } }
    lit(toSun, { ambient = none, lights = lights, sunMap = map }):expectAll(scaled(0.5, 0.5, 0), 3)
  end
  lit({ 0, 1, 0 }, { ambientMap = map, sunDir = { -1, -1, 0 } }):expectAll(scaled(0.5, 1, 0), 2)
  lit({ 1, 0, 0 }, { ambientMap = map, sunDir = { -1, -1, 0 } }):expectAll(scaled(1, 0.5, 0), 2)
end)

it("changes a face's colour smoothly as the sun moves, though it is banded", function()
  local map, last = sky.lightMap({ sun = { none, { 1, 1, 1 } }, size = 5 }), nil
  for step = 0, 20 do
    local lights = { { dir = { math.sin(step / 20), -math.cos(step / 20), 0 } } }
    local now = lit({ 0, 1, 0 }, { ambient = none, lights = lights, sunMap = map }):at(16, 16)
    test.near(now, last or now, 8)
    last = now
  end
  test.less(last, 205)
end)

it("is banded unless it is filtered, and its noise follows the seed", function()
  local function shown(options)
    options.sun, options.size = { none, { 0.8, 0.8, 0.8 } }, 3
    return sphere({ ambientMap = sky.lightMap(options) })
  end
  test.equal(colorCount(shown({})), 7, "six bands, and the background")
  test.greater(colorCount(shown({ filter = "linear" })), 30)
  local noisy = shown({ noise = 0.2, seed = 1 })
  test.greater(noisy:count(function(r, g, b) return r ~= g or g ~= b end), 600)
  test.equal(noisy:differences(shown({}), 42), 0)
  test.equal(noisy:differences(shown({ noise = 0.2, seed = 1 })), 0)
  test.greater(noisy:differences(shown({ noise = 0.2, seed = 2 })), 600)
end)

it("shadows only the sun's term, and adds other lights", function()
  local shown = picture.render(draw, function()
    draw:setCamera({ position = { 0, 10, 0 }, orthoHeight = 8 })
    draw:setLighting({
      lights = {
        { dir = { 0, -1, 0 }, color = { 0, 0, 0.2 } },
        { dir = { 1, -1, 0 }, shadows = { cascades = 1, distance = 12 } },
      },
      sunMap = sky.lightMap({ up = { 0.8, 0, 0 } }),
      ambientMap = sky.lightMap({ up = { 0, 0.4, 0 } }),
    })
    draw:plane(0, 0, 0, 20, 20)
    draw:plane(-2, 4, 0, 2, 2)
    draw:setColor(0, 0, 1)
    draw:pointLight(0.125, 1, -3.125, 2)
  end)
  shown:expect(24, 16, { 0, 102, 51 }, 1)
  shown:expect(16, 16, { 204, 102, 51 }, 1)
  shown:expect(16, 28, { 204, 102, 115 }, 1)
end)

it("keeps the maps of two views apart, and holds few images when the maps change every frame", function()
  local bytes
  for frame = 1, 40 do
    local shown = picture.render(draw, function()
      for player = 1, 2 do
        draw:beginView({ viewport = draw:split(player, 2) })
        draw:setCamera({ position = { 0, 0, 2 } })
        draw:setLighting({ ambientMap = sky.lightMap({ up = { frame / 51, player / 5, 0 }, size = 32 }) })
        draw:cube(0, 0, 0)
      end
    end)
    shown:expect(16, 24, { 5 * frame, 51, 0 }, 1)
    shown:expect(16, 8, { 5 * frame, 102, 0 }, 1)
    bytes = frame == 5 and draw:stats().gpuMemoryBytes or bytes
  end
  test.lessEqual(draw:stats().gpuMemoryBytes, bytes)
end)

it("refuses bad ramps, images and lighting", function()
  local grey, many = { 0.5, 0.5, 0.5 }, {}
  for i = 1, 33 do
    many[i] = grey
  end
  for text, ramps in pairs({
    ["there is no ramp"] = {},
    ["size is 0; pass 1 to 256"] = { up = grey, size = 0 },
    ["size is 100000; pass 1 to 256"] = { up = grey, size = 100000 },
    ["noise is 2"] = { up = grey, noise = 2 },
    ["sun has 33 values"] = { sun = many },
    ["up has 2 values and 1 places"] = { up = { grey, grey, at = { 0 } } },
    ["place 2 of up.at is 0.2"] = { up = { grey, grey, at = { 0.5, 0.2 } } },
    ['sun[2] is the string "red"'] = { sun = { grey, "red" } },
    ["is NaN"] = { sun = { 0 / 0, 0, 0 } },
    ['no option "ramp"'] = { ramp = grey },
  }) do
    test.includes(test.errors(function() sky.lightMap(ramps) end), text)
  end
  test.includes(test.errors(function() faces("row", 10, 2) end), "the image is 10x2; pass six square faces")
  test.includes(test.errors(function() load("not a picture") end), "assets:lightMap")
  test.includes(test.errors(function() assets:lightMap("absent.png") end), "cannot open light map 'absent.png'")
  local map = sky.lightMap({ up = grey })
  test.includes(test.errors(function() map:at(0, 0, 0) end), "no length")
  test.includes(test.errors(function() draw:setLighting({ sunMap = map }) end), "no sun for it to follow")
  test.includes(test.errors(function() draw:setLighting({ ambientMap = grey }) end), "pass a light map")
  test.includes(test.errors(function() draw:setLighting({ sunDir = none }) end), "sunDir has no length")
end)
