local both = require("tests.support.both")
local command = require("tests.support.command")
local files = require("tests.support.texture_files")
local test = require("corsac.test")

local helpers = [[
  local g = love.graphics
  local function painted(width, height, blue, format)
    local picture = love.image.newImageData(width, height, format)
    picture:mapPixel(function(x, y) return x / width, y / height, blue or (x + y) % 2, 1 - y / 32 end)
    return picture
  end
  local function drawn(body, format)
    local canvas = g.newCanvas(16, 16, { format = format })
    g.push("all")
    g.setCanvas(canvas)
    body()
    g.pop()
    return canvas:newImageData()
  end
  -- Fills the picture with an expression of `uv`, and of `t`, which is a sampler of that type.
  local function sampled(kind, texture, expression)
    local shader = g.newShader(("#pragma language glsl3\nuniform %s t;\n"):format(kind)
      .. "vec4 effect(vec4 c, Image i, vec2 u, vec2 p) { vec2 uv = p / 16.0; return " .. expression .. "; }")
    shader:send("t", texture)
    return drawn(function()
      g.setShader(shader)
      g.setBlendMode("replace", "premultiplied")
      g.rectangle("fill", 0, 0, 16, 16)
    end)
  end
  local function facts(t)
    return {
      t:type(), t:typeOf("Texture"), t:typeOf("Drawable"), t:getTextureType(), t:getFormat(), t:getDepth(),
      t:getLayerCount(), t:getMipmapCount(), t:getDPIScale(), t:isReadable(), { t:getDimensions() },
      { t:getPixelDimensions(t:getMipmapCount()) }, { t:getFilter() }, { t:getMipmapFilter() }, { t:getWrap() },
    }
  end
]]

local compressed = {}
for name, format in pairs({
  DXT1 = { 0x83f0, 8 }, DXT3 = { 0x83f2, 16 }, DXT5 = { 0x83f3, 16 }, BC4 = { 0x8dbb, 8 }, BC5 = { 0x8dbd, 16 },
  BC7 = { 0x8e8c, 16 }, ETC2rgb = { 0x9274, 8 }, ETC2rgba1 = { 0x9276, 8 }, ETC2rgba = { 0x9278, 16 },
  EACr = { 0x9270, 8 }, EACrg = { 0x9272, 16 }, EACrgs = { 0x9273, 16 },
}) do
  compressed["blocks/" .. name .. ".ktx"] = files.ktx(32, 32, format[1], { files.noise(64 * format[2], format[1]) })
end
compressed["levels.dds"] = files.dds(8, 8, "DXT1", files.noise(56, 5), { levels = 4 })

both.test("images and canvases", helpers .. [[
  case("an image", function()
    local image = g.newImage(painted(4, 4))
    return facts(image), image:isCompressed(), image:isFormatLinear(), drawn(function() g.draw(image, 0, 0, 0, 4) end)
  end)
  case("a scale from the name", function()
    painted(8, 6):encode("png", "a@2x.png")
    local image = g.newImage("a@2x.png")
    return facts(image), facts(g.newImage("a@2x.png", { dpiscale = 3 })), drawn(function() g.draw(image) end)
  end)
  for _, wrap in ipairs({ "clamp", "clampzero", "repeat", "mirroredrepeat" }) do
    case(wrap, function()
      local image = g.newImage(painted(4, 4))
      image:setFilter("nearest")
      return image:setWrap(wrap, "clamp"), facts(image), sampled("Image", image, "Texel(t, uv * 4.0 - 1.0)")
    end)
  end
  case("mipmaps", function()
    local made = g.newImage(painted(8, 8), { mipmaps = true })
    local given = g.newImage({ painted(4, 4, 0), painted(2, 2, 0.5), painted(1, 1, 1) })
    local before = facts(made)
    made:setMipmapFilter("nearest", 0.5)
    given:replacePixels(painted(1, 1, 0.25), nil, 2, 1, 1)
    return before, facts(made), sampled("Image", made, "textureLod(t, uv, 2.0)"),
      sampled("Image", given, "textureLod(t, uv, 2.0 * uv.x)")
  end, { levels = 3 })
  case("what was drawn keeps its pixels and filter", function()
    local image = g.newImage(painted(4, 4, 0))
    return drawn(function()
      g.draw(image, 0, 0, 0, 2)
      image:replacePixels(painted(2, 2, 1), 1, 1, 1, 1)
      g.draw(image, 8, 0, 0, 2)
      image:setFilter("nearest")
      g.draw(image, 0, 8, 0, 2)
    end)
  end)
  for format in ("r8 rg8 r16 rgba16 rg16f rgba16f r32f rgba32f rgba4 rgb5a1 rgb565 rgb10a2 rg11b10f"):gmatch("%S+") do
    case(format, function()
      local image = g.newImage(painted(16, 16, 0.5, format))
      return drawn(function() g.draw(image) end)
    end, { levels = 4 })
  end
  for _, name in ipairs(love.filesystem.getDirectoryItems("blocks")) do
    case(name, function()
      local image, canvas = g.newImage("blocks/" .. name), g.newCanvas(32, 32)
      g.setBlendMode("replace", "premultiplied")
      canvas:renderTo(function() g.draw(image) end)
      g.setBlendMode("alpha")
      return facts(image), image:isCompressed(), canvas:newImageData()
    end, { levels = (name:find("DXT") or name:find("BC[45]")) and 10 or 2 }) -- GPUs interpolate those differently
  end
  case("compressed levels", function()
    local image = g.newImage("levels.dds", { mipmaps = true })
    return facts(image), facts(g.newImage("levels.dds")), sampled("Image", image, "texelFetch(t, ivec2(uv * 4.0), 1)")
  end)
  case("an array", function()
    local image = g.newArrayImage({ painted(4, 4, 0), painted(4, 4, 0.5), painted(4, 4, 1) }, { mipmaps = true })
    return facts(image), sampled("ArrayImage", image, "Texel(t, vec3(uv, 2.0 * uv.x))")
  end)
  case("a volume", function()
    local image = g.newVolumeImage(painted(16, 4))
    return facts(image), sampled("VolumeImage", image, "Texel(t, uv.xyx)")
  end)
  case("a cube", function()
    local image = g.newCubeImage(painted(16, 12, 0.5))
    return image:setWrap("repeat"), facts(image), sampled("CubeImage", image, "Texel(t, vec3(4.0 * uv - 2.0, 0.9))")
  end)

  for format in ("normal hdr r8 rg16 srgba8 rgba16f r32f rgb10a2 rg11b10f"):gmatch("%S+") do
    case("a canvas of " .. format, function()
      local picture = drawn(function() g.clear(0.25, 0.5, 1, 1) end, format)
      return facts(g.newCanvas(3, 2, { format = format })), picture:getFormat(), picture:getPixel(3, 3)
    end, { tolerance = 0.005 })
  end
  case("settings", function()
    local sampledCanvas = g.newCanvas(4, 4, { msaa = 4 })
    return facts(g.newCanvas()), facts(g.newCanvas(5, 3, { dpiscale = 1.5, mipmaps = "manual" })),
      facts(g.newCanvas(2, 2, { format = "depth24stencil8" })), facts(g.newCanvas(2, 2, 3)), facts(sampledCanvas),
      sampledCanvas:getMSAA(), g.newCanvas(1, 1):getMSAA(), sampledCanvas:getMipmapMode()
  end)
  for _, kind in ipairs({ "array", "cube", "volume" }) do
    case("a canvas that is a " .. kind, function()
      local canvas = g.newCanvas(4, 4, 4, { type = kind, mipmaps = "manual" })
      g.setCanvas(canvas, 2)
      g.draw(g.newImage(painted(4, 4, 1)))
      g.setCanvas()
      canvas:generateMipmaps()
      g.setCanvas(canvas, 2, 2)
      g.clear(0, 1, 0, 1)
      g.setCanvas()
      return facts(canvas), canvas:newImageData(2), canvas:newImageData(2, 1, 1, 2, 3, 1),
        canvas:newImageData(1, 2, 0, 0, 2, 2), canvas:newImageData(2, 2, 0, 0, 2, 2)
    end)
  end
  case("readable depth", function()
    local depth = g.newCanvas(16, 16, { format = "depth32f", readable = true })
    depth:setFilter("nearest")
    local fresh = sampled("Image", depth, "vec4(Texel(t, uv).r)")
    g.push("all")
    g.setCanvas({ depthstencil = depth })
    g.setDepthMode("always", true)
    g.rectangle("fill", 4, 4, 8, 8)
    g.pop()
    local plain = sampled("Image", depth, "vec4(Texel(t, uv).r, 0.0, 0.0, 1.0)")
    depth:setDepthSampleMode("less")
    return fresh, plain, depth:getDepthSampleMode(),
      sampled("DepthImage", depth, "vec4(Texel(t, vec3(uv, uv.x)))")
  end)
  case("renderTo puts the target back", function()
    local outer, inner = g.newCanvas(1, 1), g.newCanvas(1, 1)
    g.setCanvas(outer)
    local problem, back = fails(inner.renderTo, inner, function() error("stop") end), g.getCanvas() == outer
    local reading = fails(outer.newImageData, outer)
    g.setCanvas()
    return problem, back, reading
  end)
  case("formats", function()
    local function keys(formats)
      for name in pairs(formats) do formats[name] = true end
      return formats
    end
    return keys(g.getImageFormats()), keys(g.getCanvasFormats()), g.getCanvasFormats(true).stencil8,
      g.getCanvasFormats().stencil8, g.getCanvasFormats().hdr, g.getCanvasFormats().la8, g.getImageFormats().BC7
  end)

  case("misused images", function()
    local small, image = painted(2, 2), g.newImage(painted(4, 4))
    return fails(g.newImage, "missing.png"), fails(g.newImage), fails(g.newImage, small, { mipmap = true }),
      fails(g.newImage, { painted(4, 4), small }), fails(g.newArrayImage, { small, painted(3, 2) }),
      fails(g.newArrayImage, { small, painted(2, 2, 0, "r8") }), fails(g.newCubeImage, { small, small }),
      fails(g.newCubeImage, small), fails(g.newVolumeImage, painted(5, 2)), fails(image.getWidth, image, 2),
      fails(image.setFilter, image, "cubic"), fails(image.setFilter, image, "none"),
      fails(image.setMipmapFilter, image, "linear"), fails(image.setWrap, image, "loop"),
      fails(image.setDepthSampleMode, image, "less"), fails(image.replacePixels, image, small, 1, 1, 3, 0),
      fails(image.replacePixels, image, painted(1, 1, 0, "r8")), fails(image.replacePixels, image, small, 1, 2)
  end)
  case("misused canvases", function()
    local canvas, new = g.newCanvas(2, 2), g.newCanvas
    return fails(new, 0, 1), fails(new, 1e6, 1), fails(new, 1, 1, { formt = "r8" }), fails(new, 1, 1, { format = "x" }),
      fails(new, 1, 2, { type = "cube" }), fails(new, 1, 1, 2, { msaa = 4 }),
      fails(new, 1, 1, { mipmaps = "auto", msaa = 4 }), fails(new, 1, 1, { format = "stencil8", readable = true }),
      fails(new, 1, 1, { mipmaps = "all" }), fails(canvas.generateMipmaps, canvas),
      fails(canvas.newImageData, canvas, 1, 1, 1, 1, 2, 2),
      fails(canvas.newImageData, new(1, 1, { format = "depth16" }))
  end)
]], { window = { 16, 16 }, files = compressed })

both.test("shaders", helpers .. [[
  local image = g.newImage(painted(16, 16))
  local function shaded(shader)
    return drawn(function()
      g.setShader(shader)
      g.draw(image)
    end)
  end
  local function effect(declarations, body)
    return g.newShader(declarations .. "\nvec4 effect(vec4 c, Image texture, vec2 uv, vec2 p) { " .. body .. " }")
  end

  case("old GLSL and newer keywords", function()
    local shader = effect("extern number sample; extern Image sampler; uniform vec2 buffer;", [=[
      lowp vec4 restrict = texture2D(texture, uv); float patch = sample + float(__VERSION__ == 330) / 4.;
      return restrict * patch * Texel(sampler, buffer);]=])
    shader:send("sample", 0.5)
    local white = shaded(shader)
    shader:send("sampler", image)
    shader:send("buffer", { 0.5, 0.5 })
    return white, shaded(shader), shader:hasUniform("sample"), shader:hasUniform("MainTex")
  end)
  case("functions that are built in may be defined again", function()
    return shaded(effect([=[
      float round(float x) { return floor(x + 0.75); }
      mat2 inverse(mat2 m) { return m; }
      float fma(float a,
        float b, float c) { return a * b; }]=],
      "return vec4(round(uv.x), inverse(mat2(0.5))[0][0], fma(uv.y, 0.5, 1.0), 1.0);"))
  end)
  case("initial values", function()
    local shader = effect([=[
      struct Tint { vec3 color; bool on; };
      extern float a = 0.25, unset, b = 1.0 / 2.0;
      uniform vec2 list[] = vec2[](vec2(0.1), vec2(0.2, 0.7));
      uniform mat2 turn = mat2(0, 1, 0.5, 0);
      uniform Tint tint = Tint(vec3(0.9, 0.5, 0.7), true);
      uniform float unused = 3.0, bare;]=],
      "return vec4(vec3(turn * list[1], a + b + unset) * (tint.on ? tint.color : vec3(0.0)), 1.0);")
    local first = shaded(shader)
    shader:send("tint.color", { 1, 1, 0 })
    return first, shaded(shader), shader:hasUniform("unused"), shader:hasUniform("bare"),
      shader:hasUniform("tint")
  end)
  case("every type", function()
    local shader = g.newShader([=[#pragma language glsl3
      struct Lamp { float size; vec3 color[2]; };
      uniform Lamp lamps[2]; uniform ivec2 whole; uniform uint count; uniform bvec2 flags; uniform float list[3];
      uniform mat3 three; uniform mat2x3 uneven; uniform mat4 four[2]; uniform vec4 color; uniform Image images[2];
      vec4 effect(vec4 c, Image i, vec2 uv, vec2 p) {
        ivec2 at = ivec2(p) % ivec2(3, 8);
        vec3 rows[8] = vec3[](lamps[1].color[1] * lamps[1].size, vec3(whole, count) / 8.0, vec3(flags, list[at.x]),
          three[at.x], uneven[at.x % 2], four[0][at.x].xyz + four[1][3 - at.x].xyz, color.rgb,
          texture(images[1], uv).rgb);
        return vec4(rows[at.y], 1.0);
      }]=])
    shader:send("lamps[1].size", "0.5")
    shader:send("lamps[1].color", { 0, 0, 0 }, { 1, 0.5, 0.25 })
    shader:send("whole", { 2.9, 5 })
    shader:send("count", 7)
    shader:send("flags", { false, true })
    shader:send("list", 0.2, 0.4, 0.6, 0.8)
    shader:send("three", { { 0.1, 0.2, 0.3 }, { 0.4, 0.5, 0.6 }, { 0.7, 0.8, 0.9 } })
    shader:send("uneven", { 0.1, 0.3, 0.5, 0.7, 0.9, 1 })
    local sixteenths = {}
    for i = 1, 16 do sixteenths[i] = i / 32 end
    shader:send("four", "column", sixteenths, love.math.newTransform(0.25, 0.5, 0, 0.125))
    shader:sendColor("color", { 2, 0.5, -1, 1 })
    shader:send("images", image, g.newImage(painted(2, 2)))
    local first = shaded(shader)
    local bytes = love.data.pack("data", ("f"):rep(16), unpack(sixteenths))
    shader:send("list", bytes, 8, 8)
    shader:send("three", bytes)
    shader:send("uneven", "column", bytes, 4)
    return first, shaded(shader)
  end)
  case("both stages in one string", function()
    local shader = g.newShader([=[
      varying vec3 passed[2]; varying mat2 turn; varying float unread; uniform float both;
      #ifdef VERTEX
      uniform vec2 shift; attribute vec2 Extra; attribute vec4 Missing;
      vec4 position(mat4 clip, vec4 at) {
        passed[1] = vec3(Extra, Missing.w * both); turn = mat2(NormalMatrix);
        return ProjectionMatrix * TransformMatrix * (at + vec4(shift, 0.0, 0.0));
      }
      #else
      uniform vec3 gain;
      vec4 effect(vec4 c, Image i, vec2 uv, vec2 p) { return vec4(passed[1] * gain * both * turn[0][0], c.a); }
      #endif]=])
    shader:send("shift", { 2, 1 })
    shader:send("both", 0.9)
    shader:send("gain", { 1, 2, 2 })
    local mesh = g.newMesh({ { "VertexPosition", "float", 2 }, { "Extra", "float", 2 } },
      { { 0, 0, 1, 0 }, { 5, 0, 0, 1 }, { 5, 5, 1, 1 }, { 0, 5, 0, 0 } })
    return drawn(function()
      g.setShader(shader)
      g.draw(mesh, 0, 0, 0, 2)
    end)
  end)
  case("built-in variables", function()
    return shaded(effect("", [=[
      return vec4(gl_FragCoord.y / love_ScreenSize.y, love_PixelCoord.x / 16.0, 0.5 + 4.0 * dFdy(VaryingTexCoord.y),
        love_ScreenSize.z) * VaryingColor;]=])),
      shaded(effect("", [=[return vec4(gammaToLinear(uv.x), linearToGammaPrecise(vec3(uv.y)).g,
        gammaCorrectColor(vec4(uv.x)).b, 1.0);]=]))
  end)
  case("several canvases", function()
    local first, second = g.newCanvas(4, 4), g.newCanvas(4, 4, { format = "rgba16f" })
    g.push("all")
    g.setCanvas(first, second)
    g.setShader(g.newShader([=[uniform Image MainTex;
      void effect() { love_Canvases[0] = Texel(MainTex, VaryingTexCoord.xy); love_Canvases[1] = vec4(4, 3, 2, 1); }]=]))
    g.draw(image)
    g.pop()
    return first:newImageData(), second:newImageData():getPixel(1, 1)
  end)
  case("each shape keeps its values, and each shader its own", function()
    local one, other = effect("extern float v;", "return vec4(v);"), effect("extern float v;", "return vec4(v);")
    other:send("v", 1)
    return drawn(function()
      for i = 0, 255 do
        one:send("v", i / 255)
        g.setShader(i == 100 and other or one)
        g.rectangle("fill", i % 16, math.floor(i / 16), 1, 1)
      end
    end)
  end)
  case("files", function()
    love.filesystem.write("a.vert", "vec4 position(mat4 m, vec4 p) {\r\n return m * p + vec4(0.5, 0, 0, 0); }")
    local pixel = love.filesystem.newFileData("vec4 effect(vec4 c, Image i, vec2 u, vec2 p) { return c / 2.; }", "p")
    return shaded(g.newShader(pixel, "a.vert")), shaded(g.newShader("a.vert"))
  end)

  case("misuse", function()
    local shader = effect("extern vec2 v; extern bool b; extern CubeImage cube; extern mat2 m;",
      "return Texel(cube, vec3(m * v, b));")
    local bytes = love.data.newByteData(8)
    local function send(_, ...) shader:send(...) end
    local good = "vec4 position(mat4 m, vec4 p) { return p; }"
    return fails(send, shader, "w", 1), fails(send, shader, "v", 1), fails(send, shader, "v", { 1 }):match("%(.*"),
      fails(send, shader, "b", 1), fails(send, shader, "cube", image), fails(send, shader, "m", "rows", {}),
      fails(send, shader, "v", bytes, 8), fails(send, shader, "v", bytes, 4), fails(send, shader, "cube", bytes),
      fails(send, shader, "v", { 0 / 0, 1 / 0 }, "extra"), fails(shader.sendColor, shader, "v", { 1, 1 }),
      fails(g.newShader), fails(g.newShader, "missing.glsl"), fails(g.newShader, "float x;"),
      fails(g.newShader, good, good), fails(g.newShader, "#pragma language hlsl\n" .. good),
      (g.validateShader(false, good .. "}")), g.validateShader(false, good)
  end)
  case("a varying may have no vertex stage", function()
    local code = "varying vec4 v, w; vec4 effect(vec4 c, Image i, vec2 u, vec2 p) { return p.x < 0. ? v : w; }"
    local vertex = "varying vec4 w; vec4 position(mat4 m, vec4 p) { w = vec4(0.5); return m * p; }"
    return g.validateShader(false, code), g.newShader(code), shaded(g.newShader(vertex, code))
  end)
  case("an error has the game's line", function()
    local problem = fails(g.newShader, "#pragma language glsl3\n\nvec4 position(mat4 m, vec4 p) {\n return q; }")
    return problem:match("^[^\n]*\n[^\n]*identifier")
  end)
]], { window = { 16, 16 } })

both.test("gamma-correct textures", helpers .. [[
  case("images", function()
    local srgb, linear = g.newImage(painted(8, 16)), g.newImage(painted(8, 16), { linear = true })
    return srgb:isFormatLinear(), linear:isFormatLinear(), g.newCanvas(1, 1):getFormat(), drawn(function()
      g.draw(srgb)
      g.draw(linear, 8, 0)
    end)
  end)
  case("colours", function()
    local shader = g.newShader([=[extern vec3 tint;
      vec4 effect(vec4 c, Image i, vec2 u, vec2 p) { return vec4(tint.r, c.g, gammaCorrectColor(p.x / 16.0), 1.0); }]=])
    shader:sendColor("tint", { 0.5, 0, 0 })
    return drawn(function()
      g.setShader(shader)
      g.setColor(1, 0.3, 1)
      g.rectangle("fill", 0, 0, 16, 16)
    end)
  end)
]], { window = { 16, 16 }, conf = "t.gammacorrect = true" })

test.it("an image and a shader follow their files under --watch, and uniforms keep what was sent", function()
  local Bitmap = require("corsac").bitmap
  local folder = command.folder({
    ["a.png"] = Bitmap.new(1, 1, { 0, 0, 0 }):encode(),
    ["white.png"] = Bitmap.new(1, 1, { 1, 1, 1 }):encode(),
    ["a.glsl"] = "extern float sent; extern Image t; "
      .. "vec4 effect(vec4 c, Image i, vec2 u, vec2 p) { return vec4(Texel(t, u).r, sent, 0, 1); }",
    ["main.lua"] = [[
      local g, frames = love.graphics, 0
      local image, shader, canvas = g.newImage("a.png"), g.newShader("a.glsl"), g.newCanvas(1, 1)
      local function save(name, bytes)
        local file = assert(io.open(love.filesystem.getSource() .. "/" .. name, "wb"))
        file:write(bytes)
        file:close()
      end
      shader:send("sent", 1)
      shader:send("t", image)
      g.setShader(shader)
      function love.draw()
        frames = frames + 1
        if frames == 2 then
          save("a.png", love.filesystem.read("white.png"))
          save("a.glsl", "extern vec4 added;" .. love.filesystem.read("a.glsl"):gsub("sent, 0", "sent, added.x"))
        elseif shader:hasUniform("added") then
          shader:send("added", { 1, 0, 0, 0 })
        end
        canvas:renderTo(function() g.rectangle("fill", 0, 0, 1, 1) end)
        love.timer.sleep(0.005)
        local shown = table.concat({ canvas:newImageData():getPixel(0, 0) }, " ")
        if shown == "1 1 1 1" or frames == 2000 then
          print(shown)
          love.event.quit()
        end
      end]],
  })
  local run = command.run({ folder, "--watch", "--headless", "--size", "16x16" })
  test.includes(run.stdout, "1 1 1 1", run.stderr)
end)
