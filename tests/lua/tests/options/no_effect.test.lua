-- Arguments that would have no effect, or the wrong one, are errors.

local corsac = require("corsac")
local ffi = require("ffi")
local picture = require("tests.support.picture")
local test = require("corsac.test")

local draw, assets = picture.newDraw(4)

local function refuses(text, ...)
  local passed, message = pcall(...)
  test.falsy(passed, text)
  test.includes(message, text)
end

local function vertices(count, tile)
  local list = {}
  for i = 1, 9 * count do
    list[i] = i % 9 == 0 and tile or 0
  end
  return list
end

test.it("in the lighting", function()
  refuses("the lighting is a list", draw.setLighting, draw, { { dir = { 0, -1, 0 } } })
  refuses("a near but no far", draw.setLighting, draw, { fog = { near = 10 } })
  draw:setLighting({ fog = { near = 10, far = 0 }, lights = { { pos = { 0, 1, 0 }, shadows = false } } })
end)

test.it("in a mesh", function()
  local mesh = assets:mesh(vertices(8, 126), { 0, 1, 2 }, 9)
  local floats, ints = ffi.new("float[72]", vertices(8, 127)), ffi.new("int32_t[3]")
  refuses("with no indices nothing is drawn", assets.mesh, assets, vertices(3, 0), nil, 9)
  refuses("a tile is over 126", assets.mesh, assets, vertices(3, 127), { 0, 1, 2 }, 9)
  refuses("a tile is over 126", mesh.updateFromData, mesh, floats, 8, ints, 3, 9)
  refuses("the stride is 8 unless given", mesh.update, mesh, vertices(8, 0), { 0, 1, 2 })
  refuses("the stride is 8 unless given", mesh.updateFromData, mesh, floats, 8, ints, 3)
  test.match(mesh, { stride = 9, vertexCount = 8 })
  mesh:update(vertices(8, 0), { 0, 1, 2 }, 8)
  test.match(mesh, { stride = 8, vertexCount = 9 })
end)

test.it("in a texture", function()
  local pixels = ("rgba"):rep(16)
  refuses("rows is 3, and the height is 4", assets.texture, assets, 4, 4, pixels, { rows = 3 })
  refuses("rows is 3, and the height is 4", draw.addTexture, draw, 4, 4, pixels, { rows = 3 })
  local texture = assets:texture(4, 4, pixels, { rows = 2, filter = "nearest" })
  test.match(assets:softDisc(), { rows = 1, filter = "linear" })
  refuses("the pixels are those of the whole texture", texture.update, texture, pixels, 1, 1, 2, 2)
end)

test.it("a vector for an interval, and degrees for a field of view", function()
  refuses("speed is a table; pass one number, or two", corsac.emitter.new, { speed = { 0, 5, 0 } })
  refuses("fovY is 60; pass an angle in radians", corsac.math.mat4.perspective, 60, 1, 0.1, 100)
end)
