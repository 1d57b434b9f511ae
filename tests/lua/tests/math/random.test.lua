local M = require("corsac.math")
local test = require("corsac.test")

local Noise, Random = M.Noise, M.Random

-- tests/base/math_test.cpp expects the same values.
test.it("a seed gives one sequence for ever", function()
  local random = Random.new(42)
  test.deepEqual({ random:number(), random:number() }, { 0.08386297105988216, 0.3789802506626686 })
  test.deepEqual({ random:integer(1, 1000), random:integer(1, 1000), random:integer(1, 1000) }, { 10, 194, 477 })
  test.equal(random:normal(), 1.6335590103818995)
  local list = random:shuffle({ 1, 2, 3, 4, 5 })
  test.deepEqual(list, { 1, 2, 4, 5, 3 })
  test.equal(random:pick(list), 5)
  test.equal(Noise.new({ seed = 42, octaves = 3 }):at(0.5, 1.5, 2.5), 0.10677352547645567)
end)

test.it("generators with no seed differ", function()
  test.notEqual(Random.new():state(), Random.new():state())
  test.notEqual(M.freshSeed(), M.freshSeed())
end)

test.it("carries on from a saved state", function()
  local first, second = Random.new(1), Random.new(2)
  first:normal()
  second:setState(first:state())
  test.equal(second:normal(), first:normal())
  for _, state in ipairs({ "", ("0"):rep(64), ("g"):rep(64), ("1"):rep(63), "-" .. ("1"):rep(63) }) do
    test.includes(test.errors(function() second:setState(state) end), "is not a state")
  end
  test.equal(second:number(), first:number())
end)

test.it("covers ranges evenly", function()
  local random, count = Random.new(7), 30000
  local faces, orders, hits, low, high, sum, squares = {}, {}, 0, math.huge, -math.huge, 0, 0
  for _ = 1, count do
    local face, order = random:integer(-2, 3), table.concat(random:shuffle({ 1, 2, 3 }))
    faces[face], orders[order] = (faces[face] or 0) + 1, (orders[order] or 0) + 1
    hits = hits + (random:chance(0.25) and 1 or 0)
    local number, normal = random:number(-3, 5), random:normal(10, 2)
    low, high = math.min(low, number), math.max(high, number)
    sum, squares = sum + normal, squares + (normal - 10) ^ 2
  end
  for face = -2, 3 do
    test.near(faces[face] / count, 1 / 6, 0.01)
  end
  for _, times in pairs(orders) do
    test.near(times / count, 1 / 6, 0.01)
  end
  test.near(hits / count, 0.25, 0.01)
  test.truthy(low >= -3 and low < -2.99 and high < 5 and high > 4.99)
  test.near(sum / count, 10, 0.05)
  test.near(math.sqrt(squares / count), 2, 0.05)
  test.equal(random:integer(2 ^ 53, 2 ^ 53), 2 ^ 53)
  test.falsy(random:chance(0))
  test.truthy(random:chance(1))
end)

test.it("noise is smooth, centred and within -1 to 1, near the origin and far from it", function()
  local noise = Noise.new({ seed = 3 })
  for _, origin in ipairs({ 0, -1e9 }) do
    local low, high, sum, steepest, flat = 1, -1, 0, 0, 0
    for i = 1, 20000 do
      local x, y = origin + i % 200, math.floor(i / 200)
      local value = noise:at(x, y)
      local change = math.abs(noise:at(x + 0.01, y) - value)
      low, high, sum = math.min(low, value), math.max(high, value), sum + value
      steepest, flat = math.max(steepest, change), flat + (change == 0 and 1 or 0)
    end
    test.truthy(low >= -1 and low < -0.7 and high <= 1 and high > 0.7)
    test.near(sum / 20000, 0, 0.01)
    test.less(steepest, 0.04)
    test.less(flat, 20)
  end
end)

test.it("noise depends on every coordinate and option", function()
  local value = Noise.new({ octaves = 2 }):at(1, 2, 3)
  test.equal(Noise.new({ octaves = 2, frequency = 0.5 }):at(2, 4, 6), value)
  test.equal(Noise.new():at(1), Noise.new():at(1, 0, 0))
  test.equal(Noise.new({ octaves = 2, gain = 0 }):at(1), Noise.new():at(1))
  for _, point in ipairs({ { 257, 2, 3 }, { 1, 258, 3 }, { 1, 2, 259 } }) do
    test.notEqual(Noise.new({ octaves = 2 }):at(unpack(point)), value)
  end
  for _, options in ipairs({ {}, { octaves = 2, seed = 256 }, { octaves = 2, lacunarity = 3 } }) do
    test.notEqual(Noise.new(options):at(1, 2, 3), value)
  end
end)

test.it("refuses bad arguments", function()
  local random, noise = Random.new(1), Noise.new()
  for _, case in ipairs({
    { "Random.new: seed is 0.5", Random.new, 0.5 },
    { "Random.new: seed is inf", Random.new, math.huge },
    { "random:integer: the range 2 to 1 is empty", random.integer, random, 2, 1 },
    { "random:integer: high is nil", random.integer, random, 6 },
    { "random:integer: low is nan", random.integer, random, 0 / 0, 1 },
    { "random:number: the range is 0 to inf", random.number, random, 0, math.huge },
    { "random:normal: the mean is 0 and the deviation -1", random.normal, random, 0, -1 },
    { "random:chance: the probability is nan", random.chance, random, 0 / 0 },
    { "random:pick: the list is empty", random.pick, random, {} },
    { "call it with a colon", random.number },
    { "Noise.new: octaves is 17", Noise.new, { octaves = 17 } },
    { "Noise.new: frequency is 0", Noise.new, { frequency = 0 } },
    { 'there is no option "octave"', Noise.new, { octave = 2 } },
    { "noise:at: the point is 1, inf, 0", noise.at, noise, 1, math.huge },
  }) do
    test.includes(test.errors(function() case[2](unpack(case, 3)) end), case[1])
  end
end)
