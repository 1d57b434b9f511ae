-- The palette, and pictures from rows of letters.

local paint = {}

function paint.color(hex)
  return { bit.rshift(hex, 16) / 255, bit.band(bit.rshift(hex, 8), 255) / 255, bit.band(hex, 255) / 255, 1 }
end

paint.palette = {}
for letter, hex in pairs({
  k = 0x1c1626, d = 0x3d3850, s = 0x5d5a72, S = 0x7f7c92, l = 0xa9a7b5, w = 0xfff8e6, -- stone
  e = 0x25523f, g = 0x3f8a49, G = 0x7dc15a, y = 0xc9e57c, -- moss
  u = 0x4d2f2a, b = 0x85512f, B = 0xb97f45, t = 0xe2b06b, -- wood
  m = 0x8c2440, r = 0xd9453d, o = 0xff8f3a, Y = 0xffd75e, f = 0xffd9b0, -- cloth, fire and skin
  n = 0x27509c, c = 0x3fb4e8, C = 0xaef4ff, v = 0x6b36a8, p = 0xc35fe8, P = 0xffc2fa, -- crystal
}) do
  paint.palette[letter] = paint.color(hex)
end

---Draws the rows with their top left at `left`, `top`. `swaps` replaces some letters with others.
function paint.rows(bitmap, left, top, rows, swaps)
  for y, row in ipairs(rows) do
    for x, letter in row:gmatch("()(%a)") do
      bitmap:set(left + x - 1, top + y - 1, paint.palette[swaps and swaps[letter] or letter])
    end
  end
end

---A fixed number from 0 to 1 for each pair of whole numbers.
function paint.hash(x, y)
  local mixed = bit.bxor(x * 7349 + 1013, y * 9157 + 733) * 40503 % 65521
  return mixed * (mixed + 977) % 8191 / 8191
end

return paint
