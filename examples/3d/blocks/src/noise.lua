-- Repeatable randomness from coordinates.

local bit = require("bit")

local noise = {}

---From 0 to 1, for whole numbers.
function noise.hash(x, y, seed)
  local h = bit.bxor(bit.tobit(x * 374761), bit.tobit(y * 668265), bit.tobit(seed * 1274127))
  -- The product stays under 2^51, past which `tobit` is undefined.
  for _ = 1, 3 do
    h = bit.tobit(bit.bxor(h, bit.rshift(h, 15)) * 604171 + 12345)
  end
  return bit.rshift(h, 8) / 2 ^ 24
end

---From -1 to 1, with about one bump per unit.
function noise.smooth(x, y, seed)
  local column, row, hash = math.floor(x), math.floor(y), noise.hash
  local u, v = x - column, y - row
  u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
  local near = hash(column, row, seed) * (1 - u) + hash(column + 1, row, seed) * u
  local far = hash(column, row + 1, seed) * (1 - u) + hash(column + 1, row + 1, seed) * u
  return 2 * (near * (1 - v) + far * v) - 1
end

return noise
