local command = require("tests.support.command")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(32)

local function profileOf(body)
  draw:setProfiling(true)
  picture.render(draw, body)
  draw:clearPost()
  draw:clearShader()
  draw:finish()
  return draw:profile()
end

local function rect()
  draw:rect(0, 0, 8, 8)
end

test.it("nothing is measured until it is asked for, nor after it is stopped", function()
  picture.render(draw, rect)
  test.deepEqual(draw:profile(), { frame = 0, passes = {}, breaks = {} })
  test.equal(profileOf(rect).frame, 2)
  draw:setProfiling(false)
  picture.render(draw, rect)
  test.equal(draw:profile().frame, 0)
  test.includes(test.errors(function() draw:setProfiling() end), "pass true or false")
end)

test.it("the passes share out a frame's draw calls and its time on the GPU", function()
  local canvas = assets:canvas(8, 8)
  local profile = profileOf(function()
    draw:beginView({ canvas = canvas })
    rect()
    draw:endView()
    draw:setCamera({ position = { 0, 2, 4 }, target = { 0, 0, 0 } })
    draw:setLighting({ lights = { { dir = { 0, -1, 0 }, shadows = { size = 256, cascades = 1 } } } })
    draw:setPost({ bloom = true })
    draw:cube(0, 0, 0)
    draw:billboard(0, 1, 0)
    draw:beginOverlay()
    rect()
  end)
  local names, calls, gpuMs = {}, 0, 0
  for i, pass in ipairs(profile.passes) do
    names[i], calls, gpuMs = pass.name, calls + pass.drawCalls, gpuMs + pass.gpuMs
    test.greater(pass.cpuMs, 0, pass.name)
    test.greaterEqual(pass.gpuMs, 0, pass.name)
    test.equal(pass.drawCalls > 0, pass.name ~= "uploads", pass.name)
  end
  test.deepEqual(names, { "uploads", "canvases", "shadows", "scene", "effects", "bloom", "post", "overlay" })
  test.equal(calls, draw:stats().drawCalls)
  test.greater(gpuMs, 0)
  test.lessEqual(gpuMs, draw:stats().gpuMs + 1e-6)
end)

local first, second = assets:canvas(4, 4), assets:canvas(4, 4)
local small = assets:texture(1, 1, "\255\0\0\255")
local source = "uniform sampler2D map;\nvoid surface(inout Surface s) { s.color *= texture(map, s.uv); }"
local shader = assets:shader(command.folder({ ["gain.glsl"] = source }) .. "/gain.glsl")

local function selecting(image)
  return function() draw:setTexture(image) end
end

local function largeRect()
  draw:rect(0, 0, 300, 300)
end

local function cube()
  draw:cube(4, 4, 0)
end

-- What comes before a first shape and between it and a second, and the shape if that is not a small rect.
for _, case in ipairs({
  { "texture", selecting(first), selecting(second), largeRect },
  { "shader", rect, function() draw:setShader(shader) end },
  { "uniform", function() draw:setShader(shader) end, function() shader:set("map", second) end },
  { "blend", rect, function() draw:setBlend("multiply") end },
  { "clip", cube, function() draw:setClip(0, 0, 4, 4) end, cube },
  { "mask", function() draw:beginMask() end, function() draw:endMask() end },
  { "view", rect, function() draw:beginOverlay() end },
  { "texture update", selecting(small), function() small:update("\0\255\0\255") end },
  { "undone change", cube, function() draw:setClip(0, 0, 4, 4) draw:clearClip() end, cube },
}) do
  test.it(("a batch is broken by %q"):format(case[1]), function()
    local profile = profileOf(function()
      local shape = case[4] or rect
      case[2]()
      shape()
      case[3]()
      shape()
    end)
    test.deepEqual(profile.breaks, { { reason = case[1], count = 1 } })
    test.equal(draw:stats().drawCalls, 2)
  end)
end

test.it("breaks are counted in 3D too, the most common first, and small textures make none", function()
  local profile = profileOf(function()
    draw:setCamera({ position = { 0, 0, 9 }, target = { 0, 0, 0 } })
    draw:setColor(1, 1, 1, 0.5)
    for _, image in ipairs({ first, small, second, first }) do
      draw:setTexture(image)
      draw:cube(0, 0, 0)
    end
    rect()
  end)
  test.deepEqual(profile.breaks, { { reason = "texture", count = 2 }, { reason = "2D and 3D", count = 1 } })
  test.equal(draw:stats().drawCalls, 4)
end)

test.it("a frame of many views is measured whole", function()
  local profile = profileOf(function()
    for _ = 1, 100 do
      draw:beginView({ canvas = first })
      rect()
      draw:endView()
      rect()
    end
  end)
  test.match(profile.passes[2], { name = "canvases", drawCalls = 100 })
  test.deepEqual(profile.breaks, { { reason = "view", count = 199 } })
end)
