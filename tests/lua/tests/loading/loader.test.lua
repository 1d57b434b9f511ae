local command = require("tests.support.command")
local corsac = require("corsac")
local ffi = require("ffi")
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local slowly = { bytesPerFrame = 2 ^ 16 }
-- Two copies of a small image lie at different places in the atlas, and filtering may round differently there.
local atlasRounding = 1

local function png(width, height, alpha)
  return corsac.png.encode(width, height, picture.pixels(width, height, function(x, y)
    return (x * 7 + y) % 256, y % 256, (x * y) % 256, alpha and y == height - 1 and 0 or 255
  end))
end

-- A bumpy sheet from -1 to 1, whose vertices have colours.
local function sheet(cells)
  local lines = {}
  for y = 0, cells do
    for x = 0, cells do
      local across, up, out = 2 * x / cells - 1, 2 * y / cells - 1, math.sin(x * y) / 20
      lines[#lines + 1] = ("v %g %g %g %g %g 0.5"):format(across, up, out, x / cells, y / cells)
    end
  end
  for y = 0, cells - 1 do
    for x = 1, cells do
      local corner = y * (cells + 1) + x
      lines[#lines + 1] = ("f %d %d %d %d"):format(corner, corner + 1, corner + cells + 2, corner + cells + 1)
    end
  end
  return table.concat(lines, "\n")
end

local function wav(frames)
  local function word(value)
    return ffi.string(ffi.new("uint32_t[1]", value), 4)
  end
  local format = "\1\0\1\0" .. word(8000) .. word(16000) .. "\2\0\16\0"
  local body = "WAVEfmt " .. word(16) .. format .. "data" .. word(2 * frames) .. ("\0\64"):rep(frames)
  return "RIFF" .. word(#body) .. body
end

local files = {
  ["odd.png"] = png(1101, 75),
  ["even.png"] = png(1280, 64, true),
  ["paged.png"] = png(250, 201, true),
  ["tiny.png"] = png(2, 2),
  ["cut.png"] = png(64, 64):sub(1, 100),
  ["sheet.obj"] = sheet(60),
  ["bad.obj"] = "f 1 2 3",
  ["beep.wav"] = wav(800),
  ["bad.wav"] = "not a sound",
}
local folder = command.folder(files) .. "/"

local draw = picture.newDraw()
local assets

test.beforeEach(function()
  assets = corsac.assets.new(draw)
end)

local function frame()
  draw:beginFrame()
  draw:endFrame()
end

-- Gives the progress after each frame.
local function playOut(loading)
  local steps = {}
  while not loading:isDone() do
    frame()
    steps[#steps + 1] = loading:progress()
  end
  return steps
end

local function showImage(image)
  return picture.render(draw, function()
    draw:setClearColor(1, 0, 1)
    draw:setTexture(image)
    draw:rect(0, 0, 64, 32)
    draw:rect(0, 32, 20, 3)
    draw:setTextureRect(0.9, 0, 0.95, 1)
    draw:rect(24, 32, 40, 32)
  end)
end

local function show3D(method, asset)
  return picture.render(draw, function()
    draw:setCamera({ position = { 0.5, 0.5, 3 }, target = { 0, 0, 0 } })
    draw:setLighting({ ambient = { 0.2, 0.2, 0.2 }, lights = { { dir = { 1, -1, -1 }, color = { 1, 1, 1 } } } })
    draw[method](draw, asset)
  end)
end

local function isLit(r, g, b)
  return r + g + b > 0
end

for _, name in ipairs({ "odd.png", "even.png", "paged.png" }) do
  test.it(name .. " arrives over several frames, and looks as it does when loaded at once, mip levels too", function()
    local load = assets:loader(slowly):image(folder .. name)
    test.equal(load:progress(), 0)
    local steps = playOut(load)
    test.greater(#steps, 3)
    for i = 2, #steps do
      test.greater(steps[i], steps[i - 1])
    end
    test.equal(steps[#steps], 1)
    local atOnce = showImage(corsac.assets.new(draw):image(folder .. name))
    test.equal(showImage(load:get()):differences(atOnce, name == "paged.png" and atlasRounding or 0), 0)
  end)
end

for kind, method in pairs({ obj = "mesh", model = "model" }) do
  test.it(("%s: it is on the GPU before it is first drawn, and looks the same"):format(kind), function()
    collectgarbage()
    frame()
    local before, loader = draw:stats().meshBytes, assets:loader(slowly)
    local load = loader[kind](loader, folder .. "sheet.obj")
    frame()
    frame()
    -- The arena moves while it holds a part of the mesh.
    draw:reserveMeshSpace(draw:stats().meshArenaBytes, 0)
    test.greater(#playOut(load), 0)
    test.greater(draw:stats().meshBytes, before + 2 ^ 17)
    local shown, other = show3D(method, load:get()), corsac.assets.new(draw)
    test.greater(shown:count(isLit), 1000)
    test.equal(shown:differences(show3D(method, other[kind](other, folder .. "sheet.obj"))), 0)
  end)
end

test.it("a model's textures load with it", function()
  local path = gltf.write(function(accessor)
    local square = gltf.square(accessor)
    square.material = 0
    return {
      scenes = { { nodes = { 0 } } },
      nodes = { { mesh = 0 } },
      meshes = { { primitives = { square } } },
      materials = { { pbrMetallicRoughness = { baseColorTexture = { index = 0 } } } },
      textures = { { source = 0 } },
      images = { { uri = "skin.png" } },
    }
  end, { ["skin.png"] = files["paged.png"] })
  local load = assets:loader(slowly):model(path)
  test.greater(#playOut(load), 3)
  local shown = show3D("model", load:get())
  test.greater(shown:count(isLit), 1000)
  test.equal(shown:differences(show3D("model", corsac.assets.new(draw):model(path)), atlasRounding), 0)
end)

test.it("what has loaded is in the cache of assets, and needs its file no more", function()
  local own, loader = command.folder(files) .. "/", assets:loader()
  local options = { filter = "nearest" }
  local loads = {
    loader:image(own .. "tiny.png", options),
    loader:obj(own .. "sheet.obj"),
    loader:model(own .. "sheet.obj"),
    loader:sound(own .. "beep.wav"),
    loader:music(own .. "beep.wav"),
  }
  options.filter = "linear"
  playOut(loader)
  os.execute("rm -r " .. command.quote(own))
  test.equal(assets:image(own .. "tiny.png", { filter = "nearest" }), loads[1]:get())
  test.equal(assets:obj(own .. "sheet.obj"), loads[2]:get())
  test.equal(assets:model(own .. "sheet.obj"), loads[3]:get())
  test.equal(assets:sound(own .. "beep.wav"), loads[4]:get())
  test.equal(assets:music(own .. "beep.wav"), loads[5]:get())
  test.near(loads[4]:get():samples()[800], 0.5)
  test.truthy(loader:sound(own .. "beep.wav"):isDone())
  test.truthy(loader:image(own .. "tiny.png", { filter = "nearest" }):isDone())
  test.falsy(loader:image(own .. "tiny.png"):isDone())
end)

test.it("a file that the game loads itself in the meantime stays the one in the cache", function()
  local load = assets:loader(slowly):image(folder .. "odd.png")
  frame()
  local image = assets:image(folder .. "odd.png")
  test.equal(#playOut(load), 1)
  test.equal(load:get(), image)
end)

test.it("get and wait finish a load from wherever it is, even in the middle of a frame", function()
  local loader = assets:loader(slowly)
  local model, image = loader:model(folder .. "sheet.obj"), loader:image(folder .. "even.png")
  frame()
  local other = corsac.assets.new(draw)
  test.equal(show3D("model", model:get()):differences(show3D("model", other:model(folder .. "sheet.obj"))), 0)
  test.falsy(image:isDone())
  draw:beginFrame()
  loader:wait()
  draw:endFrame()
  test.truthy(loader:isDone())
  test.equal(showImage(image:get()):differences(showImage(other:image(folder .. "even.png"))), 0)
end)

test.it("a failure names its file, is raised at the game's line, and stops no other load", function()
  local loader = assets:loader()
  local bad = {
    loader:image(folder .. "absent.png"),
    loader:image(folder .. "cut.png"),
    loader:obj(folder .. "bad.obj"),
    loader:model(folder .. "bad.obj"),
    loader:sound(folder .. "bad.wav"),
    loader:music(folder .. "absent.ogg"),
  }
  local good = loader:image(folder .. "tiny.png")
  playOut(loader)
  test.equal(loader:progress(), 1)
  test.equal(#loader:errors(), #bad)
  for i, load in ipairs(bad) do
    test.includes(load:error(), load.path)
    test.equal(loader:errors()[i], load:error())
    local _, raised = pcall(function()
      load:get()
    end)
    test.match(raised, "loader%.test%.lua:%d+: ")
    test.includes(raised, load.path)
  end
  test.includes(bad[1]:error(), "there is no such file")
  test.includes(test.errors(function() loader:wait() end), "absent.png")
  test.equal(good:error(), nil)
  test.equal(good:get().width, 2)

  loader:image(folder .. "odd.png")
  test.deepEqual({ loader:progress(), loader:errors() }, { 0, {} }, "a new set")
end)

test.it("cancelling at any point keeps nothing, and spares another request for the same file", function()
  for frames = 0, 2 do
    collectgarbage()
    frame()
    local before, loader = draw:stats().meshBytes, assets:loader(slowly)
    local load = loader:model(folder .. "sheet.obj")
    loader:image(folder .. "odd.png")
    for _ = 1, frames do
      frame()
    end
    loader:cancel()
    test.truthy(loader:isDone())
    test.equal(load:error(), nil)
    test.includes(test.errors(function() load:get() end), "sheet.obj' was cancelled")
    frame()
    test.equal(draw:stats().meshBytes, before)
  end
  local first, second = assets:loader():image(folder .. "odd.png"), assets:loader():image(folder .. "odd.png")
  test.falsy(first:isDone())
  first:cancel()
  first:cancel()
  playOut(second)
  second:cancel()
  test.equal(second:get().width, 1101)
end)

test.it("headless, loads end in the same frames every time, whatever the collector does", function()
  local function history(collects)
    assets = corsac.assets.new(draw)
    assets:loader(slowly):image(folder .. "paged.png")
    local loader = assets:loader(slowly)
    loader:obj(folder .. "sheet.obj")
    loader:image(folder .. "odd.png")
    if collects then
      collectgarbage()
    end
    return playOut(loader)
  end
  test.deepEqual(history(true), history(false))
end)

test.it("a loader that is not repeatable gets there too", function()
  local loader = assets:loader({ repeatable = false })
  local image, model = loader:image(folder .. "odd.png"), loader:model(folder .. "sheet.obj")
  playOut(loader)
  test.deepEqual(loader:errors(), {})
  test.equal(image:get().height, 75)
  test.equal(model:get():triangleCount(), 7200)
end)

test.it("releasing the Draw in mid-load is an error for the load and nothing worse", function()
  local doomed, its = picture.newDraw(8)
  local loader = its:loader(slowly)
  local load = loader:image(folder .. "odd.png")
  loader:model(folder .. "sheet.obj")
  doomed:beginFrame()
  doomed:endFrame()
  doomed:release()
  frame()
  test.includes(test.errors(function() load:get() end), "Draw is gone")
  test.includes(test.errors(function() loader:obj(folder .. "sheet.obj") end), "Draw is gone")
end)

for name, ending in pairs({ quit = "self:quit()", ["os.exit"] = "os.exit(0)" }) do
  test.it(name .. " in mid-load ends the game cleanly", function()
    files["main.lua"] = ([[
      require("corsac").run({
        start = function(_, assets)
          local loader = assets:loader({ repeatable = false, bytesPerFrame = 2 ^ 16 })
          for rows = 1, 200 do loader:image("odd.png", { rows = rows }) end
          loader:model("sheet.obj")
        end,
        update = function(self) %s end,
      })
    ]]):format(ending)
    local result = command.run({ ".", "--headless", "--size", "8x8" }, { folder = command.folder(files) })
    test.match(result, { status = 0, stdout = "" }, result.stderr)
  end)
end

test.it("misuse is an error at once", function()
  local loader = assets:loader()
  for text, body in pairs({
    ["assets:loader: bytesPerFrame is 1; pass 65536 to"] = function() assets:loader({ bytesPerFrame = 1 }) end,
    ['there is no option "budget"'] = function() assets:loader({ budget = 1 }) end,
    ["repeatable is 1; pass true or false"] = function() assets:loader({ repeatable = 1 }) end,
    ["loader:model: path is nil"] = function() loader:model() end,
    ["no zero byte"] = function() loader:sound("a\0b") end,
    ["loader:image: rows is 0"] = function() loader:image("a.png", { rows = 0 }) end,
    ["call it with a colon"] = function() loader.progress() end,
  }) do
    test.includes(test.errors(body), text)
  end
  test.deepEqual({ loader:isDone(), loader:progress() }, { true, 1 })
end)

test.it("loads move on in the frames that a test skips, as in those that it draws", function()
  local level = command.folder({ ["a.png"] = png(256, 256), ["sheet.obj"] = sheet(40) })
  local function play(method)
    local app = {}
    function app:start(own)
      self.loader = own:loader(slowly)
      self.image, self.mesh = self.loader:image(level .. "/a.png"), self.loader:obj(level .. "/sheet.obj")
    end
    function app:draw(target)
      if self.loader:isDone() then
        target:setCamera({ position = { 0, 2, 3 }, target = { 0, 0, 0 } })
        target:mesh(self.mesh:get(), 0, 0, 0)
        target:beginOverlay()
        target:sprite(self.image:get(), -112, 16)
      end
    end
    local game = test.game(app, { width = 32, height = 32 })
    game[method](game, function() return app.loader:isDone() end, 100):step()
    local frames, rgba = game:frames(), select(3, game:pixels())
    game:release()
    return frames, rgba
  end
  local frames, rgba = play("stepUntil")
  local skippedFrames, skippedRgba = play("skipUntil")
  test.greater(frames, 4)
  test.equal(skippedFrames, frames)
  test.truthy(skippedRgba == rgba, "the pictures are the same")
end)
