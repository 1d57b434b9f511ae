-- The run's one source of chance: xorshift64*. The engine's generators are under test, and `test.game` reseeds Lua's.

local bit = require("bit")

local dice = {}

local state = 1ULL

function dice.seed(seed)
  state = bit.bor((seed + 1ULL) * 0x9E3779B97F4A7C15ULL, 1)
end

-- From 0 to just under 1.
function dice.real()
  state = bit.bxor(state, bit.rshift(state, 12))
  state = bit.bxor(state, bit.lshift(state, 25))
  state = bit.bxor(state, bit.rshift(state, 27))
  return tonumber(bit.rshift(state * 0x2545F4914F6CDD1DULL, 11)) / 2 ^ 53
end

function dice.whole(low, high)
  return low + math.floor(dice.real() * (high - low + 1))
end

function dice.chance(probability)
  return dice.real() < probability
end

function dice.between(low, high)
  return low + dice.real() * (high - low)
end

function dice.pick(list)
  return list[dice.whole(1, #list)]
end

-- One of its arguments, which may be nil.
function dice.oneOf(...)
  return (select(dice.whole(1, select("#", ...)), ...))
end

return dice
