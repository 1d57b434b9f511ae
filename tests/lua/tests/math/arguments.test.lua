local corsac = require("corsac")
local ffi = require("ffi")
local test = require("corsac.test")

local Vec2, Vec3, mat4 = corsac.math.Vec2, corsac.math.Vec3, corsac.math.mat4

local function refuses(text, callee, ...)
  local arguments = { ... }
  test.includes(test.errors(function()
    callee(unpack(arguments))
  end), text)
end

test.it("a vector's method says so when it is called with a dot", function()
  refuses("Vec2:length: it was not called on its object", Vec2.new(3, 4).length)
  refuses("Vec3:limited: it was not called on its object", Vec3.new(3, 4).limited, 2)
  refuses("Vec3:unpack: self is a table", Vec3.unpack, {})
end)

test.it("a vector's method takes a plain table", function()
  test.equal(Vec2.length({ x = 3, y = 4 }), 5)
  test.equal(Vec3.normalized({ 0, 0, 2 }), Vec3.new(0, 0, 1))
end)

test.it("an FFI type is neither a number nor a matrix", function()
  refuses("pass a number", Vec2.new, ffi.typeof("int"))
  refuses("pass a matrix", mat4.inverse, ffi.typeof(mat4.identity()))
  local id = tonumber(ffi.typeof("int64_t"))
  test.equal(Vec2.new(ffi.new("int64_t", id)).x, id)
end)

test.it("a count may be a 64-bit integer", function()
  local draw = corsac.draw.new(nil, { width = 1, height = 1 })
  test.equal(draw:newInstances(3LL)[2].sx, 1)
end)

test.it("the type of matrices is not a vector", function()
  refuses("pass a vector", Vec3.from, ffi.typeof(mat4.identity()))
end)
