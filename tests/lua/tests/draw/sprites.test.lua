local picture = require("tests.support.picture")
local test = require("corsac.test")

local it, pi = test.it, math.pi
local draw, assets = picture.newDraw(32)
local black, white = { 0, 0, 0 }, { 255, 255, 255 }

-- Each texel's colour tells where it is.
local function texel(x, y)
  return 10 + 10 * x, 10 + 10 * y, 200
end

local function labelled(width, height, options)
  return picture.texture(assets, width, height, texel, options or { filter = "nearest" })
end

local function sprite(...)
  local arguments = { ... }
  return picture.render(draw, function()
    draw:sprite(unpack(arguments))
  end)
end

-- `place` takes a pixel's centre to a point of the image, in texels from its top left.
local function expectImage(result, image, place, left, top)
  result:expectAll(function(x, y)
    local u, v = place(x + 0.5, y + 0.5)
    if u < 0 or v < 0 or u >= image.width or v >= image.height then
      return black
    end
    return { texel(math.floor(u) + (left or 0), math.floor(v) + (top or 0)) }
  end)
end

it("draws an image upright and centred, texel for pixel, with either filter", function()
  for _, image in ipairs({ labelled(8, 6), labelled(8, 6, {}) }) do
    expectImage(sprite(image, 16, 10), image, function(x, y) return x - 12, 13 - y end)
  end
end)

it("scales by one factor or two, and mirrors by a negative one", function()
  local image = labelled(8, 6)
  expectImage(sprite(image, 16, 16, 0, 3), image, function(x, y) return (x - 4) / 3, (25 - y) / 3 end)
  expectImage(sprite(image, 16, 16, 0, -2, 4), image, function(x, y) return (24 - x) / 2, (28 - y) / 4 end)
  expectImage(sprite(image, 16, 16, 0, 1, -1), image, function(x, y) return x - 12, y - 13 end)
  sprite(image, 16, 16, 0, 0):expectAll(black)
end)

it("turns from +X towards +Y, after scaling", function()
  local image = labelled(8, 6)
  expectImage(sprite(image, 16, 16, pi / 2, 2, 1), image, function(x, y) return (y - 8) / 2, x - 13 end)
  for _, angle in ipairs({ 0.7, -2.4, 1000.3 }) do
    local sine, cosine = math.sin(angle), math.cos(angle)
    local result = sprite(image, 16, 16, angle, 3)
    for _, at in ipairs({ { 0, 0 }, { 7, 0 }, { 3, 5 } }) do
      local x, y = 3 * (at[1] + 0.5 - 4), 3 * (3 - at[2] - 0.5)
      result:expect(16 + cosine * x - sine * y, 16 + sine * x + cosine * y, { texel(unpack(at)) })
    end
  end
end)

it("places, turns and scales about the origin", function()
  local image = labelled(8, 6)
  test.deepEqual({ image:origin() }, { 4, 3 })
  test.equal(image:setOrigin(1, 6), image)
  test.deepEqual({ image:origin() }, { 1, 6 })
  expectImage(sprite(image, 10, 10, 0, 2), image, function(x, y) return (x - 8) / 2, (22 - y) / 2 end)
  expectImage(sprite(image, 10, 10, pi), image, function(x, y) return 11 - x, y - 4 end)
end)

it("keeps the origin that an image had when it was drawn", function()
  local image = labelled(4, 4)
  local result = picture.render(draw, function()
    draw:sprite(image, 16, 16)
    draw:sprite(image:setOrigin(-4, 0), 16, 16)
  end)
  result:expect(14, 17, { texel(0, 0) })
  result:expect(20, 15, { texel(0, 0) })
end)

it("stays upright when y runs down, where it turns clockwise", function()
  local image = labelled(8, 6):setOrigin(0, 0)
  local function turned(angle)
    return picture.render(draw, function()
      draw:setOrtho({ yDown = true })
      draw:sprite(image, 10, 4, angle)
    end)
  end
  expectImage(turned(0), image, function(x, y) return x - 10, 28 - y end)
  expectImage(turned(pi / 2), image, function(x, y) return 28 - y, 10 - x end)
end)

it("is tinted by the colour, and leaves the selected texture alone", function()
  local image, other = assets:texture(1, 1, "\200\100\50\255"), labelled(2, 1)
  local result = picture.render(draw, function()
    draw:setTexture(other)
    draw:setTextureRect(0.5, 0, 1, 1)
    draw:setColor(1, 0.5, 0, 0.5)
    draw:sprite(image, 8, 8, 0, 8)
    draw:setColor(1, 1, 1)
    draw:rect(20, 20, 8, 8)
  end)
  result:expect(8, 8, { 100, 25, 0 }, 1)
  result:expect(21, 21, { texel(1, 0) })
end)

it("cuts regions, and regions of regions, each with an origin of its own", function()
  local sheet = labelled(16, 16):setOrigin(0, 0)
  local region = sheet:region(3, 5, 10, 8)
  test.deepEqual({ region.width, region.height, region:origin() }, { 10, 8, 5, 4 })
  expectImage(sprite(region, 16, 16), region, function(x, y) return x - 11, 20 - y end, 3, 5)
  local inner = region:region(2, 1, 4, 2)
  expectImage(sprite(inner, 16, 16), inner, function(x, y) return x - 14, 17 - y end, 5, 6)
end)

it("cuts a grid row by row, with a margin and spacing, and leaves out partial cells", function()
  local sheet = labelled(20, 14)
  test.equal(#sheet:grid(4), 15)
  local cells = sheet:grid(4, 2, 1, 2)
  test.equal(#cells, 9)
  for i, cell in ipairs(cells) do
    local left, top = 1 + 6 * ((i - 1) % 3), 1 + 4 * math.floor((i - 1) / 3)
    expectImage(sprite(cell, 2, 1), cell, function(x, y) return x, 2 - y end, left, top)
  end
end)

it("keeps regions of one rectangle apart, and refuses one of a released texture", function()
  local source = assets:texture(4, 4, ("\255"):rep(64))
  local first, second = source:region(0, 0, 2, 4), source:region(0, 0, 2, 4)
  test.falsy(first == second)
  first:setOrigin(0, 1)
  test.deepEqual({ first:origin() }, { 0, 1 })
  test.deepEqual({ second:origin() }, { 1, 2 })
  test.deepEqual({ source:region(0, 0, 2, 4):origin() }, { 1, 2 })
  test.match(second:region(1, 1, 1, 3), { width = 1, height = 3 })
  source:release()
  local problem = select(2, pcall(source.region, source, 0, 0, 2, 4))
  test.includes(problem, "image:region")
  test.includes(problem, "released")
end)

it("keeps a sheet for as long as one of its regions", function()
  local cell = labelled(8, 8):grid(4)[4]
  collectgarbage()
  collectgarbage()
  picture.texture(assets, 8, 8, function() return 255, 0, 0 end)
  expectImage(sprite(cell, 2, 2), cell, function(x, y) return x, 4 - y end, 4, 4)
end)

-- From magnified to a few pixels, at fractional places and angles.
local function scatter(target, image)
  for i = 0, 15 do
    local size = 14 * 0.85 ^ i
    target:sprite(image, 4.13 + i % 4 * 8.21, 4.37 + math.floor(i / 4) * 7.9, i * 0.41, size / image.width,
      size / image.height / (1 + i % 3))
  end
end

it("never shows a cell's neighbours, at any size or angle, with MSAA too", function()
  for _, msaa in ipairs({ 1, 4 }) do
    local target, owner = picture.newDraw(32, 32, msaa)
    for _, size in ipairs({ 5, 16, 350 }) do
      for _, filter in ipairs({ "linear", "nearest" }) do
        local sheet = picture.texture(owner, 3 * size, 3 * size, function(x, y)
          local middle = math.floor(x / size) == 1 and math.floor(y / size) == 1
          return middle and 0 or 255, middle and 255 or 0, 0
        end, { filter = filter })
        local result = picture.render(target, function() scatter(target, sheet:grid(size)[5]) end)
        local note = ("%d texels, %s, msaa %d"):format(size, filter, msaa)
        test.equal(result:count(function(r) return r > 0 end), 0, note)
        test.greater(result:count(function(_, g) return g == 255 end), 150, note)
      end
    end
  end
end)

it("leaves no dark rim around a white cut-out whose clear texels are black", function()
  local disc = picture.texture(assets, 16, 16, function(x, y)
    local level = (x - 7.5) ^ 2 + (y - 7.5) ^ 2 < 36 and 255 or 0
    return level, level, level, level
  end)
  picture.render(draw, function()
    draw:setClearColor(1, 1, 1)
    scatter(draw, disc)
    draw:sprite(disc, 16, 16, 0.3, 2.5)
  end):expectAll(white, 1)
end)

it("averages a fine pattern when it is drawn small", function()
  local checks = picture.texture(assets, 64, 64, function(x, y) return (x + y) % 2 * 255, 0, 0 end)
  sprite(checks, 16.3, 16.1, 0.2, 0.21):expectAll(function(x, y)
    return math.abs(x - 16) < 5 and math.abs(y - 16) < 5 and { 128 } or nil
  end, 3)
end)

it("is the same at its own size as at a scale just above 1, under any transform, blend or size of view", function()
  local checks = picture.texture(assets, 16, 12, function(x, y) return (x + y) % 2 * 255, 9 * x, 9 * y, 200 end)
  local images = { checks, labelled(5, 7, { emission = 0.5 }), labelled(600, 3, {}), labelled(3, 600, {}) }
  images[2]:setOrigin(1, 2)
  for _, prepare in ipairs({
    function() end,
    function() draw:setOrtho({ yDown = true }) end,
    function() draw:setOrtho({ width = 100, height = 100 }) end,
    function() draw:setOrtho({ width = 32, height = 100 }) end,
    function() draw:scale2D(0.3) end,
  }) do
    local function shown(...)
      local rest = { ... }
      return picture.render(draw, function()
        prepare()
        for i = 0, 23 do
          draw:setBlend(i % 12 < 9 and "alpha" or "add")
          for _ = 1, 2 do
            draw:setColor(1, i / 23, 1, 1 - i % 2 / 2)
            draw:sprite(images[i % 7 % 4 + 1], 5 * i % 31 + 0.25, 7 * i % 29 + 0.25, unpack(rest))
          end
        end
      end)
    end
    test.equal(shown():differences(shown(0, 1 + 1e-9), 1), 0)
  end
end)

it("draws shapes, sprites of many textures and glyphs in order, in one draw call", function()
  local images = {}
  for i = 1, 8 do
    images[i] = picture.texture(assets, 4 * i, 4, function() return 30 * i, 0, 0 end)
  end
  local result = picture.render(draw, function()
    for i, image in ipairs(images) do
      draw:push2D()
      draw:translate2D(4 * i - 4, 0)
      draw:setBlend("add")
      draw:text(i, 0, 8)
      draw:setBlend("alpha")
      draw:rect(0, 0, 32, 8)
      draw:circle(2, 20, 3, { outline = i })
      draw:arc(2, 26, 4, 0, i)
      draw:polygon({ 0, 12, 4, 12, 2, 16 })
      draw:nineSlice(image, 0, 28, 4, 4, 1)
      draw:sprite(image, 2 * i, 2)
      draw:pop2D()
    end
  end)
  test.equal(draw:stats().drawCalls, 1)
  result:expectAll(function(x, y)
    return y < 4 and { 30 * (math.floor(x / 4) + 1), 0, 0 } or y < 8 and white or nil
  end)
end)

it("draws small and large textures and canvases in one call", function()
  local small, largest = labelled(4, 4), assets:texture(512, 1, ("abcd"):rep(512))
  local large, canvas = assets:texture(513, 1, ("abcd"):rep(513)), assets:canvas(4, 4)
  local function calls(images)
    picture.render(draw, function()
      for _, image in ipairs(images) do
        draw:sprite(image, 9, 9)
        draw:circle(9, 9, 2)
      end
    end)
    return draw:stats().drawCalls
  end
  test.equal(calls({ small, large, largest, large, small }), 1)
  test.equal(calls({ large, small, canvas, largest, canvas, large }), 1)
end)

it("refuses bad input, says why, and draws none of it", function()
  local image, gone = labelled(8, 8), labelled(8, 8)
  local cell = gone:region(0, 0, 2, 2)
  local _, strangers = picture.newDraw(8)
  picture.render(draw, function()
    draw:sprite(cell, -50, 0)
    gone:release()
    for expected, misuse in pairs({
      ["draw:sprite: image"] = function() draw:sprite(nil, 0, 0) end,
      ["fox.png"] = function() draw:sprite("fox.png", 0, 0) end,
      ["draw:sprite: y"] = function() draw:sprite(image, 0) end,
      ["angle is"] = function() draw:sprite(image, 0, 0, 0 / 0) end,
      ["scaleY is"] = function() draw:sprite(image, 0, 0, 0, 1, math.huge) end,
      ["draw:sprite: the 8x8 texture was released"] = function() draw:sprite(cell, 9, 9) end,
      ["image:grid: the 8x8 texture was released"] = function() gone:grid(2) end,
      ["another Draw"] = function() draw:sprite(strangers:texture(1, 1, "abcd"), 9, 9) end,
      ["image:setOrigin: x is"] = function() image:setOrigin(0 / 0, 0) end,
      ["4x4 pixels at 6, 0 are not a part of the 8x8 image"] = function() image:region(6, 0, 4, 4) end,
      ["0x4 pixels"] = function() image:region(0, 0, 0, 4) end,
      ["image:region: x"] = function() image:region(0.5, 0, 4, 4) end,
      ["no 9x9 cell fits"] = function() image:grid(9) end,
      ["cells are 0x0"] = function() image:grid(0) end,
      ["spacing -1"] = function() image:grid(2, 2, 0, -1) end,
    }) do
      test.includes(test.errors(misuse), expected)
    end
  end):expectAll(black)
end)

it("keeps the picture of a turned sprite that reaches past two sides of a target with a mask", function()
  local large, largeAssets = picture.newDraw(64)
  local image = picture.texture(largeAssets, 32, 32, function(x, y) return 8 * x, 8 * y, 200 end)
  local function shown(angle, masks)
    return picture.render(large, function()
      large:rotate2D(0.2)
      large:sprite(image, 54.3, 15, angle, 2)
      if masks then
        large:beginMask()
        large:rect(0, 0, 1, 1)
        large:endMask()
      end
    end)
  end
  for step = 1, 12 do
    -- A pixel whose centre is on the sprite's edge may fall either way.
    test.less(shown(step / 10, true):differences(shown(step / 10, false), 2), 3, "at the angle " .. step / 10)
  end
end)
