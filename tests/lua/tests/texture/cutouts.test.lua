-- A cutout covers as much from afar as it does close up.

local command = require("tests.support.command")
local corsac = require("corsac")
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local size = 64
local draw, assets = picture.newDraw(size, size)

local function hash(x, y)
  return (math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1
end

-- Whether a texel is solid, and the share that are.
local patterns = {
  leaves = { 0.3, function(x, y) return hash(math.floor(x / 3), math.floor(y / 3)) < 0.3 end },
  ["a net"] = { 15 / 64, function(x, y) return x % 8 == 0 or y % 8 == 0 end },
  ["a sieve"] = { 0.75, function(x, y) return hash(math.floor(x / 2), math.floor(y / 2)) < 0.75 end },
}

local function texels(width, height, isSolid)
  local bytes = picture.pixels(width, height, function(x, y)
    return 0, 255, 0, isSolid(x, y) and 255 or 0
  end)
  return require("ffi").string(bytes, 4 * width * height)
end

-- Of the picture, with the square from -1 to 1 filling it.
local function expectCoverage(share, body, note)
  local seen = picture.render(draw, function()
    draw:setCamera({ position = { 0, 0, 10 }, orthoHeight = 2 })
    body()
  end)
  local covered = seen:count(function(_, green)
    return green > 100
  end)
  test.near(covered / size ^ 2, share, 0.4 * math.min(share, 1 - share), note)
end

local function expectOfTexture(share, texture, note)
  for _, shrink in ipairs({ 2.3, 4.7, 11, 17.3, 283 }) do
    local repeats = shrink * size / texture.width
    expectCoverage(share, function()
      draw:setTexture(texture)
      draw:setTextureRect(0, 0, repeats, repeats)
      draw:setCull("back")
      draw:cube(0, 0, 0, 2)
      draw:setCull("none")
    end, ("%s at 1/%d"):format(note, shrink))
  end
end

local options = { cutout = true, wrap = "repeat" }

for name, pattern in pairs(patterns) do
  test.it(name .. " in a texture of any size", function()
    for _, side in ipairs({ 128, 200, 600 }) do
      expectOfTexture(pattern[1], assets:texture(side, side, texels(side, side, pattern[2]), options), side)
    end
  end)
end

local share, isLeaf = unpack(patterns.leaves)

test.it("after an update, whole or in parts", function()
  local texture = assets:texture(128, 128, texels(128, 128, patterns["a sieve"][2]), options)
  texture:update(texels(128, 128, isLeaf))
  expectOfTexture(share, texture, "whole")
  for _, y in ipairs({ 0, 64 }) do
    texture:update(texels(128, 64, patterns["a net"][2]), 0, y, 128, 64)
  end
  expectOfTexture(patterns["a net"][1], texture, "in halves")
end)

test.it("from a loader", function()
  for _, side in ipairs({ 128, 600 }) do
    local path = command.folder({ ["a.png"] = corsac.png.encode(side, side, texels(side, side, isLeaf)) }) .. "/a.png"
    local loading = corsac.loader.new(assets):image(path, options)
    loading:wait()
    expectOfTexture(share, loading:get(), side)
  end
end)

test.it("repeated in 2D", function()
  local texture = assets:texture(128, 128, texels(128, 128, isLeaf), options)
  expectCoverage(share, function()
    draw:setOrtho()
    draw:setTexture(texture)
    draw:setTextureRect(0, 0, 8, 8)
    draw:rect(0, 0, size, size)
  end)
end)

test.it("on a model, whatever its cutoff", function()
  for _, cutoff in ipairs({ 0.1, 0.5, 0.9 }) do
    local model = assets:model(gltf.write(function(accessor)
      local square = gltf.square(accessor)
      square.material, square.attributes.TEXCOORD_0 = 0, accessor("VEC2", { 0, 7.7, 7.7, 7.7, 0, 0, 7.7, 0 })
      local colors = { baseColorTexture = { index = 0 } }
      return {
        nodes = { { mesh = 0 } },
        meshes = { { primitives = { square } } },
        materials = { { alphaMode = "MASK", alphaCutoff = cutoff, pbrMetallicRoughness = colors } },
        textures = { { source = 0 } },
        images = { { uri = "a.png" } },
      }
    end, { ["a.png"] = corsac.png.encode(128, 128, texels(128, 128, isLeaf)) }))
    expectCoverage(share, function()
      draw:model(model)
    end, cutoff)
  end
end)
