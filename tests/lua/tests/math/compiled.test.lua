local Noise = require("corsac").math.Noise
local test = require("corsac.test")

test.it("in a compiled loop, a call's result is not replaced by that of the next call", function()
  local noise, equal = Noise.new({ seed = 1 }), 0
  for i = 1, 2000 do
    local first = noise:at(i + 0.3)
    local second = noise:at(i + 0.7)
    if second - first == 0 then
      equal = equal + 1
    end
  end
  test.equal(equal, 0)
end)

test.it("the same holds for calls that cannot fail", function()
  local mat4, wrong = require("corsac").math.mat4, 0
  local step, sum = mat4.identity(), mat4.identity()
  step.m[12] = 1
  for _ = 1, 2000 do
    local before = sum.m[12]
    mat4.mulInto(sum, sum, step)
    if sum.m[12] - before ~= 1 then
      wrong = wrong + 1
    end
  end
  test.equal(wrong, 0)
end)
