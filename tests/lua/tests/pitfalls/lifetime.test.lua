local corsac = require("corsac")
local ffi = require("ffi")
local gltf = require("tests.support.gltf")
local picture = require("tests.support.picture")
local solids = require("tests.support.solids")
local test = require("corsac.test")

local draw, assets = picture.newDraw(8)

test.it("memory levels off while 10,000 textures, canvases and meshes are dropped with no manual collection", function()
  local pixels, peaks = ffi.new("uint8_t[?]", 4 * 64 * 64), { 0, 0 }
  local floats, ints = ffi.new("float[?]", 8 * 512), ffi.new("int32_t[3]")
  for frame = 1, 200 do
    draw:beginFrame()
    for _ = 1, 24 do
      draw:sprite(assets:texture(64, 64, pixels, { mipmaps = false }), 0, 0)
      local mesh = assets:mesh({})
      mesh:updateFromData(floats, 512, ints, 3)
      draw:mesh(mesh)
    end
    draw:sprite(assets:canvas(256, 256), 0, 0)
    draw:sprite(assets:canvas(256, 256), 0, 0)
    draw:endFrame()
    local half = math.ceil(frame / 100)
    peaks[half] = math.max(peaks[half], draw:stats().gpuMemoryBytes / 2 ^ 20 + collectgarbage("count") / 2 ^ 10)
  end
  -- Each half makes over 100 MB.
  test.less(peaks[2], peaks[1] + 20)
end)

test.it("a texture, canvas or mesh that was released is an error to use", function()
  local texture, canvas = solids.plain(assets, solids.red), assets:canvas(4, 4)
  local mesh = solids.quadMesh(assets, 0, 0, 1, 1)
  picture.render(draw, function()
    for resource, use in pairs({ [texture] = draw.sprite, [canvas] = draw.sprite, [mesh] = draw.mesh }) do
      resource:release()
      test.includes(test.errors(function() use(draw, resource, 0, 0) end), "released")
    end
  end)
end)

test.it("10,000 closures can be passed in, and one is called rarely from a compiled loop", function()
  test.truthy(jit.status())
  local mist
  local calls, frames = 0, 0
  for i = 1, 10000 do
    mist = corsac.mist.new({ distance = 8, spacing = 4, ground = function()
      calls = calls + 1
      return i % 2
    end })
  end
  draw:beginFrame()
  for i = 1, 3000 do
    local before = calls
    draw:setCamera({ position = { 40 * math.floor(i / 1000), 3, 0 }, target = { 0, 0, -9 } })
    draw:mist(mist)
    frames = frames + (calls > before and 1 or 0)
  end
  draw:endFrame()
  test.equal(frames, 4, "the ground is asked for only when the camera has jumped")
end)

test.it("a terrain's generator is reached now and then from a compiled loop", function()
  local land = corsac.terrain.new({ slopes = false, generator = function(x) return math.floor(x / 1000) end })
  local total = 0
  for i = 0, 3999 do
    total = total + land:heightAt(1000 * math.floor(i / 1000) + 500, 0)
  end
  test.equal(total, 6000)
end)

test.it("parts that a game keeps are whole after their owners are collected and the memory is reused", function()
  local function make(value)
    local own = corsac.assets.new(draw)
    local model = own:model(gltf.write(function(accessor)
      return {
        nodes = { { name = "hand", mesh = 0, translation = { value, 0, 0 } } },
        meshes = { { primitives = { gltf.square(accessor) } } },
      }
    end))
    local pixel = string.char(value, 0, 0, 255)
    local road = corsac.track.builder():straight(value):build()
    local sound = corsac.audio.Sound.new({ value / 256, 0, 0, 0 })
    return {
      pose = model:pose(),
      matrix = model:pose():matrix("hand").m,
      pixels = select(3, corsac.png.decode(corsac.png.encode(1, 1, pixel))),
      voxels = corsac.voxel.fromSheet(1, 1, pixel):mesh(),
      indices = solids.quadMesh(own, 0, 0, 1, 1).indices,
      region = solids.plain(own, { value, 0, 0 }):region(0, 0, 1, 1),
      blocks = road.blocks,
      samples = sound:samples(),
      voice = sound:play({ volume = value / 8, loop = true }),
      modifiers = corsac.input.new():modifiers(),
    }
  end
  local kept = make(8)
  local indices = ffi.string(kept.indices, ffi.sizeof(kept.indices))
  collectgarbage()
  collectgarbage()
  for _ = 1, 5 do
    make(99)
  end
  test.deepEqual({ kept.pose:position("hand"), kept.matrix[12], kept.pixels[0], #kept.blocks }, { 8, 8, 8, 8 })
  test.deepEqual({ kept.samples[1], kept.voice:volume(), kept.modifiers.shift }, { 8 / 256, 1, false })
  test.equal(ffi.string(kept.indices, #indices), indices)
  picture.render(draw, function()
    draw:sprite(kept.region, 4, 4, 0, 8)
  end):expectAll({ 8, 0, 0 })
  picture.render(draw, function()
    draw:setCamera({ position = { 0, 0.5, 3 }, target = { 0, 0.5, 0 }, orthoHeight = 0.5 })
    draw:mesh(kept.voxels)
  end):expectAll({ 8, 0, 0 })
end)
