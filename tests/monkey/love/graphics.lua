-- Hints for love.graphics, image and font. docs/sanitizers.md has the format.

local dice = require("dice")
local given = require("love_api.given")
local pool = require("love_api.pool")

local graphics, right = love.graphics, pool.right

local shader = [[
  extern float amount;
  extern vec3 shift[2];
  extern Image pattern;
  vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    return color * Texel(pattern, uv + shift[1].xy) * amount;
  }
]]

local triangle = { { 0, 0, 0, 0, 1, 1, 1, 1 }, { 9, 0, 1, 0 }, { 0, 9, 0, 1 } }

local function layers()
  local layer = love.image.newImageData(4, 4)
  return { layer, layer, layer, layer, layer, layer }
end

local function arrayImage()
  return graphics.newArrayImage(layers())
end

local function glyphs()
  local image = love.image.newImageData(7, 2)
  image:mapPixel(function(x)
    return x % 3 == 0 and 1 or 0, 1, 0, 1
  end)
  return image, "fo"
end

-- One block of DXT1.
local function dds()
  local header = love.data.pack("string", "<c4i4i4i4i4c56i4i4c4c40", "DDS ", 124, 0x1007, 4, 4, "", 32, 4, "DXT1", "")
  return love.filesystem.newFileData(header .. "foxhare!", "fox.dds")
end

local function pick(class, ...)
  local rest = given(...)
  return function()
    return right(class), rest()
  end
end

local hints = {
  Image = function()
    return graphics.newImage("fox.png", { mipmaps = dice.chance(0.5) })
  end,
  Canvas = function()
    return graphics.newCanvas(8, 8, { mipmaps = dice.oneOf("none", "manual"), format = dice.oneOf("rgba8", "rgba16f") })
  end,
  ImageData = function()
    return love.image.newImageData(16, 4)
  end,
  CompressedImageData = function()
    return love.image.newCompressedData(dds())
  end,
  Quad = function()
    return graphics.newQuad(0, 0, 2, 2, 16, 4)
  end,
  Font = function()
    return graphics.newFont(9)
  end,
  Rasterizer = function()
    return love.font.newRasterizer("fox.ttf", 9)
  end,
  GlyphData = function()
    return right("Rasterizer"):getGlyphData("f")
  end,
  Text = function()
    return graphics.newText(right("Font"), "fox")
  end,
  Shader = function()
    return graphics.newShader(shader)
  end,
  Mesh = function()
    return graphics.newMesh(triangle)
  end,
  SpriteBatch = function()
    local batch = graphics.newSpriteBatch(dice.chance(0.3) and arrayImage() or right("Image"), 4)
    batch:add(1, 1)
    return batch
  end,
  ParticleSystem = function()
    return graphics.newParticleSystem(right("Image"), 8)
  end,

  -- The game ends its frames itself, since each costs as much as thousands of calls.
  ["love.graphics.present"] = false,
  ["love.graphics.newImage"] = given("fox.png", { mipmaps = true, dpiscale = 1 }),
  ["love.graphics.newArrayImage"] = layers,
  ["love.graphics.newCubeImage"] = layers,
  ["love.graphics.newVolumeImage"] = layers,
  ["love.graphics.newCanvas"] = function()
    return 8, 8, { format = dice.oneOf("rgba8", "r32f", "depth16", "stencil8"), msaa = dice.oneOf(0, 4) }
  end,
  ["love.graphics.newShader"] = given(shader),
  ["love.graphics.validateShader"] = given(false, shader),
  ["love.graphics.newMesh"] = given(triangle, "triangles", "dynamic"),
  ["love.graphics.newQuad"] = given(0, 0, 2, 2, 16, 4),
  ["love.graphics.newFont"] = given("fox.ttf", 9),
  ["love.graphics.setNewFont"] = given(9),
  ["love.graphics.newImageFont"] = glyphs,
  ["love.graphics.newText"] = pick("Font", "fox"),
  ["love.graphics.newSpriteBatch"] = pick("Image", 4),
  ["love.graphics.newParticleSystem"] = pick("Image", 8),
  ["love.graphics.setCanvas"] = function()
    return dice.oneOf(right("Canvas"), { right("Canvas"), stencil = true, depth = true })
  end,
  ["love.graphics.setShader"] = pick("Shader"),
  ["love.graphics.draw"] = function()
    return right(dice.oneOf("Image", "Canvas", "Mesh", "Text", "SpriteBatch", "ParticleSystem")), 1, 2, 0.5, 1, 1, 0, 0
  end,
  ["love.graphics.drawLayer"] = function()
    return arrayImage(), 2, 1, 1
  end,
  ["love.graphics.drawInstanced"] = { arguments = pick("Mesh", 2, 1, 1), most = 1025 },
  ["love.graphics.line"] = given(0, 0, 9, 1, 4, 8),
  ["love.graphics.points"] = given({ { 1, 1, 1, 0, 0, 1 }, { 4, 4 } }),
  ["love.graphics.polygon"] = given("line", 0, 0, 9, 1, 4, 8),
  ["love.graphics.arc"] = given("line", "pie", 9, 9, 5, 0, 2, 8),
  ["love.graphics.captureScreenshot"] = given("shot.png"),
  ["love.graphics.pop"] = function()
    graphics.push("all")
  end,
  ["love.image.newImageData"] = given(4, 4, "rgba16f"),
  ["love.image.newCubeFaces"] = function()
    return love.image.newImageData("faces.png")
  end,
  ["love.image.newCompressedData"] = dds,
  ["ImageData:mapPixel"] = function()
    return require("love_api.calls").callback(), 0, 0, 1, 1
  end,
  ["love.image.isCompressed"] = given("fox.png"),
  ["love.font.newRasterizer"] = given("fox.ttf", 9),
  ["love.font.newTrueTypeRasterizer"] = given("fox.ttf", 9),
  ["love.font.newBMFontRasterizer"] = given("fox.fnt", "fox.png"),
  ["love.font.newImageRasterizer"] = glyphs,
  ["ImageData:encode"] = given("png"),
  ["Image:replacePixels"] = function(image)
    return love.image.newImageData(1, 1, image:getFormat()), 1, 1, 0, 0
  end,
  ["Shader:send"] = function()
    return unpack(dice.oneOf({ "amount", 2 }, { "shift", { 1, 2, 3 }, { 4, 5, 6 } }, { "pattern", right("Image") }))
  end,
  ["Shader:sendColor"] = given("shift", { 1, 0.5, 0 }),
  ["Mesh:setVertices"] = given(triangle),
  ["Mesh:setVertexMap"] = given({ 3, 2, 1 }),
  ["Mesh:setAttributeEnabled"] = given("VertexColor", false),
  ["Mesh:isAttributeEnabled"] = given("VertexColor"),
  ["*:attachAttribute"] = function()
    return "VertexColor", graphics.newMesh(64)
  end,
  ["Mesh:detachAttribute"] = function(mesh)
    mesh:attachAttribute("Fox", graphics.newMesh({ { "Fox", "float", 1 } }, 64))
    return "Fox"
  end,
  ["ParticleSystem:setColors"] = given({ 1, 0, 0, 1 }, { 0, 1, 0, 0 }),
  ["ParticleSystem:setQuads"] = pick("Quad"),
  ["ParticleSystem:setBufferSize"] = { most = 1025 },
}

hints.Texture, hints.Drawable = hints.Image, hints.Image

return hints
