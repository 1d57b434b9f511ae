-- The colour map and the normal map of weathered stone. Both repeat.

local corsac = require("corsac")

local size = 192
local clamp, smoothstep = corsac.math.clamp, corsac.math.smoothstep

-- Four copies of the noise are mixed so that opposite edges agree.
local function tiling(seed, bumps, octaves)
  local noise = corsac.math.Noise.new({ seed = seed, frequency = bumps, octaves = octaves, gain = 0.6 })
  return function(x, y)
    local u, v = x % size / size, y % size / size
    local mixed = (noise:at(u, v) * (1 - u) + noise:at(u - 1, v) * u) * (1 - v)
      + (noise:at(u, v - 1) * (1 - u) + noise:at(u - 1, v - 1) * u) * v
    return mixed / math.sqrt((u * u + (1 - u) ^ 2) * (v * v + (1 - v) ^ 2))
  end
end

local grain, flakes, stains = tiling(1, 12, 4), tiling(2, 4, 3), tiling(3, 3, 5)

local function height(x, y)
  local flake = flakes(x, y)
  return 1.3 * grain(x, y) + 0.7 * smoothstep(0.08, 0.12, flake) + 0.7 * smoothstep(-0.2, -0.15, flake)
end

local function write(path, colorAt)
  local function byte(value)
    return 3 * math.floor(clamp(value, 0, 1) * 85 + 0.5)
  end
  local pixels = {}
  for i = 0, size * size - 1 do
    local r, g, b = colorAt(i % size, math.floor(i / size))
    pixels[i + 1] = string.char(byte(r), byte(g), byte(b), 255)
  end
  local file = assert(io.open(path, "wb"))
  assert(file:write(corsac.png.encode(size, size, table.concat(pixels))))
  file:close()
end

return function(folder)
  write(folder .. "stone.png", function(x, y)
    local grey, lichen = 0.8 + 0.08 * height(x, y) + 0.15 * stains(y, x), smoothstep(0.1, 0.35, stains(x, y))
    return grey * (1 - 0.22 * lichen), grey * (1 - 0.12 * lichen), grey * (1 - 0.3 * lichen)
  end)
  write(folder .. "stone_normal.png", function(x, y)
    local across, up = height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1)
    return (corsac.math.Vec3.new(across, up, 1.8):normalized() * 0.5 + { 0.5, 0.5, 0.5 }):unpack()
  end)
end
