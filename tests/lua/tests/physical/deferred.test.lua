-- A physical view with a camera lights its opaque solids afterwards, in one pass. A view with a matrix lights each as
-- it is drawn, so the two must give one picture.

local corsac = require("corsac")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local it, mat4 = test.it, corsac.math.mat4
local side = 48
local draw, assets = picture.newDraw(side)
draw:setProfiling(true)

local cube, eye, target = assets:cube(), { 0, 4, 7 }, { 0, 0.5, 0 }
local lighting = {
  physical = true,
  ambient = { 0.3, 0.3, 0.4 },
  lights = { { dir = { 0.5, -1, -0.3 }, color = { 0.7, 0.6, 0.5 } } },
  fog = { color = { 0.5, 0.6, 0.7 }, near = 4, far = 25 },
}

local function look(isForward, orthoHeight)
  draw:setCamera({ position = eye, target = target, fov = 1, near = 0.5, far = 50, orthoHeight = orthoHeight })
  draw:setLighting(lighting)
  if isForward then
    local half = orthoHeight and orthoHeight / 2
    local lens = half and mat4.ortho(-half, half, -half, half, 0.5, 50) or mat4.perspective(1, 1, 0.5, 50)
    draw:setViewProjection(lens * mat4.lookAt(eye, target, { 0, 1, 0 }))
  end
end

-- How many times the last frame lit its G-buffer.
local function lightPasses()
  draw:finish()
  for _, pass in ipairs(draw:profile().passes) do
    if pass.name == "lighting" then
      return pass.drawCalls
    end
  end
  return 0
end

-- `body(look)` draws a frame. This gives the count of its light passes.
local function compare(body)
  local function render(isForward)
    return picture.render(draw, function()
      draw:clearPost()
      draw:clearCurvature()
      body(function(orthoHeight) look(isForward, orthoHeight) end)
      draw:clearMaterial()
    end)
  end
  local forward = render(true)
  test.equal(lightPasses(), 0)
  local deferred = render(false)
  test.greater(deferred:count(function(r, g, b) return r + g + b > 30 end), side * side / 8)
  -- The two matrices differ in their last bits, which may move an edge across a pixel.
  test.less(deferred:differences(forward, 2), 6)
  return lightPasses()
end

local function solids()
  draw:setColor(0.8, 0.8, 0.8)
  draw:mesh(cube, 0, -0.5, 0, 12, 1, 12)
  draw:setColor(1, 0.5, 0.3)
  draw:sphere(-1, 1, 0, 1)
  draw:setColor(1, 1, 1)
end

local bumps = picture.texture(assets, 8, 8, function(x, y)
  return 128 + 50 * math.sin(x), 128 + 50 * math.cos(2 * y), 230
end)

it("gives every value of a material the light of lamps, with shadows, occlusion and fog", function()
  local noNormals = assets:mesh({
    -3, 0, 2, 0, 0, 0, 0, 0,   -1, 0, 2, 0, 0, 0, 0, 0,   -2, 1.5, 2, 0, 0, 0, 0, 0,
  }, { 0, 1, 2 })
  for _, case in ipairs({ { passes = 1 }, { orthoHeight = 8, passes = 1 }, { radius = 20, passes = 0 } }) do
    local passes = compare(function(start)
      start(case.orthoHeight)
      if case.radius then
        draw:setCurvature(case.radius)
      end
      draw:setPost({ ambientOcclusion = { scale = 1 } })
      draw:pointLight(0, 3, 2, 9, 1, { shadows = { size = 64 } })
      draw:spotLight(3, 3, 0, -0.3, -1, 0, 8, 0.5, 2)
      solids()
      draw:mesh(noNormals)
      draw:setMaterial({
        normalMap = bumps, metallicRoughnessMap = bumps, occlusionMap = bumps, emission = { 0, 0.2, 0 },
      })
      draw:sphere(1.2, 1, 0, 1)
      draw:setMaterial({ color = { 0.9, 0.2, 0.6 }, unlit = true })
      draw:cube(2, 0.5, 2.5, 1)
    end)
    test.equal(passes, case.passes)
  end
end)

it("lights what lies behind a translucent shape before that is blended, however often they take turns", function()
  for _, case in ipairs({ { turns = 2, passes = 2 }, { turns = 7, passes = 4 } }) do
    local passes = compare(function(start)
      start()
      for i = 1, case.turns do
        -- A change of state keeps each in a draw call of its own.
        draw:setCull("back")
        draw:setColor(1, i / 7, 0.2)
        draw:mesh(cube, 0, 0.5, i - 4, 9 - i, 9 - i, 0.2)
        draw:setCull("none")
        draw:setColor(0.2, 0.4, 1, 0.5)
        draw:mesh(cube, 0, 0.5, i - 3.5, 8.5 - i, 8.5 - i, 0.2)
      end
    end)
    test.equal(passes, case.passes)
  end
end)

local tinted = assets:shaderFromString(
  "void surface(inout Surface s) { s.color.g *= 0.4 * s.position.y; s.metallic = 0.5; s.color2 = vec4(1.0); }",
  { opaque = true }
)
local batch = assets:batch()

for name, between in pairs({
  ["a multiplied shape"] = function()
    draw:setBlend("multiply")
    draw:setColor(0.3, 1, 0.6)
    draw:cube(0, 1, 2, 2)
    draw:setBlend()
  end,
  ["a colour mask"] = function()
    draw:setColorMask(false, true, false, false)
    draw:cube(0, 1, 2, 2)
    draw:clearColorMask()
  end,
  ["a mask"] = function()
    draw:beginMask()
    draw:sphere(0, 1, 2, 1)
    draw:endMask()
    draw:cube(0, 1, 2, 2)
    draw:clearMask()
  end,
  ["a clip"] = function()
    draw:setClip(0, 0, side / 2, side)
    draw:cube(0, 1, 2, 2)
    draw:clearClip()
  end,
  ["a line"] = function() draw:line3D(-3, 1, 2, 3, 1, 2, 3) end,
  ["a game's shader"] = function()
    draw:setShader(tinted)
    draw:cube(0, 1, 2, 2)
    draw:clearShader()
  end,
  ["a retained batch"] = function()
    draw:beginBatch(batch)
    draw:cube(0, 1, 2, 2)
    draw:endBatch()
    draw:batch(batch)
  end,
  ["a translucent shape"] = function()
    draw:setColor(1, 1, 1, 0.5)
    draw:cube(0, 1, 2, 2)
  end,
  ["a billboard"] = function() draw:billboard(0, 1, 2, 2) end,
}) do
  it("keeps the picture with " .. name .. " among the solids", function()
    test.greater(compare(function(start)
      start()
      draw:setPost({ ambientOcclusion = { scale = 1, radius = 2 } })
      solids()
      between()
      draw:setColor(0.3, 0.9, 0.3)
      draw:cube(1, 1, 3, 1)
    end), 0)
  end)
end

it("lights each view and canvas by itself, and leaves what they do not cover", function()
  local canvas = assets:canvas(side / 2, side / 2)
  local passes = compare(function(start)
    draw:beginView({ canvas = canvas, clear = { 0, 0, 0, 0 } })
    start()
    draw:sphere(0, 0.5, 0, 3)
    draw:endView()
    for i = 0, 1 do
      draw:beginView({ viewport = { i * side / 2, i * side / 2, side / 2, side / 2 } })
      start()
      draw:pointLight(4 * i - 2, 2, 2, 6)
      solids()
      draw:endView()
    end
    draw:setColor(0, 0, 1)
    draw:rect(0, side / 2, side / 2, side / 2)
    draw:setColor(1, 1, 1)
    draw:sprite(canvas, side / 4, 3 * side / 4)
  end)
  test.equal(passes, 3)
end)

it("shows what lies behind every hole of a cut-out", function()
  local leaves = picture.texture(assets, 600, 600, function(x, y)
    return 0, 255, 0, 128 + 127 * math.sin(x / 7) * math.sin(y / 9)
  end)
  local seen = picture.render(draw, function()
    look(false)
    draw:setClearColor(0, 0, 1)
    draw:setLighting({ physical = true })
    draw:pointLight(0, 3, 2, 9)
    draw:setMaterial({ colorMap = leaves, normalMap = bumps, alpha = "cutout" })
    draw:plane(0, 1, 0, 12, 12)
    draw:setMaterial({ color = { 1, 0, 0 } })
    draw:plane(0, 0, 0, 200, 200)
    draw:clearMaterial()
  end)
  test.greater(seen:count(function(r, g) return g > 2 * r end), 100)
  test.equal(seen:count(function(_, _, b, _, _, y) return b > 200 and y < side * 0.8 end), 0)
end)
