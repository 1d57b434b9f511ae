-- Which texel a pixel shows: uv on each shape, the texture rect, filtering, mips, rows, emission and cutout.

local ffi = require("ffi")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("lde-test")

local black, white, red, green, blue = solids.black, solids.white, solids.red, solids.green, solids.blue
local draw, assets = picture.newDraw()
local quarters = solids.quarters(assets, 32)
local unit = solids.quadMesh(assets, 0, 0, 1, 1)

local function render(body)
  return picture.render(draw, body)
end

-- Rects and meshes are filtered by different code.
local function eachShape(check)
  check(function(x, y, width, height) draw:rect(x, y, width, height) end, "a rect")
  check(function(x, y, width, height) draw:mesh(unit, x, y, 0, width, height) end, "a mesh")
end

local function expectUpright(shot, note)
  shot:expectAll(function(x, y)
    local away = math.min(math.abs(x - 31.5), math.abs(y - 31.5)) > 2
    return away and solids.quarterAt(x / 64, 1 - y / 64) or nil
  end, 0, note)
end

local function noise(x, y)
  return (x * 37 + y * 101) % 256, (x * x + 7 * y) % 256, (x * y * 13 + 5) % 256
end

test.it("at 1:1 every texel is exact, up to the edge, and the top row is on top", function()
  local texture = picture.texture(assets, 37, 21, noise)
  eachShape(function(shape, name)
    render(function()
      draw:setTexture(texture)
      shape(3, 5, 37, 21)
    end):expectAll(function(x, y)
      return x >= 3 and x < 40 and y >= 5 and y < 26 and { noise(x - 3, 25 - y) } or black
    end, 0, name)
  end)
end)

test.it("a cube shows it upright on each side, with v = 0 at -Z on top and at +Z beneath, as a plane does", function()
  for _, view in ipairs({
    { 0, 0, 2 }, { 0, 0, -2 }, { 2, 0, 0 }, { -2, 0, 0 },
    { 0, 2, 0, up = { 0, 0, -1 } }, { 0, -2, 0, up = { 0, 0, 1 } },
  }) do
    expectUpright(render(function()
      draw:setCamera({ position = view, up = view.up, fov = math.pi / 2 })
      draw:setTexture(quarters)
      draw:cube(0, 0, 0, 2)
    end), "from " .. table.concat(view, ", "))
  end
  expectUpright(render(function()
    draw:setCamera({ position = { 0, 1, 0 }, up = { 0, 0, -1 }, fov = math.pi / 2 })
    draw:setTexture(quarters)
    draw:plane(0, 0, 0, 2, 2)
  end), "a plane")
end)

test.it("a sphere has u around +Y from +X towards +Z, and v from the top", function()
  local ramps = picture.texture(assets, 64, 64, function(x, y) return 4 * x + 2, 4 * y + 2, 0 end)
  for _, uv in ipairs({ { 0.1, 0.5 }, { 0.25, 0.25 }, { 0.6, 0.8 }, { 0.9, 0.4 } }) do
    local around, down = 2 * math.pi * uv[1], math.pi * uv[2]
    render(function()
      local eye = { 3 * math.cos(around) * math.sin(down), 3 * math.cos(down), 3 * math.sin(around) * math.sin(down) }
      draw:setCamera({ position = eye, fov = 0.1 })
      draw:setTexture(ramps)
      draw:sphere(0, 0, 0)
    end):expect(32, 32, { 256 * uv[1], 256 * uv[2], 0 }, 2)
  end
end)

test.it("setTexture takes a texture, a layer or nil, and like clearTexture resets the texture rect", function()
  for _, chosen in ipairs({ quarters, quarters.layer }) do
    expectUpright(render(function()
      draw:setTexture(quarters)
      draw:setTextureRect(0, 0, 0.5, 0.5)
      draw:setTexture(chosen)
      draw:rect(0, 0, 64, 64)
    end))
  end
  for _, clear in ipairs({ draw.setTexture, draw.clearTexture }) do
    render(function()
      draw:setTexture(quarters)
      clear(draw)
      draw:rect(0, 0, 64, 64)
    end):expectAll(white)
  end
end)

test.it("the texture rect applies to every shape, and filtering never leaves it", function()
  local shot = render(function()
    draw:setCamera({ position = { 0, 2, 3 } })
    draw:setTexture(quarters)
    draw:setTextureRect(0.5, 0, 1, 0.5)
    draw:plane(0, -1, 0, 400, 400)
    draw:cube(-1, 0, 0, 0.7)
    draw:sphere(0, 0, 0, 0.4)
    draw:rect(0.6, 0, 0.5, 0.5)
    draw:mesh(unit, -1, 0.7, 0, 0.3)
  end)
  test.equal(shot:count(function(r, _, b) return r > 0 or b > 0 end), 0)
  test.greater(shot:count(function(_, g) return g == 255 end), 3500)
  eachShape(function(shape, name)
    render(function()
      draw:setTexture(quarters)
      draw:setTextureRect(0, 0.5, 0.5, 1)
      shape(0, 0, 64, 64)
    end):expectAll(blue, 0, name)
  end)
end)

test.it("a texture rect can flip, or name one point", function()
  eachShape(function(shape, name)
    render(function()
      draw:setTexture(quarters)
      draw:setTextureRect(1, 1, 0, 0)
      shape(0, 0, 32, 32)
    end):expectAll(function(x, y)
      return x < 32 and y < 32 and solids.quarterAt((31 - x) / 32, y / 32) or black
    end, 0, name)
    render(function()
      draw:setTexture(quarters)
      draw:setTextureRect(0.75, 0.25, 0.75, 0.25)
      shape(0, 0, 64, 64)
    end):expectAll(green, 0, name)
  end)
end)

test.it("past 0..1 a texture repeats, by its rect or by a mesh's own uv", function()
  local function repeated(x, y)
    return solids.quarterAt((x - 16) % 32 / 32, (63 - y) % 32 / 32)
  end
  eachShape(function(shape, name)
    render(function()
      draw:setTexture(quarters)
      draw:setTextureRect(-0.5, 3, 1.5, 5)
      shape(0, 0, 64, 64)
    end):expectAll(repeated, 1, name)
  end)
  render(function()
    draw:setTexture(quarters)
    draw:mesh(solids.quadMesh(assets, 0, 0, 64, 64, { uv = { -0.5, 3, 1.5, 5 } }))
  end):expectAll(repeated, 1)
end)

test.it("magnifying is bilinear, and clamps half a texel from the edge", function()
  local pair = assets:texture(2, 1, "\0\0\0\255\255\255\255\255")
  eachShape(function(shape, name)
    render(function()
      draw:setTexture(pair)
      shape(0, 0, 64, 64)
    end):expectAll(function(x) return { 255 * math.min(math.max((x + 0.5 - 16) / 32, 0), 1) } end, 2, name)
  end)
end)

test.it("each mip level is the mean of four texels, down to the last", function()
  local texture = picture.texture(assets, 64, 64, noise)
  local function mean(left, top, side)
    local sum = { 0, 0, 0 }
    for i = 0, side * side - 1 do
      for channel, value in ipairs({ noise(left + i % side, top + math.floor(i / side)) }) do
        sum[channel] = sum[channel] + value / side ^ 2
      end
    end
    return sum
  end
  eachShape(function(shape, name)
    for level = 1, 6 do
      local side, size = 2 ^ level, 64 / 2 ^ level
      render(function()
        draw:setTexture(texture)
        shape(0, 0, size, size)
      end):expectAll(function(x, y)
        return x < size and y < size and mean(x * side, (size - 1 - y) * side, side) or nil
      end, 1 + level / 2, name .. " at level " .. level)
    end
  end)
end)

test.it("between two levels both count, and squeezing one axis up to four times keeps the other sharp", function()
  local stripes = picture.texture(assets, 64, 64, function(x) return x % 4 < 2 and 255 or 0, 0, 0 end)
  eachShape(function(shape, name)
    render(function()
      draw:setTexture(stripes)
      shape(0, 0, 64, 16)
    end):expectAll(function(x, y) return y < 16 and { x % 4 < 2 and 255 or 0 } or nil end, 1, name)
    -- At level 1.5 the stripes of level 1 have half their contrast, since level 2 is an even grey.
    local size = 64 / 2 ^ 1.5
    render(function()
      draw:setTexture(stripes)
      shape(0, 0, size, size)
    end):expectAll(function(x, y)
      local texel = (x + 0.5) / size * 32 - 0.5
      return x > 0 and x < 21 and y == 8 and { (255 * math.abs(texel % 2 - 1) + 127.5) / 2 } or nil
    end, 6, name)
  end)
end)

test.it("rows never mix, magnified or in any mip level", function()
  for _, height in ipairs({ 48, 30, 600 }) do
    local bands = picture.texture(assets, 16, height, function(_, y)
      return unpack(({ red, green, blue })[math.floor(3 * y / height) + 1])
    end, { rows = 3 })
    eachShape(function(shape, name)
      for _, size in ipairs({ 63, 21, 6, 3 }) do
        render(function()
          draw:setTexture(bands)
          shape(0, 0, size / 3, size)
        end):expectAll(function(x, y)
          return x == 0 and y < size and ({ blue, green, red })[math.floor(3 * y / size) + 1] or nil
        end, 0, ("%s %d high, of a texture %d high"):format(name, size, height))
      end
    end)
  end
end)

test.it("emission adds to the ambient light, lit or not", function()
  local glowing = solids.plain(assets, { 100, 50, 200 }, { emission = 0.5 })
  eachShape(function(shape, name)
    local function paint()
      draw:setTexture(glowing)
      shape(0, 0, 64, 64)
    end
    render(paint):expectAll({ 150, 75, 255 }, 1, name)
    render(function()
      draw:setLighting({ ambient = { 0, 0.5, 0.25 } })
      paint()
    end):expectAll({ 50, 50, 150 }, 1, name)
  end)
end)

test.it("cutout drops what is under half alpha, tint included, from depth too, and blends the rest", function()
  local pixels = "\255\0\0\120\255\0\0\136\255\0\0\255"
  local cutout = assets:texture(3, 1, pixels, { cutout = true })
  eachShape(function(shape, name)
    local shot = render(function()
      draw:setTexture(cutout)
      shape(0, 0, 3, 1)
      draw:setColor(1, 1, 1, 0.6)
      shape(0, 1, 3, 1)
      draw:setColor(0, 1, 0)
      draw:clearTexture()
      draw:mesh(unit, 0, 0, -0.5, 64)
    end)
    for i, color in ipairs({ green, { 136, 0, 0 }, red, green, green, { 153, 0, 0 } }) do
      shot:expect((i - 1) % 3, (i - 1) / 3, color, 1, name)
    end
  end)
end)

test.it("layers count from 0, past 256, and can be added in mid-frame", function()
  local fresh, own = picture.newDraw(30, 10)
  test.match(own:texture(2, 3, ffi.new("uint8_t[24]")), { width = 2, height = 3, emission = 0, cutout = false })
  picture.render(fresh, function()
    for i = 1, 300 do
      test.equal(fresh:addTexture(1, 1, ffi.new("uint8_t[4]", i % 256, i / 256, 0, 255)), i)
      collectgarbage("step")
      fresh:setTexture(i)
      fresh:rect((i - 1) % 30, math.floor((i - 1) / 30), 1, 1)
    end
  end):expectAll(function(x, y)
    local i = 30 * y + x + 1
    return { i % 256, math.floor(i / 256), 0 }
  end)
  local made = solids.plain(own, red, { emission = 0.25, cutout = true, notAnOption = 1 })
  test.deepEqual({ made.layer, made.emission, made.cutout }, { 301, 0.25, true })
  test.equal(solids.plain(own, red, { emission = 0.1 }).emission, 0.1)
end)

test.it("a game may keep only the number of a layer", function()
  local fresh, own = picture.newDraw(2, 1)
  for _ = 1, 50 do
    solids.plain(own, red)
  end
  local layer = solids.plain(own, green).layer
  collectgarbage()
  collectgarbage()
  local shot = picture.render(fresh, function()
    fresh:setTexture(42)
    fresh:rect(0, 0, 1, 1)
    fresh:setTexture(layer)
    fresh:rect(1, 0, 1, 1)
  end)
  shot:expect(0, 0, red)
  shot:expect(1, 0, green)
  test.includes(test.errors(function() fresh:setTexture(43) end), "layer 43")
end)
