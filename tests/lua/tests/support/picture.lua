-- Rendering a frame and looking at its pixels. Positions count from the bottom left, as 2D drawing does, and channels
-- run from 0 to 255.

local corsac = require("corsac")
local ffi = require("ffi")

local picture = {}

local Picture = {}
Picture.__index = Picture

---A headless Draw, 64x64 by default, and its Assets.
function picture.newDraw(width, height, msaa)
  width = width or 64
  local draw = corsac.draw.new(nil, { headless = true, width = width, height = height or width, msaa = msaa })
  return draw, corsac.assets.new(draw)
end

---Wraps what `capturePixels` or `readPixels` returns.
function picture.of(width, height, rgba)
  return setmetatable({ width = width, height = height, rgba = rgba }, Picture)
end

---Draws one frame with `body(draw)`, in whatever state the last frame left.
function picture.frame(draw, body)
  draw:beginFrame()
  body(draw)
  draw:endFrame()
  return picture.of(draw:capturePixels())
end

---Likewise, but starting in 2D, white on black, with no texture, model matrix or lighting.
function picture.render(draw, body)
  return picture.frame(draw, function()
    draw:setClearColor(0, 0, 0)
    draw:setColor(1, 1, 1)
    draw:clearTexture()
    draw:setBlend()
    draw:resetModel()
    draw:setOrtho()
    draw:clearLighting()
    body(draw)
  end)
end

---Gives a function of a camera and a body, which renders the body through that camera.
function picture.withCamera(draw)
  return function(camera, body)
    return picture.render(draw, function()
      draw:setCamera(camera)
      body()
    end)
  end
end

---RGBA bytes from `color(x, y)`, which returns r, g, b and optionally a. Here y counts from the top, as in an image.
function picture.pixels(width, height, color)
  local bytes = ffi.new("uint8_t[?]", 4 * width * height)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local i = 4 * (y * width + x)
      local r, g, b, a = color(x, y)
      bytes[i], bytes[i + 1], bytes[i + 2], bytes[i + 3] = r, g, b, a or 255
    end
  end
  return bytes
end

function picture.texture(assets, width, height, color, options)
  return assets:texture(width, height, picture.pixels(width, height, color), options)
end

---r, g, b, a of the pixel that holds this point.
function Picture:at(x, y)
  x, y = math.floor(x), math.floor(y)
  assert(x >= 0 and x < self.width and y >= 0 and y < self.height, "the pixel is outside the picture")
  local i = 4 * ((self.height - 1 - y) * self.width + x)
  return self.rgba:byte(i + 1, i + 4)
end

local function mismatch(self, x, y, color, tolerance, note)
  local actual = { self:at(x, y) }
  for i, wanted in ipairs(color) do
    if wanted ~= wanted or math.abs(actual[i] - wanted) > (tolerance or 0) then
      local text = "%spixel %g, %g is {%s}, not {%s}"
      return text:format(note and note .. ": " or "", x, y, table.concat(actual, ", "), table.concat(color, ", "))
    end
  end
end

---Fails unless the pixel is `{r, g, b}` or `{r, g, b, a}`, within `tolerance` (0 by default) on each channel.
function Picture:expect(x, y, color, tolerance, note)
  local found = mismatch(self, x, y, color, tolerance, note)
  if found then
    error(found, 2)
  end
end

---Likewise for every pixel. `color` may be a function of x and y, which returns nil for a pixel that does not matter.
function Picture:expectAll(color, tolerance, note)
  local checked = 0
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      local wanted = type(color) == "table" and color or color(x, y)
      local found = wanted and mismatch(self, x, y, wanted, tolerance, note)
      if found then
        error(found, 2)
      end
      checked = checked + (wanted and 1 or 0)
    end
  end
  assert(checked > 0, "no pixel was checked")
end

---How many pixels `matches(r, g, b, a, x, y)` accepts.
function Picture:count(matches)
  local count = 0
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      local r, g, b, a = self:at(x, y)
      count = count + (matches(r, g, b, a, x, y) and 1 or 0)
    end
  end
  return count
end

---How many pixels differ from those of `other` by more than `tolerance` (0 by default) on some channel.
function Picture:differences(other, tolerance)
  assert(self.width == other.width and self.height == other.height, "the pictures differ in size")
  return self:count(function(r, g, b, a, x, y)
    local r2, g2, b2, a2 = other:at(x, y)
    return math.max(math.abs(r - r2), math.abs(g - g2), math.abs(b - b2), math.abs(a - a2)) > (tolerance or 0)
  end)
end

---Writes a PNG file, to look at while working on a test.
function Picture:save(path)
  local file = assert(io.open(path, "wb"))
  file:write(corsac.png.encode(self.width, self.height, self.rgba))
  file:close()
end

return picture
