-- Draws Corsac's icon, a corsac fox. From the repository's root:
--
--     build/corsac run tools/icon.lua -- "$PWD/src/platform/desktop/icon.png"

local corsac = require("corsac")

local output = assert(..., "name the PNG file to write")

local night, sand, tan = { 0.11, 0.15, 0.27 }, { 0.95, 0.68, 0.36 }, { 0.85, 0.52, 0.25 }
local cream, ink = { 1, 0.95, 0.86 }, { 0.2, 0.13, 0.14 }

-- Back to front. Each is its right half, as x, y from the top of the centre line.
local shapes = {
  { tan, { 20, 84, 84, 26, 88, 112 } },
  { ink, { 44, 82, 76, 50, 77, 100 } },
  { cream, { 0, 100, 84, 104, 106, 148, 52, 186, 16, 224, 0, 228 }, joined = true },
  { sand, { 0, 74, 36, 76, 86, 106, 100, 138, 56, 146, 26, 170, 13, 206, 0, 206 }, joined = true },
  { ink, { 26, 148, 36, 129, 62, 122, 52, 142 } },
  { ink, { 0, 198, 17, 198, 13, 212, 0, 219 }, joined = true },
}

local draw = corsac.draw.new(nil, { width = 256, height = 256 })
local canvas = corsac.assets.new(draw):canvas(256, 256)
draw:beginFrame()
draw:beginView({ canvas = canvas })
draw:setColor(night)
draw:roundedRect(4, 4, 248, 248, 52)
for _, shape in ipairs(shapes) do
  local half, right, left = shape[2], {}, {}
  for i = 1, #half, 2 do
    table.insert(right, { 128 + half[i], 256 - half[i + 1] })
    if half[i] > 0 then
      table.insert(left, 1, { 128 - half[i], 256 - half[i + 1] })
    end
  end
  draw:setColor(shape[1])
  if shape.joined then
    for _, point in ipairs(left) do
      table.insert(right, point)
    end
  else
    draw:polygon(left)
  end
  draw:polygon(right)
end
draw:endView()
draw:endFrame()

local file = assert(io.open(output, "wb"))
assert(file:write(corsac.png.encode(canvas:readPixels())))
file:close()
