-- Colour spaces, the reflection of glTF's material, and Radiance files, for the tests of physical shading.

local command = require("tests.support.command")
local test = require("corsac.test")

local physical = {}

---`body` raises an error that holds this text.
function physical.refuses(body, text)
  test.includes(test.errors(body), text)
end

function physical.linear(value)
  return value <= 0.04045 and value / 12.92 or ((value + 0.055) / 1.055) ^ 2.4
end

function physical.displayed(light)
  return light <= 0.0031308 and light * 12.92 or 1.055 * light ^ (1 / 2.4) - 0.055
end

---The pixel that shows that light, if it is below the knee of the tone map.
function physical.pixel(r, g, b)
  return { 255 * physical.displayed(r), 255 * physical.displayed(g or r), 255 * physical.displayed(b or r) }
end

---The linear red, green and blue of a pixel.
function physical.lightAt(shown, x, y)
  local r, g, b = shown:at(x, y)
  return physical.linear(r / 255), physical.linear(g / 255), physical.linear(b / 255)
end

---Looks along -Z at the square from -1 to 1.
physical.front = { position = { 0, 0, 5 }, target = { 0, 0, 0 }, orthoHeight = 2 }

---That square, with its texture upright.
function physical.square(assets)
  return assets:mesh({
    -1, -1, 0, 0, 0, 1, 0, 1,   1, -1, 0, 0, 0, 1, 1, 1,   1, 1, 0, 0, 0, 1, 1, 0,   -1, 1, 0, 0, 0, 1, 0, 0,
  }, { 0, 1, 2, 0, 2, 3 })
end

---The bytes of a Radiance file with no compression. `light(u, v)` gives red, green and blue, with v from the top.
function physical.radiance(width, height, light)
  local parts = { ("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n"):format(height, width) }
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local r, g, b = light((x + 0.5) / width, (y + 0.5) / height)
      local _, exponent = math.frexp(math.max(r, g, b))
      local scale = 2 ^ (8 - exponent)
      parts[#parts + 1] =
        string.char(math.floor(r * scale), math.floor(g * scale), math.floor(b * scale), exponent + 128)
    end
  end
  return table.concat(parts)
end

function physical.panorama(assets, width, light)
  return assets:panorama(command.folder({ ["é.hdr"] = physical.radiance(width, width / 2, light) }) .. "/é.hdr")
end

return physical
