-- The numbers and strings that take the place of right ones.

local numbers = {
  0 / 0, 0 / 0, math.huge, -math.huge, 0, -1 / math.huge, -1, -0.5, 0.5, 1, 2, 7, 33, 255, 257, -1000, 1025, 16385,
  65536, 1e6, 1e9, -1e9, 2 ^ 31 - 1, -2 ^ 31 + 1, 2 ^ 31, 2 ^ 32, 1e12, 1e15, 2 ^ 53, -2 ^ 53, 9e17, -9e17, 2 ^ 63,
  1e30, -1e30, 3e38, 1e39, 1e154, 1e300, -1e300, 1.7e308, 1e-3, 1e-9, 1e-30, 1e-45, 1e-300, 5e-324, 1 - 2 ^ -53,
}

-- None is an absolute path or climbs more than one folder, so that whatever takes it for a path stays in the scratch.
local strings = {
  "", " ", "12", "nan", ".", "..", "../fox", "fox/", "a\0b", "\255\254\192", "%s%n{}{0", "two\r\nlines", "(['",
  "é日本🦊", "\226\128\174abc", ("long"):rep(1200),
}

return { numbers = numbers, strings = strings }
