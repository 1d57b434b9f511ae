-- Packing a mesh's vertices must not show.

local picture = require("tests.support.picture")
local test = require("corsac.test")

local size = 64
local draw, assets = picture.newDraw(size, size)

-- Squares that face +Z, each { left, right, bottom, top, z =, u = { left, right } }.
local function squares(list, stride)
  local vertices, indices = {}, {}
  for i, square in ipairs(list) do
    local u = square.u or { 0, 0 }
    for _, corner in ipairs({ { 1, 3 }, { 2, 3 }, { 2, 4 }, { 1, 4 } }) do
      local vertex = { square[corner[1]], square[corner[2]], square.z or 0, 0, 0, 1, u[corner[1]], 0.5, -1 }
      table.move(vertex, 1, stride or 8, #vertices + 1, vertices)
    end
    for _, corner in ipairs({ 0, 1, 2, 0, 2, 3 }) do
      table.insert(indices, 4 * (i - 1) + corner)
    end
  end
  return vertices, indices, stride
end

-- A post 0.04 wide in a level of that extent, all times `unit`.
local function level(extent, unit, stride)
  local post = { 0.01 * unit, 0.05 * unit, -unit, unit }
  return squares({ post, { -0.3 * extent * unit, 0.7 * extent * unit, -3 * unit, -2 * unit } }, stride)
end

local function close(height, body)
  return picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 10 }, orthoHeight = height })
    body()
  end)
end

local function expectPost(body)
  close(0.128, body):expectAll(function(x)
    return x >= 37 and x < 57 and { 255, 255, 255 } or { 0, 0, 0 }
  end)
end

test.it("a small part of a large mesh stays where it is, in any units", function()
  local cases = { { 10, 1 }, { 250, 1 }, { 4000, 1 }, { 1e6, 1 }, { 4000, 1e-3 }, { 4000, 100 }, { 4000, 1, 9 } }
  for _, case in ipairs(cases) do
    local mesh = assets:mesh(level(unpack(case)))
    expectPost(function()
      draw:scale(1 / case[2], 1 / case[2], 1 / case[2])
      draw:mesh(mesh, 0, 0, 0)
    end)
  end
end)

test.it("an update may make a mesh large, and small again", function()
  local mesh, small = assets:mesh(level(1, 1)), assets:mesh(level(1, 1))
  for _, extent in ipairs({ 4000, 1, 9000 }) do
    mesh:update(level(extent, 1))
    expectPost(function()
      draw:mesh(small, 100, 0, 0)
      draw:mesh(mesh, 0, 0, 0)
    end)
  end
end)

test.it("a decal stays in front of its wall", function()
  local mesh = assets:mesh(squares({ { -1, 1, -1, 1, z = 0.002 }, { -500, 500, -500, 500 } }))
  mesh:setColors(("\255\0\0\255"):rep(4) .. ("\0\255\0\255"):rep(4))
  close(1, function()
    draw:mesh(mesh, 0, 0, 0)
  end):expectAll({ 255, 0, 0 })
end)

test.it("a texture stays in place beside a face that repeats it thousands of times", function()
  local stripes = picture.texture(assets, 64, 1, function(x)
    return x % 2 * 255, 0, 0
  end, { filter = "nearest", mipmaps = false })
  local mesh = assets:mesh(squares({ { -1, 1, -1, 1, u = { 0.25, 0.25 + 8 / 64 } }, { 2, 3, 2, 3, u = { 0, 20000 } } }))
  close(2, function()
    draw:setTexture(stripes)
    draw:mesh(mesh, 0, 0, 0)
  end):expectAll(function(x)
    return { math.floor(x / 8) % 2 * 255, 0, 0 }
  end)
end)

test.it("normals keep a gentle curve, whichever way they point", function()
  local shader = assets:shaderFromString([[
    uniform vec3 expected;
    void surface(inout Surface s) { s.color = vec4(vec3(distance(s.normal, normalize(expected)) * 500.0), 1.0); }
  ]])
  local normals = { { 0.002, 0.003, 1 }, { -0.3, 0.5, -0.81 }, { 0.7, -0.7, -0.001 }, { 0, 0, -3 }, { -1, 0, 0 } }
  for _, normal in ipairs(normals) do
    local vertices, indices = squares({ { -1, 1, -1, 1 } })
    for at = 4, #vertices, 8 do
      table.move(normal, 1, 3, at, vertices)
    end
    shader:set("expected", normal)
    close(1, function()
      draw:setShader(shader)
      draw:mesh(assets:mesh(vertices, indices), 0, 0, 0)
      draw:clearShader()
    end):expect(32, 32, { 0, 0, 0 }, 16)
  end
end)
