-- Textures past lupa's limits: sizes, counts, filters, wrapping, updates and release.

local ffi = require("ffi")
local ink = require("tests.support.ink")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local black, white, red, green, blue = solids.black, solids.white, solids.red, solids.green, solids.blue
local draw, assets = picture.newDraw()
local unit = solids.quadMesh(assets, 0, 0, 1, 1)

-- One that shares the atlas and one that does not.
local sides = { 16, 528 }

local function render(body)
  return picture.render(draw, body)
end

local function bytes(color, count)
  return string.char(color[1], color[2], color[3], color[4] or 255):rep(count)
end

local function filled(side, color, options)
  return assets:texture(side, side, bytes(color, side * side), options)
end

local function stretched(texture, size, ...)
  local rect = { ... }
  return render(function()
    draw:setTexture(texture)
    if rect[1] then
      draw:setTextureRect(unpack(rect))
    end
    draw:rect(0, 0, size, size)
  end)
end

test.it("a texture of any size up to the device's limit keeps every texel", function()
  local function color(x, y)
    return x % 256, y % 256, math.floor((x + y) / 256)
  end
  local most = draw.maxTextureWidth
  for _, size in ipairs({ { 512, 512 }, { 513, 70 }, { 900, 700 }, { most, 2 }, { 1, most }, { 1, 1 }, { 500, 1 } }) do
    local width, height = size[1], size[2]
    local texture = picture.texture(assets, width, height, color)
    test.match(texture, { width = width, height = height })
    render(function()
      draw:setTexture(texture)
      draw:rect(64 - width, 0, width, height)
    end):expectAll(function(x, y)
      return x >= 64 - width and y < height and { color(x + width - 64, height - 1 - y) } or black
    end, 0, width .. "x" .. height)
    texture:release()
  end
end)

test.it("thousands of small textures, interleaved with plain shapes, are one draw call", function()
  local textures = {}
  local function color(i)
    return { i % 256, math.floor(i / 256) * 16, 77 }
  end
  local shot = render(function()
    for i = 0, 4095 do
      local width, height = 1 + i % 37, 1 + i % 23
      textures[i] = i % 5 < 3 and assets:texture(width, height, bytes(color(i), width * height), {
        filter = i % 2 == 0 and "nearest" or "linear",
      }) or nil
      draw:setTexture(textures[i])
      draw:rect(i % 64, math.floor(i / 64), 1, 1)
    end
  end)
  local function expected(x, y)
    return textures[64 * y + x] and color(64 * y + x) or white
  end
  shot:expectAll(expected)
  test.equal(draw:stats().drawCalls, 1)
  render(function()
    for i = 0, 4095 do
      draw:setTexture(textures[i])
      draw:mesh(unit, i % 64, math.floor(i / 64))
    end
  end):expectAll(expected)
  test.equal(draw:stats().drawCalls, 1)
end)

test.it("large textures interleave with small ones and with each other", function()
  local colors = { red, green, blue }
  local textures = { filled(528, red), filled(16, green), filled(528, blue) }
  render(function()
    for x = 0, 63 do
      draw:setTexture(textures[x % 3 + 1])
      draw:rect(x, 0, 64, 32)
    end
    for x = 0, 63 do
      draw:setTexture(textures[x % 3 + 1])
      draw:mesh(unit, x, 32, 0, 64, 32)
    end
  end):expectAll(function(x) return colors[x % 3 + 1] end)
end)

test.it("nearest shows square texels", function()
  for _, side in ipairs(sides) do
    local texture = solids.quarters(assets, side, { filter = "nearest" })
    test.equal(texture.filter, "nearest")
    local from, to = 0.5 - 1 / side, 0.5 + 1 / side
    stretched(texture, 64, from, from, to, to):expectAll(function(x, y)
      return solids.quarterAt(x / 64, (63 - y) / 64)
    end)
  end
end)

test.it("wrap clamps, repeats or mirrors", function()
  local folds = {
    clamp = function(t) return math.min(math.max(t, 0), 1) end,
    ["repeat"] = function(t) return t % 1 end,
    auto = function(t) return t % 1 end,
    mirror = function(t) return 1 - math.abs(t % 2 - 1) end,
  }
  for wrap, fold in pairs(folds) do
    for _, side in ipairs(sides) do
      local texture = solids.quarters(assets, side, { wrap = wrap })
      test.equal(texture.wrap, wrap)
      stretched(texture, 64, -1, -2, 3, 2):expectAll(function(x, y)
        local inner = x % 8 > 1 and x % 8 < 6 and y % 8 > 1 and y % 8 < 6
        return inner and solids.quarterAt(fold(x / 16 - 1), fold(2 - y / 16)) or nil
      end, 1, wrap .. " " .. side)
    end
  end
end)

test.it("repeat filters across the seam, and auto does so only once the uv leaves 0..1", function()
  local pixels = bytes(black, 1) .. bytes(white, 1)
  local seamless = function(x) return { 255 * (1 - math.abs((x + 0.5 - 16) / 32 % 2 - 1)) } end
  stretched(assets:texture(2, 1, pixels, { wrap = "repeat" }), 64):expectAll(seamless, 2)
  stretched(assets:texture(2, 1, pixels), 64, 1, 0, 2, 1):expectAll(seamless, 2)
  stretched(assets:texture(2, 1, pixels), 64):expect(0, 0, black)
end)

test.it("without mipmaps a shrunk texture is sampled, not averaged", function()
  for _, side in ipairs({ 16, 1024 }) do
    local function dots(x, y)
      return x % 4 % 3 > 0 and y % 4 % 3 > 0 and 255 or 0, 0, 0
    end
    stretched(picture.texture(assets, side, side, dots, { mipmaps = false }), side / 4):expect(1, 1, red)
    stretched(picture.texture(assets, side, side, dots), side / 4):expect(1, 1, { 63.75, 0, 0 }, 1)
  end
end)

test.it("update replaces every pixel or a rectangle, and the mip levels follow", function()
  for _, side in ipairs(sides) do
    local texture, half = filled(side, black), side / 2
    stretched(texture, 64):expectAll(black)
    texture:update(bytes(red, side * side))
    stretched(texture, 64):expectAll(red)
    texture:update(bytes(green, half * half), half, 0, half, half)
    texture:update(ffi.new("uint8_t[?]", 4 * side * half + 1, bytes(blue, side * half)), 0, half)
    texture:update(bytes(solids.yellow, half * half), half, half)
    for _, size in ipairs({ 64, 4 }) do
      local shot = stretched(texture, size)
      for _, corner in ipairs({ { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 1 } }) do
        shot:expect(corner[1] * (size - 1), corner[2] * (size - 1), solids.quarterAt(corner[1], 1 - corner[2]), 0, side)
      end
    end
    texture:update(bytes({ 255, 255, 255, 51 }, half * half), 0, half, half, half)
    stretched(texture, 64):expect(0, 0, { 51, 51, 51 }, 1, "it is no longer opaque")
  end
end)

test.it("in mid-frame, what was drawn before an update or a release keeps the old pixels", function()
  local colors = { red, green, blue, { 0, 0, 0, 0 } }
  for _, side in ipairs(sides) do
    local fresh, own = picture.newDraw(4, 3)
    local texture = own:texture(side, side, bytes(white, side * side))
    local tile = solids.quadMesh(own, 0, 0, 1, 1, { tile = 1 })
    picture.render(fresh, function()
      fresh:setTexture(texture)
      for x, color in ipairs(colors) do
        texture:update(bytes(color, side * side))
        fresh:rect(x - 1, 0, 1, 1)
        fresh:mesh(unit, x - 1, 1)
        fresh:mesh(tile, x - 1, 2)
      end
      texture:release()
      own:texture(side, side, bytes(white, side * side))
    end):expectAll(function(x) return { unpack(colors[x + 1], 1, 3) } end, 0, side)
    fresh:release()
  end
end)

test.it("an update in mid-frame keeps the depth of earlier shapes, and counts even if the frame is dropped", function()
  local texture = filled(16, red)
  render(function()
    draw:setTexture(texture)
    draw:mesh(unit, 0, 0, 0.5, 32, 64)
    texture:update(bytes(green, 256))
    draw:rect(0, 0, 64, 64)
  end):expectAll(function(x) return x < 32 and red or green end)
  draw:beginFrame()
  draw:rect(0, 0, 64, 64)
  texture:update(bytes(blue, 256))
  stretched(texture, 64):expectAll(blue)
end)

test.it("a released texture is an error wherever it is used, and its room is reused cleanly", function()
  local texture = filled(16, red)
  local region, layer = texture:region(0, 0, 4, 4), texture.layer
  stretched(texture, 64)
  texture:release()
  texture:release()
  for _, use in ipairs({
    function() draw:setTexture(texture) end,
    function() draw:setTexture(layer) end,
    function() draw:sprite(region, 0, 0) end,
    function() draw:rect(0, 0, 1, 1) end,
    function() draw:cube(0, 0, 0) end,
    function() texture:update(bytes(red, 256)) end,
    function() return texture.layer end,
  }) do
    test.includes(test.errors(use), "was released")
  end
  stretched(assets:texture(9, 11, bytes(green, 99)), 3):expectAll(solids.box(0, 0, 3, 3, green))
end)

test.it("a white cut-out with black transparent texels leaves white as it is, at any size or angle", function()
  for _, side in ipairs({ 31, 520 }) do
    for _, cutout in ipairs({ false, true }) do
      local disc = picture.texture(assets, side, side, function(x, y)
        local value = (x / side - 0.5) ^ 2 + (y / side - 0.5) ^ 2 < 0.1 and 255 or 0
        return value, value, value, value
      end, { cutout = cutout })
      local function scene()
        draw:setCamera({ position = { 0, 1, 3 } })
        draw:setTexture(disc)
        draw:setTextureRect(0, 0, 30, 30)
        draw:plane(0, 0, 0, 60, 60)
        draw:beginOverlay()
        for i, size in ipairs({ 150, 40.5, 13.3, 5.1, 1.7 }) do
          draw:sprite(disc, 11.3 * i - 30 * (i == 1 and 1 or 0), 50.7, i, size / side)
        end
      end
      test.greater(render(scene):count(function(r) return r > 0 and r < 255 end), 30, "there are soft edges")
      render(function()
        draw:setClearColor(1, 1, 1)
        scene()
      end):expectAll(white, 1)
    end
  end
end)

test.it("nothing of a red neighbour reaches a green texture, region or tile, with MSAA too", function()
  for _, msaa in ipairs({ 1, 4 }) do
    local fresh, own = picture.newDraw(64, 64, msaa)
    local function middle(side)
      return picture.texture(own, 3 * side, 3 * side, function(x, y)
        return unpack(math.floor(x / side) == 1 and math.floor(y / side) == 1 and green or red)
      end):region(side, side, side, side)
    end
    picture.texture(own, 10, 30, function(_, y) return unpack(y >= 10 and y < 20 and green or red) end)
    local packed = {}
    for i = 1, 16 do
      packed[i] = own:texture(13, 16, bytes(i == 4 and green or red, 13 * 16))
    end
    local tiles = solids.quadMesh(own, -50, -50, 100, 100, { tile = 1, uv = { 0, 0, 100, 100 } })
    for i, image in ipairs({ packed[4], middle(16), middle(11), middle(175), false }) do
      local shot = picture.render(fresh, function()
        fresh:setCamera({ position = { 0.3, 0.4, 3 }, target = { 0, 0, -4 } })
        fresh:setTexture(image or nil)
        fresh:rotate(1.5, 1, 0, 0)
        fresh:mesh(image and unit or tiles, 0, 0, 0, 1)
        if image then
          fresh:resetModel()
          fresh:plane(0, -0.2, -40, 4, 90)
          fresh:cube(3, 2, -30)
          fresh:beginOverlay()
          for step, size in ipairs({ 30.7, 9.3, 3.1, 1.2 }) do
            fresh:sprite(image, 14.37 * step, 50.61, step, size / image.width)
          end
        end
      end)
      test.equal(shot:count(function(r) return r > 0 end), 0, ("image %d, msaa %d"):format(i, msaa))
      test.greater(shot:count(function(_, g) return g == 255 end), 500)
    end
    fresh:release()
  end
end)

test.it("every level is multiplied by every alpha to the nearest value, in rows of any length", function()
  local width, height = 95, 64
  for first = 0, 65535, width * height do
    local straight, multiplied = {}, {}
    for i = first, first + width * height - 1 do
      local level, alpha = i % 256, math.floor(i / 256) % 256
      local function scaled(value)
        return math.floor((value * alpha + 127) / 255)
      end
      straight[#straight + 1] = string.char(level, 255 - level, level * 7 % 256, alpha)
      multiplied[#multiplied + 1] = string.char(scaled(level), scaled(255 - level), scaled(level * 7 % 256), alpha)
    end
    local function shown(texels, premultiplied)
      local options = { filter = "nearest", premultiplied = premultiplied }
      local texture = ink.assets:texture(width, height, table.concat(texels), options)
      return ink.of(function()
        ink.draw:setClearColor(0, 0, 0.5)
        ink.draw:setTexture(texture)
        ink.draw:rect(0, 0, width, height)
      end).bytes
    end
    test.truthy(shown(straight, false) == shown(multiplied, true), "the pictures differ")
  end
end)
