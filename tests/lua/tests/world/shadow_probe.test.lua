local command = require("tests.support.command")
local test = require("corsac.test")

local function run(...)
  return command.run({ "run", "../../bench/shadow_probe.lua", "--", ... })
end

-- The first number of each line, or its text if it has none.
local function probe(...)
  local result, figures = run(...), {}
  test.equal(result.status, 0, result.stderr)
  for name, value in result.stdout:gmatch("([^\n:]+):%s+([^\n]+)") do
    figures[name] = tonumber(value:match("^[%d.]+")) or value
  end
  return figures
end

test.it("default shadows are clean, soft, far-reaching and still", function()
  local figures = probe()
  for _, surface in ipairs({ "ground, sun at 60 deg", "ground, sun at 25 deg", "ground, sun at 8 deg", "sphere" }) do
    test.equal(figures["acne, " .. surface], 0, surface)
  end
  -- Taps of 1/4, 1/2 and 1/4, two texels apart and each a texel wide, pass 10% and 90% 2.1 texels from the middle.
  for cascade = 1, 4 do
    test.near(figures["edge width, cascade " .. cascade], 4.2, 0.15, "cascade " .. cascade)
  end
  test.equal(figures["occluder 60 units away"], "casts")
  test.less(figures["crawl, creeping"], 0.1)
  test.less(figures["crawl, turning"], 0.1)
  test.greater(figures["crawl, zooming"], 0.3, "the probe sees edges that do move")
end)

test.it("the probe sees the acne of poor options", function()
  local figures = probe("bias=0", "normalBias=0", "cascades=1", "distance=20", "size=256")
  test.greater(figures["acne, ground, sun at 25 deg"], 20)
  test.greater(figures["acne, sphere"], 20)
end)

test.it("the probe refuses an option that shadows do not have", function()
  local result = run("softness=2")
  test.equal(result.status, 1)
  test.includes(result.stderr, '"softness=2" does not set a shadow option')
end)
