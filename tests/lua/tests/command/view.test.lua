local command = require("tests.support.command")
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local png = require("corsac.png")
local test = require("corsac.test")

-- A red square far from the origin. The clip "leave" shrinks it away, and the camera "back" has its back to it.
local function square(size, change)
  return gltf.write(function(accessor)
    local primitive = gltf.square(accessor)
    primitive.material = 0
    local function clip(name, scales)
      local sampler = { input = accessor("SCALAR", { 0, 1 }), output = accessor("VEC3", scales) }
      local channel = { sampler = 0, target = { node = 1, path = "scale" } }
      return { name = name, samplers = { sampler }, channels = { channel } }
    end
    local document = {
      nodes = {
        { translation = { 50 * size, 0, 0 }, scale = { size, size, size }, children = { 1, 2 } },
        { mesh = 0 },
        { name = "back", camera = 0, translation = { 0, 0, -1 } },
      },
      cameras = { { type = "perspective", perspective = { yfov = 1, znear = 0.01 } } },
      meshes = { { primitives = { primitive } } },
      materials = { { pbrMetallicRoughness = { baseColorFactor = { 1, 0, 0, 1 }, metallicFactor = 0 } } },
      animations = { clip("stay", { 1, 1, 1, 1, 1, 1 }), clip("leave", { 1, 1, 1, 0, 0, 0 }) },
    }
    return change and change(document) or document
  end)
end

local function isRed(r, g, b)
  return r > 2 * g and r > 2 * b
end

local function isWarning(r, g, b)
  return r > 150 and g > 0.7 * r and b < 0.6 * r
end

-- Gives the share of the picture that `matches`, and the result of the command.
local function view(matches, path, ...)
  local shot = command.folder() .. "/shot.png"
  local result = command.run({ "view", path, "--headless", "--size", "320x240", "--screenshot", shot, ... })
  test.equal(result.status, 0, result.stderr)
  local width, height, pixels = png.decode(command.read(shot))
  local seen = picture.of(width, height, require("ffi").string(pixels, 4 * width * height))
  return seen:count(matches) / width / height, result
end

test.it("frames a model of any size, wherever it is", function()
  for _, size in ipairs({ 0.001, 5000 }) do
    test.near(view(isRed, square(size), "--bare", "--orbit", "0,0"), 0.34, 0.02)
  end
end)

test.it("starts with the clip, the time and the camera that it is given", function()
  local path = square(1)
  test.near(view(isRed, path, "--bare", "--orbit", "0,0", "--clip", "leave", "--time", "0.5"), 0.085, 0.01)
  test.equal(view(isRed, path, "--bare", "--camera", "back"), 0)
end)

test.it("shows a model's warnings", function()
  test.equal(view(isWarning, square(1)), 0)
  local share, result = view(isWarning, square(1, function(document)
    document.materials[1].normalTexture = { index = 0 }
    document.textures, document.images = { { source = 0 } }, { { uri = "lost.png" } }
  end))
  assert(share > 0.002 and result.stderr:find("lost.png"), result.stderr)
end)

test.it("shows OBJ and voxel models", function()
  local obj = command.folder({ ["a.obj"] = "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n" }) .. "/a.obj"
  assert(view(isRed, obj, "--bare") > 0.1)
  assert(view(function(r, g, b)
    return math.max(r, g, b) - math.min(r, g, b) > 20
  end, "../fuzz/inputs/vox/good/scene.vox", "--bare") > 0.005)
end)

test.it("says what is wrong with its arguments", function()
  for expected, words in pairs({
    ['has no clip called "run"; use "stay", "leave"'] = { square(1), "--clip", "run" },
    ['has no light called "lamps"; use "studio"'] = { square(1), "--light", "lamps" },
    ["absent.glb"] = { "absent.glb" },
    ["FILE is required"] = {},
  }) do
    local result = command.run({ "view", "--headless", unpack(words) })
    assert(result.status ~= 0 and result.stderr:find(expected, 1, true), result.stderr)
  end
end)

test.it("obeys its keys and the mouse", function()
  local path = square(1)
  local game = test.game(function()
    require("corsac.internal.viewer")(path, "yaw=0", "pitch=0", "bare=true")
  end, { width = 64, height = 64 })
  local function red()
    game:step()
    return picture.of(game:pixels()):count(isRed) / 64 ^ 2
  end
  local whole = red()
  game:tap("c")
  test.equal(red(), 0)
  game:tap("f")
  test.equal(red(), whole)
  game:tap("down")
  game:skip(28)
  game:tap("space")
  local paused = red()
  test.near(paused, whole / 4, whole / 20)
  game:skip(10)
  test.equal(red(), paused)
  game:tap("up")
  game.input:registerMouseScroll(0, 5)
  test.near(red(), whole / 4, whole / 20)
  game:tap("escape"):step()
  assert(game:ended())
end)
