local command = require("tests.support.command")
local corsac = require("corsac")
local ffi = require("ffi")
local picture = require("tests.support.picture")
local shared = require("tests.support.shared")
local test = require("corsac.test")

local voxel = corsac.voxel

local function ints(...)
  return ffi.string(ffi.new("int32_t[?]", select("#", ...), { ... }), 4 * select("#", ...))
end

local function chunk(id, contents)
  return id .. ints(#contents, 0) .. contents
end

local function dictionary(entries)
  local count, bytes = 0, ""
  for key, value in pairs(entries or {}) do
    count, bytes = count + 1, bytes .. ints(#key) .. key .. ints(#value) .. value
  end
  return ints(count) .. bytes
end

local function transform(id, child, frame, attributes, layer)
  return chunk("nTRN", ints(id) .. dictionary(attributes) .. ints(child, -1, layer or -1, 1) .. dictionary(frame))
end

local function group(id, ...)
  return chunk("nGRP", ints(id) .. dictionary() .. ints(select("#", ...), ...))
end

local function shape(id, model)
  return chunk("nSHP", ints(id) .. dictionary() .. ints(1, model) .. dictionary())
end

local function saved(bytes)
  return command.folder({ ["toy.vox"] = bytes }) .. "/toy.vox"
end

local function file(...)
  local chunks = table.concat({ ... })
  return saved("VOX " .. ints(150) .. "MAIN" .. ints(0, #chunks) .. chunks)
end

-- In the default palette: white at the origin, red 2 along x, blue 1 along y and yellow 1 along z.
local corner = chunk("SIZE", ints(3, 2, 2)) .. chunk("XYZI", ints(4) .. "\0\0\0\1\2\0\0\36\0\1\0\211\0\0\1\6")

shared.it("voxel counts and sizes are those of the samples", function()
  local samples = { chr_chef = { 338, 8, 6, 14 }, veh_ambulance = { 5807, 17, 34, 17 } }
  samples.obj_house7 = { 16026, 32, 32, 25 } -- in a box of 32 a side
  for name, wanted in pairs(samples) do
    local model = voxel.load(shared.path("vox/" .. name .. ".vox"))
    test.deepEqual({ model.mass, model.width, model.length, model.height }, wanted, name)
  end
end)

shared.it("a scene has its models and instances, and looks the same joined into one model", function()
  local path = shared.path("vox/test_multiple_model_scene.vox")
  local scene, joined = voxel.loadScene(path), voxel.load(path)
  -- The file has 43 shape nodes, which its 104 transform nodes share.
  test.deepEqual({ #scene.models, #scene.instances }, { 41, 104 })

  local low, high = { 1e9, 1e9, 1e9 }, { -1e9, -1e9, -1e9 }
  for _, instance in ipairs(scene.instances) do
    local model = instance.model
    for side = instance.hidden and 2 or 0, 1 do
      local at = { (side - 0.5) * model.width, side * model.height, (side - 0.5) * model.length }
      for axis, value in ipairs({ corsac.math.mat4.transformPoint(instance.matrix, at):unpack() }) do
        low[axis], high[axis] = math.min(low[axis], value), math.max(high[axis], value)
      end
    end
  end
  test.match(joined, { width = high[1] - low[1], height = high[2] - low[2], length = high[3] - low[3] })

  local draw = picture.newDraw(96)
  local function shot(thing, ...)
    local at = { ... }
    return picture.render(draw, function()
      draw:setCamera({ position = { 100, 130, 170 }, orthoHeight = joined.width })
      thing:draw(draw, unpack(at))
    end)
  end
  local whole = shot(joined)
  test.greater(whole:differences(shot(joined, 1e5)), 300)
  test.less(whole:differences(shot(scene, -(low[1] + high[1]) / 2, -low[2], -(low[3] + high[3]) / 2)), 20)
end)

test.it("z is up, y is forwards, and a file with no palette has the default one", function()
  local model = voxel.load(file(corner))
  test.match(model, { mass = 4, width = 3, height = 2, length = 2 })
  test.deepEqual(model:at(0, 0, 1), { 1, 1, 1 })
  test.deepEqual(model:at(2, 0, 1), { 1, 0, 0 })
  test.deepEqual(model:at(0, 0, 0), { 0, 0, 1 })
  test.deepEqual(model:at(0, 1, 1), { 1, 1, 0 })
end)

test.it("a palette gives the colours, and emissive materials and chosen colours glow", function()
  local palette = chunk("RGBA", "\51\102\153\255" .. ("\255\0\255\255"):rep(34) .. ("\0\0\0\255"):rep(221))
  local path = file(corner, palette, chunk("MATL", ints(1) .. dictionary({ _type = "_emit" })))
  test.deepEqual({ voxel.load(path):at(0, 0, 1) }, { { 0.2, 0.4, 0.6 }, true })
  test.equal(voxel.load(path, { glow = { { 0, 0, 0 } } }).glowCount, 3)
end)

test.it("transforms nest, and hidden nodes and layers are left out", function()
  local path = file(
    corner,
    transform(0, 1, { _t = "100 0 0", _r = "17" }), -- a quarter turn about z: x becomes y
    group(1, 2, 3, 4),
    transform(2, 5, { _t = "10 0 5" }, { _name = "shown" }, 0),
    transform(3, 5, {}, { _hidden = "1" }),
    transform(4, 5, {}, {}, 1),
    shape(5, 0),
    chunk("LAYR", ints(0) .. dictionary({ _name = "props" }) .. ints(-1)),
    chunk("LAYR", ints(1) .. dictionary({ _hidden = "1" }) .. ints(-1))
  )
  local model, instances = voxel.load(path), voxel.loadScene(path).instances
  test.match(model, { mass = 4, width = 2, height = 2, length = 3 })
  test.deepEqual(model:at(1, 0, 0), { 1, 0, 0 })
  test.match(instances[1], { name = "shown", layer = "props", hidden = false })
  test.truthy(instances[2].hidden and instances[3].hidden)
  -- The red voxel's centre is 1.5, -0.5, -0.5 from the pivot, which the nodes take to 100.5, 11.5, 4.5.
  local red = corsac.math.mat4.transformPoint(instances[1].matrix, { 1, 0.5, 0.5 })
  test.deepEqual({ red:unpack() }, { 100.5, 4.5, -11.5 })
end)

test.it("a part that is missing or out of place is one warning, and the rest is drawn", function()
  local game = command.folder({ ["main.lua"] = 'print(require("corsac").voxel.load(...):mesh().indexCount)' })
  local strays = chunk("SIZE", ints(1, 1, 1)) .. chunk("XYZI", ints(3) .. "\0\0\0\1\2\0\0\1\3\0\0\1")
  local single = chunk("SIZE", ints(1, 1, 1)) .. chunk("XYZI", ints(1) .. "\0\0\0\1")
  for text, path in pairs({
    ["has a voxel at 2, 0, 0"] = file(strays),
    ["names model 3"] = file(single, group(0, 1, 2), shape(1, 3), shape(2, 0)),
    ["names node 8, which is missing"] = file(single, group(0, 8, 9, 1), shape(1, 0)),
    ["has the rotation 0"] = file(single, transform(0, 1, { _r = "0" }), shape(1, 0)),
  }) do
    local result = command.run({ game, "--", path })
    test.equal(result.stdout, "36\n", result.stderr)
    test.match(result.stderr, "^corsac: [^\n]*toy.vox[^\n]*" .. text .. "[^\n]*\n$")
  end
end)

test.it("a damaged file is an error that names the chunk and the cause", function()
  local doubling = {}
  for id = 0, 40 do
    doubling[id + 1] = group(id, id + 1, id + 1)
  end
  local cases = {
    ["it does not start with 'VOX '"] = saved("PNG"),
    ["the MAIN chunk at byte 8 needs 56 more bytes and has 50"] = saved(command.read(file(corner)):sub(1, 70)),
    ["the MAIN chunk at byte 8 holds no model"] = file(),
    ["the SIZE chunk at byte 20 is 1 by 999 by 1"] = file(chunk("SIZE", ints(1, 999, 1))),
    ["the XYZI chunk at byte 20 has no SIZE chunk"] = file(chunk("XYZI", ints(0))),
    ["the XYZI chunk at byte 44 needs 17179869180 more"] = file(corner:sub(1, 24), chunk("XYZI", ints(-1))),
    ["the nSHP chunk at byte 76 names model 3"] = file(corner, shape(0, 3)),
    ["the nGRP chunk at byte 76 names node 9, which is missing"] = file(corner, group(0, 9)),
    ["the nGRP chunk at byte 76 is inside itself"] = file(corner, group(0, 0)),
    ["the nTRN chunk at byte 76 has a translation"] = file(corner, transform(0, 1, { _t = "1 2" })),
    ["its scene has over 65536 instances"] = file(corner, table.concat(doubling), shape(41, 0)),
    ["the model is 90003 by 2 by 2"] = file(corner, group(0, 1, 2), transform(1, 2, { _t = "90000 0 0" }), shape(2, 0)),
  }
  for text, path in pairs(cases) do
    test.includes(select(2, pcall(voxel.load, path)), "toy.vox': " .. text)
  end
end)
