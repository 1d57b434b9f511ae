local picture = require("tests.support.picture")
local post = require("tests.support.post")
local test = require("corsac.test")

local it, render = test.it, post.render
local draw, assets = picture.newDraw(64, 48)
local smooth = picture.newDraw(64, 48, 4)
local black, white, red, green = { 0, 0, 0 }, { 255, 255, 255 }, { 255, 0, 0 }, { 0, 255, 0 }
local negative = { contrast = -1 }

local function fill(r, g, b, a)
  draw:setColor(r, g, b, a)
  draw:rect(0, 0, draw:viewSize())
end

local function solid(to)
  to:setClearColor(0.2, 0.4, 0.6)
  to:setCamera({ position = { 3, 4, 5 } })
  to:setLighting({ lights = { { dir = { 1, -2, 0 }, shadows = { size = 128 } } }, fog = { far = 20 } })
  to:setColor(1, 0.6, 0.2)
  to:pointLight(1, 1, 2, 4)
  to:cube(0, 1, 0, 1.5)
  to:plane(0, 0, 0, 6, 6)
  to:beginOverlay()
  to:setColor(1, 1, 1, 0.7)
  to:polygon({ 2, 2, 20, 5, 9, 17 })
end

local function flat(to)
  to:setOrtho({ width = 20, height = 20, yDown = true })
  to:setClearColor(0.2, 0.4, 0.6)
  to:setClip(2, 2, 15, 12)
  to:beginMask()
  to:circle(10, 10, 8)
  to:endMask()
  to:setColor(1, 0, 0, 0.5)
  to:rect(0, 0, 20, 20)
  to:setColor(1, 1, 1)
  to:text("Ag", 2, 0)
end

it("draws 3D, 2D, bars, clips, masks and MSAA exactly as without it", function()
  for _, to in ipairs({ draw, smooth }) do
    for _, scene in ipairs({ solid, flat }) do
      test.equal(render(to, {}, scene):differences(render(to, nil, scene)), 0)
    end
  end
  test.greater(render(smooth, {}, solid):differences(render(draw, {}, solid), 8), 20)
end)

it("lasts from frame to frame, governs all of the view, and costs nothing once cleared", function()
  local function calls(options)
    render(draw, options, function() fill(1, 0, 0) end)
    return draw:stats().drawCalls
  end
  test.equal(calls({ contrast = 1.2, gamma = 1.1, vignette = 0.3 }), 2)
  test.less(calls({ contrast = 1.2, gamma = 1.1, vignette = 0.3, hdr = true }), 4) -- a GPU adds a copy
  test.equal(calls(nil), 1)
  render(draw, nil, function()
    fill(1, 0, 0)
    draw:beginOverlay()
    draw:setPost(negative)
  end):expectAll({ 0, 255, 255 })
  picture.render(draw, function() end):expectAll(white)
end)

it("leaves the overlay sharp and ungraded", function()
  local function hud()
    draw:beginOverlay()
    draw:text("Lap 2", 3, 20)
    draw:setColor(1, 0.5, 0)
    draw:circle(50, 10, 7)
  end
  local options = { scale = 0.1, gain = 0.2, saturation = 0, bloom = 1, vignette = 1, palette = { black, { 0, 0, 1 } } }
  test.equal(render(draw, options, hud):differences(render(draw, nil, hud)), 0)
end)

it("enlarges a scaled scene in blocks, or softly", function()
  local function half() draw:rect(0, 0, 33, 48) end
  render(draw, { scale = 0.25, filter = "nearest" }, half):expectAll(function(x) return x < 32 and white or black end)
  render(draw, { scale = 0.25 }, half):expectAll(function(x)
    return { 255 * math.min(math.max((33.5 - x) / 4, 0), 1) }
  end, 1)
end)

it("averages a scene of twice the size", function()
  local shot = render(draw, { scale = 2, filter = "nearest" }, function() draw:rect(0, 0, 10.5, 48) end)
  shot:expectAll(function(x) return { x < 10 and 255 or x == 10 and 127.5 or 0 } end, 1)
end)

it("fits a fixed size between bars, by a whole number if asked", function()
  local function check(options, left, bottom, width, height)
    render(draw, options, function() draw:setClearColor(0, 1, 0) end):expectAll(function(x, y)
      return x >= left and x < left + width and y >= bottom and y < bottom + height and green or black
    end)
  end
  check({ width = 10, height = 10 }, 8, 0, 48, 48)
  check({ width = 10, height = 10, pixelPerfect = true }, 12, 4, 40, 40)
  check({ height = 10 }, 0, 0, 64, 48)
  check({ height = 10, pixelPerfect = true }, 0, 4, 64, 40)
  check({ width = 256, height = 96 }, 0, 12, 64, 24)
  check({ scale = 1e-9 }, 0, 0, 64, 48)
end)

it("shows a fixed size pixel for pixel as a target of that size would", function()
  local function scene(to)
    to:setOrtho({ width = 16, height = 16 })
    to:text("a", 1, 0)
    to:circle(12, 12, 3)
  end
  local wanted = render(picture.newDraw(16), nil, scene)
  render(draw, { width = 16, height = 16, filter = "nearest" }, scene):expectAll(function(x, y)
    return x >= 8 and x < 56 and { wanted:at((x - 8) / 3, y / 3) } or black
  end)
end)

it("keeps projection and picking in step with a fixed size", function()
  local x, y
  local shot = render(draw, { width = 24, height = 48, filter = "nearest" }, function()
    draw:setCamera({ position = { 0, 0, 10 } })
    draw:cube(2, 3, 0, 1)
    x, y = draw:project(2, 3, 0)
  end)
  shot:expect(x, y, white)
  test.equal(shot:count(function(r, _, _, _, px, py) return r > 0 and math.abs(px - x) + math.abs(py - y) > 7 end), 0)
  render(draw, { width = 24, height = 48 }, function()
    test.deepEqual({ draw:viewSize() }, { 24, 48 })
    test.deepEqual({ draw:windowToView(20, 48) }, { 0, 0 })
  end)
end)

it("gives each viewport the main view's grade, or its own", function()
  for _, to in ipairs({ draw, smooth }) do
    local shot = render(to, negative, function()
      to:setClearColor(1, 0, 0)
      for player = 1, 3 do
        to:beginView({ viewport = to:split(player, 3) })
        if player == 2 then
          to:setPost({ gain = 0.2, scale = 0.5, filter = "nearest" })
        elseif player == 3 then
          to:clearPost()
        end
        to:rect(0, 0, 8, 8)
      end
      to:endView()
      to:beginOverlay()
      to:rect(30, 0, 4, 48)
    end)
    shot:expect(4, 28, black)
    shot:expect(20, 40, { 0, 255, 255 })
    shot:expect(36, 28, { 51, 51, 51 })
    shot:expect(50, 40, { 51, 0, 0 })
    shot:expect(4, 4, white)
    shot:expect(50, 10, { 0, 255, 255 })
    shot:expect(33, 40, white)
  end
end)

it("does not process a main view that split-screen hides", function()
  local shot = render(draw, { width = 12, height = 12, gain = 0.2 }, function()
    draw:setClearColor(0, 1, 0)
    for player = 1, 2 do
      draw:beginView({ viewport = draw:split(player, 2) })
    end
    draw:endView()
  end)
  shot:expectAll(function(x) return x >= 20 and x < 44 and { 0, 51, 0 } or black end)
  test.equal(draw:stats().drawCalls, 4)
end)

it("blends a view with no clear colour over what is there, grading neither twice", function()
  local shot = render(draw, { gain = 0.5 }, function()
    fill(1, 0, 0)
    draw:beginView({ viewport = { x = 0, y = 0, width = 32, height = 48 } })
    draw:setColor(0, 1, 0, 0.5)
    draw:rect(0, 0, 8, 48)
    draw:setBlend("add")
    draw:rect(8, 0, 8, 48)
    draw:setBlend()
    draw:endView()
    draw:setColor(1, 1, 1)
    draw:rect(0, 40, 64, 8)
  end)
  shot:expectAll(function(x, y)
    return y >= 40 and { 128, 128, 128 } or x < 8 and { 64, 64, 0 } or x < 16 and { 128, 64, 0 } or { 128, 0, 0 }
  end, 1.5)
end)

it("clips a viewport that is partly, wholly or hugely off the target", function()
  local function inset(options, viewport)
    return render(draw, nil, function()
      draw:beginView({ viewport = viewport, clear = { 0, 0, 1 } })
      if options then
        draw:setPost(options)
      end
      draw:circle(20, 20, 12)
    end)
  end
  for _, x in ipairs({ -20, 99 }) do
    local viewport = { x = x, y = 25, width = 40, height = 40 }
    test.equal(inset({}, viewport):differences(inset(nil, viewport), 1), 0)
  end
  inset(negative, { x = -5e5, y = 0, width = 1e6, height = 48 }):expectAll({ 255, 255, 0 })
end)

it("grades a canvas view, keeping alpha, while the main view's scene waits", function()
  for _, msaa in ipairs({ 1, 4 }) do
    local canvas = assets:canvas(16, 16, { msaa = msaa })
    local shot = render(draw, { gain = { 1, 0.5, 1 } }, function()
      draw:setCamera({ position = { 0, 0, 4 } })
      draw:cube(0, 0, 0, 1)
      draw:beginView({ canvas = canvas, clear = { 1, 1, 1, 0 } })
      draw:setPost(negative)
      draw:setColor(0, 1, 1, 0.6)
      draw:rect(0, 0, 8, 16)
      draw:beginView({ canvas = canvas })
      draw:setPost(negative)
      draw:setColor(1, 0, 1)
      draw:rect(0, 0, 16, 4)
      draw:endView()
      draw:setColor(1, 0, 0)
      draw:cube(0, 0, -20, 30)
    end)
    picture.of(canvas:readPixels()):expectAll(function(x, y)
      return y < 4 and { 0, 255, 0, 255 } or x < 8 and { 255, 0, 0, 153 } or { 0, 0, 0, 0 }
    end, 1)
    shot:expect(32, 24, { 255, 128, 255 }, 1)
    shot:expect(5, 5, red)
  end
end)

it("starts a canvas view without the main view's grade", function()
  local canvas = assets:canvas(4, 4)
  render(draw, negative, function() draw:beginView({ canvas = canvas, clear = { 1, 0, 0 } }) end):expectAll(white)
  picture.of(canvas:readPixels()):expectAll(red)
end)

it("keeps its memory bounded while the scale changes every frame", function()
  local function sweep()
    for i = 1, 30 do
      draw:beginFrame()
      draw:setPost({ width = 200 + i, hdr = true })
      draw:endFrame()
    end
    return draw:stats().gpuMemoryBytes
  end
  test.lessEqual(sweep() and sweep(), sweep())
end)

it("draws the sky and effects, soft ones too, as without it", function()
  local smoke = require("corsac").emitter.new({ size = 2, soft = 1, extent = { 1, 0, 1 } })
  smoke:burst(5)
  local function scene(to)
    to:setSky("dawn", { shadows = false })
    for player = 1, 2 do
      to:beginView({ viewport = to:split(player, 2) })
      to:setCamera({ position = { 4 * player, 1, 3 } })
      to:plane(0, 0, 0, 4, 4)
      to:emitter(smoke)
    end
    to:endView()
  end
  for _, to in ipairs({ draw, smooth }) do
    local direct = render(to, nil, scene)
    -- Under MSAA, lavapipe's scissor lets the lower view of the direct picture reach half a pixel into the upper.
    render(to, {}, scene):expectAll(function(x, y) return y ~= 24 and { direct:at(x, y) } or nil end, 2)
  end
end)

it("draws the effects of a main view that has nothing else, over another view", function()
  local shot = render(draw, { gain = 0.2 }, function()
    draw:beginView({ clear = { 0, 1, 0 } })
    draw:endView()
    draw:billboard(32, 24, 0, 8)
  end)
  shot:expect(32, 24, { 51, 51, 51 })
  shot:expect(5, 5, { 0, 51, 0 })
end)

it("keeps the main view's depth across an inset, whichever of the two is processed", function()
  local function shot(main, inset)
    return render(draw, main, function()
      draw:setCamera({ position = { 0, 0, 10 }, orthoHeight = 48 })
      draw:cube(0, 0, -20, 32)
      draw:beginView({ viewport = { x = 24, y = 28, width = 8, height = 8 }, clear = { 0, 0, 1 } })
      draw[inset and "setPost" or "clearPost"](draw, inset)
      draw:cube(0, 0, 0, 1)
      draw:endView()
      draw:setColor(1, 0, 0)
      draw:cube(0, 0, -200, 100)
    end)
  end
  local direct = shot()
  direct:expect(32, 20, white)
  test.equal(shot(nil, { width = 64 }):differences(direct), 0)
  test.equal(shot({}, nil):differences(direct), 0)
  test.equal(shot({ scale = 0.5, filter = "nearest" }, {}):differences(direct), 0)
end)

it("gives the scene samples of its own, on a target that has none", function()
  local function blended(options)
    local shown = picture.render(picture.newDraw(16, 16), function(plain)
      plain:setPost(options)
      plain:translate2D(8, 8)
      plain:rotate2D(0.3)
      plain:rect(-5, -5, 10, 10)
    end)
    return shown:count(function(r) return r > 0 and r < 255 end)
  end
  test.equal(blended({}), 0)
  test.greater(blended({ msaa = 4 }), 20)
  test.errors(function() blended({ msaa = -1 }) end,
    "draw:setPost: msaa is -1; pass 1 for none, or a count of samples such as 4")
end)

it("blends that tint reach earlier drawing from a view with no clear colour", function()
  local function shapes(mode, camera)
    if camera then
      draw:setCamera({ position = { 32, 24, 20 }, target = { 32, 24, 0 }, orthoHeight = 48 })
    end
    draw:setColor(0.2, 0.6, 0.9, camera and 1 or 0.5)
    if camera then
      draw:cube(8, 24, 5, 16, 48, 1)
    else
      draw:rect(0, 0, 16, 48)
    end
    draw:beginMask()
    draw:rect(0, 0, 48, 48)
    draw:endMask()
    draw:setBlend(mode)
    draw:setColor(0.1, 0.15, 0.2, 0.8)
    draw:rect(8, 8, 56, 32)
    draw:setBlend()
    draw:clearMask()
  end
  local canvas = assets:canvas(64, 48)
  for _, mode in ipairs({ "multiply", "subtract", "screen", "lighten", "darken" }) do
    for _, case in ipairs({ {}, { camera = true }, { canvas = canvas }, { scale = 0.5 } }) do
      local function shown(options)
        return render(draw, nil, function()
          if case.canvas then
            draw:beginView({ canvas = canvas, clear = { 0.8, 0.4, 0.1, 1 } })
          else
            fill(0.8, 0.4, 0.1)
          end
          draw:beginView({ canvas = case.canvas })
          if options then
            draw:setPost(options)
          end
          shapes(mode, case.camera)
          draw:endView()
          if case.canvas then
            draw:setColor(1, 1, 1)
            draw:sprite(canvas, 32, 24)
          end
        end)
      end
      local plain, posted = shown(nil), shown({ scale = case.scale, filter = "nearest" })
      assert(select(3, plain:at(30, 20)) ~= select(3, plain:at(30, 2)) or plain:at(30, 20) ~= plain:at(30, 2))
      posted:expectAll(function(x, y)
        -- Lighten and darken treat a translucent shape and what shows through it separately.
        local mixed = x >= 8 and x < 16 and not case.camera and (mode == "lighten" or mode == "darken")
        return not mixed and { plain:at(x, y) } or nil
      end, 8, mode)
    end
  end
end)
