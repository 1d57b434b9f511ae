local ffi = require("ffi")
local memory = require("corsac.internal.memory")
local obj = require("lupa.obj")
local png = require("lupa.png")
local test = require("corsac.test")

local function fails(body, text)
  test.includes(test.errors(body), text)
end

test.it("lupa and corsac share png and obj", function()
  test.equal(require("corsac").png, png)
  test.equal(require("corsac").obj, obj)
end)

test.it("png round-trips strings, arrays and pointers", function()
  local bytes = "\1\2\3\0\250\251\252\128"
  local array = ffi.new("uint8_t[8]", { bytes:byte(1, 8) })
  for _, source in ipairs({ bytes, array, ffi.cast("uint8_t*", array) }) do
    local width, height, pixels = png.decode(png.encode(1, 2, source))
    test.deepEqual({ width, height, pixels[0], ffi.string(pixels, 8) }, { 1, 2, 1, bytes })
  end
end)

test.it("png refuses bad input at the game's line", function()
  test.includes(select(2, pcall(function() png.decode("text") end)), "formats.test.lua:")
  fails(function() png.decode(nil) end, "png.decode: bytes is nil")
  fails(function() png.encode(2, 2, "short") end, "pixels has 5 bytes but 16 are needed")
  fails(function() png.encode(-1, -1, "") end, "pass at least 1x1")
  fails(function() png.encode(0 / 0, 1, "") end, "whole number")
end)

test.it("memory.bytes checks every size that can be known", function()
  local holder = ffi.new("struct { float four[4]; float* pointer; }")
  for _, value in ipairs({ ffi.new("float[4]"), ffi.new("float[?]", 4), ffi.new("void*[2]"), holder.four,
    ffi.new("float[2][2]"), ffi.new("struct { double a, b; }") }) do
    test.truthy(rawequal(memory.bytes(value, 16, "f", "x"), value))
    fails(function() memory.bytes(value, 17, "f", "x") end, "f: x has 16 bytes but 17 are needed")
  end
  for _, pointer in ipairs({ "void*", "const float*", "float* const", "float(*)[2]", "float**" }) do
    test.truthy(memory.bytes(ffi.cast(pointer, holder.four), 100, "f", "x"))
    fails(function() memory.bytes(ffi.cast(pointer, 0), 1, "f", "x") end, "null pointer")
  end
  for _, value in ipairs({ {}, 4, true, 4LL, ffi.typeof("float[4]"), ffi.cast("void(*)(void)", 1) }) do
    fails(function() memory.bytes(value, 1, "f", "x") end, "pass a string, or an FFI array or pointer")
  end
end)

test.it("obj.parse gives the very numbers of the text", function()
  local vertices, indices = obj.parse("v 0.1 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0.3 0.7\nf 1/1 2 3 4\n")
  test.deepEqual({ unpack(vertices, 1, 8) }, { 0.1, 0, 0, 0, 0, 1, 0.3, 0.7 })
  test.equal(#vertices, 32)
  test.deepEqual(indices, { 0, 1, 2, 0, 2, 3 })
  fails(function() obj.parse("v 0 0 0\nf 1 2 3") end, "obj.parse:2: a face uses 'v' 3")
  fails(function() obj.parse() end, "pass a string")
end)
