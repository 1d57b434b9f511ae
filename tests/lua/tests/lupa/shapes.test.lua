-- Where shapes land: their sizes and defaults, the model stack, the camera, depth and blending.

local lmath = require("lupa.math")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("lde-test")

local mat4, vec3 = lmath.mat4, lmath.vec3
local black, white, red, green, box = solids.black, solids.white, solids.red, solids.green, solids.box
local draw, assets = picture.newDraw()
local unit = solids.quadMesh(assets, 0, 0, 1, 1)

local function render(body)
  return picture.render(draw, body)
end

-- 16 pixels to a unit at every depth, with the origin in the middle.
local function renderFrom(eye, up, body)
  return render(function()
    local view = mat4.lookAt(vec3.new(unpack(eye)), vec3.new(0, 0, 0), vec3.new(unpack(up)))
    draw:setViewProjection(mat4.mul(mat4.ortho(-2, 2, -2, 2, 0, 20), view))
    body()
  end)
end

local function front(body)
  return renderFrom({ 0, 0, 10 }, { 0, 1, 0 }, body)
end

-- -Z is up the picture.
local function above(body)
  return renderFrom({ 0, 10, 0 }, { 0, 0, -1 }, body)
end

test.it("a rect covers the pixels whose centres it holds, from the bottom left, whatever the model matrix", function()
  render(function()
    draw:translate(9, 9, 0)
    draw:scale(3)
    draw:rect(3, 5, 20, 10)
  end):expectAll(box(3, 5, 23, 15))
  render(function() draw:rect(3.4, 5.6, 2.2, 1.2) end):expectAll(box(3, 6, 6, 7))
  render(function() draw:rect(23, 15, -20, -10) end):expectAll(box(3, 5, 23, 15))
  render(function() draw:rect(5, 5, 0, 10) end):expectAll(black)
  render(function() draw:rect(-1e6, -1e6, 2e6, 2e6) end):expectAll(white)
end)

test.it("a cube is centred, and its size is its edge", function()
  front(function() draw:cube(0, 0, 0) end):expectAll(box(24, 24, 40, 40))
  front(function() draw:cube(0.5, -0.25, 0, 2) end):expectAll(box(24, 12, 56, 44))
  above(function() draw:cube(0, 0, -1, 0.5) end):expectAll(box(28, 44, 36, 52))
end)

test.it("a plane is centred in XZ, 1 by 1 by default, and shows from below", function()
  above(function() draw:plane(0, 0, 0) end):expectAll(box(24, 24, 40, 40))
  above(function() draw:plane(0, 0, 0, 3) end):expectAll(box(8, 24, 56, 40))
  above(function() draw:plane(1, 0, 0.5, 0.5, 2) end):expectAll(box(44, 8, 52, 40))
  renderFrom({ 0, -10, 0 }, { 0, 0, 1 }, function() draw:plane(0, 0, 0) end):expectAll(box(24, 24, 40, 40))
end)

test.it("a sphere has a radius of 1 by default, and half as many rings as segments", function()
  local function disc(cx, cy, radius)
    return solids.outline(0.5, function(x, y) return math.sqrt((x - cx) ^ 2 + (y - cy) ^ 2) - radius end)
  end
  front(function() draw:sphere(0, 0, 0) end):expectAll(disc(32, 32, 16))
  front(function() draw:sphere(0.25, 0, 0, 1.5) end):expectAll(disc(36, 32, 24))
  local diamond = solids.outline(0.1, function(x, y) return math.abs(x - 32) + math.abs(y - 32) - 16 end)
  above(function() draw:sphere(0, 0, 0, 1, 4) end):expectAll(diamond)
  front(function() draw:sphere(0, 0, 0, 1, 4) end):expectAll(diamond)
  -- Three segments still have two rings: one corner at +X, and two at x = -0.5.
  front(function() draw:sphere(0, 0, 0, 1, 3) end):expectAll(solids.outline(0.1, function(x, y)
    return math.max(x - 32, 2 * (32 - x)) + math.abs(y - 32) - 16
  end))
end)

test.it("a mesh is at the origin by default, and one scale serves all three axes", function()
  front(function() draw:mesh(unit) end):expectAll(box(32, 32, 48, 48))
  front(function() draw:mesh(unit, -1, -2, 0, 2) end):expectAll(box(16, 0, 48, 32))
  front(function() draw:mesh(unit, -1, -2, 0, 2, 0.5) end):expectAll(box(16, 0, 48, 8))
  local cube = assets:cube()
  above(function() draw:mesh(cube, 0, 0, 0, 2, 1) end):expectAll(box(16, 16, 48, 48))
  above(function() draw:mesh(cube, 0, 0, 0, 2, 1, 0.5) end):expectAll(box(16, 28, 48, 36))
end)

test.it("each transform applies before the earlier ones, and none moves the x, y, z arguments", function()
  render(function()
    draw:translate(30, 10, 0)
    draw:rotate(math.pi / 2, 0, 0, 1)
    draw:scale(2, 3)
    draw:translate(1, 0, 0)
    -- 0..4 by 0..2, moved to 1..5, scaled to 2..10 by 0..6, and turned to -6..0 by 2..10.
    draw:mesh(unit, 5, 7, 0, 4, 2)
  end):expectAll(box(29, 19, 35, 27))
  above(function()
    draw:scale(2, 1)
    draw:cube(0.5, 0, 0)
  end):expectAll(box(24, 16, 56, 48), 0, "z follows x")
  front(function()
    draw:scale(0.5)
    draw:cube(1, 0, 0)
  end):expectAll(box(44, 28, 52, 36))
end)

test.it("rotate is right-handed, about +Y by default, and takes an axis of any length with parts left out", function()
  local function turned(view, ...)
    local arguments = { n = select("#", ...), ... }
    return view(function()
      draw:rotate(unpack(arguments, 1, arguments.n))
      draw:translate(1, 0.5, 0)
      draw:cube(0, 0, 0, 0.5)
    end)
  end
  turned(above, math.pi / 2):expectAll(box(28, 44, 36, 52), 0, "+X turns to -Z")
  turned(above, math.pi / 2, 5):expectAll(box(44, 20, 52, 28), 0, "about X, +Y turns to +Z")
  turned(front, math.pi / 2, nil, nil, 0.1):expectAll(box(20, 44, 28, 52), 0, "about Z, +X turns to +Y")
  turned(front, math.pi, 3, 3):expectAll(box(36, 44, 44, 52), 0, "about the diagonal, X and Y change places")
end)

test.it("the model stack is 32 deep, ignores a surplus pop, and resets to one identity", function()
  render(function()
    for _ = 1, 31 do
      draw:pushModel()
      draw:translate(1, 0, 0)
    end
    test.includes(test.errors(function() draw:pushModel() end), "32 deep")
    draw:popModel()
    draw:mesh(unit)
  end):expectAll(box(30, 0, 31, 1))
  picture.frame(draw, function()
    draw:resetModel()
    draw:translate(0, 5, 0)
    draw:popModel()
    draw:mesh(unit)
  end):expectAll(box(0, 5, 1, 6))
end)

test.it("the camera looks at the origin with +Y up and a vertical fov of pi/3, at the target's aspect", function()
  local wide = picture.newDraw(96, 48)
  picture.render(wide, function()
    -- From here the view is 4 units high at z = 0.
    wide:setCamera({ position = { z = 2 / math.tan(math.pi / 6) } })
    wide:mesh(unit, 1, 0.5)
  end):expectAll(box(60, 30, 72, 42))
end)

test.it("the camera takes target, up and fov as lists, named parts or vec3s", function()
  for _, camera in ipairs({
    { position = { 1, 0, 4 }, target = { 1 }, up = { 1, 0, 0 }, fov = math.pi / 2 },
    { position = { x = 1, z = 4 }, target = { x = 1, z = -7 }, up = { x = 2, y = 0 }, fov = math.pi / 2 },
    { position = vec3.new(1, 0, 4), target = vec3.new(1, 0, 0), up = vec3.new(1, 0, 1), fov = math.pi / 2 },
  }) do
    -- +X is up, so +Y is left; a unit is 8 pixels.
    render(function()
      draw:setCamera(camera)
      draw:mesh(unit, 2, 0, 0, 1, 2)
    end):expectAll(box(16, 40, 32, 48))
  end
  test.includes(test.errors(function() draw:setCamera({ target = { 0, 0, 1 } }) end), "no position")
end)

test.it("near and far clip, at 0.1 and 1000 by default", function()
  local function shows(distance, near, far)
    return render(function()
      draw:setCamera({ position = { 0, 0, 0 }, target = { 0, 0, -1 }, near = near, far = far })
      draw:mesh(unit, -distance, -distance, -distance, 2 * distance)
    end):at(32, 32) == 255
  end
  test.deepEqual({ shows(0.099), shows(0.101), shows(990), shows(1010) }, { false, true, true, false })
  test.deepEqual({ shows(1.9, 2), shows(2.1, 2), shows(2.9, 2, 3), shows(3.1, 2, 3) }, { false, true, true, false })
end)

test.it("a camera that looks along its up vector, has none, or is on its target still shows the scene", function()
  for _, camera in ipairs({
    { position = { 0, 2.5, 0 } },
    { position = { 0, -2.5, 0 } },
    { position = { 0, 0, 2.5 }, up = { 0, 0, 1 } },
    { position = { 2.5, 0, 0 }, up = { 0, 0, 0 } },
    { position = { 0, 0, 2.5 }, target = { 0, 0, 2.5 } },
  }) do
    camera.fov = math.pi / 2
    render(function()
      draw:setCamera(camera)
      draw:cube(0, 0, 0)
    end):expectAll(box(24, 24, 40, 40))
  end
  render(function()
    draw:setCamera({ position = { 0, 2, 0 }, fov = math.pi / 2 })
    draw:plane(0.5, 0, -1)
  end):expectAll(box(32, 40, 48, 56), 0, "from above, -Z is up")
end)

test.it("setViewProjection copies its matrix, and it and setOrtho forget the camera", function()
  render(function()
    local matrix = mat4.ortho(0, 8, 0, 16, -1, 1)
    draw:setCamera(solids.frontCamera())
    draw:setViewProjection(matrix)
    mat4.orthoInto(matrix, 0, 1, 0, 1, -1, 1)
    draw:resize()
    draw:rect(1, 1, 1, 1)
  end):expectAll(box(8, 4, 16, 8))
  picture.frame(draw, function()
    draw:setCamera(solids.frontCamera())
    draw:setOrtho()
    draw:resize()
    draw:rect(1, 1, 1, 1)
  end):expectAll(box(1, 1, 2, 2))
end)

test.it("in 2D a greater z is nearer, rects are at 0, and nothing shows outside -1 to 1", function()
  local shot = render(function()
    draw:setColor(1, 0, 0)
    for i, z in ipairs({ 1.01, 0.99, 0.01, 0, -0.01, -0.99, -1.01 }) do
      draw:mesh(unit, i - 1, 0, z, 1, 2)
    end
    draw:setColor(0, 1, 0)
    draw:rect(0, 1, 7, 1)
  end)
  for i, colors in ipairs({
    { black, green }, { red, red }, { red, red }, { red, green }, { red, green }, { red, green }, { black, green },
  }) do
    shot:expect(i - 1, 0, colors[1])
    shot:expect(i - 1, 1, colors[2])
  end
end)

test.it("at equal depth the later shape wins, even among meshes that take turns", function()
  local other = solids.quadMesh(assets, 0, 0, 1, 1)
  local shot = render(function()
    for i, mesh in ipairs({ unit, other, unit, other, unit }) do
      draw:setColor(i / 5, 0, 0)
      draw:mesh(mesh, 8 * (i - 1), 0, 0, 64)
    end
  end)
  for i = 1, 5 do
    shot:expect(8 * i - 4, 4, { 51 * i, 0, 0 })
  end
end)

test.it("translucent and even invisible shapes write depth, and nothing is sorted", function()
  local shot = render(function()
    draw:setColor(1, 0, 0, 0.2)
    draw:mesh(unit, 0, 0, 0.5, 8)
    draw:setColor(1, 0, 0, 0)
    draw:mesh(unit, 8, 0, 0.5, 8)
    draw:rect(24, 0, 8, 8)
    draw:setColor(0, 1, 0)
    draw:mesh(unit, 0, 0, -0.5, 64)
    draw:setColor(1, 0, 0, 0.2)
    draw:mesh(unit, 16, 0, 0.5, 8)
  end)
  shot:expect(4, 4, { 51, 0, 0 }, 1)
  shot:expect(12, 4, black)
  shot:expect(20, 4, { 51, 204, 0 }, 1)
  shot:expect(28, 4, black)
end)

test.it("blends source over destination, in order, and the picture stays opaque", function()
  local shot = render(function()
    draw:setClearColor(0, 0, 1)
    draw:setColor(1, 0, 0, 0.4)
    draw:rect(0, 0, 16, 8)
    draw:setColor(0, 1, 0, 0.6)
    draw:mesh(unit, 8, 0, 0, 16, 8)
    draw:setTexture(solids.plain(assets, { 255, 255, 0, 102 }))
    draw:setColor(1, 0.4, 1, 0.6)
    draw:rect(32, 0, 8, 8)
  end)
  shot:expect(4, 4, { 102, 0, 153, 255 }, 1)
  shot:expect(12, 4, { 102 * 0.4, 153, 153 * 0.4, 255 }, 1)
  shot:expect(20, 4, { 0, 153, 102, 255 }, 1)
  shot:expect(36, 4, { 255 * 0.24, 102 * 0.24, 255 * 0.76, 255 }, 1)
end)

test.it("no face is culled: winding is irrelevant, and a solid shows from inside or cut by the near plane", function()
  local reversed = assets:mesh(solids.quad(0, 0, 1, 1), { 2, 1, 0, 0, 2, 3 })
  front(function() draw:mesh(reversed) end):expectAll(box(32, 32, 48, 48))
  for _, shape in ipairs({ "cube", "sphere" }) do
    render(function()
      draw:setCamera({ position = { 0, 0, 0.1 } })
      draw[shape](draw, 0, 0, 0, 4)
    end):expectAll(white, 0, shape)
    render(function()
      draw:setCamera({ position = { 0, 0, 1.05 }, near = 0.5, fov = 0.5 })
      draw[shape](draw, 0, 0, 0, shape == "cube" and 2 or 1)
    end):expectAll(white, 0, shape)
  end
  -- The far faces of a translucent solid show through if they come first, and are hidden if they come last.
  local shot = front(function()
    draw:setColor(1, 1, 1, 0.4)
    draw:cube(-1, 0, 0)
    draw:rotate(math.pi)
    draw:cube(1, 0, 0)
  end)
  local left, right = shot:at(16, 32), shot:at(48, 32)
  test.near(math.min(left, right), 255 * 0.4, 1)
  test.near(math.max(left, right), 255 * 0.64, 1)
end)

test.it("edges are not antialiased", function()
  local shot = front(function()
    draw:rotate(0.5, 0, 0, 1)
    draw:cube(0, 0, 0, 2)
  end)
  test.equal(shot:count(function(r) return r > 0 and r < 255 end), 0)
  test.near(shot:count(function(r) return r == 255 end), 32 * 32, 8)
end)

test.it("a scene a million units from the origin looks the same, and follows steps of 0.01", function()
  local function at(far, step)
    return render(function()
      local x = far + step
      draw:setCamera({ position = { x, far, far + 0.82 }, target = { x, far, far }, fov = math.pi / 2 })
      draw:cube(far + 0.5, far + 0.5, far)
    end)
  end
  for step = 0, 2 do
    at(1e6, step / 100):expectAll(box(32 - step, 32, 64, 64))
  end
end)
