local command = require("tests.support.command")
local gltf = require("tests.support.gltf")
local test = require("corsac.test")
local watch = require("tests.support.watch")

test.it("gives an image's handles and regions its new pixels and size", function()
  watch.play({}, function(driver, t)
    driver.write("fox.png", driver.png(8, 8, "\255\0\0\255"))
    local image = driver.assets:image("fox.png")
    local corner, released = image:region(4, 4, 4, 4), driver.assets:image("fox.png", { filter = "nearest" })
    released:release()
    local function paint(draw)
      draw:setClearColor(0, 0, 0)
      draw:sprite(image, 8, 8)
      draw:sprite(corner, 14, 14)
    end
    t.equal(driver.picture(paint)(8, 8), 0xff0000)
    t.equal(driver.picture(paint)(2, 8), 0)

    driver.save("fox.png", driver.png(16, 6, "\0\255\0\255"))
    local at = driver.picture(paint)
    t.deepEqual({ at(2, 8), at(8, 4), at(14, 2) }, { 0x00ff00, 0, 0x00ff00 })
    t.deepEqual({ image.width, image.height, corner.width, corner.height, image:origin() }, { 16, 6, 4, 2, 8, 3 })

    -- Too large for the atlas, and no longer opaque.
    driver.save("fox.png", driver.png(1100, 4, "\0\0\255\128"))
    t.equal(driver.picture(paint)(8, 8), 0x000080)
    t.includes(t.errors(function()
      released:origin()
    end), "was released")
  end)
end)

test.it("shows a bad save over the game, which keeps the last good version, until it is fixed", function()
  watch.play({}, function(driver, t)
    local png = driver.png(4, 4, "\255\0\0\255")
    driver.write("fox.png", png)
    local image = driver.assets:image("fox.png")
    local function paint(draw)
      draw:setTexture(image)
      draw:rect(0, 0, 200, 200)
      draw:clearTexture()
    end
    driver.saveBad("fox.png", png:sub(1, 40), "fox.png is not reloaded")
    local at = driver.picture(paint)
    t.equal(at(100, 190), 0xff0000)
    t.less(at(2, 2), 0x400000)
    t.equal(driver.reloads, 0)
    driver.save("fox.png", driver.png(4, 4, "\0\0\255\255"))
    t.equal(driver.picture(paint)(2, 2), 0x0000ff)
  end, "200x200")
end)

test.it("recompiles a material, and keeps its features", function()
  local source = "attribute float a; void vertex(inout Vertex v) { v.color.rgb = vec3(a, on, 0.0); }"
  watch.play({ ["a.glsl"] = source }, function(driver, t)
    local material = driver.assets:material("a.glsl", { features = { on = false } })
    local format = { { name = "position", components = 2 }, { name = "a" }, { name = "b" } }
    local mesh = driver.assets:mesh({ 0, 0, 1, 0.2, 999, 0, 1, 0.2, 0, 999, 1, 0.2 }, { 0, 1, 2 }, format)
    local function paint(draw)
      draw:setMaterial(material)
      draw:mesh(mesh)
    end
    material:setFeature("on", true)
    t.equal(driver.picture(paint)(8, 8), 0xffff00)
    driver.save("a.glsl", "attribute float b; void vertex(inout Vertex v) { v.color.rgb = vec3(b, on, 0.0); }")
    t.equal(driver.picture(paint)(8, 8), 0x33ff00)
  end)
end)

test.it("recompiles a shader when it or an include is saved, and keeps its uniforms by name", function()
  watch.play({
    ["fx/tint.glsl"] = [[
      #include "parts.glsl"
      uniform float greens[2];
      uniform sampler2D picture;
      void surface(inout Surface s) { s.color = vec4(red(), greens[1], texture(picture, vec2(0.5)).b, 1.0); }]],
    ["fx/parts.glsl"] = "float red() { return 0.0; }",
  }, function(driver, t)
    local shader = driver.assets:shader("fx/tint.glsl")
    shader:set("greens", { 0, 1 })
    shader:set("picture", driver.assets:texture(1, 1, "\0\0\128\255"))
    driver.picture(function(draw)
      draw:setShader(shader)
    end)
    local function color()
      return driver.picture(function(draw)
        draw:rect(0, 0, 200, 200)
      end)(100, 190)
    end
    t.equal(color(), 0x00ff80)
    driver.save("fx/parts.glsl", "uniform mat4 first; uniform float level; float red() { return level + 0.2; }")
    t.equal(color(), 0x33ff80)
    shader:set("level", 0.8)

    driver.saveBad("fx/parts.glsl", "\nfloat red() { return blue; }", "     2 | float red() { return blue; }")
    driver.saveBad("fx/parts.glsl", '#include "later/red.glsl"', "later/red.glsl")
    driver.saveBad("fx/tint.glsl", "void post(inout Post p) {}", "no longer defines vertex or surface")
    t.equal(color(), 0xffff80)
    driver.write("fx/tint.glsl", '#include "parts.glsl"\nvoid surface(inout Surface s) { s.color.rgb *= RED; }')
    driver.frames(20)
    os.execute("mkdir fx/later && echo '#define RED 0.4' >fx/later/red.glsl")
    driver.waitUntil("the new include shows", function()
      return color() == 0x666666
    end)
  end, "200x200")
end)

test.it("recompiles a shader that was made from a string when an include is saved", function()
  watch.play({ ["red.glsl"] = "#define RED 1.0" }, function(driver, t)
    local source = '#include "red.glsl"\nvoid surface(inout Surface s) { s.color = vec4(RED, 0.0, 0.0, 1.0); }'
    local shader = driver.assets:shaderFromString(source)
    local function color()
      return driver.picture(function(draw)
        draw:setShader(shader)
        draw:rect(0, 0, 16, 16)
      end)(8, 8)
    end
    t.equal(color(), 0xff0000)
    driver.write("more.glsl", "#define RED 0.4")
    driver.save("red.glsl", '#include "more.glsl"')
    t.equal(color(), 0x660000)
    driver.save("more.glsl", "#define RED 0.2")
    t.equal(color(), 0x330000)
  end)
end)

test.it("reloads a model with its MTL and textures, and a mesh", function()
  watch.play({
    ["box.obj"] = "mtllib box.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
    ["box.mtl"] = "newmtl paint\nKd 1 0 0\n",
  }, function(driver, t)
    local model, mesh = driver.assets:model("box.obj"), driver.assets:obj("box.obj")
    local function color()
      return driver.picture(function(draw)
        draw:setCamera({ position = { 0, 0, 3 }, target = { 0, 0, 0 } })
        draw:model(model, 0, 0, 0)
      end)(8, 8)
    end
    t.equal(color(), 0xff0000)
    driver.write("skin.png", driver.png(1, 1, "\0\255\0\255"))
    driver.save("box.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd skin.png\n")
    t.equal(color(), 0x00ff00)
    driver.save("skin.png", driver.png(1, 1, "\0\0\255\255"))
    t.equal(color(), 0x0000ff)
    driver.edit("box.obj", "f 1/1", "v 5 5 0\nf 2/1 4/1 3/1\nf 1/1")
    t.deepEqual({ model:triangleCount(), model:bounds().max.x, mesh.indexCount }, { 2, 5, 6 })
    driver.saveBad("box.obj", "v 0 0 0\nf 1 2 9\n", "box.obj:2")
    t.deepEqual({ model:triangleCount(), mesh.indexCount }, { 2, 6 })
  end)
end)

test.it("picks up a model's MTL file and texture when they appear, however it was loaded", function()
  for _, load in ipairs({ 'driver.assets:model("box.obj")', 'driver.assets:loader():model("box.obj"):get()' }) do
    watch.play({
      ["box.obj"] = "mtllib box.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n",
      ["load.lua"] = "local driver = ... return " .. load,
    }, function(driver, t)
      local model = assert(loadstring(driver.read("load.lua")))(driver)
      local function color()
        return driver.picture(function(draw)
          draw:setCamera({ position = { 0, 0, 3 }, target = { 0, 0, 0 } })
          draw:model(model, 0, 0, 0)
        end)(8, 8)
      end
      t.equal(color(), 0xffffff)
      driver.save("box.mtl", "newmtl paint\nKd 1 1 0\nmap_Kd C:\\me\\maps\\skin.png\n")
      t.equal(color(), 0xffff00)
      os.execute("mkdir maps")
      driver.save("maps/skin.png", driver.png(1, 1, "\0\255\0\255"))
      t.equal(color(), 0x00ff00)
    end)
  end
end)

test.it("keeps a pose's clip and time when its glTF or buffer is saved", function()
  local files = {}
  local function version(name, distance, clips, nodes)
    local path = gltf.write(function(accessor)
      local animations = {}
      for i, clip in ipairs(clips) do
        local reach = accessor("VEC3", { 0, 0, 0, clip == "walk" and distance or -1, 0, 0 })
        animations[i] = {
          name = clip,
          samplers = { { input = accessor("SCALAR", { 0, 2 }), output = reach } },
          channels = { { sampler = 0, target = { node = #nodes - 1, path = "translation" } } },
        }
      end
      return { nodes = nodes, meshes = { { primitives = { gltf.square(accessor) } } }, animations = animations }
    end)
    files[name .. "/fox.gltf"] = command.read(path)
    files[name .. "/data.bin"] = command.read((path:gsub("[^/]*$", "data.bin", 1)))
  end
  local body = { name = "body", mesh = 0 }
  version(".", 4, { "walk" }, { body })
  version("far", 8, { "walk" }, { body })
  version("more", 2, { "sit", "walk" }, { { name = "hat" }, body })
  version("none", 2, { "sit" }, { body })
  watch.play(files, function(driver, t)
    local model = driver.assets:model("fox.gltf")
    local pose, idle = model:pose(), model:pose()
    for _, each in ipairs({ pose, idle }) do
      each:play("walk")
      each:update(1)
    end
    driver.save("data.bin", driver.read("far/data.bin"))
    t.equal((pose:position("body")), 4)
    local function use(name)
      driver.reloading(function()
        driver.write("data.bin", driver.read(name .. "/data.bin"))
        driver.write("fox.gltf", driver.read(name .. "/fox.gltf"))
      end)
    end
    use("more")
    t.deepEqual({ idle:clip(), idle:time(), (idle:position("body")) }, { "walk", 1, 1 })
    use("none")
    t.deepEqual({ pose:clip() == nil, (pose:position("body")) }, { true, 0 })
  end)
end)

test.it("reloads sounds, and music that is playing goes on from the same time", function()
  watch.play({}, function(driver, t)
    local audio, ffi = require("corsac.audio"), require("ffi")
    local function wav(rate, channels, seconds, level)
      local data = ffi.string(ffi.new("int16_t[1]", level * 32767), 2):rep(rate * channels * seconds)
      local words = { 0x46464952, 36 + #data, 0x45564157, 0x20746d66, 16, 1 + channels * 65536, rate }
      for _, word in ipairs({ 2 * channels * rate, 2 * channels + 16 * 65536, 0x61746164, #data }) do
        table.insert(words, word)
      end
      return ffi.string(ffi.new("uint32_t[11]", words), 44) .. data
    end
    local function heard()
      audio.advance(0.1)
      local samples = audio.read()
      return samples[#samples]
    end
    driver.write("a.wav", wav(8000, 1, 100, 0.25))
    local sound, music = driver.assets:sound("a.wav"), driver.assets:music("a.wav")
    local voice = music:play({ start = 5, loop = true, loopStart = 4 })
    t.greater(heard(), 0.1)
    driver.save("a.wav", wav(4000, 2, 200, -0.25))
    t.less(heard(), -0.1)
    t.greater(voice:time(), 4)
    t.deepEqual({ sound:duration(), sound:channels(), music:sampleRate() }, { 200, 2, 4000 })
    driver.saveBad("a.wav", "RIFF", "a.wav is not reloaded")
    t.less(heard(), -0.1)
    driver.save("a.wav", wav(8000, 1, 1, 0.25))
    t.greater(heard(), 0.1)
  end)
end)

test.it("reloads fonts, look-up tables, light maps and voxel models, and names the other files", function()
  watch.play({ ["grade.cube"] = "LUT_1D_SIZE 2\n0 0 0\n1 0 0\n", ["level.txt"] = "1" }, function(driver, t)
    local corsac, assets = require("corsac"), driver.assets
    local fonts = "/usr/share/fonts/truetype/dejavu/DejaVuSans"
    driver.write("a.ttf", driver.read(fonts .. ".ttf"))
    local font, mono = assets:font("a.ttf", 20), assets:font(fonts .. "Mono.ttf", 20)
    t.less(font:measure("iii1"), mono:measure("iii1") * 0.8)
    driver.save("a.ttf", driver.read(fonts .. "Mono.ttf"))
    t.equal(font:measure("iii1"), (mono:measure("iii1")))

    driver.picture(function(draw)
      draw:setClearColor(1, 1, 1)
      draw:setPost({ lut = assets:lut("grade.cube"), toneMap = "none" })
    end)
    driver.paint = nil
    driver.edit("grade.cube", "1 0 0", "0 1 0")
    t.equal(driver.picture()(8, 8), 0x00ff00)

    driver.write("sheet.png", driver.png(6, 1, "\255\0\0\255"))
    local map, ship = assets:lightMap("sheet.png"), corsac.voxel.loadSheet("sheet.png")
    driver.save("sheet.png", driver.png(12, 2, "\0\0\255\255"))
    t.deepEqual({ ship.mass, ship.width, ship:at(0, 0, 0)[3], (select(3, map:at(0, 1, 0))) }, { 24, 2, 1, 1 })

    corsac.watch("level.txt")
    corsac.storage.save("slot", { 1 })
    corsac.storage.load("slot")
    corsac.storage.save("slot", { 2 })
    driver.save("level.txt", "2")
    t.deepEqual(driver.files, { "level.txt" })
  end)
end)

test.it("a file that is saved while a loader sends it to the GPU ends up as saved", function()
  watch.play({}, function(driver, t)
    driver.write("map.png", driver.png(512, 512, "\255\0\0\255"))
    local load = driver.assets:loader({ bytesPerFrame = 65536 }):image("map.png")
    driver.waitUntil("it is decoded", function() return load:progress() >= 0.5 end)
    driver.write("map.png", driver.png(4, 4, "\0\255\0\255"))
    driver.sleep(0.3)
    driver.waitUntil("it has the new size", function() return load:isDone() and load:get().width == 4 end)
    t.equal(driver.assets:image("map.png").height, 4)
  end)
end)

test.it("mends a background load that failed, once its file is saved whole", function()
  watch.play({}, function(driver, t)
    local png = driver.png(4, 6, "\0\255\0\255")
    driver.write("cut.png", png:sub(1, 40))
    local loader = driver.assets:loader()
    local cut, missing = loader:image("cut.png"), loader:obj("later/wedge.obj")
    driver.waitUntil("both have failed", function() return #loader:errors() == 2 end)

    driver.saveBad("cut.png", png:sub(1, 50), "cut.png is not reloaded")
    t.includes(cut:error(), "cut.png")
    driver.save("cut.png", png)
    t.deepEqual({ cut:get().height, #loader:errors() }, { 6, 1 })
    driver.save("cut.png", driver.png(2, 3, "\0\255\0\255"))
    t.equal(cut:get().height, 3)

    os.execute("mkdir later")
    driver.save("later/wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    t.deepEqual({ missing:get().vertexCount, loader:errors() }, { 3, {} })
  end)
end)
