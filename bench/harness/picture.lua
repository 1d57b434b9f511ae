-- Compares pictures, each `{ width, height, rgba }`.

local ffi = require("ffi")

local picture = {}

-- The red, green and blue of each square of `block` pixels, averaged.
local function averaged(image, block)
  local bytes = ffi.cast("const uint8_t*", image.rgba)
  assert(#image.rgba == image.width * image.height * 4, "a side wrote a picture of the wrong size")
  local columns, rows = math.floor(image.width / block), math.floor(image.height / block)
  local values = ffi.new("float[?]", columns * rows * 3)
  for y = 0, rows * block - 1 do
    for x = 0, columns * block - 1 do
      local from, to = (y * image.width + x) * 4, (math.floor(y / block) * columns + math.floor(x / block)) * 3
      for channel = 0, 2 do
        values[to + channel] = values[to + channel] + bytes[from + channel] / (block * block)
      end
    end
  end
  return values, columns * rows * 3
end

local function deviation(values, count)
  local means, sum = { [0] = 0, 0, 0 }, 0
  for i = 0, count - 1 do
    means[i % 3] = means[i % 3] + values[i] * 3 / count
  end
  for i = 0, count - 1 do
    sum = sum + math.abs(values[i] - means[i % 3])
  end
  return sum / count
end

-- How far a pixel is from the picture's mean colour, on average, from 0 to 255.
function picture.contrast(image)
  return deviation(averaged(image, 1))
end

-- The mean difference between two pictures as a share of the first one's contrast. It is 0 for equal pictures, and
-- about 1 or more for the same kind of things in other places, or for a blank picture.
function picture.difference(a, b, block)
  local first, count = averaged(a, block)
  local second, sum = averaged(b, block), 0
  for i = 0, count - 1 do
    sum = sum + math.abs(first[i] - second[i])
  end
  return sum / count / math.max(deviation(first, count), 1e-6)
end

function picture.save(image, path)
  require("harness.process").shell({ "mkdir", "-p", path:match("^(.*)/") })
  local file = assert(io.open(path, "wb"))
  assert(file:write(require("lupa.png").encode(image.width, image.height, image.rgba)))
  file:close()
end

return picture
