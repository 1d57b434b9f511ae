local both = require("tests.support.both")

both.test("a PNG of few colours has a palette", [[
  for _, colors in ipairs({ 3, 256, 257 }) do
    case(colors .. " colours", function()
      local image = love.image.newImageData(32, 32)
      image:mapPixel(function(x, y)
        local index = (32 * y + x) % colors
        return index % 256 / 255, math.floor(index / 256), 0.4, index == 1 and 0.2 or 1
      end)
      local file = image:encode("png")
      return file:getString():byte(26), love.image.newImageData(file)
    end, { levels = 0 })
  end
]])
