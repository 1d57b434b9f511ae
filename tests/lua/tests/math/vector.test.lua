local M = require("corsac.math")
local test = require("corsac.test")

local Vec2, Vec3, pi = M.Vec2, M.Vec3, math.pi

local function expectNear(actual, expected)
  test.near(actual:distance(expected), 0, 1e-12, tostring(actual))
end

test.it("operators make new vectors and change none", function()
  local a, b = Vec2.new(1, 2), Vec2.new(4, 8)
  test.deepEqual(
    { a + b, a - b, a * b, b / a, a * 3, 3 * a, b / 2, 8 / b, -a, a + { 1, 1 }, { x = 1, y = 1 } - a },
    {
      { x = 5, y = 10 },
      { x = -3, y = -6 },
      { x = 4, y = 16 },
      { x = 4, y = 4 },
      { x = 3, y = 6 },
      { x = 3, y = 6 },
      { x = 2, y = 4 },
      { x = 2, y = 1 },
      { x = -1, y = -2 },
      { x = 2, y = 3 },
      { x = 0, y = -1 },
    }
  )
  test.deepEqual({ a:unpack() }, { 1, 2 })
  test.equal(b, Vec2.new(4, 8))
  test.notEqual(a, b)
  test.notEqual(a, Vec3.new(1, 2, 0))

  local c = Vec3.new(1, 2, 3)
  test.equal(-(c + M.vec3.new(1, 1, 1)) * 2 / { 2, 2, 4 } - c, Vec3.new(-3, -5, -5))
  test.equal(tostring(c), "(1, 2, 3)")
end)

test.it("no method gives back a vector that it was passed", function()
  for _, a in ipairs({ Vec2.new(), Vec3.new() }) do
    local b = a:copy()
    for _, result in ipairs({ b, a:normalized(), a:limited(1), a:lerp(a, 1), a:moveTowards(a, 1) }) do
      test.equal(result, a)
      test.falsy(rawequal(result, a))
    end
  end
end)

test.it("measures and turns in 2D", function()
  local v = Vec2.new(3, 4)
  test.deepEqual({ v:length(), v:lengthSquared(), v:dot({ 2, 1 }), v:cross({ 2, 1 }) }, { 5, 25, 10, -5 })
  expectNear(v:normalized(), { 0.6, 0.8 })
  expectNear(v:limited(2.5), { 1.5, 2 })
  expectNear(v:rotated(pi / 2), v:perpendicular())
  expectNear(v:perpendicular(), { -4, 3 })
  expectNear(Vec2.fromAngle(v:angle(), 5), v)
  expectNear(v:reflected({ 0, -1 }), { 3, -4 })
  expectNear(v:lerp({ 5, 0 }, 0.25), { 3.5, 3 })
  expectNear(v:moveTowards({ 3, 0 }, 1), { 3, 3 })
  expectNear(v:moveTowards({ 3, 0 }, 9), { 3, 0 })
end)

test.it("measures and turns in 3D", function()
  local v = Vec3.new(2, 3, 6)
  test.deepEqual({ v:length(), v:dot({ 1, 1, 2 }), v:distance({ 2, 0, 2 }) }, { 7, 17, 5 })
  expectNear(v:cross({ 1, 5, 7 }), { -9, -8, 7 })
  expectNear(v:rotated(pi / 2, { 0, 0, 9 }), { -3, 2, 6 })
  expectNear(v:rotated(1, { 0, 0, 0 }), v)
  expectNear(v:reflected({ 0, 0, 1 }), { 2, 3, -6 })
  expectNear(v:limited(3.5), { 1, 1.5, 3 })
end)

test.it("refuses to mix dimensions or to add a number", function()
  for text, body in pairs({
    ["Vec2 +: the right side is a Vec3"] = function() return Vec2.new() + Vec3.new() end,
    ["Vec3 -: the right side is a Vec2"] = function() return Vec3.new() - Vec2.new() end,
    ["Vec2 +: the left side is 1"] = function() return 1 + Vec2.new() end,
    ["Vec3 *: the right side is nil"] = function() return Vec3.new() * nil end,
    ['Vec2.new: y is the string "2"'] = function() return Vec2.new(1, "2") end,
    ["lerp: t is nil"] = function() return M.lerp(1, 2) end,
  }) do
    test.includes(test.errors(body), text)
  end
end)

test.it("blends and limits numbers", function()
  test.deepEqual({ M.clamp(-1, 0, 2), M.clamp(1, 0, 2), M.clamp(3, 0, 2) }, { 0, 1, 2 })
  test.deepEqual({ M.sign(-3), M.sign(0), M.sign(0.1) }, { -1, 0, 1 })
  test.deepEqual({ M.lerp(2, 6, 0.25), M.lerp(2, 6, 2), M.lerp(1e17, 0.1, 1) }, { 3, 10, 0.1 })
  test.deepEqual({ M.inverseLerp(2, 6, 3), M.inverseLerp(2, 2, 3), M.remap(3, 2, 6, 100, 0) }, { 0.25, 0, 75 })
  test.deepEqual({ M.smoothstep(0, 4, 1), M.smoothstep(0, 4, 9), M.smoothstep(1, 1, 1) }, { 0.15625, 1, 1 })
  test.deepEqual({ M.moveTowards(0, 5, 2), M.moveTowards(0, -1, 2) }, { 2, -1 })
  test.deepEqual({ M.wrap(-1, 0, 8), M.wrap(8, 0, 8), M.wrap(-1e-20, 0, 8), M.wrap(5, 1, 1) }, { 7, 0, 0, 1 })
  test.near(M.damp(M.damp(0, 1, 3, 0.25), 1, 3, 0.75), 1 - math.exp(-3), 1e-12)
end)

test.it("turns angles the short way", function()
  test.near(M.wrapAngle(3 * M.tau + 1), 1)
  test.near(M.angleDifference(0.1, M.tau - 0.1), -0.2)
  test.near(M.lerpAngle(3, -3, 0.5), pi)
end)
