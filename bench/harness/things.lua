-- What the scenes draw, made in the same way on both sides.

local ffi = require("ffi")

local things = {}

local random = math.random

-- Objects that drift, turn and wrap around inside a box. Their fields are plain Lua arrays: those are quick whether
-- or not the JIT compiles the loop that reads them, where FFI arrays would be slow in LÖVE's drawing loops.
function things.swarm(count, width, height, speed)
  local swarm = { width = width, height = height }
  swarm.x, swarm.y, swarm.angle, swarm.dx, swarm.dy, swarm.r, swarm.g, swarm.b = {}, {}, {}, {}, {}, {}, {}, {}
  for i = 1, count do
    swarm.x[i], swarm.y[i], swarm.angle[i] = random() * width, random() * height, random() * 2 * math.pi
    swarm.dx[i], swarm.dy[i] = (random() * 2 - 1) * (speed or 1), (random() * 2 - 1) * (speed or 1)
    swarm.r[i], swarm.g[i], swarm.b[i] = 0.2 + 0.8 * random(), 0.2 + 0.8 * random(), 0.2 + 0.8 * random()
  end

  function swarm.move()
    local xs, ys, dxs, dys, across, down = swarm.x, swarm.y, swarm.dx, swarm.dy, swarm.width, swarm.height
    for i = 1, count do
      local x, y = xs[i] + dxs[i], ys[i] + dys[i]
      xs[i] = x < 0 and x + across or x >= across and x - across or x
      ys[i] = y < 0 and y + down or y >= down and y - down or y
    end
  end

  function swarm.turn()
    local angles = swarm.angle
    for i = 1, count do
      angles[i] = angles[i] + 0.02
    end
  end

  return swarm
end

-- `shade(x, y)` gives a pixel's red, green, blue and alpha, from 0 to 1.
function things.pixels(width, height, shade)
  local bytes = ffi.new("uint8_t[?]", width * height * 4)
  for i = 0, width * height - 1 do
    for channel, value in ipairs({ shade(i % width, math.floor(i / width)) }) do
      bytes[i * 4 + channel - 1] = math.min(math.max(value, 0), 1) * 255 + 0.5
    end
  end
  return { width = width, height = height, bytes = bytes }
end

-- An 8x8 gem with a transparent rim, lit from its top left, in one of eight colours.
function things.gem(kind)
  local hue = kind * math.pi / 4
  return things.pixels(8, 8, function(x, y)
    local light = 1 - (x + 2 * y) / 36
    local function channel(phase)
      return light * (0.7 + 0.3 * math.cos(hue + phase))
    end
    return channel(0), channel(2), channel(4), 3.5 - math.sqrt((x - 3.5) ^ 2 + (y - 3.5) ^ 2)
  end)
end

function things.corsacImage(assets, pixels, options)
  return assets:texture(pixels.width, pixels.height, pixels.bytes, options)
end

function things.loveImageData(pixels)
  local rgba = ffi.string(pixels.bytes, pixels.width * pixels.height * 4)
  return love.image.newImageData(pixels.width, pixels.height, "rgba8", rgba)
end

function things.loveImage(pixels)
  return love.graphics.newImage(things.loveImageData(pixels))
end

function things.loveFont(path, size)
  local file = assert(io.open(path, "rb"))
  local data = love.filesystem.newFileData(file:read("*a"), "font.ttf")
  file:close()
  return love.graphics.newFont(data, size, "none")
end

return things
