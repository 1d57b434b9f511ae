local corsac = require("corsac")
local ffi = require("ffi")
local test = require("corsac.test")

local mat4, vec3 = corsac.math.mat4, corsac.math.vec3

local function expectElements(matrix, expected)
  for i = 0, 15 do
    test.near(matrix.m[i], expected[i + 1], 1e-6, "element " .. i)
  end
end

local function expectPoint(actual, x, y, z)
  test.near(actual:distance({ x, y, z }), 0, 1e-5, tostring(actual))
end

local identity = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }

test.it("is lupa.math too", function()
  test.equal(require("lupa.math"), corsac.math)
end)

test.it("vec3.new has float fields", function()
  local v = vec3.new(0.1, 2, 3)
  test.equal(v.x, tonumber(ffi.new("float", 0.1)))
  v.z = 7
  test.deepEqual({ v.y, v.z }, { 2, 7 })
end)

test.it("a matrix is sixteen floats, column by column", function()
  expectElements(mat4.identity(), identity)
  local matrix = mat4.translate(5, 6, 7)
  matrix.m[1] = 9
  local floats = ffi.new("float[16]")
  ffi.copy(floats, matrix.m, ffi.sizeof(matrix))
  test.deepEqual({ floats[1], floats[12], floats[13], floats[14] }, { 9, 5, 6, 7 })
  matrix.m = identity
  expectElements(matrix, identity)
end)

test.it("keeps `.m` intact once its matrix is dropped", function()
  local kept = {}
  for i = 1, 200 do
    kept[i] = mat4.translate(i, 0, 0).m
  end
  collectgarbage()
  local fresh = {}
  for i = 1, 2000 do
    fresh[i] = mat4.translate(-1, -1, -1)
  end
  for i = 1, 200 do
    test.equal(kept[i][12], i)
  end
  test.equal(#fresh, 2000)
end)

test.it("projections put depth 0 at near and 1 at far, with no y flip", function()
  local ortho = mat4.ortho(10, 30, 0, 100, 2, 12)
  expectPoint(mat4.transformPoint(ortho, { 10, 0, -2 }), -1, -1, 0)
  expectPoint(mat4.transformPoint(ortho, { 30, 100, -12 }), 1, 1, 1)
  local perspective = mat4.perspective(math.pi / 2, 2, 1, 9)
  expectElements(perspective, { 0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.125, -1, 0, 0, -1.125, 0 })
  expectPoint(mat4.transformPoint(perspective, { 18, 9, -9 }), 1, 1, 1)
  expectPoint(mat4.transformPoint(mat4.perspective(1, 1, 1, math.huge), { 0, 0, -4 }), 0, 0, 0.75)
end)

test.it("lookAt puts the eye at the origin and the centre along -Z", function()
  local view = mat4.lookAt(vec3.new(5, 1, 0), vec3.new(0, 1, 0), vec3.new(0, 1, 0))
  expectElements(view, { 0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -1, -5, 1 })
end)

test.it("lookAt stays orthonormal along its up vector, with no up, and with the eye on the target", function()
  for _, case in ipairs({
    { { 0, 9, 0 }, { 0, 1, 0 } },
    { { 0, -9, 0 }, { 0, 1, 0 } },
    { { 0, 0, 9 }, { 0, 0, 1 } },
    { { 3, 3, 3 }, { 1, 1, 1 } },
    { { 1e-7, 9, 0 }, { 0, 1, 0 } },
    { { 1, 2, 3 }, { 0, 0, 0 } },
    { { 1e-200, 0, 0 }, { 0, 1e200, 0 } },
    { { 0, 0, 0 }, { 0, 1, 0 } },
    { { 0, 0, 0 }, { 0, 0, 1 } },
  }) do
    local eye = corsac.math.Vec3.from(case[1])
    local view = mat4.lookAt(eye, { 0, 0, 0 }, case[2])
    local x, y = mat4.transformDirection(view, { 1, 0, 0 }), mat4.transformDirection(view, { 0, 1, 0 })
    test.near(x:length(), 1)
    test.near(y:length(), 1)
    test.near(x:dot(y), 0)
    expectPoint(mat4.transformDirection(view, { 0, 0, 1 }), x:cross(y):unpack())
    expectPoint(mat4.transformPoint(view, { 0, 0, 0 }), 0, 0, -eye:length())
  end
  expectPoint(mat4.transformDirection(mat4.lookAt({ 0, 9, 0 }, { 0, 0, 0 }), { 1, 0, -2 }), 1, 2, 0)
end)

test.it("the Into forms overwrite and return their first argument", function()
  local dst = mat4.scale(7, 7, 7)
  test.equal(mat4.rotateInto(dst, math.pi / 2, 0, 0, 5), dst)
  expectElements(dst, { 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 })
  test.equal(mat4.orthoInto(dst, -1, 1, -1, 1, 0, -1), dst)
  expectElements(dst, identity)
  test.equal(mat4.perspectiveInto(dst, 1, 1, 1, 2).m[11], -1)
  test.equal(mat4.lookAtInto(dst, { 0, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 }), dst)
  expectElements(dst, identity)
  expectElements(mat4.rotate(1, 0, 0, 0), identity)
end)

test.it("mul applies its second matrix first, and mulInto allows aliasing and returns nothing", function()
  local move, grow = mat4.translate(1, 0, 0), mat4.scale(2, 2, 2)
  expectPoint(mat4.transformPoint(mat4.mul(move, grow), { 1, 1, 0 }), 3, 2, 0)
  expectPoint(mat4.transformPoint(grow * move, { 1, 1, 0 }), 4, 2, 0)
  test.equal(select("#", mat4.mulInto(grow, move, grow)), 0)
  mat4.mulInto(grow, grow, grow)
  expectPoint(mat4.transformPoint(grow, { 1, 1, 0 }), 7, 4, 0)
  expectElements(grow * mat4.inverse(grow), identity)
end)

test.it("refuses bad arguments and leaves dst as it was", function()
  local dst = mat4.identity()
  for _, case in ipairs({
    { "mat4.ortho: the arguments (1, 1, 0, 1, 0, 1) give no finite", mat4.orthoInto, dst, 1, 1, 0, 1, 0, 1 },
    { "mat4.perspective: the arguments", mat4.perspectiveInto, dst, 1, 0, 1, 2 },
    { "mat4.lookAt: the arguments", mat4.lookAtInto, dst, { 0 / 0, 0, 0 }, { 0, 0, 0 } },
    { "mat4.lookAt: the arguments", mat4.lookAtInto, dst, { 1, 0, 0 }, { 0, 0, 0 }, { 0, 0 / 0, 0 } },
    { "mat4.lookAt: eye is nil", mat4.lookAtInto, dst },
    { "mat4.rotate: the arguments", mat4.rotateInto, dst, math.huge, 0, 1, 0 },
    { "mat4.inverse: the matrix has no inverse", mat4.inverseInto, dst, mat4.scale(1, 0, 1) },
    { "mat4.mul: b is a table", mat4.mulInto, dst, dst, {} },
    { "mat4.mul: a is a cdata", mat4.mulInto, dst, ffi.cast("corsac_mat4*", 0), dst },
    { "mat4: the index is 16", function() return dst.m[16] end },
    { "mat4: the index is -1", function() dst.m[-1] = 0 end },
  }) do
    test.includes(test.errors(function() case[2](unpack(case, 3)) end), case[1])
  end
  expectElements(dst, identity)
end)
