local both = require("tests.support.both")
local start = require("tests.support.love_pictures")

both.test("love.graphics keeps and applies its state as LÖVE does", start .. [[
local function everything()
  return { g.getColor() }, { g.getBackgroundColor() }, { g.getBlendMode() }, { g.getColorMask() }, { g.getScissor() },
    { g.getStencilTest() }, { g.getDepthMode() }, g.getMeshCullMode(), g.getFrontFaceWinding(), g.isWireframe(),
    g.getLineWidth(), g.getLineStyle(), g.getLineJoin(), g.getPointSize(), { g.getDefaultFilter() },
    { g.getDefaultMipmapFilter() }, g.getShader(), g.getCanvas(), g.getStackDepth(), { g.transformPoint(3, 4) },
    { g.inverseTransformPoint(3, 4) }
end

local function changeEverything()
  g.setColor({ 0.1, 2, -1 })
  g.setBackgroundColor(0.3, 2, 0.4, 0.5)
  g.setBlendMode("multiply", "premultiplied")
  g.setColorMask(true, false, true, false)
  g.setScissor(1.7, -2.5, 30, 40)
  g.intersectScissor(5, -10, 100, 20)
  g.setStencilTest("greater", 300)
  g.setDepthMode("lequal", true)
  g.setMeshCullMode("back")
  g.setFrontFaceWinding("cw")
  g.setWireframe(true)
  g.setLineWidth(2.3)
  g.setLineStyle("rough")
  g.setLineJoin("bevel")
  g.setPointSize(5)
  g.setDefaultFilter("nearest", "linear", 4)
  g.setDefaultMipmapFilter(nil, 0.5)
  g.setShader(g.newShader("vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c; }"))
  g.setCanvas(g.newCanvas(4, 4))
  g.translate(5, 6)
  g.rotate(1)
  g.scale(2, 3)
end

case("at the start", everything)
case("changed", function() g.push("all") changeEverything() return everything() end)
case("popped", function() g.pop() return everything() end)
case("a plain push keeps only the transform", function() g.push() changeEverything() g.pop() return everything() end)
case("reset", function() g.reset() return everything() end)

case("errors", function()
  local deep = fails(function() for _ = 1, 200 do g.push() end end)
  local depth = g.getStackDepth()
  return deep, depth, fails(function() for _ = 1, 200 do g.pop() end end), fails(g.push, "some"),
    fails(g.setBlendMode, "lighten"), fails(g.setScissor, 0, 0, -1, 1), fails(g.setColor, 1),
    fails(g.setColorMask, true),
    fails(g.setDepthMode, "less"), fails(g.stencil, 1), fails(g.captureScreenshot, "a.gif"), fails(g.draw, nil),
    fails(g.draw, pattern(), nil, 3)
end)

pictures("blend modes", function()
  local image = pattern()
  for x, mode in ipairs({ "alpha", "add", "subtract", "multiply", "lighten", "darken", "screen", "replace" }) do
    for y, alpha in ipairs({ "alphamultiply", "premultiplied" }) do
      if pcall(g.setBlendMode, mode, alpha) then
        g.setColor(0.9, 0.3, 0.6, 0.7)
        g.rectangle("fill", 8 * x - 8, 20 * y - 20, 7, 7)
        g.draw(image, 8 * x - 8, 20 * y - 10)
      end
    end
  end
end)

pictures("the scissor and the colour mask, which clear keeps to", function()
  g.setScissor(4, 4, 20, 10)
  g.clear(1, 0, 0, 1)
  g.circle("fill", 20, 10, 8)
  g.setScissor(-5, 20, 30, 100)
  g.setColorMask(false, true, false, true)
  g.clear(1, 1, 1, 1)
  g.setScissor()
  g.setColorMask(true, false, false, false)
  g.rectangle("fill", 16, 16, 30, 20)
  g.setColorMask()
  g.setScissor(40, 30, 10.9, 10.9)
  g.draw(pattern(), 34, 28, 0, 3, -3, 0, 4)
  g.rectangle("fill", 47, 37, 10, 10)
  g.setScissor(50, 2, 0, 5)
  g.rectangle("fill", 0, 0, 64, 48)
end)

pictures("a scissor for each of many things", function()
  local images = { pattern(0), pattern(1) }
  for i = 0, 9000 do
    local x, y = i * 7 % 61 - 2, i * 5 % 47 - 2
    g.setScissor(x, y, 3 + i % 4, i % 5)
    g.setColor(i % 3 / 2, 1, i % 7 / 6, 0.8)
    g.rectangle("fill", x - 2, y - 2, 6, 6)
    if i % 50 == 0 then
      g.draw(images[i % 100 / 50 + 1], x - 1, y - 1)
      g.setScissor()
      g.points(x + 0.5, y + 0.5)
    end
  end
end)

pictures("stencil actions and comparisons", function()
  for i, action in ipairs({ "replace", "increment", "decrement", "incrementwrap", "decrementwrap", "invert" }) do
    g.stencil(function()
      g.rectangle("fill", 10 * i - 10, 0, 6, 48)
      g.rectangle("fill", 10 * i - 7, 0, 6, 48)
    end, action, 3, i > 1 or 1)
  end
  for i, mode in ipairs({ "less", "lequal", "equal", "gequal", "greater", "notequal", "never", "always" }) do
    g.setStencilTest(mode, 2)
    g.rectangle("fill", 0, 6 * i - 6, 64, 5)
  end
end)

pictures("depth, culling and winding", function()
  local function triangle(x, z, flip)
    local corners = { { x, 4, z }, { x + 24, 8, z }, { x + 8, 40, z } }
    corners[2], corners[3] = corners[flip and 3 or 2], corners[flip and 2 or 3]
    g.draw(g.newMesh({ { "VertexPosition", "float", 3 } }, corners))
  end
  g.setDepthMode("less", true)
  triangle(0, 5)
  g.setColor(1, 0, 0)
  triangle(4, -5)
  g.setColor(0, 1, 0)
  triangle(8, 8)
  g.setDepthMode()
  g.setMeshCullMode("back")
  triangle(24, 0)
  triangle(30, 0, true)
  g.setFrontFaceWinding("cw")
  g.setColor(0, 0, 1)
  triangle(36, 0)
  triangle(42, 0, true)
end)

for _, clears in ipairs({ false, true }) do
  picture("a stencil that " .. (clears and "is cleared" or "lasts") .. " while nothing uses it", function()
    local canvas = g.newCanvas(4, 4)
    local function endPass()
      g.draw(canvas)
      canvas:renderTo(g.clear)
    end
    g.stencil(function() g.rectangle("fill", 8, 8, 20, 20) end)
    endPass()
    g.clear(0, 0, 1, 1, clears, clears)
    endPass()
    g.setStencilTest("equal", 0)
    g.rectangle("fill", 0, 0, 40, 20)
  end)
end

picture("a wireframe", function()
  g.setWireframe(true)
  g.rectangle("fill", 4.3, 4.2, 20, 30)
end, { pixels = 8 })

picture("a canvas that is drawn, changed, read and drawn again", function()
  local canvas = g.newCanvas(8, 8)
  for i = 0, 3 do
    g.setCanvas(canvas)
    g.clear(i / 3, 1, 0, 1)
    g.rectangle("fill", 0, 0, i + 1, 4)
    g.setCanvas()
    g.draw(canvas, 10 * i, 2)
    if i == 2 then
      g.draw(g.newImage(canvas:newImageData()), 0, 20)
    end
  end
end)

case("a canvas with two pixels for each unit, and its mip levels", function()
  local canvas = g.newCanvas(16, 12, { dpiscale = 2, mipmaps = "auto" })
  g.setCanvas(canvas)
  g.setScissor(1, 1, 12, 9)
  g.circle("line", 8.1, 6.1, 6)
  g.setPointSize(2)
  g.points(8, 6)
  g.reset()
  local second = canvas:newImageData(1, 2, 0, 0, 16, 12)
  g.setCanvas(canvas, 3)
  g.rectangle("fill", 0, 0, 2, 1)
  g.reset()
  return canvas:newImageData(), second, canvas:newImageData(1, 3, 0, 0, 8, 6)
end, { levels = 4 })

picture("a shader that holds the canvas that it draws into", function()
  local canvas = g.newCanvas(16, 16)
  local shader = g.newShader([=[
    extern Image last;
    vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return Texel(last, vec2(0.1)).gbra; }
  ]=])
  shader:send("last", canvas)
  g.setCanvas(canvas)
  g.clear(1, 0.5, 0)
  g.setShader(shader)
  g.rectangle("fill", 8, 8, 8, 8)
  g.reset()
  g.draw(canvas)
end)

case("every function and method is there", function()
  local names = {}
  for _, owner in ipairs({ g, getmetatable(g.newQuad(0, 0, 1, 1, 1, 1)), getmetatable(g.newMesh(1)),
    getmetatable(g.newSpriteBatch(pattern())) }) do
    names[#names + 1] = {}
    for name in pairs(owner) do
      names[#names][name] = name:sub(1, 1) ~= "_" or nil
    end
  end
  return names
end)

picture("an image that changes between draws", function()
  local image = pattern(0)
  g.draw(image, 0, 0, 0, 2)
  image:replacePixels(patternData(1))
  g.draw(image, 20, 0, 0, 2)
  image:setFilter("nearest")
  g.draw(image, 40, 0, 0, 2)
end)

picture("more textures than a batch has slots", function()
  local images = {}
  for i = 0, 47 do
    images[i % 20] = images[i % 20] or pattern(i / 20)
    g.draw(images[i % 20], i % 8 * 8, math.floor(i / 8) * 8)
    g.rectangle("fill", i % 8 * 8, math.floor(i / 8) * 8, 2, 2)
  end
end)

picture("a uniform for each of many sprites and meshes", function()
  local shader = g.newShader([=[
    extern float red; extern vec2 shift;
    #ifdef VERTEX
    vec4 position(mat4 m, vec4 p) { return m * (p + vec4(shift, 0, 0)); }
    #else
    vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return vec4(red, Texel(t, u).gba); }
    #endif
  ]=])
  local image, mesh = pattern(), g.newMesh({ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } })
  g.setShader(shader)
  for i = 0, 1535 do
    shader:send("red", i % 13 / 13)
    shader:send("shift", { i % 64, math.floor(i / 64) * 2 })
    g.draw(image, 0, 0, 0, 1 / 8)
  end
  for i = 0, 1535 do
    shader:send("shift", { i % 64, math.floor(i / 64) * 2 })
    g.draw(mesh, 0, 1, 0, i % 3 / 2, 1)
  end
end)

case("the forms of setCanvas", function()
  local a, b = g.newCanvas(8, 8, { mipmaps = "manual" }), g.newCanvas(8, 8)
  local layers, depth = g.newCanvas(8, 8, 3), g.newCanvas(8, 8, { format = "depth24stencil8" })
  local results = {}
  for i, given in ipairs({
    { a, b }, { { a, b } }, { a, 2 }, { layers, 2 }, { { { layers, layer = 3 }, { b } } },
    { { b, depthstencil = depth } }, { { b, depthstencil = a } },
    { { depthstencil = depth } }, { depth }, { a, 9 }, { layers, 4 }, { { layers } }, { a, 2, b },
    { { { layers } } }, { 5 },
  }) do
    g.setCanvas()
    results[i] = { fails(g.setCanvas, unpack(given)), g.getCanvas() }
  end
  g.setCanvas(b)
  local errors = { fails(g.draw, b), fails(g.present), fails(g.stencil, print) }
  g.setCanvas(a, b)
  g.clear({ 1, 0, 0 }, { 0, 1, 0, 0.5 })
  g.setCanvas()
  return results, errors, a:newImageData(), b:newImageData()
end)

case("the counts of a frame", function()
  g.present()
  local canvas, image = g.newCanvas(4, 4), pattern()
  g.setCanvas(canvas)
  g.setCanvas()
  for _ = 1, 5 do
    g.draw(image)
  end
  local stats = g.getStats()
  return stats.drawcalls, stats.drawcallsbatched, stats.canvasswitches
end)
]], { window = { 64, 48, depth = 24 } })

both.test("gamma-correct drawing gives LÖVE's colours", start .. [[
case("it is on", g.isGammaCorrect)
pictures("shapes, images and meshes", function()
  g.setColor(0.8, 0.5, 0.2, 0.6)
  g.rectangle("fill", 2, 2, 20, 20)
  g.rectangle("fill", 2, 30.5, 20, 10)
  g.draw(pattern(), 16, 8, 0, 2)
  g.draw(g.newMesh({ { 40, 4, 0, 0, 1, 0.5, 0 }, { 60, 4, 0, 0, 0.5, 0.5, 1 }, { 60, 40 }, { 40, 40 } }))
end, { levels = 3 })

picture("a canvas with MSAA and a stencil", function()
  local canvas = g.newCanvas(32, 32, { msaa = 4 })
  g.setCanvas({ canvas, stencil = true })
  g.stencil(function() g.rectangle("fill", 0, 0, 20.5, 32) end)
  g.setStencilTest("equal", 1)
  g.rectangle("fill", 2.5, 2.5, 24, 24)
  g.reset()
  g.draw(canvas)
end, { levels = 3 })
]], { window = { 64, 48 }, conf = "t.gammacorrect = true" })
