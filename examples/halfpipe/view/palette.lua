-- The retro look's sixteen colours, by name and as a list.

local palette = { list = {}, named = {} }

for name, hex in ([[
  black 0d0b1e  navy 26214d  purple 5b2a6e  magenta b0306a  red f0483e    orange ff9a3c  yellow ffe45e  white fff8ec
  pink ff8f9e   slate 45496e grey 8590b5    pale c4d8f0     blue 2f6fe0   cyan 45d8f5    teal 177a80    green 5fe06a
]]):gmatch("(%a+) (%x+)") do
  local rgb = tonumber(hex, 16)
  palette.named[name] = { math.floor(rgb / 65536) / 255, math.floor(rgb / 256) % 256 / 255, rgb % 256 / 255 }
  table.insert(palette.list, palette.named[name])
end

return palette
