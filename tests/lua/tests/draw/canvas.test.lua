local picture = require("tests.support.picture")
local test = require("corsac.test")

local it = test.it
local draw, assets = picture.newDraw(32)
local clear, red, green, blue = { 0, 0, 0, 0 }, { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 }

local function into(canvas, body, color)
  draw:beginView({ canvas = canvas, clear = color })
  body()
  draw:endView()
end

local function nothing() end

-- Draws into the canvas in a frame of its own, and reads it back.
local function painted(canvas, body, color)
  picture.render(draw, function() into(canvas, body, color) end)
  return picture.of(canvas:readPixels())
end

local function flat()
  draw:setColor(1, 0.5, 0)
  draw:circle(10, 20, 8)
  draw:setColor(0, 0.5, 1, 0.5)
  draw:rect(8, 2, 20, 20)
  draw:text("F", 18, 8)
  draw:setColor(1, 1, 1)
end

local function solid()
  draw:setCamera({ position = { 3, 4, 5 } })
  draw:setLighting({ ambient = { 0.2, 0.2, 0.2 }, lights = { { dir = { 1, -2, 0 }, shadows = { size = 128 } } } })
  draw:cube(0, 1, 0, 1.5)
  draw:setColor(0, 1, 0)
  draw:plane(0, 0, 0, 6, 6)
  draw:setColor(1, 1, 1)
end

it("starts transparent, and reads back top row first", function()
  local canvas = assets:canvas(5, 3)
  test.deepEqual({ canvas.width, canvas.height }, { 5, 3 })
  picture.of(canvas:readPixels()):expectAll(clear)
  local result = painted(canvas, function()
    test.deepEqual({ draw:viewSize() }, { 5, 3 })
    draw:rect(0, 2, 1, 1)
  end)
  test.equal(result.rgba, ("\255"):rep(4) .. ("\0"):rep(56))
end)

it("takes what is drawn, and leaves the window alone", function()
  picture.render(draw, function() into(assets:canvas(32, 32), flat, { 1, 1, 1 }) end):expectAll({ 0, 0, 0 })
end)

for name, scene in pairs({ ["2D"] = flat, ["lit and shadowed 3D"] = solid }) do
  it("holds " .. name .. " as the window would, with MSAA too", function()
    test.equal(painted(assets:canvas(32, 32), scene, { 0, 0, 0 }):differences(picture.render(draw, scene), 1), 0)
    local smooth, owner = picture.newDraw(32, 32, 4)
    local result = painted(assets:canvas(32, 32, { msaa = 4 }), scene, { 0, 0, 0 })
    local plain = draw
    draw = smooth
    local expected, onPlainCanvas = picture.render(draw, scene), painted(owner:canvas(32, 32), scene, { 0, 0, 0 })
    draw = plain
    test.equal(result:differences(expected, 1), 0)
    test.equal(onPlainCanvas:differences(picture.render(draw, scene), 1), 0)
  end)
end

it("shown in the frame that draws it, looks like drawing directly", function()
  local function background()
    draw:setClearColor(0.9, 0.8, 0.3)
  end
  local direct = picture.render(draw, function()
    background()
    flat()
  end)
  for name, show in pairs({
    sprite = function(canvas) draw:sprite(canvas, 16, 16) end,
    texture = function(canvas)
      draw:setTexture(canvas)
      draw:rect(0, 0, 32, 32)
    end,
    regions = function(canvas)
      draw:sprite(canvas:region(0, 0, 32, 12), 16, 26)
      draw:sprite(canvas:region(0, 12, 32, 20), 16, 10)
    end,
  }) do
    test.equal(direct:differences(picture.render(draw, function()
      background()
      local canvas = assets:canvas(32, 32)
      into(canvas, flat)
      show(canvas)
    end), 2), 0, name)
  end
end)

it("textures a 3D shape as an image of the same pixels does", function()
  local canvas = assets:canvas(32, 32)
  local image = assets:texture(32, 32, painted(canvas, flat, { 0, 0, 0.3 }).rgba, { mipmaps = false })
  local function cube(texture)
    return picture.render(draw, function()
      draw:setCamera({ position = { 1, 1, 1.2 } })
      draw:setTexture(texture)
      draw:cube(0, 0, 0)
    end)
  end
  test.equal(cube(canvas):differences(cube(image), 3), 0)
end)

it("reads back colours that are not multiplied by their alpha", function()
  local canvas = assets:canvas(2, 1)
  painted(canvas, nothing, { 1, 0.5, 0, 0.5 }):expectAll({ 255, 128, 0, 128 }, 2)
  painted(canvas, function()
    draw:setColor(0, 0, 1, 0.5)
    draw:rect(0, 0, 2, 1)
  end):expectAll({ 85, 43, 170, 191 }, 2)
end)

for _, msaa in ipairs({ 1, 4 }) do
  it("keeps its contents across frames until it is cleared, with msaa " .. msaa, function()
    local canvas = assets:canvas(4, 1, { msaa = msaa })
    for x = 0, 2 do
      picture.render(draw, function()
        into(canvas, function()
          draw:setColor(1, 0, 0)
          draw:rect(x, 0, 1, 1)
        end)
      end)
      picture.render(draw, nothing)
    end
    painted(canvas, nothing):expectAll(function(x) return x < 3 and red or clear end)
    painted(canvas, function() draw:setClearColor(0, 1, 0) end):expectAll(green)
    painted(canvas, nothing, { 0, 0, 0, 0 }):expectAll(clear)
  end)

  it("shows what it held at each point of a frame, with msaa " .. msaa, function()
    local canvas = assets:canvas(8, 32, { msaa = msaa })
    painted(canvas, nothing, { 1, 0, 0 })
    picture.render(draw, function()
      draw:sprite(canvas, 4, 16)
      into(canvas, nothing, { 0, 1, 0 })
      draw:sprite(canvas, 12, 16)
      into(canvas, nothing, { 0, 0, 1 })
      draw:sprite(canvas, 24, 16, 0, 2)
    end):expectAll(function(x) return x < 8 and red or x < 16 and green or blue end)
  end)
end

it("keeps the window's depth across a view on a canvas, and starts each view with fresh depth", function()
  local canvas = assets:canvas(32, 32)
  local function wall(z, ...)
    draw:setCamera({ position = { 0, 0, 5 } })
    draw:setColor(...)
    draw:cube(0, 0, z - 25, 50)
  end
  picture.render(draw, function()
    wall(0, 1, 0, 0)
    into(canvas, function() wall(2, 0, 1, 0) end)
    into(canvas, function() wall(-2, 0, 0, 1) end)
    wall(-1, 1, 1, 1)
  end):expectAll(red)
  picture.of(canvas:readPixels()):expectAll(blue)
end)

it("passes a picture back and forth between two canvases in one frame", function()
  local from, to = assets:canvas(8, 1), assets:canvas(8, 1)
  picture.render(draw, function()
    into(from, function() draw:rect(0, 0, 1, 1) end)
    for _ = 1, 5 do
      into(to, function() draw:sprite(from, 5, 0.5) end, clear)
      from, to = to, from
    end
  end)
  picture.of(from:readPixels()):expectAll(function(x) return x == 5 and { 255, 255, 255, 255 } or clear end)
end)

it("clears and draws only within a viewport", function()
  local canvas = assets:canvas(8, 8)
  picture.render(draw, function()
    draw:beginView({ canvas = canvas, viewport = { 4, 0, 4, 2 }, clear = { 0, 0, 1 } })
    draw:setColor(1, 0, 0)
    draw:rect(-9, 1, 99, 99)
  end)
  picture.of(canvas:readPixels()):expectAll(function(x, y)
    return (x < 4 or y > 1) and clear or y == 0 and blue or red
  end)
end)

it("is erased by replacing with a clear colour, and keeps its alpha under add and multiply", function()
  local result = painted(assets:canvas(3, 1), function()
    for x, step in ipairs({ { "replace", 0, 0, 0, 0 }, { "add", 0, 1, 0 }, { "multiply", 0.5, 1, 1 } }) do
      draw:setBlend(step[1])
      draw:setColor(unpack(step, 2))
      draw:rect(x - 1, 0, 1, 1)
    end
  end, { 1, 0, 0 })
  result:expect(0, 0, clear)
  result:expect(1, 0, { 255, 255, 0, 255 })
  result:expect(2, 0, { 128, 0, 0, 255 }, 1)
end)

it("passes on light that was added where it is transparent", function()
  local canvas = assets:canvas(32, 32)
  picture.render(draw, function()
    draw:setClearColor(0, 0, 0.6)
    into(canvas, function()
      draw:setBlend("add")
      draw:setColor(1, 0, 0, 0.4)
      draw:rect(0, 0, 32, 32)
    end)
    draw:setBlend()
    draw:setColor(1, 1, 1)
    draw:sprite(canvas, 16, 16)
  end):expectAll({ 102, 0, 153 }, 1)
end)

it("has mipmaps of what was just drawn, if asked", function()
  local function shrunk(options)
    local canvas = assets:canvas(64, 64, options)
    return picture.render(draw, function()
      into(canvas, function()
        for x = 0, 63, 8 do
          draw:rect(x, 0, 2, 64)
        end
      end, { 0, 0, 0 })
      draw:sprite(canvas, 4, 4, 0, 1 / 8)
    end):at(4, 4)
  end
  test.near(shrunk({ mipmaps = true }), 64, 2)
  test.near(shrunk({ mipmaps = true, msaa = 4 }), 64, 2)
  test.equal(shrunk(), 0)
end)

it("takes a filter and a wrap", function()
  local function stretched(options)
    local canvas = assets:canvas(2, 1, options)
    return picture.render(draw, function()
      into(canvas, function() draw:rect(0, 0, 1, 1) end)
      draw:setTexture(canvas)
      draw:setTextureRect(0, 0, 2, 1)
      draw:rect(0, 0, 32, 32)
    end)
  end
  stretched({ filter = "nearest" }):expectAll(function(x) return { x % 16 < 8 and 255 or 0 } end)
  stretched({ filter = "nearest", wrap = "mirror" }):expectAll(function(x)
    return { (x + 8) % 32 < 16 and 255 or 0 }
  end)
  stretched({ wrap = "clamp" }):expectAll(function(x)
    return { 255 * math.max(0, math.min(1, (11.5 - x) / 8)) }
  end, 2)
end)

it("may be released or dropped in the frame that uses it", function()
  picture.render(draw, function()
    local canvas = assets:canvas(32, 32)
    draw:beginView({ canvas = canvas, clear = { 1, 0, 0 } })
    draw:endView()
    draw:sprite(canvas, 16, 16)
    draw:beginView({ canvas = canvas })
    canvas:release()
    draw:rect(0, 0, 9, 9)
    draw:beginView({ canvas = assets:canvas(8, 8) })
    collectgarbage()
    draw:rect(0, 0, 9, 9)
  end):expectAll(red)
end)

it("stays within bounded memory when one of 4 MB is dropped in each frame", function()
  local most = 0
  for _ = 1, 150 do
    draw:beginFrame()
    draw:sprite(assets:canvas(1024, 1024), 0, 0)
    draw:endFrame()
    most = math.max(most, draw:stats().gpuMemoryBytes)
  end
  test.less(most, 300 * 2 ^ 20)
end)

it("refuses misuse, and says why", function()
  local canvas, gone, image = assets:canvas(4, 4), assets:canvas(4, 4), assets:texture(1, 1, "abcd")
  local _, strangers = picture.newDraw(8)
  gone:release()
  picture.render(draw, function()
    draw:sprite(canvas, 0, 0)
    draw:setTexture(canvas)
    draw:beginView({ canvas = canvas, clear = { 0, 1, 0 } })
    for expected, misuse in pairs({
      ["the size is 0x4"] = function() assets:canvas(0, 4) end,
      ["this device's limit"] = function() assets:canvas(4, 1e6) end,
      ["assets:canvas: height"] = function() assets:canvas(4) end,
      ["msaa is -1"] = function() assets:canvas(4, 4, { msaa = -1 }) end,
      ["assets:canvas: mipmaps"] = function() assets:canvas(4, 4, { mipmaps = 1 }) end,
      ["samples"] = function() assets:canvas(4, 4, { samples = 4 }) end,
      ["draw:beginView: canvas"] = function() draw:beginView({ canvas = image }) end,
      ["another Draw"] = function() draw:beginView({ canvas = strangers:canvas(4, 4) }) end,
      ["draw:beginView: the 4x4 canvas was released"] = function() draw:beginView({ canvas = gone }) end,
      ["canvas:readPixels: the 4x4 canvas was released"] = function() gone:readPixels() end,
      ["draw:sprite: the 4x4 canvas cannot be drawn into itself"] = function() draw:sprite(canvas, 0, 0) end,
      ["draw:rect: the 4x4 canvas cannot be drawn into itself"] = function() draw:rect(0, 0, 4, 4) end,
      ["draw:cube: the 4x4 canvas cannot be drawn into itself"] = function() draw:cube(0, 0, 0) end,
      ["read it after that"] = function() canvas:readPixels() end,
      ["changed by drawing into it"] = function() canvas:update(("x"):rep(64)) end,
    }) do
      test.includes(test.errors(misuse), expected)
    end
  end)
  picture.of(canvas:readPixels()):expectAll(green)
end)
